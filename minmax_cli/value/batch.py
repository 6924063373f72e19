"""Run `minmax value --batch`: write one line of output for each position in a file.

`reading/batch/` turns the file into rows, and `formats.py` turns each answer into a line. A row
that cannot be read gets an error line, so the tenth line of output always answers the tenth row.
A row that can be read has a `history`, which holds the position and any moves played from there.
`command.py` calls `run_batch`.
"""

from collections.abc import Iterator
from functools import partial

from minmax_cli.cli.arguments import Arguments
from minmax_cli.engine.engine import Engine, create_engine
from minmax_cli.engine.estimated_solution import create_solution
from minmax_cli.engine.heuristic import Heuristic
from minmax_cli.games.heuristics import HeuristicChoice
from minmax_cli.games.registry import family_of, position_reader
from minmax_cli.reading.batch.positions import PositionParser
from minmax_cli.reading.batch.reader import BatchReader, BatchRow
from minmax_cli.text import count
from minmax_cli.ui.files import read_lines
from minmax_cli.ui.output import Status, note, report_out_of_time, write, write_to_stderr
from minmax_cli.value.formats import line_formats

# A note tells the user how a row was understood. After this many different notes, we print no more.
MAX_DIFFERENT_NOTES = 50


def run_batch(
    arguments: Arguments,
    heuristic_choice: HeuristicChoice | None,
    depth: int | None,
    format_name: str,
    column: str | None,
) -> Status:
    """Answer each row as soon as the row is read, and return the exit code.

    `heuristic_choice`, `depth` and `column` are the values of --eval, --depth and --column.
    `format_name` is "text", "quiet", "json" or "csv".
    """
    line_format = line_formats(is_estimate=depth is not None)[format_name]
    clock = arguments.clock()
    # Rows of the same game share a heuristic, and an engine that remembers what it has proved.
    engine: Engine | None = None
    heuristic: Heuristic | None = None
    printed_notes: set[str] = set()
    has_rejected_row = False
    # A row may run out of time after its value is proved, while its details are being found. Such
    # a row is counted in `rows_out_of_time`, but only an unproved value changes the exit code.
    has_unproved_value = False
    rows_out_of_time = 0
    # The header waits for the first row. So an error in opening the file prints no header.
    unwritten_header = line_format.header

    for row in _read_rows(arguments, column):
        if row.history is None:
            has_rejected_row = True
            error = row.error.replace("\n", " ")
            write_to_stderr(f"Line {row.line_number}: {error}")
            line = line_format.error_line(row.line_number, row.text, error)
        else:
            for message in row.history.notes:
                _note_once(message, row.line_number, printed_notes)
            if engine is None or engine.game is not row.history.game:
                engine = create_engine(row.history.game, clock)
                heuristic = arguments.load_heuristic(
                    heuristic_choice, row.history, is_required=depth is not None
                )
            clock.restart()  # Each row gets the whole time limit.
            solution = create_solution(row.history, engine, heuristic, depth)
            line = line_format.answer_line(solution)
            if solution.value is None:
                has_unproved_value = True
            if clock.expired:
                rows_out_of_time += 1
        write(unwritten_header + line)
        unwritten_header = ""
    # A file with no rows still gets its header.
    write(unwritten_header)

    if engine is not None:
        note(*engine.tips())
    if rows_out_of_time:
        # The message reads "... ran out before 2 rows could be fully answered".
        rows = count(rows_out_of_time, "row")
        report_out_of_time(arguments.time_limit, before=f"{rows} could be fully answered")
    if has_rejected_row:
        return Status.FAILED
    return Status.OUT_OF_TIME if has_unproved_value else Status.DONE


def _read_rows(arguments: Arguments, column: str | None) -> Iterator[BatchRow]:
    options = arguments.options
    create_reader = partial(position_reader, moves=arguments.moves)
    parser = PositionParser(
        create_reader, options, family_of(options), plays_moves=bool(arguments.moves)
    )
    lines = read_lines("-" if arguments.file is None else arguments.file)
    return BatchReader(lines, parser, column, note).rows()


def _note_once(message: str, line_number: int, printed_notes: set[str]) -> None:
    """Print a note about a row, unless an earlier row had the same note."""
    if message not in printed_notes and len(printed_notes) < MAX_DIFFERENT_NOTES:
        printed_notes.add(message)
        note(f"Line {line_number} (and any later lines like it): {message}")
