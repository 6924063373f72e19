"""Tests of SVG, DOT and TikZ. A test that runs Graphviz or LaTeX is skipped without that tool."""

import json
import random
import re
import shutil
import subprocess
from itertools import combinations, pairwise
from xml.etree import ElementTree

import pytest

from minmax_cli.engine.engine import create_engine
from minmax_cli.games.registry import set_up
from minmax_cli.games.tictactoe.notation import BoardNotation
from minmax_cli.tree.annotation import annotate
from minmax_cli.tree.figures.measures import CELL_SIZE
from minmax_cli.tree.figures.page import arrange, figure_page
from minmax_cli.tree.partial_tree import PartialTree
from minmax_cli.tree.picture import build_picture
from minmax_cli.tree.view import Layout, View
from minmax_cli.ui import words
from tests.helpers import ROOT, json_of, output_of, random_tree, spawn, vertices

SVG = "{http://www.w3.org/2000/svg}"
MARKUP = '<b>"a" & \\input{x} 50%_#$'
AWKWARD_NAMES = [MARKUP, "a name " * 12 + "ends", "Ünï 木 α", "]]> \\N &amp; -->", "[1]* ^^41 ~"]
TREE_WITH_AWKWARD_NAMES = ["--game", "tree", json.dumps(dict.fromkeys(AWKWARD_NAMES, (1, -2.5)))]
FIGURES = {
    "opening": ["--symmetry"],
    "endgame": ["X.O/.X./..O", "--keep", "wins", "-d", "all"],
    "nim": ["--game", "nim", "--symmetry"],
    "trace": [
        "--game",
        "tree",
        "[[3,12,8],[2,[4,1],6],[14,5,2]]",
        "--alpha-beta",
        "--order",
        "reversed",
    ],
    "4x4": ["XO../.X../..O./....", "-d", "1"],
    "2x2": ["--size", "2x2"],
    "estimates": ["--symmetry", "--eval", "aima", "--alpha-beta"],
    "names": [*TREE_WITH_AWKWARD_NAMES, "--alpha-beta"],
    "windows": ["--random", "7", "--alpha-beta", "--show", "windows", "--shapes", "triangles"],
    "chance": ["max(Long name: chance(0.7: min(9,10), 0.3: 1), chance(3, 12, 8))", "--bare"],
    "diagrams": ["--game", str(ROOT / "docs/games/hexapawn.py"), "-d", "2", "--alpha-beta"],
    "dice": ["--game", str(ROOT / "docs/games/dice.py"), "--moves", "1,roll", "-d", "2"],
    "two levels": [],
    "sideways": [
        "--size",
        "4x3",
        "--moves",
        "a1,b2,c3",
        "-d",
        "2",
        "--eval",
        "lines",
        "--alpha-beta",
    ],
    "one vertex": ["XXX/OO./..."],
}
every_figure = pytest.mark.parametrize("args", FIGURES.values(), ids=FIGURES)


def needs(tool):
    return pytest.mark.skipif(not shutil.which(tool), reason=f"{tool} is not installed")


def figure(format_name, args):
    return output_of("tree --format", format_name, *args)


def vertices_shown(args):
    plain = [arg for arg in args if arg not in ("--shapes", "triangles", "--bare")]
    return list(vertices(json_of("tree", *plain)["root"]))


def texts(svg):
    return [text.text or "" for text in svg.iter(f"{SVG}text")]


def run_tool(*command, text="", cwd=None):
    """Run a program that must succeed without a warning, and return its output."""
    done = subprocess.run(command, input=text.encode(), capture_output=True, cwd=cwd, check=False)
    assert (done.returncode, done.stderr) == (0, b""), done.stdout[-2000:]
    return done.stdout


@pytest.mark.slow
@every_figure
def test_each_format_has_every_vertex_and_edge(args):
    size = len(vertices_shown(args))
    groups = [g.get("class") for g in ElementTree.fromstring(figure("svg", args)).iter(f"{SVG}g")]
    assert (groups.count("vertex"), groups.count("edge")) == (size, size - 1)
    dot, tikz = figure("dot", args), figure("tikz", args)
    assert (
        len(re.findall(r"(?m)^    v\d+ \[", dot)) == len(re.findall(r"\(v\d+\) at", tikz)) == size
    )
    assert len(re.findall(r"v\d+ -> v\d+", dot)) == tikz.count("edge] (") == size - 1


def test_svg_is_self_contained():
    text = figure("svg", FIGURES["endgame"])
    svg = ElementTree.fromstring(text)
    assert svg.find(f"{SVG}title").text == "The game tree below X.O/.X./..O"
    assert svg.find(f"{SVG}rect").get("fill") == "#fff"
    assert not re.search("href|url\\(|@import|<image|<script", text)
    assert {"X (Max)", "O (Min)", "c2", "-1", "O wins", "draw"} <= set(texts(svg))


def test_max_is_a_square_min_a_circle_and_a_leaf_neither():
    svg = ElementTree.fromstring(figure("svg", ["--game", "tree", "[[1],2]"]))
    shapes = [g[0] for g in svg.iter(f"{SVG}g") if g.get("class") == "vertex"]
    assert [(shape.tag.removeprefix(SVG), "stroke" in shape.attrib) for shape in shapes] == [
        ("rect", True),
        ("circle", True),
        ("rect", False),
        ("rect", False),
    ]


NON_SQUARE_BOARD = ["XO../...X/....", "-d", "0"]


def test_each_mark_of_a_board_is_in_its_cell():
    marks = re.findall(
        r"\(([\d.]+),([\d.]+)\) node\[\w+] \{([XO])}", figure("tikz", NON_SQUARE_BOARD)
    )
    left, top = map(float, marks[0][:2])
    cells = [
        ((float(x) - left) / CELL_SIZE, (float(y) - top) / CELL_SIZE, mark) for x, y, mark in marks
    ]
    assert cells == [(0, 0, "X"), (1, 0, "O"), (3, 1, "X")]
    assert re.findall(r'size="10"[^>]*>(.)<', figure("dot", NON_SQUARE_BOARD)) == list(
        "XO     X    "
    )
    svg = figure("svg", NON_SQUARE_BOARD)
    (x1, y1), (x2, y2) = (map(float, at) for at in re.findall(r'"X" d="M(\S+) (\S+?)l', svg))
    assert (x2 - x1, y2 - y1) == (3 * CELL_SIZE, CELL_SIZE)


def test_svg_draws_marks_other_than_x_and_o(monkeypatch):
    monkeypatch.setattr(BoardNotation, "grid", lambda *_: ["R.", ".Y"])
    assert {"R", "Y"} <= set(texts(ElementTree.fromstring(figure("svg", ["-d", "0"]))))


def test_a_trace_shows_bounds_cuts_and_pruned_vertices():
    args = ["--game", "tree", "[[3,12,8],[2,4,6]]", "--alpha-beta"]
    svg, dot = (figure(format_name, args) for format_name in ("svg", "dot"))
    assert {"≤2", "4", "6"} <= set(texts(ElementTree.fromstring(svg)))
    assert svg.count('class="cut"') == dot.count("arrowhead=tee") == 2
    assert svg.count("stroke-dasharray") == 2


def test_names_are_escaped_in_every_format():
    svg = ElementTree.fromstring(figure("svg", TREE_WITH_AWKWARD_NAMES))
    assert all(name in " ".join(texts(svg)) for name in AWKWARD_NAMES)
    tikz, dot = figure("tikz", FIGURES["names"]), figure("dot", FIGURES["names"])
    assert not re.search(r"\\input|\^\^|50%|(?<!\\)&|_#", tikz)
    assert "[}U+6728" in tikz
    assert r"<b>\"a\" &amp; \\input{x}" in dot
    assert (tikz + dot).isascii()


@pytest.mark.parametrize("format_name", ["svg", "dot", "tikz"])
@pytest.mark.slow
def test_the_same_input_gives_the_same_bytes(format_name):
    runs = [
        spawn("tree --format", format_name, *FIGURES["names"], env={"PYTHONHASHSEED": s})
        for s in "12"
    ]
    assert runs[0].stdout == runs[1].stdout != b""


def random_pages(layout):
    rng = random.Random(3)
    for _ in range(40):
        history = set_up(json.dumps(random_tree(rng, 5, [0, -17, 123456.5, 10**12])), game="tree")
        picture = build_picture(
            annotate(PartialTree(history, create_engine(history.game), View(depth=9))), words.SIGNS
        )
        yield figure_page(picture, arrange(picture, Layout(layout)))


@pytest.mark.slow
@pytest.mark.parametrize("layout", ["figure", "sideways"])
def test_no_two_vertices_overlap_and_all_are_on_the_page(layout):
    for page in random_pages(layout):
        for box in page.drawing.boxes:
            assert 0 < box.left < box.left + box.width < page.width
            assert 0 < box.top < box.bottom < page.height
        for a, b in combinations(page.drawing.boxes, 2):
            assert abs(a.x - b.x) > (a.width + b.width) / 2 or a.bottom < b.top or b.bottom < a.top


def test_a_parent_is_centred_over_its_children():
    for page in random_pages("figure"):
        centre = {box.card: box.x for box in page.drawing.boxes}
        for card, x in centre.items():
            if centres := [centre[child] for child in card.children]:
                assert centres == sorted(centres)
                assert abs(2 * x - centres[0] - centres[-1]) <= 1


@pytest.mark.parametrize(
    "args", ["", "X../.../...", "--eval aima --alpha-beta", "--game nim 3,4,5"]
)
def test_two_levels_fit_a_page(args):
    assert int(ElementTree.fromstring(output_of(f"tree --format svg {args}")).get("width")) <= 900


def test_layout_figure_keeps_a_wide_tree_upright():
    assert int(ElementTree.fromstring(figure("svg", ["--layout", "figure"])).get("width")) > 3000


@pytest.mark.slow
@needs("dot")
@every_figure
def test_graphviz_draws_each_figure_in_order_without_a_warning(args):
    plain = run_tool("dot", "-Tplain", text=figure("dot", args)).decode()
    positions = re.findall(r"(?m)^node v(\d+) (\S+) (\S+)", plain)
    assert len(positions) == len(vertices_shown(args))
    ordered = [
        (-float(y), float(x)) for _, x, y in sorted(positions, key=lambda place: int(place[0]))
    ]
    assert all(a < b for a, b in pairwise(ordered))


@needs("dot")
def test_graphviz_prints_names_as_text():
    svg = ElementTree.fromstring(
        run_tool("dot", "-Tsvg", text=figure("dot", TREE_WITH_AWKWARD_NAMES))
    )
    assert all(name in " ".join(texts(svg)) for name in AWKWARD_NAMES)


@needs("dot")
def test_graphviz_prints_an_emoji():
    dot = spawn("tree --game tree --format dot", '{"😀": 1}', env={"PYTHONIOENCODING": "ascii"})
    assert "😀" in texts(ElementTree.fromstring(run_tool("dot", "-Tsvg", text=dot.stdout.decode())))


@needs("rsvg-convert")
@every_figure
def test_librsvg_draws_each_figure(args):
    assert run_tool("rsvg-convert", text=figure("svg", args)).startswith(b"\x89PNG")


def pdflatex(folder, name):
    """Compile a document, check that it succeeded, and return the log on one line."""
    if subprocess.run(
        ["kpsewhich", "standalone.cls", "beamer.cls"], capture_output=True
    ).returncode:
        pytest.skip("TeX's standalone or beamer class is not installed")
    run_tool("pdflatex", "-interaction=nonstopmode", "-no-shell-escape", name, cwd=folder)
    return (folder / f"{name}.log").read_text(errors="replace").replace("\n", "")


@needs("pdflatex")
@pytest.mark.parametrize("document", ["article", "beamer"])
@pytest.mark.slow
def test_every_figure_can_be_pasted_into_latex_and_fits_the_page(document, tmp_path):
    wide = ["--random", "1", "--branching", "2,2,2,2", "--alpha-beta"]
    pictures = [
        re.search(r"(?s)\\begin\{tikzpicture}.*?\\end\{tikzpicture}", figure("tikz", args))[0]
        for args in [*FIGURES.values(), wide]
    ]
    if document == "beamer":
        pictures = [rf"\begin{{frame}}{picture}\end{{frame}}" for picture in pictures]
    preamble = rf"\documentclass{{{document}}}" + r"\usepackage{tikz}\begin{document}"
    (tmp_path / "all.tex").write_text("\n\n".join([preamble, *pictures, r"\end{document}"]))
    assert not re.search("Missing character|Overfull .[hv]box", pdflatex(tmp_path, "all"))


@needs("pdflatex")
@needs("pdftotext")
@pytest.mark.slow
def test_latex_prints_the_cuts_and_the_windows(tmp_path):
    tree = "--game tree [[3,12,8],[2,4,6]] --alpha-beta --show windows --bare"
    output_of(f"tree {tree} -o", tmp_path / "trace.tex")
    pdflatex(tmp_path, "trace")
    printed = run_tool("pdftotext", "trace.pdf", "-", cwd=tmp_path).decode()
    assert [printed.count(sign) for sign in "×αβ≤"] == [2, 3, 3, 1]


@needs("pdflatex")
@pytest.mark.slow
def test_slides_compile(tmp_path):
    output_of(
        "tree --game tree [[3,12],[2,4]] --alpha-beta --show steps -o", tmp_path / "steps.tex"
    )
    assert "(8 pages" in pdflatex(tmp_path, "steps")


@needs("dot")
@pytest.mark.parametrize("args", [["--random", "5"], ["--symmetry", "--eval", "lines"]])
def test_graphviz_lays_out_a_worksheet_like_its_answer_key(args):
    def positions(show):
        plain = run_tool(
            "dot", "-Tplain", text=figure("dot", [*args, "--alpha-beta", "--show", show])
        )
        found = re.findall(r"(?m)^node v\d+ (\S+) (\S+)", plain.decode())
        return [
            float(n) - float(first) for at in found for n, first in zip(at, found[0], strict=True)
        ]

    assert positions("blank") == pytest.approx(positions("windows"), abs=0.05)
