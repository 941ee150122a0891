"""Errors as facts. The application words them; a program can branch on `code`."""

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


class Cancelled(Exception):
    """Raised by a progress callback to abandon the work that called it."""
