"""The positions that a program is audited in: all of them, or a fixed sample of a large game."""

from collections.abc import Container, Iterator
from itertools import islice
from random import Random

from minmax_cli.core.game import AnyState
from minmax_cli.core.rules import AnyRules
from minmax_cli.core.values import Player
from minmax_cli.search.engine import Engine

MOST_POSITIONS = 20_000
SAMPLE = 500
SAMPLED_GAMES = 200
SAMPLE_NODES = 200_000  # over the square of a position's moves, since those nodes are slower too


def every_position(game: AnyRules, root: AnyState) -> list[AnyState] | None:
    """The unfinished states, from the end of the game. None if there are too many."""
    seen, found = {root}, [root]
    for state in found:
        for move in game.moves(state):
            if (child := game.result(state, move)) not in seen:
                seen.add(child)
                found.append(child)
        if len(seen) > MOST_POSITIONS:
            return None
    return [state for state in reversed(found) if not game.is_leaf(state)]


def allowance(game: AnyRules, state: AnyState) -> int:
    """The nodes for a proof in a sample. Counting them makes the sample the same on every run."""
    return max(SAMPLE_NODES // len(game.moves(state)) ** 2, 500)


def sample(engine: Engine, root: AnyState, sides: Container[Player]) -> Iterator[AnyState]:
    """The last positions of random games, as far back as their best moves can be proved."""
    game, seen = engine.game, set()
    for states in islice(random_games(game, root, Random(0)), SAMPLED_GAMES):
        for state in [s for s in reversed(states) if game.turn(s) in sides][:6]:
            if engine.clock.attempt(allowance(game, state), engine.best_moves, state) is None:
                break
            if state not in seen:
                seen.add(state)
                yield state
                if len(seen) == SAMPLE:
                    return


def random_games(
    game: AnyRules, root: AnyState, rng: Random, avoid_ending: bool = False
) -> Iterator[list[AnyState]]:
    """The unfinished states of one game after another."""
    while True:
        states, state = [], root
        while moves := game.moves(state):
            states.append(state)
            for _ in range(8 if avoid_ending else 1):
                child = game.result(state, moves[int(rng.random() * len(moves))])
                if not game.is_leaf(child):
                    break
            state = child
        yield states
