"""`minmax play`: a game against the minmax strategy, on the full screen or a line at a time."""
