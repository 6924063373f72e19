"""`minmax play`."""

from typing import TYPE_CHECKING

import click

from minmax_cli.cli.command import GameCommand
from minmax_cli.cli.options import Request, choice, given, refuse_if
from minmax_cli.cli.suggest import command_line
from minmax_cli.engine.values import MAX, MIN
from minmax_cli.reading.options import PLAYERS
from minmax_cli.ui.output import write_lines

if TYPE_CHECKING:
    from minmax_cli.analysis.match import Match

SIDES = {name: {player} for name, player in PLAYERS.items()} | {"both": {MAX, MIN}, "none": set()}


@click.command(
    cls=GameCommand,
    time_limit=5,
    short_help="Play against the minmax strategy.",
    examples={
        "play": "You are X, and begin.",
        "play --as o --hints": "Play second, and see every move's value.",
        "play --opponent easy": "Against an opponent who can be beaten.",
        "play X../.O./..X": "From a position.",
    },
    basics=["--as", "--opponent", "--hints"],
)
@click.option("--as", "side", type=choice(*SIDES), help="Your side. [default: the side to move]")
@click.option("--hints", is_flag=True, help="Show every move's value all along.")
@click.option(
    "--opponent",
    type=choice("perfect", "medium", "easy"),
    default="perfect",
    help="How well the computer plays. [default: perfect]",
)
@click.option("--seed", type=int, metavar="N", help="Repeat the computer's choices, and chance's.")
def play(request: Request, side: str | None, hints: bool, opponent: str, seed: int | None) -> None:
    """Play against the minmax strategy, as either side and from any position.

    Pick a move with the arrow keys and Enter, or type it: b2, 5 or 2,2. Piped input is read a
    line a move, and may also say hint, undo, help or quit. The time limit is for each move.
    """
    from minmax_cli.analysis.match import Match
    from minmax_cli.analysis.opponent import Opponent
    from minmax_cli.engine.engine import Engine

    refuse_if(
        side == "both" and given("opponent"),
        "With --as both there is no computer for --opponent.\nLeave out one of them.",
    )
    refuse_if(
        request.file == "-" and side != "none",
        "Standard input is needed for your moves.\nGive the position as an argument or in a file.",
    )
    request.refuse_open_trees("`play`")
    history = request.set_up()
    may_roll = history.game.traits.has_chance or history.game.traits.is_users_own
    refuse_if(
        side == "both" and given("seed") and not may_roll,
        "With --as both there is no computer for --seed.\nLeave out one of them.",
    )
    request.go_ahead()
    humans = SIDES[side] if side else {history.game.turn(history.state) or MAX}
    match = Match(history, humans, Opponent(Engine(history.game, request.clock()), opponent, seed))
    try:
        _run(match, hints)
    finally:
        _sign_off(request, match, hints, seed)


def _run(match: "Match", hints: bool) -> None:
    from minmax_cli.ui.full_screen import has_full_screen

    if match.humans and has_full_screen():
        from minmax_cli.cli.play_on_screen import ScreenGame

        ScreenGame(match, hints).run()
    else:
        from minmax_cli.cli.play_by_lines import LineGame

        LineGame(match, hints).run()


def _sign_off(request: Request, match: "Match", hints: bool, seed: int | None) -> None:
    if match.is_over:
        write_lines(
            ["", "Review the game with:", command_line("value", request, match.history, {})]
        )
        return
    names = [match.notation.player(player).lower() for player in match.humans]
    strength = match.opponent.strength
    flags = {
        "--as": "both" if len(names) == 2 else "".join(names) or "none",
        "--opponent": strength != "perfect" and strength,
        "--hints": hints,
        "--seed": seed,
        "--time-limit": given("time_limit") and f"{request.time_limit:g}",
    }
    write_lines(["", "Resume the game with:", command_line("play", request, match.history, flags)])
