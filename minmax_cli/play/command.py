"""The options of `minmax play`, and the code that starts and ends the command.

A *match* is one run of `minmax play`, which may have several games. The function `play` checks the
options and prepares the match. It returns `_play_match`, which its caller then runs. When the match
stops, `_play_match` prints a command with which the user can review or resume the last game.

In the help below, a move is *proved* if a search has confirmed it by looking to the end of the
game, or as far as --depth asks.

The modules that play the game are imported inside the functions, so that `minmax --help` does not
have to load them.
"""

from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING

import click

from minmax_cli.cli.arguments import Arguments, command_line, search_depth
from minmax_cli.cli.command import GameCommand, Job
from minmax_cli.cli.options import choice, eval_option, was_given
from minmax_cli.errors import reject_if
from minmax_cli.game import MAX, MIN, Player
from minmax_cli.reading.options import PLAYERS
from minmax_cli.ui.output import Status, write_lines

if TYPE_CHECKING:
    from minmax_cli.play.match import Match

# For each value of --as, the sides that people play. The computer plays the other sides.
HUMAN_SIDES = {name: {player} for name, player in PLAYERS.items()}
HUMAN_SIDES["both"] = {MAX, MIN}
HUMAN_SIDES["none"] = set()


@click.command(
    cls=GameCommand,
    time_limit=5,  # The default of --time-limit, in seconds.
    short_help="Play against the minmax strategy.",
    examples={
        "play": "You are X, and you move first.",
        "play --as o --hints": "Play second, and see every move's value.",
        "play --opponent easy": "Play an opponent that you can beat.",
        "play X../.O./..X": "Start from this position.",
    },
    basics=["--as", "--opponent", "--hints"],
)
@click.option(
    "--as", "side", type=choice(*HUMAN_SIDES), help="Your side. [default: the side to move]"
)
@click.option("--hints", is_flag=True, help="Show the value of every move on each turn.")
@click.option(
    "--opponent",
    type=choice("perfect", "medium", "easy"),
    default="perfect",
    help="How well the computer plays. [default: perfect]",
)
@click.option(
    "-d",
    "--depth",
    metavar="N",
    help="The computer looks only N moves ahead. A larger N makes it stronger.",
)
@eval_option("The heuristic for --depth, and for a move or a hint that cannot be proved in time.")
@click.option("--seed", type=int, metavar="N", help="The same N gives the same random choices.")
def play(
    arguments: Arguments,
    side: str | None,
    hints: bool,
    opponent: str,
    depth: str | None,
    eval: str | None,
    seed: int | None,
) -> Job:
    """Play against the minmax strategy, as either side and from any position.

    Click a cell, pick it with the arrow keys and Enter, or type b2, 5 or 2,2. If the input is a
    pipe, write one move on each line. A line may also say hint, undo, help or quit.

    The time limit applies to each move. If the computer cannot prove its move in that time, it
    says that the move is unproved.
    """
    from minmax_cli.engine.engine import create_engine
    from minmax_cli.play.match import Match
    from minmax_cli.play.opponent import Opponent

    max_depth = search_depth(depth, minimum=1)
    eval_choice = arguments.read_eval(eval)
    reject_if(
        was_given("depth") and was_given("opponent"),
        "--depth and --opponent both say how well the computer plays.\nLeave out one of them.",
    )
    if side == "both":
        _reject_option_for_computer("opponent")
        _reject_option_for_computer("depth")
    reject_if(
        arguments.file == "-" and side != "none",
        "--file - cannot be used here, because standard input is needed for your moves.\n"
        "Give the position as an argument or in a file.",
    )
    history = arguments.set_up()
    history = history._replace(notation=history.notation.for_play())
    game = history.game

    # With no computer player, --seed is still useful for chance moves, such as dice rolls. We
    # cannot tell in advance whether a user's own game has chance, so such a game accepts --seed.
    may_have_chance = game.traits.has_chance or game.traits.is_user_defined
    if side == "both" and not may_have_chance:
        _reject_option_for_computer("seed")

    humans = _choose_human_sides(side, game.turn(history.state))
    heuristic = None
    if eval_choice is not None or max_depth is not None:
        heuristic = arguments.load_heuristic(eval_choice, history, is_required=True)
    engine = create_engine(game, arguments.clock())
    match = Match(history, humans, Opponent(engine, opponent, seed, heuristic, max_depth))

    # A command that resumes the game repeats these flags, except any that is None or False.
    resume_flags = {
        "--opponent": None if opponent == "perfect" else opponent,
        "--depth": max_depth,
        "--eval": eval,
        "--hints": hints,
        "--seed": seed,
    }
    return partial(_play_match, arguments, match, hints, resume_flags)


def _reject_option_for_computer(name: str) -> None:
    """Raise InputError if the user gave this option. Call this only with --as both."""
    reject_if(
        was_given(name),
        f"--{name} does not apply, because with --as both there is no computer player.\n"
        "Leave out one of the two options.",
    )


def _choose_human_sides(side: str | None, mover: Player) -> set[Player]:
    """Return the sides that people play. Without --as, the user plays the side that is to move."""
    if side:
        return HUMAN_SIDES[side]
    # If chance moves first, the user plays Max.
    return {MIN} if mover == MIN else {MAX}


def _play_match(
    arguments: Arguments, match: "Match", hints: bool, resume_flags: Mapping[str, object]
) -> Status:
    """Play the match, and then print how to review or resume the game, even after Ctrl-C."""
    from minmax_cli.play.full_screen_mode import FullScreenMode
    from minmax_cli.play.line_mode import LineMode
    from minmax_cli.ui.full_screen import has_full_screen

    try:
        if match.humans and has_full_screen():
            FullScreenMode(match, hints).run()
        else:
            LineMode(match, hints).run()
    finally:
        if match.is_over:
            review = command_line("value", arguments, match.history, flags={})
            write_lines(["", "Review the game with:", review])
        else:
            resume = _resume_command(arguments, match, resume_flags)
            write_lines(["", "Resume the game with:", resume])
    return Status.DONE


def _resume_command(arguments: Arguments, match: "Match", flags: Mapping[str, object]) -> str:
    """Build the command that continues an unfinished match with the same options."""
    flags = {"--as": _name_of_human_side(match), **flags}
    if was_given("time_limit"):
        flags["--time-limit"] = f"{arguments.time_limit:g}"
    return command_line("play", arguments, match.history, flags)


def _name_of_human_side(match: "Match") -> str:
    """Return the value of --as for the sides that people play now.

    This may differ from the --as that was given, because each new game of a match swaps the sides.
    """
    if not match.humans:
        return "none"
    if len(match.humans) == 2:
        return "both"
    return match.notation.player(match.user_side).lower()
