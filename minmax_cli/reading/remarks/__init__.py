"""Read the text that stands beside a position, and decide whether to use, skip or reject it.

A *remark* is a title, a comment, a field of a record or a column of a table. A remark such as
"O to move" is used, and a remark such as "Exercise 3" is skipped. If we do not understand a remark
that might change the answer, the input is rejected.

- `reader.py` reads the remarks, with help from `turn.py`, `turn_fields.py` and `rules.py`.
- `phrases.py` and `player_names.py` hold the phrases and names that `turn.py` understands.
- `summary.py` defines the `Remarks` class, which holds the result.
- `checks.py` compares that result with the position and the options, and raises the errors.
"""
