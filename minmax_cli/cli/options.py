"""The arguments and options that all four commands share."""

import math
import re
from collections.abc import Callable
from typing import Any, NamedTuple

import click

from minmax_cli.cli.output import note, progress
from minmax_cli.core.errors import InputError, excerpt
from minmax_cli.core.notation import Options
from minmax_cli.games.registry import GAMES, PLAYERS, Setup, reader
from minmax_cli.search.clock import Clock


class Request(NamedTuple):
    """What the shared arguments say."""

    position: str | None
    file: str | None
    moves: str
    options: Options
    time_limit: float

    def set_up(self) -> Setup:
        """Read the position, and note any assumption that was made."""
        set_up, text = reader(self.options, self.moves), self.position
        if self.file is not None:
            from minmax_cli.cli.input_file import read_text

            text = read_text(self.file, GAMES[self.options.game].characters)
        setup = set_up(text, None)
        note(*setup.notes)
        return setup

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


def depth_option(text: str) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    def read_depth(_ctx: click.Context, _param: click.Parameter, depth: str | None) -> float | None:
        if depth is None:
            return None
        if not re.fullmatch("(?i)all|[0-9]{1,9}", depth):
            raise InputError(f"--depth cannot be {excerpt(depth)}.\nGive a level, from 0, or all.")
        return int(depth) if depth.isdigit() else math.inf

    return click.option("-d", "--depth", metavar="N|all", callback=read_depth, help=text)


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
        "--symmetry does not apply: this game has no symmetries.\nLeave it out.",
    )


def shared_options(time_limit: float) -> list[click.Parameter]:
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
        option("--turn", "Who moves at POSITION.", type=choice(*PLAYERS)),
        option(
            "--time-limit",
            f"The most that a search may take; 0 for no limit. [default: {time_limit:g}]",
            type=float,
            default=time_limit,
            metavar="SECONDS",
        ),
        option(
            "--game", "The game. [default: tictactoe]", type=choice(*GAMES), default="tictactoe"
        ),
        option(
            "--size",
            "Boards: from 2x2 to 19x19. [default: the position's own]",
            metavar="COLSxROWS",
        ),
        option(
            "-k",
            "Boards: the line's length. [default: the shorter side, up to 5]",
            type=int,
            metavar="N",
        ),
        option("--misere", "Boards: completing a line loses.", is_flag=True),
        option(
            "--last-stone",
            "Nim: what taking the last stone does. [default: loses]",
            type=choice("loses", "wins"),
        ),
        option("--merge-piles", "Nim: joining two piles is also a move.", is_flag=True),
        option(
            "--payoff",
            "Nim: the winner gets 1, or the number of moves made. [default: win]",
            type=choice("win", "length"),
        ),
        option(
            "--branching",
            "Written trees: read a flat row of leaves, N to a vertex.",
            type=int,
            metavar="N",
        ),
    ]
