"""What the name of a table's column says about it."""

import re
from collections import defaultdict
from collections.abc import Iterator

from minmax_cli.core.values import MAX, MIN, Player

# Each is matched against a name's key.
POSITION_NAME = "(?:game)?(?:board|position|state|grid|piles|tree|pos)(?:state|string|str)?"
TURN_NAME = (
    "(?:current|next|whose|active)?(?:turn|player|mover|side)(?:to(?:move|play)|turn)?"
    "|to(?:move|play|go)|next"
)
# A column of true and false, such as x_to_move or is_max.
TURN_QUESTION = (
    "(?:is)?(?:(x|o|max|min)s?(?:to(?:move|play)|turn|isnext|next|moves|player)"
    "|(max|min)imi[sz]ing(?:player)?|(?<=is)(max|min))"
)
OTHER_NAME = (
    r"|unnamed\d*|(?:game|row|board)?(?:id|index|idx|no|num|number)|row|game|ply|name|class|label"
    "|target|value|score|result|outcome|winner|(?:best|next|last)?moves?|best|distance|error"
)
PLAYERS = {"x": MAX, "max": MAX, "1": MAX, "o": MIN, "min": MIN, "-1": MIN, "2": MIN}
PLAYERS |= {"cross": MAX, "crosses": MAX, "nought": MIN, "noughts": MIN}
YES, NO = ("true", "yes", "1"), ("false", "no", "0")

Span = tuple[int, ...]  # of columns


def key_of(name: str) -> str:
    """The name in lower case, with all but letters and digits taken out."""
    return re.sub(r"[\W_]", "", name.lower())


def names_the_position(name: str) -> bool:
    return re.fullmatch(POSITION_NAME, key_of(name)) is not None


def names_the_turn(name: str) -> bool:
    return re.fullmatch(f"{TURN_NAME}|{TURN_QUESTION}", key_of(name)) is not None


def names_no_position(name: str) -> bool:
    return names_the_turn(name) or re.fullmatch(OTHER_NAME, key_of(name)) is not None


def plain_turn(field: str) -> str:
    """A turn without what programs add to it: "Player X" is x, and "+1.0" is 1."""
    return re.sub(r"^(?:\+|player[ _]?)|(?<=\d)\.0*$", "", field.lower())


def players_by_word(name: str) -> dict[str, Player]:
    """Who moves, by what the column of this name may hold."""
    question = re.fullmatch(TURN_QUESTION, key_of(name))
    if not question:
        return PLAYERS
    player = PLAYERS[next(filter(None, question.groups()))]
    return dict.fromkeys(YES, player) | dict.fromkeys(NO, -player)


def series(names: list[str], columns: Span) -> Iterator[Span]:
    """Columns whose names differ only in a number, or are cells such as b2, each in its order."""
    keys = list(map(key_of, names))
    by_pattern = defaultdict(list)
    for column in columns if names else ():
        any_letter = re.sub(r"^[a-z](?=\d+$)", "@", keys[column])
        by_pattern[re.sub(r"\d+", "#", any_letter)].append(column)

    def numbers(column: int) -> list[int]:
        return list(map(int, re.findall(r"\d{1,9}", keys[column])))

    for pattern, span in by_pattern.items():
        if "#" in pattern:
            by_letter = sorted(span, key=lambda column: (keys[column][0], numbers(column)))
            the_letter_is_the_row = pattern == "@#" and span == by_letter  # as in a1, a2, a3
            yield tuple(span if the_letter_is_the_row else sorted(by_letter, key=numbers))
