"""Tests of worksheets, of their answer keys, and of the trees that --random makes for them."""

import random
import re
from itertools import product
from xml.etree import ElementTree

import pytest

from tests.helpers import json_of, output_of, run, vertices


def svg_texts(*args):
    root = ElementTree.fromstring(output_of("tree --format svg", *args))
    return [element.text for element in root.iter() if element.tag.endswith("text")]


def test_a_worksheet_has_instructions_and_space_for_the_answers():
    sheet = "--random", 1, "--alpha-beta", "--show", "blank"
    texts = svg_texts(*sheet)
    assert "Run alpha-beta from left to right" in " ".join(texts)
    assert (texts.count("α"), texts.count("β"), " ".join(texts).count("Name: ")) == (10, 10, 1)
    assert not re.search("Run|Name|α", " ".join(svg_texts(*sheet, "--bare")))
    assert "α ___" in output_of("tree", *sheet)


def test_a_worksheet_that_stops_early_shows_the_values_on_its_last_level():
    root = json_of("tree -d 1 XO./.../...")["root"]
    wins = sum(child["value"] for child in root["children"])
    assert output_of("tree -d 1 XO./.../... --show blank").count("+1") == wins == 3


def test_every_vertex_named_in_an_answer_key_is_labelled_in_its_figure():
    texts = svg_texts("--random", 1, "--alpha-beta")
    called = re.findall(r"\b[B-Z]\b", " ".join(text for text in texts if " " in text))
    assert called
    assert set(called) <= set(texts)


def vertex_positions(format_name, *args):
    """Return the position of each vertex in a drawing of the tree."""
    text = output_of("tree --format", format_name, *args)
    if format_name == "text":
        # Use the junctions of the edges, which stay in place when they are cut or starred.
        rows = [line for line in text.split("\n\n")[0].splitlines() if re.search("[─━]", line)]
        return [[found.start() for found in re.finditer(r"[^\s─━]", row)] for row in rows]
    found = re.findall(
        r'<polyline points="(.*?)"' if format_name == "svg" else r"\(v\d+\) at (\S+)", text
    )
    assert found
    return sorted(found)


@pytest.mark.parametrize("format_name", ["text", "svg", "tikz"])
@pytest.mark.parametrize(
    "tree",
    [
        "--random 1 --branching 2,2,2",
        "--random 2 --branching 3,2 --turn max,chance",
        "XOX/OX./O.. -d 2",
    ],
)
def test_a_worksheet_lines_up_with_its_answer_keys(tree, format_name):
    # The title puts the answer key of a board on paper too.
    tree = [*tree.split(), "--title", "Quiz"] if format_name == "tikz" else tree.split()
    assert vertex_positions(format_name, *tree, "--show", "blank") == vertex_positions(
        format_name, *tree
    )
    sheet = vertex_positions(format_name, *tree, "--alpha-beta", "--show", "blank")
    for key in "--show values", "--show windows", "--order reversed":
        assert vertex_positions(format_name, *tree, "--alpha-beta", *key.split()) == sheet


@pytest.mark.parametrize(
    ("format_name", "more"), list(product(["text", "svg", "dot", "tikz"], ["", "--alpha-beta"]))
)
def test_two_worksheets_of_one_shape_differ_only_in_their_leaves(format_name, more):
    def sheet(leaves):
        text = output_of(
            f"tree --show blank --branching 2,2,2 --format {format_name} {more}", " ".join(leaves)
        )
        assert not re.search("pruned leaves|cut at|bold(?!math)|played|dash|[≤╳]", text.lower())
        assert format_name != "text" or "*" not in text
        return text

    rng = random.Random(format_name)
    leaves = [f"{n}07" for n in range(11, 19)]
    sheets = {re.sub(r"1\d07", "", sheet(rng.sample(leaves, 8))) for _ in range(6)}
    assert len(sheets) == 1


def test_a_worksheet_shows_given_estimates_and_never_the_roots_value():
    assert "11" in output_of(
        "tree --game tree -d 1 --eval given --show blank", "A\n  B: 11\n    C: 1"
    )
    assert "___" in output_of("tree --size 19x19 -d 0 --show blank --time-limit 0")


# The clock is read at the 64th node. That is past this limit, but within its grace period.
SHEET_THAT_TAKES_TOO_LONG = "tree --game connect4 --levels 2 --show blank --time-limit 63.5"


@pytest.mark.parametrize("format_name", ["text", "svg", "dot", "tikz", "html"])
def test_a_worksheet_says_when_its_leaves_were_not_solved_in_time(format_name, nodes_for_seconds):
    result = run(f"{SHEET_THAT_TAKES_TOO_LONG} --format {format_name}")
    assert result.exit_code == 3
    assert "The time limit of 63.5 s ran out" in result.stderr


def test_a_worksheet_with_unsolved_leaves_does_not_replace_a_file(tmp_path, nodes_for_seconds):
    sheet = tmp_path / "sheet.svg"
    sheet.write_text("an earlier sheet")
    result = run(f"{SHEET_THAT_TAKES_TOO_LONG} -o", str(sheet))
    assert (result.exit_code, sheet.read_text()) == (3, "an earlier sheet")


@pytest.mark.parametrize(
    ("args", "leaves"),
    [
        ("7", [9, 14, 23, 22, 17, 20, 16, 7, 11, 2, 10, 18]),
        ("7 --branching 2", [9, 8, 15, 4, 16, 14, 19, 1]),
        ("1 --branching 2,3 --turn min", [4, 9, 15, 1, 18, 19]),
        ("Ada --branching 2,2 --turn max,chance", [6, 18, 17, 3]),
    ],
)
def test_a_seed_gives_the_same_tree_in_every_release(args, leaves):
    root = json_of(f"tree --random {args}")["root"]
    assert [vertex["value"] for vertex in vertices(root) if not vertex["children"]] == leaves


@pytest.mark.slow
@pytest.mark.parametrize(
    "shape", ["2,2", "3,2,2", "2,1,1,2", "2,2,2 --turn chance,min,max", "11,11"]
)
def test_random_leaves_differ_and_some_are_pruned(shape):
    for seed in range(15):
        args = f"--random {seed} --branching {shape}"
        leaves = [
            v["value"] for v in vertices(json_of(f"tree {args}")["root"]) if not v["children"]
        ]
        assert (
            len(set(leaves))
            == len(leaves)
            > json_of(f"tree {args} --alpha-beta")["leaves_evaluated"]
        )


@pytest.mark.parametrize(
    "command",
    ["value", "stats", "play", "tree"]
    + [
        f"tree --show {s} --format {f}" for s in ("blank", "values") for f in ("svg", "dot", "tikz")
    ],
)
def test_the_seed_is_shown(command):
    assert "seed 41" in output_of(f"{command} --random 41")
