"""A set of exercises as a folder: a problem file each, the worksheet, the variants and the answer key."""

import re
from collections.abc import Sequence
from pathlib import Path

from explorer.classroom.exercises.pages import answer_key, pictures_of, variants, worksheet
from explorer.classroom.exercises.words import exercise_title
from search.errors import InputError
from search.exercises import Exercise, Request
from search.files.atomic import replacing
from search.files.native import ProblemFile, dumps
from search.progress import Progress

WORKSHEET, VARIANTS, KEY = "worksheet.html", "variants.html", "answers.html"
_PROBLEM_FILE = re.compile(r"exercise-[0-9]{2,3}\.json")


def problem_file(exercise: Exercise, number: int) -> ProblemFile:
    """It goes to students, so it holds nothing of the answer, the twist or the seed."""
    return ProblemFile(exercise.problem, exercise.method, exercise_title(number), positions=exercise.positions)


def save_set(
    request: Request,
    exercises: Sequence[Exercise],
    folder: Path,
    overwrite: bool = False,
    progress: Progress | None = None,
) -> None:
    """Without `overwrite`, no file that says something else is replaced. Needs a QGuiApplication."""
    digits = max(2, len(str(len(exercises))))
    texts = {f"exercise-{n:0{digits}}.json": dumps(problem_file(each, n)) for n, each in enumerate(exercises, 1)}
    pictures = pictures_of(exercises, progress)
    texts |= {WORKSHEET: worksheet(exercises, pictures), VARIANTS: variants(exercises, pictures)}
    texts[KEY] = answer_key(request, exercises)
    folder.mkdir(parents=True, exist_ok=True)
    ours = [path for path in sorted(folder.iterdir()) if path.name in texts or _PROBLEM_FILE.fullmatch(path.name)]
    for path in () if overwrite else ours:
        if path.name not in texts or path.read_bytes() != texts[path.name].encode():
            raise InputError("exercise-folder-taken", value=path.name)
    for name, text in texts.items():
        with replacing(folder / name) as temporary:
            temporary.write_bytes(text.encode())
    for path in ours:
        if path.name not in texts:  # Left from a larger set, it would have no answer in the key.
            path.unlink()
