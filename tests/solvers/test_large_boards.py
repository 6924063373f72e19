"""Forced wins, cheap facts and the opponent, where a board cannot be solved in full."""

import json
import random
import re
from collections import Counter
from functools import partial

import pytest

from minmax_cli.engine.clock import Clock
from minmax_cli.engine.engine import create_engine
from minmax_cli.engine.scheduler import Scheduler
from minmax_cli.engine.solution import Solution
from minmax_cli.game import MAX, MIN
from minmax_cli.games.registry import set_up
from minmax_cli.games.tictactoe.board import Board
from minmax_cli.games.tictactoe.grid import cell_numbers
from minmax_cli.games.tictactoe.rules import sides
from minmax_cli.play.opponent import Opponent
from minmax_cli.solvers.tictactoe.large_board_chains import ChainFinder
from minmax_cli.solvers.tictactoe.proof_number_search import ProofNumberSearch
from tests.helpers import output_of, random_state, run

# X wins by two open threes at once, and has no four to make.
DOUBLE_THREE = "h8 a1 i8 a15 j9 o1 j10 o15"


@pytest.mark.parametrize("rules", [(5, 5, 4), (6, 5, 4), (6, 6, 4), (5, 4, 3), (7, 6, 5)])
@pytest.mark.slow
def test_the_exact_solver_confirms_each_win_that_the_proof_number_search_finds(rules):
    board, rng = Board(*rules), random.Random(str(rules))
    exact, search, proofs = create_engine(board), ProofNumberSearch(board.grid, Clock()), Counter()
    for _ in range(80):
        state = random_state(rng, board, board.grid.size - rng.randint(4, 16))
        for player in MAX, MIN:
            own, other = sides(state, player)
            to_move = player == state[2]
            if search.clock.attempt(300, partial(search.wins, own, other), to_move):
                assert exact.value(state) == player, state
                if to_move:
                    move = search.winning_cell(own, other).bit_length() - 1
                    assert exact.value(board.result(state, move)) == player, state
                needs = search.chains.short_needs(own, other), search.chains.short_needs(other, own)
                proofs[to_move and bool(search.chains.find(own, other, *needs, True)[0])] += 1
    assert proofs[True] and proofs[False]  # Some wins are plain chains, and some are not.


def test_a_mark_outside_a_chains_zone_does_not_stop_it():
    board, rng, tried = Board(6, 6, 4), random.Random(3), 0
    exact, chains = create_engine(board), ChainFinder(board.grid, Clock())
    for _ in range(150):
        x, o, _ = random_state(rng, board, rng.randint(18, 28))
        cell, zone = chains.find(x, o, chains.short_needs(x, o), chains.short_needs(o, x), True)
        for outside in cell_numbers(board.empty_cells((x, o, MAX)) & ~zone) if cell else ():
            assert exact.value((x, o | 1 << outside, MAX)) == 1
            tried += 1
    assert tried > 100


def test_the_proof_number_search_stops_when_its_table_is_full(monkeypatch):
    monkeypatch.setattr("minmax_cli.solvers.tictactoe.proof_number_search.MAX_NODES", 500)
    search = ProofNumberSearch(Board(8, 8, 5).grid, Clock())
    assert not search.wins(1 << 27 | 1 << 28, 1, True)
    assert len(search._nodes) < 1100


@pytest.mark.slow
@pytest.mark.parametrize("size", ["9x9", "15x15"])
def test_four_in_a_row_is_won_on_a_large_board(size):
    assert output_of("value -q -k 4 --size", size) == "1\n"


def test_the_move_that_proved_the_value_is_shown():
    history = set_up(None, DOUBLE_THREE, size="15x15")
    solution = Solution(history.from_current_state(), create_engine(history.game))
    solution.compute_headline()
    assert solution.value == 1
    assert 1 in solution.move_values.values()


def test_what_needs_no_search_is_shown_whatever_the_time():
    line = "value --size 15x15 --time-limit 1e-9 --moves 'h8 g8 i8 a1 j8 a3 k8'"
    moves = json.loads(run(f"{line} --format json").stdout)["moves"]
    assert [m["move"] for m in moves if (m["value"], m["distance"]) != (1, 2)] == ["l8"]
    screen = run(line).stdout
    assert re.search(r"and 215 others +\+1 +X wins in 2 +lets X win at l8", screen)
    assert len(screen.splitlines()) < 50
    assert (
        "Move 8, O a5, lets the opponent win at once. The defence was l8."
        in run(line.replace("k8'", "k8 a5'")).stdout
    )


def test_no_easy_question_waits_behind_a_hard_one():
    clock, done = Clock(), []

    def task(nodes):
        for _ in range(nodes):
            clock.tick()
        done.append(nodes)

    scheduler = Scheduler(clock)
    for nodes in 100_000, 10, 1000:
        scheduler.add(partial(task, nodes))
    scheduler.run()
    assert done == [10, 1000, 100_000]


def chosen(moves):
    """Let the computer choose a move with no time limit, so that it has to stop by itself."""
    history = set_up(None, moves, size="15x15")
    choice = Opponent(create_engine(history.game), "perfect", 0).choose(history.state)
    return history.after(choice.move), choice


def test_the_opponent_takes_a_forced_win():
    history, choice = chosen(DOUBLE_THREE)
    assert (choice.unproved, create_engine(history.game).value(history.state)) == (False, 1)


@pytest.mark.slow
def test_the_opponent_stops_a_forced_win():
    history, _ = chosen("h8 a1 i8 o15 k8")
    engine = create_engine(history.game)
    assert engine.clock.attempt(1500, engine.adviser.forced_win, history.state) is None


def test_the_opponent_opens_in_the_centre():
    history, choice = chosen("")
    assert (history.notation.move(choice.move), choice.unproved) == ("h8", True)
