"""Text to a grid of marks, for any game that has one."""
