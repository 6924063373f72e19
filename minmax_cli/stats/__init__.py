"""`minmax stats`: a tree's vertices, positions and games, and what each search costs."""
