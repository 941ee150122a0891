"""Kernels give one result as plain Python, as machine code, and when they change over in mid-search."""

import os
import random
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
import psutil
import pytest

from search import Conventions, Custom, Method, Search, audit
from search.common import cache
from search.engine.jit import Form, in_form, kernels, machine_code
from search.engine.jit.functions import reachable
from search.engine.lists.index import new_index, put_back
from search.formulas.machine import tabulate
from search.kinds import SAMPLES, problem_from_json
from search.methods.algorithms import ALGORITHMS
from tests.benchmarks.instances import random_blocks, random_table, random_tiles, random_tour
from tests.search.rules_book import random_rules
from tests.search.test_methods import random_conventions, random_graph

ROOT = Path(__file__).parents[2]
EXAMPLES = sorted((ROOT / "resources" / "examples").glob("*.json"))


def doubling(rng):
    goal = rng.randint(5, 60)
    return Custom(1, lambda n: [(m, 1.5) for m in (n + 1, 2 * n) if m <= goal], goal.__eq__, lambda n: int(n < goal))


RANDOM = {
    "tiles": lambda rng: random_tiles(rng, *rng.choice([(2, 3), (3, 3)])),
    "large-tiles": lambda rng: random_tiles(rng, 5, 5),
    "blocks": lambda rng: random_blocks(rng, rng.choice([4, 7, 20]), 3),
    "table": lambda rng: random_table(rng, rng.choice([4, 20])),
    "graph": random_graph,
    "tour": lambda rng: random_tour(rng, rng.choice([5, 16])),
    "rules": lambda rng: problem_from_json(random_rules(rng)),
    "custom": doubling,
}


def history(trace):
    columns = [getattr(trace.nodes, name).tolist() for name in ("parent", "g", "h", "f", "depth", "flags", "taken")]
    counts = trace.expanded, trace.generated, trace.reopened, trace.successors, trace.dead_ends, trace.peak_stored
    return trace.outcome, trace.ends, trace.iterations, counts, [*map(trace.state, range(trace.size))], columns


def assert_one_trace(problem, method, rng):
    with in_form(Form.PLAIN):
        plain = Search(problem, method).run()
        changing = Search(problem, method)
        changing.advance(rng.randint(0, plain.steps))
    with in_form(Form.COMPILED):
        compiled, changed = Search(problem, method).run(), changing.run()
    assert not plain.compiled and (compiled.compiled or not compiled.steps)
    assert history(plain) == history(compiled) == history(changed), (problem, method)


def quick_heuristics(problem):
    return [name for name, heuristic in problem.heuristics.items() if not heuristic.slow and name != "one-tree"]


def test_every_case(case_run):
    data, options, _ = case_run
    assert_one_trace(problem_from_json(data), Method(**options), random.Random(0))


@pytest.mark.parametrize("kind", RANDOM)
def test_random_problems_under_each_method(kind):
    rng = random.Random(kind)
    for algorithm in [*ALGORITHMS] * 2:
        problem = RANDOM[kind](rng)
        conventions = replace(random_conventions(rng), ties=rng.choice(["default", "newest"]))
        method = Method(algorithm, rng.choice(quick_heuristics(problem)), max_nodes=600, conventions=conventions)
        assert_one_trace(problem, method, rng)


@pytest.mark.parametrize("kind", sorted({sample.kind for sample in SAMPLES} - set(RANDOM)))
def test_the_examples_of_other_kinds_under_each_method(kind):
    from search import read

    rng = random.Random(kind)
    problems = [problem for path in EXAMPLES if (problem := read(path).problem).kind == kind]
    for algorithm in ALGORITHMS:
        assert_one_trace(rng.choice(problems), Method(algorithm, max_nodes=600), rng)


@pytest.mark.parametrize(
    ("kind", "method"),
    [
        ("graph", Method("astar", direction="both")),
        ("tiles", Method("bfs", direction="both")),
        ("tiles", Method("astar", "pdb", conventions=Conventions(repeats="closed"))),
        ("tiles", Method("astar", "sum(distance / 3) + sqrt(misplaced)", f="g + h * log(2 + depth)")),
        ("tour", Method("astar", "one-tree")),
    ],
)
def test_two_way_search_formulas_and_tables(kind, method):
    rng = random.Random(0)
    for _ in range(4):
        problem = random_tour(rng, 7) if kind == "tour" else RANDOM[kind](rng)
        assert_one_trace(problem, replace(method, max_nodes=1500), rng)


def test_an_audit():
    found = []
    for form in (Form.PLAIN, Form.COMPILED):
        with in_form(form):
            result = audit(random_blocks(random.Random(0), 4, 3), "obstruction")
        found.append((result.states, result.moves, result.overestimates, result.drops))
    assert found[0] == found[1] and found[0][0] == 360


def python(code, cache_folder):
    environment = os.environ | {"PUZZLE_EXPLORER_CACHE": str(cache_folder), "PUZZLE_EXPLORER_KERNELS": "automatic"}
    return subprocess.Popen([sys.executable, "-c", code], cwd=ROOT, env=environment, stdout=subprocess.PIPE, text=True)


def test_a_small_problem_of_each_kind_needs_no_compiler(tmp_path):
    code = """
import sys, search, psutil
for name in "nilsson-eight", "course-blocks", "sussman", "romania", "four-cities":
    assert search.solve(search.read(f"resources/examples/{name}.json").problem).optimal
print("numba" in sys.modules, "llvmlite" in sys.modules, psutil.Process().children())
"""
    with python(code, tmp_path) as process:
        assert process.stdout.read().strip() == "False False []"


def test_the_compiler_ends_when_its_parent_is_killed(tmp_path):
    code = """
import search, psutil, time
running = search.Search(search.read("resources/examples/fifteen.json").problem, "bfs")
while not psutil.Process().children():
    running.advance(100)
time.sleep(0.5)  # Wine lists a child before it has made it.
print(psutil.Process().children()[0].pid, flush=True)
running.run()
"""
    with python(code, tmp_path) as process:
        child = psutil.Process(int(process.stdout.readline()))
        process.kill()
    deadline = time.monotonic() + 20
    with pytest.raises(psutil.NoSuchProcess):  # A zombie that nobody has collected counts as gone.
        while child.status() != psutil.STATUS_ZOMBIE:
            assert time.monotonic() < deadline
            time.sleep(0.05)
        raise psutil.NoSuchProcess(child.pid)


@pytest.fixture
def index_one_state(tmp_path, monkeypatch):
    """Calls a kernel as a new process would, and returns how many orders the compiler has had."""
    monkeypatch.setattr(cache, "folder", lambda: tmp_path / "cache")
    orders, ask = [], machine_code._compiler.ask
    monkeypatch.setattr(machine_code._compiler, "ask", lambda order: orders.append(order) or ask(order))

    def call():
        monkeypatch.setattr(kernels, "_variants", {})
        index = new_index(1)
        with in_form(Form.COMPILED):
            put_back(index, np.array([7], np.uint64), 1, np.zeros(1, np.int8))
        assert np.count_nonzero(index.slots) == 1
        return len(orders)

    return call


def test_a_damaged_cache_only_costs_a_compilation(index_one_state):
    assert [index_one_state(), index_one_state()] == [1, 1]
    (stored,) = (cache.folder() / "kernels").iterdir()
    stored.write_bytes(stored.read_bytes()[:-9])
    assert [index_one_state(), index_one_state()] == [2, 2]


def test_an_unwritable_cache_only_costs_a_compilation(index_one_state):
    cache.folder().write_text("a file where the folder should be")
    assert [index_one_state(), index_one_state()] == [1, 2]


@pytest.mark.filterwarnings("always")
def test_without_a_compiler_kernels_stay_plain(index_one_state, monkeypatch):
    monkeypatch.setattr(machine_code, "_compiler", machine_code._CompilerProcess())
    monkeypatch.setattr(sys, "executable", str(cache.folder() / "no-python"))
    with pytest.warns(machine_code.CompilerWarning):
        index_one_state()


def test_a_kernels_name_does_not_depend_on_where_python_lies():
    """Or a download would not find the kernels that were made for it."""
    assert not any("<module" in facts for facts in reachable(tabulate.__wrapped__, set()).values())
