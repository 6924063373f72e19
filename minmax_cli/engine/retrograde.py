"""Solve a game whose positions can repeat, by retrograde analysis.

Minmax would follow a loop for ever. Retrograde analysis instead lists every position once, with its
parents, and then works backwards from the leaves. `general_solver.py` switches to this module when
a search meets a loop. A game that is too long for a recursive search also ends up here.

The payoffs are handled one at a time, starting with the largest absolute value. The *winner* is the
player whom the payoff favours. A position that has no value yet is worth that payoff as soon as

- the winner is to move, and some move leads to a position that is worth the payoff, or
- the loser is to move, and every move leads to a position that gives the winner at least as much.

The positions are decided breadth-first. The move that decides a position is therefore the winner's
fastest or the loser's slowest, so we also get the *distance*: the number of moves that the game
lasts. Some positions are never decided. From those, neither side can force a gain, so they are
worth 0.
"""

from collections import defaultdict, deque
from collections.abc import Hashable

from minmax_cli.engine.clock import Clock
from minmax_cli.engine.endless import (
    LONGEST_GAME,
    game_too_long_error,
    has_loop,
    loop_with_chance_error,
)
from minmax_cli.engine.rules import AnyRules
from minmax_cli.engine.values import sign
from minmax_cli.errors import InputError, TooLargeError
from minmax_cli.game import CHANCE, AnyState, Player, Value

MAX_POSITIONS = 1_000_000

# A value and a distance.
Outcome = tuple[Value, int]


class Retrograde:
    """The list of a game's positions, and the outcomes that have been worked out from it.

    Each position gets a number when it is first seen, and that number is its index in the lists
    below. If the clock stops the listing, the next call continues it.
    """

    def __init__(self, game: AnyRules, clock: Clock) -> None:
        self.game = game
        self.clock = clock
        self._clear()

    def _clear(self) -> None:
        # A position's key is `game.canonical(state)`, so mirror images count as one position.
        self._number_of_key: dict[Hashable, int] = {}
        # The positions whose moves have not been followed yet, each with its level in the tree.
        self._unexpanded: deque[tuple[AnyState, int]] = deque()
        self._parents: list[list[int]] = []
        self._movers: list[Player | None] = []  # A leaf has None.
        self._move_counts: list[int] = []
        self._leaves_by_payoff: dict[Value, list[int]] = defaultdict(list)
        self._outcomes: list[Outcome | None] = []  # A position that is worth 0 has None.

    def outcome(self, state: AnyState) -> Outcome:
        """Return the state's value and distance. If the value is 0, the distance is not known."""
        key = self.game.canonical(state)
        if key not in self._number_of_key:
            self._number_of_key[key] = len(self._parents)
            self._parents.append([])
            self._unexpanded.append((state, 0))
        number = self._number_of_key[key]
        is_solved = number < len(self._outcomes)
        if not is_solved:
            self._list_positions(state)
            self._outcomes = self._work_backwards()
        outcome = self._outcomes[number]
        return (0, 0) if outcome is None else outcome

    def _list_positions(self, root: AnyState) -> None:
        """Expand the waiting positions breadth-first, until every reachable position is listed."""
        game, parents, unexpanded = self.game, self._parents, self._unexpanded
        number_of_key = self._number_of_key
        while unexpanded:
            self.clock.tick()
            # The position stays in the queue until it is done, in case the clock stops this step.
            state, level = unexpanded[0]
            # The positions are expanded in the order of their numbers.
            number = len(self._movers)
            children = [game.result(state, move) for move in game.moves(state)]
            keys = list(map(game.canonical, children)) if game.traits.has_symmetry else children
            mover = game.turn(state) if children else None
            if mover == CHANCE or level > LONGEST_GAME or len(parents) > MAX_POSITIONS:
                error = self._unsolvable_error(root, met_chance=mover == CHANCE)
                self._clear()
                raise error

            if not children:
                self._leaves_by_payoff[game.payoff(state)].append(number)
            for key, child in zip(keys, children, strict=True):
                next_number = len(parents)
                child_number = number_of_key.setdefault(key, next_number)
                is_new_position = child_number == next_number
                if is_new_position:
                    parents.append([number])
                    unexpanded.append((child, level + 1))
                else:
                    parents[child_number].append(number)
            self._movers.append(mover)
            self._move_counts.append(len(children))
            unexpanded.popleft()

    def _work_backwards(self) -> list[Outcome | None]:
        """Return the outcome of every listed position, by the rule in this module's docstring."""
        outcomes: list[Outcome | None] = [None] * len(self._movers)
        # These counts carry over from one payoff to the next. So a move that gives the winner an
        # even better payoff still counts as decided.
        undecided_move_counts = self._move_counts.copy()
        nonzero_payoffs = self._leaves_by_payoff.keys() - {0}
        for payoff in sorted(nonzero_payoffs, key=_absolute_value, reverse=True):
            winner = sign(payoff)  # Max is +1 and Min is -1.
            just_decided = self._leaves_by_payoff[payoff]
            for leaf in just_decided:
                outcomes[leaf] = payoff, 0

            distance = 0
            while just_decided:
                distance += 1
                children, just_decided = just_decided, []
                for child in children:
                    for parent in self._parents[child]:
                        if outcomes[parent] is not None:
                            continue
                        undecided_move_counts[parent] -= 1
                        if self._movers[parent] == winner or undecided_move_counts[parent] == 0:
                            outcomes[parent] = payoff, distance
                            just_decided.append(parent)
        return outcomes

    def _unsolvable_error(self, root: AnyState, met_chance: bool) -> InputError:
        """Return the error that explains why the listing had to stop."""
        if len(self._parents) > MAX_POSITIONS:
            return TooLargeError(
                "The game repeats positions or is very long. "
                f"It has more than the {MAX_POSITIONS:,} positions that such a game may have.\n"
                "Add canonical(self, state), or start from a later position. "
                "`play` and `value --depth N` work at any size."
            )
        if met_chance and has_loop(self.game, root):
            return loop_with_chance_error()
        # Either a position is too far from the root, or the game has chance but no loop. A game
        # with no loop comes to this class only because it was too long for the ordinary search.
        return game_too_long_error()


def _absolute_value(payoff: Value) -> Value:
    """Return `abs(payoff)`. The type checker rejects `abs` itself as a sort key for a `Value`."""
    return -payoff if payoff < 0 else payoff
