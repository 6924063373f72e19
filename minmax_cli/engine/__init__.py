"""The one engine behind every command: values, the clock, and the solvers for any game."""
