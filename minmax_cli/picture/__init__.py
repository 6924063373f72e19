"""What the terminal and the exported figures share: their words, cards and geometry."""
