"""Tic-tac-toe and larger boards."""
