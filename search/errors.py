"""Errors as facts. The application words them; a program can branch on `code`."""

import os
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any


class InputError(ValueError):
    """A problem, file, formula or method that can't be used.

    `code` names the cause, such as "repeated-tile". `facts` hold the place and the offending values.
    """

    def __init__(self, code: str, /, **facts: Any) -> None:
        super().__init__(code)
        self.code = code
        self.facts = facts

    def __str__(self) -> str:
        details = ", ".join(f"{name}={value!r:.200}" for name, value in self.facts.items())
        return f"{self.code} ({details})" if details else self.code


@contextmanager
def naming(path: str | os.PathLike[str]) -> Iterator[None]:
    """An InputError raised inside names this file, unless it names another."""
    try:
        yield
    except InputError as error:
        error.facts.setdefault("file", os.fspath(path))
        raise


class Cancelled(Exception):
    """Raised by a progress callback to abandon the work that called it."""


def users_traceback(error: BaseException) -> str | None:
    """If it came from a problem that the user wrote in Python, its traceback from there on.

    The modules that call such code say so with `CALLS_USERS_CODE`.
    """
    report = traceback.TracebackException.from_exception(error)
    calls = [frame.f_globals.get("CALLS_USERS_CODE") for frame, _ in traceback.walk_tb(error.__traceback__)]
    if not any(calls) or isinstance(error, InputError | Cancelled):
        return None
    frames = list(zip(report.stack, calls, strict=False))[calls.index(True) :]
    # With no frame of theirs, it is what they returned that failed, as a list does when it is hashed.
    report.stack[:] = [frame for frame, ours in frames if not ours] or report.stack[-1:]
    return "".join(report.format())
