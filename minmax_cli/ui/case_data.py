"""Convert the answer for a tree with an unknown leaf to plain data, for JSON and for Python.

With --unknown, a leaf's payoff is a letter such as x. The answer then has one *case* for each range
of x.

The names of the fields are public: they are the JSON keys of the commands `minmax value` and
`minmax tree`.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import inf

from minmax_cli.engine.cases import Case
from minmax_cli.engine.notation import AnyNotation
from minmax_cli.engine.values import as_number


@dataclass(frozen=True, kw_only=True)
class CaseOfUnknown:
    """A range of a tree's unknown leaf x, in which the value is `slope * x + offset`."""

    #: The ends of the range. An end is None if the range goes on for ever in that direction.
    low: float | None
    low_included: bool
    high: float | None
    high_included: bool
    #: These two are always numbers. Their type allows None only to match what `as_number` returns.
    slope: float | None
    offset: float | None
    #: The best moves at the root.
    best: tuple[str, ...]
    #: The leaves that alpha-beta prunes. None if alpha-beta was not asked for.
    pruned: tuple[str, ...] | None = field(default=None, repr=False)

    def json_fields(self) -> dict[str, object]:
        """Return the fields for `json.dumps`. `pruned` is left out if it was not asked for."""
        fields = dict(vars(self))
        if self.pruned is None:
            del fields["pruned"]
        return fields


def cases_as_data(notation: AnyNotation, cases: Sequence[Case]) -> tuple[CaseOfUnknown, ...]:
    """Convert the engine's ranges of an unknown to plain numbers and the user's notation."""
    return tuple(_build_case(notation, case) for case in cases)


def _build_case(notation: AnyNotation, case: Case) -> CaseOfUnknown:
    slope, offset = case.formula
    return CaseOfUnknown(
        low=None if case.low == -inf else as_number(case.low),
        low_included=case.low_included,
        high=None if case.high == inf else as_number(case.high),
        high_included=case.high_included,
        slope=as_number(slope),
        offset=as_number(offset),
        best=tuple(map(notation.move, case.best)),
        pruned=None if case.pruned is None else tuple(map(notation.position, case.pruned)),
    )
