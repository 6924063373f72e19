"""What the audit and its worker tell each other."""

from collections.abc import Mapping
from typing import NamedTuple

from minmax_cli.analysis.audit.forms import Form, Symbol
from minmax_cli.analysis.audit.roles import TELL_THE_SIDE, Filling
from minmax_cli.core.values import Player

# A variable: a module or one of the program's classes, and then the names that lead to it.
Address = tuple[str, ...]


class Parameter(NamedTuple):
    name: str
    #: What the program itself passes, where that is a constant.
    passed: tuple[Symbol, ...] = ()


class Routine(NamedTuple):
    """A function or a method."""

    name: str  # f, or Class.method
    parameters: tuple[Parameter, ...]
    searches: bool  # whether it is recursive, or reaches one that is
    reaches: frozenset[str]  # the routines that it calls, however indirectly
    is_used: bool  # by the file's own statements, or by anything that waits for a person
    faces_a_person: bool  # whether anything in the program waits for one
    waits: bool  # whether it may ask a person
    sets_a_level: bool  # whether it speaks of difficulty
    is_called_in_a_loop: bool  # over the moves, by the game's own loop
    #: The marks that the program writes right after calling it.
    placed: tuple[Symbol, ...]


class Survey(NamedTuple):
    """What a file has."""

    routines: dict[str, Routine]
    classes: dict[str, tuple[Parameter, ...]]  # with what their constructors take
    constants: list[Symbol]
    examples: list[Form]  # the boards that its source writes out
    has_numpy: bool
    missing: list[str]  # the modules that it imports and this Python lacks
    failures: list[str]  # of its statements


class Home(NamedTuple):
    """A variable that holds a board."""

    address: Address
    form: Form


class Variable(NamedTuple):
    address: Address
    first_value: Symbol
    #: For a list of the free cells, the role that it has.
    role: Filling | None = None


class Surroundings(NamedTuple):
    """What one routine can see, beside its arguments."""

    homes: list[Home]  # the likeliest first
    variables: list[Variable]  # that the program changes


class Recipe(NamedTuple):
    """How a routine is given a position."""

    routine: str
    form: Form
    home: Address | None
    arguments: tuple[Filling, ...]
    #: For each class of which an object is needed, what its constructor is given.
    constructors: tuple[tuple[str, tuple[Filling, ...]], ...] = ()
    variables: tuple[tuple[Address, Filling], ...] = ()
    #: Whether its objects are made afresh for each call.
    restarts: bool = False

    @property
    def tells_the_side(self) -> bool:
        fillings = [*self.arguments, *(filling for _, filling in self.variables)]
        return any(filling in TELL_THE_SIDE for filling in fillings)


class Call(NamedTuple):
    recipe: Recipe
    rows: tuple[str, ...]
    mover: Player
    seconds: float
    #: Whether the objects are only to be made, and their Surroundings told.
    only_look: bool = False


class Reply(NamedTuple):
    """Everything in it is plain data."""

    returned: object = None
    cells: tuple[Symbol, ...] = ()  # of the board, afterwards
    left: Mapping[str, object] = {}  # in the variables that the program sets
    error: str = ""
    hung: bool = False
    #: Whether the error is only that it wanted an object of its own, and got plain data.
    is_a_mismatch: bool = False
    #: Whether the error is only that it went on to ask a person, or to exit.
    went_on: bool = False
