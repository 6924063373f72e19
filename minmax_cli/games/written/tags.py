"""What the bracket after a name says: `B (min)`, `D (p=1/4)`, `E (max, p=0.3)`."""

import re
from typing import NamedTuple

from minmax_cli.core.values import CHANCE, MAX, MIN, Player

TURNS = {"max": MAX, "min": MIN, "chance": CHANCE}
PLAYER = "(?i:max|min|chance)"
PROBABILITY = r"[pP] *= *[^\s(),]{1,80}"
TAG = rf"\( *(?:{PLAYER}(?: *, *{PROBABILITY})?|{PROBABILITY}(?: *, *{PLAYER})?) *\)"


class Tagged(NamedTuple):
    name: str
    player: Player | None = None
    probability: str | None = None


def split_tag(name: str) -> Tagged:
    tag = re.search(rf"{TAG}\Z", name) if name.endswith(")") else None
    if not tag:
        return Tagged(name)
    player, probability = re.search(PLAYER, tag[0]), re.search(r"= *([^\s(),]+)", tag[0])
    return Tagged(
        name[: tag.start()].rstrip(),
        TURNS[player[0].lower()] if player else None,
        probability[1] if probability else None,
    )
