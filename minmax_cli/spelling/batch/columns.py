"""Decide, once for a table, which columns hold the position and which says whose turn it is."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from minmax_cli.core.errors import InputError
from minmax_cli.core.text import excerpt
from minmax_cli.core.values import MAX, MIN, Player
from minmax_cli.spelling.symbols import meaning

# Names are matched in lower case, with all but letters and digits taken out.
POSITION_NAME = "(?:game)?(?:board|position|state|grid|piles|tree|pos)(?:state|string|str)?"
TURN_NAME = (
    "(?:current|next|whose|active)?(?:turn|player|mover|side)(?:to(?:move|play)|turn)?"
    "|to(?:move|play|go)|next"
)
OTHER_NAME = (
    r"|unnamed\d*|(?:game|row|board)?(?:id|index|idx|no|num|number)|row|game|ply|name|class|label"
    "|target|value|score|result|outcome|winner|(?:best|next|last)?moves?|best|distance|error"
)
TURNS = {"x": MAX, "max": MAX, "1": MAX, "+1": MAX, "o": MIN, "min": MIN, "-1": MIN, "2": MIN}
MOST_NAMED = 8  # of the columns that were left out

Span = tuple[int, ...]


class Columns(NamedTuple):
    names: list[str]  # none without a header
    width: int
    delimiter: str
    position: Span
    turn: int | None = None
    missing: str | None = None  # what stands for a missing value

    def read(self, fields: list[str]) -> tuple[str, Player | None]:
        """A row's position, and who moves there if it says."""
        for column in self.position if self.missing else ():
            if fields[column] == self.missing:
                raise InputError(
                    f"Column {self._name(column)} is missing: that is what ? means in ARFF.\n"
                    "Fill it in, with b for an empty cell."
                )
        turn = "" if self.turn is None else fields[self.turn].lower()
        if turn and turn != self.missing and turn not in TURNS:
            raise InputError(f"{excerpt(turn)} is not a player to move.\nUse X or O.")
        return _joined(fields, self.position), TURNS.get(turn)

    def summary(self) -> str:
        used = {*self.position, self.turn}
        unused = [self._name(column) for column in range(self.width) if column not in used]
        sentences = []
        if unused:
            more = ", ..." if unused[MOST_NAMED:] else ""
            noun = "column" if len(unused) == 1 else "columns"
            sentences.append(f"Left out {noun} {', '.join(unused[:MOST_NAMED])}{more}.")
            if not self.names:
                sentences.append("To choose others, name the columns in a header.")
        if self.turn is not None:
            sentences.append(f"Column {self._name(self.turn)} says who moves.")
        return " ".join(sentences)

    def _name(self, column: int) -> str:
        return excerpt(self.names[column]) if self.names and self.names[column] else str(column + 1)


def is_numbered(fields: list[str]) -> bool:
    """Whether the fields count a board's cells, as both a header and an empty board may."""
    numbers = [field for field in fields if re.fullmatch("[0-9]{1,3}", field)]
    marked = any(meaning(field) in ("X", "O") for field in fields)
    return len(numbers) >= 9 and int(numbers[0]) < 2 and _counts_up(numbers) and not marked


def numbers_its_cells(row: list[str], numbered: list[str]) -> bool:
    """Whether a row holds nothing but marks where it differs from a row of the cells' numbers."""
    cells = [(a, b) for a, b in zip(row, numbered, strict=True) if b.isdigit()]
    own = sum(a == b for a, b in cells)
    return own > 0 and all(a == b or meaning(a) in ("X", "O") for a, b in cells)


def find_columns(
    names: list[str],
    rows: list[list[str]],
    delimiter: str,
    widths: Sequence[int],
    reads: Callable[[str], bool],
) -> Columns | None:
    """The table's columns, from its header if it has one, and its first rows.

    None means that it is no table. Raise InputError if it is one whose position cannot be told.
    """
    count = len(names) or len(rows[0])
    rows = [row for row in rows if len(row) == count]
    keys = [re.sub(r"[\W_]", "", name.lower()) for name in names]
    turn = _turn_column(keys, rows)
    table = Columns(names, count, delimiter, (), turn)

    def rows_read(span: Span) -> int:
        return sum(reads(_joined(row, span)) for row in rows)

    others = f"{TURN_NAME}|{OTHER_NAME}"
    free = tuple(i for i in range(count) if not (keys and re.fullmatch(others, keys[i])))
    if not names and len(rows) > 3 and _counts_up([row[0] for row in rows]):  # as no cell does
        free = free[1:]
    named = [(i,) for i, key in enumerate(keys) if re.fullmatch(POSITION_NAME, key)]
    if len(named) == 1 and (len(free) == 1 or rows_read(named[0])):
        return table._replace(position=named[0])
    if not widths:  # any number of columns could be the position, so only names can tell
        return table._replace(position=free) if names and free else None
    families = [span for span in _families(keys, free) if len(span) in widths[:-1]]
    if len(families) == 1:
        return table._replace(position=families[0])
    if (names or len(free) < count) and len(free) in (1, *widths[:-1]):
        return table._replace(position=free)

    for width in (*widths, 1):
        spans = families or [free[i : i + width] for i in range(len(free) - width + 1)]
        scores = {span: rows_read(span) for span in spans if names or _stands_apart(span, rows)}
        most = max(scores.values(), default=0)
        if 2 * most >= len(rows) and most:
            best = [span for span in scores if scores[span] == most]
            return table._replace(position=_untied(best, table, rows))
    if names and count >= min(widths[:-1]):
        raise _cannot_tell("none of them make a board")
    return None


def _joined(fields: list[str], span: Span) -> str:
    return ",".join([fields[column] for column in span])


def _turn_column(keys: list[str], rows: list[list[str]]) -> int | None:
    """A column of that name may also hold people's names, or count the moves."""
    for column, key in enumerate(keys):
        values = {row[column].lower() for row in rows} - {"", "?"}
        known = sum(value in TURNS for value in values)
        counts = any(value.isdigit() and value not in TURNS for value in values)
        if re.fullmatch(TURN_NAME, key) and 2 * known >= len(values) and not counts:
            return column
    return None


def _families(keys: list[str], free: Span) -> Iterator[Span]:
    """Columns whose names differ only in a number, or are cells such as b2, each in its order."""
    families = defaultdict(list)
    for column in free if keys else ():
        families[re.sub(r"\d+", "#", re.sub(r"^[a-z](?=\d+$)", "@", keys[column]))].append(column)

    def numbers(column: int) -> list[int]:
        return list(map(int, re.findall(r"\d{1,9}", keys[column])))

    for name, columns in families.items():
        if "#" in name:
            by_letter = sorted(columns, key=lambda column: (keys[column][0], numbers(column)))
            by_number = sorted(by_letter, key=numbers)
            # Where they run a1, a2, a3, the letter is the row.
            yield tuple(columns if name == "@#" and columns == by_letter else by_number)


def _counts_up(fields: list[str]) -> bool:
    if not all(re.fullmatch("[0-9]{1,18}", field) for field in fields):
        return False
    return all(int(b) == int(a) + 1 for a, b in pairwise(fields))


def _stands_apart(span: Span, rows: list[list[str]]) -> bool:
    """With no header, a neighbouring column that is all marks may be a part of the board."""

    def is_marks(field: str) -> bool:
        sign = meaning(field) in ("X", "O", ".")
        return sign or (bool(field) and all(meaning(char) in ("X", "O", ".") for char in field))

    beside = [column for column in (span[0] - 1, span[-1] + 1) if 0 <= column < len(rows[0])]
    return bool(beside) and not any(all(is_marks(row[i]) for row in rows) for i in beside)


def _untied(spans: list[Span], table: Columns, rows: list[list[str]]) -> Span:
    """Of runs of columns that read equally well, the one that only a label follows."""
    if len(spans) == 1:
        return spans[0]
    counts_up = len(rows) > 1 and _counts_up([row[0] for row in rows])
    is_labelled = spans[0] == tuple(range(table.width - 1)) and not counts_up
    if is_labelled and (len(spans[0]) > 1 or all(len(row[-1]) < 3 for row in rows)):
        return spans[0]
    raise _cannot_tell(f"it may begin at column {spans[0][0] + 1} or at column {spans[1][0] + 1}")


def _cannot_tell(cause: str) -> InputError:
    return InputError(
        f"Which columns hold the board cannot be told: {cause}.\n"
        "Name them in a header, as a1,b1,...,c3 or as one column called board."
    )
