"""The files that a class handed in, in a folder or a zip. They are read in memory: none is unpacked or run."""

import os
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from search.errors import InputError
from search.files.limits import check_size
from search.files.text import file_bytes
from search.practice.answer_files import PACKINGS

MAX_FILES = 5000
MAX_FILE_BYTES = 20_000_000
MAX_TOTAL_BYTES = 1_000_000_000

_SYSTEM_FILE = re.compile(r"(?:^|/)(?:__MACOSX/|\.DS_Store$|\._|~\$|\.~lock\.|Thumbs\.db$|desktop\.ini$)")
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800  # flags of a zip's member


class Submission(NamedTuple):
    path: str
    """Inside the folder or the zip, with slashes."""
    size: int
    read: Callable[[], bytes]
    """Raises InputError."""


@contextmanager
def submissions(path: Path) -> Iterator[list[Submission]]:
    if path.is_dir():
        yield _within_limits(_in_folder(path), path)
        return
    try:
        archive = zipfile.ZipFile(path)
    except (zipfile.BadZipFile, UnicodeDecodeError, NotImplementedError) as error:
        raise InputError("marking-not-a-zip", file=os.fspath(path)) from error
    with archive:
        members = (each for each in archive.infolist() if not each.is_dir())
        yield _within_limits(
            (Submission(_member_name(each), each.file_size, partial(_unpacked, archive, each)) for each in members),
            path,
        )


def _within_limits(files: Iterator[Submission], path: Path) -> list[Submission]:
    listed = list(islice(files, MAX_FILES + 1))
    if len(listed) > MAX_FILES or sum(each.size for each in listed if each.size <= MAX_FILE_BYTES) > MAX_TOTAL_BYTES:
        raise InputError("marking-too-much", file=os.fspath(path), count=MAX_FILES, limit=MAX_TOTAL_BYTES // 10**6)
    return sorted((each for each in listed if not _SYSTEM_FILE.search(each.path)), key=lambda each: each.path)


def _in_folder(folder: Path) -> Iterator[Submission]:
    for path in folder.rglob("*"):
        if path.is_symlink() or not path.is_dir() or not os.access(path, os.R_OK):
            name = path.relative_to(folder).as_posix().encode(errors="replace").decode()
            yield Submission(name, path.lstat().st_size, partial(_plain_file, path))


def _plain_file(path: Path) -> bytes:
    if path.is_symlink() or not path.is_file():
        raise InputError("marking-not-a-file")
    return file_bytes(path, MAX_FILE_BYTES)


def _member_name(member: zipfile.ZipInfo) -> str:
    """Where a zip doesn't declare UTF-8, macOS writes it all the same, and a Cyrillic Windows writes code page 866."""
    name = member.filename
    if not member.flag_bits & _UTF8_NAME and name == member.orig_filename:
        written = name.encode("cp437")
        try:
            name = written.decode()
        except UnicodeDecodeError:
            name = written.decode("cp866")
    return name.replace("\\", "/")


def _unpacked(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    check_size(member.file_size, MAX_FILE_BYTES)
    if member.flag_bits & _ENCRYPTED or member.compress_type not in PACKINGS:
        raise InputError("marking-packed")
    try:
        with archive.open(member) as stream:
            return stream.read(MAX_FILE_BYTES)
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError) as error:
        raise InputError("marking-packed") from error
