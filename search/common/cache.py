"""Keeps compiled kernels and lookup tables between runs. A missing, damaged or unwritable cache only costs time."""

import contextlib
import os
import zlib
from pathlib import Path

MAX_BYTES = 256 * 2**20
"""For the files of one section together. The least recently used go first."""
READY_MADE = Path(__file__).parents[1] / "ready-made"
"""A download holds a cache here, which is only read."""


def folder() -> Path:
    """The user's cache folder, or PUZZLE_EXPLORER_CACHE."""
    import platformdirs

    return Path(os.environ.get("PUZZLE_EXPLORER_CACHE") or platformdirs.user_cache_dir("puzzle-explorer", False))


def _checksum(name: str, content: memoryview) -> bytes:
    return zlib.crc32(content, zlib.crc32(name.encode())).to_bytes(4)


def read(section: str, name: str) -> memoryview | None:
    import numpy as np  # Its large arrays lie on huge pages, which makes random reads quicker.

    for path in (READY_MADE / section / name, folder() / section / name):
        with contextlib.suppress(OSError):
            stored = np.fromfile(path, np.uint8).data
            if stored[-4:] == _checksum(name, stored[:-4]):
                with contextlib.suppress(OSError):
                    path.touch()
                return stored[:-4]
    return None


def write(section: str, name: str, content: memoryview) -> None:
    path = folder() / section / name
    # No reader sees half a file. The checksum stands in for a flush to disk, which would take longer than the rest.
    partial = path.with_suffix(f".{os.urandom(6).hex()}")
    with contextlib.suppress(OSError):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with contextlib.suppress(OSError):
            _make_room(path.parent, len(content))
        try:
            with partial.open("wb") as file:
                file.writelines([content, _checksum(name, content)])
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)


def _make_room(section: Path, size: int) -> None:
    for other in sorted(filter(Path.is_file, section.iterdir()), key=lambda other: -other.stat().st_mtime):
        size += other.stat().st_size
        if size > MAX_BYTES:
            other.unlink()
