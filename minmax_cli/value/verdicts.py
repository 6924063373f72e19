"""Put the answer for a position into words, such as "X wins in 5 moves with best play".

The `value` screen, `value --batch` and `play` all use these sentences, so that the commands say
the same thing in the same way. The caller must first run the search that fills in the `Solution`.

Most values mean a win, a draw or a loss. Two kinds need other words: a *score*, such as the payoff
7 in a tree that the user wrote, and a `Compound`. A compound value is either a payoff for each
player (see --players), or a formula such as 2x+1 (see --unknown).
"""

from minmax_cli.engine.solution import Solution
from minmax_cli.engine.solver import Ending
from minmax_cli.engine.values import Compound
from minmax_cli.game import AnyMove
from minmax_cli.text import escaped
from minmax_cli.ui import estimates, words


def describe_answer(solution: Solution) -> str:
    """Say what the value is, who wins and how soon, and whose turn it is."""
    notation, state, value = solution.history.notation, solution.history.state, solution.value
    number = words.number(notation, value)
    is_over = not solution.moves
    if is_over:
        return words.game_over_with_value(notation, state)
    turn = f"{solution.turn} to move."
    if value is None:
        sentence = f"Value unknown: the search did not finish in time. {turn}"
        if solution.guess is not None:
            sentence += "\n" + estimates.describe_guess(notation, state, solution.guess)
        return sentence
    if isinstance(value, Compound):
        return f"The value is {number}: {value.meaning}. {turn}"
    # The noun is "payoff" or "expected payoff" for a score, and "" for any other value.
    payoff_noun = words.payoff_noun(notation, value, solution.ending)
    is_score = payoff_noun != ""
    if is_score:
        return f"The value is {number}: the {payoff_noun} to Max with best play. {turn}"
    if solution.ending is Ending.REPETITION:
        return f"It is a draw, since best play never ends: the value is {number}. {turn}"
    outcome = "It is a draw" if value == 0 else describe_outcome(solution)
    return f"{outcome} with best play: the value is {number}. {turn}"


def describe_outcome(solution: Solution) -> str:
    """Say how the game ends with best play, as in "O wins in 2 moves"."""
    notation = solution.history.notation
    return words.outcome(notation, solution.value, solution.distance, solution.ending)


def one_line_answer(solution: Solution) -> str:
    """Write a line for --batch, as in "XX./OO./...  +1  X wins in 1 move; X to move; best c1"."""
    notation, state = solution.history.notation, solution.history.state
    if solution.moves:
        explanation = f"{_meaning_of_value(solution)}; {solution.turn} to move"
        if best_moves := " ".join(map(notation.move, solution.best_moves)):
            explanation += f"; best {best_moves}"
        if solution.guess is not None:
            explanation += f"; {estimates.short_guess(notation, solution.guess)}"
    else:  # The game is over.
        is_score = notation.game.is_score(notation.game.payoff(state))
        explanation = "finished" if is_score else f"finished: {words.result(notation, state)}"
    for sentence in words.unusual_rules(notation):
        explanation += f". {sentence}"
    position = escaped(notation.position(state).replace("\n", "/"))
    number = words.number(notation, solution.value)
    # The root of a written tree has no text for its position, so the line begins with the value.
    return f"{position}  {number:>2}  {explanation}".lstrip()


def _meaning_of_value(solution: Solution) -> str:
    """Say what the value means without repeating the number, as in "draw" or "payoff to Max"."""
    if solution.value is not None and not isinstance(solution.value, Compound):
        noun = words.payoff_noun(solution.history.notation, solution.value, solution.ending)
        if noun:
            return f"{noun} to Max"
    return describe_outcome(solution)


def describe_move(solution: Solution, move: AnyMove) -> str:
    """Say what follows from one legal move and why, as in "After b2: draw."."""
    notation, state = solution.history.notation, solution.history.state
    value, distance = solution.move_values.get(move), solution.move_distances.get(move)
    if distance is not None:
        # A move's distance includes the move itself, but this sentence counts from after the move.
        distance -= 1
    outcome = words.outcome(notation, value, distance, solution.move_endings.get(move))
    sentence = f"After {notation.move_label(state, move)}: {outcome}."
    # The reason may need the value of another position. `quick_value` tries a very short search.
    reason = notation.reason(state, move, solution.engine.quick_value)
    return f"{sentence} Why: {reason}." if reason else sentence
