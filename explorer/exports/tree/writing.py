"""Writes the search tree to a file. The suffix chooses the format."""

from __future__ import annotations

import math
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QSizeF
from PySide6.QtGui import QImage, QPageSize, QPainter, QPdfWriter

from explorer.exports.tree.picture import TreePicture, fitting_scope, scene_of
from explorer.exports.tree.source import dot, tikz
from explorer.i18n import tr
from explorer.painters.base import is_monochrome
from explorer.views.tree.layout.scope import MOST_IN_PART, Scope
from explorer.widgets.theme import LIGHT, Theme
from search.files.atomic import replacing
from search.progress import Progress

if TYPE_CHECKING:
    from search.trace import Trace

PICTURES = (".svg", ".pdf", ".png")
SOURCES = {".tex": tikz, ".tikz": tikz, ".dot": dot, ".gv": dot}
SUFFIXES = (*PICTURES, *SOURCES)

# The most nodes that TeX's memory holds, with a margin, when each is a 5×5 board.
MOST_IN_TIKZ = 500
LONGEST_PAGE = 14_400  # points; PDF readers refuse more
LONGEST_IMAGE = 32_000
MOST_PIXELS = 80e6


def most_nodes(suffix: str) -> int:
    """How many nodes a format can hold as cards."""
    return MOST_IN_TIKZ if SOURCES.get(suffix) is tikz else MOST_IN_PART


def write_tree(
    trace: Trace,
    step: int,
    path: Path,
    scope: Scope | None = None,
    theme: Theme = LIGHT,
    progress: Progress | None = None,
    ghosts: bool = False,
    suffix: str | None = None,
) -> None:
    """Write the tree as it is after `step`; with no scope, as much of it as the format holds. Needs a QGuiApplication.

    The whole of a huge tree makes a picture of its density. TikZ and DOT have no such picture, and get a part.
    """
    suffix = suffix or Path(path).suffix.lower()
    if suffix not in SUFFIXES:
        raise ValueError(f"not a format for trees: {suffix}")
    most = most_nodes(suffix)
    if scope is None or (scope.kind == "whole" and suffix in SOURCES):
        scope = fitting_scope(trace, step, most)
    picture = TreePicture(scene_of(trace, step, scope._replace(most=most), ghosts, progress), theme)
    if suffix in SOURCES:
        data = SOURCES[suffix](picture, progress).encode()
    elif suffix == ".svg":
        data = picture.svg(progress).encode()
    else:
        data = (_pdf if suffix == ".pdf" else _png)(picture, progress)
    with replacing(Path(path)) as partial:
        partial.write_bytes(data)


def _pdf(picture: TreePicture, progress: Progress | None) -> bytes:
    """One page, cut to the picture."""
    buffer = _buffer()
    page = picture.size * min(0.75, LONGEST_PAGE / max(picture.size.width(), picture.size.height()))
    writer = QPdfWriter(buffer)
    writer.setTitle(tr("Search tree"))
    writer.setPageSize(QPageSize(QSizeF(page), QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch))
    writer.setPageMargins(QMarginsF())
    with QPainter(writer) as qp:
        picture.paint(qp, QRectF(0, 0, writer.width(), writer.height()), progress)
    return bytes(buffer.data().data())


def _png(picture: TreePicture, progress: Progress | None) -> bytes:
    """Twice the natural size, or as large as image viewers can open."""
    width, height = picture.size.width(), picture.size.height()
    scale = min(2.0, LONGEST_IMAGE / max(width, height), math.sqrt(MOST_PIXELS / (width * height)))
    image = QImage((picture.size * scale).toSize(), QImage.Format.Format_RGB32)
    if image.isNull():
        raise MemoryError
    image.fill(picture.theme.surface)
    with QPainter(image) as qp:
        picture.paint(qp, QRectF(image.rect()), progress)
    if is_monochrome(picture.theme):
        image.convertTo(QImage.Format.Format_Grayscale8)
    buffer = _buffer()
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def _buffer() -> QBuffer:
    """Qt writes to memory and Python to the disk, because Qt's writers don't say why a write failed."""
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    return buffer
