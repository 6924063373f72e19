"""A batch's answers as text, a line each."""

from minmax_cli.engine.solution import Solution
from minmax_cli.picture.verdicts import brief_answer
from minmax_cli.text import excerpt

VALUE_HEADER = ""


def value_line(solution: Solution) -> str:
    solution.prove_best()
    return brief_answer(solution) + "\n"


def refusal_line(_line_number: int, text: str, _error: str) -> str:
    return f"{excerpt(text)}   ?  refused\n"
