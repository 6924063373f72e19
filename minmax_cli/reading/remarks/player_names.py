"""Replace the names of the players in a title or a comment by their marks, "x" and "o".

`turn.py` does this first, so that its patterns need to know only two names. Some names always mean
the same player. For example, "Max" and "crosses" are X, and "Min" and "noughts" are O:

>>> with_marks_for_names("Noughts to play")
'o to play'

A name such as "you" depends on a *legend*, which is text that says which mark a player has. If the
legend is "you: o", then "your move" means "o move". The legend itself is then removed. Wherever we
remove text, we leave a ";" so that the words on each side do not join into a new phrase.

>>> apply_legend("welcome (you: o) your move").text
'welcome (;) o move'
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from minmax_cli.game import CHANCE, MAX
from minmax_cli.reading.remarks.phrases import BEGAN, MOVED, PLAYER, TO_MOVE
from minmax_cli.reading.words import MARK_WORDS, PLAYER_WORDS

# The words that programs use for each side.
HUMAN_NAMES = "you", "your", "human", "user"
COMPUTER_NAMES = "computer", "ai", "cpu", "bot"

# One entry of a legend: "you: x", "human has x". The groups are the name and the mark.
LEGEND = (
    r"\b(player ?\d|[^\W\d]{2,20})"  # The name is "player 1", or any one word.
    r"(?: ?[:=] ?| (?:is|are|has|have|uses?|plays?(?: as)?) )"  # Then comes ":", "=" or a verb.
    r"([xo])\b"
)
# Terms that contain a word for a player, but name no player.
NOT_A_PLAYER = (
    r"(?i)\bmini[ -]?max|\bminmax"
    r"|\bmin[ /-]max(?= (?:tree|game|search|algorithm|example))"  # "min-max tree"
    r"|\bmax(?:imum)?[ _]?(?:depth|height|branching)\b"  # "max depth"
    r"|\b[1-9]\d ?min\b(?! *\w)"  # "10 min", with no word after it
    r"|\b(?:two|2)[ -]players?\b(?= (?:game|zero))"  # "two-player game", "2-player zero-sum"
)
# The place between two words of a name in camelCase, such as "isXNext".
CAMEL_CASE_GAP = r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})"
WORD_OR_EMOJI_MARK = r"[^\W\d]+|[❌⭕]"


class TextAfterLegend(NamedTuple):
    """A text whose legend has been applied and removed."""

    text: str
    #: Whether the legend differs from the usual one, in which the human has X and the opponent O.
    has_unusual_legend: bool


def with_marks_for_names(text: str) -> str:
    """Return the text in lower case, with "x" or "o" for each word such as "Max" or "noughts"."""
    sides = PLAYER_WORDS | MARK_WORDS
    marks = {word: "x" if side == MAX else "o" for word, side in sides.items() if side != CHANCE}
    text = re.sub(NOT_A_PLAYER, ";", text)
    lowered = re.sub(CAMEL_CASE_GAP, " ", text).lower().replace("_", " ")
    return re.sub(WORD_OR_EMOJI_MARK, lambda word: marks.get(word.group(), word.group()), lowered)


def apply_legend(text: str) -> TextAfterLegend:
    """Remove a legend such as "you: x", and use it to turn "your move" into "x move".

    The text must be in lower case.
    """
    # A phrase such as "next: o" has the form of a legend, but it is about the turn.
    without_turn_phrases = re.sub(f"{BEGAN}|{MOVED}|{TO_MOVE}", ";", text)
    entries = list(re.finditer(LEGEND, without_turn_phrases))
    names_and_marks = [(entry[1], entry[2]) for entry in entries]
    if len(entries) == 1:
        name, _ = names_and_marks[0]
        if name not in HUMAN_NAMES + COMPUTER_NAMES:
            # A single entry with an unknown name may not be a legend at all. For example, "Zug: O"
            # is German for "Move: O". We leave such text as it is.
            return TextAfterLegend(text, has_unusual_legend=False)

    for entry in entries:
        text = text.replace(entry[0], ";")
    for name, mark in dict.fromkeys(names_and_marks):  # A repeated entry is applied only once.
        text = "\n".join(_apply_legend_entry(line, name, mark) for line in text.split("\n"))
    is_usual = all(mark == _usual_mark(name) for name, mark in names_and_marks)
    return TextAfterLegend(text, has_unusual_legend=not is_usual)


def _apply_legend_entry(line: str, name: str, mark: str) -> str:
    """Replace the name, or a synonym of the name, by the mark. Only one word is replaced.

    A line that already has a mark, such as "x, your move", is returned unchanged.

    >>> _apply_legend_entry("your move", name="you", mark="o")
    'o move'
    """
    already_has_a_mark = re.search(PLAYER, line) is not None  # `PLAYER` matches a lone x or o.
    if already_has_a_mark:
        return line
    synonyms = "|".join(_synonyms(name))
    return re.sub(rf"\b(?:{synonyms})\b", mark, line, count=1)


def _usual_mark(name: str) -> str:
    return "x" if name in HUMAN_NAMES else "o"


def _synonyms(name: str) -> Sequence[str]:
    """Return all the words for the same side as `name`, such as "human" and "user" for "you"."""
    for names in HUMAN_NAMES, COMPUTER_NAMES:
        if name in names:
            return names
    return [name]
