"""Whatever a file holds, reading it gives a problem that can be saved, or a refusal that can be worded."""

import re
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import search.files
from explorer.wording.errors import all_messages, describe
from explorer.wording.reading import note_text
from search.errors import InputError
from search.files import Choices, Source
from search.files.ends import with_ends
from search.files.formats import read_path, read_text
from search.files.native import dumps, loads

SAMPLES = {
    **{f"json-{path.stem}": path.read_text("utf-8") for path in (Path(__file__).parents[1] / "saved").glob("*/*.json")},
    "board": "Start:\n2 8 3\n1 6 4\n7 _ 5\n\nGoal:\n[[1,2,3],[8,0,4],[7,6,5]]",
    "cells": "2,8,3\n1,6,4\n7,,5",
    "edges": 'Roads\nfrom;to;cost\nA;B;1,5\nB;"C";2 km\nTotal;;3',
    "bare": "A B 1\nB C 2\nC A 3",
    "matrix": ",A,B,C\nA,0,1.5,-\nB,1,0,2\nC,4,2,0",
    "counted": "3 2\n1 2 4\n2 3 1\n1 3\nh:\n1 2\n2 1\n3 0\nEND",
    "arrows": "start: S\ngoal: G\nS -> A (1), A -2-> G\nG -- B: 1,5\nh(S) = 2",
    "successors": "S\nG\nS: A,4 B(9)\nA: G 3 km; B=1\nG:\nA: 3\nB: 1",
    "literal": "g = {'S': [('A', 1)], 'A': {'G': {'weight': 2}}}\nh = dict(S=1)\nstart = 'S'",
    "array": "[[inf 1. 2.]\n [1. inf 3.]\n [2. 3. inf]]",
    "with-h": "from,to,g,oneway,h,,node,h\nS,A,1,yes,2,,S,3\nA,G,2,no,0",
    "maze": "Maze 1\n3 5\n#####\n#S3G#\n#####",
    "pacman": "%%%%%\n%P .%\n%%%%%",
    "bits": "maze = [[0, 1, 0, 0],\n [0, 0, 0, 1]]",
    "map": "type octile\nheight 2\nwidth 3\nmap\n.T.\n..@",
    "sized": "4 4\n1234 57B8 096C DAEF",
    "dot": 'strict digraph G { edge [weight=2]; a [label="x" pos="1,2" h=1]; '
    "a -> {b c} [dir=both]; subgraph s { c:n -> a } }",
    "gml": 'graph [ directed 1 node [ id 1 label "a" graphics [ x 1 y 2 ] ] node [ id 2 ] '
    "edge [ source 1 target 2 value 1.5 ] ]",
    "graphml": '<graphml><key id="w" for="edge" attr.name="cost"><default>1</default></key>'
    '<graph edgedefault="directed">'
    '<node id="a"/><node id="b"/><edge source="a" target="b"><data key="w">2</data></edge></graph></graphml>',
    "aispace": "<SEARCH><NODE><NAME>S</NAME><INDEX>0</INDEX><XPOS>1</XPOS><YPOS>2</YPOS><TYPE>START</TYPE></NODE>"
    "<EDGE><STARTINDEX>0</STARTINDEX><ENDINDEX>0</ENDINDEX><COST>1</COST></EDGE></SEARCH>",
    "pddl": "(define (problem p) (:objects a b - block) (:init (ontable a) (on b a)) (:goal (and (on a b) (clear a))))",
    "points": "NAME: t\nTYPE: TSP\nDIMENSION: 2\nEDGE_WEIGHT_TYPE: GEO\nNODE_COORD_SECTION\n1 1.5 2\n2 3 4\nEOF",
    "listed": "DIMENSION: 3\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: UPPER_ROW\nEDGE_WEIGHT_SECTION\n1 2 3",
}
ODD = [
    *("", "0", "-1", "1e999", "1e300", "NaN", "null", "true", "²"),
    *("[]", "{}", "()", '""', '"', "\n", "\n\n", "\t", "\0"),
]
CHOICES = st.just(Choices()) | st.builds(
    Choices,
    kind=st.sampled_from([None, "tiles", "graph", "tour", "grid"]),
    edges=st.sampled_from([None, "directed", "undirected"]),
    cost=st.sampled_from([None, "none", "cost"]),
    default_cost=st.sampled_from([None, "1"]),
)
quick = settings(max_examples=40, derandomize=True, deadline=None, database=None)


@st.composite
def damaged(draw, sample):
    tokens = re.findall(r'"[^"]*"|\w+|.', sample, re.DOTALL)
    for _ in range(draw(st.integers(0, 3))):
        at = draw(st.integers(0, len(tokens)))
        new = draw(st.sampled_from(ODD) | st.sampled_from(tokens or ODD) | st.text(max_size=3))
        tokens[at : at + draw(st.sampled_from([0, 1, 1, 1, 2, 5, 100]))] = [new]
    return "".join(tokens)


def check(source, read):
    try:
        file = read(source)
    except InputError as error:
        words = describe(error)
        assert words and "\n" not in words and f"{error.code} (" not in words
    else:
        assert loads(dumps(file)).problem == file.problem
    assert all(map(note_text, source.notes))


@pytest.mark.parametrize("name", SAMPLES)
@quick
@given(data=st.data(), choices=CHOICES)
def test_a_damaged_file(name, data, choices):
    check(Source(data.draw(damaged(SAMPLES[name])), choices=choices), read_text)


@quick
@given(st.text(), st.sampled_from([".json", ".csv", ".dot", ".gml", ".xml", ".pddl", ".tsp"]))
def test_any_text(text, suffix):
    check(Source(text), lambda source: read_text(source, suffix))


@quick
@given(st.text("0123AB,; \t\n-_/", max_size=30), CHOICES)
def test_any_table(text, choices):
    check(Source(text, choices=choices), read_text)


@quick
@given(data=st.binary())
def test_any_bytes(tmp_path_factory, data):
    path = tmp_path_factory.getbasetemp() / "bytes.txt"
    path.write_bytes(data)
    check(Source(), lambda source: read_path(source, path))


@pytest.mark.parametrize("name", [name for name in SAMPLES if name.startswith("json") and name != "json-lecture"])
@quick
@given(data=st.data(), end=st.sampled_from(["start", "goal"]))
def test_any_start_or_goal(name, data, end):
    file = loads(SAMPLES[name])
    ends = {"start": None, "goal": None, end: data.draw(damaged(file.problem.text(file.problem.starts[0])))}
    check(Source(), lambda _: replace(file, problem=with_ends(file.problem, **ends, aliases={})))


def test_a_long_value_is_quoted_briefly_on_one_line():
    with pytest.raises(InputError) as caught:
        read_text(Source("from,to,cost\nA,B,1\nB,C," + "x\x07" * 100))
    assert describe(caught.value) == f"line 3: “{'x ' * 29}x…” is not a number."


def test_every_refusal_has_a_wording():
    code = "".join(path.read_text("utf-8") for path in Path(search.files.__file__).parent.rglob("*.py"))
    assert set(re.findall(r'InputError\(\s*"([\w-]+)"', code)) <= set(all_messages())
