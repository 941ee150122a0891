"""Any drawing as SVG."""

import re
from collections.abc import Callable
from html import escape

from PySide6.QtCore import QBuffer, QPointF, QRectF, QSizeF
from PySide6.QtGui import QFont, QFontInfo, QPainter
from PySide6.QtSvg import QSvgGenerator

_EMPTY_GROUP = re.compile(r"<g [^<>]*>\s*</g>\s*")  # Qt opens one for each change of pen
_FAMILY = re.compile(r'font-family="[^"]*"')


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
    return tidied(buffer)


def tidied(generated: QBuffer) -> str:
    """What a QSvgGenerator wrote, fit for other programs."""
    text = _EMPTY_GROUP.sub("", bytes(generated.data().data()).decode())
    # Qt writes an alias such as "Sans Serif". A browser doesn't know it, and would set the text in Times.
    # Without quotes, a name such as ".AppleSystemUIFont" or "Source Sans 3" voids the whole list.
    family = f'''font-family="'{escape(QFontInfo(QFont()).family())}', sans-serif"'''
    return _FAMILY.sub(lambda _: family, text)
