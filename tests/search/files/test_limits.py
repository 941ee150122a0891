"""What is past a stated limit is refused, whatever the format."""

import gc

import pytest

from search.files import limits, load

GRAPHML = '<graphml>{}<graph edgedefault="directed"><node id="a"/><node id="b"/>{}</graph></graphml>'
AISPACE_EDGE = "<EDGE><STARTINDEX>0</STARTINDEX><ENDINDEX>0</ENDINDEX><COST>1</COST></EDGE>"
WITH_EDGES = {
    "json": lambda count: '{"kind": "graph", "edges": [' + ",".join(['["a", "b"]'] * count) + "]}",
    "edges": lambda count: "from,to,oneway\n" + "a,b,yes\n\n" * count,
    "dot": lambda count: "graph { /*" + "-" * 99 + "*/" + " a -- b" * count + "}",
    "dot, both ways": lambda count: "digraph { a -> b [dir=both]" + " a -> b" * (count - 2) + "}",
    "gml": lambda count: "graph [ node [ id 1 ] " + "edge\n[ source 1 target 1 ] " * count + "]",
    "graphml": lambda count: GRAPHML.format("", '<edge\nsource="a" target="b"/>' * count),
    "aispace": lambda count: f"<SEARCH><NODE><INDEX>0</INDEX></NODE>{AISPACE_EDGE * count}</SEARCH>",
    "matrix": lambda count: f",A,B,C\nA,0,1,2\nB,3,0,4\nC,5,{'-' if count == 5 else 6},0",
}


def numbered(template, count):
    return "".join(template.format(number) for number in range(count))


@pytest.mark.parametrize("name", WITH_EDGES)
def test_the_limit_on_edges_is_exact(opened, refused, monkeypatch, name):
    monkeypatch.setattr(limits, "MAX_EDGES", 5)
    assert len(opened(WITH_EDGES[name](5)).file.problem.edges) == 5
    assert refused(WITH_EDGES[name](6))[0] == "file-too-many-edges"


@pytest.mark.parametrize(
    ("start", "repeated"),
    [("digraph ", "{"), ("graph [ ", "a [ "), ("<graphml>", "<a>"), ("(define ", "("), ('{"a": ', "[")],
)
def test_nesting_has_a_limit(refused, start, repeated):
    assert refused(start + repeated * 20_000)[0] == "file-too-deep"


def test_a_short_text_cannot_ask_for_millions_of_edges(refused):
    group = "{" + numbered("n{} ", 1500) + "}"
    assert refused(f"digraph {{ {group} -> {group} }}")[0] == "file-too-many-edges"


@pytest.mark.parametrize(
    "text",
    [
        "digraph { " + numbered("edge [k{}=1] ", 101) + "}",
        "strict digraph { " + numbered("a -> b [k{}=1] ", 101) + "}",
        GRAPHML.format(numbered('<key id="k{}"><default>1</default></key>', 101), ""),
        "<!DOCTYPE graphml [<!ATTLIST node " + numbered('k{} CDATA "1" ', 101) + ">]>" + GRAPHML.format("", ""),
    ],
    ids=["defaults", "strict", "keys", "doctype"],
)
def test_a_short_text_cannot_give_each_edge_many_attributes(refused, text):
    assert refused(text)[0] == "file-too-many-attributes"


def test_a_matrix_has_a_limit_even_if_it_is_empty(refused, monkeypatch):
    monkeypatch.setattr(limits, "MAX_MATRIX_CELLS", 60 * 60 - 1)
    assert refused(("0," * 59 + "0\n") * 60)[0] == "file-too-many-cells"


@pytest.mark.parametrize("text", ["DIMENSION: 2\n" + "COMMENT: x\n" * 10_000, "(define " + "a " * 50_000], ids=len)
def test_a_small_problem_takes_a_short_text(refused, text):
    assert refused(text)[0] == "file-too-large"


def test_a_huge_file_is_refused_unread(tmp_path):
    with (tmp_path / "huge.csv").open("wb") as stream:
        stream.truncate(100_000_001)
    with pytest.raises(ValueError, match="file-too-large"):
        load(tmp_path / "huge.csv")


def test_a_refusal_leaves_the_collector_running(refused, request):
    request.addfinalizer(gc.enable if gc.isenabled() else gc.disable)
    gc.enable()
    refused("digraph {")
    assert gc.isenabled()
