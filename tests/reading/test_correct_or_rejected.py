"""Write the turn, a probability or the order of the cells in many ways.

Each input must get the correct answer or be rejected. A wrong answer fails the test.
"""

import json
import random
import shlex
from collections import Counter
from fractions import Fraction

import pytest

from minmax_cli import InputError, analyze
from tests.helpers import error_of, json_of, output_of, run

# Whichever player moves on this board wins, so the value shows whose turn we took it to be.
OPEN = "XX./OO./..."
WORDS_FOR_O = [
    "O",
    "o",
    "min",
    "MIN",
    "Player O",
    "nought",
    "⭕",
    -1,
    2,
    1,
    0,
    "second player",
    "opponent",
]
TURN_NAMES = [
    "turn",
    "toMove",
    "current_player",
    "Whose Turn",
    "mover",
    "who_is_next",
    "active side",
]
O_FLAGS = [("x_turn", False), ("xIsNext", False), ("o_to_move", True), ("is_max", False)]
O_FLAGS += [("maximizingPlayer", "no"), ("crossesUp", False), ("flag", False), ("x_up", 0)]
O_CAPTIONS = ["O to move", "O's go", "Noughts to play", "Turn: O", "min is next", "O ist am Zug"]
O_CAPTIONS += ["It is not X's turn", "Player 2's turn", "X has just gone", "Computer to move"]
WORDS_FOR_MIN = [
    "min",
    "MIN",
    "Minimizer",
    "min node",
    "MinPlayer",
    "▽",
    "opponent",
    "O",
    "ghost",
    "mni",
]
ROOT_FIELDS = ["type", "player", "turn", "kind", "who_moves", "nodeType"]
MIN_FLAGS = [
    ("isMax", False),
    ("maximizing", 0),
    ("is_min", True),
    ("maxs_go", False),
    ("up", False),
]
PROBABILITY_NAMES = ["p", "prob", "probability", "P", "weight", "odds", "pr", "chance", "w"]


def count_outcomes(answers, correct):
    """Count the calls that are answered and rejected. Every answer must be the correct one."""
    tally = Counter()
    for description, answer in answers:
        try:
            assert answer() == correct, description
            tally["correct"] += 1
        except InputError:
            tally["rejected"] += 1
    return tally


def value_of(position, **options):
    return position, lambda: analyze(position, **options).value


def batch_of(text, field="value"):
    def answer():
        result = run("value --batch --json", typed=text.encode())
        if result.exit_code:
            raise InputError(result.stderr)
        return json.loads(result.stdout)[field]

    return text, answer


@pytest.mark.slow
def test_the_turn_beside_a_board():
    fields = [*O_FLAGS, *((name, value) for name in TURN_NAMES for value in WORDS_FOR_O)]
    answers = [value_of({"board": OPEN, name: value}) for name, value in fields]
    answers += [batch_of(f"board,{name}\n{OPEN},{value}\n") for name, value in fields]
    answers += [batch_of(f"{OPEN}\t{value}\n") for value in WORDS_FOR_O if isinstance(value, str)]
    for caption in O_CAPTIONS:
        rows = OPEN.replace("/", "\n")
        answers += [value_of(f"{caption}\n{rows}"), value_of(f"{rows}\n{caption}")]
        answers.append(batch_of(f"{caption}\n{OPEN}\n"))
    tally = count_outcomes(answers, -1)
    assert min(tally["correct"], tally["rejected"]) > 80


def test_the_player_at_a_vertex():
    fields = [
        *MIN_FLAGS,
        *((name, word) for name in ROOT_FIELDS for word in [*WORDS_FOR_MIN, -1, 2, 0]),
    ]
    trees = [{name: value, "children": [{"value": 3}, {"value": 12}]} for name, value in fields]
    for word in WORDS_FOR_MIN:
        trees += [f"A ({word})\n  3\n  12", f"A [{word}]: 3 12\n"]
        if word != "O":  # In O(3, 12), the letter is the name of a vertex.
            trees.append(f"{word}(3, 12)")
        trees += [("A", word, [("B", 3), ("C", 12)]), {f"A ({word})": [3, 12]}]
    tally = count_outcomes([value_of(tree, game="tree") for tree in trees], 3)
    assert min(tally["correct"], tally["rejected"]) > 40


@pytest.mark.parametrize("seed", range(10))
def test_the_probabilities_below_chance(seed):
    rng = random.Random(seed)
    percent = rng.choice([10, 25, 30, 80])
    spell = rng.choice([lambda n: f"{n}%", lambda n: str(n / 100), lambda n: str(Fraction(n, 100))])
    p, q = spell(percent), spell(100 - percent)
    lists = [f"{p}: 100, {q}: 0", f"{p} 100, {q} 0", f"100 ({p}), 0 ({q})", f"{p}, 100, {q}, 0"]
    lists += [
        f"({p}, 100), ({q}, 0)",
        f"[100, {p}], [0, {q}]",
        f"{p}*100, {q}*0",
        f"100 {p}, 0 {q}",
    ]
    lists += [f"'win {p} of the time': 100, 'lose {q} of it': 0", f"'D @{p}': 100, 'E @{q}': 0"]
    trees = [f"chance({each})" for each in lists]
    trees += [f"{{'{p}': 100, '{q}': 0}}", f"A\n  D (p={p}): 100\n  E (p={q}): 0"]
    trees.append(f"graph TD\nA[chance] -->|{p}| B[100]\nA -->|{q}| C[0]")
    trees += [
        {"type": "chance", "children": [{"value": 100, name: p}, {"value": 0, name: q}]}
        for name in PROBABILITY_NAMES
    ]
    tally = count_outcomes([value_of(tree, game="tree") for tree in trees], percent)
    assert min(tally["correct"], tally["rejected"]) >= 8


PLACES = [(row, column) for row in range(3) for column in range(3)]
CELL_NAMES = [
    lambda row, column: f"{'abc'[column]}{row + 1}",
    lambda row, column: f"cell_{3 * row + column}",
    lambda row, column: f"V{3 * row + column + 1}",
    lambda row, column: f"r{row}c{column}",
    lambda row, column: f"x{column}_y{row}",
    lambda row, column: f"sq{row + 1}{column + 1}",
    lambda row, column: "TMB"[row] + "LMR"[column],
    lambda row, column: f"{['top', 'mid', 'low'][row]}-{['left', 'centre', 'right'][column]}",
    lambda row, column: f"{['oben', 'mitte', 'unten'][row]}_{['links', 'mitte', 'rechts'][column]}",
    lambda row, column: ["north", "", "south"][row] + ["west", "ern", "east"][column],
]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(10))
def test_the_order_of_cells(seed):
    rows, places = ["XO.", "..X", "..."], random.Random(seed).sample(PLACES, 9)
    answers = []
    for name_of in CELL_NAMES:
        board = {name_of(row, column): rows[row][column] for row, column in places}
        answers.append((board, lambda board=board: analyze(board).position))
        answers.append(batch_of(f"{','.join(board)}\n{','.join(board.values())}\n", "position"))
    assert count_outcomes(answers, "/".join(rows)) == {"correct": 16, "rejected": 4}


@pytest.mark.parametrize(
    ("typed", "positions"),
    [
        ("--moves '(2,2) (1,1)'", ["O../.X./...", ".../.O./..X"]),
        ("--moves [5,1,2]", ["OX./.X./...", ".OX/..X/..."]),
        ("[[1,2],[0,1]]", ["XO/.X", ""]),
    ],
)
def test_each_reading_comes_with_the_command_that_picks_it(typed, positions, posix_shell):
    lines = error_of(f"value {typed}").splitlines()
    commands = [shlex.split(line.partition("minmax ")[2]) for line in lines if "minmax " in line]
    assert [json_of("", *command)["position"] for command in commands] == positions


def test_a_python_list_of_moves_may_count_from_0_or_from_1():
    with pytest.raises(InputError, match="--one-based"):
        analyze(moves=[5, 1])
    assert analyze(moves=[5, 1], one_based=True).position == "O../.X./..."


def test_bytes_that_are_not_utf_8_are_harmless_only_in_skipped_text():
    assert output_of("value -q --file -", typed="Übung 3\nXO.\n...\n...".encode("cp1252")) == "1\n"
    for text in "X·O\n·X·\n··O", "max(Zoë: 1, 2)":
        assert "as UTF-8" in error_of("value --file -", typed=text.encode("cp1252"))


@pytest.mark.parametrize("flag", ["--file", "--game"])
def test_an_input_file_is_never_overwritten(flag, tmp_path):
    path = tmp_path / ("tree.txt" if flag == "--file" else "game.py")
    path.write_text("max(1, 2)")
    assert "write over" in error_of(
        "tree --format text", flag, path, "-o", tmp_path / "." / path.name
    )
    assert path.read_text() == "max(1, 2)"
