"""Making and dropping millions of small objects without waiting for them."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

_FREED_AT_ONCE = 5000


@contextmanager
def collector_paused() -> Iterator[None]:
    """Python's collector would walk what a reader has built again and again, for up to half of the time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def release(items: list[Any]) -> None:
    """Empty a list bit by bit. Freeing it whole would hold the GIL, and so the window."""
    while items:
        del items[-_FREED_AT_ONCE:]
