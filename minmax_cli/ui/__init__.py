"""The terminal code that all the commands share.

- Writing and reading: `output`, `files`, `pager`, `signals` and `shell`.
- Drawing with Rich: `console`, `canvas`, `tables` and `line_of_play`.
- Drawing a board: `board`, `small_board` and `large_board`.
- Interactive screens: `full_screen`, `keyboard` and `keys`.
- Describing values and moves in words: `words`, and `estimates` for a search to a depth.
- Presenting the answer for a tree with an unknown leaf: `cases`, `case_table` and `case_data`.
"""
