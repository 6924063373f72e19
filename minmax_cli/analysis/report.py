"""The findings in the user's notation: what `analyze` returns and `value` prints as JSON."""

from dataclasses import dataclass, field

from minmax_cli.analysis.findings import Findings
from minmax_cli.core.values import CHANCE, as_fraction, as_number


@dataclass(frozen=True, kw_only=True)
class MoveValue:
    """A legal move and where it leads. `distance` counts the move itself."""

    move: str
    value: float | None
    distance: int | None
    best: bool | None
    #: The exact value, where `value` had to be rounded.
    fraction: str | None = field(default=None, repr=False)
    #: Where chance makes the move.
    probability: float | None = field(default=None, repr=False)


@dataclass(frozen=True, kw_only=True)
class PlayedMove:
    """A move that was played, the value after it, and whether it changed the value."""

    move: str
    value: float | None
    mistake: bool | None
    #: False also for a move that keeps the value, but wins later or loses sooner than the best.
    best: bool | None = field(default=None, repr=False)
    fraction: str | None = field(default=None, repr=False)


@dataclass(frozen=True, kw_only=True)
class Analysis:
    """A position under best play. Whatever the time limit left unproved is None."""

    position: str
    #: None once the game is finished.
    turn: str | None
    finished: bool
    #: Whether a board arises from the empty one with X first. None in other games.
    reachable: bool | None
    #: The payoff to Max, who is X on a board.
    value: float | None
    #: None for a draw.
    winner: str | None
    #: The number of moves in `line`.
    distance: int | None
    moves: tuple[MoveValue, ...]
    #: The minmax line of play.
    line: tuple[str, ...] | None
    #: The moves that were played to get here.
    played: tuple[PlayedMove, ...]
    #: The exact value, such as "23/3", where `value` had to be rounded.
    fraction: str | None = field(default=None, repr=False)


def report(findings: Findings) -> Analysis:
    history, line = findings.history, findings.line
    notation, state = history.notation, history.state
    by_chance = history.game.turn(state) == CHANCE
    return Analysis(
        position=notation.position(state),
        turn=findings.turn,
        finished=not findings.moves,
        reachable=notation.reachable(state),
        value=as_number(findings.value),
        fraction=as_fraction(findings.value),
        winner=notation.player(findings.winner) if findings.winner else None,
        distance=findings.distance,
        moves=tuple(
            MoveValue(
                move=notation.move(move),
                value=as_number(findings.move_values.get(move)),
                fraction=as_fraction(findings.move_values.get(move)),
                probability=as_number(history.game.probability(state, move)) if by_chance else None,
                distance=findings.move_distances.get(move),
                best=findings.best.get(move),
            )
            for move in findings.moves
        ),
        line=None if line is None else tuple(notation.move(move) for _, move in line),
        played=tuple(
            PlayedMove(
                move=notation.move(move),
                value=as_number(findings.played_values.get(number)),
                fraction=as_fraction(findings.played_values.get(number)),
                mistake=findings.is_mistake(number),
                best=False if findings.is_mistake(number) else findings.played_best.get(number),
            )
            for number, move in enumerate(history.moves, 1)
        ),
    )
