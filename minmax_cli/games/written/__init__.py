"""Written trees: game trees that the user types out in full, with a payoff at each leaf.

In `[[3, 12], [2, 4]]`, for example, Max chooses one of the two lists and Min then chooses a leaf.

This file describes the game to `games/registry.py`: its name, its options, and how to recognise
its input. The rest of the folder is imported only when a tree is read, to keep start-up fast.
Start with `reader.py`.
"""

import re

from minmax_cli.engine.notation import Options
from minmax_cli.reading.family import Family, Reader
from minmax_cli.reading.options import Option

TREE_OPTIONS = {"branching", "random", "cuts", "players", "unknown", "bounds"}
# Matches "max(" and "tree = min(".
START_OF_A_FORMULA = r"\s*(?:\w+\s*=\s*)?(?:max|min|chance)\s*\("
# Matches "digraph" and "graph TD", also after the ``` that opens a block of code in Markdown.
START_OF_A_DIAGRAM = r"(?:\s*```\w*)?\s*(?:strict )?(?:digraph|graph|flowchart)\b"
# A text that starts in either of those two ways can only be a tree.
ONLY_A_TREE = rf"(?i){START_OF_A_FORMULA}|{START_OF_A_DIAGRAM}"


def _make_reader(options: Options) -> Reader:
    from minmax_cli.games.written.reader import TreeReader

    return TreeReader(options).read


def _must_be_a_tree(options: Options, text: str) -> bool:
    """Return whether the options or the text can only mean a tree, so that --game is not needed."""
    if TREE_OPTIONS.intersection(options):
        return True
    turn = str(options["turn"]).lower()
    # Only a tree accepts a player for each level, as in --turn max,chance.
    turn_lists_levels = "," in turn or "chance" in turn
    return turn_lists_levels or re.match(ONLY_A_TREE, text) is not None


FAMILY = Family(
    name="tree",
    title="Written trees",
    make_reader=_make_reader,
    max_position_length=32_000_000,
    options=(
        Option(
            "branching",
            "The shape of the tree, for a plain row of leaves or for --random. "
            "Give the number of children of every vertex, or a number for each level.",
            str,
            "N|3,2,2",
        ),
        Option(
            "random",
            "A tree of random leaves, shaped by --branching. "
            "The same SEED, a number or a word, always gives the same tree.",
            str,
            "SEED",
        ),
        Option("cuts", "Make a --random tree on which alpha-beta cuts exactly N times.", int, "N"),
        Option(
            "players", "Each leaf has a payoff for each of N players, such as (1,2,6).", int, "N"
        ),
        # With `--unknown x`, a leaf may be a letter, as in [[3, x], [2, 4]]. The result then shows
        # how the root's value depends on x.
        Option(
            "unknown",
            "Let leaves be called NAME, and solve the tree for every value of NAME.",
            str,
            "NAME",
        ),
        Option(
            "bounds",
            "The lowest and highest possible payoff, such as 0,10 or 0,inf. "
            "Alpha-beta can then prune more.",
            str,
            "LOW,HIGH",
        ),
    ),
    # The reader checks --turn itself, because --turn may list several players.
    reads_turn=True,
    # From Python, the reader accepts nested lists as well as text.
    reads_data=True,
    is_implied_by=_must_be_a_tree,
    # Any text with a bracket or a colon may be meant as a tree. If such text is rejected as a
    # board, the error may suggest --game tree.
    position_pattern=r"(?s).*[\[({:].*",
)
