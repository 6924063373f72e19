"""The answers against which `audit --depth N` judges a program.

A program that looks only N moves ahead cannot always find the move that is truly best. So it is
compared with our own search to the same depth, in `engine/lookahead.py`. A move is right if its
estimate equals the best estimate. Estimates prove nothing about who wins, so such an audit never
says whether the program can be beaten.

An `Audit` (see `judge.py`) asks a `DepthJudge` for the best moves. In a large game it also asks
for a sample of positions.
"""

from collections.abc import Container, Iterator, Mapping
from itertools import islice
from math import isclose
from random import Random

from minmax_cli.audit.positions import MovePath, moves_along, pick_index, random_games
from minmax_cli.engine.clock import Clock
from minmax_cli.engine.heuristic import Heuristic
from minmax_cli.engine.lookahead import Lookahead
from minmax_cli.engine.rules import AnyRules
from minmax_cli.game import AnyMove, AnyState, Player, Value

SAMPLE_SIZE = 200
MAX_SAMPLED_GAMES = 1000
# These limits count the nodes of our own search, and not seconds, so that the sample is the same on
# every machine. A deeper search therefore gets a smaller sample.
MAX_NODES_PER_POSITION = 500_000
MAX_NODES_PER_SAMPLE = 1_500_000
# The most nodes to spend on checking one guess about a faulty program (see `agrees_with_all`).
MAX_NODES_PER_GUESS = 1_500_000
# A program that computes with floats cannot tell apart two estimates that are as close as this.
MAX_ROUNDING_ERROR = 1e-12


class DepthJudge:
    """Gives the best moves and the estimates of a search to one depth, with one heuristic."""

    def __init__(self, game: AnyRules, heuristic: Heuristic, depth: int) -> None:
        self.game = game
        self.heuristic = heuristic
        self.depth = depth
        #: Counts the nodes that our search visits, and can stop the search at a limit.
        self._clock = Clock()
        self._lookahead = Lookahead(game, heuristic, self._clock)
        self._best_moves: dict[AnyState, list[AnyMove]] = {}
        #: For each sampled position, the moves that lead to it.
        self.sample_paths: dict[AnyState, MovePath] = {}
        #: The positions that were left out of the sample, because they needed too many nodes.
        self.left_out: set[AnyState] = set()

    def best_moves(self, state: AnyState) -> list[AnyMove]:
        """Return every move whose estimate equals the best estimate."""
        if state not in self._best_moves:
            self._best_moves[state] = self._lookahead.best_moves(state, self.depth)
        return self._best_moves[state]

    def is_best(self, state: AnyState, move: AnyMove) -> bool:
        """Check whether a move has the best estimate, apart from any error in rounding."""
        if move in self.best_moves(state):
            return True
        estimate, best = self.move_estimate(state, move), self.best_estimate(state)
        if isinstance(estimate, int) and isinstance(best, int):
            # Integers have no rounding error.
            return False
        return isclose(estimate, best, rel_tol=MAX_ROUNDING_ERROR, abs_tol=MAX_ROUNDING_ERROR)

    def best_estimate(self, state: AnyState) -> Value:
        return self._lookahead.estimate(state, self.depth)

    def move_estimate(self, state: AnyState, move: AnyMove) -> Value:
        return self._lookahead.move_estimate(state, self.depth, move)

    def sample_positions(self, root: AnyState, sides: Container[Player]) -> Iterator[AnyState]:
        """Yield positions from all stages of the game, until we have enough or run out of nodes.

        `sides` are the sides that the program plays, and one of them is to move in each position. A
        position is left out if our search of it needs too many nodes.
        """
        nodes_used = 0
        seen: set[AnyState] = set()
        for states in self._games_up_to_a_choice(root, sides):
            state = states[-1]
            if state in seen:
                continue
            seen.add(state)
            nodes_before = self._clock.nodes
            # `attempt` gives None if the search needs more nodes than the limit.
            best_moves = self._clock.attempt(MAX_NODES_PER_POSITION, self.best_moves, state)
            nodes_used += self._clock.nodes - nodes_before
            if best_moves is None:
                self.left_out.add(state)
            else:
                self.sample_paths[state] = moves_along(self.game, states)
                yield state
            if len(seen) == SAMPLE_SIZE or nodes_used > MAX_NODES_PER_SAMPLE:
                return

    def _games_up_to_a_choice(
        self, root: AnyState, sides: Container[Player]
    ) -> Iterator[list[AnyState]]:
        """Yield the states of random games, each stopping where the program has a choice of moves.

        The first game stops at the program's first choice. Each other game stops at a random one.
        """
        game, rng = self.game, Random(0)
        for number, states in enumerate(islice(random_games(game, root, rng), MAX_SAMPLED_GAMES)):
            indexes_with_a_choice = [
                index
                for index, state in enumerate(states)
                if game.turn(state) in sides and len(game.moves(state)) > 1
            ]
            if indexes_with_a_choice:
                picked = 0 if number == 0 else pick_index(rng, len(indexes_with_a_choice))
                last = indexes_with_a_choice[picked]
                yield states[: last + 1]

    def agrees_with_all(self, moves: Mapping[AnyState, AnyMove]) -> bool:
        """Check that the given move is a best move in each position.

        This tests a guess about a faulty program, such as "it really searches to depth 3". The
        answer is also False if the check needs too many nodes.
        """

        def are_all_best(states: list[AnyState]) -> bool:
            return all(self.is_best(state, moves[state]) for state in states)

        return bool(self._clock.attempt(MAX_NODES_PER_GUESS, are_all_best, list(moves)))
