"""A document as HTML: the plain sort that a browser and Qt both lay out."""

import base64
from collections.abc import Callable, Iterable
from html import escape

from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QPainter

from explorer.documents import model, tables
from explorer.documents.model import GUTTER, HEIGHT, WIDTH, Block, Document, Picture, column_width, with_progress
from explorer.i18n import language
from explorer.painters.svg import svg_document
from search.common.progress import Progress

Image = Callable[[Picture, float], str]
"""The tag for a picture in a column of that width."""

_STYLE = """
@page { margin: 15mm }
body { font: 15px/1.45 system-ui, sans-serif; color: #000; background: #fff; max-width: 1100px; margin: 2em auto }
section { max-width: 800px; margin: 0 1em 3em } section.landscape { max-width: none }
h1 { margin: 0 0 .3em } h2, h3 { margin: 1em 0 .3em } p, ol { margin: .4em 0 }
.ruled { font-size: .87em; margin: .5em 0 } .ruled th, .ruled td { padding: 2px 7px; border: 1px solid #aaa }
.ruled .roomy { padding: 5px 7px } .blank { margin: .6em 0 }
.picture { overflow-x: auto } img { max-width: 100%; height: auto }
@media screen { img { width: var(--width); min-width: calc(0.6 * var(--width)) } }
@media print { body { font-size: 12px; margin: 0 } section { margin: 0 } td span { white-space: normal !important } }
section + section { break-before: page } tr, .together { break-inside: avoid } h1, h2, h3 { break-after: avoid }
"""


def as_html(document: Document, progress: Progress) -> bytes:
    """One file that refers to nothing outside itself."""
    parts = []
    for section, of_section in with_progress(document.sections, progress):
        look = ' class="landscape"' * section.landscape + f' style="columns: {section.columns}"' * (section.columns > 1)
        blocks = (block for block, _ in with_progress(section.blocks, of_section))
        parts.append(f"<section{look}>\n{markup(blocks, WIDTH, _svg_image)}\n</section>\n")
    page = (
        f'<!DOCTYPE html>\n<html lang="{language()}">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width">\n'
        f"<title>{escape(document.title)}</title>\n<style>{_STYLE}</style>\n</head>\n"
        f"<body>\n{''.join(parts)}</body>\n</html>\n"
    )
    return page.encode(errors="replace")  # A title taken from a file's name may hold bytes that are no text.


def markup(blocks: Iterable[Block], width: float, image: Image) -> str:
    return "\n".join(_markup(block, width, image) for block in blocks)


def _markup(block: Block, width: float, image: Image) -> str:
    match block:
        case model.Heading(text, level):
            return f"<h{level}>{escape(text)}</h{level}>"
        case model.Paragraph(text, strong):
            lines = escape(text).replace("\n", "<br>")
            return f"<p><b>{lines}</b></p>" if strong else f"<p>{lines}</p>"
        case model.Facts(named, inline):
            facts = (f"<b>{escape(name)}:</b> {escape(value)}" for name, value in named.items())
            return f"<p>{(' &nbsp; ' if inline else '<br>').join(facts)}</p>" if named else ""
        case model.Numbered(items):
            return f"<ol>{''.join(f'<li>{escape(item)}</li>' for item in items)}</ol>"
        case model.Blank(label):
            line = '<td width="100%" style="border-bottom: 1px solid #888"></td>'
            words = f'<td style="white-space: nowrap">{escape(label)}&nbsp;</td>'
            return f'<table class="blank" width="100%" cellspacing="0"><tr>{words}{line}</tr></table>'
        case model.Picture():
            caption = block.caption and f"<br><small>{escape(block.caption)}</small>"
            return f'<p class="picture" align="center">{image(block, width)}{caption}</p>'
        case model.Table():
            return tables.as_html(block)
        case model.Beside(columns):
            each = column_width(width, len(columns))
            cell = f'<td valign="top" width="{each / width:.1%}">'
            gutter = f'<td width="{GUTTER / width:.1%}"></td>'
            cells = gutter.join(f"{cell}{markup(column, each, image)}</td>" for column in columns)
            return f'<table width="100%" cellspacing="0" cellpadding="0"><tr>{cells}</tr></table>'
        case model.Together(blocks):
            return f'<div class="together">{markup(blocks, width, image)}</div>'


def _svg_image(picture: Picture, room: float) -> str:
    """A word processor goes by the picture's attributes and would cut it off. A browser goes by the style."""
    size = QSizeF(round(picture.width), round(picture.height))

    def paint(qp: QPainter) -> None:
        qp.setRenderHint(QPainter.RenderHint.Antialiasing)
        picture.draw(qp, QRectF(0, 0, size.width(), size.height()))

    data = base64.b64encode(svg_document(size, paint, picture.description).encode()).decode()
    width, height = picture.fitted(room, HEIGHT)
    return (
        f'<img width="{width}" height="{height}" style="--width: {size.width():.0f}px" '
        f'alt="{escape(picture.description)}" src="data:image/svg+xml;base64,{data}">'
    )
