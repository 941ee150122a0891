"""The text of an answer that comes as a file: plain text, a workbook, a Word document or a web page.

A row of a table becomes a line, with tabs between its cells.
"""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from typing import Any

from search.errors import InputError
from search.files.limits import check_size
from search.files.source import Source
from search.files.text import fill_from

MAX_MARKUP_BYTES = 20_000_000
PACKINGS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
"""Only these are unpacked a bounded piece at a time."""

_WORD_BODY = "word/document.xml"
_WEB_PAGE = re.compile(r"\s*<(?:!doctype html|html|body|table|p|div|pre|meta)\b[^<>]*>", re.IGNORECASE)
_OTHER_FORMATS = ("file-other-format", "file-workbook", "file-binary")


class _Markup:
    """The names of the elements that shape the text, without their namespaces."""

    row, cells = "tr", ("td", "th")
    breaks: tuple[str, ...] = ("p", "div", "br", "li", "pre", "h1", "h2", "h3", "h4", "table")
    skipped: tuple[str, ...] = ("head", "script", "style")

    def text(self, element: Any) -> str:
        return re.sub(r"\n(?:[ \xa0]*\n)+", "\n", "".join(self._pieces(element))).strip("\n")

    def own(self, element: Any, text: str | None) -> str:
        """What the text that lies directly in an element amounts to."""
        is_spaced = element.tag == "pre" or next(element.iterancestors("pre"), None) is not None
        return text or "" if is_spaced else (text or "").replace("\n", " ")

    def _pieces(self, element: Any) -> Iterator[str]:
        name = _name(element)
        if name == self.row:
            cells = [cell for cell in element if _name(cell) in self.cells]
            # A table that holds tables only sets them side by side, so they are read one after another.
            if any(_name(inner) == self.row for cell in cells for inner in cell.iter()):
                yield from (f"\n{self.text(cell)}\n" for cell in cells)
            else:
                yield "\n" + "\t".join(" ".join(self.text(cell).split()) for cell in cells) + "\n"
        elif name and name not in self.skipped:
            edge = "\n" * (name in self.breaks)
            yield edge + self.own(element, element.text)
            for child in element:
                yield from self._pieces(child)
                yield self.own(element, child.tail)
            yield edge


class _WordMarkup(_Markup):
    cells = ("tc", "sdt")
    breaks = ("p", "br", "cr")
    skipped = ("pPr", "del", "moveFrom", "Fallback")

    def own(self, element: Any, text: str | None) -> str:
        return {"t": text or "", "tab": " ", "noBreakHyphen": "-"}.get(_name(element), "")


def answer_in(data: bytes) -> str:
    from lxml import etree

    source = Source()
    try:
        if body := _word_body(data):
            return _WordMarkup().text(etree.fromstring(body, etree.XMLParser(resolve_entities=False)))
        fill_from(source, data)
        if not _WEB_PAGE.match(source.text):
            return source.text
        check_size(len(data), MAX_MARKUP_BYTES)
        page = etree.HTML(source.text)
        return "" if page is None else _Markup().text(page)
    except InputError as error:
        if error.code not in _OTHER_FORMATS:
            raise
        raise InputError("answer-format") from error
    except (etree.LxmlError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise InputError("answer-format") from error


def _word_body(data: bytes) -> bytes | None:
    if not data.startswith(b"PK\x03\x04"):
        return None
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if _WORD_BODY not in archive.namelist():
            return None
        member = archive.getinfo(_WORD_BODY)
        check_size(member.file_size, MAX_MARKUP_BYTES)
        if member.compress_type not in PACKINGS:
            raise InputError("answer-format")
        with archive.open(_WORD_BODY) as body:
            return body.read(MAX_MARKUP_BYTES)


def _name(element: Any) -> str:
    """A comment has none."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""
