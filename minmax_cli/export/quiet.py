"""The value alone, as -q prints it."""

from minmax_cli.engine.solution import Solution
from minmax_cli.engine.values import as_number

VALUE_HEADER = ""


def value_line(solution: Solution) -> str:
    solution.prove_value()
    return "?\n" if solution.value is None else f"{as_number(solution.value)}\n"


def refusal_line(_line_number: int, _text: str, _error: str) -> str:
    return "?\n"
