"""Write the report of one program as JSON, or as a row of CSV.

Scripts rely on these fields, and docs/reference.md lists them. Add new CSV columns at the end.

A *finding* is a position in which the program did not make a best move. Its kind is "wrong" if the
move gives a worse result, "slow" if the move only wins later or loses sooner, and "failed" if the
program gave no legal move. The report has a count for each kind.

A *defeat* is a whole game in which the program gets a worse result than best play gives. The
*culprit* is the function to blame. A *pattern* is a well-known bug that fits the program's moves,
such as always taking the first free cell. JSON lists the patterns under "behaves_like".
"""

import json
from math import isfinite

from minmax_cli.audit.causes import describe_pattern
from minmax_cli.audit.judge import Audit, Finding, FindingKind
from minmax_cli.audit.report import Report
from minmax_cli.engine.values import as_number, for_json
from minmax_cli.ui.output import csv_row, escape_formula

CSV_COLUMNS = [
    "program", "function", "sides", "begins", "positions", "wrong", "slow", "failed", "beaten",
    "culprit", "line", "error", "search_calls", "prunes",
]  # fmt: skip


def _csv_columns(has_depth: bool) -> list[str]:
    return [*CSV_COLUMNS, "depth"] if has_depth else CSV_COLUMNS


def csv_header(has_depth: bool) -> str:
    return csv_row(_csv_columns(has_depth))


def report_as_json(report: Report, **first_fields: object) -> str:
    """Return the report as one line of JSON, which begins with any fields given as keywords."""
    audit, notation = report.audit, report.history.notation
    causes, cost = report.causes, report.cost
    patterns = []
    if causes.pattern:
        patterns.append({"fault": causes.pattern, "detail": describe_pattern(causes, audit)})
    who_begins = notation.player(report.first_player)
    fields = first_fields | {
        "positions": audit.judged_count,
        **_counts_by_kind(audit),
        "beaten_by": _moves_of_defeat(audit),
        "beaten_as": notation.player(audit.defeat.side) if audit.defeat else None,
        "behaves_like": patterns,
        "findings": [_finding_fields(audit, each) for each in audit.findings_by_importance()],
        "checked": "values" if audit.program.gives_scores else "moves",
        "sides": [{"side": notation.player(side), "begins": who_begins} for side in audit.sides],
        "culprit": _culprit_fields(report),
        "other_order": _other_order_fields(report),
        "search_calls": cost.calls if cost else None,
        "prunes": cost.prunes if cost else None,
    }
    if audit.depth_judge:
        fields |= {"estimated": True, "depth": audit.depth_judge.depth}
    return json.dumps(fields) + "\n"


def error_as_json(program: str, error: str) -> str:
    return json.dumps({"program": program, "error": error}) + "\n"


def _counts_by_kind(audit: Audit) -> dict[str, int]:
    """Return the fields "wrong", "slow" and "failed"."""
    return {kind.value: audit.count(kind) for kind in FindingKind}


def _moves_of_defeat(audit: Audit) -> list[str] | None:
    if not audit.defeat:
        return None
    return list(map(audit.history.notation.move, audit.defeat.history.moves))


def _finding_fields(audit: Audit, finding: Finding) -> dict[str, object]:
    notation, state = audit.history.notation, finding.state
    fields: dict[str, object] = {
        "position": notation.position(state),
        "turn": notation.player(audit.game.turn(state)),
        "move": None if finding.move is None else notation.move(finding.move),
        "kind": finding.kind.value,
        "best": list(map(notation.move, finding.best_moves)),
        # The program's *own play* is the set of positions that a real game against it can reach.
        "reached": audit.is_in_own_play(state),
    }
    if audit.program.gives_scores:
        is_finite = finding.score is not None and isfinite(finding.score)
        fields["gave"] = finding.score if is_finite else None
        fields["value"] = as_number(audit.engine.value(state))
    judge = audit.depth_judge
    if judge and finding.kind is FindingKind.WRONG:
        fields["estimate"] = for_json(as_number(judge.move_estimate(state, finding.move)))
        fields["best_estimate"] = for_json(as_number(judge.best_estimate(state)))
    if finding.error:
        fields["error"] = finding.error
    return fields


def _culprit_fields(report: Report) -> dict[str, object] | None:
    culprit = report.causes.culprit
    if not culprit:
        return None
    # JSON has no infinity, so this round trip turns an infinite score into the text "Infinity".
    returned = json.loads(json.dumps(culprit.returned, skipkeys=True), parse_constant=str)
    return {
        "function": culprit.function,
        "position": report.history.notation.position(culprit.state),
        "returned": returned,
        # `culprit.line` is the line of source code at which the function returned. It is 0 if the
        # function never returned. CSV keeps that 0, but JSON has null.
        "line": culprit.line or None,
    }


def _other_order_fields(report: Report) -> dict[str, object] | None:
    """Describe the second audit, in which the other player moves first, if there was one."""
    other = report.other_order
    if other is None:
        return None
    other_player = -report.first_player  # A player is +1 or -1.
    return {
        "begins": report.history.notation.player(other_player),
        "positions": other.judged_count,
        "wrong": other.count(FindingKind.WRONG),
        "failed": other.count(FindingKind.FAILED),
        "beaten_by": _moves_of_defeat(other),
    }


def report_as_csv(program: str, report: Report) -> str:
    audit, notation = report.audit, report.history.notation
    culprit, cost = report.causes.culprit, report.cost
    # A column that gets no value here is left empty. `json.dumps` writes a bool as true or false.
    cells: dict[str, object] = {
        "program": escape_formula(program),
        "function": escape_formula(audit.program.name),
        "sides": " ".join(map(notation.player, audit.sides)),
        "begins": notation.player(report.first_player),
        "positions": audit.judged_count,
        **_counts_by_kind(audit),
    }
    if audit.depth_judge:
        cells["depth"] = audit.depth_judge.depth
    else:
        # Only an audit without --depth looks for a defeat, because even a correct depth-limited
        # search can lose.
        cells["beaten"] = json.dumps(audit.defeat is not None)
    if culprit:
        cells |= {"culprit": culprit.function, "line": culprit.line}
    if cost:
        cells["search_calls"] = cost.calls
        if cost.prunes is not None:
            cells["prunes"] = json.dumps(cost.prunes)
    return csv_row(map(cells.get, _csv_columns(audit.depth_judge is not None)))


def error_as_csv(program: str, error: str, has_depth: bool) -> str:
    cells = {"program": escape_formula(program), "error": escape_formula(error)}
    return csv_row(map(cells.get, _csv_columns(has_depth)))
