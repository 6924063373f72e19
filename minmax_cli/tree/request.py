"""Check the options of `tree`, and collect them in a `TreeRequest`.

Both the command and the Python function `draw` call `read_request`. It reads the position,
chooses the format, and calls `option_checks.py` to reject options that conflict. It solves nothing.
`drawing.py` then carries out the request.

A `View` holds the options that say how the tree is shown, such as --levels and --layout.

--random generates a tree from a *seed*, which is any word or number. `--random 1-30` asks for 30
trees, one for each seed, for example to give each student in a class a different worksheet.
"""

import os
from collections.abc import Mapping
from enum import Enum
from typing import Any, NamedTuple

from minmax_cli.cli.arguments import Arguments, check_symmetry, last_level
from minmax_cli.engine.history import History
from minmax_cli.engine.notation import Options
from minmax_cli.engine.steps import Cut
from minmax_cli.errors import InputError, reject_if
from minmax_cli.reading.seeds import seeds_of
from minmax_cli.text import excerpt
from minmax_cli.tree import option_checks
from minmax_cli.tree.formats import CSV, FORMATS, HTML, TEXT, Format
from minmax_cli.tree.view import Keep, Layout, Order, Shapes, Show, View

FORMAT_BY_ENDING = {ending: each for each in FORMATS.values() for ending in each.endings}

# The options that take one word from a list, and the enum that holds each list.
ENUM_OPTIONS: dict[str, type[Enum]] = {
    "keep": Keep,
    "layout": Layout,
    "cut": Cut,
    "order": Order,
    "show": Show,
    "shapes": Shapes,
}

MAX_TITLE_LENGTH = 120


class TreeRequest(NamedTuple):
    """Which tree to show, how to show it, and where to write it."""

    #: The game and the position at the root. With several seeds, this is for the first seed.
    history: History
    #: The arguments for each further seed, if --random has several. Those trees are generated
    #: later, while the time limit applies.
    other_seed_arguments: list[Arguments]
    view: View
    format: Format
    #: The path to write to, or None for standard output.
    output: str | None


def read_request(
    arguments: Arguments,
    view_options: Mapping[str, Any],
    format_name: str | None,
    output: str | None,
) -> TreeRequest:
    """Build a request, or raise InputError if its options cannot be used.

    `arguments` holds what every command takes, such as the position. `view_options` are the
    options that become the `View`, such as {"levels": "3", "symmetry": True}.
    """
    # Some checks need to know which options the user typed. A `View` cannot say, because it fills
    # in a default for every option. So we also build `given`, which holds only the typed options.
    # `Options` is a dict that drops every value of None or False, and gives None for a missing key.
    given = Options(**view_options, format=format_name, output=output)
    seeds = seeds_of(arguments.options["random"])
    view = _read_view(arguments, Options(**view_options))._replace(
        has_several_seeds=seeds is not None
    )
    if view.browse:
        option_checks.check_browse_options(view, given)
    if view.quiz:
        option_checks.check_quiz_options(arguments, given)
    # `--cuts 3` asks for a random tree in which alpha-beta makes 3 cuts.
    option_checks.check_cuts_option(arguments, view)

    # `-o -` means standard output.
    if output == "-":
        output = None
    if output:
        option_checks.check_output_is_not_an_input(arguments, view, output)
    output_format = FORMATS[format_name] if format_name else _format_from_ending(output)
    _check_options_with_format(arguments, view, output_format, given)
    if output_format is CSV:
        view = _view_for_answer_table(arguments, view)

    seed_arguments = [arguments]
    if seeds is not None:
        seed_arguments = _arguments_for_each_seed(arguments, seeds, view, output_format)
    if "random" in arguments.options and output_format.is_figure:
        from minmax_cli.tree import random_tree_size

        # Generating a huge tree is slow, so we check first that the drawing could hold it.
        random_tree_size.check_size(arguments, view, output_format, pages=len(seed_arguments))

    history = seed_arguments[0].set_up()
    check_symmetry(view.symmetry, history)
    if view.heuristic:
        # We load the heuristic only to check it. The call raises InputError if the game has no such
        # heuristic, or if the user's own function cannot be loaded.
        arguments.load_heuristic(view.heuristic, history)
    # Record whether the tree is printed as text. If so, a very wide tree gets fewer levels.
    view = view._replace(is_printed_text=output_format is TEXT and not view.browse)
    if "random" in arguments.options:
        view = view._replace(seed=seed_arguments[0].options["random"].strip())
    return TreeRequest(history, seed_arguments[1:], view, output_format, output)


def _check_options_with_format(
    arguments: Arguments, view: View, output_format: Format, given: Options
) -> None:
    """Run the checks that need to know the output format."""
    option_checks.check_players_unknown_and_bounds(arguments, view, output_format)
    if "layout" in given:
        option_checks.check_layout(view, output_format)
    option_checks.check_search_options(view, output_format, given)
    option_checks.check_format_can_show(view, output_format, given)
    if output_format.is_binary:
        # The optional package `typst` makes the binary formats, which are PDF and PNG.
        option_checks.check_typst_is_installed(output_format)


def _read_view(arguments: Arguments, options: Options) -> View:
    """Convert the options from the words that the user typed to the fields of a `View`."""
    depth = last_level(options.pop("depth", None), options.pop("levels", None))
    heuristic = arguments.read_eval(options.pop("eval", None))
    options["title"] = _read_title(options.get("title", ""))
    for keyword, enum in ENUM_OPTIONS.items():
        if keyword in options:
            allowed_words = [member.value for member in enum]
            options[keyword] = enum(options.choice(keyword, *allowed_words))
    return View(depth, heuristic=heuristic, **options)


def _format_from_ending(path: str | None) -> Format:
    """Choose the format from a file's ending, such as ".svg". With no ending, choose text."""
    if path is None:
        return TEXT
    ending = os.path.splitext(path)[1].lower()
    if not ending:
        return TEXT
    if ending not in FORMAT_BY_ENDING:
        raise InputError(
            f"The ending {excerpt(ending)} names no format that minmax can write.\n"
            f"Use one of {', '.join(FORMAT_BY_ENDING)}, or add --format."
        )
    return FORMAT_BY_ENDING[ending]


def _arguments_for_each_seed(
    arguments: Arguments, seeds: list[str], view: View, output_format: Format
) -> list[Arguments]:
    """Turn `--random ann,bob` into the arguments for `--random ann` and for `--random bob`."""
    # Each seed needs a page of its own. But with --show steps, a document such as a PDF uses its
    # pages as slides, which show one search step by step. That document cannot hold several trees.
    # Only a web page can have both several seeds and steps.
    needs_pages_for_slides = view.show is Show.STEPS and output_format is not HTML
    reject_if(
        not output_format.holds_several_trees or needs_pages_for_slides,
        "With several seeds, --random makes a worksheet for each seed, with one page each.\n"
        "Add -o sheets.pdf or -o sheets.tex, and do not use --show steps. Or add -o page.html.",
    )
    return [arguments._replace(options=arguments.options.changed(random=seed)) for seed in seeds]


def _view_for_answer_table(arguments: Arguments, view: View) -> View:
    """Turn the answers on for CSV, even with --show blank.

    The CSV file is a table with the answers for each seed. To get that table, an instructor can
    repeat the command that made the blank worksheets, and change only the name of the output file.
    """
    reject_if(
        "unknown" in arguments.options,
        "With --unknown a tree has several answers, so they do not fit one row of CSV.\n"
        "Use --format json.",
    )
    return view._replace(show=Show.VALUES)


def _read_title(text: str) -> str:
    """Return the text of --title on one line."""
    title = " ".join(text.split())
    reject_if(
        len(title) > MAX_TITLE_LENGTH or not title.isprintable(),
        f"--title cannot be {excerpt(title)}.\n"
        f"Give ordinary text of up to {MAX_TITLE_LENGTH} characters.",
    )
    return title
