"""`tree --browse`. A browser turns a state and a key into a state, and a state into lines.

It never touches the terminal, which `session.py` does.
"""
