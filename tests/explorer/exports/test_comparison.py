"""The report of a comparison, and the random starts that it is run on."""

import json
from collections import Counter
from statistics import fmean

import docx
import networkx as nx
import pytest

from explorer.cli import main
from explorer.wording.lab import figures
from search import Blocks, Graph, Tiles
from search.files.native import ProblemFile, save
from search.kinds.blocks.table import TableBlocks
from search.lab.problem_sets import solvable

SIX = Tiles([[1, 2, 3], [4, 0, 5]], [[1, 2, 3], [4, 5, 0]])
METHODS = ["--method", "bfs", "--method", "astar --heuristic manhattan"]


@pytest.fixture
def compare(qapp, tmp_path):
    def compare(*options, problems=(SIX,), to="lab.docx", status=0):
        paths = [tmp_path / f"problem{count}.json" for count in range(len(problems))]
        for problem, path in zip(problems, paths, strict=True):
            save(ProblemFile(problem), path)
        assert main(["compare", *map(str, paths), *options, "--to", str(tmp_path / to)]) == status
        return tmp_path / to

    return compare


def cells(table):
    return [[cell.text for cell in row.cells] for row in table.rows]


def test_the_report_has_the_starts_the_seed_the_methods_and_the_chosen_figures(compare, capsys):
    options = ["--random", "--count", "5", "--seed", "7", "--figures", "cost,expanded", "--json"]
    report = docx.Document(compare(*METHODS, *options))
    runs = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [paragraph.text for paragraph in report.paragraphs if paragraph.style.name.startswith("Heading")][1:] == [
        "Problems", "Methods", "Breadth-first", "A*, Manhattan", "Results", "Cost", "Expanded", "Every run",
    ]  # fmt: skip
    text = "\n".join(paragraph.text for paragraph in report.paragraphs)
    assert "Seed: 7" in text and "Goal: 1 2 3/4 5 0" in text and "Manhattan: h is the sum" in text
    assert figures()["expanded"].meaning in text and figures()["generated"].meaning not in text
    starts, means, every = map(cells, report.tables)
    assert [row[1:] for row in starts[1:]] == [[run["problem"], f"{run['cost']:g}"] for run in runs[::2]]
    assert means[1][:3] == ["Breadth-first", "5 / 5", f"{fmean(run['cost'] for run in runs[::2]):g}"]
    assert len(every) == 1 + 10 and len(report.inline_shapes) == 2


@pytest.mark.parametrize("starts", [[], ["--depths", "2:6:2", "--count", "2"], ["--random", "--count", "1"]])
def test_every_figure_has_a_chart_even_where_runs_fail(compare, starts):
    options = [*METHODS, "--method", "dfs --max-nodes 1 --depth-limit 0", "--figures", ",".join(figures()), *starts]
    assert len(docx.Document(compare(*options, status=1)).inline_shapes) == len(figures()) + (not starts)


def test_problems_of_several_kinds_are_listed_by_file(compare):
    graph = Graph((), (("S", "G", 1.5),), ("S",), ("G",))
    listed = cells(docx.Document(compare("--method", "ucs", problems=(SIX, graph))).tables[0])
    assert [listed[2][1], *listed[2][3:]] == ["Graph", "S", "G", "1.5"] and listed[2][2].endswith("problem1.json")


def test_a_long_report_says_what_it_leaves_out(compare, capsys):
    compare(*METHODS, "--random", "--count", "101", to="lab.pdf")
    said = capsys.readouterr().err
    assert "100 of 101 problems" in said and "at most 200" in said


def test_a_wrong_suffix_is_refused_before_the_runs(compare, capsys):
    assert not compare(*METHODS, to="lab.doc", status=2).exists()
    out, err = capsys.readouterr()
    assert not out and ".docx" in err


@pytest.mark.parametrize(
    "problem",
    [
        Tiles([[2, 1], [3, 0]], [[1, 2], [3, 0]]),
        Blocks([["A", "B", "C"], []], [["B"], ["C", "A"]]),
        Blocks([["A", "B"], [], []], [["B"], [], ["A"]]),
        TableBlocks([["A", "B", "C"]], [["C", "B", "A"]]),
    ],
)
def test_random_starts_are_spread_evenly_over_the_solvable_states(problem):
    space, waiting = nx.Graph(), [problem.goal]
    while waiting:
        state = waiting.pop()
        children = [child for child, _ in problem.successors(state)]
        waiting += [child for child in children if child not in space]
        space.add_edges_from((state, child) for child in children)
    cases = solvable(problem, 150 * len(space), seed=1)
    drawn = Counter(case.problem.start for case in cases)
    assert drawn.keys() == set(space) and all(110 < count < 190 for count in drawn.values())
    assert solvable(problem, 9, seed=1) == cases[:9] != solvable(problem, 9, seed=2)
