"""Store what a label says in a `WrittenVertex`, and reject facts that contradict each other.

A *label* is the text that is written for a vertex, such as "D (min, p=1/4)". Given that label,
`set_label` records that Min moves at the vertex, and that the vertex has the probability 1/4.
`labels.py` does the work of splitting the label into parts.

Some text only suggests a player, as "best for Min" does. That text is stored as a *hint*, which
`games/written/` later compares with the player who moves there.
"""

import re

from minmax_cli.game import Player
from minmax_cli.reading.pasted import CONTROL
from minmax_cli.reading.tree.hints import contains_number, hint_in_remark
from minmax_cli.reading.tree.labels import Label, read_label
from minmax_cli.reading.tree.numbers import read_probability
from minmax_cli.reading.tree.vertex import PlayerHint, Probability, TreeError, WrittenVertex
from minmax_cli.reading.words import may_say_who_moves
from minmax_cli.text import UNDECODED, excerpt

MAX_LABEL_LENGTH = 200


def set_label(vertex: WrittenVertex, text: str) -> None:
    """Give a vertex a label, together with any player or probability that the label states."""
    check_label(vertex, text)
    vertex.label = text
    apply_label(vertex, read_label(text))


def check_label(vertex: WrittenVertex, text: str) -> None:
    """Raise an error if a label cannot be shown safely."""
    if len(text) > MAX_LABEL_LENGTH:
        problem = f"is too long.\nUse up to {MAX_LABEL_LENGTH} characters."
    elif not text.isprintable() and re.search(rf"[\t\r\n]|{CONTROL}", text):
        problem = "has a control character.\nRemove it."
    elif UNDECODED in text:
        problem = "has a character that cannot be read.\nSave the file as UTF-8."
    else:
        return
    raise TreeError(vertex.place, f"the name {excerpt(text)} {problem}")


def apply_label(vertex: WrittenVertex, label: Label) -> None:
    """Record on a vertex everything that a label says, except for the name."""
    set_player(vertex, label.player)
    vertex.add_hint(label.hint)
    apply_label_probability(vertex, label)


def apply_label_probability(vertex: WrittenVertex, label: Label) -> None:
    """Store a label's probability in a vertex.

    The label "D (p=1/4)" has an *explicit* probability, and "D (1/4)" has a *bare* one.

    The label "Roll 6" has neither, but the user may have meant the 6 as a probability. So we note
    the number on the vertex. If the parent turns out to be a chance vertex with several children,
    `games/written/` rejects the tree and asks for clear probabilities.
    """
    written = label.explicit_probability or label.bare_probability
    if written:
        is_explicit = label.explicit_probability is not None
        set_probability(vertex, read_probability(written, vertex.place, is_explicit))
    elif label.name_has_number:
        vertex.note_skipped_number(_describe_possible_probability(label.name))


def note_skipped_text(vertex: WrittenVertex, text: str) -> None:
    """Record any player or probability that is suggested by skipped text, such as a tooltip."""
    hint = hint_in_remark(text)
    # Text such as "second turn" names no player, but it may still be about who moves.
    # `may_say_who_moves` expects a field such as `turn: second`, so we pass an empty name.
    if hint is None and may_say_who_moves(name="", value=text):
        hint = PlayerHint(text)
    vertex.add_hint(hint)
    # `contains_number` finds digits, and also words for a probability, such as "half" or "likely".
    if contains_number(text):
        vertex.note_skipped_number(_describe_possible_probability(text))


def _describe_possible_probability(text: str) -> str:
    """Return a phrase for an error message: "the number in 'Roll 6'" or "the text 'likely'"."""
    if any(char.isnumeric() for char in text):
        return f"the number in {excerpt(text)}"
    return f"the text {excerpt(text)}"


def set_player(vertex: WrittenVertex, player: Player | None) -> None:
    """Set the player who moves at a vertex. Passing None leaves the vertex unchanged."""
    if player is None:
        return
    if vertex.player not in (None, player):
        raise TreeError(vertex.place, "a vertex has two players.\nKeep one of them.")
    vertex.player = player


def set_probability(vertex: WrittenVertex, probability: Probability) -> None:
    """Set a vertex's probability. An explicit "p=0.3" overrides a bare "0.3"."""
    known = vertex.probability
    if known is None or (probability.is_explicit and not known.is_explicit):
        vertex.probability = probability
    elif probability.is_explicit == known.is_explicit and probability.value != known.value:
        raise TreeError(vertex.place, "a vertex has two probabilities.\nKeep one of them.")
