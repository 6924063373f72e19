"""What the text around a board says about whose turn it is."""

import re
from collections.abc import Iterator

from minmax_cli.core.errors import InputError
from minmax_cli.core.text import excerpt
from minmax_cli.core.values import MAX, MIN, Player
from minmax_cli.reading.board.cells import COLUMN_LETTERS, WrittenBoard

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
SIDE_TO_MOVE = {"player", "side"}


def read_captions(captions: list[str], board: WrittenBoard) -> WrittenBoard:
    """The board with the turn that its captions state, and with a note on each of them."""
    if not captions:
        return board
    text = _with_marks_for_names("\n".join(captions).lower().replace("_", " "))
    stated = set(_statements(text, board.rows))
    if len(stated) > 1:
        raise InputError(
            f"The text {excerpt(' '.join(captions))} gives the move to both players.\n"
            "Leave it out, and say who moves with --turn x or --turn o."
        )
    what = "Read the text {} for whose turn it is." if stated else "Skipped the text {}."
    notes = [what.format(excerpt(caption)) for caption in captions]
    names_o_alone = not stated and set(re.findall(WHO, text)) == {"o"}
    return board._replace(
        notes=notes + board.notes,
        stated_turn=next(iter(stated), None),
        unclear_caption=" ".join(captions) if names_o_alone else "",
    )


def _with_marks_for_names(text: str) -> str:
    """With the legend "You: X", which is taken out, "Your move" becomes "x move"."""
    said_outright = re.sub(f"{BEGAN}|{MOVED}|{TO_MOVE}", ";", text)
    entries = list(re.finditer(LEGEND, said_outright))
    if len(entries) == 1 and entries[0][1] in SIDE_TO_MOVE and said_outright == text:
        return f"{entries[0][2]} to move"  # as in a record with the field "player"
    for entry in entries:
        text = text.replace(entry[0], ";")
    for entry in entries:
        names = next((names for names in SAME_PLAYER if entry[1] in names), {entry[1]})
        # "X, your move" has its mark already.
        text = re.sub(rf"(?m)^(?!.*{WHO})(.*?)\b(?:{'|'.join(names)})\b", rf"\2{entry[2]}", text)
    return text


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
