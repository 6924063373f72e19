"""A tree as a figure for a page or a slide."""
