"""Read a written tree: from text to tokens, to groups or lines, to one `WrittenVertex` record.

The grammar is closed. Whatever it does not take is refused, with its place in the text.
"""
