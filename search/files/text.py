"""From a file to its text. A workbook's text is its cells, with tabs between them."""

import csv
import errno
import io
import os
import re
import zipfile
from contextlib import suppress
from functools import partial

from search.errors import InputError
from search.files.limits import MAX_BYTES, check_cells, check_size
from search.files.source import ENCODINGS, Source
from search.files.words import names_h

_ZIP = b"PK\x03\x04"
_WORKBOOKS = (_ZIP, b"\xd0\xcf\x11\xe0")
_NOT_TEXT = {b"%PDF-": "PDF", b"\x89PNG": "PNG", b"\xff\xd8\xff": "JPEG", b"{\\rtf": "RTF"}

Cells = list[list[str]]


def fill(source: Source, path: str | os.PathLike[str], skip_remarks: bool = True) -> None:
    """Give `source` the file's text. `skip_remarks` leaves out a workbook's sheets that are one column of words."""
    fill_from(source, file_bytes(path), skip_remarks)


def file_bytes(path: str | os.PathLike[str], limit: int = MAX_BYTES) -> bytes:
    try:
        check_size(os.path.getsize(path), limit)
        with open(path, "rb") as stream:
            data = stream.read(limit + 1)
    except OSError as error:
        if error.errno in (errno.ENOENT, errno.EINVAL):  # Windows gives the second for a name with * or ?.
            raise InputError("file-missing") from error
        raise InputError("file-unreadable", detail=error.strerror or "") from error
    check_size(len(data), limit)
    return data


def fill_from(source: Source, data: bytes, skip_remarks: bool = True) -> None:
    for opening, name in _NOT_TEXT.items():
        if data.startswith(opening):
            raise InputError("file-other-format", name=name)
    if data.startswith(_WORKBOOKS):
        sheets, text = _sheets(data), io.StringIO()
        if skip_remarks:
            sheets = {name: rows for name, rows in sheets.items() if not _is_remarks(rows)} or sheets
        csv.writer(text, delimiter="\t", lineterminator="\n").writerows(_chosen_cells(source, sheets))
        source.text, source.separator = text.getvalue(), "\t"
    else:
        source.text, source.data = with_plain_lines(_decoded(source, data)), data


def with_plain_lines(text: str) -> str:
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _decoded(source: Source, data: bytes) -> str:
    import chardet

    known = ("ascii", "utf-8-sig", "utf-16", *ENCODINGS)
    detect = partial(chardet.detect, include_encodings=known, max_bytes=MAX_BYTES, compat_names=False)
    encoding = source.choices.encoding or detect(data)["encoding"]
    if encoding is None:
        raise InputError("file-binary")
    if source.choices.encoding or encoding.startswith("cp"):  # Only the code pages can be mistaken for each other.
        source.choose("encoding", ENCODINGS, encoding)
        source.note("encoding", name=encoding.replace("cp", "Windows-"))
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        raise InputError("file-encoding", line=data.count(b"\n", 0, error.start) + 1) from error


def _sheets(data: bytes) -> dict[str, Cells]:
    """Those that hold anything. Rows keep their numbers."""
    from python_calamine import CalamineError, CalamineWorkbook

    with suppress(zipfile.BadZipFile), zipfile.ZipFile(io.BytesIO(data)) as archive:
        check_size(sum(member.file_size for member in archive.infolist()))
    sheets: dict[str, Cells] = {}
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for name in workbook.sheet_names:
            sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
            if sheet.start:
                check_cells(sheet.height * sheet.width)
                sheets[name] = [[]] * sheet.start[0] + [list(map(_cell_text, row)) for row in sheet.to_python()]
    except CalamineError as error:
        raise InputError("file-workbook") from error
    return sheets


def _cell_text(value: object) -> str:
    """A number keeps the 15 digits that a spreadsheet shows, and a date stays a date."""
    return f"{value:.15g}" if isinstance(value, float) else str(value)


def _is_remarks(rows: Cells) -> bool:
    return len(rows[-1]) == 1 and all(re.search(r"[^\W\d]{3}", row[0]) for row in rows if any(row))


def _chosen_cells(source: Source, sheets: dict[str, Cells]) -> Cells:
    """One sheet. Of two, one may be a graph's table of h, and then it follows the other."""
    if len(sheets) < 2:
        return next(iter(sheets.values()), [])
    narrow = [name for name, rows in sheets.items() if len(rows[-1]) == 2]
    of_h = [name for name in narrow if any(map(names_h, [name, *next(filter(None, sheets[name]))]))]
    below = [[], ["heuristic"], *sheets.pop(of_h[0])] if len(of_h) == 1 else []
    if len(sheets) == 1:
        return next(iter(sheets.values())) + below
    name = source.ask("sheet", sheets, InputError("file-which-sheet", names=", ".join(sheets)))
    return sheets[name] + below
