"""Each step of a search in words, for the table, the slides and the browser."""

from typing import NamedTuple

from minmax_cli.engine.steps import Bound, Cut, Step, StepKind
from minmax_cli.game import CHANCE, MAX
from minmax_cli.text import either
from minmax_cli.tree.annotation import SearchedTree
from minmax_cli.tree.captions import why_it_cannot_matter
from minmax_cli.ui import words

MOST_NAMED = 3  # of the children that a cut prunes


class Told(NamedTuple):
    vertex: str
    level: int
    alpha: str  # these two are empty without alpha-beta
    beta: str
    value: str
    reason: str


def narrate(tree: SearchedTree, number: int, signs: words.Signs) -> Told:
    """The step of that number, from 0."""
    step, notation = tree.trace.steps[number], tree.notation
    window = ["", ""]
    if tree.view.alpha_beta and step.kind is not StepKind.LEAF:
        window = [words.number(notation, end, signs) for end in (step.alpha, step.beta)]
    return Told(
        notation.vertex_name(step.state, step.path),
        len(step.path),
        window[0],
        window[1],
        _value(tree, step, signs),
        _reason(tree, number, signs),
    )


def _value(tree: SearchedTree, step: Step, signs: words.Signs) -> str:
    if step.value is None or not step.bound:
        return ""
    estimated = bool(tree.view.heuristic) and not tree.game.is_leaf(step.state)
    return words.marked(words.number(tree.notation, step.value), step.bound, estimated, signs)


def _reason(tree: SearchedTree, number: int, signs: words.Signs) -> str:
    step, notation = tree.trace.steps[number], tree.notation
    if step.kind is StepKind.LEAF:
        if tree.game.is_leaf(step.state):
            return "leaf"
        return "last level: " + ("estimated" if tree.view.heuristic else "its value in the game")
    player = tree.part.drawn.turn(step.node)
    if step.kind is StepKind.ENTER:
        return f"{notation.player(player)} moves"
    if step.kind is StepKind.CUT:
        return _cut(tree, step, tree.trace.steps[number - 2], signs)
    if step.kind is StepKind.RETURN:
        bound = "" if step.bound is Bound.EXACT else ", which is only a bound"
        return f"returns {words.number(notation, step.value)}{bound}"

    child, before = tree.trace.steps[number - 1], tree.trace.before(number)
    value, found = words.number(notation, step.value), words.number(notation, child.value)
    if player == CHANCE:
        share = notation.probability(step.state, child.path[-1])
        return f"adds {share} {signs.times} {found}, making {value}"
    if tree.view.alpha_beta and step.alpha != before.alpha:
        return f"{signs.alpha} rises to {value}"
    if tree.view.alpha_beta and step.beta != before.beta:
        return f"{signs.beta} falls to {value}"
    if step.value == before.value:
        return f"{found} is no better for {notation.player(player)}"
    if tree.view.alpha_beta:
        end = signs.alpha if player == MAX else signs.beta
        return f"{found} is the best here so far, but does not beat {end}"
    return f"{found} is the best so far for {notation.player(player)}"


def _cut(tree: SearchedTree, cut: Step, last_child: Step, signs: words.Signs) -> str:
    searched = tree.part.searched
    moves = list(searched.moves(cut.node))
    pruned = moves[moves.index(last_child.path[-1]) + 1 :]
    names = [
        tree.notation.vertex_name(searched.result(cut.node, move)[0], (*cut.path, move))
        for move in pruned[:MOST_NAMED]
    ]
    what = either(names, "and")
    if len(pruned) > MOST_NAMED or (len(pruned) > 1 and len(what) > 24):
        what = f"{len(pruned):,} more children"
    verb = "are" if pruned[1:] else "is"
    if searched.turn(cut.node) == CHANCE:
        return f"it is worth {why_it_cannot_matter(tree, cut, signs)}, so {what} {verb} pruned"
    relation = ">" if tree.view.cut is Cut.STRICT else signs.at_least
    return f"{signs.alpha} {relation} {signs.beta}, so {what} {verb} pruned"
