"""`audit`: ask another program for its move in every position, and judge what it plays."""
