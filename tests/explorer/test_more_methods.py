"""Hill climbing, beam, nearest first, branch and bound and RBFS, as the window and the exports tell them."""

import json
import math
import random
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from explorer.cli import main
from explorer.exports.step_table import step_table
from explorer.exports.tree.picture import scene_of
from explorer.views.algorithm.fine_step import line_route, stage_at
from explorer.views.lists.content import listings
from explorer.views.tree.layout.scope import Scope
from explorer.wording import practice, steps
from explorer.wording.algorithms import lines_of
from explorer.wording.outcomes import outcome_text
from search import Graph, Method, Search, Tiles, solve
from search.files import read
from search.history.explain import explain
from search.history.trace import Status
from search.kinds import EIGHT_PUZZLE
from search.lab.measures import measure
from search.lab.problem_sets import scrambled
from search.practice.check import check_answer
from search.practice.prediction import Practice

ROMANIA_FILE = Path(__file__).parents[2] / "resources/examples/romania.json"
ROMANIA = read(ROMANIA_FILE).problem
NAMES = ("hill-climbing", "beam", "nearest", "branch-and-bound", "rbfs")


def random_graph(seed):
    rng = random.Random(seed)
    edges = tuple((rng.choice("ABCDEF"), rng.choice("ABCDEFG"), rng.randint(1, 5)) for _ in range(12))
    h = {name: rng.randint(0, 5) for name in "ABCDEF"}
    return Graph(tuple("ABCDEFG"), edges, ("A", "B")[: 1 + seed % 2], ("G",), h, True)


def keys(trace, step):
    lines = lines_of(trace)
    return [lines[place].key for place in line_route(lines, trace, step).visited]


def test_rbfs_backs_up_as_in_russell_and_norvigs_figure():
    trace = solve(ROMANIA, "rbfs")
    table = step_table(trace)
    columns = dict(zip(table.headings, zip(*table.rows, strict=True), strict=True))
    assert columns["Limit"][1:] == ("∞", "447", "415", "417", "447", "447", "447")
    assert [cell for cell in columns["Backed up"] if cell] == [["Rimnicu Vilcea (417)"], ["Fagaras (450)"]]
    assert "back-up" in keys(trace, 3) and "back-up" not in keys(trace, 2)
    assert "is 417, over its limit of 415" in steps.aftermath(trace, 3)[0]
    assert "made again" in steps.reason_text(trace, explain(trace, 5))


def test_branch_and_bound_tells_its_two_cuts_apart():
    trace = solve(ROMANIA, Method("branch-and-bound", "zero", depth_limit=4))
    cuts = [step for step in range(1, trace.steps + 1) if trace.is_cut(trace.taken[step - 1])]
    said = {
        ("limit" in keys(trace, step), "best cost" in steps.action_text(trace, explain(trace, step))) for step in cuts
    }
    assert said == {(True, False), (False, True)}
    assert trace.best_cost(1) == math.inf
    assert steps.best_text(trace, trace.steps) == "Best cost so far: 418."


def test_a_beam_is_trimmed_at_the_end_of_each_level():
    trace = solve(ROMANIA, "beam")
    assert ["discard" in keys(trace, step) for step in (1, 2, 3)] == [True, False, True]
    assert [trace.state(row) for row in trace.open_before_discarding(1)] == ["Sibiu", "Timisoara", "Zerind"]
    assert steps.aftermath(trace, 1, by_state=True) == ["The next level keeps its first 2. Discarded: Zerind."]


def test_stuck_is_not_worded_as_no_solution():
    trace = solve(Tiles([[2, 8, 1], [0, 4, 3], [7, 6, 5]], [[1, 2, 3], [8, 0, 4], [7, 6, 5]]), "hill-climbing")
    assert trace.outcome == "stuck" and keys(trace, trace.steps)[-1] == "stuck"
    assert "no solution" not in outcome_text(trace).lower()


@pytest.mark.parametrize("name", NAMES)
def test_practice_and_the_checker_follow_the_method(name):
    for seed in range(12):
        graph, method = random_graph(seed), Method(name, exhaust=True)
        trace, student = solve(graph, method), Practice(graph, method, ask_values=False)
        lines = []
        for step, row in enumerate(trace.taken.tolist(), 1):
            for other in set(range(student.known.size)) - {row}:
                assert "{" not in practice.objection_text(student.known, student.pick(other))
            assert student.pick(row) is None
            told = explain(trace, step)
            words = [steps.reason_text(trace, told), steps.action_text(trace, told), *steps.aftermath(trace, step)]
            assert "{" not in "".join([*words, *(steps.fate_text(trace, told, child) for child in told.children)])
            value = f" f={trace.value(row, step - 1)}" if method.uses_f else ""
            lines.append(trace.state(row) + value)
        assert student.question is None
        assert check_answer(graph, method, "\n".join(lines), part="order").right
        assert not check_answer(graph, method, "\n".join(["F", *lines]), part="order").right


@pytest.mark.parametrize("method", [Method("ids"), Method("rbfs"), Method("branch-and-bound", depth_limit=9)])
def test_steps_are_counted_without_keeping_the_nodes(method):
    problems = [case.problem for case in scrambled(EIGHT_PUZZLE, 8, 4, 1, lambda _: None)]
    for problem in [*problems, *map(random_graph, range(20))]:
        whole = solve(problem, method)
        if whole.solution:
            assert measure(Search(problem, method, keep=0).run()).steps == whole.steps


def test_solve_lists_what_each_method_is_about(capsys):
    def listed(name):
        main(["solve", str(ROMANIA_FILE), "--algorithm", name, "--steps", "--json"])
        return json.loads(capsys.readouterr().out)["steps"]

    assert listed("beam")[0]["discarded"] == ["Zerind"]
    assert [step["best"] for step in listed("branch-and-bound")[3:5]] == [None, 418]
    fourth = listed("rbfs")[3]
    assert (fourth["value"], fourth["limit"], fourth["backed_up"]) == (415, 417, [{"node": "Fagaras", "value": 450}])


def test_the_listed_beam_is_trimmed_only_at_its_line():
    trace = solve(ROMANIA, "beam")
    lines = [line.key for line in lines_of(trace)]
    lists = (listings(trace, 1, stage_at(trace, 1, lines.index(key))) for key in ("repeats", "insert", "discard"))
    assert [len(sides[0][0].rows) for sides in lists] == [0, 3, 2]


def test_the_tree_discards_and_backs_up_only_at_those_lines():
    def seen(method, step, name, midway):
        trace = solve(ROMANIA, method)
        scene, row = replace(scene_of(trace, step, Scope()), midway=midway), int(trace.find(name)[0])
        return scene.statuses(np.array([scene.node_of(row)]))[0], *scene.value_and_limit(row)

    assert seen("beam", 1, "Zerind", True)[0] == Status.OPEN
    assert seen("beam", 1, "Zerind", False)[0] == Status.DISCARDED
    assert seen("rbfs", 4, "Fagaras", True)[1:] == (None, 417)
    assert seen("rbfs", 4, "Fagaras", False)[1:] == (450, None)
