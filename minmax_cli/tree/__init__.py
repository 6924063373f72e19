"""The `minmax tree` command, which shows the levels of a game tree with each vertex's value.

One run passes through the modules in this order:

1. `command.py` declares the options, `request.py` reads them, and `option_checks.py` rejects any
   that conflict. The options that say what to show are kept in a `View`.
2. `drawing.py` runs the remaining steps: build, solve and draw.
3. `partial_tree.py` decides which vertices are shown.
4. `annotation.py` gives each of those vertices its value, or what a search found there.
5. `picture.py` writes the text for each vertex, and `geometry.py` decides where each vertex goes.
6. `terminal/` draws the result as text, `figures/` as SVG, PNG, PDF, TikZ or DOT, and `web/` as a
   web page.

The sentences that go with a drawing come from two modules. `captions.py` writes the title and the
summary, and `step_descriptions.py` explains each step of a search.

The same trees are also used by `json_data.py` for JSON, `answer_table.py` for CSV, `quiz.py` for
`--quiz`, and `browser/` for `--browse`.
"""
