"""PNG, PDF, slides and class sets, read back by other people's code."""

import re
import struct
import sys
from xml.etree import ElementTree

import pytest
from pypdf import PdfReader

from tests.helpers import ROOT, data, out, refusal, run, vertices

A4, LETTER = (595.3, 841.9), (612, 792)


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def pages(line, *more):
    pytest.importorskip("typst", exc_type=ImportError)
    out(f"tree -o out.pdf {line}", *more)
    return PdfReader("out.pdf").pages


def text_of(page):
    return " ".join(page.extract_text().split())


def svg(line, *more):
    return ElementTree.fromstring(out(f"tree --format svg {line}", *more))


def test_a_png_is_sharp_on_a_slide(tmp_path):
    pytest.importorskip("typst", exc_type=ImportError)
    out("tree [[3,12],[2,4]] -o tree.PNG")
    content = (tmp_path / "tree.PNG").read_bytes()
    assert content.startswith(b"\x89PNG")
    assert struct.unpack(">I", content[16:20])[0] >= 1920


def test_a_name_stays_text():
    name = '#panic("x") <b> $y$'
    [page] = pages("", f"max('{name}': 1, 2)")
    assert name.replace(" ", "") in text_of(page).replace(" ", "")


def test_slides_join_what_is_said_in_one_breath():
    line = "--random 1 --alpha-beta --show steps"
    slides = pages(line)
    assert (len(data(f"tree {line}")["steps"]), len(slides)) == (46, 23)
    assert "M is worth 12. At F, α rises to 12. Now α ≥ β, so N is pruned." in text_of(slides[5])
    assert out(f"tree {line} --format tikz").count(r"\begin{tikzpicture}") == 23


@pytest.mark.parametrize("more", ["--show blank", "--alpha-beta", "--bare"])
def test_a_class_set_has_each_seeds_own_tree_on_a_page_that_prints(more):
    for seed, page in zip(range(9, 12), pages(f"--random 9-11 {more}"), strict=True):
        assert f"seed {seed}." in text_of(page)
        tree = vertices(data(f"tree --random {seed}")["root"])
        assert {str(vertex["value"]) for vertex in tree} <= set(re.findall(r"\d+", text_of(page)))
        short, long = sorted([page.mediabox.width, page.mediabox.height])
        assert all(short <= paper[0] and long <= paper[1] for paper in (A4, LETTER))


def test_a_class_set_in_latex():
    assert re.findall(r"seed (\d)\.}", out("tree --random 1-3 --bare --format tikz")) == list("123")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("tree --random 1-30", "class set"),
        ("tree --random 1-30 -o a.svg", "class set"),
        ("tree --random 1-3 --show steps -o a.tex", "class set"),
        ("value --random 1-30", "class set"),
        ("tree --random 30-1 -o a.tex", "FIRST-LAST"),
        ("tree --random 1-9999999999 -o a.tex", "500 pages"),
        ("tree --show steps -o a.png", "pdf"),
        ("tree --levels 6 -o a.png", "PNG"),
    ],
)
def test_what_cannot_be_written_is_refused(line, cause, tmp_path):
    assert cause in refusal(line)
    assert list(tmp_path.iterdir()) == []


def test_without_the_extra_the_line_that_installs_it_is_given(monkeypatch):
    monkeypatch.setitem(sys.modules, "typst", None)
    assert "pip install" in refusal("tree -o tree.pdf").splitlines()[-1]
    assert run("tree -o tree.svg").exit_code == 0


def test_a_tree_that_fits_a_slide_stands_upright():
    figure = svg("X.O/.X./..O --levels all --keep wins")
    assert int(figure.get("width")) > int(figure.get("height"))


def test_the_marks_and_the_line_have_colours_of_their_own():
    drawn = list(svg("--symmetry").iter())
    marks = [{e.get("stroke") for e in drawn if e.get("class") == mark} for mark in "XO"]
    line = {e.get("stroke") for e in drawn if e.get("stroke-width") == "2.6"}
    assert len(marks[0] | marks[1] | line | {"#000"}) == 4


def test_a_label_has_no_space_that_a_browser_would_drop():
    figure = svg("--levels 1 --game", ROOT / "docs" / "games" / "hexapawn.py")
    lines = [e.text for e in figure.iter() if "monospace" in e.get("font-family", "")]
    assert len(lines) > 1
    assert " " not in "".join(lines)
