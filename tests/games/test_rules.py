"""What every game must do, and the rules of Nim."""

import json
import random
from functools import reduce
from itertools import combinations_with_replacement
from operator import xor

import pytest

from minmax_cli import analyze
from minmax_cli.engine.engine import create_engine
from minmax_cli.engine.notation import Options
from minmax_cli.game import CHANCE, MAX, MIN
from minmax_cli.games.nim.rules import Nim, Piles
from minmax_cli.games.registry import FAMILIES, family_of, position_reader
from minmax_cli.minimax import alphabeta, minmax
from minmax_cli.reading.remarks.summary import Remarks
from minmax_cli.solvers.nim import PlainNim
from tests.helpers import (
    ROOT,
    error_of,
    json_of,
    output_of,
    plain_search,
    random_tree,
    states_below,
    vertices,
)

EXAMPLES = [
    ("X.O/.X./...", Options()),
    ("X../.O./..X", Options(misere=True)),
    ("XO../.XO./O..X", Options(k=3, turn="o")),
    ("2,2,1", Options(game="nim")),
    ("1,3,2", Options(game="nim", last_stone="wins", turn="min")),
    ("2,1,2", Options(game="nim", merge_piles=True, payoff="length")),
    ("1232", Options(game="connect4", size="3x3", k=3)),
    ("5,6", Options(game="nim", take="2,3", last_stone="wins")),
    ("4,3", Options(game="nim", take="2-3", merge_piles=True)),
    ("7", Options(game=str(ROOT / "docs" / "games" / "grundy.py"))),
    ("max(L: chance(1/3: min(9,10), 2/3: 1/7), chance(min([2,3])), min(min(4)))", Options()),
    ("A\n  B (chance)\n    x (p=25%): 1\n    y (max, p=.75): 2 3\n  C: 2", Options(game="tree")),
    ('{"B": {"D": 4, "E": -7.5}, "C": [2, [9, 2]]}', Options(game="tree")),
    (json.dumps(random_tree(random.Random(5))), Options(game="tree", turn="min")),
]


def test_every_registered_game_is_examined():
    assert {family_of(options).name for _, options in EXAMPLES} >= set(FAMILIES)


@pytest.mark.parametrize(("text", "options"), EXAMPLES)
class TestConformance:
    @pytest.fixture
    def history(self, text, options):
        return position_reader(options)(text, Remarks())

    @pytest.fixture
    def args(self, text, options):
        flags = options.flags().items()
        return [text, *(w for flag, v in flags for w in ([flag] if v is True else [flag, v]))]

    def test_states_and_moves(self, history):
        game = history.game
        for state in states_below(game, history.state):
            moves = list(game.moves(state))
            assert game.turn(state) in (MAX, MIN, CHANCE)
            assert moves == list(game.moves(state))
            assert len(set(moves)) == len(moves)
            assert game.is_leaf(state) == (not moves)
            assert moves or abs(game.payoff(state)) <= game.traits.max_payoff

    def test_a_move_reads_back(self, history):
        game, notation = history.game, history.notation
        for state in states_below(game, history.state):
            for move in game.moves(state):
                assert notation.read_move(state, notation.move(move)) == move

    def test_a_restated_position_reads_back(self, history, text, options):
        text, restated = history.notation.restate(history.state, options) or (text, options)
        again = position_reader(restated)(text, Remarks())
        assert again.state == history.state
        assert minmax(again.game, again.state) == minmax(history.game, history.state)

    def test_all_searches_agree(self, history):
        game = history.game
        engine, outcome = create_engine(game), plain_search(game)
        for state in states_below(game, history.state):
            assert (engine.value(state), engine.distance(state)) == outcome(state)
            assert minmax(game, state) == alphabeta(game, state) == outcome(state)[0]

    def test_symmetric_states_have_one_outcome(self, history):
        outcome, by_key = plain_search(history.game), {}
        for state in states_below(history.game, history.state):
            assert by_key.setdefault(history.game.canonical(state), outcome(state)) == outcome(
                state
            )

    def test_the_commands_agree(self, args):
        value, stats = json_of("value", *args), json_of("stats", *args)
        root = json_of("tree -d all", *args)["root"]
        assert root["value"] == value["value"]
        assert [(c["move"], c["value"]) for c in root["children"]] == [
            (move["move"], move["value"]) for move in value["moves"]
        ]
        everything = list(vertices(root))
        assert stats["vertices"] == len(everything)
        assert stats["games"]["total"] == sum(vertex["turn"] is None for vertex in everything)
        outline = output_of("tree -d all --layout outline", *args).split("\n\n")[0]
        assert len(outline.splitlines()) == len(everything)

    def test_perfect_play_pays_the_value(self, args):
        review = output_of("play --as none --seed 1", *args).splitlines()[-1]
        end = json_of(review.removeprefix("minmax "))
        assert end["finished"]
        if "chance" not in args[0]:
            assert end["value"] == json_of("value", *args)["value"]
        assert not any(move["mistake"] for move in end["played"])

    @pytest.mark.parametrize("form", ["text", "svg", "dot", "tikz"])
    def test_every_format_shows_a_trace(self, args, form):
        visited = json_of("stats -d 2 --searches", *args)["searches"]["alphabeta"]
        trace = json_of("tree -d 2 --alpha-beta", *args)
        shown = list(vertices(trace["root"]))
        assert trace["visited"] == sum(not vertex["pruned"] for vertex in shown) == visited
        text = output_of("tree -d 2 --alpha-beta --format", form, *args)
        assert f"Visited {visited} of {len(shown)} vertices" in text


@pytest.mark.parametrize("last_stone", ["loses", "wins"])
def test_nim_values_follow_the_xor_rule(last_stone):
    for piles in combinations_with_replacement(range(6), 4):
        wins = reduce(xor, piles) != 0
        if last_stone == "loses" and max(piles) <= 1:
            wins = not wins
        assert analyze(piles, game="nim", last_stone=last_stone).value == (1 if wins else -1), piles


@pytest.mark.parametrize(
    ("args", "value", "size"),
    [("2,2,1", 1, 28), ("2,3", 1, 36), ("1,2,3", -1, 129), ("2,2,1 --merge-piles", 1, 283)],
)
def test_rosens_trees(args, value, size):
    root = json_of(f"tree --game nim --symmetry {args}")["root"]
    assert (root["value"], len(list(vertices(root)))) == (value, size)
    assert json_of(f"stats --game nim --symmetry {args}")["vertices"] == size


@pytest.mark.parametrize(("piles", "value"), [("1,3", 1), ("2,4", 3), ("1,2,3", -2)])
def test_the_payoff_may_be_the_games_length(piles, value):
    assert json_of(f"value --game nim --payoff length {piles}")["value"] == value


def test_the_length_includes_the_moves_given():
    assert json_of("value --game nim --payoff length 2,4 --moves 2:2")["value"] == 3


@pytest.mark.parametrize(
    ("piles", "sizes"),
    [("4,5", [9, 50]), ("2,3,4", [9, 55]), ("1,2,3,4", [10, 70]), ("2,2,3,3,5", [10, 82])],
)
def test_children_and_grandchildren_in_nim(piles, sizes):
    levels = json_of(f"stats --game nim --symmetry -d 2 {piles}")["levels"]
    assert [level["vertices"] for level in levels[1:]] == sizes


@pytest.mark.parametrize(
    ("take", "period", "lost"), [("1-3", 4, {0}), ("1,3,4", 7, {0, 2}), ([2, 3], 5, {0, 1})]
)
def test_subtraction_games(take, period, lost):
    for size in range(1, 30):
        value = analyze([size], game="nim", take=take, last_stone="wins").value
        assert value == (-1 if size % period in lost else 1), size


@pytest.mark.parametrize("last_stone_wins", [False, True])
def test_boutons_rule_agrees_with_the_search(last_stone_wins):
    engine, outcome = (
        create_engine(PlainNim(last_stone_wins)),
        plain_search(game := Nim(last_stone_wins)),
    )
    for sizes in combinations_with_replacement(range(7), 4):
        state = Piles(tuple(filter(None, sizes[::-1])), MAX)
        value, distance = outcome(state)
        assert (engine.value(state), engine.distance(state)) == (value, distance), sizes
        best = [
            m for m in game.moves(state) if outcome(game.result(state, m)) == (value, distance - 1)
        ]
        assert engine.best_moves(state) == best, sizes
    assert engine.clock.nodes == 0


def test_21_sticks():
    assert json_of("value --game nim 21 --take 1-3")["value"] == -1
    assert [m["move"] for m in json_of("value --game nim 3 --take 1-3")["moves"]] == ["1:1", "1:2"]
    assert "Max has no move" in output_of("value --game nim 1,1 --take 2")


@pytest.mark.parametrize("command", ["value", "play"])
def test_nim_is_drawn_with_its_rule(command):
    screen = output_of(f"{command} --game nim 2,7")
    assert "Pile 1  ●●  (2)\nPile 2  ●●●●● ●●  (7)\n" in screen
    assert "whoever is left with it loses" in screen
    assert "takes the last stone wins" in output_of(f"{command} --game nim --last-stone wins")


def test_the_nim_sum_is_shown_where_it_decides():
    assert "3 xor 4 xor 5 = 2" in output_of("value --game nim 3,4,5")
    assert "wins exactly when the nim-sum is 0" in " ".join(
        output_of("value --game nim 1,1").split()
    )
    for rules in "--merge-piles", "--take 1-2":
        assert "nim-sum" not in output_of(f"value --game nim 3,4,5 {rules}")


def test_nims_notation():
    answer = json_of("value --game nim")
    assert (answer["position"], answer["line"]) == ("2,2,1", ["3:1", "1:1", "2:2"])
    assert "reachable" not in answer
    moves = json_of("value --game nim --merge-piles 1,2")["moves"]
    assert [move["move"] for move in moves] == ["1:1", "2:1", "2:2", "1+2"]
    assert json_of("value --game nim --merge-piles 1,2,4 --moves 1+3")["position"] == "5,2"
    assert json_of("value --game nim --last-stone wins 2 --moves 1:2")["position"] == "0"


@pytest.mark.parametrize("text", ["3 4 5", "[3, 4, 5]", "(3 4 5)", "{3,4,5}", "3,0,4,5\r\n"])
def test_ways_to_write_piles(text):
    assert json_of("value --game nim", text)["position"] == "3,4,5"


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("3,-4", "Pile 2, '-4'"),
        ("2.5", "is not a size"),
        ("''", "no piles"),
        ("501", "limit"),
        ("1," * 21, "limit"),
        ("'1,2\n3,4'", "--batch"),
        ("2,2 --moves 3:1", "no such pile"),
        ("2,2 --moves 1:3", "Pile 1 has 2 stones"),
        ("2 --moves 1:2", "last stone"),
        ("2,2 --moves 1+2", "--merge-piles"),
        ("2,2 --moves b2", "PILE:STONES"),
        ("9 --take 1,3 --moves 1:2", "takes 1 or 3 stones"),
        *[(f"9 --take {take}", "such as 1-3") for take in ("0-2", "3-1", "few", "''", "1-999")],
        ("--misere", "--last-stone"),
    ],
)
def test_bad_nim(args, cause):
    assert cause in error_of(f"value --game nim {args}")


def test_the_longest_nim_does_not_overflow_the_stack():
    assert json_of("value --game nim 500")["line"] == ["1:499"]
