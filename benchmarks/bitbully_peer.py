"""A peer: the exact score of each Connect Four position in a file, by bitbully with no book."""

import sys
from pathlib import Path

import bitbully

agent = bitbully.BitBully(opening_book=None)
for columns in Path(sys.argv[1]).read_text().split():
    print(agent.mtdf(bitbully.Board([int(column) - 1 for column in columns])))
