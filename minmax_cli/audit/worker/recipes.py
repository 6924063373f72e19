"""What a routine is given beside the board, and the marks that its file shows.

A recipe says how to call a routine in any position. Where the program itself passes a constant,
so do we. Otherwise a parameter's name says what is likely, and the probes say what works.
"""

import re
from collections import Counter
from collections.abc import Sequence
from enum import Enum, auto
from itertools import combinations, islice, product
from math import inf
from typing import NamedTuple, TypeVar

from minmax_cli.audit.worker.forms import OTHER, Form, Symbol
from minmax_cli.audit.worker.source import Source
from minmax_cli.audit.worker.stand_ins import Widget

MOST_WAYS = 24  # to fill in one list of parameters
MOST_OBJECTS = 6  # ways to make an object

Choice = TypeVar("Choice")
Address = tuple[str, ...]  # a module or a class, and the names that lead from it to a variable


class Role(Enum):
    """What an argument or a variable may stand for."""

    BOARD = auto()
    MARK = auto()  # of the player to move
    OTHER_MARK = auto()
    SIGN = auto()  # 1 for X, and -1 for O
    NUMBER = auto()  # 1 for X, and 2 for O
    IS_X = auto()
    IS_O = auto()
    EMPTY_CELLS = auto()
    MOVES_MADE = auto()
    NEXT_MOVE = auto()
    FREE_CELLS = auto()
    FREE_CELLS_FROM_1 = auto()
    FREE_PAIRS = auto()
    FREE_PAIRS_AS_LISTS = auto()
    COLUMNS = auto()
    WINDOW = auto()

    def value_at(self, form: Form, cells: str, mover: str) -> object:
        """For any role but the board."""
        columns = form.shape.columns
        free = [number for number, cell in enumerate(cells) if cell == "."]
        return {
            Role.MARK: form.mark(mover),
            Role.OTHER_MARK: form.mark(OTHER[mover]),
            Role.SIGN: 1 if mover == "X" else -1,
            Role.NUMBER: 1 if mover == "X" else 2,
            Role.IS_X: mover == "X",
            Role.IS_O: mover == "O",
            Role.EMPTY_CELLS: len(free),
            Role.MOVES_MADE: len(cells) - len(free),
            Role.NEXT_MOVE: len(cells) - len(free) + 1,
            Role.FREE_CELLS: free,
            Role.FREE_CELLS_FROM_1: [cell + 1 for cell in free],
            Role.FREE_PAIRS: [divmod(cell, columns) for cell in free],
            Role.FREE_PAIRS_AS_LISTS: [list(divmod(cell, columns)) for cell in free],
            Role.COLUMNS: columns,
            Role.WINDOW: Widget(),
        }[self]


class Given(NamedTuple):
    """The same value in every position."""

    value: Symbol


class Call(NamedTuple):
    """A call of a routine, or of a class."""

    name: str
    arguments: tuple[tuple[str, "Role | Given | Call"], ...]

    @property
    def fillings(self) -> list["Role | Given | Call"]:
        """Its arguments, and those of its objects."""
        own = [filling for _, filling in self.arguments]
        return own + [inner for each in own if isinstance(each, Call) for inner in each.fillings]


Filling = Role | Given | Call


class Recipe(NamedTuple):
    """A way to write a position into a program, and to call it."""

    call: Call  # whose first argument, if it is a method's, is `self`
    form: Form
    home: Address | None = None  # the variable that holds the board
    variables: tuple[tuple[Address, Filling], ...] = ()

    @property
    def tells_the_side(self) -> bool:
        fillings = [*self.call.fillings, *(filling for _, filling in self.variables)]
        return any(filling in SIDES for filling in fillings)


SIDES = Role.MARK, Role.SIGN, Role.IS_X, Role.IS_O, Role.OTHER_MARK, Role.NUMBER
FREE = Role.FREE_CELLS, Role.FREE_PAIRS, Role.FREE_PAIRS_AS_LISTS, Role.FREE_CELLS_FROM_1
BOARD_NAME = "board|state|grid|^b$|^bo$|^brd|cells|squares|position|field|matrix|^tab|game$|node"
UNKNOWN = *SIDES, Role.BOARD, Given(0), Role.EMPTY_CELLS
# The first pattern that a name fits gives its roles, the likeliest first.
BY_NAME: dict[str, Sequence[Filling]] = {
    "avai|free|empt|legal|possible|remaining|moves$": (*FREE, Role.EMPTY_CELLS),
    BOARD_NAME: [Role.BOARD],
    "depth|level|ply$": [Role.EMPTY_CELLS, Given(0)],
    "^alpha|^alfa|^a$": [Given(-inf)],
    "^beta": [Given(inf)],
    "^is|maxi|^max": [Role.IS_X, Role.IS_O],
    "opp|human|enemy|other|user": [Role.OTHER_MARK],
    "root|master|parent|window|screen|surface|canvas|^event|^win$": [Role.WINDOW],
    "size|^n$|^k$|dim|^rows|^cols|^columns|width|height": [Role.COLUMNS],
    "player|turn|mark|symbol|letter|sign|side|colou?r|^ai|^bot|^comp|^cpu": SIDES,
}


def roles_by_name(name: str) -> Sequence[Filling]:
    fitting = (roles for pattern, roles in BY_NAME.items() if re.search(pattern, name.lower()))
    return next(fitting, UNKNOWN)


def roles_of_variable(name: str, first_value: Symbol) -> Sequence[Filling]:
    """For one that the program changes as the game goes on. It may need no other value."""
    name, kept = name.lower(), Given(first_value)
    roles: list[Filling] = []
    if type(first_value) is int and re.search("move|turn|count|mark|fill|round|left", name):
        roles = [{0: Role.MOVES_MADE, 1: Role.NEXT_MOVE}.get(first_value, Role.EMPTY_CELLS)]
    if name == "player":  # who may be the person
        return [kept, Role.MARK]
    if not re.search("turn|current|active|to_?move|next|mover$", name) or "win" in name:
        return [*roles, kept]
    if isinstance(first_value, bool):
        return [Role.IS_X, Role.IS_O, kept]
    return [Role.MARK, *roles, kept, Role.NUMBER]


def likeliest_first(choices: Sequence[Sequence[Choice]]) -> list[tuple[Choice, ...]]:
    """One choice from each list. Those that stray least from the lists' heads come first."""
    ways = islice(product(*(enumerate(each) for each in choices)), 20_000)
    nearest = sorted(ways, key=lambda way: sum(number for number, _ in way))
    return [tuple(choice for _, choice in way) for way in nearest[:MOST_WAYS]]


def calls_of(source: Source, name: str, constructors: dict[str, str], depth: int = 2) -> list[Call]:
    """The ways to call a routine, or a class. `constructors` has the routine of each class."""
    routine = source.routines.get(constructors.get(name, name))
    if not routine:
        return [Call(name, ())]

    def objects(class_name: str) -> list[Call]:
        return calls_of(source, class_name, constructors, depth - 1)[:MOST_OBJECTS]

    choices: dict[str, Sequence[Filling]] = {}
    if routine.class_name and name not in constructors:
        choices["self"] = objects(routine.class_name)
    for parameter, passed in source.passed(routine.name).items():
        numbers_last = sorted(passed, key=lambda value: -value if type(value) is int else 0)
        roles = roles_by_name(parameter)
        class_name = source.class_of(routine.name, parameter) if depth else None
        if class_name in constructors and Role.WINDOW not in roles:
            choices[parameter] = objects(class_name)
        elif passed and Role.BOARD not in roles[:1]:
            choices[parameter] = [*map(Given, numbers_last), *(r for r in roles if r in SIDES)]
        elif roles is UNKNOWN and not choices.keys() - {"self"} and name not in constructors:
            choices[parameter] = [Role.BOARD, *SIDES]  # a board usually comes first
        else:
            choices[parameter] = roles
    calls = [
        Call(name, tuple(zip(choices, way, strict=True)))
        for way in likeliest_first([*choices.values()])
    ]
    return [call for call in calls if [f for _, f in call.arguments].count(Role.BOARD) <= 1]


class Marks(NamedTuple):
    x: Symbol
    o: Symbol
    are_named: bool  # whether the file says which is X. Otherwise 1 is, or the first that it shows


def marks_shown(source: Source) -> list[Marks]:
    """The likeliest first."""
    named = [(set(re.split("[^a-z]+", re.sub("(?<=[a-z])(?=[A-Z])", "_", name).lower())), value)
             for name, value in source.named_constants if _may_be_a_mark(value)]  # fmt: skip
    crosses = [value for words, value in named if words & {"x", "cross"}]
    noughts = [value for words, value in named if words & {"o", "nought", "circle"}]
    pairs = [Marks("X", "O", True), Marks("x", "o", True)]
    pairs += [Marks(x, o, True) for x, o in product(crosses, noughts)]
    usual: list[tuple[Symbol, Symbol]] = [(1, -1), (1, 2), (1, 0), ("1", "2"), (True, False)]
    own = source.kept_in_cells(source.nodes) + Counter(value for _, value in named)
    likeliest = [value for value, _ in own.most_common() if _may_be_a_mark(value)][:5]
    likeliest.sort(key=lambda value: value not in ("X", "x", 1))
    pairs += [Marks(x, o, False) for x, o in [*usual, *combinations(likeliest, 2)]]
    firsts: dict[frozenset[str], Marks] = {}
    for pair in pairs:
        if len(both := frozenset(map(repr, pair[:2]))) == 2 and both <= source.symbols:
            firsts.setdefault(both, pair)
    if not source.searches:  # to a program that names no marks, any will do
        firsts.setdefault(frozenset(["'X'", "'O'"]), Marks("X", "O", not firsts))
    return list(firsts.values())


def _may_be_a_mark(value: Symbol) -> bool:
    return type(value) is int or (isinstance(value, str) and 1 <= len(value.strip()) <= 2)
