"""Copy the program's objects into built-in types.

The audit runs the user's program in a separate process, and keeps what the program's functions
return. We keep a copy made of lists, tuples, dictionaries and scalars. Such a copy does not change
when the program goes on. It can also be sent to the main process, which does not have the program's
classes. For example, an object with the attributes `row` and `score` becomes
`{"row": 1, "score": 10}`.

Other modules use `Scalar` and `is_number` to examine the copies.
"""

from enum import Enum
from itertools import islice
from typing import Any

from minmax_cli.audit.worker.stubs import StubWidget

#: A single value, such as the content of one cell.
Scalar = str | int | float | bool | None

# Only this many items of a container are copied, because a cache may be very large.
MAX_ITEMS = 400


def to_plain_data(value: Any, depth: int = 4) -> Any:
    """Copy a value down to the given depth. A container that is nested deeper becomes None.

    The keys of a dictionary are kept as they are.
    """
    if type(value) is StubWidget:
        # A StubWidget replaces a button of a graphical program. Its text is the cell's mark.
        value = value["text"]
    elif type(value).__module__ == "numpy" and hasattr(value, "tolist"):
        value = value.tolist()

    if value is None or type(value) in (bool, int, float, str):
        return value
    if depth == 0:
        return None
    if isinstance(value, Enum):
        return to_plain_data(value.value, depth=1)
    if isinstance(value, list | tuple | set):
        items = [to_plain_data(item, depth - 1) for item in islice(value, MAX_ITEMS)]
        return tuple(items) if isinstance(value, tuple) else items
    fields = value if isinstance(value, dict) else attributes_of(value)
    return {key: to_plain_data(fields[key], depth - 1) for key in list(islice(fields, MAX_ITEMS))}


def attributes_of(owner: object) -> dict[str, Any]:
    """Return an object's own attributes by name, apart from those that begin with "__"."""
    found = dict(getattr(owner, "__dict__", {}))
    for name in getattr(type(owner), "__slots__", ()):
        if hasattr(owner, name):
            found[name] = getattr(owner, name)
    return {name: value for name, value in found.items() if not name.startswith("__")}


def is_number(value: object) -> bool:
    """Check for an int or a float. True and False do not count."""
    return type(value) in (int, float)
