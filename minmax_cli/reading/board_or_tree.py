"""Decide whether a text is a board or a written tree, when the user gave no --game.

A *written tree* is a game tree that the user types out, such as `[[3,12],[2,4]]`.

`games/registry.py` tries the board parser first. If that parser succeeds, the registry calls
`board_or_tree`. If it fails, the registry calls `tree_or_error`. Each parser returns a
`Setup`, which holds the position that the parser read.

Normally we use the parser that can read the whole text. Two cases need more care, because a board
of numbers looks just like a tree of small payoffs:

- Both parsers read `[[1,2],[0,1]]`, so we ask the user which one is meant.
- Only the tree parser reads `[[1,0,-1],[0,1],[0,0,-1]]`, but it is more likely a board with a
  missing cell. We report the board's error, so that a mistyped board is not solved as a tree.

The functions that judge what a text looks like are in `resemblance.py`.
"""

import re
from collections.abc import Callable

from minmax_cli.errors import Alternative, AmbiguousError, InputError, InvalidPositionError
from minmax_cli.reading.family import Setup
from minmax_cli.reading.resemblance import (
    USUAL_CELL_COUNT,
    is_code_that_builds_a_tree,
    is_mostly_cells,
    may_be_a_mistyped_board,
    may_be_moves,
    resembles_a_tree,
    says_board,
    says_tree,
)

# No board has more characters than this. So the start of a long text is enough to judge whether a
# board was meant.
SAMPLE_LENGTH = 20_000

# A function that reads the same text as a tree, or raises an `InputError`.
TreeParser = Callable[[], Setup]


def board_or_tree(text: str, board: Setup, parse_tree: TreeParser) -> Setup:
    """Return the board that was read from the text, unless the text is better read as a tree.

    Raise an `AmbiguousError` if both readings are plausible.
    """
    shows_a_game = bool(board.moves)  # The text has several boards, each following from the last.
    # `says_board` looks for a name such as "board =". Likewise, `says_tree` looks for "tree =".
    if shows_a_game or says_board(text):
        return board
    # A parser leaves a note for each part of the text that it skips.
    board_parser_skipped_text = bool(board.notes)
    board_is_a_small_part_of_text = board_parser_skipped_text and not is_mostly_cells(text)
    board_is_unlikely = _is_an_unlikely_board(text, board)
    if not (board_is_unlikely or board_is_a_small_part_of_text):
        return board

    try:
        tree = parse_tree()
    except InputError:
        return board
    if _is_one_leaf(tree):
        return board
    tree_parser_read_everything = not tree.notes
    if board_parser_skipped_text and tree_parser_read_everything:
        return tree
    if board_is_unlikely:
        rows = board.notation.grid(board.state)
        raise AmbiguousError(
            "These lists may be a board or a tree. For a list of moves, use --moves.",
            Alternative(rows, ["--size", str(board.implied_options["size"])]),
            Alternative(["a tree"], ["--game", "tree"]),
        )
    return board


def tree_or_error(text: str, board_error: InputError, parse_tree: TreeParser) -> Setup:
    """Try the tree parser on a text that the board parser has rejected.

    If both parsers fail, raise the board's error or the tree's, whichever the text looks more like.
    """
    sample = text[:SAMPLE_LENGTH]
    if may_be_moves(sample):
        raise InputError(
            "This list may hold the moves of a game, or the leaves of a tree.\n"
            "For moves, use --moves. For a tree, add --game tree."
        )
    if may_be_a_mistyped_board(sample):
        raise board_error
    # A board may be rejected after all its cells are read, for example if X has too many marks.
    # If such a text has enough numbers for a 3x3 board, we assume that a board was meant.
    every_cell_was_read = isinstance(board_error, InvalidPositionError)
    has_enough_numbers = len(re.findall(r"\d+", sample)) >= USUAL_CELL_COUNT
    if every_cell_was_read and has_enough_numbers and not says_tree(sample):
        raise board_error

    try:
        tree = parse_tree()
    except InputError:
        if every_cell_was_read or not resembles_a_tree(sample):
            raise board_error from None
        if is_code_that_builds_a_tree(sample):
            raise InputError(
                "This looks like program code that builds a tree, and minmax does not run it.\n"
                "Write the tree itself, as in [[3,12],[2,4]] or max(min(3,12), min(2,4))."
            ) from None
        raise
    if _is_one_leaf(tree):
        raise board_error
    return tree


def _is_one_leaf(tree: Setup) -> bool:
    """Return whether a tree is a single number. Without --game, nobody means that as a tree."""
    return tree.notation.game.is_leaf(tree.state)


def _is_an_unlikely_board(text: str, board: Setup) -> bool:
    """Return whether a board that was written in numbers may well be meant as a tree."""
    rows = board.notation.grid(board.state)
    is_empty = set("".join(rows)) == {"."}
    has_x_or_o = not is_empty and not board.marks_are_numbers
    if has_x_or_o:
        return False
    # [[1,2],[0,1]] is a 2x2 board, but few people play on one.
    is_tiny = min(len(rows), len(rows[0])) < 3
    # [[1,2,3],[4,5,6],[7,8,9]] is an empty board whose cells show their own numbers.
    shows_cell_numbers = is_empty and len(set(re.findall(r"\d+", text))) >= USUAL_CELL_COUNT
    return is_tiny or shows_cell_numbers or says_tree(text)
