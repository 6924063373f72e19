"""The names of a board's cells: a column letter and a row number, with a1 at the top left."""

Size = tuple[int, int]  # columns, rows

USUAL_SIZE: Size = 3, 3
COLUMN_LETTERS = "abcdefghijklmnopqrstuvwxyz"
SIDES = range(2, 20)


def cell_name(cell: int, columns: int) -> str:
    row, column = divmod(cell, columns)
    return f"{COLUMN_LETTERS[column]}{row + 1}"
