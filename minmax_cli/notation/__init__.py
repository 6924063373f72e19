"""Text to positions and moves and back, with the errors that say why not."""
