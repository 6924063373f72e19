"""Put one step of a search into words, for the table of `--show steps`, slides and the browser.

At a leaf a search takes one step. At any other vertex it enters, updates its value after each
child, perhaps cuts, and returns. The *reason* of a step is the phrase that explains the step:

    enter    Min moves
    update   β falls to 2
    cut      α ≥ β, so G is pruned
    return   returns 2, which is only a bound

Many functions take `signs`, which says how to write α, β and other symbols. Some terminals show
only ASCII.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from minmax_cli.engine.steps import Bound, Step, StepKind
from minmax_cli.game import CHANCE, MAX
from minmax_cli.text import join_words
from minmax_cli.tree.annotation import SearchedTree
from minmax_cli.tree.captions import bound_and_cut_reason, cut_condition
from minmax_cli.ui import words

# A cut names the children that it prunes, unless the list would exceed one of these limits.
MAX_NAMED_CHILDREN = 3
MAX_LENGTH_OF_NAMES = 24

# Two steps in a row share a slide if their kinds are one of these pairs. A lecturer would explain
# such steps together. For example, a leaf, an update and a cut make this one slide:
# "M is worth 12. At F, α rises to 12. Now α ≥ β, so N is pruned."
PAIRS_ON_ONE_SLIDE = {
    (StepKind.ENTER, StepKind.ENTER),
    (StepKind.LEAF, StepKind.UPDATE),
    (StepKind.RETURN, StepKind.UPDATE),
    (StepKind.UPDATE, StepKind.CUT),
}


class StepDescription(NamedTuple):
    """The columns of one row in the table of steps."""

    vertex: str
    level: int
    #: `alpha` and `beta` are empty at a leaf, and without --alpha-beta.
    alpha: str
    beta: str
    value: str
    reason: str


def describe_step(tree: SearchedTree, index: int, signs: words.Signs) -> StepDescription:
    """Describe one step of the tree's search. The first step has the index 0."""
    step, notation = tree.trace.steps[index], tree.notation
    alpha = beta = ""
    if tree.view.alpha_beta and step.kind is not StepKind.LEAF:
        alpha = words.number(notation, step.alpha, signs)
        beta = words.number(notation, step.beta, signs)
    return StepDescription(
        vertex=notation.vertex_name(step.state, step.path),
        level=len(step.path),
        alpha=alpha,
        beta=beta,
        value=_value_text(tree, step, signs),
        reason=_reason(tree, index, signs),
    )


def group_steps_into_slides(steps: Sequence[Step]) -> list[list[int]]:
    """Return the indexes of the steps on each slide, such as [[0, 1], [2, 3], [4]]."""
    groups = [[0]]
    for index, (previous, step) in enumerate(pairwise(steps), start=1):
        if (previous.kind, step.kind) in PAIRS_ON_ONE_SLIDE:
            groups[-1].append(index)
        else:
            groups.append([index])
    return groups


def step_sentence(tree: SearchedTree, index: int) -> str:
    """Describe one step in a full sentence, such as "At F, α rises to 12." for a slide."""
    kind = tree.trace.steps[index].kind
    description = describe_step(tree, index, words.FIGURE_SIGNS)
    if kind is StepKind.LEAF:
        return f"{description.vertex} is worth {description.value}."
    if kind is StepKind.RETURN:
        return f"{description.vertex} {description.reason}."
    if kind is StepKind.CUT:
        return f"Now {description.reason}."
    return f"At {description.vertex}, {description.reason}."


def _value_text(tree: SearchedTree, step: Step, signs: words.Signs) -> str:
    """Return what is known of the vertex's value after the step, such as "≤2"."""
    # `bound` says whether the value is exact, a lower bound or an upper bound. It is None while the
    # search knows none of these.
    if step.value is None or step.bound is None:
        return ""
    is_estimate = bool(tree.view.heuristic) and not tree.game.is_leaf(step.state)
    number = words.number(tree.notation, step.value)
    return words.mark_bound_or_estimate(number, step.bound, is_estimate, signs)


def _reason(tree: SearchedTree, index: int, signs: words.Signs) -> str:
    step = tree.trace.steps[index]
    if step.kind is StepKind.LEAF:
        if tree.game.is_leaf(step.state):
            return "leaf"
        # The game goes on, but --levels makes this vertex a leaf of the tree that is shown.
        source = "estimated" if tree.view.heuristic else "its value in the game"
        return f"last level: {source}"
    if step.kind is StepKind.ENTER:
        return f"{tree.notation.player(tree.game.turn(step.state))} moves"
    if step.kind is StepKind.UPDATE:
        return _update_reason(tree, index, signs)
    if step.kind is StepKind.CUT:
        return _cut_reason(tree, index, signs)
    remark = "" if step.bound is Bound.EXACT else ", which is only a bound"
    return f"returns {words.number(tree.notation, step.value)}{remark}"


def _update_reason(tree: SearchedTree, index: int, signs: words.Signs) -> str:
    """Say how the value that a child has just returned changes its parent."""
    notation = tree.notation
    step = tree.trace.steps[index]
    # An update comes straight after the last step at the child.
    child_step = tree.trace.steps[index - 1]
    value = words.number(notation, step.value)
    child_value = words.number(notation, child_step.value)
    player = tree.game.turn(step.state)
    if player == CHANCE:
        probability = notation.probability(step.state, child_step.path[-1])
        return f"adds {probability} {signs.times} {child_value}, making {value}"

    previous_step_here = tree.trace.previous_step_at_vertex(index)
    if tree.view.alpha_beta and step.alpha != previous_step_here.alpha:
        return f"{signs.alpha} rises to {value}"
    if tree.view.alpha_beta and step.beta != previous_step_here.beta:
        return f"{signs.beta} falls to {value}"
    if step.value == previous_step_here.value:
        return f"{child_value} is no better for {notation.player(player)}"
    if tree.view.alpha_beta:
        alpha_or_beta = signs.alpha if player == MAX else signs.beta
        return f"{child_value} is the best here so far, but does not beat {alpha_or_beta}"
    return f"{child_value} is the best so far for {notation.player(player)}"


def _cut_reason(tree: SearchedTree, index: int, signs: words.Signs) -> str:
    """Say why the search cuts, and which children are pruned."""
    cut = tree.trace.steps[index]
    # The steps come in this order: the last step at a child, an update, and then the cut.
    child_step = tree.trace.steps[index - 2]
    last_move = child_step.path[-1]
    moves = list(tree.moves_at(cut))
    pruned_moves = moves[moves.index(last_move) + 1 :]

    names = []
    for move in pruned_moves[:MAX_NAMED_CHILDREN]:
        child_state = tree.game.result(cut.state, move)
        names.append(tree.notation.vertex_name(child_state, (*cut.path, move)))
    listed = join_words(names, "and")
    if len(pruned_moves) == 1:
        effect = f"{listed} is pruned"
    elif len(pruned_moves) <= MAX_NAMED_CHILDREN and len(listed) <= MAX_LENGTH_OF_NAMES:
        effect = f"{listed} are pruned"
    else:
        effect = f"{len(pruned_moves):,} more children are pruned"

    if tree.game.turn(cut.state) == CHANCE:
        # With --bounds, a chance vertex is cut when its remaining children could not bring its
        # value inside the range from α to β. The sentence gives the numbers that show this.
        return f"it is worth {bound_and_cut_reason(tree, cut, signs)}, so {effect}"
    return f"{cut_condition(tree, signs)}, so {effect}"
