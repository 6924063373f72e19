"""The engine: the textbook searches, and the fast solvers that are tested against them."""
