"""What the application remembers between launches."""

import os
from functools import lru_cache
from pathlib import Path

from platformdirs import user_config_path, user_data_path, user_documents_path
from PySide6.QtCore import QSettings

NAME = "puzzle-explorer"
RECENT_FILES = 8


@lru_cache(maxsize=1)
def _open(folder: Path) -> QSettings:
    # QSettings writes when idle and merges key by key, so two running copies keep each other's changes.
    return QSettings(str(folder / "settings.ini"), QSettings.Format.IniFormat)


def _store() -> QSettings:
    return _open(user_config_path(NAME, appauthor=False))


def recall(key: str) -> str:
    value = _store().value(key)
    return value if isinstance(value, str) else ""


def remember(key: str, value: str) -> None:
    _store().setValue(key, value)


def forget(key: str) -> None:
    _store().remove(key)


def flush() -> None:
    _store().sync()


def recovery_folder() -> Path:
    return user_data_path(NAME, appauthor=False) / "recovery"


def last_folder() -> Path:
    """Where a file was last opened or saved."""
    folders = (recall("folder"), user_documents_path())
    return next((Path(folder) for folder in folders if os.path.isdir(folder)), Path.home())


def remember_folder(file: Path) -> None:
    remember("folder", str(file.absolute().parent))


def recent_files() -> list[Path]:
    flush()
    return [Path(line) for line in recall("recent").split("\n") if line]


def add_recent_file(path: Path) -> None:
    paths = list(dict.fromkeys([path.absolute(), *recent_files()]))
    remember("recent", "\n".join(map(str, paths[:RECENT_FILES])))
    flush()
