"""Turn discs that are written as colours, or their initials, into X and O."""

import re
from collections import Counter
from functools import lru_cache

from minmax_cli.errors import UnusableError
from minmax_cli.reading.board.labels import column_labels

COLOURS = {
    "red": "(?i:red)|[Rr🔴🟥]",
    "yellow": "(?i:yellow)|[Yy🟡🟨]",
    "blue": "(?i:blue)|[🔵🟦]",
    "B": "(?i:black)|[Bb]",
    "X": "[Xx]",
}
DISC = "|".join(f"(?P<{name}>{pattern})" for name, pattern in COLOURS.items())
WORD = r"(?:[^\W_]|[🔴🟥🟡🟨🔵🟦])+"
CELLS = "(?i:red|yellow|blue|black|[rybxoe0🔴🟥🟡🟨🔵🟦])+"
# Among coloured discs, a white or a black one is a hole.
HOLES = "[⚪⚫○◯🔘]"


def in_marks(text: str) -> str:
    """The text with its colours as X and O. X is the one that began, as far as the discs tell."""
    lines = text.split("\n")
    marks = _marks_by_colour(Counter(colour for line in lines for colour in _discs_in(line)))
    if not marks:
        return text if re.search("[Xx❌]", text) else re.sub(HOLES, ".", text)

    def marked(word: re.Match[str]) -> str:
        is_cells = re.fullmatch(DISC if _is_prose(word.string) else CELLS, word[0])
        if not is_cells:
            return word[0]
        return re.sub(DISC, lambda disc: marks.get(str(disc.lastgroup), disc[0]), word[0])

    lines = [line if column_labels(line) else re.sub(WORD, marked, line) for line in lines]
    return re.sub(HOLES, ".", "\n".join(lines))


def _discs_in(line: str) -> list[str]:
    if column_labels(line) or _is_prose(line):
        return []
    cells = [word for word in re.findall(WORD, line) if re.fullmatch(CELLS, word)]
    return [str(disc.lastgroup) for word in cells for disc in re.finditer(DISC, word)]


@lru_cache(maxsize=1)
def _is_prose(line: str) -> bool:
    """Whether a line is a caption, in which "by" is a word and "Red" is no disc."""
    words = re.findall(WORD, line)
    others = [word for word in words if word[1:].isalpha() and not re.fullmatch(CELLS, word)]
    return bool(others) and not re.search(r"[\[(|,/]|\.\.", line)


def _marks_by_colour(discs: Counter[str]) -> dict[str, str]:
    """A b is a disc only where it could be the other player's, and otherwise it is a blank."""
    colours = [colour for colour in ("red", "yellow", "blue") if discs[colour]][:2]
    if len(colours) == 1 and discs["X"]:
        return {"X": "X", colours[0]: "O"}
    if len(colours) == 1:
        has_b_discs = 0 < discs["B"] <= discs[colours[0]] + 1
        colours.append("B" if has_b_discs else "yellow" if discs["red"] else "red")
    if len(colours) == 2 and "red" not in colours and discs[colours[0]] == discs[colours[1]]:
        raise UnusableError("Neither colour has more discs, and neither is red.\nWrite X and O.")
    by_count = sorted(colours, key=lambda colour: -discs[colour])
    return dict(zip(by_count, "XO", strict=False))
