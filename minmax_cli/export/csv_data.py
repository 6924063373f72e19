"""The results as CSV."""

from minmax_cli.analysis.open_trees import OpenTree, open_report
from minmax_cli.engine.census import Census, Level
from minmax_cli.engine.solution import Solution
from minmax_cli.engine.values import as_number
from minmax_cli.text import escaped
from minmax_cli.ui.output import as_cell, csv_row

VALUE_HEADER = "position,turn,value,distance,best,error\n"
LONGEST_QUOTE = 400


def value_line(solution: Solution) -> str:
    solution.prove_best()
    notation = solution.history.notation
    position = "\n".join(map(escaped, notation.position(solution.history.state).split("\n")))
    best = " ".join(map(notation.move, solution.best_moves))
    error = "the time limit came before the value" if solution.value is None else None
    value = as_number(solution.value)
    return csv_row(
        [as_cell(position), solution.turn, value, solution.distance, as_cell(best), error]
    )


def refusal_line(_line_number: int, text: str, error: str) -> str:
    return csv_row([as_cell(escaped(text[:LONGEST_QUOTE])), None, None, None, None, as_cell(error)])


def stats_text(census: Census, _costs: object) -> str:
    return "".join(map(csv_row, [Level._fields, *census.levels]))


def open_value_line(tree: OpenTree) -> str:
    answer = open_report(tree)
    value = ",".join(map(str, answer.value)) if isinstance(answer.value, tuple) else answer.value
    best = " ".join(move.move for move in answer.moves if move.best)
    error = "the value depends on the unknown" if value is None else None
    return csv_row([answer.position, answer.turn, value, answer.distance, best, error])
