"""What an audit has found, in words."""

from minmax_cli.analysis.audit.judge import Audit, Finding, Flaw
from minmax_cli.picture import commentary, words


def first_fault(audit: Audit, finding: Finding) -> str:
    """While the audit is still running, and so before its own play is known."""
    position = words.on_one_line(audit.history.notation, finding.state)
    return f"at {position}, {_what_happened(audit, finding, '')}."


def about_finding(audit: Audit, finding: Finding) -> str:
    return _what_happened(audit, finding, " (its own play)" if audit.reached(finding.state) else "")


def _what_happened(audit: Audit, finding: Finding, own: str) -> str:
    notation, state = audit.history.notation, finding.state
    mover, best = (
        notation.player(audit.game.turn(state)),
        commentary.some_moves(notation, state, finding.best),
    )
    if finding.kind is Flaw.FAILED:
        return f"{mover} failed{own}: {finding.error}"
    if finding.gave is not None:
        outcome = words.outcome(notation, audit.engine.value(state), None, None)
        return f"with {mover} to move it gave {finding.gave:g}, and the result is: {outcome}"
    reason = (
        notation.reason(state, finding.move, audit.engine.quick_value)
        if finding.kind is Flaw.WRONG
        else ""
    )
    played = f"{mover} {notation.move_label(state, finding.move)} is {finding.kind.value}{own}"
    return f"{played}{': ' if reason else ''}{reason}; best is {best}"
