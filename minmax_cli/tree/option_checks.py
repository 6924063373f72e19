"""Reject options of `tree` that cannot be used together, or with the chosen format.

`request.py` calls these checks before anything is solved. A check that fails raises InputError
with the cause and the remedy:

    --cut needs --alpha-beta.
    Add --alpha-beta.

The checks get the options in three parameters:

- `arguments` has the options that set up the game, such as --game and --players.
- `view` has the options that say what to show, such as --levels, with their defaults filled in.
- `given` has only the options that the user typed. It leaves out the options in `arguments`.
"""

import os
import sys
from importlib import import_module

from minmax_cli.cli.arguments import Arguments
from minmax_cli.engine.notation import Options, flag_of
from minmax_cli.errors import InputError, reject_if
from minmax_cli.games.registry import game_file
from minmax_cli.text import join_words
from minmax_cli.tree.formats import CSV, FORMATS, HTML, JSON, TEXT, Format
from minmax_cli.tree.view import Keep, Order, Show, View
from minmax_cli.ui import shell

CONFLICTS_WITH_BROWSE = "output", "format", "layout", "shapes", "bare", "title"
CONFLICTS_WITH_QUIZ = "output", "format", "show", "bare", "title", "browse"

STDIN_DESCRIPTOR = 0

# The optional package that some formats need, as `pip install` takes it.
TYPST_REQUIREMENT = "typst>=0.14"


def _flag(keyword: str) -> str:
    """Return an option as a user would type it."""
    return "-o" if keyword == "output" else flag_of(keyword)


def check_browse_options(view: View, given: Options) -> None:
    for keyword in CONFLICTS_WITH_BROWSE:
        reject_if(
            keyword in given,
            f"--browse cannot be used with {_flag(keyword)}.\nLeave out one of them.",
        )
    reject_if(
        # `shows_inner_values` is false for --show none and --show blank, which hide the values.
        not view.shows_inner_values,
        f"--show {view.show.value} is for a printed tree, so it cannot be used with --browse.\n"
        "Leave out --show, or use --show steps.",
    )


def check_quiz_options(arguments: Arguments, given: Options) -> None:
    conflicts = [_flag(keyword) for keyword in CONFLICTS_WITH_QUIZ if keyword in given]
    if arguments.file == "-":
        # The quiz reads its answers from standard input, so the tree cannot come from there too.
        conflicts.append("--file -")
    if conflicts:
        raise InputError(f"--quiz cannot be used with {conflicts[0]}.\nLeave out one of them.")


def check_cuts_option(arguments: Arguments, view: View) -> None:
    """Reject --order together with --cuts. `--cuts 3` asks for a random tree with 3 cuts."""
    reject_if(
        "cuts" in arguments.options and view.order is not Order.GIVEN,
        f"--cuts counts cuts from left to right, and --order {view.order.value} would change "
        "their number.\nLeave out one of them.",
    )


def check_players_unknown_and_bounds(
    arguments: Arguments, view: View, output_format: Format
) -> None:
    """Reject the options that do not work with --players, --unknown or --bounds.

    With --players, a value is a payoff for each player, such as (1,2,6). With --unknown, a leaf may
    be a variable such as x, and a value may be a formula. Neither kind of value is a single number.
    So we reject every option that has to compare values.
    """
    game_options = arguments.options
    # In most formats, --show steps follows a search, which compares values. But a web page can show
    # steps without a search, by filling in the values from the leaves up.
    has_steps_of_search = view.show is Show.STEPS and output_format is not HTML
    # --alpha-beta does work with --unknown, because we run it separately for each range of the
    # variable. So --alpha-beta conflicts only with --players.
    has_alpha_beta_with_players = view.alpha_beta and "players" in game_options
    options_that_compare_values = {
        "--alpha-beta": has_alpha_beta_with_players,
        f"--show {view.show.value}": has_steps_of_search or view.show is Show.WINDOWS,
        f"--keep {view.keep.value}": view.keep is not Keep.ALL,
        f"--order {view.order.value}": view.order.is_by_value,
        "--eval": view.heuristic,
        "--quiz": view.quiz,
        "--browse": view.browse,
    }
    # The error says what the tree lacks. For example, a tree with --players lacks two opposed
    # players.
    what_is_missing = {"players": "two opposed players", "unknown": "a number at every leaf"}
    for keyword, missing in what_is_missing.items():
        for flag, is_given in options_that_compare_values.items():
            reject_if(
                keyword in game_options and is_given,
                f"{flag} needs {missing}, so it cannot be used with --{keyword}.\n"
                "Leave out one of them.",
            )
    # --bounds gives the lowest and the highest possible payoff. That has two uses: it lets
    # alpha-beta cut more, and it limits the range of the variable of --unknown.
    bounds_have_a_use = view.alpha_beta or "unknown" in game_options
    reject_if(
        "bounds" in game_options and not bounds_have_a_use,
        "--bounds needs --alpha-beta.\nAdd --alpha-beta.",
    )


def check_output_is_not_an_input(arguments: Arguments, view: View, output: str) -> None:
    sources = {
        "--file": arguments.file,
        "--game": game_file(arguments.options),
        "--eval": view.heuristic.file if view.heuristic else None,
    }
    for flag, source in sources.items():
        reject_if(
            source and _is_same_file(source, output),
            f"-o would write over the file that {flag} reads.\nGive -o another file name.",
        )


def _is_same_file(source: str, output: str) -> bool:
    """Whether two paths name one ordinary file. A `source` of "-" means standard input."""
    try:
        source_status = os.fstat(STDIN_DESCRIPTOR) if source == "-" else os.stat(source)
        return os.path.isfile(output) and os.path.samestat(os.stat(output), source_status)
    except OSError:
        return False


def check_layout(view: View, output_format: Format) -> None:
    """Reject --layout if the output cannot be drawn in that layout."""
    with_layouts = join_words([each.title for each in FORMATS.values() if each.layouts], "and")
    reject_if(
        not output_format.layouts,
        f"--layout applies to {with_layouts}, and not to {output_format.title}.\n"
        "Leave out --layout.",
    )
    reject_if(
        view.layout not in output_format.layouts,
        f"--layout {view.layout.value} applies to text only.\nUse --layout figure or sideways.",
    )
    reject_if(
        view.show is Show.STEPS and output_format is TEXT,
        "--show steps prints a table, which has no layout.\nLeave out --layout.",
    )


def check_search_options(view: View, output_format: Format, given: Options) -> None:
    """Reject a search with --show none, and reject options such as --cut if there is no search."""
    reject_if(
        view.show is Show.NONE and (view.alpha_beta or view.heuristic),
        "--show none hides the values, so it cannot show --alpha-beta or --eval.\n"
        "For a worksheet, use --show blank.",
    )
    if view.alpha_beta:
        return
    # --cut says whether alpha-beta cuts when α = β. (It is a different option from --cuts.)
    reject_if("cut" in given, "--cut needs --alpha-beta.\nAdd --alpha-beta.")
    # Even without --alpha-beta there may be a search, which is then plain minmax.
    shows_plain_search = view.show is Show.STEPS or output_format is HTML
    # In a quiz, or on a worksheet from --show blank, a student carries out that search.
    student_searches = view.quiz or view.show is Show.BLANK
    has_plain_search = shows_plain_search or student_searches
    # --order best and --order worst sort the drawing by value, so they are useful even without a
    # search. The other orders affect only a search.
    reject_if(
        "order" in given and not has_plain_search and not view.order.is_by_value,
        f"--order {view.order.value} needs a search.\nAdd --alpha-beta, or --show steps.",
    )
    reject_if(view.show is Show.WINDOWS, "--show windows needs --alpha-beta.\nAdd --alpha-beta.")


def check_format_can_show(view: View, output_format: Format, given: Options) -> None:
    """Reject a value of --show, or an option such as --shapes, that the format cannot write."""
    able_formats = [each.name for each in FORMATS.values() if view.show not in each.cannot_show]
    reject_if(
        view.show in output_format.cannot_show,
        f"--show {view.show.value} cannot be written as {output_format.title}.\n"
        f"Use --format {join_words(able_formats)}.",
    )
    # A *figure* is a tree in a graphical format, such as SVG or PDF.
    figure_formats = [each.name for each in FORMATS.values() if each.is_figure]
    # CSV has no shapes, but we allow the option there. An instructor can then take the command that
    # draws a worksheet, and change only the format to get a table of the answers.
    reject_if(
        "shapes" in given and not output_format.is_figure and output_format is not CSV,
        "--shapes applies only to a figure.\n"
        f"Add -o tree.svg, or --format {join_words(figure_formats)}.",
    )
    for keyword in "bare", "title":
        reject_if(
            keyword in given and output_format is JSON,
            f"--{keyword} does not apply to JSON.\nLeave out --{keyword}.",
        )


def check_typst_is_installed(output_format: Format) -> None:
    try:
        import_module("typst")
    except ImportError as error:
        if isinstance(error, ModuleNotFoundError):
            problem = "is missing"
        else:
            problem = f"could not be loaded ({error})"
        raise InputError(
            f"{output_format.title} needs an optional package, which {problem}. Install it with:\n"
            + shell.join([sys.executable, "-m", "pip", "install", TYPST_REQUIREMENT])
        ) from None
