"""A user's game as the searches need it, with each of its answers checked on the way."""

import inspect
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from itertools import islice
from numbers import Real
from typing import Any, NamedTuple

from minmax_cli.core.blame import blamed, describe
from minmax_cli.core.errors import InputError
from minmax_cli.core.floats import ROUNDING, exact
from minmax_cli.core.game import Game
from minmax_cli.core.rules import Deadline, Rules, Traits
from minmax_cli.core.text import escaped, excerpt
from minmax_cli.core.values import CHANCE, MAX, MIN, Player, Value, as_text, ratio, sign, simplest
from minmax_cli.games.own.endless import endless, shown
from minmax_cli.games.own.inspection import mentions_chance, overrides
from minmax_cli.games.own.payoff_range import greatest_payoff
from minmax_cli.search.stack import LONGEST_GAME
from minmax_cli.search.table import TABLE_BYTES, Table

MOST_MOVES = 100_000  # from one state


class Expansion(NamedTuple):
    turn: Player
    moves: dict[str, Any]  # the user's own, by name
    names: tuple[str, ...]
    probabilities: dict[str, Value]


class CheckedRules(Rules[Hashable, str]):
    """Here a move is its name, since the user's own need not be hashable."""

    def __init__(self, game: Game[Any, Any]) -> None:
        self.game, self.name = game, escaped(type(game).__name__)
        self.traits = Traits(
            top_payoff=greatest_payoff(game),
            has_symmetry=overrides(type(game), "canonical"),
            has_chance=overrides(type(game), "probability") or mentions_chance(type(game)),
            is_users_own=True,
        )
        self._clock: Deadline | None = None
        self._expansions: Table[Hashable, Expansion] = Table()
        #: How many moves the latest way to each state took. A search that would never end
        #: shows itself here, whichever search it is.
        self._depths: Table[Hashable, int] = Table(TABLE_BYTES // 2)

    def begin(self, text: str | None) -> Hashable:
        """The state that the text names, or else the start."""
        if text is None:
            with blamed(f"It came from {self.name}.start."):
                start: Hashable = getattr(self.game, "start", ...)
                self.start = start() if inspect.ismethod(start) else start
            if self.start is ...:
                raise InputError(f"{self.name} has no start.\nAdd `start = ...`, its first state.")
        elif not overrides(type(self.game), "read"):
            raise InputError(
                f"{self.name} cannot read a POSITION.\n"
                "Leave it out and use --moves, or add read(self, text), which returns a state."
            )
        else:
            self.start = self._read(text.removesuffix("\n"))
        self._require_hashable(self.start, "start" if text is None else "read")
        self._depths.clear()
        root: Hashable = self.start
        return root

    def _read(self, text: str) -> Any:
        with blamed(f"It came from {self.name}.read({excerpt(text)})."):
            try:
                return self.game.read(text)
            except ValueError as error:
                reason = escaped(str(error)[:200]) or "Give a position that it can read."
        raise InputError(f"{self.name}.read refuses {excerpt(text)}.\n{reason}")

    def is_score(self, value: Value) -> bool:
        return abs(value) != 1 or self.traits.has_chance

    def turn(self, state: Hashable) -> Player:
        return self._expansion(state).turn

    def moves(self, state: Hashable) -> tuple[str, ...]:
        return self._expansion(state).names

    def result(self, state: Hashable, move: str) -> Hashable:
        child = self.child(state, move)
        depth = self._depths.store(child, self._depths.get(state, 0) + 1)
        if depth > LONGEST_GAME:
            self.refuse_as_endless()
        return child

    def refuse_as_endless(self) -> None:
        raise endless(self.name, self.start, self.moves, self.child)

    @contextmanager
    def timed_by(self, clock: Deadline) -> Iterator[None]:
        outer, self._clock = self._clock, clock
        try:
            yield
        finally:
            self._clock = outer

    def payoff(self, state: Hashable) -> Value:
        return self._number("payoff", state)

    def probability(self, state: Hashable, move: str) -> Value:
        return self._expansion(state).probabilities[move]

    def estimate(self, state: Hashable) -> Value:
        return self._number("estimate", state)

    def heuristics(self) -> dict[str, Callable[[Hashable], Value]]:
        return {"given": self.estimate_or_payoff} if overrides(type(self.game), "estimate") else {}

    def label(self, state: Hashable) -> str:
        label = self._call("label", state)
        if not isinstance(label, str):
            raise self._fault("label", state, label, "which is not text.\nReturn a str.")
        return label

    def canonical(self, state: Hashable) -> Hashable:
        if not self.traits.has_symmetry:
            return state
        key = self._call("canonical", state)
        self._require_hashable(key, "canonical")
        return key, self.turn(state)  # which a key for the board alone would leave out

    def child(self, state: Hashable, move: str) -> Hashable:
        return self.checked_result(state, self._expansion(state).moves[move])

    def checked_result(self, state: Hashable, move: object) -> Hashable:
        child: Hashable = self._call("result", state, move)
        self._require_hashable(child, "result")
        return child

    def _expansion(self, state: Hashable) -> Expansion:
        if known := self._expansions.get(state):
            return known
        moves = self.named_moves(state)
        turn = self.checked_turn(state) if moves else MAX  # nobody moves at a leaf
        chances = self._probabilities(state, moves) if turn == CHANCE else {}
        expansion = Expansion(turn, moves, tuple(chances or moves), chances)
        return self._expansions.store(state, expansion, 600 + 120 * len(moves))

    def named_moves(self, state: Hashable) -> dict[str, Any]:
        found = self._call("moves", state)
        if not isinstance(found, Iterable):
            remedy = "which is no list.\nReturn the legal moves, or [] once the game is over."
            raise self._fault("moves", state, found, remedy)
        try:
            moves = list(islice(found, MOST_MOVES + 1))
            names = [escaped(str(move)) for move in moves]
        except (Exception, SystemExit) as error:
            raise self._blame(error, "moves", state) from error
        named = dict(zip(names, moves, strict=True))
        if len(moves) > MOST_MOVES:
            fault = f"more than {MOST_MOVES:,} moves, which is the limit.\nGive it fewer."
        elif len(named) < len(moves):
            twice = excerpt(Counter(names).most_common(1)[0][0])
            fault = f"two moves that are both written {twice}.\nMake str(move) differ for each."
        elif any(not name.strip() or " object at 0x" in name for name in names):
            fault = "a move that has no name.\nUse text, numbers or tuples, or give it a __str__."
        else:
            # A set's order would change from run to run.
            return dict(sorted(named.items())) if isinstance(found, set | frozenset) else named
        raise InputError(f"{self.name}.moves({shown(state)}) has {fault}")

    def checked_turn(self, state: Hashable) -> Player:
        turn = self._call("turn", state)
        # False would otherwise pass for CHANCE.
        if isinstance(turn, bool) or not isinstance(turn, Real) or turn not in (MAX, MIN, CHANCE):
            remedy = "which is no player.\nReturn MAX, MIN or CHANCE, imported from minmax_cli."
            raise self._fault("turn", state, turn, remedy)
        return sign(float(turn))

    def _probabilities(self, state: Hashable, moves: dict[str, Any]) -> dict[str, Value]:
        """Those of the moves that can happen."""
        if not overrides(type(self.game), "probability"):
            return dict.fromkeys(moves, ratio(1, len(moves)))
        shares = {name: self._number("probability", state, move) for name, move in moves.items()}
        total: Value = sum(shares.values())
        least: Value = min(shares.values())
        if least < 0 or not 1 - ROUNDING <= total <= 1 + ROUNDING:
            fault = f"include {as_text(least)}" if least < 0 else f"add up to {as_text(total)}"
            raise InputError(
                f"The probabilities at {shown(state)} {fault}.\n"
                f"Make {self.name}.probability give numbers from 0 to 1 that add up to 1."
            )
        return {name: simplest(Fraction(p) / total) for name, p in shares.items() if p}

    def _number(self, method: str, state: Hashable, *move: object) -> Value:
        number = self._call(method, state, *move)
        if (value := exact(number)) is None:
            remedy = "which is not a finite number.\nReturn one such as 1, -1, 0 or 2.5."
            raise self._fault(method, state, number, remedy)
        return value

    def _call(self, method: str, *arguments: Any) -> Any:
        if self._clock:
            self._clock.require_grace()
        try:
            return getattr(self.game, method)(*arguments)
        except (Exception, SystemExit) as error:
            raise self._blame(error, method, *arguments) from error

    def _blame(self, error: BaseException, method: str, *arguments: object) -> InputError:
        call = f"{self.name}.{method}({', '.join(map(shown, arguments))})"
        return InputError(f"{describe(error)}\nIt came from {call}.")

    def _fault(self, method: str, state: Hashable, answer: object, remedy: str) -> InputError:
        return InputError(
            f"{self.name}.{method}({shown(state)}) returned {shown(answer)}, {remedy}"
        )

    def _require_hashable(self, state: object, source: str) -> None:
        try:
            hash(state)
        except Exception:
            raise InputError(
                f"{self.name}.{source} gave {shown(state)}, which is not hashable.\n"
                "Use tuples in place of lists, frozensets for sets, and @dataclass(frozen=True)."
            ) from None
