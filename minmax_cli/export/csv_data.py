"""The results as CSV."""

from minmax_cli.engine.census import Census, Level
from minmax_cli.engine.solution import Solution
from minmax_cli.engine.values import as_numbers
from minmax_cli.text import escaped
from minmax_cli.ui.output import as_cell, csv_row

VALUE_HEADER = "position,turn,value,distance,best,error\n"
LONGEST_QUOTE = 400


def value_line(solution: Solution) -> str:
    solution.prove_best()
    notation = solution.history.notation
    position = "\n".join(map(escaped, notation.position(solution.history.state).split("\n")))
    best = " ".join(map(notation.move, solution.best_moves))
    value = _plain_value(solution)
    cause = "the time limit came before the value"
    if solution.value is not None:
        cause = "the value depends on the unknown"
    error = None if value else cause
    return csv_row(
        [as_cell(position), solution.turn, value, solution.distance, as_cell(best), error]
    )


def refusal_line(_line_number: int, text: str, error: str) -> str:
    return csv_row([as_cell(escaped(text[:LONGEST_QUOTE])), None, None, None, None, as_cell(error)])


def stats_text(census: Census, _costs: object) -> str:
    return "".join(map(csv_row, [Level._fields, *census.levels]))


def _plain_value(solution: Solution) -> str:
    """A number, or one for each player. It is empty if there is none."""
    value = as_numbers(solution.value)
    if isinstance(value, tuple):
        return ",".join(map(str, value))
    return "" if value is None else str(value)
