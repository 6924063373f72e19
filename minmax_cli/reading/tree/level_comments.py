"""Find the comments that say who moves on each level of a tree.

Such a comment lists the players from the top down, as "root is MAX, next level MIN" does. Or there
are several comments that each give one numbered level, as "Level 0: MAX" and "Level 1: MIN" do.

These comments never decide who moves. Each vertex gets its player from the tree, as in min(3, 5),
or else from the default for its level. `skipped.py` uses the comments only as a check: if a comment
disagrees with a vertex's player, the user is asked to say clearly who moves.
"""

import re
from collections.abc import Sequence

from minmax_cli.game import Player
from minmax_cli.reading.words import player_named, words_in

#: The player on each level that a comment mentions. The root is on level 0.
PlayersByLevel = dict[int, Player]

# What separates one level from the next in a list of players.
LEVEL_SEPARATOR = r"(?i)[,;]|->|→|\bthen\b|\band\b"
# "Level 1: MIN", "depth 2 (max)". The groups are the number and the player.
NUMBERED_LEVEL = r"(?i)(?:level|layer|depth|ply) ?(\d{1,3})\W+([\w ]+)\W*"

# Each part of a list may have only these words besides its player. Any other word could change
# the meaning, as "after" does in "Max after Min".
NEUTRAL_WORDS = {
    *["the", "a", "is", "are", "at", "on", "moves", "plays", "player", "players"],
    *["level", "levels", "layer", "layers", "node", "nodes"],
}
FIRST_LEVEL_WORDS = NEUTRAL_WORDS | {"root", "top", "first", "starts", "begins"}
LOWER_LEVEL_WORDS = NEUTRAL_WORDS | {"next", "below", "children", "its"}


def read_level_comments(comments: Sequence[str]) -> dict[str, PlayersByLevel]:
    """Return the comments that describe the levels, each with its player for each level.

    In the result, Max is 1 and Min is -1.

    >>> read_level_comments(["Max starts, then Min", "Exercise 3"])
    {'Max starts, then Min': {0: 1, 1: -1}}
    """
    described = _read_numbered_levels(comments)
    for comment in comments:
        players = _read_list_of_players(comment)
        if len(players) > 1:
            described[comment] = dict(enumerate(players))
    return described


def _read_list_of_players(comment: str) -> list[Player]:
    """Return the players that a comment lists from the root down.

    Return [] if the comment says anything other than such a list.
    """
    # A comment with digits might give the levels in any order, as "level 2 min, level 1 max" does.
    if re.search(r"\d", comment):
        return []
    words_by_level = [words_in(part) for part in re.split(LEVEL_SEPARATOR, comment)]
    words_by_level = [words for words in words_by_level if words]
    # The list may end with "then the leaves", where nobody moves.
    if words_by_level and set(words_by_level[-1]) - LOWER_LEVEL_WORDS == {"leaves"}:
        words_by_level.pop()

    players: list[Player] = []
    for words in words_by_level:
        is_first_level = not players
        allowed = FIRST_LEVEL_WORDS if is_first_level else LOWER_LEVEL_WORDS
        other_words = [word for word in words if word not in allowed]
        player = player_named(other_words[0]) if len(other_words) == 1 else None
        if player is None:
            return []
        players.append(player)
    return players


def _read_numbered_levels(comments: Sequence[str]) -> dict[str, PlayersByLevel]:
    """Read the comments such as "Level 1: MIN", if one of them shows that the root is level 0."""
    numbered = {}
    for comment in comments:
        match = re.fullmatch(NUMBERED_LEVEL, comment)
        if match and (player := player_named(match[2])) is not None:
            numbered[comment] = int(match[1]), player

    # Some people count levels from 1, so "Level 1: MAX" may be about the root or about its
    # children. Only a comment about level 0 settles that.
    if all(number != 0 for number, _ in numbered.values()):
        return {}
    return {comment: {number: player} for comment, (number, player) in numbered.items()}
