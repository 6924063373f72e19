"""The markup and the source code that may stand around a board's cells, and how each comes off."""

import re

from minmax_cli.core.rewrite import Rewrite
from minmax_cli.reading.board.symbols import is_word, meaning


def _bare_cell(wrapped: re.Match[str]) -> str:
    wrapper, cell = wrapped[1], wrapped[2]
    is_cell = meaning(cell.strip("'\" ")) is not None
    return cell if is_cell and (not wrapper or is_word(wrapper)) else wrapped[0]


# Every example is the board X.O/.X./..O.
WRAPPED_CELLS = [
    Rewrite(
        "a Python enum's repr",
        r"<(\w+\.)?(\w+): [^<>]{1,20}>",
        _bare_cell,
        "[<Mark.X: 1>, None, O, None, X, None, None, None, O]",
    ),
    Rewrite(
        "a cell after its type",
        r"\b([A-Za-z_]\w+(?:::|\.)|[Pp]layer_?|PLAYER_|Just )(\w+)\b(?![.:(])",
        _bare_cell,
        "[Cell::X, None, Mark.O, None, Just X, None, None, None, PLAYER_O]",
    ),
    Rewrite(
        "a cell within its type",
        r"""\b([A-Za-z_][\w.:]{1,80})[(\[](' '|['"]?[\w.-]{1,9}['"]?)[)\]](?! ?[\[=])""",
        _bare_cell,
        "[np.int64(1), 0, np.int64(-1), 0, 1, 0, 0, 0, -1]",
    ),
]

TYPED = [
    Rewrite("an emoji's style or keycap", "[\ufe0e\ufe0f\u20e3]", "", "❌2️⃣⭕\n4️⃣❌6️⃣\n7️⃣8️⃣⭕"),
    Rewrite("a line end, typed out", r"\\r\\n|\\n(?!ew)", "\n", r"X.O\n.X.\n..O"),
    Rewrite("a tab, typed out", r"\\t(?![a-z]{2})", "\t", r"X\t.\tO\n.\tX\t.\n.\t.\tO"),
]
LATEX = [
    Rewrite(
        "a table's frame, and dollar signs",
        r"\\(?:begin|end)\{\w+\*?\}(?:\[\w*\])?(?:\{[^{}\n]*\})?|\\hline|\\cline\{[^{}]*\}|\$",
        "",
        r"\begin{tabular}{c|c|c} X&.&O \\ \hline .&X&. \\ \hline .&.&O \end{tabular}",
    ),
    Rewrite("a font", r"\\(?:text|math)\w*\{([^{}]*)\}", r"\1", r"\textbf{X}&.&O\\.&X&.\\.&.&O"),
    Rewrite("a cross", r"\\times", "X", r"\times&.&O\\.&X&.\\.&.&O"),
    Rewrite("a circle", r"\\(?:big)?circ", "O", r"X&.&\circ\\.&X&.\\.&.&O"),
    Rewrite("a dot", r"\\cdot", ".", r"X&\cdot&O\\.&X&.\\.&.&O"),
    Rewrite("an underscore", r"\\_", "_", r"X&\_&O\\ \_&X&\_\\ \_&\_&O"),
    Rewrite("the end of a row", r"\\\\[ ]*\n?", "\n", "X&.&O\\\\\n.&X&.\\\\\n.&.&O"),
]
TABLES = [
    Rewrite("Markdown's emphasis", r"\*\*([XOxo])\*\*|`([XOxo])`", r"\1\2", "**X**.O/.X./..`O`"),
    Rewrite("HTML's space", "&nbsp;", " ", "|X|&nbsp;|O|\n| |X| |\n| | |O|"),
    Rewrite(
        "a last move, as `play` marks it",
        r"(?<=\|)( *)\[([XO])\](?= *\|)",
        r"\1 \2 ",
        "| X |   |[O]|\n|   | X |   |\n|   |   | O |",
    ),
    Rewrite("Excel's separator", r"(?im)^sep=.\n", "", "sep=|\nX|.|O\n.|X|.\n.|.|O"),
]
SOURCE_CODE = [
    Rewrite(
        "a record of one list, under a title",
        r"""\{\s*(["'])\w+\1\s*:\s*(\[[^{}]*\])\s*\}""",
        r"\2",
        'Exercise 3:\n{"board": [[1, 0, 2], [0, 1, 0], [0, 0, 2]]}',
    ),
    Rewrite(
        "a key before the board",
        r"""\A\s*(["'])\w+\1\s*:\s*(?=\[)""",
        "",
        '"board": [[1, 0, 2], [0, 1, 0], [0, 0, 2]]',
    ),
    Rewrite(
        "the lengths and indices in a browser's console",
        r"(?:Array)?\(\d+\) ?(?=\[)|(?m:^ *\d+: (?=\(\d+\) \[|\[))",
        "",
        "0: (3) ['X', '', 'O']\n1: (3) ['', 'X', '']\n2: (3) ['', '', 'O']",
    ),
    Rewrite(
        "an assignment",
        r"(?m)^[ ]*[A-Za-z_][\w .:<>,&*\[\]]{0,80}=[ ]?(?!=)",
        "",
        "int board[3][3] = {{1, 0, 2}, {0, 1, 0}, {0, 0, 2}}",
    ),
    Rewrite(
        "a constructor",
        r"(?m)^[ ]*(?:new \w+(?:\[\])+|[A-Za-z_][\w.]+(?=\()|vec!|#2A|['#](?=\())",
        "",
        "np.array([[1, 0, 2], [0, 1, 0], [0, 0, 2]])",
    ),
    Rewrite(
        "a NumPy dtype",
        r",\s*dtype=[^()]*(?=\))",
        "",
        "array([1, 0, -1, 0, 1, 0, 0, 0, -1], dtype=int8)",
    ),
    Rewrite("Lisp's space", r"#\\Space", "' '", r"((X #\Space O) (' ' X ' ') (' ' ' ' O))"),
    Rewrite(
        "Lisp's characters and keywords",
        r"#\\|(?<=[\s(]):(?=\w)",
        "",
        r"((:x nil :o) (nil #\X nil) (nil nil :o))",
    ),
    Rewrite("a long string's quotes", "'''|\"\"\"", "", '"""\nX.O\n.X.\n..O\n"""'),
]
# They are applied in this order.
MARKUP = [*TYPED, *LATEX, *TABLES, *SOURCE_CODE]
