"""Gets a kernel's machine code from the cache or from the compiler's process, and loads it.

Numba takes half a second to import and holds the GIL while it compiles, so it never runs in this process.
The code is for any processor of this architecture, which is no slower and lets a download carry it ready-made.
"""

import atexit
import contextlib
import ctypes
import functools
import hashlib
import os
import pickle
import platform
import subprocess
import sys
import threading
import warnings
from array import array
from collections.abc import Callable
from pathlib import Path
from typing import Any

from search.common import cache
from search.common.cores import niceness
from search.engine.jit.arguments import Layout, classes_in
from search.engine.jit.functions import reachable

MOST_RESULTS = 4
IDLE_SECONDS = 20
"""The compiler's process stays this long for the next order."""
CHECKS_BOUNDS = os.environ.get("NUMBA_BOUNDSCHECK") == "1"

_Entry = ctypes.CFUNCTYPE(ctypes.c_int32, *[ctypes.c_void_p] * 4)
"""As Numba calls a function: with room for its value and for an exception, and then its arguments. 0 is success."""
_HERE = Path(__file__).parent
_loading = threading.RLock()


class CompilerWarning(RuntimeWarning):
    """A kernel could not be compiled. It still runs, slowly."""


class MachineCode:
    """One kernel's, for one layout of its arguments."""

    def __init__(self, function: Callable[..., Any], layout: Layout) -> None:
        self._function, self._layout = function, layout
        self.entry: Any = None
        self._sought = False
        self._order: threading.Thread | None = None

    def call(self, words: list[int]) -> Any:
        arguments, room = array("Q", words), array("q", bytes(8 * (2 + MOST_RESULTS)))
        at = room.buffer_info()[0]
        if self.entry(at, at + 8, arguments.buffer_info()[0], at + 16):
            raise RuntimeError(f"{self._function.__qualname__} raised an exception")
        results = room[2 : 2 + room[0]]
        return tuple(results) if len(results) > 1 else results[0] if results else None

    def load(self) -> None:
        """From the cache, if it is there."""
        if not self._sought:
            with _loading:
                if self.entry is None and (code := cache.read("kernels", self._name)) is not None:
                    self._link(bytes(code))
                self._sought = True

    def order(self) -> None:
        with _loading:
            if self.entry is None and self._order is None:
                self._order = threading.Thread(target=self._compile, name="compile", daemon=True)
                self._order.start()

    @property
    def is_on_order(self) -> bool:
        return self._order is not None and self._order.is_alive()

    def wait(self) -> None:
        while self._order and self.is_on_order:
            self._order.join(0.1)  # On Windows, an endless join would not hear Ctrl+C.

    @functools.cached_property
    def _functions(self) -> dict[Callable[..., Any], str]:
        return reachable(self._function, set(classes_in(self._layout)))

    @functools.cached_property
    def _name(self) -> str:
        """It changes with anything that the code depends on."""
        names = "_fields", "_fields_", "constants"
        fields = [getattr(cls, name, None) for cls in classes_in(self._layout) for name in names]
        facts = repr((self._layout, fields, *self._functions.values(), _compiler_version()))
        return f"{self._function.__name__.strip('_')}_{hashlib.sha256(facts.encode()).hexdigest()[:20]}"

    def _compile(self) -> None:
        modules = sorted({function.__module__ for function in self._functions})
        function = f"{self._function.__module__}:{self._function.__qualname__}"
        answer = _compiler.ask((modules, function, self._layout, self._name))
        if isinstance(answer, str):
            warnings.warn(f"{function} could not be compiled, so it runs slowly.\n{answer}", CompilerWarning, 1)
        else:
            cache.write("kernels", self._name, memoryview(answer))
            self._link(answer)

    def _link(self, code: bytes) -> None:
        with _loading:
            llvm, engine = _engine()
            engine.add_object_file(llvm.ObjectFileRef.from_data(code))
            engine.finalize_object()
            self.entry = _Entry(engine.get_function_address(self._name))


@functools.cache
def _compiler_version() -> tuple[Any, ...]:
    sources = [(_HERE / name).read_text("utf-8") for name in ("compiler.py", "lowering.py")]
    return sys.platform, platform.machine(), CHECKS_BOUNDS, hashlib.sha256("".join(sources).encode()).hexdigest()


def target_machine() -> Any:
    from llvmlite import binding as llvm

    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    relocation = "static" if target.name.startswith("x86") else "default"
    return target.create_target_machine(opt=3, reloc=relocation, codemodel="jitdefault", jit=True)


@functools.cache
def _engine() -> tuple[Any, Any]:
    from llvmlite import binding as llvm

    return llvm, llvm.create_mcjit_compiler(llvm.parse_assembly(""), target_machine())


def is_loaded() -> bool:
    """Whether LLVM is. That takes 50 ms, and after it a kernel takes one."""
    return _engine.cache_info().currsize > 0


class _CompilerProcess:
    """Takes one order at a time. It ends when its input closes, and so also when this process is killed."""

    def __init__(self) -> None:
        self._process: Any = None
        self._turn = threading.Lock()
        self._orders = 0

    def ask(self, order: tuple[Any, ...]) -> bytes | str:
        """The object file, or why there is none."""
        with self._turn:
            self._orders += 1
            try:
                if self._process and niceness(self._process.pid) > niceness():
                    self._stop()  # A view's thread started it, and a search must not wait on so low a priority.
                self._process = self._process or self._start()
                self._process.stdin.write(pickle.dumps(order))
                self._process.stdin.flush()
                answer = pickle.load(self._process.stdout)
            except (OSError, EOFError, pickle.PickleError) as error:
                self._stop()
                return f"The compiler's process failed: {error!r}"
            timer = threading.Timer(IDLE_SECONDS, self._stop_if_idle, (self._orders,))
            timer.daemon = True
            timer.start()
            return answer

    def _start(self) -> subprocess.Popen[bytes]:
        path = os.pathsep.join([str(_HERE.parents[2]), *filter(None, sys.path)])
        return subprocess.Popen(
            [sys.executable, "-P", "-m", f"{__package__}.compiler"],
            # Numba's own optimising would go over each function again for each of its callers.
            env=os.environ | {"PYTHONPATH": path, "NUMBA_OPT": "0", "NUMBA_CPU_NAME": "generic"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )

    def _stop_if_idle(self, orders: int) -> None:
        with self._turn:
            if orders == self._orders:
                self._stop()

    def _stop(self) -> None:
        process, self._process = self._process, None
        if process:
            with contextlib.suppress(OSError), process:
                process.kill()


_compiler = _CompilerProcess()
atexit.register(lambda: _loading.acquire())  # LLVM must not be torn down under a thread that is linking.
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        after_in_child=lambda: globals().update(_compiler=_CompilerProcess(), _loading=threading.RLock())
    )
