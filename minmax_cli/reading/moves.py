"""Cut a list of moves, as a person or a program wrote it, into its moves."""

import re
from collections.abc import Callable, Sequence

from minmax_cli.core.errors import InputError
from minmax_cli.core.text import either, excerpt

NUMBER = "[0-9]{1,4}"
PARTS = (
    # A move's or a player's number, which is no move.
    r"(?i:player|move|turn) ?#?[0-9]+ *[:.)]|(?<![\d(\[,])(?<!, )[0-9]+[.)](?=\s+\w|\s*[a-z(\[])"
    rf"|[(\[] *(?P<row>{NUMBER})(?: *, *| +)(?P<column>{NUMBER}) *[)\]]"
    r"|(?P<signed>(?<![\w)\]-])-[0-9]+|[0-9]*\.[0-9]+)"
    rf"|(?P<move>[a-zA-Z]{NUMBER}|[0-9]+)"
    r"|(?P<mark>(?i:(?<![a-z])[xo](?![a-z](?![0-9]))))"
    r"|(?P<word>[^\W\d_]+)"
)
TWO_NUMBERS = rf"({NUMBER})(?: *, *| +)({NUMBER})"
PLACES = "(?i)cent(?:re|er)|middle|corner|edge|side|top|bottom|left|right|pass|none|null"


def split_list(text: str, notes: list[str], single_digits: bool) -> list[str]:
    """Each move as a name, a number or `row,column`, after any mark that says whose it is."""
    if lone := re.fullmatch(rf"\s*\[\s*{TWO_NUMBERS}\s*\]\s*", text):
        raise InputError(
            f"{excerpt(text)} could be two cells, or one row and column.\n"
            f"Write {lone[1]},{lone[2]} for two cells, or ({lone[1]},{lone[2]}) for one."
        )
    if pairs := bare_pairs(text):
        return pairs
    moves, speakers = _moves_and_speakers(text, single_digits)
    if speakers:
        skipped = either(map(excerpt, list(dict.fromkeys(speakers))[:4]), "and")
        notes.append(f"Skipped {skipped} in the moves.")
    return moves


def _stands_for_a_move(part: re.Match[str]) -> bool:
    """Whether a word or a signed number was meant as a move, and so must be refused by name."""
    is_an_item = re.compile(r" *(?:[,;]|\Z)").match(part.string, part.end()) is not None
    return is_an_item or bool(part["signed"] or re.fullmatch(PLACES, part["word"]))


def _moves_and_speakers(text: str, single_digits: bool) -> tuple[list[str], list[str]]:
    """A speaker is a word before a move, as in "Bot [0,0]"."""
    moves: list[str] = []
    speakers, mark, waiting = [], "", ""
    for part in re.finditer(PARTS, text):
        word = part["word"] or part["signed"]
        if word and _stands_for_a_move(part):
            moves.append(word)
        elif word:
            speakers.append(waiting := word)
        elif part["mark"]:
            mark = waiting = f"{part['mark']} "
        elif move := part["move"] or (part["row"] and f"{part['row']},{part['column']}"):
            first, *rest = list(move) if single_digits and move.isdigit() else [move]
            moves += [mark + first, *rest]
            mark = waiting = ""
    if waiting or not (moves or re.fullmatch(r"[\s,;()\[\]]*", text)):
        moves.append(waiting.strip() or text)
    return moves, speakers


def bare_pairs(text: str) -> list[str]:
    """The moves, if they are several pairs that only lines, semicolons or spaces set apart."""
    for between in r"\n", ";", r"(?<!,)\s+(?!,)":
        parts = [part.strip() for part in re.split(between, text.strip()) if part.strip()]
        pairs = [re.fullmatch(TWO_NUMBERS, part) for part in parts]
        if len(pairs) > 1 and all(pairs):
            return [f"{pair[1]},{pair[2]}" for pair in pairs if pair]
    return []


def first_number(
    moves: Sequence[str], is_game: Callable[[int], bool], what: str, notes: list[str]
) -> int:
    """Whether a list counts from 0 or from 1, where the user did not say."""
    numbers = [
        int(n) for move in moves for n in re.findall(r"(?<![^\WxoXO]|[.-])[0-9]{1,4}\b", move)
    ]
    if 0 in numbers:
        notes.append(f"Counted the {what} from 0, since the moves hold a 0.")
        return 0
    if (
        any(not move[:1].isalpha() or " " in move for move in moves if numbers)
        and is_game(1)
        and is_game(0)
    ):
        notes.append(f"Counted the {what} from 1. If they count from 0, add --zero-based.")
    return 1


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
