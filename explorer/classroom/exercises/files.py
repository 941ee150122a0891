"""Writes a set as two folders: problem files and sheets for the students, and beside it the answer key."""

import re
from collections.abc import Sequence
from pathlib import Path

from pathvalidate import sanitize_filename

from explorer.classroom.exercises.sheets import answer_key, own_variants, variants, worksheet
from explorer.classroom.exercises.words import exercise_title
from explorer.documents import written
from explorer.documents.model import with_progress
from search.common.progress import Progress
from search.errors import InputError
from search.exercises import Exercise
from search.exercises.saved import SET_FILE, SavedSet, key_folder, set_bytes
from search.files.atomic import write_file
from search.files.native import ProblemFile, dumps
from search.marking.marks import MARKS_FILE

WORKSHEET, VARIANTS, KEY = SHEETS = "worksheet", "variants", "answers"
EACH = "each"
"""Beside the suffixes, a form of the variants: a Word file for each student."""
_OURS = re.compile(rf"exercise-[0-9]{{2,3}}\.json|({'|'.join(SHEETS)})\.(html|pdf|docx)")
_OWN_SHEET = re.compile(r"[0-9]{2,3}( .+)?\.docx")


def problem_file(exercise: Exercise, number: int) -> ProblemFile:
    """It goes to students, so it holds nothing of the answer, the twist or the seed."""
    title = exercise_title(number, exercise.student)
    return ProblemFile(exercise.problem, exercise.method, title, positions=exercise.positions)


def student_file(number: int, exercises: Sequence[Exercise], suffix: str) -> str:
    """The number keeps it apart from any other, whatever a file's name can't hold."""
    name = f"{_padded(number, exercises)} {exercises[number - 1].student}"
    return f"{sanitize_filename(name, max_len=200)}.{suffix}"


def save_set(saved: SavedSet, overwrite: bool = False) -> None:
    """The problem files and the set's own. Without `overwrite`, nothing of another set is touched."""
    folder, request, exercises = saved
    key = key_folder(folder)
    files = {key / SET_FILE: set_bytes(request, exercises)}
    for number, exercise in enumerate(exercises, 1):
        files[folder / f"exercise-{_padded(number, exercises)}.json"] = dumps(problem_file(exercise, number)).encode()
    marks, own_sheets = [*key.glob(MARKS_FILE)], _named(folder / VARIANTS, _OWN_SHEET)
    ours = [*_named(key, _OURS), *_named(folder, _OURS), *key.glob(SET_FILE), *marks, *own_sheets]
    same = [path for path in ours if path in files and path.read_bytes() == files[path]]
    if key / SET_FILE in same:  # A sheet's bytes vary with the fonts, so the set's file vouches for it.
        sheets = [_sheet_path(folder, sheet, form) for sheet in SHEETS for form in ("html", "pdf", "docx")]
        same += marks if overwrite else [*marks, *sheets, *own_sheets]
    others = [path for path in ours if path not in same]
    if others and not overwrite:
        raise InputError("exercise-folder-taken", value=f"{others[0].parent.name}/{others[0].name}".lstrip("/"))
    for each in (key, folder):
        each.mkdir(parents=True, exist_ok=True)
    for path in others:  # First, so that the new set's file never vouches for an old sheet.
        path.unlink()
    for path, data in files.items():
        write_file(path, data)


def write_sheet(saved: SavedSet, sheet: str, form: str, progress: Progress = lambda _: None) -> Path:
    """`form` is a suffix or EACH. A file that is there already is kept. Needs a QGuiApplication."""
    folder, request, exercises = saved
    if form == EACH:
        path = folder / VARIANTS
        names = (student_file(number, exercises, "docx") for number in range(1, len(exercises) + 1))
        documents = {path / name: document for name, document in zip(names, own_variants(exercises), strict=True)}
    else:
        path, make = _sheet_path(folder, sheet, form), worksheet if sheet == WORKSHEET else variants
        documents = {path: answer_key(request, exercises) if sheet == KEY else make(exercises)}
    for target, of_target in with_progress([each for each in documents if not each.exists()], progress):
        target.parent.mkdir(exist_ok=True)
        write_file(target, written(documents[target], target.suffix, of_target))
    return path


def _sheet_path(folder: Path, sheet: str, suffix: str) -> Path:
    return (key_folder(folder) if sheet == KEY else folder) / f"{sheet}.{suffix}"


def _named(folder: Path, pattern: re.Pattern[str]) -> list[Path]:
    return [path for path in sorted(folder.glob("*")) if pattern.fullmatch(path.name)]


def _padded(number: int, exercises: Sequence[Exercise]) -> str:
    return f"{number:0{max(2, len(str(len(exercises))))}}"
