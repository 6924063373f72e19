"""Define the Click options that several commands share.

`command.py` adds `shared_options` and each game's options to every command. A command adds the
other options itself, with decorators such as `format_option`.
"""

import os
from collections.abc import Callable, Iterable
from enum import Enum
from functools import partial
from typing import TYPE_CHECKING, Any

import click

from minmax_cli.engine.notation import flag_of
from minmax_cli.games.heuristics import HEURISTIC_NAMES
from minmax_cli.games.registry import DEFAULT_FAMILY, FAMILIES
from minmax_cli.reading.options import PLAYERS, Option

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem


Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]


def choice(*choices: str) -> "click.Choice[str]":
    """Return a Click type that accepts one of these words, in either letter case."""
    return click.Choice(choices, case_sensitive=False)


def was_given(name: str) -> bool:
    """Return whether the user typed an option. `name` is its parameter, such as "time_limit"."""
    source = click.get_current_context().get_parameter_source(name)
    return source is not click.core.ParameterSource.DEFAULT


def depth_options(verb: str, default: str) -> Decorator:
    """Add --levels and --depth, which are two ways to say where a tree stops.

    The root counts as one level. So a tree that looks 2 moves ahead has 3 levels.

    The help of each option starts with `verb`, such as "Show". `default` is the number of levels
    that the help gives as the default.
    """
    add_depth = click.option(
        "-d",
        "--depth",
        metavar="N|all",
        help=f"{verb} N moves ahead. -d 2 is the same as --levels 3.",
    )
    add_levels = click.option(
        "--levels", metavar="N|all", help=f"{verb} the first N levels. [default: {default}]"
    )
    return lambda command: add_levels(add_depth(command))


def eval_option(purpose: str) -> Decorator:
    """Add --eval. Its help starts with `purpose`, which says what the heuristic is used for."""
    return click.option(
        "--eval",
        metavar="NAME|FILE.py:FUNCTION",
        shell_complete=partial(_complete_name_or_file, HEURISTIC_NAMES),
        help=f"{purpose} The name 'lines' works for a board or Connect Four, and 'aima' works for "
        "a board. The name 'given' uses the estimates in your own tree or game. You can also name "
        "a function in a Python file. The code in that file is run.",
    )


def enum_option(flag: str, enum_class: type[Enum], help_text: str) -> Decorator:
    """Add an option whose choices are the values of an enum."""
    choices = [member.value for member in enum_class]
    return click.option(flag, type=choice(*choices), help=help_text)


def format_option(*names: str) -> Decorator:
    """Add --format, whose choices are "text" and `names`. The command gets it as `format_name`."""
    return click.option(
        "--format",
        "format_name",
        type=choice("text", *names),
        default="text",
        help="The output format. [default: text]",
    )


def shared_options(time_limit: float, time_limit_help: str) -> list[click.Parameter]:
    """Return the options that every command has, whichever game it is given."""
    return [
        click.Option(
            ["--file"],
            # This type makes the shell complete file names. We check the file when we read it.
            type=click.Path(readable=False),
            metavar="PATH",
            help="Read the position from a file. The path - means standard input.",
        ),
        click.Option(
            ["--moves"],
            multiple=True,
            metavar="MOVES",
            help="Play these moves first, such as b2,a1.",
        ),
        click.Option(
            ["--turn"],
            metavar="|".join(PLAYERS),
            # A "written tree" is a game tree that the user types out, such as [[3, 12], [2, 4]].
            help="The player to move at POSITION. For a written tree, you can list "
            "the player on each level, such as max,min,chance.",
        ),
        click.Option(
            ["--time-limit"],
            type=float,
            default=time_limit,
            metavar="SECONDS",
            help=f"{time_limit_help}. 0 means no limit. [default: {time_limit:g}]",
        ),
        click.Option(
            ["--game"],
            metavar="NAME|FILE.py",
            shell_complete=partial(_complete_name_or_file, FAMILIES),
            help=f"Choose {', '.join(FAMILIES)}, or a Python file that defines your own game. "
            f"The code in that file is run. [default: {DEFAULT_FAMILY.name}]",
        ),
    ]


def game_option(option: Option, hidden: bool) -> click.Option:
    """Turn an option that a game declares, such as Nim's --take, into a Click option."""
    flags = [flag_of(option.keyword)]
    # `option.takes` is `bool` for a flag with no value. Otherwise it is the type of the value, or a
    # tuple of the words that the option accepts.
    if option.takes is bool:
        return click.Option(flags, is_flag=True, help=option.help, hidden=hidden)
    value_type = choice(*option.takes) if isinstance(option.takes, tuple) else option.takes
    return click.Option(
        flags, type=value_type, metavar=option.metavar, help=option.help, hidden=hidden
    )


def _complete_name_or_file(
    names: Iterable[str], _ctx: click.Context, _param: click.Parameter, typed: str
) -> "list[CompletionItem]":
    """Complete an option's value with one of `names`.

    If no name matches, or if a file in the current folder matches, let the shell complete a path.
    """
    from click.shell_completion import CompletionItem

    matches = [CompletionItem(name) for name in names if name.startswith(typed)]
    could_be_a_file = typed != "" and any(file.startswith(typed) for file in os.listdir())
    if matches and not could_be_a_file:
        return matches
    return [CompletionItem(typed, type="file")]
