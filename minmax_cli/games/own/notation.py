"""The notation that a user's game gets for nothing: `label(state)` and `str(move)`."""

import re
from collections.abc import Hashable, Sequence

from minmax_cli.engine.notation import Notation, Options
from minmax_cli.errors import InputError
from minmax_cli.games.own.rules import NamedMove, UsersGame
from minmax_cli.reading.pasted import COLOUR_CODE
from minmax_cli.text import escaped, excerpt

SEPARATORS = " \t\n,;"
MOST_LISTED = 30  # legal moves


class OwnNotation(Notation[Hashable, NamedMove]):
    game: UsersGame
    move_help = "one of those that are listed"

    def position(self, state: Hashable) -> str:
        return self.game.label(state)

    def label(self, state: Hashable) -> str:
        text = re.sub(COLOUR_CODE, "", self.game.label(state)).expandtabs().replace("\r\n", "\n")
        return "\n".join(map(escaped, text.removesuffix("\n").split("\n")))

    def move(self, move: NamedMove) -> str:
        return str(move)

    def probability(self, state: Hashable, move: NamedMove) -> str:
        """Decimals where all of a vertex's are tenths or hundredths, and otherwise fractions."""
        shares = [self.game.probability(state, other) for other in self.game.moves(state)[:50]]
        if all(100 * share == int(100 * share) for share in shares):
            return super().probability(state, move)
        fraction = str(self.game.probability(state, move))
        return fraction if len(fraction) <= 9 else super().probability(state, move)

    def read_move(self, state: Hashable, text: str) -> NamedMove:
        if (move := self._named(state, text)) is not None:
            return move
        raise InputError(f"{excerpt(text)} is not a legal move.\nMoves: {self.choices(state)}")

    def choices(self, state: Hashable) -> str:
        moves = self.game.moves(state)
        listed = ("; " if any("," in move for move in moves) else ", ").join(moves[:MOST_LISTED])
        return listed[:200] + (" ..." if moves[MOST_LISTED:] or listed[200:] else "")

    def _named(self, state: Hashable, text: str) -> NamedMove | None:
        """Spaces, letter case and a tuple's brackets matter only where two moves differ in them."""
        moves = self.game.moves(state)
        for fold in str.strip, lambda name: re.sub(r"[\s'()\[\]]", "", name).casefold():
            if len(named := [move for move in moves if fold(move) == fold(text)]) == 1:
                return named[0]
        return next((move for move in moves if move == text), None)

    def split_moves(self, state: Hashable, text: str) -> list[str]:
        """A move may have commas or spaces in it, so each is the longest legal one that fits."""
        moves: list[str] = []
        while text := text.lstrip(SEPARATORS):
            longest = 2 * max(map(len, self.game.moves(state)), default=0) + 2
            ends = [found.start() for found in re.finditer(rf"[{SEPARATORS}]|\Z", text)]
            fitting = (end for end in reversed(ends) if end <= longest)
            end = next((end for end in fitting if self._named(state, text[:end])), ends[0])
            moves.append(text[:end])
            if (move := self._named(state, text[:end])) is None:
                break  # where reading it will say what is wrong
            state, text = self.game.result(state, move), text[end:]
        return moves

    def join_moves(self, moves: Sequence[str]) -> str:
        return (";" if any("," in move for move in moves) else ",").join(moves)

    def vertex_name(self, state: Hashable, path: Sequence[str]) -> str:
        return self.join_moves(path) or "root"

    def restate(self, state: Hashable, options: Options) -> None:
        return None
