"""One small graph, in the many ways that courses hand it out."""

import pytest

EDGES = {("S", "A", 4), ("S", "B", 9), ("A", "B", 2.5), ("B", "G", 1)}
H = {"S": 6, "A": 3, "B": 1, "G": 0}
SPACED = "S A 4\nS B 9\nA B 2.5\nB G 1\n"
CSV = "from,to,cost\n" + SPACED.replace(" ", ",")
ARROWS = "S -> A 4\nS -> B 9\nA -> B 2.5\nB -> G 1\n"
LISTS = "S: A 4, B 9\nA: B 2.5\nB: G 1\nG:\n"
DICT = "{'S': {'A': 4, 'B': 9}, 'A': {'B': 2.5}, 'B': {'G': 1}, 'G': {}}"
MATRIX = ",S,A,B,G\nS,0,4,9,-1\nA,-1,0,2.5,-1\nB,-1,-1,0,1\nG,-1,-1,-1,0\n"
NUMBERED = "1 2 4\n1 3 9\n2 3 2.5\n3 4 1\n"
TABLE_OF_H = "S 6\nA 3\nB 1\nG 0\n"


@pytest.mark.parametrize(
    "text",
    [
        ARROWS,
        LISTS,
        DICT,
        MATRIX,
        "S→A (4)\nS→B (9)\nA→B (2,5)\nB→G (1)",
        "S -> A: 4; S -> B: 9\nB <- A, 2.5\nB => G [weight=1]",
        "S -4-> A --2.5--> B -(1)-> G\nS -> B = 9",
        "1. S -> A 4 km\n2. S -> B 9 km\n3. A -> B 2.5 km\n4. B -> G 1 km",
        "S -> A 4, B 9\nA -> B 2.5\nB -> G 1",
        "S->A 4, S->B 9, A->B 2.5, B->G 1",
        "Variant 12\n" + ARROWS + "// S -> G 1\nEND",
        "S -> A 4 # the first of 4\nS -> B 9\nA -> B 2.5 // 3 before\nB -> G 1",
        "S: A(4) B(9)\nA: B(2,5)\nB: G(1)\nG: -",
        "Graph:\nS: [(A, 4), (B, 9)]\nA: [(B, 2.5)]\nB: [(G, 1)]",
        "S: A=4; B=9\nA: B=2.5\nB: G=1",
        "S: A-4, B-9\nA: B-2.5\nB: G-1\nG:",
        "S A,4 B,9\nA B,2.5\nB G,1",
        "S A 4 B 9\nA B 2.5\nB G 1",
        "- S —> A, вес 4\n- S –> B, вес 9\n- B <— A (cost 2.5)\n- B -> G (cost 1)",
        "a) S -> A 4\nb) S -> B 9\n3.A -> B 2.5\n4.B -> G 1",
        "directed\n" + SPACED,
        "Задача 3. Дан ориентированный взвешенный граф\n" + SPACED,
        "# Directed graph (each pair is listed once)\n# FromNodeId ToNodeId weight\n" + SPACED,
        "Ориентированный граф\n" + SPACED,
        "S,->,A,4\nS,->,B,9\nB,<-,A,2.5\nB,->,G,1",
        "Откуда;Куда;Вес;Одностороннее\nS;A;4;да\nS;B;9;да\nA;B;2,5;да\nB;G;1;да",
        "from,to,bidirectional,km\nS,A,0,4\nS,B,0,9\nA,B,0,2.5\nB,G,0,1",
        "Source,Target,Type,Id,Weight\nS,A,Directed,0,4\nS,B,Directed,1,9\nA,B,Directed,2,2.5\nB,G,Directed,3,1",
        "import math\n# roads\ngraph = {\n  S: [(A, 4), (B, 9)],\n  A: {(B, 2.5)},\n  B: [[G, 1]],\n}",
        "dict(S=dict(A=4, B=9), A=dict(B=2.5), B=dict(G=1))",
        '{"S": {"A": {"weight": 4}, "B": {"weight": 9}}, "A": {"B": {"weight": 2.5}}, "B": {"G": {"weight": 1}}}',
        "names = ['S', 'A', 'B', 'G']\nINF = float('inf')\n"
        "m = np.array([[0, 4, 9, INF], [INF, 0, 2.5, INF], [INF, INF, 0, 1], [INF, INF, np.inf, 0]])",
        "4\nS A B G\n999 4 9 999\n999 999 2.5 999\n999 999 999 1\n999 999 999 999",
    ],
)
def test_a_file_that_gives_the_direction(opened, text):
    graph = opened(text).file.problem
    assert (sorted(graph.edges), graph.directed, len(graph.nodes)) == (sorted(EDGES), True, 4)


@pytest.mark.parametrize(
    "text",
    [
        SPACED,
        CSV,
        "4 4\n" + SPACED,
        "4\nS A B G\n4\n" + SPACED + "END OF INPUT",
        "Graph for lab 3\n" + SPACED + "-1",
        "The path from S to G\n% lab 3\n" + SPACED + "Find the path from S to G",
        "4\nS\nA\nB\nG\n" + SPACED,
        CSV + "#,S,G,1",
        "Nodes: 4\nEdges: 4\n" + SPACED,
        "S A (4)\nS B (9)\nA B (2.5)\nB G (1)",
        "1) S A 4\n2) S B 9\n3) A B 2.5\n4) B G 1",
        str([{"from": tail, "to": head, "cost": cost} for tail, head, cost in sorted(EDGES)]),
        "Bidirectional search on a graph\n" + SPACED,
        "S A: 4\nS B: 9\nA B: 2,5\nB G: 1",
        "S A w=4\nS B w=9\nA B w=2.5\nB G w=1",
        "S-A 4\nS-B 9\nA-B 2.5\nB-G 1",
        "S - A - 4\nS - B - 9\nA - B - 2,5\nB - G - 1",
        "[('S', 'A', 4), ('S', 'B', 9), ('A', 'B', 2.5), ('B', 'G', 1)]",
        "(S, A, 4)\n(S, B, 9)\n(A, B, 2.5)\n(B, G, 1)",
        "{('S', 'A'): 4, ('S', 'B'): 9, ('A', 'B'): 2.5, ('B', 'G'): 1}",
        "#,from,to,cost\n1,S,A,4\n2,S,B,9\n3,A,B,2.5\n4,B,G,1",
        ",S,A,B,G\nS,,4,9,\nA,,,2.5,\nB,,,,1\nG,,,,",
    ],
)
def test_a_file_that_gives_none_is_asked_about(opened, refused, text):
    assert refused(text)[0] in ("direction-unknown", "matrix-half")
    graph = opened(text, edges="directed").file.problem
    assert (sorted(graph.edges), graph.directed, len(graph.nodes)) == (sorted(EDGES), True, 4)


@pytest.mark.parametrize(
    ("text", "answer", "arcs"),
    [
        ("A -- B\nB <-> C", None, None),
        ("undirected\nA B\nB C", None, None),
        ("Граф не ориентированный\nA B\nB C", None, None),
        ("not directed\nA B\nB C", None, None),
        ("Directed graph: no\nA B\nB C", None, None),
        ("Undirected weighted graph, task 3\nA: B 1\nB: C 2", None, None),
        ("Граф є неорієнтованим\nA: B 1\nB: C 2", None, None),
        ("All roads are two-way\nA: B 1\nB: C 2", None, None),
        ("A -> B\nB - C", None, "AB BC CB"),
        ("from,to,oneway\nA,B,-1\nB,C,no", None, "BA BC CB"),
        ("from,to,oneway\nA,B,yes\nB,C,", "undirected", "AB BC CB"),
        ("A B 1\nB A 1", None, "AB BA"),
    ],
)
def test_each_edge_keeps_its_own_direction(opened, text, answer, arcs):
    graph = opened(text, edges=answer).file.problem
    assert (" ".join(tail + head for tail, head, _ in graph.edges) if graph.directed else None) == arcs


@pytest.mark.parametrize(
    "text",
    [
        "4 4\n" + SPACED + "S G",
        "4 4\nS\nG\n" + SPACED,
        "Start: S, Goal: G\n" + SPACED,
        CSV + "\nstart,S\ngoal,G",
        "Начальная вершина: S\nЦелевая вершина: G\n" + ARROWS,
        LISTS + "start = S\ngoal = G",
        f"start = 'S'\ngoals = ['G']\ngraph = {DICT}",
        f"{{'start': 'S', 'goal': 'G', 'graph': {DICT}}}",
        MATRIX + "S,G",
    ],
)
def test_a_file_may_name_the_start_and_goal(opened, text):
    graph = opened(text, edges="directed").file.problem
    assert (set(graph.edges), graph.start, graph.goal) == (EDGES, ("S",), ("G",))


@pytest.mark.parametrize(
    "text", ["4 4\n" + NUMBERED + "1 4", "4 4 1 4\n" + NUMBERED, "4 4\n1 4\n" + NUMBERED + "0 0 0"]
)
def test_counts_are_told_from_the_start_and_goal(opened, text):
    graph = opened(text, edges="directed").file.problem
    assert (len(graph.edges), graph.start, graph.goal) == (4, ("1",), ("4",))


@pytest.mark.parametrize("text", ["S G\n" + SPACED, SPACED + "S G", "4\nS G\n" + SPACED])
def test_two_names_may_be_an_edge_that_lost_its_cost(opened, refused, text):
    for given in ({}, {"start": "S"}, {"goal": "G"}, {"start": "S", "goal": "B"}):
        assert refused(text, edges="directed", **given)[0] == "line-ends-or-edge"
    for given in ({"pair": "ends"}, {"start": "S", "goal": "G"}):
        graph = opened(text, edges="directed", **given).file.problem
        assert (set(graph.edges), graph.start, graph.goal) == (EDGES, ("S",), ("G",))


def test_a_count_of_nodes_adds_those_without_edges(opened):
    assert set(opened("6 4\n" + NUMBERED, edges="directed").file.problem.nodes) == set("123456")


@pytest.mark.parametrize(
    "text",
    [
        SPACED + TABLE_OF_H,
        SPACED + "\nHeuristics\n" + TABLE_OF_H + "END OF INPUT",
        "h:\n" + TABLE_OF_H + "\nEdges:\n" + SPACED,
        "# edges\n" + SPACED + "# heuristic values\n" + TABLE_OF_H,
        TABLE_OF_H + "\n" + SPACED,
        CSV + ",,\nnode,h,\nS,6,\nA,3,\nB,1,\nG,0,",
        CSV + "\n" + TABLE_OF_H.replace(" ", ","),
        "from,to,cost,,node,h\nS,A,4,,S,6\nS,B,9,,A,3\nA,B,2.5,,B,1\nB,G,1\n,,,,G,0",
        "from,to,cost,h_from,h_to\nS,A,4,6,3\nS,B,9,6,1\nA,B,2.5,3,1\nB,G,1,1,0",
        ARROWS + "h(S) = 6, h(A) = 3\nh(B) = 1\nh(G) = 0",
        ARROWS + "Эвристика: S=6, A=3, B=1, G=0",
        ARROWS + "h = {'S': 6, 'A': 3,\n 'B': 1, 'G': 0}",
        ARROWS + "n S A B G\nh 6 3 1 0",
        ARROWS + "S - 6\nA - 3\nB - 1\nG - 0",
        LISTS + "S: 6\nA: 3\nB: 1\nG: 0",
        f"graph = {DICT}\nheuristic = {H}",
        MATRIX + "h,6,3,1,0",
        MATRIX + "\nВершина,h(n)\n" + TABLE_OF_H.replace(" ", ","),
        ",S,A,B,G,h\nS,0,4,9,∞,6\nA,∞,0,2.5,∞,3\nB,∞,∞,0,1,1\nG,∞,∞,∞,0,0",
    ],
)
def test_h_in_the_same_file(opened, text):
    graph = opened(text, edges="directed").file.problem
    assert (sorted(graph.edges), graph.h) == (sorted(EDGES), H)


def test_h_of_numbered_nodes_and_of_a_graph_without_costs(opened):
    assert opened(NUMBERED + "1 6\n2 3\n3 1\n4 0", edges="directed").file.problem.h == {"1": 6, "2": 3, "3": 1, "4": 0}
    graph = opened("S A\nA B\nB G\n" + TABLE_OF_H, edges="directed").file.problem
    assert (len(graph.edges), graph.h) == (3, H)


@pytest.mark.parametrize(
    "table",
    [
        TABLE_OF_H,
        "4\n" + TABLE_OF_H + "END OF INPUT",
        "Оценки\nВершина;h\nS;6,0\nA;3\nB;1\nG;0",
        "city,x,y,heuristic\nS,1,1,6\nA,2,2,3\nB,3,3,1\nG,4,4,0",
        "n,S,A,B,G\nh(n),6,3,1,0",
        "S A B G\n6 3 1 0",
        "S: 6\nA: 3\nB: 1\nG: 0",
        '{"S": 6, "A": 3, "B": 1, "G": 0}',
        f"h = {H}",
    ],
)
@pytest.mark.parametrize("text", [ARROWS + "h(S) = 99", "digraph { S -> A -> B -> G }"])
def test_h_in_a_file_of_its_own(opened, tmp_path, text, table):
    (tmp_path / "h.txt").write_text(table, "utf-8")
    assert opened(text, h_table=tmp_path / "h.txt").file.problem.h == H


@pytest.mark.parametrize(
    ("text", "edges"),
    [
        ("start: a 1, h 2\nh: goal 3\na: goal 1", "start>a start>h h>goal a>goal"),
        ("Start,A,1\nA,End,2\nEnd,h,1\nh,Start,4", "Start>A A>End End>h h>Start"),
        ("#1,#2,5\n#2,X,1", "#1>#2 #2>X"),
        (
            "New York -> Rimnicu Vilcea 5\nІвано-Франківськ -> New York 2",
            "New York>Rimnicu Vilcea Івано-Франківськ>New York",
        ),
        ("Room 1 -> Room 2\nRoom 2 -> Room 1", "Room 1>Room 2 Room 2>Room 1"),
        ("Arad: Zerind Sibiu\nSibiu: Fagaras", "Arad>Zerind Arad>Sibiu Sibiu>Fagaras"),
        ("1: 2 3\n2: 4", "1>2 1>3 2>4"),
        ("1: 2(7) 3(8)\n2: 4(1)", "1>2 1>3 2>4"),
        ("1 -> 2, 3\n2 -> 4", "1>2 1>3 2>4"),
        ("3 3\n0 5 0\n0 0 2\n7 0 0", "1>2 2>3 3>1"),
        ("[0 5 0; 0 0 2; 7 0 0]", "1>2 2>3 3>1"),
        ("3 2\n0 1 7\n1 2 8\n0\n0 0 0", "0>1 1>2"),
        ("m = [0 5 0; 0 0 2; 7 0 0];", "1>2 2>3 3>1"),
        ("int m[3][3] = {{0, 5, 0}, {0, 0, 2}, {7, 0, 0}};", "1>2 2>3 3>1"),
        ("0\n4 0\n8 5 0", "2>1 3>1 3>2"),
        ("u,v\nA,B\nB,C", "A>B B>C"),
        ("1 -> 2 7\n2 -> 3 8", "1>2 2>3"),
        ("{1: [2, 3], 2: [3]}", "1>2 1>3 2>3"),
    ],
)
def test_names_that_look_like_something_else(opened, text, edges):
    assert " ".join(f"{a}>{b}" for a, b, _ in opened(text, edges="directed").file.problem.edges) == edges


@pytest.mark.parametrize(
    ("text", "code", "line"),
    [
        ("4 5\n" + SPACED, "count-wrong", 1),
        ("7\n" + SPACED, "count-wrong", 1),
        (SPACED + "B 1", "line-unused", 5),
        (SPACED + "AG 1", "line-unused", 5),
        (ARROWS + "values 6 3 1 0", "line-unused", 5),
        (ARROWS + "Variant 2\n" + ARROWS, "line-between-edges", 5),
        (LISTS + "\nВариант 2\n" + LISTS, "line-between-edges", 6),
        ("edge S -> A 1\nedge A -> G 2", "line-unused", 2),
        ("S -> A 1\n\N{CYRILLIC CAPITAL LETTER A} -> G 1", "names-alike", None),
        ("SA = 2\nAG = 3", "table-no-ends", 1),
        ("c(S,A) = 2\nc(A,G) = 3", "table-no-ends", 1),
        ("from,to,cost,reverse_cost\nS,A,1,5", "cost-which", None),
        (",10,15\n10,,35\n15,35,", "matrix-names-or-costs", 1),
        (SPACED + "G Z", "cost-missing", 5),
        (SPACED + "S 1 2\nA 3 4", "table-end-missing", 5),
        (SPACED + "S 6\nZ 3", "h-unknown-node", 6),
        (SPACED + "h\nS 6\nS 3", "h-twice", 7),
        (SPACED + "h\nS 6\nA ?3", "cost-not-number", 7),
        ("S,A,2 тыс\nA,G,3 тыс", "cost-not-number", 1),
        ("S,A,2-Jan\nA,G,3", "cost-date", 1),
        ("S;A;01.05\nA;G;3", "cost-date", 1),
        ("S A 1:30\nA G 0:45", "cost-date", 1),
        ("S -> A 1:30\nA -> G 0:45", "cost-date", 1),
        ("S,A,(10)\nA,G,(2)", "cost-not-number", 1),
        ("from,to,distance (km),time (min)\nS,A,1,5", "cost-which", None),
        ("from,to,year\nS,A,1999", "cost-whether", None),
        ("from,to,cost,directed\nS,A,1,maybe", "direction-value", 2),
        ("from,to,cost,h\nS,A,1,5\nA,G,1,2", "h-which-end", None),
        ("from,to,cost,h\nS,A,1,5\nS,G,1,2\nA,G,1,3", "h-neither-end", None),
        ("S -> A -> G 5", "cost-missing", 1),
        ("S -> A 1 2", "line-unused", 1),
        ("S(3) -> A 1", "line-unused", 1),
        ("S -> A 1 (h=2)", "line-unused", 1),
        ("S -> A 1\nA -> B 2\nB G 3", "line-unused", 3),
        ("S: A 4, B\nA: G 1", "cost-missing", 1),
        ("0 7 9\n7 0\n9 3 0", "matrix-short-row", 2),
        ("1 2 3 4 5 6\n7 7 7 7 7 7", "table-of-numbers", None),
        ("{'S': {'A': 1}, 'S': {'B': 2}}", "json-repeated-field", 1),
        ("g = {'S': {'A': 1}}\nlimit = 5", "literal-unused", 2),
        ("g = {'S': {'A': print(1)}}", "literal-unused", 1),
        ("g = {'S': [('A', 1)\n", "literal-syntax", 1),
        ("*Vertices 2\n1 a\n2 b\n*Arcs\n1 2 3", "file-other-format", None),
        ("graph LR\nS -->|3| A", "file-other-format", None),
        ('{"nodes": [{"id": 1}], "links": [{"source": 1, "target": 1}]}', "file-other-format", None),
        (b"%PDF-1.7", "file-other-format", None),
    ],
)
def test_nothing_is_dropped_or_invented(refused, text, code, line):
    assert refused(text, edges="directed") == (code, line)


@pytest.mark.parametrize(
    ("text", "answers", "edges"),
    [
        ("1: 2 3\n2: 4 5", {"cost": "alternate"}, "1 2 3, 2 4 5"),
        ("1: 2 3\n2: 4 5", {"cost": "none"}, "1 2 1, 1 3 1, 2 4 1, 2 5 1"),
        ("3 2\n1 2\n2 3", {"pair": "counts"}, "1 2 1, 2 3 1"),
        ("3 2\n1 2\n2 3\n1 3", {"pair": "counts"}, "1 2 1, 2 3 1"),
        ("3 2\n1 2\n2 3", {"pair": "edge"}, "3 2 1, 1 2 1, 2 3 1"),
        ("S G\nS A 2\nA G 2", {"pair": "edge", "default_cost": "1"}, "S G 1, S A 2, A G 2"),
        ("S A 2\nA G 2\nS G", {"pair": "edge", "default_cost": "1"}, "S A 2, A G 2, S G 1"),
        ("S G\nS A 2\nA G 2", {"pair": "ends"}, "S A 2, A G 2"),
        (",A,B,C\nA,0,0,5\nB,0,0,\nC,0,0,0", {"zeros": "no-edge"}, "A C 5"),
    ],
)
def test_an_answer_settles_a_doubt(opened, refused, text, answers, edges):
    given = {"edges": "directed", "start": "A" if "A" in text else "1"}
    assert refused(text, **given)[0] in (
        "successors-or-costs",
        "line-counts-or-edge",
        "line-ends-or-edge",
        "matrix-zeros-unclear",
    )
    graph = opened(text, **given, **answers).file.problem
    assert ", ".join(" ".join(map(str, edge)) for edge in graph.edges) == edges


@pytest.mark.parametrize("mark", ["∞", "inf", "-", "x"])
def test_a_symmetric_matrix_keeps_its_first_row(opened, mark):
    text = "? 10 15 20\n10 ? 35 25\n15 35 ? 30\n20 25 30 ?".replace("?", mark)
    distances = ((0, 10, 15, 20), (10, 0, 35, 25), (15, 35, 0, 30), (20, 25, 30, 0))
    assert opened(text, kind="tour").file.problem.distances == distances
    assert opened("4\n" + text, kind="tour").file.problem.distances == distances
    assert len(opened(text).file.problem.edges) == 6


def test_a_first_row_that_counts_names_the_nodes(opened):
    assert opened("- 1 2 3\n1 - 4 9\n2 4 - 2\n3 9 2 -").file.problem.nodes == ("1", "2", "3")


@pytest.mark.parametrize(
    "form",
    [
        "Надо получить:\n{goal}\nДано:\n{start}",
        "{goal}\n\nИсходная позиция\n{start}",
        "3\nStart:\n{start}\n\n{goal}",
        "N = 3\n{start}\n\n{goal}",
        "goal_state = [[1,2,3],[8,0,4],[7,6,5]]\ninitial_state = [[2,8,3],[1,6,4],[7,0,5]]",
    ],
)
def test_captions_tell_the_start_board_from_the_goal(opened, form):
    tiles = opened(form.format(start="2 8 3\n1 6 4\n7 0 5", goal="1 2 3\n8 0 4\n7 6 5")).file.problem
    assert (tiles.start[0], tiles.goal[0]) == ((2, 8, 3), (1, 2, 3))


def test_three_boards_are_no_list_of_edges(refused):
    assert refused("2 8 3\n1 6 4\n7 0 5\n\n" * 3) == ("board-too-many", None)


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("S#G\n   \n", ("S#G", "...")),
        ("   \nS#G\n###", ("...", "S#G", "###")),
        ("####\n#SG#\n####\n    \n", ("####", "#SG#", "####")),
        ('maze = [\n  "S#G",\n  "...",\n]', ("S#G", "...")),
        ("[['S', '#', 'G'],\n ['.', '.', '.']]", ("S#G", "...")),
    ],
)
def test_a_maze_keeps_every_row(opened, text, cells):
    assert opened(text).file.problem.cells == cells


def test_a_maze_in_other_signs_is_told_the_known_ones(refused):
    assert refused("+++++\n+S G+\n+++++") == ("maze-sign", 1)
