"""Keeps lookup tables between searches and between runs. A table that fails its checksum is built again."""

import contextlib
import secrets
import weakref
import zlib
from collections.abc import Callable
from pathlib import Path

import numpy as np

from search.common.locations import cache_folder
from search.engine.state import Array

FORMAT = 1
"""Raise this when the meaning of a table's bytes changes."""
MAX_BYTES = 256 * 2**20
"""For all files together. The least recently used go first."""

_in_use: "weakref.WeakValueDictionary[Path, Array]" = weakref.WeakValueDictionary()
_latest: list[Array] = []  # Holds one table between searches, so that a batch of problems reads it once.


def cached_table(name: str, size: int, fill: Callable[[Array], None]) -> Array:
    """`size` bytes that depend on `name` alone. If need be, `fill` writes them into an array of zeros."""
    path = cache_folder() / "tables" / f"{name}.v{FORMAT}"
    table = _in_use.get(path)
    if table is None:
        table = _read(path, size)
    if table is None:
        table = np.zeros(size, np.uint8)
        fill(table)
        with contextlib.suppress(OSError):  # Without a cache the next run only takes longer.
            _write(path, table)
    _in_use[path] = table
    _latest[:] = [table]
    return table


def _checksum(path: Path, table: Array) -> bytes:
    return zlib.crc32(table.data, zlib.crc32(path.name.encode())).to_bytes(4)


def _read(path: Path, size: int) -> Array | None:
    table = np.empty(size, np.uint8)
    try:
        with path.open("rb") as file:
            if file.readinto(table.data) != size or file.read(5) != _checksum(path, table):
                return None
    except OSError:
        return None
    with contextlib.suppress(OSError):
        path.touch()
    return table


def _write(path: Path, table: Array) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    room = MAX_BYTES - len(table)
    for other in sorted(path.parent.iterdir(), key=lambda other: -other.stat().st_mtime):
        room -= other.stat().st_size
        if room < 0:
            other.unlink()
    # No reader sees half a file. The checksum stands in for a flush to disk, which would take longer than the rest.
    partial = path.with_suffix(f".{secrets.token_hex(6)}")
    try:
        with partial.open("wb") as file:
            file.writelines([table.data, _checksum(path, table)])
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
