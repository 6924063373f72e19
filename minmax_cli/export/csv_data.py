"""The results as CSV."""

import csv
import io
from collections.abc import Iterable

from minmax_cli.analysis.findings import Findings
from minmax_cli.core.text import escaped
from minmax_cli.core.values import as_number
from minmax_cli.search.census import Census, Level

VALUE_HEADER = "position,turn,value,distance,best,error\n"
LONGEST_QUOTE = 400


def _row(cells: Iterable[object]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerow(cells)
    return text.getvalue()


def _as_text(text: str) -> str:
    """Keep a spreadsheet from taking a user's text for a formula."""
    return "'" + text if text.lstrip().startswith(("=", "+", "-", "@")) else text


def value_csv(findings: Findings) -> str:
    notation = findings.history.notation
    position = "\n".join(map(escaped, notation.position(findings.history.state).split("\n")))
    best = " ".join(map(notation.move, findings.best_moves))
    error = "the time limit came before the value" if findings.value is None else None
    value = as_number(findings.value)
    return _row(
        [_as_text(position), findings.turn, value, findings.distance, _as_text(best), error]
    )


def refusal_csv(text: str, error: str) -> str:
    return _row([_as_text(escaped(text[:LONGEST_QUOTE])), None, None, None, None, _as_text(error)])


def stats_csv(census: Census) -> str:
    return "".join(map(_row, [Level._fields, *census.levels]))
