"""Draw a tree as a figure for a page or a slide: SVG, PNG, PDF, TikZ or DOT.

The input is a `Picture`, which has a `Card` of text for each vertex (see `tree/picture.py`).
`dot.py` writes DOT and leaves the layout to Graphviz. The other formats are made in four steps:

1. `boxes.py` gives each card a shape and a size. `text_room.py` measures the text around the shape.
2. `upright.py`, `sideways.py` or `stacked.py` places the shapes and the edges. The result is an
   `Arrangement`. `blanks.py` then places each vertex's α and β. On a worksheet, it also places the
   blanks that a student fills in.
3. `page.py` adds the caption from `legend.py`, and checks that the page is not too large.
   For PDF and TikZ, `document.py` may instead make slides, worksheets or several pages of one tree.
4. `svg.py` or `tikz.py` writes the pages. `pdf_and_png.py` converts the SVG to PDF or PNG.
"""
