"""Decide what the probabilities below a vertex mean. None is ever left out in silence."""

from collections.abc import Mapping
from typing import NamedTuple

from minmax_cli.core.errors import InputError
from minmax_cli.core.notation import Notation
from minmax_cli.core.values import CHANCE, Value, as_text, simplest
from minmax_cli.games.written.rules import WrittenTree


class Weight(NamedTuple):
    share: Value
    written: str
    where: int  # in the text
    #: False for a number in a name, such as "B (0.5)", which may be something else.
    is_certain: bool


def settle_chances(tree: WrittenTree, parent: int, weights: Mapping[int, Weight]) -> str:
    """Give the children their probabilities, and return a note if anything was assumed.

    An InputError's message is to follow the place in the text.
    """
    called, note = tree.called(parent), ""
    if any(weight.is_certain for weight in weights.values()):
        is_whole = all(child in weights for child in tree.children[parent])
        if not is_whole or _total(weights) != 1:  # then a name's own number was only that
            weights = {child: weight for child, weight in weights.items() if weight.is_certain}
    elif not _are_probabilities(tree, parent, weights):
        return ""
    if tree.turn(parent) != CHANCE:
        if parent in tree.players and all(weight.share == 1 for weight in weights.values()):
            return f"Left out a probability of 1 below {called}, where a player chooses."
        if parent in tree.players:
            player = Notation.players[tree.turn(parent)]
            raise InputError(
                f"the children of {called} have probabilities, but {player} moves there.\n"
                "Let chance move there, or take the probabilities out."
            )
        tree.players[parent] = CHANCE
        note = f"Chance moves at {called}, since its children have probabilities."
    if fault := _fault(weights, len(tree.children[parent])):
        raise InputError(f"the probabilities below {called} {fault}")
    tree.probabilities |= {child: weight[:2] for child, weight in weights.items()}
    return note


def _are_probabilities(tree: WrittenTree, parent: int, weights: Mapping[int, Weight]) -> bool:
    """Whether the numbers in some names are: below chance, or if they add up to 1."""
    if any(weight.share > 1 for weight in weights.values()):
        return False
    if tree.turn(parent) == CHANCE:
        return True
    is_whole = len(weights) == len(tree.children[parent]) > 1
    return is_whole and _total(weights) == 1 and parent not in tree.players


def _total(weights: Mapping[int, Weight]) -> Value:
    return simplest(sum(weight.share for weight in weights.values()))


def _fault(weights: Mapping[int, Weight], children: int) -> str:
    least = min(weight.share for weight in weights.values())
    total = f"add up to {as_text(_total(weights))}"
    if len(weights) < children:
        return (
            f"{total}, and only {len(weights)} of its {children} children have one.\n"
            "Give one to each, or to none if all are equally likely."
        )
    if least <= 0:
        return f"include {as_text(least)}, and {total}.\nMake each greater than 0."
    if _total(weights) != 1:
        return f"{total}.\nMake them add up to 1. A third is written 1/3."
    return ""
