import random

import networkx as nx
import pytest

from search.errors import Cancelled
from search.files import load

# Out of alphabetical order, with a repeat: the order of edges is the order of successors.
EDGES = (("B", "C", 2.5), ("A", "C", 7), ("A", "B", 1), ("A", "C", 4))


def graphml(body, keys='<key id="w" for="edge" attr.name="weight" attr.type="double"/>', default="directed"):
    head = '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">'
    return (
        f'{head}{keys}<graph edgedefault="{default}"><node id="A"/><node id="B"/><node id="C"/>{body}</graph></graphml>'
    )


def yed(source, target):
    line = f'<y:PolyLineEdge><y:Arrows source="{source}" target="{target}"/></y:PolyLineEdge>'
    return f'<edge source="A" target="B" xmlns:y="http://www.yworks.com/xml/graphml"><data key="w">{line}</data></edge>'


def written(form, attribute):
    if form == "dot":
        return "digraph {" + "".join(f'{a} -> {b} [{attribute}="{cost}"]\n' for a, b, cost in EDGES) + "}"
    if form == "gml":
        nodes = "".join(f'node [ id {ord(name)} label "{name}" ]\n' for name in "ABC")
        edges = "".join(f"edge [ source {ord(a)} target {ord(b)} {attribute} {cost} ]\n" for a, b, cost in EDGES)
        return f"graph [ directed 1\n{nodes}{edges}]"
    edges = "".join(f'<edge source="{a}" target="{b}"><data key="w">{cost}</data></edge>' for a, b, cost in EDGES)
    return graphml(edges, f'<key id="w" for="edge" attr.name="{attribute}"/>')


@pytest.mark.parametrize("attribute", ["weight", "cost", "value", "label", "Weight", "minutes"])
@pytest.mark.parametrize("form", ["dot", "gml", "graphml"])
def test_costs_order_and_repeats_survive(opened, form, attribute):
    reading = opened(written(form, attribute))
    assert (reading.format, reading.file.problem.edges, reading.file.problem.directed) == (form, EDGES, True)


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("generate", [nx.generate_gml, nx.generate_graphml])
def test_what_networkx_writes(opened, generate, directed):
    rng = random.Random(3)
    network = nx.MultiDiGraph() if directed else nx.MultiGraph()
    names = ["<b>&", "=1+1", "a_b%", "Київ", "edge [", "New York"]
    network.add_weighted_edges_from((*rng.choices(names, k=2), rng.choice([0, 1.125, 3, 1e-05])) for _ in range(30))
    assert nx.utils.edges_equal(
        opened("\n".join(generate(network))).file.problem.network.edges(data="weight"),
        network.edges(data="weight"),
    )


@pytest.mark.parametrize(
    ("text", "edges"),
    [
        ("graph { a -- b -- c [weight=2] }", "a b 2, b c 2"),
        ("digraph { edge [label=5]; a -> {b c}; {edge [label=1] b -> c} c -> a }", "a b 5, a c 5, b c 1, c a 5"),
        ('/* x */ DiGraph "G" { # y\n rankdir=LR; a:n -> "b":p:s [label="3 km", color="#f00"] // z\n }', "a b 3"),
        ('digraph { "gr" + "aph" -> nodes [style=bold][label=<<b>4</b>>] }', "graph nodes 4"),
        ("strict graph { a -- b [weight=1]; b -- a [weight=3] }", "a b 3"),
        ("digraph { a -> b [dir=both, cost=2]; b -> c [dir=back; cost=.5] }", "a b 2, b a 2, c b 0.5"),
        ("digraph { a -> b [weight=2 label=2.0]; b -> c [label=3] }", "a b 2, b c 3"),
        ("digraph { a -> b [weight=2 label=road] }", "a b 2"),
        ("digraph { a -> b [weight=1e3 label=1000] }", "a b 1000"),
        ('digraph { a:"x y":n, b -> c:s [weight=2];; }', "a c 2, b c 2"),
        ("```dot\ndigraph { a -> b [weight=2] }\n```\n", "a b 2"),
        ("digraph { subgraph cluster_0 { 1 [label=Київ] } 1->2 [fontsize=9] }", "Київ 2 1"),
        ('digraph { a -> b [label="(10)"]; b -> c [label="cost: 2"] }', "a b 10, b c 2"),
        ("digraph { a -> b [tailport=1, headport=2, penwidth=3] }", "a b 1"),
        ('graph { a -- b [dir=back]; b -- c [style="bold,invis"] }', "b a 1"),
        ("digraph { a -> b [arrowhead=none]; b -> c }", "a b 1, b a 1, b c 1"),
        (graphml('<edge source="A" target="B" sourceport="3" targetport="4"/>'), "A B 1"),
        (
            graphml(
                '<node id="N"><graph edgedefault="undirected"><edge source="A" target="B"/></graph></node>'
                '<edge source="B" target="C"/>'
            ),
            "A B 1, B A 1, B C 1",
        ),
        (graphml(yed("standard", "none") + yed("none", "delta") + yed("none", "none")), "B A 1, A B 1, A B 1, B A 1"),
        (
            'Creator "yFiles"\ngraph [ directed 1 node [ id 1 ] node [ id 2 ] '
            'edge [ source 1 target 2 graphics [ sourceArrow "standard" ] ] ]',
            "2 1 1",
        ),
        ("graph [ node [ id 1 ] node [ id 2 ] edge [ source 1 target 2 weight 5e-01 ] ]", "1 2 0.5"),
        (graphml('<edge source="A" target="B"/>', '<key id="cost" for="edge"><default>6</default></key>'), "A B 6"),
        (graphml('<edge source="A" target="B"/><edge source="B" target="C" directed="false"/>'), "A B 1, B C 1, C B 1"),
        (
            '<graphml><graph><node id="a"/><node id="b"/>'
            '<edge source="a" target="b" weight="8" directed="1"/></graph></graphml>',
            "a b 8",
        ),
    ],
)
def test_the_corners_of_each_format(opened, text, edges):
    assert ", ".join(" ".join(map(str, edge)) for edge in opened(text).file.problem.edges) == edges


def test_a_node_is_found_by_its_label_or_its_id(opened):
    file = opened('graph { 0 [label=Troy pos="1,2"] 1 [label=Utica pos="3,-4!"] 0 -- 1 }', start="Troy", goal="1").file
    assert (file.problem.start, file.problem.goal) == (("Troy",), ("Utica",))
    assert file.positions == {"Troy": (1, -2), "Utica": (3, 4)}


def test_h_may_be_in_a_label(opened):
    graph = opened(r'digraph { a [label="S\nh=3"] b [label="A (h = 1.5)"] G [xlabel="h=0"] a -> b -> G }').file.problem
    assert graph.h == {"S": 3, "A": 1.5, "G": 0}


def test_repeated_labels_do_not_merge_nodes(opened):
    assert opened("digraph { node [label=x] a -> b }").file.problem.nodes == ("a", "b")


def test_aispace_names_the_start_the_goal_and_h(opened):
    node = "<NODE><NAME>{}</NAME><INDEX>{}</INDEX><TYPE>{}</TYPE><HEURISTICVALUE>{}</HEURISTICVALUE></NODE>"
    edge = "<EDGE><STARTINDEX>0</STARTINDEX><ENDINDEX>1</ENDINDEX><COST>2.5</COST></EDGE>"
    body = node.format("Київ", 0, "START", 2) + node.format("G", 1, "GOAL", 0) + edge
    text = f'<?xml version="1.0" encoding="koi8-u"?><SEARCH><GRAPH>{body}</GRAPH></SEARCH>'
    graph = opened(text.encode("koi8-u")).file.problem
    assert (graph.edges, graph.start, graph.goal) == ((("Київ", "G", 2.5),), ("Київ",), ("G",))
    assert graph.h == {"Київ": 2, "G": 0}


@pytest.mark.parametrize(
    ("text", "code", "line"),
    [
        ("digraph {\n a -> b\n -> }", "file-unexpected", 3),
        ("digraph {\n a -> b\n", "file-ends-early", 2),
        ("digraph { a -> b [weight=2]; b -> c }", "cost-missing", None),
        ("digraph { a -> b [weight=2 label=3] }", "cost-which", None),
        ("digraph { a -> b [weight=1e3 label=13] }", "cost-which", None),
        ('digraph { a -> b [label="3/4"] }', "cost-not-number", None),
        ("graph [\n node [ id 1 ]\n edge [ source 1 target ? ] ]", "file-unexpected", 3),
        ("digraph {\n a -- b }", "file-unexpected", 2),
        ('digraph { a -> b [label="h=3"] }', "cost-not-number", None),
        ("digraph { a -> b [year=1999] }", "cost-whether", None),
        ('digraph { a -> b [time="1:30"] }', "cost-date", None),
        (graphml('<edge source="A" target="B"/>', default=""), "direction-unknown", None),
        ("graph [ node 5 ]", "gml-structure", None),
        (graphml("\n<edge>\n"), "xml-syntax", 3),
        (graphml('<edge source="A" target="Z"/>'), "edge-unknown-end", None),
        (graphml("<hyperedge/>"), "graphml-hyperedge", None),
        ('<!DOCTYPE graphml [<!ENTITY e "A">]>' + graphml('<edge source="&e;" target="B"/>'), "xml-entities", None),
        (f'<!--{" " * 50_000}--><!DOCTYPE graphml [<!ENTITY e "A">]>' + graphml(""), "xml-entities", None),
        ('<?xml version="1.0"?><map/>', "xml-unknown", None),
    ],
    ids=lambda value: str(value)[:40],
)
def test_refusals(refused, text, code, line):
    assert refused(text) == (code, line)


@pytest.mark.parametrize("text", [*(written(form, "cost") for form in ("dot", "gml", "graphml")), "A,B,1"])
def test_reading_can_be_cancelled(tmp_path, text):
    def cancel(_):
        raise Cancelled

    (tmp_path / "graph").write_text(text)
    with pytest.raises(Cancelled):
        load(tmp_path / "graph", progress=cancel)
