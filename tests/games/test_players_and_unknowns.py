"""Check --players, --unknown and --bounds against a plain search on seeded random trees."""

import random
from fractions import Fraction
from itertools import pairwise

import pytest

from minmax_cli import InputError, analyze
from tests.helpers import error_of, json_of, output_of, run, vertices
from tests.trees import exact_value, expectiminimax, functions, mixed_tree, node_at

# The three-player tree from Russell and Norvig, "Artificial Intelligence: A Modern Approach".
AIMA = "[[[(1,2,6),(4,2,3)],[(6,1,2),(7,4,1)]],[[(5,1,1),(1,5,2)],[(7,7,1),(5,4,5)]]]"
WITH_X = "max(min(3,12), min(x,8,5))"


def test_the_textbook_tree_for_three_players():
    assert output_of("value -q --players 3", AIMA) == "1,2,6\n"
    answer = json_of("value --players 3", AIMA)
    assert (answer["value"], answer["turn"], answer["winner"]) == ([1, 2, 6], "Player 1", None)
    root = json_of("tree --players 3", AIMA)["root"]
    assert [child["value"] for child in root["children"]] == [[1, 2, 6], [1, 5, 2]]
    assert analyze(AIMA, players=3).value == (1, 2, 6)


def test_our_own_json_of_several_players_reads_back():
    saved = output_of("tree -d all --players 3 --turn 2,chance,1 --json", AIMA)
    assert output_of("tree -d all --players 3 --json --file -", typed=saved) == saved
    assert "--players 3" in error_of("value --game tree --file -", typed=saved)


def test_a_tie_is_noted_only_where_it_changes_the_root():
    assert "would be 1,5,2" in run("value --players 3", AIMA).stderr
    assert run("value --players 2", "[[(1,2),(3,2)],(9,0)]").stderr == ""


def tree_of_tuples(rng, players, depth):
    if not depth:
        return tuple(rng.randrange(4) for _ in range(players))
    return [tree_of_tuples(rng, players, depth - 1 if rng.random() < 0.8 else 0) for _ in range(2)]


def max_n(tree, order):
    """Solve a tree in which each player maximises their own payoff."""
    if isinstance(tree, tuple):
        return tree
    values = [max_n(child, order[1:] + order[:1]) for child in tree]
    if order[0] == "chance":
        return tuple(sum(each) / len(each) for each in zip(*values, strict=True))
    return max(values, key=lambda value: value[order[0] - 1])


@pytest.mark.parametrize("seed", range(30))
def test_several_players_against_a_plain_search(seed):
    rng = random.Random(seed)
    players = rng.randint(2, 4)
    tree, order = tree_of_tuples(rng, players, 4), list(range(1, players + 1))
    assert analyze(tree, players=players).value == max_n(tree, order)
    order = [*rng.sample(order, 2), "chance"]
    assert analyze(tree, players=players, turn=order).value == max_n(tree, order)


@pytest.mark.parametrize(
    "text",
    ["A\n  B: (1, 2)\n  C\n    D: (3, 0)\n    E: (0, 1)", "{B: [1, 2], C: [[3, 0], [0, 1]]}"],
)
def test_several_players_in_other_forms(text):
    assert output_of("value -q --players 2", text) == "1,2\n"


@pytest.mark.parametrize("more", ["", "--show blank"])
@pytest.mark.parametrize(
    "form", ["--layout figure", "--layout sideways", "--layout levels", "--layout outline"]
    + [f"--format {form}" for form in ("svg", "dot", "tikz")],
)  # fmt: skip
def test_several_players_in_every_picture(form, more):
    picture = output_of(f"tree --players 3 {form} {more}", AIMA)
    assert "Player 3" in picture
    assert picture.count("1,5,2") == (1 if more else 3)
    assert "Max" not in picture


def test_an_unknown_splits_the_answer_into_ranges():
    cases = json_of("tree --unknown x --alpha-beta", WITH_X)["cases"]
    assert [case["pruned"] for case in cases] == [["2.2", "2.3"]] * 2 + [[]] * 2
    assert cases[2] == {
        "low": 3, "low_included": False, "high": 5, "high_included": True,
        "slope": 1, "offset": 0, "best": ["2"], "pruned": [],
    }  # fmt: skip
    assert json_of("value --unknown x", WITH_X)["value"] is None
    assert "3 < x ≤ 5 x C" in " ".join(output_of("value --unknown x", WITH_X).split())
    assert output_of("value -q --unknown x", "max(5, min(x, 2))") == "5\n"
    within = analyze(WITH_X, unknown="x", bounds=(0, 12)).cases
    assert [(case.low, case.high) for case in within] == [(0, 3), (3, 3), (3, 5), (5, 12)]


def with_leaves(node, payoff_of):
    """Return a copy of a tree in which each leaf has the payoff `payoff_of(leaf)`."""
    if not node.player:
        return node._replace(payoff=payoff_of(node))
    return node._replace(children=[with_leaves(child, payoff_of) for child in node.children])


def leaves(node):
    return [leaf for child in node.children for leaf in leaves(child)] if node.player else [node]


def pruned_leaves(text, *flags):
    root = json_of("tree -d all --alpha-beta", text, *flags)["root"]
    return [v["position"] for v in vertices(root) if v["pruned"] and not v["children"]]


def numbers_in(case):
    """Return values of the unknown to try: the included ends of a case's range, and one inside."""
    ends = {
        side: Fraction(case[side]).limit_denominator(10**6)
        for side in ("low", "high")
        if case[side] is not None
    }
    included = {end for side, end in ends.items() if case[f"{side}_included"]}
    low = ends.get("low", ends.get("high", 0) - 9)
    high = ends.get("high", low + 9)
    return included | {Fraction(2 * low + high) / 3}


@pytest.mark.slow
@pytest.mark.parametrize("flags", [[], ["--cut", "strict"], ["--bounds", "-5,5"]])
@pytest.mark.parametrize("seed", range(12))
def test_every_case_holds_at_and_between_its_ends(seed, flags):
    rng = random.Random(seed)
    tree = mixed_tree(rng, 3, ("max", "min", "max", "min", "chance"))
    unknown = {leaf.name for leaf in rng.choices(leaves(tree), k=2)}

    def with_x(x):
        return with_leaves(tree, lambda leaf: x if leaf.name in unknown else leaf.payoff)

    cases = json_of("tree -d all --unknown x --alpha-beta", functions(with_x("x")), *flags)["cases"]
    assert [cases[0]["low"], cases[-1]["high"]] == (
        [-5, 5] if "--bounds" in flags else [None, None]
    )
    for before, after in pairwise(cases):
        assert before["high"] == after["low"]
        assert before["high_included"] != after["low_included"]
    for case in cases:
        for x in numbers_in(case):
            value, children = expectiminimax(with_x(x)), with_x(x).children
            assert case["slope"] * x + case["offset"] == pytest.approx(value)
            best = [str(n) for n, child in enumerate(children, 1) if expectiminimax(child) == value]
            assert case["best"] == ([] if tree.player == "chance" else best)
            assert case["pruned"] == pruned_leaves(functions(with_x(x)), *flags)


def test_bounds_prune_below_chance():
    text = "max(chance(8,9,7), chance(1,2,9), 10, 3)"
    assert pruned_leaves(text) == []
    assert pruned_leaves(text, "--bounds", "0,10") == ["2.2", "2.3", "4"]
    for show in "windows", "steps":
        screen = " ".join(output_of(f"tree --alpha-beta --bounds 0,10 --show {show}", text).split())
        assert "at most 7, even if the rest are all 10" in screen


@pytest.mark.slow
@pytest.mark.parametrize("cut", ["equal", "strict"])
def test_no_leaf_that_bounds_prune_could_change_the_root(cut):
    pruned_in_all = 0
    for seed in range(60):
        rng = random.Random(seed)
        tree = mixed_tree(rng, 4)
        flags = "--bounds", "-4,4", "--cut", cut
        root = json_of("tree -d all --alpha-beta", functions(tree), *flags)["root"]
        assert exact_value(root) == expectiminimax(tree)
        for vertex in (v for v in vertices(root) if not v["pruned"]):
            excess = exact_value(vertex) - expectiminimax(node_at(tree, vertex["position"]))
            bound_holds = {"exact": excess == 0, "upper": excess >= 0, "lower": excess <= 0}
            assert bound_holds[vertex["bound"]]
        pruned = {node_at(tree, path).name for path in pruned_leaves(functions(tree), *flags)}
        pruned_in_all += len(pruned)
        for extremes in [-4], [4], [-4, 4]:
            payoffs = {name: rng.choice(extremes) for name in sorted(pruned)}
            rewritten = with_leaves(tree, lambda leaf, new=payoffs: new.get(leaf.name, leaf.payoff))
            assert expectiminimax(rewritten) == expectiminimax(tree)
    assert pruned_in_all > 50


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("value --players 3 [(1,2,3),(4,5)]", "At character 10: a leaf has 2 payoffs"),
        ("value --players 2 [(1,2),7]", "The leaf 7, at vertex 2"),
        ("value --players 10 [(1,2)]", "from 2 to 9"),
        ("value --players 2 --turn 3 [(1,2)]", "--turn cannot be '3'"),
        ("value --players 2 min((1,2),(3,4))", "Max or Min moves at the root"),
        ("tree --players 2 --alpha-beta [(1,2),(3,4)]", "two opposed players"),
        ("play --players 2 [(1,2),(3,4)]", "does not apply to `play`"),
        ("stats --unknown x [x,2]", "does not apply to `stats`"),
        ("value --unknown x max(x,min(y,2))", "'y' is not a number"),
        ("value --unknown z max(1,2)", "'z' is not a leaf"),
        ("value max(x,2)", "--unknown x"),
        ("tree --unknown x --alpha-beta --show steps max(x,2)", "a number at every leaf"),
        ("tree --alpha-beta --bounds 0,5 max(B:7,2)", "The payoff 7, at 'B'"),
        ("tree --alpha-beta --bounds 5,0 max(1,2)", "--bounds cannot be"),
        ("tree --bounds 0,5 max(1,2)", "Add --alpha-beta"),
    ],
)
def test_bad_input_gets_an_error_that_names_the_cause(line, cause):
    assert cause in error_of(line)


def test_bounds_alone_are_rejected_in_python():
    with pytest.raises(InputError, match="unknown"):
        analyze("max(1,2)", bounds=(0, 5))


@pytest.mark.slow
@pytest.mark.parametrize(("bounds", "extremes"), [("-4,inf", [-4, 999]), ("-inf,4", [-999, 4])])
def test_no_leaf_that_one_bound_prunes_could_change_the_root(bounds, extremes):
    gained = 0
    for seed in range(80):
        rng = random.Random(seed)
        tree = mixed_tree(rng, 4)
        paths = pruned_leaves(functions(tree), "--bounds", bounds)
        gained += len(paths) - len(pruned_leaves(functions(tree)))
        root = json_of("tree -d all --alpha-beta --bounds", bounds, functions(tree))["root"]
        payoffs = {node_at(tree, path).name: rng.choice(extremes) for path in paths}
        rewritten = with_leaves(tree, lambda leaf, new=payoffs: new.get(leaf.name, leaf.payoff))
        assert exact_value(root) == expectiminimax(rewritten) == expectiminimax(tree)
    assert gained > 10


def test_a_single_bound_is_explained_on_the_screen():
    screen = output_of("tree --alpha-beta --bounds 0,inf", "min(2, chance(10, 5, 1))")
    assert "at least 10/3, even if the rest are all 0" in screen
    assert "Every payoff is at least 0." in screen
