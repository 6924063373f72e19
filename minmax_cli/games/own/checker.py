"""Find mistakes in a user's rules that would give a wrong value without raising any error.

Our searches, such as alpha-beta, assume four things that we cannot check from a single call:

1. `turn`, `moves`, `result` and `payoff` always give the same answer for the same state.
2. `result` does not change the state that it is given.
3. No payoff is greater in size than `max_payoff`.
4. The optional method `canonical` gives the same *key* only to equivalent states, such as mirror
   images. Equivalent states have the same value, and best play from each lasts equally long.

`RuleChecker` tests 1 and 2 on a few random games. If the game is small, `small_game.py` tests 3 and
4 on every state. In a large game, only a sample of the keys is compared. A mistake that is reported
is real, but in a large game a mistake can be missed.

`UserRules` is our wrapper around the user's class, and every call of the user's methods goes
through it. It owns a `RuleChecker`, which it calls before and during a search.

The amount of checking is set by counts and not by time, and the random games have a fixed seed. So
every run gives the same result.
"""

from collections.abc import Callable, Hashable, Sequence
from math import inf
from random import Random
from typing import NamedTuple

from minmax_cli.engine.rules import AnyRules, Deadline
from minmax_cli.engine.values import as_text
from minmax_cli.errors import InputError
from minmax_cli.game import AnyMove, AnyState
from minmax_cli.games.own.small_game import KeyFunction, Mismatch, find_mismatch, list_small_game
from minmax_cli.text import count, short_repr

# The random games stop at whichever of these two limits comes first.
RANDOM_GAMES = 8
RANDOM_MOVES_IN_TOTAL = 60
# After the random games, we call the methods again on this many of the states in those games.
STATES_ASKED_AGAIN = 15

# For each of the first PAYOFFS_CHECKED leaves, we call `payoff` PAYOFF_REPEATS more times.
PAYOFFS_CHECKED = 10
PAYOFF_REPEATS = 4

# `value --batch` reads many positions, and each is a new start for the checks. Listing all the
# states that follow from a start is slow, so we try that for at most this many starts.
MAX_STARTS_TRIED = 10

# In a large game, we check the first KEYS_CHECKED keys that the search asks for. When two states
# share a key, we compare them. For the first few such pairs we also play on from both states, to
# see whether the two games end in the same way.
KEYS_CHECKED = 3000
PAIRS_PLAYED_OUT = 12
MAX_MOVES_PLAYED_OUT = 100

# How many levels of nested objects `_snapshot` copies.
SNAPSHOT_DEPTH = 6


class _Answers(NamedTuple):
    """What the game's methods returned for one state. Each field is named after its method."""

    moves: list[str]
    turn: object
    payoff: object


class RuleChecker:
    """Checks the rules of one game that a user wrote."""

    def __init__(self, game: AnyRules, name: str, key_of: KeyFunction) -> None:
        """Create a checker for `game`, which is the `UserRules` wrapper.

        `name` is what error messages call the game. `key_of` returns a state's key without checking
        the key. We cannot use `game.canonical` for that, because `game.canonical` calls this
        checker, and the two would call each other without end.
        """
        self._game = game
        self._name = name
        self._key_of = key_of
        self._random = Random(0)
        # The state from which the checks begin. `set_start` supplies it.
        self._start: AnyState

        self._random_games_left = RANDOM_GAMES
        self._random_moves_left = RANDOM_MOVES_IN_TOTAL
        self._first_answers: dict[AnyState, _Answers] = {}

        # The starts from which we have tried to list every state, with or without success.
        self._starts_tried: set[AnyState] = set()
        # The states of the small games that have passed every check.
        self._verified_states: set[AnyState] = set()

        #: How many more times `check_payoff` and `check_key` should be called.
        self.payoff_checks_left = PAYOFFS_CHECKED
        self.key_checks_left = KEYS_CHECKED
        self._play_outs_left = PAIRS_PLAYED_OUT
        self._first_with_key: dict[Hashable, AnyState] = {}

    def set_start(self, start: AnyState) -> None:
        """Record where the checks start, and try one move from there.

        Trying a move shows whether `result` changes the state that it is given. We must find that
        out at once, because the caller plays the moves of `--moves` next. A faulty `result` would
        spoil the start state, and the later checks would never see the original.
        """
        self._start = start
        if not self._random_games_left:
            return  # The random games from an earlier start have already checked `result`.
        moves = self._game.moves(start)
        if moves:
            self._checked_result(start, moves[0])

    def check_before_search(self, clock: Deadline) -> None:
        """Run the checks that have not been run yet. Raise InputError if one fails."""
        states = self._play_random_games(clock)
        for state in self._random.sample(states, min(len(states), STATES_ASKED_AGAIN)):
            clock.check_time()
            self._checked_moves(state)
        self._check_whole_game_if_small(clock)
        for state in states:
            self._game.canonical(state)  # `UserRules.canonical` passes the key to `check_key`.

    def _play_random_games(self, clock: Deadline) -> list[AnyState]:
        """Play a few games with every answer checked, and return the states that they reached."""
        states = []
        while self._random_games_left and self._random_moves_left:
            self._random_games_left -= 1
            state = self._start
            while self._random_moves_left:
                states.append(state)
                moves = self._checked_moves(state)
                if not moves:
                    break
                clock.check_time()
                self._random_moves_left -= 1
                state = self._checked_result(state, self._random.choice(moves))
        return states

    def _checked_moves(self, state: AnyState) -> Sequence[AnyMove]:
        """Return the moves, and check that the state gets the same answers as it did before."""
        game = self._game
        moves = game.moves(state)
        names = [str(move) for move in moves]
        if moves:
            answers = _Answers(names, game.turn(state), payoff=None)
        else:
            answers = _Answers(names, turn=None, payoff=game.payoff(state))
        first_answers = self._first_answers.setdefault(state, answers)
        for method, first, second in zip(_Answers._fields, first_answers, answers, strict=True):
            if first != second:
                raise self._two_answers_error(method, state, first, second)
        return moves

    def check_payoff(
        self, state: AnyState, payoff: object, ask_again: Callable[[AnyState], object]
    ) -> None:
        """Check that a leaf always has the same payoff.

        `UserRules` calls this for the first few payoffs that it computes, even during a search.
        The random games alone are not enough, because they may stop before they reach a leaf.
        """
        self.payoff_checks_left -= 1
        for _ in range(PAYOFF_REPEATS):
            second_payoff = ask_again(state)
            if second_payoff != payoff:
                raise self._two_answers_error("payoff", state, payoff, second_payoff)

    def _two_answers_error(
        self, method: str, state: AnyState, first: object, second: object
    ) -> InputError:
        if method == "moves":
            remedy = "It must always return the same moves, in the same order."
        else:
            remedy = "Its answer must depend only on the state."
        return InputError(
            f"{self._name}.{method}({_show_state(state)}) returned {_show_answer(first)}, "
            f"and later {_show_answer(second)}.\n"
            f"{remedy} For a random event, let turn return CHANCE."
        )

    def _checked_result(self, state: AnyState, move: AnyMove) -> AnyState:
        """Return the state after the move, and check `result` by calling it twice."""
        game = self._game
        state_before = _snapshot(state)
        child: AnyState = game.result(state, move)
        child_snapshot = _snapshot(child)
        state_after = _snapshot(state)
        child_again = game.result(state, move)
        child_again_snapshot = _snapshot(child_again)

        call = f"{self._name}.result, given the move {move},"
        snapshots_differ = child_snapshot != child_again_snapshot
        # A state can change harmlessly, for example by filling a cache. So we report a change only
        # if it also affects the next state or the legal moves.
        if state_after != state_before and (snapshots_differ or move not in game.moves(state)):
            raise InputError(
                f"{call} changed its state from {short_repr(state_before)} "
                f"to {short_repr(state_after)}.\n"
                "Return a new state, and copy any list before you change it."
            )
        # The snapshots of two equal states can differ, if the states hold a cache. So we report a
        # difference only if the states' own `==` also finds one.
        if snapshots_differ and child != child_again:
            raise InputError(
                f"{call} turned {short_repr(state_before)} into {short_repr(child_snapshot)}, "
                f"and later into {short_repr(child_again_snapshot)}.\n"
                "It must always give the same state. For a die, let turn return CHANCE, "
                "and make each roll a move."
            )
        return child

    def _check_whole_game_if_small(self, clock: Deadline) -> None:
        """Check `max_payoff` and `canonical` on every state, if the game has few enough states."""
        game, start = self._game, self._start
        defines_canonical = game.traits.has_symmetry
        declares_max_payoff = game.traits.max_payoff < inf
        has_something_to_check = defines_canonical or declares_max_payoff
        is_new_start = start not in self._starts_tried and start not in self._verified_states
        may_try_another = len(self._starts_tried) < MAX_STARTS_TRIED
        if not (has_something_to_check and is_new_start and may_try_another):
            return
        # `list_small_game` asks for every payoff, and `UserRules` compares each with `max_payoff`.
        # So listing the game is itself the check of `max_payoff`. A large game gives None.
        graph = list_small_game(game, start, clock)
        if graph is not None:
            mismatch = find_mismatch(game, graph, self._key_of) if defines_canonical else None
            if mismatch is not None:
                raise self._wrong_key_error(mismatch)
            self._verified_states.update(graph)
        self._starts_tried.add(start)

    def check_key(self, key: Hashable, state: AnyState) -> None:
        """Compare a state with the first state that had the same key."""
        self.key_checks_left -= 1
        first = self._first_with_key.setdefault(key, state)
        are_both_verified = first in self._verified_states and state in self._verified_states
        if first == state or are_both_verified:
            return
        self._compare_states(first, state)
        if self._play_outs_left:
            self._play_outs_left -= 1
            self._play_out(first, state)

    def _compare_states(self, first: AnyState, second: AnyState) -> None:
        """Roughly compare two states that have the same key, by their payoffs or their moves.

        We need not compare whose turn it is, because `UserRules` adds the turn to every key. The
        names of the moves are not compared, because mirror images have different moves.
        """
        game = self._game
        first_moves, second_moves = game.moves(first), game.moves(second)
        if not first_moves and not second_moves:
            are_alike = game.payoff(first) == game.payoff(second)
        elif len(first_moves) == len(second_moves):
            are_alike = True
        else:
            # One state has more moves. That is harmless if both states can reach the same keys.
            are_alike = self._keys_of_children(first) == self._keys_of_children(second)
        if not are_alike:
            mismatch = Mismatch(first, self._describe(first), second, self._describe(second))
            raise self._wrong_key_error(mismatch)

    def _keys_of_children(self, state: AnyState) -> set[Hashable]:
        return {self._key_of(self._game.result(state, move)) for move in self._game.moves(state)}

    def _play_out(self, first: AnyState, second: AnyState) -> None:
        """Play on from two states, by moves that keep their keys equal, and compare each pair."""
        game = self._game
        for _ in range(MAX_MOVES_PLAYED_OUT):
            moves = game.moves(first)
            if not moves:
                return
            first = game.result(first, self._random.choice(moves))
            key = self._key_of(first)
            for move in game.moves(second):
                child = game.result(second, move)
                if self._key_of(child) == key:
                    second = child
                    break
            else:
                return  # No move from the second state matches, so there is no pair to compare.
            self._compare_states(first, second)

    def _describe(self, state: AnyState) -> str:
        """Describe a state for an error message, as in "has 3 moves"."""
        moves = self._game.moves(state)
        if moves:
            return f"has {count(len(moves), 'move')}"
        return f"is finished and pays {as_text(self._game.payoff(state))}"

    def _wrong_key_error(self, mismatch: Mismatch) -> InputError:
        return InputError(
            f"{self._name}.canonical gives the same key to {_show_state(mismatch.first)}, "
            f"which {mismatch.first_description}, "
            f"and to {_show_state(mismatch.second)}, which {mismatch.second_description}.\n"
            "Put everything that affects the moves or the payoff in the key, such as the score."
        )


def _show_state(state: AnyState) -> str:
    return short_repr(_snapshot(state))


def _show_answer(answer: object) -> str:
    """Write a list of moves, a player or a payoff for an error message."""
    return short_repr(answer) if isinstance(answer, list) else str(answer)


def _snapshot(item: object, depth: int = SNAPSHOT_DEPTH) -> object:
    """Copy an object into plain lists, tuples and dicts, which can be compared and printed.

    A user's state may be an object that has no `__eq__` and no `__repr__`. We copy only
    `depth` levels of nested objects, and put `...` in place of anything deeper. A class itself,
    unlike an instance, also becomes `...`.
    """
    if depth == 0 or isinstance(item, type):
        return ...
    if isinstance(item, tuple | list):
        parts = [_snapshot(part, depth - 1) for part in item]
        return parts if isinstance(item, list) else tuple(parts)
    if isinstance(item, dict):
        return {key: _snapshot(part, depth - 1) for key, part in item.items()}
    if isinstance(item, set):
        return set(item)
    if hasattr(item, "tolist"):  # It is an array, from NumPy or the standard library.
        return item.tolist()
    attributes = getattr(item, "__dict__", None)
    if not attributes:
        attributes = {name: getattr(item, name, None) for name in getattr(item, "__slots__", ())}
    return _snapshot(attributes, depth - 1) if attributes else item
