"""Find the slips in a user's rules that would give a wrong value without raising any error.

A search takes it that `result` is a function, which changes nothing, and that states with one
`canonical` key have one value. These are spot checks: they prove a slip, and never that there is
none. Their sizes are counts, and their games are seeded, so each run finds the same.
"""

from collections.abc import Callable, Hashable
from random import Random

from minmax_cli.engine.rules import AnyRules, Deadline
from minmax_cli.engine.values import as_text
from minmax_cli.errors import InputError
from minmax_cli.game import AnyMove, AnyState
from minmax_cli.text import escaped, shown

GAMES = 8
MOVES_IN_ALL = 60
KEYS_COMPARED = 3000
PAIRS_FOLLOWED = 12  # of states that share a key, each to the end of a game
LONGEST_FOLLOWED = 100  # moves
DEEPEST_CONTENTS = 6


class SlipFinder:
    def __init__(self, game: AnyRules, name: str, key: Callable[[AnyState], Hashable]) -> None:
        self._game, self._name, self._key = game, name, key
        self._random = Random(0)
        self._games_left, self._moves_left = GAMES, MOVES_IN_ALL
        self._keys_left, self._pairs_left = KEYS_COMPARED, PAIRS_FOLLOWED
        self._first_with_key: dict[Hashable, AnyState] = {}
        self.compares_keys = True

    def begin(self, start: AnyState) -> None:
        """One move is checked at once, before --moves can change the start."""
        self._start = start
        if self._games_left and (moves := self._game.moves(start)):
            self._checked_result(start, moves[0])

    def try_some_games(self, clock: Deadline) -> None:
        while self._games_left and self._moves_left:
            self._games_left -= 1
            state = self._start
            while self._moves_left and (moves := self._game.moves(state)):
                clock.check_time()
                self._moves_left -= 1
                self._game.turn(state)
                state = self._checked_result(state, self._random.choice(moves))
                self._game.canonical(state)

    def _checked_result(self, state: AnyState, move: AnyMove) -> AnyState:
        game, before = self._game, _contents(state)
        child: AnyState = game.result(state, move)
        first, after = _contents(child), _contents(state)
        again = game.result(state, move)
        second = _contents(again)
        call = f"{self._name}.result, given the move {move},"
        # A state may fill a cache of its own, which is no slip while nothing else changes.
        if after != before and (first != second or move not in game.moves(state)):
            raise InputError(
                f"{call} changed its state from {shown(before)} to {shown(after)}.\n"
                "Return a new state, and copy any list before you change it."
            )
        if child != again and first != second:
            raise InputError(
                f"{call} made {shown(first)} of {shown(before)}, and then {shown(second)}.\n"
                "It must give one answer. For a die, let turn return CHANCE, and moves the rolls."
            )
        return child

    def compare(self, key: Hashable, state: AnyState) -> None:
        """Hold a state against the first that had its key."""
        self._keys_left -= 1
        self.compares_keys = self._keys_left > 0
        if (first := self._first_with_key.setdefault(key, state)) != state:
            self._pairs_left -= 1
            self._follow(first, state, LONGEST_FOLLOWED if self._pairs_left >= 0 else 0)

    def _follow(self, one: AnyState, other: AnyState, most_moves: int) -> None:
        """Play on from both, by moves that keep their keys the same, until a game is over."""
        game = self._game
        moves, other_moves = game.moves(one), game.moves(other)
        if not (moves and other_moves):
            if self._end_of(one) != self._end_of(other):
                raise InputError(
                    f"{self._name}.canonical gives one key to {shown(_contents(one))}, "
                    f"{self._end_of(one)}, and to {shown(_contents(other))}, {self._end_of(other)}."
                    "\nKeep in the key all that affects the payoff, such as the score."
                )
        elif most_moves:
            child = game.result(one, self._random.choice(moves))
            key, others = self._key(child), (game.result(other, move) for move in other_moves)
            for twin in others:
                if self._key(twin) == key:
                    self._follow(child, twin, most_moves - 1)
                    return

    def _end_of(self, state: AnyState) -> str:
        if self._game.moves(state):
            return "which is unfinished"
        return escaped(f"which pays {as_text(self._game.payoff(state))}")


def _contents(thing: object, depth: int = DEEPEST_CONTENTS) -> object:
    """A copy in plain data, by which even an object with no `__eq__` can be compared."""
    if not depth or isinstance(thing, type):
        return ...
    if isinstance(thing, tuple | list):
        parts = [_contents(part, depth - 1) for part in thing]
        return parts if isinstance(thing, list) else tuple(parts)
    if isinstance(thing, dict):
        return {key: _contents(part, depth - 1) for key, part in thing.items()}
    if isinstance(thing, set):
        return set(thing)
    if hasattr(thing, "tolist"):  # an array
        return thing.tolist()
    fields = getattr(thing, "__dict__", None) or {
        name: getattr(thing, name, None) for name in getattr(thing, "__slots__", ())
    }
    return _contents(fields, depth - 1) if fields else thing
