"""The two kinds of written tree whose leaves are not all plain numbers.

With --unknown, some leaves hold an unknown number. With --players, each leaf holds a payoff for
each player. Alpha-beta cannot compare such values, so each kind has its own solver. The engine's
general name for a value that is not one number is `Compound`.

`reader.py` chooses which class to create. Both extend `WrittenTree`, which is in `rules.py`. A
vertex is stored as a number, so `leaf`, `vertex` and `state` are all integers here.
"""

from collections.abc import Iterator, Sequence
from math import inf

from minmax_cli.engine.clock import Clock
from minmax_cli.engine.maxn import MaxN, as_compound
from minmax_cli.engine.solver import HasSolver, Solver
from minmax_cli.engine.unknown import UnknownSolver, value_depending_on
from minmax_cli.engine.values import Compound
from minmax_cli.errors import InputError
from minmax_cli.game import CHANCE, MAX, AnyMove, AnyState, Player, Value
from minmax_cli.games.written.rules import WrittenTree
from minmax_cli.reading.tree.vertex import Payoff, Unknown
from minmax_cli.text import excerpt


class TreeWithUnknown(WrittenTree, HasSolver[AnyState, AnyMove]):
    """A tree such as max(3, min(x, 8)), in which each x stands for the same unknown number."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.unknown = name

    def set_payoff(self, leaf: int, payoff: Payoff) -> None:
        if isinstance(payoff, Unknown):
            # `text` is how the value is printed. A leaf is printed as just the unknown's name.
            self.payoffs[leaf] = value_depending_on(name=self.unknown, text=self.unknown)
        else:
            super().set_payoff(leaf, payoff)

    def finish(self) -> None:
        if not any(isinstance(payoff, Compound) for payoff in self.payoffs):
            raise InputError(
                f"The unknown {excerpt(self.unknown)} is not a leaf of the tree.\n"
                f"Write it in place of a payoff, as in min(3, {self.unknown})."
            )
        self._require_finite_numbers(reason="an unknown")
        super().finish()
        self.traits = self.traits._replace(unknown_name=self.unknown)

    def solver(self, clock: Clock) -> Solver[AnyState, AnyMove]:
        return UnknownSolver(self, clock)

    def substitute(self, number: Value) -> WrittenTree:
        """Return an ordinary tree that has this number in place of the unknown."""
        tree = WrittenTree()
        # The two trees share their other tables, which do not change once a tree is finished.
        vars(tree).update(vars(self))
        tree.payoffs = [
            number if isinstance(payoff, Compound) else payoff for payoff in self.payoffs
        ]
        tree.traits = self.traits._replace(unknown_name="")
        return tree

    def _known_numbers(self) -> Iterator[tuple[int, Value]]:
        for vertex, payoff in super()._known_numbers():
            if not isinstance(payoff, Compound):
                yield vertex, payoff


class MultiplayerTree(WrittenTree, HasSolver[AnyState, AnyMove]):
    """A tree for several players, with leaves such as (1, 2, 6).

    The players are numbered from 1, and `mover` says which player moves. Every player maximises
    their own payoff, so `turn` is MAX for every player.
    """

    def __init__(self, player_count: int, order: Sequence[int]) -> None:
        """Create an empty tree. `order` holds the player's number on each level, or CHANCE."""
        super().__init__()
        self._player_count = player_count
        self._order = order
        self.default_players = [CHANCE if number == CHANCE else MAX for number in order]
        #: The player at each vertex that has a label such as "Player 2".
        self._numbered_players: dict[int, int] = {}

    def set_payoff(self, leaf: int, payoff: Payoff) -> None:
        if not isinstance(payoff, tuple):
            raise InputError(
                f"The leaf {payoff}, at {self.describe(leaf)}, has one payoff.\n"
                f"Give it {self._player_count} payoffs, in brackets such as (1,2,6)."
            )
        if inf in payoff or -inf in payoff:
            raise self._infinite_payoff_error(leaf, reason="several players")
        self.payoffs[leaf] = as_compound(payoff)

    def set_numbered_player(self, state: int, number: int) -> bool:
        """Make a player such as "Player 2" move at a vertex, and return True.

        The base class returns False instead, because an ordinary tree has no numbered players.
        """
        if number > self._player_count:
            raise InputError(f"There is no player {number}.\nChange --players, or the tree.")
        self._numbered_players[state] = number
        return True

    def finish(self) -> None:
        # `stated_players` holds each vertex that is written as max(...), min(...) or chance(...).
        for vertex, player in self.stated_players.items():
            if player != CHANCE:
                raise InputError(
                    f"Max or Min moves at {self.describe(vertex)}, but with --players the players "
                    "have numbers.\nUse plain brackets, and say who moves with --turn 1,2,3."
                )
        super().finish()
        self.traits = self.traits._replace(is_zero_sum=False)

    def solver(self, clock: Clock) -> Solver[AnyState, AnyMove]:
        return MaxN(self, clock, self.mover, self.unique_name)

    def turn(self, state: int) -> Player:
        return CHANCE if self.mover(state) == CHANCE else MAX

    def mover(self, state: int) -> int:
        """Return the number of the player who moves at a vertex, or CHANCE."""
        if state in self.stated_players:  # `finish` allows only chance in this table.
            return CHANCE
        if state in self._numbered_players:
            return self._numbered_players[state]
        return self._order[self.levels[state] % len(self._order)]
