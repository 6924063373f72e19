"""The sideways layout. These tests parse the printed drawing, and compare it with the JSON."""

import re
import unicodedata
from collections import Counter
from functools import cache

import pytest
from click.testing import CliRunner

from minmax_cli.cli.app import minmax
from tests.helpers import json_of, output_of, vertices

DIRECTIONS = {"UP": (-1, 0), "DOWN": (1, 0), "LEFT": (0, -1), "RIGHT": (0, 1)}
AXES = {"VERTICAL": ["UP", "DOWN"], "HORIZONTAL": ["LEFT", "RIGHT"]}
# The text above each board, such as "root" or "X b2".
HEADING = r"root|[XO] [abc][123]"
# The text below each board, such as "+1*", "=0" or "h≤-2".
VALUE = r"[-+=h≤≥<>0-9]+\*?"
TREES = [
    "",
    "-d 3",
    "X../.O./... -d 4 --keep wins",
    "-d all --keep strategy",
    "-d all --keep minmax --symmetry --misere",
    "-d all --keep strategy --eval lines --alpha-beta",
    "XO./.X./... -d all --alpha-beta",
    "-d 3 --symmetry --eval aima",
]


@cache
def heavy_arms(character):
    """Find the directions in which a box-drawing character is heavy, from its name in Unicode."""
    arms, is_heavy = set(), False
    for part in unicodedata.name(character).split(" AND "):
        is_heavy = "HEAVY" in part or (is_heavy and "LIGHT" not in part)
        ways = [way for word in part.split() for way in AXES.get(word, [word]) if way in DIRECTIONS]
        arms |= {DIRECTIONS[way] for way in ways if is_heavy}
    return arms


def drawn_vertices(screen):
    """Find each vertex on the screen, and yield its row and column, its board and its value."""
    lines = screen.splitlines()
    for row, line in enumerate(lines):
        for heading in re.finditer(HEADING, line):
            left = heading.start()
            rows = [
                re.sub("[^XO·.]", "", below[left : left + 5]) for below in lines[row + 1 : row + 4]
            ]
            words = re.finditer(VALUE, lines[row + 4])
            value = next(word[0] for word in words if word.end() > left + 1)
            yield (row, left), "/".join(rows).replace("·", "."), value


def number_in(text):
    digits = re.search(r"-?\d+", text)
    return int(digits[0]) if digits else None


@pytest.mark.parametrize("columns", [60, 80, 120])
@pytest.mark.parametrize("args", TREES)
@pytest.mark.slow
def test_every_vertex_has_its_board_and_its_value(args, columns):
    screen = output_of(f"tree {args} --layout sideways --bare", COLUMNS=str(columns))
    tree = list(vertices(json_of(f"tree {args}")["root"]))
    drawn = list(drawn_vertices(screen))
    assert Counter(board for _, board, _ in drawn) == Counter(v["position"] for v in tree)
    valued = Counter((v["position"], v["value"]) for v in tree if v["value"] is not None)
    assert not valued - Counter((board, number_in(value)) for _, board, value in drawn)


@pytest.mark.slow
@pytest.mark.parametrize("encoding", ["utf-8", "ascii"])
@pytest.mark.parametrize("args", TREES)
def test_the_default_layout_labels_every_vertex_and_level_within_80_columns(args, encoding):
    screen = CliRunner(encoding).invoke(minmax, f"tree {args}", catch_exceptions=False).stdout
    assert max(map(len, screen.splitlines())) <= 80
    levels, turns, meaning, _, root, *_ = screen.splitlines()
    assert meaning.startswith(("to move", "next"))
    assert root.startswith("root")
    assert re.findall("[XO]", turns)[:2] in (["X", "O"], ["O", "X"])
    assert len(re.findall(HEADING, screen.partition("\n\n* ")[0])) == len(
        list(vertices(json_of(f"tree {args}")["root"]))
    )
    assert re.findall(r"\d", levels)[:3] == ["0", "1", "2"]


@pytest.mark.parametrize("args", ["", "X.O/.X./..O -d all", "XO./.../... -d 3"])
def test_the_heavy_edges_lead_along_the_minmax_line(args):
    screen = output_of(f"tree {args} --layout sideways --bare")
    lines, followed = screen.splitlines(), []
    row, column = 0, len("root ")
    while lines[row][column:].strip() and heavy_arms(lines[row][column]):
        if (0, 1) in heavy_arms(lines[row][column]):
            column += 1
        else:
            row += 1
        if heading := re.search(HEADING, lines[row][max(column - 2, 0) : column + 5]):
            followed.append(heading[0][2:])
            column += len(" X b2 ")
    line = json_of("value", *args.split()[:1])["line"]
    assert followed == line[: len(followed)]
    assert len(followed) == screen.count("*") - 1


def test_a_wider_terminal_needs_fewer_lines():
    narrow, wide = (
        output_of("tree --game nim 3,4,5", COLUMNS=columns) for columns in ("80", "120")
    )
    assert wide.count("\n") < narrow.count("\n")


def test_a_result_is_never_broken_over_two_lines():
    for layout in "figure", "sideways", "levels":
        screen = output_of(f"tree XOX/OX./O.. -d all --layout {layout}")
        assert screen.count("wins") == len(re.findall("[XO] wins", screen)) > 0


def test_the_line_below_chance_is_explained():
    assert "continues to each of its children" in output_of("tree", "max(chance(3, 12), 2)")
    assert "continues to each of its children" not in output_of("tree", "max(chance(3, 12), 20)")
