"""The screen of `stats`."""

from collections.abc import Iterator

from minmax_cli.analysis.costs import Costs
from minmax_cli.core.setup import Setup
from minmax_cli.core.text import count
from minmax_cli.core.values import MAX, MIN
from minmax_cli.picture import words
from minmax_cli.search.census import RESULTS, Census, Level
from minmax_cli.terminal.blocks import table
from minmax_cli.terminal.boards import pieces_of, small_board
from minmax_cli.terminal.screen import COLOURS, FAINT, Screen

BAR_WIDTH = 14
SEARCHES = {
    "minmax": "plain minmax",
    "alphabeta": "alpha-beta",
    "table": "table of positions",
    "symmetry": "table and symmetry",
}


def draw_census(screen: Screen, setup: Setup, census: Census) -> Iterator[str]:
    notation, state = setup.notation, setup.state
    totals = (
        f"{count(census.total('vertices'), 'vertex', 'vertices')}, "
        f"{count(census.positions, 'position')} ({census.positions_up_to_symmetry:,} up to "
        f"symmetry) and {count(census.games, 'finished game')}"
    )
    if notation.grid(state):
        yield from [*screen.prose(f"{totals} below", "bold"), ""]
        yield from small_board(screen, pieces_of(setup), spacing=" ")
    else:
        yield from screen.prose(f"{totals} below {words.position(notation, state)}.", "bold")
    for rules in words.unusual_rules(notation):
        yield from screen.prose(rules)

    names = [f"{notation.player(MAX)} wins", f"{notation.player(MIN)} wins", "Draws"]
    if setup.game.is_score(0):
        names = ["Payoff > 0", "Payoff < 0", "Payoff 0"]
    most = max(level.vertices for level in census.levels)
    rows = [
        _bold(screen, "", "", "", "", "Up to", "", "", ""),
        _bold(screen, "Level", "Vertices", "", "Positions", "symmetry", *names),
    ]
    for level in census.levels:
        number, vertices, *rest = (f"{n:,}" if n or not i else "-" for i, n in enumerate(level))
        rows.append([number, vertices, _bar(screen, level.vertices, most), *rest])
    vertices, *rest = (f"{census.total(column):,}" for column in Level._fields[1:])
    rows.append(_bold(screen, "Total", vertices, "", *rest))
    yield from ["", *table(rows, ">><>>>>>", screen.width)]

    if census.games:
        results = zip(names, map(census.total, RESULTS), (MAX, MIN, 0), strict=True)
        rows = [_share(screen, name, n, census.games, COLOURS[who]) for name, n, who in results]
        yield from ["", screen.paint("Finished games", "bold"), *table(rows, "<>><", screen.width)]


def draw_costs(screen: Screen, costs: Costs) -> Iterator[str]:
    whole = costs["minmax"] or 1
    rows = [
        [SEARCHES[name], "not counted", "", ""]
        if n is None
        else _share(screen, SEARCHES[name], n, whole)
        for name, n in costs.items()
    ]
    yield from ["", screen.paint("Vertices visited", "bold"), *table(rows, "<>><", screen.width)]


def _bold(screen: Screen, *cells: str) -> list[str]:
    return [screen.paint(cell, "bold") for cell in cells]


def _share(screen: Screen, name: str, part: int, whole: int, colour: str = FAINT) -> list[str]:
    percent = "<0.1%" if 0 < part * 1000 < whole else f"{part / whole:.1%}"
    return [name, f"{part:,}", percent, _bar(screen, part, whole, colour)]


def _bar(screen: Screen, part: int, whole: int, colour: str = FAINT) -> str:
    width = BAR_WIDTH if screen.width >= 60 else BAR_WIDTH // 3
    bar = screen.glyphs.bar * round(width * part / whole)
    return screen.paint(bar or (screen.glyphs.thin_bar if part else ""), colour)
