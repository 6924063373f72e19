"""Run `tree --quiz`: ask the student about each step of a search, and keep the score.

`quiz_questions.py` makes the questions. In a terminal, the quiz takes the full screen and fills in
the tree as the student answers. Elsewhere, such as in a pipe, the quiz prints the tree once, with
values only at the leaves. It then reads one answer from each line of input.

The *search* is the run of minmax or alpha-beta that the student has to reproduce. It is recorded
beforehand as a list of *steps*.
"""

import sys
from collections import deque

from rich.console import Group
from rich.text import Text

from minmax_cli.engine.subtree import Node
from minmax_cli.game import AnyMove
from minmax_cli.text import count, escaped
from minmax_cli.tree.annotation import SearchedTree, UnsolvedTree, Vertex
from minmax_cli.tree.partial_tree import PartialTree
from minmax_cli.tree.quiz_questions import Question, make_questions
from minmax_cli.tree.terminal.screen import draw_tree
from minmax_cli.tree.terminal.search_progress import draw_search_progress
from minmax_cli.tree.view import Show
from minmax_cli.ui import words
from minmax_cli.ui.console import ThemedConsole
from minmax_cli.ui.files import read_lines
from minmax_cli.ui.full_screen import HEADING_LINES, Frame, FullScreen, frame_lines, has_full_screen
from minmax_cli.ui.keyboard import END_OF_INPUT, edit_line
from minmax_cli.ui.output import Status, stdout, write, write_lines

MAX_QUIZ_STEPS = 3000

GIVE_UP = "?"
QUIT = "q"
KEYS_HELP = "Type your answer, or ? to see it, and press Enter.   q ends the quiz"
KEYS_HELP_LINES = 1

# The feedback "Right." is highlighted. It borrows the style of the best line of play in a tree.
RIGHT_ANSWER_STYLE = "line"

# The lines below the tree hold the feedback on the last answer, and the next question.
LINES_BELOW_TREE = 6
# The most characters that the student can type on the full screen.
MAX_ANSWER_LENGTH = 70
# An answer that comes from a pipe is printed after its question, up to this many characters.
MAX_ECHO_LENGTH = 40


def give_quiz(partial_tree: PartialTree) -> Status:
    """Ask every question and print the score. Return DONE only if every answer was right.

    `partial_tree` is the part of the game's tree that the user's options select.
    """
    console = ThemedConsole(stdout())
    quiz = Quiz(SearchedTree(partial_tree.with_changes(show=Show.BLANK)), console.glyphs.signs)
    if has_full_screen():
        _ask_on_full_screen(quiz)
    else:
        _ask_line_by_line(quiz, console)
    write_lines(console.lines("", console.text(quiz.score(), "strong")))
    return Status.DONE if quiz.right_answers == len(quiz.questions) else Status.FAILED


class QuizTree(SearchedTree):
    """The tree as the student sees it during a quiz.

    Every leaf shows its number. An inner vertex shows its value only after the search has returned
    from that vertex. Showing the best value so far would give the answer away.
    """

    def _make_vertex(self, node: Node, move: AnyMove, parent: Vertex | None) -> Vertex:
        """Make the vertex as `SearchedTree` does, and then change what the student may see."""
        vertex = super()._make_vertex(node, move, parent)
        if vertex.visit is None:
            # The search has not reached this vertex, but a leaf shows its number anyway.
            shown_tree = self.partial_tree.shown
            if shown_tree.is_leaf(node):
                return vertex._replace(value=shown_tree.payoff(node))
            return vertex
        # `visit` lists all the steps at this vertex. The last of those steps returns the value.
        returning_step_index = vertex.visit.step_indexes[-1]
        # The student has seen only the first `steps_taken` steps of the search.
        has_returned = returning_step_index < self.steps_taken
        if has_returned:
            return vertex
        # Hide the value. Also hide `bound`, which says whether the value is drawn with "≤" or "≥".
        return vertex._replace(value=None, bound=None)


class Quiz:
    """The questions about one search, and the student's progress through them."""

    def __init__(self, tree: SearchedTree, signs: words.Signs) -> None:
        # Record the whole search. The call raises InputError if the search is too long for a quiz.
        tree.all_steps(MAX_QUIZ_STEPS, purpose="a quiz")
        self.tree = tree
        self.questions = list(make_questions(tree, signs))
        self.answered = 0
        self.right_answers = 0
        #: What to tell the student about the last answer, and the style to print that in.
        self.feedback = ""
        self.feedback_style = ""

    @property
    def current_question(self) -> Question | None:
        """The question to ask next, or None when the quiz is over."""
        return self.questions[self.answered] if self.answered < len(self.questions) else None

    def check(self, question: Question, answer: str) -> None:
        """Score an answer and move on. An unreadable answer gets a hint, and another try."""
        # `question.is_right` returns None for an answer that it cannot understand.
        is_right = False if answer == GIVE_UP else question.is_right(answer)
        if is_right is None:
            self.feedback = question.hint
            self.feedback_style = "faint"
            return
        self.answered += 1
        if is_right:
            self.right_answers += 1
            self.feedback = "Right."
            self.feedback_style = RIGHT_ANSWER_STYLE
        else:
            self.feedback = question.explanation
            self.feedback_style = ""

    def tree_so_far(self) -> QuizTree:
        """Return the tree, filled in as far as the current question."""
        question = self.current_question
        steps_taken = question.steps_taken if question else len(self.tree.trace.steps)
        return QuizTree(self.tree.partial_tree, self.tree.trace, steps_taken)

    def score(self) -> str:
        text = f"Score: {self.right_answers} of {len(self.questions)}."
        unanswered = len(self.questions) - self.answered
        if unanswered:
            text += f" The quiz ended with {count(unanswered, 'question')} left."
        return text


def _ask_line_by_line(quiz: Quiz, console: ThemedConsole) -> None:
    write("".join(draw_tree(console, UnsolvedTree(quiz.tree.partial_tree))) + "\n")
    # The file name "-" means standard input.
    lines = read_lines("-")
    while question := quiz.current_question:
        write("\n".join(console.lines(console.text(question.text))) + " ")
        line = next(lines, None)
        if line is None:
            write("\n")
            return
        if not sys.stdin.isatty():
            # A terminal shows what is typed, but an answer from a pipe must be printed.
            write_lines([escaped(line[:MAX_ECHO_LENGTH])])
        if line.strip() == QUIT:
            return
        quiz.check(question, line.strip())
        write_lines(console.lines(console.text(quiz.feedback, quiz.feedback_style)))


def _ask_on_full_screen(quiz: Quiz) -> None:
    screen = FullScreen()
    clock = quiz.tree.partial_tree.engine.clock
    typed = ""
    waiting_keys: deque[str] = deque()
    with screen.keyboard.take_over_terminal():
        while question := quiz.current_question:
            # Restarting the clock keeps the student's thinking time from counting towards
            # --time-limit.
            clock.restart()
            if not waiting_keys:
                screen.show(_screen_lines(screen.console(), quiz, question, typed))
                # Wait, without a time limit, until a key arrives.
                screen.keyboard.has_keys(wait=None)
                waiting_keys += screen.take_keys()
                continue
            key = waiting_keys.popleft()
            # On the full screen, "q" quits without Enter, even in the middle of an answer.
            if key.lower() in (QUIT, END_OF_INPUT):
                return
            if key == "enter":
                quiz.check(question, typed.strip())
                typed = ""
            else:
                typed = edit_line(typed, key, MAX_ANSWER_LENGTH)

    # The full screen has gone, so print the finished tree where it will stay visible.
    console = screen.console()
    drawing = draw_search_progress(console, quiz.tree_so_far(), console.height - LINES_BELOW_TREE)
    write_lines(console.lines(drawing, "", console.text(quiz.feedback, quiz.feedback_style)))


def _screen_lines(console: ThemedConsole, quiz: Quiz, question: Question, typed: str) -> list[str]:
    """Draw the full screen: the tree, the feedback, the question and what has been typed."""
    # The tree gets all the lines that the rest of the screen does not need.
    height = max(console.height - HEADING_LINES - LINES_BELOW_TREE - KEYS_HELP_LINES, 1)
    drawing = draw_search_progress(console, quiz.tree_so_far(), height)
    prompt = Text.assemble(
        console.text(f"{question.text} ", "strong"),
        console.text(typed),
        console.text(" ", "cursor"),
    )
    body = Group(drawing, "", console.text(quiz.feedback, quiz.feedback_style), prompt)
    title = f"Question {quiz.answered + 1} of {len(quiz.questions)}"
    frame = Frame(title, f"{quiz.right_answers} right", body, [console.text(KEYS_HELP, "faint")])
    return frame_lines(console, frame)
