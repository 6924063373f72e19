"""What the reasons for a move need to know about a board."""

from minmax_cli.engine.clock import Clock
from minmax_cli.game import Player
from minmax_cli.games.reasons import MOST_SEARCHED, Reasons
from minmax_cli.games.tictactoe.grid import members
from minmax_cli.games.tictactoe.rules import BoardRules, Marks, sides
from minmax_cli.solvers.tictactoe.needs import Needs, needs_of, threats
from minmax_cli.solvers.tictactoe.threats import threat_chain


class BoardReasons(Reasons[Marks, int]):
    game: BoardRules

    def threats(self, state: Marks, player: Player) -> tuple[int, ...]:
        return members(threats(self._needs(state, player)))

    def line(self, player: Player, move: int) -> str:
        own, _ = sides(self.state, player)
        first, *_, last = members(self.game.grid.lines_within(own | (1 << move))[0])
        return f"{self.notation.move(first)}-{self.notation.move(last)}"

    def fork(self, state: Marks) -> int | None:
        if len(self.game.moves(state)) <= MOST_SEARCHED:
            return super().fork(state)  # the first, which is the one that the line of play takes
        return self._start_of_chain(state, moves=2)

    def threat_before_fork(self, state: Marks) -> int | None:
        return self._start_of_chain(state, moves=3)

    def _start_of_chain(self, state: Marks, moves: int) -> int | None:
        """The first of a chain of threats that wins in so many of the mover's own moves."""
        player = self.game.turn(state)
        attacker, defender = self._needs(state, player), self._needs(state, -player)
        cell, _zone = threat_chain(attacker, defender, moves, Clock())
        return members(cell)[0] if cell else None

    def _needs(self, state: Marks, player: Player) -> Needs:
        return needs_of(self.game.grid, *sides(state, player))


class MisereReasons(BoardReasons):
    """Where a line loses, a threat is only a cell that its owner has to avoid."""

    def of_unfinished(self, move: int, child: Marks) -> str:
        if self.threats(child, -self.mover) == self.game.moves(child):
            return f"leaves {self.opponent} no safe cell"
        return self.by_replies(child)
