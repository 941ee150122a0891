"""Writing a file so that a failure, or a kill, leaves the old one whole."""

import errno
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[Path]:
    """Give an empty temporary file with the same suffix, which takes the place of `path` if the block succeeds.

    Raises OSError, naming `path`, for a full disk, a read-only file or folder, or (EBUSY) a file in use.
    """
    target = Path(os.path.realpath(path))  # A link keeps pointing at the file.
    temporary = target.with_name(f".saving-{secrets.token_hex(6)}{Path(path).suffix}")
    try:
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        temporary.touch(exist_ok=False)
        yield temporary
        with temporary.open("rb+") as written:
            os.fsync(written.fileno())
        with suppress(OSError):  # No old file, or a memory stick without permissions.
            shutil.copymode(target, temporary)
        _replace(target, temporary)
    except OSError as error:
        if error.errno is None:
            raise
        raise OSError(error.errno, error.strerror, os.fspath(path)) from error
    finally:
        with suppress(OSError):
            temporary.unlink()


def write_file(path: str | os.PathLike[str], data: bytes) -> None:
    with replacing(path) as temporary:
        temporary.write_bytes(data)


def _replace(target: Path, temporary: Path) -> None:
    """Windows denies access to a file that Excel or Word has open. File and folder are known to be writable by now."""
    try:
        temporary.replace(target)
    except PermissionError as error:
        if error.errno == errno.EACCES and target.is_file():
            raise OSError(errno.EBUSY, os.strerror(errno.EBUSY)) from error
        raise
