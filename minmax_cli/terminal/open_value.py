"""The screen of `value` for a tree with several players or an unknown, and the table of cases."""

from collections.abc import Iterator

from rich.console import RenderableType

from minmax_cli.analysis.open_trees import OpenTree, UnknownTree
from minmax_cli.picture import open_answers
from minmax_cli.ui.console import ThemedConsole
from minmax_cli.ui.tables import Column, fitted_table
from minmax_cli.ui.words import vertex_called


def draw_open_value(console: ThemedConsole, tree: OpenTree) -> Iterator[RenderableType]:
    yield console.text(open_answers.headline(tree), "strong")
    state, notation = tree.part.history.state, tree.notation
    if isinstance(tree, UnknownTree):
        yield from ["", draw_cases(console, tree)]
    elif moves := tree.game.moves(state):
        ticks = [console.glyphs.best * bool(tree.is_best(state, move)) for move in moves]
        names = [
            notation.move_label(state, move) + tick for move, tick in zip(moves, ticks, strict=True)
        ]
        values = [tree.text(tree.game.result(state, move)) for move in moves]
        columns = [Column("Move", list(map(console.text, names)))]
        columns.append(Column("Value", list(map(console.text, values))))
        yield from ["", fitted_table(console, columns)]
        if any(ticks):
            yield console.text(f"{console.glyphs.best} marks a best move.", "faint")
    if line := tree.line(state):
        yield ""
        yield console.text("Line of play", "strong")
        for vertex, move in line:
            child = vertex_called(notation, tree.game.result(vertex, move), ())
            yield console.text(f"{notation.mover(vertex)} chooses {child}.")


def draw_cases(console: ThemedConsole, tree: UnknownTree) -> RenderableType:
    rows = open_answers.case_rows(tree, console.glyphs.signs)
    conditions, values, best, pruned = (list(map(console.text, c)) for c in zip(*rows, strict=True))
    columns = [Column(tree.search.name, conditions), Column("Value", values, "right")]
    if any(best):
        columns.append(Column(f"{tree.notation.mover(tree.part.history.state)} chooses", best))
    return fitted_table(console, columns, Column("Pruned leaves", pruned))
