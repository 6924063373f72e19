"""The words that name or suggest a player, or say whose turn it is. Every parser shares them.

The functions here turn such words into a player, which is a number. MAX, who has the mark X, is 1.
MIN, who has O, is -1. A game with dice also has the player CHANCE.

To name a player, the whole text must be a word from the tables below. The word may have a suffix
such as "node". It is not enough for the text to contain the word:

>>> player_named("Max"), player_named("maximum likelihood")
(1, None)

The turn may also be given by a *field*, which is a name and a value in the user's input, such as
`turn: X` in a JSON object or one column of a table's row. `stated_player` reads such a field.
`may_say_who_moves` is a looser test, which looks for these words anywhere in a field. It never
decides who moves. It only gives a reason to reject an input that we might otherwise misread.
"""

import re
import unicodedata
from functools import lru_cache

from minmax_cli.game import CHANCE, MAX, MIN, Player

# The words for each kind of vertex in a game tree.
PLAYER_WORDS = {
    **dict.fromkeys(["max", "maximum", "maximize", "maximise", "▲", "△"], MAX),
    **dict.fromkeys(["maximizer", "maximiser", "maximizing", "maximising"], MAX),
    **dict.fromkeys(["min", "minimum", "minimize", "minimise", "▼", "▽"], MIN),
    **dict.fromkeys(["minimizer", "minimiser", "minimizing", "minimising"], MIN),
    **dict.fromkeys(["chance", "avg", "expectation"], CHANCE),
}
# These words could also be the names of moves. They mean chance only where a player is expected.
CHANCE_WORDS = dict.fromkeys(
    ["average", "mean", "exp", "expected", "expecti", "rand", "random", "nature", "dice"], CHANCE
)
# The words for the marks on a board.
MARK_WORDS = {
    **dict.fromkeys(["x", "cross", "crosses", "❌"], MAX),
    **dict.fromkeys(["o", "nought", "noughts", "⭕"], MIN),
}
# These words name neither player, but text that has one of them may still say who moves.
WORDS_ABOUT_TURNS = {
    *["turn", "player", "mover", "side", "next", "agent", "colour", "color", "whose"],
    *["opponent", "adversary", "enemy", "computer", "ai", "cpu", "bot", "human", "me", "you"],
}
# A symbol suggests a player if its name in Unicode matches. The name of "🔻" is "DOWN-POINTING RED
# TRIANGLE", and the name of "🎲" is "GAME DIE".
SYMBOL_NAMES = {
    MAX: "UP-POINTING.* TRIANGLE",
    MIN: "DOWN-POINTING.* TRIANGLE|NABLA",
    CHANCE: r"\bDIE\b",
}
# Words which suggest that a player wants a low payoff: "lower is better", "these are costs". Other
# modules search for these words, because such a player would be MIN.
PREFERS_LOW_PAYOFFS = (
    r"(?i)\b(?:lower|lowest|smaller|smallest|fewer|fewest|less is|(?<!at )least|minimal"
    r"|costs?|penalty|penalties)\b"
    r"(?! (?:bound|level|case))"  # "Lower bound" and "lower case" say nothing about a preference.
)
# The ways to write true and false.
TRUTH_VALUES = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
# The ways to write that a field has no value.
NOTHING = ("", "null", "none", "nil", "undefined")

# A *key* is a name in lower case, without spaces or punctuation, as `key_of` returns it. The
# patterns in this group are matched against a whole key.

# A player's word, perhaps with a suffix: "min", "minnode", "maxsturn", "xisnext".
SUFFIX = "(?:s?(?:node|vertex|player|layer|level|turn|moves?|tomove|toplay|isnext|next))?"
PLAYER_AND_SUFFIX = re.compile(f"({'|'.join([*PLAYER_WORDS, *CHANCE_WORDS, *MARK_WORDS])}){SUFFIX}")
# The name of a field that says who moves: "turn", "currentplayer", "sidetomove".
TURN_NAME = (
    "(?:current|next|whose|active)?(?:turn|player|mover|side|agent)(?:tomove|toplay|turn)?"
    "|tomove|toplay|togo|next"
)
# The name of a field that gives a position's outcome: "winner", "score", "isterminal".
RESULT_NAME = (
    "class|result|winner|value|score|label|outcome|target"
    "|(?:is)?(?:draw|finished|gameover|over|done|terminal|leaf|reachable)"
)

# What a key leaves out: spaces, some punctuation, and a single ".", "_" or "-". A run such as
# "..." is kept, because it may be the empty cells of a board.
SINGLE_SEPARATOR = "(?<![._-])[._-](?![._-])"
NOT_IN_A_KEY = rf"[\s'’:?()]|{SINGLE_SEPARATOR}"
# One word of a name. The alternatives are a run of capitals ("AI" in "AIPlayer"), a word in lower
# case that may start with a capital ("is" and "Max" in "isMax"), and one symbol for a player.
WORD = r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[❌⭕▲△▼▽]"


@lru_cache(maxsize=1 << 10)
def key_of(name: str) -> str:
    """Return a name in lower case, without spaces or punctuation, so that spellings compare equal.

    >>> key_of("Is_Max's turn")
    'ismaxsturn'
    """
    return re.sub(NOT_IN_A_KEY, "", name.lower())


def words_in(text: str) -> list[str]:
    """Split a name or a sentence into lower-case words.

    >>> words_in("isMaxTurn_2")
    ['is', 'max', 'turn']
    """
    return [word.lower() for word in re.findall(WORD, text)]


def player_named(text: str) -> Player | None:
    """Return the player that the whole text names, which is MAX, MIN or CHANCE, or else None.

    >>> player_named("Min node"), player_named("minute")
    (-1, None)
    """
    return _look_up(PLAYER_WORDS, text)


@lru_cache(maxsize=1 << 10)
def player_or_chance_named(text: str) -> Player | None:
    """Return the player that the text names, in a place where only a player can stand.

    `player_named` already accepts the word "chance". This function also accepts the vaguer words in
    `CHANCE_WORDS`, such as "random".
    """
    return _look_up(PLAYER_WORDS | CHANCE_WORDS, text)


def player_by_word_or_mark(text: str) -> Player | None:
    """Return the player that the text names by a word such as "Min", or by a mark such as "O".

    Unlike `player_or_chance_named`, this also accepts the marks of a board.
    """
    player = player_or_chance_named(text)
    if player is not None:
        return player
    # A mark may follow the word "player", as in "Player X".
    return _look_up(MARK_WORDS, key_of(text).removeprefix("player"))


def players_in_symbols(text: str) -> set[Player]:
    """Return the players that the triangles and dice in a text suggest.

    >>> players_in_symbols("🔻 B")
    {-1}
    """
    if text.isascii():
        return set()
    names = "\n".join(unicodedata.name(symbol, "") for symbol in set(text))
    return {player for player, pattern in SYMBOL_NAMES.items() if re.search(pattern, names)}


def _look_up(table: dict[str, Player], text: str) -> Player | None:
    """Look up the text in a table of words, ignoring a suffix such as "node" or "to move"."""
    match = PLAYER_AND_SUFFIX.fullmatch(key_of(text))
    return table.get(match[1]) if match else None


def names_the_turn(name: str) -> bool:
    """Return whether a field with this name says who moves, as `current_player` does."""
    return re.fullmatch(TURN_NAME, key_of(name)) is not None


def names_a_result(name: str) -> bool:
    """Return whether a field with this name gives an outcome, as `winner` does."""
    return re.fullmatch(RESULT_NAME, key_of(name)) is not None


def stated_player(name: str, value: str) -> Player | None:
    """Return who moves, if a field says so in words that we know.

    >>> stated_player("to_move", "O"), stated_player("isMaximizingPlayer", "true")
    (-1, 1)
    """
    if names_the_turn(name):
        return player_by_word_or_mark(value)
    if key_of(name) in MARK_WORDS:  # A field called just "x" is more likely a coordinate.
        return None
    # The only other field that we understand has a player in its name, and true or false as its
    # value.
    player = player_by_word_or_mark(key_of(name).removeprefix("is"))
    is_true = TRUTH_VALUES.get(value.lower())
    if player is None or is_true is None:
        return None
    if is_true:
        return player
    # "is_max: false" means Min, but "is_chance: false" does not say which player moves.
    return None if player == CHANCE else -player


def may_say_who_moves(name: str, value: str) -> bool:
    """Return whether a field might say who moves, even in words that we do not understand.

    That is so if the field has a player's name, a mark, a truth value or a word about turns.
    For a text that is not a field, pass an empty name.
    """
    if value.lower() in NOTHING:
        return False
    if names_a_result(name):
        # A field called "class" or "label" usually holds the outcome, but "class: min" names a
        # player.
        return key_of(name) in ("class", "label") and player_named(value) is not None
    # A flag with a name that we do not know, such as `red: true`, may say who moves. "Yes" and "no"
    # count only as the value of a named field, because alone they are ordinary words.
    if value.lower() in ("true", "false") or (name and value.lower() in ("yes", "no")):
        return True
    # This matches "who" with at least one more character, as in "who_starts".
    name_asks_who = re.match("who.", key_of(name)) is not None
    if names_the_turn(name) or name_asks_who or player_by_word_or_mark(value) is not None:
        return True
    if players_in_symbols(value):
        return True
    name_words = words_in(name)
    words = name_words + words_in(value)
    if any(word in PLAYER_WORDS or word in WORDS_ABOUT_TURNS for word in words):
        return True
    # A name such as "x_up" has a mark in it. A name that is only "x" is more likely a coordinate.
    return key_of(name) not in MARK_WORDS and any(word in MARK_WORDS for word in name_words)
