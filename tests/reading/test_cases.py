"""Inputs as people bring them. Each gets its right result, or a refusal that the case allows."""

import json

import pytest

from tests.helpers import CASES, check_snapshot, has, run

FILES = "readings", "misreads", "trees", "programs", "as-written"


def outcome(case):
    """The refusal, or nothing if the answer is the one wanted."""
    args = [*(["--file", "-"] if "text" in case else []), *case.get("args", [])]
    # The value of every move is out of reach in some of these.
    result = run("value --json --time-limit 3000", *args, typed=case.get("text", "").encode())
    found = list(map(json.loads, result.stdout.splitlines()))
    if found and "want" in case and has(found if "--batch" in args else found[0], case["want"]):
        return ""
    assert "refuse" in case, result.output
    answered = zip(found, case.get("want", []), strict=False)
    assert result.exit_code == (1 if found else 2)
    assert all("error" in row or has(row, wanted) for row, wanted in answered)
    return f"{case['kind']} ({case['refuse']})\n{result.stderr}\n"


@pytest.mark.parametrize("name", FILES)
def test_each_case_is_answered_rightly_or_its_cause_is_named(name, nodes_for_seconds, posix_shell):
    cases = json.loads((CASES / f"{name}.json").read_text(encoding="utf-8"))
    check_snapshot(f"refusals-{name}", "".join(map(outcome, cases)))
