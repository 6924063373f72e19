"""Minmax for several players, which Luckhardt and Irani called max^n."""

from minmax_cli.engine.clock import Clock
from minmax_cli.engine.open_games import HasSeveralPlayers, Payoffs
from minmax_cli.engine.rules import AnyRules
from minmax_cli.engine.values import CHANCE
from minmax_cli.game import AnyMove, AnyState


class MaxN:
    """The search runs at once. Each player takes the first of the children best for itself."""

    def __init__(self, game: AnyRules, root: AnyState, clock: Clock) -> None:
        assert isinstance(game, HasSeveralPlayers)
        self.game, self._players, self._clock = game, game, clock
        self.values: dict[AnyState, Payoffs] = {}
        #: At each vertex where a player moves, the moves that are best for that player.
        self.best_moves: dict[AnyState, list[AnyMove]] = {}
        self._parents: dict[AnyState, AnyState] = {}
        self._search(root)

    def _search(self, state: AnyState) -> None:
        self._clock.tick()
        if self.game.is_leaf(state):
            self.values[state] = self._players.payoff_of_each(state)
            return
        for child in self._children(state):
            self._parents[child] = state
            self._search(child)
        values = [self.values[child] for child in self._children(state)]
        self.values[state] = self._back_up(state, values)
        if self.game.turn(state) != CHANCE:
            own = self._players.mover(state) - 1
            pairs = zip(self.game.moves(state), values, strict=True)
            self.best_moves[state] = [
                m for m, value in pairs if value[own] == self.values[state][own]
            ]

    def _children(self, state: AnyState) -> list[AnyState]:
        return [self.game.result(state, move) for move in self.game.moves(state)]

    def _back_up(self, state: AnyState, values: list[Payoffs]) -> Payoffs:
        if self.game.turn(state) == CHANCE:
            return tuple(self.game.back_up(state, each) for each in zip(*values, strict=True))
        own = self._players.mover(state) - 1
        return max(values, key=lambda value: value[own])

    def line(self, state: AnyState) -> list[tuple[AnyState, AnyMove]]:
        """It ends at a leaf, or at chance."""
        line = []
        while state in self.best_moves:
            line.append((state, self.best_moves[state][0]))
            state = self.game.result(*line[-1])
        return line

    def telling_tie(self, root: AnyState) -> tuple[AnyState, AnyMove, Payoffs] | None:
        """A vertex, a move as good there as the first, and the root's other value if it is made."""
        for state, (_, *others) in reversed(self.best_moves.items()):
            for move in others:
                value = self._root_if(state, self.values[self.game.result(state, move)], root)
                if value != self.values[root]:
                    return state, move, value
        return None

    def _root_if(self, state: AnyState, value: Payoffs, root: AnyState) -> Payoffs:
        while state != root and value != self.values[state] and state in self._parents:
            self._clock.tick()
            parent = self._parents[state]
            values = [value if c == state else self.values[c] for c in self._children(parent)]
            state, value = parent, self._back_up(parent, values)
        return value if state == root else self.values[root]
