"""A class, from its roster to its grade sheet, on the command line and in the window."""

import json
import zipfile

import docx
import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QFileDialog
from python_calamine import CalamineWorkbook

from explorer.classroom.exercises.dialog import show_exercises
from explorer.cli import main
from search.files import read
from search.run import solve

PATIENCE_MS = 180_000
ROSTER = ["Student 1", "Student 2", "Student 3", "Student 4", "=Student 5"]


def generate(tmp_path, options, roster=ROSTER):
    (tmp_path / "roster.txt").write_text("\n".join(roster))
    files = ["--roster", str(tmp_path / "roster.txt"), "--out", str(tmp_path / "set")]
    assert main(["generate", *files, *options.split()]) == 0


def steps_of(path):
    """Each node taken, with g, h and f."""
    file = read(path)
    trace = solve(file.problem, file.method)
    return [(file.problem.text(trace.state(row)), trace.g(row), trace.h(row), trace.f(row)) for row in trace.taken]


def hand_in(tmp_path):
    """Right, with one wrong h, copied from the first, missing, and right as online text."""
    steps = [steps_of(path) for path in sorted((tmp_path / "set").glob("*.json"))]
    steps[1][2] = (*steps[1][2][:2], 99, steps[1][2][3])
    texts = ["\n".join("{} g={:g} h={:g} f={:g}".format(*step) for step in each) for each in steps]
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        for number, text in ((1, texts[0]), (2, texts[1]), (3, texts[0]), (77, texts[3])):
            archive.writestr(f"Student {number}_{number + 1}_assignsubmission_file/answer.txt", text)
        page = "<!DOCTYPE html><html><body><p>" + texts[4].replace("\n", "</p><p>") + "</p></body></html>"
        archive.writestr("Student 5_6_assignsubmission_onlinetext/onlinetext.html", page)
    return tmp_path / "all.zip", round(1 - 0.5 / len(steps[1]), 3)


def sheet_rows(path):
    return CalamineWorkbook.from_path(path).get_sheet_by_index(0, load_merged_cells=False).to_python()


def test_mark_prints_a_line_for_each_name_and_saves_the_grades(qapp, tmp_path, capsys):
    generate(tmp_path, "--kind tiles --moves 6 --sheets html")
    pages = (tmp_path / "set" / "variants.html").read_text("utf-8").split("<section>")[1:]
    titles = [read(path).title for path in sorted((tmp_path / "set").glob("*.json"))]
    assert all(name in page and name in title for name, page, title in zip(ROSTER, pages, titles, strict=True))
    (answers, slipped), _ = hand_in(tmp_path), capsys.readouterr()
    mark = ["mark", str(tmp_path / "set"), str(answers), "--feedback", str(tmp_path / "feedback")]
    assert main([*mark, "--json", "--to", str(tmp_path / "grades.xlsx")]) == 0
    out, err = capsys.readouterr()
    lines = list(map(json.loads, out.splitlines()))
    assert [(line["student"], line["exercise"]) for line in lines] == list(zip(ROSTER, range(1, 6), strict=True))
    assert [line["copied_from"] for line in lines] == [None, None, "Student 1", None, None]
    assert [lines[place]["score"] for place in (0, 1, 3, 4)] == [1, slipped, None, 1] and "Student 77" in err
    rows = sheet_rows(tmp_path / "grades.xlsx")[1:]
    assert [row[0] for row in rows] == ROSTER and [rows[0][2], rows[1][3], rows[3][2]] == [100, "Step 3: Wrong h", ""]
    assert "Your h is 99" in (tmp_path / "feedback" / "02 Student 2.txt").read_text("utf-8")
    assert "Student 1" not in (tmp_path / "feedback" / "03 Student 3.txt").read_text("utf-8")
    assert main([*mark, "--to", str(tmp_path / "grades.csv")]) == 0
    assert "Marked: 4 of 5" in capsys.readouterr().out
    assert '"\'=Student 5"' in (tmp_path / "grades.csv").read_text("utf-8")


@pytest.mark.parametrize("options", ["--kind graph --moves 3", "--kind blocks --moves 3", "--kind tiles --moves 18"])
def test_a_students_own_word_file_is_read_once_it_is_filled_in(qapp, tmp_path, capsys, options):
    """The long table of the tiles stands in two halves."""
    generate(tmp_path, f"{options} --expansions 3-22 --sheets each", ROSTER[:2])
    folder, problem = tmp_path / "set" / "variants", tmp_path / "set" / "exercise-01.json"
    sheet = docx.Document(folder / "01 Student 1.docx")
    halves = [inner for cell in sheet.tables[-1].rows[0].cells for inner in cell.tables]
    assert bool(halves) == ("tiles" in options)
    rows = [row for table in halves or sheet.tables[-1:] for row in table.rows[1:]]
    for row, (state, *values) in zip(rows, steps_of(problem), strict=False):
        for cell, text in zip(row.cells[1:], [state, *map("{:g}".format, values)], strict=False):
            cell.text = text
    check = ["check", str(problem), "--answer", str(folder / "01 Student 1.docx")]
    sheet.save(check[-1])
    assert main(check) == 1 and "75 %" in capsys.readouterr().out
    path = solve(read(problem).problem, read(problem).method)
    sheet.paragraphs[-1].add_run(" → ".join(map(path.problem.text, path.solution.states)))
    sheet.save(check[-1])
    assert main(check) == 0 and "not checked" not in capsys.readouterr().out
    assert main(["mark", str(tmp_path / "set"), str(folder), "--json"]) == 0
    out, err = capsys.readouterr()
    assert [json.loads(line)["score"] for line in out.splitlines()] == [1, None] and "no answer in it" in err


def drop(widget, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path))])
    facts = Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    for event in (QDragEnterEvent, QDropEvent):
        QApplication.sendEvent(widget, event(QPointF(5, 5), *facts))


def choose(qtbot, button, path):
    qtbot.mouseClick(button, Qt.MouseButton.LeftButton)
    dialog = next(each for each in button.window().findChildren(QFileDialog) if each.isVisible())
    dialog.fileSelected.emit(str(path))
    dialog.reject()


def test_the_window_goes_from_a_roster_to_grades_and_keeps_a_changed_score(qtbot, window, tmp_path):
    (tmp_path / "roster.txt").write_text("\n".join(ROSTER))
    dialog = show_exercises(window)
    make, page = dialog.make, dialog.mark
    drop(make, tmp_path / "roster.txt")
    qtbot.waitUntil(lambda: [each.student for each in make.exercises] == ROSTER, timeout=PATIENCE_MS)
    choose(qtbot, make.save_button, tmp_path / "set")
    qtbot.waitUntil(lambda: page.marked is not None, timeout=PATIENCE_MS)
    answers, slipped = hand_in(tmp_path)
    dialog.tabs.setCurrentWidget(page)
    drop(page, answers)
    qtbot.waitUntil(lambda: "Marked: 4 of 5" in page.notice.text(), timeout=PATIENCE_MS)
    assert [each.path[:10] for each in page.unmarked.results.rows] == ["Student 77"]
    assert sorted(page.mistakes.results.rows) == [("Another variant's answer", 1), ("Wrong h", 1)]

    second = page.students.visualRect(page.students.results.index(1, 0)).center()
    qtbot.mouseClick(page.students.viewport(), Qt.MouseButton.LeftButton, pos=second)
    run, steps = page.pane.run, steps_of(tmp_path / "set" / "exercise-02.json")
    qtbot.waitUntil(lambda: run.selection is not None, timeout=PATIENCE_MS)
    assert (run.step, run.problem.text(run.trace.state(run.selection))) == (3, steps[2][0])
    assert page.pane.score.value() == pytest.approx(100 * slipped)
    page.pane.score.selectAll()
    qtbot.keyClicks(page.pane.score, "80")
    choose(qtbot, page.save_button, tmp_path / "grades.xlsx")
    qtbot.waitUntil(lambda: "grades.xlsx" in page.notice.text(), timeout=PATIENCE_MS)
    assert sheet_rows(tmp_path / "grades.xlsx")[2][2] == 80
    problems = [each.problem for each in make.exercises]
    dialog.close()

    dialog = show_exercises(window, marking=True)
    page = dialog.mark
    qtbot.waitUntil(lambda: "Marked: 4 of 5" in page.notice.text(), timeout=PATIENCE_MS)
    dialog.tabs.setCurrentWidget(dialog.make)
    assert [each.problem for each in dialog.make.exercises] == problems
    assert dialog.make.form.request().roster == tuple(ROSTER)
    dialog.tabs.setCurrentWidget(page)
    qtbot.keyClick(page.students, Qt.Key.Key_Down)
    assert page.pane.score.value() == 80
    qtbot.mouseClick(page.pane.reset_button, Qt.MouseButton.LeftButton)
    assert page.marked.score(page.pane.mark) == slipped
    dialog.close()
