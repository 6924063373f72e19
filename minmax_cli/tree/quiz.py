"""The loop of `tree --quiz`: ask, read a line, and mark it."""

import sys
from collections.abc import Iterator

from minmax_cli.text import escaped
from minmax_cli.tree.annotation import SearchedTree
from minmax_cli.tree.questions import Question, questions
from minmax_cli.ui.console import ThemedConsole
from minmax_cli.ui.files import read_lines
from minmax_cli.ui.output import Status, stdout, write, write_lines

GIVE_UP = "?"


def give_quiz(tree: SearchedTree) -> Status:
    console, lines = ThemedConsole(stdout()), read_lines("-")
    asked = list(questions(tree, console.glyphs.signs))
    right = answered = 0
    write_lines([""])
    for question in asked:
        if (is_right := _ask(console, question, lines)) is None:
            break
        answered += 1
        right += is_right
        said = console.text("Right.", "max") if is_right else console.text(question.explanation)
        write_lines(console.lines(said))
    left = (
        f" The answers ended with {len(asked) - answered} to go." if answered < len(asked) else ""
    )
    write_lines(console.lines("", console.text(f"Score: {right} of {len(asked)}.{left}", "strong")))
    return Status.FAILED if right < len(asked) else Status.DONE


def _ask(console: ThemedConsole, question: Question, lines: Iterator[str]) -> bool | None:
    """Whether the answer was right. None once the input has ended."""
    while True:
        write("\n".join(console.lines(console.text(question.text))) + " ")
        line = next(lines, None)
        if line is None or not sys.stdin.isatty():  # a terminal has shown it already
            write_lines([escaped((line or "")[:40])])
        if line is None:
            return None
        if line.strip() == GIVE_UP:
            return False
        if (is_right := question.is_right(line.strip())) is not None:
            return is_right
        write_lines(console.lines(console.text(question.hint, "faint")))
