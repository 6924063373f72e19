"""Inputs as people bring them, each with its right result."""

import pytest

from tests.helpers import check_case, shared_cases


@pytest.mark.parametrize("case", shared_cases("misreads.json"))
def test_what_could_be_misread(case):
    check_case(case)


@pytest.mark.parametrize("case", shared_cases("trees.json"))
def test_trees_from_courses(case):
    check_case(case)


@pytest.mark.parametrize("case", shared_cases("programs.json"))
def test_what_programs_print(case):
    check_case(case)


@pytest.mark.parametrize("case", shared_cases("as-written.json"))
def test_nothing_that_was_written_is_dropped(case, nodes_for_seconds):
    """The value of every move is out of reach in some of these."""
    check_case(case | {"args": [*case.get("args", []), "--time-limit", "3000"]})
