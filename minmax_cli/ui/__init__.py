"""The terminal code that all the commands share.

- Writing and reading: `output`, `files`, `pager`, `signals` and `shell`.
- Drawing with Rich: `console`, `canvas`, `tables` and `line_of_play`.
- Drawing a board: `board`, `small_board` and `large_board`.
- Interactive screens: `full_screen`, `keyboard` and `keys`.
- Describing values and moves in words: `words`, and `estimates` for a depth-limited search.
- Presenting the answer when a leaf's payoff is a letter such as x (--unknown): `cases`,
  `case_table` and `case_data`.
"""
