"""What takes the middle of the window, and when it gives it back."""

import re

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication

from explorer.editors.enlarge import EnlargeButton
from search import Method, solve
from search.kinds import KINDS

LEFT = Qt.MouseButton.LeftButton


def test_all_nodes_of_the_opening_example_show_at_every_step(window, user):
    lists, trace = window.workspace.lists, user.finish(window)
    for step in range(trace.steps + 1):
        window.run.seek(step)
        user.qtbot.wait(1)
        tables = (lists.open[0], lists.closed[0])
        assert sum(table.nodes.count for table in tables) == trace.size_at(step)
        for table in tables:
            cells = (table.visualRect(table.nodes.index_of(place)) for place in range(table.nodes.count))
            assert all(table.viewport().rect().contains(cell) for cell in cells)


def test_arrows_run_through_packed_states_in_their_order(window, user):
    trace, table = user.finish(window), window.workspace.lists.open[0]
    assert table.nodes.columnCount() > 1
    user.press(window, "Ctrl+Shift+O")
    seen = [window.run.selection]
    for _ in range(table.nodes.count):
        user.press(window, "Right")
        seen.append(window.run.selection)
    rows = trace.open_rows(trace.steps).tolist()
    assert seen == [*rows, rows[-1]]
    user.press(window, "Shift+F2")
    assert table.nodes.columnCount() == 1


@pytest.mark.parametrize("way_back", ["Esc", "Shift+F10", "Shift+F8"])
def test_the_playback_takes_the_stage_and_folds_away(window, user, way_back):
    workspace, playback = window.workspace, window.workspace.playback
    user.finish(window)
    user.qtbot.wait(1)
    button = playback.play_button.mapTo(window, QPoint())
    assert playback.height() < 50 and workspace.tree.isVisible()
    user.click(playback.play_button)
    user.qtbot.wait(1)
    assert playback.scene.height() > window.height() / 2 and not workspace.tree.isVisible()
    assert playback.play_button.mapTo(window, QPoint()) == button
    user.press(window, way_back)
    assert workspace.tree.hasFocus() and not playback.playing and not playback.scene.isVisible()


def test_finding_a_node_brings_the_tree_back(window, user):
    user.finish(window)
    for key in ("Alt+T", "F8", "Ctrl+G", "5", "Return"):
        user.press(window, key)
    assert window.workspace.tree.isVisible() and window.run.selection == 4


def test_an_enlarged_puzzle_folds_away_at_the_first_step(window, user):
    workspace = window.workspace
    before = workspace.editor.size()
    user.click(workspace.editor.findChild(EnlargeButton))
    user.qtbot.wait(1)
    assert workspace.editor.width() > 3 * before.width() and not workspace.tree.isVisible()
    user.press(window, "F10")
    user.wait(workspace.tree.isVisible)
    user.qtbot.wait(1)
    assert workspace.editor.size() == before


def test_an_enlarged_graph_shows_the_search_and_the_order_is_not_closed(window, user):
    workspace = window.workspace
    user.open_example(window, "reopening")
    user.press(window, "Alt+W")
    user.finish(window)
    assert workspace.editor.width() > window.width() / 2
    user.press(window, "Alt+T")
    steps, table = workspace.steps, workspace.steps.table
    user.wait(lambda: table.rowCount() == 6)
    user.press(window, "Alt+C")
    assert steps.order.text() == QGuiApplication.clipboard().text() == "A → C → B → C → D"
    assert table.item(3, table.columnCount() - 2).text().split() == ["C", "(6),", "D", "(10)"]
    user.qtbot.mouseClick(table.viewport(), LEFT, pos=table.visualItemRect(table.item(2, 1)).center())
    assert (window.run.step, steps.order.text()) == (2, "A → C")


def test_the_step_table_follows_the_cursor_through_a_long_search(window, user):
    user.open_example(window, "hardest-eight")
    window.document.edit("", method=Method("ucs", max_nodes=1000))
    trace, table = user.finish(window), window.workspace.steps.table

    def selected_step():
        return table.selectedItems() and int(table.selectedItems()[0].text())

    user.press(window, "Alt+T")
    user.wait(lambda: selected_step() == trace.steps > 400)
    window.run.seek(250)
    user.wait(lambda: selected_step() == 250)
    user.qtbot.mouseClick(table.viewport(), LEFT, pos=table.visualItemRect(table.selectedItems()[0]).center())
    user.press(window, "Ctrl+Home")
    user.wait(lambda: selected_step() == window.run.step == 150 and table.item(0, 0).text() == "50")
    user.press(window, "Up")
    assert window.run.step == 149


def test_the_step_table_on_screen_has_three_decimals(window, user):
    user.open_example(window, "diagonals")
    trace, table = user.finish(window), window.workspace.steps.table
    user.press(window, "Alt+T")
    user.wait(lambda: table.rowCount() == trace.steps + 1)
    text = " ".join(table.item(2, column).text() for column in range(table.columnCount()))
    assert max(map(len, re.findall(r"\.(\d+)", text))) == 3


def test_a_long_run_offers_a_stronger_heuristic_and_its_end(window, user):
    pace = window.workspace.pace
    user.open_example(window, "hardest-eight")
    window.document.edit("", method=Method("astar", "misplaced"))
    user.press(window, "F5")
    user.wait(pace.isVisible)
    assert "over 2,000 steps" in pace.text()
    user.click(pace.buttons[1])
    assert window.document.method.heuristic == "linear-conflict"
    user.wait(pace.isVisible)
    (finish,) = pace.buttons
    user.click(finish)
    user.wait(lambda: window.run.finished)
    assert not pace.isVisible()


def test_the_forecast_counts_the_steps_of_the_search(window, user):
    problem = window.document.problem.starting_at(((0, 8, 3), (2, 6, 4), (1, 7, 5)))
    window.document.edit("", problem=problem, method=Method("ucs"))
    window.run.set_speed(1)
    user.press(window, "F5")
    user.wait(window.workspace.pace.isVisible)
    assert f"ends at step {solve(problem, Method('ucs')).steps:,}." in window.workspace.pace.text()


def test_an_unsolvable_board_offers_its_swap_and_moves_nothing(window, user):
    user.open_example(window, "unsolvable")
    user.qtbot.wait(1)
    editor = window.workspace.editor
    board = editor.canvases["start"].geometry()
    assert editor.badge.button.text() == "Swap 7 and 8" and "parity" in window.workspace.ending.text()
    user.click(editor.badge.button)
    user.qtbot.wait(1)
    assert window.document.problem.start == ((1, 2, 3), (4, 5, 6), (7, 8, 0))
    assert editor.canvases["start"].geometry() == board and not editor.badge.button.isVisible()


def test_every_kind_can_be_chosen_at_1024_pixels_in_russian(start_application, user):
    application = start_application()
    old = application.window
    old.appearance.languages["ru"].trigger()
    user.wait(lambda: application.window is not old)
    window = application.window
    window.showNormal()
    window.resize(1024, 768)
    for kind in KINDS:
        user.choose(window.toolbar.kind, kind)
        user.finish(window)
        user.qtbot.wait(20)
        assert (window.document.problem.kind, window.width()) == (kind, 1024)
        assert window.toolbar.kind.isVisible() and window.minimumSizeHint().width() <= 1024


def test_ties_and_move_order_are_one_click_away(window):
    options = window.toolbar.show_options()
    assert options.conventions["ties"].isVisible() and options.conventions["successor_order"].isVisible()
    options.close()
