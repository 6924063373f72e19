"""The chance vertices whose sums `value` writes out."""

from contextlib import suppress
from typing import NamedTuple

from minmax_cli.engine.solution import Solution
from minmax_cli.engine.steps import Path
from minmax_cli.engine.values import CHANCE, Value
from minmax_cli.errors import OutOfTimeError
from minmax_cli.game import AnyState

MOST_MOVES = 8


class Expectation(NamedTuple):
    path: Path
    state: AnyState
    total: Value
    values: list[Value]  # of its children


def expectations(solution: Solution) -> list[Expectation]:
    game, found = solution.game, []
    with solution.engine.until_time_is_up():
        for path, state in _nearest_vertices(solution).items():
            if not game.is_leaf(state) and game.turn(state) == CHANCE:
                with suppress(OutOfTimeError):
                    children = [game.result(state, move) for move in game.moves(state)]
                    values = list(map(solution.engine.value, children))
                    found.append(Expectation(path, state, solution.engine.value(state), values))
    return found


def _nearest_vertices(solution: Solution) -> dict[Path, AnyState]:
    """The position, if chance moves there. Otherwise its children, and the end of the line."""
    game, root, line = solution.game, solution.state, solution.line
    if game.turn(root) == CHANCE:
        return {(): root}
    vertices: dict[Path, AnyState] = {
        (move,): game.result(root, move) for move in solution.moves[:MOST_MOVES]
    }
    if line:
        vertices[tuple(move for _, move in line)] = game.result(*line[-1])
    return vertices
