"""The `minmax stats` command: count a tree's vertices, positions and finished games.

`command.py` reads the options, `count.py` does the counting, and `screen.py` prints the tables.
`summary.py` writes the sentences that sum up the counts.
With --searches, `searches.py` also measures how many vertices each kind of search visits.

A *position* is a state of the game. A *vertex* is one way to reach a position from the root. There
are usually far more vertices than positions, because the same moves can be made in many orders.
"""
