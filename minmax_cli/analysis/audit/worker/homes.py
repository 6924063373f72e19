"""Find where a program keeps its board, and write a position there."""

import inspect
import sys
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from minmax_cli.analysis.audit.forms import Form, Symbol, form_of
from minmax_cli.analysis.audit.messages import Address
from minmax_cli.analysis.audit.worker.stand_ins import Widget

DEEPEST = 3  # attributes, as in self.game.board.cells
LONGEST = 400  # items


def plain(item: Any, depth: int = 0) -> object:
    """A user's data as lists, tuples, dictionaries and symbols, which can be sent anywhere."""
    if type(item) is Widget:
        item = item["text"]
    elif type(item).__module__ == "numpy":
        item = item.tolist()
    if depth > 4 or item is None:
        return None
    for kind in bool, int, float, str:
        if isinstance(item, kind):
            return str.__str__(item)[:LONGEST] if isinstance(item, str) else kind(item)
    if isinstance(item, list | tuple):
        items = [plain(part, depth + 1) for part in item[:LONGEST]]
        return items if isinstance(item, list) else tuple(items)
    fields = item if isinstance(item, dict) else attributes(item)
    if len(fields) > LONGEST or (depth > 1 and not isinstance(item, dict)):
        return {}
    return {_plain_key(key): plain(value, depth + 1) for key, value in fields.items()}


def _plain_key(key: object) -> object:
    is_a_pair = type(key) is tuple and all(type(part) in (int, str) for part in key)
    return key if type(key) is int or is_a_pair else str(key)


def attributes(item: object) -> dict[str, Any]:
    found = dict(getattr(item, "__dict__", {}))
    slots = getattr(type(item), "__slots__", ())
    found |= {name: getattr(item, name) for name in slots if hasattr(item, name)}
    return {name: value for name, value in found.items() if not name.startswith("__")}


def form_held_by(item: object, cells: int) -> Form | None:
    is_array = type(item).__module__ == "numpy"
    if not is_array and not (
        isinstance(item, list | tuple | dict | str) and len(item) <= cells + 1
    ):
        return None
    form = form_of(plain(item, depth=1), cells)
    return form and form._replace(is_array=is_array)


def variables(
    roots: Mapping[str, object], own_modules: Sequence[str]
) -> Iterator[tuple[Address, object]]:
    """Each attribute of the roots, and of the program's own objects within them."""
    waiting: list[tuple[Address, object]] = [((name,), root) for name, root in roots.items()]
    seen = list(roots.values())
    for address, owner in waiting:
        shared = {} if inspect.isclass(owner) else attributes(type(owner))
        for name, value in (shared | attributes(owner)).items():
            yield (*address, name), value
            is_own = getattr(value, "__module__", None) in own_modules and not inspect.isroutine(
                value
            )
            if is_own and len(address) < DEEPEST and not any(value is each for each in seen):
                seen.append(value)
                waiting.append(((*address, name), value))


def board_in(form: Form, rows: Sequence[str], old: Any = None) -> Any:
    """The position in that form. An old board is written over, since other names may share it."""
    board: Any = form.board(rows)
    if form.is_array and old is not None and type(old).__module__ == "numpy":
        old[...] = board
        return old
    if form.is_array:
        return sys.modules["numpy"].array(board)
    if widgets := widgets_in(old, form):
        for widget, text in zip(widgets, form.cells(rows), strict=True):
            widget["text"] = text
        return old
    if isinstance(old, list) and isinstance(board, list):
        old[:] = board
        return old
    if isinstance(old, dict) and isinstance(board, dict):
        old.update(board)
        return old
    return board


def widgets_in(board: object, form: Form) -> list[Widget]:
    """The buttons, where their texts are the board."""
    items = [board.get(key) for key in form.keys] if isinstance(board, dict) else board
    if not isinstance(items, list):
        return []
    cells = [cell for row in items for cell in (row if isinstance(row, list) else [row])]
    return [cell for cell in cells if type(cell) is Widget]


def cells_of(board: object, size: int) -> tuple[Symbol, ...]:
    form = form_held_by(board, size)
    return form.empties if form else ()
