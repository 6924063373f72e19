"""What stands beside a position: a caption, a record's other fields, or a table's other columns.

Each is understood, or is skipped if it cannot change the answer. Any other is refused.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from minmax_cli.engine.notation import flag_of
from minmax_cli.errors import UnusableError
from minmax_cli.game import MAX, MIN, Player
from minmax_cli.reading.board.cells import COLUMN_LETTERS
from minmax_cli.reading.options import Remarks
from minmax_cli.reading.words import (
    MARK_WORDS,
    NOTHING,
    PLAYER_WORDS,
    TRUTHS,
    key_of,
    may_say_who_moves,
    names_the_turn,
    stated_player,
)
from minmax_cli.text import excerpt

SAY_WHO_MOVES = "Say who moves with --turn x or --turn o."
OPTION_NAMES = "k", "misere", "size", "moves", "last_stone", "take", "merge_piles", "branching"
OPTIONS_BY_KEY = {key_of(name): name for name in OPTION_NAMES} | {"misère": "misere"}
LINE_LENGTHS = {"three": "3", "four": "4", "five": "5", "six": "6"}
STATED_LINE_LENGTH = rf"\bk ?[=:] ?(\d+)|\b(\d+|{'|'.join(LINE_LENGTHS)})[ -]in[ -]a[ -]row"
# In prose these may be about the turn as well.
ABOUT_TURNS = r"\b(?:[xo]|move(?! ?#?\d)|plays?|played|go|goes|first|second|starts?|beg[ia]ns?)\b"
DENIAL = r"\b(?:not|false|no)\b|n't"

WHO = r"(?<![\w'])(?:player )?['\"]?([xo])\b['\"]?"
GAP = r"[^\w\n]+(?:(?:is|was|by|for|of)[^\w\n]+)*"
# "O began", "First player: O".
BEGAN = (
    rf"{WHO} (?:start(?:s|ed)|beg[ia]ns?|opened|(?:\w+ |to \w+ )?first)\b"
    rf"|\b(?:first|starting)(?: player| move| to \w+)?{GAP}{WHO}"
)
# "After X's move", "X just moved", "Last move: X".
MOVED = (
    rf"\bafter {WHO}|{WHO} (?:has |had |just )*(?:moved|played|went|took|chose|placed)\b"
    rf"|{WHO}'s (?:last|previous)\b|\b(?:last|previous)(?: move| player| turn| to \w+)?{GAP}{WHO}"
)
# "X plays b2", which the board may or may not show yet.
PLAYS_AT = rf"{WHO} (?:plays|moves|takes)(?: at| to| on)? ([a-s])(\d\d?)\b"
# "O to move", "O's turn", "Next: O", "Best move for O".
TO_MOVE = (
    rf"{WHO}(?:'?s)?,? (?:is |must |will |should |it's your |your )?"
    r"(?:to (?:move|play|go)|turn|moves?|plays?|goes|next|on move)\b"
    r"|\b(?:turn|to ?move|to ?play|next ?(?:player|move)?|(?:current|active) ?player|mover"
    rf"|move(?= for)){GAP}{WHO}"
)
# "You: X", "Human has X", "The computer plays O".
LEGEND = (
    r"\b(player ?\d|[^\W\d]{2,20})(?: ?[:=] ?| (?:is|are|has|have|uses?|plays?(?: as)?) )([xo])\b"
)
# The words that programs use for one and the same player.
SAME_PLAYER = {"you", "your", "human", "user"}, {"computer", "ai", "cpu", "bot"}


class Field(NamedTuple):
    name: str  # none for a column with no header
    value: str

    def __str__(self) -> str:
        return f"{self.name}: {self.value}" if self.name else self.value


def read_fields(fields: Iterable[Field], marks_are_numbers: bool) -> tuple[Remarks, list[Field]]:
    """What some fields say, and those of them that are skipped.

    >>> read_fields([Field("x_turn", "false"), Field("id", "7")], False)[0].turn
    -1
    """
    turns, numbered, unclear, options, skipped = set(), None, "", {}, []
    for field in fields:
        name, value = field
        if value.lower() in NOTHING:
            continue
        if turn := stated_player(name, value):
            turns.add(turn)
        elif turn := _numbered_player(field, marks_are_numbers):
            numbered = turn
        elif _is_an_option(field):
            options[OPTIONS_BY_KEY[key_of(name)]] = value
        else:
            skipped.append(field)
            unclear = unclear or (str(field) if may_say_who_moves(name, value) else "")
    return Remarks(_one_of(turns, "The fields give"), numbered, unclear, options), skipped


def _numbered_player(field: Field, marks_are_numbers: bool) -> Player | None:
    """Beside marks that are letters, 1 may be the second of the players 0 and 1."""
    number = re.sub(r"^\+|\.0*$", "", field.value)
    may_be_a_count = key_of(field.name) == "turn" and number == "2"
    players = {"-1": MIN} | ({"1": MAX, "2": MIN} if marks_are_numbers else {})
    return players.get(number) if names_the_turn(field.name) and not may_be_a_count else None


def _is_an_option(field: Field) -> bool:
    """A field called `moves` may also count them, or hold their values as our own JSON does."""
    is_no_list = re.fullmatch(r"\d+|\[\s*(?:\{.*)?\]", field.value, re.DOTALL)
    return key_of(field.name) in OPTIONS_BY_KEY and not (
        key_of(field.name) == "moves" and is_no_list
    )


def _one_of(turns: set[Player], source: str) -> Player | None:
    if len(turns) > 1:
        raise UnusableError(f"{source} the move to both players.\nLeave it out. {SAY_WHO_MOVES}")
    return next(iter(turns), None)


def read_captions(captions: list[str], rows: list[str]) -> Remarks:
    """What the prose around a board says. A phrase counts only if it is one of those above.

    >>> read_captions(["After X's move:"], ["XO.", "...", "..."]).turn
    -1
    """
    prose = " ".join(captions)
    text = _with_marks_for_names("\n".join(captions).lower().replace("_", " "))
    turns = set() if re.search(DENIAL, text) else set(_statements(text, rows))
    turn = _one_of(turns, f"The text {excerpt(prose)} gives")
    is_unclear = not turn and (re.search(ABOUT_TURNS, text) or may_say_who_moves("", text))
    return Remarks(turn, None, prose if is_unclear else "", options_in(text))


def options_in(prose: str) -> dict[str, str]:
    options = {"misere": "true"} if re.search(r"\bmis.re\b", prose) else {}
    if length := re.search(STATED_LINE_LENGTH, prose):
        options["k"] = length[1] or LINE_LENGTHS.get(length[2], length[2])
    return options


def together(one: Remarks, other: Remarks) -> Remarks:
    return Remarks(
        _one_of({turn for turn in (one.turn, other.turn) if turn}, "The input gives"),
        one.numbered_turn or other.numbered_turn,
        one.unclear or other.unclear,
        {**one.options, **other.options},
    )


def check_remarks(remarks: Remarks, turn_is_open: bool, in_force: Mapping[str, object]) -> None:
    """Refuse a position whose remarks could change its answer. `in_force` has the options."""
    if turn_is_open and remarks.unclear:
        raise UnusableError(f"{excerpt(remarks.unclear)} may say who moves.\n{SAY_WHO_MOVES}")
    for keyword, value in remarks.options.items():
        if not _agrees(value, in_force.get(keyword)):
            flag = flag_of(keyword)
            raise UnusableError(
                f"The input has {excerpt(f'{keyword}: {value}')}, but only {flag} can set that.\n"
                f"Make {flag} say the same, or take it out of the input."
            )


def _agrees(said: str, option: object) -> bool:
    if option is None or option is True:
        return TRUTHS.get(said.lower()) is bool(option)
    numbers = [set(re.findall(r"\d+", text)) for text in (said, str(option))]
    return numbers[0] == numbers[1] if numbers[1] else said.lower() == str(option).lower()


def _with_marks_for_names(text: str) -> str:
    """With the legend "You: X", which is taken out, "Your move" becomes "x move"."""
    marks = {word: "xo"[side == MIN] for word, side in (PLAYER_WORDS | MARK_WORDS).items() if side}
    text = re.sub(r"[^\W\d]+|[❌⭕]", lambda word: marks.get(word[0], word[0]), text)
    entries = list(re.finditer(LEGEND, re.sub(f"{BEGAN}|{MOVED}|{TO_MOVE}", ";", text)))
    entries = [entry for entry in entries if entries[1:] or _same_player(entry[1])[1:]]
    for entry in entries:
        text = text.replace(entry[0], ";")
    for entry in entries:
        names = "|".join(_same_player(entry[1]))
        # "X, your move" has its mark already.
        text = re.sub(rf"(?m)^(?!.*{WHO})(.*?)\b(?:{names})\b", rf"\2{entry[2]}", text)
    return text


def _same_player(name: str) -> list[str]:
    return sorted(next((names for names in SAME_PLAYER if name in names), {name}))


def _statements(text: str, rows: list[str]) -> Iterator[Player]:
    """Each phrase counts once, as the first of the patterns that it fits."""
    marks = sum(len(row.replace(".", "")) for row in rows)
    for match in re.finditer(BEGAN, text):
        yield _player(match) * (-1) ** marks
    text = re.sub(BEGAN, ";", text)
    # Of several moves that are told, the last one decides.
    if told := list(re.finditer(f"{PLAYS_AT}|{MOVED}", text)):
        last = told[-1]
        still_to_come = last[1] and not _holds(rows, last[2], int(last[3]), last[1])
        yield _player(last) if still_to_come else -_player(last)
    for match in re.finditer(TO_MOVE, re.sub(f"{PLAYS_AT}|{MOVED}", ";", text)):
        yield _player(match)


def _player(match: re.Match[str]) -> Player:
    return MAX if next(filter(None, match.groups())) == "x" else MIN


def _holds(rows: list[str], letter: str, row: int, mark: str) -> bool:
    column = COLUMN_LETTERS.index(letter)
    return "".join(rows[row - 1 : row])[column : column + 1] == mark.upper()
