from dataclasses import replace

from PySide6.QtCore import Qt

from explorer.classroom.exercises.form import RequestForm
from search import Conventions, Graph, Method

# The one way to the goal is through the start's third-best child.
EDGES = (("S", "A", 1), ("S", "B", 1), ("S", "C", 1), ("C", "G", 1))
HIDDEN = Graph((), EDGES, ("S",), ("G",), {"S": 4, "A": 1, "B": 2, "C": 3}, True)


def test_the_depth_limit_comes_and_goes_with_its_entry(window, user, qtbot):
    toolbar = window.toolbar
    user.choose(toolbar.algorithm, "depth-limited")
    qtbot.keyClick(toolbar.number, Qt.Key.Key_Up)
    assert (window.document.method.algorithm, window.document.method.depth_limit) == ("dfs", 6)
    user.choose(toolbar.algorithm, "dfs")
    assert window.document.method.depth_limit is None and not toolbar.number.isVisible()
    user.press(window, "Ctrl+Z")
    assert (toolbar.algorithm.value, toolbar.number.text()) == ("depth-limited", "limit 6")


def test_a_stuck_search_offers_a_wider_one(window, user):
    window.document.edit("", problem=HIDDEN, method=Method("hill-climbing"))
    assert user.finish(window).outcome == "stuck"
    for width, outcome in ((2, "stuck"), (4, "solved")):
        user.press(window, "Ctrl+Return")
        user.wait(lambda: window.run.finished)
        assert (window.run.trace.outcome, window.toolbar.number.text()) == (outcome, f"width {width}")


def test_exercises_take_the_number_beside_their_method(qtbot):
    form = RequestForm("graph", Conventions())
    qtbot.addWidget(form)
    qtbot.keyClicks(form.algorithm, "Beam")
    qtbot.keyClick(form.number, Qt.Key.Key_Up)
    assert form.request().method == Method("beam", width=3)
    form.set_request(replace(form.request(), method=Method("dfs", depth_limit=4)))
    assert (form.algorithm.currentText(), form.request().method.depth_limit) == ("Depth-limited search", 4)
