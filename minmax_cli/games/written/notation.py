"""A written tree's notation. Its three forms have a reader each."""

import json
import re
import sys
from itertools import islice
from typing import Any

from minmax_cli.core.errors import InputError, count, excerpt
from minmax_cli.core.notation import Notation, Options, Reader, Reading
from minmax_cli.core.pasted import CLOSERS, tidy
from minmax_cli.core.rules import MAX, Player
from minmax_cli.games.written.builder import MAX_VERTICES, TOO_LARGE, Builder
from minmax_cli.games.written.doubts import doubts, refuse_thousands
from minmax_cli.games.written.flat import read_flat
from minmax_cli.games.written.margins import with_plain_bullets, without_comments
from minmax_cli.games.written.nested import read_item
from minmax_cli.games.written.outline import read_outline
from minmax_cli.games.written.payoffs import is_payoff
from minmax_cli.games.written.rules import ROOT, WrittenTree
from minmax_cli.games.written.syntax import parse_all

EXAMPLE = "Give one such as '[[3,12,8],[2,4,6]]', as POSITION or with --file."
# What source code puts before a nested list: comments, and then `tree = ` or Lisp's quote.
PREFIX = r"\s*(?:(?:#|//|;).*\n\s*){0,100}(?:[A-Za-z_][\w ]{0,40}=\s*(?=[\[({])|'(?=\())?"
LEAF_END = r"[0-9][\s,;\])}]"


class TreeNotation(Notation[int, int]):
    game: WrittenTree
    move_help = "a child's number, from 1, or its name"
    bare = True

    def position(self, state: int) -> str:
        return ".".join(map(self.move, self.game.path(state)))

    def move(self, move: int) -> str:
        return str(move + 1)

    def move_label(self, state: int, move: int) -> str:
        name = self.label(self.game.result(state, move))
        return f"{self.move(move)} ({name})" if name else self.move(move)

    def label(self, state: int) -> str:
        return self.game.names.get(state, "")

    def vertex_fields(self, state: int) -> dict[str, Any]:
        return {"name": self.game.names.get(state)}

    def split_moves(self, text: str) -> list[str]:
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
        return self._nested(state), options._replace(branching=None)

    def _nested(self, vertex: int) -> str:
        if self.game.is_leaf(vertex):
            return str(self.game.payoff(vertex))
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


def reader(options: Options) -> Reader:
    branching = options.branching
    if branching is not None and not 2 <= branching <= MAX_VERTICES:
        raise InputError(
            f"--branching is how many children a vertex has.\nGive from 2 to {MAX_VERTICES:,}."
        )

    def read(text: str | None, turn: Player | None) -> Reading:
        notes: list[str] = []
        text = with_plain_bullets(without_comments(tidy(text or ""), notes), notes)
        builder = Builder(text, turn or MAX)
        _build(builder, branching)
        refuse_thousands(builder)
        return Reading(TreeNotation(builder.tree), ROOT, [*notes, *doubts(builder)])

    return read


def _build(builder: Builder, branching: int | None) -> None:
    text = builder.text
    prefix = re.match(PREFIX, text)
    start, end = prefix.end() if prefix else 0, len(text.rstrip().removesuffix(";"))
    if start >= end:
        raise InputError(f"There is no tree in the input.\n{EXAMPLE}")
    if len(text) > 2 * MAX_VERTICES and next(
        islice(re.finditer(LEAF_END, text), MAX_VERTICES, None), None
    ):
        raise InputError(TOO_LARGE)  # a quick count, to spare building most of it
    if branching:
        read_flat(builder, start, end, branching)
    elif text[start] in CLOSERS:
        sys.setrecursionlimit(max(sys.getrecursionlimit(), 4000))
        read_item(builder, ROOT, parse_all(builder, start, end))
    elif _is_row(text[start:end]):
        raise InputError(
            "This is a flat row of leaves, which does not give the tree's shape.\n"
            "Add --branching N, or put brackets around each vertex's children."
        )
    else:
        read_outline(builder, start)


def _is_row(text: str) -> bool:
    words = re.findall(r"[^\s,;•]+", text[:200])
    return len(words) > 1 and all(map(is_payoff, words[:10])) and not re.search(r"\n[ \t]", text)
