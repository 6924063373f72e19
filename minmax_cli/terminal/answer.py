"""The screen of `value`: the answer, every move, the line of play, and a review of the game."""

import sys
from collections import Counter
from collections.abc import Container, Iterator
from itertools import groupby
from math import inf
from typing import Any

from minmax_cli.analysis.findings import Findings
from minmax_cli.core.notation import AnyNotation
from minmax_cli.core.setup import Setup
from minmax_cli.core.values import CHANCE, Value, sign
from minmax_cli.picture import verdicts, words
from minmax_cli.terminal.blocks import (
    LEAST_REMARK,
    Block,
    beside,
    block_width,
    flow,
    pad,
    table,
    with_remarks,
)
from minmax_cli.terminal.boards import Pieces, large_board, pieces_of, small_board
from minmax_cli.terminal.screen import Screen

BEST = "*"
LARGE = 36  # with more moves than this, a row names only a few of its own
MOST_NAMED = 10
MOST_ROWS = 16  # with more moves than this, those of one outcome share a row


def headline(screen: Screen, findings: Findings) -> Iterator[str]:
    text = verdicts.answer(findings)
    for line in screen.prose(text):
        yield screen.paint_value(line, findings.value, "bold")


def details(screen: Screen, findings: Findings, distance_told: bool) -> Iterator[str]:
    notation = findings.setup.notation
    value = findings.value
    if value and findings.distance and not distance_told and not notation.game.is_score(value):
        yield f"{words.outcome(notation, value, findings.distance)}."
    yield from screen.prose(rules) if (rules := notation.rules()) else ()
    yield ""
    yield from position_and_moves(screen, findings)
    if findings.expectations:
        yield from ["", screen.paint("Expectations", "bold")]
        for path, (state, values) in findings.expectations.items():
            working = verdicts.expectation(notation, state, values, screen.glyphs.signs)
            yield from screen.prose(f"{notation.vertex_name(state, path)}: {working}")
    if findings.line:
        yield from ["", screen.paint("Minmax line of play", "bold")]
        yield from flow(line_of_play(screen, notation, findings.line), screen.width, 2)
    if findings.setup.moves:
        yield from ["", screen.paint("The moves played", "bold")]
        yield from _review(screen, findings)


def position(
    screen: Screen, setup: Setup, notes: dict[int, str] | None = None, marks: int = 0
) -> Block:
    """The board with that many of its last moves marked, or else a diagram or a line."""
    notation = setup.notation
    if notation.grid(setup.state):
        played = list(zip(setup.states, setup.moves, strict=False))[::-1][:marks]
        marked = {notation.cell(state, move) for state, move in played}
        return large_board(screen, pieces_of(setup), notes or {}, marked=marked)
    if diagram := notation.diagram(setup.state, screen.width):
        return [line.rstrip() for line in screen.verbatim(diagram)]
    return list(screen.prose(f"Position: {words.position(notation, setup.state)}"))


def position_and_moves(screen: Screen, findings: Findings, marks: int = 0) -> Block:
    """Every move's value: on the board itself, and ranked."""
    if not findings.move_values:
        return position(screen, findings.setup, marks=marks)
    notation, noted = findings.setup.notation, findings.moves
    if len(noted) > LARGE:  # then the commonest value would only hide the moves that matter
        [(usual, _)] = Counter(map(findings.move_values.get, noted)).most_common(1)
        noted = [m for m in noted if findings.move_values.get(m) != usual or findings.best.get(m)]
    notes = {
        cell: pad(_value(screen, findings, move), 2, ">")
        + (BEST if findings.best.get(move) else " ")
        for move in noted
        if (cell := notation.cell(findings.setup.state, move)) is not None
    }
    picture, ranking = position(screen, findings.setup, notes, marks), _ranking(screen, findings)
    if notes and block_width(picture) + 4 + block_width(ranking) <= screen.width:
        return beside([picture, ["", *ranking]], 4)
    theory = findings.setup.notation.theory(findings.setup.state)
    return [*picture, *(screen.prose(theory) if theory else ()), "", *ranking]


def _value(screen: Screen, findings: Findings, move: Any) -> str:
    value = findings.move_values.get(move)
    text = words.number(findings.setup.notation, value)
    return screen.paint_value(text, value, "bold" if findings.best.get(move) else "")


def _ranking(screen: Screen, findings: Findings) -> list[str]:
    notation, state, game = findings.setup.notation, findings.setup.state, findings.setup.game
    mover = game.turn(state)

    def rank(move: Any) -> tuple[bool, Value, float]:
        value, distance = findings.move_values.get(move), findings.move_distances.get(move)
        if value is None:  # which is better than a certain loss
            return not findings.best.get(move), game.top_payoff - 0.5, inf
        hurry = sign(mover * value) if game.distance_breaks_ties else 0
        return not findings.best.get(move), -mover * value, hurry * distance if distance else inf

    def label(move: Any) -> str:
        if mover == CHANCE:
            return f"{notation.move_label(state, move)}, p={notation.probability(state, move)}"
        return notation.move_label(state, move) + (BEST if findings.best.get(move) else "")

    ranked = list(findings.moves) if mover == CHANCE else sorted(findings.moves, key=rank)
    groups = [[move] for move in ranked]
    if len(ranked) > MOST_ROWS and notation.names_moves and mover != CHANCE:
        groups = [list(group) for _, group in groupby(ranked, rank)]
    rows, reasons = [["Move", "Value", "Outcome"]], []
    names_width = max(8, min(24, screen.width - 32))
    for group in groups:
        value, distance = findings.move_values.get(group[0]), findings.move_distances.get(group[0])
        names = ", ".join(map(label, group))
        if len(group) > MOST_NAMED and len(ranked) > LARGE:
            names = f"{', '.join(map(label, group[:2]))} and {len(group) - 2:,} others"
        first, *more = screen.prose(names, width=names_width)
        outcome = screen.paint_value(words.outcome(notation, value, distance), value)
        rows += [[first, _value(screen, findings, group[0]), outcome]]
        rows += [[line, "", ""] for line in more]
        why = notation.reason(state, group[0], findings.engine.quick_value)
        is_shared = all(
            notation.reason(state, move, findings.engine.quick_value) == why for move in group[1:]
        )
        reasons += [why if is_shared else "", *[""] * len(more)]
    lines = table(rows, "<><", screen.width)
    if any(reasons) and len(lines) == len(rows):
        has_room = screen.width - block_width(lines) >= LEAST_REMARK + 2
        lines = with_remarks(screen, lines, ["Why" if has_room else "", *reasons])
    heading, *body = lines
    key = screen.prose(f"{BEST} best", "dim") if any(findings.best.values()) else ()
    return [screen.paint(heading, "bold"), *body, *key]


def line_of_play(
    screen: Screen,
    notation: AnyNotation,
    line: list[tuple[Any, Any]],
    mistakes: Container[int] = (),
) -> Iterator[Block]:
    """A block for each move, from 1, with the position after it."""
    game = notation.game
    for number, (state, move) in enumerate(line, 1):
        child, mover = game.result(state, move), game.turn(state)
        caption = screen.safe(f"{notation.player(mover)} {notation.move(move)}")
        caption = screen.paint_value(caption, mover)
        if grid := notation.grid(child):
            spacing = " " if 2 * len(grid[0]) + 10 < screen.width else ""
            pieces = Pieces(grid, notation.owners, notation.cell(state, move))
            picture = small_board(screen, pieces, spacing=spacing)
        elif "\n" in (label := notation.label(child)):
            picture = screen.verbatim(label.split("\n"))
        else:
            picture = list(screen.prose(words.position(notation, child), width=20))
        after = screen.glyphs.arrow
        if number == len(line):
            ending = words.result(notation, child) if game.is_leaf(child) else "chance moves"
            after = screen.paint_value(
                ending, game.winner(child) if game.is_leaf(child) else 0, "bold"
            )
        step = [
            caption,
            *picture,
            *([screen.paint("mistake", "bold")] if number in mistakes else []),
        ]
        beneath = [""] * ((len(picture) + 1) // 2) + [after]
        fits = block_width(step) + 2 + block_width(beneath) <= screen.width
        yield beside([step, beneath], 2) if fits else [*step, after]


def _review(screen: Screen, findings: Findings) -> Iterator[str]:
    setup = findings.setup
    notation = setup.notation
    rows = [["", "Move", "Value"]]
    for number, move in enumerate(setup.moves, 1):
        state, value = setup.states[number - 1], findings.history.get(number)
        mover = notation.player(setup.game.turn(state))
        rows.append(
            [
                f"{number}.",
                screen.safe(f"{mover} {notation.move(move)}"),
                screen.paint_value(words.number(notation, value), value),
            ]
        )
    remarks = ["", *(verdicts.remark(findings, number) for number in range(1, len(rows)))]
    yield from with_remarks(screen, table(rows, "><>", sys.maxsize), remarks)
    for sentence in verdicts.review(findings, "The players"):
        yield from screen.prose(sentence)
