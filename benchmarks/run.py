"""Time whole processes against their yardsticks in one run, and print a Markdown table.

Usage: python benchmarks/run.py [small] [large] [written] [reading] [own] [match] [far]
                                [FILE.tsv ...]

With no group named it runs all but `far`. A file of gomoku puzzles has the columns `kind` (fours or
threes) and `position`, with X to win. One of Connect Four has `set`, `columns` and `score`, as in
Pascal Pons's test sets. It needs a POSIX system, and the package with its extras `benchmark` and
`figures`. It
exits 1 if a target is missed.

A child's peak memory is never reported below this process's own, so inputs are streamed to files.
"""

import csv
import json
import os
import platform
import random
import select
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from functools import cache, partial
from itertools import product
from pathlib import Path
from statistics import geometric_mean
from typing import NamedTuple

HERE = Path(__file__).parent
MINMAX = str(Path(sys.executable).with_name("minmax"))
SECONDS_A_TASK = 4  # it is repeated until these are spent, and at least 3 times unless it is slow
SLOW = 20
PEERS = {"easyai": "easyAI", "cached": "a cached minmax", "retrograde": "a plain retrograde"}


class Timing(NamedTuple):
    seconds: float
    first_output: float
    megabytes: float
    last_line: str


class Row(NamedTuple):
    task: str
    timing: Timing
    yardstick: str = ""
    unit: float = 0
    most: float = 0
    most_megabytes: float = 1000
    reached: bool = True  # any target other than the time's

    @property
    def met(self) -> bool:
        quick = not self.most or self.timing.seconds <= self.most * self.unit
        return self.reached and quick and self.timing.megabytes <= self.most_megabytes

    def __str__(self) -> str:
        ratio = f"{self.timing.seconds / self.unit:.3g} × {self.yardstick}" if self.unit else ""
        target = [f"{self.most:.3g}"] * bool(self.most) + ["missed"] * (not self.met)
        cells = (
            self.task,
            f"{self.timing.seconds:.3f}",
            f"{self.timing.megabytes:.0f}" if self.timing.megabytes else "",
        )
        return f"| {' | '.join([*cells, ratio, ', '.join(target)])} |"


def run_once(command: list[str], may_refuse: bool = False) -> Timing:
    started = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as child:
        tail = child.stdout.read1()
        first_output = time.perf_counter() - started
        while chunk := child.stdout.read1(1 << 16):
            tail = (tail + chunk)[-200:]
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
    seconds = time.perf_counter() - started
    if child.returncode not in (0, 3, *([1, 2] if may_refuse else [])):
        sys.exit(f"{shlex.join(command)} exited {child.returncode}")
    megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    return Timing(
        seconds, first_output, megabytes, tail.decode(errors="replace").strip().rpartition("\n")[2]
    )


def measure(*commands: list[object]) -> list[Timing]:
    """Each command's fastest run, since other work on the machine only ever adds time.

    The commands take turns, so that all of them meet the same conditions.
    """
    rounds, spent = [], 0.0
    while spent < SECONDS_A_TASK * len(commands) or (len(rounds) < 3 and spent < SLOW):
        rounds.append([run_once(list(map(str, command))) for command in commands])
        spent += sum(timing.seconds for timing in rounds[-1])
    return [
        min(runs)._replace(megabytes=max(run.megabytes for run in runs))
        for runs in zip(*rounds, strict=True)
    ]


def python(*args: object) -> list[object]:
    return [sys.executable, *args]


def minmax(line: str, *more: object) -> list[object]:
    return [MINMAX, *line.split(), *more]


def expect(timing: Timing, *answers: str) -> Timing:
    if timing.last_line not in answers:
        sys.exit(f"A task printed {timing.last_line!r}, and not {answers[0]!r}")
    return timing


def small(folder: Path) -> Iterator[Row]:
    click, quiet = measure(python("-c", "import click"), minmax("value -q"))
    yield Row("`value -q`", expect(quiet, "0"), "importing Click", click.seconds, 1.5)
    rich, value = measure(python("-c", "import click, rich.console, rich.table"), minmax("value"))
    yield Row("`value`", value, "importing Click and Rich", rich.seconds, 1.5)
    value, deep = measure(minmax("value"), minmax("tree -d 4"))
    yield Row("`tree -d 4`", deep, "`value`", value.seconds, 4)
    bare, outline = measure(python(HERE / "bare_minmax.py"), minmax("tree -d all --layout outline"))
    task = f"`tree -d all --layout outline` (first line at {outline.first_output:.2f} s)"
    yield Row(task, outline, "a bare minmax pass", expect(bare, "0").seconds, 3, 60)

    with open(folder / "all", "w") as file:
        file.writelines("".join(cells) + "\n" for cells in product("XO.", repeat=9))
    command = [MINMAX, "value", "--batch", "-q", "--file", folder / "all"]
    answers = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL).stdout
    with open(folder / "all") as file:
        boards = [board for board, a in zip(file, answers.split(), strict=True) if a != b"?"]
    for times in 1, 10:
        with open(folder / f"boards{times}", "w") as file:
            for _ in range(times):
                file.writelines(boards)
    batches = [minmax("value --batch -q --file", folder / f"boards{times}") for times in (1, 10)]
    once, tenfold = measure(*batches)
    yield Row(f"`value --batch -q`, {len(boards):,} rows", once, "`value -q`", quiet.seconds, 20)
    yield Row("the same, ten times over", tenfold, most_megabytes=once.megabytes + 1)

    for flags in "", "--alpha-beta":
        slowest = Timing(slowest_key(minmax(f"tree --browse {flags}")), 0, 0, "")
        yield Row(
            f"`tree --browse {flags}`, the slowest key".replace(" `,", "`,"),
            slowest,
            "50 ms",
            0.05,
            1,
        )
    slowest = Timing(slowest_key(minmax("tree --browse --size 19x19")), 0, 0, "")
    yield Row("the same on 19x19, while it searches", slowest, "0.2 s", 0.2, 1)
    [sheets] = measure(minmax("tree --random 1-30 --alpha-beta -o", folder / "keys.pdf"))
    yield Row("a class set of 30 pages, as PDF", sheets, "3 s", 3, 1)
    [audit] = measure(minmax("audit", HERE / "table_player.py"))
    yield Row("`audit` of a program that looks its moves up", audit, "2 s", 2, 1)


def slowest_key(command: list[object]) -> float:
    """The longest wait for a screen, over a walk on a pseudo-terminal."""
    keys = "    c b c ebr" if "--alpha-beta" in command else "jllljlhsjkskkrjj"
    master, slave = os.openpty()
    streams = dict.fromkeys(["stdin", "stdout", "stderr"], slave)
    waits = []
    with subprocess.Popen(command, env=os.environ | {"TERM": "xterm"}, **streams) as child:
        for key in ["", *keys]:
            started, seen = time.perf_counter(), b""
            os.write(master, key.encode())
            while b"q quit" not in seen and select.select([master], [], [], 2)[0]:
                seen += os.read(master, 1 << 16)
            waits += [time.perf_counter() - started] if key and seen else []
            while select.select([master], [], [], 0.15)[0]:
                os.read(master, 1 << 16)
        child.kill()
    return max(waits)


@cache
def unit() -> Timing:
    return expect(measure(python(HERE / "easyai_peer.py", 4, 4, 4))[0], "0")


def answer_of(command: list[object]) -> dict:
    done = subprocess.run([*map(str, command), "--format", "json"], capture_output=True)
    return json.loads(done.stdout)


def large(_folder: Path) -> Iterator[Row]:
    [tiny] = measure(python(HERE / "easyai_peer.py", 3, 3, 3))
    yield Row("easyAI, 3x3", expect(tiny, "0"))
    yield Row("easyAI, 4x4, k = 4: the unit", unit())
    for line, answer, most in [
        ("value -q --size 4x4", "0", 1 / 15),
        ("value -q --size 5x5 -k 4", "0", 1 / 2),
        ("value -q --size 6x5 -k 4", "1", 1 / 2),
        ("value -q --size 6x6 -k 5", "0", 1 / 4),
        ("value -q --size 7x4 -k 4", "0", 1.5),
        ("value --size 5x5 -k 4", None, 3),
        ("value -q --size 4x4 --misere", "0", 1.5),
        ("stats --size 4x4", None, 1.5),
        *[(f"value -q --size {size} -k 4", "1", 0.15) for size in ("9x9", "15x15", "19x19")],
        ("value --game nim 100,120,130,140", None, 0.25),
    ]:
        [timing] = measure(minmax(line))
        if answer:
            expect(timing, answer)
        yield Row(f"`{line}`", timing, "the unit", unit().seconds, most, 400)

    seconds = 2 * unit().seconds
    answer = answer_of(minmax(f"value --size 6x5 -k 4 --time-limit {seconds}"))
    wins = [move for move in answer["moves"] if move["value"] == 1]
    whole = answer["line"] and all(move["best"] is not None for move in answer["moves"])
    timed = sum(move["distance"] is not None for move in wins)
    task = (
        f"`value --size 6x5 -k 4`: line, best moves, and distances of {timed} of {len(wins)} wins"
    )
    yield Row(
        task,
        Timing(seconds, 0, 0, ""),
        "the unit",
        unit().seconds,
        2,
        reached=bool(whole) and timed == len(wins),
    )


def match(_folder: Path) -> Iterator[Row]:
    wins, wait = run_once(python(HERE / "gomoku_match.py")).last_line.split()
    task = f"`play` on 15x15, the mean wait: {wins} wins in 20, and at least 19 wanted"
    yield Row(task, Timing(float(wait), 0, 0, ""), "0.5 s", 0.5, 1, reached=int(wins) >= 19)


def gomoku(puzzles: list[dict[str, str]]) -> Iterator[Row]:
    fours = [p["position"] for p in puzzles if p["kind"] == "fours"]
    slowest = max(expect(run_once(minmax("value -q --turn x", p)), "1") for p in fours)
    yield Row(
        f"`value -q`, the slowest of {len(fours)} puzzles by fours",
        slowest,
        "the unit",
        unit().seconds,
        0.25,
    )
    answers = [answer_of(minmax("value --turn x --time-limit 5", p["position"])) for p in puzzles]
    shown = sum(a["value"] == 1 and any(m["value"] == 1 for m in a["moves"]) for a in answers)
    task = (
        f"`value`: {shown} of {len(puzzles)} puzzles proved with a move, and at most 2 left wanted"
    )
    yield Row(task, Timing(5, 0, 0, ""), reached=shown >= len(puzzles) - 2)


def connect4(positions: list[dict[str, str]], folder: Path) -> Iterator[Row]:
    easy, slowest = [p for p in positions if p["set"].endswith("R1")], Timing(0, 0, 0, "")
    for position in easy:
        timing = run_once(minmax("value --game connect4 --format csv", position["columns"]))
        _, turn, value, distance, best, _ = timing.last_line.split(",")
        stones = (len(position["columns"]) + int(distance) + 1) // 2
        if (
            int(value) * (1 if turn == "X" else -1) * (22 - stones) != int(position["score"])
            or not best
        ):
            sys.exit(f"Connect Four is wrong at {position['columns']}")
        slowest = max(slowest, timing)
    yield Row(f"Connect Four, the slowest of {len(easy)} easy positions", slowest, "3 s", 3, 1)
    middle = [p["columns"] + "\n" for p in positions if p["set"] == "L2_R2"]
    (folder / "middle").write_text("".join(middle))
    peer, ours = measure(
        python(HERE / "bitbully_peer.py", folder / "middle"),
        minmax("value --game connect4 --batch -q --file", folder / "middle"),
    )
    yield Row(f"bitbully, the {len(middle)} of L2_R2", peer)
    yield Row("Connect Four, `--batch -q` on the same", ours, "bitbully", peer.seconds, 8)


def from_file(path: str, folder: Path) -> Iterator[Row]:
    with open(path) as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    return connect4(rows, folder) if "columns" in rows[0] else gomoku(rows)


def written(folder: Path) -> Iterator[Row]:
    rng = random.Random(0)

    def tree(depth: int) -> Iterator[str]:
        for child in range(10):
            yield "," if child else "["
            yield from tree(depth - 1) if depth > 1 else [str(rng.randrange(1000))]
        yield "]"

    timings = []
    for depth in 5, 6:
        with open(folder / "tree", "w") as file:
            file.writelines(tree(depth))
        timings += measure(minmax("value --game tree --file", folder / "tree"))
    yield Row("`value --game tree`, 100,000 leaves", timings[0])
    yield Row("the same, 1,000,000 leaves", timings[1], "the row above", timings[0].seconds, 12)


def reading(folder: Path) -> Iterator[Row]:
    """Inputs that are awkward to read, at their limit and at a tenth of it."""
    row = "X........"
    awkward = [
        ("3 rows with {:,} trailing commas", 16_383, "--batch", lambda n: f"{row}{',' * n}\n" * 3),
        ("30 rows of {:,} columns", 1000, "--batch", lambda n: f"{'7,' * (n - 1)}{row}\n" * 30),
        ("a batch line of {:,} `[`", 95_000, "--batch", lambda n: "[" * n),
        ("{:,} dots as Connect Four", 19_000, "--game connect4", lambda n: "." * n),
    ]
    for task, size, flags, text in awkward:
        timings = []
        for length in size // 10, size:
            (folder / "awkward").write_text(text(length))
            command = minmax(f"value -q {flags} --file", str(folder / "awkward"))
            timings.append(min(run_once(command, may_refuse=True) for _ in range(3)))
        tenth, whole = timings
        yield Row(f"Reading {task.format(size)}", whole, "a tenth of it", tenth.seconds, 10)


def beside_peer(peer: str, path: Path, line: str = "value -q", most: float = 0) -> Row:
    theirs, ours = measure(
        python(HERE / "game_peer.py", peer, path), minmax(f"{line} --game", path)
    )
    value = ours.last_line if "-q" in line else answer_of(minmax("value --game", path))["value"]
    if abs(float(theirs.last_line) - float(value)) > 1e-9:
        sys.exit(f"We and the peer differ on {path.name}")
    yardstick = f"{PEERS[peer]} ({theirs.seconds:.1f} s)"
    return Row(f"`{line}`, {path.name}", ours, yardstick, theirs.seconds, most)


def own(folder: Path) -> Iterator[Row]:
    """Games as a student would write them, each beside a peer on the same rules."""
    games = HERE / "games"
    ratios = []
    for name, peer in ("domineering", "easyai"), ("drop", "easyai"), ("boxes", "cached"):
        yield (row := beside_peer(peer, games / f"{name}.py"))
        ratios.append(row.timing.seconds / row.unit)
    mean = Timing(geometric_mean(ratios), 0, 0, "")
    yield Row("Those three, in the geometric mean", mean, "the peer", 1, 0.2)
    for name in "domineering", "drop":
        undeclared = folder / f"{name}.py"
        undeclared.write_text((games / f"{name}.py").read_text().replace("max_payoff = 1", ""))
        row = beside_peer("easyai", undeclared)
        yield row._replace(task=f"{row.task} without `max_payoff`")
    for name in "clobber", "chomp", "pawns":
        yield beside_peer("easyai", games / f"{name}.py")
    yield beside_peer("cached", games / "race.py", most=1.5)
    yield beside_peer("retrograde", HERE.parent / "docs" / "games" / "vanishing.py", "value", 1.5)


def far(_folder: Path) -> Iterator[Row]:
    for rules, answer in ("7x7 -k 5", "0"), ("8x4 -k 4", "0"), ("9x4 -k 4", "1"):
        [timing] = measure(minmax(f"value -q --time-limit 300 --size {rules}"))
        unsolved = " (not solved)" * (expect(timing, answer, "?").last_line == "?")
        yield Row(f"`value -q --size {rules}`{unsolved}", timing, "a minute", 60, 1)


def main() -> None:
    groups = {group.__name__: group for group in (small, large, written, reading, own, match, far)}
    groups |= {path: partial(from_file, path) for path in sys.argv[1:] if path.endswith(".tsv")}
    names = sys.argv[1:] or ["small", "large", "written", "reading", "own", "match"]
    if not set(names) <= set(groups):
        sys.exit(__doc__)
    # An install from a wheel has its bytecode, and an editable one may not.
    subprocess.run(
        [sys.executable, "-m", "compileall", "-q", HERE.parent / "minmax_cli"], check=True
    )
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores\n")
    print("| Task | Seconds | MB | Ratio | At most |\n| --- | --: | --: | --- | --- |")
    all_met = True
    with tempfile.TemporaryDirectory() as folder:
        for name in names:
            for row in groups[name](Path(folder)):
                print(row, flush=True)
                all_met &= row.met
    sys.exit(not all_met)


if __name__ == "__main__":
    main()
