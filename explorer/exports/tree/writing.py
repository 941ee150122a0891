"""Writes the search tree to a file. The suffix chooses the format."""

from __future__ import annotations

import math
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QMarginsF, QRectF, QSizeF
from PySide6.QtGui import QImage, QPageSize, QPainter, QPdfWriter

from explorer.documents.buffers import contents, open_buffer, png_bytes
from explorer.exports.tree.picture import TreePicture, fitting_scope, scene_notes, scene_of
from explorer.exports.tree.source import dot, tikz
from explorer.i18n import tr
from explorer.painters.base import is_monochrome
from explorer.views.tree.layout.scope import MOST_IN_PART, Scope
from explorer.widgets.theme import LIGHT, Theme
from search.common.progress import Progress
from search.files.atomic import write_file

if TYPE_CHECKING:
    from search.history.trace import Trace

SOURCES = {".tex": tikz, ".tikz": tikz, ".dot": dot, ".gv": dot}

# The most nodes that TeX's memory holds, with a margin, when each is a 5×5 board.
MOST_IN_TIKZ = 500
LONGEST_PAGE = 14_400  # points; PDF readers refuse more
LONGEST_IMAGE = 32_000
MOST_PIXELS = 80e6


def most_nodes(suffix: str) -> int:
    """How many nodes a format can hold as cards."""
    return MOST_IN_TIKZ if SOURCES.get(suffix) is tikz else MOST_IN_PART


def scope_for(suffix: str, trace: Trace, step: int, wanted: Scope | None) -> Scope:
    """With no wish, as much as the format holds as cards.

    The whole of a huge tree makes a picture of its density. TikZ and DOT have no such picture, and get a part.
    """
    most = most_nodes(suffix)
    if wanted is None or (wanted.kind == "whole" and suffix in SOURCES):
        wanted = fitting_scope(trace, step, most)
    return wanted._replace(most=most)


def write_tree(
    trace: Trace,
    step: int,
    path: Path,
    scope: Scope | None = None,
    theme: Theme = LIGHT,
    progress: Progress | None = None,
    ghosts: bool = False,
    suffix: str | None = None,
) -> list[str]:
    """Write the tree as it is after `step`, and return what it leaves out. Needs a QGuiApplication."""
    suffix = suffix or path.suffix.lower()
    picture = TreePicture(scene_of(trace, step, scope_for(suffix, trace, step, scope), ghosts, progress), theme)
    if suffix in SOURCES:
        data = SOURCES[suffix](picture, progress).encode()
    else:
        data = {".svg": _svg, ".pdf": _pdf, ".png": _png}[suffix](picture, progress)
    write_file(path, data)
    return scene_notes(picture.scene)


def _svg(picture: TreePicture, progress: Progress | None) -> bytes:
    return picture.svg(progress).encode()


def _pdf(picture: TreePicture, progress: Progress | None) -> bytes:
    """One page, cut to the picture."""
    buffer = open_buffer()
    page = picture.size * min(0.75, LONGEST_PAGE / max(picture.size.width(), picture.size.height()))
    writer = QPdfWriter(buffer)
    writer.setTitle(tr("Search tree"))
    writer.setPageSize(QPageSize(QSizeF(page), QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch))
    writer.setPageMargins(QMarginsF())
    with QPainter(writer) as qp:
        picture.paint(qp, QRectF(0, 0, writer.width(), writer.height()), progress)
    return contents(buffer)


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
    return png_bytes(image)
