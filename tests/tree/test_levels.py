"""Which vertices `minmax tree` shows, and which layout it uses for them."""

import json
import re
import shutil
from collections import Counter

import pytest

from minmax_cli.engine.clock import Clock
from minmax_cli.engine.engine import create_engine
from minmax_cli.errors import OutOfTimeError
from minmax_cli.games.registry import set_up
from tests.helpers import error_of, json_of, output_of, run, vertices

ENDGAME = "X.O/.X./..O"


def root_of(args):
    return json_of(f"tree {args}")["root"]


def level_sizes(args):
    """Count the vertices on each level of the tree that these arguments ask for."""
    return list(Counter(vertex["level"] for vertex in vertices(root_of(args))).values())


def test_json_gives_the_fields_of_a_vertex():
    root = {"position": ".../.../...", "move": None, "level": 0, "turn": "X", "value": 0}
    assert json_of("tree -d 0") == {"root": root | {"children": []}}


def test_the_default_depth_depends_on_the_size_of_the_game():
    assert level_sizes("") == [1, 9, 72]
    assert level_sizes("--symmetry") == [1, 3, 12]
    assert len(level_sizes("--game nim")) == 5
    assert len(level_sizes("--game nim 3,4,5")) == 3


def test_levels_counts_the_root():
    assert level_sizes("--levels 1") == [1]
    assert level_sizes("--levels 3") == level_sizes("-d 2")
    assert json_of("stats --levels 3") == json_of("stats -d 2")


def test_text_shows_fewer_levels_by_default_if_there_are_too_many_vertices():
    line = "tree --game nim 30,40,50,60,70,80,90 --layout outline"
    result = run(line)
    assert len(result.stdout.split("\n\n")[0].splitlines()) == 1 + 420
    # The note ends there. It does not suggest another level, which would have thousands of lines.
    assert "left out.\n" in result.stderr
    assert level_sizes("--game nim 20,30") == [1, 50, 1823]


def test_nothing_is_searched_once_the_time_is_up():
    history = set_up("30,40,50", game="nim", payoff="length")
    engine = create_engine(history.game, Clock(1e-9))
    for _ in range(2):
        nodes = engine.clock.nodes
        with pytest.raises(OutOfTimeError):
            engine.value(history.state)
    assert engine.clock.nodes == nodes


def test_values_are_those_of_the_whole_game():
    corner = root_of("--symmetry")["children"][0]
    assert [child["value"] for child in corner["children"]] == [1, 1, 0, 1, 1]


def test_keep_wins_shows_only_the_immediate_wins_if_there_are_any():
    for vertex in vertices(root_of(f"{ENDGAME} -d all --keep wins")):
        moves = json_of("value", vertex["position"])["moves"]
        wins = [m["move"] for m in moves if m["distance"] == 1 and m["value"]]
        assert [c["move"] for c in vertex["children"]] == (wins or [m["move"] for m in moves])


def test_keep_minmax_shows_only_the_moves_that_keep_the_value():
    root = root_of("XO./.../... -d all --keep minmax")
    assert {vertex["value"] for vertex in vertices(root)} == {1}
    assert [child["move"] for child in root["children"]] == ["a2", "b2", "a3"]


@pytest.mark.parametrize(("position", "player"), [("XO./X../...", "X"), ("X../.O./..X", "O")])
def test_keep_strategy_shows_one_move_for_the_player_and_every_reply(position, player):
    root = root_of(f"{position} -d all --keep strategy")
    for vertex in vertices(root):
        if vertex["turn"]:
            replies = vertex["position"].count(".")
            assert len(vertex["children"]) == (1 if vertex["turn"] == player else replies)
        else:
            assert (1 if player == "X" else -1) * (vertex["value"] - root["value"]) >= 0


@pytest.mark.slow
def test_the_outline_of_the_whole_game_has_a_line_for_each_vertex():
    lines = output_of("tree -d all --layout outline").splitlines()
    assert len(lines) == 549_946
    assert sum(line.endswith("X wins") for line in lines) == 131_184
    line_of_play = [re.search(r"[abc]\d", line)[0] for line in lines if line.endswith("*")]
    assert line_of_play == json_of("value")["line"]


@pytest.mark.parametrize("args", ["X../.O./... -d all", "X../.O./... -d 5 --alpha-beta"])
def test_the_outline_is_the_tree_depth_first(args):
    lines = re.findall(
        r"(?m)^([│├└─ ]*)(?:. \w\d  )?(\S{11})  ", output_of(f"tree {args} --layout outline")
    )
    expected = [(vertex["level"], vertex["position"]) for vertex in vertices(root_of(args))]
    assert [(len(guides) // 4, position) for guides, position in lines] == expected


@pytest.mark.parametrize("columns", [40, 80, 200])
def test_the_levels_layout_shows_every_vertex(columns):
    screen = output_of(f"tree {ENDGAME} -d 3 --layout levels", COLUMNS=str(columns))
    rows = re.findall(r"(?<!\S)[XO·]{3}(?!\S)", screen)
    assert len(rows) == 3 * sum(level_sizes(f"{ENDGAME} -d 3"))


@pytest.mark.slow
def test_auto_picks_the_first_layout_that_fits():
    for args, layout in ("--symmetry", "figure"), ("-d 3", "sideways"), ("-d 5", "outline"):
        assert output_of(f"tree {args} --bare") == output_of(
            f"tree {args} --bare --layout {layout}"
        )


@pytest.mark.parametrize(
    "args",
    [
        "--layout figure",
        "-d 5 --format svg",
        "-d 4 --format tikz",
        "-d 6 --format dot",
        "--size 4x4 -d 3 --format svg",
        "--game nim 3,4,5 -d all --layout figure",
    ],
)
@pytest.mark.slow
def test_the_error_for_a_large_tree_suggests_options_that_work(args):
    remedies = re.findall(r"--(?:levels \d+|symmetry|keep \w+)", error_of(f"tree {args}"))
    assert remedies[0].startswith("--levels")
    for remedy in remedies:
        others = re.sub(r"-d \w+", "", args) if "levels" in remedy else args
        assert output_of(f"tree {others} {remedy}")


@pytest.mark.slow
@pytest.mark.parametrize(
    "more", ["", "--format json", "--alpha-beta", "--eval lines --layout outline"]
)
def test_a_tree_that_cannot_fit_is_rejected(more):
    assert "--levels 5" in error_of(f"tree --size 5x5 -d all {more}")


@pytest.mark.parametrize("how", ["--layout figure", "--format svg"])
@pytest.mark.slow
def test_a_large_tree_is_rejected_without_solving_the_board(how):
    assert "It fits with --levels" in error_of(f"tree --size 9x9 --time-limit 0 {how}")


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("-d -1", "from 0, or all"),
        ("--levels 0", "from 1, or all"),
        ("--levels 3 -d 2", "Leave out one"),
        ("--cut strict", "--alpha-beta"),
        ("--order given", "--alpha-beta"),
        ("--layout levels --format svg", "applies to text"),
        ("-o tree.doc", "'.doc' names no format"),
        ("--game nim --eval lines", "does not apply to this game"),
        ("--eval given", "Use --eval lines or aima"),
        ("--game tree [1,2] --symmetry", "no symmetries"),
    ],
)
def test_options_that_do_not_apply_are_rejected(args, cause):
    assert cause in error_of(f"tree {args}")


def test_values_that_are_not_proved_in_time_are_null():
    result = run("tree --size 9x9 -d 1 --time-limit 0.001 --format json")
    assert result.exit_code == 3
    assert [v["value"] for v in vertices(json.loads(result.stdout)["root"])] == [None] * 82


@pytest.mark.slow
def test_an_endless_outline_stops_at_the_time_limit():
    result = run("tree --size 9x9 -d all --layout outline --time-limit 0.001")
    assert result.exit_code == 3
    assert "before the tree was complete" in result.stderr


@pytest.mark.parametrize(
    ("name", "form"),
    [
        ("t.txt", "text"),
        ("t", "text"),
        ("t.json", "json"),
        ("t.SVG", "svg"),
        ("t.gv", "dot"),
        ("t.tex", "tikz"),
    ],
)
def test_the_file_extension_chooses_the_format(name, form, tmp_path):
    assert output_of("tree --symmetry -o", tmp_path / name, FORCE_COLOR="1") == ""
    assert (tmp_path / name).read_text(encoding="utf-8") == output_of(
        "tree --symmetry --format", form
    )
    assert [path.name for path in tmp_path.iterdir()] == [name]


def test_show_none_hides_every_value_except_the_payoffs():
    openings = output_of("tree --symmetry --show none")
    assert openings.count("···") > 15
    assert not re.search(r"[-+=]\d|\*", openings)
    endgame = output_of("tree XOX/.O./.X. --levels all --keep wins --show none")
    assert "X wins" in endgame
    assert "draw" in endgame
    assert "+1" not in endgame
    assert "12" in output_of("tree --show none [[3,12],[2,4]]")
    assert "hides the values" in error_of("tree --show none --alpha-beta")


def test_one_more_level_is_suggested_only_if_it_is_small():
    assert "--levels 4 shows more" in output_of("tree")
    assert "--levels 5" not in output_of("tree --levels 4")


def test_unnamed_vertices_get_letters_that_can_be_used_as_moves():
    tree = "max(min(3,12), B: min(2,4), min(7,8))"
    assert re.findall(r"[\[(]([A-Z])[\])]", output_of("tree", tree)) == ["A", "C", "B", "D"]
    assert json_of("value --moves d,J", tree)["position"] == "3.2"
    assert json_of("tree", tree)["root"]["children"][0]["name"] is None


@pytest.mark.parametrize("row", ["3,12,8,2,4,6", "3 5 6 9 1 2 0 -1", "1 2 3 4 5 6 7 8"])
def test_the_error_for_a_flat_row_of_leaves_suggests_branching(row):
    assert "--branching" in error_of("tree", row)


@pytest.mark.slow
def test_a_tall_tree_opens_in_the_pager_at_its_first_line(tmux, monkeypatch):
    if not shutil.which("less"):
        pytest.skip("less is not installed")
    for name in "PAGER", "LESS":
        monkeypatch.delenv(name, raising=False)
    terminal = tmux("tree --levels all --layout outline")
    assert "minmax line" in terminal.expect("X moves at level 0, 2")
    terminal.press("Space", "q")
    terminal.expect("exit 0")


@pytest.mark.parametrize(
    ("line", "pager"),
    [("tree --symmetry --levels 2", "false"), ("tree --no-pager", "false"), ("tree", "not-there")],
)
@pytest.mark.slow
def test_the_tree_is_printed_if_the_pager_is_not_needed_or_not_available(
    tmux, monkeypatch, line, pager
):
    monkeypatch.setenv("PAGER", pager)
    assert "minmax line of play" in tmux(line).expect("exit 0")


@pytest.mark.slow
@pytest.mark.parametrize("show", ["none", "blank", "values"])
@pytest.mark.parametrize(
    "tree",
    ["XOX/.X./O.O", "[[11,2],[3,[4,5]]]", "max(x,chance(1,2)) --unknown x", "--game nim 2,1"],
)
def test_every_view_can_be_drawn_in_every_layout_and_format(tree, show):
    layouts = [f"--layout {layout}" for layout in ("figure", "sideways", "levels", "outline")]
    formats = [f"--format {form}" for form in ("svg", "svg --layout sideways", "dot", "tikz")]
    for form in layouts + formats:
        for more in "", "--bare", "--bare --levels 1":
            assert output_of(f"tree {tree} --show {show} {form} {more}").strip()
