"""Compiles kernels in a child process. In this one, the compiler would hold the GIL and stall the window."""

import os
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from explorer.threads.background import spawn
from search.errors import Cancelled

POLL_SECONDS = 0.02


class Kernels(NamedTuple):
    """The arguments of `search.warm_up.warm_up`."""

    family: str
    everything: bool = False
    lab: bool = False

    @property
    def stamp(self) -> Path:
        """Exists once they are in the cache, so that later launches start no process."""
        from search.engine.kernel_cache import folder

        return folder() / f"warm-{self.family}{'-all' if self.everything else ''}{'-lab' if self.lab else ''}"


class WarmUp:
    """Fills the kernel cache one kind at a time, first for whatever a search is waiting on.

    If it was never started, the cache can't be written or the child fails, the search compiles for itself.
    """

    def __init__(self) -> None:
        self._spare: list[Kernels] = []
        self._urgent: list[Kernels] = []  # Oldest first: waiters that took turns would starve each other.
        self._tried: set[Kernels] = set()
        self._companions: Sequence[str] = ()
        self._serving = False
        self._wake = threading.Event()

    def start(self, kinds: Sequence[str], companions: Sequence[str] = ()) -> None:
        """Serve searches from now on, and prepare these kinds while none is waiting.

        `companions` are modules with a `warm_up()` of their own, which run beside the first compilation.
        """
        self._companions = companions
        self._spare = sorted((Kernels(kind, lab=lab) for kind in kinds for lab in (False, True)), key=lambda k: k.lab)
        self._serving = True
        spawn("warm-up", self._serve)

    @property
    def holds_up_a_search(self) -> bool:
        return self._serving and any(map(self._lacks, tuple(self._urgent)))

    def stop(self) -> None:
        self._serving = False
        self._wake.set()

    def wait_for(self, kernels: Kernels, cancelled: threading.Event) -> None:
        """Block a search's thread until its kernels are in the cache."""
        self._urgent.append(kernels)
        try:
            while self._serving and self._lacks(kernels):
                self._wake.set()
                if cancelled.wait(POLL_SECONDS):
                    raise Cancelled
        finally:
            self._urgent.remove(kernels)

    def _lacks(self, kernels: Kernels) -> bool:
        return kernels not in self._tried and not os.path.exists(kernels.stamp)

    def _next(self) -> Kernels | None:
        return next((each for each in (*self._urgent, *self._spare) if self._lacks(each)), None)

    def _serve(self) -> None:
        with suppress(OSError):
            while self._serving:
                self._wake.clear()
                if kernels := self._next():
                    self._compile(kernels)
                elif self._serving:
                    self._wake.wait()
        self._serving = False

    def _compile(self, kernels: Kernels) -> None:
        """It gives way to more urgent work; what was compiled by then stays in the cache."""
        kernels.stamp.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not os.access(kernels.stamp.parent, os.W_OK):
            raise PermissionError
        urgent = kernels in self._urgent or kernels == self._spare[0]
        programs = [f"from search.warm_up import warm_up; warm_up{tuple(kernels)!r}"]
        programs += [f"from {module} import warm_up; warm_up()" for module in self._companions]
        children = [_start_child(program, urgent) for program in programs]
        while any(child.poll() is None for child in children):
            promoted = not urgent and kernels in self._urgent  # A process can't be given its priority back.
            if not self._serving or promoted or self._next() not in (kernels, None):
                for child in children:
                    child.kill()
                    child.wait()
                return
            time.sleep(POLL_SECONDS)
        if all(child.returncode == 0 for child in children):
            kernels.stamp.touch()
        self._companions = ()
        self._tried.add(kernels)


def _start_child(program: str, urgent: bool) -> subprocess.Popen[bytes]:
    import psutil

    child = subprocess.Popen(
        [sys.executable, "-c", f"import gc; gc.set_threshold(100_000); {program}"],
        cwd=Path(__file__).parents[2],  # Where `search` is, installed or not.
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )
    if not urgent:
        with suppress(psutil.Error):
            psutil.Process(child.pid).nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 15))
    return child


warm_up = WarmUp()
