"""Choose the positions in which a program is audited.

A small game is audited in every position. A large game is audited on a sample from the ends of
random games, where the engine can still prove the best moves. The sample is the same on every run.
With --depth, `depth_judge.py` takes the sample instead, from all stages of the random games.
"""

from collections.abc import Container, Iterator, Sequence
from itertools import islice, pairwise
from random import Random

from minmax_cli.engine.endless import LONGEST_GAME
from minmax_cli.engine.engine import Engine
from minmax_cli.engine.history import History
from minmax_cli.engine.rules import AnyRules
from minmax_cli.game import AnyMove, AnyState, Player

MAX_LISTED_POSITIONS = 20_000

SAMPLE_SIZE = 500
SAMPLED_GAMES = 200
SAMPLED_POSITIONS_PER_GAME = 6

# How much work the engine may do to prove one position's best moves (see `proof_node_limit`).
PROOF_EFFORT = 200_000
MIN_PROOF_NODES = 500
# To make a random game long, we try up to this many moves to find one that does not end the game.
TRIES_TO_CONTINUE = 8

#: The moves that lead from the audit's starting position, `root`, to a later position.
MovePath = tuple[AnyMove, ...]


def count_marks(history: History, state: AnyState) -> int:
    """Return the number of Xs and Os on the board. A game with no board has none."""
    cells = "".join(history.notation.grid(state))
    return cells.count("X") + cells.count("O")


def list_positions(game: AnyRules, root: AnyState) -> list[AnyState] | None:
    """Return every unfinished position, or None if there are too many.

    The positions that are furthest from `root` come first.
    """
    seen = {root}
    states = [root]
    # The list grows while we loop over it, which makes the search breadth-first.
    for state in states:
        for move in game.moves(state):
            child = game.result(state, move)
            if child not in seen:
                seen.add(child)
                states.append(child)
        if len(seen) > MAX_LISTED_POSITIONS:
            return None
    return [state for state in reversed(states) if not game.is_leaf(state)]


def proof_node_limit(game: AnyRules, state: AnyState) -> int:
    """Return how many nodes the engine may search for one sampled position.

    The limit counts nodes and not seconds, so that the sample is the same on every machine. A
    position with many moves gets fewer nodes, because each of its nodes is slower.
    """
    return max(PROOF_EFFORT // len(game.moves(state)) ** 2, MIN_PROOF_NODES)


def sample_positions(
    engine: Engine, root: AnyState, sides: Container[Player]
) -> Iterator[AnyState]:
    """Yield the last positions of random games, as far back as their best moves can be proved."""
    game = engine.game
    seen = set()
    for states in islice(random_games(game, root, Random(0)), SAMPLED_GAMES):
        latest_first = [state for state in reversed(states) if game.turn(state) in sides]
        for state in latest_first[:SAMPLED_POSITIONS_PER_GAME]:
            node_limit = proof_node_limit(game, state)
            is_too_hard = engine.clock.attempt(node_limit, engine.best_moves, state) is None
            if is_too_hard:
                # The earlier positions of this game would be harder still.
                break
            if state not in seen:
                seen.add(state)
                yield state
                if len(seen) == SAMPLE_SIZE:
                    return


def random_games(
    game: AnyRules, root: AnyState, rng: Random, prefer_long_games: bool = False
) -> Iterator[list[AnyState]]:
    """Yield random games without end, each as the list of its unfinished positions.

    With `prefer_long_games`, we try to avoid a move that ends the game. Some games can go on for
    ever, so a game is cut off after LONGEST_GAME moves.
    """
    tries = TRIES_TO_CONTINUE if prefer_long_games else 1
    while True:
        states: list[AnyState] = []
        state = root
        while len(states) < LONGEST_GAME:
            moves = game.moves(state)
            if not moves:
                break
            states.append(state)
            for _ in range(tries):
                child = game.result(state, moves[pick_index(rng, len(moves))])
                if not game.is_leaf(child):
                    break
            state = child
        yield states


def pick_index(rng: Random, length: int) -> int:
    """Return a random index into a list of this length."""
    # Only `random()` is promised to give the same numbers in every version of Python.
    return int(rng.random() * length)


def moves_along(game: AnyRules, states: Sequence[AnyState]) -> MovePath:
    """Return the moves that lead from each of these states to the next."""
    return tuple(
        next(move for move in game.moves(state) if game.result(state, move) == child)
        for state, child in pairwise(states)
    )
