import json

import pytest

from explorer.cli import main
from tests.inputs import FOLDER, expected_rows


@pytest.fixture
def solve(tmp_path, capsys):
    def run(text, *options):
        (tmp_path / "in.csv").write_text(text, "utf-8")
        status = main(["solve", str(tmp_path / "in.csv"), "--json", "--algorithm", "ucs", *options])
        out, err = capsys.readouterr()
        return status, json.loads(out)["cost"] if out else None, err.splitlines()

    return run


def test_the_ordered_goal_is_announced(solve):
    status, cost, (note,) = solve("1,2,3\n4,5,6\n7,,8")
    assert (status, cost) == (0, 1)
    assert "ordered board" in note


def test_a_refusal_is_one_line_that_names_the_option(solve):
    table, ends = 'from,to,cost\nA,B,"1,200"', ("--start", "A", "--goal", "B", "--edges", "directed")
    for options, words in (
        ((*ends,), "in.csv, line 2: “1,200”"),
        (("--decimal", "point", "--edges", "directed"), "--start"),
    ):
        status, _, (message,) = solve(table, *options)
        assert (status, words in message) == (2, True)
    assert solve(table, *ends, "--decimal", "comma")[:2] == (0, 1.2)


def test_direction_and_kind_can_be_chosen(solve):
    assert solve("A,B,1", "--start", "B", "--goal", "A", "--edges", "undirected")[:2] == (0, 1)
    assert solve("A,B,1", "--start", "B", "--goal", "A", "--edges", "directed")[:2] == (1, None)
    assert solve(",A,B,C\nA,0,4,8\nB,4,0,5\nC,8,5,0", "--read-as", "tour")[:2] == (0, 17)


@pytest.mark.parametrize(("name", "arguments", "right"), expected_rows())
def test_what_courses_hand_out(capsys, monkeypatch, name, arguments, right):
    monkeypatch.chdir(FOLDER)
    status = main(["solve", name, *arguments, "--json", "--steps", "--max-nodes", "5000"])
    out, err = capsys.readouterr()
    if status == 2:
        assert ("refused" in right, len(err.splitlines()), name in err) == (True, 1, True)
        return
    result = json.loads(out)
    steps = [step["node"] for step in result["steps"]]
    found = {f"order {' '.join(steps)}", f"start {steps[0]}", f"path {' '.join(result['path'] or ())}"}
    assert found.union([result["outcome"], str(result["cost"])]) & right


def test_wildcards_are_expanded_where_the_shell_leaves_them(tmp_path, capsys):
    for name, board in (("[a] 10.txt", "1230"), ("[a] 2.txt", "1203"), ("other.csv", "0213")):
        (tmp_path / name).write_text(board)
    assert main(["solve", str(tmp_path / "[a]*.txt"), "--json"]) == 0
    assert [json.loads(line)["cost"] for line in capsys.readouterr().out.splitlines()] == [1, 0]
    assert main(["solve", str(tmp_path / "*.json")]) == 2
    assert "no such file" in capsys.readouterr().err


def test_a_graph_without_h_is_shown_as_using_none(capsys, monkeypatch):
    monkeypatch.chdir(FOLDER)
    for table, shown in (([], "Greedy, h = 0"), (["--h-table", "h-table.h.txt"], "Greedy, Given h")):
        main(["solve", "h-table.txt", "--start", "p", "--goal", "t", "--algorithm", "greedy", *table])
        assert shown in capsys.readouterr().out
