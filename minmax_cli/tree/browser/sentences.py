"""Write the sentences that the tree browser shows beside the current position. For example:

    Value 0: draw.                          describe_vertex

    After O c2: X wins in 5 moves.          describe_selected_move
    Why: X's c1 leads to two threats.
    Then: X c1, O b1, X b2, O a2, X a3.

`tree_browser.py` calls these functions each time that it draws. They use only the answers that are
ready (see `background.py`), so more sentences appear as the search goes on.
"""

from collections.abc import Iterator, Sequence
from functools import partial

from rich.text import Text

from minmax_cli.engine.subtree import STATE, Node
from minmax_cli.engine.values import Compound
from minmax_cli.game import CHANCE, AnyMove, Value
from minmax_cli.tree.browser.background import MAX_LINE_MOVES, TreeAnswers
from minmax_cli.ui import words
from minmax_cli.ui.console import ThemedConsole
from minmax_cli.ui.line_of_play import moves_in_words


def describe_vertex(answers: TreeAnswers, node: Node) -> str:
    """Give the value of the current vertex, and say what that value means."""
    tree = answers.tree
    notation = tree.notation
    state = node[STATE]
    value = answers.value(node)
    number = words.number(notation, value)

    if tree.game.is_leaf(state):
        return words.game_over_with_value(notation, state)
    if value is None:
        if tree.engine.clock.expired:
            return "Value ?: not proved within --time-limit"
        return "Value ?: searching..."
    if tree.view.heuristic:
        return f"Estimate {number}, backed up from level {tree.depth}."
    if isinstance(value, Compound):
        # The value is not a single number. For example, it has a payoff for each player.
        return f"Value {number}: {value.meaning}."
    # `ending` says where best play from here stops, for example at a leaf or at a chance move.
    ending = answers.ending(state)
    # The noun is a word such as "payoff". There is none if the game is simply won, drawn or lost.
    if noun := words.payoff_noun(notation, value, ending):
        return f"Value {number}: the {noun} to Max."
    # The *distance* is how many more moves the game lasts with best play.
    outcome = words.outcome(notation, value, answers.distance(state), ending)
    return f"Value {number}: {outcome}."


def describe_previous_move(answers: TreeAnswers, parent: Node, move: AnyMove) -> Iterator[str]:
    """Comment on the move that led to the current vertex, if it was a mistake or a chance move."""
    notation = answers.tree.notation
    state = parent[STATE]
    value_before = answers.value(parent)
    value_after = answers.value_after(parent, move)
    played = f"{notation.mover(state)} {notation.move_label(state, move)}"

    if notation.game.turn(state) == CHANCE:
        yield f"{played} had probability {notation.probability(state, move)}."
    elif value_before is not None and value_after is not None and value_before != value_after:
        noun = "estimate" if answers.tree.view.heuristic else "value"
        yield f"{played} was a mistake: the {noun} was {words.number(notation, value_before)}."


def describe_children(
    answers: TreeAnswers, node: Node, moves: Sequence[AnyMove] | None, signs: words.Signs
) -> Iterator[str]:
    """If no children are shown, say why. At a chance vertex, show how the values are averaged.

    The option --keep hides some moves, for example those that are not best. `moves` is None while
    --keep is waiting for the values that tell it which moves to hide.

    `signs` says how to write mathematical symbols, because some terminals show only ASCII.
    """
    tree = answers.tree
    state = node[STATE]
    if moves is None:
        yield words.keep_needs_proof_message(tree.view.keep.value)
    elif not moves:
        if not tree.game.is_leaf(state):
            yield "This is the last level. A larger --levels shows more."
    elif tree.game.turn(state) == CHANCE:
        expected_value = answers.value(node)
        if expected_value is None:
            return
        values = [answers.value_after(node, move) for move in moves]
        proved = [value for value in values if value is not None]
        if len(proved) == len(moves):
            yield words.expectation_formula(tree.notation, state, expected_value, proved, signs)


def describe_selected_move(
    console: ThemedConsole, answers: TreeAnswers, node: Node, move: AnyMove
) -> Iterator[Text]:
    """Say what the move under the cursor leads to, why, and how the game then continues."""
    tree = answers.tree
    notation = tree.notation
    state = node[STATE]
    played = words.action_with_player(notation, state, move)
    value = answers.value_after(node, move)
    if value is None or tree.view.heuristic:
        yield console.text(f"Selected: {played}.", "strong")
        return

    # In "After O c2: X wins in 5 moves", the 5 moves are counted from the child.
    child = tree.game.result(state, move)
    outcome = words.outcome(notation, value, answers.distance(child), answers.ending(child))
    yield console.text(f"After {played}: {outcome}.", "strong")

    # To explain the move, the notation may need the values of other states. `answers.ask(f, x)`
    # returns `f(x)` if that result is ready, and otherwise None.
    value_if_ready = partial(answers.ask, tree.engine.value)
    reason = notation.reason(state, move, value_if_ready)
    if reason:
        yield console.text(f"Why: {reason}.")
    if _is_beaten_only_by_length(answers, node, move, value):
        tie_break = words.tie_break_sentence(notation, state, value)
        # The screen marks each best move with a tick (✓).
        tick = console.glyphs.best
        yield console.text(f"This move has no {tick}. {tie_break}")

    line = answers.line_of_play(child)
    if line:
        moves = moves_in_words(console, notation, line[:MAX_LINE_MOVES])
        end = ", ..." if len(line) > MAX_LINE_MOVES else "."
        yield Text.assemble("Then: ", moves, end)
    shown_moves = [(state, move)]
    if line:
        shown_moves += line
    if note := words.renumbering_note(notation, shown_moves):
        # In Nim, for example, the piles get new numbers when one of them is emptied.
        yield console.text(note, "faint")


def _is_beaten_only_by_length(
    answers: TreeAnswers, node: Node, move: AnyMove, value: Value
) -> bool:
    """Whether a move has the best value, but another move wins sooner or loses later."""
    tree = answers.tree
    if value != answers.value(node) or not tree.engine.distance_matters(value):
        return False
    if tree.game.turn(node[STATE]) == CHANCE:
        return False
    # The answer is None while it is not known.
    is_best = answers.ask(tree.is_best, node, move)
    return is_best is False
