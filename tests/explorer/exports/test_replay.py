"""A search or a lecture as a web page."""

import json
import re
from dataclasses import replace
from html import unescape
from pathlib import Path

import pytest

from explorer.catalog import VIEWS
from explorer.cli import main
from explorer.exports.replay import page
from explorer.i18n import LANGUAGES
from explorer.locations import resource
from explorer.state.examples import examples, first_example
from search import Graph, Method, solve
from search.files import ProblemFile, lecture
from search.files.lecture import Lecture, Moment, Stop
from search.files.native import save
from search.methods.algorithms import ALGORITHMS
from tests.explorer.exports.browser import CHROMIUM, browser

SAMPLE = Path(__file__).parents[2] / "search" / "saved" / "lecture-1" / "lecture.json"
EIGHT = resource("examples", "nilsson-eight.json")
MARKUP = "</template><img src=x> $first & url(#a)"

pytestmark = pytest.mark.usefixtures("qapp")


def exported(tmp_path, source, *options):
    assert main(["export", str(source), "--what", "replay", "--to", str(tmp_path / "a.html"), *options]) == 0
    return tmp_path / "a.html"


def frames_of(path):
    return re.findall(r"<template>(.*?)</template>", path.read_text(encoding="utf-8"), re.DOTALL)


def headings(path):
    return [unescape(re.search("<span>.* · (.*?)</span><span>", frame)[1]) for frame in frames_of(path)]


def open_list(frame):
    return [unescape(text) for text in re.findall('aria-label="(.*?)"', re.search('class="open">.*?</ul>', frame)[0])]


def written(tmp_path, *stops):
    page.export_lecture(Lecture(stops), tmp_path / "a.html")
    return tmp_path / "a.html"


def test_a_search_has_a_frame_for_each_step_and_move_with_open_as_solve_gives_it(tmp_path, capsys):
    main(["solve", str(EIGHT), "--json", "--steps"])
    steps = json.loads(capsys.readouterr().out)["steps"]
    path = exported(tmp_path, EIGHT)
    moves = [f"Move {move} of 5" for move in range(6)]
    assert headings(path) == ["Start", *(f"After step {step}" for step in range(1, 8)), *moves]
    assert [open_list(frame) for frame in frames_of(path)[1:8]] == [step["open"] for step in steps]


@pytest.mark.parametrize("kind", VIEWS)
def test_every_kind_refers_only_to_what_the_page_holds(tmp_path, kind):
    save(first_example(kind), tmp_path / "problem.json")
    text = exported(tmp_path, tmp_path / "problem.json", "--step", "3").read_text(encoding="utf-8")
    names = re.findall(r' id="([^"]*)"', text)
    targets = set(re.findall(r'(?:href="|src="|url\()(?!data:)([^")]*)', text))
    assert targets and targets <= {f"#{name}" for name in names} and len(names) == len(set(names))


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_every_method_can_be_gone_through_by_lines_and_by_steps(tmp_path, algorithm):
    file = replace(next(each for each in examples() if each.name == "cheaper-path").load(), method=Method(algorithm))
    steps = solve(file.problem, file.method).steps
    shown = headings(written(tmp_path, Stop(file, pace="lines")))
    assert {f"Step {step}" for step in range(1, steps + 1)} <= set(shown) and len(shown) > 2 * steps
    assert headings(written(tmp_path, Stop(file)))[1 : steps + 1] == [f"After step {n}" for n in range(1, steps + 1)]


def test_a_long_search_skips_to_its_end_and_says_so(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(page, "MOST_FRAMES", 10)
    path = exported(tmp_path, EIGHT, "--algorithm", "bfs")
    assert headings(path)[9:11] == ["After step 9", "After step 26"]
    assert "at most 10 " in capsys.readouterr().err and "at most 10 " in frames_of(path)[9]


def test_a_lecture_keeps_its_paces_and_its_choices(tmp_path):
    path = exported(tmp_path, SAMPLE)
    assert list(dict.fromkeys(headings(path)))[:3] == ["Start", "Step 1", "Move 0 of 1"]
    (last,) = [frame for frame in frames_of(path) if "After step 2" in frame]
    assert "You chose it." in last and "Node #3 G" in last and "OPEN, shuffled 1" in last


def test_options_that_a_lecture_would_ignore_are_refused(tmp_path, capsys):
    assert main(["export", str(SAMPLE), "--to", str(tmp_path / "a.html"), "--algorithm", "dfs"]) == 2
    assert main(["solve", str(SAMPLE)]) == 2
    assert "This is a lecture" in capsys.readouterr().err and not list(tmp_path.iterdir())


def test_the_course_differs_between_languages_only_in_its_words():
    courses = [lecture.load(resource("lectures", f"course-{code}.json")).stops for code in LANGUAGES]
    for stops in zip(*courses, strict=True):
        bare = [replace(stop, caption="", file=replace(stop.file, title="")) for stop in stops]
        assert bare[1:] == bare[:-1] and len({stop.caption for stop in stops}) == len(LANGUAGES)
        assert len({tuple(re.findall(r"\d+", stop.caption)) for stop in stops}) == 1


@pytest.mark.skipif(not CHROMIUM, reason="needs Chromium")
def test_a_phone_steps_through_the_page(tmp_path):
    named = ProblemFile(Graph((), [(MARKUP, "G", 1)], [MARKUP], ["G"]), Method("ucs"))
    eight = first_example()
    path = written(tmp_path, Stop(named, caption=MARKUP, pace="leap"), Stop(eight, Moment(6), "Вісім"))
    with browser(tmp_path / "profile") as tab:
        tab.open(path)
        assert tab.text(".caption") == tab.text(".open b") == MARKUP and tab.value("document.images.length") == 0
        tab.tap("#forward")
        assert tab.text(".caption") == "Вісім" and "After step 6" in tab.text("header")
        cards = tab.value("[...document.querySelectorAll('.tree use')].slice(1).map(card => card.getBBox().width)")
        assert len(cards) == 14 and min(cards) > 40
        tab.press("PageDown")
        assert "Solved: 5 moves, optimal" in tab.text("aside")
        tab.tap("#fit")
        assert tab.box(".tree svg")["height"] <= tab.box(".tree")["height"]
        tab.tap("#back")
        assert "After step 6" in tab.text("header")
        assert tab.box("nav")["bottom"] <= 740 and tab.value("document.documentElement.scrollWidth") == 360
        tab.press("End")
        assert "Move 5 of 5" in tab.text("header") and tab.value("document.getElementById('forward').disabled")
        assert [request["request"]["url"] for request in tab.seen("Network.requestWillBeSent")] == [path.as_uri()]
        assert tab.seen("Runtime.exceptionThrown") == tab.seen("Log.entryAdded") == []
