"""Draw the report of one program for the terminal.

The parts come in this order:

- The verdict. A second verdict may follow for the *other order*, in which the other player begins.
- *Remarks*, such as how the program was called, and *notes* on how its moves were judged.
- The *culprit*, which is the function to blame for the wrong moves. If none was found, we may
  describe a *pattern* instead: a well-known bug, such as always taking the first free cell.
- A *defeat*, which is a whole game in which the program gets a worse result than best play gives.
- A few *findings*, which are positions in which the program did not make a best move. A wrong move
  or a failure to move is also called a *fault*.
- The cost of the program's *search*, which is its recursive function, such as `minimax`.

Some programs return a score for a position instead of a move (`gives_scores`). A wrong score is
then shown in place of a wrong move.

With the option --depth, the audit has a `depth_judge`. Moves are then judged by the estimates of a
depth-limited search, and not by exact values.
"""

from collections.abc import Iterator

from rich.console import Group, RenderableType

from minmax_cli.audit.causes import describe_pattern
from minmax_cli.audit.judge import Audit, Defeat, Finding, FindingKind
from minmax_cli.audit.report import (
    Report,
    caveats,
    explain_depth,
    name_the_culprit,
    other_order_verdict,
    verdict,
)
from minmax_cli.audit.search_cost import SearchCost
from minmax_cli.audit.worker.culprit import Culprit
from minmax_cli.engine.notation import AnyNotation
from minmax_cli.game import AnyState
from minmax_cli.text import count, escaped, join_words, short_repr
from minmax_cli.ui import estimates, words
from minmax_cli.ui.board import board_at
from minmax_cli.ui.canvas import Canvas
from minmax_cli.ui.console import ThemedConsole
from minmax_cli.ui.line_of_play import line_of_play
from minmax_cli.ui.small_board import small_board
from minmax_cli.ui.tables import Column, fitted_table, indented, side_by_side
from minmax_cli.value import commentary

FINDINGS_SHOWN = 3
MEANING_OF_KIND = {
    FindingKind.WRONG: "A wrong move gives a worse result, if both sides then play perfectly.",
    FindingKind.SLOW: "A slow move keeps the result, but wins later or loses sooner.",
    FindingKind.FAILED: "A failure is a position in which it gave no legal move.",
}
# In an incomplete audit, a few faults could all belong to one side by luck. So we need this many
# faults before we say "In these positions it goes wrong only as X".
MIN_FAULTS_FOR_ONE_SIDE = 10

# The layout of the culprit's board, in columns and lines of the terminal.
BOARD_INDENT = 2
LINES_ABOVE_BOARD = 1
GAP_BESIDE_BOARD = 8


def draw_report(console: ThemedConsole, report: Report) -> Iterator[RenderableType]:
    audit, notation = report.audit, report.history.notation
    yield console.text(verdict(report), "strong")
    if report.other_order:
        yield console.text(other_order_verdict(report), "strong")
    for remark in *report.remarks, *words.unusual_rules(notation), *_notes(audit):
        yield console.text(remark)

    causes = report.causes
    if causes.culprit:
        yield Group("", _draw_culprit(console, notation, causes.culprit))
    elif causes.pattern:
        # No function was found to blame, but the wrong moves have something in common.
        yield Group("", console.text(describe_pattern(causes, audit)))
    if audit.defeat:
        yield Group("", *_draw_defeat(console, audit, audit.defeat))
    if audit.findings:
        yield Group("", *_draw_findings(console, audit))
    if report.cost and _describe_cost(report.cost):
        yield Group("", console.text(_describe_cost(report.cost)))


def position_to_explain(audit: Audit) -> AnyState:
    """Return the position of the defeat's first wrong move, or of the most important finding."""
    if audit.defeat:
        wrong_numbers = _wrong_move_numbers(audit, audit.defeat)
        if wrong_numbers:
            # Moves are numbered from 1, so move 1 is made in states[0].
            return audit.defeat.history.states[wrong_numbers[0] - 1]
    return audit.findings_by_importance()[0].state


def _notes(audit: Audit) -> list[str]:
    """Return the sentences below the verdict that say how the moves were judged."""
    notes = explain_depth(audit)
    if audit.moves_at_random:
        notes.append("It chooses at random, so we judged only the moves that we saw.")
    faults = audit.faults()
    faulty_sides = {audit.game.turn(fault.state) for fault in faults}
    if len(audit.sides) == 2 and len(faulty_sides) == 1:
        side = audit.history.notation.player(faulty_sides.pop())
        if audit.is_complete:
            notes.append(f"It goes wrong only as {side}.")
        elif len(faults) >= MIN_FAULTS_FOR_ONE_SIDE:
            notes.append(f"In these positions it goes wrong only as {side}.")
    return notes + caveats(audit)


def _draw_culprit(console: ThemedConsole, notation: AnyNotation, culprit: Culprit) -> Group:
    """Draw a board on which the culprit went wrong, with what it returned and an explanation."""
    state = culprit.state
    lead_in = "On this board"
    if not notation.game.is_leaf(state):
        lead_in += f", with {notation.mover(state)} to move"
    # `culprit.line` is the line of source code at which the function returned. It is 0 if the
    # function never returned, as when it raised an exception.
    if culprit.line:
        lead_in += f", it returned {short_repr(culprit.returned)} at line {culprit.line}"

    # `culprit.tried` lists the moves that the function tried on this board. Each item has the mark
    # ("X" or "O"), the cell, and what the search returned for that move.
    beside_board = [
        f"{mark} {notation.move(cell)}   {short_repr(returned)}"
        for mark, cell, returned in culprit.tried
    ]
    if beside_board:
        beside_board.insert(0, "For each move, the search returned:")
    board = Canvas.stacked(small_board(console, board_at(notation, state)))
    board_and_moves = side_by_side([board, console.text("\n".join(beside_board))], GAP_BESIDE_BOARD)
    return Group(
        console.text(name_the_culprit(culprit), "strong"),
        console.text(escaped(f"{lead_in}:")),
        indented(board_and_moves, BOARD_INDENT, LINES_ABOVE_BOARD),
        "",
        console.text(escaped(culprit.explanation)),
    )


def _draw_defeat(console: ThemedConsole, audit: Audit, defeat: Defeat) -> Iterator[RenderableType]:
    notation, played = defeat.history.notation, defeat.history.played
    wrong_numbers = _wrong_move_numbers(audit, defeat)
    yield console.text("A game that shows it", "strong")
    yield line_of_play(console, notation, played, wrong_numbers)
    yield ""
    for number in wrong_numbers:
        state, move = played[number - 1]
        before = words.number(notation, audit.engine.value(state))
        after = words.number(notation, audit.engine.value(defeat.history.states[number]))
        best = commentary.list_moves(notation, state, audit.engine.best_moves(state))
        yield console.text(
            f"Move {number}, {notation.player(defeat.side)} {notation.move_label(state, move)}, "
            f"took the value from {before} to {after}. Best was {best}."
        )


def _wrong_move_numbers(audit: Audit, defeat: Defeat) -> list[int]:
    """Return the numbers, from 1, of the program's moves that changed the value."""
    return [
        number
        for number, (state, move) in enumerate(defeat.history.played, 1)
        if audit.game.turn(state) == defeat.side and not audit.engine.keeps_value(state, move)
    ]


def _draw_findings(console: ThemedConsole, audit: Audit) -> Iterator[RenderableType]:
    notation = audit.history.notation
    kinds = [kind for kind in FindingKind if audit.count(kind)]
    counts = join_words([count(audit.count(kind), _noun_for(audit, kind)) for kind in kinds], "and")
    heading = f"Its {counts}"
    if len(audit.findings) > FINDINGS_SHOWN:
        heading = f"{FINDINGS_SHOWN} examples from its {counts}"
    yield console.text(heading, "strong")
    uses_depth_option = audit.depth_judge is not None
    wrong_has_another_meaning = uses_depth_option or audit.program.gives_scores
    for kind in kinds:
        if kind is FindingKind.WRONG and wrong_has_another_meaning:
            continue  # The top of the report has already said how this program is judged.
        yield console.text(MEANING_OF_KIND[kind])
    yield ""

    findings = audit.findings_by_importance()[:FINDINGS_SHOWN]
    positions = [console.text(words.on_one_line(notation, each.state)) for each in findings]
    descriptions = [console.text("\n".join(_describe_finding(audit, each))) for each in findings]
    yield fitted_table(console, [Column("", positions)], Column("", descriptions))


def _noun_for(audit: Audit, kind: FindingKind) -> str:
    if kind is FindingKind.FAILED:
        return "failure"
    return f"{kind.value} {'value' if audit.program.gives_scores else 'move'}"


def _describe_finding(audit: Audit, finding: Finding) -> list[str]:
    """Return the lines that stand beside a finding's position."""
    notation, state = audit.history.notation, finding.state
    mover = notation.mover(state)
    if finding.kind is FindingKind.FAILED:
        return [f"{mover} failed: {finding.error}", *_real_game_sentence(audit, state)]
    if finding.score is not None:
        outcome = words.outcome(notation, audit.engine.value(state), distance=None, ending=None)
        return [f"With {mover} to move, it gave {finding.score:g}.", f"The true result: {outcome}."]

    played = f"{mover} {notation.move_label(state, finding.move)}"
    best = commentary.list_moves(notation, state, finding.best_moves)
    judge = audit.depth_judge
    if judge:
        estimate = estimates.number(notation, judge.move_estimate(state, finding.move))
        best_estimate = estimates.number(notation, judge.best_estimate(state))
        return [f"{played} has estimate {estimate}.", f"Best is {best}, with {best_estimate}."]

    judgement = f"{played} is {finding.kind.value}"
    if finding.kind is FindingKind.WRONG:
        reason = notation.reason(state, finding.move, audit.engine.quick_value)
        if reason:
            judgement += f": {reason}"
    return [f"{judgement}.", " ".join([f"Best is {best}.", *_real_game_sentence(audit, state)])]


def _real_game_sentence(audit: Audit, state: AnyState) -> list[str]:
    """Return one sentence if a game that the program plays can reach the position, or else []."""
    return ["This can happen in a real game."] if audit.is_in_own_play(state) else []


def _describe_cost(cost: SearchCost) -> str:
    sentences = []
    if cost.calls:
        sentences.append(
            f"Its first move takes {count(cost.calls, 'call')} of its search. Plain minmax visits "
            f"{cost.minmax_vertices:,} vertices there, and alpha-beta {cost.alphabeta_vertices:,}."
        )
    # `prunes` is None if we could not tell.
    if cost.prunes is False:
        sentences.append("Its search prunes nothing.")
    return " ".join(sentences)
