"""Files that other people's programs wrote, against published optima and networkx's own readers."""

import csv
import re

import networkx as nx
import pytest

from search.files import Choices, load, read
from search.methods.method import Method
from search.run import solve


def rows(path):
    return list(csv.DictReader(path.read_text().splitlines(), delimiter="\t"))


def cost(file):
    trace = solve(file.problem, Method())
    assert trace.optimal
    return trace.solution.cost


def test_blocks_problems(shared):
    for row in rows(shared / "blocks-pddl" / "optimal.tsv"):
        file = read(shared / "blocks-pddl" / f"{row['problem']}.pddl")
        assert cost(file) == int(row["optimal_moves"])


def test_tours(shared):
    for row in rows(shared / "tsplib" / "optimal.tsv"):
        assert cost(read(shared / "tsplib" / f"{row['name']}.tsp")) == int(row["optimal_length"])


@pytest.mark.parametrize(
    ("name", "start", "goal", "expected"),
    [
        ("romania_roads.tsv", "Arad", "Bucharest", 418),
        ("graphs/aispace-tree.xml", None, None, 28.5),  # 10.6 + 9.1 + 8.8
        ("graphs/test-astar-cities.dot", "Buffalo", "New York", 414),  # 73 + 84 + 74 + 183
        ("graphs/tinkerpop-modern.graphml", "marko", "5", 2),
    ],
)
def test_routes(shared, name, start, goal, expected):
    choices = Choices(edges="undirected" if name.endswith(".tsv") else None)
    assert cost(load(shared / name, start, goal, choices).file) == expected


def test_a_wide_table_of_h(shared):
    choices = Choices(edges="undirected", h_table=shared / "romania_cities.tsv")
    h = load(shared / "romania_roads.tsv", choices=choices).file.problem.h
    assert (len(h), h["Arad"], h["Bucharest"]) == (20, 366, 0)


def test_gml_as_networkx_reads_it(shared):
    path = shared / "graphs" / "lesmiserables.gml"
    expected = nx.dijkstra_path_length(nx.read_gml(path), "Napoleon", "Gavroche", weight="value")
    assert cost(read(path, "Napoleon", "Gavroche")) == expected


def test_dot_with_costs_in_labels(shared):
    path = shared / "graphs" / "ospf-graph.dot"
    listed = re.findall(r'(\w+) -> (\w+)\[label="(\d+)"', path.read_text())
    assert read(path).problem.edges == tuple((a, b, int(label)) for a, b, label in listed)


def test_moving_ai_scenarios(shared):
    arena = read(shared / "grids" / "arena.map").problem
    for line in (shared / "grids" / "arena.map.scen").read_text().splitlines()[1:]:
        x, y, to_x, to_y, least = map(float, line.split()[4:])
        trace = solve(arena.with_ends((int(y) + 1, int(x) + 1), (int(to_y) + 1, int(to_x) + 1)))
        assert trace.optimal and trace.solution.cost == pytest.approx(least, abs=1e-4)


def test_pacman_maze(shared):
    assert cost(read(shared / "grids" / "mediumMaze.lay")) == 68
