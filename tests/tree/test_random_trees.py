"""Tests of --cuts, of lists of seeds, and of the answer table."""

import csv
import re
from itertools import permutations
from math import inf, prod

import pytest

from minmax_cli import InputError, analyze, draw
from tests.helpers import error_of, json_of, output_of, vertices


def leaves_of(line):
    root = json_of(f"tree --levels all {line}")["root"]
    return [vertex["value"] for vertex in vertices(root) if not vertex["children"]]


def count_cuts(leaves, branching, turns):
    """Count the cuts of a plain alpha-beta on a flat row of leaves."""
    cuts = 0

    def search(row, level, alpha, beta):
        nonlocal cuts
        if level == len(branching):
            return row[0]
        size = len(row) // branching[level]
        children = [row[start : start + size] for start in range(0, len(row), size)]
        turn = turns[level % len(turns)]
        if turn == "chance":
            return sum(search(child, level + 1, -inf, inf) for child in children) / len(children)
        for child in children:
            if alpha >= beta:
                cuts += 1
                break
            value = search(child, level + 1, alpha, beta)
            alpha, beta = (max(alpha, value), beta) if turn == "max" else (alpha, min(beta, value))
        return alpha if turn == "max" else beta

    search(list(leaves), 0, -inf, inf)
    return cuts


def most_cuts_in_error(shape):
    message = error_of(f"tree --random 1 --cuts 999999 {shape}")
    found = re.search(r"from 0 to (\d+)", message)
    return int(found[1]) if found else 0


def options_for(branching, turns):
    return f"--branching {','.join(map(str, branching))} --turn {turns}"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("branching", "turns"),
    [
        ((2, 2), "max,min"),
        ((3, 2), "min,max"),
        ((2, 3), "max,min"),
        ((4, 2), "max,min"),
        ((2, 2, 2), "max,min"),
        ((2, 2, 2), "max,min,min"),
        ((2, 2, 2), "max,max,min"),
        ((2, 1, 3), "max,min"),
        ((2, 1, 1, 3), "max,min"),
        ((2, 2, 2), "chance,min,max"),
        ((2, 2, 2), "max,min,chance"),
        ((2, 2, 2), "max,chance,min"),
    ],
)
def test_the_range_of_cuts_is_that_of_every_order_of_the_leaves(branching, turns):
    orders = permutations(range(prod(branching)))
    possible = {count_cuts(order, branching, turns.split(",")) for order in orders}
    assert possible == set(range(most_cuts_in_error(options_for(branching, turns)) + 1))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("branching", "turns"),
    [
        ((3, 2, 2), "max,min"),
        ((3, 3, 3), "min,max"),
        ((2, 2, 2, 2, 2), "max,min"),
        ((3, 2, 3), "max,min,min"),
        ((2, 2, 2, 2, 2), "max,min,chance"),
        ((3, 3), "max,chance"),
    ],
)
def test_every_number_of_cuts_in_the_range_is_made(branching, turns):
    shape = options_for(branching, turns)
    for cuts in range(most_cuts_in_error(shape) + 1):
        for seed in range(3):
            leaves = leaves_of(f"--random {seed} --cuts {cuts} {shape}")
            assert len(set(leaves)) == len(leaves)
            assert count_cuts(leaves, branching, turns.split(",")) == cuts


@pytest.mark.slow
@pytest.mark.parametrize("branching", [(10, 10, 10), (2,) * 10, (500, 2)])
def test_the_rare_extremes_are_made_in_a_large_tree(branching):
    shape = options_for(branching, "max,min")
    for cuts in 0, most_cuts_in_error(shape):
        leaves = leaves_of(f"--random 1 --cuts {cuts} {shape}")
        assert count_cuts(leaves, branching, ["max", "min"]) == cuts


def test_trees_with_equally_many_cuts_do_not_all_cut_in_the_same_places():
    outputs = [output_of(f"tree --random {seed} --cuts 2 --alpha-beta") for seed in range(30)]
    assert len({tuple(re.findall(r"Cut at (\w)", text)) for text in outputs}) >= 4


@pytest.mark.parametrize(
    ("args", "leaves"),
    [
        ("7 --cuts 0", [3, 9, 6, 17, 19, 23, 5, 14, 12, 16, 15, 20]),
        ("7 --cuts 3", [4, 12, 22, 1, 8, 9, 13, 16, 7, 2, 20, 24]),
        (
            "Ada --cuts 5 --branching 3,3,2 --turn min",
            [28, 35, 11, 1, 3, 15, 30, 27, 17, 19, 34, 31, 24, 16, 7, 6, 8, 13],
        ),
        ("1 --cuts 2 --branching 2,2,2 --turn chance,max,min", [14, 13, 4, 1, 20, 7, 5, 18]),
    ],
)
def test_a_seed_with_cuts_gives_the_same_tree_in_every_release(args, leaves):
    assert leaves_of(f"--random {args}") == leaves


def test_python_takes_cuts_and_a_list_of_seeds():
    assert str(draw(random=7, cuts=0)) == output_of("tree --random 7 --cuts 0").rstrip("\n")
    assert analyze(random=7, cuts=0).value == json_of("tree --random 7 --cuts 0")["root"]["value"]
    assert "2 pages" in str(draw(random=["ann", "bob"], cuts=2))
    with pytest.raises(InputError, match="from 0 to 3"):
        draw(random=7, cuts=4)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("tree --random 1 --cuts -1", "from 0 to 3"),
        ("tree --random 1-30 --cuts 4 -o a.tex", "from 0 to 3"),
        ("tree --random 1 --cuts 1 --turn max,chance", "no cut"),
        ("tree [[1,2],[3,4]] --cuts 1", "--cuts needs --random"),
        ("tree --random 1 --cuts 1 --bounds 0,30 --alpha-beta", "conflict"),
        ("tree --random 1 --cuts 1 --order reversed --alpha-beta", "left to right"),
        ("tree --random 1 --cuts 1 --branching 100", "5,000 leaves"),
        ("tree --random ann,bob", "-o sheets.pdf"),
        ("value --random ann,bob", "several trees"),
        ("tree --random ann,bob,ann -o a.tex", "twice"),
        ("tree --random 1-3,2 -o a.tex", "twice"),
        ("tree --random , -o a.tex", "from 1 to 500"),
    ],
)
def test_a_request_that_cannot_be_met_is_rejected(line, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert cause in error_of(line)


@pytest.mark.parametrize("seeds", ["ann,Bo Li,3-4", " ann , Bo Li,3,4,", "ann\r\nBo Li\n\n3\n4\n"])
def test_a_list_of_seeds_gives_a_page_for_each(seeds):
    document = output_of("tree --format tikz --random", seeds)
    assert re.findall(r"seed (.*?)\.", document.partition("\n")[2]) == ["ann", "Bo Li", "3", "4"]


def table(line, *more):
    return list(csv.DictReader(output_of(f"tree --format csv {line}", *more).splitlines()))


def test_the_answer_table_agrees_with_each_answer_key():
    rows = table("--random 1-8 --alpha-beta --show blank --title Quiz")
    assert [row["seed"] for row in rows] == list("12345678")
    for row in rows:
        key = output_of(f"tree --random {row['seed']} --alpha-beta")
        assert f"Max chooses {row['best']}, which is worth {row['value']}." in key
        assert int(row["cuts"]) == key.count("Cut at")
        assert row["pruned"].split() == re.findall(r"([A-Z]) \(\d+\)", key)


def test_the_answer_table_of_a_board_lists_every_best_move():
    assert table("XO./.../...") == [{"seed": "", "value": "1", "best": "a2 b2 a3"}]


def test_a_name_in_the_answer_table_is_not_a_formula():
    assert [row["seed"] for row in table("--random", "=1+1,@ann")] == ["'=1+1", "'@ann"]
    assert table("", "max('=A1': 2, 1)")[0]["best"] == "'=A1"
