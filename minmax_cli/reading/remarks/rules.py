"""Find what the text beside a position says about the rules of the game.

The text is either prose, such as the title "Misère, three in a row", or a field such as `k: 3`. The
text may say any of these things:

- how many marks in a row win, which we call the *line length*
- that the game is a variant such as misère, or that Nim has special rules
- which number stands for which mark
- how likely each chance event is
- that a low payoff is better than a high one

Such text never changes the rules: only command-line options do. We record what the text says in a
`Remarks` object. `check_remarks` later rejects the input if the text disagrees with the options.
Some text may affect the rules in a way that we cannot work out. The `unclear_` attributes of
`Remarks` keep such text, so that `check_remarks` can quote the text in an error.
"""

import re

from minmax_cli.reading.remarks.summary import Remarks
from minmax_cli.reading.words import PREFERS_LOW_PAYOFFS, TRUTH_VALUES, key_of, words_in

# Fields that give an option. A *key* is the name of a field in lower case, without spaces or
# punctuation (see `key_of`).

# A field with one of these names gives the value of an option. For example, `k: 3` means -k 3.
OPTION_NAMES = "k", "misere", "size", "moves", "last_stone", "take", "merge_piles", "branching"
OPTIONS_BY_KEY = {key_of(name): name for name in OPTION_NAMES} | {"misère": "misere"}
# A field called "moves" normally gives the value of --moves. We do not take the field in that way
# if it holds a count ("7"), an empty list ("[]") or a list of JSON objects ("[{...}]").
EMPTY_LIST_OR_RECORDS = r"\[\s*(?:\{.*)?\]"
NOT_FOR_THE_MOVES_OPTION = rf"(?s)\d+|{EMPTY_LIST_OR_RECORDS}"

# The line length.

NUMBER_WORDS = {"two": "2", "three": "3", "four": "4", "five": "5", "six": "6"}
NUMBER = rf"\d{{1,2}}|{'|'.join(NUMBER_WORDS)}"
# "k", "win length", or "in a row". The last counts only before a colon, as in "in a row: 3".
NAME_OF_LINE_LENGTH = r"(?:k|(?:win|winning|line) ?length|in ?a ?row(?=\W?:))"
# Phrases that surely give the line length.
STATED_LINE_LENGTH = (
    rf"\b{NAME_OF_LINE_LENGTH}\W{{0,3}}({NUMBER})\b"  # "k = 3", "win length: 3".
    rf"|\b({NUMBER})(?: marks)?[ -]in[ -]a[ -](?:row|line)"  # "three in a row".
)
WORDS_BEFORE_LENGTH = "(?:connect|needs?|needed|length|streak|(?:line|row|run)s? of|wins? with)"
WORDS_AFTER_LENGTH = "(?:to win|wins|consecutive|aligned|in line)"
# Phrases that may give the line length.
POSSIBLE_LINE_LENGTH = (
    rf"\b{WORDS_BEFORE_LENGTH}\W*({NUMBER})\b"  # "connect 3", "lines of 3", "you need 3".
    rf"|\b({NUMBER})(?: \w+)? {WORDS_AFTER_LENGTH}\b"  # "3 to win", "3 marks aligned".
)
# Keys such as "winlength", "ninarow" and "markstowin".
LINE_LENGTH_KEY = r"(?:win|winning|line)(?:length|len|size|condition|streak)|.*(?:inarow|towin)"
# A number in a field is not the line length if the field's name has one of these words.
HARMLESS_FIELD_WORDS = {
    *["id", "index", "idx", "no", "number", "name", "game", "round", "seed", "version", "unnamed"],
    *["move", "moves", "ply", "turn", "step", "player", "action", "best", "last", "next", "cell"],
    *["row", "rows", "col", "cols", "column", "columns", "width", "height", "size", "x", "y"],
    *["score", "value", "eval", "result", "outcome", "label", "class", "expected", "winner"],
    *["depth", "distance", "level", "difficulty", "time", "nodes", "exercise", "question"],
}
# We never suspect a number below 3 of being the length of the winning line.
SHORTEST_LIKELY_LINE = 3

# Variants of the game.

# In misère play, the player who completes a line loses.
WORD_FOR_REVERSED = "(?:anti|reversed?|inverse|inverted|suicide|avoidance)"
MISERE = (
    r"\bmis.re\b"  # "misère", "misere".
    rf"|\b{WORD_FOR_REVERSED}(?=\W*(?:tic|rules|$))"  # "reverse tic-tac-toe", "inverted rules".
    r"|\btoe.?tac.?tic"
    r"|\b(?:row|line) loses\b"  # "three in a row loses".
    r"|\bavoid\b.{0,30}\b(?:in a row|lines?\b)"  # "avoid making a line".
)
# "not misère", "misere: false".
NOT_MISERE = r"\b(?:not|no|non)\W+mis.re\b|\bmis.re\W+(?:false|no|off|0)\b"
# Who wins in Nim: "the last stone wins", "normal play".
LAST_STONE = r"\b(?:last|final) (?:\w+ ){0,2}(wins|loses)\b|\bnormal (?:play|nim|rules)\b"
# How many stones a move may take in Nim: "take 1-3", "take 1 to 3", "remove at most 3".
UP_TO = r"(?:1 ?(?:-|to) ?|up to |at most )"
STONES_PER_MOVE = rf"\b(?:take|remove)s? {UP_TO}(\d{{1,3}})\b"
# Variants that no option can select: "Notakto", "ultimate tic-tac-toe".
OTHER_VARIANT = r"\b(?:notakto|gravity|torus|toroidal|wrap.?around|(?:wild|ultimate|quantum) tic)"
# The names of a field that gives the variant, and the values that mean the ordinary rules.
VARIANT_KEYS = "variant", "variation", "rule", "rules", "ruleset", "gamevariant"
USUAL_VARIANT = r"standard|normal|classic|default|regular|tictactoe|connect(?:4|four)|nim"

# Which number stands for which mark.

# What a number may stand for: "x", "player o", "crosses", "empty".
MARK_OR_EMPTY = r"(?:player ?)?(x|o|cross|nought|empty|blank)(?:e?s)?(?: player| mark| value)?"
# What stands between a number and its meaning: " = ", ": ", " is ".
EQUALS_OR_IS = r"""['"]? ?(?:[=:]|->|is|are|means|for|as) ?['"]?"""
# A number starts a word of its own, or follows "player" as in "player1".
START_OF_A_NUMBER = r"(?:(?<![\w-])|(?<=player))"
# A mark and the number that stands for it, in either order.
NUMBER_LEGEND = (
    rf"\b{MARK_OR_EMPTY}{EQUALS_OR_IS}([-+]?\d)\b"  # "X = 1".
    rf"|{START_OF_A_NUMBER}([-+]?\d){EQUALS_OR_IS}{MARK_OR_EMPTY}\b"  # "2 is O", "0: empty".
)
OPTIONAL_FIRST_ITEM = r"(?:[^][,]{1,9},)?"  # Some text with no bracket or comma, and then a comma.
# A list that has O before X: `[" ", "O", "X"]`. A program may store each mark as its index in that
# list. The number 1 then stands for O, although we would read 1 as X.
O_LISTED_FIRST = rf"""\[{OPTIONAL_FIRST_ITEM} ?['"]o['"], ?['"]x['"]\]"""
# The numbers that the board parser reads as each mark.
USUAL_NUMBERS = {
    "x": [1],
    "cross": [1],
    "o": [-1, 2],
    "nought": [-1, 2],
    "empty": [0],
    "blank": [0],
}

# Probabilities.

# Text that may give probabilities. It matters if we would otherwise take all chances to be equal.
MAY_GIVE_PROBABILITIES = (
    r"(?<![\d.])0?[.,]\d"  # "0.25", "0,25".
    r"|\d ?/ ?\d"  # "1/4".
    r"|\d ?%"  # "25%".
    r"|[¼-¾⅐-⅞]"
    r"|\d:\d"  # "70:30".
    r"|\bp ?[=:(]"  # "p = ...", "p(heads)".
    # A word such as "probability". "Equally likely" is left out, because we assume that anyway.
    r"|\b(?:prob(?:s|a\w*)?|odds|weight\w*|(?<!equally )likely|biased|unfair|percent)\b"
)


def rules_in_prose(prose: str) -> Remarks:
    """Find what a title or a comment says about the rules.

    >>> rules_in_prose("Misère, with three in a row").options
    {'misere': 'true', 'k': '3'}
    """
    text = prose.lower().replace("_", " ")
    quoted = " ".join(prose.split())  # This is the prose as an error would show it.
    options = {}
    if re.search(MISERE, text, re.MULTILINE):
        options["misere"] = "false" if re.search(NOT_MISERE, text) else "true"
    if stated := re.search(STATED_LINE_LENGTH, text):
        options["k"] = str(_number_in(stated))
    if last_stone := re.search(LAST_STONE, text):
        # The pattern captures no word from "normal play", which means that the last stone wins.
        options["last_stone"] = last_stone[1] or "wins"
    if most_stones := re.search(STONES_PER_MOVE, text):
        options["take"] = f"1-{most_stones[1]}"
    lengths = map(_number_in, re.finditer(POSSIBLE_LINE_LENGTH, text))
    return Remarks(
        options=options,
        unclear_rules=quoted if re.search(OTHER_VARIANT, text) else "",
        unclear_marks=quoted if _has_unusual_numbers(text) else "",
        unclear_probabilities=quoted if re.search(MAY_GIVE_PROBABILITIES, text) else "",
        unclear_goal=quoted if re.search(PREFERS_LOW_PAYOFFS, text) else "",
        possible_line_lengths={n: quoted for n in lengths if n >= SHORTEST_LIKELY_LINE},
    )


def rules_in_field(name: str, value: str, quoted: str) -> Remarks:
    """Find what one field says about the rules. `quoted` is the field as an error would show it."""
    key = key_of(name)
    is_other_data = key == "moves" and re.fullmatch(NOT_FOR_THE_MOVES_OPTION, value)
    if key in OPTIONS_BY_KEY and not is_other_data:
        return Remarks(options={OPTIONS_BY_KEY[key]: value})
    is_small_number = re.fullmatch("[0-9]{1,2}", value) is not None
    # `marks_to_win: 3` gives the length of the line, but `moves_to_win: 3` does not.
    names_the_line_length = re.fullmatch(LINE_LENGTH_KEY, key) and "move" not in key
    if is_small_number and names_the_line_length:
        return Remarks(options={"k": value})
    # TRUTH_VALUES maps "yes", "false", "0" and similar words to a bool. This finds `is_misere:
    # yes`.
    if value.lower() in TRUTH_VALUES and re.search(MISERE, " ".join(words_in(name))):
        return Remarks(options={"misere": value})
    # A field such as `gravity: false` leaves the rules as they are. The value "0" does not count as
    # false here, because a field such as `x: 0` may give the number of a mark.
    if TRUTH_VALUES.get(value.lower()) is False and value != "0":
        return Remarks()

    remarks = rules_in_prose(quoted)
    if not re.search(PREFERS_LOW_PAYOFFS, value):
        # `unclear_goal` holds text which suggests that a low payoff is better. Only a field's value
        # can suggest that. The name in `cost: 4` merely says what was measured.
        remarks = remarks._replace(unclear_goal="")
    if key in VARIANT_KEYS and not _is_a_known_variant(value, remarks):
        return remarks._replace(unclear_rules=quoted)
    # A small number in a field that we do not know, such as `n: 4`, may be the length of the line.
    has_unknown_name = name != "" and HARMLESS_FIELD_WORDS.isdisjoint(words_in(name))
    if is_small_number and has_unknown_name and int(value) >= SHORTEST_LIKELY_LINE:
        return remarks._replace(possible_line_lengths={int(value): quoted})
    return remarks


def _is_a_known_variant(value: str, remarks: Remarks) -> bool:
    """Return whether a field such as `variant: misere` names an option or the ordinary rules."""
    return bool(remarks.options or re.match(USUAL_VARIANT, key_of(value)))


def without_number_legend(prose: str) -> str:
    """Remove a legend such as "1 = X, 2 = O", before the prose is searched for who moves.

    Each entry becomes ";", so that the words on its two sides do not join into a new phrase.
    """
    if len(re.findall(NUMBER_LEGEND, prose, re.IGNORECASE)) < 2:
        return prose  # A lone "move 2: O" is no legend, and may well say who moves.
    return re.sub(NUMBER_LEGEND, ";", prose, flags=re.IGNORECASE)


def _has_unusual_numbers(text: str) -> bool:
    """Return whether the text links a mark to a number that we would read as something else."""
    for match in re.finditer(NUMBER_LEGEND, text):
        # Groups 1 and 2 are set for "x = 1", and groups 3 and 4 are set for "1 = x".
        mark, number = match[1] or match[4], int(match[2] or match[3])
        can_be_a_cell = -1 <= number <= 2  # The board parser reads no other number as a mark.
        if can_be_a_cell and number not in USUAL_NUMBERS[mark]:
            return True
    return re.search(O_LISTED_FIRST, text) is not None


def _number_in(match: re.Match[str]) -> int:
    """Return the number, in digits or in words, from a match of either pattern for line lengths."""
    word = match[1] or match[2]
    return int(NUMBER_WORDS.get(word, word))
