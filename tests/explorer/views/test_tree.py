"""The tree, driven with the mouse and the keys."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QImage, QPainter, QPicture, QWheelEvent
from PySide6.QtWidgets import QApplication

from explorer.state.examples import examples
from explorer.views.tree.picture.notes import kept_note, node_note
from explorer.views.tree.widget import figure_cache as figures
from explorer.views.tree.widget.view import TreeView
from explorer.widgets import theme
from search.history.trace import Status
from search.kinds.graph.problem import Graph
from search.kinds.tiles.problem import Tiles, ordered_board
from search.methods.method import Method
from search.run import Search

COURSE = Tiles(((2, 8, 3), (1, 6, 4), (7, 0, 5)), ((1, 2, 3), (8, 0, 4), (7, 6, 5)))
HARDEST = Tiles(((8, 6, 7), (2, 5, 4), (3, 0, 1)), ordered_board(3, 3))
EDGES = (("A", "B", 3), ("B", "C", 3), ("C", "D", 3), ("A", "C", 8), ("A", "D", 10))
REOPENING = Graph(tuple("ABCD"), EDGES, ("A",), ("D",), {"A": 9, "B": 6}, True)
LEFT, Key = Qt.MouseButton.LeftButton, Qt.Key


@pytest.fixture
def settle(qtbot):
    def wait(view):
        def done():
            view.grab()
            return view.settled

        qtbot.waitUntil(done, timeout=120_000)
        return view.drawing()

    return wait


@pytest.fixture
def show(qtbot, settle):
    def make(run):
        theme.set_animated(False)
        view = TreeView(run)
        qtbot.addWidget(view)
        view.resize(730, 420)
        view.show()
        settle(view)
        return view

    return make


def point_of(view, row):
    return view.drawing().centre(view.scene.node_of(row)).toPoint()


def in_view(view, row):
    drawing = view.drawing()
    return drawing.area.contains(drawing.frame(view.scene.node_of(row)))


def pixels_of(view, colour):
    image = view.grab().toImage().convertToFormat(QImage.Format.Format_RGB32)
    return int((np.frombuffer(image.constBits(), np.uint32) == colour.rgb()).sum())


def turn_wheel(view, point, notches):
    plain = (Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase, False)
    QApplication.sendEvent(view, QWheelEvent(point, point, QPoint(), QPoint(0, 120 * notches), *plain))


def test_the_course_puzzle_is_shown_whole_and_lettered(finished_run, show):
    view = show(finished_run(COURSE, Method("astar")))
    assert view.drawing().lettering and not view.minimap.isVisible()
    assert all(in_view(view, row) for row in range(view.run.trace.size))


def type_on_cards(view):
    """Each text on the cards in view, with the size of its type on the screen."""

    class Recorder(QPainter):
        def drawText(self, point, text):
            written.append((text, self.font().pixelSize() * self.transform().m11()))

    written, drawing, page = [], view.drawing(), QPicture()
    with Recorder(page) as qp:
        qp.scale(drawing.projection.zoom, drawing.projection.zoom)
        for spot in drawing.spots():
            drawing.style.draw(qp, drawing.scene.card(spot.node, spot.status, False), drawing.theme, drawing.lettering)
    return written


@pytest.mark.parametrize("name", ["nilsson-eight", "course-blocks", "sussman", "fifteen", "romania", "four-cities"])
@pytest.mark.parametrize("algorithm", ["astar", "bfs"])
def test_automatic_framing_follows_the_node_rather_than_shrink_its_digits(qtbot, make_run, show, name, algorithm):
    run = make_run(next(each for each in examples() if each.name == name).load().problem, Method(algorithm))
    run.go_to(30)
    qtbot.waitUntil(lambda: not run.running, timeout=120_000)
    view = show(run)
    assert min(pixels for _, pixels in type_on_cards(view)) >= 9 - 1e-6
    assert in_view(view, run.trace.solution.rows[-1] if run.finished else run.trace.taken[run.step - 1])


def test_a_card_has_its_number_and_f_and_the_rest_on_demand(finished_run, show, settle):
    graph = Graph(("A", "B"), (("A", "B", 1.23456),), ("A",), ("B",), {"A": 0.5}, True)
    view = show(finished_run(graph, Method("astar")))
    assert [text for text, _ in type_on_cards(view) if text] == [
        "A",
        "f",
        "0.5",
        "#1",
        "B",
        "f",
        "1.235",
        "#2",
        "1.235",
    ]
    assert "g = 1.23456" in node_note(view.scene, 1)
    view.controls.details.trigger()
    settle(view)
    assert {"g", "h", "2"} <= {text for text, _ in type_on_cards(view)}


def test_a_card_tells_the_node_as_of_the_step(finished_run, show, settle):
    view = show(finished_run(REOPENING, Method("astar")))
    view.run.seek(3)
    drawing = settle(view)
    cards = {spot.node: drawing.scene.card(spot.node, spot.status, False) for spot in drawing.spots()}
    assert [(card.state, card.number, card.order, card.move, card.status) for _, card in sorted(cards.items())] == [
        ("A", "#1", "1", "", Status.CLOSED),
        ("B", "#2", "3", "3", Status.CURRENT),
        ("C", "#3", "2", "8", Status.REPLACED),
        ("D", "#4", "", "10", Status.OPEN),
        ("C", "#5", "", "3", Status.OPEN),
    ]
    assert cards[1].values == (("g", "3"), ("h", "6"), ("f", "9"))
    assert pixels_of(view, theme.LIGHT.replaced) > 40 and not pixels_of(view, theme.LIGHT.solution)


def test_clicks_select_and_a_drag_pans(qtbot, finished_run, show):
    view = show(finished_run(COURSE, Method("astar")))
    qtbot.mouseClick(view, LEFT, pos=point_of(view, 4))
    assert view.run.selection == 4 and "#5" in view.accessibleDescription()
    before = point_of(view, 4)
    qtbot.mousePress(view, LEFT, pos=before)
    qtbot.mouseMove(view, before + QPoint(60, 25))
    qtbot.mouseRelease(view, LEFT, pos=before + QPoint(60, 25))
    assert point_of(view, 4) == before + QPoint(60, 25) and view.run.selection == 4
    qtbot.mouseClick(view, LEFT, pos=QPoint(5, 200))
    assert view.run.selection is None


def test_the_wheel_zooms_about_the_pointer_and_fit_undoes_it(finished_run, show):
    view = show(finished_run(COURSE, Method("bfs")))
    view.controls.fit.trigger()
    point, zoom = point_of(view, 12), view.drawing().projection.zoom
    turn_wheel(view, QPointF(point), 4)
    assert view.drawing().projection.zoom > 2 * zoom and (point_of(view, 12) - point).manhattanLength() <= 3
    view.controls.fit.trigger()
    assert view.drawing().projection.zoom == zoom


def test_keys_walk_the_tree(qtbot, finished_run, show):
    view = show(finished_run(COURSE, Method("astar")))
    path, visited = view.run.trace.solution.rows, []
    for key in (Key.Key_Home, Key.Key_Down, Key.Key_Left, Key.Key_Left, Key.Key_Up, Key.Key_End, Key.Key_Escape):
        qtbot.keyClick(view, key)
        visited.append(view.run.selection)
    assert visited == [0, path[1], path[1] - 1, path[1] - 1, 0, path[-1], None]


def test_manual_mode_takes_only_open_nodes(qtbot, make_run, show, settle):
    view = show(make_run(COURSE, Method("astar", manual=True)))
    for step, row in enumerate((0, 3), 1):
        qtbot.mouseClick(view, LEFT, pos=point_of(view, row))
        qtbot.waitUntil(lambda step=step: view.run.step == step)
        settle(view)
    qtbot.mouseClick(view, LEFT, pos=point_of(view, 0))
    for key in (Key.Key_Down, Key.Key_Return):
        qtbot.keyClick(view, key)
    qtbot.waitUntil(lambda: view.run.step == 3)
    assert view.run.trace.taken.tolist() == [0, 3, 1]


def test_nodes_glide_to_their_new_places(qtbot, finished_run, show, settle):
    view = show(finished_run(COURSE, Method("bfs")))
    view.controls.fit.trigger()
    before = view.scene.layout.place(1)[0]
    theme.set_animated(True)
    seen = []
    view.figures.changed.connect(lambda: seen.append(view.drawing().scene.layout.place(1)[0]))
    view.run.seek(2)
    after = settle(view).scene.layout.place(1)[0]
    assert before <= seen[0] < after == -1


def test_stepping_keeps_the_current_node_in_view(finished_run, show, settle):
    view = show(finished_run(HARDEST, Method("bfs", max_nodes=3000)))
    for step in (900, 901, 902, 903):
        view.run.seek(step)
        settle(view)
    assert view.drawing().lettering and in_view(view, view.run.trace.taken[902])


@pytest.mark.parametrize("algorithm", ["bfs", "dfs"])
def test_a_huge_tree_shows_its_solution_at_every_zoom(qtbot, finished_run, show, settle, algorithm):
    view = show(finished_run(HARDEST, Method(algorithm)))
    goal = view.run.trace.solution.rows[-1]
    assert not view.drawing().as_cards and view.scene.born == view.run.trace.size > 50_000
    view.run.select(None)
    while view.drawing().projection.zoom < 1:
        assert pixels_of(view, theme.LIGHT.solution) > 30
        view.zoom_by(3, view.drawing().centre(goal))
        settle(view)
    qtbot.waitUntil(view.minimap.isVisible)
    qtbot.mouseClick(view.minimap, LEFT, pos=view.minimap._drawings()[1].centre(0).toPoint())
    assert settle(view).projection.level(view.height() / 2) < view.scene.layout.levels / 10


def test_scrubbing_a_huge_tree_needs_no_layout_until_it_rests(finished_run, show, settle):
    view = show(finished_run(HARDEST, Method("bfs")))
    trace = view.run.trace
    view.run.seek(30_000)
    assert (view.scene.born, view.scene.layout.size) == (trace.size_at(30_000), trace.size)
    assert settle(view).scene.layout.size == trace.size_at(30_000)
    view.run.seek(trace.steps)
    assert view.scene.born == trace.size


def test_go_to_node_and_find_a_state(qtbot, finished_run, show, settle):
    view = show(finished_run(HARDEST, Method("bfs")))
    trace, finder = view.run.trace, view.finder
    view.run.seek(5)
    view.controls.go_to.trigger()
    for text, selection in (("999999", None), ("#120,000", 119_999)):
        finder.field.setText(text)
        qtbot.keyClick(finder.field, Key.Key_Return)
        assert view.run.selection == selection
    assert settle(view).lettering and in_view(view, 119_999) and not finder.isVisible()

    view.controls.find_state.trigger()
    for text in ("1 1 1", "2 1 3/4 5 6/7 8 0", HARDEST.text(trace.state(777))):
        said = finder.answer.text()
        finder.field.setText(text)
        qtbot.keyClick(finder.field, Key.Key_Return)
        qtbot.waitUntil(lambda said=said: finder.answer.text() != said)
    settle(view)
    assert view.run.selection == 777 and in_view(view, 777)


def test_the_path_alone_opens_up_along_the_selection(finished_run, show, settle):
    view = show(finished_run(HARDEST, Method("bfs")))
    view.controls.path_only.trigger()
    scene = settle(view).scene
    assert view.drawing().lettering and f"{scene.figure.shown} of 181," in view.note
    row = scene.figure.row_of(min(scene.figure.hidden))
    view.run.select(row)
    assert settle(view).scene.node_of(view.run.trace.children(row)[0]) is not None


def test_a_click_on_a_ghost_selects_the_node_it_repeats(qtbot, finished_run, show, settle):
    view = show(finished_run(COURSE, Method("astar")))
    view.controls.ghosts.trigger()
    drawing = settle(view)
    node, ghost = max(drawing.scene.figure.ghosts.items())
    qtbot.mouseClick(view, LEFT, pos=drawing.centre(node).toPoint())
    assert view.run.trace.state(view.run.selection) == ghost.state


def test_bands_offer_only_what_the_method_has(finished_run, show):
    view = show(finished_run(COURSE, Method("bfs")))
    seen = []
    for _ in range(3):
        view.controls.next_bands.trigger()
        view.grab()
        seen.append(view.scene.bands)
    assert seen == [("depth", 0, 5), ("g", 0, 5), None]


@pytest.mark.parametrize(
    ("method", "captions", "halves"),
    [
        (Method("ids"), [f"depth ≤ {bound}" for bound in range(6)], 1),
        (Method("bfs", direction="both"), ["From the start", "From the goal"], 2),
    ],
)
def test_each_tree_of_a_forest_is_named(finished_run, show, method, captions, halves):
    scene = show(finished_run(COURSE, method)).scene
    assert [scene.caption(root) for root in np.flatnonzero(scene.trace.parent < 0).tolist()] == captions
    assert len(scene.solution) == halves


def test_the_note_says_what_deepening_keeps():
    trace = Search(HARDEST, Method("idastar"), keep=500, cores=1).run()
    kept = trace.size - len(trace.solution.rows)
    assert f"{trace.generated:,}" in kept_note(trace) and f"first {kept}," in kept_note(trace)


def test_a_new_run_replaces_the_old_tree(qtbot, finished_run, show, settle):
    view = show(finished_run(HARDEST, Method("bfs")))
    view.run.seek(9000)
    view.run.load(REOPENING, Method("ucs"))
    assert view.scene is None
    assert settle(view).scene.trace.problem is REOPENING and view.scene.born == 1


def test_lack_of_memory_is_told(finished_run, show, settle, monkeypatch):
    def fail(*_):
        raise MemoryError

    run = finished_run(COURSE, Method("bfs"))
    run.seek(2)
    view = show(run)
    monkeypatch.setattr(figures, "make_figure", fail)
    run.seek(20)
    settle(view)
    assert "no memory" in view.note
