"""A folder for each game. The commands know them only through `registry`."""
