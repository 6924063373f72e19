r"""Remove the markup from a tree that is written for the LaTeX package `forest`.

Only the brackets and the labels stay. Every other character becomes a space, so that an error can
still give the right line and column.

>>> remove_forest_markup(r"\begin{forest} [A, red [$3$]] \end{forest}", SkippedText()).strip()
'[A      [ 3 ]]'

The removed text may say something that matters, such as "Min moves first". So that text is added to
a `SkippedText`, which later checks it for words about players and probabilities.
"""

import re

from minmax_cli.reading.tree.margins import as_spaces
from minmax_cli.reading.tree.skipped import InnerComment, SkippedText

# Everything in a tree for LaTeX's forest package, except the brackets and the labels.
FOREST_MARKUP = r"""(?x)
    \A(?s:.*?) \\begin\{forest\} [^[]*  # The document before the tree.
    | \\end\{forest\} (?s:.*)           # The document after the tree.
    | %.* | [${}]                       # A comment, a dollar sign or a brace.
    | ,[^][]*                           # The options of a vertex.
"""
# LaTeX that we hide from the `SkippedText`, because it only looks like a player or a probability.
HARMLESS_LATEX = (
    r"\\begin\b"  # This is not about who begins.
    r"|\bminimum (?:size|width|height)"  # This is not the player Min.
    r"|\bcolor\b"  # This is not the colour of the player to move.
    r"|\b[xy] ?="  # This is a coordinate, and not the player X.
    r"|[\d.]+(?:pt|mm|cm|em|ex)\b"  # A length such as "0.5cm" is not a probability.
)


def remove_forest_markup(text: str, skipped: SkippedText) -> str:
    """Return only the brackets and labels of the tree, and add the removed text to `skipped`."""
    for markup in re.finditer(FOREST_MARKUP, text):
        to_check = re.sub(HARMLESS_LATEX, "", markup[0])
        if to_check.startswith(","):  # These are a vertex's options, which may name its player.
            # Each option is recorded as a comment on the vertex that begins at the previous "[".
            vertex_start = text.rfind("[", 0, markup.start())
            for option in filter(None, map(str.strip, to_check.split(","))):
                comment = InnerComment(option, start=vertex_start, end=vertex_start + 1)
                skipped.inner_comments.append(comment)
        elif len(to_check) > 1:  # A single character is only a "$" or a brace.
            skipped.inner_comments += map(InnerComment, to_check.splitlines())
    return re.sub(FOREST_MARKUP, as_spaces, text)
