"""`minmax tree`: the levels of the tree, as text, as a figure, as a quiz or in a browser."""
