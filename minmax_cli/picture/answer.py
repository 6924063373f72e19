"""What the screen of `value` shows about each move, as data for the terminal to draw."""

from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import groupby
from math import inf
from typing import NamedTuple

from minmax_cli.analysis.findings import Findings
from minmax_cli.core.values import CHANCE, Value, sign
from minmax_cli.picture import verdicts, words
from minmax_cli.picture.board import BoardView, CellNote, current_board

MOST_ROWS = 16  # with more moves than this, those that fare alike share a row
MANY_MOVES = 36  # with more than this, a row names only a few of its own
MOST_NAMED = 10


class NamedMove(NamedTuple):
    name: str
    is_best: bool


class MoveRow(NamedTuple):
    """One move, or several that fare alike."""

    moves: Sequence[NamedMove]
    unnamed: int  # how many more there are
    value: Value | None
    number: str
    outcome: str
    reason: str


class PlayedRow(NamedTuple):
    move: str
    value: Value | None
    number: str
    remark: str


def move_rows(findings: Findings) -> list[MoveRow]:
    """The legal moves, the best first. Chance's stay in their own order."""
    history = findings.history
    if history.game.turn(history.state) == CHANCE:
        return [_row(findings, [move]) for move in findings.moves]

    def rank(move: Hashable) -> tuple[bool, Value, float]:
        return _rank(findings, move)

    ranked = sorted(findings.moves, key=rank)
    if len(ranked) > MOST_ROWS and history.notation.names_moves:
        return [_row(findings, list(alike)) for _, alike in groupby(ranked, rank)]
    return [_row(findings, [move]) for move in ranked]


def _rank(findings: Findings, move: Hashable) -> tuple[bool, Value, float]:
    game = findings.history.game
    mover, is_worse = game.turn(findings.history.state), not findings.best.get(move)
    value, distance = findings.move_values.get(move), findings.move_distances.get(move)
    if value is None:  # which is better than a certain loss
        return is_worse, game.top_payoff - 0.5, inf
    hurry = sign(mover * value) if game.distance_breaks_ties else 0
    return is_worse, -mover * value, hurry * distance if distance else inf


def _row(findings: Findings, moves: Sequence[Hashable]) -> MoveRow:
    notation, state = findings.history.notation, findings.history.state
    value, distance = findings.move_values.get(moves[0]), findings.move_distances.get(moves[0])
    is_crowded = len(moves) > MOST_NAMED and len(findings.moves) > MANY_MOVES
    named = moves[:2] if is_crowded else moves
    reasons = (notation.reason(state, move, findings.engine.quick_value) for move in moves)
    reason = next(reasons)
    is_score = value is not None and notation.game.is_score(value)
    return MoveRow(
        moves=[_named(findings, move) for move in named],
        unnamed=len(moves) - len(named),
        value=value,
        number=words.number(notation, value),
        outcome="" if is_score else words.short_outcome(notation, value, distance),
        reason=reason if reason and all(other == reason for other in reasons) else "",
    )


def _named(findings: Findings, move: Hashable) -> NamedMove:
    notation, state = findings.history.notation, findings.history.state
    name = notation.move_label(state, move)
    if notation.game.turn(state) == CHANCE:
        name += f", p={notation.probability(state, move)}"
    return NamedMove(name, bool(findings.best.get(move)))


def board_with_values(findings: Findings, framed: int = 0) -> BoardView:
    """The board with each move's value in the cell that it fills."""
    history, values = findings.history, findings.move_values
    noted = findings.moves if values else ()
    if len(noted) > MANY_MOVES:  # then the commonest value would only hide the moves that matter
        [(commonest, _)] = Counter(map(values.get, noted)).most_common(1)
        noted = [m for m in noted if values.get(m) != commonest or findings.best.get(m)]
    notes = {}
    for move in noted:
        if (cell := history.notation.cell(history.state, move)) is not None:
            text = words.beside_marks(history.notation, values.get(move))
            notes[cell] = CellNote(text, values.get(move), bool(findings.best.get(move)))
    return current_board(history, framed)._replace(notes=notes)


def played_rows(findings: Findings) -> list[PlayedRow]:
    """Each move of --moves, with the value after it."""
    notation, rows = findings.history.notation, []
    for number, (state, move) in enumerate(findings.history.played, 1):
        value, remark = findings.played_values.get(number), verdicts.remark(findings, number)
        played = words.played(notation, state, move)
        rows.append(PlayedRow(played, value, words.number(notation, value), remark))
    return rows
