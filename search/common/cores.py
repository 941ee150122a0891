"""Sharing the processor's cores."""

import contextlib
import os
import sys
import threading


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def lower_priority(to: int) -> None:
    """Let other threads have a core before the calling one. Only Linux keeps a niceness for each thread."""
    if sys.platform == "linux":
        with contextlib.suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), to)


def niceness(process: int = 0) -> int:
    """Of a process, or else of the calling thread."""
    return os.getpriority(os.PRIO_PROCESS, process) if sys.platform == "linux" else 0
