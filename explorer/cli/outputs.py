"""What the subcommands that write files share."""

import sys
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from search.errors import InputError


@cache
def start_drawing() -> object:
    """Qt measures text only while there is an application. The cache keeps it alive."""
    from PySide6.QtGui import QGuiApplication

    platform = ["-platform", "offscreen"] if sys.platform == "linux" else []  # Elsewhere it finds no fonts.
    return QGuiApplication.instance() or QGuiApplication(["puzzle-explorer", *platform])


def check_not_input(path: Path, inputs: Iterable[str]) -> None:
    if path.resolve() in (Path(each).resolve() for each in inputs):
        raise InputError("export-over-input", file=path)


def print_limits(path: Path, limits: Iterable[str]) -> None:
    """The sentences on what a file leaves out."""
    for limit in limits:
        print(f"{path}: {limit}", file=sys.stderr)
