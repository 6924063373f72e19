"""Build and draw the help pages.

A command has two pages. The short one, -h, fits on a screen. It has only the options for the
default game, tic-tac-toe. The long one, --help, has every option, grouped under headings. We draw
both with Rich, because Click's own page cannot group options or show examples.
"""

import inspect
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import click
from rich.console import Group, RenderableType
from rich.text import Text

from minmax_cli.engine.notation import flag_of
from minmax_cli.games.registry import FAMILIES
from minmax_cli.ui.console import ThemedConsole
from minmax_cli.ui.output import stdout
from minmax_cli.ui.tables import GAP, MIN_PROSE_WIDTH, Column, indented, table

MAX_PAGE_WIDTH = 100
INDENT = 2
# Each section is a table. Its left column holds *terms*, such as options, and its right column
# describes them. A term that is wider than this many characters gets a line of its own.
MAX_TERM_WIDTH = 24
# If some term has a line of its own, the left column is at least this wide.
MIN_LEFT_COLUMN_WIDTH = 16

# The headings of the long page. Each game in FAMILIES, such as Nim, also gets a heading for its own
# options. An option that has no heading here is shown first, under "Options".
FLAGS_BY_HEADING = {
    "Homework and worksheets": [
        "--keep",
        "--show",
        "--quiz",
        "--cut",
        "--order",
        "--title",
    ],
    "Estimates": ["--eval"],
    "Pictures": ["--layout", "--shapes", "--bare"],
    "Input, output and time": [
        "--file",
        "--batch",
        "--column",
        "--format",
        "--no-pager",
        "--time-limit",
    ],
    "Other games": ["--game"],
} | {game.title: [flag_of(option.keyword) for option in game.options] for game in FAMILIES.values()}


class HelpEntry(NamedTuple):
    """A row in a section of the help: an option, an argument, a command or an example."""

    #: What the user types, such as "-o, --output".
    term: str
    #: The placeholder for an option's value, such as "PATH", or else "".
    metavar: str
    description: str


class HelpPage(NamedTuple):
    """The text of a help page, from top to bottom."""

    usage: str
    paragraphs: Sequence[str]
    #: The entries under each heading.
    sections: Mapping[str, Sequence[HelpEntry]]
    footer: str = ""


POSITION_ENTRY = HelpEntry("POSITION", "", "A board by rows, such as X.O/.X./..O. [default: empty]")
LONG_POSITION_ENTRY = POSITION_ENTRY._replace(
    description="A board by rows, such as X.O/.X./..O, or a tree in quotes, such as "
    "'max(min(3,12),2)'. In Nim, the piles, such as 2,2,1. [default: an empty board]"
)
HELP_ENTRY = HelpEntry("-h, --help", "", "-h shows the basics, and --help shows this page.")


# What each page says.


def program_help(
    program: click.Command, commands: Sequence[click.Command], examples: Mapping[str, str]
) -> str:
    """Return the page for `minmax --help`."""
    entries = [HelpEntry(str(command.name), "", command.short_help or "") for command in commands]
    page = HelpPage(
        usage="minmax COMMAND [POSITION] [OPTIONS]",
        paragraphs=_docstring_paragraphs(program),
        sections={"Commands": entries, "Examples": _example_entries(examples)},
        footer="'minmax COMMAND -h' explains a command, and --version gives the version.",
    )
    return _render(page)


def short_help(ctx: click.Context, examples: Mapping[str, str], flags: Sequence[str]) -> str:
    """Return a command's page for -h, which lists only these flags."""
    options = _option_entries(ctx)
    page = HelpPage(
        usage=_usage(ctx),
        paragraphs=_docstring_paragraphs(ctx.command)[:1],
        sections={
            "Examples": _example_entries(examples),
            "Options": [POSITION_ENTRY, *(options[flag] for flag in flags)],
        },
        footer=f"'minmax {ctx.command.name} --help' lists every option, and the other games.",
    )
    return _render(page)


def long_help(ctx: click.Context, examples: Mapping[str, str]) -> str:
    """Return a command's page for --help."""
    # The loop takes each group's options out of `remaining`. The rest go under "Options".
    remaining = _option_entries(ctx)
    groups = {}
    for heading, flags in FLAGS_BY_HEADING.items():
        # An option that two games share is listed under the first of them.
        entries = [remaining.pop(flag) for flag in flags if flag in remaining]
        if entries:
            groups[heading] = entries
    sections = {
        "Examples": _example_entries(examples),
        "Options": [LONG_POSITION_ENTRY, *remaining.values(), HELP_ENTRY],
        **groups,
    }
    return _render(HelpPage(_usage(ctx), _docstring_paragraphs(ctx.command), sections))


def _usage(ctx: click.Context) -> str:
    return " ".join(["minmax", str(ctx.command.name), *ctx.command.collect_usage_pieces(ctx)])


def _docstring_paragraphs(command: click.Command) -> list[str]:
    """Return the paragraphs of a command's docstring, each on one line."""
    paragraphs = inspect.cleandoc(command.help or "").split("\n\n")
    return [" ".join(paragraph.split()) for paragraph in paragraphs]


def _example_entries(examples: Mapping[str, str]) -> list[HelpEntry]:
    return [HelpEntry(f"minmax {line}", "", description) for line, description in examples.items()]


def _option_entries(ctx: click.Context) -> dict[str, HelpEntry]:
    """Return an entry for each option of the command that is not hidden, by its long flag."""
    entries = {}
    for option in ctx.command.params:
        if isinstance(option, click.Option) and not option.hidden:
            metavar = "" if option.is_flag else option.make_metavar(ctx).strip("[]")
            long_flag = option.opts[-1]
            entries[long_flag] = HelpEntry(", ".join(option.opts), metavar, option.help or "")
    return entries


# How a page is drawn.


def _render(page: HelpPage) -> str:
    console = ThemedConsole(stdout())
    console.width = min(console.width, MAX_PAGE_WIDTH)
    return "".join(f"{line}\n" for line in console.lines(*_draw_page(console, page)))


def _draw_page(console: ThemedConsole, page: HelpPage) -> Iterator[RenderableType]:
    yield Text.assemble(console.text("Usage: ", "strong"), page.usage)
    for paragraph in page.paragraphs:
        yield Group("", console.text(paragraph))
    for heading, entries in page.sections.items():
        yield Group("", console.text(f"{heading}:", "strong"))
        for row in _draw_entries(console, entries):
            yield indented(row, INDENT)
    if page.footer:
        yield Group("", console.text(page.footer, "faint"))


def _draw_entries(console: ThemedConsole, entries: Sequence[HelpEntry]) -> Iterator[RenderableType]:
    """Yield the rows of one section, with the descriptions lined up in a column."""
    terms = [_draw_term(console, entry) for entry in entries]
    # This is the widest that a term can be and still leave room for a description beside it.
    width_limit = console.width - INDENT - GAP - MIN_PROSE_WIDTH
    # An example is a whole command line, so only the width of the page limits an example.
    are_examples = entries[0].term.startswith("minmax")
    if not are_examples:
        width_limit = min(width_limit, MAX_TERM_WIDTH)
    width = _term_column_width([len(term) for term in terms], width_limit)

    for term, entry in zip(terms, entries, strict=True):
        if len(term) > width:
            # The term gets a line of its own, and the description goes on the next line.
            yield term
            term = Text()
        term.pad_right(width - len(term))
        description = console.text(entry.description)
        # If the term has had its own line and there is no description, the row would be blank.
        if term.plain.strip() or description:
            yield table(console, [Column("", [term])], prose=Column("", [description]))


def _term_column_width(term_widths: Sequence[int], width_limit: int) -> int:
    """Return the width of a section's left column. A wider term gets a line of its own."""
    fitting = [width for width in term_widths if width <= width_limit]
    # Start with the widest term that fits. If no term fits, start with a few spaces.
    width = max(fitting, default=GAP)
    some_term_has_own_line = max(term_widths) > width
    if some_term_has_own_line:
        # That term's description goes below the term, and needs a clear indent.
        width = max(width, min(MIN_LEFT_COLUMN_WIDTH, width_limit))
    return width


def _draw_term(console: ThemedConsole, entry: HelpEntry) -> Text:
    term = console.text(entry.term, "flag" if entry.term.startswith("-") else "command")
    if not entry.metavar:
        return term
    return Text.assemble(term, console.text(f" {entry.metavar}", "faint"))
