"""The answer for a tree with several players or an unknown, in words."""

from collections.abc import Iterator
from math import inf
from typing import NamedTuple

from minmax_cli.analysis.cases import Case
from minmax_cli.analysis.open_trees import (
    OpenTree,
    SeveralPlayersTree,
    UnknownTree,
    spelled_formula,
    spelled_payoffs,
)
from minmax_cli.engine.values import CHANCE, as_text
from minmax_cli.text import either
from minmax_cli.ui.words import Signs, vertex_called


class CaseRow(NamedTuple):
    condition: str
    value: str
    best: str
    pruned: str  # empty without alpha-beta


def headline(tree: OpenTree) -> str:
    state = tree.part.history.state
    turn = (
        "The game is over."
        if tree.game.is_leaf(state)
        else f"{tree.notation.mover(state)} to move."
    )
    if not isinstance(tree, UnknownTree):
        return f"The value is {tree.text(state)}: each player's payoff with best play. {turn}"
    if tree.search.constant(state) is None:
        return f"The value depends on {tree.search.name}. {turn}"
    return f"The value is {tree.text(state)}, whatever {tree.search.name} is. {turn}"


def sentences(tree: OpenTree) -> Iterator[str]:
    """What stands under the picture."""
    state, notation = tree.part.history.state, tree.notation
    if isinstance(tree, UnknownTree):
        states = [state for state in tree.search.formulas if len(tree.search.formulas[state]) > 1]
        if states:
            yield f"f({tree.search.name}) marks a value that differs from case to case."
    elif line := tree.line(state):
        child = tree.game.result(*line[0])
        name = vertex_called(notation, child, ())
        yield "Each player takes the child that is best for itself, and the first among equals."
        yield f"{notation.mover(state)} chooses {name}, for {tree.text(child)}."


def telling_tie(tree: OpenTree) -> list[str]:
    """A note, if taking the first among equals has changed the root's value."""
    root, notation = tree.part.history.state, tree.notation
    if not isinstance(tree, SeveralPlayersTree) or not (tie := tree.search.telling_tie(root)):
        return []
    state, move, value = tie
    first, other = (
        vertex_called(notation, tree.game.result(state, each), ())
        for each in (tree.search.best_moves[state][0], move)
    )
    return [
        f"{notation.mover(state)} does as well with {other} as with {first}, and takes the first. "
        f"With {other}, the root's value would be {spelled_payoffs(value)}."
    ]


def case_rows(tree: UnknownTree, signs: Signs) -> list[CaseRow]:
    state, notation, name = tree.part.history.state, tree.notation, tree.search.name
    rows = []
    for case in tree.search.cases:
        best = [notation.vertex_name(tree.game.result(state, move), ()) for move in case.best]
        leaves = [
            f"{notation.vertex_name(leaf, ())} ({tree.text(leaf)})" for leaf in case.pruned or ()
        ]
        pruned = "" if case.pruned is None else ", ".join(leaves) or "none"
        value = spelled_formula(case.formula, name)
        rows.append(CaseRow(_condition(case, name, signs), value, either(best or [""]), pruned))
    return rows


def case_sentences(tree: UnknownTree, signs: Signs) -> Iterator[str]:
    """The rows of the table, for a figure's caption."""
    state = tree.part.history.state
    for condition, value, best, pruned in case_rows(tree, signs):
        has_a_choice = best and tree.game.turn(state) != CHANCE
        choice = f", and {tree.notation.mover(state)} chooses {best}" if has_a_choice else ""
        yield f"For {condition}, the value is {value}{choice}." + (pruned and f" Pruned: {pruned}.")


def _condition(case: Case, name: str, signs: Signs) -> str:
    if case.low == case.high:
        return f"{name} = {as_text(case.low)}"
    below = ""
    if case.high != inf:
        below = f" {signs.at_most if case.high_included else '<'} {as_text(case.high)}"
    if case.low == -inf:
        return f"{name}{below}" if below else f"any {name}"
    if not below:
        return f"{name} {signs.at_least if case.low_included else '>'} {as_text(case.low)}"
    return f"{as_text(case.low)} {signs.at_most if case.low_included else '<'} {name}{below}"
