"""Ways to run the product, and a plain search to check it against."""

import json
import os
import shlex
import subprocess
import sys
from functools import cache
from pathlib import Path

from click.testing import CliRunner

from minmax_cli.cli.app import minmax
from minmax_cli.game import CHANCE, MAX, MIN

ROOT = Path(__file__).parent.parent
CASES = ROOT / "tests" / "cases"
COMMAND = [sys.executable, "-m", "minmax_cli"]


def run(line, *more, typed=None, **env):
    """Run a command line in this process. Further arguments are passed as they are."""
    args = [*shlex.split(line), *map(str, more)]
    return CliRunner().invoke(minmax, args, typed, env, catch_exceptions=False, prog_name="minmax")


def out(line, *more, **settings):
    result = run(line, *more, **settings)
    assert result.exit_code == 0, result.stderr
    return result.stdout


def data(line, *more, **settings):
    return json.loads(out(line, *more, "--format", "json", **settings))


def refusal(line, *more, **settings):
    """The message of a command that must be refused, briefly and with no other output."""
    result = run(line, *more, **settings)
    assert (result.exit_code, result.stdout) == (2, "")
    message = result.stderr[result.stderr.index("Error: ") :]
    cause = message.partition("You may have meant:\n")[0].partition("\n\n")[0]
    assert len(cause.splitlines()) <= 2
    assert len(cause) < 400
    return message


def has(found, wanted):
    """Whether some JSON has all that is wanted of it."""
    if isinstance(wanted, dict):
        return all(key in found and has(found[key], wanted[key]) for key in wanted)
    if isinstance(wanted, list):
        return len(found) == len(wanted) and all(map(has, found, wanted))
    return found == wanted


def check_snapshot(name, text):
    path = ROOT / "tests" / "snapshots" / f"{name}.txt"
    if os.environ.get("UPDATE_SNAPSHOTS"):
        path.write_text(text, encoding="utf-8")
    assert text == path.read_text(encoding="utf-8")


def spawn(line, *more, env=None, **settings):
    """Run a command line as a process of its own."""
    settings = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | settings
    args = [*COMMAND, *shlex.split(line), *map(str, more)]
    return subprocess.run(args, env=os.environ | (env or {}), timeout=120, check=False, **settings)


def vertices(vertex):
    """Each vertex of a tree in JSON, depth-first."""
    yield vertex
    for child in vertex["children"]:
        yield from vertices(child)


def states_below(game, root):
    seen, waiting = {root}, [root]
    while waiting:
        state = waiting.pop()
        children = {game.result(state, move) for move in game.moves(state)} - seen
        seen |= children
        waiting += children
    return sorted(seen)


def plain_search(game):
    """A function from a state to its value and distance, straight from their definitions."""

    @cache
    def outcome(state):
        if not game.moves(state):
            return game.payoff(state), 0
        mover = game.turn(state)
        children = [outcome(game.result(state, move)) for move in game.moves(state)]
        if mover == CHANCE:
            shares = [game.probability(state, move) for move in game.moves(state)]
            return sum(p * value for p, (value, _) in zip(shares, children, strict=True)), 0
        value = mover * max(mover * value for value, _ in children)
        distances = [distance + 1 for worth, distance in children if worth == value]
        if not (value and game.traits.distance_breaks_ties):
            return value, distances[0]
        return value, min(distances) if mover * value > 0 else max(distances)

    return outcome


def random_state(rng, board, empty):
    """An unfinished position with about so many empty cells, set up with either player to move."""
    marks, cells = [0, 0], list(range(board.grid.size))
    rng.shuffle(cells)
    for cell in cells:
        side = rng.randrange(2)
        if board.grid.size - (marks[0] | marks[1]).bit_count() > empty:
            for player in side, 1 - side:
                if not board.grid.has_line(marks[player] | 1 << cell):
                    marks[player] |= 1 << cell
                    break
    return *marks, rng.choice([MAX, MIN])


def random_tree(rng, depth=4, payoffs=range(-3, 4)):
    """Nested lists with leaves at every depth, and few enough payoffs to make ties common."""
    return [
        random_tree(rng, depth - 1, payoffs)
        if depth > 1 and rng.random() < 0.7
        else rng.choice(payoffs)
        for _ in range(rng.randint(1, 4))
    ]
