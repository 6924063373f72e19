"""Connect Four, which the user chooses with `--game connect4`.

- `rules` is the game itself.
- `notation` writes boards and moves for people.
- `reader` turns the user's text into a position, and `colours` helps it with red and yellow discs.

`FAMILY`, below, is the record that describes the game and its options to `games/registry.py`.
"""

from minmax_cli.engine.notation import Options
from minmax_cli.reading.family import Family, Reader
from minmax_cli.reading.options import LINE_LENGTH, ONE_BASED, SIZE, ZERO_BASED, size_of

# Three or more column numbers, such as "4453". At least one must be above 2, because the digits 0,
# 1 and 2 could be the cells of a board.
COLUMNS_PLAYED = r"(?=.*[3-7])[1-7]{3,}"


def _make_reader(options: Options) -> Reader:
    # Imported here so that a command loads only the game that it uses.
    from minmax_cli.games.connect4.reader import make_reader

    return make_reader(options)


FAMILY = Family(
    name="connect4",
    title="Connect Four",
    make_reader=_make_reader,
    max_position_length=20_000,  # In characters. This leaves room for a pasted game with comments.
    # If the user gives "4453" without --game, the error may suggest --game connect4.
    position_pattern=COLUMNS_PLAYED,
    options=(SIZE, LINE_LENGTH, ZERO_BASED, ONE_BASED),
    # The sizes that a board may have. We list only one: --size, or else 7 columns and 6 rows.
    sizes=lambda options: [size_of(options) or (7, 6)],
)
