"""The compiler's process. It reads orders for kernels, and answers each with an object file or a traceback."""

import gc
import importlib
import inspect
import os
import pickle
import queue
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from pkgutil import resolve_name
from typing import Any, BinaryIO

from search.engine.jit.arguments import Layout
from search.engine.jit.functions import IMPLEMENTATIONS, INLINED
from search.engine.jit.machine_code import target_machine

_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
_C_LIBRARY = {"floor", "log", "pow", "sqrt", "fmod", "memcpy", "memmove", "memset"}
_known: set[Callable[..., Any]] = set()


def _introduce(function: Callable[..., Any]) -> None:
    """Tell Numba how to compile a call of this function."""
    from numba.extending import overload

    def choose(*arguments: Any, **_: Any) -> Callable[..., Any]:
        by_class = IMPLEMENTATIONS.get(function)
        return by_class.get(arguments[0].cls, by_class[None]) if by_class else function

    overload(function, jit_options=_OPTIONS | {"forceinline": INLINED.get(function, True)}, strict=False)(choose)
    _known.add(function)


def _to_llvm(function: Callable[..., Any], layout: Layout) -> tuple[str, str]:
    """LLVM's text of a function that takes the words of the arguments and room for results, and its name."""
    from numba import njit, types
    from numba.core import cgutils
    from numba.extending import intrinsic

    from search.engine.jit import lowering

    for each in {*INLINED, *IMPLEMENTATIONS, function} - _known:
        _introduce(each)

    @intrinsic
    def read(_: Any, words: Any) -> Any:
        def generate(context: Any, builder: Any, _: Any, given: Any) -> Any:
            return lowering.read(context, builder, layout, given[0], 0)

        return lowering.type_of(layout)(words), generate

    @intrinsic
    def write(_: Any, result: Any, room: Any) -> Any:
        def generate(context: Any, builder: Any, _: Any, given: Any) -> Any:
            several = isinstance(result, types.BaseTuple)
            kinds = list(result) if several else [] if result == types.none else [result]
            values = cgutils.unpack_tuple(builder, given[0]) if several else given
            for i, (kind, value) in enumerate(zip(kinds, values, strict=False)):
                builder.store(context.cast(builder, value, kind, types.int64), cgutils.gep(builder, given[1], i))
            return lowering.WORD(len(kinds))

        return types.int64(result, room), generate

    @njit([(types.CPointer(types.int64), types.CPointer(types.int64))], **_OPTIONS)
    def entry(words: Any, room: Any) -> Any:
        return write(function(*read(words)), room)

    (signature,) = entry.signatures
    return entry.inspect_llvm(signature), entry.overloads[signature].fndesc.mangled_name


def compile_kernel(modules: list[str], function: str, layout: Layout, name: str) -> bytes:
    from llvmlite import binding as llvm

    for module in modules:
        importlib.import_module(module)
    text, entry = _to_llvm(inspect.unwrap(resolve_name(function)), layout)
    code, machine = llvm.parse_assembly(text), target_machine()
    for value in (*code.functions, *code.global_variables):
        if not value.is_declaration and value.name != entry:
            value.linkage = "internal"
    code.get_function(entry).name = name
    passes = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=3))
    passes.getModulePassManager().run(code, passes)
    # Numba's own functions are absent from the process that will run this.
    needed = {each.name for each in code.functions if each.is_declaration and not each.name.startswith("llvm.")}
    if needed - _C_LIBRARY:
        raise TypeError(f"the kernel calls {sorted(needed - _C_LIBRARY)}")
    return machine.emit_object(code)


def _listen(pipe: BinaryIO, orders: queue.Queue[Any]) -> None:
    try:
        while True:
            orders.put(pickle.load(pipe))
    finally:  # The parent has ended.
        os._exit(0)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to deal with.
    gc.set_threshold(200_000)  # Collecting would take a fifth of the time.
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    orders: queue.Queue[Any] = queue.Queue()
    # On Windows, loading a library can hang while another thread waits on the standard input.
    pipe = os.fdopen(os.dup(0), "rb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    threading.Thread(target=_listen, args=(pipe, orders), daemon=True).start()
    while True:
        order = orders.get()
        try:
            answer: bytes | str = compile_kernel(*order)
        except Exception:
            answer = traceback.format_exc()
        pickle.dump(answer, answers)
        answers.flush()


if __name__ == "__main__":
    main()
