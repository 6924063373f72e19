"""Collect everything that `minmax value` reports about a position, within the time limit.

A `Solution` holds the position's value, the value of each move and the best moves. A *best* move
leads to a position with the same value. A best move must also win as soon as possible or lose as
late as possible, except in a tree that the user wrote out.

A solution also holds the *line of play*, which is a sequence of best moves for both players. The
length of that line is the *distance*. In this position X wins, and the distance is five moves:

    >>> from minmax_cli.engine.engine import create_engine
    >>> from minmax_cli.games.registry import set_up
    >>> history = set_up("XO./.../...")
    >>> solution = Solution(history, create_engine(history.game))
    >>> solution.compute_all()
    >>> solution.value, solution.distance
    (1, 5)
    >>> [history.notation.move(move) for move in solution.best_moves]
    ['a2', 'b2', 'a3']

A `Review` judges the moves that were played to reach the position. A *mistake* is a move that
changes the value. So a needlessly slow win is not best, but it is not a mistake.

A solution and its review both start empty. Small tasks fill them in, and those tasks take turns on
a `Scheduler`. When the time runs out, every proved fact is kept, and the other facts stay None or
absent.

If even the position's value cannot be proved, the last tenth of the time goes to a search that
looks only a few moves ahead. The move from that search is the solution's `guess`.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property, partial
from typing import NamedTuple

from minmax_cli.engine.cases import Case
from minmax_cli.engine.clock import Clock
from minmax_cli.engine.deepening import IterativeDeepening
from minmax_cli.engine.endless import LONGEST_GAME
from minmax_cli.engine.engine import Engine
from minmax_cli.engine.heuristic import Heuristic
from minmax_cli.engine.history import History
from minmax_cli.engine.lookahead import Guess, Lookahead
from minmax_cli.engine.scheduler import Scheduler, easiest_first
from minmax_cli.engine.solver import Ending
from minmax_cli.engine.values import sign, worth_to
from minmax_cli.errors import InputError, OutOfTimeError
from minmax_cli.game import CHANCE, MAX, AnyMove, AnyState, Player, Value

# A task's weight is its share of the search time, relative to the other tasks.
MOVE_WEIGHT = 1  # For finding the value of a move.
IMPORTANT_MOVE_WEIGHT = 4  # For finding whether a move is best, and how fast a winning move wins.
REVIEW_WEIGHT = 4  # For judging a move that was already played.

# The share of the time limit that a guess may take.
GUESS_SHARE = 0.1

# Moves that lead to symmetric states. One proof serves them all.
MoveGroup = list[AnyMove]


class BetterMoves(NamedTuple):
    """The best moves in a position where another move was played, and that position's distance."""

    moves: list[AnyMove]
    distance: int


class Review:
    """What has been proved about the moves that were played.

    The moves are numbered from 1, and each dict is keyed by that number. A number is absent from a
    dict if that fact has not been proved, or does not apply to that move.
    """

    def __init__(self, history: History, engine: Engine) -> None:
        self.history = history
        self.engine = engine
        #: The value after each move. The key 0 gives the value before the first move.
        self.values: dict[int, Value] = {}
        #: Whether each move was best. None occurs only with the option `--unknown x`, which lets a
        #: leaf hold the variable x in place of a number. None means that the answer depends on x.
        self.was_best: dict[int, bool | None] = {}
        #: For each move that was not best, the moves that would have been best.
        self.better: dict[int, BetterMoves] = {}
        #: A move *loses at once* if the engine can see the loss without a search. For each such
        #: move that was played, this dict lists the legal moves that do not lose at once.
        self.defences: dict[int, list[AnyMove]] = {}
        # Whether each move changed the value.
        self._was_mistake: dict[int, bool | None] = {}

    def mover(self, number: int) -> Player:
        """Return the player who made the move with this number."""
        return self.history.game.turn(self.history.states[number - 1])

    def is_mistake(self, number: int) -> bool | None:
        """Return whether the move with this number changed the value, or None if not known."""
        return False if self.mover(number) == CHANCE else self._was_mistake.get(number)

    def prove(self) -> None:
        """Fill in as much of the review as the time limit allows."""
        with self.engine.until_time_is_up():
            scheduler = Scheduler(self.engine.clock)
            self.add_tasks(scheduler)
            scheduler.run()

    def add_tasks(self, scheduler: Scheduler) -> None:
        """Queue the tasks that fill in the review, and record what needs no search."""
        if not self.history.moves:
            return
        # Later positions are easier to solve, so they go first.
        for number in reversed(range(len(self.history.states))):
            if number > 0:
                self._find_defences(number)
            scheduler.add(partial(self._find_value, scheduler, number), REVIEW_WEIGHT)

    def _find_defences(self, number: int) -> None:
        """Fill in `defences` for the move with this number. This needs no search."""
        game = self.history.game
        if game.has_scores:
            # This game's payoffs may be amounts, such as points won. A negative amount need not be
            # a loss, so we cannot say that a move loses.
            return
        state, played_move = self.history.states[number - 1], self.history.moves[number - 1]
        losing_moves = set()
        for move, (value, _distance) in self.engine.immediate_outcomes(state).items():
            if worth_to(self.mover(number), value) < 0:
                losing_moves.add(move)
        defences = [move for move in game.moves(state) if move not in losing_moves]
        if defences and played_move in losing_moves:
            self.defences[number] = defences
            self.was_best[number] = False

    def _find_value(self, scheduler: Scheduler, number: int) -> None:
        """Prove the value after the move with this number, and queue the tasks that need it."""
        self.values[number] = self.engine.value(self.history.states[number])
        # This value is the one after move `number` and the one before move `number + 1`. Each of
        # those moves can be judged once the values before it and after it are both known.
        for move_number in (number, number + 1):
            if move_number - 1 in self.values and move_number in self.values:
                state, move = self.history.played[move_number - 1]
                self._was_mistake[move_number] = self.engine.is_mistake(state, move)
                scheduler.add(partial(self._find_whether_best, move_number), REVIEW_WEIGHT)

    def _find_whether_best(self, number: int) -> None:
        engine = self.engine
        state, move = self.history.played[number - 1]
        was_best = False if self.is_mistake(number) else engine.is_best(state, move)
        self.was_best[number] = was_best
        if was_best is False and self.mover(number) != CHANCE:
            self.better[number] = BetterMoves(engine.best_moves(state), engine.distance(state))


class Solution:
    """What has been proved about the current position of a history.

    Each `compute_` method fills in some of the fields, and returns quietly when the time runs out.
    The heuristic is used only to guess a move when the value is not proved in time. Without a
    heuristic, the exact search gets all of the time.
    """

    #: How many moves ahead the search looks. None means to the end of the game. Only the subclass
    #: `EstimatedSolution`, which is used for --depth, sets a number.
    depth: int | None = None

    def __init__(
        self, history: History, engine: Engine, heuristic: Heuristic | None = None
    ) -> None:
        self.history = history
        self.engine = engine
        self.heuristic = heuristic
        self.game = history.game
        self.state = history.state
        self.moves = self.game.moves(self.state)

        self.value: Value | None = None
        #: The number of moves in the line of play. It stays None if best play never ends.
        self.distance: int | None = None
        #: Why the line of play stops: for example, at a leaf, or because a position repeats.
        self.ending: Ending | None = None
        #: Each state of the line of play, with the move that is made from it.
        self.line: list[tuple[AnyState, AnyMove]] | None = None
        #: With `--unknown x`, the answer for each range of x. Otherwise this is empty.
        self.cases: Sequence[Case] = ()

        #: Whether each move is best. With `--unknown x`, None means that the answer depends on x.
        self.is_best: dict[AnyMove, bool | None] = {}
        self.move_values: dict[AnyMove, Value] = {}
        #: The length of the line of play that starts with each move, counting the move itself.
        self.move_distances: dict[AnyMove, int] = {}
        #: Why the line of play that starts with each move stops.
        self.move_endings: dict[AnyMove, Ending] = {}

        #: The move that looked best a few moves ahead, if the value was not proved in time.
        self.guess: Guess | None = None
        #: Whether a guess may still be made. We guess only once. A caller that does not want a
        #: guess can set this to False.
        self.may_guess = True
        # The error message, if the user's code failed during the search for a guess.
        self._guess_error = ""

        self.review = Review(history, engine)
        self._scheduler = Scheduler(engine.clock)
        self._has_added_tasks = False

    @property
    def turn(self) -> str | None:
        """The name of the player to move, or None if the game is finished."""
        return self.history.notation.mover(self.state) if self.moves else None

    @property
    def winner(self) -> int:
        """Who wins with best play: +1 for Max, -1 for Min, or 0 for a draw or an unknown value."""
        if not self.moves:
            return self.game.winner(self.state)
        return 0 if self.value is None else sign(self.value)

    @property
    def best_moves(self) -> list[AnyMove]:
        """All the best moves. The list is empty until every move has been judged."""
        if len(self.is_best) < len(self.moves):
            return []
        return [move for move in self.moves if self.is_best[move]]

    def compute_value(self) -> None:
        """Prove only the position's value."""
        with self.engine.until_time_is_up():
            self.value, self.cases = self.engine.value(self.state), self.engine.cases(self.state)

    def compute_best_moves(self) -> None:
        """Prove only the position's value, its distance and its best moves."""
        engine = self.engine
        with self._guessing_if_time_runs_out():
            self.value = engine.value(self.state)
            self.distance, self.ending = self._distance_and_ending(self.state)
            judge_move = partial(engine.is_best, self.state)
            for move, is_best in easiest_first(engine.clock, judge_move, self.moves):
                self.is_best[move] = is_best

    def compute_headline(self) -> None:
        """Prove what the first sentence on the screen needs, so that it can be shown early.

        This starts the work of `compute_all`, and stops as soon as the value is known. It adds the
        distance if a very short search finds it.
        """
        with self._guessing_if_time_runs_out():
            self._add_first_tasks(with_review=True)
            self._scheduler.run(until=lambda: self.value is not None)
            result = self.engine.clock.attempt_briefly(self._distance_and_ending, self.state)
            if result is not None:
                self.distance, self.ending = result

    def compute_all(self, with_review: bool = True) -> None:
        """Prove every field, continuing from `compute_headline` if that was called."""
        with self._guessing_if_time_runs_out():
            self._add_first_tasks(with_review)
            self._scheduler.run()

    def notes(self) -> list[str]:
        """Return the notes that a command prints after its answer."""
        notes = self.engine.notes(self.state)
        if self._guess_error:
            notes.append(f"No move could be guessed. {self._guess_error}")
        elif self.value is None and self.heuristic is None and self.game.traits.is_user_defined:
            notes.append(
                "To get a good move in a game this large, add a method estimate(self, state) that "
                "scores a position for Max.\nThen you can also use --depth N."
            )
        return notes

    @contextmanager
    def _guessing_if_time_runs_out(self) -> Iterator[None]:
        """Run the block until the time is up. If the value is still unknown, guess a move."""
        clock = self.engine.clock
        seconds = GUESS_SHARE * clock.seconds
        # As long as a guess is needed, the block is stopped this many seconds before the limit.
        with clock.reserving(seconds, self._needs_guess), self.engine.until_time_is_up():
            yield
        if clock.expired:
            self.find_guess(seconds)

    def _needs_guess(self) -> bool:
        if self.heuristic is None or self.value is not None or not self.may_guess:
            return False
        # A guess searches to depth 1, then to depth 2, and so on, so it needs estimates on every
        # level. A tree that the user wrote out may have no estimates on some levels.
        if self.game.traits.is_written_tree:
            return False
        return bool(self.moves) and self.game.turn(self.state) != CHANCE

    def find_guess(self, seconds: float) -> None:
        """If the value is not known, search as deeply as the seconds allow and set `guess`."""
        if self.heuristic is None or not self._needs_guess():
            return
        self.may_guess = False
        clock = Clock(seconds)
        # Check the time at every position, because there is little time and a user's game may be
        # slow to examine even one position.
        clock.nodes_between_checks = 1
        deepening = IterativeDeepening(
            Lookahead(self.game, self.heuristic, clock),
            self.state,
            self._moves_not_proved_to_lose(),
            max_depth=LONGEST_GAME if self.depth is None else self.depth,
        )
        try:
            with suppress(OutOfTimeError), self.game.timed_by(clock):
                deepening.deepen()
        except InputError as error:
            # The heuristic has failed. If the user chose that heuristic with --eval, the failure is
            # an ordinary error.
            if not self.heuristic.is_part_of_users_game:
                raise
            # The heuristic is the game's own `estimate` method, which we use by default. The user
            # asked for a value and not for a guess, so the bug goes in a note and is not fatal.
            self._guess_error = str(error)
        self.guess = deepening.guess

    def _moves_not_proved_to_lose(self) -> list[AnyMove]:
        max_payoff = self.game.traits.max_payoff
        worst_value = -max_payoff if self.game.turn(self.state) == MAX else max_payoff
        return [move for move in self.moves if self.move_values.get(move) != worst_value]

    def _add_first_tasks(self, with_review: bool) -> None:
        """Queue the first tasks. Each of them queues the tasks that depend on its result."""
        if self._has_added_tasks:
            return
        self._has_added_tasks = True
        # These outcomes need no search, so they are known however short the time limit is.
        for move, (value, distance) in self.engine.immediate_outcomes(self.state).items():
            self.move_values[move] = value
            self.move_distances[move] = distance
        self._scheduler.add(self._find_value, self._position_weight)
        for group in self._move_groups:
            self._scheduler.add(partial(self._find_move_value, group), MOVE_WEIGHT)
        if with_review:
            self.review.add_tasks(self._scheduler)

    @property
    def _position_weight(self) -> int:
        """The weight of a task about the position itself, which outweighs the tasks about moves."""
        moves_weight = IMPORTANT_MOVE_WEIGHT * len(self._move_groups)
        review_weight = REVIEW_WEIGHT * len(self.history.moves)
        return moves_weight + review_weight + 1

    @cached_property
    def _move_groups(self) -> list[MoveGroup]:
        """The legal moves, grouped so that the moves of one group lead to symmetric states."""
        moves_by_key = defaultdict(list)
        for move in self.moves:
            child = self.game.result(self.state, move)
            moves_by_key[self.game.canonical(child)].append(move)
        return list(moves_by_key.values())

    def _find_value(self) -> None:
        self.value, self.cases = self.engine.value(self.state), self.engine.cases(self.state)
        # The solver may know which move proved a win. That move has the position's value.
        proving_move = self.engine.proving_move(self.state) if self.moves else None
        if proving_move is not None:
            self.move_values[proving_move] = self.value
        # If even the best move gives the mover the worst possible payoff, then every move does.
        worst_possible = -self.game.traits.max_payoff
        if worth_to(self.game.turn(self.state), self.value) == worst_possible:
            self.move_values |= dict.fromkeys(self.moves, self.value)
        self._scheduler.add(self._find_distance, self._position_weight)

    def _find_distance(self) -> None:
        self.distance, self.ending = self._distance_and_ending(self.state)
        # If the best move depends on the x of --unknown, there is no single line of play to find.
        if self.ending is not Ending.UNKNOWN:
            self._scheduler.add(self._find_line, self._position_weight)
        for group in self._move_groups:
            self._scheduler.add(partial(self._find_whether_best, group), IMPORTANT_MOVE_WEIGHT)

    def _find_line(self) -> None:
        self.line = list(self.engine.line(self.state))

    def _find_whether_best(self, group: MoveGroup) -> None:
        is_best = self.engine.is_best(self.state, group[0])
        self.is_best |= dict.fromkeys(group, is_best)
        if not is_best or self.value is None:
            return
        if not self.game.traits.is_zero_sum:
            # The option --players gives each player a separate payoff. A best move then keeps the
            # mover's payoff, but may change the other payoffs.
            return
        self.move_values |= dict.fromkeys(group, self.value)
        is_draw = not self.value
        if is_draw or not self.game.traits.distance_breaks_ties:
            # The players do not care how long the game lasts, so best moves may differ in distance.
            return
        # Every best move wins soonest or loses latest, so every best move has the same distance.
        if self.distance:
            self.move_distances |= dict.fromkeys(group, self.distance)

    def _find_move_value(self, group: MoveGroup) -> None:
        child = self.game.result(self.state, group[0])
        known_values = [self.move_values[move] for move in group if move in self.move_values]
        value = known_values[0] if known_values else self.engine.value(child)
        self.move_values |= dict.fromkeys(group, value)
        move_wins = worth_to(self.game.turn(self.state), value) > 0
        weight = IMPORTANT_MOVE_WEIGHT if move_wins else MOVE_WEIGHT
        self._scheduler.add(partial(self._find_move_distance, group, child), weight)

    def _find_move_distance(self, group: MoveGroup, child: AnyState) -> None:
        distance = self.move_distances.get(group[0])
        if distance is None:
            distance = 1 + self.engine.distance(child)
        ending = self.engine.ending(child)
        self.move_endings |= dict.fromkeys(group, ending)
        if ending.has_a_distance:
            self.move_distances |= dict.fromkeys(group, distance)

    def _distance_and_ending(self, state: AnyState) -> tuple[int | None, Ending]:
        distance = self.engine.distance(state)
        ending = self.engine.ending(state)
        if not ending.has_a_distance:
            return None, ending
        return distance, ending
