"""Call plans: ways to give a position to one of the program's functions.

The *program* is the user's tic-tac-toe code, which we are auditing.

For `def best_move(board, depth, player)`, one plan is "pass the board as a flat list, then 0, then
the mark of the player to move". This module defines plans, and lists the likely arguments for a
function. If the program itself passes a constant for a parameter, we pass the same. Otherwise the
parameter's name suggests what it wants. `trials.py` then finds out which plan works.
"""

import re
from collections.abc import Sequence
from enum import Enum, auto
from itertools import islice, product
from math import inf
from typing import NamedTuple, TypeVar

from minmax_cli.audit.worker.boards import OPPONENT, BoardFormat
from minmax_cli.audit.worker.loading import LoadedProgram
from minmax_cli.audit.worker.plain_data import Scalar
from minmax_cli.audit.worker.stubs import StubWidget

# A *combination* has one choice for each parameter. `likeliest_combinations` ranks up to
# MAX_COMBINATIONS_RANKED of them, and returns the best MAX_COMBINATIONS_TRIED.
MAX_COMBINATIONS_TRIED = 24
MAX_COMBINATIONS_RANKED = 20_000
MAX_WAYS_TO_MAKE_AN_OBJECT = 6
# An argument may be an object whose constructor needs another object, up to this depth.
MAX_OBJECT_NESTING = 2

Choice = TypeVar("Choice")

#: Where a variable is: a module or a class, followed by attribute names. Examples are
#: ("<bot>", "board") for a global of bot.py, and ("Game", "board") for `self.board` in a Game.
VariablePath = tuple[str, ...]


class Role(Enum):
    """What an argument or a variable stands for, such as the board or the mover's mark."""

    BOARD = auto()
    MOVERS_MARK = auto()
    OPPONENTS_MARK = auto()
    MOVER_AS_SIGN = auto()
    MOVER_AS_1_OR_2 = auto()
    IS_X_TO_MOVE = auto()
    IS_O_TO_MOVE = auto()
    FREE_CELL_COUNT = auto()
    MOVES_MADE = auto()
    NEXT_MOVE_NUMBER = auto()
    FREE_CELLS = auto()
    FREE_CELLS_FROM_1 = auto()
    #: The free cells as (row, column) pairs.
    FREE_PAIRS = auto()
    FREE_PAIRS_AS_LISTS = auto()
    COLUMN_COUNT = auto()
    #: A window of a graphical program, for which we pass a stand-in that draws nothing.
    GUI_WINDOW = auto()

    def value_in(self, board_format: BoardFormat, cells: str, mover: str) -> object:
        """Return what this role stands for in a position.

        `cells` has "X", "O" or "." for each cell, and `mover` is the side to move: "X" or "O".
        `board_format` says how the program stores its board and its marks.
        """
        columns = board_format.size.columns
        free = [number for number, cell in enumerate(cells) if cell == "."]
        match self:
            case Role.BOARD:
                return board_format.build(cells)
            case Role.MOVERS_MARK:
                return board_format.mark(mover)
            case Role.OPPONENTS_MARK:
                return board_format.mark(OPPONENT[mover])
            case Role.MOVER_AS_SIGN:
                return 1 if mover == "X" else -1
            case Role.MOVER_AS_1_OR_2:
                return 1 if mover == "X" else 2
            case Role.IS_X_TO_MOVE:
                return mover == "X"
            case Role.IS_O_TO_MOVE:
                return mover == "O"
            case Role.FREE_CELL_COUNT:
                return len(free)
            case Role.MOVES_MADE:
                return len(cells) - len(free)
            case Role.NEXT_MOVE_NUMBER:
                return len(cells) - len(free) + 1
            case Role.FREE_CELLS:
                return free
            case Role.FREE_CELLS_FROM_1:
                return [cell + 1 for cell in free]
            case Role.FREE_PAIRS:
                return [divmod(cell, columns) for cell in free]
            case Role.FREE_PAIRS_AS_LISTS:
                return [list(divmod(cell, columns)) for cell in free]
            case Role.COLUMN_COUNT:
                return columns
            case Role.GUI_WINDOW:
                return StubWidget()


class Constant(NamedTuple):
    """An argument that has the same value in every position."""

    value: Scalar


class Call(NamedTuple):
    """A call of a function, or of a class to make an object."""

    name: str
    #: Each parameter's name with its argument. For a method, the first is "self".
    arguments: tuple[tuple[str, "Argument"], ...]

    @property
    def all_arguments(self) -> list["Argument"]:
        """The arguments of this call, followed by those of the calls that make its objects."""
        found = [argument for _, argument in self.arguments]
        for _, argument in self.arguments:
            if isinstance(argument, Call):
                found += argument.all_arguments
        return found


Argument = Role | Constant | Call

#: The roles that tell a function whose turn it is, likeliest first.
MOVER_ROLES = (
    Role.MOVERS_MARK,
    Role.MOVER_AS_SIGN,
    Role.IS_X_TO_MOVE,
    Role.IS_O_TO_MOVE,
    Role.OPPONENTS_MARK,
    Role.MOVER_AS_1_OR_2,
)


class CallPlan(NamedTuple):
    """Everything that is needed to call one function on any position."""

    call: Call
    board_format: BoardFormat
    #: The variable to write the board into, or None if the board is only an argument.
    board_variable: VariablePath | None = None
    #: The other variables to set before each call.
    variables: tuple[tuple[VariablePath, Argument], ...] = ()
    #: Whether the function is `audit_move`, which the user wrote for us to call (see `adapter.py`).
    #: We then set none of the program's variables, and run none of its set-up functions.
    is_adapter: bool = False

    @property
    def passes_the_mover(self) -> bool:
        """Whether the plan tells the function which player is to move."""
        arguments = [*self.call.all_arguments, *(argument for _, argument in self.variables)]
        return any(argument in MOVER_ROLES for argument in arguments)

    @property
    def assigned_names(self) -> set[str]:
        """The names of the program's variables that the plan sets."""
        names = {path[-1] for path, _ in self.variables}
        if self.board_variable:
            names.add(self.board_variable[-1])
        return names


# In the next three constants, the likeliest choice always comes first.
FREE_CELL_ROLES = Role.FREE_CELLS, Role.FREE_PAIRS, Role.FREE_PAIRS_AS_LISTS, Role.FREE_CELLS_FROM_1
CHOICES_FOR_AN_UNKNOWN_NAME = *MOVER_ROLES, Role.BOARD, Constant(0), Role.FREE_CELL_COUNT

# The first pattern that is found in a parameter's name gives the choices for that parameter.
CHOICES_BY_NAME: dict[str, Sequence[Argument]] = {
    # available, empty_cells, legal_moves
    "avai|free|empt|legal|possible|remaining|moves$": (*FREE_CELL_ROLES, Role.FREE_CELL_COUNT),
    # board, game_state, b, tablero (Spanish for board)
    "board|state|grid|^b$|^bo$|^brd|cells|squares|position|field|matrix|^tab|game$|node": [
        Role.BOARD
    ],
    # depth, max_ply
    "depth|level|ply$": [Role.FREE_CELL_COUNT, Constant(0)],
    # alpha, a
    "^alpha|^alfa|^a$": [Constant(-inf)],
    # beta
    "^beta": [Constant(inf)],
    # is_max, maximizing
    "^is|maxi|^max": [Role.IS_X_TO_MOVE, Role.IS_O_TO_MOVE],
    # opponent, human_mark
    "opp|human|enemy|other|user": [Role.OPPONENTS_MARK],
    # root, master (the usual names for a tkinter window)
    "root|master|parent|window|screen|surface|canvas|^event|^win$": [Role.GUI_WINDOW],
    # size, n, width
    "size|^n$|^k$|dim|^rows|^cols|^columns|width|height": [Role.COLUMN_COUNT],
    # player, turn, ai_mark
    "player|turn|mark|symbol|letter|sign|side|colou?r|^ai|^bot|^comp|^cpu": MOVER_ROLES,
}

# Matches a variable that may count moves, such as move_count or cells_left.
MOVE_COUNTER_NAME = re.compile("move|turn|count|mark|fill|round|left")
# Matches a variable that may say whose turn it is, such as current_player or x_to_move.
TURN_NAME = re.compile("turn|current|active|to_?move|next|mover$")


def suggests_a_board(name: str) -> bool:
    """Check whether a parameter or a variable with this name most likely holds the board."""
    return choices_for_name(name)[0] is Role.BOARD


def choices_for_name(name: str) -> Sequence[Argument]:
    """Return what a parameter with this name may want, likeliest first."""
    for pattern, choices in CHOICES_BY_NAME.items():
        if re.search(pattern, name.lower()):
            return choices
    return CHOICES_FOR_AN_UNKNOWN_NAME


def choices_for_variable(name: str, first_value: Scalar) -> Sequence[Argument]:
    """Return the values to try for a variable that the program changes as a game is played.

    They come likeliest first. One choice is always to reset the variable to `first_value`, which is
    its value before any move is made.
    """
    name = name.lower()
    reset = Constant(first_value)
    if name == "player":
        # This name often means the human player's mark, which does not change with the turn. So
        # keeping the first value is the likelier choice.
        return [reset, Role.MOVERS_MARK]

    counter: list[Argument] = []
    if type(first_value) is int and MOVE_COUNTER_NAME.search(name):
        # A counter that starts at 0 or 1 counts up. Any other counts the free cells down.
        counts_up = {0: Role.MOVES_MADE, 1: Role.NEXT_MOVE_NUMBER}
        counter = [counts_up.get(first_value, Role.FREE_CELL_COUNT)]

    # A name such as current_winner matches TURN_NAME, but does not say whose turn it is.
    may_hold_the_turn = TURN_NAME.search(name) and "win" not in name
    if not may_hold_the_turn:
        return [*counter, reset]
    if isinstance(first_value, bool):
        return [Role.IS_X_TO_MOVE, Role.IS_O_TO_MOVE, reset]
    return [Role.MOVERS_MARK, *counter, reset, Role.MOVER_AS_1_OR_2]


def likeliest_combinations(choices: Sequence[Sequence[Choice]]) -> list[tuple[Choice, ...]]:
    """Return ways to take one item from each list, preferring the items at the front.

    The ways are sorted by the sum of the items' indexes:

    >>> likeliest_combinations(["ab", "xyz"])[:4]
    [('a', 'x'), ('a', 'y'), ('b', 'x'), ('a', 'z')]
    """
    indexes = islice(product(*(range(len(items)) for items in choices)), MAX_COMBINATIONS_RANKED)
    return [
        tuple(items[index] for items, index in zip(choices, combination, strict=True))
        for combination in sorted(indexes, key=sum)[:MAX_COMBINATIONS_TRIED]
    ]


def likely_calls(
    program: LoadedProgram, name: str, nesting: int = MAX_OBJECT_NESTING
) -> list[Call]:
    """Return the likely ways to call a function or a class, likeliest first.

    An argument may be an object that needs a call of its own. `nesting` limits how deep that goes.
    """
    source, constructors = program.source, program.constructors()
    is_class = name in constructors
    function = source.functions.get(constructors[name] if is_class else name)
    if not function:
        # There is no definition to read, as for a class with no __init__. So we pass no arguments.
        return [Call(name, ())]

    def ways_to_make(class_name: str) -> list[Call]:
        return likely_calls(program, class_name, nesting - 1)[:MAX_WAYS_TO_MAKE_AN_OBJECT]

    choices: dict[str, Sequence[Argument]] = {}
    is_method = bool(function.class_name) and not is_class
    if is_method:
        choices["self"] = ways_to_make(function.class_name)
    # Each parameter comes with the constants that the program's own calls pass for it, if any.
    constants_by_parameter = program.constants.passed_to(function.name)
    for index, (parameter, constants) in enumerate(constants_by_parameter.items()):
        suggested_by_name = choices_for_name(parameter)
        class_name = source.class_of_parameter(function.name, parameter) if nesting else None
        # A window is never made from its class, because `Role.GUI_WINDOW` passes a stand-in for it.
        if class_name in constructors and Role.GUI_WINDOW not in suggested_by_name:
            # The function uses this parameter as an object of one of the program's own classes.
            choices[parameter] = ways_to_make(class_name)
        elif constants and not suggests_a_board(parameter):
            # We copy the program's own constants. A larger number is tried first, because it may be
            # the search depth of the program's hardest difficulty setting.
            constants = sorted(constants, key=lambda value: -value if type(value) is int else 0)
            # The program may pass "O" only because its computer plays O, so if the name suggests a
            # player, we also try passing the player to move.
            mover_roles = [choice for choice in suggested_by_name if choice in MOVER_ROLES]
            choices[parameter] = [*map(Constant, constants), *mover_roles]
        elif suggested_by_name is CHOICES_FOR_AN_UNKNOWN_NAME and index == 0 and not is_class:
            # A function's first parameter is usually the board.
            choices[parameter] = [Role.BOARD, *MOVER_ROLES]
        else:
            choices[parameter] = suggested_by_name

    # A function needs the board only once, so we drop the combinations that pass it twice.
    return [
        Call(name, tuple(zip(choices.keys(), arguments, strict=True)))
        for arguments in likeliest_combinations(list(choices.values()))
        if arguments.count(Role.BOARD) <= 1
    ]
