"""A tree as text, in each of its layouts."""
