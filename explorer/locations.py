"""Finds the examples, icons, translations and manual that ship with the program."""

from pathlib import Path

_PACKAGE = Path(__file__).parent


def resource(*parts: str) -> Path:
    """A wheel holds resources/ and docs/ inside the package. A checkout holds them beside it."""
    if (_PACKAGE / "resources").is_dir():
        return _PACKAGE.joinpath("resources", *parts)
    return _PACKAGE.parent.joinpath(*parts if parts[:1] == ("docs",) else ("resources", *parts))
