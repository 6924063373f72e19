"""Check the file that `minmax tree -o lesson.html` writes. These tests need no browser."""

import json
import re
from html import unescape

import pytest

from minmax_cli import draw
from tests.helpers import error_of, output_of, run
from tests.tree.web.reading import HOMEWORK


def page_data(html):
    return json.loads(re.search('type="application/json">(.*?)</script>', html)[1])


def test_the_ending_and_the_format_write_the_same_page(tmp_path):
    output_of(f"tree {HOMEWORK} -o", tmp_path / "lesson.html")
    printed = output_of(f"tree {HOMEWORK} --format html")
    assert printed.startswith("<!DOCTYPE html>")
    assert (tmp_path / "lesson.html").read_text(encoding="ascii") == printed


def test_the_scripts_and_the_style_survive_being_written_as_ascii():
    """A browser does not decode a reference such as &#945; inside <script> or <style>."""
    code = re.findall(r"(?s)<(?:script|style)\b.*?</", output_of("tree --alpha-beta --format html"))
    assert len(code) > 3
    assert [part for part in code if "&#" in part] == []


@pytest.mark.parametrize(
    ("args", "kilobytes"), [("--random 1", 120), ("--random 1 --alpha-beta", 120), ("", 400)]
)
def test_a_page_is_small(args, kilobytes):
    assert len(output_of(f"tree {args} --format html")) <= 1000 * kilobytes


def test_a_vertex_whose_alpha_rises_many_times_keeps_the_page_small():
    """If every step redrew all of α's earlier numbers, this page would take megabytes."""
    html = output_of("tree --game tree --alpha-beta --format html", list(range(150)))
    assert len(html) < 600_000


def test_a_tree_that_is_too_large_is_rejected_with_the_levels_that_fit(tmp_path):
    message = error_of("tree --levels all -o", tmp_path / "lesson.html")
    assert "1,000 vertices" in message
    assert "--levels 4" in message
    assert list(tmp_path.iterdir()) == []


@pytest.mark.slow
def test_too_many_trees_are_rejected_with_the_number_that_fits():
    assert "It fits with 227 trees" in error_of("tree --random 1-300 --format html")


def test_a_layout_for_text_is_rejected():
    assert "text only" in error_of("tree --layout outline --format html")


def test_show_none_writes_no_answers():
    html = output_of("tree 'max(chance(1,2),chance(2,7))' --show none --format html")
    assert "4.5" not in html
    assert "4.5" in output_of("tree 'max(chance(1,2),chance(2,7))' --format html")


def test_values_that_were_not_proved_in_time_leave_only_the_figure(nodes_for_seconds):
    # The clock is read at the 64th node. That is past this limit, but within its grace period.
    result = run("tree --game connect4 --levels 2 --time-limit 63.5 --format html")
    [lesson] = page_data(result.stdout)["lessons"]
    assert (result.exit_code, lesson["slides"], lesson["exercise"]) == (3, [], None)
    assert ">?</text>" in result.stdout


def test_a_figure_can_be_saved_as_a_page(tmp_path):
    draw(HOMEWORK, alpha_beta=True, title="Week 4").save(tmp_path / "lesson.html")
    expected = output_of(f"tree {HOMEWORK} --alpha-beta --title 'Week 4' --format html")
    assert (tmp_path / "lesson.html").read_text() == expected


@pytest.mark.slow
@pytest.mark.parametrize(
    ("options", "types"),
    [
        ({}, {"image/svg+xml"}),
        ({"show": "steps"}, {"text/html"}),
        ({"show": "blank"}, {"text/html", "image/svg+xml"}),
        ({"show": "blank", "random": "1-3"}, {"text/html"}),
        ({"show": "steps", "levels": 6}, {"text/plain"}),
    ],
)
def test_what_a_notebook_is_given(options, types):
    assert set(draw(**options)._repr_mimebundle_()) == types


def test_a_notebook_is_given_the_whole_page():
    frame = draw(HOMEWORK, show="steps")._repr_mimebundle_()["text/html"]
    page = unescape(re.search('srcdoc="([^"]*)"', frame)[1])
    assert page == output_of(f"tree {HOMEWORK} --show steps --format html")


def test_a_huge_random_tree_is_rejected_with_the_levels_that_fit():
    command = "tree --random 1 --branching 40,40,40 --format html --levels"
    assert "--levels 2 " in error_of(command, "all")
    assert "<svg" in output_of(command, "2")
