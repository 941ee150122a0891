"""The graph editor, driven by mouse and keys."""

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication, QCheckBox

from explorer.kinds.graph import edits
from explorer.kinds.graph.editor import GraphEditor
from explorer.painters.diagram.diagram import Stroke
from explorer.state.current_run import Run
from explorer.state.document import Document
from explorer.threads.background import wait_for_threads
from explorer.widgets import theme
from search.files.native import ProblemFile
from search.history.trace import Status
from search.kinds import Graph
from search.methods.method import Method

LEFT, Key, Mod = Qt.MouseButton.LeftButton, Qt.Key, Qt.KeyboardModifier
EDGES = (("A", "B", 3), ("B", "C", 3), ("C", "D", 3), ("A", "C", 8), ("A", "D", 10))
REOPENING = Graph((), EDGES, ("A",), ("D",), {"A": 9, "B": 6})
PLACES = {"A": (0, 50), "B": (100, 0), "C": (200, 50), "D": (100, 130)}


class User:
    def __init__(self, qtbot, graph, positions, run=None):
        self.qtbot = qtbot
        self.document = Document(ProblemFile(graph, positions=positions))
        self.editor = GraphEditor(self.document, run or Run())
        self.canvas = self.editor.canvas
        qtbot.addWidget(self.editor)
        self.editor.resize(520, 480)
        with qtbot.waitActive(self.editor):
            self.editor.show()
            self.editor.activateWindow()
        qtbot.waitUntil(self.canvas.isEnabled, timeout=30_000)
        self.canvas.setFocus()

    @property
    def graph(self):
        return self.document.problem

    def at(self, name):
        return self.canvas.shapes.centre(self.canvas.diagram.index[name]).toPoint()

    def rim(self, name):
        return self.at(name) + QPoint(0, round(self.canvas.shapes.radius) + 5)

    def click(self, point):
        self.qtbot.mouseClick(self.canvas, LEFT, pos=point)

    def drag(self, *points, modifier=Mod.NoModifier, release=True):
        self.qtbot.mousePress(self.canvas, LEFT, modifier, points[0])
        for point in points[1:]:
            self.qtbot.mouseMove(self.canvas, point)
        if release:
            self.qtbot.mouseRelease(self.canvas, LEFT, pos=points[-1])

    def type(self, *keys):
        for key in keys:
            for one in key if isinstance(key, str) else [key]:
                self.qtbot.keyClick(QApplication.focusWidget(), one)


@pytest.fixture
def blank(qtbot):
    return User(qtbot, Graph(), {})


@pytest.fixture
def drawn(qtbot):
    return User(qtbot, REOPENING, PLACES)


def test_a_graph_is_drawn_from_nothing_with_the_mouse(blank):
    user = blank
    user.qtbot.mouseDClick(user.canvas, LEFT, pos=QPoint(60, 150))
    user.type("9", Key.Key_Return)
    for source, point in (("A", QPoint(200, 50)), ("B", QPoint(380, 150)), ("C", QPoint(220, 280))):
        user.drag(user.rim(source), point)
        user.type("3", Key.Key_Return)
    user.drag(user.rim("A"), user.at("C"))
    user.type("8", Key.Key_Return)
    user.drag(user.at("A"), user.at("D"), modifier=Mod.ShiftModifier)
    user.type("10", Key.Key_Return)
    user.click(user.at("B"))
    user.type("6", Key.Key_Return)
    user.click(user.at("D"))
    user.type("g")
    assert user.graph == REOPENING
    assert (user.at("A"), user.at("C")) == (QPoint(60, 150), QPoint(380, 150))
    while user.document.draft.done:
        user.document.undo()
    assert user.graph == Graph()
    assert not user.canvas.diagram.names


def test_a_graph_is_drawn_by_keys_alone(blank):
    blank.type("nng", Key.Key_Left, "e", Key.Key_Right, Key.Key_Return, "2,5", Key.Key_Return)
    blank.type(Key.Key_Space, "l", Key.Key_Space, "r", "Kyiv city", Key.Key_Return)
    name = "Kyiv city"
    assert blank.graph == Graph((name, "B"), ((name, "B", 2.5), (name, name, 1)), (name,), ("B",))
    assert set(blank.document.file.positions) == {name, "B"}


def test_parallel_edges_and_loops_are_picked_apart(drawn):
    drawn.drag(drawn.rim("A"), drawn.at("B"))
    drawn.drag(drawn.rim("B"), drawn.at("A"))
    for _ in range(2):
        drawn.drag(drawn.rim("C"), drawn.at("C") + QPoint(0, 70), drawn.at("C"))
    assert drawn.graph.edges[5:] == (("A", "B", 1), ("B", "A", 1), ("C", "C", 1), ("C", "C", 1))
    for edge in (0, 5, 6, 7, 8):
        drawn.click(drawn.canvas.shapes.point_on(edge, 0.5).toPoint())
        assert drawn.canvas.edge == edge


def test_moving_a_node_changes_only_its_position(drawn):
    goal = drawn.at("B") + QPoint(40, 30)
    with drawn.qtbot.assertNotEmitted(drawn.document.problem_changed):
        drawn.drag(drawn.at("B"), goal)
    assert (drawn.at("B") - goal).manhattanLength() <= 1
    assert len(drawn.document.draft.done) == 1
    drawn.document.undo()
    assert drawn.document.file.positions == PLACES


@pytest.mark.parametrize("grip", ["at", "rim"])
def test_escape_abandons_a_drag(drawn, grip):
    before = drawn.at("B")
    drawn.drag(getattr(drawn, grip)("B"), before + QPoint(90, 20), release=False)
    drawn.type(Key.Key_Escape)
    drawn.qtbot.mouseRelease(drawn.canvas, LEFT, pos=before + QPoint(90, 20))
    assert drawn.at("B") == before
    assert len(drawn.document.draft.done) == 0


@pytest.mark.parametrize("text", ["-2", "nan", "1e999", "<b>x", "1e30"])
def test_a_bad_cost_is_named_and_changes_nothing(drawn, text):
    drawn.click(drawn.canvas.shapes.point_on(0, 0.5).toPoint())
    drawn.type(*([] if text[0] in "-1" else [Key.Key_Return]), text, Key.Key_Return)
    assert drawn.graph == REOPENING
    assert "A → B" in drawn.editor.badge.text()
    assert drawn.editor.fields.cost.text() == "3"


def test_a_name_in_use_is_refused(drawn):
    drawn.qtbot.mouseDClick(drawn.canvas, LEFT, pos=drawn.at("B"))
    drawn.type("C", Key.Key_Return)
    assert drawn.graph == REOPENING
    assert "“C”" in drawn.editor.badge.text()


def test_a_value_goes_to_its_own_node_when_another_is_clicked(drawn):
    drawn.click(drawn.at("C"))
    drawn.type("2")
    drawn.click(drawn.at("D"))
    assert drawn.graph.h == {"A": 9, "B": 6, "C": 2}


def test_deleting_a_node_takes_its_edges_and_roles(drawn):
    drawn.click(drawn.at("A"))
    drawn.type(Key.Key_Delete)
    assert drawn.graph == Graph((), EDGES[1:3], (), ("D",), {"B": 6})
    assert drawn.canvas.node is None


def test_roles_and_direction(drawn):
    drawn.click(drawn.at("B"))
    drawn.type("sa")
    assert (drawn.graph.start, drawn.graph.goal) == (("A", "B"), "leaves")
    drawn.type("g", Key.Key_Escape)
    assert drawn.graph.goal == ("D", "B")
    box = next(box for box in drawn.editor.findChildren(QCheckBox) if box.text() == "Directed")
    drawn.qtbot.mouseClick(box, LEFT, pos=QPoint(8, box.height() // 2))
    assert not drawn.graph.directed
    drawn.document.undo()
    assert box.isChecked()


def test_zoom_keeps_the_point_under_the_pointer_and_a_drag_pans(drawn):
    a, c = drawn.at("A"), drawn.at("C")
    none, phase = Qt.MouseButton.NoButton, Qt.ScrollPhase.NoScrollPhase
    wheel = QWheelEvent(QPointF(a), QPointF(a), QPoint(), QPoint(0, -120), none, Mod.NoModifier, phase, False)
    QApplication.sendEvent(drawn.canvas, wheel)
    assert drawn.at("A") == a
    assert drawn.at("C").x() < c.x()
    drawn.drag(QPoint(500, 10), QPoint(480, 40))
    assert drawn.at("A") == a + QPoint(-20, 30)
    drawn.type("f")
    assert drawn.at("C") == c
    assert len(drawn.document.draft.done) == 0


def test_arranging_is_one_step_of_undo(drawn):
    drawn.qtbot.keyClick(drawn.canvas, Key.Key_L, Mod.ControlModifier)
    drawn.qtbot.waitUntil(lambda: len(drawn.document.draft.done) == 1, timeout=30_000)
    assert drawn.document.file.positions != PLACES
    assert drawn.graph == REOPENING


def test_the_graph_shows_a_reopening_the_solution_and_the_traveller(qtbot, finished_run):
    run = finished_run(REOPENING, Method("astar"))
    user = User(qtbot, REOPENING, PLACES, run)
    assert user.canvas.marks.strokes.tolist()[:3] == [Stroke.SOLUTION] * 3
    theme.set_animated(False)
    run.set_playhead(2)
    assert user.canvas.shapes.travelling(*user.canvas.traveller).toPoint() == user.at("C")
    run.seek(3)
    marks = user.canvas.marks
    assert marks.status.tolist() == [Status.CLOSED, Status.CURRENT, Status.OPEN, Status.OPEN]
    assert marks.strokes.tolist() == [Stroke.POINTER, Stroke.FRESH, Stroke.PLAIN, Stroke.ABANDONED, Stroke.POINTER]
    assert [line.text for line in marks.notes(2)] == ["f=6+0=6", "reopened", "was g=8"]
    assert user.canvas.traveller is None
    user.click(user.at("C"))
    assert run.trace.g(run.selection) == 6
    run.select(0)
    assert user.canvas.name == "A"


def test_in_manual_mode_a_click_expands_an_open_node(qtbot, make_run):
    run = make_run(REOPENING, Method("ucs", manual=True))
    user = User(qtbot, REOPENING, PLACES, run)
    for step, name in enumerate("AC", 1):
        user.click(user.at(name))
        qtbot.waitUntil(lambda step=step: run.step == step)
    assert [run.trace.state(row) for row in run.trace.taken] == ["A", "C"]


def test_a_large_graph_is_a_density_until_zoomed_in(qtbot):
    side = 50
    edges = [(f"{x}-{y}", f"{x + i}-{y + 1 - i}", 1) for x in range(side) for y in range(side) for i in (0, 1)]
    user = User(qtbot, Graph((), edges, ("25-25",), ("40-40",)), {})
    assert not user.canvas.shapes.detailed
    user.canvas.grab()
    user.type(Key.Key_Right, "+" * 12)
    assert user.canvas.name == "25-25"
    assert user.canvas.shapes.detailed
    assert user.canvas.rect().contains(user.at("25-25"))


def test_a_graph_whose_layout_fails_can_still_be_edited(qtbot, monkeypatch):
    def exhaust_memory(graph):
        raise MemoryError

    monkeypatch.setattr("explorer.kinds.graph.layout.automatic_layout", exhaust_memory)
    with qtbot.captureExceptions() as reported:
        user = User(qtbot, REOPENING, {})
    assert [kind for kind, _, _ in reported] == [MemoryError]
    user.click(user.at("C"))
    user.type("g")
    assert set(user.graph.goal) == {"C", "D"} and user.graph.edges == REOPENING.edges


def test_a_node_of_a_huge_graph_is_moved_off_the_gui_thread(drawn, monkeypatch):
    monkeypatch.setattr("explorer.kinds.graph.editor.AT_ONCE", 0)
    monkeypatch.setattr("explorer.kinds.graph.editor.MOVED_AT_ONCE", 0)
    goal = drawn.at("B") + QPoint(40, 30)
    drawn.drag(drawn.at("B"), goal)
    assert drawn.document.coming_edit.running
    drawn.qtbot.waitUntil(lambda: drawn.canvas.isEnabled() and (drawn.at("B") - goal).manhattanLength() <= 1)
    assert {name for name in PLACES if drawn.document.file.positions[name] != PLACES[name]} == {"B"}


def test_an_edit_of_a_large_graph_follows_later_unless_overtaken(qtbot):
    graph = Graph((), [(f"n{i // 3}", f"n{i + 1}", 1) for i in range(3000)], ("n0",), ("n9",))
    user = User(qtbot, graph, {})
    user.canvas.pick(user.canvas.diagram.index["n5"])
    user.type("g")
    qtbot.waitUntil(lambda: user.graph.goal == ("n9", "n5") and user.canvas.hasFocus())
    user.type("s")
    user.document.undo()
    assert not wait_for_threads(10)
    qtbot.waitUntil(user.canvas.hasFocus)
    assert user.graph == graph
    user.canvas.pick(user.canvas.diagram.index["n5"])
    user.type("rn6", Key.Key_Return)
    qtbot.waitUntil(lambda: user.editor.badge.tone == "bad" and user.canvas.isEnabled())
    assert "n6" in user.editor.badge.text()
    assert user.graph == graph


def test_an_edge_is_refused_where_the_file_could_not_be_opened_again(drawn, monkeypatch):
    monkeypatch.setattr("search.files.limits.MAX_EDGES", len(EDGES))
    drawn.drag(drawn.rim("B"), drawn.at("D"))
    assert drawn.graph == REOPENING and "limit of 5" in drawn.editor.badge.text()


def test_a_large_graph_keeps_only_its_latest_edits(drawn, monkeypatch):
    monkeypatch.setattr("explorer.state.draft.UNDO_BULK", 2 * len(EDGES))
    drawn.click(drawn.at("C"))
    for value in "1234":
        drawn.type(value, Key.Key_Return)
    for _ in range(4):
        drawn.document.undo()
    assert drawn.graph.h["C"] == 2


def test_an_edit_shares_the_edges_that_it_leaves_alone():
    for graph in (
        edits.with_edge(REOPENING, "D", "E"),
        edits.spliced(REOPENING, 2, ("C", "D", 0.5)),
        edits.renamed(REOPENING, "D", "E"),
        edits.without_node(REOPENING, "D"),
    ):
        assert graph.edges[0] is REOPENING.edges[0]
        assert graph == Graph.from_json(graph.to_json()) != REOPENING
