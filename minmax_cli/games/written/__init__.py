"""Trees that are written out, with a payoff at each leaf."""

import re

from minmax_cli.engine.notation import Options
from minmax_cli.reading.family import Family, Reader
from minmax_cli.reading.options import Option

# A function, Mermaid or DOT.
NO_BOARD = (
    r"(?i)\s*(?:\w+\s*=\s*)?(?:max|min|chance)\s*\("
    r"|(?:\s*```\w*)?\s*(?:strict )?(?:digraph|graph|flowchart)\b"
)


def _reader(options: Options) -> Reader:
    from minmax_cli.games.written.reader import reader

    return reader(options)


def _claims(options: Options, text: str) -> bool:
    if {"branching", "random", "players", "unknown", "bounds"} & set(options):
        return True
    return bool(re.search("(?i),|chance", str(options["turn"])) or re.match(NO_BOARD, text))


FAMILY = Family(
    "tree",
    "Written trees",
    _reader,
    characters=32_000_000,
    options=(
        Option(
            "branching",
            "The children of a vertex, or of one on each level, for a flat row of leaves.",
            str,
            "N|3,2,2",
        ),
        Option(
            "random",
            "A tree of random leaves, shaped by --branching. 1-30 is a class set.",
            str,
            "SEED",
        ),
        Option("players", "Each leaf has a payoff for each of N players, as (1,2,6).", int, "N"),
        Option("unknown", "Answer for every value of the leaves called NAME.", str, "NAME"),
        Option(
            "bounds", "The range of the payoffs, for more pruning: 0,10 or 0,inf.", str, "LOW,HIGH"
        ),
    ),
    reads_turn=True,
    reads_data=True,
    claims=_claims,
    resembles=r"(?s).*[\[({:].*",
)
