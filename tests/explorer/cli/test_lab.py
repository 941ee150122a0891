import json

import pytest

from explorer.cli import main

BLOCKS = {"kind": "blocks", "start": [["2", "3"], ["1"], []], "goal": [["3", "2", "1"], [], []]}
TILES = {"kind": "tiles", "start": [[2, 8, 3], [1, 6, 4], [7, 0, 5]], "goal": [[1, 2, 3], [8, 0, 4], [7, 6, 5]]}
CHAIN = {"kind": "graph", "directed": True, "edges": [["S", "A", 1], ["A", "G", 1]], "start": ["S"], "goal": ["G"]}


@pytest.fixture
def command(tmp_path, capsys):
    def run(name, problem, *options):
        path = tmp_path / "problem.json"
        path.write_text(json.dumps({"format": 1, **problem}))
        return main([name, str(path), *options]), *capsys.readouterr()

    return run


def test_audit(command):
    status, out, _ = command("audit", BLOCKS, "--heuristic", "obstruction", "--against", "misplaced", "--json")
    expected = {"states": 60, "overestimated": 32, "admissible": False, "consistent": False, "exhaustive": True}
    assert status == 0
    assert json.loads(out).items() >= expected.items()
    assert json.loads(out)["strength"]["stronger"] == "obstruction"
    assert "h > h* on 32 of 60 states" in command("audit", BLOCKS, "--heuristic", "obstruction")[1]


@pytest.mark.parametrize(("h", "stronger"), [({"S": 2, "A": 1}, True), ({"S": 2}, False), ({"S": 3, "A": 1}, False)])
def test_heuristically_stronger_means_admissible_and_greater_everywhere(command, h, stronger):
    out = command("audit", CHAIN | {"h": h}, "--heuristic", "table", "--against", "zero")[1]
    assert ("“Given h” is heuristically stronger than “Zero”" in out) == stronger


def test_a_graph_without_h_is_labelled_so(command):
    audit = command("audit", CHAIN, "--heuristic", "table", "--against", "zero")[1]
    comparison = command("compare", CHAIN, "--method", "--algorithm astar --heuristic table")[1]
    assert "A* with h = 0" in audit and "A*, h = 0" in comparison
    assert "Given h" not in audit + comparison


def test_a_sampled_audit_never_says_admissible(command):
    board = [[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 0]]
    out = command("audit", {"kind": "tiles", "start": board, "goal": board}, "--heuristic", "manhattan")[1]
    assert "no counterexample in" in out
    assert "admissible" not in out.lower()


def test_audit_without_a_reachable_goal(command):
    status, out, _ = command("audit", TILES | {"start": [[8, 2, 3], [1, 6, 4], [7, 0, 5]]}, "--json")
    assert (status, json.loads(out)["goal_reachable"], json.loads(out)["admissible"]) == (1, False, None)


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ("2*manhatan", "at character 3: “manhatan” is unknown. Did you mean “manhattan”?"),
        ("1/manhattan", "divides by zero. It happens in the state 1 2 3/8 0 4/7 6 5."),
        ("{1}", "at character 1"),
    ],
)
def test_a_bad_formula_is_one_message(command, formula, words):
    status, out, err = command("audit", TILES, "--heuristic", formula)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert words in err
    assert "problem.json" in err


def test_compare(command):
    methods = ["--method", "--algorithm bfs", "--method", "astar --heuristic 'max(manhattan, misplaced)'"]
    status, out, _ = command("compare", TILES, *methods, "--json")
    first, second = map(json.loads, out.splitlines())
    assert (status, first["expanded"], first["generated"], first["penetrance"]) == (0, 26, 46, 5 / 46)
    assert (second["cost"], second["excess"], second["optimal"]) == (5, 0, False)
    assert "Breadth-first" in command("compare", TILES, *methods)[1]
    assert command("compare", TILES, *methods, "--max-nodes", "20")[0] == 1


def test_compare_on_random_problems_prints_a_row_for_each_depth(command):
    out = command("compare", TILES, "--method", "bfs", "--depths", "2:6:2", "--count", "25")[1]
    assert [line.split()[0] for line in out.splitlines()[1:5]] == ["Depth", "2", "4", "6"]
    assert "75 / 75" in out
