"""The findings about a position in sentences: its answer, and a review of the moves played."""

from collections.abc import Collection, Container, Hashable, Sequence
from itertools import islice
from typing import Any

from minmax_cli.analysis.findings import Findings
from minmax_cli.core.notation import AnyNotation
from minmax_cli.core.text import count, either, escaped
from minmax_cli.core.values import MAX, MIN, Player, Value, as_text
from minmax_cli.picture import words

MOST_NAMED = 8  # moves
MOST_TERMS = 12  # of a sum that is written out


def answer(findings: Findings) -> str:
    """The value, who wins and how soon, and whose turn it is."""
    notation, state, value = findings.history.notation, findings.history.state, findings.value
    number = words.number(notation, value)
    if not findings.moves:
        return f"{words.ending(notation, state)} The value is {number}."
    turn = f"{findings.turn} to move."
    if value is None:
        return f"Value unknown: it was not proved in time. {turn}"
    if notation.game.is_score(value):
        payoff = "expected payoff" if notation.game.has_chance else "payoff"
        return f"The value is {number}: the {payoff} to Max with best play. {turn}"
    meaning = words.outcome(notation, value, findings.distance) if value else "It is a draw"
    return f"{meaning} with best play: the value is {number}. {turn}"


def brief_answer(findings: Findings) -> str:
    """The position and its answer on one line, for a batch."""
    notation, state, value = findings.history.notation, findings.history.state, findings.value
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


def remark(findings: Findings, number: int) -> str:
    """What is wrong with the played move of that number, from 1, and else what it does."""
    history = findings.history
    reason = history.notation.reason(
        history.states[number - 1], history.moves[number - 1], findings.engine.quick_value
    )
    if findings.is_mistake(number):
        return f"mistake: {reason}" if reason else "mistake"
    if number in findings.better:
        fault = "slow" if _was_winning(findings, number) else "early loss"
        return f"{fault}: {_quicker_or_longer(findings, number)}"
    return reason


def review(findings: Findings, who: str, players: Container[Player] = (MAX, MIN)) -> list[str]:
    """A sentence for each move of these players that was not best, or one to say that none was."""
    history = findings.history
    notation, sentences = history.notation, []
    for number, (state, move) in enumerate(history.played, 1):
        mover = history.game.turn(state)
        played = f"Move {number}, {notation.player(mover)} {notation.move_label(state, move)},"
        if mover not in players:
            continue
        if findings.is_mistake(number):
            before, after = (
                words.number(notation, findings.played_values[n]) for n in (number - 1, number)
            )
            best = f" Best was {_better(findings, number)}." if number in findings.better else ""
            sentences.append(
                f"{played} was a mistake: the value went from {before} to {after}.{best}"
            )
        elif number in findings.better:
            fault = "wins slowly" if _was_winning(findings, number) else "loses early"
            sentences.append(f"{played} {fault}: {_quicker_or_longer(findings, number)}.")
        elif number in findings.defences:
            defences = some_moves(notation, state, findings.defences[number])
            sentences.append(f"{played} loses at once, and {defences} did not.")
    if len(findings.played_best) < len(history.moves) or len(findings.played_values) < len(
        history.states
    ):
        return [*sentences, "The time limit came before every move was checked."]
    return sentences or [f"{who} made no mistake."]


def turning_point(findings: Findings, humans: Collection[Player]) -> str:
    """After a game, the move that lost it. Where nobody lost, the humans' first slip."""
    history = findings.history
    notation, loser = history.notation, -history.game.winner(history.state)
    if not loser or history.game.is_score(history.game.payoff(history.state)):
        return review(findings, "You" if len(humans) == 1 else "The players", humans)[0]
    name = notation.player(loser)
    for number, (state, move) in reversed(list(enumerate(history.played, 1))):
        if (before := findings.played_values.get(number - 1)) is None:
            return f"The time limit came before the move that lost it for {name} was found."
        if loser * before >= 0:
            reason = notation.reason(state, move, findings.engine.quick_value)
            lost = f"{name} lost it at move {number}, {notation.move_label(state, move)}"
            sentence = f"{lost}: {reason}." if reason else f"{lost}."
            if number not in findings.better:
                return sentence
            instead = "won" if before else "held the draw"
            return f"{sentence} Playing {_better(findings, number)} would have {instead}."
    return f"{name} was lost from the start."


def about_move(findings: Findings, move: Hashable) -> str:
    """One of the position's moves, with its outcome and its reason."""
    notation, state = findings.history.notation, findings.history.state
    value, distance = findings.move_values.get(move), findings.move_distances.get(move)
    sentence = (
        f"After {notation.move_label(state, move)}: {words.outcome(notation, value, distance)}."
    )
    reason = notation.reason(state, move, findings.engine.quick_value)
    return f"{sentence} Why: {reason}." if reason else sentence


def some_moves(notation: AnyNotation, state: Any, moves: Sequence[Any]) -> str:
    names = [notation.move_label(state, move) for move in moves]
    return either(names if len(names) <= MOST_NAMED else [*names[:3], f"{len(names) - 3} others"])


def _was_winning(findings: Findings, number: int) -> bool:
    mover = findings.history.game.turn(findings.history.states[number - 1])
    return mover * findings.played_values[number] > 0


def _better(findings: Findings, number: int) -> str:
    history = findings.history
    return some_moves(history.notation, history.states[number - 1], findings.better[number][0])


def _quicker_or_longer(findings: Findings, number: int) -> str:
    better, distance = _better(findings, number), findings.better[number][1]
    if not _was_winning(findings, number):
        return f"{better} held out for {count(distance, 'move')}"
    return f"{better} won " + ("at once" if distance == 1 else f"in {distance} moves")
