"""How a written tree's vertices and moves are named."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from minmax_cli.core.errors import InputError
from minmax_cli.core.kind import Options
from minmax_cli.core.notation import Notation
from minmax_cli.core.text import count, excerpt
from minmax_cli.core.values import as_text
from minmax_cli.games.written.rules import WrittenTree


class TreeNotation(Notation[int, int]):
    game: WrittenTree
    move_help = "a child's number, from 1, or its name"
    names_moves = False

    def position(self, state: int) -> str:
        return ".".join(map(self.move, self.game.path(state)))

    def move(self, move: int) -> str:
        return str(move + 1)

    def move_label(self, state: int, move: int) -> str:
        name = self.label(self.game.result(state, move))
        return f"{self.move(move)} ({name})" if name else self.move(move)

    def vertex_name(self, state: int, path: Sequence[int]) -> str:
        """Its own name if no other vertex has it, or else its position."""
        name = self.label(state)
        return name if name and self._uses[name] == 1 else self.position(state) or "root"

    @cached_property
    def _uses(self) -> Counter[str]:
        return Counter(self.game.names.values())

    def label(self, state: int) -> str:
        return self.game.names.get(state, "")

    def vertex_fields(self, state: int) -> dict[str, Any]:
        return {"name": self.game.names.get(state)}

    def split_moves(self, state: int, text: str) -> list[str]:
        """A name with spaces in it stays whole, if commas set it apart."""
        names = set(self.game.names.values())
        parts = [part.strip() for part in text.split(",")]
        return [word for part in parts for word in ([part] if part in names else part.split())]

    def read_move(self, state: int, text: str) -> int:
        word, moves = text.strip(), self.game.moves(state)
        if re.fullmatch("[0-9]{1,9}", word):
            if int(word) - 1 in moves:
                return int(word) - 1
        elif word:
            names = [self.label(child) for child in self.game.children[state]]
            for fold in str, str.casefold:
                named = [move for move in moves if fold(names[move]) == fold(word)]
                if len(named) == 1:
                    return named[0]
        raise InputError(
            f"{excerpt(text)} is not one of the {count(len(moves), 'child', 'children')} here.\n"
            f"A move is {self.move_help}."
        )

    def restate(self, state: int, options: Options) -> tuple[str, Options]:
        return self._nested(state), options.changed(branching=None)

    def _nested(self, vertex: int) -> str:
        if self.game.is_leaf(vertex):
            return as_text(self.game.payoff(vertex))
        children = self.game.children[vertex]
        parts = [self._nested(child) for child in children]
        if not all(child in self.game.names for child in children):
            return f"[{','.join(parts)}]"
        keys = [_as_key(self.label(child)) for child in children]
        return "{" + ",".join(f"{key}:{part}" for key, part in zip(keys, parts, strict=True)) + "}"


def _as_key(name: str) -> str:
    """A name with no character that any shell acts on within its quotes."""
    if re.fullmatch(r"[A-Za-z0-9_]+", name):
        return name
    spelled = re.sub(r"[^\w ]", lambda sign: _escape(sign[0]), name, flags=re.ASCII)
    return f"'{spelled}'"


def _escape(char: str) -> str:
    return f"\\u{ord(char):04x}" if char.isascii() else json.dumps(char)[1:-1]
