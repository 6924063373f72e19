"""Reject brackets in a written tree that are faulty, or that could mean two different trees.

    {B: 3, 5}                   Only some of the children have a name.
    [B: 3, B: 5]                Two siblings have the same name.
    [(4, 7), (2, 9)]            Each pair may be a vertex, or the payoffs of two players at a leaf.
    Node(0, [Node(3), ...])     The 0 may be the first leaf, or an *estimate* of the vertex's value.

`nested.py` and the other tree readers call these functions. A `Group` is a parsed pair of brackets
with the items between them, and an item's *key* is the name before its colon (see `items.py`).
"""

from minmax_cli.reading.tree.items import Group, Word, text_of
from minmax_cli.reading.tree.numbers import is_number, is_number_or_percentage
from minmax_cli.reading.tree.vertex import LeafOptions, TreeError
from minmax_cli.reading.words import player_or_chance_named
from minmax_cli.text import count, excerpt


def check_keys(group: Group) -> None:
    """Check that braces name all of their items or none, and that no name is repeated."""
    if group.bracket == "{" and 0 < len(group.keys) < len(group.items):
        message = "only some items in these braces have a name.\nWrite each as B: 3 or B: [3, 5]."
        raise TreeError(group.place, message)
    reject_repeated_names(list(group.keys.values()))


def reject_repeated_names(siblings: list[Word]) -> None:
    """Reject two siblings with the same name. A probability or a player may be repeated."""
    seen = set()
    for name, place, _is_quoted in siblings:
        if name in seen:
            is_probability = is_number_or_percentage(name) or "=" in name  # "0.5", "50%", "p=0.5".
            is_a_player = player_or_chance_named(name) is not None
            if not is_probability and not is_a_player:
                message = f"{excerpt(name)} is repeated.\nGive siblings different names."
                raise TreeError(place, message)
        seen.add(name)


def reject_tuples_that_may_be_payoffs(group: Group, leaf_options: LeafOptions) -> None:
    """Reject [(4, 7), (2, 9)], because courses write the payoffs of several players like that."""
    # If the outer brackets are round too, as in ((4, 7), (2, 9)), the inner ones are just vertices.
    if group.bracket == "(":
        return
    if leaf_options.players:  # With --players, the tuples are clearly payoffs.
        return
    tuples = [inner for inner in group.subgroups() if is_tuple_of_numbers(inner) and not inner.keys]
    if len(tuples) != len(group.items):  # Some items are not tuples of numbers.
        return
    # Leaves have one payoff for each player, so tuples of different lengths cannot be leaves.
    lengths = {len(inner.items) for inner in tuples}
    if len(lengths) != 1:
        return
    length = len(tuples[0].items)
    # A pair such as (0.25, 12) may also be a probability and a payoff, so the advice covers that.
    raise TreeError(
        tuples[0].place,
        f"round brackets of {length} numbers may be vertices, or a payoff for each player.\n"
        f"For vertices, use square brackets. For payoffs, add --players {length}. "
        "Write a probability before its child, as in 0.25: 12.",
    )


def holds_only_numbers(group: Group) -> bool:
    # The parser may store a whole number as a plain int, which needs no check.
    return all(is_number(text_of(item)) for item in group.items if type(item) is not int)


def is_tuple_of_numbers(group: Group) -> bool:
    """Return whether a group is two or more numbers in round brackets, such as (4, 7)."""
    # `function` is the word before the bracket. With a function, min(4, 7) is a call.
    is_tuple = group.bracket == "(" and not group.function and len(group.items) > 1
    return is_tuple and holds_only_numbers(group)


def several_payoffs_error(leaf: Group) -> TreeError:
    """Return the error for a leaf that has several numbers, when --players was not given."""
    return TreeError(
        leaf.place,
        f"a leaf has {count(len(leaf.items), 'number')}.\n"
        f"Give only Max's payoff, or add --players {len(leaf.items)}.",
    )


def reject_constructor_with_value(name: str, arguments: Group) -> None:
    """Reject Node(0, [Node(3), Node(5)]), where the 0 may be the vertex's estimate or a leaf.

    We recognise a constructor such as `Node` because it is called again inside its own arguments.
    """
    calls_below = []
    for argument in arguments.items[1:]:
        if isinstance(argument, Group):
            calls_below += [argument] if argument.function else argument.subgroups()
    is_constructor = any(text_of(call.function) == name for call in calls_below)
    if is_constructor and is_number(text_of(arguments.items[0])):
        raise leaf_or_estimate_error(name, text_of(arguments.items[0]), arguments)


def leaf_or_estimate_error(name: str, number: str, group: Group) -> TreeError:
    """Return the error for a number that may be a vertex's estimate or its first leaf."""
    return TreeError(
        group.place,
        f"the {number} after {excerpt(name)} may be its estimate or its first leaf.\n"
        "Write the tree as max(min(3, 5), 2), or as an outline.",
    )
