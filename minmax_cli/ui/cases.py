"""Put the answer for a tree with an unknown leaf into words (see --unknown).

The answer is a list of *cases*. A case is a range of the unknown, such as "2 < x ≤ 5", with the
value and the best moves in that range. The commands `minmax value` and `minmax tree` both show the
cases. `case_table.py` draws them as a table, and `case_data.py` converts them to plain data.
"""

from collections.abc import Iterator, Sequence
from math import inf
from typing import NamedTuple

from minmax_cli.engine.cases import Case
from minmax_cli.engine.history import History
from minmax_cli.engine.notation import AnyNotation
from minmax_cli.engine.values import as_formula, as_text
from minmax_cli.text import join_words
from minmax_cli.ui import words


class CaseRow(NamedTuple):
    """The answer for one range of a tree's unknown leaf (see --unknown), as texts for a table."""

    condition: str  # For example, "2 < x ≤ 5".
    value: str  # A number, or a formula such as "0.5x+1".
    best: str  # The children that the player at the root may choose.
    pruned: str  # The leaves that alpha-beta prunes. This is empty without --alpha-beta.


def case_rows(history: History, cases: Sequence[Case], signs: words.Signs) -> Iterator[CaseRow]:
    """Yield a table row for each range of the unknown. `history.state` is the tree's root."""
    game, notation, unknown = history.game, history.notation, history.game.traits.unknown_name
    for case in cases:
        children = [game.result(history.state, move) for move in case.best]
        # Only a tree that the user types in can have an unknown. Its vertices have names of their
        # own, so `vertex_name` needs no path of moves.
        names = [notation.vertex_name(child, path=()) for child in children]
        yield CaseRow(
            condition=_describe_range(case, unknown, signs),
            value=as_formula(case.formula, unknown),
            best=join_words(names) if names else "",
            pruned=_list_pruned_leaves(case, notation),
        )


def _describe_range(case: Case, unknown: str, signs: words.Signs) -> str:
    """Write a case's range as a condition, such as "x = 2", "x > 5" or "2 < x ≤ 5"."""
    low, high = as_text(case.low), as_text(case.high)
    sign_before_high = signs.at_most if case.high_included else "<"
    if case.low == case.high:
        return f"{unknown} = {low}"
    if case.low == -inf and case.high == inf:
        return f"any {unknown}"
    if case.low == -inf:
        return f"{unknown} {sign_before_high} {high}"
    if case.high == inf:
        greater_sign = signs.at_least if case.low_included else ">"
        return f"{unknown} {greater_sign} {low}"
    sign_after_low = signs.at_most if case.low_included else "<"
    return f"{low} {sign_after_low} {unknown} {sign_before_high} {high}"


def _list_pruned_leaves(case: Case, notation: AnyNotation) -> str:
    """List each pruned leaf with its payoff, or return "" if alpha-beta was not asked for."""
    if case.pruned is None:
        return ""
    leaves = [
        f"{notation.vertex_name(leaf, path=())} ({as_text(notation.game.payoff(leaf))})"
        for leaf in case.pruned
    ]
    return ", ".join(leaves) if leaves else "none"
