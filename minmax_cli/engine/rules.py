"""Define `Rules`, the view of a game that the searches and the commands work with.

`Game` in `game.py` is the small interface that a user writes. `Rules` extends it with helper
methods, and with `Traits`, which are facts that let a search take shortcuts. Each built-in game
subclasses `Rules`. A user's game is wrapped in a subclass by `games/own/rules.py`.
"""

from abc import ABC
from collections.abc import Callable, Hashable, Sequence
from contextlib import AbstractContextManager, nullcontext
from math import inf
from typing import Any, NamedTuple, Protocol

from minmax_cli.engine.values import back_up as combine_values
from minmax_cli.engine.values import sign, whole_weights
from minmax_cli.game import CHANCE, Game, Move, State, Value


class Traits(NamedTuple):
    """Facts about a game as a whole. The defaults suit any two-player game without chance."""

    #: Every payoff lies from -max_payoff to max_payoff. A search that finds the best possible
    #: payoff can stop.
    max_payoff: Value = inf
    #: Whether, among moves of equal value, the winner prefers a short game and the loser a long
    #: one.
    distance_breaks_ties: bool = True
    #: Whether different states can be equivalent, as the mirror images of a board are. The method
    #: `Game.canonical` gives equivalent states the same key.
    has_symmetry: bool = False
    #: Whether chance ever moves. For a user's game this may become true only during a search.
    has_chance: bool = False
    #: The number of vertices, if the user wrote out the whole tree. Otherwise it is 0.
    written_tree_size: int = 0
    #: Whether the rules are a user's code. Such rules may be slow, and may repeat a position.
    is_user_defined: bool = False
    #: The lowest and the highest payoff from `--bounds`, which `tree --alpha-beta` may rely on.
    bounds: tuple[Value, Value] | None = None
    #: False with `--players`, where each player has their own payoff. `turn` cannot tell those
    #: players apart, and returns MAX for all of them.
    is_zero_sum: bool = True
    #: With `--unknown x`, a leaf may hold the variable x in place of a number. This field is the
    #: variable's name, or "" without that option.
    unknown_name: str = ""

    @property
    def is_written_tree(self) -> bool:
        """Whether the user wrote out every vertex of the game, as in "max(min(3, 12), 2)"."""
        return self.written_tree_size > 0

    @property
    def may_be_endless(self) -> bool:
        """Whether play may go on for ever. Every built-in game ends, but a user's game need not."""
        return self.is_user_defined

    @property
    def has_plain_values(self) -> bool:
        """Whether each value is one number.

        With --players, a value is a payoff for each player. With --unknown, a value may be a
        formula such as 2x+1.
        """
        return self.is_zero_sum and not self.unknown_name


class Deadline(Protocol):
    """The part of `Clock` that slow rules need in order to stop at the time limit."""

    #: The moment of the time limit, on the scale of `time.monotonic`.
    deadline: float

    def check_time(self) -> None:
        """Raise OutOfTimeError if the time limit has passed."""

    def check_grace_period(self) -> None:
        """Raise OutOfTimeError if the short extra time for showing results has passed too."""


class Rules(Game[State, Move], ABC):
    """A game whose moves are hashable, and whose payoffs and probabilities are exact numbers."""

    traits = Traits()

    def is_score(self, value: Value) -> bool:
        """Return whether the value is a *score*: an amount, such as 7 points.

        Any other value just stands for a win, a draw or a loss. A game that has scores overrides
        this method.
        """
        return False

    @property
    def has_scores(self) -> bool:
        """Whether this game's values may be scores. If so, a negative value need not be a loss."""
        # If even 0 is a score and not a draw, as in a written tree, then every value is a score. A
        # user's code may return any payoff, so we have to assume that some of those are scores.
        return self.is_score(0) or self.traits.is_user_defined

    def is_leaf(self, state: State) -> bool:
        """Return whether the game is over."""
        return not self.moves(state)

    def winner(self, state: State) -> int:
        """Return the player whom a leaf's payoff favours, or 0 for a draw."""
        return sign(self.payoff(state))

    def back_up(self, state: State, values: Sequence[Value]) -> Value:
        """Return a vertex's value, given its children's values in the order of their moves."""
        player = self.turn(state)
        if player != CHANCE:
            return combine_values(player, values)
        probabilities = [self.probability(state, move) for move in self.moves(state)]
        return combine_values(player, values, probabilities)

    def without_counter(self, state: State) -> Hashable:
        """Return the state without any counter that serves only to compute the score.

        For example, Nim can pay the winner the number of moves that were made. Its states then
        count the moves. `minmax stats` ignores that counter, so two states with the same piles and
        the same mover are one position.
        """
        return state

    def canonical_without_counter(self, state: State) -> Hashable:
        """Return the `canonical` key, without the counter that `without_counter` removes.

        By default a state has no such counter. A game whose states have one overrides both methods.
        """
        return self.canonical(state)

    def moves_up_to_symmetry(self, state: State, moves: Sequence[Move]) -> Sequence[Move]:
        """Return the moves, keeping only the first of those that lead to symmetric states."""
        first_move_for_key: dict[Hashable, Move] = {}
        for move in moves:
            first_move_for_key.setdefault(self.canonical(self.result(state, move)), move)
        return list(first_move_for_key.values())

    def winning_moves(self, state: State) -> list[Move]:
        """Return the moves that end the game at once with a win for the player who moves."""
        if self.is_leaf(state) or self.turn(state) == CHANCE:
            return []
        mover = self.turn(state)
        wins = []
        for move in self.moves(state):
            child = self.result(state, move)
            if self.is_leaf(child) and self.winner(child) == mover:
                wins.append(move)
        return wins

    def weights(self, state: State, moves: Sequence[Move]) -> Sequence[int]:
        """Return whole numbers that are proportional to the probabilities of the moves."""
        return whole_weights([self.probability(state, move) for move in moves])

    def timed_by(self, clock: Deadline) -> AbstractContextManager[None]:
        """Return a context in which slow rules stop soon after the clock's time limit.

        The built-in rules are fast, so by default the context does nothing.
        """
        return nullcontext()

    def tips(self) -> list[str]:
        """Return advice on what the game's author could add to make a slow search faster."""
        return []

    def ordering_estimate(self) -> Callable[[State], Value] | None:
        """Return a function that guesses a state's value, by which a search may order its moves."""
        return None

    def heuristics(self) -> dict[str, Callable[[State], Value]]:
        """Return the functions that estimate a value, by their `--eval` names.

        Each function must also accept a leaf.
        """
        return {}

    def heuristic_argument(self, state: State) -> object:
        """Return the state in the form that is passed to a function from `--eval`.

        For example, Nim returns a list of the piles. A board game does not use this method, because
        the function is given the board's rows.
        """
        return state

    def estimate_or_payoff(self, state: State) -> Value:
        """Return the payoff of a leaf, or the game's own estimate of any other state."""
        return self.payoff(state) if self.is_leaf(state) else self.estimate(state)


AnyRules = Rules[Any, Any]
