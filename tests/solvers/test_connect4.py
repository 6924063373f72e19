"""Connect Four."""

import random
from itertools import product

import pytest

from minmax_cli.engine.engine import create_engine
from minmax_cli.game import MAX, MIN
from minmax_cli.games.connect4.notation import ConnectFourNotation
from minmax_cli.games.connect4.rules import ConnectFourRules
from minmax_cli.games.registry import set_up
from minmax_cli.solvers.connect4.solver import ConnectFour
from tests.helpers import error_of, json_of, output_of, plain_search, run, states_below

EMPTY = 0, 0, MAX
GAME = ["--game", "connect4"]
SHOWN = "......./......./......./......./...O.../..OXX.."


def plain_winner(rows, k):
    """Find the winner from the text of the board, without using the rules under test."""
    cells = {(r, c): mark for r, row in enumerate(rows) for c, mark in enumerate(row)}
    for (r, c), (down, across) in product(cells, [(0, 1), (1, 0), (1, 1), (1, -1)]):
        line = {cells.get((r + i * down, c + i * across)) for i in range(k)}
        if line in ({"X"}, {"O"}):
            return MAX if line == {"X"} else MIN
    return 0


def late_state(rng, game, empty):
    while True:
        state = 0, 0, rng.choice([MAX, MIN])
        for _ in range(game.columns * game.rows - empty):
            children = [game.result(state, move) for move in game.moves(state)]
            state = rng.choice([child for child in children if not game.payoff(child)] or [state])
        if (
            not game.is_leaf(state)
            and (state[0] | state[1]).bit_count() + empty == game.columns * game.rows
        ):
            return state


@pytest.mark.parametrize("rules", [(3, 3, 3), (4, 3, 3), (2, 4, 2), (5, 2, 4)])
@pytest.mark.slow
def test_every_position_of_a_small_board(rules):
    game = ConnectFour(*rules)
    engine, outcome, notation = create_engine(game), plain_search(game), ConnectFourNotation(game)
    states = states_below(game, EMPTY)
    for state in random.Random(1).sample(states, len(states)):
        assert (engine.value(state), engine.distance(state)) == outcome(state), state
        assert game.payoff(state) == plain_winner(notation.grid(state), game.k)


@pytest.mark.parametrize("rules", [(7, 6, 4), (5, 5, 4), (6, 4, 4), (4, 5, 3), (7, 5, 5)])
@pytest.mark.slow
def test_samples_of_a_larger_board(rules):
    game, rng = ConnectFour(*rules), random.Random(str(rules))
    engine, outcome = create_engine(game), plain_search(game)
    for _ in range(40):
        state = late_state(rng, game, rng.randint(8, 12))
        value, distance = outcome(state)
        assert (engine.value(state), engine.distance(state)) == (value, distance), state
        best = [
            m for m in game.moves(state) if outcome(game.result(state, m)) == (value, distance - 1)
        ]
        assert engine.best_moves(state) == best


@pytest.mark.parametrize("size", [(5, 4), (4, 5), (6, 4), (7, 6)])
@pytest.mark.slow
def test_deeper_values_agree_with_the_solver_for_any_game(size):
    game, rng = ConnectFour(*size), random.Random(str(size))
    engine, general = create_engine(game), create_engine(ConnectFourRules(*size))
    for _ in range(25):
        state = late_state(rng, game, 14 + rng.randrange(2))
        assert engine.value(state) == general.value(state), state


@pytest.mark.parametrize(
    ("size", "value"), [("4x4", 0), ("5x4", 0), ("4x5", 0), ("5x5", 0), ("4x6", 0), ("6x4", -1)]
)
@pytest.mark.slow
def test_tromps_values(size, value):
    assert output_of("value -q --size", size, *GAME) == f"{value}\n"


def test_the_census():
    assert json_of("stats --size 3x3 -k 3", *GAME)["vertices"] == 3278
    assert [level["positions"] for level in json_of("stats -d 5", *GAME)["levels"]] == [
        1,
        7,
        49,
        238,
        1120,
        4263,
    ]


@pytest.mark.parametrize(
    "text",
    [
        "4453",
        "3342",
        "4, 4, 5, 3",
        SHOWN,
        SHOWN.replace("/", ""),
        "1 2 3 4 5 6 7\n" + "\n".join(" ".join(row) for row in SHOWN.split("/")),
        SHOWN.translate(str.maketrans("XO/", "RY\n")),
        SHOWN.translate(str.maketrans("XO./", "🔴🟡⚪\n")),
        str([[".XO".index(mark) for mark in row] for row in SHOWN.split("/")]),
        str([[{"X": "red", "O": "yellow"}.get(m) for m in row] for row in SHOWN.split("/")]),
    ],
)
def test_ways_to_give_a_position(text):
    counting = ["--zero-based"] if text == "3342" else []
    assert json_of("tree -d 0 --eval lines", text, *GAME, *counting)["root"]["position"] == SHOWN


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("X....../" + "......./" * 4 + ".......", "column 1 floats"),
        ("1111111", "Move 7: Column 1 is full"),
        ("48", "'8' is not a column"),
        ("12121212", "comes after the game has ended"),
        ("......./" * 5 + "XXX....", "X has 3 marks and O has 0"),
        ("--moves b2", "not a column"),
        ("--misere", "does not apply"),
        ("-k 9", "-k from 2 to 7"),
    ],
)
def test_bad_input(args, cause):
    assert cause in error_of(f"value {args}", *GAME)


def test_values_stand_under_the_columns():
    lines = output_of("value 1212 --size 4x4 -k 3", *GAME).splitlines()
    floor = next(number for number, line in enumerate(lines) if "└" in line)
    assert lines[floor + 1].split()[:4] == ["+1", "-1", "-1", "-1"]
    assert [m["value"] for m in json_of("value 1212 --size 4x4 -k 3", *GAME)["moves"]] == [
        1,
        -1,
        -1,
        -1,
    ]
    assert "lets O win at 2" in "\n".join(lines)


def test_a_batch_of_columns_and_scores():
    assert output_of("value --batch -q", *GAME, typed="121212 18\n1212123 18\n") == "1\n-1\n"


@pytest.mark.slow
def test_the_opening_is_played_without_a_proof():
    assert "X plays 4 (unproved)." in output_of("play --as o --time-limit 0", *GAME)


@pytest.mark.slow
def test_a_board_is_rejected_exactly_when_no_game_reaches_it():
    game = set_up(game="connect4", size="3x3", k=3)
    states = states_below(game.game, (0, 0, 1)) + states_below(game.game, (0, 0, -1))
    reached = set(map(game.notation.position, states))
    columns = [".." + m for m in ".XO"] + [a + b + c for a in ".XO" for b in "XO" for c in "XO"]
    boards = ["/".join(map("".join, zip(*c, strict=True))) for c in product(columns, repeat=3)]
    answers = run("value --batch -q --game connect4 --size 3x3 -k 3", typed="\n".join(boards))
    assert {b for b, a in zip(boards, answers.stdout.split(), strict=True) if a != "?"} == reached
