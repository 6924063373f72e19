"""Parse and check the options that belong to written trees, such as --branching and --bounds.

A *written tree* is a game tree that the user types out, such as `[[3, 12], [2, 4]]`.

The `read_` functions turn the text of an option into the value that it means. If the text is wrong,
they raise an error that shows a correct example. `reader.py` calls these functions.
"""

import re
from collections.abc import Sequence
from math import inf

from minmax_cli.engine.notation import Options
from minmax_cli.errors import InputError
from minmax_cli.game import CHANCE, Player, Value
from minmax_cli.reading.options import PLAYERS
from minmax_cli.reading.seeds import seeds_of
from minmax_cli.reading.tree.numbers import is_number, read_number
from minmax_cli.reading.tree.vertex import MAX_LEVELS, TOO_DEEP
from minmax_cli.reading.words import player_or_chance_named
from minmax_cli.text import excerpt

MAX_SEED_LENGTH = 40
ALLOWED_PLAYER_COUNTS = range(2, 10)
# An *unknown* is a name that stands in place of a payoff, such as the x in max(3, x). The name is
# "?", or a word of up to 20 characters that does not start with a digit.
NAME_OF_AN_UNKNOWN = r"[^\W\d]\w{0,19}|\?"
# What may stand between the numbers of --branching, as in "3,2,2", "3x2x2" or "3 2 2".
BRANCHING_SEPARATOR = r" *[,x] *| +"
#: The pairs of options that cannot be used together, each with the reason.
CONFLICTS = {
    ("players", "unknown"): "An unknown is one payoff, and not one for each player.",
    ("players", "bounds"): "Bounds are for alpha-beta, which needs two opposed players.",
    ("players", "random"): "A random tree has one payoff at each leaf.",
    ("unknown", "random"): "A random tree has a number at each leaf.",
    ("cuts", "bounds"): "--cuts counts the cuts of a search without bounds.",
}


def reject_conflicts(options: Options) -> None:
    """Raise an error if two options cannot be used together, or if --cuts lacks --random."""
    for (one, other), reason in CONFLICTS.items():
        if one in options and other in options:
            raise InputError(f"--{one} and --{other} conflict. {reason}\nLeave out one of them.")
    if "cuts" in options and "random" not in options:
        raise InputError(
            "--cuts needs --random, because it chooses the leaves of a random tree.\n"
            "To see the cuts in your own tree, use `tree --alpha-beta`."
        )


def read_turns(text: object) -> Sequence[Player] | None:
    """Read --turn as the player on each level. The list repeats if the tree has more levels.

    Max is 1, Min is -1 and chance is 0.

    >>> read_turns("min"), read_turns("max,chance")
    ([-1, 1], [1, 0])
    """
    if text is None:
        return None
    turns = _look_up_turn_words(str(text), PLAYERS | {"chance": CHANCE})
    if not turns:
        raise InputError(
            f"--turn cannot be {excerpt(str(text))}.\n"
            "Give max or min, or who moves on each level, such as max,min,min or max,chance."
        )
    if len(turns) == 1:
        first_player = turns[0]
        return [first_player, -first_player]  # The two players alternate.
    return turns


def read_player_order(player_count: int, turn: object) -> list[int]:
    """Read --turn for a tree with --players. Return each level's player number, or CHANCE.

    >>> read_player_order(3, "2")
    [2, 3, 1]
    """
    if player_count not in ALLOWED_PLAYER_COUNTS:
        raise InputError(f"--players cannot be {player_count}.\nGive a number from 2 to 9.")
    numbers = list(range(1, player_count + 1))
    meanings = {str(number): number for number in numbers} | {"chance": CHANCE}
    turn_text = str(turn) if turn else "1"  # Without --turn, player 1 begins.
    order = _look_up_turn_words(turn_text, meanings)
    if not order:
        raise InputError(
            f"--turn cannot be {excerpt(str(turn))} with --players {player_count}.\n"
            "Give the player who begins, or who moves on each level, such as 1,2,chance."
        )
    if len(order) == 1:
        # Only the first player was named, and the others follow in the order of their numbers.
        first = numbers.index(order[0])
        return numbers[first:] + numbers[:first]
    return order


def _look_up_turn_words(text: str, meanings: dict[str, int]) -> list[int]:
    """Look up each word in the text of --turn. Return [] if the text is not valid."""
    words = text.lower().replace(",", " ").split()
    # "chance" alone does not say who moves after the root.
    if words == ["chance"] or not all(word in meanings for word in words):
        return []
    return [meanings[word] for word in words]


def read_branching(text: str | None) -> Sequence[int]:
    """Read --branching, which says how many children a vertex has. Return () if it was not given.

    The option groups a flat row of leaves into a tree. "3,2,2" gives a number for each level. A
    single number applies to every level: with "2", a row of 8 leaves is grouped into 4 vertices,
    then into 2, and then into the root.
    """
    if text is None:
        return ()
    words = re.split(BRANCHING_SEPARATOR, text.strip())
    # "1" alone is not allowed, because grouping the leaves in ones would never reach a single root.
    smallest = 2 if len(words) == 1 else 1
    if not all(re.fullmatch("[0-9]{1,7}", word) and int(word) >= smallest for word in words):
        raise InputError(
            f"--branching cannot be {excerpt(text)}.\n"
            "Give the number of children of a vertex, from 2. "
            "Or give a number for each level, such as 3,2,2."
        )
    if len(words) > MAX_LEVELS:
        # TOO_DEEP is the rest of the message: "the tree goes past the limit of ... levels".
        raise InputError(f"With that --branching {TOO_DEEP}")
    return list(map(int, words))


def read_seed(text: str | None) -> str | None:
    """Read --random, which here must be a single seed."""
    if text is None:
        return None
    seed = text.strip()
    # `seeds_of` expands a range or a list, such as "1-30" or "ann,bob". A single seed gives None.
    names_several_seeds = seeds_of(text) is not None
    if names_several_seeds:
        raise InputError(
            f"--random {excerpt(seed)} makes several trees. Only `minmax tree` accepts that.\n"
            "Give one seed."
        )
    if not 0 < len(seed) <= MAX_SEED_LENGTH or not text.isprintable():
        raise InputError(
            f"--random cannot be {excerpt(text)}.\n"
            f"Give a seed: a number, or a word of up to {MAX_SEED_LENGTH} characters."
        )
    return seed


def read_unknown(name: str) -> str:
    """Check and return the name that --unknown gives. A player's name, such as max, is rejected."""
    names_a_player = player_or_chance_named(name) is not None
    if not re.fullmatch(NAME_OF_AN_UNKNOWN, name) or names_a_player:
        raise InputError(f"--unknown cannot be {excerpt(name)}.\nGive one name, such as x.")
    return name


def read_bounds(text: str | None) -> tuple[Value, Value] | None:
    """Read --bounds, such as "0,10" or "[0, inf]". Return None if the payoffs are not bounded."""
    if text is None:
        return None
    words = re.findall(r"[^\s,]+", text.strip("[]() "))
    if len(words) == 2 and all(map(is_number, words)):
        lowest, highest = map(read_number, words)
        if (lowest, highest) == (-inf, inf):
            return None
        if lowest < highest:
            return lowest, highest
    raise InputError(
        f"--bounds cannot be {excerpt(text)}.\n"
        "Give the lowest payoff and then the highest, such as 0,10 or 0,inf."
    )
