"""`puzzle-explorer check`."""

import io
import json

import pytest

from explorer.cli import main
from explorer.wording.verdicts import cause_name, causes_text
from search.kinds import problem_from_json
from search.methods.method import Method
from search.practice.causes import CAUSES
from search.practice.check import check_answer
from tests.search.student_programs import PROGRAMS, printed, seeded_case

START = (2, 8, 3, 1, 6, 4, 7, 0, 5)
EIGHT = {
    "format": 1,
    "kind": "tiles",
    "start": [[2, 8, 3], [1, 6, 4], [7, 0, 5]],
    "goal": [[1, 2, 3], [8, 0, 4], [7, 6, 5]],
}


@pytest.fixture
def check(tmp_path, capsys):
    def run(text, *options, encoding="utf-8"):
        (tmp_path / "eight.json").write_text(json.dumps(EIGHT))
        (tmp_path / "answer.txt").write_text(text, encoding=encoding)
        files = [str(tmp_path / "eight.json"), "--answer", str(tmp_path / "answer.txt")]
        return main(["check", *files, "--algorithm", "astar", *options]), capsys.readouterr()

    return run


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
def test_a_right_answer(check, encoding):
    text = f"Фамилия и группа: Иванова Мария\n{printed(PROGRAMS['right A*'][3](START))}\nРешение: 6 8 2 1 8"
    status, output = check(text, "--json", encoding=encoding)
    result = json.loads(output.out)
    assert (status, result["right"], result["score"], result["mistakes"], result["causes"]) == (0, True, 1, [], [])


def test_a_wrong_answer(check):
    text = "\n" + printed(PROGRAMS["counts the blank"][3](START))
    status, output = check(text, "--json")
    result = json.loads(output.out)
    assert (status, result["right"], result["score"], result["causes"]) == (1, False, 0.75, ["blank-counted"])
    assert [result["mistakes"][0][name] for name in ("line", "what", "written", "right")] == [2, "h", 6, 5]
    status, output = check(text)
    assert status == 1 and "Line 2: Your h is 6 and should be 5." in output.out and "counting the blank" in output.out


def test_standard_input(check, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("U U L D R"))
    status, output = check("", "--answer", "-")
    assert status == 0 and "no solution is cheaper" in output.out


@pytest.mark.parametrize(
    ("text", "words"), [("", "answer.txt: "), ("283164705\n283164706", "answer.txt, line 2: “283164706”")]
)
def test_an_answer_that_cannot_be_read(check, text, words):
    status, output = check(text)
    assert (status, output.out) == (2, "") and words in output.err


def test_every_cause_has_its_words():
    assert len(set(map(cause_name, CAUSES))) == len(CAUSES)
    for where, algorithm, cause, program in PROGRAMS.values():
        for data, given in (seeded_case(where, seed) for seed in range(3)):
            verdict = check_answer(problem_from_json(data), Method(algorithm), printed(program(given)))
            assert bool(causes_text(verdict)) == (not verdict.right), cause
