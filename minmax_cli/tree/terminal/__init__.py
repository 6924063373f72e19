"""Draw a tree as text, for `minmax tree` and for the full-screen commands.

Start at `screen.py`, which chooses one of four layouts:

- `figure.py` puts the root at the top, as a textbook does.
- `sideways.py` puts the root at the left, and so fits wider trees.
- `levels.py` lists the vertices level by level, with no edges.
- `outline.py` prints one row for each vertex, and so works for a tree of any size.

The layouts share `vertex.py`, which draws the parts of one vertex, and `edges.py`, which draws the
edges. Every layout starts from a *card* for each vertex (see `tree/picture.py`). A card holds all
the text to show for its vertex.

`search_progress.py` draws a search that is still running, and `steps_table.py` lists a search's
steps. `legend.py` writes the sentences below a drawing.

In these modules a *span* is a piece of text in one style, and a `Line` is a list of spans.
"""
