"""Whether a game can reach a board, and whose turn it then is. Every game of cells asks here."""

from typing import NamedTuple, Protocol

from minmax_cli.core.errors import InputError
from minmax_cli.core.text import count, excerpt
from minmax_cli.core.values import MAX, MIN, Player
from minmax_cli.reading.board.cells import WrittenBoard

MARKS = {MAX: "X", MIN: "O"}
SAY_WHO_MOVES = "Say who moves with --turn x or --turn o."


class GameOfLines(Protocol):
    def has_line(self, cells: int) -> bool: ...

    def could_have_moved_last(self, own: int, other: int) -> bool:
        """Whether one of a player's marks can be taken back, and leave that player no line."""


class Marked(NamedTuple):
    """The cells of each player, as the bits of an integer."""

    game: GameOfLines
    x: int
    o: int

    @property
    def lead(self) -> int:
        return self.x.bit_count() - self.o.bit_count()

    def has_line(self, player: Player) -> bool:
        return self.game.has_line(self.x if player == MAX else self.o)

    def could_have_moved_last(self, player: Player) -> bool:
        own, other = (self.x, self.o) if player == MAX else (self.o, self.x)
        return not (own | other) or self.game.could_have_moved_last(own, other)


def whose_turn(marks: Marked, board: WrittenBoard, given: Player | None) -> Player:
    """Who moves. Unless the user has said, a board that no game reaches is refused."""
    if marks.has_line(MAX) and marks.has_line(MIN):
        raise InputError(
            "Both players have a line, but a game ends at the first.\n"
            "Take away a mark from one of the lines."
        )
    if given:
        return given
    if abs(marks.lead) > 1:
        counts = f"X has {count(marks.x.bit_count(), 'mark')} and O has {marks.o.bit_count()}"
        raise _unreachable(counts)
    winner = next(filter(marks.has_line, (MAX, MIN)), None)
    if winner:
        _check_the_win(marks, winner)
    is_over = bool(winner) or "." not in "".join(board.rows)
    turn = -marks.lead or board.stated_turn or MAX
    if not is_over:
        turn = _in_play(marks, board, turn)
    last_mover = winner or (MIN if is_over else -turn)
    if marks.lead < 0 or (marks.lead == 0 and last_mover == MAX):
        board.notes.append("This position can only come from a game that O began.")
    return turn


def _check_the_win(marks: Marked, winner: Player) -> None:
    name = MARKS[winner]
    if marks.lead == -winner:
        raise _unreachable(f"{MARKS[-winner]} moved after {name} had a line")
    if not marks.could_have_moved_last(winner):
        raise _unreachable(f"{name} has a line that was complete before {name}'s last move")


def _in_play(marks: Marked, board: WrittenBoard, by_count: Player) -> Player:
    if board.stated_turn == -by_count:
        raise InputError(
            f"The text says that {MARKS[-by_count]} is to move, but by the marks it is "
            f"{MARKS[by_count]}.\n{SAY_WHO_MOVES}"
        )
    is_open = marks.lead == 0 and not board.stated_turn
    if not marks.could_have_moved_last(-by_count):
        cause = f"{MARKS[-by_count]} cannot have made the last move"
        if is_open:
            board.notes.append(f"{cause}, so O is to move. For X, add --turn x.")
            return MIN
        board.notes.append(f"{cause}, so no game reaches this position.")
    if is_open and board.unclear_caption:
        raise InputError(
            f"The text {excerpt(board.unclear_caption)} may mean that O is to move.\n"
            + SAY_WHO_MOVES
        )
    return by_count


def _unreachable(cause: str) -> InputError:
    return InputError(
        f"{cause}, which no game reaches.\n"
        "To analyse it anyway, say who moves with --turn x or --turn o."
    )
