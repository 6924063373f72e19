"""Recognise the start of a diagram in Graphviz's DOT language or in Mermaid.

    digraph G { A -> B }      DOT
    graph TD; A --> B         Mermaid

`forms.py` matches `DOT_START` and `MERMAID_START` against its input, to choose a parser from
`diagrams/`. A title such as "Exercise 3" may stand above the diagram, and is removed first.
"""

import re

from minmax_cli.reading.tree.margins import as_spaces
from minmax_cli.reading.tree.skipped import SkippedText

# "// ...", "# ..." or "/* ... */".
_DOT_COMMENT = r"//.*\n|#.*\n|/\*(?:[^*]|\*(?!/))*\*/"
# "digraph", unless it is a variable or a key, as in "digraph = ...".
_DOT_DIGRAPH = r"digraph\b(?!\s*[=:])"
# "graph {" or "graph G {". The name may be in quotes.
_DOT_GRAPH = r'graph\b\s*(?:(?:\w+|"[^"]*")\s*)?\{'
# The start of a DOT diagram: "digraph" or "graph G {", after any comments.
DOT_START = rf"(?i)(?:\s|{_DOT_COMMENT})*(?:strict\s+)?(?:{_DOT_DIGRAPH}|{_DOT_GRAPH})"

# Lines of settings between two lines of "---".
_MERMAID_FRONT_MATTER = r"\s*---[ \t]*\n(?:(?![ \t]*---).*\n)*[ \t]*---[ \t]*\n"
# "%%{init: ...}%%".
_MERMAID_DIRECTIVE = r"%%\{[^%]*(?:%(?!%)[^%]*)*%%"
# "%% a comment".
_MERMAID_COMMENT = r"%%(?!\{).*\n"
# "graph" or "flowchart", and then a direction such as "TD" or the end of the statement.
_MERMAID_HEADER = r"(?:graph|flowchart)(?:[ \t]+(?:TD|TB|BT|LR|RL)\b|[ \t]*[;\n])"
# The start of a Mermaid diagram: the header, after any front matter, directives and comments.
MERMAID_START = (
    rf"(?:{_MERMAID_FRONT_MATTER})?(?:\s|{_MERMAID_DIRECTIVE}|{_MERMAID_COMMENT})*{_MERMAID_HEADER}"
)

# A line of ordinary text, such as "Exercise 3". It is not indented, and it has none of the square
# brackets, braces or arrows that would make it part of a tree. The limits of 80 and 500 characters
# in these patterns only keep the matching fast on a huge input.
TITLE_LINE = r"(?![ \t]{1,80}\S)[^][{}>\n]{0,500}\n"
# Below a title, we recognise only the usual first lines: Mermaid's "graph TD" and DOT's
# "digraph G {".
MERMAID_FIRST_LINE = r"(?:graph|flowchart) (?:TD|TB|BT|LR|RL)\b"
DOT_FIRST_LINE = r"digraph\b[^\n{]{0,80}\{"
# Up to 20 titles, one on each line, if a diagram follows them.
TITLES_ABOVE_DIAGRAM = (
    rf"(?:{TITLE_LINE}){{1,20}}?(?=[ \t]{{0,80}}(?:{MERMAID_FIRST_LINE}|{DOT_FIRST_LINE}))"
)


def remove_titles_above_diagram(text: str, skipped: SkippedText) -> str:
    """Return the text with spaces in place of any titles above a diagram.

    The spaces keep the diagram in its place, so that an error can give the right line and column.
    The removed lines are added to `skipped`, to be checked later for words such as "Min starts".
    """
    titles = re.match(TITLES_ABOVE_DIAGRAM, text)
    if not titles:
        return text
    for line in titles[0].splitlines():
        if title := line.strip("# \t"):
            skipped.add_title(title)
    return as_spaces(titles) + text[titles.end() :]
