"""Read a *written tree*: a game tree that the user types out, such as `[[3, 12], [2, 4]]`.

The input is text, or Python's lists and dictionaries.

The result is a tree of `WrittenVertex` records (`vertex.py`), which `games/written/` turns into a
game. Start with `forms.py`, which recognises the form of the input and calls one of these readers:

    nested.py               brackets inside brackets, with `records.py` for {"children": [3, 12]}
    outline.py              outlines, in which children are indented
    lines_of_children.py    lines such as `A: B C`
    dictionaries.py         dictionaries that list each vertex's children by name
    diagrams/               Mermaid and DOT

The last three readers find vertices that refer to each other by name. `graph.py` links those
vertices into a tree.

These modules prepare the input:

    diagram_start.py     recognises Mermaid and DOT
    margins.py           removes comments and bullets
    forest.py            removes the markup of LaTeX's forest package
    syntax.py            parses brackets, commas and colons
    group_builder.py     decides which words belong together, as in [far left: 3]
    items.py             defines the words and groups that `syntax.py` returns
    lines.py             splits a line such as `B: 3 12` into its parts
    python_data.py       converts Python's lists and dictionaries

These modules read the text of one vertex:

    numbers.py           reads payoffs and probabilities
    labels.py            splits a label such as "B (min)" into a name and a player
    storing.py           stores those parts, and rejects a vertex that is given two players

These modules make sure that we do not silently misread a tree:

    commas.py            rejects "0,5" if it may be one number or two
    nested_checks.py     rejects brackets that could mean two different trees
    hints.py             notices text that may name a player, such as "best for Min"
    skipped.py           checks whether a removed comment says who moves or gives a probability
    level_comments.py    reads comments such as "Level 1: MIN", for `skipped.py`

Input that fits none of the forms is rejected, and the error says where the problem is.
"""
