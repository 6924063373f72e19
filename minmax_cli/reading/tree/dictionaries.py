"""Read a tree that is written as a *dictionary of children*.

    {'A': ['B', 'C'], 'B': [3, 5], 'C': 2}

Each key is the name of a vertex. Its value is the vertex's payoff, or a list of its children. A
child in that list is a payoff or another key. The payoffs may also come in a second dictionary:

    {'A': ['B', 'C']}
    {'B': 3, 'C': 2}

`syntax.py` has already parsed each pair of brackets into a `Group`. In a dictionary's group,
`items` holds the values, and `keys` maps the index of each value to its key. A `Graph` links the
vertices into a tree.
"""

from minmax_cli.reading.tree.graph import Graph, name_in
from minmax_cli.reading.tree.items import Group, text_of
from minmax_cli.reading.tree.nested import NestedReader
from minmax_cli.reading.tree.records import is_record
from minmax_cli.reading.tree.vertex import TreeError, WrittenVertex


def is_dictionary_of_children(groups: list[Group], reader: NestedReader) -> bool:
    """Return whether the input's outermost groups are dictionaries of children.

    A dictionary can also be a nested tree. In {'B': [3, 5], 'C': 2}, no list names another key, and
    B and C are simply the children of the root. For a nested tree, the result is False.

    Raise an error if the numbers in the lists could be either payoffs or names.
    """
    if len(groups) > 1:  # A nested tree has only one outermost group.
        return True
    dictionary = groups[0]
    if dictionary.bracket != "{" or not dictionary.keys:
        return False
    # A *record* describes just one vertex, as {'name': 'A', 'children': [3, 5]} does.
    if is_record(dictionary):
        return False

    defined_names = {name_in(key.text) for key in dictionary.keys.values()}
    # A *flat* list, such as ['B', 4], has no other list inside it.
    flat_lists = [
        value.items
        for value in dictionary.items
        if isinstance(value, Group) and value.items and not value.subgroups()
    ]
    if not flat_lists:
        return False
    # In {0: [1, 2], 1: [3, 5], 2: [2, 9]}, every number in the first list is also a key. We cannot
    # tell whether such numbers are payoffs or names, so we reject the input.
    if all(isinstance(item, int) and str(item) in defined_names for item in flat_lists[0]):
        raise TreeError(
            dictionary.place,
            "the numbers in these lists may be payoffs, or the names of other entries.\n"
            "Use letters to name the vertices.",
        )
    for items in flat_lists:
        names = [name_in(text_of(item)) for item in items if reader.is_name(item)]
        # In a nested tree, a flat list holds payoffs. So ['B', 'C'] must refer to vertices by name.
        has_only_names = len(names) == len(items)
        # A list such as ['B', 4] refers to a vertex if the dictionary also has the key 'B'.
        refers_to_a_key = not defined_names.isdisjoint(names)
        if has_only_names or refers_to_a_key:
            return True
    return False


def read_dictionaries(groups: list[Group], reader: NestedReader) -> WrittenVertex:
    """Read a dictionary of children, and any further dictionaries that give the payoffs."""
    graph = Graph(reader)
    for group in groups:
        if len(group.keys) < len(group.items):  # Some value has no key.
            message = "a name is missing.\nWrite it as {'A': ['B', 4], 'B': [3, 5]}."
            raise TreeError(group.place, message)
        for index, key in group.keys.items():
            graph.add_entry(key, group.items[index])
    return graph.to_tree()
