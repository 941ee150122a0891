"""A set of exercises as two folders: problem files and sheets for the students, and beside it the answer key."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from explorer.classroom.exercises.sheets import answer_key, variants, worksheet
from explorer.classroom.exercises.words import exercise_title
from explorer.documents import written
from explorer.documents.model import with_progress
from search.common.progress import Progress, share
from search.errors import InputError
from search.exercises import Exercise, Request
from search.files.atomic import replacing
from search.files.native import ProblemFile, dumps

WORKSHEET, VARIANTS, KEY = "worksheet", "variants", "answers"
PRINTED = (".pdf", ".docx")
_OURS = re.compile(rf"exercise-[0-9]{{2,3}}\.json|({WORKSHEET}|{VARIANTS}|{KEY})\.(html|pdf|docx)")


def problem_file(exercise: Exercise, number: int) -> ProblemFile:
    """It goes to students, so it holds nothing of the answer, the twist or the seed."""
    return ProblemFile(exercise.problem, exercise.method, exercise_title(number), positions=exercise.positions)


def key_folder(folder: Path) -> Path:
    """FOLDER-key, beside it. A folder given as `.` goes by its real name."""
    named = folder if folder.name not in ("", "..") else Path(os.path.abspath(folder))
    if not named.name:
        raise InputError("exercise-folder-is-root")
    return named.with_name(f"{named.name}-key")


def sheet_path(folder: Path, sheet: str, suffix: str) -> Path:
    return (key_folder(folder) if sheet == KEY else folder) / f"{sheet}{suffix}"


def save_set(
    request: Request,
    exercises: Sequence[Exercise],
    folder: Path,
    overwrite: bool = False,
    progress: Progress = lambda _: None,
) -> None:
    """Without `overwrite`, no file that says something else is replaced. Needs a QGuiApplication."""
    digits, folders = max(2, len(str(len(exercises)))), (key_folder(folder), folder)
    files = {
        folder / f"exercise-{number:0{digits}}.json": dumps(problem_file(exercise, number)).encode()
        for number, exercise in enumerate(exercises, 1)
    }
    sheets = {WORKSHEET: worksheet(exercises), VARIANTS: variants(exercises), KEY: answer_key(request, exercises)}
    for sheet, of_sheet in with_progress(list(sheets), share(progress, 0, 0.2)):
        files[sheet_path(folder, sheet, ".html")] = written(sheets[sheet], ".html", of_sheet)
    ours = [path for each in folders if each.is_dir() for path in sorted(each.iterdir()) if _OURS.fullmatch(path.name)]
    for path in () if overwrite else ours:
        # A printed sheet's bytes vary with the fonts, so its page vouches for it.
        text = path.with_suffix(".html") if path.suffix in PRINTED else path
        if text not in ours or text.read_bytes() != files.get(text):
            raise InputError("exercise-folder-taken", value=f"{path.parent.name}/{path.name}".lstrip("/"))
    printed = {sheet_path(folder, sheet, suffix): sheets[sheet] for suffix in PRINTED for sheet in sheets}
    for path, of_path in with_progress(list(printed), share(progress, 0.2, 1)):
        if overwrite or path not in ours:
            files[path] = written(printed[path], path.suffix, of_path)
    for each in folders:
        each.mkdir(parents=True, exist_ok=True)
    for path, data in files.items():
        with replacing(path) as temporary:
            temporary.write_bytes(data)
    for path in {*ours} - {*files, *printed}:  # Left from a larger set, or a key that lay among the students' files.
        path.unlink()
