"""Collect what the `value` screen lists, as plain data with no styles or widths.

- `move_rows` lists the legal moves, best first.
- `board_with_values` writes each move's value in that move's cell of the board.
- `played_rows` lists the moves that were already played.
- `expectations` lists some *chance vertices*, which are positions where chance picks the move. The
  screen shows how the expected value of each is calculated.

The facts come from a `Solution` (see `engine/solution.py`), which lacks any fact that was not
proved in time. `move_table.py` and `screen.py` lay out the results.
"""

from collections import Counter
from collections.abc import Hashable, Sequence
from contextlib import suppress
from functools import partial
from itertools import groupby
from math import inf
from typing import NamedTuple

from minmax_cli.engine.notation import QuickValue
from minmax_cli.engine.solution import Solution
from minmax_cli.engine.steps import Path
from minmax_cli.engine.values import sign, worth_to
from minmax_cli.errors import OutOfTimeError
from minmax_cli.game import CHANCE, AnyMove, AnyState, Value
from minmax_cli.ui import words
from minmax_cli.ui.board import BoardView, CellNote, current_board
from minmax_cli.value import commentary

# If there are more legal moves than this, moves with the same outcome share a row.
MAX_UNGROUPED_MOVES = 16
# A position with more legal moves than this is *crowded*, and the screen leaves out some detail.
MAX_MOVES_IF_NOT_CROWDED = 36
# In a crowded position, a row with more moves than this is *shortened*: it names only a few.
MAX_MOVES_IN_A_FULL_ROW = 10
NAMES_IN_A_SHORTENED_ROW = 2
# `expectations` looks for chance vertices among only this many children of the position.
MAX_CHILDREN_TO_EXPLAIN = 8


class ListedMove(NamedTuple):
    """A move as the table names it. A best move gets a tick."""

    name: str
    is_best: bool


class MoveRow(NamedTuple):
    """A row of the table of legal moves. It holds one move, or several with the same outcome."""

    moves: Sequence[ListedMove]
    unnamed_count: int  # How many more moves belong to the row, but are not listed in `moves`.
    value: Value | None  # This is None if the value was not proved in time.
    value_text: str  # For example, "+1".
    outcome: str  # For example, "X wins in 3".
    reason: str  # For example, "makes two threats". This may be empty.
    # The next two are filled in only if the row has one move and the game can describe it in words.
    action: str = ""  # For example, "takes 1 from pile 3".
    position_after: str = ""  # For example, "2,2".


class PlayedRow(NamedTuple):
    """A row of the table of moves that were played."""

    move: str  # For example, "X b2", or "Max takes 1 from pile 3".
    value: Value | None  # The value of the position after the move.
    value_text: str
    comment: str


class Expectation(NamedTuple):
    """A chance vertex, with the numbers that are needed to show how its value is worked out."""

    path: Path  # The moves that lead from the position to the vertex.
    state: AnyState
    value: Value
    child_values: list[Value]


class _Rank(NamedTuple):
    """The sort key of a move. The best move has the smallest key."""

    is_not_best: bool
    #: The move's value to the player who makes it, negated so that a better move sorts earlier.
    loss_to_mover: Value
    #: Among equal values, this orders the moves by *distance*: the number of moves until the game
    #: ends. A win in 3 gives 3 and a loss in 3 gives -3, so quick wins and slow losses come first.
    #: An unknown distance gives inf. A distance that does not matter, as in a draw, gives 0.
    tie_breaker: float


def move_rows(solution: Solution, value_of: QuickValue) -> list[MoveRow]:
    """List the legal moves with the best first. The moves of chance keep their own order.

    To explain a move, the game may call `value_of` to get the value of a later position.
    """
    history = solution.history
    if history.game.turn(history.state) == CHANCE:
        return [_build_row(solution, [move], value_of) for move in solution.moves]
    ranked = sorted(solution.moves, key=partial(_rank, solution))
    # `moves_have_names` is false for a tree that the user wrote out, such as [[3,12],[2,4]]. Its
    # moves have no names to list in a shared row, so each always gets its own row.
    if len(ranked) <= MAX_UNGROUPED_MOVES or not history.notation.moves_have_names:
        return [_build_row(solution, [move], value_of) for move in ranked]

    def outcome_of(move: AnyMove) -> Hashable:
        # `move_endings` tells how the game ends after the move, such as by repetition.
        return _rank(solution, move), solution.move_endings.get(move)

    groups = [list(moves) for _outcome, moves in groupby(ranked, key=outcome_of)]
    return [_build_row(solution, moves, value_of) for moves in groups]


def _rank(solution: Solution, move: AnyMove) -> _Rank:
    game = solution.history.game
    is_not_best = not solution.is_best.get(move)
    value, distance = solution.move_values.get(move), solution.move_distances.get(move)
    if value is None:
        # A move with no proved value is listed just before the moves that lose the most. For
        # example, a loss in tic-tac-toe has a `loss_to_mover` of 1, so this move gets 0.5.
        almost_the_worst_loss = game.traits.max_payoff - 0.5
        return _Rank(is_not_best, almost_the_worst_loss, tie_breaker=inf)

    worth = worth_to(game.turn(solution.history.state), value)
    if distance is None:
        tie_breaker = inf  # The move goes after the moves of equal value whose distance is known.
    elif game.traits.distance_breaks_ties:
        # The sign is 1 for a win, -1 for a loss and 0 for a draw.
        tie_breaker = sign(worth) * distance
    else:
        tie_breaker = 0
    return _Rank(is_not_best, -worth, tie_breaker)


def _build_row(solution: Solution, moves: Sequence[AnyMove], value_of: QuickValue) -> MoveRow:
    """Build the row for some moves that all have the same outcome."""
    notation, first = solution.history.notation, moves[0]
    value, distance = solution.move_values.get(first), solution.move_distances.get(first)
    named_moves = moves
    if _is_crowded(solution) and len(moves) > MAX_MOVES_IN_A_FULL_ROW:
        named_moves = moves[:NAMES_IN_A_SHORTENED_ROW]
    action = notation.describe_move(first) if len(moves) == 1 else ""
    position_after = ""
    if action:
        position_after = words.on_one_line(notation, solution.game.result(solution.state, first))
    return MoveRow(
        moves=[_list_move(solution, move) for move in named_moves],
        unnamed_count=len(moves) - len(named_moves),
        value=value,
        value_text=words.number(notation, value),
        outcome=words.short_outcome(notation, value, distance, solution.move_endings.get(first)),
        reason=_shared_reason(solution, moves, value_of),
        action=action,
        position_after=position_after,
    )


def _is_crowded(solution: Solution) -> bool:
    return len(solution.moves) > MAX_MOVES_IF_NOT_CROWDED


def _shared_reason(solution: Solution, moves: Sequence[AnyMove], value_of: QuickValue) -> str:
    """Return the reason that explains every one of the moves, or "" if there is no such reason."""
    notation, state = solution.history.notation, solution.history.state
    reason = notation.reason(state, moves[0], value_of)
    if reason and all(notation.reason(state, move, value_of) == reason for move in moves[1:]):
        return reason
    return ""


def _list_move(solution: Solution, move: AnyMove) -> ListedMove:
    return ListedMove(name_in_table(solution, move), is_best=bool(solution.is_best.get(move)))


def name_in_table(solution: Solution, move: AnyMove) -> str:
    """Name a legal move, such as "b2". A chance move also gets its probability: "B, p=1/2"."""
    notation, state = solution.history.notation, solution.history.state
    name = notation.move_label(state, move)
    if notation.game.turn(state) == CHANCE:
        name += f", p={notation.probability(state, move)}"
    return name


def board_with_values(solution: Solution, framed_moves: int = 0) -> BoardView:
    """Return the board with the value of each legal move written in that move's cell.

    `framed_moves` is how many of the latest moves get a frame around their cell.
    """
    history = solution.history
    notes = {}
    for move in _moves_to_show_on_board(solution):
        cell = history.notation.cell(history.state, move)
        if cell is not None:
            value = solution.move_values.get(move)
            text = words.number_on_board(history.notation, value)
            notes[cell] = CellNote(text, favours=value, is_best=bool(solution.is_best.get(move)))
    return current_board(history, framed_moves)._replace(notes=notes)


def _moves_to_show_on_board(solution: Solution) -> Sequence[AnyMove]:
    values, moves = solution.move_values, solution.moves
    # If no move's value was proved, the board is shown with no notes.
    if not values:
        return []
    if not _is_crowded(solution):
        return moves
    # On a crowded board, writing the commonest value in its many cells would make the other values
    # hard to spot. So it is left out, except on a best move.
    [(commonest_value, _)] = Counter(values.get(move) for move in moves).most_common(1)
    return [
        move for move in moves if values.get(move) != commonest_value or solution.is_best.get(move)
    ]


def played_rows(solution: Solution) -> list[PlayedRow]:
    """List the moves that were given with --moves, each with the value after it."""
    notation, review = solution.history.notation, solution.review
    rows = []
    for move_number, (state, move) in enumerate(solution.history.played, 1):
        value = review.values.get(move_number)
        row = PlayedRow(
            move=words.action_with_player(notation, state, move),
            value=value,
            value_text=words.number(notation, value),
            comment=commentary.short_comment(review, move_number),
        )
        rows.append(row)
    return rows


def expectations(solution: Solution) -> list[Expectation]:
    """Find the chance vertices that decide the value. Leave out any that are not proved in time."""
    game, engine = solution.game, solution.engine
    found = []
    with engine.until_time_is_up():
        for path, state in _vertices_to_explain(solution).items():
            if game.is_leaf(state) or game.turn(state) != CHANCE:
                continue
            with suppress(OutOfTimeError):
                children = [game.result(state, move) for move in game.moves(state)]
                child_values = [engine.value(child) for child in children]
                found.append(Expectation(path, state, engine.value(state), child_values))
    return found


def _vertices_to_explain(solution: Solution) -> dict[Path, AnyState]:
    """Choose the vertices that `expectations` looks at. Each key is a path from the position.

    If chance moves at the position, only the position is chosen. Otherwise we choose its first few
    children, and the vertex that is reached if both players keep making their best moves.
    """
    game, root = solution.game, solution.state
    if game.turn(root) == CHANCE:
        return {(): root}
    vertices: dict[Path, AnyState] = {}
    for move in solution.moves[:MAX_CHILDREN_TO_EXPLAIN]:
        vertices[(move,)] = game.result(root, move)
    if solution.line:
        path = tuple(move for _, move in solution.line)
        last_state, last_move = solution.line[-1]
        vertices[path] = game.result(last_state, last_move)
    return vertices
