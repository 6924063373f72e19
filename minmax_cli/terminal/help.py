"""A page of help."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from rich.console import Group, RenderableType
from rich.text import Text

from minmax_cli.terminal.console import ThemedConsole
from minmax_cli.terminal.tables import GAP, LEAST_PROSE, Column, indented, table

INDENT = 2
LEAST_TERM = 16  # where some stand above their meanings
WIDEST_TERM = 24  # beside its meaning; a longer one stands above it


class Entry(NamedTuple):
    """An option, an argument, a command or an example."""

    term: str
    takes: str
    meaning: str


class HelpPage(NamedTuple):
    usage: str
    paragraphs: Sequence[str]
    sections: Mapping[str, Sequence[Entry]]
    last_line: str = ""


def draw_help(console: ThemedConsole, page: HelpPage) -> Iterator[RenderableType]:
    yield Text.assemble(console.text("Usage: ", "strong"), page.usage)
    for paragraph in page.paragraphs:
        yield Group("", console.text(paragraph))
    for heading, entries in page.sections.items():
        yield Group("", console.text(f"{heading}:", "strong"))
        yield from (indented(part, INDENT) for part in _entries(console, entries))
    if page.last_line:
        yield Group("", console.text(page.last_line, "faint"))


def _entries(console: ThemedConsole, entries: Sequence[Entry]) -> Iterator[RenderableType]:
    terms = [_term(console, entry) for entry in entries]
    meanings = [console.text(entry.meaning) for entry in entries]
    is_examples = entries[0].term.startswith("minmax")
    widest = console.width - INDENT - GAP - LEAST_PROSE
    if not is_examples:
        widest = min(widest, WIDEST_TERM)
    width = max((len(term) for term in terms if len(term) <= widest), default=GAP)
    width = max(width, min(LEAST_TERM, widest)) if len(max(terms, key=len)) > width else width
    for term, meaning in zip(terms, meanings, strict=True):
        if len(term) > width:
            yield term
            term = Text()
        term.pad_right(width - len(term))
        if term.plain.strip() or meaning:
            yield table(console, [Column("", [term])], Column("", [meaning]))


def _term(console: ThemedConsole, entry: Entry) -> Text:
    term = console.text(entry.term, "flag" if entry.term.startswith("-") else "command")
    return Text.assemble(term, console.text(entry.takes and f" {entry.takes}", "faint"))
