"""Values, players and results in words, so that every screen and figure says them alike."""

from collections.abc import Container, Iterable
from typing import Any, NamedTuple

from minmax_cli.analysis.findings import Findings
from minmax_cli.core.errors import count
from minmax_cli.core.notation import AnyNotation
from minmax_cli.core.rules import MAX, MIN, Player, Value, sign

UNKNOWN = "?"


class Signs(NamedTuple):
    alpha: str = "α"
    beta: str = "β"
    at_least: str = "≥"
    at_most: str = "≤"


PLAIN_SIGNS = Signs("alpha", "beta", ">=", "<=")


def number(notation: AnyNotation, value: Value | None) -> str:
    """A value. It has a plus sign where the sign is the point: "+1" is a win."""
    if value is None:
        return UNKNOWN
    return f"{value:+}" if value and not notation.bare else str(value)


def result(notation: AnyNotation, state: Any) -> str:
    """How a finished game came out: "X wins", "draw", "payoff 2"."""
    if notation.bare:
        return f"payoff {number(notation, notation.game.payoff(state))}"
    winner = notation.game.winner(state)
    return f"{notation.player(winner)} wins" if winner else "draw"


def outcome(notation: AnyNotation, value: Value | None, distance: int | None) -> str:
    """What a value means: "O wins in 2 moves", "draw"."""
    if value is None:
        return "not proved"
    if notation.bare:
        return f"payoff {number(notation, value)}"
    if not value:
        return "draw"
    wins = f"{notation.player(sign(value))} wins"
    return wins if distance is None else f"{wins} in {count(distance, 'move')}"


def aim(notation: AnyNotation, player: Player) -> str:
    """A player and what that player does to the value: "X: max"."""
    return f"{notation.player(player)}: {'max' if player == MAX else 'min'}"


def ending(notation: AnyNotation, state: Any) -> str:
    """How a finished game ended, as a sentence."""
    winner, how = notation.game.winner(state), notation.ending(state)
    outcome = f"{notation.player(winner)} has won" if winner else "it is a draw"
    if notation.bare:
        outcome = result(notation, state)
    return f"The game is over: {outcome}" + (f", as {how}." if how else ".")


def either(choices: Iterable[str]) -> str:
    *others, last = choices
    return f"{', '.join(others)} or {last}" if others else last


def position(notation: AnyNotation, state: Any) -> str:
    """A state with no board, by its name or its notation."""
    return notation.label(state) or notation.position(state) or "the root"


def answer(findings: Findings) -> str:
    """The value, who wins and how soon, and whose turn it is."""
    notation, state, value = findings.setup.notation, findings.setup.state, findings.value
    if not findings.moves:
        return f"Value {number(notation, value)}. {ending(notation, state)}"
    turn = f"{findings.turn} to move."
    if value is None:
        return f"Value unknown: it was not proved in time. {turn}"
    meaning = outcome(notation, value, findings.distance).replace("draw", "a draw")
    return f"Value {number(notation, value)}: {meaning} with best play. {turn}"


def mistakes(findings: Findings, players: Container[Player] = (MAX, MIN)) -> list[str]:
    """A sentence for each move of these players that threw value away."""
    setup = findings.setup
    notation, sentences = setup.notation, []
    for index, (state, move) in enumerate(zip(setup.states, setup.moves, strict=False)):
        mover = setup.game.turn(state)
        if mover in players and findings.is_mistake(index + 1):
            before, after = (number(notation, findings.history[i]) for i in (index, index + 1))
            better = [notation.move_label(state, m) for m in findings.better.get(index + 1, ())]
            sentences.append(
                f"Move {index + 1}, {notation.player(mover)} {notation.move_label(state, move)}, "
                f"was a mistake: the value went from {before} to {after}."
                + (f" Best was {either(better)}." if better else "")
            )
    return sentences


def no_mistake(findings: Findings, who: str) -> str:
    if len(findings.history) < len(findings.setup.states):
        return "The time limit came before every move was checked."
    return f"{who} made no mistake."


def brief_answer(findings: Findings) -> str:
    """The position and its answer on one line, for a batch."""
    notation, state, value = findings.setup.notation, findings.setup.state, findings.value
    if findings.moves:
        best = " ".join(map(notation.move, findings.best_moves))
        meaning = f"{outcome(notation, value, findings.distance)}; {findings.turn} to move"
        meaning += f"; best {best}" * bool(best)
    else:
        meaning = f"finished: {result(notation, state)}"
    if rules := notation.rules():
        meaning += f" ({rules.removesuffix('.')})"
    return f"{notation.position(state)}  {number(notation, value):>2}  {meaning}".lstrip()
