"""The findings about a position in sentences: its answer, and a review of the moves played."""

from collections.abc import Container, Sequence
from itertools import islice
from typing import Any

from minmax_cli.analysis.findings import Findings
from minmax_cli.core.notation import AnyNotation
from minmax_cli.core.text import either, escaped
from minmax_cli.core.values import MAX, MIN, Player, Value, as_text
from minmax_cli.picture import words

MOST_TERMS = 12  # of a sum that is written out


def answer(findings: Findings) -> str:
    """The value, who wins and how soon, and whose turn it is."""
    notation, state, value = findings.setup.notation, findings.setup.state, findings.value
    if not findings.moves:
        return f"Value {words.number(notation, value)}. {words.ending(notation, state)}"
    turn = f"{findings.turn} to move."
    if value is None:
        return f"Value unknown: it was not proved in time. {turn}"
    meaning = words.outcome(notation, value, findings.distance).replace("draw", "a draw")
    return f"Value {words.number(notation, value)}: {meaning} with best play. {turn}"


def brief_answer(findings: Findings) -> str:
    """The position and its answer on one line, for a batch."""
    notation, state, value = findings.setup.notation, findings.setup.state, findings.value
    if findings.moves:
        meaning = f"{words.outcome(notation, value, findings.distance)}; {findings.turn} to move"
        if best := " ".join(map(notation.move, findings.best_moves)):
            meaning += f"; best {best}"
    else:
        meaning = f"finished: {words.result(notation, state)}"
    for rules in words.unusual_rules(notation):
        meaning += f" ({rules.removesuffix('.')})"
    position = escaped(notation.position(state).replace("\n", "/"))
    return f"{position}  {words.number(notation, value):>2}  {meaning}".lstrip()


def expectation(
    notation: AnyNotation, state: Any, values: Sequence[Value], signs: words.Signs
) -> str:
    """The sum that makes a chance vertex's value from those of its children."""
    terms = []
    for move, value in islice(zip(notation.game.moves(state), values, strict=True), MOST_TERMS):
        factor = f"({as_text(value)})" if value < 0 else as_text(value)
        terms.append(f"{notation.probability(state, move)} {signs.times} {factor}")
    if len(values) > MOST_TERMS:
        terms.append("...")
    return f"{' + '.join(terms)} = {as_text(notation.game.back_up(state, values))}"


def review(findings: Findings, who: str, players: Container[Player] = (MAX, MIN)) -> list[str]:
    """A sentence for each move of these players that threw value away, or one to say none did."""
    setup = findings.setup
    notation, sentences = setup.notation, []
    for index, (state, move) in enumerate(zip(setup.states, setup.moves, strict=False)):
        mover = setup.game.turn(state)
        if mover in players and findings.is_mistake(index + 1):
            before, after = (
                words.number(notation, findings.history[i]) for i in (index, index + 1)
            )
            better = [notation.move_label(state, m) for m in findings.better.get(index + 1, ())]
            sentences.append(
                f"Move {index + 1}, {notation.player(mover)} {notation.move_label(state, move)}, "
                f"was a mistake: the value went from {before} to {after}."
                + (f" Best was {either(better)}." if better else "")
            )
    if len(findings.history) < len(setup.states):
        return [*sentences, "The time limit came before every move was checked."]
    return sentences or [f"{who} made no mistake."]
