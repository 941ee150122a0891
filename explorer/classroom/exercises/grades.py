"""A marked class as files: the grade sheet, Moodle's worksheet and each student's feedback."""

from pathlib import Path
from typing import Any

from explorer.classroom.exercises.files import student_file
from explorer.documents.tables import as_csv, as_xlsx
from explorer.i18n import tr
from explorer.wording import marks as words
from explorer.wording.errors import describe
from search.files.atomic import write_file
from search.marking.marks import MarkedClass
from search.marking.moodle import Grade, filled_worksheet

GRADE_FORMATS = {"Excel": "xlsx", "CSV": "csv"}


def grade_rows(marked: MarkedClass) -> list[list[Any]]:
    """The headings, then a row for each student."""
    rows: list[list[Any]] = [
        [
            *(tr("Student"), tr("Exercise"), tr("Score, %"), tr("First mistake"), tr("Cause")),
            *(tr("Fits the variant of"), tr("Checker's score, %"), tr("File")),
        ]
    ]
    for mark in marked.marks:
        found = words.first_mistake(mark), words.cause_names(mark), mark.copied_from or ""
        scores = words.percent(marked.score(mark)), words.percent(mark.score)
        rows.append([mark.student, mark.number, scores[0], *found, scores[1], mark.path])
    return rows


def save_grades(marked: MarkedClass, path: Path) -> None:
    """A workbook also has the commonest mistakes and the files that were not marked."""
    unmarked = [(each.path, each.student, describe(each.reason)) for each in marked.unmarked]
    sheets: dict[str, Any] = {
        tr("Grades"): grade_rows(marked),
        tr("Commonest mistakes"): [(tr("Mistake"), tr("Students")), *words.commonest_mistakes(marked)],
        tr("Files not marked"): [(tr("File"), tr("Student"), tr("Why")), *unmarked],
    }
    write_file(path, as_csv(sheets[tr("Grades")]) if path.suffix.lower() == ".csv" else as_xlsx(sheets))


def fill_worksheet(marked: MarkedClass, path: Path) -> str:
    """Writes a copy beside it, and says what came of that."""
    grades = {mark.student: Grade(marked.score(mark), words.feedback(marked, mark)) for mark in marked.marks}
    worksheet, copy = filled_worksheet(path, grades), path.with_name(f"{path.stem}-filled.csv")
    write_file(copy, worksheet.data)
    return words.worksheet_text(worksheet, copy)


def write_feedback(marked: MarkedClass, folder: Path) -> None:
    """A text file for each student. It ends with the answer as it was read, since the findings cite its lines."""
    folder.mkdir(parents=True, exist_ok=True)
    exercises = [mark.exercise for mark in marked.marks]
    for mark in marked.marks:
        parts = [mark.student, words.feedback(marked, mark)]
        parts += ["", tr("Your answer, as it was read"), numbered(mark.text)] if mark.text and mark.score != 1 else []
        data = "\n".join([*parts, ""]).encode("utf-8-sig", errors="replace")
        write_file(folder / student_file(mark.number, exercises, "txt"), data)


def numbered(text: str) -> str:
    return "\n".join(f"{number:>3}│ {line}" for number, line in enumerate(text.replace("\t", " | ").splitlines(), 1))
