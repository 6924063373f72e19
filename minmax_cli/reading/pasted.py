r"""Undo the changes that pasting or saving makes to a text. Every game's reader begins with this.

A text may pick up Windows line ends, colour codes from a terminal, a Markdown code fence, or a
margin of ">" from an email. `clean_pasted_text` removes those. `normalize_typography` replaces the
curly quotes and long dashes that a word processor puts in.

>>> clean_pasted_text("> X.O\r\n> .X.")
'X.O\n.X.'
"""

import re
import unicodedata

from minmax_cli.errors import InputError
from minmax_cli.text import excerpt

# The ASCII replacements for typographic quotes, dashes and spaces. Each replacement is a single
# character, so an error message such as "at character 12" still points to the right place.
LOOK_ALIKES = str.maketrans(
    dict.fromkeys("‘’‚‛", "'")
    | dict.fromkeys("“”„‟", '"')
    | dict.fromkeys("−–—‐‑‒﹣－", "-")
    | dict.fromkeys("\u00a0\u2002\u2003\u2007\u2009\u202f\u3000", " ")
)
# Any opening or closing bracket. The parsers of boards and trees share this and `CLOSERS`.
BRACKET = r"[][(){}]"
CLOSERS = {"[": "]", "(": ")", "{": "}"}
# The escape sequence that sets a terminal's colour.
COLOUR_CODE = r"\x1b\[[0-9;]*m"
# A byte order mark, a character of zero width, or the Ctrl-Z that ends an old DOS file.
INVISIBLE = "[\ufeff\u200b\u2060\u200e\u200f]|\x1a\\Z"
# A character that could act on a terminal or reorder the text. Tabs and line breaks are allowed.
CONTROL = (
    r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff\u2028-\u202e\u2066-\u2069]"
)
# A line that opens or closes a block of code in Markdown: "```python".
CODE_FENCE = r"(?m)^[ \t]*(?:```|~~~)[\w+-]*[ \t]*(?:\n|\Z)"
# What begins each line of a quotation or a comment: "> ", "> > ", "#", "//".
MARGIN = r"(?:> ?)+|(?:#|//)(?=\s)"
# A row of a board that uses "#" for its empty cells: "# X #". The second "#" shows that the first
# is a cell, and not a margin. At most 18 more cells follow, since no board has over 19 columns.
ROW_WITH_HASHES = r"(?m)^#.*\s#(?:\s[#XOxo]){0,18}$"


def clean_pasted_text(text: str, fence_replacement: str = "\n") -> str:
    """Return the text with Unix line ends, and without invisible marks, code fences or a margin.

    A fence is a line such as "```python", which opens or closes a block of code. Each fence becomes
    `fence_replacement`. The default leaves a blank line, so that the line numbers in error messages
    stay correct.
    """
    is_one_plain_line = text.isascii() and text.isprintable()
    may_have_a_margin_or_fence = text.startswith((">", "`", "#", "//"))
    if is_one_plain_line and not may_have_a_margin_or_fence:
        return text
    text = re.sub(f"{COLOUR_CODE}|{INVISIBLE}", "", text).replace("\r\n", "\n").replace("\r", "\n")
    if control := re.search(CONTROL, text):
        raise InputError(
            f"The input has the control character {excerpt(control[0])} "
            f"{describe_location(text, control.start())}.\nGive it as plain text."
        )
    text = re.sub(CODE_FENCE, fence_replacement, text)
    stripped = text.strip()
    is_inline_code = stripped.startswith("`") and stripped.endswith("`")
    if is_inline_code:
        text = stripped.strip("`")
    return _without_margin(text)


def _without_margin(text: str) -> str:
    """Remove a prefix such as "> " or "# " if every line has it."""
    margin = re.match(MARGIN, text.lstrip("\n"))
    if not margin:
        return text
    lines, prefix = text.split("\n"), margin[0].rstrip()
    if not all(line.startswith(prefix) for line in lines if line.strip()):
        return text
    if prefix == "#" and re.search(ROW_WITH_HASHES, text):
        return text
    lines_with_text = [line for line in lines if line.strip() not in ("", prefix)]
    if all(line.startswith(prefix + " ") for line in lines_with_text):
        prefix += " "
    return "\n".join(line[len(prefix) :] for line in lines)


def normalize_typography(text: str) -> str:
    """Replace typographic quotes, dashes and spaces, and full-width letters, by ASCII ones."""
    if text.isascii():
        return text
    return unicodedata.normalize("NFKC", text.translate(LOOK_ALIKES))


def describe_location(text: str, index: int) -> str:
    r"""Describe where a character is, for an error message.

    >>> describe_location("abc", 1), describe_location("abc\nde", 5)
    ('at character 2', 'at line 2, column 2')
    """
    column = index - text.rfind("\n", 0, index)
    if "\n" not in text.rstrip():
        return f"at character {column:,}"
    line = text.count("\n", 0, index) + 1
    return f"at line {line:,}, column {column:,}"
