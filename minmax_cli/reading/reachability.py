"""Turn a parsed board into the state of a game: decide whose turn it is, and check the marks.

Tic-tac-toe and Connect Four both call `set_up_board` once their text has been parsed. A board that
no real game can reach is usually a typing mistake, so we reject such a board. With --turn, the user
can analyse the board anyway, unless both players have a winning line.

Either player may have begun the game. So the player with fewer marks is to move, and with equal
numbers of marks the turn is *open*: X moves, unless --turn or the text says that O does.

    X../.../...    O moves, because X has more marks.
    XO./.../...    The turn is open.
    XX./.../...    This is rejected, because X has moved twice in a row.

The text may also show several boards of one game. The state is then the first board, and we work
out the moves that lead to the last.

X is the player MAX, which is 1, and O is MIN, which is -1. So `-player` is the other player.
"""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from minmax_cli.engine.notation import AnyNotation
from minmax_cli.errors import InputError, InvalidPositionError
from minmax_cli.game import MAX, MIN, AnyMove, AnyState, Player
from minmax_cli.reading.board.cells import WrittenBoard
from minmax_cli.reading.family import Setup
from minmax_cli.text import count

MARK_OF_PLAYER = {MAX: "X", MIN: "O"}


class GameOfLines(Protocol):
    """A game that is won by making a line. A set of cells is an integer with a bit for each."""

    def has_line(self, cells: int) -> bool: ...

    def could_have_moved_last(self, own: int, other: int) -> bool:
        """Return whether the player who has the `own` cells can have made the latest move.

        If that player has a line, the last move must be the one that completed it.
        """


class BoardMarks(NamedTuple):
    """The cells that X and O hold, each as the bits of an integer, and the rules of their game."""

    game: GameOfLines
    x: int
    o: int

    @property
    def lead(self) -> int:
        """How many more marks X has than O. This is negative if O has more."""
        return self.x.bit_count() - self.o.bit_count()

    def has_line(self, player: Player) -> bool:
        return self.game.has_line(self.x if player == MAX else self.o)

    def could_have_moved_last(self, player: Player) -> bool:
        if not (self.x or self.o):  # Either player may begin on the empty board.
            return True
        own, other = (self.x, self.o) if player == MAX else (self.o, self.x)
        return self.game.could_have_moved_last(own, other)


def set_up_board(
    notation: AnyNotation,
    marks: BoardMarks,
    board: WrittenBoard,
    turn_by_option: Player | None,
    k: int,
) -> Setup:
    """Set up the game that a board shows.

    `turn_by_option` is the player that --turn names, or None. `k` is the length of a winning line.
    """
    _reject_two_winners(marks)
    turn_by_text = board.remarks.turn  # The text around the board may say "O to move".
    if turn_by_option:  # With --turn, the user may analyse a board that no game reaches.
        turn = turn_by_option
    else:
        likely_turn = _turn_by_counts(marks, turn_by_text)
        turn = _reachable_turn(marks, board, likely_turn)
    state = marks.x, marks.o, turn

    # The caller needs to know whether the board itself leaves the turn open. The turn is normally
    # open when the numbers of marks are equal. But in Connect Four, the discs on top of the columns
    # may show that X moved last. `_reachable_turn` has then given the move to O, although nobody
    # said so.
    counts_are_equal = marks.lead == 0
    discs_gave_o_the_move = (
        counts_are_equal and turn == MIN and not (turn_by_option or turn_by_text)
    )
    turn_is_open = (
        counts_are_equal and not discs_gave_o_the_move and not notation.game.is_leaf(state)
    )
    columns, rows = len(board.rows[0]), len(board.rows)
    return Setup(
        notation,
        state,
        notes=board.notes,
        moves=_moves_between_boards(notation, state, board.added_marks),
        remarks=board.remarks,
        turn_is_assumed=turn_is_open,
        implied_options={"k": k, "size": f"{columns}x{rows}"},
        naming=board.naming,
        marks_are_numbers=board.marks_are_numbers,
    )


def _reject_two_winners(marks: BoardMarks) -> None:
    if marks.has_line(MAX) and marks.has_line(MIN):
        raise InvalidPositionError(
            "Both players have a line, but a game ends as soon as one line is complete.\n"
            "Remove a mark from one of the lines."
        )


def _turn_by_counts(marks: BoardMarks, turn_by_text: Player | None) -> Player:
    """Return the player with fewer marks. With equal numbers, return `turn_by_text`, or X."""
    if abs(marks.lead) > 1:
        counts = f"X has {count(marks.x.bit_count(), 'mark')} and O has {marks.o.bit_count()}"
        raise _unreachable_error(counts)
    if marks.lead > 0:
        return MIN
    if marks.lead < 0:
        return MAX
    return turn_by_text or MAX


def _reachable_turn(marks: BoardMarks, board: WrittenBoard, turn: Player) -> Player:
    """Check that a game can reach the board with `turn` to move, and return who moves.

    The result is `turn`, except on a Connect Four board whose discs show that X moved last.
    """
    for player in MAX, MIN:
        if marks.has_line(player):
            # The game is over, so only the win needs to be checked, and not the turn.
            _check_the_win(marks, player)
            return turn
    is_full = all("." not in row for row in board.rows)
    if is_full:
        # The game is a draw and nobody has a move, so a wrong turn cannot change the answer.
        return turn

    turn_by_text = board.remarks.turn
    other_player = -turn
    if turn_by_text == other_player:
        raise InvalidPositionError(
            f"The text says that {MARK_OF_PLAYER[other_player]} is to move, but the marks show "
            f"that {MARK_OF_PLAYER[turn]} is.\nSay who moves with --turn x or --turn o."
        )
    if marks.could_have_moved_last(other_player):
        return turn
    # The other player cannot have moved last. That happens in Connect Four, when none of that
    # player's discs is on top of a column. Perhaps we only assumed that X is to move. If X can have
    # moved last, then the assumption was wrong and O is to move.
    x_moves_only_by_default = marks.lead == 0 and not turn_by_text
    if x_moves_only_by_default and marks.could_have_moved_last(MAX):
        return MIN
    raise _unreachable_error(f"{MARK_OF_PLAYER[other_player]} cannot have made the last move")


def _check_the_win(marks: BoardMarks, winner: Player) -> None:
    """Raise an error if the game went on after the winner completed a line."""
    mark = MARK_OF_PLAYER[winner]
    winners_lead = marks.lead if winner == MAX else -marks.lead
    loser_has_more_marks = winners_lead < 0
    if loser_has_more_marks:  # The turns alternate, so the player with more marks moved last.
        raise _unreachable_error(f"{MARK_OF_PLAYER[-winner]} moved after {mark} had a line")
    if not marks.could_have_moved_last(winner):
        raise _unreachable_error(f"{mark} has a line that was complete before {mark}'s last move")


def _unreachable_error(cause: str) -> InvalidPositionError:
    return InvalidPositionError(
        f"{cause}, which no game reaches.\n"
        "To analyse it anyway, say who moves with --turn x or --turn o."
    )


def _moves_between_boards(
    notation: AnyNotation, state: AnyState, added_marks: Sequence[dict[int, str]]
) -> list[AnyMove]:
    """Return the moves that lead from `state` through the later boards of a transcript.

    A transcript is a text that shows several boards of one game. For each board after the first,
    `added_marks` gives the new marks by cell number.
    """
    game, moves = notation.game, []
    for board_number, new_marks in enumerate(added_marks, start=2):
        # A board may add a mark for each player. The rules decide which of them came first.
        unplayed = dict(new_marks)
        while unplayed:
            mover = notation.player(game.turn(state))
            legal_moves = notation.moves_by_cell(state)
            playable = [
                cell for cell in unplayed if unplayed[cell] == mover and cell in legal_moves
            ]
            if not playable:
                cause = f"it adds no legal move by {mover}" if legal_moves else "the game was over"
                raise InputError(
                    f"Board {board_number} does not follow from the one before: {cause}.\n"
                    "Give the boards of one game in order, or only the last."
                )
            cell = playable[0]
            moves.append(legal_moves[cell])
            state = game.result(state, legal_moves[cell])
            del unplayed[cell]
    return moves
