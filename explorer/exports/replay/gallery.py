"""Drawings as inline SVG. A picture that many frames show is written once, and they refer to it."""

import re
from collections.abc import Callable, Hashable
from html import escape

from PySide6.QtCore import QSizeF
from PySide6.QtGui import QPainter

from explorer.painters.svg import svg_document

Paint = Callable[[QPainter], object]

# Qt escapes angle brackets and quotes in text, so these match only its own markup.
_FRAME = re.compile(r"<\?xml[^<>]*>|</?svg[^<>]*>|<(title|desc)>[^<>]*</\1>|<defs>\s*</defs>")
_GROUP = re.compile(r"<g ([^<>]*)>")
_ATTRIBUTE = re.compile(r'([\w-]+)="([^"]*)"')
_NAME = re.compile(r'( id="|="url\(#)')
_LINES = re.compile(r'(?:<polyline fill="none" vector-effect="none" points="[^"]*" />\s*)+')
_TEXT = re.compile(r"<text ([^<>]*)>")
_PART = re.compile(r"<g [^<>]*>(?:[^<]|<(?!/?g[ >]))*+</g>")
_OWN = ("transform", "clip-path", "x", "y")


class Gallery:
    def __init__(self) -> None:
        self._names: dict[Hashable, str] = {}
        self._pictures: dict[str, str] = {}  # markup -> name
        self._classes: dict[str, str] = {}  # declarations -> name
        self._drawn = 0

    def name_of(self, key: Hashable, size: QSizeF, paint: Paint) -> str:
        """`paint` is called only for a new `key`."""
        if key not in self._names:
            self._names[key] = self._stored(self._markup(size, paint))
        return self._names[key]

    def picture(self, key: Hashable, size: QSizeF, paint: Paint, label: str) -> str:
        """A complete element."""
        return svg_element(size, use(self.name_of(key, size, paint)), label)

    def definitions(self) -> str:
        pictures = "\n".join(f'<g id="{name}">{markup}</g>' for markup, name in self._pictures.items())
        return f'<svg id="gallery" aria-hidden="true"><defs>\n{pictures}\n</defs></svg>'

    def style(self) -> str:
        return "\n".join(f".{name}{{{declarations}}}" for declarations, name in self._classes.items())

    def _stored(self, markup: str) -> str:
        return self._pictures.setdefault(markup, f"p{len(self._pictures)}")

    def _markup(self, size: QSizeF, paint: Paint) -> str:
        def draw(qp: QPainter) -> None:
            qp.setRenderHint(QPainter.RenderHint.Antialiasing)
            paint(qp)

        self._drawn += 1
        text = _FRAME.sub("", svg_document(size, draw, ""))
        text = _NAME.sub(rf"\1d{self._drawn}", text)  # Qt numbers gradients from 1 in each drawing.
        text = _LINES.sub(_as_path, text)
        text = _GROUP.sub(lambda tag: f"<g {self._with_class(tag[1])}>", text)
        text = _TEXT.sub(lambda tag: f"<text {self._with_class(tag[1])}>", text).replace(">\n", ">").strip()
        # States have most of their parts in common, such as one tile in one place.
        return _PART.sub(lambda part: f'<use href="#{self._stored(part[0])}"/>', text)

    def _with_class(self, attributes: str) -> str:
        """Qt repeats the whole pen, brush and font on every group, and that is most of what it writes."""
        pairs = _ATTRIBUTE.findall(attributes.replace('xml:space="preserve"', ""))
        own = [f'{name}="{value}"' for name, value in pairs if name in _OWN and value != "matrix(1,0,0,1,0,0)"]
        rules = ";".join(f"{name}:{value}{'px' * (name == 'font-size')}" for name, value in pairs if name not in _OWN)
        name = self._classes.setdefault(rules, f"c{len(self._classes)}")
        return " ".join([f'class="{name}"', *own])


def _as_path(lines: re.Match[str]) -> str:
    strokes = "".join(f"M{points.strip()}" for points in re.findall(r'points="([^"]*)"', lines[0]))
    return f'<path fill="none" d="{strokes}"/>'


def use(name: str, x: float = 0, y: float = 0) -> str:
    return f'<use href="#{name}" x="{x:.0f}" y="{y:.0f}"/>'


def svg_element(size: QSizeF, content: str, label: str) -> str:
    width, height = round(size.width()), round(size.height())
    box = f'width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
    return f'<svg role="img" aria-label="{escape(label)}" {box}>{content}</svg>'
