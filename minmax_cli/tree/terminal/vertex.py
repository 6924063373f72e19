"""Draw the parts of one vertex as lines of text.

The text comes from the vertex's `Card`. A `Picture` holds the cards of a whole tree (see
`tree/picture.py`). Each layout arranges the parts in its own way. Here is a vertex, with the
function that draws each part:

      b2        edge_text_lines: the move that leads to the vertex
     X O ·
     · X ·      position_lines: the board, or the label in a game with no board
     · · ·
      +1*       value_span and star: the value, and a star if best play passes through the vertex
    α -∞        window_lines: alpha-beta's α and β
    β +∞ +1

The pair of α and β is called the vertex's *window*. In the example, β was first +∞ and then +1.
A finished game has no window. It has a result instead, such as "X wins", from `result_lines`.

A position that has no board is written as text, which is called its *label*. A *diagram* is a label
of several lines that must stay aligned.

A *span* is a piece of text in one style, which Rich calls a `Segment`. A `Line` is a list of spans.
The styles, such as "faint" and "strong", are named in `ui/console.py`.
"""

from collections.abc import Callable, Mapping

from rich.segment import Segment

from minmax_cli.game import CHANCE, MAX, MIN, Player
from minmax_cli.tree.picture import LABEL_WIDTH, Card, Picture
from minmax_cli.ui.board import BoardView
from minmax_cli.ui.canvas import Line, length
from minmax_cli.ui.console import ThemedConsole, player_style
from minmax_cli.ui.small_board import small_board

STAR = "*"
PRUNED_VALUE = "-"
# This style highlights the vertices and edges that best play passes through. Its name is short for
# "line of play".
BEST_PLAY_STYLE = "line"

# An image, such as an SVG, draws Max as a square, Min as a circle and chance as a diamond. In text,
# these brackets stand for those shapes.
BRACKETS = {MAX: "[]", MIN: "()", CHANCE: "<>"}
BRACKETS_WIDTH = 2


def in_brackets(text: str, player: Player | None) -> str:
    """Put the player's brackets around the text. A leaf has no player, and gets no brackets."""
    if player is None or player not in BRACKETS:
        return text
    brackets = BRACKETS[player]
    return brackets[0] + text + brackets[1]


def make_needs_brackets(picture: Picture) -> Callable[[Card], bool]:
    """Return a function that says whether a card's value needs brackets to show who moves there.

    Each level has a heading that says who moves there, and that is usually enough. It is not enough
    if the tree has chance, or if different players move on one level. Each vertex then needs
    brackets. A label of one line has brackets already. Any other vertex gets them around its value.
    """
    headings_are_enough = CHANCE not in picture.players
    for level in picture.levels:
        movers = {card.player for card in level} - {None}
        if len(movers) > 1:
            headings_are_enough = False

    def needs_brackets(card: Card) -> bool:
        if headings_are_enough or card.is_game_over:
            return False
        has_one_line_label = bool(card.label) and not card.is_diagram
        return not has_one_line_label

    return needs_brackets


def card_style(card: Card) -> str:
    """Return the name of the style for a card's text, or "" for the normal style."""
    if card.current:  # A search that is shown step by step has reached this vertex.
        return "cursor"
    return edge_style(card.on_best_line, card.pruned)


def edge_style(on_best_line: bool, pruned: bool) -> str:
    """Return the style that highlights the path of best play and dims whatever is pruned."""
    if on_best_line:
        return BEST_PLAY_STYLE
    if pruned:
        return "faint"
    return ""


def edge_text_lines(console: ThemedConsole, card: Card) -> list[Line]:
    """Draw the text on the edge above the card: the move or a name, and any probability."""
    texts = []
    if card.move:
        texts.append(card.move)
    elif card.shown_name:
        texts.append(card.shown_name)
    if card.probability:
        texts.append(f"p={card.probability}")
    style = card_style(card) or "faint"
    return [[console.span(text, style)] for text in texts]


def position_lines(
    console: ThemedConsole, card: Card, owners: Mapping[str, Player], spaced: bool = False
) -> list[Line]:
    """Draw the card's board or label.

    `owners` says which player each mark belongs to. `spaced` puts a space between the marks.
    """
    style = card_style(card)
    if card.grid:
        if card.on_best_line or card.current:
            # The marks keep their players' colours, so a board is highlighted only with bold.
            style = "strong"
        board = BoardView(card.grid, owners, card.last_move_cell, card.winning_cells)
        return small_board(console, board, style, spaced)

    if card.is_diagram:
        # Pad the lines to the same length, so that they stay aligned when each line is centred.
        lines = [[console.span(text, style)] for text in card.label_lines]
        width = max(map(length, lines))
        return [[*line, Segment(" " * (width - length(line)))] for line in lines]

    if not card.label:
        return []
    label = in_brackets(card.label, card.player)
    texts = console.wrapped(label, LABEL_WIDTH + BRACKETS_WIDTH)
    return [[console.span(text, style)] for text in texts]


def blank_width(picture: Picture) -> int:
    """Return how many underscores stand for a missing value.

    Only a worksheet has underscores, for a student to write on. For any other picture, return 0.
    """
    return picture.value_length if picture.is_worksheet else 0


def value_span(
    console: ThemedConsole, card: Card, underscores: int, with_brackets: bool = False
) -> Segment:
    """Draw the card's value.

    A missing value is drawn as a dash if the vertex is pruned. Otherwise it is drawn as the given
    number of underscores, or as a dot if that number is 0.
    """
    if card.omits_value:
        # With --show none, the card has no place for a value, so not even a dot is drawn.
        return Segment("")

    if card.value:
        text = card.value
    elif card.pruned:
        text = PRUNED_VALUE
    elif underscores:
        text = "_" * underscores
    else:
        text = console.glyphs.empty

    if with_brackets:
        text = in_brackets(text, card.player)
    emphasis = "strong" if card.on_best_line else card_style(card)
    # The value gets Max's colour if it favours Max, and Min's colour if it favours Min.
    return console.span(text, player_style(card.value_sign), emphasis)


def star(console: ThemedConsole, card: Card) -> Line:
    """Draw a star if best play passes through the vertex, and otherwise nothing."""
    if not card.on_best_line:
        return []
    return [console.span(STAR, BEST_PLAY_STYLE)]


def result_lines(console: ThemedConsole, card: Card) -> list[Line]:
    """Draw the result of a finished game, such as "X wins"."""
    if not card.result:
        return []
    return [[console.span(card.result, player_style(card.value_sign))]]


def window_lines(console: ThemedConsole, card: Card) -> list[Line]:
    """Draw a line that lists every value that α has had, and a similar line for β.

    The last value on each line is the current one. The earlier values are drawn faintly.
    """
    if not card.window_history:
        return []
    signs = console.glyphs.signs
    lines: list[Line] = []
    for name, values in zip((signs.alpha, signs.beta), card.window_history, strict=True):
        # In ASCII the names are "alpha" and "beta", which differ in length.
        spans = [Segment(name.ljust(len(signs.alpha)))]
        spans += [console.span(f" {value}", "faint") for value in values[:-1]]
        spans.append(Segment(f" {values[-1]}"))
        lines.append(spans)
    return lines


def max_window_width(console: ThemedConsole, picture: Picture, card: Card) -> int:
    """Return the most columns that the card's window could need at any step of the search."""
    number_count = picture.max_window_numbers(card)
    if number_count == 0:
        return 0
    # A line has the name "α", and then a space before each number.
    return len(console.glyphs.signs.alpha) + number_count * (1 + picture.window_number_length)
