"""How much memory there is, and arrays placed to make the most of it."""

import mmap
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

import numpy as np

from search.common.cores import lower_priority
from search.engine.jit import kernel, touch
from search.engine.state import Array

T = TypeVar("T")

CACHE_LINE, PAGE, HUGE_PAGE = 128, 2**12, 2**21

MOST_PAGED = 7
"""Arrays to a call. A fixed number needs just one compiled form."""
PAGER_NICENESS = 5
"""The pager is of use only on a core that the search isn't using."""


def free_memory(address_space: bool = True) -> int:
    """Bytes that this process can still take, leaving the machine a twentieth of its memory."""
    import psutil  # Here, since a small search never asks.

    memory = psutil.virtual_memory()
    free = memory.available - min(memory.total // 20, memory.available // 2)
    if address_space and hasattr(psutil, "RLIMIT_AS"):
        process = psutil.Process()
        cap = process.rlimit(psutil.RLIMIT_AS)[0]
        if cap != psutil.RLIM_INFINITY:
            free = min(free, cap - process.memory_info().vms)
    return max(free, 0)


def aligned(length: int, dtype: Any, make: Callable[..., Array] = np.empty) -> Array:
    """An array that starts on a cache line or, if large, on a huge page, which makes random reads quicker."""
    size = length * np.dtype(dtype).itemsize
    boundary = HUGE_PAGE if size >= HUGE_PAGE else CACHE_LINE
    block = make(size + boundary + CACHE_LINE, np.uint8)
    start = -block.ctypes.data % boundary
    return block[start : start + size].view(dtype)


def new_record(cls: Any) -> Any:
    """One on cache lines of its own, or two threads would take a line from each other at every node."""
    return cls.from_buffer(aligned(len(cls._fields_), np.int64, np.zeros))


def as_much_as_fits(wanted: int, needed: int, make: Callable[[int], T]) -> T:
    """make(wanted), or where the system refuses that, half as much, and so on down to what is needed."""
    while wanted > needed:
        try:
            return make(wanted)
        except MemoryError:
            wanted //= 2
    return make(needed)


def reserved(length: int, dtype: Any) -> Array:
    """An array that takes no memory until it is written, on ordinary pages: a huge one would lie half unused."""
    private = mmap.ACCESS_WRITE if os.name == "nt" else mmap.ACCESS_COPY
    try:
        return np.frombuffer(mmap.mmap(-1, length * np.dtype(dtype).itemsize, access=private), dtype)
    except OSError as error:
        raise MemoryError from error


_pager = ThreadPoolExecutor(1, "pager", lower_priority, (PAGER_NICENESS,))


@kernel()
def touch_pages(arrays: tuple[Array, ...]) -> None:
    for i in range(len(arrays)):
        for offset in range(0, len(arrays[i]), PAGE):
            touch(arrays[i], offset)


def page_in(*arrays: Array) -> None:
    """Have another core take the page faults of arrays that are about to be written: a third of a search's time."""
    memory = tuple(array.view(np.uint8) for array in (*arrays, *[arrays[0][:0]] * (MOST_PAGED - len(arrays))))
    if touch_pages.order(memory):
        _pager.submit(touch_pages, memory)
