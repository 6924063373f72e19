"""`minmax value --batch`."""

import click

from minmax_cli.cli.formats import Format
from minmax_cli.cli.options import Request, refuse_if
from minmax_cli.engine.engine import Engine
from minmax_cli.engine.solution import Solution
from minmax_cli.games.registry import family_of, reader
from minmax_cli.reading.batch import Batch
from minmax_cli.text import count
from minmax_cli.ui.files import read_lines
from minmax_cli.ui.output import Status, note, out_of_time, tell, write

MOST_NOTES = 50  # that are remembered, so as to be given only once


def run_batch(request: Request, form: Format, column: str | None) -> None:
    refuse_if(
        request.position is not None,
        "--batch reads its positions from --file or standard input.\nLeave out POSITION.",
    )
    request.refuse_open_trees("--batch")
    request.go_ahead()
    set_up, clock = reader(request.options, request.moves), request.clock()
    engine: Engine | None = None
    noted: set[str] = set()
    refused = unproved = cut_short = 0
    writer = form.writer()
    heading = writer.VALUE_HEADER
    lines = read_lines("-" if request.file is None else request.file)
    batch = Batch(set_up, request.options, family_of(request.options), column, note)
    for row in batch.rows(lines):
        if row.history is None:
            refused += 1
            error = row.error.replace("\n", " ")
            tell(f"Line {row.number}: {error}")
            write(heading + writer.refusal_line(row.number, row.text, error))
        else:
            for skipped in row.history.notes:
                if skipped not in noted and len(noted) < MOST_NOTES:
                    noted.add(skipped)
                    note(f"Line {row.number} (and any later like it): {skipped}")
            if engine is None or engine.game is not row.history.game:
                engine = Engine(row.history.game, clock)
            clock.restart()
            solution = Solution(row.history, engine)
            write(heading + writer.value_line(solution))
            unproved += solution.value is None
            cut_short += clock.expired
        heading = ""
    write(heading)
    note(*engine.tips() if engine else ())
    if cut_short:
        out_of_time(request.time_limit, f"the full answer on {count(cut_short, 'row')}")
    if refused or unproved:
        raise click.exceptions.Exit(Status.FAILED if refused else Status.OUT_OF_TIME)
