"""The plain HTML that both a browser and Qt lay out. Whatever is passed in as text stays text."""

import base64
from collections.abc import Callable, Sequence
from html import escape

from PySide6.QtCore import QRectF, QSize, QSizeF
from PySide6.QtGui import QImage, QPainter

from explorer.exports.buffers import png_bytes
from explorer.exports.table_formats import RULED, SHADED
from explorer.painters.svg import svg_document
from explorer.widgets.theme import LIGHT

WIDTH = 640  # pixels: the text of an A4 page
PRINT_SHARPNESS = 3

Draw = Callable[[QPainter, QRectF], None]
Picture = Callable[[QSizeF, Draw, str], str]


def heading(text: str, level: int = 2) -> str:
    return f"<h{level}>{escape(text)}</h{level}>\n"


def paragraph(text: str) -> str:
    return f"<p>{escape(text)}</p>" if text else ""


def facts(named: dict[str, str], separator: str = "<br>") -> str:
    lines = (f"<b>{escape(name)}:</b> {escape(value)}" for name, value in named.items())
    return f"<p>{separator.join(lines)}</p>" if named else ""


def table(rows: Sequence[Sequence[str]], texts: int = 0) -> str:
    """The first row holds the headings. The first `texts` columns are aligned left, the rest right."""

    def cells(row: Sequence[str]) -> str:
        return "".join(
            f'<td align="{"left" if at < texts else "right"}">{escape(text)}</td>' for at, text in enumerate(row)
        )

    head = "".join(f"<th {SHADED}>{escape(text)}</th>" for text in rows[0])
    return f"<table {RULED}><tr>{head}</tr>{''.join(f'<tr>{cells(row)}</tr>' for row in rows[1:])}</table>"


def svg_picture(size: QSizeF, draw: Draw, text: str) -> str:
    whole = size.toSize()
    return svg_image(svg_document(QSizeF(whole), lambda qp: _paint(qp, whole, draw), text), whole, text)


def svg_image(svg: str, size: QSize, text: str) -> str:
    return _image("svg+xml", svg.encode(), size, text)


def png_picture(size: QSizeF, draw: Draw, text: str) -> str:
    """PNG is all that Qt's rich text prints sharply."""
    whole = size.toSize()
    image = QImage(whole * PRINT_SHARPNESS, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(PRINT_SHARPNESS)
    image.fill(LIGHT.surface)
    with QPainter(image) as qp:
        _paint(qp, whole, draw)
    return _image("png", png_bytes(image), whole, text)


def _paint(qp: QPainter, size: QSize, draw: Draw) -> None:
    qp.setRenderHint(QPainter.RenderHint.Antialiasing)
    draw(qp, QRectF(0, 0, size.width(), size.height()))


def _image(kind: str, data: bytes, size: QSize, text: str) -> str:
    source = f"data:image/{kind};base64,{base64.b64encode(data).decode()}"
    return f'<img width="{size.width()}" height="{size.height()}" alt="{escape(text)}" src="{source}">'
