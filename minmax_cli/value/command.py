"""Define the options of `minmax value`, and answer one position.

Like every command, `value` only checks its arguments and returns a *job*, which is a function that
does the work. `cli/command.py` then calls the job. The modules that search and print are imported
only when they are needed, to keep start-up fast.
"""

from functools import partial

import click

from minmax_cli.cli.arguments import Arguments, search_depth
from minmax_cli.cli.command import GameCommand, Job
from minmax_cli.cli.options import eval_option, format_option
from minmax_cli.engine.clock import Clock
from minmax_cli.engine.heuristic import Heuristic
from minmax_cli.engine.history import History
from minmax_cli.errors import reject_if
from minmax_cli.games.heuristics import HeuristicChoice
from minmax_cli.ui.output import Status, note, report_out_of_time, write


@click.command(
    cls=GameCommand,
    accepts_special_trees=True,  # These are trees given with --players, --unknown or --bounds.
    short_help="The value, every move, and the minmax line of play.",
    examples={
        "value": "The empty board.",
        "value X.O/.X./..O": "Who wins from here, and how?",
        "value --moves b2,b1,a1": "Review a game, and name each mistake.",
        "value XO....... -q": "Print only the value: 1, 0 or -1.",
        "value --depth 2": "Look only two moves ahead.",
    },
    basics=["--moves", "--turn", "--quiet", "--json"],  # The short help, -h, lists these flags.
)
@click.option("-q", "--quiet", is_flag=True, help="Print only the value.")
@click.option(
    "-d",
    "--depth",
    metavar="N",
    help="Look only N moves ahead, and give estimates. Use this for a game too large to solve.",
)
@eval_option("The heuristic for --depth, and for the best guess if the time runs out.")
@format_option("json", "csv")
@click.option(
    "--batch", is_flag=True, help="Answer many positions, read from --file or standard input."
)
@click.option(
    "--column",
    metavar="NAME|FIRST-LAST",
    help="With --batch: the column that holds the position, or the range of columns that hold "
    "its cells.",
)
def value(
    arguments: Arguments,
    quiet: bool,
    depth: str | None,
    eval: str | None,
    format_name: str,
    batch: bool,
    column: str | None,
) -> Job:
    """Give a position's value, the value of every move, and the minmax line of play.

    With --moves it also reviews the game, and names each mistake.

    For a game that is too large to solve, --depth gives estimates in place of values. Without
    --depth, if the time limit stops the search, you still get the best move that was found.
    """
    options = arguments.options
    reject_if(
        quiet and format_name != "text",
        f"-q and --format {format_name} conflict.\nLeave out one of them.",
    )
    reject_if(column is not None and not batch, "--column needs --batch.\nAdd --batch.")
    reject_if(
        "bounds" in options and "unknown" not in options,
        "In `value`, --bounds needs --unknown.\nLeave out --bounds, or use `tree --alpha-beta`.",
    )
    # From here on, -q is treated as one more format.
    if quiet:
        format_name = "quiet"
    max_depth = search_depth(depth)
    # --eval names a *heuristic*, which is a function that guesses the value of a position.
    heuristic_choice = arguments.read_eval(eval)
    # --depth and --eval cannot be combined with --players, --unknown or --bounds.
    # `reject_special_trees` raises an error only if the user gave one of those three.
    if max_depth is not None:
        arguments.reject_special_trees("--depth")
    if heuristic_choice is not None:
        arguments.reject_special_trees("--eval")
    if batch:
        return _batch_job(arguments, heuristic_choice, max_depth, format_name, column)

    history = arguments.set_up()
    needs_heuristic = max_depth is not None
    heuristic = arguments.load_heuristic(heuristic_choice, history, is_required=needs_heuristic)
    has_eval_without_depth = heuristic_choice is not None and max_depth is None
    clock = arguments.clock()
    return partial(
        _answer_position, history, heuristic, max_depth, clock, format_name, has_eval_without_depth
    )


def _batch_job(
    arguments: Arguments,
    heuristic_choice: HeuristicChoice | None,
    depth: int | None,
    format_name: str,
    column: str | None,
) -> Job:
    reject_if(
        arguments.position is not None,
        "--batch reads its positions from --file or standard input.\nLeave out POSITION.",
    )
    arguments.reject_special_trees("--batch")
    from minmax_cli.value.batch import run_batch

    return partial(run_batch, arguments, heuristic_choice, depth, format_name, column)


def _answer_position(
    history: History,
    heuristic: Heuristic | None,
    depth: int | None,
    clock: Clock,
    format_name: str,
    has_eval_without_depth: bool,
) -> Status:
    """Solve the position and print the answer. Return the exit code.

    Without --depth the search is exact, and the heuristic only guesses a move if the time runs out.
    """
    from minmax_cli.engine.engine import create_engine
    from minmax_cli.engine.estimated_solution import EstimatedSolution, create_solution
    from minmax_cli.value.formats import line_formats

    solution = create_solution(history, create_engine(history.game, clock), heuristic, depth)
    if format_name != "text":
        line_format = line_formats(is_estimate=depth is not None)[format_name]
        write(line_format.header + line_format.answer_line(solution))
    elif isinstance(solution, EstimatedSolution):
        from minmax_cli.value.estimate_screen import show_estimates

        show_estimates(solution)
    else:
        from minmax_cli.value.screen import show_value

        show_value(solution)
    note(*solution.notes())

    if solution.value is None:
        answer = "value" if depth is None else "estimate"
        return report_out_of_time(clock.seconds, before=f"the {answer} was found")
    if has_eval_without_depth:
        # The value was proved in time, so the user's --eval had no effect on it.
        note("This value is exact. To get an estimate from --eval, add --depth 3.")
    if clock.expired:
        # The main answer was found, so the command has still succeeded.
        report_out_of_time(clock.seconds, before="all the details were found")
    return Status.DONE
