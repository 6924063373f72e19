"""The value of a tree with several players or an unknown, as -q prints it."""

from minmax_cli.analysis.open_trees import OpenTree, UnknownTree
from minmax_cli.picture.open_answers import case_rows
from minmax_cli.ui.words import PLAIN_SIGNS


def open_value_alone(tree: OpenTree) -> str:
    """A value that depends on an unknown takes a line for each case."""
    state = tree.part.history.state
    if isinstance(tree, UnknownTree) and tree.number(state) is None:
        return "".join(f"{row.condition}: {row.value}\n" for row in case_rows(tree, PLAIN_SIGNS))
    value = tree.number(state)
    return ",".join(map(str, value if isinstance(value, tuple) else [value])) + "\n"
