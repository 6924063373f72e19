"""The value alone, as -q prints it."""

from minmax_cli.engine.solution import Solution
from minmax_cli.export.csv_data import _plain_value

VALUE_HEADER = ""


def value_line(solution: Solution) -> str:
    solution.prove_value()
    if value := _plain_value(solution):
        return f"{value}\n"
    if not solution.cases:
        return "?\n"
    from minmax_cli.picture.verdicts import case_rows
    from minmax_cli.ui.words import PLAIN_SIGNS

    rows = case_rows(solution.history, solution.cases, PLAIN_SIGNS)
    return "".join(f"{row.condition}: {row.value}\n" for row in rows)


def refusal_line(_line_number: int, _text: str, _error: str) -> str:
    return "?\n"
