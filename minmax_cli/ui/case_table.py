"""Draw the answer for a tree with an unknown leaf (see --unknown) as a table.

Each row is one *case*: a range of the unknown, such as "x > 5", with the value and the best moves
in that range. With --alpha-beta, the row also lists the pruned leaves. The commands `minmax value`
and `minmax tree` both show this table. The text of each row comes from `ui/cases.py`.
"""

from collections.abc import Sequence

from rich.console import RenderableType

from minmax_cli.engine.cases import Case
from minmax_cli.engine.history import History
from minmax_cli.ui.cases import case_rows
from minmax_cli.ui.console import ThemedConsole
from minmax_cli.ui.tables import Column, fitted_table


def cases_table(console: ThemedConsole, history: History, cases: Sequence[Case]) -> RenderableType:
    """Draw the answer for a tree with an unknown leaf, with a row for each range of the unknown."""
    # `signs` says how this console writes symbols. For example, "≤" becomes "<=" in ASCII.
    rows = list(case_rows(history, cases, console.glyphs.signs))
    name_of_unknown = history.game.traits.unknown_name
    columns = [
        Column(name_of_unknown, [console.text(row.condition) for row in rows]),
        Column("Value", [console.text(row.value) for row in rows], "right"),
    ]
    if any(row.best for row in rows):
        heading = f"{history.notation.mover(history.state)} chooses"
        columns.append(Column(heading, [console.text(row.best) for row in rows]))
    # The column of pruned leaves is passed separately, because its text may wrap. `fitted_table`
    # leaves that column out if all its cells are empty.
    pruned_leaves = Column("Pruned leaves", [console.text(row.pruned) for row in rows])
    return fitted_table(console, columns, pruned_leaves)
