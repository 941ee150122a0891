"""`puzzle-explorer mark`: a class's answers to a set that was made for its roster."""

import argparse
import json
import sys
from pathlib import Path

from explorer.cli import DONE
from explorer.i18n import tr
from explorer.wording.errors import describe


def _grade_sheet(text: str) -> Path:
    if Path(text).suffix.lower() not in (".xlsx", ".csv"):
        raise argparse.ArgumentTypeError(tr("grades are saved as .xlsx or .csv"))
    return Path(text)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("folder", type=Path, metavar="FOLDER", help=tr("a set from generate --roster, with FOLDER-key beside it"))
    add("answers", type=Path, metavar="ANSWERS", help=tr("a folder or a zip; each file's path holds a student's name"))
    add("--to", type=_grade_sheet, metavar="GRADES", help=tr("save the grades as .xlsx or .csv"))
    add("--moodle", type=Path, metavar="FILE", help=tr("fill in a copy of Moodle's grading worksheet"))
    add("--feedback", type=Path, metavar="FOLDER", help=tr("write a file of feedback for each student"))
    add("--json", action="store_true", help=tr("print a line of JSON for each student"))


def run(args: argparse.Namespace) -> int:
    from explorer.classroom.exercises import grades
    from explorer.documents.model import Table
    from explorer.documents.tables import as_text
    from explorer.wording import marks as words
    from search.exercises.saved import load_set
    from search.marking.marks import mark_class

    marked = mark_class(load_set(args.folder), args.answers)
    remarks = [f"{each.path!r}: {describe(each.reason)}" for each in marked.unmarked]
    if args.moodle:
        remarks.append(grades.fill_worksheet(marked, args.moodle))
    if args.to:
        grades.save_grades(marked, args.to)
    if args.feedback:
        grades.write_feedback(marked, args.feedback)
    if args.json:
        for mark in marked.marks:
            facts = {"student": mark.student, "exercise": mark.number, "score": marked.score(mark)}
            print(
                json.dumps(facts | {"causes": mark.causes, "copied_from": mark.copied_from, "file": mark.path or None})
            )
    else:
        headings, *rows = (
            ["—" if cell is None else str(cell) for cell in row[:6]] for row in grades.grade_rows(marked)
        )
        print(*map(str.rstrip, as_text(Table(headings, rows)).split("\n")), "", words.class_summary(marked), sep="\n")
        for name, count in words.commonest_mistakes(marked):
            print(f"{count:>5}  {name}")
    for remark in remarks:
        print(remark, file=sys.stderr)
    return DONE
