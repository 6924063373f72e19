"""Define the questions on the "Practise" tab of a web page, and write that tab's instructions.

On the tab, a student works out the values of a tree. Each vertex with children has an input box for
its value. With --alpha-beta there are also boxes for α and β, and the student marks the edges that
are cut. Each box and each edge is one `Question`.

The page's script compares what the student types with `Question.accepted`. If there are mistakes,
the script shows the `explanation` of the mistake that comes first in the search.

`search_questions.py` and `backing_up_questions.py` make the questions. They call `exact_text` to
write each right number in a form that the script can read.
"""

from collections.abc import Sequence
from decimal import Decimal
from enum import Enum
from typing import NamedTuple

from minmax_cli.game import Value
from minmax_cli.tree import captions
from minmax_cli.tree.annotation import Tree
from minmax_cli.tree.quiz_answers import RELATIONS_BEFORE_ANY_NUMBER
from minmax_cli.tree.view import Order
from minmax_cli.ui import words

SIGNS = words.FIGURE_SIGNS


class Topic(Enum):
    """What a question asks about. The value of each member is its name in sentences."""

    VALUE = "value"
    ALPHA = "α"
    BETA = "β"
    EDGE = "edge"


class Accepted(NamedTuple):
    """What a student may type in one input box. With the defaults, every answer is wrong."""

    #: One list for each number that the student must type. The list holds the right choices for
    #: that number, as fractions. So [["1/2", "3/4"]] asks for one number, which may be 1/2 or 3/4.
    #: With --players, the student types a number for each player.
    numbers: Sequence[Sequence[str]] = ()
    #: The signs that may be written before a number, such as "≤". The default is "=" or no sign.
    relations: Sequence[str] = RELATIONS_BEFORE_ANY_NUMBER
    #: The right answers that are not numbers, such as "2x+1".
    texts: Sequence[str] = ()


class Question(NamedTuple):
    """Something for the student to answer: an input box, or an edge that may be cut."""

    #: The number of the vertex that has the box, or that the edge leads to.
    vertex: int
    topic: Topic
    #: What a screen reader calls the box or the edge, such as "α at B".
    label: str
    #: The right answer and its reason, shown if this is the student's first mistake.
    explanation: str
    #: A question whose answer is found earlier has a lower `order`. The student's first mistake is
    #: the mistake with the lowest `order`.
    order: int
    #: The tab "Step through" shows the solution as a series of *slides*. This is the index of the
    #: slide that explains the answer, which the button "Show me" opens.
    slide: int
    #: What may be typed in the box. This is None for an edge.
    accepted: Accepted | None = None
    #: Whether the right answer for an edge is to cut it.
    is_cut: bool = False


def instructions(tree: Tree, may_split_siblings: bool) -> list[str]:
    """Say what the student is to do.

    `may_split_siblings` is true if a vertex's children may take up more than one row.
    """
    if letter := tree.game.traits.unknown_name:
        # With --unknown, a leaf's payoff is a letter, such as x. The page's menu then lists more
        # trees after this one, and each of those trees has a number in place of x.
        return [
            "Type the value of each vertex into its box.",
            f"Type a number, or a formula such as {letter} or 2{letter}+1. If no one formula is "
            f"always right, type f({letter}). Each later tree tries one value of {letter}.",
        ]
    if not tree.game.traits.is_zero_sum:
        # With --players, each leaf has a separate payoff for each player.
        return [
            "Type the value of each vertex into its box.",
            "A value has a payoff for each player. Put commas between them.",
        ]
    if not tree.view.alpha_beta:
        return ["Type the minmax value of each vertex into its box, and then press Check."]

    if tree.view.order is Order.REVERSED:
        along_one_row = "from right to left"
        along_several_rows = "from bottom to top and right to left"
    else:
        along_one_row = "from left to right"
        along_several_rows = "from top to bottom and left to right"
    direction = along_several_rows if may_split_siblings else along_one_row
    return [
        f"Run alpha-beta {direction}, cutting where {captions.cut_condition(tree, SIGNS)}. "
        "Click each edge that is cut.",
        "At each vertex that is visited, type the value that it returns, and its last α and β. "
        "Update α or β even if that causes a cut. You can type inf for ∞.",
    ]


def exact_text(value: Value) -> str:
    """Write a number for the script, as "inf", "-inf" or an exact fraction. 12 becomes "12/1"."""
    if isinstance(value, float):  # Only an infinite value is a float.
        return str(value)
    # Python refuses to print an int with thousands of digits, but has no such limit for a Decimal.
    return f"{Decimal(value.numerator)}/{Decimal(value.denominator)}"
