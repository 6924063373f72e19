"""Collect the comments, titles and fields that are skipped while a tree is read.

Skipped text could say something that changes the answer, such as "Min moves first". So the tree
parsers add everything that they skip to one `SkippedText` object. Once the tree has been parsed,
these methods are called in order:

1. `attach_player_comments` and `attach_level_comments` handle comments such as "# min node", which
   are about particular vertices. Each such comment becomes a `PlayerHint` on those vertices.
   A hint never decides who moves. It is only a check: `games/written/` rejects the tree if a hint
   disagrees with the player that a vertex gets by default.
2. `remarks` sums up what the remaining text says, so that the caller can use it or reject the tree.
3. `notes` tells the user what was skipped.
"""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice, product
from typing import NamedTuple

from minmax_cli.game import Player
from minmax_cli.reading.remarks.summary import Remarks, combine_remarks
from minmax_cli.reading.tree.hints import contains_number
from minmax_cli.reading.tree.level_comments import read_level_comments
from minmax_cli.reading.tree.vertex import PlayerHint, WrittenVertex
from minmax_cli.reading.words import player_or_chance_named
from minmax_cli.text import count, excerpt, join_words

MAX_FIELDS_IN_NOTE = 12
# A name such as "B" or "C2". A and I are left out because they are English words, and O and X
# because they name the players of tic-tac-toe.
VERTEX_NAME = r"[B-HJ-NP-WYZ]\d*"
WORD_ABOUT_LEVELS = "(?i:levels?|layers?|depth|ply|second|twice|again|below|bottom)"
# Text with one of these words may be about a vertex below the root. Examples are "B: Min to move"
# and "Max moves second".
ABOUT_A_LOWER_VERTEX = rf"\b(?:{VERTEX_NAME}|{WORD_ABOUT_LEVELS})\b"
# A few words that may name a player, such as "MIN node".
_PLAYER = r"(?P<player>[A-Za-z ]{3,30})"
_NAME = r"(?P<name>[A-Z]\d*)"
# A comment that gives a player and a vertex's name, in either order.
PLAYER_AND_NAME = (
    rf"{_PLAYER} \(?{_NAME}\)?",  # "MIN node B", "MIN (B)"
    rf"(?:[Nn]ode )?{_NAME}[ :(]+{_PLAYER}\)?",  # "B: MIN", "node B (MIN)"
)


class InnerComment(NamedTuple):
    """A comment inside a tree.

    `start` and `end` are indices in the input. The comment is about the vertices that begin in that
    range. The range is empty if we do not know which vertices the comment is about.
    """

    text: str
    start: int = 0
    end: int = 0


class SkippedText:
    """Everything in the input that is not part of the tree itself."""

    def __init__(self) -> None:
        #: The titles, and the comments above the tree. These are usually about the whole tree.
        self.captions: list[str] = []
        self.inner_comments: list[InnerComment] = []
        #: The fields beside a tree in JSON, such as the "turn" of {"turn": "min", "root": {...}}.
        self.outer_fields: list[tuple[str, str]] = []

        # The remaining attributes are kept only for the notes.
        self._titles: list[str] = []
        self._comments: list[str] = []
        #: The JSON fields that we did not use. The dictionary serves as an ordered set.
        self._skipped_field_names: dict[str, None] = {}
        #: Captions such as "Min to move", which set the root's player. The notes leave them out.
        self._used_captions: set[str] = set()

    def add_title(self, title: str) -> None:
        self._titles.append(title)
        self.captions.append(title)

    def add_comment_above(self, comment: str) -> None:
        self._comments.append(comment)
        self.captions.append(_without_comment_signs(comment))

    def add_inner_comment(self, comment: str, start: int = 0, end: int = 0) -> None:
        self._comments.append(comment)
        self.inner_comments.append(InnerComment(_without_comment_signs(comment), start, end))

    def add_outer_field(self, name: str, value: str) -> None:
        self.outer_fields.append((name, value))

    def add_skipped_field(self, name: str) -> None:
        self._skipped_field_names[name] = None

    def notes(self) -> list[str]:
        """Return the sentences that tell the user what was skipped. Call `remarks` first."""
        used = self._used_captions
        comments = [text for text in self._comments if _without_comment_signs(text) not in used]
        titles = [title for title in self._titles if title not in used]
        notes = []
        if comments:
            others = len(comments) - 1
            and_others = f" and {count(others, 'other')}" if others else ""
            notes.append(f"Skipped the comment {excerpt(comments[0])}{and_others}.")
        notes += [f"Skipped the text {excerpt(title)}." for title in titles]
        if self._skipped_field_names:
            names = [
                excerpt(name) for name in islice(self._skipped_field_names, MAX_FIELDS_IN_NOTE)
            ]
            noun = "field" if len(names) == 1 else "fields"
            notes.append(f"Skipped the {noun} {join_words(names, 'and')}.")
        return notes

    def attach_player_comments(self, root: WrittenVertex) -> None:
        """Move each comment such as "# min node" onto the vertex that it is about, as a hint.

        A comment stays in `inner_comments` if it could be about several vertices, or about none.
        """
        players_and_names = [_player_and_name(comment.text) for comment in self.inner_comments]
        if all(player is None for player, _ in players_and_names):
            return
        vertices = sorted(_vertices_with_children(root), key=_place_in_text)
        places = [_place_in_text(vertex) for vertex in vertices]
        other_comments = []
        for comment, (player, name) in zip(self.inner_comments, players_and_names, strict=True):
            # The comment is about the vertices in `vertices[first:end]`.
            first, end = bisect_left(places, comment.start), bisect_left(places, comment.end)
            is_about_one_vertex = end - first == 1
            # If the comment gives a name, the vertex must have that name or none.
            if is_about_one_vertex and name:
                is_about_one_vertex = vertices[first].label in (name, "")
            if player is not None and is_about_one_vertex:
                vertices[first].add_hint(PlayerHint(comment.text, player))
            else:
                other_comments.append(comment)
        self.inner_comments = other_comments

    def attach_level_comments(self, root: WrittenVertex) -> None:
        """Turn each comment such as "root is MAX, next level MIN" into hints on those levels."""
        # `described` maps the text of each such comment to a dictionary from levels to players.
        described = read_level_comments(
            [*self.captions, *(comment.text for comment in self.inner_comments)]
        )
        if not described:
            return
        self.captions = [text for text in self.captions if text not in described]
        self.inner_comments = [
            comment for comment in self.inner_comments if comment.text not in described
        ]

        hints_by_level: dict[int, dict[Player, PlayerHint]] = defaultdict(dict)
        for text, players in described.items():
            for level, player in players.items():
                hints_by_level[level].setdefault(player, PlayerHint(text, player))
        vertices = [root]  # These are the vertices on the current level.
        for level in range(max(hints_by_level) + 1):
            for vertex, hint in product(vertices, hints_by_level[level].values()):
                vertex.add_hint(hint)
                # `games/written/` does not check the hints of a vertex that states its own player,
                # as min(3, 5) does. So we check those here. If the hint disagrees, its comment goes
                # back into `inner_comments`, where `remarks` will call it unclear.
                states_other_player = vertex.player not in (None, hint.player)
                if states_other_player:
                    self.inner_comments.append(InnerComment(hint.text))
            children = (child for vertex in vertices for child in vertex.children)
            vertices = [child for child in children if isinstance(child, WrittenVertex)]

    def remarks(self) -> Remarks:
        """Return what the skipped text says, or may say, about players and probabilities.

        This also records which captions were used and which fields were skipped, for `notes`.
        """
        if not (self.captions or self.inner_comments or self.outer_fields):
            return Remarks()
        # This is imported here to keep start-up fast, because most trees have no skipped text.
        from minmax_cli.reading.remarks import reader

        about_lower_vertices = [
            text for text in self.captions if re.search(ABOUT_A_LOWER_VERTEX, text)
        ]
        about_the_root = [
            text for text in self.captions if not re.search(ABOUT_A_LOWER_VERTEX, text)
        ]
        from_captions = reader.read_captions(about_the_root)
        # Find out which of the captions named the player, so that `notes` does not list them.
        if _names_a_player(from_captions):
            self._used_captions = {
                text
                for text in set(about_the_root)
                if _names_a_player(reader.read_captions([text]))
            }

        comments = [comment.text for comment in self.inner_comments]
        # A caption such as "B: Min to move" must not set the root's player. So we read it like a
        # comment inside the tree, which never sets that player.
        from_comments = reader.read_inner_comments(about_lower_vertices + comments)
        # Inside a tree, any number in a comment may be a child's probability. "# 75" may mean 75%.
        if with_number := next(filter(contains_number, comments), None):
            from_comments = from_comments._replace(unclear_probabilities=with_number)

        fields = [reader.Field(name, value) for name, value in self.outer_fields]
        from_fields, skipped_fields = reader.read_fields(fields)
        for field in skipped_fields:
            self.add_skipped_field(field.name)

        from_prose = combine_remarks(from_captions, from_comments)
        return combine_remarks(from_prose, from_fields)


def _place_in_text(vertex: WrittenVertex) -> int:
    """Return where a vertex begins. A vertex with no recorded place counts as the very start."""
    return 0 if vertex.place is None else vertex.place


def _names_a_player(said: Remarks) -> bool:
    """Return whether the remarks give the player at the root."""
    # "Min to move" sets `turn`, and "Min began" sets `fallback_turn`.
    return said.turn is not None or said.fallback_turn is not None


def _player_and_name(comment: str) -> tuple[Player | None, str]:
    """Return the player of a comment such as "MIN" or "MIN node B", and any name in it."""
    for pattern in PLAYER_AND_NAME:
        if match := re.fullmatch(pattern, comment):
            return player_or_chance_named(match["player"]), match["name"]
    return player_or_chance_named(comment), ""


def _without_comment_signs(comment: str) -> str:
    return comment.removesuffix("*/").lstrip("#/;%*").strip()


def _vertices_with_children(root: WrittenVertex) -> Iterator[WrittenVertex]:
    waiting = [root]
    while waiting:
        vertex = waiting.pop()
        if vertex.children:
            yield vertex
            waiting += [child for child in vertex.children if isinstance(child, WrittenVertex)]
