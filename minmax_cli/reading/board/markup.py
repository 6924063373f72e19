"""Remove the markup and the source code that a pasted board comes with.

There is a list of replacements for each kind of source: a string literal, LaTeX, a table or a
program. `without_markup` applies the replacements, and leaves little besides cells and brackets.

>>> without_markup("board = np.array([[1, 0], [0, -1]], dtype=int8)")
'([[1, 0], [0, -1]])'

A separate function, `without_cell_types`, shortens a cell such as `Some(X)` to its mark.
"""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from minmax_cli.reading.board.symbols import cell_meaning, has_a_word


class Rewrite(NamedTuple):
    """A replacement for `re.sub`. The description says what is replaced, and no code uses it."""

    description: str
    pattern: str
    replacement: str | Callable[[re.Match[str]], str]


def _bare_cell(wrapped: re.Match[str]) -> str:
    """Return the cell in a match such as `Some(X)` or `Mark.X`, or else the whole match."""
    type_name, cell = wrapped[1], wrapped[2]
    is_cell = cell_meaning(cell.strip("'\" ")) is not None
    # The type must be a real word. Otherwise the row "XO.X" would be the type XO and the cell X.
    if is_cell and (not type_name or has_a_word(type_name)):
        return cell
    return wrapped[0]


def _joined_strings(statement: re.Match[str]) -> str:
    """Return a statement with its string literals joined, and their quotes removed."""
    assignment, literals = statement[1], statement[2]
    return assignment + "".join(literal[1:-1] for literal in re.findall(STRING, literals))


# A string literal in double or single quotes.
STRING = r""""[^"\n]*"|'[^'\n]*'"""
# A variable's name, with any type: "board", "char b[3][3]".
DECLARED_NAME = r"[A-Za-z_][\w .:;<>,&*\[\]]{0,80}"
# A number of one or two digits that ends the line, as in "k = 3", or that comes before another
# assignment, as in "k = 3, n = 4".
ONE_SMALL_NUMBER = r" ?-?\d{1,2}(?:$|[,;] \w+ ?=)"
# A variable's declaration, up to the equals sign: "board =", "char b[3][3] =", "cells :=".
# A line that assigns one small number, such as "Note: k = 3", does not match, because that number
# cannot be a board. `wrapping.py` reads the variable's name from the pattern's group.
ASSIGNMENT = rf"(?m)^[ \t]*({DECLARED_NAME})=(?!{ONE_SMALL_NUMBER})[ ]?(?!=)"

# The parts of `Cell::X`, `Mark.X`, `PLAYER_X` and `Just X` that come before the cell.
TYPE_PREFIX = r"[A-Za-z_]\w+(?:::|\.)|[Pp]layer_?|PLAYER_|Just "
# The cell in `Some(X)`: a quoted space, or a short word that may be in quotes.
CELL_IN_BRACKETS = r"""' '|['"]?[\w.-]{1,9}['"]?"""

# The parts of a statement such as `board = "X.O\n" + ".X.\n"`.
OPTIONAL_ASSIGNMENT = r"""(?:[^'"\n=]{1,80}= ?)?"""
STRING_UP_TO_A_LINE_BREAK = r"""['"][^'"\n]*\\n"""
SEVERAL_STRINGS = rf"(?:{STRING})(?:[\s+]{{0,80}}(?:{STRING})){{0,80}}"

# `\begin{tabular}[t]{c|c|c}` or `\end{tabular}`.
LATEX_BEGIN_OR_END = r"\\(?:begin|end)\{\w+\*?\}(?:\[\w*\])?(?:\{[^{}\n]*\})?"

TYPED_CELLS = [
    Rewrite("a Python enum's repr: <Mark.X: 1>", r"<(\w+\.)?(\w+): [^<>]{1,20}>", _bare_cell),
    Rewrite(
        "a cell after its type: Cell::X, Mark.X, PLAYER_X",
        rf"\b({TYPE_PREFIX})(\w+)\b(?![.:(])",
        _bare_cell,
    ),
    Rewrite(
        "a cell inside its type: Some(X)",
        rf"\b([A-Za-z_][\w.:]{{1,80}})[(\[]({CELL_IN_BRACKETS})[)\]](?! ?[\[=])",
        _bare_cell,
    ),
]
ESCAPES = [
    Rewrite(
        "the invisible characters that change how an emoji is drawn", "[\ufe0e\ufe0f\u20e3]", ""
    ),
    Rewrite(
        r"the quotes around rows that end in \n, which may be several strings joined by +",
        rf"(?m)^({OPTIONAL_ASSIGNMENT})[ \t]*b?(?={STRING_UP_TO_A_LINE_BREAK})"
        rf"({SEVERAL_STRINGS});?[ \t]*$",
        _joined_strings,
    ),
    Rewrite(r"the \n that ends each string in a list of rows", r"""(?:\\r)?\\n(?=['"][,\]])""", ""),
    Rewrite(r"a line break, typed as \n, but not LaTeX's \newline", r"\\r\\n|\\n(?!ew)", "\n"),
    Rewrite(r"a tab, typed as \t, but not LaTeX's \times or \textbf", r"\\t(?![a-z]{2})", "\t"),
]
LATEX = [
    Rewrite(
        "a table's frame, and dollar signs",
        LATEX_BEGIN_OR_END + r"|\\hline|\\cline\{[^{}]*\}|\$",
        "",
    ),
    Rewrite(r"a font: \textbf{X}", r"\\(?:text|math)\w*\{([^{}]*)\}", r"\1"),
    Rewrite("a cross", r"\\times", "X"),
    Rewrite("a circle", r"\\(?:big)?circ", "O"),
    Rewrite("a dot", r"\\cdot", "."),
    Rewrite("an underscore", r"\\_", "_"),
    Rewrite("the end of a row", r"\\\\[ ]*\n?", "\n"),
]
TABLES = [
    Rewrite("Markdown's emphasis: **X**", r"\*\*([XOxo])\*\*|`([XOxo])`", r"\1\2"),
    Rewrite("HTML's space", "&nbsp;", " "),
    Rewrite("the last move, as `play` marks it: [X]", r"(?<=\|)( *)\[([XO])\](?= *\|)", r"\1 \2 "),
    Rewrite("Excel's first line: sep=;", r"(?im)^sep=.\n", ""),
]
SOURCE_CODE = [
    Rewrite(
        'a record of one list: {"board": [...]}',
        r"""\{\s*(["'])\w+\1\s*:\s*(\[[^{}]*\])\s*\}""",
        r"\2",
    ),
    Rewrite('a key before the board: "board": [', r"""\A\s*(["'])\w+\1\s*:\s*(?=\[)""", ""),
    Rewrite(
        "the lengths and indices in a browser's console: 0: (3) [",
        r"(?:Array)?\(\d+\) ?(?=\[)|(?m:^ *\d+: (?=\(\d+\) \[|\[))",
        "",
    ),
    Rewrite("an assignment", ASSIGNMENT, ""),
    Rewrite(
        "the type of a Go array: [3][3]string{",
        r"(?:\[(?:\w{0,20}|\.\.\.)\]){1,2}[A-Za-z][\w.]* ?(?=\{)",
        "",
    ),
    Rewrite(
        "the type of a Java or C# array: new char[][] {",
        r"\bnew \w+ ?(?:\[[\d, ]*\]){1,2}\s*(?=\{)",
        "",
    ),
    Rewrite(
        "the constructor before a bracket: `np.array`, `Board`, `vec!`, or Lisp's `#2A` and `'`",
        r"(?m)^[ \t]*(?:[A-Za-z_][\w.]+(?=[({])|vec!|#2A|['#](?=\())",
        "",
    ),
    Rewrite("a row's constructor: List.of(", r"\b(?:List\.of|Arrays\.asList)(?=\()", ""),
    Rewrite("a NumPy dtype", r",\s*dtype=[^()]*(?=\))", ""),
    Rewrite("Lisp's space", r"#\\Space", "' '"),
    Rewrite(r"Lisp's characters and keywords: #\X, :x", r"#\\|(?<=[\s(]):(?=\w)", ""),
    Rewrite("a long string's quotes", "'''|\"\"\"", ""),
]


def without_cell_types(text: str) -> str:
    """Replace cells such as `Some(X)` and `Cell::X` by their marks."""
    if not re.search("[A-Za-z]{2}", text):  # A text without any word names no type.
        return text
    # The second pass is for a cell with two types around it, such as Some(Side::X).
    return _rewrite(_rewrite(text, TYPED_CELLS), TYPED_CELLS)


def without_markup(text: str) -> str:
    """Remove escapes, LaTeX, table markup and source code, in that order."""
    return _rewrite(text, [*ESCAPES, *LATEX, *TABLES, *SOURCE_CODE])


def _rewrite(text: str, rewrites: Iterable[Rewrite]) -> str:
    for rewrite in rewrites:
        text = re.sub(rewrite.pattern, rewrite.replacement, text)
    return text
