"""The engine against the plain search, the textbook minmax and published values."""

import csv
import random
from collections import Counter

import pytest

from minmax_cli.engine.clock import Clock
from minmax_cli.engine.engine import create_engine
from minmax_cli.engine.table import ENTRY_BYTES, Table
from minmax_cli.errors import OutOfTimeError
from minmax_cli.game import MAX, MIN
from minmax_cli.games.registry import set_up
from minmax_cli.games.tictactoe.board import Board
from minmax_cli.games.tictactoe.rules import BoardRules
from minmax_cli.minimax import alphabeta, minmax
from tests.helpers import CASES, plain_search, random_state, states_below

EMPTY = 0, 0, MAX
TICTACTOE = Board()
POSITIONS = states_below(TICTACTOE, EMPTY)


@pytest.mark.slow
def test_the_engine_agrees_with_the_textbook_on_every_position():
    engine = create_engine(TICTACTOE)
    values = [engine.value(state) for state in POSITIONS]
    assert values == [minmax(TICTACTOE, state) for state in POSITIONS]
    assert values == [alphabeta(TICTACTOE, state) for state in POSITIONS]
    assert Counter(values) == {1: 2936, -1: 1474, 0: 1068}


def test_the_minmax_line_pays_the_value_after_distance_moves():
    engine = create_engine(TICTACTOE)
    for state in POSITIONS:
        line = list(engine.line(state))
        leaf = TICTACTOE.result(*line[-1]) if line else state
        assert TICTACTOE.is_leaf(leaf)
        assert TICTACTOE.payoff(leaf) == engine.value(state)
        assert len(line) == engine.distance(state)


SMALL = [(2, 2, 2), (3, 2, 2), (3, 2, 3), (2, 4, 2), (4, 2, 3), (4, 2, 4), (3, 3, 2), (3, 3, 3)]


@pytest.mark.parametrize("misere", [False, True])
@pytest.mark.parametrize("rules", SMALL)
def test_every_position_of_a_small_board(rules, misere):
    board = Board(*rules, misere)
    engine, outcome = create_engine(board), plain_search(board)
    states = states_below(board, EMPTY) + states_below(board, (0, 0, MIN))
    random.Random(1).shuffle(states)
    for state in states:
        assert (engine.value(state), engine.distance(state)) == outcome(state), state


LARGER = [(4, 3, 3), (3, 4, 4), (4, 4, 3), (4, 4, 4), (5, 3, 3), (5, 4, 4), (7, 2, 3), (6, 3, 4)]
LARGER += [(5, 5, 4), (5, 5, 5), (6, 2, 6), (6, 5, 4), (5, 3, 2)]


@pytest.mark.slow
@pytest.mark.parametrize("misere", [False, True])
@pytest.mark.parametrize("rules", LARGER)
def test_samples_of_a_larger_board_with_one_table(rules, misere):
    board, rng = Board(*rules, misere), random.Random(str(rules))
    engine, outcome = create_engine(board), plain_search(board)
    for _ in range(12):
        state = random_state(rng, board, rng.randint(6, 9))
        value, distance = outcome(state)
        assert (engine.value(state), engine.distance(state)) == (value, distance), state
        for move in board.moves(state):
            best = outcome(board.result(state, move)) == (value, distance - 1)
            assert engine.is_best(state, move) == best, (state, move)


@pytest.mark.parametrize("rules", [(5, 4, 4), (5, 5, 4), (6, 4, 4), (6, 5, 4), (6, 6, 5)])
def test_an_outcome_too_deep_to_check_is_the_best_of_its_childrens(rules):
    """Zones and symmetry skip most children, and here each one is solved for itself."""
    board, rng = Board(*rules), random.Random(str(rules))
    engine, other = create_engine(board), create_engine(board)
    for _ in range(6):
        state = random_state(rng, board, board.grid.size - rng.randint(6, 10))
        mover = board.turn(state)
        children = [board.result(state, move) for move in board.moves(state)]
        assert mover * engine.value(state) == max(mover * other.value(c) for c in children)


@pytest.mark.slow
def test_the_shared_cases():
    with open(CASES / "boards.tsv") as file:
        cases = list(csv.DictReader(file, delimiter="\t"))
    assert len(cases) == 361
    for case in cases:
        options = {"k": int(case["k"]), "misere": case["misere"] == "yes", "turn": case["turn"]}
        history = set_up(case["position"], size=case["size"], **options)
        engine = create_engine(history.game)
        found = engine.value(history.state), engine.distance(history.state)
        assert found == (int(case["value"]), int(case["distance"])), case


@pytest.mark.parametrize(
    ("rules", "value", "distance"),
    [
        ((4, 3, 3), 1, 7),
        ((4, 3, 3, True), -1, 11),
        ((4, 4, 3), 1, 5),
        ((4, 4, 3, True), -1, 15),
        ((4, 4, 4), 0, 16),
        ((4, 4, 4, True), 0, 16),
        ((5, 4, 4), 0, 20),
        ((6, 4, 4), 0, 24),
        ((7, 4, 4), 0, 28),
        ((5, 5, 4), 0, 25),
        ((6, 5, 4), 1, 11),
        ((6, 6, 4), 1, 11),
        ((6, 6, 5), 0, 36),
    ],
)
@pytest.mark.slow
def test_published_values_of_empty_boards(rules, value, distance):
    engine = create_engine(Board(*rules))
    assert (engine.value(EMPTY), engine.distance(EMPTY)) == (value, distance)


@pytest.mark.parametrize(
    ("rules", "nodes"),
    [
        ((3, 3, 3), 122),
        ((5, 5, 4), 5339),
        ((6, 5, 4), 491),
        ((6, 4, 4), 1033),
        ((4, 4, 4, True), 207),
    ],
)
def test_node_counts_are_pinned(rules, nodes):
    """A refactor leaves these alone. A change to the search updates them on purpose."""
    engine = create_engine(Board(*rules))
    engine.value(EMPTY)
    assert engine.clock.nodes == nodes


def test_a_variant_of_the_rules_gets_the_searches_for_any_game():
    class Gravity(BoardRules):
        def moves(self, state):
            free = super().moves(state)
            return [cell for cell in free if cell + self.grid.columns not in free]

        def canonical(self, state):
            return state

    game = Gravity(4, 3, 3)
    engine, outcome = create_engine(game), plain_search(game)
    states = states_below(game, EMPTY)
    assert len(states) == 7157
    assert [(engine.value(s), engine.distance(s)) for s in states] == list(map(outcome, states))


def test_a_quick_win_is_found_on_a_board_too_large_to_solve():
    history = set_up(None, "h8 a1 i8 a3 j8 a5", size="15x15")
    engine = create_engine(history.game)
    assert (engine.value(history.state), engine.distance(history.state)) == (1, 3)
    assert [history.notation.move(move) for _, move in engine.line(history.state)] == [
        "g8",
        "b1",
        "f8",
    ]


def test_a_search_that_was_stopped_leaves_only_correct_entries_in_its_tables():
    engine = create_engine(Board(6, 5, 4))
    stops = 0
    while (value := engine.clock.attempt(20 * stops, engine.value, EMPTY)) is None:
        stops += 1
    assert stops > 3
    assert (value, engine.distance(EMPTY)) == (1, 11)


@pytest.mark.slow
def test_answers_stay_right_when_the_tables_overflow(monkeypatch):
    forgotten, store = [], Table.store

    def store_in_small_table(table, key, entry, size=ENTRY_BYTES):
        table._capacity, before = 30_000, len(table)
        store(table, key, entry, size)
        forgotten.append(len(table) < before)
        return entry

    monkeypatch.setattr(Table, "store", store_in_small_table)
    assert create_engine(Board(5, 5, 4)).value(EMPTY) == 0
    assert create_engine(Board(6, 5, 4)).distance(EMPTY) == 11
    assert sum(forgotten) > 10


def test_a_table_is_bounded():
    table = Table(1000)
    for key in range(500):
        table.store(key, key, 10)
        assert len(table) <= 102
    assert table[499] == 499


def test_the_clock_stops_a_search():
    with pytest.raises(OutOfTimeError):
        create_engine(Board(9, 9, 5), Clock(1e-9)).value(EMPTY)
