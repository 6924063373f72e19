"""`minmax value`: the value of a position and of each move, the line of play, and a review."""
