"""A position as a picture: small, or large with its cells labelled."""

from collections.abc import Container, Iterable, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from minmax_cli.core.setup import Setup
from minmax_cli.core.values import Player
from minmax_cli.spelling.cells import COLUMN_LETTERS
from minmax_cli.terminal.blocks import pad
from minmax_cli.terminal.screen import FAINT, Screen, width_of

LATEST = "bold underline"
MOST_RULED_ROWS = 8  # a taller board with rules would scroll off the screen


class Pieces(NamedTuple):
    grid: Sequence[str]
    owners: Mapping[str, Player]
    latest: int | None = None  # the cell
    drops: bool = False  # then the columns are numbered, and a note stands under its own


def pieces_of(setup: Setup) -> Pieces:
    notation = setup.notation
    latest = notation.cell(setup.states[-2], setup.moves[-1]) if setup.moves else None
    return Pieces(notation.grid(setup.state), notation.owners, latest, notation.drops)


def _cells(screen: Screen, pieces: Pieces, *styles: str) -> list[list[str]]:
    grid, owners, latest, _ = pieces
    return [
        [
            screen.paint_piece(glyph, owners, *styles, LATEST if cell == latest else "")
            for cell, glyph in enumerate(glyphs, row * len(glyphs))
        ]
        for row, glyphs in enumerate(grid)
    ]


def small_board(screen: Screen, pieces: Pieces, *styles: str, spacing: str = "") -> list[str]:
    return [spacing.join(row) for row in _cells(screen, pieces, *styles)]


def large_board(
    screen: Screen,
    pieces: Pieces,
    notes: Mapping[int, str],
    ruled: bool = True,
    marked: Container[int | None] = (),
) -> list[str]:
    """The board with its labels, brackets around the `marked` cells, and rules if they fit.

    Some of its empty cells may have a note, if there is room.
    """
    if pieces.drops:
        return _upright_board(screen, pieces, notes, marked)
    grid = pieces.grid
    columns, margin = len(grid[0]), len(str(len(grid)))
    room = (screen.width - margin) // columns - 1
    ruled &= len(grid) <= MOST_RULED_ROWS and margin + 3 + 4 * columns <= screen.width
    if ruled:
        width = 5 if margin + 3 + 6 * columns <= screen.width else 3
    else:
        width = max(map(width_of, notes.values()), default=1)
        if width > room:
            width, notes = 1, {}

    rows = _cells(screen, pieces, "bold")
    for row, marks in enumerate(grid):
        for column, mark in enumerate(marks):
            if mark == "." and (ruled or row * columns + column in notes):
                rows[row][column] = notes.get(row * columns + column, "")
            elif ruled and row * columns + column in marked:
                rows[row][column] = f"[{rows[row][column]}]"
    rows = [[pad(cell, width, "^") for cell in row] for row in rows]
    letters = " ".join(pad(letter, width, "^") for letter in COLUMN_LETTERS[:columns]).rstrip()
    numbers = [screen.paint(f"{row + 1:{margin}}", FAINT) for row in range(len(grid))]
    if not ruled:
        body = [
            (
                number + _spaced(cells, [row * columns + n in marked for n in range(columns)])
            ).rstrip()
            for row, (number, cells) in enumerate(zip(numbers, rows, strict=True))
        ]
        return [" " * (margin + 1) + screen.paint(letters, FAINT), *body]

    def rule(left: str, middle: str, right: str) -> str:
        drawing = left + middle.join(["─" * width] * columns) + right
        return " " * (margin + 2) + screen.paint(screen.box(drawing), FAINT)

    bar = screen.paint(screen.box("│"), FAINT)
    lines = [" " * (margin + 3) + screen.paint(letters, FAINT), rule(*"┌┬┐")]
    for number, cells in zip(numbers, rows, strict=True):
        lines += [f" {number} {bar}{bar.join(cells)}{bar}", rule(*"├┼┤")]
    return [*lines[:-1], rule(*"└┴┘")]


def _upright_board(
    screen: Screen, pieces: Pieces, notes: Mapping[int, str], marked: Container[int | None]
) -> list[str]:
    columns = len(pieces.grid[0])
    width = 4 if 4 * columns + 2 <= screen.width else 3 if 3 * columns + 2 <= screen.width else 2
    bar = screen.paint(screen.box("│"), FAINT)

    def line(texts: Iterable[str]) -> str:
        return "".join(pad(text, width, "^") for text in texts)

    lines = [" " + screen.paint(line(map(str, range(1, columns + 1))).rstrip(), FAINT)]
    for row, cells in enumerate(_cells(screen, pieces, "bold")):
        places = enumerate(cells, row * columns)
        lines.append(
            bar + line(f"[{c}]" if n in marked and width > 2 else c for n, c in places) + bar
        )
    lines.append(screen.paint(screen.box(f"└{'─' * width * columns}┘"), FAINT))
    under = {cell % columns: note for cell, note in notes.items()}
    if under and width > 2:
        lines.append((" " + line(under.get(column, "") for column in range(columns))).rstrip())
    return lines


def _spaced(cells: list[str], marked: list[bool]) -> str:
    """With no rules, the brackets take the place of the spaces between the cells."""
    gaps = [" []|"[2 * before + after] for before, after in pairwise([False, *marked, False])]
    return "".join(gap + cell for gap, cell in zip(gaps, [*cells, ""], strict=True))
