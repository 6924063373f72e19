"""Copy a user's game object, so that later changes to its lists and dicts do not affect the copy.

`minmax_cli.draw` may draw a game long after the call, so `api.py` keeps a copy from `copy_game`.

A plain deep copy could change how the game behaves. For example, a game may test `cell is EMPTY`.
A deep copy of the start state would hold a different object from EMPTY, so the test would fail.

So we copy only the unhashable objects that the game holds, such as lists, dicts and arrays. Every
hashable object stays shared between the game and the copy. A state must be hashable, so all the
states stay shared. An instance of an ordinary class is hashable too, so it also stays shared.
"""

import copy
from collections.abc import Iterator
from typing import Any

from minmax_cli.game import Game


def copy_game(game: Game[Any, Any]) -> Game[Any, Any]:
    """Return a copy of the game with new lists and dicts, but the same hashable objects."""
    # deepcopy treats the objects in its `memo` as already copied.
    memo = {id(item): item for item in _hashable_parts(game)}
    try:
        return copy.deepcopy(game, memo)
    except TypeError:
        # The game holds something that Python cannot copy, such as a view of a dict. We settle for
        # a shallow copy, so later changes to the game's lists and dicts do reach the copy.
        return copy.copy(game)


def _hashable_parts(game: Game[Any, Any]) -> Iterator[object]:
    """Yield the hashable objects in the game's attributes, and inside the containers there."""
    waiting = list(vars(game).values())
    visited = set()
    while waiting:
        item = waiting.pop()
        if _is_hashable(item):
            yield item
        elif id(item) not in visited:
            visited.add(id(item))
            if isinstance(item, dict):
                waiting += [*item.keys(), *item.values()]
            elif isinstance(item, list | tuple | set):
                waiting += item
            else:
                waiting += getattr(item, "__dict__", {}).values()


def _is_hashable(item: object) -> bool:
    try:
        hash(item)
    except TypeError:
        return False
    return True
