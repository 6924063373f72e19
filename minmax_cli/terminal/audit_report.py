"""The screen of `audit`: the verdict, the game that shows it, the likely cause, and the details."""

from collections.abc import Iterator

from rich.console import Group, RenderableType

from minmax_cli.analysis.audit.judge import Audit, Flaw
from minmax_cli.core.history import History
from minmax_cli.core.text import count, either
from minmax_cli.core.values import Player
from minmax_cli.picture import commentary, words
from minmax_cli.picture.findings import about_finding
from minmax_cli.terminal.console import ThemedConsole
from minmax_cli.terminal.line_of_play import line_of_play
from minmax_cli.terminal.tables import Column, fitted_table

FEW = 5  # failing positions


def draw_audit(console: ThemedConsole, audit: Audit) -> Iterator[RenderableType]:
    notation = audit.history.notation
    sides = either(map(notation.player, audit.sides), "and")
    yield console.text(f"{audit.program.name} {_verdict(audit)}.", "strong")
    plays = f"It plays {sides}."
    if audit.program.gives_values:
        plays = f"Its values are checked with {sides} to move, and no choice of a move is."
    about = [plays, audit.program.description, *words.unusual_rules(notation)]
    if audit.at_random:
        about.append("It chooses at random, and is judged on the moves seen.")
    yield console.text(" ".join(filter(None, about)))
    if audit.defeat:
        yield Group("", *_defeat(console, audit, *audit.defeat))
    for fault in audit.behaves_like:
        yield Group("", console.text(f"It behaves like {fault.fault}. {fault.detail}"))
    yield Group("", console.text(_counts(audit)))
    if findings := audit.simplest()[:FEW]:
        yield Group("", console.text("The simplest failing positions", "strong"))
        positions = [console.text(words.on_one_line(notation, each.state)) for each in findings]
        remarks = [console.text(about_finding(audit, each)) for each in findings]
        yield fitted_table(console, [Column("", positions)], Column("", remarks))


def _verdict(audit: Audit) -> str:
    wrong, slow, failed = map(audit.count, Flaw)
    if audit.program.gives_values:
        return _verdict_on_values(audit)
    if audit.defeat:
        return "can be beaten"
    if failed:
        return "does not always give a legal move"
    if audit.positions != audit.total:
        return "plays some positions wrongly" if wrong else "made no wrong move where it was tried"
    if any(f.kind is Flaw.WRONG and audit.reached(f.state) for f in audit.findings.values()):
        return "gives away value in its own play"
    if wrong:
        return "cannot be beaten from the start, but plays other positions wrongly"
    if slow:
        return "cannot be beaten, but does not always win soonest or hold out longest"
    return "passes: every move is a best one"


def _verdict_on_values(audit: Audit) -> str:
    if audit.count(Flaw.WRONG):
        return "gives some positions the wrong value"
    if audit.count(Flaw.FAILED):
        return "does not always give a value"
    tried = "" if audit.positions == audit.total else " where it was tried"
    return f"passes: every value is right{tried}"


def _defeat(
    console: ThemedConsole, audit: Audit, side: Player, game: History
) -> Iterator[RenderableType]:
    notation, played = game.notation, game.played
    mistakes = [
        number
        for number, (state, _) in enumerate(played, 1)
        if state in audit.findings
        and game.game.turn(state) == side
        and audit.findings[state].kind is Flaw.WRONG
    ]
    yield line_of_play(console, notation, played, mistakes)
    yield ""
    for number in mistakes:
        state, move = played[number - 1]
        before, after = (
            words.number(notation, audit.engine.value(s))
            for s in game.states[number - 1 : number + 1]
        )
        best = commentary.some_moves(notation, state, audit.findings[state].best)
        yield console.text(
            f"Move {number}, {notation.player(side)} {notation.move_label(state, move)}, took the "
            f"value from {before} to {after}. Best was {best}."
        )


def _counts(audit: Audit) -> str:
    kinds = ", ".join(f"{audit.count(kind):,} {kind.value}" for kind in Flaw)
    sentence = f"{count(audit.positions, 'position')}: {kinds}."
    if audit.total is None:
        sentence += (
            " The game is too large to list, so these are a fixed sample of the positions that "
            "can be proved, and no game against it was played."
        )
    if audit.stopped:
        of = "" if audit.total is None else f" of {audit.total:,}"
        sentence += f" The audit stopped after these{of}, as {audit.stopped}."
    return sentence
