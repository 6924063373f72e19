"""Prepare a position that a program passes to `minmax_cli.analyze` as lists or other Python data.

`games/registry.py` calls `check_nesting` and `as_text`. A board or a set of Nim piles is small, so
`as_text` writes it out as JSON, which is then parsed like pasted text. That way, Python data and
text follow the same rules. A game tree may be huge, so the tree's reader takes the lists as they
are.
"""

import json
from enum import Enum
from numbers import Number

from minmax_cli.errors import InputError
from minmax_cli.reading.board.symbols import cell_meaning

# A tree has at most 300 levels. Each level may take three nested lists or dictionaries, as in
# {"B": {"children": [...]}}. That makes 900, which we round up.
DEEPEST_NESTING = 1000


def as_text(position: object) -> str:
    """Write a position as JSON, for the text parsers to read.

    >>> as_text([("X", None), (None, "O")])
    '[["X", null], [null, "O"]]'
    """
    try:
        return json.dumps(_as_json_data(position), ensure_ascii=False)
    except (TypeError, ValueError, RecursionError) as error:
        raise InputError(f"The position cannot be read: {error}.\nGive text or lists.") from None


def _as_json_data(item: object) -> object:
    """Replace enums, arrays, tuples and fractions by the types that JSON has."""
    if isinstance(item, Enum):
        # The user's program may have an enum for its cells. A member becomes its name, so Cell.X
        # becomes "X". But the board parser does not know a name such as Cell.HUMAN. In an IntEnum,
        # such a member stays a number, which the parser may understand.
        name_is_a_cell = cell_meaning(item.name) is not None
        if name_is_a_cell or not isinstance(item, Number):
            return item.name
    if hasattr(item, "tolist"):  # This is a NumPy array, or a number taken from one.
        item = item.tolist()
    if isinstance(item, dict):
        return {str(key): _as_json_data(value) for key, value in item.items()}
    if isinstance(item, list | tuple):
        return [_as_json_data(element) for element in item]
    if isinstance(item, Number) and not isinstance(item, int | float):
        return str(item)
    return item


def check_nesting(position: object) -> None:
    """Raise an error if the position contains itself, or is nested too deeply.

    This opens one layer of nesting at a time, in a loop. On Windows, a recursion could overflow the
    stack and crash before Python raised RecursionError.
    """
    layer = [position]
    for _ in range(DEEPEST_NESTING):
        # A list that appears many times in one layer is opened only once.
        containers = {id(item): item for item in layer if isinstance(item, list | tuple | dict)}
        if not containers:
            return
        layer = []
        for container in containers.values():
            layer += container.values() if isinstance(container, dict) else container
    raise InputError(
        f"The position contains itself, or is nested over {DEEPEST_NESTING:,} deep.\n"
        "Give text or lists."
    )
