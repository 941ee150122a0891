"""A set of exercises as a folder: a problem file each, the worksheet, the variants and the answer key."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from explorer.classroom.exercises.pages import answer_key, pictures_of, variants, worksheet
from explorer.classroom.exercises.pdf import key_pdf, variants_pdf, worksheet_pdf
from explorer.classroom.exercises.words import exercise_title
from search.common.progress import Progress, share
from search.errors import InputError
from search.exercises import Exercise, Request
from search.files.atomic import replacing
from search.files.native import ProblemFile, dumps

PRINTED = WORKSHEET, VARIANTS, KEY = "worksheet.pdf", "variants.pdf", "answers.pdf"
_PROBLEM_FILE = re.compile(r"exercise-[0-9]{2,3}\.json")


def problem_file(exercise: Exercise, number: int) -> ProblemFile:
    """It goes to students, so it holds nothing of the answer, the twist or the seed."""
    return ProblemFile(exercise.problem, exercise.method, exercise_title(number), positions=exercise.positions)


def save_set(
    request: Request,
    exercises: Sequence[Exercise],
    folder: Path,
    overwrite: bool = False,
    progress: Progress = lambda _: None,
) -> None:
    """Without `overwrite`, no file that says something else is replaced. Needs a QGuiApplication."""
    digits = max(2, len(str(len(exercises))))
    texts = {f"exercise-{n:0{digits}}.json": dumps(problem_file(each, n)) for n, each in enumerate(exercises, 1)}
    pictures = pictures_of(exercises, share(progress, 0, 1 / 4))
    pages = worksheet(exercises, pictures), variants(exercises, pictures), answer_key(request, exercises)
    texts |= {as_html(name): page for name, page in zip(PRINTED, pages, strict=True)}
    files = {name: text.encode() for name, text in texts.items()}
    folder.mkdir(parents=True, exist_ok=True)
    names = sorted(path.name for path in folder.iterdir())
    ours = [name for name in names if name in files or name in PRINTED or _PROBLEM_FILE.fullmatch(name)]
    for name in () if overwrite else ours:
        text = as_html(name)  # A PDF's bytes vary with the fonts, so its page vouches for it.
        if text not in ours or (folder / text).read_bytes() != files.get(text):
            raise InputError("exercise-folder-taken", value=name)
    printers: list[Callable[..., bytes]] = [worksheet_pdf, variants_pdf, partial(key_pdf, request)]
    for place, (name, printer) in enumerate(zip(PRINTED, printers, strict=True), 1):
        if overwrite or name not in ours:
            files[name] = printer(exercises, share(progress, place / 4, (place + 1) / 4))
    for name, data in files.items():
        with replacing(folder / name) as temporary:
            temporary.write_bytes(data)
    for name in {*ours} - {*files, *PRINTED}:  # Left from a larger set, it would have no answer in the key.
        (folder / name).unlink()


def as_html(name: str) -> str:
    return name.replace(".pdf", ".html")
