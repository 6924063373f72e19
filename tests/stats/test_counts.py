"""The counts that `minmax stats` prints, checked against published figures and plain searches."""

import math
import random

import pytest

from minmax_cli.engine.census import count_by_merging
from minmax_cli.engine.clock import Clock
from minmax_cli.engine.subtree import Subtree
from minmax_cli.games.tictactoe.board import Board
from minmax_cli.solvers.tictactoe.census import count_board
from tests.helpers import error_of, json_of, output_of, random_state, run, states_below


def column(stats, name):
    """List one field of the JSON output for every level."""
    return [level[name] for level in stats["levels"]]


def test_tictactoe_matches_the_published_counts():
    stats = json_of("stats")
    assert column(stats, "vertices") == [1, 9, 72, 504, 3024, 15120, 54720, 148176, 200448, 127872]
    assert column(stats, "positions") == [1, 9, 72, 252, 756, 1260, 1520, 1140, 390, 78]
    assert column(stats, "positions_up_to_symmetry") == [1, 3, 12, 38, 108, 174, 204, 153, 57, 15]
    assert column(stats, "max_wins")[5::2] == [1440, 47952, 81792]
    assert column(stats, "min_wins")[6::2] == [5328, 72576]
    del stats["levels"]
    assert stats == {
        "vertices": 549946,
        "positions": 5478,
        "positions_up_to_symmetry": 765,
        "games": {"total": 255168, "max_wins": 131184, "min_wins": 77904, "draws": 46080},
    }


def test_merging_symmetric_moves_gives_the_published_number_of_games():
    assert json_of("stats --symmetry")["games"]["total"] == 26830


@pytest.mark.slow
def test_4x4_matches_the_published_counts():
    stats = json_of("stats --size 4x4")
    assert (stats["positions"], stats["positions_up_to_symmetry"]) == (9_722_011, 1_217_977)
    games = [15_038_733_958_272, 3_225_291_101_568, 3_106_180_802_304, 8_707_262_054_400]
    assert list(stats["games"].values()) == games
    stats = json_of("stats --size 4x4 -k 3")
    assert (stats["positions"], stats["positions_up_to_symmetry"]) == (6_036_001, 756_387)


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules",
    [(3, 3, 3), (3, 3, 2), (3, 3, 3, True), (4, 2, 2), (4, 3, 3), (4, 4, 3), (4, 4, 4), (5, 3, 5)],
)
def test_the_fast_count_for_boards_agrees_with_the_general_count(rules):
    board, rng = Board(*rules), random.Random(str(rules))
    for _ in range(12):
        empty = rng.choice([rng.randint(1, 8), board.grid.size - 2])
        state = random_state(rng, board, empty)
        depth = math.inf if empty <= 8 else 3
        merged = count_by_merging(Subtree(board, depth, board.payoff), state, Clock())
        assert count_board(board, state, depth, Clock()) == merged


def test_a_nim_position_on_two_levels_counts_once():
    stats = json_of("stats --game nim 4")
    assert column(stats, "positions") == [1, 3, 2, 1]
    assert (stats["vertices"], stats["positions"]) == (8, 6)


def test_a_finished_position_is_one_vertex_and_one_game():
    stats = json_of("stats XXX/OO./...")
    assert (stats["vertices"], stats["games"]["max_wins"]) == (1, 1)


@pytest.mark.parametrize(
    ("args", "sentences"),
    [
        (
            "--game nim 4,5 --levels 3",
            [
                "The first 3 levels of the tree below 4,5 have 64 vertices.",
                "4 games end by level 2. Longer games are not counted.",
            ],
        ),
        ("--levels 1", ["The first level of the tree has 1 vertex.", "No game ends by level 0."]),
        ("-d 8", ["The first 9 levels of the tree have 422,074 vertices.", "127,296 games end"]),
        ("XX./OO./... -d 1", ["1 game ends by level 1."]),
    ],
)
def test_the_first_levels_are_not_called_the_whole_tree(args, sentences):
    screen = output_of(f"stats {args}")
    for sentence in sentences:
        assert sentence in screen
    assert "The tree has" not in screen
    assert "%" not in screen


@pytest.mark.parametrize("levels", [10, 11, 50])
def test_levels_that_reach_every_leaf_are_the_whole_tree(levels):
    assert output_of(f"stats --levels {levels}") == output_of("stats")


def test_searches_say_where_they_stop():
    assert "Each search stops at level 2" in output_of("stats --levels 3 --searches")
    assert "Each search stops" not in output_of("stats XO./.X./..O --searches")


def test_the_screen_says_that_symmetric_moves_are_merged():
    assert "count as one move" in output_of("stats --symmetry")
    assert "count as one move" not in output_of("stats")


def test_nearly_all_games_are_not_rounded_up_to_all():
    screen = output_of("stats", [1] * 5000 + [-1], "--game", "tree")
    assert ">99.9%" in screen
    assert "<0.1%" in screen


def test_csv_has_a_row_for_each_level():
    assert output_of("stats -d 1 --format csv").splitlines() == [
        "level,vertices,positions,positions_up_to_symmetry,max_wins,min_wins,draws",
        "0,1,1,1,0,0,0",
        "1,9,9,3,0,0,0",
    ]
    assert "json" in error_of("stats --searches --format csv")


def test_each_search_visits_the_expected_number_of_vertices():
    # A search with a table visits the root, and follows each move of each position once. With
    # symmetry it does that for only one position from each set of symmetric positions.
    board = Board()
    positions = states_below(board, (0, 0, 1))
    classes = {board.canonical(state): state for state in positions}.values()
    table = 1 + sum(len(board.moves(state)) for state in positions)
    symmetry = 1 + sum(len(board.moves(state)) for state in classes)
    costs = {"minmax": 549946, "alphabeta": 18297, "table": table, "symmetry": symmetry}
    assert json_of("stats --searches")["searches"] == costs


@pytest.mark.parametrize(
    ("args", "depth"), [("--size 5x5", 11), ("--size 19x19", 4), ("--game nim 99,98,97", 2)]
)
@pytest.mark.slow
def test_a_tree_too_large_to_count_is_rejected_with_a_depth_that_fits(args, depth):
    assert f"--levels {depth + 1}." in error_of(f"stats {args}")


def test_a_count_that_runs_out_of_time_prints_no_numbers():
    result = run("stats --size 4x4 --time-limit 0.001")
    assert (result.exit_code, result.stdout) == (3, "")
    assert "--time-limit" in result.stderr
