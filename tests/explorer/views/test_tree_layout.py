"""The layout and the density kernels, against their definitions on random forests."""

import random
from itertools import pairwise

import networkx as nx
import numpy as np
import pytest
from PySide6.QtCore import QSize

from explorer.views.tree.layout import places
from explorer.views.tree.layout.figure import make_figure
from explorer.views.tree.layout.places import lay_out
from explorer.views.tree.layout.scope import Scope, rows_in
from explorer.views.tree.picture import density, density_kernels
from explorer.views.tree.picture.camera import Projection
from search.errors import Cancelled
from search.kinds.tiles.problem import Tiles
from search.methods.method import Method
from search.run import solve

COURSE = Tiles(((2, 8, 3), (1, 6, 4), (7, 0, 5)), ((1, 2, 3), (8, 0, 4), (7, 6, 5)))


def random_forest(seed, size=400):
    """Grown as a search grows it: families are added whole, and now and then a new root."""
    rng, parent, leaves = random.Random(seed), [], []
    while len(parent) < size:
        if not leaves or rng.random() < 0.02:
            above, count = -1 - len(parent), 1
        else:
            above, count = leaves.pop(rng.choice([-1, rng.randrange(len(leaves))])), rng.choice([0, 1, 2, 2, 3, 5])
        leaves += range(len(parent), len(parent) + count)
        parent += [above] * count
    return np.array(parent)


def as_graph(parent):
    graph = nx.DiGraph((above, node) for node, above in enumerate(parent.tolist()) if above >= 0)
    graph.add_nodes_from(range(len(parent)))
    return graph


@pytest.mark.parametrize("seed", range(12))
def test_layout_is_tidy(seed, monkeypatch):
    monkeypatch.setattr(places, "_CHUNK", 37)
    parent = random_forest(seed)
    drawn, graph = lay_out(parent), as_graph(parent)
    level, nodes = 0, np.flatnonzero(parent < 0).tolist()
    while nodes:
        spots = [drawn.place(node) for node in nodes]
        assert {on for _, on in spots} == {level}
        assert all(right - left >= 1 for (left, _), (right, _) in pairwise(spots)), "overlapping or crossing"
        assert drawn.left <= spots[0][0] and spots[-1][0] <= drawn.right
        for node, (column, _) in zip(nodes, spots, strict=True):
            assert drawn.parent_of(node) == (parent[node] if parent[node] >= 0 else None)
            if children := [drawn.place(child)[0] for child in graph[node]]:
                assert column == pytest.approx((children[0] + children[-1]) / 2, abs=0.002)
        level, nodes = level + 1, [child for node in nodes for child in graph[node]]
    assert drawn.levels == level


def test_a_subtree_tucks_under_a_leaf():
    drawn = lay_out(np.array([-1, 0, 0, 2, 2, 2]))
    assert drawn.right - drawn.left == 2


def test_a_chain_is_not_limited_by_recursion():
    drawn = lay_out(np.arange(-1, 200_000))
    assert drawn.place(200_000) == (0, 200_000)


def test_layout_can_be_cancelled():
    def cancel(_share):
        raise Cancelled

    with pytest.raises(Cancelled):
        lay_out(random_forest(0), cancel)


@pytest.mark.parametrize(("across", "down"), [(0.03, 9.0), (0.7, 0.5), (9.0, 12.0)])
@pytest.mark.parametrize("share", [1, 0.6])
def test_every_born_node_in_view_is_counted_in_its_pixel(across, down, share):
    drawn = lay_out(random_forest(5, 3000))
    born, size, projection = (
        int(drawn.size * share),
        QSize(200, 120),
        Projection(across, down, 60.25, 0.25 - 2 * int(down), 0),
    )
    expected = {}
    for node in range(born):
        point = projection.point(*drawn.place(node))
        if 0 <= point.x() < size.width() and 0 <= point.y() < size.height():
            expected.setdefault((int(point.x()), int(point.y())), set()).add(node)
    found = {
        (cell[density_kernels.COLUMN] - density.RIM, cell[density_kernels.LINE] - density.RIM): cell
        for cell in density._gather(drawn, born, projection, size, 1.0).tolist()
    }
    found = {(x, y): cell for (x, y), cell in found.items() if 0 <= x < size.width() and 0 <= y < size.height()}
    assert len(expected) > 10
    assert {at: cell[density_kernels.COUNT] for at, cell in found.items()} == {
        at: len(nodes) for at, nodes in expected.items()
    }
    assert all(set(cell[density_kernels.SAMPLE :]) <= expected[at] for at, cell in found.items())


@pytest.fixture(scope="module")
def trace():
    return solve(COURSE, Method("bfs"))


def test_scopes_hold_what_they_say(trace):
    graph, path = as_graph(trace.parent), trace.solution.rows
    expected = {
        Scope("depth", 2): nx.single_source_shortest_path(graph, 0, 2),
        Scope("subtree", row=2): nx.descendants(graph, 2) | {2},
        Scope("subtree", 1, 2): [2, *graph[2]],
        Scope("path"): {0}.union(*(graph[row] for row in path)),
    }
    for scope, rows in expected.items():
        assert rows_in(trace, trace.steps, scope).tolist() == sorted(rows)


@pytest.mark.parametrize("scope", [Scope("depth", 2), Scope("path"), Scope("depth", 9, most=11)])
def test_a_part_accounts_for_every_node(trace, scope):
    figure = make_figure(trace, trace.steps, scope)
    assert figure.shown < trace.size == figure.shown + sum(figure.hidden.values())


def test_ghosts_complete_each_family_in_successor_order(trace):
    figure = make_figure(trace, trace.steps, Scope(), {})
    for row in trace.taken.tolist():
        children = figure.layout.children_of(figure.node_of(row)).tolist()
        states = [figure.ghosts[c].state if c in figure.ghosts else trace.state(figure.row_of(c)) for c in children]
        assert states == [state for state, _ in COURSE.successors(trace.state(row))]


@pytest.mark.parametrize("method", [Method("dfs"), Method("ids"), Method("astar", direction="both")], ids=str)
def test_a_path_leads_from_a_root_by_parents_to_its_row(method):
    trace = solve(COURSE, method)
    for row in (0, trace.size // 2, trace.size - 1, *trace.ends):
        path = [row]
        while trace.parent[path[0]] >= 0:
            path.insert(0, trace.parent[path[0]])
        assert trace.path_rows(row).tolist() == trace.path(row) == path
