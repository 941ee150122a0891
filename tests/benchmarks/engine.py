"""Measures the engine against its targets and its peers, and prints a Markdown table. Linux only.

    python -m tests.benchmarks.engine [--seed N] [--only WORD...] [--data FOLDER]

Random inputs come from a new seed each time, so none can be tuned to. Times are wall times and include preparing
the heuristic, but not compiling or building cached tables, unless a row says so.
The exit status is 1 if a row misses what it must reach.
"""

import argparse
import importlib.util
import json
import math
import multiprocessing
import os
import random
import re
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple
from unittest import mock

from search.engine.jit import Form, clock
from search.files import read
from search.history.trace import Trace
from search.kinds import Blocks, Tiles
from search.kinds.custom.problem import Custom
from search.methods.method import Method
from search.problems.problem import Problem
from search.quick import lower_bound, quick_method
from search.run import Search, solve
from tests.benchmarks import baseline, peers
from tests.benchmarks.instances import korf_100, random_blocks, random_table, random_tiles, random_tour, read_rows

ROOT = Path(__file__).parents[2]
clock.form = Form.COMPILED  # Whole commands run in processes of their own, as a user's do.
MANHATTAN = Method("astar", "manhattan")
COURSE_BLOCKS = Blocks([list("HBGA"), list("FED"), list("CIJ")], [list("ABCDEFGHIJ"), [], []])


class Row(NamedTuple):
    work: str
    measured: str
    must: str = ""
    aim: str = ""
    met: bool | None = None


Rows = Iterator[Row]


def timed(work: Callable[..., Any], *arguments: Any) -> tuple[Any, float]:
    began = time.perf_counter()
    return work(*arguments), time.perf_counter() - began


def in_new_process(work: Callable[..., Any], *arguments: Any) -> Any:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(work, *arguments).result()


def command(problems: list[Problem], *options: str, **popen: Any) -> tuple[list[dict], float]:
    """The results of one `puzzle-explorer solve`, and its time from start to exit."""
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"{number}.json") for number in range(len(problems))]
        for path, problem in zip(paths, problems, strict=True):
            path.write_text(json.dumps({"format": 1, **problem.to_json()}))
        line = [sys.executable, "-m", "explorer", "solve", *paths, "--json", *options]
        done, seconds = timed(lambda: subprocess.run(line, cwd=ROOT, stdout=subprocess.PIPE, **popen))
    return [json.loads(result) for result in done.stdout.splitlines()], seconds


def board_with_effort(rng: random.Random, least: int, most: int) -> tuple[Tiles, Trace]:
    """A random 15-puzzle on which A* with Manhattan expands between these numbers of nodes."""
    while True:
        problem = random_tiles(rng)
        if solve(problem, Method("astar", "pdb", max_nodes=most // 8)).solution:  # Rules out most at little cost.
            trace = solve(problem, replace(MANHATTAN, max_nodes=2 * most))
            if trace.solution and least <= trace.expanded <= most:
                return problem, trace


def astar(rng: random.Random, _data: Path) -> Rows:
    for least, most in ((100_000, 300_000), (600_000, 1_500_000), (3_000_000, 5_000_000)):
        problem, trace = board_with_effort(rng, least, most)
        seconds = statistics.median(solve(problem, MANHATTAN).seconds for _ in range(3))
        theirs = in_new_process(baseline.solve, [*map(list, problem.start)], [*map(list, problem.goal)])
        assert (theirs["cost"], theirs["expanded"]) == (trace.solution.cost, trace.expanded)
        ratio = theirs["seconds"] / seconds
        measured = f"{ratio:.0f}× `baseline.py`, {trace.expanded / seconds / 1e6:.1f} M expansions/s"
        yield Row(f"A* with Manhattan, {trace.expanded / 1e6:.1f} M expansions", measured, "38×", "60×", ratio >= 38)


def tile_peers(rng: random.Random, _data: Path) -> Rows:
    larger, smaller = board_with_effort(rng, 8_000, 16_000)[0], random_tiles(rng, 3, 3)
    while not 1000 <= solve(smaller, MANHATTAN).expanded <= 3000:
        smaller = random_tiles(rng, 3, 3)
    for name, peer in peers.TILE_PEERS.items():
        if importlib.util.find_spec(name) is None:
            yield Row(f"Against `{name}`", "not installed")
            continue
        importlib.import_module(name)
        problem = smaller if name == "simpleai" else larger  # It scans OPEN for every child.
        (cost, theirs), (trace, ours) = timed(peer, problem), timed(solve, problem, MANHATTAN)
        assert cost == trace.solution.cost
        work = f"Against `{name}`: A* with Manhattan, {trace.expanded:,} expansions"
        yield Row(work, f"{theirs / ours:,.0f}× ({theirs:.2f} s against {ours * 1000:.1f} ms)")


def python_problem(rng: random.Random, _data: Path) -> Rows:
    problem = board_with_effort(rng, 100_000, 300_000)[0]
    board = peers.Board(problem)

    def seconds() -> float:
        custom = Custom(
            board.start, lambda s: [(child, 1) for child in board.successors(s)], board.goal.__eq__, board.manhattan
        )
        return solve(custom, Method("astar")).seconds

    rows = [*map(list, problem.start)], [*map(list, problem.goal)]
    theirs, ours = map(min, zip(*((baseline.solve(*rows)["seconds"], seconds()) for _ in range(3)), strict=True))
    ratio = theirs / ours
    yield Row("A 15-puzzle written in plain Python", f"{ratio:.2f}× `baseline.py`", "0.63×", "1×", ratio >= 0.63)


def hard_board(rng: random.Random) -> Tiles:
    """One that A* and IDA* with Manhattan are far from finishing within these budgets."""
    while True:
        problem = random_tiles(rng)
        if not solve(problem, Method("astar", "pdb", max_nodes=3_000_000)).solution:
            return problem


def _peak_memory(problem: Tiles, nodes: int) -> tuple[float, float]:
    """Bytes and seconds for each stored node."""

    def kilobytes(name: str) -> int:
        return int(re.search(rf"{name}:\s*(\d+)", Path("/proc/self/status").read_text())[1])

    solve(problem, replace(MANHATTAN, max_nodes=100))
    Path("/proc/self/clear_refs").write_text("5")  # Forget the peak that loading the kernels left.
    before = kilobytes("VmRSS")
    trace = solve(problem, replace(MANHATTAN, max_nodes=nodes))
    assert trace.outcome == "budget"
    return 1024 * (kilobytes("VmHWM") - before) / trace.size, trace.seconds / trace.size


def memory(rng: random.Random, _data: Path) -> Rows:
    problem = hard_board(rng)
    sizes, times = zip(*(in_new_process(_peak_memory, problem, m * 10**6) for m in (1, 2, 5, 10)), strict=True)
    work = "Peak bytes per stored 15-puzzle node, at 1, 2, 5 and 10 M nodes"
    yield Row(work, ", ".join(f"{size:.0f}" for size in sizes), "48", "24", max(sizes) <= 48)
    measured = ", ".join(f"{seconds * 1e9:.0f}" for seconds in times)
    yield Row("Nanoseconds per node, at the same sizes", measured, "linear (within 2×)", "", times[-1] <= 2 * times[0])

    def cap() -> None:
        resource.setrlimit(resource.RLIMIT_AS, (2**31, 2**31))

    results, seconds = command([problem], "--algorithm", "bfs", preexec_fn=cap)
    outcome = results[0]["outcome"] if results else "crash"
    measured = f"`{outcome}` in {seconds:.1f} s" + "".join(f", {r['generated'] / 1e6:.1f} M nodes" for r in results)
    yield Row("A hopeless search under a 2 GB address-space cap", measured, "`budget`", "", outcome == "budget")


def idastar(rng: random.Random, _data: Path) -> Rows:
    problem = hard_board(rng)
    for cores in (1, 2):
        search = Search(problem, Method("idastar", "manhattan"), cores=cores)
        while search.trace().seconds < 3 and not search.advance(2**21):
            pass
        rate = search.trace().generated / search.trace().seconds / 1e6
        work = f"IDA* with Manhattan, {'one core' if cores == 1 else 'two cores'}"
        yield Row(work, f"{rate:.0f} M generated/s", "60 M/s", "220 M/s" if cores == 2 else "", rate >= 60)


def first_run(_rng: random.Random, _data: Path) -> Rows:
    def cold(example: str, *options: str) -> float:
        with tempfile.TemporaryDirectory() as cache:
            problem = read(ROOT / "resources" / "examples" / f"{example}.json").problem
            return command([problem], *options, env=os.environ | {"PUZZLE_EXPLORER_CACHE": cache})[1]

    numpy = min(timed(subprocess.run, [sys.executable, "-c", "import numpy"])[1] for _ in range(5))
    for example in ("nilsson-eight", "course-blocks", "romania", "four-cities"):
        seconds = min(cold(example) for _ in range(3))
        measured = f"{seconds:.2f} s, {seconds / numpy:.1f}× `import numpy`"
        yield Row(f"First `solve {example}.json`, empty cache", measured, "8×", "4×", seconds <= 8 * numpy)
    seconds = cold("hardest-eight", "--algorithm", "bfs")
    yield Row("31-move breadth-first, empty cache, whole command", f"{seconds:.1f} s", "7 s", "4 s", seconds <= 7)


def korf(_rng: random.Random, data: Path) -> Rows:
    if not data.is_dir():
        yield Row("Korf's 100", "no data folder")
        return
    problems, lengths = map(list, zip(*korf_100(data), strict=True))
    with tempfile.TemporaryDirectory() as cache:

        def run() -> tuple[float, float]:
            results, seconds = command(problems, env=os.environ | {"PUZZLE_EXPLORER_CACHE": cache})
            assert [result["cost"] for result in results if result["optimal"]] == lengths
            return seconds, sum(result["seconds"] for result in results)

        seconds = run()[0]
        yield Row(
            "Korf's 100, whole command, first run ever (compiles too)", f"{seconds:.1f} s", "10 s", "", seconds <= 10
        )
        (tables,) = Path(cache, "tables").iterdir()
        size = tables.stat().st_size / 1e6
        tables.unlink()
        seconds = run()[0]
        yield Row("Korf's 100, whole command, building the tables", f"{seconds:.1f} s", "10 s", "5 s", seconds <= 10)
        seconds, searching = run()
        measured = f"{searching:.2f} s of search, {seconds:.1f} s the whole command, {size:.0f} MB"
        yield Row("Korf's 100, tables ready", measured, "3 s, 64 MB", "1 s", seconds <= 3 and size <= 64)


def optimal_times(work: str, problems: list[Problem], must: float = 0, aim: str = "", by: Callable = max) -> Row:
    """With no method named. The first problem is solved once beforehand, which loads kernels and shared tables."""
    solve(problems[0])
    traces, times = zip(*(timed(solve, replace(problem)) for problem in problems), strict=True)
    measured = f"{max(times) * 1000:.1f} ms"
    if len(problems) > 1:
        measured = f"median {statistics.median(times) * 1000:.1f} ms, slowest of {len(problems)} {measured}"
    unsolved = sum(not trace.optimal for trace in traces)
    measured += f", {unsolved} out of budget" if unsolved else ""
    if not must:
        return Row(work, measured, "", aim)
    return Row(work, measured, f"{'' if by is max else 'median '}{must} s", aim, by(times) <= must and not unsolved)


def blocks(rng: random.Random, _data: Path) -> Rows:
    assert solve(COURSE_BLOCKS).solution.cost == 22
    yield optimal_times("Blocks `H B G A/F E D/C I J` to one tower, 22 moves", [COURSE_BLOCKS], 0.1)
    if importlib.util.find_spec("up_fast_downward"):
        cost, seconds = timed(peers.with_fast_downward, COURSE_BLOCKS, "astar(ipdb())", 20)
        assert cost in (22, None)
        yield Row("The same by Fast Downward, `astar(ipdb())`", f"{'' if cost else 'over '}{seconds:.1f} s")
    else:
        yield Row("The same by Fast Downward", "not installed")
    for count, must, aim in ((12, 3, "0.3 s"), (14, 0, "any in 10 s"), (16, 0, "")):
        problems = [random_blocks(rng, count) for _ in range(100 if count < 16 else 20)]
        yield optimal_times(f"Random {count} blocks on 3 platforms", problems, must, aim, statistics.median)
    for count, must, aim in ((17, 0.1, ""), (26, 0, "0.01 s")):
        yield optimal_times(
            f"Random {count} blocks on a table", [random_table(rng, count) for _ in range(100)], must, aim
        )


def tours(rng: random.Random, data: Path) -> Rows:
    for row in read_rows(data / "tsplib" / "optimal.tsv") if data.is_dir() else ():
        problem = read(data / "tsplib" / f"{row['name']}.tsp").problem
        assert math.isclose(solve(problem).solution.cost, int(row["optimal_length"]))
        yield optimal_times(f"Tour `{row['name']}`", [problem], 2, "0.2 s")
    for name, detour in (("symmetric", 0), ("asymmetric", 0.5)):
        yield optimal_times(f"Random {name} tours of 24 cities", [random_tour(rng, 24, detour) for _ in range(20)])


def tables(rng: random.Random, _data: Path) -> Rows:
    problems = {f"a {side}×{side} board": random_tiles(rng, side, side) for side in (4, 5)}
    problems |= {f"{count} blocks on 3 platforms": random_blocks(rng, count) for count in (10, 14, 26)}
    for name, problem in problems.items():
        problem.model("pdb")
        with tempfile.TemporaryDirectory() as cache, mock.patch.dict(os.environ, PUZZLE_EXPLORER_CACHE=cache):
            seconds = timed(problem.model, "pdb")[1]
            size = sum(path.stat().st_size for path in Path(cache, "tables").iterdir())
        yield Row(f"Building the tables for {name}, once", f"{seconds:.2f} s, {size / 1e6:.1f} MB")


def quick(rng: random.Random, _data: Path) -> Rows:
    def solved(problem: Problem) -> float:
        return solve(problem, quick_method(problem)).solution.cost / lower_bound(problem)

    for name, draw in (("5×5 boards", lambda: random_tiles(rng, 5, 5)), ("26 blocks", lambda: random_blocks(rng, 26))):
        solved(draw())
        ratios, times = zip(*(timed(solved, draw()) for _ in range(10)), strict=True)
        measured = f"slowest of 10 {max(times):.1f} s, median cost {statistics.median(ratios):.2f}× the lower bound"
        yield Row(f"A quick solution for random {name}", measured, "seconds (under 10)", "", max(times) < 10)


GROUPS = {
    group.__name__: group
    for group in (first_run, astar, tile_peers, python_problem, memory, idastar, korf, blocks, tours, tables, quick)
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    parser.add_argument("--only", nargs="+", choices=GROUPS, default=GROUPS)
    parser.add_argument("--data", type=Path, default=ROOT.parent / "shared" / "data", help="korf100.tsv and tsplib/")
    options = parser.parse_args()
    print("| Work | Measured | Must reach | Aim | Met |\n|---|---|---|---|---|")
    began, missed = time.perf_counter(), False
    for name in options.only:
        for row in GROUPS[name](random.Random(f"{options.seed} {name}"), options.data):
            print("|", " | ".join([*row[:-1], {None: "", True: "yes", False: "**no**"}[row.met]]), "|", flush=True)
            missed |= row.met is False
    print(f"\nSeed {options.seed}, {os.cpu_count()} cores, {time.perf_counter() - began:.0f} s in all.")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
