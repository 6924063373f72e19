"""The `minmax audit` command: its options, and the checks on them.

`audit` checks the command line and returns a *job*, which is a function that does the slow work.
The job runs the audit with `run.py`, and prints the result with `output.py`.
"""

import shutil
from functools import partial

import click

from minmax_cli.cli.arguments import Arguments, search_depth
from minmax_cli.cli.command import GameCommand, Job
from minmax_cli.cli.options import choice, eval_option, format_option
from minmax_cli.errors import reject_if
from minmax_cli.game import MAX, MIN, Player
from minmax_cli.games.registry import DEFAULT_FAMILY, family_of, game_file
from minmax_cli.reading.family import Family
from minmax_cli.reading.options import PLAYERS
from minmax_cli.text import excerpt
from minmax_cli.ui import shell
from minmax_cli.ui.output import Status


class AuditCommand(GameCommand):
    """A command that takes several Python files, where other commands take only a position."""

    def prepare(self, ctx: click.Context, arguments_class: type[Arguments] = Arguments) -> Job:
        """Separate the further files from the position, as in `audit ann.py bob.py X../.../...`."""
        from minmax_cli.audit.run import FILE_AND_FUNCTION

        # Click has taken the second argument as the position, and left any others in ctx.args.
        words = [word for word in (ctx.params["position"], *ctx.args) if word is not None]
        # The pattern matches "bot.py" and "bot.py:best_move". Further files are accepted only if
        # the first program is such a file, and not a command line for --command.
        more_files = []
        if FILE_AND_FUNCTION.fullmatch(ctx.params["program"]):
            more_files = [word for word in words if FILE_AND_FUNCTION.fullmatch(word)]
        remaining = [word for word in words if word not in more_files]
        ctx.params["more_files"] = more_files
        ctx.params["position"] = remaining[0] if remaining else None
        ctx.args = remaining[1:]
        return super().prepare(ctx, arguments_class)


@click.command(
    cls=AuditCommand,
    time_limit_help="The longest that each of its moves may take",
    short_help="Check the moves of your own minimax program.",
    examples={
        "audit tictactoe.py": "Find its minimax, and check it.",
        "audit bot.py:best_move --as o": "Name the function, and its side.",
        "audit ann.py bob.py --format csv": "Check several, with a row for each.",
        'audit --command "node bot.js"': "Check a program in any language.",
        "audit bot.py --depth 2": "Check a search that looks two moves ahead.",
    },
    basics=["--as", "--command", "--json"],
)
@click.argument("program", type=click.Path(readable=False))
@click.option(
    "--command", "is_command", is_flag=True, help="PROGRAM is a command line, in any language."
)
@click.option(
    "--like",
    metavar="TEXT",
    help='How the function stores the board XO./.../..., such as "[1,-1,0,0,0,0,0,0,0]". '
    "[default: found from the file]",
)
@click.option(
    "--as",
    "side",
    type=choice(*PLAYERS, "both"),
    help="The side that the program plays. [default: both, or the side that a function is seen "
    "to play]",
)
@click.option(
    "-d",
    "--depth",
    metavar="N",
    help="Judge each move by a search that looks N moves ahead, and not by exact values.",
)
@eval_option("The heuristic for --depth, which should be the one that the program uses.")
@format_option("json", "csv")
def audit(
    arguments: Arguments,
    program: str,
    more_files: list[str],
    is_command: bool,
    like: str | None,
    side: str | None,
    depth: str | None,
    eval: str | None,
    format_name: str,
) -> Job:
    """Check a program's move in every position, and say whether it can be beaten, and why.

    PROGRAM is FILE.py, FILE.py:FUNCTION or FILE.py:Class.method. The file is run. If it defines
    audit_move(cells, mark), that function is called. Several files get a row each.

    With --game GAME.py, the function gets a state of that game and returns a move.

    With --command, the program reads a line such as 'X.O/.X./..O X' for each position, and prints
    a move such as 'c2'.
    """
    # These are imported here so that --help stays fast.
    from minmax_cli.audit import output, run
    from minmax_cli.audit.options import AuditOptions
    from minmax_cli.audit.positions import count_marks

    max_depth = search_depth(depth, minimum=1)
    eval_choice = arguments.read_eval(eval)
    reject_if(
        eval_choice is not None and max_depth is None,
        "--eval needs --depth.\nAdd --depth N, if the program looks N moves ahead.",
    )
    # A *family* is one kind of game with all its variants, such as tic-tac-toe of any size.
    family = family_of(arguments.options, arguments.position or "")
    own_game_file = game_file(arguments.options)
    is_tictactoe = family is DEFAULT_FAMILY
    # With --command, --zero-based says that the program counts its moves from 0.
    first_number = 0 if arguments.options["zero_based"] else 1
    if is_command:
        reject_if(like is not None, "--like is for a function.\nLeave it out with --command.")
        reject_if(more_files, "--command takes one program.\nPut quotes around its whole line.")
        arguments = _drop_zero_based_if_unknown(arguments, family)
    elif own_game_file is not None:
        reject_if(like is not None, "--like is for a tic-tac-toe board.\nLeave it out with --game.")
    else:
        reject_if(
            not is_tictactoe,
            "A function can be audited on a tic-tac-toe board, or on a game of your own.\n"
            "For any other game, use --command.",
        )
    # A `History` holds the game, its position, and the moves that led to that position.
    history = arguments.set_up()
    heuristic = None
    if max_depth is not None:
        heuristic = arguments.load_heuristic(eval_choice, history, is_required=True)

    show_report = partial(
        output.show_report,
        arguments=arguments,
        program=program,
        audit_only_flags=_audit_only_flags(is_command, like, side),
        depth_flags=_depth_flags(max_depth, eval),
        format_name=format_name,
    )
    is_empty_board = is_tictactoe and count_marks(history, history.state) == 0
    options = AuditOptions(
        history,
        given_sides=_players_named(side),
        seconds=arguments.time_limit,
        either_may_begin=is_empty_board and arguments.options["turn"] is None,
        like=like,
        first_number=first_number,
        depth=max_depth,
        heuristic=heuristic,
        game_file=own_game_file,
        # If the user presses Ctrl+C, we show the report so far. With several files we do not,
        # because the output is a table in which a partial report has no place.
        on_interrupt=(lambda _report: None) if more_files else show_report,
    )
    if more_files:
        return partial(output.audit_several_files, [program, *more_files], options, format_name)

    if is_command:
        run_audit = partial(run.audit_command, _split_command(program), options)
    else:
        # This call is made only for the error that it raises if the file is missing. All mistakes
        # in the arguments should be reported before the job is returned.
        run.split_file_and_function(program)
        run_audit = partial(run.audit_file, program, options)

    def audit_one_program() -> Status:
        report = run_audit()
        show_report(report)
        return report.status

    return audit_one_program


def _drop_zero_based_if_unknown(arguments: Arguments, family: Family) -> Arguments:
    """Remove --zero-based, unless the game has an option of that name.

    `audit --command` accepts --zero-based for any game, but a game would reject an unknown option.
    """
    if any(option.keyword == "zero_based" for option in family.options):
        return arguments
    return arguments._replace(options=arguments.options.changed(zero_based=None))


def _players_named(side: str | None) -> list[Player]:
    """Return the players that --as names. The list is empty if --as was not given."""
    if side is None:
        return []
    return [MAX, MIN] if side == "both" else [PLAYERS[side]]


def _audit_only_flags(is_command: bool, like: str | None, side: str | None) -> list[str]:
    """Return the given flags that only `audit` takes.

    A report may suggest another `audit` command to run, and that command must repeat these flags.
    """
    flags = []
    if is_command:
        flags.append("--command")
    if like is not None:
        flags += ["--like", like]
    if side is not None:
        flags += ["--as", side]
    return flags


def _depth_flags(depth: int | None, eval_text: str | None) -> dict[str, object]:
    """Return --depth and --eval with their values, if they were given."""
    flags = {"--depth": depth, "--eval": eval_text}
    return {flag: value for flag, value in flags.items() if value is not None}


def _split_command(command: str) -> list[str]:
    """Split a command line into words, and check that its program exists."""
    from minmax_cli.audit.process import cannot_start_error

    try:
        words = shell.split(command)
    except ValueError:
        words = []
    reject_if(not words, f'{excerpt(command)} is not a command.\nGive one such as "node bot.js".')
    if shutil.which(words[0]) is None:
        raise cannot_start_error(words[0], "there is no such program, or it is not executable")
    return words
