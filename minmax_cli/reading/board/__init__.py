"""Turn the text of a board into rows of X, O and ".", for tic-tac-toe and Connect Four.

Start with `grids.py`, which the games call. It reads the format that minmax prints,
`X.O/.X./..O`, directly. Any other text goes through these steps, which `reader.py` runs in order:

1. `wrapping.py` removes the text around the board. It uses `captions.py` for titles, `markup.py`
   for source code, and `records.py` for a board inside a JSON object.
2. `containers.py` turns a dictionary of cells into lists. `places.py` finds the cell for each key.
3. `rows.py` splits the text into rows, with help from `grid_lines.py`.
4. `columns.py` splits the rows into cells, with `labels.py`, `delimiters.py` and `spacing.py`.
5. `symbols.py` decides what each cell holds.

Steps 3 and 4 can often be done in several ways, and `candidates.py` chooses the likeliest way.

A text may also show several boards of one game. `divisions.py` cuts that text into single boards,
and `transcript.py` checks that they make a game.
"""
