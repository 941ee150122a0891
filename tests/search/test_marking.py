"""Marking a class: rosters, names in paths, zips, miswritten states and Moodle's worksheet."""

import csv
import io
import zipfile
from pathlib import Path

import pytest
import xlsxwriter

from search import Graph, Method, Tiles
from search.errors import InputError
from search.exercises import Request, generate
from search.exercises.saved import SavedSet, load_set
from search.exercises.variety import shared_parts
from search.marking import submissions
from search.marking.marks import mark_class
from search.marking.moodle import Grade, filled_worksheet
from search.marking.names import NameFinder
from search.marking.roster import read_roster
from search.practice.answer_files import answer_in
from search.practice.check import check_answer

TWO = ("Alpha Placeholder", "Beta Placeholder")
SAVED = Path(__file__).parent / "saved" / "set-1"


def order_of(exercise):
    return [exercise.problem.text(exercise.trace.state(row)) for row in exercise.trace.taken.tolist()]


def set_for(tmp_path, roster, kind="graph", moves=4):
    request = Request(kind, moves, roster=tuple(roster))
    return SavedSet(tmp_path / "set", request, generate(request))


def zipped(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return path


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Alpha Placeholder\r\n\r\n Beta  Placeholder \r\n", TWO),
        ("1. Alpha Placeholder\n2. Beta Placeholder", TWO),
        ("Name\nAlpha Placeholder\nBeta Placeholder", TWO),
        ("Group 1;;\n№;П.І.Б. здобувача;Група\n1;Alpha Placeholder;Physics\n2;Beta Placeholder;Physics\n3;;", TWO),
        ("First name,Last name,Email\nAlpha,Placeholder,a@example.org\nBeta,Placeholder,b@example.org", TWO),
        ('Identifier,"Full name"\n"Participant 7","Alpha Placeholder"\n"Participant 9","Beta Placeholder"', TWO),
        ("1\tAlpha Placeholder\tK-21\n2\tBeta Placeholder\tK-21", TWO),
        ("Placeholder, Alpha\nPlaceholder, Beta", ("Placeholder, Alpha", "Placeholder, Beta")),
        ("Student 1\nStudent 2", ("Student 1", "Student 2")),
    ],
)
def test_a_roster_as_people_save_it(tmp_path, text, names):
    (tmp_path / "roster").write_text(text, "utf-8-sig")
    assert read_roster(tmp_path / "roster") == names


def test_a_roster_in_a_workbook(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "roster.xlsx") as book:
        sheet = book.add_worksheet()
        for place, row in enumerate([("Фамилия", "Имя", "Группа"), ("Пример", "Первый", 1), ("Пример", "Второй", 1)]):
            sheet.write_row(place + 2, 1, row)
    assert read_roster(tmp_path / "roster.xlsx") == ("Пример Первый", "Пример Второй")


@pytest.mark.parametrize(
    ("text", "code", "line"),
    [
        ("Alpha Placeholder\nStudent 2\nplaceholder alpha", "roster-repeat", 3),
        ("Alpha Placeholder;Physics\nBeta Placeholder;Physics", "roster-which-column", 1),
        ("Name;Group\nStudent 1;A\n;A", "roster-no-name", 3),
        ("#;Who\n1;Student 1\n2;Student 2", "roster-which-column", 1),
        ("Name\n", "roster-empty", None),
    ],
)
def test_a_doubtful_roster_is_refused(tmp_path, text, code, line):
    (tmp_path / "roster").write_text(text)
    with pytest.raises(InputError) as refusal:
        read_roster(tmp_path / "roster")
    assert (refusal.value.code, refusal.value.facts.get("line")) == (code, line)


@pytest.mark.parametrize(
    ("path", "students"),
    [
        ("Student 1_2_assignsubmission_file/answer.txt", ["Student 1"]),
        ("lab 1/student12.txt", ["Student 12"]),
        ("01 Student 12.docx", ["Student 12"]),
        ("Student 1_77_assignsubmission_file/Student 12.docx", ["Student 1"]),
        ("PLACEHOLDER_alpha.txt", ["Alpha Placeholder"]),
        ("AlphaPlaceholderJunior.txt", ["Alpha Placeholder Junior"]),
        ("Alpha Placeholder Junior/a.txt", ["Alpha Placeholder Junior"]),
        ("Пятий Приклад_5_assignsubmission_onlinetext/onlinetext.html", ["Приклад П'ятий Прикладович"]),
        ("Student 1 and Student 12.txt", ["Student 1", "Student 12"]),
        ("Student 123.txt", []),
        ("week 3/Приклад.docx", ["Приклад П'ятий Прикладович"]),
        ("ЛР2_приклад П.П/output.txt", ["Приклад П'ятий Прикладович"]),
        ("Приклад Шостий.docx", []),
        ("Приклад Ш.docx", []),
        ("Placeholder.txt", ["Alpha Placeholder", "Alpha Placeholder Junior"]),
        ("Приклад/Student 1.txt", ["Student 1"]),
    ],
)
def test_a_name_is_found_in_a_path(path, students):
    roster = ["Student 1", "Student 12", "Alpha Placeholder", "Alpha Placeholder Junior", "Приклад П'ятий Прикладович"]
    assert NameFinder(roster).find_in_path(path) == students


@pytest.mark.parametrize(("kind", "moves"), [("graph", 3), ("blocks", 3)])
def test_no_variant_accepts_the_answer_of_another(kind, moves):
    exercises = generate(Request(kind, moves, 30, 1))
    moves_made = {tuple(map(each.problem.move, each.found.states, each.found.states[1:])) for each in exercises}
    assert len(moves_made) == len({tuple(order_of(each)[:-1]) for each in exercises}) == 30
    assert shared_parts(exercises) == (0, 0)


def test_answers_that_cannot_differ_are_counted():
    assert shared_parts(generate(Request("graph", 1, 3)))[0] == 3


LINE = Graph(edges=(("S", "A", 1), ("A", "B", 1), ("B", "G", 1)), start=("S",), goal=("G",))
THREE = Tiles([[1, 2, 3], [0, 5, 6], [4, 7, 8]], [[1, 2, 3], [4, 5, 6], [7, 8, 0]])
BOARDS = "1 2 3/0 5 6/4 7 8\n1 2 3/4 5 6/0 7 8\n1 2 3/4 5 6/7 7 8\n1 2 3/4 5 6/7 8 0"


@pytest.mark.parametrize(
    ("problem", "text", "lines", "score"),
    [
        (LINE, "S\nZ\nB\nG", [2], 0.75),
        (LINE, "Z A B G", [1], 0.75),
        (LINE, "S g=0, A g=1, B g=2, Q g=3", [1], 0.75),
        (LINE, "S\nA\nZ\nB\nG", [3], 0.8),
        (LINE, "Sample Placeholder\nS\nA\nB\nG", [], 1),
        (LINE, "Step;Node;g\n1;S;0\n2;Z;1\n3;B;2\n4;G;3", [3], 0.75),
        (LINE, "Step;Node;g;OPEN\n1;S;0;Z (1)\n2;A;1;B (2)\n3;B;2;G (3)\n4;G;3;", [2], 0.875),
        (LINE, "S A B G\nSolution: S Z B G", [2], 0.75),
        (THREE, BOARDS, [3], 0.75),
        (THREE, BOARDS.replace("7 7 8", "7 8"), [3], 0.75),
        (THREE, BOARDS.replace("\n", "\n\n").replace("/", "\n"), [9], 0.75),
    ],
)
def test_a_miswritten_state_costs_its_line(problem, text, lines, score):
    verdict = check_answer(problem, Method("astar"), text, part="order")
    assert ([mistake.line for mistake in verdict.mistakes], verdict.score) == (lines, score)


def test_an_answer_that_is_mostly_miswritten_is_refused():
    with pytest.raises(InputError, match="answer-unknown-name"):
        check_answer(LINE, Method("astar"), "S X Y G", part="order")


def test_a_web_page_gives_its_lines_and_rows():
    page = "<!DOCTYPE html><html><head><title>A</title></head><body><p>S<br>\nB &gt;</p><!-- A -->"
    page += "<table><tr><td><p>1</p></td><td></td><td>Ж</td></tr></table><pre>x\ny</pre></body></html>"
    assert answer_in(page.encode()).split("\n") == ["S", " B >", "1\t\tЖ", "x", "y"]


def test_every_file_is_marked_or_listed(tmp_path, monkeypatch):
    monkeypatch.setattr(submissions, "MAX_FILE_BYTES", 10_000)
    saved = set_for(tmp_path, [f"Student {number}" for number in range(1, 7)])
    right = ["\n".join(order_of(each)) for each in saved.exercises]
    files = {
        "../../Student 1.txt": right[0],
        "Student 2/draft.txt": "S",
        "Student 2/final.txt": right[1],
        "Student 3.pdf": "%PDF-1.4",
        "Student 4.txt": " " * 20_000,
        "Student 5.txt": "",
        "answer.txt": right[5],
        "__MACOSX/._Student 6.txt": "\0",
    }
    marked = mark_class(saved, zipped(tmp_path / "all.zip", files))
    assert [mark.score for mark in marked.marks] == [1, 1, None, None, None, None]
    assert {each.path: each.reason.code for each in marked.unmarked} == {
        "Student 2/draft.txt": "marking-other-file",
        "Student 3.pdf": "answer-format",
        "Student 4.txt": "file-too-large",
        "Student 5.txt": "marking-empty",
        "answer.txt": "marking-nobody",
    }
    assert list(tmp_path.iterdir()) == [tmp_path / "all.zip"]
    monkeypatch.setattr(submissions, "MAX_FILES", 7)
    with pytest.raises(InputError, match="marking-too-much"):
        mark_class(saved, tmp_path / "all.zip")


@pytest.mark.parametrize("encoding", ["cp866", "utf-8"])
def test_a_zip_that_does_not_declare_its_names(tmp_path, encoding):
    saved, name = set_for(tmp_path, ["Пример Первый"]), "Пример Первый".encode(encoding)
    path = zipped(tmp_path / "all.zip", {"x" * len(name): " ".join(order_of(saved.exercises[0]))})
    path.write_bytes(path.read_bytes().replace(b"x" * len(name), name))
    assert mark_class(saved, path).marks[0].score == 1


@pytest.mark.parametrize("kind", ["tiles", "blocks", "table", "graph"])
def test_a_copy_is_traced_and_a_slip_is_not_taken_for_one(tmp_path, kind):
    saved = set_for(tmp_path, [f"Student {number}" for number in range(16)], kind, 5)
    for number, exercise in enumerate(saved.exercises):
        order = order_of(saved.exercises[15 - number] if number < 8 else exercise)
        if number >= 6:
            del order[-2]
        (tmp_path / f"{exercise.student}.txt").write_text("\n".join(order))
    sources = [mark.copied_from for mark in mark_class(saved, tmp_path).marks]
    assert sources == [f"Student {15 - number}" for number in range(8)] + [None] * 8


def test_a_set_saved_in_format_1_opens_with_its_changed_scores():
    saved = load_set(SAVED / "quiz")
    assert saved.request.roster == ("Student 1", "Student 2") and saved.request.seed == 5
    assert [len(each.optimum.states) for each in saved.exercises] == [4, 4]
    assert all(each.found == each.optimum for each in saved.exercises)
    marked = mark_class(saved, None)
    assert list(map(marked.score, marked.marks)) == [None, 0.5]


@pytest.mark.parametrize(
    ("headings", "maximum", "points"),
    [
        ("Identifier,Full name,Status,Grade,Maximum Grade,Online text,Feedback comments", "20.00", "15.00"),
        ("Идентификатор,Полное имя,Статус,Оценка,Максимальная оценка,Текст,Отзыв в виде комментария", "5,00", "3,75"),
    ],
)
def test_moodles_worksheet_changes_only_in_grades_and_feedback(tmp_path, headings, maximum, points):
    names = ["Placeholder Alpha", "Beta Placeholder", "Student 3", "Student 3", "Student 9"]
    rows = [[f"Participant {n}", name, "", "", maximum, "a\n  b", "old"] for n, name in enumerate(names)]
    with (tmp_path / "sheet.csv").open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows([headings.split(","), *rows])
    grades = {TWO[0]: Grade(0.75, "a < b\nc"), TWO[1]: Grade(None, "none"), "Student 3": Grade(1, "")}
    worksheet = filled_worksheet(tmp_path / "sheet.csv", grades | {"Student 4": Grade(0, "")})
    rows[0][3], rows[0][-1] = points, "a &lt; b<br>c"
    assert list(csv.reader(io.StringIO(worksheet.data.decode("utf-8-sig")))) == [headings.split(","), *rows]
    assert (worksheet.filled, worksheet.left_out) == (1, ["Student 3", "Student 4"])
    (tmp_path / "sheet.csv").write_text("Identifier,Full name,Status,Grade,Scale\n")
    with pytest.raises(InputError, match="moodle-not-a-worksheet"):
        filled_worksheet(tmp_path / "sheet.csv", grades)
