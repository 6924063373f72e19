"""The tuned code, and nothing else. Each solver is tested against `minimax.py`."""
