"""Name the vertices and moves of a written tree, and read the moves that a user types.

A *written tree* is a game tree that the user types out, such as `[[3, 12], [2, 4]]`. In the code, a
state is the number of a vertex, and a move is the index of a child, from 0.

The user may write a *label* on a vertex, such as "B (min)". Here "B" is the vertex's *name*, and
"(min)" is a *tag*. A tag is optional, and gives a player or a probability.

To give a move, the user says which child to go to. If "B (min)" is the second child, the user may
type "2", "B" or "B (min)". A vertex with no name gets a letter from us, and the user may type that
letter too.

This module can also write a subtree back out as text, for the commands that we suggest to the user.
"""

import json
import re
from collections.abc import Sequence

from minmax_cli.engine.notation import Notation, Options
from minmax_cli.engine.values import as_fraction, as_text
from minmax_cli.errors import InputError
from minmax_cli.game import CHANCE, Value
from minmax_cli.games.written.rules import WrittenTree
from minmax_cli.games.written.variants import MultiplayerTree, TreeWithUnknown
from minmax_cli.reading.tree.labels import read_label
from minmax_cli.reading.tree.numbers import is_number_or_percentage
from minmax_cli.text import count, excerpt

MAX_CHILDREN_LISTED = 20

OPENING_BRACKET = r"[(\[]"
CLOSING_BRACKET = r"[)\]]"
NOT_A_BRACKET = r"[^][()]"
# A tag, such as "(min, p=1/4)".
TAG = f"{OPENING_BRACKET}{NOT_A_BRACKET}*{CLOSING_BRACKET}"
# Text up to the next comma that is outside any tag: "B (min, p=1/4)" in "B (min, p=1/4), C".
PART_BETWEEN_COMMAS = rf"(?:{TAG}|[^,])+"
END_OF_WORD = r"(?!\S)"
# This stops a match from ending at the "B" of "B (min)", which would leave the tag behind.
NO_TAG_FOLLOWS = f"(?! {TAG})"
# A whole word, and any tag that follows the word. In "B (min) C", this finds "B (min)" and "C".
WORD_WITH_TAG = rf"\S+?(?: ?{TAG})?{END_OF_WORD}{NO_TAG_FOLLOWS}"
# A child's number, such as "2".
CHILD_NUMBER = "[0-9]{1,9}"
# A label that needs no quotes, such as "B_1".
PLAIN_LABEL = r"[A-Za-z0-9_]+"
# A character that is not safe between quotes in a shell command, such as "$" or "`".
UNSAFE_CHARACTER = r"[^A-Za-z0-9_ ()=/.,]"


class TreeNotation(Notation[int, int]):
    """How a written tree appears on the screen. The base class explains each method."""

    game: WrittenTree
    move_help = "a child's number, from 1, or its name or letter"
    # A move is only a child's number, so pictures do not write moves on the edges.
    moves_have_names = False

    def __init__(self, game: WrittenTree, seed: str | None = None) -> None:
        super().__init__(game)
        #: The seed from which --random made the tree, or None if the user wrote the tree.
        self._seed = seed
        # `rules` returns "" for an ordinary tree, since nothing about it needs to be stated.
        self.usual_rules = not self.rules()

    def rules(self) -> str:
        """Return a note for a tree with an unknown payoff, several players or a random seed."""
        unknown = self.game.traits.unknown_name  # What --unknown gives, such as "x".
        if unknown:
            return f"f({unknown}) marks a value that depends on {unknown}."
        if not self.game.traits.is_zero_sum:
            return "Each player picks the child that pays them most. A tie goes to the first child."
        return "" if self._seed is None else f"Random tree, seed {self._seed}."

    def with_unknown_set_to(self, number: Value) -> "TreeNotation":
        if isinstance(self.game, TreeWithUnknown):
            return TreeNotation(self.game.substitute(number))
        return self

    def position(self, state: int) -> str:
        return self.game.position_of(state)

    def mover(self, state: int) -> str:
        if isinstance(self.game, MultiplayerTree) and self.game.turn(state) != CHANCE:
            return f"Player {self.game.mover(state)}"
        return super().mover(state)

    def move(self, move: int) -> str:
        return str(move + 1)

    def move_label(self, state: int, move: int) -> str:
        return f"{self.move(move)} ({self.game.unique_name(self.game.result(state, move))})"

    def move_names(self, state: int, move: int) -> Sequence[str]:
        """Return the ways to type a move: the child's number, and the child's name or letter."""
        child = self.game.result(state, move)
        # If two vertices are both called B, `name_in_picture` gives B for both. `unique_name` gives
        # each vertex a letter of its own. The user may type either name.
        return [self.move(move), self.game.name_in_picture(child), self.game.unique_name(child)]

    def choices(self, state: int) -> str:
        moves = self.game.moves(state)
        listed = [self.move_label(state, move) for move in moves[:MAX_CHILDREN_LISTED]]
        if len(moves) > MAX_CHILDREN_LISTED:
            listed.append(f"... {len(moves)}")
        return ", ".join(listed)

    def probability(self, state: int, move: int) -> str:
        given = self.game.probabilities.get(self.game.result(state, move))
        # A probability that the user gave keeps its spelling, such as "25%".
        return given.written if given else str(self.game.probability(state, move))

    def vertex_name(self, state: int, path: Sequence[int]) -> str:
        return self.game.unique_name(state)

    def label(self, state: int) -> str:
        """Return the text that a picture shows inside the vertex: its name, or else our letter.

        The base class calls this text a label, but for "B (min)" the text is only "B".
        """
        return self.game.name_in_picture(state)

    def given_label(self, state: int) -> str:
        """Return the same text as `label`, but with "" in place of a letter that we chose."""
        return self.game.given_name(state)

    def vertex_fields(self, state: int) -> dict[str, object]:
        return {"name": self.game.labels.get(state)}

    # Reading moves.

    def split_moves(self, state: int, text: str) -> list[str]:
        """Split a list of moves at commas and spaces.

        If the whole text between two commas is a label or a name, it is not split at its spaces.
        """
        # The user may type a whole label, such as "Go left (min)", or only the name "Go left".
        labels_and_names = set(self.game.labels.values())
        labels_and_names.update(self.game.name_in_picture(vertex) for vertex in self.game.labels)
        moves = []
        for part in map(str.strip, re.findall(PART_BETWEEN_COMMAS, text)):
            if part in labels_and_names:
                moves.append(part)
            else:
                moves += re.findall(WORD_WITH_TAG, part)
        return moves

    def read_move(self, state: int, text: str) -> int:
        word, moves = text.strip(), self.game.moves(state)
        move = None
        if re.fullmatch(CHILD_NUMBER, word):
            move = int(word) - 1
        elif word:
            move = self._find_move_by_name(state, word)
        if move is None or move not in moves:
            raise InputError(
                f"{excerpt(text)} is not one of the {count(len(moves), 'child', 'children')} "
                f"here.\nA move is {self.move_help}."
            )
        return move

    def _find_move_by_name(self, state: int, word: str) -> int | None:
        """Find the child that a word names. An exact match is tried before looser ones."""
        children = self.game.children[state]
        labels = [self.game.labels.get(child, "") for child in children]
        # `str` leaves a label unchanged, so the first round looks for an exact match.
        for normalize in (str, str.casefold, _casefold_without_tags):
            matches = [
                move for move, label in enumerate(labels) if normalize(label) == normalize(word)
            ]
            if len(matches) == 1:
                return matches[0]
        # Last, try the letters that the picture gives to vertices that have no name.
        for move, child in enumerate(children):
            if self.game.unique_name(child) == word.upper():
                return move
        return None

    # Writing a subtree as text.

    def restate(self, state: int, options: Options) -> tuple[str, Options] | None:
        """Write the tree below a vertex as text, such as "[A:3,B:12]", with the options to read it.

        Return None if this form of text cannot describe the tree.
        """
        game = self.game
        labels_by_parent = {(game.parents[vertex], label) for vertex, label in game.labels.items()}
        siblings_share_a_label = len(labels_by_parent) < len(game.labels)
        if siblings_share_a_label:
            return None  # We read A and B in "[A:3,B:12]" as dictionary keys, so they must differ.
        if game.estimates:
            return None  # An estimate is a number on an inner vertex, and our text cannot show one.
        if not game.traits.has_plain_values:
            return None  # With --unknown or --players, a leaf may be more than a plain number.
        return self._write_vertex(state), options.changed(game="tree", branching=None)

    def _write_vertex(self, vertex: int) -> str:
        game = self.game
        if game.is_leaf(vertex):
            return as_fraction(game.payoff(vertex)) or as_text(game.payoff(vertex))
        children = [
            self._write_prefix(child) + self._write_vertex(child) for child in game.children[vertex]
        ]
        inside = ",".join(children)

        # "[3,5]" does not say who moves, but "min(3,5)" does. If the user's text stated the player
        # at any vertex, we state the player at every vertex.
        user_stated_players = bool(game.stated_players)
        # A label such as "best for Min" suggests a player. If we wrote that vertex as "[3,5]",
        # our own parser might reject the text as unclear about who moves.
        label_suggests_a_player = bool(read_label(game.labels.get(vertex, "")).hint)
        if not (user_stated_players or label_suggests_a_player):
            return f"[{inside}]"
        if len(children) == 1 and inside.startswith("["):
            inside = f"[{inside}]"  # Otherwise max([3,5]) would be read as max(3,5).
        return f"{self.player(game.turn(vertex)).lower()}({inside})"

    def _write_prefix(self, vertex: int) -> str:
        """Write what goes before a child: its label, its probability, both or nothing."""
        game = self.game
        label = game.labels.get(vertex)
        probability = game.probabilities.get(vertex)
        if probability and label and not read_label(label).has_probability:
            # Put the probability into the label, so that "B" becomes "B (p=1/4)".
            label = f"{read_label(label).name} (p={probability.value})"
        # Below a chance vertex, a label such as "5" would be read back as a probability.
        parent_is_chance = game.turn(game.parents[vertex]) == CHANCE
        if label and parent_is_chance and is_number_or_percentage(label):
            label = None
        if label:
            return f"{_quote_label(label)}:"
        return f"{probability.value}:" if probability else ""


def _casefold_without_tags(label: str) -> str:
    return read_label(label).name.casefold()


def _quote_label(label: str) -> str:
    """Quote a label if necessary, and escape any character that a shell might act on."""
    if re.fullmatch(PLAIN_LABEL, label):
        return label
    escaped = re.sub(UNSAFE_CHARACTER, lambda found: _json_escape(found[0]), label)
    return f"'{escaped}'"


def _json_escape(character: str) -> str:
    r"""Write a character as its code, so that "$" becomes \u0024."""
    if character.isascii():
        return f"\\u{ord(character):04x}"
    # An emoji needs two codes. `json.dumps` writes both, between quotation marks.
    return json.dumps(character).strip('"')
