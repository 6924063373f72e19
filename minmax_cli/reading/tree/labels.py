"""Split a vertex's label into a name, the player who moves there, and a probability.

A *label* is all the text that is written for a vertex. Every form of tree passes its labels to
`read_label`, so all forms accept the same spellings. Here are some labels and what they give:

    B                the name B
    B (min)          the name B, and the player Min
    MIN B            the name "MIN B", and the player Min
    D (p=1/4)        the name D, and an *explicit* probability
    0.25 D           a *bare* probability, which has no "p=" and so might be just part of the name
    best for Min     a *hint* that Min may move here, which is checked later (see `hints.py`)

The parts "(min)" and "(p=1/4)" are called *tags*. A tag is text in brackets that gives only a
player, an explicit probability, or both. So the "(1/4)" of "D (1/4)" is not a tag, and its number
is a bare probability.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from minmax_cli.game import Player
from minmax_cli.reading.tree.hints import (
    SIMPLE_NAME,
    contains_number,
    hint_in,
    numbered_player_hint,
)
from minmax_cli.reading.tree.vertex import PlayerHint
from minmax_cli.reading.words import player_named, player_or_chance_named

# Patterns for text in brackets.

OPENING_BRACKET = r"[(\[<{]"
NOT_A_BRACKET = r"[^][()<>{}]"
CLOSING_BRACKET = r"[)\]>}]"
# " (min)", "[p=0.3]", "<max>". The text inside the brackets is captured.
BRACKETED_TEXT = rf" *{OPENING_BRACKET}({NOT_A_BRACKET}{{1,100}}){CLOSING_BRACKET}"
A_LETTER_COMES_LATER = r"(?=.*[^\W\d])"
SOME_WORDS = r"[\w '’,=+-]+"
OPENING_ROUND_OR_SQUARE = r"[(\[]"
CLOSING_ROUND_OR_SQUARE = r"[)\]]"
ANY_FURTHER_WORDS = "(?: .*)?"
# Words in brackets after a name, which may be a player that we do not know: " (ghost)".
UNKNOWN_WORDS_IN_BRACKETS = (
    f" +{OPENING_ROUND_OR_SQUARE}{A_LETTER_COMES_LATER}{SOME_WORDS}{CLOSING_ROUND_OR_SQUARE}"
    f"{ANY_FURTHER_WORDS}"
)

# Patterns for probabilities.

UP_TO_A_SEPARATOR = r"[^\s(),\]]{1,80}"
# "p=0.25", "prob: 1/4". The number is captured.
EXPLICIT_PROBABILITY = f"(?i:p|prob|probability) *[=:] *({UP_TO_A_SEPARATOR})"
DECIMAL_BELOW_ONE = r"0?\.\d{1,25}"  # "0.25".
FRACTION = r"\d{1,9}/0*[1-9]\d{0,9}"  # "1/4". The denominator cannot be zero.
PERCENTAGE = r"\d{1,3}(?:\.\d{1,9})? ?%"  # "25%".
LIKE_A_PROBABILITY = f"{DECIMAL_BELOW_ONE}|{FRACTION}|{PERCENTAGE}"
# The next character, if there is one, is a space or a colon.
BEFORE_SPACE_COLON_OR_END = "(?![^ :])"
# A number before or after a name. The number is captured as group 1 or group 2.
PROBABILITY_BESIDE_NAME = (
    rf"^({LIKE_A_PROBABILITY}){BEFORE_SPACE_COLON_OR_END}"  # "0.25 D", "0.25: D".
    rf"|[ (\[]({LIKE_A_PROBABILITY})[)\]]?$"  # "D 0.25", "D (25%)".
)

# Patterns for a name that begins with a player.

NUMBER_SUFFIX = r"[ _-]?\d{1,4}"
LETTER_SUFFIX = r"[ _-][A-Za-z]\d{0,4}"
# "Min2", "MIN B", "max_a1". The first word is captured, because it may be a player.
WORD_AND_SUFFIX = rf"(\w+?)(?:{NUMBER_SUFFIX}|{LETTER_SUFFIX})"


class Label(NamedTuple):
    """The parts of a label."""

    #: The label without its tags. This is what a picture shows.
    name: str
    #: The player that the label states clearly, as "B (min)" and "MIN B" do.
    player: Player | None = None
    hint: PlayerHint | None = None
    #: The "1/4" of "D (p=1/4)".
    explicit_probability: str | None = None
    #: The "1/4" of "D (1/4)". This number stays in `name`, because it might mean something else.
    bare_probability: str | None = None
    #: Whether the name contains a number, as "Roll 6" and "A (0,75)" do.
    name_has_number: bool = False

    @property
    def has_probability(self) -> bool:
        return self.explicit_probability is not None or self.bare_probability is not None

    @property
    def name_without_probability(self) -> str:
        """The name with any bare probability removed, so "0.25: D" gives "D"."""
        if self.bare_probability is None:
            return self.name
        number = re.escape(self.bare_probability)
        before_the_name = rf"^{number}{BEFORE_SPACE_COLON_OR_END}:?"  # "0.25: D".
        after_the_name = rf"[ (\[]+{number}[)\]]?$"  # "D 0.25", "D (25%)".
        return re.sub(f"{before_the_name}|{after_the_name}", "", self.name, count=1).strip()


@lru_cache(maxsize=1 << 10)
def read_label(text: str) -> Label:
    """Split a label into its parts.

    >>> label = read_label("D (min, p=1/4)")
    >>> from minmax_cli.game import MIN
    >>> label.name, label.player == MIN, label.explicit_probability
    ('D', True, '1/4')
    """
    label = Label(text)
    if SIMPLE_NAME.fullmatch(text):
        return label

    for bracket in re.finditer(BRACKETED_TEXT, text):
        tagged = _with_tag(label, bracket[1])
        if tagged is not None:
            label = tagged._replace(name=tagged.name.replace(bracket[0], "", 1).strip())
        elif re.fullmatch(UNKNOWN_WORDS_IN_BRACKETS, text[bracket.start() :]):
            # The words are not a tag, but they stand where a player would, so they give a hint.
            hint = numbered_player_hint(bracket[1]) or PlayerHint(bracket[0].strip())
            label = label._replace(hint=hint)

    # A probability may also stand outside any bracket, as in "D p=0.25" or "0.25 D".
    if explicit := re.search(rf"(?:^|[ ,]){EXPLICIT_PROBABILITY}$", label.name):
        label = label._replace(explicit_probability=explicit[1])
    elif bare := re.search(PROBABILITY_BESIDE_NAME, label.name):
        label = label._replace(bare_probability=bare[1] or bare[2])

    label = label._replace(name_has_number=contains_number(label.name))
    if label.player is None:
        label = _with_player_from_name(label)
    return label


def is_tag(bracketed_text: str) -> bool:
    """Return whether text in brackets gives only a player, an explicit probability, or both."""
    return _with_tag(Label(""), bracketed_text) is not None


def _with_tag(label: Label, bracketed_text: str) -> Label | None:
    """Add what a tag says to a label. Return None if the text is not a tag.

    In "B (min) (max)", the "(max)" does not count as a tag, because it contradicts the first tag.
    """
    for part in map(str.strip, bracketed_text.split(",")):
        player = player_or_chance_named(part)
        if player is not None and label.player in (None, player):
            label = label._replace(player=player)
        elif explicit := re.fullmatch(EXPLICIT_PROBABILITY, part):
            label = label._replace(explicit_probability=explicit[1])
        else:
            return None
    return label


def _with_player_from_name(label: Label) -> Label:
    """Take the player from a name such as "MIN B". In any other name, look for a hint."""
    without_brackets = label._replace(name=re.sub(BRACKETED_TEXT, "", label.name))
    name = without_brackets.name_without_probability
    with_suffix = re.fullmatch(WORD_AND_SUFFIX, name)
    player = player_named(with_suffix[1] if with_suffix else name)
    if player is not None:
        return label._replace(player=player)
    return label._replace(hint=label.hint or hint_in(label.name))
