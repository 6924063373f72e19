"""Notes on a tree whose text may have meant something else."""

import re
from collections.abc import Iterator
from itertools import islice

from minmax_cli.core.notation import Notation
from minmax_cli.core.text import excerpt
from minmax_cli.core.values import MAX, MIN, as_text
from minmax_cli.games.written.builder import Builder
from minmax_cli.games.written.rules import ROOT, WrittenTree

LOOKED_AT = 20_000  # characters, since a text keeps the style that it begins in
NUMBER = r"\s*-?[\d.]+\s*"
LOOSE = r"(?:[;,]?\s+(?:• )?|;)-?"
TIGHT_AND_LOOSE = rf"\d,\d+{LOOSE}\d|\d{LOOSE}\d+,\d"
PAIR = rf"(?<![a-zA-Z])(?<![a-zA-Z] )\({NUMBER}(?:,{NUMBER}){{1,2}}\)"
LISTED_LEAF = rf"\[{NUMBER},|,{NUMBER}\]"


def refuse_thousands(builder: Builder) -> None:
    """In 1,000 the comma would part two payoffs, and nobody writes a payoff as 000."""
    if found := re.search(r"\d,(0\d\d)(?![\w.'\"]|:)", builder.text):
        raise builder.fault(
            found.start(1), f"'{found[1]}' is not a payoff.\nLeave out thousands separators."
        )


def doubts(builder: Builder) -> Iterator[str]:
    text, tree = builder.text[:LOOKED_AT], builder.tree
    tight = re.search(r"-?(?<!\d)\d+,\d+", text)
    if (
        tight
        and re.search(TIGHT_AND_LOOSE, text)
        and not (_has_tight_rows(text) or tree.probabilities)
    ):
        yield (
            f"Read the comma in {excerpt(tight[0])} as parting two payoffs. If that is one number, "
            "write a decimal comma as a point, and leave out a thousands separator."
        )
    elif probability := _first_probability(tree):
        yield probability
    elif not tree.probabilities and (
        (pair := re.search(PAIR, text))
        and re.search(r"[\[{']|\w\(", text)
        and not re.search(LISTED_LEAF, text)
    ):
        yield (
            f"Read {excerpt(pair[0])} and its like as vertices. If they are pairs of payoffs, "
            "add --players with their number."
        )
    yield from _on_players(builder)
    children = list(tree.children.get(ROOT, ())[:2])
    if len(children) == 1 and children[0] in tree.names and ROOT not in tree.names:
        name = excerpt(tree.names[children[0]])
        yield f"{name} is read as the root's only child. If it is the root, give just its children."


def _on_players(builder: Builder) -> Iterator[str]:
    """Notes where the text and the levels disagree about who moves."""
    tree = builder.tree

    def overrides(vertex: int) -> bool:
        return not tree.is_leaf(vertex) and tree.turn(vertex) != tree.level_turn(vertex)

    if builder.turns_were_given and overrides(ROOT):
        player = Notation.players[tree.turn(ROOT)]
        yield f"--turn has no effect on the root, where the text says that {player} moves."
    elif (vertex := next(filter(overrides, builder.labelled_players), None)) is not None:
        usual = Notation.players[tree.level_turn(vertex)]
        yield f"The label {tree.called(vertex)} overrides {usual}, whose level it is."
    if sorted(tree.turns) == [MIN, MAX] and (twice := _unsaid_second_move(tree)):
        yield f"{twice} Write max(...) or min(...) to say otherwise."


def _unsaid_second_move(tree: WrittenTree) -> str:
    """A vertex that says nothing takes its level's player, even below one that took the same."""
    for vertex, player in islice(tree.players.items(), 1000):
        for child in tree.children.get(vertex, ())[:100]:
            if child in tree.children and child not in tree.players and tree.turn(child) == player:
                name = Notation.players[player]
                return f"{name} moves again at {tree.called(child)}, since that is {name}'s level."
    return ""


def _has_tight_rows(text: str) -> bool:
    """Whether three numbers have only commas between them, which no decimal has."""
    return re.search(r"\d,\d+,-?\d", text) is not None and not re.search(r"\d,\d{3},\d{3}", text)


def _first_probability(tree: WrittenTree) -> str:
    """A note on the first siblings whose names, or whose first payoffs, add up to 1."""
    for siblings in islice(tree.children.values(), 1000):
        names = [tree.names.get(child, "") for child in siblings[:100]]
        if all(re.fullmatch(r"0?\.\d+|\d+/\d+|[\d.]+%", name) for name in names):
            return (
                f"Read {excerpt(names[0])} and the keys like it as names. For probabilities, let "
                "chance move above them, as in --turn max,chance,min or chance(0.7: 9, 0.3: 2)."
            )
        pairs = [tree.children.get(child, ()) for child in siblings[:100]]
        for side in (0, 1) if len(pairs) > 1 and all(len(pair) == 2 for pair in pairs) else ():
            shares = [tree.payoffs[pair[side]] for pair in pairs]
            if min(shares) > 0 and sum(shares) == 1:
                return (
                    f"Read {as_text(shares[0])} and its like as payoffs. "
                    "For probabilities, write chance(0.7: 9, 0.3: 2)."
                )
    return ""
