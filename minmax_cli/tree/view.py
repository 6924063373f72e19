"""The options of `tree` that say what is shown, collected in a `View`.

`request.py` builds the `View` from the command line, and the rest of the package reads it. Each
enum stands for one option, and its values are the words that the option accepts. For example,
`--keep wins` becomes `Keep.WINS`.
"""

from enum import Enum
from typing import NamedTuple

from minmax_cli.engine.steps import Cut
from minmax_cli.games.heuristics import HeuristicChoice

# The most steps of a search that `--show steps` may list in a table or in JSON.
MAX_STEPS = 100_000


class Keep(Enum):
    """Which of a vertex's moves are shown. `partial_tree.py` applies the choice."""

    ALL = "all"
    #: If a player can win at once, only the moves that do so. Otherwise every move.
    WINS = "wins"
    #: Only the moves that lead to a child with the same value as the vertex.
    MINMAX = "minmax"
    #: One best move for the winner, and every reply to that move. In a drawn game, the player who
    #: moves first takes the winner's place.
    STRATEGY = "strategy"


KEEP_HELP = (
    "Which moves to show. wins: if a player can win at once, only those moves. "
    "minmax: only moves that keep the value. "
    "strategy: one best move for the winner, and every reply to it."
)


class Order(Enum):
    """The order in which a search visits a vertex's children."""

    #: The order in which the game lists its moves.
    GIVEN = "given"
    #: The opposite of that order.
    REVERSED = "reversed"
    #: The best move first. With --alpha-beta, the order that evaluates the fewest leaves.
    BEST = "best"
    #: The worst move first. With --alpha-beta, the order that evaluates the most leaves.
    WORST = "worst"

    @property
    def is_by_value(self) -> bool:
        """Whether the children are sorted by their values.

        Sorted children are also drawn in their new order. `REVERSED` does not change the drawing.
        The search just goes through the drawing from right to left.
        """
        return self in (Order.BEST, Order.WORST)


class Show(Enum):
    """What is written on the vertices."""

    #: Each vertex's value.
    VALUES = "values"
    #: Only the results of finished games.
    NONE = "none"
    #: A blank in place of each value. The tree is then a worksheet for a student to fill in.
    BLANK = "blank"
    #: Each vertex's value, and its α and β.
    WINDOWS = "windows"
    #: The search, one step at a time.
    STEPS = "steps"


class Layout(Enum):
    """How the vertices are arranged."""

    #: The first layout that fits the screen or the page.
    AUTO = "auto"
    #: The root is at the top, as in a textbook's figure.
    FIGURE = "figure"
    #: The root is at the left.
    SIDEWAYS = "sideways"
    #: One level after another, without edges.
    LEVELS = "levels"
    #: One line for each vertex, indented like a list of folders.
    OUTLINE = "outline"


class Shapes(Enum):
    """The shapes that tell Max's vertices from Min's in a graphical format, such as SVG."""

    SQUARES = "squares"
    TRIANGLES = "triangles"


class View(NamedTuple):
    """What the user asked to see. Most fields hold the option of the same name."""

    #: The number of the last level, where the root is level 0. It is infinite for the whole tree,
    #: and None if `PartialTree` should choose.
    depth: float | None = None
    #: Whether to show only one of several moves that lead to symmetric positions.
    symmetry: bool = False
    keep: Keep = Keep.ALL
    #: What was given as --eval.
    heuristic: HeuristicChoice | None = None
    alpha_beta: bool = False
    #: Whether alpha-beta cuts when α ≥ β (`EQUAL`), or only when α > β (`STRICT`).
    cut: Cut = Cut.EQUAL
    order: Order = Order.GIVEN
    show: Show = Show.VALUES
    layout: Layout = Layout.AUTO
    shapes: Shapes = Shapes.SQUARES
    #: Whether to leave out the caption, the legend and the labels of the levels.
    bare: bool = False
    #: The text of --title.
    title: str = ""
    #: Whether to ask the user about each step of the search.
    quiz: bool = False
    #: Whether the user explores the tree with the keyboard, on the full screen.
    browse: bool = False
    #: The word or number after --random. It is None if the tree is not a random tree.
    seed: str | None = None
    #: Whether --random has several seeds. The output then has a sheet of paper for each seed.
    has_several_seeds: bool = False
    #: Whether the format is text, and `browse` is off. By default, a wide tree then shows fewer
    #: levels.
    is_printed_text: bool = False
    #: Whether this is the tree that a student fills in on the "Practise" tab of a web page.
    is_web_practice: bool = False

    @property
    def asks_questions(self) -> bool:
        """Whether the student answers questions on a screen: in the quiz, or on a web page."""
        return self.quiz or self.is_web_practice

    @property
    def shows_inner_values(self) -> bool:
        """Whether the inner vertices show their values, which are the answers to a worksheet."""
        return self.show not in (Show.NONE, Show.BLANK)

    @property
    def shows_search(self) -> bool:
        """Whether the vertices show what one search found, instead of their exact values."""
        return self.alpha_beta or self.show is Show.STEPS
