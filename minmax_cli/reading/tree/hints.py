"""Look in any text of a tree for signs of a player or of a probability.

A vertex called "best for Min" probably belongs to Min, but the name does not clearly say so. Such
text gives a *hint*. We do not take the player from a hint. But if the hint disagrees with the
player who moves there by default, the tree is rejected later, and the user is asked to name the
player.

Numbers are treated with the same caution. The 6 in the name "Roll 6" may be meant as a probability,
so `contains_number` finds it for a later check.
"""

import re

from minmax_cli.game import CHANCE, MAX, MIN
from minmax_cli.reading.tree.vertex import PlayerHint
from minmax_cli.reading.words import (
    PREFERS_LOW_PAYOFFS,
    key_of,
    player_by_word_or_mark,
    player_named,
    player_or_chance_named,
    players_in_symbols,
    stated_player,
    words_in,
)

# "B", "n12". Such a name gives no hint. Most names in a large tree are of this kind.
SIMPLE_NAME = re.compile(r"[A-Za-z]?[0-9]*")
# "player2", "player2sturn". This is matched after `key_of` has removed spaces and punctuation.
NUMBERED_PLAYER = "player([0-9])(?:s?turn|tomove)?"
PLAYERS_BY_NUMBER = {1: MAX, 2: MIN}
# A name for a random event: "Coin flip", "Roll a die". The word "coin" alone does not count,
# because it may be a piece in the game.
RANDOM_EVENT = (
    r"\b(?:dice|lottery|(?:coin|die) (?:flip|toss|roll)"
    r"|(?:flip|toss|roll) (?:a |the )?(?:coin|die))\b"
)

# The rest of a longer number: the ".3" of "p0.3", or the "/2" of "level 1/2".
REST_OF_A_NUMBER = r"[.,:/]\d"
LEVEL_OR_PLAYER = r"\b(?i:level|layer|depth|ply|player)"
# "level 2", "depth=3", but not "level 1/2" or "level 50%".
NUMBERED_LEVEL_OR_PLAYER = rf"{LEVEL_OR_PLAYER} ?[=:]? ?\d+(?![\d%]|{REST_OF_A_NUMBER})"
NOT_INSIDE_A_WORD_OR_VALUE = r"(?<![\w.,:/=])"
# "B1", "leaf_3", but not "p0.3" or "p30%".
IDENTIFIER = rf"{NOT_INSIDE_A_WORD_OR_VALUE}[A-Za-z_]\w*(?![\w%]|{REST_OF_A_NUMBER})"
# Text such as "level 2" or "B1". Its digits only identify something, and cannot be a probability.
NUMBERING = f"{NUMBERED_LEVEL_OR_PLAYER}|{IDENTIFIER}"
# A digit, a fraction such as "¾", or a word that gives a probability.
NUMBER_IN_TEXT = r"\d|[¼-¾⅐-⅞]|\b(?i:half|thirds|quarters?|percent|likely|unlikely|twice)\b"


def hint_in(text: str) -> PlayerHint | None:
    """Return a hint if some text mentions a player, as "best for Min" and "O to move" do."""
    if SIMPLE_NAME.fullmatch(text):
        return None
    name, _, value = text.replace("=", ":").partition(":")
    stated = stated_player(name, value.strip())  # For example "turn: O" or "is_max = false".
    if stated is not None:
        return PlayerHint(text, stated)

    # Collect every player that the text may mean. If there are several, the hint has no player.
    # The user must then state who moves at that vertex.
    words = words_in(text)
    players = {player_named(word.removesuffix("s")) for word in words}  # "Min" or "minimizers".
    players.add(player_or_chance_named(text))  # The whole text may be a word such as "random".
    players.update(players_in_symbols(text))  # A triangle or a die.
    if re.search(RANDOM_EVENT, " ".join(words)):
        players.add(CHANCE)
    if "opponent" in words or "adversary" in words:
        players.add(MIN)
    if len(words) > 1:  # "Player O" names a player, but a lone X or O is just a letter.
        players.add(player_by_word_or_mark(text))
    players.discard(None)

    if not players:
        return numbered_player_hint(text)
    if len(players) == 1:
        return PlayerHint(text, players.pop())
    return PlayerHint(text)


def hint_in_remark(text: str) -> PlayerHint | None:
    """Return a hint if a remark mentions a player, or says that low payoffs are wanted.

    A *remark* is text that is not part of the tree itself, such as a comment or a tooltip.

    For a vertex's name, use `hint_in` instead. A vertex may have a name such as "Lower", and
    this function would wrongly take that name to mean that low payoffs are wanted.
    """
    hint = hint_in(text)
    if hint is None and re.search(PREFERS_LOW_PAYOFFS, text):
        return PlayerHint(text, MIN)
    return hint


def numbered_player_hint(text: str) -> PlayerHint | None:
    """Return a hint if the text names a player by number, as "Player 2" does."""
    found = re.fullmatch(NUMBERED_PLAYER, key_of(text))
    if not found:
        return None
    number = int(found[1])
    return PlayerHint(text, PLAYERS_BY_NUMBER.get(number), number)


def contains_number(text: str) -> bool:
    """Return whether some text contains a number, not counting identifiers such as "B1".

    >>> [contains_number(text) for text in ("B1", "level 2", "Roll 6", "¾", "p0.3")]
    [False, False, True, True, True]
    """
    if not re.search(NUMBER_IN_TEXT, text):
        return False
    numbering_removed = re.sub(NUMBERING, lambda found: re.sub(r"\d", "", found[0]), text)
    return re.search(NUMBER_IN_TEXT, numbering_removed) is not None
