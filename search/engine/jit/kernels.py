"""Decides, for each call of a kernel, whether to interpret it, to have it compiled, or to wait for that."""

import contextlib
import functools
import math
import os
import threading
import time
from collections.abc import Callable, Iterator
from enum import Enum
from typing import Any

from search.engine.jit.arguments import Layout, flatten, plain
from search.engine.jit.machine_code import MachineCode, is_loaded

# Seconds of interpreting, spent or foreseen, after which it pays to do each of these.
WORTH_LOADING = 0.02
WORTH_COMPILING = 0.25
WORTH_WAITING = 1.0


class Form(Enum):
    AUTOMATIC = "automatic"
    SOON = "soon"
    """Plain until the machine code arrives, which is ordered at once."""
    PLAIN = "plain"
    COMPILED = "compiled"


class _Clock(threading.local):
    """This thread's form, and the seconds that it has spent on each thing so far."""

    form = Form(os.environ.get("PUZZLE_EXPLORER_KERNELS") or "automatic")
    interpreting = 0.0
    waiting = 0.0
    """For machine code to be loaded or compiled."""


clock = _Clock()


@contextlib.contextmanager
def in_form(form: Form) -> Iterator[None]:
    """Run this thread's kernels in one form, so that their times can be compared. No long call is interpreted."""
    before, clock.form = clock.form, form
    try:
        yield
    finally:
        clock.form = before


class _Variant:
    """A kernel for one layout of arguments."""

    def __init__(self, function: Callable[..., Any], layout: Layout) -> None:
        self.code = MachineCode(function, layout)
        self.interpreted = 0.0

    def is_ready(self, foreseen: float) -> bool:
        """Whether to run machine code, for a call that would take this long to interpret."""
        if clock.form is Form.PLAIN and foreseen <= WORTH_WAITING:
            return False
        if self.code.entry:
            return True
        began, waits = time.perf_counter(), clock.form is Form.COMPILED or foreseen > WORTH_WAITING
        seconds = math.inf if waits or clock.form is Form.SOON else self.interpreted + foreseen
        if seconds > WORTH_LOADING or is_loaded():
            self.code.load()
        if seconds > WORTH_COMPILING:
            self.code.order()
        if waits:
            self.code.wait()
        clock.waiting += time.perf_counter() - began
        return self.code.entry is not None


_variants: dict[tuple[Callable[..., Any], Layout], _Variant] = {}
if hasattr(os, "register_at_fork"):  # The threads that would finish the orders stay in the parent.
    os.register_at_fork(after_in_child=_variants.clear)


def is_compiling() -> bool:
    return any(variant.code.is_on_order for variant in list(_variants.values()))


class Kernel:
    def __init__(self, function: Callable[..., Any], microseconds: Callable[..., float]) -> None:
        functools.update_wrapper(self, function)
        self._function, self._microseconds = function, microseconds

    def __call__(self, *arguments: Any) -> Any:
        words: list[int] = []
        variant = self._variant(flatten(arguments, words))
        if variant.is_ready(self._microseconds(*arguments) / 1e6):
            return variant.code.call(words)
        began = time.perf_counter()
        result = self._function(*plain(arguments))
        seconds = time.perf_counter() - began
        variant.interpreted += seconds
        clock.interpreting += seconds
        return result

    def order(self, *arguments: Any) -> bool:
        """Ask for the compiled form ahead of a large job, without waiting. Returns whether it is ready."""
        return self._variant(flatten(arguments, [])).is_ready(WORTH_WAITING)

    @property
    def is_compiled(self) -> bool:
        """For some layout of its arguments."""
        return any(each.code.entry for (function, _), each in list(_variants.items()) if function is self._function)

    def _variant(self, layout: Layout) -> _Variant:
        key = self._function, layout
        return _variants.get(key) or _variants.setdefault(key, _Variant(*key))


def kernel(microseconds: Callable[..., float] = lambda *_: 0) -> Callable[[Callable[..., Any]], Kernel]:
    """Mark a function that Python calls, and that may be compiled. Its compiled form doesn't hold the GIL.

    Unless its caller keeps every call short, say roughly how long these arguments would take to interpret.
    """
    return lambda function: Kernel(function, microseconds)
