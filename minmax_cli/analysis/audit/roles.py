"""What a program must be told besides the board, in an argument, a global or an attribute."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from math import inf
from typing import NamedTuple

from minmax_cli.analysis.audit.forms import Form, Symbol
from minmax_cli.core.values import MAX, MIN, Player


class Role(Enum):
    BOARD = auto()
    MARK = auto()  # of the player to move
    OTHER_MARK = auto()
    SIGN = auto()  # 1 for X, and -1 for O
    NUMBER = auto()  # 1 for X, and 2 for O
    INDEX = auto()  # 0 for X, and 1 for O
    IS_X = auto()
    IS_O = auto()
    EMPTY_CELLS = auto()
    MOVES_MADE = auto()
    NEXT_MOVE = auto()
    FREE_CELLS = auto()
    FREE_CELLS_FROM_1 = auto()
    FREE_PAIRS = auto()
    FREE_PAIRS_AS_LISTS = auto()
    SIDE_LENGTH = auto()
    WINDOW = auto()


class Given(NamedTuple):
    """The same value in every position."""

    value: Symbol


class Instance(NamedTuple):
    """An object of one of the program's own classes."""

    class_name: str


Filling = Role | Given | Instance

SIDES = Role.MARK, Role.SIGN, Role.IS_X, Role.IS_O
TELL_THE_SIDE = *SIDES, Role.OTHER_MARK, Role.NUMBER, Role.INDEX
FREE = Role.FREE_CELLS, Role.FREE_PAIRS, Role.FREE_PAIRS_AS_LISTS, Role.FREE_CELLS_FROM_1
BOARD_NAME = "board|state|grid|^b$|^bo$|^brd|cells|squares|position|field|matrix|^tab|game$|node"
# The first pattern that a parameter's name fits gives its roles, the likeliest first.
BY_NAME: dict[str, Sequence[Filling]] = {
    "avail|free|empt|legal|possible|remaining|moves$": (*FREE, Role.EMPTY_CELLS),
    BOARD_NAME: [Role.BOARD],
    "depth|level|ply$": [Role.EMPTY_CELLS, Given(0)],
    "^alpha|^alfa|^a$": [Given(-inf)],
    "^beta": [Given(inf)],
    "^is|maxi|^max": [Role.IS_X, Role.IS_O],
    "opp|human|enemy|other|user": [Role.OTHER_MARK],
    "root|master|parent|window|screen|surface|canvas|^event|^win$": [Role.WINDOW],
    "size|^n$|^k$|dim|^rows|^cols|^columns|width|height": [Role.SIDE_LENGTH],
    "": (*SIDES, Role.OTHER_MARK, Role.NUMBER, Role.INDEX, Given(0), Role.EMPTY_CELLS),
}


def roles_of_parameter(name: str) -> Sequence[Filling]:
    return next(roles for pattern, roles in BY_NAME.items() if re.search(pattern, name.lower()))


def roles_of_variable(name: str, first_value: Symbol) -> Sequence[Filling]:
    """For one that the program changes as the game goes on. It may need no other value."""
    name, kept = name.lower(), Given(first_value)
    roles: list[Filling] = []
    if type(first_value) is int and re.search("move|turn|count|mark|fill|round|left", name):
        roles = [{0: Role.MOVES_MADE, 1: Role.NEXT_MOVE}.get(first_value, Role.EMPTY_CELLS)]
    if name == "player":  # who may be the human
        return [kept, Role.MARK]
    if not re.search("turn|current|active|to_?move|next|mover", name) or "win" in name:
        return [*roles, kept]
    if isinstance(first_value, bool):
        return [Role.IS_X, Role.IS_O, kept]
    return [Role.MARK, *roles, kept, Role.NUMBER, Role.INDEX]


def value_of(role: Role, form: Form, rows: Sequence[str], mover: Player) -> object:
    """For any role but the board and a window."""
    free = [cell for cell, glyph in enumerate("".join(rows)) if glyph == "."]
    pairs = [divmod(cell, len(rows[0])) for cell in free]
    made = len(form.empties) - len(free)
    return {
        Role.MARK: form.mark(mover),
        Role.OTHER_MARK: form.mark(-mover),
        Role.SIGN: mover,
        Role.NUMBER: 1 if mover == MAX else 2,
        Role.INDEX: 0 if mover == MAX else 1,
        Role.IS_X: mover == MAX,
        Role.IS_O: mover == MIN,
        Role.EMPTY_CELLS: len(free),
        Role.MOVES_MADE: made,
        Role.NEXT_MOVE: made + 1,
        Role.FREE_CELLS: free,
        Role.FREE_CELLS_FROM_1: [cell + 1 for cell in free],
        Role.FREE_PAIRS: pairs,
        Role.FREE_PAIRS_AS_LISTS: list(map(list, pairs)),
        Role.SIDE_LENGTH: len(rows),
    }[role]
