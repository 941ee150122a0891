"""Keeps compiled kernels on disk.

Numba's own cache misses edits in other files, and its shared index can pair a signature with the wrong code when
two processes compile at once. Here each signature has a file of its own, under a hash of all kernel sources.
"""

import contextlib
import functools
import hashlib
import inspect
import os
import pickle
import shutil
import sys
import threading
import time
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba
from numba.core import caching, compiler, serialize

from search.common.locations import cache_folder

KEPT_SECONDS = 30 * 24 * 3600
COMPILED_IN = ("jit.py", "limits.py", "costs.py", "operations.py", "syntax.py")
"""Files that define no kernel, but whose constants or functions end up in one."""


@functools.cache
def folder() -> Path:
    digest = hashlib.sha256(f"{sys.version} {numba.__version__} {numba.config.BOUNDSCHECK}".encode())
    for path in sorted(Path(__file__).parents[1].rglob("*.py")):
        source = path.read_bytes()
        if b"engine.jit" in source or path.name in COMPILED_IN:
            digest.update(source)
    return cache_folder() / "kernels" / digest.hexdigest()[:16]


def _drop_old_versions() -> None:
    for version in folder().parent.iterdir():
        if version != folder() and time.time() - version.stat().st_mtime > KEPT_SECONDS:
            shutil.rmtree(version, ignore_errors=True)


class KernelCache(caching.NullCache):
    """A missing, damaged or unwritable cache only costs a compilation."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function

    def _path(self, signature: Any, codegen: Any) -> Path:
        source = Path(inspect.getfile(self._function)).read_bytes()
        key = hashlib.sha256(
            source + repr((self._function.__module__, signature, codegen.magic_tuple())).encode()
        ).hexdigest()[:16]
        return folder() / f"{self._function.__name__}-{key}"

    def load_overload(self, signature: Any, context: Any) -> Any:
        context.refresh()
        try:
            # zlib's checksum catches a truncated or damaged file before any of it is trusted.
            stored = zlib.decompress(self._path(signature, context.codegen()).read_bytes())
        except (OSError, zlib.error):
            return None
        return compiler.CompileResult._rebuild(context, *pickle.loads(stored))

    def save_overload(self, signature: Any, result: Any) -> None:
        if result.library.has_dynamic_globals:
            return
        path = self._path(signature, result.codegen)
        partial = path.with_suffix(f".{os.getpid()}-{threading.get_ident()}")
        with contextlib.suppress(OSError):
            if not path.parent.exists():
                path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                _drop_old_versions()
            partial.write_bytes(zlib.compress(serialize.dumps(result._reduce()), 1))
            partial.replace(path)
