"""Reject a chance vertex if the user may have written its probabilities in a form we cannot read.

The user can type out a game tree, such as chance(12, 10). This text gives no probabilities, so we
make the two children equally likely.

That default would be a mistake for chance(0.25, 12, 0.75, 10). The user probably meant 0.25 and
0.75 as probabilities, and not as leaves. We call these two numbers *suspects*. This module looks
for suspects. If it finds one, it rejects the tree and shows how to write a probability.

The parser describes each vertex in a `WrittenVertex` record. A leaf with no label is an exception,
and is stored as a plain number.
"""

import re
from collections.abc import Sequence
from itertools import pairwise

from minmax_cli.engine.values import as_text, ratio
from minmax_cli.game import CHANCE, Value
from minmax_cli.games.written.rules import ROOT, WrittenTree
from minmax_cli.reading.tree.vertex import TreeError, Unknown, WrittenVertex
from minmax_cli.text import excerpt

Children = Sequence[WrittenVertex | Value]

# Rounded probabilities, such as 0.33 three times, miss a total of 1 by at most this much.
ROUNDING_ERROR = ratio(2, 100)
# "p75", "leaf_2". The groups are the word and the number.
WORD_AND_NUMBER = r"([A-Za-z_]+)([0-9]{1,9})"


def is_nearly_one(total: Value) -> bool:
    return 1 - ROUNDING_ERROR <= total <= 1 + ROUNDING_ERROR


def reject_suspects(
    tree: WrittenTree, vertex: int, record: WrittenVertex, child_records: list[WrittenVertex]
) -> None:
    """Raise TreeError if there is a suspect on a chance vertex or among its children.

    `record` describes the chance vertex, and `vertex` is that vertex's number in `tree`.
    `child_records` is the children, without the leaves that are plain numbers.
    """
    if len(record.children) == 1:
        return  # The only child is certain, whatever the text says.
    parent_is_chance = vertex != ROOT and tree.turn(tree.parents[vertex]) == CHANCE
    # Each function describes one kind of suspect, or returns "". We report the first that is found.
    suspect = (
        _find_suspect_skipped_number(child_records)
        or _find_suspect_name(record, child_records)
        or _find_suspect_estimate(child_records)
        or _find_suspect_leaf(record.children)
        or _find_suspect_on_the_vertex(record, parent_is_chance)
    )
    if suspect:
        raise TreeError(
            record.place,
            f"chance moves at {tree.describe(vertex)}, and {suspect} may be a probability.\n"
            "Give each child a probability, as in chance(0.25: 12, 0.75: 10) "
            'or "probability": 0.25.',
        )


def _find_suspect_skipped_number(child_records: list[WrittenVertex]) -> str:
    """Describe a child's number that the parser had no use for, or return "".

    An example is the 3 in the JSON child {"value": 12, "weight": 3}. The parser skips the 3, but
    stores the description "the field 'weight: 3'" in the child's `skipped_number`.
    """
    for child in child_records:
        if child.skipped_number:
            return child.skipped_number
    return ""


def _find_suspect_name(parent: WrittenVertex, child_records: list[WrittenVertex]) -> str:
    """Describe a name such as "p75" whose number may be a probability, or return "".

    The children p25 and p75 may have the probabilities 25% and 75%. But the children B1 and B2 are
    simply numbered. Both kinds of name are a word and a number, so we judge by the numbers.
    """
    words = set()
    numbers = []
    for child in child_records:
        match = re.fullmatch(WORD_AND_NUMBER, child.label)
        if not match:
            return ""
        words.add(match[1])
        numbers.append(int(match[2]))
    if len(child_records) < 2 or len(words) > 1:
        return ""  # We suspect only two or more children that share a word, as p25 and p75 share p.

    [word] = words
    suspect = f"the number in {excerpt(child_records[0].label)}"
    steps = [later - earlier for earlier, later in pairwise(numbers)]
    if sum(numbers) == 100:
        return suspect  # The numbers may be percentages.
    if min(steps) < 0:
        return suspect  # Numbering would not go down, as it does in p3, p1.
    if max(steps) <= 1:
        return ""  # The numbers count up, as in B1, B2, or they repeat, as in B1, B1.
    # The numbers have gaps, as in n2, n7. A program that numbers all the vertices of a tree leaves
    # such gaps. In that case, the parent or a grandchild would have a name with the same word.
    if word in _words_on_adjacent_levels(parent, child_records):
        return ""
    return suspect


def _words_on_adjacent_levels(
    parent: WrittenVertex, child_records: list[WrittenVertex]
) -> set[str]:
    """Return the words in the names of the parent and its grandchildren, such as "n" for "n7"."""
    labels = [parent.label]
    for child in child_records:
        labels += [below.label for below in child.children if isinstance(below, WrittenVertex)]
    matches = [re.fullmatch(WORD_AND_NUMBER, label) for label in labels]
    return {match[1] for match in matches if match}


def _find_suspect_estimate(child_records: list[WrittenVertex]) -> str:
    """Describe an estimate that looks like a probability or a percentage, or return "".

    An estimate is a number that is written on a vertex that has children. It is meant as a guess at
    that vertex's value, for a search that stops there.
    """
    # A tuple of payoffs cannot be a probability. Nor can an `Unknown`, which is a letter such as x.
    estimates = [
        child.number
        for child in child_records
        if child.children and not isinstance(child.number, tuple | Unknown | None)
    ]
    are_percentages = len(estimates) > 1 and sum(estimates) == 100
    for estimate in estimates:
        if are_percentages or 0 < estimate < 1:
            return as_text(estimate)
    return ""


def _find_suspect_leaf(children: Children) -> str:
    """Describe a leaf that may be a probability written next to its payoff, or return ""."""
    for items in _possible_probability_lists(children):
        numbers = [number for number in map(_only_number_in, items) if number is not None]
        are_all_numbers = len(numbers) == len(items)
        if not are_all_numbers or len(numbers) < 2:
            continue
        if min(numbers) > 0 and is_nearly_one(sum(numbers)):
            return as_text(numbers[0])
    return ""


def _possible_probability_lists(children: Children) -> list[Children]:
    """Return every list of items that the user might have meant as the probabilities.

    Suppose that the payoff a has the probability p, and the payoff b has the probability q. People
    write that in three ways: (p, a, q, b), ((p, a), (q, b)) and ((p, q), (a, b)). Some people put
    the payoffs first. So for each way, we return both the list (p, q) and the list (a, b).
    """
    candidates: list[Children] = []
    if len(children) % 2 == 0:
        candidates += [children[0::2], children[1::2]]  # (p, a, q, b)
    lists = [child.children for child in children if isinstance(child, WrittenVertex)]
    every_child_is_a_list = len(lists) == len(children)
    if every_child_is_a_list:
        if all(len(pair) == 2 for pair in lists):
            candidates += zip(*lists, strict=True)  # ((p, a), (q, b))
        if len(lists) == 2:
            candidates += lists  # ((p, q), (a, b))
    return candidates


def _only_number_in(child: WrittenVertex | Value) -> Value | None:
    """Return the number in 0.25, [0.25] or [[0.25]]. Return None for any other child."""
    if not isinstance(child, WrittenVertex):
        return child
    return _only_number_in(child.children[0]) if len(child.children) == 1 else None


def _find_suspect_on_the_vertex(record: WrittenVertex, parent_is_chance: bool) -> str:
    """Describe a suspect that is written on the chance vertex itself, or return "".

    For example, the 0.7 in `Coin (0.7)` may be meant as the probability of one of Coin's children.
    """
    # Below another chance vertex, the 0.7 would simply be the probability of reaching Coin.
    probability = None if parent_is_chance else record.probability
    # A probability of 1 is harmless, because some programs write 1 on every move.
    if probability and probability.value != 1:
        return excerpt(probability.written)
    if record.skipped_number:
        # This is imported here to keep start-up fast.
        from minmax_cli.reading.remarks.reader import read_captions

        # The parser skipped a number on this vertex. We suspect that number only if the words
        # around it seem to be about probabilities.
        if read_captions([record.skipped_number]).unclear_probabilities:
            return record.skipped_number
    return ""
