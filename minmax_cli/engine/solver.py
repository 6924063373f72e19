"""Define `Solver`, which answers questions about perfect play in one game.

The main question is the *value* of a state: the payoff to Max when both sides play perfectly. In
this tic-tac-toe position, X plays as Max and can force a win, so the value is 1:

    >>> from minmax_cli.engine.engine import create_engine
    >>> from minmax_cli.games.registry import set_up
    >>> position = set_up("XO./.../...")
    >>> solver = create_engine(position.game)
    >>> solver.value(position.state)
    1

A *best* move keeps the value, and also wins as soon as possible or loses as late as possible. If
both players always take the first of their best moves, we get the *minmax line of play*. The number
of moves in that line is the state's *distance*. Here X wins after five more moves, counting
both players' moves:

    >>> solver.distance(position.state)
    5

A subclass of `Solver` provides `prove_value`. If the winner of its game prefers a quick win, the
subclass must also provide `prove_distance`. Every other answer has a default that is derived from
the values and the distances. A subclass overrides a default when it has a faster way.
"""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager, suppress
from enum import Enum, auto
from typing import Generic

from minmax_cli.engine.cases import Case, PrunedLeafFinder
from minmax_cli.engine.clock import Clock
from minmax_cli.engine.line import follow_line
from minmax_cli.engine.rules import Rules
from minmax_cli.engine.table import ENTRY_BYTES, TABLE_BYTES, Table
from minmax_cli.errors import OutOfTimeError
from minmax_cli.game import CHANCE, Move, State, Value

# After a search of this many nodes, the user is told how to make it faster.
SLOW_SEARCH_NODES = 20_000


class Ending(Enum):
    """The reason why the minmax line of play stops."""

    LEAF = auto()  # The game is over.
    CHANCE = auto()  # A random event comes next, such as the roll of a die.
    REPETITION = auto()  # A state has come back, so play would go on for ever.
    # With `--unknown x`, a leaf holds the variable x in place of a number. The best move may then
    # depend on x.
    UNKNOWN = auto()

    @property
    def has_a_distance(self) -> bool:
        """Whether the line has a definite length."""
        return self in (Ending.LEAF, Ending.CHANCE)


class Solver(Generic[State, Move], ABC):
    """Gives exact answers about one game, and caches the values and distances that it proves.

    A method that has to search raises OutOfTimeError when the clock runs out.
    """

    #: A subclass sets this when it finds that a state can repeat. That subclass then solves the
    #: game by *retrograde analysis*, which works backwards from the leaves.
    uses_retrograde_analysis = False

    def __init__(self, game: Rules[State, Move], clock: Clock) -> None:
        self.game = game
        self.clock = clock
        # If the user typed out a whole tree, this is enough room for all of its states. For any
        # other game, this is 0.
        written_tree_bytes = game.traits.written_tree_size * ENTRY_BYTES
        #: The bytes that each `Table` may use. A table is a cache that drops entries when it is
        #: full. A solver has several tables, so each normally gets only half of the default size.
        self.table_bytes = max(TABLE_BYTES // 2, written_tree_bytes)
        self._values: Table[Hashable, Value] = Table(self.table_bytes)
        self._distances: Table[Hashable, int] = Table(self.table_bytes)

    @abstractmethod
    def prove_value(self, state: State) -> Value:
        """Search for the value of a state that is not a leaf. `value` caches the result."""

    def prove_distance(self, state: State) -> int:
        """Search for the distance of a state where a player moves. `distance` caches the result.

        This default counts the moves in the line of play. That works only if the values alone
        decide which moves are best, as in a draw. If the quickest win is best, the line itself
        depends on the distance. A subclass must then find the distance in another way.
        """
        return len(list(self.line(state)))

    def value(self, state: State) -> Value:
        """Return the payoff to Max when both sides play perfectly."""
        if self.game.is_leaf(state):
            return self.game.payoff(state)
        # Equivalent states, such as a board's mirror images, have the same canonical key.
        key = self.game.canonical(state)
        value = self._values.get(key)
        if value is None:
            self.clock.check_not_expired()
            value = self._values.store(key, self.prove_value(state))
        return value

    def quick_value(self, state: State) -> Value | None:
        """Return the value if a very short search finds it, and otherwise None."""
        with suppress(OutOfTimeError):
            return self.clock.attempt_briefly(self.value, state)
        return None

    def distance(self, state: State) -> int:
        """Return the number of moves in the minmax line of play."""
        if self.game.is_leaf(state) or self.game.turn(state) == CHANCE:
            return 0
        key = self.game.canonical(state)
        distance = self._distances.get(key)
        if distance is None:
            distance = self._distances.store(key, self.prove_distance(state))
        return distance

    def distance_matters(self, value: Value) -> bool:
        """Return whether the distance decides between moves that all have this value.

        The winner prefers a short game, and the loser a long one. In a draw there is no winner, so
        the distance never matters.
        """
        return value != 0 and self.game.traits.distance_breaks_ties

    def keeps_value(self, state: State, move: Move) -> bool:
        """Return whether the state after the move has the same value as the state before it."""
        return self.value(state) == self.value(self.game.result(state, move))

    def is_best_by_distance(self, state: State, move: Move) -> bool:
        """Return whether the move keeps the value and shortens the distance by exactly one.

        Call this only where `distance_matters`.
        """
        value, distance = self.value(state), self.distance(state)
        return self.has_outcome(self.game.result(state, move), value, distance - 1)

    def has_outcome(self, state: State, value: Value, distance: int) -> bool:
        """Return whether the state has exactly this value and this distance.

        A subclass may override this, because checking a guess is often faster than a full search.
        """
        return self.value(state) == value and self.distance(state) == distance

    def is_mistake(self, state: State, move: Move) -> bool | None:
        """Return whether the move changes the value.

        The subclass for `--unknown x` returns None if the answer depends on x.
        """
        return self.value(state) != self.value(self.game.result(state, move))

    def is_best(self, state: State, move: Move) -> bool | None:
        """Return whether the move is a best move.

        The subclass for `--unknown x` returns None if the answer depends on x.
        """
        if self.game.turn(state) == CHANCE:
            return False  # Chance makes no choice, so none of its moves is better than another.
        if self.distance_matters(self.value(state)):
            return self.is_best_by_distance(state, move)
        return self.keeps_value(state, move)

    def candidate_moves(self, state: State) -> Sequence[Move]:
        """Return the moves in their order. A subclass may leave out moves that cannot be best."""
        return self.game.moves(state)

    def best_moves(self, state: State) -> list[Move]:
        return [move for move in self.candidate_moves(state) if self.is_best(state, move)]

    def line(self, state: State) -> Iterator[tuple[State, Move]]:
        """Yield the minmax line of play, as each state with the first of its best moves.

        The line ends at a leaf, at a random event, or at the first state that repeats.
        """
        return follow_line(self.game, state, self._first_best_move)

    def _first_best_move(self, state: State) -> Move:
        return next(move for move in self.candidate_moves(state) if self.is_best(state, move))

    def ending(self, state: State) -> Ending:
        """Return the reason why the line of play from the state stops."""
        game = self.game
        if game.traits.unknown_name and not game.is_leaf(state):
            return Ending.UNKNOWN
        # Endless play is worth 0, so a line with any other value must end.
        may_be_endless = game.traits.may_be_endless and self.value(state) == 0
        if not may_be_endless and not game.traits.has_chance:
            return Ending.LEAF  # No other ending is possible, so we need not follow the line.

        last_state = state
        for state_in_line, move in self.line(state):
            last_state = game.result(state_in_line, move)
        if game.is_leaf(last_state):
            return Ending.LEAF
        return Ending.CHANCE if game.turn(last_state) == CHANCE else Ending.REPETITION

    def immediate_outcomes(self, state: State) -> dict[Move, tuple[Value, int]]:
        """Return the value and the distance of each move that can be judged without a search.

        By default these are the moves that end the game. The distance counts the move itself.
        """
        outcomes = {}
        for move in self.game.moves(state):
            child = self.game.result(state, move)
            if self.game.is_leaf(child):
                outcomes[move] = self.game.payoff(child), 1
        return outcomes

    def proving_move(self, state: State) -> Move | None:
        """Return the winning move that proved the state's value, if the solver has recorded it."""
        return None

    def cases(self, state: State, find_pruned: PrunedLeafFinder | None = None) -> Sequence[Case]:
        """With `--unknown x`, return the answer for each range of x. Otherwise return nothing.

        If `find_pruned` is given, each answer also lists the leaves that alpha-beta prunes.
        """
        return ()

    @property
    def adviser(self) -> "Adviser[State, Move]":
        """This solver itself if it is also an `Adviser`, and otherwise the default adviser."""
        return self if isinstance(self, Adviser) else Adviser(self.game)

    @contextmanager
    def until_time_is_up(self) -> Iterator[None]:
        """Run the block until it ends or the time runs out, without raising OutOfTimeError.

        The time limit also applies to the time that is spent inside a user's own rules.
        """
        with suppress(OutOfTimeError), self.game.timed_by(self.clock):
            yield

    def notes(self, state: State) -> list[str]:
        """Return the notes that a command prints after its answer about the state."""
        notes = self.tips()
        with suppress(OutOfTimeError):
            notes += self.notes_on_value(state)
        return notes

    def notes_on_value(self, state: State) -> list[str]:
        """Return anything that the user should know about how the value was found."""
        return []

    def tips(self) -> list[str]:
        """Return advice on how to speed up the search, if the search was slow."""
        was_slow = self.clock.expired or self.clock.nodes > SLOW_SEARCH_NODES
        # The game's tips suggest declaring `max_payoff`. That speeds up alpha-beta, but it does not
        # speed up retrograde analysis.
        if was_slow and not self.uses_retrograde_analysis:
            return self.game.tips()
        return []


class Adviser(Generic[State, Move]):
    """Gives guesses and partial answers for positions that may be too hard to solve in time.

    `minmax play` and `minmax tree --browse` use an adviser. The default adviser suggests the moves
    in their given order. A built-in game's solver may subclass `Adviser` to give better advice.
    """

    def __init__(self, game: Rules[State, Move]) -> None:
        self.game = game

    def promising_moves(self, state: State) -> Sequence[Move]:
        """Return all the moves, starting with those that look strongest."""
        return self.game.moves(state)

    def is_out_of_reach(self, state: State) -> bool:
        """Return whether proving the best moves would clearly take too long for a live game."""
        return False

    def forced_win(self, state: State) -> Move | None:
        """Return a move that is proved to win, or None. The search may miss a win that exists."""
        return None

    def has_prepared_win(self, state: State) -> bool:
        """Return whether the player who just moved has prepared a win. `play` prefers such moves.

        A win is *prepared* if both of these are true:

        - The player could force a win if the opponent passed.
        - That win needs at least one *quiet* move, which makes no threat to win on the next turn.
          A win that consists only of threats is too easy to see coming.
        """
        return False


class HasSolver(Generic[State, Move], ABC):
    """A mixin for rules that have a specialised solver. `create_engine` looks for it."""

    @abstractmethod
    def solver(self, clock: Clock) -> Solver[State, Move]:
        """Return a new solver for these rules."""
