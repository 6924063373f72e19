"""Written trees: the forms that are read, the errors, and the names of vertices and moves."""

import json
import math
import random
import re

import pytest

from minmax_cli.games.registry import set_up
from tests.helpers import error_of, json_of, output_of, random_tree, run, vertices

OUTLINE = "A\n  B\n    D: 4\n    E: 7\n\n  C\n    F: 2\n    G: 9\n"


def shape(text, *more):
    """Read a tree through the command line, and return it as nested lists of payoffs."""

    def nested(vertex):
        return list(map(nested, vertex["children"])) or vertex["value"]

    return nested(json_of("tree --game tree -d all", text, *more)["root"])


@pytest.mark.parametrize(
    "text",
    [
        "[[4,7],[2,9]]",
        "((4 7) (2 9))",
        "'((4 7)(2 9))",
        "// Figure 1\nconst tree = [[4, 7,], (2, 9)];\n",
        '{"B": {"D": 4, "E": "7"}, "C": [2, 9]}',
        "{'B': [4, 7], C: [+2, 9.0]}",
        "{“B”: [4, 7], “C”: [2, 9]}",
        OUTLINE,
        OUTLINE.replace("    E: 7", "    // H: 1\n    E: 7  # was: 0"),
        "[[4, 7],  # left: [9]\n [2, 9]]  // done",
        "A\n– B\n  – 4\n  – 7\n– C\n  – 2\n  – 9".replace("\n", "\n  "),
        '{"name": "A", "value": null, "children": [{"name": "B", "value": 0, "children": '
        '[{"name": "D", "value": 4, "children": []}, {"value": 7}]}, {"children": [2, 9]}]}',
        '[{"id": 1, "children": [{"id": 2, "score": 4}, {"id": 3, "score": 7}]}, [2, 9]]',
        "{'value': 0, 'left': {'value': 0, 'left': {'value': 4}, 'right': {'value': 7}}, "
        "'right': {'value': 0, 'left': {'value': 2, 'left': None}, 'right': {'value': 9}}}",
        "max(min(4, 7), min([2, 9]))",
        "tree = MAX (B: MIN (D: 4, E: 7), [2, 9])",
        "(max (min 4 7) (min 2 9))",
        "A:\n  B:\n    4:\n    7\n  C: 2 9",
        "(A (B 4 7) (C (F 2) (G 9)))",
        "[('B', [4, 7]), ('C', [('F', 2), ('G', 9)])]",
        "('A', None, [('B', 0, [('D', 4, []), ('E', 7, [])]), ('C', [2, 9])])",
        "\\begin{forest} for tree={draw}\n[4, circle [ [$4$] [7]] [C [2] [9]]]\n\\end{forest}",
        "A -> B\nA -> C\nB -> 4, 7\nC -> F G\nF = 2\nG = 9",
        "A: B, far right; B: 4 7; far right: [2,9]",
        "{'A': {'a1': 'B', 'a2': 'C'}, 'B': {'b1': 4, 'b2': 7}, 'C': ['F', 9], 'F': 2}",
        "t = {'A': ['B', 'C'], 'B': ['D', 7], 'C': [2, 9], 'D': []};\nv = {'D': 4, 'B': 0};",
        "A:\n  B: [4, 7]\n  C: 2, 9",
        "Max (you)\n  B: 4 7\n  C: 2 9",
        '{"left": {"left": 4, "right": 7}, "right": [2, 9]}',
        '{"A": [{"B": [4, 7]}, {"C": [2, 9]}]}',
        "Homework 3\n[[np.int64(4), Fraction(14, 2)], array([2, 9], dtype=int8)]",
        "O\n  X: 4 7\n  B: 2 9",
        'graph LR; A --> B & C; B -->|left| D[D: 4]; B -- on --> 7\nC-->F((2))\nC --- G("9")',
        'digraph { rankdir=LR; a -> b -> 4; b -> 7 [label="go"]; a -> c; c -> {f g}\n'
        'f [label="F\\n2", shape=box]; g [label=9]; {rank=same; b; c} }',
        "A\n  Move # 1\n    #1: 4\n    #2: 7\n  Move # 2\n    C#: 2\n    a//b: 9",
        OUTLINE.replace("  ", "\t").replace("\n", "\r\n"),
        "```\n- A:\n  - B:\n    - 4\n    - 7\n  - C:\n    - 2\n    - 9\n```",
        "A\n├── B\n│   ├── D: 4\n│   └── E: 7\n└── C\n    ├── F: 2\n    └── G: 9",
    ],
)
def test_every_form_gives_the_same_tree(text):
    assert shape(text) == [[4, 7], [2, 9]]


@pytest.mark.parametrize("text", ["-4 7 2 9", "[-4, 7, 2, 9]", "−4;7\n2;9\n", "– 4 7 2 9"])
def test_branching_groups_a_flat_row(text):
    assert shape(text, "--branching", 2) == [[-4, 7], [2, 9]]


@pytest.mark.parametrize("bullet", "-*•–")
def test_a_bullet_is_not_read_as_a_minus_sign(bullet):
    text = "".join(f"{bullet} {leaf}\n" for leaf in (-4, 7, 2, 9))
    assert shape(text, "--branching", 2) == [[-4, 7], [2, 9]]


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("[1,2]  # two", "Note: Skipped the comment '# two'.\n"),
        ('{"children": [1, 2], "x": 7}', "Note: Skipped the field 'x'.\n"),
        ("[[3,12,8], [2,4,6]]", ""),
        ("[[0.5,4],[0.5,9]]", ""),
        ("A\n  B (max): 1 2", ""),
    ],
)
def test_a_note_says_only_what_was_skipped(text, note):
    assert run("value -q --game tree", text).stderr == note


@pytest.mark.parametrize(
    "text", ["[[3,12,8],[2,4,6]]", "O\n  X: 3 12\n  B: 2 4", '{"X": [3, 12], "O": [2, 4]}']
)
def test_a_tree_that_cannot_be_a_board_needs_no_game_option(text):
    assert run("value -q", text).output == "3\n"


@pytest.mark.parametrize(
    "text", ["[[1,0,0],[0,3,0],[0,0,2]]", "[5,1,9]", "[[1,2,3],[4,5,6],[7,8,8]]", "[X,O,4]", "12"]
)
def test_a_mistyped_board_is_not_read_as_a_tree(text):
    assert run("value", text).exit_code == 2


@pytest.mark.parametrize("command", ["value", "play --as none --hints", "value --batch", "stats"])
def test_a_payoff_is_never_called_a_win_or_a_draw(command):
    tree = ["--file", "-"] if "batch" in command else ["[2,0,-1]"]
    screen = output_of(command, "--game", "tree", *tree, typed="[2,0,-1]").lower()
    assert "payoff" in screen
    assert not re.search("win|won|draw", screen)


@pytest.mark.slow
@pytest.mark.parametrize("keep", ["wins", "minmax", "strategy"])
def test_keep_does_not_change_any_value(keep):
    rng = random.Random(keep)
    games = [["--game", "tree", json.dumps(random_tree(rng))] for _ in range(30)]
    games += [["--game", "tree", "[1,[2,3]]"], ["--game", "nim", "4", "--payoff", "length"]]
    for args in games:
        root = json_of(f"tree -d all --keep {keep}", *args)["root"]
        for vertex in (vertex for vertex in vertices(root) if vertex["children"]):
            best = max if vertex["turn"] == "Max" else min
            assert vertex["value"] == best(child["value"] for child in vertex["children"])
        traced = json_of(f"tree -d all --alpha-beta --keep {keep}", *args)["root"]
        assert traced["value"] == root["value"]


def test_payoffs_are_printed_in_their_shortest_form():
    assert json.dumps(shape("[−3.0, .50, –0.25, 1e2, -0.0, 007]")) == "[-3, 0.5, -0.25, 100, 0, 7]"
    assert (
        output_of("value -q --game tree", "[12345678901234567890, 1]") == "12345678901234567890\n"
    )


def test_json_gives_positions_and_names():
    answer = json_of("value --game tree", '{"B": [3, 12, 8], "C": [2, 4, 6]}')
    expected = {"position": "", "turn": "Max", "value": 3, "winner": "Max", "line": ["1", "1"]}
    assert answer.items() >= expected.items()
    root = json_of("tree --game tree", OUTLINE)["root"]
    assert [(v["position"], v["name"]) for v in vertices(root)][:3] == [
        ("", "A"),
        ("1", "B"),
        ("1.1", "D"),
    ]
    assert json_of("tree --game tree [1]")["root"]["name"] is None


def test_a_shorter_line_does_not_break_a_tie():
    answer = json_of("value --game tree [[[5]],5,1]")
    assert [move["best"] for move in answer["moves"]] == [True, True, False]
    assert (answer["distance"], answer["line"]) == (3, ["1", "1", "1"])


def test_turn_can_put_min_at_the_root():
    assert output_of("value -q --game tree --turn min [[4,7],[2,9]]") == "7\n"


def test_a_move_is_a_number_or_a_name():
    tree = '{"far left": {"2": 1, "1": 5}, "C": [2, 9]}'
    assert json_of("value --game tree", tree, "--moves", "far left, 1")["value"] == 1
    assert json_of("value --game tree", tree, "--moves", "c 2")["position"] == "2.2"
    assert "not one of the 2 children" in error_of("value --game tree", tree, "--moves", "3")


@pytest.mark.parametrize("layout", ["figure", "levels", "outline"])
def test_a_name_is_not_treated_as_markup(layout):
    screen = output_of("tree --game tree --layout", layout, '{"[/]": 1, "[bold]a:x:": 2}')
    assert "[/]" in screen
    assert "[bold]a:x:" in screen


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[[1,2],[3,4]", "At character 1: '[' is never closed"),
        ("[[1,2]],[3,4]]", "At character 14"),
        ("[[1,2),[3,4]]", "At character 6: ')' closes a '['"),
        ("[[1,2],[]]", "At character 8: a vertex has neither"),
        ("[1,,2]", "At character 4: a child is missing"),
        ('{"A": 1,\n "A": 2}', "At line 2, column 2: 'A' is repeated"),
        ('{"A": }', "need one child after them"),
        ("[1, NaN]", "At character 5: 'NaN' is not a number"),
        ("chance(1, -inf)", "A tree with chance needs finite payoffs"),
        ("chance(inf: 1, 0.5: 2)", "'inf' is not a probability"),
        ("[1, 1e999]", "more digits"),
        ("[1, 0.10000000000000000001]", "more digits"),
        ("[1, true]", "not a number"),
        ('{"a\\u001b[31m": 1}', "control character"),
        ('{"\\ud800": 1}', "control character"),
        ('{"' + "n" * 201 + '": 1}', "too long"),
        ("A\n  B\n  C: 1", "At line 2, column 3: 'B' has neither"),
        ("A\n  B: 1\nC: 2", "second root"),
        ("A\n    B: 1\n  C: 2", "At line 3, column 3: 'C: 2' lines up with no"),
        ("A\n  B: 1\n  B: 2", "repeated"),
        ("A\n  B: 1,5", "'1,5' could be one number or two"),
        ("A\n  B: (1, 5)\n  C: 2", "--players"),
        ('{"name": "A", "children": [{"value": [1, 5]}]}', "--players"),
        ("t = {'A': ['B', 'C']}\nv = {'B': (1, 5), 'C': (2, 2)}", "--players"),
        ("[[3, 12], [x, 4]]", "--unknown x"),
        ("[[3, 12], [4, ?]]", "--unknown x"),
        ("[None, 3]", "--unknown x"),
        ("A\n  B: 3 ? 8", "--unknown x"),
        ("A: B ?\nB: 1", "--unknown x"),
        ("[1/0]", "divides by 0"),
        ("max(1, chance(0.5: 1, 2))", "below vertex 2 add up to 0.5, and only 1 of its 2"),
        (
            "chance(1.5: 1, -0.5: 2)",
            "At character 8: the probabilities below the root include -0.5",
        ),
        ("chance(1: 1, 0: 2)", "include 0, and add up to 1"),
        ("A (chance)\n  B (p=half): 1", "'half' is not a probability"),
        ("A: B C\nB: 1\nC: 2\nD: 3 4", "At line 4, column 1: 'D' is a second root"),
        ("A: B\nB: 1\nC: D\nD: C", "lies below itself"),
        ("A: B C\nA: B\nB: 1\nC: 2", "'A' is given twice"),
        ("{'A': ['B', 'C'], 'B': [1]}", "'C' has neither"),
        (
            "".join(f"a{n}: a{n + 1} b{n}\nb{n}: a{n + 1}\n" for n in range(99)) + "a99: 1",
            "2,500,000",
        ),
        ("".join(f"a{n}: a{n + 1}\n" for n in range(9999)) + "a9999: 1", "300 levels"),
        ("{1 2: 1}", "only some items"),
        ("[[3,5, 6,5], [1,5, 2,5]]", "'3,5' may be one number or two"),
        ("[[1 1/2, 5], [1, 9]]", "one and a half as 3/2"),
        ('{"1/4": 4, "3/4": 9}', "'1/4' may be a probability"),
        ("chance(0.25, 12, 0.75, 10)", "0.25 may be a probability"),
        ("chance([0.25, 0.75], [12, 10])", "0.25 may be a probability"),
        ("[max([1,2],[3,4]), 0]", "Max may move again at vertex 1.1"),
        ("A\n  B (ghost): 3 5", "'(ghost)' may say who moves"),
        ("The opponent\n[[3, 5], [2, 9]]", "may say who moves"),
        ('{"children": [4, 7], "adults": [2, 9]}', "'adults' may hold children"),
        ("graph TD\nA --> B\nB ==?", "expected an arrow or a new line, but found '==?'"),
        ("digraph { a -> b; b [label=<4>] }", "HTML"),
        ("3 12 8 2", "--branching"),
        ("", "no tree"),
        ("[" * 100_000, "300 levels"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_tree_is_rejected_with_its_cause(text, cause):
    assert cause in error_of("value --game tree --file -", typed=text.encode())


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("'1 2 3 4 5' --branching 2", "has 4 or 8"),
        ("[[1,2],[3,4]] --branching 2", "already nested"),
        ("1,2,,3,4 --branching 2", "a leaf is missing"),
        ("1 --branching 1", "from 2"),
        ("'1 2 3 4' --branching 3,2", "--branching 3,2 has 6"),
        ("--random 1 --branching 999,999,999", "limit"),
        ("[1,2] --random 1", "in place of POSITION"),
        ("[1,2] --turn max,mix", "max,min,min"),
    ],
)
def test_a_bad_row_or_option_is_rejected(args, cause):
    assert cause in error_of(f"value --game tree {args}")


@pytest.mark.slow
@pytest.mark.parametrize(
    "command",
    ["value", "stats --searches", "play --as none", "tree --alpha-beta --order best"]
    + [f"tree --layout {layout}" for layout in ("figure", "levels", "outline")]
    + [f"tree --format {form}" for form in ("json", "dot", "svg")],
)
def test_the_deepest_allowed_tree_works_in_every_command(command):
    screen = output_of(command, "--game", "tree", "[" * 300 + "4711" + "]" * 300)
    assert ("301" if "stats" in command else "4711") in screen


@pytest.mark.parametrize("seed", range(20))
def test_each_vertex_has_a_letter_of_its_own_and_parents_come_first(seed):
    rng, names = random.Random(seed), iter(["B", "aa", "Left", "D", "D"])

    def written(tree):
        name = f"{next(names, '')}: " if rng.random() < 0.1 else ""
        text = f"[{', '.join(map(written, tree))}]" if isinstance(tree, list) else str(tree)
        return name.removeprefix(": ") + text

    history = set_up(f"[7, {written(random_tree(rng))}]", game="tree")
    game, by_level = history.game, [history.state]
    for state in by_level:
        by_level += [game.result(state, move) for move in game.moves(state)]
    called = [history.notation.vertex_name(s, ()) for s in sorted(by_level, key=game.is_leaf)]
    assert len({name.upper() for name in called}) == len(called)
    letters = [name for name in called if name not in game.labels.values()]
    assert letters == sorted(letters, key=lambda name: (len(name), name))


def test_a_tree_of_one_leaf_gets_a_letter():
    assert "Position: A" in output_of("value --game tree 7")


@pytest.mark.parametrize(
    "tree",
    [
        "[inf, -inf]",
        "max(+∞, −∞)",
        '{"children": [{"value": Infinity}, {"value": "-inf"}]}',
        "A\n  B: INF\n  C: -Infinity",
        "A\n  inf\n  -inf",
        "A: B C\nB = inf\nC = -inf",
        "\\begin{forest} [A [$\\infty$] [$-\\infty$]] \\end{forest}",
        "graph TD; A --> B[∞] & C[C: -inf]",
        [math.inf, -math.inf],
    ],
)
def test_a_leaf_may_be_infinite(tree):
    history = set_up(tree, game="tree")
    leaves = [history.game.result(history.state, move) for move in (0, 1)]
    assert [history.game.payoff(leaf) for leaf in leaves] == [math.inf, -math.inf]


def test_an_infinite_leaf_is_rejected_with_several_players_or_an_unknown():
    assert "several players needs finite" in error_of("value --players 2", "[(1, inf), (2, 3)]")
    assert "an unknown needs finite" in error_of("value --unknown x", "max(x, inf)")
