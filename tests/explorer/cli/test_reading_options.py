import json

import pytest

from explorer.cli import main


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
    table, ends = 'from,to,cost\nA,B,"1,200"', ("--start", "A", "--goal", "B")
    for options, words in (((*ends,), "in.csv, line 2: “1,200”"), (("--decimal", "point"), "--start")):
        status, _, (message,) = solve(table, *options)
        assert (status, words in message) == (2, True)
    assert solve(table, *ends, "--decimal", "comma")[:2] == (0, 1.2)


def test_direction_and_kind_can_be_chosen(solve):
    assert solve("A,B,1", "--start", "B", "--goal", "A")[:2] == (0, 1)
    assert solve("A,B,1", "--start", "B", "--goal", "A", "--edges", "directed")[:2] == (1, None)
    assert solve(",A,B,C\nA,0,4,8\nB,4,0,5\nC,8,5,0", "--read-as", "tour")[:2] == (0, 17)
