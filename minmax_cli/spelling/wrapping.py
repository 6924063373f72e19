"""Take off what surrounds a board: captions, source code, and the markup of a table."""

import re

from minmax_cli.core.errors import InputError
from minmax_cli.core.pasted import plain, tidy
from minmax_cli.spelling.containers import from_record
from minmax_cli.spelling.symbols import is_word, meaning

MAX_LINES = 500

BOX_DRAWING = str.maketrans(
    {chr(code): "=" for code in range(0x2500, 0x2571)}
    | dict.fromkeys("┬┼┴╦╬╩┳╋┻╤╪╧", "+")
    | dict.fromkeys("│┃║╎╏┆┇┊┋¦‖", "|")
)
# Each is replaced in turn.
MARKUP = [
    ("[\ufe0e\ufe0f\u20e3]", ""),  # emoji styles and keycaps
    (r"\\r\\n|\\n(?!ew)", "\n"),  # typed as a backslash and a letter
    (r"\\t(?![a-z]{2})", "\t"),
    # LaTeX.
    (r"\\(?:begin|end)\{\w+\*?\}(?:\[\w*\])?(?:\{[^{}\n]*\})?|\\hline|\\cline\{[^{}]*\}|\$", ""),
    (r"\\(?:text|math)\w*\{([^{}]*)\}", r"\1"),
    (r"\\times", "X"),
    (r"\\(?:big)?circ", "O"),
    (r"\\cdot", "."),
    (r"\\_", "_"),
    (r"\\\\[ ]*\n?", "\n"),
    # Markdown.
    (r"\*\*([XOxo])\*\*|`([XOxo])`", r"\1\2"),
    (r"&nbsp;", " "),
    (r"(?<=\|)( *)\[([XO])\](?= *\|)", r"\1 \2 "),  # as `play` marks the last moves
    (r"(?im)^sep=.\n", ""),  # Excel's
    # A name or a declaration before the board, and a constructor around it.
    (r"""(?m)^[ ]*\{\s*(["'])[A-Za-z_]\w*\1\s*:(\s*\[[^{}]*|\s*"[^"]{4,}"\s*)\}\s*\Z""", r"\2"),
    (r"""\A\s*(["'])\w+\1\s*:\s*(?=\[)""", ""),
    (r"(?:Array)?\(\d+\) ?(?=\[)|(?m:^ *\d+: (?=\(\d+\) \[|\[))", ""),  # a browser's console
    (r"(?m)^[ ]*[A-Za-z_][\w .:<>,&*\[\]]{0,80}=[ ]?(?!=)", ""),
    (r"(?m)^[ ]*(?:new \w+(?:\[\])+|[A-Za-z_][\w.]+(?=\()|vec!|#2A|['#](?=\())", ""),
    (r",\s*dtype=[^()]*(?=\))", ""),
    # Lisp's characters and keywords, and the end of a statement or a long string.
    (r"#\\Space", "' '"),
    (r"#\\|(?<=[\s(]):(?=\w)", ""),
    (r"(?<=[])}]);[ ]*$", ""),
    ("'''|\"\"\"", ""),
]


# A cell within its type: <Mark.X: 1>, Cell::X, Just X, Some(X), np.int64(1).
WRAPPED_CELLS = (
    r"<(\w+\.)?(\w+): [^<>]{1,20}>",
    r"\b([A-Za-z_]\w+(?:::|\.)|[Pp]layer_?|PLAYER_|Just )(\w+)\b(?![.:(])",
    r"""\b([A-Za-z_][\w.:]+)[(\[](' '|['"]?[\w.-]{1,9}['"]?)[)\]](?! ?[\[=])""",
)
REMARK = r"(?m)(?<=\S)[ \t]{1,80}(?://|#|<-+) (.*)$"


def unwrap(text: str) -> tuple[str, list[str]]:
    """The board alone, and the captions that stood around it."""
    text = plain(tidy(text, fence="")).translate(BOX_DRAWING)
    for pattern in 2 * WRAPPED_CELLS if re.search("[A-Za-z]{2}", text) else ():
        text = re.sub(pattern, _bare_cell, text)
    text, fields = from_record(text)
    remarks = [remark for remark in re.findall(REMARK, text) if is_word(remark)]
    if remarks:
        text = re.sub(REMARK, lambda remark: "" if remark[1] in remarks else remark[0], text)
    board, captions = _without_captions(text)
    return board, captions + fields + remarks


def _bare_cell(wrapped: re.Match[str]) -> str:
    is_cell = meaning(wrapped[2].strip("'\" ")) is not None
    return wrapped[2] if is_cell and (not wrapped[1] or is_word(wrapped[1])) else wrapped[0]


def _without_captions(text: str) -> tuple[str, list[str]]:
    for pattern, replacement in MARKUP:
        text = re.sub(pattern, replacement, text)
    lines = text.removesuffix("\n").split("\n")
    if len(lines) > MAX_LINES:
        raise InputError(
            f"The input has more than the {MAX_LINES} lines that a board may take.\n"
            "For one position a line, use `value --batch`."
        )
    rows = [number for number, line in enumerate(lines) if not is_caption(line)]
    filled = [number for number in rows if lines[number]]
    if not filled:
        # A lone line may be a caption and then the board.
        titled = re.fullmatch(r"\s*([^\n:]*:) ?([^\n]+)\s*", text)
        return (titled[2], [titled[1]]) if titled else ("\n".join(lines), [])
    captions = [n for n in range(len(lines)) if n not in rows and not filled[0] < n < filled[-1]]
    board = "\n".join(line for number, line in enumerate(lines) if number not in captions)
    return board, [lines[number].strip(" \t,;") for number in captions]


def is_caption(line: str) -> bool:
    """Whether a line is prose. One with several cells beside a stray word is a faulty row."""
    is_open = sum(map(line.count, "[{")) != sum(map(line.count, "]}"))
    if is_open or re.match(r"""\s*(?:\{|\[.*,|(['"]).*\1: *(['"]).?\2,?$)""", line):
        return False
    if re.fullmatch(r"[^:]*\w:\s*", line) or re.fullmatch(r"\s*(?:#+|//) [A-Z][a-z].*", line):
        return not re.fullmatch(r"\s*\w:\s*", line)
    fields = re.findall(r"[^\s|,;&/\[\](){}]+", line)
    cells = sum(meaning(field) is not None for field in fields)
    mostly_words = 2 * cells <= len(fields) or re.search(r"\w\w:", line) is not None
    return mostly_words and any(map(is_word, fields))
