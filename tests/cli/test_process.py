"""How `minmax` behaves as a process: window sizes, colour, help, pipes, files and signals."""

import os
import re
import signal
import subprocess
import sys
from functools import partial

import click
import pytest
from click.testing import CliRunner
from rich.cells import cell_len

from minmax_cli import __version__
from minmax_cli.cli.app import minmax
from minmax_cli.ui import console, output
from minmax_cli.ui.files import open_for_writing
from tests.helpers import COMMAND, check_snapshot, error_of, output_of, run, spawn

ESCAPE_CODE = re.compile(r"\x1b\[[0-9;]*m")
SCREENS = {
    "value": "value X.O/.X./..O",
    "value-review": "value --moves b2,b1,a1",
    "value-finished": "value XOO/XOX/XXO",
    "value-5x4": "value --size 5x4 -k 3 --moves c2,a1",
    "value-nim": "value --game nim",
    "value-tree": 'value --game tree \'{"Bé": [3, 12, 8], "木": [2, 4, 6]}\'',
    "tree-figure": "tree --symmetry",
    "tree-sideways": "tree X.O/.X./..O",
    "tree-levels": "tree X.O/.X./..O --layout levels",
    "tree-outline": "tree XOX/OX./O.. -d all --layout outline",
    "tree-nim": "tree --game nim --symmetry",
    "tree-trace": "tree --game tree [[3,12,8],[2,4,6],[14,5,2]] --alpha-beta",
    "tree-estimates": "tree --symmetry --eval lines --alpha-beta --order best",
    "tree-windows": "tree --random 7 --branching 2 --alpha-beta --show windows",
    "tree-blank": "tree --random 7 --show blank",
    "tree-steps": "tree 'max(min(3,12), min(2,4), chance(1,2))' --alpha-beta --show steps",
    "tree-chance": "tree 'max(L: chance(0.7: min(9,10), 0.3: 7), R: chance(3,12,8))'",
    "value-chance": "value 'max(L: chance(0.7: min(9,10), 0.3: 7), R: chance(3,12,8))'",
    "play": "play XOX/OX./O.. --as none --hints",
    "stats": "stats --searches",
}
HELP = ["--help", *(f"{command} --help" for command in ("value", "tree", "play", "stats", "audit"))]
posix = pytest.mark.skipif(os.name != "posix", reason="it needs POSIX pipes and signals")


@pytest.mark.parametrize("name", SCREENS)
def test_snapshots(name):
    """After a deliberate change, run with UPDATE_SNAPSHOTS=1 and read the diff."""
    check_snapshot(name, output_of(SCREENS[name]))


@pytest.mark.slow
@pytest.mark.parametrize("columns", [40, 60, 80, 200])
@pytest.mark.parametrize(
    "line",
    [line for line in SCREENS.values() if "outline" not in line and "--random" not in line]
    + HELP
    + ["value --size 19x19 --time-limit 0.001", "value --size 6x6", "stats --size 7x7 -d 4"]
    + ["tree --size 19x19 -d 1 --eval lines --symmetry"],
)
def test_screens_fit(line, columns):
    lines = run(line, COLUMNS=str(columns)).stdout.splitlines()
    # A suggested command is never wrapped, so that it can be copied.
    widths = [cell_len(line) for line in lines if not line.startswith("minmax ")]
    assert 0 < max(widths) <= columns


@pytest.mark.slow
@pytest.mark.parametrize("line", [line for line in SCREENS.values() if "play" not in line])
def test_colour_adds_nothing_but_colour(line):
    coloured = output_of(line, FORCE_COLOR="1")
    assert "\x1b[" in coloured
    assert [row.rstrip() for row in ESCAPE_CODE.sub("", coloured).splitlines()] == output_of(
        line
    ).splitlines()
    assert output_of(line, FORCE_COLOR="1", NO_COLOR="1") == output_of(line)
    assert "\x1b" not in output_of(line, FORCE_COLOR="1", TERM="dumb")


@pytest.mark.parametrize("form", ["json", "svg"])
def test_data_is_never_coloured(form):
    assert "\x1b" not in output_of("tree --format", form, FORCE_COLOR="1")


@pytest.mark.slow
@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
@pytest.mark.parametrize("line", [*SCREENS.values(), *HELP])
def test_narrow_encodings_get_plain_glyphs(line, encoding):
    done = CliRunner(encoding).invoke(minmax, line, catch_exceptions=False)
    assert (done.exit_code, done.stderr) == (0, "")
    assert not re.search(r"\\u(?!6728)|\\x(?!e9)", done.stdout)


def test_version_and_help():
    assert output_of("--version") == f"minmax {__version__}\n"
    for line in HELP:
        assert "Examples:" in output_of(line)


def test_help_begins_with_the_few_options_that_a_newcomer_needs():
    for command in "value", "tree", "play", "stats", "audit":
        first, *_ = output_of(command, "--help").partition("\nOptions:\n")[2].split("\n\n")
        assert 3 <= len(re.findall(r"(?m)^  -", first)) <= 10
        assert "--size" not in first


@pytest.mark.parametrize("command", ["", "value", "tree", "play", "stats", "audit"])
def test_the_short_help_fits_a_screen_and_both_are_coloured(command):
    short = output_of(f"{command} -h")
    assert len(short.splitlines()) <= 22
    assert "Examples:" in short
    assert "--size" not in short
    for flag in "-h", "--help":
        assert "\x1b[" in output_of(f"{command} {flag}", FORCE_COLOR="1")


@pytest.mark.parametrize("name", ["value", "tree", "play", "stats", "audit"])
def test_the_long_help_lists_exactly_the_options_that_the_command_accepts(name):
    command = minmax.get_command(click.Context(minmax), name)
    flags = {flag for param in command.params for flag in param.opts if flag.startswith("-")}
    if name not in ("value", "tree"):
        program = ["bot.py"] if name == "audit" else []
        for flag, value in {"--players": "3", "--unknown": "x", "--bounds": "0,1"}.items():
            assert f"{flag} does not apply" in error_of(name, *program, flag, value)
            flags.remove(flag)
    listed = re.findall(r"(?m)^  (-[\w-]+)(?:, (--[\w-]+))?", output_of(f"{name} --help"))
    assert {flag for pair in listed for flag in pair} - {"", "-h", "--help"} == flags


def test_completion():
    words = {"_MINMAX_COMPLETE": "bash_complete", "COMP_CWORD": "3"}
    assert run("", COMP_WORDS="minmax tree --keep st", **words).stdout == "plain,strategy\n"
    assert run("", COMP_WORDS="minmax tree --game ni", **words).stdout == "plain,nim\n"
    assert run("", COMP_WORDS="minmax tree --game docs/", **words).stdout == "file,docs/\n"


@posix
@pytest.mark.parametrize(
    "line", ["value", "value -q", "tree -d all", "stats", "play", "--help", "tree --help"]
)
@pytest.mark.slow
def test_a_closed_pipe_ends_quietly(line):
    reader, writer = os.pipe()
    os.close(reader)
    done = spawn(line, stdout=writer, stdin=subprocess.DEVNULL)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


@posix
@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="there is no /dev/full")
@pytest.mark.parametrize("line", ["value -q", "tree", "tree -o /dev/full", "stats", "--help"])
@pytest.mark.slow
def test_a_full_disk_is_a_clear_error(line):
    with open("/dev/full", "w") as full:
        done = spawn(line, stdout=full)
    assert done.returncode == 1
    assert done.stderr.startswith(b"Error: Cannot write")
    assert done.stderr.count(b"\n") == 2


@posix
@pytest.mark.parametrize("form", ["pdf", "svg", "text"])
@pytest.mark.slow
def test_a_write_that_is_cut_short_is_an_error_without_buffering(form, tmp_path):
    if form == "pdf":
        pytest.importorskip("typst")
    resource = pytest.importorskip("resource")

    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))

    line = f"tree --levels 2 --format {form}"
    limit = len(spawn(line).stdout) - 10
    with open(tmp_path / "tree", "wb") as file:
        settings = {"PYTHONUNBUFFERED": "1", "PYTHONDONTWRITEBYTECODE": "1"}
        done = spawn(line, stdout=file, env=settings, preexec_fn=limit_file_size)
    assert done.returncode == 1
    assert done.stderr.startswith(b"Error: Cannot write the output: File too large.")


def test_an_unwritable_output_is_a_clear_error(tmp_path):
    done = spawn("tree -o", tmp_path / "missing" / "tree.svg")
    assert done.returncode == 1
    cause, remedy = done.stderr.splitlines()
    assert cause.endswith(b"tree.svg': No such file or directory.")
    assert remedy.startswith(b"Make its folder first")
    done = spawn("tree -o", f"{tmp_path}/new/")
    assert (done.returncode, b"names a folder" in done.stderr) == (1, True)
    assert list(tmp_path.iterdir()) == []


@posix
@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/fd/1", "{log}"])
def test_a_path_to_standard_output_is_appended_to_and_not_replaced(name, tmp_path):
    (log := tmp_path / "log").write_text("before\n")
    with open(log, "a") as stream:
        spawn("tree -d 0 --format json -o", name.format(log=log), stdout=stream)
    assert log.read_text() == "before\n" + output_of("tree -d 0 --format json")


@posix
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
@pytest.mark.slow
def test_a_signal_leaves_no_temporary_file(name, tmp_path):
    number = getattr(signal, name)
    line = [*COMMAND, "tree", "--size", "4x4", "-d", "all", "--layout", "outline", "-o", "tree"]
    reset_signal = partial(signal.signal, number, signal.SIG_DFL)
    with subprocess.Popen(line, cwd=tmp_path, preexec_fn=reset_signal) as child:
        while not any(tmp_path.iterdir()):
            assert child.poll() is None
        child.send_signal(number)
    assert (child.returncode, list(tmp_path.iterdir())) == (-number, [])


@pytest.mark.slow
@pytest.mark.parametrize("columns", ["0", "1", "-5", "wide", "²"])
@pytest.mark.parametrize("line", ["value", "tree", "stats", "play", "tree --help"])
def test_an_invalid_window_size_causes_no_error(line, columns):
    assert output_of(line, COLUMNS=columns, LINES=columns)


def test_the_columns_variable_is_obeyed_on_a_dumb_terminal():
    settings = {"TERM": "dumb", "FORCE_COLOR": "1", "COLUMNS": "40"}
    assert output_of("value", **settings) == output_of("value", COLUMNS="40")


def test_play_follows_a_resize(monkeypatch):
    widths = iter([80] * 3)
    monkeypatch.setattr(console, "get_terminal_size", lambda **_: (next(widths, 30), 24))
    lines = output_of("play --as both", typed="help\n").splitlines()
    assert len(lines[0]) > 30
    assert "hint: show every move's value" in lines
    assert "undo: take back your last move" in lines
    assert "quit: stop, and print a" in lines


@pytest.mark.slow
def test_a_failed_run_leaves_the_old_file(tmp_path):
    (old := tmp_path / "tree.svg").write_text("old")
    error_of("tree -d 5 -o", old)
    assert run("tree --size 9x9 -d 0 --time-limit 0.001 -o", old).exit_code == 3
    with pytest.raises(KeyboardInterrupt), open_for_writing(str(old)) as stream:
        stream.write("new")
        raise KeyboardInterrupt
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@posix
def test_a_link_is_written_through_and_the_mode_kept(tmp_path):
    (target := tmp_path / "target").touch(0o600)
    (link := tmp_path / "link.json").symlink_to(target)
    output_of("tree -d 0 -o", link)
    assert link.is_symlink()
    assert (target.read_text()[:7], target.stat().st_mode & 0o777) == ('{"root"', 0o600)


@posix
@pytest.mark.parametrize(
    ("line", "wait_for", "expected_ending"),
    [
        ("play --moves b2,a1", b"to move> ", b"--moves b2,a1\n"),
        ("tree -d all --size 4x4 --layout outline", b"minmax line", b""),
    ],
)
@pytest.mark.slow
def test_ctrl_c_exits_130(line, wait_for, expected_ending):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    reset_signal = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen([*COMMAND, *line.split()], preexec_fn=reset_signal, **pipes) as child:
        seen = b""
        while wait_for not in seen:
            chunk = child.stdout.read1()
            assert chunk, "the command ended before it wrote the expected text"
            seen += chunk
        child.send_signal(signal.SIGINT)
        rest = child.stdout.read()
        assert (child.wait(), child.stderr.read()) == (130, b"")
    assert rest.endswith(expected_ending)


def test_progress_shows_on_a_terminal_only_and_is_erased(capsys, monkeypatch):
    output.Progress().show_search(2, 1000)
    assert capsys.readouterr().err == ""
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    progress = output.Progress()
    progress.show_search(0.5, 10)
    progress.show_search(2, 1000)
    progress.erase()
    shown, _, erased = capsys.readouterr().err.rpartition("Searching: 2 s, 1,000 positions")
    assert "0 s" not in shown
    assert erased.endswith("\x1b[1A\x1b[2K")  # up a line, and erase it


def test_an_error_is_coloured_on_a_terminal_and_never_wrapped(capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setattr(console, "detect_legacy_windows", lambda: False)
    message = "[bold]cause\n" + "remedy " * 20 + "ends"
    output.write_error(message)
    shown = capsys.readouterr().err
    assert shown.startswith("\x1b[")
    assert ESCAPE_CODE.sub("", shown) == f"Error: {message}\n"


@pytest.mark.parametrize("mode", ["", "--batch", "--game nim", "--game tree"])
@pytest.mark.parametrize(
    "content",
    [b"X" * 40_000_000, b"[" * 200_000, bytes(range(256)) * 99],
    ids=["long", "deep", "binary"],
)
@pytest.mark.slow
def test_huge_or_binary_input_gets_a_short_error(content, mode):
    assert error_of(f"value {mode} --file -", typed=content).replace("\n", "").isprintable()


@pytest.mark.parametrize(
    "args", [["--\x1b[2J"], ["--moves", "\x1b[2J"], ["--turn", "\x1b[2J" * 500], ["--file", "\x1b"]]
)
def test_control_characters_are_escaped_in_messages(args):
    assert "\x1b" not in error_of("value", *args)


@pytest.mark.parametrize("line", ["value -q", "value --format json", "tree --format json"])
def test_data_is_written_without_importing_rich(line):
    done = spawn(line, env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert b" click\n" in done.stderr.replace(b"\r", b"")
    assert b" rich" not in done.stderr


@pytest.mark.parametrize("command", ["value", "tree", "play", "stats"])
def test_help_mentions_several_seeds_only_where_they_are_accepted(command, tmp_path):
    is_mentioned = "ann,bob,cy" in output_of(f"{command} --help")
    output = ["-o", tmp_path / "sheets.tex"] if command == "tree" else []
    is_accepted = run(f"{command} --random ann,bob", *output).exit_code == 0
    assert is_mentioned == is_accepted
