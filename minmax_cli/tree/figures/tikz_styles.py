r"""The named styles that `tikz.py` draws with.

A TikZ command has *options* in square brackets, as in `\draw[pruned, edge]`. An option may be the
name of a *style*, which stands for several other options. `card_options` writes the brackets for a
vertex or an edge, and `define_styles` writes the definitions that a picture needs.

No style takes an argument, because an argument needs a `#`, which is an error in a beamer slide.
"""

import re
from collections.abc import Iterator, Sequence

from minmax_cli.tree.figures.measures import COLOURS
from minmax_cli.tree.picture import Card


def _tikz_colour(name: str) -> str:
    """Return one of the figure's colours in TikZ's notation."""
    red, green, blue = bytes.fromhex(COLOURS[name].removeprefix("#"))
    return f"{{rgb,255:red,{red};green,{green};blue,{blue}}}"


# Max is usually drawn as a square and Min as a circle, so the styles are named "max" and "min".
SQUARE_STYLE = "max"
CIRCLE_STYLE = "min"
# These two styles mark the path that best play takes.
BOLD_STYLE = "line"
GREEN_STROKE_STYLE = "played"

# Each picture sets the macro \shrink to the factor by which it is scaled to fit the page.
STYLES = {
    "vertex": "align=center, inner sep=0pt, outer sep=0pt",
    SQUARE_STYLE: "draw",
    CIRCLE_STYLE: "draw, circle",
    "edge": "line join=round",
    "corners": "line join=round",  # a triangle or a diamond
    "leaf": r"fill=black!10, rounded corners=2*\shrink pt",
    "diagram": r"align=left, font=\small\ttfamily",  # a position drawn as text
    "rule": "gray, very thin",  # the grid of a board
    BOLD_STYLE: r"line width=1.8*\shrink pt, font=\small\bfseries\boldmath",
    "pruned": "gray, dash pattern=on 2pt off 2pt",
    GREEN_STROKE_STYLE: f"draw={_tikz_colour('best_play')}",
    "cross": f"text={_tikz_colour('X')}",  # an X on a board
    "nought": f"text={_tikz_colour('O')}",  # an O on a board
    "current": "fill=yellow!60",  # the vertex that a search has reached
    "value": "align=center, inner sep=3pt",
    "window": r"inner sep=0pt, font=\scriptsize",  # α and β
    "frame": r"gray, thin, fill=white, rounded corners=3*\shrink pt",  # the box around α and β
    "blank": "thin",  # the underline that a student writes on
    "struck": "line cap=round",  # the stroke that crosses out a number
    "marks": r"font=\footnotesize\sffamily",  # the marks on a board, such as X and O
    "move": r"black, fill=white, inner sep=1pt, font=\footnotesize",  # the text on an edge
    "cut": r"black, font=\Large\boldmath",  # the sign × on an edge that alpha-beta cut
    "heading": r"inner sep=0pt, font=\normalsize\bfseries\boldmath",
    "caption": r"inner sep=0pt, font=\normalsize",
    "note": "right, align=left, inner sep=0pt, black!70",  # text such as "level 1"
}
# The options that draw a *stroke*: an edge of the tree, or the outline of a vertex. "draw" is
# TikZ's own option, and the others are our styles.
OPTIONS_WITH_A_STROKE = "edge", "corners", SQUARE_STYLE, CIRCLE_STYLE, "draw"

# The name of an option in square brackets, such as "pruned" and "edge" in "\draw[pruned, edge]".
START_OF_OPTION = r"(?:\[|, )"
END_OF_OPTION_NAME = r"(?=[],=])"  # The next character is "]", "," or "=".
OPTION_NAME = rf"{START_OF_OPTION}([a-z ]+){END_OF_OPTION_NAME}"


def define_styles(commands: Sequence[str]) -> Iterator[str]:
    """Yield the definition of each style that the commands use.

    Unused styles are left out, so that the source of a worksheet does not hint at the answers.
    """
    used_options = set(re.findall(OPTION_NAME, "\n".join(commands)))
    for name, style in STYLES.items():
        if name in used_options:
            yield f"    {name}/.style={{{style}}},"


def card_options(card: Card, *options: str) -> str:
    """Put options in brackets, for drawing some part of a vertex or the edge that leads to it.

    `card` describes the vertex, and may add styles in front. For example, the option "edge" gives
    "[pruned, edge]" if the vertex is pruned.
    """
    all_options = []
    if card.on_best_line:
        all_options.append(BOLD_STYLE)
        # The green style turns a stroke on as well as colouring it. So on plain text, the style
        # would draw an unwanted box around the text.
        if any(_has_stroke(option) for option in options):
            all_options.append(GREEN_STROKE_STYLE)
    if card.pruned:
        all_options.append("pruned")
    all_options += options
    return f"[{', '.join(all_options)}]" if all_options else ""


def _has_stroke(option: str) -> bool:
    """Whether an option draws an edge of the tree, or the outline of a vertex."""
    # The text may hold several options, as in "draw, rounded corners=4pt". The first one decides.
    first_option, _, _ = option.partition(",")
    return first_option in OPTIONS_WITH_A_STROKE
