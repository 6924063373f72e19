"""The arguments and options that the commands share."""

import math
import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import click

from minmax_cli.cli.output import note, progress
from minmax_cli.core.errors import InputError
from minmax_cli.core.kind import PLAYERS, Kind, Option, Options, flag_of
from minmax_cli.core.setup import Setup
from minmax_cli.core.text import escaped, excerpt
from minmax_cli.games.registry import KINDS, USUAL, forgotten_game, most_characters, reader
from minmax_cli.search.clock import Clock


class Request(NamedTuple):
    """What the shared arguments say."""

    position: str | None
    file: str | None
    moves: str
    options: Options
    time_limit: float
    typed: Sequence[str]  # the command and its arguments

    def set_up(self) -> Setup:
        """Read the position, and note any assumption that was made."""
        set_up, text = reader(self.options, self.moves), self.position
        if self.file is not None:
            from minmax_cli.cli.input_file import read_text

            text = read_text(self.file, most_characters(self.options))
        try:
            setup = set_up(text, None)
        except InputError as error:
            if kind := forgotten_game(self.options, text):
                raise self._offer(kind, error) from None
            raise
        note(*setup.notes)
        return setup

    def _offer(self, kind: Kind, error: InputError) -> InputError:
        from minmax_cli.cli.shell import join

        command = join(["minmax", self.typed[0], "--game", kind.name, *self.typed[1:]])
        command = "\n".join(map(escaped, command.split("\n")))
        cause = re.sub(r" [^.]*--game tree\.", "", str(error).replace("\n", " "))
        return InputError(f"For a {kind.name}, run: {command}\nAs a board it is refused: {cause}")

    def clock(self) -> Clock:
        return Clock(self.time_limit, progress.show)


def choice(*choices: str) -> "click.Choice[str]":
    return click.Choice(choices, case_sensitive=False)


def given(name: str) -> bool:
    """Whether the user gave the option with this parameter name."""
    source = click.get_current_context().get_parameter_source(name)
    return source is not click.core.ParameterSource.DEFAULT


def refuse_if(clash: object, message: str) -> None:
    """An option that would do nothing is an error, never ignored."""
    if clash:
        raise InputError(message)


def depth_options(verb: str, default: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """--depth and --levels, which `last_level` makes one number of."""
    depth = click.option(
        "-d", "--depth", metavar="N|all", help=f"{verb} levels 0 to N. [default: {default}]"
    )
    levels = click.option(
        "--levels", metavar="N", help=f"{verb} the first N levels: --levels 3 is -d 2."
    )
    return lambda command: depth(levels(command))


def last_level(depth: str | None, levels: str | None) -> float | None:
    """The number of the last level that was asked for. It is infinite for "all"."""
    refuse_if(
        depth is not None and levels is not None,
        "--depth and --levels both say where the tree stops.\nLeave out one of them.",
    )
    if depth is not None:
        return _number_or_all("--depth", depth, 0, "a level")
    if levels is not None:
        return _number_or_all("--levels", levels, 1, "a number of levels") - 1
    return None


def _number_or_all(flag: str, text: str, least: int, meaning: str) -> float:
    if text.lower() == "all":
        return math.inf
    if not re.fullmatch("[0-9]{1,9}", text) or int(text) < least:
        raise InputError(
            f"{flag} cannot be {excerpt(text)}.\nGive {meaning}, from {least}, or all."
        )
    return int(text)


format_option = click.option(
    "--format",
    "form",
    type=choice("text", "json", "csv"),
    default="text",
    help="The output format. [default: text]",
)


def check_symmetry(symmetry: bool, setup: Setup) -> None:
    refuse_if(
        symmetry and not setup.game.has_symmetry,
        "--symmetry does not apply: this game has no symmetries.\n"
        "Leave it out. A game of your own names them with canonical(self, state).",
    )


def shared_options(time_limit: float, time_limit_help: str) -> list[click.Parameter]:
    def option(flag: str, text: str, **settings: Any) -> click.Option:
        return click.Option([flag], help=text, **settings)

    path = click.Path(readable=False)  # for completion; reading gives the better message
    return [
        option(
            "--file",
            "Read the position from a file, or - for standard input.",
            type=path,
            metavar="PATH",
        ),
        option("--moves", "Play these moves first, such as b2,a1.", metavar="MOVES", multiple=True),
        option(
            "--turn",
            "Who moves at POSITION; in a written tree also on each level, as max,min,chance.",
            metavar="|".join(PLAYERS),
        ),
        option(
            "--time-limit",
            f"{time_limit_help}; 0 for no limit. [default: {time_limit:g}]",
            type=float,
            default=time_limit,
            metavar="SECONDS",
        ),
        option(
            "--game",
            f"{', '.join(KINDS)}, or a file with your own, which is run. [default: {USUAL.name}]",
            metavar="NAME|FILE.py",
            shell_complete=_complete_game,
        ),
    ]


def game_option(option: Option) -> click.Option:
    flag, takes = [flag_of(option.keyword)], option.takes
    if takes is bool:
        return click.Option(flag, is_flag=True, help=option.help)
    kind = choice(*takes) if isinstance(takes, tuple) else takes
    return click.Option(flag, type=kind, metavar=option.metavar, help=option.help)


def _complete_game(_ctx: click.Context, _param: click.Parameter, typed: str) -> list[str]:
    from glob import escape, glob

    return [name for name in KINDS if name.startswith(typed)] + glob(f"{escape(typed)}*.py")
