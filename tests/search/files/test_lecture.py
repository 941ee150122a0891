"""The lecture file. `saved/lecture-N` holds one as format N wrote it: never write those again."""

import json
from pathlib import Path

import pytest

from search import Graph, InputError, Method, Tiles, read
from search.files import ProblemFile, lecture
from search.files.lecture import FORMAT, Lecture, Moment, Stop

SAVED = Path(__file__).parents[1] / "saved"
BOARD = ProblemFile(Tiles(((1, 2), (0, 3)), ((1, 2), (3, 0))), Method("bfs"), title="Трійка")
MAP = ProblemFile(
    Graph(("S", "A", "G"), (("S", "A", 1), ("S", "G", 3), ("A", "G", 1.5)), ("S",), ("G",)),
    Method("ucs", manual=True),
    positions={"S": (0, 0), "A": (50, 80), "G": (100, 0)},
)
LECTURE = Lecture(
    (
        Stop(BOARD, caption="Два рядки,\nі “лапки”."),
        Stop(BOARD, Moment(1, "expand"), view=frozenset({"algorithm", "flowchart"}), pace="lines", selection=0),
        Stop(BOARD, Moment(1, move=0), view=frozenset(), pace="leap"),
        Stop(MAP, Moment(2), view=frozenset({"lists", "covered", "whole"}), choices=(0, 2), past_goal=True),
    ),
    "Лекція 1",
    {"room": 214},
)


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_lectures_saved_by_every_version_still_open(version):
    assert lecture.load(SAVED / f"lecture-{version}" / "lecture.json") == LECTURE


@pytest.mark.parametrize("whole", [LECTURE, Lecture()])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_what_is_saved_comes_back_from_any_editor(tmp_path, whole, encoding):
    (tmp_path / "a.json").write_text(lecture.dumps(whole), encoding, newline="\r\n")
    assert lecture.load(tmp_path / "a.json") == whole


def test_a_reader_of_problems_says_that_it_is_a_lecture():
    with pytest.raises(InputError) as refusal:
        read(SAVED / "lecture-1" / "lecture.json")
    assert lecture.is_lecture(refusal.value)


def test_a_stop_needs_only_its_problem():
    text = (
        '{"kind": "lecture", "stops": [{"problem": {"kind": "tiles", "start": [[1,2],[0,3]], "goal": [[1,2],[3,0]]}}]}'
    )
    assert lecture.loads(text).stops == (Stop(ProblemFile(BOARD.problem)),)


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"step": -1}, "lecture-count"),
        ({"step": "3"}, "lecture-count"),
        ({"node": 0}, "lecture-count"),
        ({"choices": [True]}, "lecture-count"),
        ({"pace": "fast"}, "lecture-word"),
        ({"view": [["lists"]]}, "lecture-word"),
        ({"past_goal": "yes"}, "not-a-switch"),
        ({"captoin": "x"}, "lecture-field"),
        ({"caption": 5}, "json-not-text"),
        ({"problem": "a.json"}, "lecture-no-problem"),
        ({"problem": {"format": 99}}, "format-newer"),
    ],
)
def test_a_bad_stop_is_refused_by_its_number(change, code):
    data = json.loads(lecture.dumps(LECTURE))
    data["stops"][1] |= change
    with pytest.raises(InputError) as refusal:
        lecture.loads(json.dumps(data))
    assert (refusal.value.code, refusal.value.facts["stop"]) == (code, 2)


def test_a_later_format_is_refused():
    with pytest.raises(InputError, match="format-newer"):
        lecture.loads(json.dumps({"format": FORMAT + 1, "kind": "lecture", "slides": []}))
