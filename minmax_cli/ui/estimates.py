"""Put the results of a depth-limited search into words.

Such a search looks only a few moves ahead, so its numbers are *estimates*. An estimate must never
look like a proved value. So a number in a table is marked, as in "h=+9", and no sentence here
speaks of a win or a draw.

This module has two uses:

- `minmax value --depth` gets its whole answer from here. If that command is given many positions,
  it prints one line for each.
- Time may run out before a search finishes, with or without --depth. `minmax value` and the tree
  browser then describe a *guess*, which is the best move that was found.
"""

from math import inf

from minmax_cli.engine.lookahead import Guess
from minmax_cli.engine.notation import AnyNotation
from minmax_cli.engine.solution import Solution
from minmax_cli.game import CHANCE, MAX, AnyMove, AnyState, Value
from minmax_cli.text import count, escaped
from minmax_cli.ui import words

# A sentence that explains each built-in heuristic, by the name that --eval gives it.
HEURISTIC_SENTENCES = {
    "lines": "The heuristic compares how many lines each player can still complete.",
    # "aima" is named after the textbook "Artificial Intelligence: A Modern Approach".
    "aima": "The heuristic compares the marks on the lines that each player can complete.",
    "given": "The heuristic is the game's own.",
}


def number(notation: AnyNotation, estimate: Value, signs: words.Signs = words.SIGNS) -> str:
    """Write an estimate for a sentence, such as "+9".

    In a tree that the user wrote there is no plus sign, so the number looks as the user typed it.
    """
    text = words.number(notation, estimate, signs)
    if 0 < estimate < inf and not notation.game.traits.is_written_tree:
        return "+" + text.removeprefix("+")
    return text


def marked_number(
    notation: AnyNotation, estimate: Value | None, signs: words.Signs = words.SIGNS
) -> str:
    """Write an estimate for a table, such as "h=+9". It is "?" if it was not found in time."""
    if estimate is None:
        return words.UNKNOWN
    return words.mark_bound_or_estimate(
        number(notation, estimate, signs), bound=None, estimated=True, signs=signs
    )


def describe_guess(notation: AnyNotation, state: AnyState, guess: Guess) -> str:
    """Name the best move that was found in a position whose value was not proved."""
    return (
        f"The best move found is {_name_move(notation, state, guess.move)}. Its estimate is "
        f"{number(notation, guess.estimate)}, looking {count(guess.depth, 'move')} ahead."
    )


def short_guess(notation: AnyNotation, guess: Guess) -> str:
    """Describe a guess in a few words, as in "guess 4 (h=+9 at depth 3)"."""
    estimate = marked_number(notation, guess.estimate)
    return f"guess {notation.move(guess.move)} ({estimate} at depth {guess.depth})"


def estimate_headline(solution: Solution, signs: words.Signs) -> str:
    """Write the first line of `value --depth`: the best move, if there is one, and the estimate."""
    notation, state = solution.history.notation, solution.state
    if solution.value is None:
        sentence = f"The search to depth {solution.depth} did not finish in time."
        if solution.guess is not None:
            sentence += f" {describe_guess(notation, state, solution.guess)}"
        return sentence

    estimate = number(notation, solution.value, signs)
    has_legal_moves = bool(solution.moves)
    if not has_legal_moves:
        return f"The game is over. The heuristic scores this position as {estimate}."
    if solution.depth == 0:
        return f"Without looking ahead, the estimate is {estimate}. {solution.turn} to move."
    assert solution.depth is not None
    looking = f"Looking {count(solution.depth, 'move')} ahead"
    if solution.game.turn(state) == CHANCE or not solution.line:
        # There is no move to name: either chance moves, or the time ran out before one was found.
        return f"{looking}, the estimate is {estimate}. {solution.turn} to move."

    _, move = solution.line[0]
    if len(solution.best_moves) > 1:
        subject = f"one of {solution.turn}'s {len(solution.best_moves)} best moves"
    else:
        subject = f"{solution.turn}'s best move"
    name = _name_move(notation, state, move)
    return f"{looking}, {subject} is {name}. Its estimate is {estimate}."


def explain_estimates(notation: AnyNotation, heuristic_name: str) -> list[str]:
    """Say how to read the estimates, and where they come from."""
    source = HEURISTIC_SENTENCES.get(heuristic_name, f"The heuristic is {escaped(heuristic_name)}.")
    return [
        f"These are estimates, not proved values. Higher is better for {notation.player(MAX)}.",
        source,
    ]


def one_line_estimate(solution: Solution) -> str:
    """Answer on one line, such as "X../.../...  h=-1  estimate at depth 1; O to move"."""
    notation = solution.history.notation
    parts = [f"estimate at depth {solution.depth}"]
    parts.append(f"{solution.turn} to move" if solution.moves else "finished")
    if solution.best_moves:
        parts.append("best " + " ".join(map(notation.move, solution.best_moves)))
    if solution.guess is not None:
        parts.append(short_guess(notation, solution.guess))
    explanation = "; ".join(parts)
    for rules in words.unusual_rules(notation):
        explanation += f". {rules}"
    position = escaped(notation.position(solution.state).replace("\n", "/"))
    # The root of a written tree has no text for its position, so its line begins with the estimate.
    return f"{position}  {marked_number(notation, solution.value):>4}  {explanation}".lstrip()


def _name_move(notation: AnyNotation, state: AnyState, move: AnyMove) -> str:
    """Name a move for a sentence. In Connect Four, "column 4" is clearer than a bare "4"."""
    label = notation.move_label(state, move)
    return f"column {label}" if notation.moves_are_columns and label.isdigit() else label
