"""From a text and options to a written tree. Each form has a small reader over one builder."""

import re
from collections.abc import Sequence
from itertools import islice

from minmax_cli.core.errors import InputError
from minmax_cli.core.family import Reader, Reading
from minmax_cli.core.options import Options
from minmax_cli.core.pasted import CLOSERS, tidy
from minmax_cli.core.values import Player
from minmax_cli.games.written.adjacency import (
    is_dictionary_of_children,
    is_lines_of_children,
    read_dictionaries,
    read_lines,
)
from minmax_cli.games.written.builder import MAX_VERTICES, TOO_LARGE, Builder
from minmax_cli.games.written.doubts import doubts, refuse_thousands
from minmax_cli.games.written.flat import read_flat
from minmax_cli.games.written.markup import without_markup
from minmax_cli.games.written.nested import Nested
from minmax_cli.games.written.notation import TreeNotation
from minmax_cli.games.written.open_leaves import TreeOfSeveral, TreeWithUnknown
from minmax_cli.games.written.options import (
    read_bounds,
    read_branching,
    read_order,
    read_seed,
    read_turns,
    read_unknown,
    refuse_clashes,
)
from minmax_cli.games.written.outline import read_outline
from minmax_cli.games.written.payoffs import is_payoff
from minmax_cli.games.written.random_leaves import grow_random
from minmax_cli.games.written.records import without_envelope
from minmax_cli.games.written.rules import ROOT, WrittenTree
from minmax_cli.games.written.syntax import FUNCTION_CALL, parse_all
from minmax_cli.search.stack import deepen_stack

EXAMPLE = "Give one such as '[[3,12,8],[2,4,6]]', as POSITION or with --file, or use --random 1."
BRACKET_OR_CALL = rf"[\[({{]|{FUNCTION_CALL}|[A-Za-z_][\w.]{{0,40}}[({{]"
ASSIGNMENT = rf"[A-Za-z_][\w ]{{0,40}}=\s*(?={BRACKET_OR_CALL})"
# What source code puts before a nested list: Lisp's comments, and then `tree = ` or a quote.
PREFIX = rf"\s*(?:(?:#|//|;).*\n\s*){{0,100}}(?:{ASSIGNMENT}|'(?=\())?"
LEAF_END = r"[0-9][\s,;\])}]"
SLASHES = r"(?m)^[ |_]*/[ /|_]*\\[ /\\|_]*$"
LOOKED_AT = 5000  # characters, which show what form a text is in


def reader(options: Options) -> Reader:
    refuse_clashes(options)
    turns = None if "players" in options else read_turns(options["turn"])
    branching, bounds = read_branching(options["branching"]), read_bounds(options["bounds"])
    seed = None if options["random"] is None else read_seed(options["random"])

    def read(text: str | None, turn: Player | None) -> Reading:
        deepen_stack()
        notes = _note_on_a_range(seed or "")
        if seed and text is not None:
            raise InputError("--random makes a tree in place of POSITION.\nLeave out one of them.")
        text, forest = without_markup(tidy(text or ""), notes)
        tree = _empty_tree(options)
        tree.bounds = bounds
        builder = Builder(tree.with_stand_ins(text), (turn, -turn) if turn else turns, tree)
        if seed:
            grow_random(builder, seed, branching)
        else:
            _build(builder, branching, forest)
            refuse_thousands(builder)
        notation = TreeNotation(builder.finish(), seed)
        notes += builder.notes.values()
        return Reading(
            notation, ROOT, notes if "players" in options else [*notes, *doubts(builder)]
        )

    return read


def _note_on_a_range(seed: str) -> list[str]:
    found = re.fullmatch(r"([0-9]+) ?(?:-|\.\.) ?([0-9]+)", seed)
    if not found:
        return []
    return [
        f"{seed} is the seed of one tree. For a class set, loop over the seeds:\n"
        f"for n in $(seq {found[1]} {found[2]}); do "
        "minmax tree --random $n --show blank -o sheet-$n.svg; done"
    ]


def _empty_tree(options: Options) -> WrittenTree:
    if "players" in options:
        return TreeOfSeveral(options["players"], read_order(options["players"], options["turn"]))
    if "unknown" in options:
        return TreeWithUnknown(read_unknown(options["unknown"]))
    return WrittenTree()


def _build(builder: Builder, branching: Sequence[int], forest: bool) -> None:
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
    elif text[start] in CLOSERS or _is_a_function(text, start, end):
        _read_brackets(builder, start, end, forest)
    elif name := _name_before_bracket(text, start, end):
        [children] = parse_all(builder, start + len(name), end)[:1]
        Nested(builder).read_call(ROOT, start, name, children, named=False)
    elif re.search(SLASHES, text[:LOOKED_AT]):
        raise InputError(
            "A tree that is drawn with slashes is not read.\n"
            "Write it as max(min(6,9), min(1,8)), or as an outline with each child indented."
        )
    elif _is_row(text[start:end]):
        raise InputError(
            "This is a flat row of leaves, which does not give the tree's shape.\n"
            "Add --branching 2 or --branching 3,2,2, or bracket the children: [[3,12],[2,4]]."
        )
    elif is_lines_of_children(text[text.rfind("\n", 0, start) + 1 : end]):
        read_lines(builder, start, end)
    else:
        read_outline(builder, start)


def _read_brackets(builder: Builder, start: int, end: int, forest: bool) -> None:
    groups = parse_all(builder, start, end)
    groups[0] = without_envelope(builder.text, groups[0])
    if is_dictionary_of_children(builder.text, groups):
        read_dictionaries(builder, groups)
    else:
        Nested(builder, forest).read(ROOT, groups[0])


def _is_a_function(text: str, start: int, end: int) -> bool:
    return bool(re.compile(FUNCTION_CALL).match(text, start)) and _is_open_to_the_end(
        text, start, end
    )


def _name_before_bracket(text: str, start: int, end: int) -> str:
    """The A of A(B(3,5), 2), or the max of max{3, 5}."""
    name = re.compile(r"[A-Za-z_][\w.]{0,40}(?=[(\[{])").match(text, start)
    return name[0] if name and _is_open_to_the_end(text, start, end) else ""


def _is_open_to_the_end(text: str, start: int, end: int) -> bool:
    """An outline's root may be called "Max (you)", but that bracket closes on the first line."""
    line, _, rest = text[start : min(end, start + LOOKED_AT)].partition("\n")
    is_balanced = sum(map(line.count, "([{")) == sum(map(line.count, ")]}"))
    is_entry = re.match(r"[^:(\[{]*[(\[][^][():]*[)\]] *:", line)
    return not is_entry and not (is_balanced and rest.strip())


def _is_row(text: str) -> bool:
    words = re.findall(r"[^\s,;•]+", text[:200])
    return len(words) > 1 and all(map(is_payoff, words[:10])) and not re.search(r"\n[ \t]", text)
