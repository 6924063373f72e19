"""Decide how likely each child of a chance vertex is, in a written tree.

A *written tree* is a game tree that the user types out. In chance(0.25: 12, 0.75: 10), the text
gives the probabilities. They must be positive and add up to exactly 1. In chance(12, 10), the text
gives no probabilities, so the children are equally likely.

This module also rejects max(0.25: 12, 0.75: 10). Max chooses a move and needs no probabilities, so
the user probably meant a chance vertex.

The parser describes each vertex in a `WrittenVertex` record, and `builder.py` copies the records
into a `WrittenTree`. In this file, `record` describes one vertex, and `vertex` is the number that
the same vertex has in the `WrittenTree`.
"""

import re

from minmax_cli.engine.values import as_text, int_if_whole
from minmax_cli.game import CHANCE, Value
from minmax_cli.games.written.players import player_name
from minmax_cli.games.written.rules import WrittenTree
from minmax_cli.games.written.suspects import is_nearly_one, reject_suspects
from minmax_cli.reading.tree.numbers import is_number_or_percentage, read_probability
from minmax_cli.reading.tree.vertex import Probability, TreeError, WrittenVertex
from minmax_cli.text import excerpt

# "p=0.25", "p = 1/4".
P_EQUALS = r"p ?= ?\S+"


def read_probabilities(
    tree: WrittenTree, vertex: int, record: WrittenVertex, child_records: list[WrittenVertex]
) -> list[Probability]:
    """Return the probability of each child, or [] if there are no probabilities to store.

    `child_records` holds the children that might have a probability. It leaves out each child that
    is just a payoff, such as the 10 in chance(0.5: 12, 10). `record.children` holds every child.
    """
    if tree.turn(vertex) != CHANCE:
        if child_records:
            _reject_probabilities_below_player(tree, vertex, record, child_records)
        return []

    given = []
    records_without_probability = []
    for child in child_records:
        probability = _probability_of(child)
        if probability:
            given.append(probability)
        else:
            records_without_probability.append(child)

    if not given:
        # The user may have written probabilities in a form that we cannot read, such as
        # chance(0.25, 12, 0.75, 10). `reject_suspects` raises an error if that seems likely.
        reject_suspects(tree, vertex, record, child_records)
        return []  # The children are equally likely.

    # If only some children have a probability, the tree is wrong. The user may have written the
    # missing probability in a form that we cannot read, such as the JSON field "weight": 0.5. The
    # parser saves such text in `skipped_number`, and `reject_suspects` quotes it in an error.
    if any(child.skipped_number for child in records_without_probability):
        reject_suspects(tree, vertex, record, child_records)

    problem = _find_problem([probability.value for probability in given], len(record.children))
    if problem:
        message = f"the probabilities below {tree.describe(vertex)} {problem}"
        raise TreeError(child_records[0].place, message)
    return given


def label_is_only_a_probability(child: WrittenVertex) -> bool:
    """Return whether the label on a child is just "0.25", "p=0.25" or the like, with no name."""
    # In the JSON {"id": 2}, the label "2" comes from a field for names, so it is no probability.
    if child.label_is_only_a_name:
        return False
    return is_number_or_percentage(child.label) or bool(re.fullmatch(P_EQUALS, child.label))


def _probability_of(child: WrittenVertex) -> Probability | None:
    if child.probability is None and label_is_only_a_probability(child):
        return read_probability(child.label, child.place, is_explicit=False)
    return child.probability


def _find_problem(probabilities: list[Value], child_count: int) -> str:
    """Return the end of an error message if the probabilities are not valid, or else ""."""
    total = as_text(int_if_whole(sum(probabilities)))
    if len(probabilities) < child_count:
        return (
            f"add up to {total}, and only {len(probabilities)} of its {child_count} children "
            "have one.\nGive every child a probability. If all are equally likely, give none."
        )
    if min(probabilities) <= 0:
        smallest = as_text(min(probabilities))
        return f"include {smallest}, and add up to {total}.\nMake each greater than 0."
    if sum(probabilities) != 1:
        return f"add up to {total}.\nMake them add up to 1. A third is written 1/3."
    return ""


def _reject_probabilities_below_player(
    tree: WrittenTree, vertex: int, record: WrittenVertex, child_records: list[WrittenVertex]
) -> None:
    """Reject probabilities below Max or Min, since the user may have meant a chance vertex.

    The parser finds the probability 50% even in a name such as "Bet 50%". We usually allow such a
    child, because the 50% may be just a part of the name.
    """
    # We ignore a probability of 1, because some programs write 1 on every move of Max and Min.
    candidates = [
        (child, child.probability)
        for child in child_records
        if child.probability and child.probability.value != 1
    ]
    total = sum(probability.value for _, probability in candidates)
    # If every child has a number and the total is about 1, even names such as "Bet 50%" look like
    # real probabilities.
    look_like_a_distribution = len(candidates) == len(record.children) and is_nearly_one(total)
    for child, probability in candidates:
        if look_like_a_distribution or _is_clearly_a_probability(probability, child.label):
            raise TreeError(
                child.place,
                f"{excerpt(probability.written)} may be a probability, but "
                f"{player_name(tree.turn(vertex))} moves at {tree.describe(vertex)}.\n"
                "Let chance move there, as in chance(0.3: 20, 0.7: 0) or --turn max,chance. "
                "If the number is only a name, use a letter instead.",
            )


def _is_clearly_a_probability(probability: Probability, label: str) -> bool:
    """Return whether a number on a child must be a probability. `label` is the child's label."""
    if probability.is_explicit:  # The text marks the number as a probability, as in "p=0.3".
        return True
    if not label:  # There is no name that the number could belong to.
        return True
    if not is_number_or_percentage(label):  # A label such as "Bet 50%" may be a name.
        return False
    return probability.value < 1  # The label "2" may be a name, but "0.3" is hardly a name.
