"""Check a user's `max_payoff` and `canonical` on every state of a small game.

`max_payoff` declares the largest possible win. The method `canonical` returns a *key* for each
state. Two states may share a key only if they are equivalent, as mirror images are. But it is no
mistake to give two equivalent states different keys.

The solver trusts `max_payoff` and `canonical`. It stops looking when it finds a payoff of
`max_payoff`, and it solves only one of the states that share a key. So a mistake in either gives a
wrong value, and the search itself may never meet the state that would show the mistake.
`checker.py` calls this module before the search starts.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from typing import NamedTuple

from minmax_cli.engine.engine import Engine, create_engine
from minmax_cli.engine.rules import AnyRules, Deadline, Rules
from minmax_cli.engine.values import as_text
from minmax_cli.errors import InputError
from minmax_cli.game import CHANCE, AnyMove, AnyState, Player, Value
from minmax_cli.text import count

# A game is small if it is within both limits. They keep the check to a few hundredths of a second.
MAX_STATES = 1000
MAX_MOVES_IN_ALL_STATES = 5000

# Every state of a game, with the state that each of its moves leads to.
Graph = dict[AnyState, dict[AnyMove, AnyState]]
KeyFunction = Callable[[AnyState], Hashable]


class Mismatch(NamedTuple):
    """Two states that share a key but are not equivalent, and a description of each."""

    first: AnyState
    first_description: str
    second: AnyState
    second_description: str


def list_small_game(game: AnyRules, start: AnyState, clock: Deadline) -> Graph | None:
    """Return all the states that can be reached from the start, or None if there are too many.

    This also checks every leaf, because `game.payoff` rejects a payoff that exceeds `max_payoff`.
    """
    graph: Graph = {start: {}}
    waiting = deque([start])
    moves_left = MAX_MOVES_IN_ALL_STATES
    while waiting:
        clock.check_time()
        state = waiting.popleft()
        moves = game.moves(state)
        if not moves:
            game.payoff(state)  # This raises an error if the payoff exceeds `max_payoff`.
        moves_left -= len(moves)
        if moves_left < 0:
            return None
        for move in moves:
            child = game.result(state, move)
            graph[state][move] = child
            if child not in graph:
                graph[child] = {}
                waiting.append(child)
            if len(graph) > MAX_STATES:
                return None
    return graph


def find_mismatch(game: AnyRules, graph: Graph, key_of: KeyFunction) -> Mismatch | None:
    """Return two states that share a key but differ in value or in the length of the game.

    We first make a quick test on each pair of states that share a key. If they are leaves, they
    must have the same payoff. Otherwise they must have children with the same keys. If every pair
    passes, the keys are correct. That follows by induction, from the leaves upwards.

    A pair of equivalent states can still fail the quick test, because `canonical` is allowed to
    give their children different keys. So when a pair fails, we solve both states without using any
    keys, and compare the results.
    """
    keys = {state: key_of(state) for state in graph}
    first_with_key: dict[Hashable, AnyState] = {}
    suspects = []
    for state, key in keys.items():
        first = first_with_key.setdefault(key, state)
        if first is state:
            continue
        if _signature(game, graph, keys, first) != _signature(game, graph, keys, state):
            suspects.append((first, state))

    engine = create_engine(_GameWithoutKeys(game, graph))
    # A game with both loops and chance cannot be solved. The real search will say so if it matters.
    with suppress(InputError):
        # A difference in value is the clearer evidence, so look for that first.
        for describe in (_describe_value, _describe_distance):
            for first, second in suspects:
                first_text, second_text = describe(engine, first), describe(engine, second)
                if first_text != second_text:
                    return Mismatch(first, first_text, second, second_text)
    return None


def _signature(
    game: AnyRules, graph: Graph, keys: dict[AnyState, Hashable], state: AnyState
) -> object:
    """Return the facts that decide a state's value: its payoff, or the keys of its children."""
    children = graph[state]
    if not children:
        return game.payoff(state)
    if game.turn(state) != CHANCE:
        return {keys[child] for child in children.values()}
    probabilities: dict[Hashable, Value] = defaultdict(int)
    for move, child in children.items():
        probabilities[keys[child]] += game.probability(state, move)
    return probabilities


def _describe_value(engine: Engine, state: AnyState) -> str:
    return f"is worth {as_text(engine.value(state))}"


def _describe_distance(engine: Engine, state: AnyState) -> str:
    # The winner prefers a short game, and the loser a long one. In a draw, nobody has a preference.
    if not engine.distance_matters(engine.value(state)):
        return "is a draw"
    return f"ends in {count(engine.distance(state), 'move')}"


class _GameWithoutKeys(Rules[AnyState, AnyMove]):
    """A copy of a game with no `canonical`, so that every state is solved separately."""

    def __init__(self, game: AnyRules, graph: Graph) -> None:
        self._game = game
        self._graph = graph
        self.traits = game.traits._replace(has_symmetry=False)

    def turn(self, state: AnyState) -> Player:
        return self._game.turn(state)

    def moves(self, state: AnyState) -> Sequence[AnyMove]:
        return list(self._graph[state])

    def result(self, state: AnyState, move: AnyMove) -> AnyState:
        return self._graph[state][move]

    def payoff(self, state: AnyState) -> Value:
        return self._game.payoff(state)

    def probability(self, state: AnyState, move: AnyMove) -> Value:
        return self._game.probability(state, move)
