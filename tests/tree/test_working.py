"""The steps and windows of a search, and worksheets."""

import json
import random
import re
from itertools import product
from math import inf
from xml.etree import ElementTree

import pytest

from minmax_cli.engine.clock import Clock
from minmax_cli.engine.steps import Bound, Cut, StepKind, steps
from minmax_cli.engine.subtree import Subtree
from minmax_cli.games.registry import set_up
from tests.helpers import data, out, refusal, vertices
from tests.trees import expectiminimax, functions, mixed_tree, node_at

BOOK = "max(min(3,12,8), min(2,4,6), min(14,5,2))"
MOSTLY_PLAYERS = "max", "min", "max", "min", "chance"


def plain_alphabeta(node, cut, log, path=(), alpha=-inf, beta=inf):
    """Logs each vertex as it is left: its path, its first and last windows, and its number."""
    passed, values = (alpha, beta), []
    for number, child in enumerate(node.children, 1):
        window = () if node.shares else (alpha, beta)
        values.append(plain_alphabeta(child, cut, log, (*path, str(number)), *window))
        alpha = max(alpha, values[-1]) if node.player == "max" else alpha
        beta = min(beta, values[-1]) if node.player == "min" else beta
        if {"equal": alpha >= beta, "strict": alpha > beta, None: False}[cut]:
            break
    if node.shares:
        value = sum(p * value for p, value in zip(node.shares, values, strict=True))
    else:
        value = {"max": max, "min": min}[node.player](values) if values else node.payoff
    log.append((".".join(path), *(map(as_json, (*passed, alpha, beta, value)))))
    return value


def as_json(number):
    return None if abs(number) == inf else float(number)


@pytest.mark.parametrize("cut", ["equal", "strict"])
def test_the_steps_replay_to_the_trace_and_match_a_plain_alpha_beta(cut):
    rng = random.Random(cut)
    for _ in range(50):
        node, expected, replayed, entered = mixed_tree(rng, 5, MOSTLY_PLAYERS), [], [], {}
        plain_alphabeta(node, cut, expected)
        tree = data(f"tree -d all --alpha-beta --show steps --cut {cut}", functions(node))
        for step in tree["steps"]:
            position, window = ".".join(step["path"]), (step["alpha"], step["beta"])
            entered.setdefault(position, window)
            if step["kind"] in ("leaf", "return"):
                replayed.append((position, *entered[position], *window, step["value"]))
        assert replayed == expected

        fields = "position", "alpha", "beta", "final_alpha", "final_beta", "value"
        shown = [vertex for vertex in vertices(tree["root"]) if not vertex["pruned"]]
        assert {tuple(vertex[field] for field in fields) for vertex in shown} == set(expected)
        kinds = [step["kind"] for step in tree["steps"]]
        assert (tree["visited"], tree["leaves_evaluated"]) == (len(expected), kinds.count("leaf"))
        assert kinds.count("update") == len(expected) - 1
        assert kinds.count("cut") == sum(any(c["pruned"] for c in v["children"]) for v in shown)


def test_every_bound_along_the_way_holds():
    rng, seen = random.Random(4), set()
    for _ in range(60):
        history = set_up(functions(node := mixed_tree(rng, 5, MOSTLY_PLAYERS)))
        for step in steps(
            Subtree(history.game, inf, history.game.payoff), (history.state, 0), Cut.EQUAL, Clock()
        ):
            assert (
                step.least <= expectiminimax(node_at(node, [m + 1 for m in step.path])) <= step.most
            )
            seen.add((step.kind, step.bound))
    updates = {(StepKind.UPDATE, None), (StepKind.UPDATE, Bound.LOWER)}
    assert {*updates, (StepKind.RETURN, Bound.UPPER)} <= seen


def test_the_json_of_steps():
    found = data("tree --game tree [[3,12],[2,4]] --alpha-beta --show steps")["steps"]
    assert found[0] == {"kind": "enter", "path": [], "alpha": None, "beta": None, "value": None}
    assert found[11] == {"kind": "cut", "path": ["2"], "alpha": 3, "beta": 2, "value": 2}
    plain = data("tree --game tree [[3,12],[2,4]] --show steps")
    assert plain["root"] == data("tree --game tree [[3,12],[2,4]]")["root"]
    assert (len(plain["steps"]), plain["steps"][2]) == (
        16,
        {"kind": "leaf", "path": ["1", "1"], "value": 3},
    )


def test_windows_give_each_number_in_turn():
    for layout in "figure", "levels", "outline":
        screen = out("tree --alpha-beta --show windows --layout", layout, BOOK)
        assert all(text in screen for text in ("α -∞ 3", "β +∞ 14 5 2"))
    svg, dot = (out("tree --alpha-beta --show windows --format", f, BOOK) for f in ("svg", "dot"))
    assert svg.count('class="struck"') == dot.count("<s>") == 6


@pytest.mark.parametrize("more", ["", "--show windows", "--show steps", "--layout outline"])
def test_every_trace_ends_with_the_pruned_leaves(more):
    assert out(f"tree --alpha-beta {more}", BOOK).endswith("\nPruned leaves: I (4), J (6).\n")
    assert out(f"tree --alpha-beta {more}", "max(1)").endswith("\nPruned leaves: none.\n")


def test_a_vertex_has_one_name():
    tree = "max(min(max(5, min(4, 9))))"
    assert "Cut at D:" in out("tree --alpha-beta", tree)
    assert "below D" in out("tree --layout levels", tree)
    assert "(D)" in out("tree --layout outline", tree)
    assert "so G is pruned" in out("tree --alpha-beta --show steps", tree)


def places(form, *args):
    """Where each vertex stands."""
    text = out("tree --format", form, *args)
    if form == "text":  # its junctions, whichever of them are crossed out or starred
        rows = [line for line in text.split("\n\n")[0].splitlines() if re.search("[─━]", line)]
        return [[found.start() for found in re.finditer(r"[^\s─━]", row)] for row in rows]
    found = re.findall(r'<polyline points="(.*?)"' if form == "svg" else r"\(v\d+\) at (\S+)", text)
    assert found
    return sorted(found)


@pytest.mark.parametrize("form", ["text", "svg", "tikz"])
@pytest.mark.parametrize(
    "tree",
    [
        "--random 1 --branching 2,2,2",
        "--random 2 --branching 3,2 --turn max,chance",
        "XOX/OX./O.. -d 2",
    ],
)
def test_a_sheet_lines_up_with_its_keys(tree, form):
    tree = tree.split()
    assert places(form, *tree, "--show", "blank") == places(form, *tree)
    sheet = places(form, *tree, "--alpha-beta", "--show", "blank")
    for key in "--show values", "--show windows", "--order reversed":
        assert places(form, *tree, "--alpha-beta", *key.split()) == sheet


@pytest.mark.parametrize(
    ("form", "more"), list(product(["text", "svg", "dot", "tikz"], ["", "--alpha-beta"]))
)
def test_two_sheets_of_one_shape_differ_only_in_their_leaves(form, more):
    def sheet(leaves):
        text = out(f"tree --show blank --branching 2,2,2 --format {form} {more}", " ".join(leaves))
        assert not re.search("pruned leaves|cut at|bold|dash|[≤╳]", text.lower())
        assert form != "text" or "*" not in text
        return text

    rng = random.Random(form)
    leaves = [f"{n}07" for n in range(11, 19)]
    sheets = {re.sub(r"1\d07", "", sheet(rng.sample(leaves, 8))) for _ in range(6)}
    assert len(sheets) == 1


def test_a_sheet_shows_given_estimates_and_never_the_roots_value():
    assert "11" in out("tree --game tree -d 1 --eval given --show blank", "A\n  B: 11\n    C: 1")
    assert "___" in out("tree --size 19x19 -d 0 --show blank --time-limit 0")


def test_slides_keep_every_vertex_in_its_place():
    pages = out("tree --alpha-beta --show steps --format tikz", BOOK).split(r"\begin{tikzpicture}")[
        1:
    ]
    assert len(pages) == 14
    assert len({tuple(re.findall(r"\(v\d+\) at \S+|rectangle \S+", page)) for page in pages}) == 1
    assert [page.count("current") for page in pages] == [2] * len(pages)
    assert ("pruned" in pages[0], "pruned" in pages[-1]) == (False, True)


@pytest.mark.parametrize(
    ("args", "leaves"),
    [
        ("7", [9, 14, 23, 22, 17, 20, 16, 7, 11, 2, 10, 18]),
        ("7 --branching 2", [9, 8, 15, 4, 16, 14, 19, 1]),
        ("1 --branching 2,3 --turn min", [4, 9, 15, 1, 18, 19]),
        ("Ada --branching 2,2 --turn max,chance", [6, 18, 17, 3]),
    ],
)
def test_seeds_are_kept_for_good(args, leaves):
    root = data(f"tree --random {args}")["root"]
    assert [vertex["value"] for vertex in vertices(root) if not vertex["children"]] == leaves


@pytest.mark.parametrize(
    "shape", ["2,2", "3,2,2", "2,1,1,2", "2,2,2 --turn chance,min,max", "11,11"]
)
def test_random_leaves_differ_and_some_are_pruned(shape):
    for seed in range(15):
        args = f"--random {seed} --branching {shape}"
        leaves = [v["value"] for v in vertices(data(f"tree {args}")["root"]) if not v["children"]]
        assert (
            len(set(leaves)) == len(leaves) > data(f"tree {args} --alpha-beta")["leaves_evaluated"]
        )


@pytest.mark.parametrize(
    "command",
    ["value", "stats", "play", "tree"]
    + [
        f"tree --show {s} --format {f}" for s in ("blank", "values") for f in ("svg", "dot", "tikz")
    ],
)
def test_the_seed_is_shown(command):
    assert "seed 41" in out(f"{command} --random 41")


def test_triangles_and_bare():
    svg = ElementTree.fromstring(out("tree --format svg --shapes triangles --bare", "max(min(71))"))
    heights = [
        [point.split(",")[1] for point in polygon.get("points").split()]
        for polygon in svg.iter("{http://www.w3.org/2000/svg}polygon")
    ]
    assert [int(max(set(ys), key=ys.count)) == max(map(int, ys)) for ys in heights] == [True, False]
    assert {text.text for text in svg.iter("{http://www.w3.org/2000/svg}text")} == {"71"}
    assert not re.search("[a-z]", out("tree --bare --alpha-beta", BOOK))


def test_many_leaves_are_packed_and_then_laid_sideways():
    leaves = json.dumps([[[9, 11, 12]] * 3] * 3)
    assert "9 11 12 9" in out("tree --game tree", leaves)
    assert out("tree --game tree", leaves.replace("1", "11")).startswith("level 0      level 1")


def test_plain_tree_points_to_better_views():
    assert re.search("--symmetry .* --browse", out("tree"))


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("--show windows", "Add --alpha-beta"),
        ("--show steps --format svg", "pdf or tikz"),
        ("--show steps --format dot", "pdf or tikz"),
        ("--show steps --layout figure", "table"),
        ("--show blank --format json", "as JSON"),
        ("--shapes triangles", "figure"),
        ("--bare --format json", "JSON"),
        ("--show steps -d 6", "100,000 steps"),
        ("--show steps -d 4 --symmetry --keep wins --format tikz X../.O./...", "400 steps"),
    ],
)
def test_what_cannot_be_shown(args, cause):
    assert cause in refusal(f"tree {args}")
