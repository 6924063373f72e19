"""Make the questions of `tree --quiz` from the steps of a search.

There are two kinds of question, asked in the order in which the search meets them:

    B has seen 3. Are its other children pruned? (y/n)
    What does B return?

"B has seen 3" means that the children of B have returned only the value 3 so far.

At an inner vertex, a search takes these steps: it *enters*, it *updates* its best value after each
child, it may *cut* off the remaining children, and it *returns* a value.

`quiz.py` puts the questions to the student and keeps the score, and `quiz_answers.py` decides which
numbers are right. The web page explains a student's mistakes with the same words.

`signs` says how to write α, β and other symbols, because some terminals show only ASCII.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from minmax_cli.engine.steps import Bound, Cut, Path, Step, StepKind
from minmax_cli.game import CHANCE, MAX, AnyState, Value
from minmax_cli.text import join_words
from minmax_cli.tree.annotation import SearchedTree
from minmax_cli.tree.captions import why_it_cannot_matter, window_text
from minmax_cli.tree.quiz_answers import is_right_number, right_return_values
from minmax_cli.ui import words

# A question repeats at most this many of the values that a vertex's children returned. The same
# limit applies to the terms of a sum that is written out.
MAX_LISTED_VALUES = 6
# An explanation may list this many values, so that the list usually includes the chosen value.
MAX_EXPLAINED_VALUES = 12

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

    A vertex of chance can be cut only if --bounds limits the payoffs. Without a limit, any child
    that is left could move the expected value by any amount.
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
        reason = f"{name} is worth {why_it_cannot_matter(tree, cut, signs)}"
        explanation = f"They are pruned: {reason} ({window_text(tree, step, signs)})."
    else:
        explanation = f"They are not pruned: {why_there_is_no_cut(tree, step, signs)}."

    def is_right(answer: str) -> bool | None:
        if answer.lower() not in YES_OR_NO:
            return None
        return YES_OR_NO[answer.lower()] == (cut is not None)

    seen = _list_values(tree, child_values, MAX_LISTED_VALUES)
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
    notation = tree.notation
    player = tree.game.turn(returning_step.state)
    was_cut = len(child_values) < len(tree.moves_at(returning_step))
    seen = _list_values(tree, child_values, MAX_EXPLAINED_VALUES)
    if len(child_values) == 1 and not was_cut:
        reason = "that is what its only child returns"
    elif player != CHANCE:
        extreme = "greatest" if player == MAX else "least"
        reason = f"{notation.player(player)} takes the {extreme} of {seen}"
    # The remaining cases are all at a vertex of chance.
    elif was_cut:
        reason = "its pruned children cannot take its expected value past that"
    elif len(child_values) > MAX_LISTED_VALUES:
        # There are too many children to write the sum out.
        reason = f"that is the expected value of {seen}"
    else:
        weighted_sum = _weighted_sum(tree, returning_step, child_values, signs)
        reason = f"that is the expected value {weighted_sum}"
    value = words.number(notation, returning_step.value, signs)
    remark = "" if returning_step.bound is Bound.EXACT else ", which is only a bound"
    return f"returns {value}{remark}: {reason}"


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
    # A name such as "2" or "b2" would be mistaken for a value or a move if it stood alone.
    if name[0].isdigit() or tree.notation.names_moves:
        return f"vertex {name}"
    return name


def capitalise(name: str) -> str:
    """Capitalise "the root" or "vertex b2" to start a sentence. Never change a user's own name."""
    if name.startswith(("the root", "vertex ")):
        return name[0].upper() + name[1:]
    return name


def _list_values(tree: SearchedTree, values: list[Value], limit: int) -> str:
    """List values, as in "3, 12 and 8".

    If there are more than `limit` values, the first few are only counted: "4 numbers, 12 and 8".
    """
    texts = [words.number(tree.notation, value) for value in values]
    if len(texts) > limit:
        left_out = len(texts) - (limit - 1)
        texts = [f"{left_out} numbers", *texts[left_out:]]
    return join_words(texts, "and")
