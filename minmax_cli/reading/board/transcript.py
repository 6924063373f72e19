"""Read a *transcript*: several boards that show one game, as a program prints them while it plays.

The result is the first board, together with the marks that each later board adds. In this example,
the second board adds an O in cell 4, which is the centre:

>>> game = read_transcript("X../.../... -> X../.O./...", size=None)
>>> game.rows, game.added_marks
(['X..', '...', '...'], [{4: 'O'}])

`grids.py` calls `read_transcript` before it tries to read a text as one board. `divisions.py`
suggests ways to cut the text into pieces, and this module checks that the pieces make a game.
"""

import re
from itertools import pairwise

from minmax_cli.errors import InputError
from minmax_cli.game import MAX, MIN, Player
from minmax_cli.reading.board.captions import is_caption
from minmax_cli.reading.board.cells import WrittenBoard
from minmax_cli.reading.board.divisions import MAY_HAVE_SEVERAL_BOARDS, possible_divisions
from minmax_cli.reading.board.reader import read_board
from minmax_cli.reading.options import USUAL_SIZE, Size
from minmax_cli.reading.pasted import clean_pasted_text
from minmax_cli.reading.remarks.reader import read_captions
from minmax_cli.reading.remarks.rules import rules_in_prose
from minmax_cli.reading.remarks.summary import Remarks, combine_remarks
from minmax_cli.text import count, excerpt

# Each board of a transcript must have at least this many rows and this many columns.
SHORTEST_SIDE = 3

NewMarks = dict[int, str]  # The marks that a board adds, by cell number.


def read_transcript(text: str, size: Size | None) -> WrittenBoard | None:
    """Read several boards as a game. Return None if the text is not several boards."""
    if not re.search(MAY_HAVE_SEVERAL_BOARDS, text):
        return None
    # A Markdown code fence, such as "```", is removed without leaving a blank line.
    text = clean_pasted_text(text, fence_replacement="")
    for division in possible_divisions(text):
        boards = _read_boards(division.pieces, size) if len(division.pieces) > 1 else []
        if not boards:
            continue
        # A *step* is the change from one board to the next.
        steps = [_new_marks(before.rows, after.rows) for before, after in pairwise(boards)]
        if not division.is_clear:
            # Nothing clearly separates the pieces, so they may be the parts of one large board. We
            # need more evidence before we take them for a game.
            if not _is_one_move_at_a_time(boards, steps):
                continue
            is_one_board = bool(_read_boards([text], size or USUAL_SIZE))
            if is_one_board:
                continue
        return _with_captions(_as_a_game(boards, steps), text)
    return None


def _read_boards(pieces: list[str], size: Size | None) -> list[WrittenBoard]:
    """Read each piece as a board. Return [] unless they are all boards of the same size."""
    boards, sizes = [], set()
    for piece in pieces:
        try:
            board = read_board(piece, size)
        except InputError:
            return []
        width, height = len(board.rows[0]), len(board.rows)
        sizes.add((width, height))
        if len(sizes) > 1 or min(width, height) < SHORTEST_SIDE:
            return []
        boards.append(board)
    return boards


def _new_marks(before: list[str], after: list[str]) -> NewMarks | None:
    """Return the marks that the second board adds, or None if it lacks a mark of the first."""
    new_marks = {}
    for cell, (old, new) in enumerate(zip("".join(before), "".join(after), strict=True)):
        if old != new:
            if old != ".":
                return None
            new_marks[cell] = new
    return new_marks


def _is_one_move_at_a_time(boards: list[WrittenBoard], steps: list[NewMarks | None]) -> bool:
    """Return whether each board adds exactly one mark to the board before it.

    Return False if there are only two boards and the first is empty. That is too little evidence
    of a game.
    """
    starts_empty = not "".join(boards[0].rows).strip(".")
    if starts_empty and len(boards) == 2:
        return False
    return all(step is not None and len(step) == 1 for step in steps)


def _as_a_game(boards: list[WrittenBoard], steps: list[NewMarks | None]) -> WrittenBoard:
    """Join the boards into one game.

    A step usually adds one mark. It may add no mark, because some programs print a board twice. It
    may also add one X and one O, because some programs print only after both players have moved.
    """
    added_marks = []
    for number, step in enumerate(steps, 2):
        if step is None or _has_two_marks_of_one_player(step):
            raise InputError(
                f"Board {number} does not follow from the one before it.\n"
                "Give the boards of one game in order. For separate positions, use `value --batch`."
            )
        added_marks.append(step)
    # The last board is the position that the user asks about, so its notes come first.
    notes = [note for board in reversed(boards) for note in board.notes]
    return WrittenBoard(
        rows=boards[0].rows,
        notes=list(dict.fromkeys(notes)),  # This removes any repeated notes.
        remarks=Remarks(turn=_first_mover(boards[0].rows, added_marks)),
        added_marks=added_marks,
        # `naming` says how the cells are numbered, such as from 0. Empty cells may show their own
        # numbers, so we ask the first board, which has the most empty cells.
        naming=boards[0].naming,
        # The first board may have no marks, but the last board shows how marks are written.
        marks_are_numbers=boards[-1].marks_are_numbers,
    )


def _has_two_marks_of_one_player(new_marks: NewMarks) -> bool:
    return len(set(new_marks.values())) < len(new_marks)


def _first_mover(first_rows: list[str], added_marks: list[NewMarks]) -> Player | None:
    """Return who moves on the first board, judging by the first mark that is added.

    Return None if X and O have different numbers of marks, because those numbers settle the turn.
    Also return None if no mark is added, or if the first change adds two marks at once.
    """
    cells = "".join(first_rows)
    steps = [step for step in added_marks if step]
    if cells.count("X") != cells.count("O") or not steps:
        return None
    first_marks = list(steps[0].values())
    if len(first_marks) != 1:
        return None
    return MAX if first_marks == ["X"] else MIN


def _with_captions(game: WrittenBoard, text: str) -> WrittenBoard:
    """Record what the captions say, and add a note that they were skipped.

    A *caption* is a line of prose among the boards, such as a title or a prompt.
    """
    captions = list(dict.fromkeys(line.strip() for line in text.split("\n") if is_caption(line)))
    if not captions:
        return game
    first, *others = captions
    more = f" and {count(len(others), 'more line')}" if others else ""
    note = f"Skipped the text {excerpt(first)}{more} among the boards."
    # If any mark is added, the boards show whose turn it is. We then ignore what the captions say
    # about the turn, and read only what they say about the rules.
    if any(game.added_marks):
        remarks = rules_in_prose("\n".join(captions))
    else:
        remarks = read_captions(captions, game.rows)
    return game._replace(notes=[*game.notes, note], remarks=combine_remarks(game.remarks, remarks))
