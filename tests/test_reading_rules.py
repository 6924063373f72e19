"""Each named rule of the readers has an example, which it alone makes readable."""

import pytest

from minmax_cli import InputError, analyze
from minmax_cli.games.written import markup as tree_markup
from minmax_cli.games.written import weighted
from minmax_cli.reading.board import markup, wrapping
from minmax_cli.reading.board.columns import find_cells
from minmax_cli.reading.board.doubts import Doubt
from minmax_cli.reading.board.reader import read_board
from minmax_cli.reading.board.rows import find_rows
from tests.helpers import run

BOARD = ["X.O", ".X.", "..O"]


def by_name(rules):
    return pytest.mark.parametrize("rule", rules, ids=lambda rule: rule.name)


def board_in(text):
    try:
        return read_board(text, None).rows
    except InputError:
        return None


def tree_in(text):
    try:
        analysis = analyze(text, game="tree")
    except InputError:
        return None
    return analysis.value, len(analysis.moves)


@by_name([*markup.WRAPPED_CELLS, *markup.MARKUP])
def test_a_rewrite_of_a_board(rule, monkeypatch):
    assert board_in(rule.example) == BOARD
    for name in "WRAPPED_CELLS", "MARKUP":
        monkeypatch.setattr(wrapping, name, [r for r in getattr(markup, name) if r is not rule])
    assert board_in(rule.example) != BOARD


@by_name(tree_markup.REWRITES)
def test_a_rewrite_of_a_tree(rule, monkeypatch):
    right = (10.5, 2) if "0.25" in rule.example else (3, 2)
    assert tree_in(rule.example) == right
    monkeypatch.setattr(tree_markup, "REWRITES", [r for r in tree_markup.REWRITES if r is not rule])
    assert tree_in(rule.example) != right


@by_name(weighted.SPELLINGS)
def test_a_spelling_of_probabilities(rule, monkeypatch):
    assert tree_in(rule.example) == (10.5, 2)
    monkeypatch.setattr(weighted, "SPELLINGS", [r for r in weighted.SPELLINGS if r is not rule])
    assert tree_in(rule.example) != (10.5, 2)


@by_name([doubt for doubt in Doubt if doubt is not Doubt.EMPTY_CELLS_DIFFER])
def test_a_doubt_arises_in_its_example(rule):
    _weight, example = rule.value
    assert any(rule in cut.doubts for rows in find_rows(example) for cut in find_cells(rows, 3))


def test_empty_cells_that_differ_are_noted():
    _weight, example = Doubt.EMPTY_CELLS_DIFFER.value
    assert "Read '.' and '-' as empty cells" in run("value", example).stderr


@pytest.mark.parametrize(
    "text", ["[[3,12,8],[2,4,6],[14,5,2]]", "A\n  B: 3 12\n  C: 2 4", '{"B": [3, 12], "C": [2, 4]}']
)
def test_a_tree_that_is_no_board_needs_no_game(text):
    result = run("value -q", text)
    assert (result.stdout, "as a written tree" in result.stderr) == ("3\n", True)


@pytest.mark.parametrize(
    "text", ["[[1,0,0],[0,3,0],[0,0,2]]", "[5,1,9]", "[[1,2,3],[4,5,6],[7,8,8]]", "[X,O,4]", "12"]
)
def test_what_may_be_a_mistyped_board_is_no_tree(text):
    assert run("value", text).exit_code == 2
