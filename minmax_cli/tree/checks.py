"""Read the arguments of `tree` once, and refuse those that do not go together."""

import os
import re
from contextlib import suppress
from typing import Any, NamedTuple

from minmax_cli.cli.options import Arguments, check_symmetry, given, last_level, refuse_if
from minmax_cli.engine.history import History
from minmax_cli.errors import InputError
from minmax_cli.text import either, excerpt
from minmax_cli.tree.formats import FORMATS, JSON, TEXT, Format
from minmax_cli.tree.view import Keep, Order, Show, View

ENDINGS = {ending: form for form in FORMATS.values() for ending in form.endings}
CONVERSIONS = {
    ".pdf": "Write -o tree.tex and run `pdflatex tree.tex`, or print tree.svg from a browser.",
    ".png": "Write -o tree.svg and run `rsvg-convert tree.svg -o tree.png`.",
}
# By the names of their parameters.
NOT_FOR_BROWSING = {
    "output": "-o",
    "form": "--format",
    "layout": "--layout",
    "shapes": "--shapes",
    "bare": "--bare",
}


class TreeRequest(NamedTuple):
    history: History
    view: View
    form: Format
    output: str | None  # None for standard output
    browse: bool


def read_tree_request(arguments: Arguments, own: dict[str, Any]) -> TreeRequest:
    """`own` are the options of `tree` alone. All but the few taken out here make the view."""
    take = own.pop
    browse, output, form = take("browse"), take("output"), take("form")
    depth = last_level(take("depth"), take("levels"))
    view = View(depth, browse=browse, **own)
    if browse:
        _check_browsing(view)
    if view.quiz:
        _check_quiz(arguments, browse)
    _check_open_tree(arguments, view, browse)
    output = None if output == "-" else output
    _check_output(arguments, output)
    form = FORMATS[form] if form else _format_named_by(output)
    _check_layout(view, form)
    _check_search(view)
    _check_format(view, form)
    history = arguments.set_up()
    check_symmetry(view.symmetry, history)
    view = view._replace(for_reading=form is TEXT and not browse)
    return TreeRequest(history, view, form, output, browse)


def _check_output(arguments: Arguments, output: str | None) -> None:
    game = re.sub(r":\w+$", "", str(arguments.options["game"] or ""))
    for flag, source in ("--file", arguments.file), ("--game", game):
        with suppress(OSError):
            there = os.fstat(0) if source == "-" else os.stat(source or "")
            refuse_if(
                output and os.path.isfile(output) and os.path.samestat(os.stat(output), there),
                f"-o would write over the file that {flag} reads.\nGive it another name.",
            )


def _format_named_by(path: str | None) -> Format:
    ending = os.path.splitext(path or "")[1].lower()
    if ending and ending not in ENDINGS:
        remedy = CONVERSIONS.get(ending, f"Use one of {', '.join(ENDINGS)}, or add --format.")
        raise InputError(f"The ending {excerpt(ending)} names no format of ours.\n{remedy}")
    return ENDINGS.get(ending, TEXT)


def _check_browsing(view: View) -> None:
    for name, flag in NOT_FOR_BROWSING.items():
        refuse_if(given(name), f"--browse takes no {flag}.\nLeave out one of them.")
    refuse_if(
        not view.has_answers, f"--show {view.show.value} is for print.\nBrowse with --show steps."
    )


def _check_quiz(arguments: Arguments, browse: bool) -> None:
    clashes = {
        "-o": given("output"),
        "--format": given("form"),
        "--file -": arguments.file == "-",
        "--show": given("show"),
        "--bare": given("bare"),
        "--browse": browse,
    }
    for flag, is_given in clashes.items():
        refuse_if(
            is_given, f"--quiz asks at the terminal, and takes no {flag}.\nLeave out one of them."
        )


def _check_open_tree(arguments: Arguments, view: View, browse: bool) -> None:
    options = arguments.options
    needs_single_numbers = {
        "--alpha-beta": view.alpha_beta and "players" in options,
        f"--show {view.show.value}": view.show in (Show.STEPS, Show.WINDOWS),
        f"--keep {view.keep.value}": view.keep is not Keep.ALL,
        "--order best": view.order is Order.BEST,
        "--eval": view.heuristic,
        "--quiz": view.quiz,
        "--browse": browse,
    }
    for keyword, need in ("players", "two opposed players"), ("unknown", "a number at every leaf"):
        for flag, is_given in needs_single_numbers.items():
            refuse_if(
                keyword in options and is_given,
                f"{flag} needs {need}, so it cannot go with --{keyword}.\nLeave out one of them.",
            )
    refuse_if(
        "bounds" in options and "unknown" not in options and not view.alpha_beta,
        "--bounds applies to a trace.\nAdd --alpha-beta.",
    )


def _check_layout(view: View, form: Format) -> None:
    if not given("layout"):
        return
    laid_out = either((other.title for other in FORMATS.values() if other.layouts), "and")
    refuse_if(
        not form.layouts, f"--layout applies to {laid_out}, and not to {form.name}.\nLeave it out."
    )
    refuse_if(
        view.layout not in form.layouts,
        f"--layout {view.layout.value} applies to text.\nUse --layout figure or sideways.",
    )
    refuse_if(
        view.show is Show.STEPS and form is TEXT,
        "--show steps is a table, and has no --layout.\nLeave it out.",
    )


def _check_search(view: View) -> None:
    refuse_if(
        view.show is Show.NONE and (view.alpha_beta or view.heuristic),
        "--show none has no values, and so no search.\nFor a worksheet, use --show blank.",
    )
    if view.alpha_beta:
        return
    refuse_if(given("cut"), "--cut applies to a trace.\nAdd --alpha-beta.")
    refuse_if(
        given("order") and view.show not in (Show.STEPS, Show.BLANK) and not view.quiz,
        "--order applies to a search.\nAdd --alpha-beta, or --show steps.",
    )
    refuse_if(view.show is Show.WINDOWS, "--show windows applies to a trace.\nAdd --alpha-beta.")


def _check_format(view: View, form: Format) -> None:
    able = [other.name for other in FORMATS.values() if view.show not in other.cannot_show]
    refuse_if(
        view.show in form.cannot_show,
        f"--show {view.show.value} cannot be written as {form.title}.\n"
        f"Use --format {either(able)}.",
    )
    figures = either(other.name for other in FORMATS.values() if other.is_figure)
    refuse_if(
        given("shapes") and not form.is_figure,
        f"--shapes applies to a figure.\nAdd -o tree.svg, or --format {figures}.",
    )
    refuse_if(
        view.bare and form is JSON, "--bare applies to a picture, and not to JSON.\nLeave it out."
    )
