"""Choose the computer's moves in `play`.

`Match` calls `Opponent.choose`, which always returns a move within the time limit.

Normally the opponent uses the *exact search*, which looks to the end of the game. That search first
finds a move that *keeps the value*: a won position stays won, and a drawn position stays drawn. If
time allows, the search then finds a *best* move, which also wins soonest or loses latest.

The opponent chooses differently in these cases:

- With --depth, the opponent looks that many moves ahead. A *heuristic* estimates the value of each
  position at that depth.
- The easy opponent looks only one move ahead.
- The medium opponent looks only two moves ahead on half of its turns. It plays its other turns at
  full strength.
- If the user wrote the game's rules in Python, the exact search shares the time with *iterative
  deepening*, which looks one move ahead, then two, and so on. The two searches also share the time
  if the user picks a heuristic with --eval, but gives no --depth.
- On a board that is too large to solve, a search for forced wins decides (`threat_search.py`).

A player is a number: Max is +1 and Min is -1. So `-player` is the other player, and
`player * value` is a value from that player's side.
"""

from contextlib import suppress
from functools import partial
from random import Random
from typing import NamedTuple

from minmax_cli.engine.deepening import IterativeDeepening
from minmax_cli.engine.engine import Engine
from minmax_cli.engine.heuristic import Heuristic, default_heuristic
from minmax_cli.engine.lookahead import Lookahead
from minmax_cli.engine.scheduler import Scheduler, easiest_first
from minmax_cli.engine.values import sign
from minmax_cli.errors import OutOfTimeError, TooLargeError
from minmax_cli.game import CHANCE, AnyMove, AnyState, Value
from minmax_cli.play.threat_search import ThreatSearch

# For each strength, the probability that the opponent tries to find a best move. Otherwise it
# looks only one or two moves ahead (see `_choose_casually`).
FULL_EFFORT_PROBABILITY = {"perfect": 1.0, "medium": 0.5, "easy": 0.0}

# Before the exact search, a few promising moves each get a short search to see if they lose. A
# *node* is one position that a search visits.
QUICK_CHECK_MOVES = 12
QUICK_CHECK_NODES = 60

# When the exact search and iterative deepening share the time, the exact search gets this many
# nodes for each node that deepening gets.
EXACT_SEARCH_WEIGHT = 3
# Iterative deepening adds this bonus to a win, so that a real win scores more than any estimate.
WIN_BONUS = 10**9


class Choice(NamedTuple):
    """The move that the computer has chosen."""

    move: AnyMove
    #: Whether to announce the move as "unproved". That happens if the search could not prove that
    #: the move keeps the value. With --depth, it happens if the search did not reach that depth.
    unproved: bool = False


class Opponent:
    """The computer player. It also makes the moves of chance, such as the roll of a die."""

    def __init__(
        self,
        engine: Engine,
        strength: str,
        seed: int | None,
        heuristic: Heuristic | None = None,
        depth: int | None = None,
    ) -> None:
        self.engine = engine
        self.game = engine.game
        #: The value of --opponent: "perfect", "medium" or "easy".
        self.strength = strength
        #: The heuristic of --eval, or else the game's default. Some games have no default, so this
        #: may be None. With --depth, the command makes sure that there is a heuristic.
        self.heuristic = heuristic or default_heuristic(self.game)
        #: The value of --depth.
        self.depth = depth
        # A *written tree* is a game tree that the user typed out, such as [[3, 12], [2, 4]]. We
        # never use deepening on a written tree. The tree is small enough to solve, and its upper
        # levels may lack the estimated values that deepening needs.
        traits = self.game.traits
        can_use_chosen_heuristic = heuristic is not None and not traits.is_written_tree
        # `is_user_defined` means that the user wrote the game's rules in Python.
        self._uses_exact_and_deepening = traits.is_user_defined or can_use_chosen_heuristic
        self._random = Random(seed)

    @property
    def name(self) -> str:
        """What the screen calls this opponent: "strongest", "medium", "easy" or "depth-3".

        The screen never says "perfect". It names the opponent before the first move, when nobody
        knows yet whether each best move can be proved within the time limit.
        """
        if self.depth is not None:
            return f"depth-{self.depth}"
        return "strongest" if self.strength == "perfect" else self.strength

    def choose(self, state: AnyState) -> Choice:
        """Choose a move in an unfinished position."""
        moves = list(self.game.moves(state))
        if self.game.turn(state) == CHANCE:
            weights = [float(self.game.probability(state, move)) for move in moves]
            return Choice(self._random.choices(moves, weights)[0])

        # The searches take the first of several equally good moves. Shuffling makes games vary.
        self._random.shuffle(moves)
        # This random move is played only if the time runs out before any search has an answer.
        choice = Choice(moves[0], unproved=True)
        # The adviser knows the game's rules of thumb, such as which boards are too large to solve.
        adviser = self.engine.adviser
        with self.engine.until_time_is_up():
            if self.depth is not None:
                choice = self._choose_at_depth(state, moves, self.depth)
            elif self._random.random() >= FULL_EFFORT_PROBABILITY[self.strength]:
                choice = self._choose_casually(state, moves)
            elif self._uses_exact_and_deepening:
                choice = self._choose_by_exact_and_deepening(state, moves)
            elif adviser.is_out_of_reach(state):
                choice = self._choose_by_threat_search(state)
            else:
                choice = self._choose_by_exact_search(state, moves)
        return choice

    def _choose_at_depth(self, state: AnyState, shuffled: list[AnyMove], depth: int) -> Choice:
        """Choose a move by looking `depth` moves ahead, or fewer if the time runs out."""
        assert self.heuristic is not None
        lookahead = Lookahead(self.game, self.heuristic, self.engine.clock)
        if self.game.traits.is_written_tree:
            # Deepening would need estimates on the upper levels, and the tree may have none there.
            # So we do a single search to the full depth.
            return Choice(lookahead.choose(state, depth, shuffled).move)

        deepening = IterativeDeepening(lookahead, state, shuffled, max_depth=depth)
        with suppress(OutOfTimeError):
            deepening.deepen()
        # The guess is the move that the deepest finished search prefers.
        if deepening.guess is None:
            return Choice(shuffled[0], unproved=True)
        return Choice(deepening.guess.move, unproved=deepening.guess.depth < depth)

    def _choose_casually(self, state: AnyState, shuffled: list[AnyMove]) -> Choice:
        """Win at once if possible, and otherwise play a random move that does not plainly lose.

        For the easy opponent, a move plainly loses only if it ends the game with a loss. For the
        medium opponent, a move also plainly loses if the other player can then win with one reply.
        """
        winning_moves = self.game.winning_moves(state)
        if winning_moves:
            return Choice(self._random.choice(winning_moves))
        for move in shuffled:
            if self.strength == "easy":
                plainly_loses = self._loses_at_once(state, move)
            else:
                plainly_loses = self._loses_within_one_reply(state, move)
            if not plainly_loses:
                return Choice(move)
        return Choice(shuffled[0])

    def _choose_by_exact_and_deepening(self, state: AnyState, shuffled: list[AnyMove]) -> Choice:
        """Alternate between the exact search and iterative deepening, and prefer the exact answer.

        Both searches are needed, because we cannot know whether the game is small enough to be
        solved.
        """
        heuristic = Heuristic("wins first", self._score_with_wins_first)
        lookahead = Lookahead(self.game, heuristic, self.engine.clock)
        # If the user's game is slow to run, the exact search may use all the time before deepening
        # gets any. So first look one move ahead, to be sure of having a sensible move.
        first_guess = lookahead.choose(state, 1, shuffled)
        # Deepening stops early at a score beyond `decisive`, which means a real win or loss.
        deepening = IterativeDeepening(lookahead, state, shuffled, decisive=WIN_BONUS)
        proved: Choice | None = None

        def guessed_move() -> AnyMove:
            if deepening.guess is None:
                return first_guess.move
            return deepening.guess.move

        def find_move_that_keeps_value() -> None:
            nonlocal proved
            # If the game proves too large to solve, this task ends and deepening goes on alone.
            with suppress(TooLargeError):
                # The move that deepening prefers is the most likely to succeed, so try it first.
                for move in [guessed_move(), *shuffled]:
                    if self.engine.keeps_value(state, move):
                        proved = Choice(move)
                        return

        scheduler = Scheduler(self.engine.clock)
        scheduler.add(deepening.deepen)
        scheduler.add(find_move_that_keeps_value, EXACT_SEARCH_WEIGHT)
        with suppress(OutOfTimeError, TooLargeError):
            scheduler.run(until=lambda: proved is not None)
            if proved is not None:
                # Spend any time that is left on finding a move that is also best.
                proved = Choice(self._find_best_move(state, shuffled))
        if proved is None:
            return Choice(guessed_move(), unproved=True)
        return proved

    def _score_with_wins_first(self, state: AnyState) -> Value:
        """Score a position for deepening. With no heuristic, every unfinished game scores 0."""
        if self.game.is_leaf(state):
            payoff = self.game.payoff(state)
            return payoff + sign(payoff) * WIN_BONUS
        if self.heuristic is None:
            return 0
        if self.heuristic.name == "given":
            # "given" is the name of the heuristic that uses the game's own `estimate`. Calling that
            # method directly is faster than `score`, which would check again whether the game is
            # over.
            return self.game.estimate(state)
        return self.heuristic.score(state)

    def _choose_by_threat_search(self, state: AnyState) -> Choice:
        search = ThreatSearch(self.engine, state)
        with suppress(OutOfTimeError):
            search.run()
        return Choice(search.move, unproved=not search.has_forced_win)

    def _choose_by_exact_search(self, state: AnyState, shuffled: list[AnyMove]) -> Choice:
        """Find a best move in four stages, each slower and better than the stage before.

        If the time runs out, the result of the last finished stage is played. Stages 1 and 2 do not
        check that a move keeps the value, so they mark every choice as unproved.
        """
        # Stage 1: rank the moves, with the most promising first, and pick one without any search.
        winning_moves = self.game.winning_moves(state)
        if winning_moves:  # These moves win at once, so no other move needs to be considered.
            ranked = winning_moves
            choice = Choice(ranked[0], unproved=True)
        else:
            ranked = list(self.engine.adviser.promising_moves(state))
            choice = Choice(self._first_move_that_may_win(state, ranked), unproved=True)

        with suppress(OutOfTimeError):
            # Stage 2: the most promising move that a short search cannot show to lose.
            for move in ranked[:QUICK_CHECK_MOVES]:
                if not self._is_quickly_shown_to_lose(state, move):
                    choice = Choice(move, unproved=True)
                    break

            # Stage 3: a move that keeps the value.
            if self._gets_worst_payoff(state):
                # No move can make the value worse, so the move that we have keeps the value.
                choice = Choice(choice.move, unproved=False)
            else:
                keeps_value = partial(self.engine.keeps_value, state)
                # `easiest_first` tests all the moves side by side, and yields each answer as soon
                # as it is found. So a hard proof does not hold up an easy one.
                for move, keeps in easiest_first(self.engine.clock, keeps_value, ranked):
                    if keeps:
                        choice = Choice(move)
                        break

            # Stage 4: a best move.
            choice = Choice(self._find_best_move(state, shuffled))
        return choice

    def _first_move_that_may_win(self, state: AnyState, ranked: list[AnyMove]) -> AnyMove:
        """Return the first move that may still lead to a win, or else the first move of all."""
        # `immediate_outcomes` holds the moves whose result is known without a search. The caller
        # has found that no move wins at once, so each of these moves draws or loses.
        draws_and_losses = self.engine.immediate_outcomes(state)
        for move in ranked:
            if move not in draws_and_losses and not self._loses_within_one_reply(state, move):
                return move
        return ranked[0]

    def _find_best_move(self, state: AnyState, moves: list[AnyMove]) -> AnyMove:
        """Test all the moves side by side, and return the first that is proved to be best."""
        answers = easiest_first(self.engine.clock, partial(self.engine.is_best, state), moves)
        return next(move for move, is_best in answers if is_best)

    def _gets_worst_payoff(self, state: AnyState) -> bool:
        """Solve the position, and check whether its value is the worst possible for the mover."""
        value_to_mover = self.game.turn(state) * self.engine.value(state)
        return value_to_mover == -self.game.traits.max_payoff

    def _loses_at_once(self, state: AnyState, move: AnyMove) -> bool:
        """Check whether the move itself ends the game with a loss, as it can with --misere."""
        child = self.game.result(state, move)
        return self.game.is_leaf(child) and self.game.winner(child) == -self.game.turn(state)

    def _loses_within_one_reply(self, state: AnyState, move: AnyMove) -> bool:
        """Check whether the move loses at once, or lets the other player win with one reply."""
        child = self.game.result(state, move)
        other_player = -self.game.turn(state)
        other_player_replies = (
            not self.game.is_leaf(child) and self.game.turn(child) == other_player
        )
        if not other_player_replies:
            return self._loses_at_once(state, move)
        return bool(self.game.winning_moves(child))

    def _is_quickly_shown_to_lose(self, state: AnyState, move: AnyMove) -> bool:
        if self._loses_within_one_reply(state, move):
            return True
        child = self.game.result(state, move)
        # The value is None if finding it would take more nodes than we allow.
        value = self.engine.clock.attempt(QUICK_CHECK_NODES, self.engine.value, child)
        return value is not None and self.game.turn(state) * value < 0
