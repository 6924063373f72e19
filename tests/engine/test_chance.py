"""Written trees with chance, several opponents and estimates."""

import random
import re
import shlex
from collections import Counter
from fractions import Fraction

import pytest

from minmax_cli import analyze
from tests.helpers import error_of, has, json_of, output_of, vertices
from tests.trees import FORMS, exact_value, expectiminimax, functions, mixed_tree, node_at

BET = "max(Left: chance(0.7: min(9,10), 0.3: min(9,7)), Right: chance(3, 12, 8))"
DEEPENING = "A\n  B: 11\n    D: 1\n      4\n      5\n    E: 7\n  C: 5\n    F: 2 3\n    G: 9\n"


def assert_is(vertex, node):
    assert exact_value(vertex) == expectiminimax(node)
    assert vertex["turn"] == (node.player and node.player.title())
    shares = [child["probability"] for child in vertex["children"] if "probability" in child]
    assert shares == list(map(float, node.shares))
    for child, below in zip(vertex["children"], node.children, strict=True):
        assert_is(child, below)


@pytest.mark.slow
@pytest.mark.parametrize("form", FORMS)
def test_a_random_tree_reads_back(form):
    rng = random.Random(form)
    for _ in range(25):
        node = mixed_tree(rng)
        assert_is(json_of("tree --game tree -d all", FORMS[form](node))["root"], node)


@pytest.mark.parametrize("more", ["", "--show steps"])
def test_our_own_json_reads_back(more):
    rng = random.Random(1)
    for _ in range(25):
        text = output_of(f"tree -d all --format json {more}", functions(node := mixed_tree(rng)))
        assert_is(json_of("tree --game tree -d all --file -", typed=text)["root"], node)
    board = output_of("tree XO./.X./... --format json")
    assert output_of("value -q --game tree --file -", typed=board) == "1\n"


@pytest.mark.parametrize("how", ["", "--cut strict", "--order reversed", "--order best"])
@pytest.mark.slow
def test_the_engine_the_trace_and_plain_expectiminimax_agree(how):
    rng, bounds = random.Random(how), Counter()
    for _ in range(60):
        node = mixed_tree(rng, 5, ("max", "min", "max", "min", "chance"))
        assert exact_value(json_of("value", functions(node))) == expectiminimax(node)
        root = json_of(f"tree -d all --alpha-beta {how}", functions(node))["root"]
        assert root["bound"] == "exact"
        for vertex in (vertex for vertex in vertices(root) if not vertex["pruned"]):
            real, shown = expectiminimax(node_at(node, vertex["position"])), exact_value(vertex)
            assert {"exact": real == shown, "lower": real >= shown, "upper": real <= shown}[
                vertex["bound"]
            ]
            bounds[vertex["bound"]] += 1
            for child in vertex["children"] if vertex["turn"] == "Chance" else ():
                assert (child["pruned"], child["alpha"], child["beta"]) == (False, None, None)
    assert len(bounds) == 3


@pytest.mark.parametrize("keep", ["wins", "minmax", "strategy"])
def test_keep_never_changes_an_expected_value(keep):
    rng = random.Random(keep)
    for _ in range(30):
        root = json_of(
            f"tree -d all --alpha-beta --keep {keep}", functions(node := mixed_tree(rng))
        )
        assert exact_value(root["root"]) == expectiminimax(node)


def test_no_tie_is_lost_to_rounding():
    answer = json_of("value", "max(chance(0.1: 1, 0.2: 1, 0.7: 0), 0.3, chance(0.9, 0, 0))")
    assert [move["best"] for move in answer["moves"]] == [True] * 3


def test_the_json_of_a_chance_vertex():
    answer = json_of("value", BET)
    assert has(answer, {"value": 8.4, "line": ["1"], "distance": 1})
    assert "fraction" not in answer
    assert has(answer["moves"][1], {"value": 23 / 3, "fraction": "23/3", "distance": 1})
    answer = json_of("value", BET, "--moves", "Left")
    assert has(
        answer, {"turn": "Chance", "line": [], "moves": [{"probability": 0.7, "best": False}, {}]}
    )
    assert output_of("value -q", "chance(3,12,8)") == "7.666666666666667\n"
    assert ",Chance,7.666666666666667,0,," in output_of("value --format csv", "chance(3,12,8)")


def test_analyze_solves_a_tree_with_chance():
    assert analyze("chance(3, 12, 8)").fraction == "23/3"
    thirds = [{Fraction(1, 3): 3, Fraction(2, 3): Fraction(1, 2)}]
    assert analyze(thirds, turn=["max", "chance"]).fraction == "4/3"
    assert analyze([*range(12)], branching=(3, 2, 2)).value == 9


@pytest.mark.parametrize("view", ["text", "svg", "dot", "tikz"])
def test_a_picture_shows_fractions_and_probabilities(view):
    text = output_of("tree --format", view, BET)
    assert all(number in text for number in ("23/3", "8.4", "0.7", "1/3"))
    assert not re.search(r"(?<![0-9])7\.6666", text)  # 23/3 is never written as a decimal.
    assert {"text": "<Left>", "svg": "<polygon", "dot": "diamond", "tikz": "cycle"}[view] in text


def test_the_line_of_play_continues_below_every_child_of_chance():
    lines = output_of("tree --layout outline", BET).splitlines()
    assert [n for n, line in enumerate(lines) if "*" in line] == [0, 1, 2, 3, 5, 7]


def test_value_shows_how_an_expected_value_is_summed():
    screen = output_of("value", BET)
    assert "Left: 0.7 × 9 + 0.3 × 7 = 8.4" in screen
    assert "Right: 1/3 × 3 + 1/3 × 12 + 1/3 × 8 = 23/3" in screen


def test_play_picks_moves_of_chance_by_their_probabilities_and_the_seed():
    def rolled(seed):
        return output_of("play --as both --seed", seed, "chance(0.9: 1, 0.1: 2)").split()[-1]

    rolls = list(map(rolled, range(100)))
    assert 80 < rolls.count("1") < 98
    assert rolls[:20] == list(map(rolled, range(20)))


def test_a_tree_is_shown_while_it_is_played():
    screen = output_of("play --as both", "max(B: min(31, 12), C: min(2, 4))", typed="B\n")
    before, after = screen.split("Max plays")
    assert all(text in before for text in ("(B)", "(C)", "31", "Moves: 1 (B), 2 (C)"))
    assert ("31" in after, "(C)" in after) == (True, False)


def test_brackets_after_a_name_give_its_player_or_probability():
    tree = "A\n  B (max)\n    D (p=1): 3\n    E: 9\n  C (min): 1 2"
    assert json_of("value --game tree", tree)["value"] == 9
    assert json_of("tree --game tree", tree)["root"]["children"][0]["name"] == "B (max)"
    for moves in "B,E", "B (max),E", "B (max) E", "b e":
        assert json_of("value --game tree", tree, "--moves", moves)["position"] == "1.2"


def test_given_estimates_are_backed_up_at_each_depth():
    def search(depth):
        return json_of(
            f"tree --game tree --eval given -d {depth}", DEEPENING.replace(" 2 3", " 6\n      2")
        )

    assert [search(depth)["root"]["value"] for depth in (1, 2, 3)] == [11, 6, 5]
    assert json_of("value --game tree", DEEPENING)["value"] == 5
    for more in "", "--alpha-beta", "--format json":
        assert "'F' has no estimate" in error_of(
            f"tree --game tree --eval given -d 2 {more}", DEEPENING
        )


def test_a_shared_vertex_is_drawn_twice():
    root = json_of("tree --game tree", "A: B C\nB: E 1\nC: E 6\nE: 4 5")["root"]
    assert [vertex["name"] for vertex in vertices(root)].count("E") == 2


@pytest.mark.parametrize("text", ["[3,5]", "[[1,0,-1],[0,1],[0,0,-1]]"])
def test_a_tree_without_the_game_option_gets_a_suggested_command(text, posix_shell):
    command = error_of("tree --alpha-beta", text).splitlines()[-1]
    assert command == f"minmax tree --alpha-beta --game tree {shlex.quote(text)}"
    assert "Pruned leaves" in output_of(command.removeprefix("minmax "))


def test_an_illegal_move_on_a_board_does_not_suggest_game_tree():
    assert "tree" not in error_of("value [[1,0,0],[0,0,0],[0,0,0]] --moves a1").split("Error")[1]
