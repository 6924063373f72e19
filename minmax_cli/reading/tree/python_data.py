"""Convert a tree that a program passes as Python data into the items that parsed text would give.

The list `[[3, 12], 2]` and the text "[[3, 12], 2]" both become a `Group` of two items, which are
another `Group` and the number 2 (see `items.py`). So the same readers serve both text and data.
A third kind of item, the `Word`, holds a piece of text such as a name or "0.5".

`forms.py` calls `from_data`.
"""

from collections.abc import Mapping
from enum import Enum
from numbers import Number

from minmax_cli.errors import InputError
from minmax_cli.reading.tree.items import Group, Item, Word
from minmax_cli.reading.tree.numbers import MAX_DIGITS
from minmax_cli.reading.tree.vertex import MAX_VERTICES, TOO_LARGE


def from_data(data: object) -> Item:
    """Convert Python data to the items that text would give.

    The data may hold lists, tuples, dictionaries, NumPy arrays, numbers, strings, enums and None.
    """
    # A small object can describe a huge tree by holding the same list many times, so the work is
    # limited. The factor of 8 leaves room for fields such as "name" and "value".
    items_left = 8 * MAX_VERTICES

    def convert(item: object) -> Item:
        nonlocal items_left
        items_left -= 1
        if items_left < 0:
            raise InputError(TOO_LARGE)
        if type(item) is int and abs(item) < 10**MAX_DIGITS:
            return item  # Any other number becomes a `Word` below, and is checked like typed text.
        if hasattr(item, "tolist"):  # This is a NumPy array, or one of NumPy's numbers.
            return convert(item.tolist())
        if isinstance(item, Mapping):
            # A group stores each key under the index of its value.
            keys = {index: Word(str(key), is_quoted=True) for index, key in enumerate(item)}
            values = list(map(convert, item.values()))
            # A group's `place` is its position in the text, and here there is no text.
            return Group(place=None, bracket="{", items=values, keys=keys)
        if isinstance(item, list | tuple):
            bracket = "[" if isinstance(item, list) else "("
            return Group(place=None, bracket=bracket, items=list(map(convert, item)))
        if isinstance(item, Enum):  # Use the number of an IntEnum, and otherwise the name.
            return convert(item.value if isinstance(item, Number) else item.name)
        if item is None or isinstance(item, str | Number):
            return Word(str(item), is_quoted=isinstance(item, str))
        raise InputError(f"The tree holds a {type(item).__name__}.\nGive lists, dicts and numbers.")

    return convert(data)
