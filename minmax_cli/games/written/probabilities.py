"""Decide how likely each child of a chance vertex is, in a written tree.

A *written tree* is a game tree that the user types out. In chance(0.25: 12, 0.75: 10), the text
gives the probabilities. They must be positive and add up to exactly 1. In chance(12, 10), the text
gives no probabilities, so the children are equally likely.

That default can be a mistake. In chance(0.25, 12, 0.75, 10), the user probably meant 0.25 and 0.75
as probabilities, and not as leaves. We call such a number a *suspect*. Most of this module looks
for suspects, and rejects the tree if it finds one.

`builder.py` calls `read_probabilities` for each inner vertex. In this file, `state` is the vertex's
number in the tree that is being built, and `vertex` is a record of what the text says about it.
"""

import re
from collections.abc import Sequence
from itertools import pairwise

from minmax_cli.engine.values import as_text, int_if_whole, ratio
from minmax_cli.game import CHANCE, Value
from minmax_cli.games.written.players import player_name
from minmax_cli.games.written.rules import ROOT, WrittenTree
from minmax_cli.reading.tree.numbers import is_number_or_percentage, read_probability
from minmax_cli.reading.tree.vertex import Probability, TreeError, Unknown, WrittenVertex
from minmax_cli.text import excerpt

Children = Sequence[WrittenVertex | Value]

# Rounded probabilities, such as 0.33 three times, miss a total of 1 by at most this much.
ROUNDING_ERROR = ratio(2, 100)
# "p75", "leaf_2". The groups are the word and the number.
WORD_AND_NUMBER = r"([A-Za-z_]+)([0-9]{1,9})"
# "p=0.25", "p = 1/4".
P_EQUALS = r"p ?= ?\S+"


def read_probabilities(
    tree: WrittenTree, state: int, vertex: WrittenVertex, child_records: list[WrittenVertex]
) -> list[Probability]:
    """Return the probability of each child, or [] if there are no probabilities to store.

    In `vertex.children`, a leaf with no label is a plain number, and any other child is a
    `WrittenVertex` record. `child_records` holds only the records.
    """
    if tree.turn(state) != CHANCE:
        if child_records:
            _reject_probabilities_below_player(tree, state, vertex, child_records)
        return []

    given = []
    has_skipped_number = False
    for child in child_records:
        probability = _probability_of(child)
        if probability:
            given.append(probability)
        elif child.skipped_number:  # The parser passed over a number beside this child.
            has_skipped_number = True
    if not given or has_skipped_number:
        # A skipped number is always a suspect, even if other children do have a probability.
        _reject_suspects(tree, state, vertex, child_records)
        return []  # The children are equally likely.
    problem = _find_problem([probability.value for probability in given], len(vertex.children))
    if problem:
        message = f"the probabilities below {tree.describe(state)} {problem}"
        raise TreeError(child_records[0].place, message)
    return given


def label_is_only_a_probability(child: WrittenVertex) -> bool:
    """Return whether the label on a child is just "0.25", "p=0.25" or the like, with no name."""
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


def _is_nearly_one(total: Value) -> bool:
    return 1 - ROUNDING_ERROR <= total <= 1 + ROUNDING_ERROR


def _reject_probabilities_below_player(
    tree: WrittenTree, state: int, vertex: WrittenVertex, child_records: list[WrittenVertex]
) -> None:
    """Reject probabilities below Max or Min, since the writer may have meant a chance vertex.

    A number that may be only a name, or a part of a name, is allowed. "Bet 50%" is an example.
    """
    # A probability of 1 is harmless, because some programs write it on every move of a player.
    candidates = [
        (child, child.probability)
        for child in child_records
        if child.probability and child.probability.value != 1
    ]
    total = sum(probability.value for _, probability in candidates)
    # If every child has a number and the total is about 1, even names such as "Bet 50%" look like
    # real probabilities.
    form_a_distribution = len(candidates) == len(vertex.children) and _is_nearly_one(total)
    for child, probability in candidates:
        if form_a_distribution or _is_clearly_a_probability(probability, child.label):
            raise TreeError(
                child.place,
                f"{excerpt(probability.written)} may be a probability, but "
                f"{player_name(tree.turn(state))} moves at {tree.describe(state)}.\n"
                "Let chance move there, as in chance(0.3: 20, 0.7: 0) or --turn max,chance. "
                "If the number is only a name, use a letter instead.",
            )


def _is_clearly_a_probability(probability: Probability, label: str) -> bool:
    """Return whether a number on a child must be a probability. `label` is the child's label."""
    if probability.is_explicit:  # The text marks the number as a probability, as in "p=0.3".
        return True
    if not label:  # There is no name that the number could belong to.
        return True
    # The label "0.3" is hardly a name. But "2" may be a name, and so may "Bet 50%".
    return is_number_or_percentage(label) and probability.value < 1


def _reject_suspects(
    tree: WrittenTree, state: int, vertex: WrittenVertex, child_records: list[WrittenVertex]
) -> None:
    """Reject a chance vertex if some other number near it may be meant as a probability."""
    if len(vertex.children) == 1:
        return  # The only child is certain, whatever the text says.
    parent_is_chance = state != ROOT and tree.turn(tree.parents[state]) == CHANCE
    # Each function describes one kind of suspect, or returns "". We report the first that is found.
    suspect = (
        _suspect_skipped_number(child_records)
        or _suspect_name(vertex, child_records)
        or _suspect_estimate(child_records)
        or _suspect_leaf(vertex.children)
        or _suspect_on_the_vertex_itself(vertex, parent_is_chance)
    )
    if suspect:
        raise TreeError(
            vertex.place,
            f"chance moves at {tree.describe(state)}, and {suspect} may be a probability.\n"
            "Give each child a probability, as in chance(0.25: 12, 0.75: 10) "
            'or "probability": 0.25.',
        )


def _suspect_skipped_number(children: list[WrittenVertex]) -> str:
    """Describe a number that the parser passed over, such as a child's "weight", or return ""."""
    for child in children:
        if child.skipped_number:
            return child.skipped_number
    return ""


def _suspect_name(parent: WrittenVertex, children: list[WrittenVertex]) -> str:
    """Describe a name such as "p75" whose number may be a probability, or return "".

    The children p25 and p75 may have the probabilities 25% and 75%. But the children B1 and B2 are
    simply numbered. Both kinds of name are a word and a number, so we judge by the numbers.
    """
    words = set()
    numbers = []
    for child in children:
        match = re.fullmatch(WORD_AND_NUMBER, child.label)
        if not match:
            return ""
        words.add(match[1])
        numbers.append(int(match[2]))
    if len(children) < 2 or len(words) > 1:
        return ""  # We suspect only two or more children that share a word, as p25 and p75 share p.

    [word] = words
    suspect = f"the number in {excerpt(children[0].label)}"
    steps = [later - earlier for earlier, later in pairwise(numbers)]
    if sum(numbers) == 100:
        return suspect  # The numbers may be percentages.
    if min(steps) < 0:
        return suspect  # Numbering would not go down, as it does in p3, p1.
    if max(steps) <= 1:
        return ""  # The numbers count up, as in B1, B2, or they repeat, as in B1, B1.
    # The numbers have gaps, as in n2, n7. A program that numbers all the vertices of a tree leaves
    # such gaps. In that case, the parent or a grandchild would have a name with the same word.
    if word in _words_on_adjacent_levels(parent, children):
        return ""
    return suspect


def _words_on_adjacent_levels(parent: WrittenVertex, children: list[WrittenVertex]) -> set[str]:
    """Return the words in the names of the parent and its grandchildren, such as "n" for "n7"."""
    labels = [parent.label]
    for child in children:
        labels += [below.label for below in child.children if isinstance(below, WrittenVertex)]
    matches = [re.fullmatch(WORD_AND_NUMBER, label) for label in labels]
    return {match[1] for match in matches if match}


def _suspect_estimate(children: list[WrittenVertex]) -> str:
    """Describe an estimate that looks like a probability or a percentage, or return "".

    An estimate is a number that is written on a vertex that has children. It is meant as a guess at
    that vertex's value, for a search that stops there.
    """
    # Only plain numbers count. A tuple has a payoff for each player, and `Unknown` is a letter.
    estimates = [
        child.number
        for child in children
        if child.children and not isinstance(child.number, tuple | Unknown | None)
    ]
    are_percentages = len(estimates) > 1 and sum(estimates) == 100
    for estimate in estimates:
        if are_percentages or 0 < estimate < 1:
            return as_text(estimate)
    return ""


def _suspect_on_the_vertex_itself(vertex: WrittenVertex, parent_is_chance: bool) -> str:
    """Describe a number on a chance vertex, as in `Coin (0.7)`, that may be about its children."""
    # If the parent is a chance vertex too, the number is just the probability of reaching this
    # vertex. A probability of 1 is harmless, because some programs write it on every move.
    if vertex.probability and vertex.probability.value != 1 and not parent_is_chance:
        return excerpt(vertex.probability.written)
    if vertex.skipped_number:
        # This is imported here to keep start-up fast.
        from minmax_cli.reading.remarks.reader import read_captions

        # The number is a suspect only if the words around it seem to be about probabilities.
        if read_captions([vertex.skipped_number]).unclear_probabilities:
            return vertex.skipped_number
    return ""


def _suspect_leaf(children: Children) -> str:
    """Describe a leaf that may be a probability written next to its payoff, or return ""."""
    for column in _possible_probability_columns(children):
        numbers = [number for number in map(_only_number_in, column) if number is not None]
        are_all_numbers = len(numbers) == len(column)
        if not are_all_numbers or len(numbers) < 2:
            continue
        if min(numbers) > 0 and _is_nearly_one(sum(numbers)):
            return as_text(numbers[0])
    return ""


def _possible_probability_columns(children: Children) -> list[Children]:
    """Return each list of items that could be the probabilities of the other items.

    Suppose that the payoff a has the probability p, and the payoff b has the probability q. People
    write that in three ways: (p, a, q, b), ((p, a), (q, b)) and ((p, q), (a, b)). Some people put
    the payoffs first. So for each way, we return both the *column* (p, q) and the column (a, b).
    """
    columns: list[Children] = []
    if len(children) % 2 == 0:
        columns += [children[0::2], children[1::2]]  # (p, a, q, b)
    lists = [child.children for child in children if isinstance(child, WrittenVertex)]
    every_child_is_a_list = len(lists) == len(children)
    if every_child_is_a_list:
        if all(len(pair) == 2 for pair in lists):
            columns += zip(*lists, strict=True)  # ((p, a), (q, b))
        if len(lists) == 2:
            columns += lists  # ((p, q), (a, b))
    return columns


def _only_number_in(child: WrittenVertex | Value) -> Value | None:
    """Return the number in 0.25, [0.25] or [[0.25]]. Return None for any other child."""
    if not isinstance(child, WrittenVertex):
        return child
    return _only_number_in(child.children[0]) if len(child.children) == 1 else None
