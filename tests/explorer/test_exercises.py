"""Exercises on the command line and in the window."""

import base64
import re
import shutil
import subprocess
from xml.etree import ElementTree

import docx
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox

from explorer.classroom.check import CheckPage
from explorer.classroom.exercises.dialog import show_exercises
from explorer.cli import main
from search.files import read
from search.methods.method import PRESETS, Method
from search.run import solve

PATIENCE_MS = 180_000


@pytest.fixture
def tmp_path(tmp_path):
    """The key goes beside it."""
    return tmp_path / "set"


def key_of(folder):
    return folder.with_name(f"{folder.name}-key")


def pictures_in(page):
    return [base64.b64decode(data).decode() for data in re.findall('base64,([^"]+)', page)]


def generate(folder, options):
    return main(["generate", "--out", str(folder), *options.split()])


def contents(folder):
    return {path.name: path.read_bytes() for path in [*folder.iterdir(), *key_of(folder).iterdir()]}


@pytest.mark.parametrize("kind", ["tiles", "blocks", "table", "graph"])
def test_a_set_has_problem_files_pictures_and_a_separate_key(qapp, tmp_path, kind):
    assert generate(tmp_path, f"--kind {kind} --moves 5 --count 3 --seed 7") == 0
    solutions = [solve(read(path).problem, Method("ucs")).solution for path in sorted(tmp_path.glob("*.json"))]
    assert [len(solution.states) - 1 for solution in solutions] == [5] * 3
    sheet, key = (path.read_text("utf-8") for path in (tmp_path / "worksheet.html", key_of(tmp_path) / "answers.html"))
    assert len(set(pictures_in(sheet))) == 3
    pages = re.findall("<section>.*?</section>", (tmp_path / "variants.html").read_text("utf-8"), re.DOTALL)
    for page, picture in zip(pages, pictures_in(sheet), strict=True):
        assert [picture] == pictures_in(page) and "Name and group" in page and "Put the start on OPEN" in page
    assert len({page.count("<tr>") for page in pages}) == 1, "the room for steps must give nothing away"
    assert "5 moves" not in sheet + "".join(pages)
    assert key.count("5 moves") == 3


@pytest.mark.parametrize("options", ["--moves 4", "--moves 1 --size 26", "--moves 20", "--moves 8 --size 26"])
def test_a_graph_on_paper_shows_every_cost_and_h(qapp, tmp_path, options):
    assert generate(tmp_path, f"--kind graph --count 4 {options}") == 0
    pictures = pictures_in((tmp_path / "worksheet.html").read_text("utf-8"))
    for path, picture in zip(sorted(tmp_path.glob("*.json")), pictures, strict=True):
        graph = read(path).problem
        texts = [text.text.strip() for text in ElementTree.fromstring(picture).iterfind(".//{*}text")]
        wanted = [*graph.nodes, *(str(cost) for *_, cost in graph.edges), *(f"h={h}" for h in graph.h.values())]
        assert sorted(text for text in texts if text not in ("start", "goal")) == sorted(wanted)


@pytest.mark.parametrize(
    ("options", "rule"),
    [
        ("--kind tiles --preset russell-norvig", "the blank goes down, left, right, up"),
        ("--kind tiles --heuristic linear-conflict", "plus 2 for each of the fewest tiles"),
        ("--kind table --heuristic best", "must move twice"),
        ("--kind graph --direction both", "every h counts as 0"),
    ],
)
def test_the_worksheet_gives_every_rule_that_the_key_depends_on(qapp, tmp_path, options, rule):
    assert generate(tmp_path, f"{options} --moves 3") == 0
    assert rule in (tmp_path / "worksheet.html").read_text("utf-8")


def test_a_seed_repeats_and_another_set_is_replaced_only_on_request(qapp, tmp_path, capsys):
    options = "--kind graph --moves 3 --count 3 --seed 1"
    assert generate(tmp_path, options) == 0
    (tmp_path / "notes.json").write_text("{}")
    first = contents(tmp_path)
    assert generate(tmp_path, options) == 0
    assert generate(tmp_path, options + " --seed 2") == 2
    assert "another set" in capsys.readouterr().err
    assert contents(tmp_path) == first
    assert generate(tmp_path, options + " --count 1 --overwrite") == 0
    sheets = {f"{name}.{suffix}" for name in ("worksheet", "variants") for suffix in ("html", "pdf", "docx")}
    assert {path.name for path in tmp_path.iterdir()} == {"exercise-01.json", "notes.json", *sheets}
    assert {path.name for path in key_of(tmp_path).iterdir()} == {
        "answers.html",
        "answers.pdf",
        "answers.docx",
        "set.json",
    }


def test_a_key_never_stays_among_the_students_files(qapp, tmp_path, monkeypatch):
    options = "--kind tiles --moves 3"
    tmp_path.mkdir()
    monkeypatch.chdir(tmp_path)
    assert generate(".", options) == 0
    (key_of(tmp_path) / "answers.html").rename(tmp_path / "answers.html")
    assert generate(".", options) == 2
    assert generate(".", f"{options} --overwrite") == 0
    assert not list(tmp_path.glob("answers*")) and (key_of(tmp_path) / "answers.html").exists()


def test_the_key_of_another_set_is_kept_though_its_folder_is_gone(qapp, tmp_path):
    assert generate(tmp_path, "--kind tiles --moves 3") == 0
    shutil.rmtree(tmp_path)
    assert generate(tmp_path, "--kind tiles --moves 4") == 2
    assert "3 moves" in (key_of(tmp_path) / "answers.html").read_text("utf-8")


@pytest.mark.parametrize("options", ["--kind graph", "--kind tiles", "--kind blocks --algorithm greedy"])
def test_the_table_to_fill_in_has_the_columns_of_the_key(qapp, tmp_path, options):
    assert generate(tmp_path, f"{options} --moves 3 --count 2") == 0
    exam, key = docx.Document(tmp_path / "variants.docx"), docx.Document(key_of(tmp_path) / "answers.docx")
    blank, worked = ([[cell.text for cell in row.cells] for row in each.tables[-1].rows] for each in (exam, key))
    assert blank[0] == worked[0] and len(blank) > len(worked)
    assert not any(cell for row in blank[1:] for cell in row[1:])


def printed_pages(path):
    text = subprocess.run(["pdftotext", "-layout", path, "-"], capture_output=True, encoding="utf-8", check=True).stdout
    return text.split("\f")[:-1]


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs pdftotext")
@pytest.mark.parametrize("kind", ["tiles", "blocks", "graph"])
def test_the_pdfs_give_each_variant_a_page_and_the_key_every_step(qapp, tmp_path, kind):
    assert generate(tmp_path, f"--kind {kind} --moves 6 --count 12") == 0
    sheet, variants, key = map(
        printed_pages, (tmp_path / "worksheet.pdf", tmp_path / "variants.pdf", key_of(tmp_path) / "answers.pdf")
    )
    titles = [f"Exercise {number}" for number in range(1, 13)]
    assert [page.split("\n")[0].strip() for page in variants] == titles
    assert all("Put the start on OPEN" in page and "Solution:" in page and "6 moves" not in page for page in variants)
    assert re.findall(r"Exercise \d+", "".join(sheet)) == titles
    assert all(page.count("Exercise") == page.count("Answer:") for page in sheet)
    assert "".join(key).count("6 moves") == 12
    letters = "".join("".join(key).split())
    for path in tmp_path.glob("*.json"):
        trace = solve(read(path).problem, read(path).method)
        for step, row in enumerate(trace.taken.tolist(), 1):
            cells = f"{step}{trace.problem.text(trace.state(row))}{trace.depth[row] if kind != 'graph' else ''}"
            assert cells.replace(" ", "") in letters


def test_a_set_repeats_to_the_byte_and_a_pdf_that_may_be_the_users_own_is_kept(qapp, tmp_path):
    options, first, second = "--kind tiles --moves 3", tmp_path / "a", tmp_path / "b"
    assert generate(first, options) == generate(second, options) == 0
    assert contents(first) == contents(second) and b"Date" not in contents(first)["answers.pdf"]
    (key_of(first) / "answers.pdf").write_bytes(b"annotated")
    assert generate(first, options) == 0
    (key_of(first) / "set.json").unlink()
    assert generate(first, options) == 2
    assert (key_of(first) / "answers.pdf").read_bytes() == b"annotated"
    assert generate(first, f"{options} --overwrite") == 0
    assert contents(first) == contents(second)


def test_an_impossible_request_says_why_and_writes_nothing(tmp_path, capsys):
    assert generate(tmp_path / "out", "--kind tiles --size 2x3 --moves 22") == 2
    assert "the most is 21" in capsys.readouterr().err
    assert not tmp_path.exists()


def test_the_window_follows_its_form_saves_and_opens(qtbot, window, tmp_path, monkeypatch):
    dialog = show_exercises(window).make
    form = dialog.form
    qtbot.keyClicks(form.kind, "Gra")
    qtbot.keyClick(form.twist, Qt.Key.Key_Down)
    assert not dialog.save_button.isEnabled()
    qtbot.waitUntil(lambda: len(dialog.exercises) == 10, timeout=PATIENCE_MS)
    assert all(each.problem.kind == "graph" and each.reopened for each in dialog.exercises)

    tmp_path.mkdir()
    (tmp_path / "exercise-99.json").write_text("{}")
    monkeypatch.setattr(QMessageBox, "question", lambda *_: QMessageBox.StandardButton.Yes)
    qtbot.mouseClick(dialog.save_button, Qt.MouseButton.LeftButton)
    chooser = dialog.findChild(QFileDialog)
    chooser.fileSelected.emit(str(tmp_path))
    chooser.reject()
    qtbot.waitUntil(dialog.sheet_buttons[0].isVisible, timeout=PATIENCE_MS)
    assert [read(path).problem for path in sorted(tmp_path.glob("*.json"))] == [
        each.problem for each in dialog.exercises
    ]

    assert str(key_of(tmp_path)) in dialog.notice.text()
    opened = []
    monkeypatch.setattr("explorer.classroom.exercises.make_page.open_outside", opened.append)
    assert not list(tmp_path.parent.rglob("*.pdf")), "a sheet is written only when it is asked for"
    dialog.sheet_buttons[-1].menu().actions()[0].trigger()
    qtbot.waitUntil(lambda: bool(opened), timeout=PATIENCE_MS)
    assert opened == [key_of(tmp_path) / "answers.pdf"] and opened[0].exists()

    qtbot.keyClick(dialog.list, Qt.Key.Key_Down)
    qtbot.mouseClick(dialog.open_button, Qt.MouseButton.LeftButton)
    assert window.document.problem == dialog.exercises[1].problem

    qtbot.mouseClick(dialog.check_button, Qt.MouseButton.LeftButton)
    assert window.findChild(CheckPage).problem == dialog.exercises[1].problem

    window.document.edit_method("", conventions=PRESETS["course"])
    assert dialog.exercises, "a saved set stays until the form is changed"
    qtbot.keyClick(form.seed, Qt.Key.Key_Up)
    qtbot.waitUntil(lambda: len(dialog.exercises) == 10, timeout=PATIENCE_MS)
    assert dialog.exercises[0].method.conventions == PRESETS["course"]

    qtbot.keyClick(form.algorithm, Qt.Key.Key_Down)
    qtbot.waitUntil(lambda: dialog.notice.tone == "bad", timeout=PATIENCE_MS)
    assert "bfs" in dialog.notice.text()
    assert not dialog.save_button.isEnabled()
    dialog.window().close()
