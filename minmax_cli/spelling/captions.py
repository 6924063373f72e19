"""What the text around a board says about whose turn it is."""

import re
from collections.abc import Iterator

from minmax_cli.core.errors import InputError
from minmax_cli.core.text import excerpt
from minmax_cli.core.values import MAX, MIN, Player
from minmax_cli.spelling.cells import COLUMN_LETTERS

WHO = r"(?<![\w'])(?:player )?['\"]?([xo])\b['\"]?"
GAP = r"\W+(?:(?:is|was|by|for|of)\W+)*"
BEGAN = (
    rf"{WHO} (?:start(?:s|ed)|beg[ia]ns?|opened|(?:\w+ |to \w+ )?first)\b"
    rf"|\b(?:first|starting)(?: player| move| to \w+)?{GAP}{WHO}"
)
MOVED = (
    rf"\bafter {WHO}|{WHO} (?:has |had |just )*(?:moved|played|went|took|chose|placed)\b"
    rf"|{WHO}'s (?:last|previous)\b|\b(?:last|previous)(?: move| player| turn| to \w+)?{GAP}{WHO}"
)
PLAYS_AT = rf"{WHO} (?:plays|moves|takes)(?: at| to| on)? ([a-s])(\d\d?)\b"
TO_MOVE = (
    rf"{WHO}(?:'?s)?,? (?:is |must |will |should |it's your |your )?"
    r"(?:to (?:move|play|go)|turn|moves?|plays?|goes|next|on move)\b"
    rf"|\b(?:turn|to move|to play|next(?: player| move)?|current ?player|mover){GAP}{WHO}"
)


def stated_turn(captions: list[str], rows: list[str]) -> Player | None:
    """Who is to move by the captions, or None if they do not say."""
    text = " ".join(captions).lower().replace("_", " ")
    stated = set(_statements(text, rows))
    if len(stated) > 1:
        raise InputError(
            f"The text {excerpt(' '.join(captions))} gives the move to both players.\n"
            "Leave it out, and say who moves with --turn x or --turn o."
        )
    return next(iter(stated), None)


def _statements(text: str, rows: list[str]) -> Iterator[Player]:
    """Each phrase counts once, as the first of the kinds that it fits."""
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
