"""What the reasons for a move need to know about Connect Four."""

from minmax_cli.core.reasons import Reasons
from minmax_cli.engine.values import Player
from minmax_cli.games.connect4.rules import Discs


class ConnectFourReasons(Reasons[Discs, int]):
    def threats(self, state: Discs, player: Player) -> list[int]:
        x, o, _ = state
        return self.game.winning_moves((x, o, player))
