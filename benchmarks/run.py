"""Time whole processes against their yardsticks in one run, and print a Markdown table.

Usage: python benchmarks/run.py [small] [large] [written] [far]

With no group named it runs all but `far`. It needs a POSIX system, the package installed, and for
`large` the `benchmark` extra. It exits 1 if a target is missed.

A child's peak memory is never reported below this process's own, so inputs are streamed to files.
"""

import os
import platform
import random
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).parent
MINMAX = str(Path(sys.executable).with_name("minmax"))
SECONDS_A_TASK = 4  # it is repeated until these are spent, and at least 3 times unless it is slow
SLOW = 20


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

    @property
    def met(self) -> bool:
        quick = not self.most or self.timing.seconds <= self.most * self.unit
        return quick and self.timing.megabytes <= self.most_megabytes

    def __str__(self) -> str:
        ratio = f"{self.timing.seconds / self.unit:.3g} × {self.yardstick}" if self.unit else ""
        target = f"{self.most:.3g}{'' if self.met else ', missed'}" if self.most else ""
        cells = self.task, f"{self.timing.seconds:.3f}", f"{self.timing.megabytes:.0f}"
        return f"| {' | '.join([*cells, ratio, target])} |"


def run_once(command: list[str]) -> Timing:
    started = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as child:
        tail = child.stdout.read1()
        first_output = time.perf_counter() - started
        while chunk := child.stdout.read1(1 << 16):
            tail = (tail + chunk)[-200:]
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
    seconds = time.perf_counter() - started
    if child.returncode not in (0, 3):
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


def large(_folder: Path) -> Iterator[Row]:
    tiny, unit = measure(*(python(HERE / "easyai_peer.py", n, n, n) for n in (3, 4)))
    yield Row("easyAI, 3x3", expect(tiny, "0"))
    yield Row("easyAI, 4x4, k = 4: the unit", expect(unit, "0"))
    for line, answer, most in [
        ("value -q --size 4x4", "0", 1 / 15),
        ("value -q --size 5x5 -k 4", "0", 1 / 2),
        ("value -q --size 6x5 -k 4", "1", 1 / 2),
        ("value -q --size 6x6 -k 5", "0", 1 / 4),
        ("value -q --size 7x4 -k 4", "0", 1.5),
        ("value --size 5x5 -k 4", None, 3),
        ("value -q --size 4x4 --misere", "0", 1.5),
        ("stats --size 4x4", None, 1.5),
    ]:
        [timing] = measure(minmax(line))
        if answer:
            expect(timing, answer)
        yield Row(f"`{line}`", timing, "the unit", unit.seconds, most, 400)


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


def far(_folder: Path) -> Iterator[Row]:
    for rules, answer in ("7x7 -k 5", "0"), ("8x4 -k 4", "0"), ("9x4 -k 4", "1"):
        [timing] = measure(minmax(f"value -q --time-limit 300 --size {rules}"))
        unsolved = " (not solved)" * (expect(timing, answer, "?").last_line == "?")
        yield Row(f"`value -q --size {rules}`{unsolved}", timing, "a minute", 60, 1)


def main() -> None:
    groups = {group.__name__: group for group in (small, large, written, far)}
    names = sys.argv[1:] or ["small", "large", "written"]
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
