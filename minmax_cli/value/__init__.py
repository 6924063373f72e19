"""The `minmax value` command: the value of a position and of each move, and the line of play.

`command.py` checks the options and creates a `Solution` (see `engine/solution.py`), which searches
the position and keeps what it has proved. The other modules present that solution:

- `screen.py` draws the solution for a person. `move_table.py` and `rows.py` make its table.
- `verdicts.py` and `commentary.py` write the sentences. The `play` command uses them too.
- `estimate_screen.py` takes the place of `screen.py` when --depth is given.
- `formats.py` writes the solution on one line, in plain text, CSV or JSON. `report.py` defines
  the fields of the JSON.
- `batch.py` writes one such line for every position in a file.
"""
