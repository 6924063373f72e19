"""Read a *batch*: a file with many positions, as `minmax value --batch` does.

The simplest batch has one position on each line. A batch may also be JSON, or a list of boards with
blank lines between them. Or it may be a table in CSV, in Markdown, or in ARFF, which is the format
of the data-mining program Weka. Each position is a *row* of the batch, and gets one answer.

`reader.py` is the place to start. It uses the other modules in this order:

- `records.py` cuts the input into *records*. A record is usually one line, which may prove to be a
  row, a comment or a header. `fields.py` splits a record into fields.
- `preamble.py` reads the lines above the first row, such as the title "Homework 3" and the table's
  header. It gets help from `headers.py` and `line_kinds.py`.
- `comments.py` remembers what the titles and comments say.
- `json_arrays.py` and `multiline_boards.py` find the rows if a row is not exactly one line.
- `rows.py` reads one row. `columns.py` finds the position's columns by their names. If the names do
  not help, `possible_spans.py` and `column_search.py` find the columns by their values.
- `extra_fields.py` checks the row's other fields.
- `positions.py` hands the position to the reader of its game.

A row with only one meaning is read without waiting for the next line, so another program can send
one row at a time and wait for each answer. But a row may have several meanings: in a row of ten
digits, the board could be the first nine or the last nine. We then read on until later rows settle
the question. If they do not settle it, we report an error. We wait for those rows without any time
limit, so an answer never depends on how quickly the rows arrive.
"""
