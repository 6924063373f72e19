"""Late positions with known answers, by which a way of calling a program can be judged."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random
from typing import NamedTuple

from minmax_cli.analysis.audit.positions import random_games
from minmax_cli.core.errors import InputError
from minmax_cli.core.game import AnyMove, AnyState
from minmax_cli.core.history import History
from minmax_cli.core.values import MAX, MIN, Player, sign
from minmax_cli.search.engine import Engine

PROBES = 10  # of each sort, for each side
MOST_EMPTY = 5


class Probe(NamedTuple):
    state: AnyState
    right: AnyMove  # the only move that keeps the value
    theirs: Sequence[AnyMove]  # where it has a win, the moves that only the other side would play


def late_states(opening: History, seed: int, games: int) -> Iterator[AnyState]:
    game = opening.game
    for states in islice(random_games(game, opening.state, Random(seed), avoid_ending=True), games):
        yield from (s for s in states[-MOST_EMPTY:] if len(game.moves(s)) <= MOST_EMPTY)


def move_probes(opening: History, engine: Engine) -> dict[Player, list[Probe]]:
    """For each side, positions where it must win and not block, and where it must block."""
    game = opening.game
    found: dict[tuple[Player, bool], dict[AnyState, Probe]] = defaultdict(dict)
    for state in late_states(opening, 0, 1500):
        probes = found[game.turn(state), bool(game.winning_moves(state))]
        if len(probes) < PROBES and (probe := _probe(engine, state)):
            probes[state] = probe
        if sum(map(len, found.values())) == 4 * PROBES:
            break
    sides = {s: [*found[s, True].values(), *found[s, False].values()] for s in (MAX, MIN)}
    if min(map(len, sides.values())) < PROBES // 2:
        raise InputError(
            "This board has too few forced endings to find out how a function reads it.\n"
            "Audit it through --command."
        )
    return {side: Random(0).sample(probes, len(probes)) for side, probes in sides.items()}


def _probe(engine: Engine, state: AnyState) -> Probe | None:
    game = engine.game
    moves, wins = game.moves(state), game.winning_moves(state)
    blocks = [move for move in moves if not game.winning_moves(game.result(state, move))]
    theirs = [move for move in blocks if move not in wins]
    if len(moves) < 2 or (wins and not len(theirs) == 1 < len(moves) - 1):
        return None
    keeping = [move for move in moves if engine.keeps_value(state, move)]
    return Probe(state, keeping[0], theirs if wins else ()) if len(keeping) == 1 else None


def value_probes(opening: History, engine: Engine) -> dict[Player, dict[AnyState, int]]:
    """For each side, some positions of each result, with whom that favours."""
    found: dict[tuple[Player, int], dict[AnyState, int]] = defaultdict(dict)
    for state in late_states(opening, 2, 300):
        result = sign(engine.value(state))
        if len(alike := found[opening.game.turn(state), result]) < PROBES:
            alike[state] = result
    return {side: found[side, MAX] | found[side, 0] | found[side, MIN] for side in (MAX, MIN)}
