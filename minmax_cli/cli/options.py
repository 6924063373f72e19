"""The arguments and options that the commands share, and the command that gives them again."""

import math
import os
import re
from collections.abc import Callable, Mapping
from enum import Enum
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from minmax_cli.engine.clock import Clock
from minmax_cli.engine.history import History
from minmax_cli.engine.notation import Options, flag_of
from minmax_cli.errors import InputError
from minmax_cli.games.registry import FAMILIES, USUAL, most_characters, reader
from minmax_cli.reading.options import PLAYERS, Option, Remarks
from minmax_cli.text import excerpt
from minmax_cli.ui.output import note, progress
from minmax_cli.ui.shell import join

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

# A word, a small number or the names of cells, for which a fault in some cell would be a riddle.
NO_BOARD_AT_ALL = r"(?i)[a-z]*[ac-df-np-wyz][a-z.]*|\d{1,2}(?:x\d+)?|[a-n]\d(?:[, ]+[a-n]\d)*"
OPEN_TREES = {
    "players": "`value` and `tree`, on one tree",
    "unknown": "`value` and `tree`, on one tree",
    "bounds": "`tree --alpha-beta`, and to --unknown",
}

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]

LONGEST_POSITION = 400  # that is written out when its file could be named instead


class Arguments(NamedTuple):
    """What the shared arguments say."""

    position: str | None
    file: str | None
    moves: str
    options: Options
    time_limit: float

    def set_up(self) -> History:
        """Read the position, and note whatever was skipped."""
        history = self.read()
        note(*history.notes)
        return history

    def read(self) -> History:
        set_up, text = reader(self.options, self.moves), self.position
        if self.file is not None:
            from minmax_cli.ui.files import read_text

            text = read_text(self.file, most_characters(self.options))
        try:
            return set_up(text, Remarks())
        except InputError:
            if self.options["game"] is None and re.fullmatch(NO_BOARD_AT_ALL, self.position or ""):
                raise InputError(
                    f"{excerpt(text or '')} is not a position.\n"
                    "A board is written by rows, as X.O/.X./..O."
                ) from None
            raise

    def refuse_open_trees(self, use: str) -> None:
        """For a use that needs one known payoff at each leaf, and traces no search."""
        for keyword, applies_to in OPEN_TREES.items():
            refuse_if(
                keyword in self.options,
                f"--{keyword} does not apply to {use}.\nIt applies to {applies_to}.",
            )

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


def depth_options(verb: str, default: str) -> Decorator:
    """--depth and --levels, which `last_level` makes one number of."""
    depth = click.option(
        "-d", "--depth", metavar="N|all", help=f"{verb} levels 0 to N: -d 2 is --levels 3."
    )
    levels = click.option(
        "--levels", metavar="N|all", help=f"{verb} the first N levels. [default: {default}]"
    )
    return lambda command: levels(depth(command))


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


def enum_option(flag: str, default: Enum, text: str) -> Decorator:
    """An option that takes a word, and gives its command the member that has it as its value."""
    kind = type(default)
    return click.option(
        flag,
        type=choice(*(member.value for member in kind)),
        default=default.value,
        callback=lambda _ctx, _param, word: kind(word),
        help=text,
    )


def format_option(*names: str) -> Decorator:
    text = "The output format. [default: text]"
    return click.option("--format", "form", type=choice("text", *names), default="text", help=text)


def check_symmetry(symmetry: bool, history: History) -> None:
    refuse_if(
        symmetry and not history.game.traits.has_symmetry,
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
            "Who moves at POSITION. A tree takes a list: max,min,chance.",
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
            f"{', '.join(FAMILIES)}, or a file with your own, which is run. "
            f"[default: {USUAL.name}]",
            metavar="NAME|FILE.py",
            shell_complete=_complete_game,
        ),
    ]


def game_option(option: Option) -> click.Option:
    flag, takes = [flag_of(option.keyword)], option.takes
    if takes is bool:
        return click.Option(flag, is_flag=True, help=option.help)
    parameter_type = choice(*takes) if isinstance(takes, tuple) else takes
    return click.Option(flag, type=parameter_type, metavar=option.metavar, help=option.help)


def _complete_game(
    _ctx: click.Context, _param: click.Parameter, typed: str
) -> "list[CompletionItem]":
    """One of our games, or else whatever the shell itself offers for a file."""
    from click.shell_completion import CompletionItem

    names = [CompletionItem(name) for name in FAMILIES if name.startswith(typed)]
    is_a_path_too = bool(typed) and any(name.startswith(typed) for name in os.listdir())
    return names if names and not is_a_path_too else [CompletionItem(typed, type="file")]


def command_line(
    command: str, arguments: Arguments, history: History, flags: Mapping[str, object]
) -> str:
    """The flags follow the game's own. One that is None or False is left out."""
    words, options = ["minmax", command], arguments.options
    if arguments.position is not None or arguments.file is not None:
        restated = history.notation.restate(history.states[0], options)
        in_file = arguments.file not in (None, "-")
        if restated and not (in_file and len(restated[0]) > LONGEST_POSITION):
            words, options = [*words, restated[0]], restated[1]
        elif arguments.position is not None:
            words.append(arguments.position)
        else:
            words += ["--file", str(arguments.file)]
    all_flags = options.flags() | dict(flags)
    all_flags["--moves"] = history.notation.join_moves(history.moves) or None
    for flag, value in all_flags.items():
        if value is not None and value is not False:
            words += [flag] if value is True else [flag, str(value)]
    return join(words)
