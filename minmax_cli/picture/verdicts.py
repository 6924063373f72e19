"""A position's answer in sentences."""

from collections.abc import Sequence
from itertools import islice

from minmax_cli.engine.engine import Ending
from minmax_cli.engine.notation import AnyNotation
from minmax_cli.engine.solution import Solution
from minmax_cli.engine.values import Value, as_text
from minmax_cli.game import AnyMove, AnyState
from minmax_cli.text import escaped
from minmax_cli.ui import words

MOST_TERMS = 12  # of a sum that is written out


def answer(solution: Solution) -> str:
    """The value, who wins and how soon, and whose turn it is."""
    notation, state, value = solution.history.notation, solution.history.state, solution.value
    number = words.number(notation, value)
    if not solution.moves:
        return f"{words.ending(notation, state)} The value is {number}."
    turn = f"{solution.turn} to move."
    if value is None:
        return f"Value unknown: it was not proved in time. {turn}"
    if payoff := words.payoff_noun(notation, value, solution.ending):
        return f"The value is {number}: the {payoff} to Max with best play. {turn}"
    if solution.ending is Ending.REPETITION:
        return f"It is a draw, since best play never ends: the value is {number}. {turn}"
    meaning = outcome(solution) if value else "It is a draw"
    return f"{meaning} with best play: the value is {number}. {turn}"


def outcome(solution: Solution) -> str:
    notation = solution.history.notation
    return words.outcome(notation, solution.value, solution.distance, solution.ending)


def brief_answer(solution: Solution) -> str:
    """The position and its answer on one line, for a batch."""
    notation, state, value = solution.history.notation, solution.history.state, solution.value
    if solution.moves:
        meaning = f"{outcome(solution)}; {solution.turn} to move"
        if best := " ".join(map(notation.move, solution.best_moves)):
            meaning += f"; best {best}"
    else:
        meaning = f"finished: {words.result(notation, state)}"
    for rules in words.unusual_rules(notation):
        meaning += f". {rules}"
    position = escaped(notation.position(state).replace("\n", "/"))
    return f"{position}  {words.number(notation, value):>2}  {meaning}".lstrip()


def expectation(
    notation: AnyNotation, state: AnyState, values: Sequence[Value], signs: words.Signs
) -> str:
    """The sum that makes a chance vertex's value from those of its children."""
    terms = []
    for move, value in islice(zip(notation.game.moves(state), values, strict=True), MOST_TERMS):
        factor = f"({as_text(value)})" if value < 0 else as_text(value)
        terms.append(f"{notation.probability(state, move)} {signs.times} {factor}")
    if len(values) > MOST_TERMS:
        terms.append("...")
    return f"{' + '.join(terms)} = {as_text(notation.game.back_up(state, values))}"


def about_move(solution: Solution, move: AnyMove) -> str:
    """One of the position's moves, with its outcome and its reason."""
    notation, state = solution.history.notation, solution.history.state
    value, distance = solution.move_values.get(move), solution.move_distances.get(move)
    meaning = words.outcome(notation, value, distance, solution.move_endings.get(move))
    sentence = f"After {notation.move_label(state, move)}: {meaning}."
    reason = notation.reason(state, move, solution.engine.quick_value)
    return f"{sentence} Why: {reason}." if reason else sentence
