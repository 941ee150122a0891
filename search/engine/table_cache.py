"""Keeps lookup tables between searches and between runs."""

import weakref
from collections.abc import Callable
from pathlib import Path

import numpy as np

from search.common import cache
from search.engine.state import Array

FORMAT = 1
"""Raise this when the meaning of a table's bytes changes."""

_in_use: "weakref.WeakValueDictionary[Path, Array]" = weakref.WeakValueDictionary()
_latest: list[Array] = []  # Holds one table between searches, so that a batch of problems reads it once.


def cached_table(name: str, size: int, fill: Callable[[Array], None]) -> Array:
    """`size` bytes that depend on `name` alone. If need be, `fill` writes them into an array of zeros."""
    name = f"{name}.v{FORMAT}"
    table = _in_use.get(cache.folder() / name)
    if table is None and (stored := cache.read("tables", name)) and len(stored) == size:
        table = np.asarray(stored)
    if table is None:
        table = np.zeros(size, np.uint8)
        fill(table)
        cache.write("tables", name, table.data)
    _in_use[cache.folder() / name] = table
    _latest[:] = [table]
    return table
