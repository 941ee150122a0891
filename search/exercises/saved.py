"""A set on disk: the students' folder, and beside it the key's, which holds the whole set as one file."""

import json
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import fields
from pathlib import Path
from typing import Any, NamedTuple

from search.common.progress import Progress
from search.errors import InputError
from search.exercises.effort import Effort
from search.exercises.exercise import Answer, Exercise, exercise_from
from search.exercises.request import completed
from search.files import native
from search.files.native import ProblemFile
from search.methods.method import Method
from search.problems.recipe import Candidate, Request

FORMAT = 1
SET_FILE = "set.json"
_KEY = "-key"


class SavedSet(NamedTuple):
    folder: Path
    """The students' one."""
    request: Request
    exercises: Sequence[Exercise]


def key_folder(folder: Path) -> Path:
    """FOLDER-key, beside it. A folder given as `.` goes by its real name."""
    named = folder if folder.name not in ("", "..") else Path(os.path.abspath(folder))
    if not named.name:
        raise InputError("exercise-folder-is-root")
    return named.with_name(named.name + _KEY)


def set_folder(path: Path) -> Path | None:
    """The students' folder of the set that `path` names: by that folder, by the key's, or by the set's file."""
    key = path.parent if path.name == SET_FILE else path
    if key.name.endswith(_KEY) and key.name != _KEY and os.path.isfile(key / SET_FILE):
        return key.with_name(key.name.removesuffix(_KEY))
    return path if os.path.isfile(key_folder(path) / SET_FILE) else None


def set_bytes(request: Request, exercises: Sequence[Exercise]) -> bytes:
    """The problems themselves are kept, since another version may draw others from the same seed."""
    asked = {each.name: getattr(request, each.name) for each in fields(request) if each.name != "roster"}
    asked |= {"count": len(exercises), "method": request.method.to_json()}
    listed = [
        {
            "student": each.student,
            "problem": native.to_json(ProblemFile(each.problem, each.method, positions=each.positions)),
            "optimum": each.optimum and [each.optimum.cost, list(map(each.problem.text, each.optimum.states))],
        }
        for each in exercises
    ]
    data = {"format": FORMAT, "request": asked, "exercises": listed}
    return json.dumps(data, ensure_ascii=False).encode() + b"\n"


def load_set(path: Path, progress: Progress | None = None) -> SavedSet:
    if (folder := set_folder(path)) is None:
        raise InputError("exercise-no-set", file=os.fspath(path), name=f"{key_folder(path).name}/{SET_FILE}")
    with saved_data(key_folder(folder) / SET_FILE) as data:
        asked, listed = data["request"], data["exercises"]
        roster = tuple(str(each["student"]) for each in listed if each["student"])
        ranges = {"size": tuple(asked["size"]), "expansions": asked["expansions"] and tuple(asked["expansions"])}
        request = Request(**asked | ranges | {"method": Method.from_json(asked["method"]), "roster": roster})
        completed(request)
        effort = Effort(len(listed), 0, progress)
        return SavedSet(folder, request, [_exercise(each, effort) for each in listed])


@contextmanager
def saved_data(path: Path) -> Iterator[Any]:
    """A JSON file of the key's folder. Whatever is amiss in reading it is a refusal that names it."""
    try:
        data = json.loads(path.read_bytes())
        if data["format"] > FORMAT:
            raise InputError("format-newer", found=data["format"], known=FORMAT)
        yield data
    except InputError as error:
        error.facts.setdefault("file", os.fspath(path))
        raise
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise InputError("exercise-set-damaged", file=os.fspath(path)) from error


def _exercise(data: Any, effort: Effort) -> Exercise:
    file, optimum = native.from_json(data["problem"]), data["optimum"]
    optimum = optimum and Answer(optimum[0], list(map(file.problem.parse, optimum[1])))
    trace = effort.search(file.problem, file.method)
    effort.note_found()
    exercise = exercise_from(Candidate(file.problem, file.positions), file.method, trace, optimum)
    return exercise._replace(student=str(data["student"]))
