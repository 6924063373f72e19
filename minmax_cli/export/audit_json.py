"""An audit as JSON."""

import json
from typing import Any

from minmax_cli.analysis.audit.judge import Audit


def audit_json(audit: Audit) -> str:
    notation, defeat = audit.history.notation, audit.defeat
    fields: dict[str, Any] = {"positions": audit.positions}
    fields |= {kind: audit.count(kind) for kind in ("wrong", "slow", "failed")}
    fields["beaten_by"] = defeat and list(map(notation.move, defeat.game.moves))
    fields["beaten_as"] = defeat and notation.player(defeat.side)
    fields["behaves_like"] = [fault._asdict() for fault in audit.behaves_like]
    fields["findings"] = [
        {
            "position": notation.position(finding.state),
            "turn": notation.player(audit.game.turn(finding.state)),
            "move": None if finding.error else notation.move(finding.move),
            "kind": finding.kind,
            "best": list(map(notation.move, finding.best)),
            "reached": audit.reached(finding.state),
        }
        | ({"error": finding.error} if finding.error else {})
        for finding in audit.simplest()
    ]
    return json.dumps(fields) + "\n"
