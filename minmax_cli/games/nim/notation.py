"""How Nim positions, moves and rules are written for people, and how a typed move is read.

A position is written as the sizes of its piles, such as `2,2,1`. The move `3:1` takes 1 stone from
pile 3. With --merge-piles, the move `1+2` puts pile 2 on top of pile 1. People count piles from 1,
and the rules count them from 0.

The option --take limits how many stones a move may take. `game.takes` holds the allowed numbers,
such as (1, 3, 4), or is None if there is no limit.
"""

import re

from minmax_cli.engine.notation import Notation
from minmax_cli.errors import InputError
from minmax_cli.games.nim.rules import Join, Nim, Piles, Take
from minmax_cli.text import count, excerpt, join_words

STONE = "●"
STONES_IN_A_GROUP = 5
RENUMBERING_NOTE = "An empty pile is removed, so the piles after it get new numbers."
# Two numbers and the sign between them, such as "3:1", "3,1", "3 1" or "1+2".
MOVE_PATTERN = r"([0-9]{1,6})\s*([:+, ])\s*([0-9]{1,6})"


class NimNotation(Notation[Piles, Take | Join]):
    """Writes and reads the positions and moves of one variation of Nim."""

    game: Nim
    move_example = "PILE:STONES"
    # A picture need not write the move on an edge, because the piles at the two ends show the move.
    edges_need_moves = False
    label_meaning = "the number of stones in each pile"

    def __init__(self, game: Nim) -> None:
        super().__init__(game)
        # Our output states the rules if they differ from the usual rules.
        self.usual_rules = not game.last_stone_wins and not game.takes
        self.move_help = "PILE:STONES, as in 2:1, which takes 1 stone from pile 2"
        if game.merge_piles:
            self.move_help += "; or 1+2, which joins pile 2 to pile 1"

    def position(self, state: Piles) -> str:
        if not state.sizes:
            return "0"
        return ",".join(map(str, state.sizes))

    def move(self, move: Take | Join) -> str:
        if isinstance(move, Take):
            return f"{move.pile + 1}:{move.stones}"
        return f"{move.target + 1}+{move.source + 1}"

    def describe_move(self, move: Take | Join) -> str:
        if isinstance(move, Take):
            return f"takes {move.stones} from pile {move.pile + 1}"
        return f"joins pile {move.source + 1} to pile {move.target + 1}"

    def renumbering_note(self, state: Piles, move: Take | Join) -> str:
        """Return a warning if the move removes a pile, so that later piles get new numbers."""
        pile_count = len(state.sizes)
        removes_a_pile = len(self.game.result(state, move).sizes) < pile_count
        source_pile = move.pile if isinstance(move, Take) else move.source
        is_last_pile = source_pile == pile_count - 1
        return RENUMBERING_NOTE if removes_a_pile and not is_last_pile else ""

    def read_move(self, state: Piles, text: str) -> Take | Join:
        match = re.fullmatch(MOVE_PATTERN, text.strip())
        if not match:
            raise InputError(f"{excerpt(text)} is not a move.\nA move is {self.move_help}.")
        first_number, sign, second_number = match.groups()
        move: Take | Join
        if sign == "+":
            move = Join(target=int(first_number) - 1, source=int(second_number) - 1)
        else:
            move = Take(pile=int(first_number) - 1, stones=int(second_number))

        problem = self._why_illegal(state, move)
        if problem:
            raise InputError(f"{excerpt(text)} is not legal at {self.position(state)}.\n{problem}")
        return move

    def _why_illegal(self, state: Piles, move: Take | Join) -> str:
        """Explain why the move is not legal, or return an empty string if it is legal."""
        piles = range(len(state.sizes))
        existing = "only pile 1" if len(piles) == 1 else f"piles 1 to {len(piles)}"
        no_such_pile = f"There is no such pile. This position has {existing}. {RENUMBERING_NOTE}"
        if isinstance(move, Join):
            if not self.game.merge_piles:
                return "Piles can be joined only with --merge-piles."
            if move.target not in piles or move.source not in piles:
                return no_such_pile
            if move.target >= move.source:
                return "Name two different piles, with the smaller number first, as in 1+2."
            return ""

        if move.pile not in piles:
            return no_such_pile
        size = state.sizes[move.pile]
        if not 1 <= move.stones <= size:
            allowed = "1" if size == 1 else f"from 1 to {size}"
            return f"Pile {move.pile + 1} has {count(size, 'stone')}. Take {allowed}."
        if self.game.takes and move.stones not in self.game.takes:
            return f"A move takes {_describe_takes(self.game.takes)}."
        takes_the_last_stone = state.sizes == (move.stones,)
        if takes_the_last_stone and not self.game.last_stone_wins:
            return "The last stone may not be taken. Take fewer, or play with --last-stone wins."
        return ""

    def diagram(self, state: Piles, width: int) -> list[str]:
        """Draw each pile on its own row, as in "Pile 1  ●●●●● ●●  (7)"."""
        number_width = len(str(len(state.sizes)))
        rows = []
        for number, size in enumerate(state.sizes, 1):
            heading = f"Pile {number:<{number_width}}  "
            total = f"  ({size})"
            stones = _draw_stones(size, width - len(heading) - len(total))
            rows.append(heading + stones + total)
        return rows

    def rules(self) -> str:
        sentences = []
        if self.game.takes:
            sentences.append(f"A move takes {_describe_takes(self.game.takes)}.")
            if 1 not in self.game.takes:
                sentences.append("Whoever has no move loses.")
        if self.game.last_stone_wins:
            sentences.append("Whoever takes the last stone wins.")
        else:
            sentences.append("The last stone is never taken: whoever is left with it loses.")
        return " ".join(sentences)

    def theory(self, state: Piles) -> str:
        """Show the nim-sum, which is the xor of the piles' sizes, if it decides who wins."""
        nim_sum = self.game.nim_sum(state)
        if nim_sum is None or len(state.sizes) < 2:
            return ""
        calculation = f"The nim-sum is {' xor '.join(map(str, state.sizes))} = {nim_sum}."
        if max(state.sizes) == 1 and not self.game.last_stone_wins:
            result = "With only single stones left, the player to move wins"
        else:
            result = "The player to move loses"
        return f"{calculation}\n{result} exactly when the nim-sum is 0."

    def ending(self, state: Piles) -> str:
        mover = self.game.turn(state)
        if not state.sizes:
            previous_mover = -mover  # A player is +1 or -1.
            return f"{self.player(previous_mover)} took the last stone"
        if state.sizes == (1,) and not self.game.last_stone_wins:
            return f"{self.player(mover)} is left with the last stone"
        return f"{self.player(mover)} has no move"


def _describe_takes(takes: tuple[int, ...]) -> str:
    """Say how many stones a move may take, as in "1 to 3 stones" or "1, 3 or 4 stones"."""
    if takes == (1,):
        return "1 stone"
    has_no_gaps = takes[-1] - takes[0] == len(takes) - 1
    if len(takes) > 2 and has_no_gaps:
        return f"{takes[0]} to {takes[-1]} stones"
    return f"{join_words(map(str, takes), 'or')} stones"


def _draw_stones(size: int, width: int) -> str:
    """Draw a pile's stones in groups of five. If they do not fit the width, end with "..."."""
    groups = []
    for start in range(0, size, STONES_IN_A_GROUP):
        groups.append(STONE * min(STONES_IN_A_GROUP, size - start))
    stones = " ".join(groups)
    if len(stones) > width:
        return stones[: max(width - len("..."), 0)] + "..."
    return stones
