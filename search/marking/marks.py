"""From a saved set and the files handed in to a mark for each student."""

import json
import os
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from search.common.progress import Progress, share
from search.errors import InputError
from search.exercises import Exercise
from search.exercises.saved import FORMAT, SavedSet, key_folder, saved_data
from search.files.native import save_text
from search.marking.copies import Variants
from search.marking.names import NameFinder
from search.marking.submissions import Submission, submissions
from search.practice.answer_files import answer_in
from search.practice.check import Verdict, check_answer

MARKS_FILE = "marks.json"


class Unmarked(NamedTuple):
    """A file that counts for nobody, and why."""

    path: str
    student: str
    reason: InputError


class Mark(NamedTuple):
    number: int
    """The exercise's, from 1."""
    exercise: Exercise
    path: str = ""
    """The file that counts, or else one that can't be read."""
    text: str = ""
    verdict: Verdict | None = None
    refusal: InputError | None = None
    copied_from: str | None = None
    """The student whose exercise the answer fits instead."""

    @property
    def student(self) -> str:
        return self.exercise.student

    @property
    def score(self) -> float | None:
        """An answer that makes sense only for another variant scores 0. One that makes none has no score."""
        return self.verdict.score if self.verdict else 0.0 if self.copied_from else None

    @property
    def causes(self) -> list[str]:
        return self.verdict.causes if self.verdict else []


@dataclass
class Gradebook:
    """What the teacher adds to a set. It is kept in the key's folder."""

    folder: Path
    answers: Path | None
    overrides: dict[str, float]

    @classmethod
    def of(cls, folder: Path) -> "Gradebook":
        path = key_folder(folder) / MARKS_FILE
        if not path.exists():
            return cls(folder, None, {})
        with saved_data(path) as data:
            overrides = {student: float(score) for student, score in data["overrides"].items()}
            return cls(folder, data["answers"] and Path(data["answers"]), overrides)

    def save(self) -> None:
        data = {
            "format": FORMAT,
            "answers": self.answers and os.path.abspath(self.answers),
            "overrides": self.overrides,
        }
        save_text(json.dumps(data, ensure_ascii=False, indent=1), key_folder(self.folder) / MARKS_FILE)


class MarkedClass(NamedTuple):
    marks: list[Mark]
    """In the roster's order."""
    unmarked: list[Unmarked]
    gradebook: Gradebook

    def score(self, mark: Mark) -> float | None:
        """The one that counts: the teacher's own, if there is one."""
        return self.gradebook.overrides.get(mark.student, mark.score)


def mark_class(saved: SavedSet, answers: Path | None, progress: Progress | None = None) -> MarkedClass:
    """Without `answers`, nobody has handed anything in yet."""
    if not saved.request.roster:
        raise InputError("marking-no-roster", file=os.fspath(saved.folder))
    blank = [Mark(number, exercise) for number, exercise in enumerate(saved.exercises, 1)]
    gradebook = Gradebook.of(saved.folder)
    gradebook.answers = answers
    if answers is None:
        return MarkedClass(blank, [], gradebook)
    marks, variants = [], Variants(saved.exercises)
    with submissions(answers) as files:
        owned, unmarked = _by_student(files, saved.request.roster)
        for mark in blank:
            of_student = share(progress, (mark.number - 1) / len(blank), mark.number / len(blank))
            tried = [_marked(mark, file, variants, of_student) for file in owned[mark.student]]
            best = max(tried, key=lambda each: -1 if each.score is None else each.score, default=mark)
            marks.append(best)
            for each in tried:
                if each is not best or each.score is None:
                    reason = each.refusal or InputError("marking-other-file", value=best.path.rpartition("/")[2])
                    unmarked.append(Unmarked(each.path, each.student, reason))
    return MarkedClass(marks, unmarked, gradebook)


def _by_student(
    files: Sequence[Submission], roster: Sequence[str]
) -> tuple[dict[str, list[Submission]], list[Unmarked]]:
    finder, owned, unmatched = NameFinder(roster), defaultdict(list), []
    for file in files:
        match finder.find_in_path(file.path):
            case [student]:
                owned[student].append(file)
            case []:
                unmatched.append(Unmarked(file.path, "", InputError("marking-nobody")))
            case several:
                unmatched.append(Unmarked(file.path, "", InputError("marking-several", names="; ".join(several))))
    return owned, unmatched


def _marked(mark: Mark, file: Submission, variants: Variants, progress: Progress) -> Mark:
    exercise, mark = mark.exercise, mark._replace(path=file.path)
    progress(0)
    try:
        mark = mark._replace(text=answer_in(file.read()))
        verdict = check_answer(exercise.problem, exercise.method, mark.text, part="order", progress=progress)
        mark = mark._replace(verdict=verdict)
    except InputError as error:
        mark = mark._replace(refusal=InputError("marking-empty") if error.code == "answer-empty" else error)
    other = variants.fitting_instead(exercise, mark.text, mark.verdict)
    return mark._replace(copied_from=other.student if other else None)
