"""`tree --quiz`: on the full screen with the tree in view, or else a line at a time."""

import sys
from collections import deque

from rich.console import Group
from rich.text import Text

from minmax_cli.engine.subtree import Node
from minmax_cli.game import AnyMove
from minmax_cli.text import escaped
from minmax_cli.tree.annotation import BlankTree, SearchedTree, Vertex
from minmax_cli.tree.partial_tree import PartialTree
from minmax_cli.tree.questions import MOST_STEPS, Question, questions
from minmax_cli.tree.terminal.screen import draw_tree
from minmax_cli.tree.terminal.search_in_view import search_in_view
from minmax_cli.tree.view import Show
from minmax_cli.ui import words
from minmax_cli.ui.console import ThemedConsole
from minmax_cli.ui.files import read_lines
from minmax_cli.ui.full_screen import HEADING_LINES, Frame, FullScreen, frame_lines, has_full_screen
from minmax_cli.ui.keyboard import END_OF_INPUT, edited
from minmax_cli.ui.output import Status, stdout, write, write_lines

GIVE_UP, QUIT = "?", "q"
TEXT_LINES = 6  # beneath the tree: the last answer's mark, and the question
LONGEST_ANSWER = 70
KEYS = "Enter answers   ? Enter tells you   q ends the quiz"


class SheetSoFar(SearchedTree):
    """A vertex has its number only once it has returned, since a running one would give it away."""

    def _vertex(self, node: Node, move: AnyMove, parent: Vertex | None) -> Vertex:
        vertex = super()._vertex(node, move, parent)
        if self.part.drawn.is_leaf(node) and not vertex.visit:
            return vertex._replace(value=self.part.drawn.payoff(node))
        has_returned = not vertex.visit or vertex.visit.numbers[-1] < self.taken
        return vertex if has_returned else vertex._replace(value=None, bound=None)


class Quiz:
    def __init__(self, tree: SearchedTree, signs: words.Signs) -> None:
        tree.listed_steps(MOST_STEPS, "a quiz")
        self.tree, self.questions = tree, list(questions(tree, signs))
        self.right = self.answered = 0
        self.remark, self.style = "", ""  # on the last answer

    @property
    def question(self) -> Question | None:
        return self.questions[self.answered] if self.answered < len(self.questions) else None

    def mark(self, question: Question, answer: str) -> None:
        is_right = False if answer == GIVE_UP else question.is_right(answer)
        if is_right is None:
            self.remark, self.style = question.hint, "faint"
            return
        self.answered += 1
        self.right += is_right
        self.remark, self.style = ("Right.", "line") if is_right else (question.explanation, "")

    def sheet(self) -> SheetSoFar:
        taken = self.question.taken if self.question else len(self.tree.trace.steps)
        return SheetSoFar(self.tree.part, self.tree.trace, taken)

    def score(self) -> str:
        left = len(self.questions) - self.answered
        ending = f" The answers ended with {left} to go." if left else ""
        return f"Score: {self.right} of {len(self.questions)}.{ending}"


def give_quiz(part: PartialTree) -> Status:
    console = ThemedConsole(stdout())
    quiz = Quiz(SearchedTree(part.changed(show=Show.BLANK)), console.glyphs.signs)
    if has_full_screen():
        _ask_on_screen(quiz)
    else:
        _ask_by_lines(quiz, console)
    write_lines(console.lines("", console.text(quiz.score(), "strong")))
    return Status.DONE if quiz.right == len(quiz.questions) else Status.FAILED


def _ask_by_lines(quiz: Quiz, console: ThemedConsole) -> None:
    write("".join(draw_tree(console, BlankTree(quiz.tree.part))) + "\n")
    lines = read_lines("-")
    while question := quiz.question:
        write("\n".join(console.lines(console.text(question.text))) + " ")
        line = next(lines, None)
        if line is None or not sys.stdin.isatty():  # a terminal has shown it already
            write_lines([escaped((line or "")[:40])])
        if line is None or line.strip() == QUIT:
            return
        quiz.mark(question, line.strip())
        write_lines(console.lines(console.text(quiz.remark, quiz.style)))


def _ask_on_screen(quiz: Quiz) -> None:
    screen, clock, typed, keys = FullScreen(), quiz.tree.part.engine.clock, "", deque[str]()
    with screen.keyboard.held():
        while question := quiz.question:
            clock.restart()  # which has run on while the student thought
            if not keys:
                screen.show(_screen_lines(screen.console(), quiz, question, typed))
                screen.keyboard.has_keys(wait=None)
                keys += screen.take_keys()
            elif (key := keys.popleft()).lower() in (QUIT, END_OF_INPUT):
                return
            elif key == "enter":
                quiz.mark(question, typed.strip())
                typed = ""
            else:
                typed = edited(typed, key, LONGEST_ANSWER)
    console = screen.console()
    sheet = search_in_view(console, quiz.sheet(), console.height - TEXT_LINES)
    write_lines(console.lines(sheet, "", console.text(quiz.remark, quiz.style)))


def _screen_lines(console: ThemedConsole, quiz: Quiz, question: Question, typed: str) -> list[str]:
    height = max(console.height - HEADING_LINES - 1 - TEXT_LINES, 1)
    tree = search_in_view(console, quiz.sheet(), height)
    prompt = Text.assemble(
        console.text(f"{question.text} ", "strong"),
        console.text(typed),
        console.text(" ", "cursor"),
    )
    body = Group(tree, "", console.text(quiz.remark, quiz.style), prompt)
    title = f"Question {quiz.answered + 1} of {len(quiz.questions)}"
    frame = Frame(title, f"{quiz.right} right", body, [console.text(KEYS, "faint")])
    return frame_lines(console, frame)
