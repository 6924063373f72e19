"""Make the questions of `tree --quiz` from the steps of a search.

There are two kinds of question, asked in the order in which the search meets them:

    B has seen 3. Are its other children pruned? (y/n)
    What does B return?

"B has seen 3" means that the children of B have returned only the value 3 so far.

At an inner vertex, a search takes these steps: it *enters*, it *updates* its best value after each
child, it may *cut* off the remaining children, and it *returns* a value.

`quiz.py` puts the questions to the student and keeps the score, and `quiz_answers.py` decides which
numbers are right.

Many functions take `signs`, which says how to write α, β and other symbols. Some terminals show
only ASCII.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from minmax_cli.engine.steps import Bound, Cut, Path, Step, StepKind
from minmax_cli.game import CHANCE, MAX, AnyState, Value
from minmax_cli.text import join_words
from minmax_cli.tree.annotation import SearchedTree
from minmax_cli.tree.captions import bound_and_cut_reason, window_text
from minmax_cli.tree.quiz_answers import is_right_number, right_return_values
from minmax_cli.ui import words

# The longest list of values in a question, such as "B has seen 3, 12 and 8".
MAX_VALUES_IN_QUESTION = 6
# The longest list of values in an explanation, such as "Min takes the least of 3, 12 and 8". This
# limit is higher, because a shortened list might leave out the very value that Min takes.
MAX_VALUES_IN_EXPLANATION = 12
# The most terms in a sum that is written out, such as "0.7 × 9 + 0.3 × 2".
MAX_TERMS_IN_SUM = 6

YES_OR_NO = {"y": True, "yes": True, "n": False, "no": False}


class Question(NamedTuple):
    """A question, with a function that checks an answer and the text to show afterwards."""

    text: str
    #: Checks what the student typed. It returns None if the text is not an answer at all.
    is_right: Callable[[str], bool | None]
    #: The right answer and its reason, shown after a wrong answer.
    explanation: str
    #: How to write an answer, shown after a text that is not an answer.
    hint: str
    #: How many steps of the search can be shown without giving the answer away.
    steps_taken: int = 0


class OpenVertex(NamedTuple):
    """A vertex that the search has entered, and has not yet returned from."""

    entering_step: Step
    child_values: list[Value]


def make_questions(tree: SearchedTree, signs: words.Signs) -> Iterator[Question]:
    """Yield a question for each return, and for each point at which a cut is possible."""
    steps = tree.trace.steps
    open_vertices: list[OpenVertex] = []
    for index, step in enumerate(steps):
        if step.kind is StepKind.ENTER:
            open_vertices.append(OpenVertex(step, []))
        elif step.kind is StepKind.UPDATE:
            child_values = open_vertices[-1].child_values
            # The step before an update is the last step at the child, so it has the child's value.
            child_values.append(steps[index - 1].known_value)
            next_step = steps[index + 1]
            # After the last child the search returns at once, so there is nothing to prune.
            has_more_children = next_step.kind is not StepKind.RETURN
            if has_more_children and can_cut(tree, step):
                cut = next_step if next_step.kind is StepKind.CUT else None
                question = _pruning_question(tree, step, cut, child_values, signs)
                yield question._replace(steps_taken=index + 1)
        elif step.kind is StepKind.RETURN:
            question = _return_question(tree, open_vertices.pop(), step, signs)
            yield question._replace(steps_taken=index)


def can_cut(tree: SearchedTree, step: Step) -> bool:
    """Whether the search could cut at the step's vertex.

    Where chance moves, a cut needs --bounds, which gives the lowest and the highest payoff. Without
    that option, any child that is left could change the expected value by any amount.
    """
    if not tree.view.alpha_beta:
        return False
    is_chance = tree.game.turn(step.state) == CHANCE
    return not is_chance or tree.game.traits.bounds is not None


def _pruning_question(
    tree: SearchedTree, step: Step, cut: Step | None, child_values: list[Value], signs: words.Signs
) -> Question:
    """Ask whether a vertex's remaining children are pruned. `cut` is None if they are not."""
    name = vertex_name(tree, step.state, step.path)
    if cut:
        # For example: "C is worth at most 2, and Max already has 3".
        reason = f"{name} is worth {bound_and_cut_reason(tree, cut, signs)}"
        explanation = f"They are pruned: {reason} ({window_text(tree, step, signs)})."
    else:
        explanation = f"They are not pruned: {why_there_is_no_cut(tree, step, signs)}."

    def is_right(answer: str) -> bool | None:
        if answer.lower() not in YES_OR_NO:
            return None
        return YES_OR_NO[answer.lower()] == (cut is not None)

    seen = _list_values(tree, child_values, MAX_VALUES_IN_QUESTION)
    text = f"{capitalise(name)} has seen {seen}. Are its other children pruned? (y/n)"
    return Question(text, is_right, explanation, hint="Type y or n, or ? to see the answer.")


def why_there_is_no_cut(tree: SearchedTree, update: Step, signs: words.Signs) -> str:
    """Say why the search goes on after an update, as in "α is still below β (α = 3, β = 5)"."""
    if tree.game.turn(update.state) == CHANCE:
        # "They" are the vertex's remaining children.
        reason = f"they could still bring its value between {signs.alpha} and {signs.beta}"
    elif tree.view.cut is Cut.STRICT:
        reason = f"{signs.alpha} is not above {signs.beta}"
    else:
        reason = f"{signs.alpha} is still below {signs.beta}"
    return f"{reason} ({window_text(tree, update, signs)})"


def _return_question(
    tree: SearchedTree, vertex: OpenVertex, step: Step, signs: words.Signs
) -> Question:
    """Ask which value a vertex returns. `step` is the step at which it returns."""
    return Question(
        text=f"What does {vertex_name(tree, step.state, step.path)} return?",
        is_right=partial(is_right_number, right_return_values(vertex.entering_step, step)),
        explanation=f"It {what_it_returns(tree, step, vertex.child_values, signs)}.",
        hint="Type a number such as 3, -0.5 or 1/3, or ? to see the answer.",
    )


def what_it_returns(
    tree: SearchedTree, returning_step: Step, child_values: list[Value], signs: words.Signs
) -> str:
    """Explain a vertex's result, as in "returns 3: Min takes the least of 3 and 12"."""
    value = words.number(tree.notation, returning_step.value, signs)
    remark = "" if returning_step.bound is Bound.EXACT else ", which is only a bound"
    reason = _reason_for_value(tree, returning_step, child_values, signs)
    return f"returns {value}{remark}: {reason}"


def _reason_for_value(
    tree: SearchedTree, returning_step: Step, child_values: list[Value], signs: words.Signs
) -> str:
    """Say why a vertex returns its value.

    The reason follows words such as "It returns 3:", so "that" in a reason refers to the 3.
    """
    was_cut = len(child_values) < len(tree.moves_at(returning_step))
    if len(child_values) == 1 and not was_cut:
        return "that is what its only child returns"

    player = tree.game.turn(returning_step.state)
    seen = _list_values(tree, child_values, MAX_VALUES_IN_EXPLANATION)
    if player != CHANCE:
        extreme = "greatest" if player == MAX else "least"
        return f"{tree.notation.player(player)} takes the {extreme} of {seen}"

    # Chance moves at this vertex.
    if was_cut:
        return "its pruned children cannot take its expected value past that"
    if len(child_values) > MAX_TERMS_IN_SUM:
        return f"that is the expected value of {seen}"
    weighted_sum = _weighted_sum(tree, returning_step, child_values, signs)
    return f"that is the expected value {weighted_sum}"


def _weighted_sum(
    tree: SearchedTree, step: Step, child_values: list[Value], signs: words.Signs
) -> str:
    """Return the sum at a vertex of chance, such as "0.7 × 9 + 0.3 × 2"."""
    moves = tree.moves_at(step)
    terms = []
    for move, value in zip(moves, child_values, strict=True):
        probability = tree.notation.probability(step.state, move)
        terms.append(f"{probability} {signs.times} {words.number(tree.notation, value)}")
    return " + ".join(terms)


def vertex_name(tree: SearchedTree, state: AnyState, path: Path) -> str:
    """Return what a question calls a vertex: "B", "vertex b2" or "the root"."""
    name = tree.notation.vertex_name(state, path)
    if name == "root":
        return "the root"
    # On its own, the name "2" would look like a value.
    looks_like_a_value = name[0].isdigit()
    # In a game such as tic-tac-toe, the moves have names, and the vertex "b2" is named after the
    # move that leads there.
    looks_like_a_move = tree.notation.moves_have_names
    if looks_like_a_value or looks_like_a_move:
        return f"vertex {name}"
    return name


def capitalise(name: str) -> str:
    """Capitalise "the root" or "vertex b2" to start a sentence. Never change a user's own name."""
    if name.startswith(("the root", "vertex ")):
        return name[0].upper() + name[1:]
    return name


def _list_values(tree: SearchedTree, values: list[Value], limit: int) -> str:
    """List values, as in "3, 12 and 8"."""
    numbers = [words.number(tree.notation, value) for value in values]
    return join_words(_shorten(numbers, limit), "and")


def _shorten(numbers: list[str], limit: int) -> list[str]:
    """Shorten a list to at most `limit` items, by replacing its first numbers with their count.

    >>> _shorten(["5", "9", "7", "3", "12", "8"], limit=3)
    ['4 numbers', '12', '8']
    """
    if len(numbers) <= limit:
        return numbers
    # The count itself is one of the items.
    kept = limit - 1
    left_out = len(numbers) - kept
    return [f"{left_out} numbers", *numbers[left_out:]]
