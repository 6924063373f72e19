"""What a label may say of its vertex: a name, who moves there, and how likely it is.

Every form of tree hands its labels to `read_label`, so all of them take the same spellings:

    B    MIN    MIN B    Min2    B (min)    B [Chance node]    D (p=1/4)    D (25%)    0.25 D
"""

import re
from functools import lru_cache
from typing import NamedTuple

from minmax_cli.core.values import CHANCE, MAX, MIN, Player

TURNS = {"max": MAX, "min": MIN, "chance": CHANCE}
# These mean a player wherever they stand in a label.
PLAYER_WORDS = {
    MAX: r"max(?:imum|imi[sz](?:e|er|ing))?",
    MIN: r"min(?:imum|imi[sz](?:e|er|ing))?",
    CHANCE: r"chance|avg|expectation",
}
# These are also names that a move may have, so they mean chance only where a player is expected.
CHANCE_WORDS = r"average|mean|exp|expect(?:ed|i)?|rand(?:om)?|nature|dice"
ROLE = r"(?:'s)?(?:[ _-]?(?:node|vertex|player|layer|level|turn|moves?|to move))?"
PLAYER = rf"(?i:(?:{'|'.join(PLAYER_WORDS.values())}|{CHANCE_WORDS}){ROLE})"

STATED_PROBABILITY = r"(?i:p|prob|probability) *[=:] *(?P<stated>[^\s(),\]]{1,80})"
BARE_PROBABILITY = r"(?P<bare>0?\.\d{1,25}|\d{1,9}/\d{1,9}|\d{1,3}(?:\.\d{1,9})? ?%)"
_SAYING = rf"(?:{PLAYER}|(?i:p|prob|probability) *= *[^\s(),\]]{{1,80}})"
_SAYINGS = rf" *{_SAYING}(?: *, *{_SAYING})? *"
#: A bracket after a word that cannot be a list of children.
TAG = rf"(?:\({_SAYINGS}\)|\[{_SAYINGS}\])"
BRACKETED = r" *[(\[<{]([^][()<>{}]{1,100})[)\]>}]"


class Label(NamedTuple):
    #: The text less any bracket that says something else. It is what a picture shows.
    name: str
    player: Player | None = None
    probability: str | None = None
    #: A number that is a probability if chance moves above, and otherwise a part of the name.
    possible_probability: str | None = None

    @property
    def is_only_a_player(self) -> bool:
        return self.player is not None and player_called(self.name) is not None


def player_called(text: str) -> Player | None:
    """The player that the whole of the text names, where a player is expected."""
    if not re.fullmatch(PLAYER, text.strip()):
        return None
    return next(iter(_players_in(text)), CHANCE)


def is_nearly_a_player(word: str) -> bool:
    """Whether a word looks like max, min or chance with a slip of the finger."""
    from difflib import get_close_matches  # which few trees need

    is_close = bool(get_close_matches(word.lower(), TURNS, cutoff=0.75))
    return is_close and read_label(word).player is None


@lru_cache(maxsize=1 << 10)
def read_label(text: str) -> Label:
    label = Label(text)
    for bracket in re.finditer(BRACKETED, text):
        said = _with_sayings(label, bracket[1])
        if said is not None:
            label = said._replace(name=said.name.replace(bracket[0], "", 1).strip())
    if label.player is None:
        label = label._replace(player=_player_in_name(label.name))
    if label.probability is None and (stated := re.search(rf"\b{STATED_PROBABILITY}", label.name)):
        label = label._replace(probability=stated["stated"])
    if bare := re.search(rf"(?<![\w./]){BARE_PROBABILITY}(?![\w./])", label.name):
        label = label._replace(possible_probability=bare["bare"].replace(" ", ""))
    return label


def _with_sayings(label: Label, bracket: str) -> Label | None:
    """The label with what a bracket says. None if the bracket is a part of the name."""
    for part in map(str.strip, bracket.split(",")):
        if (player := player_called(part)) is not None:
            label = label._replace(player=player)
        elif stated := re.fullmatch(STATED_PROBABILITY, part):
            label = label._replace(probability=stated["stated"])
        elif "," in bracket and re.fullmatch(BARE_PROBABILITY, part):
            label = label._replace(probability=part)
        else:
            return None
    return label


def _player_in_name(name: str) -> Player | None:
    """One that names two players, such as "max-min", says nothing of who moves."""
    players = _players_in(name)
    if len(players) == 1:
        return players[0]
    says_its_role = name.isupper() or not name.isalpha()  # as RANDOM and "random node" do
    return player_called(name) if says_its_role else None


def _players_in(text: str) -> list[Player]:
    words = re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+", text)  # which parts MinNode and min_2
    return [
        player
        for player, pattern in PLAYER_WORDS.items()
        if any(re.fullmatch(pattern, word.lower()) for word in words)
    ]
