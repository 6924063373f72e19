"""Cut a list of moves, as a person or a program wrote it, into its moves.

    list = (number-of-the-move? (mark | speaker)? move)*
    move = a cell's name | a number | a row and a column

Whatever else stands in the list is handed on as a move, so that reading it refuses it by name.

    >>> split_list("1. b2 a1 2. c3", [], single_digits=True)
    ['b2', 'a1', 'c3']
"""

import re

from minmax_cli.errors import InputError
from minmax_cli.reading.words import MARK_WORDS, PLAYER_WORDS
from minmax_cli.text import either, excerpt

NUMBER = "[0-9]{1,4}"
TOKEN = rf"""(?xi)
    (?:player|move|turn|round) [ ]? \#? [0-9]+ [ ]* [:.)]        # a number that is no move
    | (?<![\d(\[,]) (?<!,[ ]) [0-9]+ [.)] (?=\s+\w|\s*[a-z(\[])  # as in a score: 1. b2
    | [(\[] [ ]* (?P<row>{NUMBER}) (?:[ ]*,[ ]*|[ ]+) (?P<column>{NUMBER}) [ ]* [)\]]
    | (?P<unknown> (?<![\w)\]-]) -[0-9]+ | [0-9]*\.[0-9]+ )
    | (?P<move> [a-z]{NUMBER} | [0-9]+ )
    | (?P<word> [xo](?=[a-z][0-9]) | [^\W\d_]+ | [❌⭕] )
    | [-\s,;:>→_|/.()\[\]{{}}'"]
    | (?P<sign> . )
"""
TWO_NUMBERS = rf"({NUMBER})(?: *, *| +)({NUMBER})"
# A word before a number may say what the number is, so it passes for a speaker only if it is one
# of these, or is followed by a colon.
SPEAKERS = "me", "you", "bot", "ai", "computer", "cpu", "human", "user", "opponent"
NO_SPEAKERS = (
    *PLAYER_WORDS,
    *["row", "col", "column", "r", "c", "y", "first", "second", "black", "white", "red", "yellow"],
    *["centre", "center", "middle", "corner", "edge", "side", "top", "bottom", "left", "right"],
    *["pass", "none", "null", "undo", "not"],
)


def split_list(text: str, notes: list[str], single_digits: bool) -> list[str]:
    """Each move as a name, a number or `row,column`, after any mark that says whose it is.

    >>> split_list("1. X b2 Bot (0, 0)", [], True)
    ['X b2', '0,0']
    """
    if lone := re.fullmatch(rf"\s*\[\s*{TWO_NUMBERS}\s*\]\s*", text):
        raise InputError(
            f"{excerpt(text)} could be two cells, or one row and column.\n"
            f"Write {lone[1]},{lone[2]} for two cells, or ({lone[1]},{lone[2]}) for one."
        )
    if pairs := bare_pairs(text):
        return pairs
    _refuse_uneven_signs(text)
    moves, speakers = _moves_and_speakers(text, single_digits)
    if speakers:
        skipped = either(map(excerpt, list(dict.fromkeys(speakers))[:4]), "and")
        notes.append(f"Skipped {skipped} in the moves.")
    return moves


def _refuse_uneven_signs(text: str) -> None:
    """In `2-3 1-1` the dashes may part moves, or a row from its column."""
    signs = set(re.findall(r"(?<=\d)[-:/_|,; ]+(?=\d)", text))
    if len(signs) > 1 and (joined := re.search(r"\d+[-:/_|]\d+", text)):
        raise InputError(
            f"{excerpt(joined[0])} could be two moves, or one row and column.\n"
            "Put commas between moves, and write a row and a column as (2,3)."
        )


def _moves_and_speakers(text: str, single_digits: bool) -> tuple[list[str], list[str]]:
    """A speaker is a word before a move, as in "Bot [0,0]"."""
    moves: list[str] = []
    speakers, mark = [], ""
    for token in re.finditer(TOKEN, text):
        word = token["word"] or token["unknown"] or token["sign"]
        if word and word.lower() in MARK_WORDS and not mark:
            mark = "X " if MARK_WORDS[word.lower()] > 0 else "O "
        elif token["word"] and _is_a_speaker(token):
            speakers.append(word)
        elif word:
            moves.append(word)
        elif move := token["move"] or (token["row"] and f"{token['row']},{token['column']}"):
            first, *rest = list(move) if single_digits and move.isdigit() else [move]
            moves += [mark + first, *rest]
            mark = ""
    return [*moves, mark.strip()] if mark else moves, speakers


def _is_a_speaker(word: re.Match[str]) -> bool:
    after = word.string[word.end() : word.end() + 80]
    if word[0].lower() in (*NO_SPEAKERS, *MARK_WORDS) or re.match(r"\s*(?:[,;]|\Z)", after):
        return False
    return not re.match(r"[ #=]*\d", after) or word[0].lower() in SPEAKERS


def bare_pairs(text: str) -> list[str]:
    """The moves, if they are several pairs that only lines, semicolons or spaces set apart."""
    for between in r"\n", ";", r"(?<!,)\s+(?!,)":
        parts = [part.strip() for part in re.split(between, text.strip()) if part.strip()]
        pairs = [re.fullmatch(TWO_NUMBERS, part) for part in parts]
        if len(pairs) > 1 and all(pairs):
            return [f"{pair[1]},{pair[2]}" for pair in pairs if pair]
    return []


def numbers_among(moves: list[str]) -> list[int]:
    """Those that are no part of a cell's name."""
    return [int(n) for move in moves for n in re.findall(r"(?<![^\WxoXO]|[.-])[0-9]{1,4}\b", move)]


def without_mark(text: str, mover: str, last_letter: str = "") -> str:
    """A move less the X or O before it, which must be the mover's.

    In `o5` the letter is a column, on a board whose columns reach that far.
    """
    marked = re.fullmatch(r"(?is)([xo])([\s:]*)([a-z]?[0-9(\[].*)", text.strip())
    if not marked or (marked[3].isdigit() and marked[1].lower() <= last_letter and not marked[2]):
        return text
    if marked[1].upper() != mover:
        raise InputError(
            f"{excerpt(text)} is a move of {marked[1].upper()}'s, but {mover} is to move.\n"
            f"If {marked[1].upper()} moved first, add --turn {marked[1].lower()}."
        )
    return marked[3]
