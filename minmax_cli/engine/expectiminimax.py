"""Find the exact value of a vertex of chance, by expectiminimax with a table.

A *vertex of chance* is a state in which a random event comes next, such as the roll of a die. Its
value is the average of its children's values, weighted by probability. That needs the exact value
of every child. So where chance and a player move alternately, alpha-beta has nothing to prune, and
this simpler search is faster. The alpha-beta search in `mtd.py` therefore calls this search at each
vertex of chance. Pruning is possible again where two moves in a row, by either player, have no
random event between them. This search hands such a state back to alpha-beta.

Inside this module a value is a numerator and a denominator, because arithmetic on `Fraction` would
take most of the time.

    >>> from minmax_cli import analyze
    >>> analyze("max(chance(3, 12, 8), 7)").fraction
    '23/3'
"""

from collections.abc import Callable, Hashable, Sequence
from math import gcd, inf, lcm

from minmax_cli.engine.clock import Clock
from minmax_cli.engine.endless import LONGEST_GAME, TooDeepError
from minmax_cli.engine.rules import AnyRules
from minmax_cli.engine.table import Table
from minmax_cli.engine.values import ratio
from minmax_cli.game import CHANCE, MAX, MIN, AnyState, Player, Value

# A fraction in lowest terms, as its numerator and its positive denominator.
IntegerPair = tuple[int, int]


class Expectiminimax:
    """The search for one game, with a table of the exact values that it has found."""

    def __init__(
        self,
        game: AnyRules,
        clock: Clock,
        table_bytes: int,
        alphabeta_value: Callable[[AnyState, int], Value],
    ) -> None:
        """Create the search.

        `alphabeta_value(state, level)` must return the state's exact value, using pruning.
        """
        self.game = game
        self.clock = clock
        self._alphabeta_value = alphabeta_value
        self._values: Table[Hashable, IntegerPair] = Table(table_bytes)
        self._has_symmetry = game.traits.has_symmetry
        # The best payoff that each player could get. A player who finds it can stop looking.
        # That payoff is `max_payoff` for MAX, who is +1, and `-max_payoff` for MIN, who is -1.
        self._best_possible: dict[Player, IntegerPair] = {}
        if game.traits.max_payoff < inf:
            for player in MAX, MIN:
                self._best_possible[player] = (player * game.traits.max_payoff).as_integer_ratio()

    def value(self, state: AnyState, level: int) -> Value:
        """Return the exact value of a state that lies `level` moves below the search's root."""
        # Equivalent states, such as mirror images, have the same canonical key.
        key = self.game.canonical(state)
        value = self._values.get(key)
        if value is None:
            value = self._search(state, key, level, parent_has_choice=False)
        assert value is not None  # `_search` returns None only if the parent has a choice.
        numerator, denominator = value
        return ratio(numerator, denominator)  # This is an int or a Fraction.

    def _search(
        self, state: AnyState, key: Hashable, level: int, parent_has_choice: bool
    ) -> IntegerPair | None:
        """Return the exact value of a state that is not in the table, and store it there.

        Return None if Max or Min moves both here and at the parent. Pruning is then possible, so
        the caller hands the parent to alpha-beta.
        """
        game, values = self.game, self._values
        moves = game.moves(state)
        if not moves:
            return values.store(key, game.payoff(state).as_integer_ratio())
        if level > LONGEST_GAME:
            raise TooDeepError
        self.clock.tick()
        player = game.turn(state)
        has_choice = player != CHANCE  # Max and Min choose their moves, but chance does not.
        if has_choice and parent_has_choice:
            return None

        best_possible = self._best_possible.get(player)
        result = game.result
        # A player needs only the best value so far, and chance needs all of them.
        best: IntegerPair | None = None
        child_values = []
        for move in moves:
            child = result(state, move)
            child_key = game.canonical(child) if self._has_symmetry else child
            value = values.get(child_key)
            if value is None:
                value = self._search(child, child_key, level + 1, has_choice)
                if value is None:
                    # Players move both here and at the child, so alpha-beta can prune.
                    return values.store(key, self._alphabeta_value(state, level).as_integer_ratio())
            if not has_choice:
                child_values.append(value)
                continue
            # This tests whether `value` is better for the player than `best`. The fraction a/b is
            # greater than c/d exactly when a*d - c*b > 0, which needs no division.
            if best is None or player * (value[0] * best[1] - best[0] * value[1]) > 0:
                best = value
                if best == best_possible:
                    break

        if best is not None:  # A player moves here.
            return values.store(key, best)
        return values.store(key, weighted_average(child_values, game.weights(state, moves)))


def weighted_average(values: list[IntegerPair], weights: Sequence[int]) -> IntegerPair:
    """Return the average of the values, in which each counts as many times as its weight."""
    common_denominator = lcm(*[denominator for _, denominator in values])
    total = 0
    for (numerator, denominator), weight in zip(values, weights, strict=True):
        total += weight * numerator * (common_denominator // denominator)
    total_denominator = common_denominator * sum(weights)
    divisor = gcd(total, total_denominator)
    return total // divisor, total_denominator // divisor
