"""The Practice, Check my answer and Solve it yourself pages, played as a student would."""

import time

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QFileDialog

from explorer.classroom.check import CheckPage
from explorer.classroom.play import PlayPage
from explorer.classroom.practice.page import PracticePage
from explorer.classroom.window import PracticeWindow
from explorer.state.examples import first_example
from search.files.native import ProblemFile
from search.kinds import Blocks, Graph, TableBlocks, Tiles, Tour
from search.methods.method import Method
from tests.search.student_programs import PROGRAMS, printed

EIGHT = Tiles([[2, 8, 3], [1, 6, 4], [7, 0, 5]], [[1, 2, 3], [8, 0, 4], [7, 6, 5]])
BLOCKS = Blocks([["2", "3"], ["1"], []], [["3", "2", "1"], [], []])
SUSSMAN = TableBlocks([["A", "C"], ["B"]], [["C", "B", "A"]])
TOUR = Tour(tuple("ABCD"), ((0, 1, 5, 2), (1, 0, 2, 6), (5, 2, 0, 1), (2, 6, 1, 0)), "A")
EDGES = (("S", "B", 1), ("S", "A", 1), ("B", "A", 3), ("B", "G", 5), ("A", "G", 1.5))
FORK = Graph((), EDGES, ("S",), ("G",))
LEFT, Key = Qt.MouseButton.LeftButton, Qt.Key
PATIENCE_MS = 180_000


@pytest.fixture
def open_window(qtbot):
    windows = []

    def make(kind, problem, method=None):
        window = kind(ProblemFile(problem, method or Method()))
        windows.append(window)
        window.resize(1100, 640)
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        settle(qtbot, window)
        return window

    yield make
    for window in windows:
        window.close()


def settle(qtbot, window):
    qtbot.waitUntil(lambda: not getattr(window, "busy", window.working), timeout=PATIENCE_MS)
    window.grab()


def said(window):
    return "\n".join([window.notice.text(), *(window.mistakes.item(i).text() for i in range(window.mistakes.count()))])


def click(qtbot, window, button):
    qtbot.mouseClick(button, LEFT, pos=QPoint(8, button.height() // 2))
    settle(qtbot, window)


def pick(qtbot, window, text):
    model = window.cards.cards
    index = next(i for i in range(model.count) if window.problem.text(model.card(i).state) == text)
    qtbot.mouseClick(window.cards.viewport(), LEFT, pos=window.cards.visualRect(model.index(index)).center())
    settle(qtbot, window)


def give(qtbot, window, *answers):
    for row, answer in zip(window.form.rows, answers, strict=True):
        if row.dropped.isChecked() != (answer is None):
            qtbot.keyClick(row.dropped, Key.Key_Space)
        for entry, value in zip(row.entries.values(), (answer or "").split(), strict=False):
            entry.selectAll()
            qtbot.keyClicks(entry, value)
    click(qtbot, window, window.check_button)


def test_a_practice_run_with_mistakes_on_the_eight_puzzle(qtbot, open_window):
    window = open_window(PracticePage, EIGHT, Method("astar", "manhattan"))
    pick(qtbot, window, "2 8 3/1 6 4/7 0 5")
    assert window.shown.trace.size == 1, "the tree must not give the children away"
    give(qtbot, window, "1 6 7", "1 4", "1 6 7")
    assert window.practice.score.mistakes == 0, "an empty box is no mistake"
    give(qtbot, window, "1 6 7", "1 3 4", "2 6 8")
    assert [row.reason.text()[:17] for row in window.form.rows] == ["", "h = 1 + 2 + 1\nDis", "g is the parent's"]
    give(qtbot, window, "1 6 7", "1 4 5", "1 6 7")
    assert window.shown.trace.size == 4
    pick(qtbot, window, "2 8 3/1 6 4/0 7 5")
    assert window.notice.text() == "Not #2. Its f is 7, but OPEN holds a node with f = 5."
    pick(qtbot, window, "2 8 3/1 0 4/7 6 5")
    give(qtbot, window, "2 5 7", "2 3 5", "2 5 7", "2 5 7")
    assert "#1 on CLOSED has this state" in window.form.rows[3].reason.text()
    give(qtbot, window, "2 5 7", "2 3 5", "2 5 7", None)
    click(qtbot, window, window.ask_values)
    for state in ("2 0 3/1 8 4/7 6 5", "0 2 3/1 8 4/7 6 5", "1 2 3/0 8 4/7 6 5", "1 2 3/8 0 4/7 6 5"):
        pick(qtbot, window, state)
    assert window.notice.text() == "Solved: 5 moves, optimal."
    assert window.score.text() == "Right first time: 5 of 8 · 3 mistakes"


def test_the_hint_defines_h_and_enter_checks_from_a_field_or_a_tick(qtbot, open_window):
    window = open_window(PracticePage, EIGHT, Method("astar", "misplaced"))
    qtbot.keyClick(window.cards, Key.Key_Return)
    click(qtbot, window, window.hint_button)
    assert "tiles out of place, not counting the blank" in window.notice.text()
    click(qtbot, window, window.hint_button)
    last = window.form.rows[-1]
    qtbot.keyClick(last.dropped, Key.Key_Space)
    qtbot.keyClick(last.dropped, Key.Key_Return)
    assert last.reason.text().startswith("This child is kept.")
    qtbot.keyClick(last.dropped, Key.Key_Space)
    qtbot.keyClick(last.entries["f"], Key.Key_Enter)
    assert (window.practice.question, window.practice.known.steps) == ("node", 1)


def test_strict_ties_undo_and_resuming(qtbot, open_window):
    window = open_window(PracticePage, FORK, Method("ucs"))
    click(qtbot, window, window.any_tie)
    qtbot.keyClick(window.cards, Key.Key_Return)
    give(qtbot, window, "1", "1,0")
    pick(qtbot, window, "A")
    assert "entered OPEN first" in window.notice.text()
    pick(qtbot, window, "B")
    give(qtbot, window, None, "6")
    qtbot.keyClick(window, Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    qtbot.waitUntil(lambda: window.practice.question == "children")
    again = open_window(PracticePage, FORK, Method("ucs"))
    assert (again.question.text(), again.score.text()) == (window.question.text(), window.score.text())
    assert not again.any_tie.isChecked() and again.shown.step == 1


@pytest.mark.parametrize(
    ("problem", "method"),
    [(BLOCKS, Method("astar", "obstruction")), (SUSSMAN, Method()), (TOUR, Method("greedy")), (FORK, Method("ids"))],
)
def test_hints_alone_lead_to_the_end_and_score_nothing(qtbot, open_window, problem, method):
    window = open_window(PracticePage, problem, method)
    while window.practice.question:
        click(qtbot, window, window.hint_button)
        click(qtbot, window, window.hint_button)
        if window.practice.question == "node":
            qtbot.keyClick(window.cards, Key.Key_Return)
        else:
            click(qtbot, window, window.check_button)
    assert window.practice.known.outcome == "solved"
    assert (window.practice.score.right, window.practice.score.mistakes) == (0, 0)


def test_a_spoilt_save_begins_afresh(open_window):
    store = open_window(PracticePage, FORK, Method("ucs")).store
    store.path.write_text('{"taken": [0, 1')
    assert open_window(PracticePage, FORK, Method("ucs")).practice.search.step == 0


@pytest.mark.parametrize("kind", [PracticePage, PlayPage])
def test_a_graph_with_no_start_says_so(open_window, kind):
    window = open_window(kind, Graph((), EDGES))
    assert window.notice.tone == "bad" and "start" in window.notice.text()


@pytest.mark.parametrize(
    ("solution", "answer", "tone", "words"),
    [
        (False, "S, B, A, G", "good", "Right"),
        (False, "S B S G", "bad", "Step 3 should take A. Your node is S. It was taken at step 1"),
        (False, "S A B G", "bad", "successors come in alphabetical order"),
        (False, "S <b>", "bad", "“<b>” is not a name"),
        (True, "S A G", "good", "no solution is cheaper"),
        (True, "S B G", "info", "Move 1 is the first that no cheapest solution makes. Better: S → A."),
        (True, "S A B", "bad", "Move 2 is wrong"),
    ],
)
def test_checking_an_answer(qtbot, open_window, solution, answer, tone, words):
    window = open_window(CheckPage, FORK, Method("ucs"))
    click(qtbot, window, window.solution if solution else window.order)
    qtbot.keyClicks(window.answer, answer)
    click(qtbot, window, window.check_button)
    assert window.notice.tone == tone and words in said(window)


@pytest.mark.parametrize(
    ("problem", "solution", "answer", "words", "last_cards"),
    [
        (FORK, False, "S B G", "Its f is 6", [("3", "g 6  h 0  f 6"), ("Should be", "g 1  h 0  f 1")]),
        (EIGHT, True, "6 8 2 1 8 8 8", "at a goal already before move 6", [("5", ""), ("6", "")]),
        (EIGHT, True, "6 3", "Tile 3 is not next to the blank", [("1", ""), ("2", "")]),
        (BLOCKS, True, "2-3", "Block 3 lies on 2", [("Start", ""), ("1", "")]),
        (BLOCKS, False, "23/1/, 2/1/4", "Line 1: “2/1/4” is not a state", []),
    ],
)
def test_a_wrong_answer_is_shown_with_its_reason(qtbot, open_window, problem, solution, answer, words, last_cards):
    window = open_window(CheckPage, problem, Method("astar"))
    click(qtbot, window, window.solution if solution else window.order)
    place = window.check_button.pos()
    qtbot.keyClicks(window.answer, answer)
    click(qtbot, window, window.check_button)
    cards = list(map(window.cards.cards.card, range(window.cards.cards.count)))
    assert words in said(window)
    assert [(card.above, card.below) for card in cards[-2:]] == last_cards
    assert window.check_button.pos() == place


def test_finding_the_bug_in_a_programs_output(qtbot, open_window, tmp_path):
    path = tmp_path / "output.txt"
    path.write_text(printed(PROGRAMS["counts the blank"][3]((2, 8, 3, 1, 6, 4, 7, 0, 5))), encoding="utf-16")
    window = open_window(CheckPage, EIGHT, Method("astar"))
    qtbot.mouseClick(window.open_button, LEFT)
    dialog = window.findChild(QFileDialog)
    dialog.selectFile(str(path))
    dialog.accept()
    qtbot.waitUntil(lambda: window.mistakes.count() > 0, timeout=PATIENCE_MS)
    assert "Your h is 6 and should be 5: you are counting the blank." in window.notice.text()
    assert [mark.cursor.blockNumber() for mark in window.answer.extraSelections()] == [0, 2, 3, 4]
    second = window.mistakes.visualItemRect(window.mistakes.item(1)).center()
    qtbot.mouseClick(window.mistakes.viewport(), LEFT, pos=second)
    assert (window.answer.textCursor().blockNumber(), window.cards.currentIndex().row()) == (2, 2)
    qtbot.keyClicks(window.answer, " ")
    assert not window.answer.extraSelections() and not window.mistakes.isVisible()


def open_page(qtbot, window, text):
    next(action for action in window.menus["practice"].actions() if action.text().startswith(text)).trigger()
    page = window.findChild(PracticeWindow).page
    settle(qtbot, page)
    return page


def test_a_small_problem_is_offered_where_several_causes_fit(qtbot, window):
    window.document.replace(ProblemFile(FORK, Method("ucs")))
    page = open_page(qtbot, window, "Check my")
    qtbot.keyClicks(page.answer, "S A B G")
    click(qtbot, page, page.check_button)
    click(qtbot, page, page.small_button)
    small = page.window().page
    assert small.isVisible() and small.problem != FORK and small.method.algorithm == "ucs"
    assert open_page(qtbot, window, "Check my") is page


def test_another_method_keeps_the_answer_that_was_typed(qtbot, window):
    window.document.replace(ProblemFile(FORK, Method("ucs")))
    action = next(action for action in window.menus["practice"].actions() if action.text().startswith("Check my"))
    action.trigger()
    lesson = window.findChild(CheckPage)
    qtbot.keyClicks(lesson.answer, "S  S B")
    window.document.edit_method("", algorithm="ids")
    action.trigger()
    click(qtbot, lesson, lesson.check_button)
    assert (lesson.notice.tone, lesson.any_tie.isEnabled()) == ("good", False)


def test_a_hint_marks_only_the_cheaper_of_parallel_edges(qtbot, open_window):
    window = open_window(PlayPage, Graph((), (("S", "G", 5), ("S", "G", 2)), ("S",), ("G",)))
    click(qtbot, window, window.hint_button)
    qtbot.keyClick(window.cards, Key.Key_Return)
    settle(qtbot, window)
    assert window.notice.text() == "Solved, and no solution is better!"


def test_practice_warns_of_a_long_search(open_window):
    assert "over 40 steps" in open_window(PracticePage, EIGHT, Method("dfs")).notice.text()
    assert "over 40 steps" not in open_window(PracticePage, EIGHT, Method("astar")).notice.text()


def test_solving_tiles_by_hand(qtbot, open_window):
    window = open_window(PlayPage, EIGHT)
    canvas = window.canvas
    assert window.distance.text() == "Still to go: 5"
    qtbot.mouseClick(canvas, LEFT, pos=canvas.faces(canvas.state)[2].center().toPoint())
    qtbot.keyClick(canvas, Key.Key_Left)
    settle(qtbot, window)
    assert (window.count.text(), window.distance.text()) == ("1 move", "Still to go: 6")
    click(qtbot, window, window.hint_button)
    assert window.notice.text() == "A best move: Tile 5 right"
    click(qtbot, window, window.undo_button)
    qtbot.mouseClick(canvas, LEFT, pos=canvas.faces(canvas.state)[8].center().toPoint())
    for key in (Key.Key_Right, Key.Key_Up, Key.Key_Left):
        qtbot.keyClick(canvas, key)
    settle(qtbot, window)
    assert (window.count.text(), window.notice.text()) == ("5 moves", "Solved, and no solution is better!")


@pytest.mark.parametrize(("problem", "moves"), [(BLOCKS, 5), (SUSSMAN, 3)])
def test_dragging_blocks_where_the_hints_point(qtbot, open_window, problem, moves):
    window = open_window(PlayPage, problem)
    canvas = window.canvas
    assert not canvas.can_lift(problem.start[0][0])
    for _ in range(moves):
        click(qtbot, window, window.hint_button)
        block = problem.move(canvas.state, canvas.marked).piece
        source, target = (canvas.faces(state)[block].center().toPoint() for state in (canvas.state, canvas.marked))
        qtbot.mousePress(canvas, LEFT, pos=source)
        qtbot.mouseMove(canvas, target)
        qtbot.mouseRelease(canvas, LEFT, pos=target)
        settle(qtbot, window)
    assert window.solved


def test_walking_a_graph_from_a_chosen_start_and_a_tour(qtbot, open_window):
    window = open_window(PlayPage, Graph((), EDGES, ("S", "B"), ("G",)))
    pick(qtbot, window, "B")
    assert window.distance.text() == "Still to go: 4.5"
    pick(qtbot, window, "G")
    assert window.notice.text() == "Solved! It can also be done for 2.5 instead of 5."
    window = open_window(PlayPage, TOUR)
    pick(qtbot, window, "A C")
    assert (window.count.text(), window.distance.text()) == ("1 move, cost 5", "Still to go: 8")


def test_an_h_from_a_table_is_given_and_only_g_and_f_are_asked(qtbot, open_window):
    window = open_window(PracticePage, EIGHT, Method("astar", "pdb"))
    qtbot.keyClick(window.cards, Key.Key_Return)
    for row in window.form.rows:
        qtbot.keyClicks(row.entries["g"], "1")
        qtbot.keyClicks(row.entries["f"], str(1 + int(row.entries["h"].text())))
    qtbot.keyClick(row.entries["f"], Key.Key_Return)
    assert window.score.text() == "Right first time: 2 of 2"


def test_the_menu_opens_pages_of_one_window_and_a_typed_answer_outlasts_another_problem(qtbot, window):
    pages = [open_page(qtbot, window, text) for text in ("Practise", "Check my", "Solve it")]
    assert list(map(type, pages)) == [PracticePage, CheckPage, PlayPage]
    assert all(page.problem is window.document.problem and page.window() is pages[0].window() for page in pages)
    assert open_page(qtbot, window, "Check my") is pages[1]
    qtbot.keyClicks(pages[1].answer, "283164705")
    window.document.replace(ProblemFile(FORK))
    practice = open_page(qtbot, window, "Practise").window()
    for index, problem in enumerate((FORK, EIGHT, FORK)):
        practice.tabs.setCurrentIndex(index)
        assert practice.page.problem == problem


def test_a_node_is_taken_from_the_tree_or_the_graph_and_the_end_reviews_mistakes(qtbot, open_window):
    page = open_window(PracticePage, FORK, Method("ucs"))
    click(qtbot, page, page.ask_values)

    def click_graph(name):
        room = page.map.room
        points = (QPoint(x, y) for x in range(0, page.map.width(), 9) for y in range(0, page.map.height(), 9))
        qtbot.mouseClick(page.map, LEFT, pos=next(at for at in points if page.painter.state_at(room, at) == name))

    plain = page.map.grab().toImage()
    qtbot.waitUntil(lambda: page.tree.grab() is not None and page.tree.settled)
    qtbot.mouseClick(page.tree, LEFT, pos=page.tree.drawing().centre(0).toPoint())
    assert page.practice.known.steps == 1 and page.map.grab().toImage() != plain
    for name in "SAGBG":  # S is on CLOSED by now, so that click is no answer.
        click_graph(name)
    assert page.score.text() == "Right first time: 3 of 4 · 1 mistake"
    click(qtbot, page, page.review_button)
    assert (page.review.count(), page.shown.selection) == (1, 1)
    assert page.review.item(0).text().splitlines() == [
        "Step 3: the node to take was #2 B (g = 1, f = 1).",
        "✗ Not #4 G. Its f is 2.5, but OPEN holds a node with f = 1.",
    ]


@pytest.mark.parametrize("kind", ["tiles", "blocks", "graph"])
def test_the_end_offers_another_problem_for_the_same_method(qtbot, window, kind):
    file = first_example(kind)
    window.document.replace(file)
    page = open_page(qtbot, window, "Practise")
    practice = page.window()
    click(qtbot, page, page.ask_values)
    while page.practice.question:
        page.cards.picked.emit(sorted(page.practice.search.open_rows()).index(page.practice.search.expected()))
    assert not page.review_button.isVisible()
    qtbot.mouseClick(page.another_button, LEFT)
    qtbot.waitUntil(lambda: practice.page is not page, timeout=PATIENCE_MS)
    settle(qtbot, practice.page)
    assert practice.page.problem != file.problem and practice.page.problem.kind == kind
    assert (practice.page.method, practice.page.practice.question) == (file.method, "node")


def test_a_slow_distance_shows_progress_and_can_be_cancelled(qtbot, open_window, monkeypatch):
    def endless(problem, state, progress):
        while True:
            progress(0.5)
            time.sleep(0.01)

    window = open_window(PlayPage, EIGHT)
    with monkeypatch.context() as patch:
        patch.setattr("explorer.classroom.play.way_to_goal", endless)
        qtbot.keyClick(window.canvas, Key.Key_Left)
        qtbot.waitUntil(window.job_bar.isVisible)
        qtbot.mouseClick(window.job_bar.cancel_button, LEFT)
    assert not window.busy and not window.job_bar.isVisible()
    click(qtbot, window, window.hint_button)
    assert window.notice.text().startswith("A best move")
