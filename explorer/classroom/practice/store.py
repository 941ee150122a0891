"""Keeps an unfinished practice, so that opening the same problem and method resumes it."""

import hashlib
import json
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path

from search.common.progress import Progress
from search.errors import InputError
from search.files.atomic import replacing
from search.kinds import KINDS
from search.methods.method import Method
from search.practice.prediction import Practice
from search.problems.problem import Problem


class PracticeStore:
    def __init__(self, problem: Problem, method: Method) -> None:
        self._problem, self._method = problem, method
        self.path: Path | None = None
        """None for a script's problem, whose code may be different next time."""
        if problem.kind in KINDS:
            key = hashlib.sha256(json.dumps([problem.to_json(), method.to_json()], sort_keys=True).encode())
            self.path = user_data_path("puzzle-explorer", appauthor=False) / "practice" / f"{key.hexdigest()[:24]}.json"

    def resume(self, progress: Progress) -> Practice:
        """The saved practice, or a new one if there is none that can be read."""
        with suppress(OSError, InputError, ValueError):
            if self.path:
                return Practice.from_json(self._problem, self._method, json.loads(self.path.read_bytes()), progress)
        return Practice(self._problem, self._method, progress=progress)

    def save(self, practice: Practice) -> bool:
        """Whether it worked. A finished practice is forgotten, so that the next begins afresh."""
        if self.path is None:
            return False
        try:
            if practice.question is None:
                self.path.unlink(missing_ok=True)
                return True
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with replacing(self.path) as temporary:
                temporary.write_text(json.dumps(practice.to_json()), encoding="utf-8")
        except OSError:
            return False
        return True
