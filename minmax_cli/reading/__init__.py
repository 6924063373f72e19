"""The parsers, which turn what the user typed or pasted into plain data.

- `board/` reads a board, `tree/` a written tree, and `batch/` a file of many positions.
- `numbered.py` reads --moves for the games whose cells or columns are numbered. It gets help from
  `moves.py`, `tolerant_split.py` and `unclear_moves.py`.
- `seeds.py` reads --random.
- `remarks/` checks the titles, comments and fields that stand beside a position.
- `board_or_tree.py` decides whether a text is a board or a written tree.
- `reachability.py` checks that a real game can reach a board, and decides whose turn it is.
- `family.py` defines the `Family` record, in which a game supplies its reader and its options.
- `options.py` holds the options that several games share, such as --size.

The rules of each game are in `games/`. `games/registry.py` chooses the game, and that game's reader
calls the parsers that it needs.
"""
