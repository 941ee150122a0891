"""Layouts, and the marks that a search leaves on its graph."""

import random
from itertools import pairwise
from threading import current_thread

import numpy as np
import pytest
from PySide6.QtCore import QObject, QRectF
from PySide6.QtGui import QImage, QPainter

from explorer.kinds.graph.layout import automatic_layout, graph_points
from explorer.kinds.graph.overlay import search_overlay
from explorer.kinds.graph.painter import graph_diagram
from explorer.kinds.tour.painter import tour_points
from explorer.painters import painter_for
from explorer.painters.diagram import density
from explorer.painters.diagram.diagram import Diagram, Marks, Stroke, nearest_distances
from explorer.painters.diagram.picture import Picture, fitted
from explorer.painters.diagram.shapes import Shapes
from explorer.widgets import theme
from search.history.trace import Status
from search.kinds import Graph, Tour
from search.methods.method import Method
from search.run import solve


def random_graph(seed, nodes=9):
    """With loops, parallel edges and isolated nodes."""
    rng = random.Random(seed)
    names = [f"n{number}" for number in rng.sample(range(99), nodes)]
    edges = [(*rng.choices(names, k=2), rng.choice((0, 0.1, 0.2, 1, 3))) for _ in range(rng.randint(0, 3 * nodes))]
    return Graph(names, edges, names[:2], names[-1:], {}, seed % 2 == 0)


@pytest.mark.parametrize("seed", range(12))
def test_a_layout_keeps_nodes_apart_and_repeats(seed):
    graph = random_graph(seed, 3 + 2 * seed)
    points = automatic_layout(graph)
    assert nearest_distances(points).min() > 20
    assert np.array_equal(points, automatic_layout.__wrapped__(graph))


def test_given_positions_stay_and_the_rest_are_added():
    points = graph_points(Graph(tuple("ABC")), {"B": (5, 7), "gone": (0, 0)})
    assert points[1].tolist() == [5, 7]
    assert nearest_distances(points).min() > 0


@pytest.mark.parametrize("distance", [0, 1])
def test_cities_that_a_plane_cannot_hold_stay_apart(distance):
    assert nearest_distances(tour_points(Tour(tuple("ABCDEFG"), [[distance] * 7] * 7, "A"), {})).min() > 3


@pytest.mark.parametrize(
    "method",
    [Method("bfs"), Method("ids"), Method("ucs", direction="backward"), Method("ucs", direction="both")],
    ids=str,
)
def test_the_marked_edges_add_up_to_the_solution(method):
    solved = 0
    for seed in range(15):
        graph = random_graph(seed)
        trace, diagram = solve(graph, method), graph_diagram(graph, dict.fromkeys(graph.nodes, (0, 0)))
        marks = search_overlay(trace, trace.steps, None, diagram).marks
        if trace.solution:
            solved += 1
            edges = marks.strokes == Stroke.SOLUTION
            assert edges.sum() == len(trace.solution.rows) - 1
            assert diagram.costs[edges].sum() == pytest.approx(trace.solution.cost)
            heads = np.where(marks.against, diagram.sources, diagram.targets)[edges]
            assert {graph.nodes[head] for head in heads} == set(trace.solution.states[1:])
    assert solved > 5


def test_open_nodes_are_those_of_the_list_at_every_step():
    for seed in range(8):
        graph = random_graph(seed)
        trace, diagram = solve(graph, Method("ucs")), graph_diagram(graph, dict.fromkeys(graph.nodes, (0, 0)))
        for step in range(trace.steps + 1):
            status = search_overlay(trace, step, None, diagram).marks.status
            coloured = {graph.nodes[node] for node in np.flatnonzero(status == Status.OPEN)}
            assert coloured == {trace.state(row) for row in trace.open_rows(step)}


@pytest.mark.parametrize(
    ("problem", "state", "child"),
    [
        (Graph((), [("A", "<b>&", 1), ("A", "A", 2)]), "A", "<b>&"),
        (Graph((), [(str(i), str(i + 1), 1) for i in range(500)]), "7", "8"),
        (Tour(("A", "B"), ((0, 1), (2, 0)), "A"), ("A", "B"), ("A", "B", "A")),
        (Tour(("Київ", "Львів", "Одеса"), ((0, 1, 2),) * 3, "Київ"), ("Київ",), ("Київ", "Одеса")),
    ],
)
def test_states_and_moments_of_a_move_look_different(qapp, problem, state, child):
    painter = painter_for(problem)

    def picture(paint, *arguments):
        image = QImage(240, 120, QImage.Format.Format_RGB32)
        image.fill(0xFFFFFF)
        with QPainter(image) as qp:
            paint(qp, QRectF(image.rect()), *arguments)
        return image

    assert picture(painter.paint, state, theme.LIGHT) != picture(painter.paint, child, theme.LIGHT)
    early, late = (picture(painter.paint_scene, state, theme.LIGHT, child, t) for t in (0.3, 0.7))
    assert early != late


def test_a_widget_gets_a_large_graph_from_another_thread(qtbot, monkeypatch):
    names = [str(number) for number in range(2000)]
    diagram = Diagram(names, np.random.default_rng(0).random((2000, 2)), [(a, b, 1) for a, b in pairwise(names)])
    rect, owner, threads = QRectF(0, 0, 240, 120), QObject(), []
    shapes, marks, cache = Shapes(diagram, fitted(diagram, rect), rect), Marks(), density.DensityCache(owner)

    def ink(cache):
        image = QImage(240, 120, QImage.Format.Format_RGB32)
        image.fill(0xFFFFFF)
        with QPainter(image) as qp:
            Picture(shapes, marks, theme.LIGHT).draw(qp, cache)
        return 255 - np.frombuffer(image.constBits(), np.uint8).reshape(-1, 4)[:, :3].astype(int)

    direct, draw = ink(None), density.draw_density
    monkeypatch.setattr(density, "draw_density", lambda *args: threads.append(current_thread()) or draw(*args))
    with qtbot.waitSignal(cache.changed):
        assert not ink(cache).any()
    assert direct.any() and abs(ink(cache) - direct).max() <= 2
    assert len(threads) == 1 and threads[0] is not current_thread()


@pytest.mark.parametrize("prefix", ["", "Town "], ids=["names inside", "a map"])
def test_the_note_on_a_redirected_pointer_covers_no_node(qapp, monkeypatch, prefix):
    rect, image, notes = QRectF(0, 0, 388, 270), QImage(388, 270, QImage.Format.Format_RGB32), []

    def check(picture, _qp, box, text, *_):
        if text in ("new pointer", "new", "pointer") or text.startswith("was g"):
            notes.append(text)
            low, high = (box.left(), box.top()), (box.right(), box.bottom())
            assert np.linalg.norm(shapes.centres.clip(low, high) - shapes.centres, axis=1).min() > shapes.radius

    monkeypatch.setattr(Picture, "_draw_text", check)
    for seed in range(12):
        rng, names = random.Random(seed), [prefix + letter for letter in "ABCDEFGHIJKL"]
        graph = Graph(names, [(*rng.sample(names, 2), rng.randint(1, 12)) for _ in range(24)], names[:1], names[-1:])
        trace, diagram = solve(graph, Method("ucs")), graph_diagram(graph, {})
        shapes = Shapes(diagram, fitted(diagram, rect), rect)
        for step in {trace.created(row) for row in trace.nodes.new.tolist()}:
            with QPainter(image) as qp:
                Picture(shapes, search_overlay(trace, step, None, diagram).marks, theme.LIGHT).draw(qp)
    assert len(notes) >= 6


def test_costs_keep_away_from_a_crossing(qapp):
    corners, rect = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], float), QRectF(0, 0, 300, 300)
    diagram = Diagram("ABCD", corners, [("A", "C", 8), ("B", "D", 9)], directed=False)
    picture, image = (
        Picture(Shapes(diagram, fitted(diagram, rect), rect), Marks(), theme.LIGHT),
        QImage(300, 300, QImage.Format.Format_RGB32),
    )
    with QPainter(image) as qp:
        picture.draw(qp)
    assert [(box.center() - rect.center()).manhattanLength() > 35 for box in picture.cost_boxes.values()] == [True] * 2
