"""Draw the *screen* of `minmax value`, which is everything that the command prints as text.

The screen begins with a *headline*, such as "X wins in 5 moves with best play". That number of
moves is called the *distance*. The *details* follow:

1. The position, with its table of moves.
2. With --unknown x, the answer for each range of x.
3. In a game with chance, the *expectations*: the weighted averages that give the value.
4. The minmax line of play, which lists the best moves for both players.
5. A *review* of any moves that were played to reach the position.

The details can take much longer to find than the value, so results are shown as they arrive. In a
terminal, the table fills in during the search. In a pipe, the headline is written first. If the
details push the headline out of the terminal's window, the headline is printed again at the end.

`command.py` calls `show_value`, and the Python API calls `as_html`.
"""

import io
from collections.abc import Iterator
from contextlib import closing
from math import inf

from rich.console import Group, RenderableType
from rich.text import Text

from minmax_cli.engine.estimated_solution import EstimatedSolution
from minmax_cli.engine.solution import Solution
from minmax_cli.ui import words
from minmax_cli.ui.case_table import cases_table
from minmax_cli.ui.console import PROMPT_LINES, LiveRegion, ThemedConsole, player_style
from minmax_cli.ui.line_of_play import line_in_words, line_of_play
from minmax_cli.ui.output import search_progress_message, stdout, write_lines
from minmax_cli.ui.tables import Column, fitted_table
from minmax_cli.value import commentary, estimate_screen, verdicts
from minmax_cli.value.move_table import position_and_moves
from minmax_cli.value.rows import expectations, played_rows

SECONDS_BETWEEN_REDRAWS = 0.25
USUAL_WINDOW_HEIGHT = 24
# Rich puts the drawn screen in place of {code}.
HTML_TEMPLATE = (
    """<pre style="font-family: Menlo, 'DejaVu Sans Mono', Consolas, monospace">{code}</pre>"""
)


def show_value(solution: Solution) -> None:
    """Search the position, and print the screen."""
    console = ThemedConsole(stdout())
    # Loading this module and the Rich library took time, which should not count against the limit.
    solution.engine.clock.restart()
    if stdout().isatty() and console.can_move_cursor:
        _search_with_live_table(console, solution)
        write_lines(console.lines(headline(console, solution)))
        headline_is_final = True
    else:
        solution.compute_headline()
        write_lines(console.lines(headline(console, solution)))
        # An early headline is incomplete if the distance is not known yet.
        headline_is_final = solution.distance is not None
        solution.compute_all()
    detail_lines = console.lines(*details(console, solution, headline_is_final))
    write_lines(detail_lines)

    headline_lines = console.lines(headline(console, solution))
    if _needs_closing_headline(console, solution, len(headline_lines) + len(detail_lines)):
        write_lines(["", *headline_lines])


def _needs_closing_headline(console: ThemedConsole, solution: Solution, height: int) -> bool:
    """Check whether the screen is so tall that its headline scrolls out of the window.

    `height` is the number of lines on the screen. A pipe has no window, so there the headline is
    repeated only if the screen has a review and would not fit a window of the usual height.
    """
    if stdout().isatty():
        return console.would_scroll(height)
    has_review = bool(solution.history.moves)
    return has_review and height > USUAL_WINDOW_HEIGHT - PROMPT_LINES


def _search_with_live_table(console: ThemedConsole, solution: Solution) -> None:
    """Run the search while the table of moves fills in. Ctrl-C leaves the table on the screen."""
    clock, region = solution.engine.clock, LiveRegion(console)
    next_redraw = SECONDS_BETWEEN_REDRAWS

    def redraw(seconds: float, nodes: int) -> None:
        nonlocal next_redraw
        if seconds <= next_redraw:
            return
        # Drawing calls the game's rules. The rules may check the clock, and the clock would then
        # call `redraw` again. An infinite `next_redraw` makes that inner call return at once.
        next_redraw = inf
        footer = console.text(search_progress_message(seconds, nodes), "faint")
        region.show(Group(_results_so_far(console, solution), footer))
        next_redraw = seconds + SECONDS_BETWEEN_REDRAWS

    # During a search, the clock calls its `report` function many times a second.
    usual_report = clock.report
    clock.report = redraw
    try:
        with closing(region):
            solution.compute_all()
    except KeyboardInterrupt:
        clock.report = None  # Otherwise the drawing below could call `redraw`.
        write_lines(console.lines(_results_so_far(console, solution)))
        raise
    clock.report = usual_report


def _results_so_far(console: ThemedConsole, solution: Solution) -> Group:
    if solution.value is None:
        top_line = console.text("Searching...", "strong")
    else:
        top_line = headline(console, solution)
    return Group(top_line, "", position_and_moves(console, solution, is_searching=True))


def as_html(solution: Solution) -> str:
    """Draw the screen as HTML, for a Jupyter notebook. The search must already be finished."""
    console = ThemedConsole(io.StringIO(), size=(80, 24), record=True)
    if isinstance(solution, EstimatedSolution):  # A search with --depth has a screen of its own.
        screen = [
            estimate_screen.headline(console, solution),
            *estimate_screen.details(console, solution),
        ]
    else:
        screen = [
            headline(console, solution),
            *details(console, solution, headline_is_final=True),
        ]
    for renderable in screen:
        console.print(renderable, crop=False)
    html = console.export_html(inline_styles=True, code_format=HTML_TEMPLATE)
    # A tick (✓) marks each best move. If the font has no tick, the browser takes a wider one from
    # another font. Giving it the width of one character keeps the columns of the board aligned.
    tick = console.glyphs.best
    return html.replace(tick, f'<span style="display: inline-block; width: 1ch">{tick}</span>')


def headline(console: ThemedConsole, solution: Solution) -> Text:
    return console.text(verdicts.describe_answer(solution), player_style(solution.value), "strong")


def details(
    console: ThemedConsole, solution: Solution, headline_is_final: bool
) -> Iterator[RenderableType]:
    """Yield everything that follows the headline.

    A headline that was printed early may say "X wins" with no distance. If the search has found
    the distance since then, the details begin with a sentence such as "X wins in 5 moves."
    """
    notation = solution.history.notation
    if not headline_is_final and solution.distance and _is_a_win(solution):
        yield console.text(f"{verdicts.describe_outcome(solution)}.")
    if rules := notation.rules():
        yield console.text(rules)
    yield ""
    yield position_and_moves(console, solution)
    if solution.cases:
        # With --unknown x, the answer has a case for each range of x.
        yield ""
        yield cases_table(console, solution.history, solution.cases)
    yield from _expectations_section(console, solution)
    yield from _line_of_play_section(console, solution)
    if solution.history.moves:
        yield ""
        yield _played_moves_table(console, solution)
        yield ""
        for sentence in commentary.fault_sentences(solution.review, "The players"):
            yield console.text(sentence, "strong")


def _is_a_win(solution: Solution) -> bool:
    """Return whether the value means that one of the players wins."""
    if not solution.value:
        return False  # The value is a draw, or is not known.
    # Some values are amounts, such as 7 points. `payoff_noun` returns a word for an amount, such as
    # "payoff". It returns an empty string for a win.
    noun = words.payoff_noun(solution.history.notation, solution.value, solution.ending)
    return noun == ""


def _line_of_play_section(console: ThemedConsole, solution: Solution) -> list[RenderableType]:
    """Draw the minmax line of play. If a review follows, save room by writing just a sentence."""
    notation = solution.history.notation
    if not solution.line:
        return []
    has_review = bool(solution.history.moves)
    if has_review:
        heading = console.text("Minmax line of play: ", "strong")
        return ["", Text.assemble(heading, line_in_words(console, notation, solution.line))]
    drawing = line_of_play(console, notation, solution.line)
    return [*_section_heading(console, "Minmax line of play"), drawing]


def _section_heading(console: ThemedConsole, text: str) -> list[RenderableType]:
    return ["", console.text(text, "strong")]


def _expectations_section(console: ThemedConsole, solution: Solution) -> Iterator[RenderableType]:
    """Show the weighted average at each chance vertex that decides the position's value."""
    notation, signs = solution.history.notation, console.glyphs.signs
    chance_vertices = expectations(solution)
    if chance_vertices:
        yield from _section_heading(console, "Expectations")
    for path, state, value, child_values in chance_vertices:
        formula = words.expectation_formula(notation, state, value, child_values, signs)
        yield console.text(f"{notation.vertex_name(state, path)}: {formula}")


def _played_moves_table(console: ThemedConsole, solution: Solution) -> RenderableType:
    rows = played_rows(solution)
    digits = len(str(len(rows)))
    # Besides the move, a line has its number, ". ", a gap of two spaces and the "Value" column.
    room_for_move = console.width - digits - len(". ") - len("  ") - len("Value")
    moves = []
    for number, row in enumerate(rows, 1):
        lines = console.wrapped(row.move, room_for_move)
        moves.append(console.text(f"{number:{digits}}. " + "\n".join(lines)))
    values = [console.text(row.value_text, player_style(row.value)) for row in rows]
    comments = [console.text(row.comment) for row in rows]
    columns = [Column("Played", moves), Column("Value", values, "right")]
    return fitted_table(console, columns, Column("Why", comments))
