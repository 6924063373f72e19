"""An audit as JSON."""

import json
from math import isfinite

from minmax_cli.analysis.audit.judge import Audit, Finding, Flaw
from minmax_cli.core.values import as_number


def audit_json(audit: Audit) -> str:
    notation, defeat = audit.history.notation, audit.defeat
    fields: dict[str, object] = {"positions": audit.positions}
    fields |= {kind.value: audit.count(kind) for kind in Flaw}
    fields["beaten_by"] = defeat and list(map(notation.move, defeat.game.moves))
    fields["beaten_as"] = defeat and notation.player(defeat.side)
    fields["behaves_like"] = [fault._asdict() for fault in audit.behaves_like]
    fields["findings"] = [_fields(audit, finding) for finding in audit.simplest()]
    fields["checked"] = "values" if audit.program.gives_values else "moves"
    return json.dumps(fields) + "\n"


def _fields(audit: Audit, finding: Finding) -> dict[str, object]:
    notation, state, gave = audit.history.notation, finding.state, finding.gave
    fields: dict[str, object] = {
        "position": notation.position(state),
        "turn": notation.player(audit.game.turn(state)),
        "move": None if finding.move is None else notation.move(finding.move),
        "kind": finding.kind.value,
        "best": list(map(notation.move, finding.best)),
        "reached": audit.reached(state),
    }
    if audit.program.gives_values:
        fields["gave"] = gave if gave is not None and isfinite(gave) else None
        fields["value"] = as_number(audit.engine.value(state))
    return fields | ({"error": finding.error} if finding.error else {})
