"""What every game provides, and the words that all the other parts share."""
