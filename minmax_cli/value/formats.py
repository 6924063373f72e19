"""Write an answer compactly, for `value -q`, `--format json`, `--format csv` and `--batch`.

This is the answer for the position `XO./.../...` in each of the four formats:

    text   XO./.../...  +1  X wins in 5 moves; X to move; best a2 b2 a3
    quiet  1
    json   {"position": "XO./.../...", "turn": "X", ...}
    csv    XO./.../...,X,1,5,a2 b2 a3,

Each format asks the solution to compute only what that format prints, so `-q` is the fastest. If
the value is not proved in time, the text and JSON formats give a *guess*: the move that looked best
a few moves ahead.

With --depth the numbers are estimates. The text format then writes "h=" before the number, and CSV
has two more columns. `command.py` and `batch.py` get the formats from `line_formats`.
"""

import json
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from minmax_cli.engine.solution import Solution
from minmax_cli.engine.values import as_plain_text
from minmax_cli.text import escaped, excerpt
from minmax_cli.ui import estimates, words
from minmax_cli.ui.cases import case_rows
from minmax_cli.ui.output import csv_row, escape_formula
from minmax_cli.value import verdicts

# The "distance" is the number of moves that the game lasts with best play.
CSV_COLUMNS = "position", "turn", "value", "distance", "best", "error"
CSV_COLUMNS_WITH_DEPTH = (*CSV_COLUMNS, "estimated", "depth")
# The CSV output quotes the text of a rejected row, up to this many characters.
MAX_QUOTED_LENGTH = 400


class LineFormat(NamedTuple):
    """The functions that write one output format. Each line that they return ends in a newline."""

    answer_line: Callable[[Solution], str]
    #: Takes the line number, the text and the error message of a batch row that was rejected.
    error_line: Callable[[int, str, str], str]
    #: What is written once, above the first line.
    header: str = ""


def _text_answer(solution: Solution) -> str:
    solution.compute_best_moves()
    is_estimate = solution.depth is not None
    if is_estimate:
        return estimates.one_line_estimate(solution) + "\n"
    return verdicts.one_line_answer(solution) + "\n"


def _text_error(_line_number: int, text: str, _error: str) -> str:
    return f"{excerpt(text)}   ?  rejected\n"


def _quiet_answer(solution: Solution) -> str:
    """Write only the value.

    With --unknown x, a payoff is the letter x, and the value may depend on x. The answer then takes
    several lines, one for each range of x.
    """
    solution.compute_value()
    # `value_text` is empty if the value was not proved, or if the value depends on x.
    value_text = as_plain_text(solution.value)
    if value_text:
        return f"{value_text}\n"
    if solution.cases:
        rows = case_rows(solution.history, solution.cases, words.PLAIN_SIGNS)
        return "".join(f"{row.condition}: {row.value}\n" for row in rows)
    return f"{words.UNKNOWN}\n"


def _quiet_error(_line_number: int, _text: str, _error: str) -> str:
    return f"{words.UNKNOWN}\n"


def _json_answer(solution: Solution) -> str:
    # This is imported here because creating its dataclasses would slow down `value -q`.
    from minmax_cli.value.report import as_json_fields, build_analysis

    solution.compute_all()
    return json.dumps(build_analysis(solution), default=as_json_fields) + "\n"


def _json_error(line_number: int, _text: str, error: str) -> str:
    return json.dumps({"error": error, "line_number": line_number}) + "\n"


def _csv_answer(solution: Solution) -> str:
    # A solution normally keeps some of its time for a guess. CSV has no column for a guess, so the
    # exact search gets all of the time.
    solution.may_guess = False
    solution.compute_best_moves()
    notation = solution.history.notation
    position_lines = notation.position(solution.history.state).split("\n")
    # `escape_formula` stops a spreadsheet from running a cell that starts with a sign such as "=".
    position = escape_formula("\n".join(map(escaped, position_lines)))
    best_moves = escape_formula(" ".join(map(notation.move, solution.best_moves)))
    value_text = as_plain_text(solution.value)
    if value_text:
        error = None
    elif solution.value is None:
        error = "the search did not finish within the time limit"
    else:
        # With --unknown x, the value may be an expression such as 2x+1, which is not a number.
        error = "the value depends on the unknown"
    cells = [position, solution.turn, value_text, solution.distance, best_moves, error]
    if solution.depth is not None:
        # These are the columns "estimated" and "depth".
        cells += ["true", solution.depth]
    return csv_row(cells)


def _csv_error(columns: Sequence[str], _line_number: int, text: str, error: str) -> str:
    cells = dict.fromkeys(columns, "")
    cells["position"] = escape_formula(escaped(text[:MAX_QUOTED_LENGTH]))
    cells["error"] = escape_formula(error)
    return csv_row(cells.values())


def line_formats(is_estimate: bool) -> dict[str, LineFormat]:
    """Return each format by its name. `is_estimate` says whether --depth was given."""
    columns = CSV_COLUMNS_WITH_DEPTH if is_estimate else CSV_COLUMNS
    return {
        "text": LineFormat(_text_answer, _text_error),
        "quiet": LineFormat(_quiet_answer, _quiet_error),
        "json": LineFormat(_json_answer, _json_error),
        "csv": LineFormat(_csv_answer, partial(_csv_error, columns), header=csv_row(columns)),
    }
