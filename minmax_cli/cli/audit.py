"""`minmax audit`."""

import click

from minmax_cli.cli.command import GameCommand
from minmax_cli.cli.formats import Format
from minmax_cli.cli.options import Request, choice, format_option, refuse_if
from minmax_cli.core.options import PLAYERS
from minmax_cli.core.values import MAX, MIN


@click.command(
    cls=GameCommand,
    time_limit_help="The most that each of its moves may take",
    short_help="Check the moves of your own minimax program.",
    examples={
        "audit tictactoe.py": "Find the function that moves, and try it.",
        "audit bot.py:best_move --as o": "Name the function, and its side.",
        'audit --command "node bot.js"': "A program in any language.",
    },
    basics=["--as", "--command", "--json"],
)
@click.argument("program", type=click.Path(readable=False))
@click.option("--command", is_flag=True, help="PROGRAM is a command line, in any language.")
@click.option(
    "--like",
    metavar="TEXT",
    help='How the function holds XO./.../..., such as "[1,-1,0,0,0,0,0,0,0]". '
    "[default: the usual forms are tried]",
)
@click.option(
    "--as",
    "side",
    type=choice(*PLAYERS, "both"),
    help="Its side. [default: both, or those that a function is found to play]",
)
@format_option("audit")
def audit(
    request: Request, program: str, command: bool, like: str | None, side: str | None, form: Format
) -> None:
    """Play a program in every position, and say whether it can be beaten, how and why.

    PROGRAM is FILE.py, FILE.py:FUNCTION or FILE.py:Class.method, and it is run. With --command
    it is started once, gets a line such as 'X.O/.X./..O X' for each position, and answers
    with a line such as 'c2'.
    """
    from minmax_cli.cli.auditing import run_audit

    refuse_if(
        command and like is not None, "--like is for a function.\nLeave it out with --command."
    )
    sides = () if side is None else (MAX, MIN) if side == "both" else (PLAYERS[side],)
    run_audit(request, program, command, like, sides, form)
