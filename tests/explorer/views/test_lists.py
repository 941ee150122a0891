import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics

from explorer.views import trace_query
from explorer.views.lists import rows
from explorer.views.lists.panel import ListsPanel
from explorer.wording.steps import mark_name
from search import Graph, Method, Tiles
from search.files.native import from_json

EIGHT = Tiles([[2, 8, 3], [1, 6, 4], [7, 0, 5]], [[1, 2, 3], [8, 0, 4], [7, 6, 5]])
EDGES = (("A", "B", 3), ("B", "C", 3), ("C", "D", 3), ("A", "C", 8), ("A", "D", 10))
REOPENING = Graph((), EDGES, ("A",), ("D",), {"A": 9, "B": 6}, True)


@pytest.fixture
def show(qtbot):
    def show(run):
        panel = ListsPanel(run)
        qtbot.addWidget(panel)
        panel.resize(300, 500)
        panel.show()
        return panel

    return show


def cells(table, role=Qt.ItemDataRole.DisplayRole):
    model = table.model()
    return [model.index_of(place).data(role) for place in range(model.count)]


def marks(table):
    return [text.split("\n")[2:] for text in cells(table, Qt.ItemDataRole.AccessibleTextRole)]


def step_to(qtbot, run, step):
    run.go_to(step)
    qtbot.waitUntil(lambda: run.step == step and not run.running)


def click(qtbot, table, place):
    qtbot.mouseClick(
        table.viewport(), Qt.MouseButton.LeftButton, pos=table.visualRect(table.model().index_of(place)).center()
    )


def test_every_case_matches_step_for_step(case_run, finished_run, show):
    problem, options, expect = case_run
    run = finished_run(from_json(problem).problem, Method(**options))
    panel = show(run)
    assert run.step == len(expect["steps"])
    for number, step in enumerate(expect["steps"], 1):
        run.seek(number)
        assert cells(panel.open[0]) == step["open"]
        assert cells(panel.closed[0])[-1] == step["node"]
    panel.grab()


def test_marks_say_what_the_step_did(qtbot, make_run, show):
    run = make_run(REOPENING, Method("astar"))
    panel = show(run)
    step_to(qtbot, run, 1)
    assert marks(panel.open[0]) == [["new"]] * 3
    step_to(qtbot, run, 3)
    assert marks(panel.open[0]) == [["reopens #3"], []]
    assert (cells(panel.closed[0]), marks(panel.closed[0])) == (["A", "B"], [[], ["taken"]])
    step_to(qtbot, run, 4)
    assert marks(panel.open[0]) == [["replaces #4"]]


def test_mouse_and_keys_move_the_one_selection(qtbot, make_run, show):
    run = make_run(REOPENING, Method("astar"))
    panel = show(run)
    step_to(qtbot, run, 1)
    click(qtbot, panel.open[0], 0)
    assert run.trace.state(run.selection) == "C"
    qtbot.keyClick(panel.open[0], Qt.Key.Key_Down)
    assert run.trace.state(run.selection) == "B"
    qtbot.keyClick(panel.open[0], Qt.Key.Key_End)
    assert run.trace.state(run.selection) == "D"
    run.select(0)
    assert panel.closed[0].currentIndex().data() == "A"
    assert not panel.open[0].currentIndex().isValid()
    assert run.step == 1


def test_a_click_expands_in_manual_mode(qtbot, make_run, show):
    run = make_run(REOPENING, Method("ucs", manual=True))
    panel = show(run)
    click(qtbot, panel.open[0], 0)
    qtbot.waitUntil(lambda: cells(panel.open[0]) == ["B", "C", "D"])
    click(qtbot, panel.open[0], 1)
    qtbot.waitUntil(lambda: cells(panel.closed[0]) == ["A", "C"])


def test_each_side_has_its_own_lists(qtbot, make_run, show):
    run = make_run(REOPENING, Method("ucs", direction="both"))
    panel = show(run)
    step_to(qtbot, run, 2)
    assert [cells(table) for table in panel.open] == [["B", "C", "D"], ["C", "A"]]
    assert [cells(table) for table in panel.closed] == [["A"], ["D"]]
    assert panel.open[1].isVisible()


def test_a_large_run_is_ordered_in_the_background_and_never_left_stale(qtbot, monkeypatch, finished_run, show):
    monkeypatch.setattr(trace_query, "SMALL_TRACE", 0)
    run = finished_run(EIGHT, Method("bfs"))
    panel = show(run)
    for step in (20, 7, 1):
        run.seek(step)
    qtbot.waitUntil(lambda: cells(panel.open[0], Qt.ItemDataRole.UserRole) == [1, 2, 3])
    run.seek(9)
    run.load(REOPENING, Method("bfs"))
    assert cells(panel.open[0]) == []
    qtbot.waitUntil(lambda: cells(panel.open[0]) == ["A"])


def test_the_model_is_sound(qtmodeltester, finished_run, show):
    panel = show(finished_run(REOPENING, Method("ucs")))
    qtmodeltester.check(panel.closed[0].model())


def test_a_list_too_long_to_show_says_so(finished_run, show, monkeypatch):
    run = finished_run(EIGHT, Method("bfs"))
    assert not show(run).note.isVisible()
    monkeypatch.setattr("explorer.views.lists.table.MOST_PIXELS", 300)
    panel = show(run)
    assert panel.note.isVisible()
    assert panel.note.text() == f"Only the first {len(cells(panel.open[0]))} are listed."


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize(
    "problem",
    [EIGHT, Graph((), (("Timisoara", "Rimnicu Vilcea", 111),), ("Timisoara",), ("Rimnicu Vilcea",))],
    ids=["tiles", "map"],
)
def test_both_narrow_lists_spell_out_the_meeting(finished_run, show, monkeypatch, problem, language):
    monkeypatch.setattr("explorer.i18n._chosen", language)
    fits = []

    def draw(qp, rect, text, font, _colour):
        if text == mark_name("meets", None):
            fits.append(QFontMetrics(font).horizontalAdvance(text) <= rect.width())

    monkeypatch.setattr(rows, "draw_elided", draw)
    show(finished_run(problem, Method("astar", direction="both"))).grab()
    assert len(fits) >= 2 and all(fits)
