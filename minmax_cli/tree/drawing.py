"""Carry out a request for a tree: build the tree, solve its positions, and draw it.

`command.py` calls `show_tree`, which runs those three steps and returns the exit code. The Python
API calls the steps itself.

There is usually one tree. But `--random 1-30` makes a tree from each of 30 seeds, and all of those
trees go into one document. Text output and the quiz always have exactly one tree.

A `PartialTree` is the part of the game's tree that the options select. A `Tree` adds what is
written on each vertex, such as its value. To *solve* a vertex is to work out that value.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import TextIO

from minmax_cli.engine.clock import Clock
from minmax_cli.engine.engine import create_engine
from minmax_cli.engine.history import History
from minmax_cli.errors import OutOfTimeError
from minmax_cli.text import excerpt
from minmax_cli.tree import captions
from minmax_cli.tree.annotation import Tree, annotate
from minmax_cli.tree.formats import CSV, DOT, JSON, TEXT, Format
from minmax_cli.tree.partial_tree import SMALL_TREE, PartialTree
from minmax_cli.tree.request import TreeRequest
from minmax_cli.tree.view import Layout, View
from minmax_cli.ui.files import open_for_writing, would_replace_file
from minmax_cli.ui.output import (
    Status,
    batched,
    configure_stdout,
    note,
    report_out_of_time,
    stdout,
    write,
)


def show_tree(request: TreeRequest, clock: Clock, may_page: bool) -> Status:
    """Print or save the tree, or give a quiz on it. `may_page` is False with --no-pager."""
    try:
        with request.history.game.timed_by(clock):
            trees = build_trees(request, clock)
            if request.view.quiz:
                from minmax_cli.tree.quiz import give_quiz

                return give_quiz(trees[0].partial_tree)
            _note_if_shortened(trees[0].partial_tree)
            solve_trees(trees, request.format)
            if request.output:
                save(trees, request.format, request.output)
            else:
                _print_trees(trees, request.format, may_page)
    except OutOfTimeError:
        return report_out_of_time(clock.seconds, before="the tree was complete")

    # The engine's notes are about finding the values, so we print them only if values are shown.
    if request.view.shows_inner_values:
        note(*trees[0].partial_tree.engine.notes(trees[0].root.state))
    # A tree is incomplete if the time limit left some of its values as "?". We always print a
    # message about that. But the exit code is OUT_OF_TIME only if a root has no value.
    if any(tree.incomplete for tree in trees):
        report_out_of_time(clock.seconds, before="every value was proved")
    return Status.OUT_OF_TIME if _has_unsolved_root(trees) else Status.DONE


# Step 1: build


def build_trees(request: TreeRequest, clock: Clock) -> list[Tree]:
    """Build the requested tree, or a tree for each seed of --random. Nothing is solved yet."""
    trees = [_build_tree(request.history, request.view, clock)]
    for seed_arguments in request.other_seed_arguments:
        clock.check_time()
        view = request.view._replace(seed=seed_arguments.options["random"])
        trees.append(_build_tree(seed_arguments.set_up(), view, clock))
    return trees


def _build_tree(history: History, view: View, clock: Clock) -> Tree:
    partial_tree = PartialTree(history, create_engine(history.game, clock), view)
    # A user can type a tree with estimates on its vertices, for --eval to use. This call raises
    # InputError if a needed estimate is missing.
    partial_tree.require_estimates()
    return annotate(partial_tree)


def _note_if_shortened(partial_tree: PartialTree) -> None:
    """Tell the user if we show fewer levels than usual.

    By default we show levels 0 to 2, but a very wide tree stops at level 1.
    """
    if partial_tree.is_shortened:
        left_out = "Level 2 has too many vertices to read, so it is left out."
        note(f"{left_out} {partial_tree.more_levels_hint()}".strip())


# Step 2: solve


def solve_trees(trees: Sequence[Tree], output_format: Format) -> None:
    """Work out the trees' values in advance, if that suits the format.

    Otherwise each vertex is solved later, when the drawing step first needs its value.
    """
    for tree in trees:
        if _should_solve_first(tree, output_format):
            tree.solve()


def _should_solve_first(tree: Tree, output_format: Format) -> bool:
    """Whether to solve every vertex before anything is drawn.

    There are three reasons not to:

    - The format is CSV. It reports the root's value and best moves, and not every vertex's value.
    - The output is JSON or long text. Such output is *streamed*: it is written one vertex at a
      time, so that the first line appears at once.
    - The tree may be too large for its format. The drawing step should then reject the tree without
      waiting for any value.
    """
    if output_format in (JSON, CSV):
        return False
    if output_format is TEXT:
        # --layout outline is streamed. --layout figure may be rejected as too wide for the window.
        if tree.view.layout in (Layout.OUTLINE, Layout.FIGURE):
            return False
        return tree.partial_tree.has_at_most(vertices=SMALL_TREE)
    if output_format is DOT:
        return tree.partial_tree.has_at_most(vertices=DOT.max_vertices)

    # The remaining formats, such as SVG and PDF, draw a figure of limited size.
    from minmax_cli.tree.figures.page import might_fit

    return might_fit(tree, output_format)


def _has_unsolved_root(trees: Sequence[Tree]) -> bool:
    """Whether the time ran out, and left some tree with no value at its root.

    With --show blank the root never has a value, so the result is True if any value was not proved.
    That is right, because a student needs the value of every leaf in order to fill in the blanks.
    """
    return any(tree.incomplete and tree.root.value is None for tree in trees)


# Step 3: draw


def save(trees: Sequence[Tree], output_format: Format, path: str) -> None:
    """Write the trees to a file. If a root's value was not proved, keep any existing file."""
    with open_for_writing(path) as stream:
        write_tree(trees, output_format, stream)
        if _has_unsolved_root(trees) and would_replace_file(path):
            note(f"The file {excerpt(path)} was not changed.")
            # An exception makes `open_for_writing` discard what was written.
            raise OutOfTimeError


def _print_trees(trees: Sequence[Tree], output_format: Format, may_page: bool) -> None:
    if output_format is TEXT and may_page and stdout().isatty():
        _print_with_pager(trees[0])
        return
    if output_format is not TEXT:
        # Text uses the terminal's encoding. The other formats are always UTF-8.
        configure_stdout("utf-8")
    write_tree(trees, output_format, stdout(), allow_colour=True)


def _print_with_pager(tree: Tree) -> None:
    """Print a tree as text, through a pager if it is taller than the terminal."""
    from minmax_cli.ui.pager import paged

    # The pager's bottom line says who moves on each level.
    prompt = partial(captions.describe_turns, tree.partial_tree)
    text = _draw_as_text(tree, stdout(), allow_colour=True)
    # BrokenPipeError means that the user quit the pager early, which is not an error.
    with paged(text, prompt) as (chunks, stream), suppress(BrokenPipeError):
        _write_chunks(chunks, stream, tree.partial_tree.engine.clock)


def write_tree(
    trees: Sequence[Tree], output_format: Format, stream: TextIO, allow_colour: bool = False
) -> None:
    """Draw the trees in a format, and write the result to a stream.

    `allow_colour` affects only text, and lets it have colours if the stream is a terminal.
    """
    if output_format.is_binary:
        stream.buffer.write(output_format.write(trees))
        stream.flush()
        return
    if output_format is TEXT:
        chunks = _draw_as_text(trees[0], stream, allow_colour)
    else:
        chunks = output_format.write(trees)
    _write_chunks(chunks, stream, trees[0].partial_tree.engine.clock)


def _draw_as_text(tree: Tree, stream: TextIO, allow_colour: bool) -> Iterator[str]:
    from minmax_cli.tree.terminal.screen import draw_tree
    from minmax_cli.ui.console import ThemedConsole

    return draw_tree(ThemedConsole(stream, allow_colour), tree)


def _write_chunks(chunks: Iterator[str], stream: TextIO, clock: Clock) -> None:
    """Write each chunk of text as soon as it is drawn.

    Drawing may go on for a short *grace period* after the time limit. A small tree can then be
    finished, with "?" for each value that is not proved. Raise OutOfTimeError if the grace period
    ends too.
    """
    for text in batched(chunks):
        clock.check_grace_period()
        # A write may have to wait for a pager or a pipe. That does not count towards the limit.
        with clock.paused():
            write(text, stream)
