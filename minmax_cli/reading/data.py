"""Python's own lists and dictionaries, as `analyze` is given them."""

import json
from enum import Enum
from numbers import Number

from minmax_cli.errors import InputError
from minmax_cli.reading.board.symbols import meaning

DEEPEST_NESTING = 1000  # a tree has 300 levels at most, and each may take three lists or dicts


def as_text(position: object) -> str:
    """A board or some piles, which are small, go through the same readers as pasted ones."""
    try:
        return json.dumps(_plain(position), ensure_ascii=False)
    except (TypeError, ValueError, RecursionError) as error:
        raise InputError(f"The position cannot be read: {error}.\nGive text or lists.") from None


def _plain(item: object) -> object:
    """An enum is its name, unless that is no mark and it has a number."""
    if isinstance(item, Enum) and (meaning(item.name) is not None or not isinstance(item, Number)):
        return item.name
    if hasattr(item, "tolist"):  # an array, or one of its numbers
        item = item.tolist()
    if isinstance(item, dict):
        return {str(key): _plain(value) for key, value in item.items()}
    if isinstance(item, list | tuple):
        return list(map(_plain, item))
    return str(item) if isinstance(item, Number) and not isinstance(item, int | float) else item


def check_nesting(position: object) -> None:
    """Level by level, since on Windows a recursion would overflow the stack before it is caught."""
    level = [position]
    for _ in range(DEEPEST_NESTING):
        containers = {id(item): item for item in level if isinstance(item, list | tuple | dict)}
        if not containers:
            return
        level = []
        for container in containers.values():
            level += container.values() if isinstance(container, dict) else container
    raise InputError(
        f"The position holds itself, or is nested over {DEEPEST_NESTING:,} deep.\n"
        "Give text or lists."
    )
