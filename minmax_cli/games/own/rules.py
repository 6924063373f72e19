"""Adapt a user's subclass of `Game` to the `Rules` that the searches need.

`UserRules` stands between the searches and the user's code. Here an *answer* is whatever one of the
user's methods returns. The class does three jobs:

- It converts each answer. Moves become hashable names, and floats become exact fractions.
- It checks each answer, and turns a wrong one or an exception into a message that names the method.
- It enforces the time limit, even if the user's methods are very slow. After the limit, the methods
  may still be called for a short *grace period*, so that the command can show its results.

A search calls `turn`, `moves`, `result` and `payoff` millions of times. So each of these methods
first makes a quick test for the usual kind of answer. It makes the slower checks only if that test
fails.

Some mistakes show only when two answers are compared. `checker.py` looks for those mistakes.
"""

import inspect
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from itertools import islice
from math import inf
from numbers import Real
from time import monotonic
from typing import Any

from minmax_cli.engine.clock import Clock
from minmax_cli.engine.floats import MAX_MAGNITUDE, MAX_ROUNDING_ERROR, exact
from minmax_cli.engine.rules import Deadline, Rules, Traits
from minmax_cli.engine.values import as_text, ratio, sign, whole_weights
from minmax_cli.errors import InputError, OutOfTimeError
from minmax_cli.game import CHANCE, MAX, MIN, Chance, Game, Player, Value
from minmax_cli.games.own.checker import RuleChecker
from minmax_cli.games.own.tracebacks import (
    MAX_MESSAGE_LENGTH,
    describe_error,
    reporting_user_errors,
)
from minmax_cli.text import escaped, excerpt, short_repr

MAX_MOVES_FROM_STATE = 100_000
# `UserRules` caches three things: the name of each move, the names in a whole list of moves, and
# the probabilities at a chance state. These are the most entries that each cache holds.
MAX_CACHED_NAMES = 50_000
MAX_CACHED_LISTS = 2000
MAX_CACHED_PROBABILITIES = 50_000
# We cache only short lists of moves, because long lists seldom repeat.
MAX_CACHED_LIST_LENGTH = 8
# What a user's method may raise. SystemExit comes from a call to `exit()`.
USER_ERRORS = Exception, SystemExit
# The types that the user's `moves` usually returns.
COLLECTIONS = list, tuple, range, set, frozenset
# The payoffs of a game that is simply lost, drawn or won.
LOSS_DRAW_WIN = frozenset((-1, 0, 1))
# The most payoffs that we remember. One more than the three above is enough to show that a game has
# other payoffs too.
PAYOFFS_REMEMBERED = len(LOSS_DRAW_WIN) + 1
# Python prints an object that has no `__str__` as "<Move object at 0x7f3a...>". We reject a move
# whose name contains this text.
DEFAULT_OBJECT_TEXT = " object at 0x"
# Stands for "no state", because None can be a user's state.
NO_STATE = object()


class NamedMove(str):
    """The name of a move, `str(move)`. It replaces the user's move, which may be unhashable."""

    #: The object that the user's `moves` returned.
    original: Any


def overrides(game_class: type, name: str) -> bool:
    """Return whether the class defines its own version of a member of `Game`."""
    return getattr(game_class, name) is not getattr(Game, name)


class UserRules(Rules[Hashable, Any]):
    """The rules of a user's game, with every answer converted and checked."""

    def __init__(self, game: Game[Any, Any]) -> None:
        self.game = game
        self.name = escaped(type(game).__name__)
        self._defines_probability = overrides(type(game), "probability")
        self.traits = Traits(
            max_payoff=self._read_max_payoff(),
            has_symmetry=overrides(type(game), "canonical"),
            has_chance=self._defines_probability,
            is_user_defined=True,
        )
        self._clock: Deadline = Clock()
        self._checker = RuleChecker(self, self.name, self._unchecked_key)
        # A cache from a move, as the user's `moves` returned it, to its name.
        self._named_moves: dict[object, NamedMove] = {}
        # A cache from a whole list of such moves, as a tuple, to the list of their names.
        self._named_lists: dict[tuple[object, ...], Sequence[NamedMove]] = {}
        # Each tuple of probabilities that the user's code has returned, converted to *weights*:
        # whole numbers in the same proportions.
        self._weights_cache: dict[tuple[object, ...], Sequence[int]] = {}
        # The last state that `probability` was asked about, and the answers for all of its moves.
        self._last_chance_state: object = NO_STATE
        self._last_probabilities: dict[str, Value] = {}
        # The first few different payoffs. `tips` checks whether they are all 1, 0 or -1.
        self._payoffs_seen: set[Value] = set()

    def _read_max_payoff(self) -> Value:
        with reporting_user_errors(f"It came from {self.name}.max_payoff."):
            declared: Any = self.game.max_payoff
        if declared is None or declared == inf:
            return inf
        max_payoff = exact(declared)
        if max_payoff is None or max_payoff <= 0:
            raise InputError(
                f"{self.name}.max_payoff is {short_repr(declared)}. It must be a number above 0.\n"
                "Write `max_payoff = 1` for a game that is won, drawn or lost."
            )
        return max_payoff

    def first_state(self, text: str | None) -> Hashable:
        """Return the state that the text names, or the game's `start` if there is no text."""
        state = self._read_start() if text is None else self._read_position(text)
        self._require_hashable(state, "start" if text is None else "read")
        self.start = state
        self._checker.set_start(state)
        return state

    def _read_start(self) -> Hashable:
        with reporting_user_errors(f"It came from {self.name}.start."):
            start: Hashable = getattr(self.game, "start", NO_STATE)
            if inspect.ismethod(start):
                start = start()
        if start is NO_STATE:
            raise InputError(f"{self.name} has no start.\nAdd `start = ...` with its first state.")
        return start

    def _read_position(self, text: str) -> Hashable:
        if not overrides(type(self.game), "read"):
            raise InputError(
                f"{self.name} cannot read a POSITION.\n"
                "Leave it out and use --moves, or add read(self, text), which returns a state."
            )
        text = text.removesuffix("\n")
        with reporting_user_errors(f"It came from {self.name}.read({excerpt(text)})."):
            try:
                state: Hashable = self.game.read(text)
                return state
            except ValueError as error:
                reason = escaped(str(error)[:MAX_MESSAGE_LENGTH])
        # This is raised outside the block, so that it is not reported as a bug in the user's code.
        remedy = reason or "Give a position that it can read."
        raise InputError(f"{self.name}.read rejected {excerpt(text)}.\n{remedy}")

    @contextmanager
    def timed_by(self, clock: Deadline) -> Iterator[None]:
        """Test the user's rules for mistakes, and then run the block, both under the time limit."""
        previous_clock = self._clock
        self._clock = clock
        try:
            # Running out of time here is ignored, because the search in the block will report it.
            with suppress(OutOfTimeError):
                self._checker.check_before_search(clock)
            yield
        finally:
            self._clock = previous_clock

    def is_score(self, value: Value) -> bool:
        """Return whether screens show the value as a number, and not as a win, loss or draw."""
        return value not in (-1, 0, 1)

    def tips(self) -> list[str]:
        """Suggest `max_payoff = 1` if the game seems to be only won, drawn or lost."""
        seen = self._payoffs_seen
        looks_like_win_or_loss = seen.issubset(LOSS_DRAW_WIN) and (1 in seen or -1 in seen)
        has_declared_max_payoff = self.traits.max_payoff < inf
        if has_declared_max_payoff or not looks_like_win_or_loss:
            return []
        return [
            "Every payoff that was seen is 1, 0 or -1. If none is larger, "
            f"`max_payoff = 1` in {self.name} would speed the search up."
        ]

    def turn(self, state: Hashable) -> Player:
        """Return who moves next.

        Nobody moves in a finished game, so the user's method need not work there. If it fails in a
        finished game, we return MAX and report nothing.
        """
        try:
            turn = self.game.turn(state)
        except USER_ERRORS as error:
            if self._has_moves(state):
                raise self._error_for_exception(error, "turn", state) from error
            return MAX
        if type(turn) is int and abs(turn) == 1:  # MAX is 1, and MIN is -1.
            return turn
        if isinstance(turn, Chance):
            # A game may have chance without defining `probability`. We find that out only here.
            if not self.traits.has_chance:
                self.traits = self.traits._replace(has_chance=True)
            return CHANCE
        # Accept 1.0 and NumPy's integers, but not True.
        if isinstance(turn, Real) and not isinstance(turn, bool) and turn in (MAX, MIN):
            return sign(float(turn))
        if not self._has_moves(state):
            return MAX
        raise InputError(
            f"{self._call_and_answer('turn', state, turn)}, which is not MAX, MIN or CHANCE.\n"
            "Import those three from minmax_cli and return one of them. MAX is 1, and MIN is -1."
        )

    def moves(self, state: Hashable, keep_impossible: bool = False) -> Sequence[NamedMove]:
        """Return the names of the legal moves.

        A move of chance is *impossible* if its probability is 0. Such moves are left out, unless
        `keep_impossible` is true.

        Naming the moves is slow, so we try three ways in order. First we look for the whole list in
        a cache. Then `_name_moves` looks for each move in a second cache. If that fails too,
        `_name_and_check_moves` does the full work.
        """
        if monotonic() > self._clock.deadline:
            self._clock.check_grace_period()
        try:
            answer: Any = self.game.moves(state)
            if type(answer) is not list:
                answer = _as_list(answer)
        except USER_ERRORS as error:
            raise self._error_for_exception(error, "moves", state) from error

        try:
            is_short = len(answer) <= MAX_CACHED_LIST_LENGTH
            moves = self._named_lists.get(tuple(answer)) if is_short else None
        except USER_ERRORS:  # A move is unhashable, or the answer is not a list.
            moves = None
        if moves is None:
            moves = self._name_moves(state, answer)

        may_drop_moves = self._defines_probability and not keep_impossible
        if may_drop_moves and moves and self.turn(state) == CHANCE:
            weights = self.weights(state, moves)
            return [move for move, weight in zip(moves, weights, strict=True) if weight]
        return moves

    def _name_moves(self, state: Hashable, answer: Any) -> Sequence[NamedMove]:
        """Name a list of moves that is not in the cache, reusing the names of known moves."""
        try:
            moves = list(map(self._named_moves.__getitem__, answer))
        except USER_ERRORS:  # A move is new or unhashable, or the answer is not a list.
            return self._name_and_check_moves(state, answer)
        if len(set(moves)) < len(moves):  # Two moves have one name. The full check reports that.
            return self._name_and_check_moves(state, answer)
        if len(self._named_lists) < MAX_CACHED_LISTS and len(moves) <= MAX_CACHED_LIST_LENGTH:
            self._named_lists[tuple(answer)] = moves
        return moves

    def _name_and_check_moves(self, state: Hashable, answer: object) -> list[NamedMove]:
        """Name the moves that the user's `moves` returned, check the names, and cache them."""
        if not isinstance(answer, list):
            raise InputError(
                f"{self._call_and_answer('moves', state, answer)}, which is not a list.\n"
                "Return the legal moves, or [] once the game is over."
            )
        try:
            moves = [_name_move(move) for move in answer]
        except USER_ERRORS as error:
            raise self._error_for_exception(error, "moves", state) from error

        if len(moves) > MAX_MOVES_FROM_STATE:
            problem = f"more than {MAX_MOVES_FROM_STATE:,} moves, which is the limit."
            remedy = "Give each state fewer moves."
        elif len(set(moves)) < len(moves):
            repeated_name, _times = Counter(moves).most_common(1)[0]
            problem = f"two moves that are both written {excerpt(repeated_name)}."
            remedy = "Make str(move) different for each move."
        elif any(not move.strip() or DEFAULT_OBJECT_TEXT in move for move in moves):
            problem = "a move that has no name."
            remedy = "Use text, numbers or tuples as moves, or give the move a __str__."
        else:
            if len(self._named_moves) < MAX_CACHED_NAMES:
                with suppress(TypeError):  # Unhashable moves cannot be cached.
                    self._named_moves |= {move.original: move for move in moves}
            return moves
        raise InputError(f"{self.name}.moves({short_repr(state)}) returned {problem}\n{remedy}")

    def _has_moves(self, state: Hashable) -> bool:
        """Return whether the game goes on."""
        # `turn` calls this method. Without `keep_impossible`, `moves` could call `turn` again, and
        # the calls would never end.
        return bool(self.moves(state, keep_impossible=True))

    def is_leaf(self, state: Hashable) -> bool:
        """Return whether the game is over. This usually skips the work of naming the moves."""
        answer = self._call("moves", state)
        if isinstance(answer, COLLECTIONS):
            return not answer
        # The answer may be a generator, which counts as true even if it yields no moves.
        return not self.moves(state, keep_impossible=True)

    def result(self, state: Hashable, move: NamedMove) -> Hashable:
        if monotonic() > self._clock.deadline:
            self._clock.check_grace_period()
        try:
            child: Hashable = self.game.result(state, move.original)
        except USER_ERRORS as error:
            raise self._error_for_exception(error, "result", state, move.original) from error
        # A state must be hashable. We test that inline, because a method call for every state would
        # be slow. If the test fails, `_require_hashable` repeats the test and raises the error.
        try:
            hash(child)
        except USER_ERRORS:
            self._require_hashable(child, "result")
        return child

    def payoff(self, state: Hashable) -> Value:
        payoff = self._call_for_number("payoff", state)
        max_payoff = self.traits.max_payoff
        if not -max_payoff <= payoff <= max_payoff:
            raise InputError(
                f"{self.name}.payoff({short_repr(state)}) returned {as_text(payoff)}, "
                f"but max_payoff is only {as_text(max_payoff)}.\n"
                "Make max_payoff at least as large as every win and every loss, or leave it out."
            )
        # Checking is slow, so the checker looks at only a limited number of payoffs.
        if self._checker.payoff_checks_left:
            self._checker.check_payoff(state, payoff, partial(self._call_for_number, "payoff"))
        if len(self._payoffs_seen) < PAYOFFS_REMEMBERED:
            self._payoffs_seen.add(payoff)
        return payoff

    def probability(self, state: Hashable, move: NamedMove) -> Value:
        # Callers ask about all the moves of one state in a row, so they are computed together.
        if self._last_chance_state is not state:
            moves = self.moves(state, keep_impossible=True)
            weights = self.weights(state, moves)
            total = sum(weights)
            self._last_probabilities = {
                each_move: ratio(weight, total)
                for each_move, weight in zip(moves, weights, strict=True)
            }
            self._last_chance_state = state
        return self._last_probabilities[move]

    def weights(self, state: Hashable, moves: Sequence[NamedMove]) -> Sequence[int]:
        """Return whole numbers in the same proportions as the probabilities of the moves."""
        if not self._defines_probability:
            return [1] * len(moves)
        answers = tuple([self._call("probability", state, move.original) for move in moves])
        with suppress(KeyError, TypeError):  # The answers may be new, or not even hashable.
            return self._weights_cache[answers]

        probabilities = [self._exact_number("probability", state, answer) for answer in answers]
        self._check_probabilities(state, probabilities)
        if len(self._weights_cache) > MAX_CACHED_PROBABILITIES:
            self._weights_cache.clear()
        return self._weights_cache.setdefault(answers, whole_weights(probabilities))

    def _check_probabilities(self, state: Hashable, probabilities: list[Value]) -> None:
        total = sum(probabilities)
        if min(probabilities) < 0:
            problem = f"include {as_text(min(probabilities))}"
        elif not 1 - MAX_ROUNDING_ERROR <= total <= 1 + MAX_ROUNDING_ERROR:
            problem = f"add up to {as_text(total)}"
        else:
            return
        raise InputError(
            f"The probabilities at {short_repr(state)} {problem}.\n"
            f"Make {self.name}.probability give numbers from 0 to 1 that add up to 1."
        )

    def ordering_estimate(self) -> Callable[[Hashable], Value] | None:
        """Return the function by which a search sorts moves, if the user defined `estimate`."""
        return self._estimate_or_zero if overrides(type(self.game), "estimate") else None

    def _estimate_or_zero(self, state: Hashable) -> Value:
        """Return the estimate, or 0 if the user's method fails. A poor order only costs time."""
        try:
            return float(self.game.estimate(state))
        except USER_ERRORS:
            return 0

    def estimate(self, state: Hashable) -> Value:
        return self._call_for_number("estimate", state)

    def heuristics(self) -> dict[str, Callable[[Hashable], Value]]:
        """Offer the user's `estimate`, if there is one, as the heuristic named 'given'."""
        # The inherited `estimate_or_payoff` calls `payoff` at a leaf, and `estimate` elsewhere.
        return {"given": self.estimate_or_payoff} if overrides(type(self.game), "estimate") else {}

    def label(self, state: Hashable) -> str:
        label = self._call("label", state)
        if not isinstance(label, str):
            call = self._call_and_answer("label", state, label)
            raise InputError(f"{call}, which is not text.\nReturn a str.")
        return label

    def canonical(self, state: Hashable) -> Hashable:
        """Return a *key* that is the same for equivalent states, such as mirror images."""
        if not self.traits.has_symmetry:
            return state
        key = self._unchecked_key(state)
        # Checking is slow, so the checker looks at only a limited number of keys.
        if self._checker.key_checks_left:
            self._checker.check_key(key, state)
        return key

    def _unchecked_key(self, state: Hashable) -> Hashable:
        """Return the user's `canonical` key with the turn added, without calling the checker."""
        key = self._call("canonical", state)
        self._require_hashable(key, "canonical")
        # Users often make a key from the board alone. Without the turn, two states with the same
        # board and different players to move would then count as equivalent.
        return key, self.turn(state)

    def _call(self, method: str, *arguments: Any) -> Any:
        """Call one of the user's methods, or raise OutOfTimeError if the grace period is over."""
        if monotonic() > self._clock.deadline:
            self._clock.check_grace_period()
        try:
            return getattr(self.game, method)(*arguments)
        except USER_ERRORS as error:
            raise self._error_for_exception(error, method, *arguments) from error

    def _call_for_number(self, method: str, state: Hashable) -> Value:
        """Call one of the user's methods, and convert its answer to an exact number."""
        answer = self._call(method, state)
        if type(answer) is int and abs(answer) < MAX_MAGNITUDE:
            return answer
        return self._exact_number(method, state, answer)

    def _exact_number(self, method: str, state: Hashable, answer: object) -> Value:
        value = exact(answer)
        if value is None:
            raise InputError(
                f"{self._call_and_answer(method, state, answer)}, which is not a finite number.\n"
                "Return a number such as 1, -1, 0 or 2.5."
            )
        return value

    def _require_hashable(self, answer: object, source: str) -> None:
        """Raise InputError unless the answer is hashable. `source` is the member that gave it."""
        try:
            hash(answer)
        except Exception:
            raise InputError(
                f"{self.name}.{source} gave {short_repr(answer)}, which is not hashable.\n"
                "Use tuples in place of lists, frozensets for sets, and @dataclass(frozen=True)."
            ) from None

    def _error_for_exception(
        self, error: BaseException, method: str, *arguments: object
    ) -> InputError:
        """Return the error to show when one of the user's methods has raised an exception."""
        call = f"{self.name}.{method}({', '.join(map(short_repr, arguments))})"
        return InputError(f"{describe_error(error)}\nIt came from {call}.")

    def _call_and_answer(self, method: str, state: Hashable, answer: object) -> str:
        """Return the start of a message, such as "Halving.turn((15, 1)) returned 'X'"."""
        return f"{self.name}.{method}({short_repr(state)}) returned {short_repr(answer)}"


def _as_list(answer: object) -> object:
    """Convert any iterable of moves to a list. Return anything else unchanged.

    The list stops just past the limit on moves, because a generator may never end.
    """
    if type(answer) is range:
        return list(answer[: MAX_MOVES_FROM_STATE + 1])
    if isinstance(answer, set | frozenset):
        # The order of a set can change from one run to the next.
        answer = sorted(answer, key=str)
    if isinstance(answer, Iterable):
        return list(islice(answer, MAX_MOVES_FROM_STATE + 1))
    return answer


def _name_move(original: object) -> NamedMove:
    move = NamedMove(escaped(str(original)))
    move.original = original
    return move
