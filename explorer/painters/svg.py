"""Any drawing as SVG."""

import re
from collections.abc import Callable

from PySide6.QtCore import QBuffer, QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter
from PySide6.QtSvg import QSvgGenerator

_EMPTY_GROUP = re.compile(r"<g [^<>]*>\s*</g>\s*")  # Qt opens one for each change of pen


def svg_document(size: QSizeF, paint: Callable[[QPainter], None], title: str, description: str = "") -> str:
    """Needs a QGuiApplication, for the fonts."""
    buffer, generator = QBuffer(), QSvgGenerator()
    generator.setOutputDevice(buffer)
    generator.setResolution(96)
    generator.setSize(size.toSize())
    generator.setViewBox(QRectF(QPointF(), size))
    generator.setTitle(title)
    generator.setDescription(description)
    with QPainter(generator) as qp:
        paint(qp)
    return _EMPTY_GROUP.sub("", bytes(buffer.data().data()).decode())
