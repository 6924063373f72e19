"""Find a board's rows. Where a text can be cut into rows in several ways, offer each."""

import re
from collections.abc import Iterable, Iterator
from enum import Enum
from itertools import groupby
from typing import NamedTuple

from minmax_cli.engine.notation import Naming
from minmax_cli.errors import InputError
from minmax_cli.reading.board.symbols import NOTHING, meaning
from minmax_cli.reading.pasted import BRACKET, CLOSERS, whereabouts
from minmax_cli.text import excerpt

# Slight doubts are overruled where the result is the usual board. A grave one never is.
SLIGHT = 1
GRAVE = 10

LABEL = r"[0-9]{1,2}|[A-Za-z]"

MAX_NESTING = 8
ROW_SEPARATORS = "/", "\\", "||", "|", ";", ",", "\t", None
QUOTED = r"""'[^'\n]*'|"[^"\n]*\""""
JUNCTION = r"[-=_:] ?[+|] ?(?=[-=_:])"
INNERMOST = r"[\[({]([^][(){}]*)[])}]"


class Doubt(Enum):
    """Each has its weight, and a text on which a reading would rest on it."""

    SPACES_PART_THE_ROWS = SLIGHT, "XO. ... ..."
    BLANK_LINES_ARE_ROWS = 2 * SLIGHT, "X O\n\n X"
    BLANK_END_LINES_ARE_ROWS = 3 * SLIGHT, "\nX O\n X"
    BLANK_ROWS_ARE_UNUSED = SLIGHT, "X,,O\n,X,\n,,O\n,,"
    DASHES_ARE_RULES = SLIGHT, "---\nX.O\n.X.\n..O\n---"
    DASHES_UNDERLINE_A_HEADER = GRAVE, "X|-|O\n-|-|-\n-|X|-\n-|-|O"
    RULES_SHOW_OTHER_COLUMNS = GRAVE, " X | O |\n---+---+---\n   | X |"
    CELLS_ARE_LABELS = GRAVE, "1 2 3\nX . O\n. X .\n. . O"
    A_DOUBLE_BAR_HOLDS_A_CELL = SLIGHT, "X||O\n|X|\n||O"
    GAPS_ARE_UNEVEN = SLIGHT, "X  . O\n. X .\n. . O"
    SPACES_MEAN_NOTHING = SLIGHT, " X.O\n .X.\n ..O"
    SPACING_IS_NOT_AS_IT_LOOKS = SLIGHT, "X O\nO X\nX O"
    A_MARGIN_IS_A_CELL = SLIGHT, "|X|\n|O|\n|X|"
    A_BLANK_END_IS_NO_CELL = SLIGHT, "X,,O,\n,X,,\n,,O,"
    A_BLANK_CELL_IS_DROPPED = GRAVE, ",X,,O\n,,X,\n,,,O"
    ROWS_ARE_PADDED = 2 * SLIGHT, "X O\n X\n  O"

    def when(self, condition: bool) -> "Doubts":
        return (self,) if condition else ()


Doubts = tuple[Doubt, ...]


def weight(doubts: Iterable[Doubt]) -> int:
    return sum(doubt.value[0] for doubt in doubts)


def _counts_up(labels: list[str]) -> bool:
    numbers = [int(label) if label.isdigit() else ord(label.lower()) for label in labels]
    first = min(numbers, default=-1)
    return first in (0, 1, ord("a")) and numbers == list(range(first, first + len(numbers)))


def column_labels(line: str) -> list[int]:
    """Where the labels stand, if the line is nothing but a b c, 1 2 3 or 0 1 2."""
    set_apart = re.search(r"\w\W+\w", line)
    labels = list(re.finditer(LABEL if set_apart else "[0-9A-Za-z]", line))
    alone = not re.sub(LABEL, "", line).strip("|&\t,; " + NOTHING)
    if alone and len(labels) > 1 and _counts_up([label[0] for label in labels]):
        return [label.end() - 1 for label in labels]
    return []


def without_row_labels(lines: list[str]) -> list[str]:
    """The lines with their labels blanked out, if they count up or down. Otherwise none."""
    found = [re.match(rf"[ |]*({LABEL})[:.)]?(?=[\s|&,;]|$)", line) for line in lines]
    labels = [match[1] for match in found if match]
    if len(labels) == len(lines) > 1 and (_counts_up(labels) or _counts_up(labels[::-1])):
        return [" " * match.end() + match.string[match.end() :] for match in found if match]
    return []


def naming_of(heading: str, labelled_rows: list[str]) -> Naming:
    """Our rows are numbered from 1 at the top, and our columns from a or from 1."""
    top = re.findall(LABEL, labelled_rows[0])[0] if labelled_rows else "1"
    left = next(iter(re.findall("[0-9A-Za-z]", heading)), "a")
    if top not in ("0", "1") or (top == "0" and heading and left.isalpha()):
        return Naming.OTHER
    return Naming.FROM_ZERO if "0" in (top, left) else Naming.OURS


class Rows(NamedTuple):
    lines: list[str]  # a single one is a run of all the cells
    drawn: bool = False  # as lines of text, which may be indented or have lost their end spaces
    doubts: Doubts = ()
    columns: int = 0  # if the rules between the rows show how many there are
    skipped: tuple[str, ...] = ()  # lines that were left out and might have been rows


def find_rows(text: str) -> Iterator[Rows]:
    if re.search(BRACKET, text):
        _check_brackets(text)
        return _in_brackets(text)
    return _unbracketed(text)


def _check_brackets(text: str) -> None:
    unmatched: list[re.Match[str]] = []
    for bracket in re.finditer(BRACKET, text):
        if unmatched and CLOSERS.get(unmatched[-1][0]) == bracket[0]:
            unmatched.pop()
        else:
            unmatched.append(bracket)
        if len(unmatched) > MAX_NESTING:
            raise InputError(
                f"The brackets nest more than {MAX_NESTING} deep, and a board needs two.\n"
                "If this is a written tree, add --game tree."
            )
    if unmatched:
        raise InputError(
            f"The '{unmatched[-1][0]}' {whereabouts(text, unmatched[-1].start())} has no partner.\n"
            "Check that all of the board was pasted."
        )


def _in_brackets(text: str) -> Iterator[Rows]:
    groups = re.findall(INNERMOST, text)
    if stray := re.sub(INNERMOST, " ", text).strip("[](){},;| \t\n"):
        raise InputError(
            f"{excerpt(stray)} stands outside the board's rows.\n"
            "Give the board alone. If this is a written tree, add --game tree."
        )
    if len(groups) == 1:
        yield from _unbracketed(groups[0].replace("\n", " "))
        yield from _unbracketed(groups[0])
    elif all(meaning(_unquoted(group).strip()) is not None for group in groups):
        # Each cell has brackets of its own.
        cells = re.sub(INNERMOST, lambda cell: f" {_unquoted(cell[1]).strip() or NOTHING} ", text)
        yield from _unbracketed(re.sub(BRACKET, "", cells))
    else:
        yield Rows([_row_in(group.replace("\n", " ")) for group in groups])


def _row_in(group: str) -> str:
    strings = _strings(group)
    return strings[0] if len(strings) == 1 else _unquoted(group)


def _unbracketed(text: str) -> Iterator[Rows]:
    strings = _strings(text)
    if len(strings) == 1:
        yield from _unbracketed(strings[0])
        return
    if strings:
        yield Rows(strings)
    # A few long strings are rows, and not cells with spaces around them.
    if len(strings) < 9 and any(len(s) > 1 and meaning(s) is None for s in strings):
        return
    lines = _unquoted(text).split("\n")
    filled = [line for line in lines if line.strip(" ")] or [line for line in lines if line]
    if len(filled) <= 1 and not _is_block(lines):
        yield from _on_one_line("".join(filled))
    if len(lines) > 1:
        yield from _on_many_lines(lines)


def _strings(text: str) -> list[str]:
    """What the quoted strings hold, if the text is nothing else."""
    if re.sub(QUOTED, "", text).strip(",; \t\n"):
        return []
    return [string[1:-1] for string in re.findall(QUOTED, text)]


def _unquoted(text: str) -> str:
    return re.sub(QUOTED, lambda string: string[0][1:-1].strip() or NOTHING, text)


def _on_one_line(line: str) -> Iterator[Rows]:
    for separator in ROW_SEPARATORS:
        rows = (line.strip(separator) if separator in ("/", "|", ";") else line).split(separator)
        if len(rows) > 1:
            yield Rows(rows, doubts=Doubt.SPACES_PART_THE_ROWS.when(separator is None))
    yield Rows([line])


def _is_block(lines: list[str]) -> bool:
    """Whether the lines have one length, so that any that holds only spaces is a row too."""
    lengths = [len(line) for line in lines if line]
    has_signs_for_empty_cells = any("." in line or "_" in line for line in lines)
    return len(lengths) > 1 and len(set(lengths)) == 1 and not has_signs_for_empty_cells


def _on_many_lines(lines: list[str]) -> Iterator[Rows]:
    """Where blanks are the empty cells, a blank line may be spacing or an empty row."""
    filled = [line for line in lines if (line if _is_block(lines) else line.strip(" "))]
    if len(filled) > 1:
        yield from _between_rules(filled)
    if filled != lines and not any(map(_is_dashes, filled)):
        yield Rows("\n".join(lines).strip("\n").split("\n"), True, (Doubt.BLANK_LINES_ARE_ROWS,))
        if max(map(len, lines)) <= len("X O X"):
            yield Rows(lines, True, (Doubt.BLANK_END_LINES_ARE_ROWS,))
    if len(filled) > 3:
        yield from _among_unused_rows(filled)


def _among_unused_rows(lines: list[str]) -> Iterator[Rows]:
    """A spreadsheet saves the blank rows around a board too."""
    used = [number for number, line in enumerate(lines) if line.strip(",;\t")]
    doubts, skipped = (Doubt.BLANK_ROWS_ARE_UNUSED,), ("the blank rows around it",)
    for top in range(len(lines) - 2):
        if not used or (top <= used[0] and used[-1] < top + 3):
            yield Rows(lines[top : top + 3], True, doubts, skipped=skipped)


def _between_rules(lines: list[str]) -> Iterator[Rows]:
    """The lines less the rules drawn among them. A line of dashes may be a rule or an empty row."""
    columns = _columns_by_junctions(lines)
    if tall := _in_tall_cells(lines):
        yield Rows(tall, True, columns=columns)
        return
    unframed = [line.strip().strip("|").strip() for line in lines]
    barred = sum("|" in line for line in unframed) >= 2
    spaced = any(re.search(r"[\s|,&]", line) for line in unframed if not _is_dashes(line))
    rows = [line for line in lines if not _is_plainly_a_rule(line, barred, spaced)]
    yield Rows(rows, True, columns=columns)
    if len(rows) == len(lines) > 3:
        yield from _without_regular_rules(rows, barred)


def _is_plainly_a_rule(line: str, barred: bool, spaced: bool) -> bool:
    """Whether a line of dashes is unlike the rows, which may have bars or spaces between cells."""
    has_junctions = re.search("[=+:]", line) is not None
    unlike_the_rows = (barred and "|" not in line) or (spaced and "--" in line)
    return _is_dashes(line) and (has_junctions or unlike_the_rows)


def _columns_by_junctions(lines: list[str]) -> int:
    """How many columns the rules show, as in ---+---+---, or 0 if they do not agree."""
    junctions = {len(re.findall(JUNCTION, line)) for line in lines if _is_solid(line)}
    return junctions.pop() + 1 if len(junctions) == 1 and junctions != {0} else 0


def _without_regular_rules(lines: list[str], barred: bool) -> Iterator[Rows]:
    """Dashes that could be cells are rules if they are alike, and stand where rules would."""
    last = len(lines) - 1
    patterns = []
    if last % 2 == 0:
        patterns.append((set(range(1, last, 2)), Doubt.DASHES_ARE_RULES))
        patterns.append((set(range(0, last + 1, 2)), Doubt.DASHES_ARE_RULES))
    patterns.append(({0, last}, Doubt.DASHES_ARE_RULES))
    if barred:
        patterns.append(({1}, Doubt.DASHES_UNDERLINE_A_HEADER))
    for numbers, doubt in patterns:
        rule = lines[min(numbers)]
        if _is_dashes(rule) and all(lines[number] == rule for number in numbers):
            kept = [line for number, line in enumerate(lines) if number not in numbers]
            yield Rows(kept, True, (doubt,), skipped=(f"{excerpt(rule)} as a rule",))


def _in_tall_cells(lines: list[str]) -> list[str]:
    """The rows of a drawing whose cells are several lines high, with the marks on one of them."""
    bands = [list(band) for rule, band in groupby(lines, _is_solid) if not rule]
    marked = [[line for line in band if line.strip(" |")] for band in bands]
    if len(bands) < 2 or min(map(len, bands)) < 2 or max(map(len, marked)) > 1:
        return []
    return [(marks or band)[0] for band, marks in zip(bands, marked, strict=True)]


def _is_dashes(line: str) -> bool:
    return not line.strip("-_=+:| ") and bool(line.strip("|+ "))


def _is_solid(line: str) -> bool:
    return _is_dashes(line) and bool(re.search("[-_=]{2}", line))
