"""Reports and exam sheets are described once, as a `model.Document`, and written as HTML, PDF or Word."""

from __future__ import annotations

from pkgutil import resolve_name
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from explorer.documents.model import Document
    from search.common.progress import Progress

FORMATS = {"PDF": "pdf", "Word": "docx", "HTML": "html"}
_WRITERS = {".html": "html:as_html", ".htm": "html:as_html", ".pdf": "pdf:as_pdf", ".docx": "word:as_word"}
SUFFIXES = tuple(_WRITERS)


def written(document: Document, suffix: str, progress: Progress = lambda _: None) -> bytes:
    """The same document always gives the same bytes. Needs a QGuiApplication, and is safe on any thread."""
    return resolve_name(f"{__name__}.{_WRITERS[suffix.lower()]}")(document, progress)
