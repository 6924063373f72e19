"""Text in, plain data out: a board, a list of moves, a tree or a batch."""
