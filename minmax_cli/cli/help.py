"""What -h and --help say. The first has what tic-tac-toe needs, and the second everything."""

import inspect
from collections.abc import Mapping, Sequence

import click

from minmax_cli.cli.output import stdout
from minmax_cli.games.registry import FAMILIES
from minmax_cli.reading.options import flag_of
from minmax_cli.terminal.console import ThemedConsole
from minmax_cli.terminal.help import Entry, HelpPage, draw_help

WIDEST = 100
POSITION = Entry("POSITION", "", "A board by rows, such as X.O/.X./..O. [default: empty]")
HELP = Entry("-h, --help", "", "Show the short help, or this one.")
# A flag that has no job here, and is no game's, stands in the first section.
JOBS = {
    "Homework and worksheets": ["--keep", "--show", "--quiz", "--cut", "--order", "--eval"],
    "Pictures": ["--layout", "--shapes", "--bare"],
    "Input, output and time": ["--file", "--batch", "--column", "--format", "--time-limit"],
    "Other games": ["--game"],
}
OF_GAMES = {
    family.title: [flag_of(option.keyword) for option in family.options]
    for family in FAMILIES.values()
}


def command_help(
    ctx: click.Context, examples: Mapping[str, str], basics: Sequence[str] | None
) -> str:
    """With `basics`, which are flags, it is the short help and has only those."""
    command = ctx.command
    options = {
        param.opts[-1]: _entry(ctx, param)
        for param in command.params
        if isinstance(param, click.Option)
    }
    usage = " ".join(["minmax", str(command.name), *command.collect_usage_pieces(ctx)])
    paragraphs, shown = _paragraphs(command), {"Examples": _examples(examples)}
    if basics is not None:
        shown["Options"] = [POSITION, *(options[flag] for flag in basics)]
        more = f"'minmax {command.name} --help' has every option, and the other games."
        return _drawn(HelpPage(usage, paragraphs[:1], shown, more))

    groups = {
        heading: [options.pop(flag) for flag in flags if flag in options]
        for heading, flags in (JOBS | OF_GAMES).items()
    }
    shown["Options"] = [POSITION, *options.values(), HELP]
    shown |= {heading: entries for heading, entries in groups.items() if entries}
    return _drawn(HelpPage(usage, paragraphs, shown))


def program_help(
    program: click.Command, commands: Sequence[click.Command], examples: Mapping[str, str]
) -> str:
    listed = [Entry(str(command.name), "", command.short_help or "") for command in commands]
    return _drawn(
        HelpPage(
            "minmax COMMAND [POSITION] [OPTIONS]",
            _paragraphs(program),
            {"Commands": listed, "Examples": _examples(examples)},
            "'minmax COMMAND -h' explains a command, and --version gives the version.",
        )
    )


def _paragraphs(command: click.Command) -> list[str]:
    return [" ".join(part.split()) for part in inspect.cleandoc(command.help or "").split("\n\n")]


def _examples(examples: Mapping[str, str]) -> list[Entry]:
    return [Entry(f"minmax {line}", "", meaning) for line, meaning in examples.items()]


def _entry(ctx: click.Context, option: click.Option) -> Entry:
    takes = "" if option.is_flag else option.make_metavar(ctx).strip("[]")
    return Entry(", ".join(option.opts), takes, option.help or "")


def _drawn(page: HelpPage) -> str:
    console = ThemedConsole(stdout())
    console.width = min(console.width, WIDEST)
    return "".join(f"{line}\n" for line in console.lines(*draw_help(console, page)))
