"""What a document is made of. All text is plain, and all sizes are in the pixels of a web page."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from search.common.progress import Progress, share

if TYPE_CHECKING:
    from PySide6.QtCore import QRectF
    from PySide6.QtGui import QPainter

WIDTH, HEIGHT, MARGIN = 680, 1009, 57  # the text of an A4 page, and the 15 mm around it
GUTTER = 20
HEADROOM = 60  # A picture leaves this much of a page for its heading.

Part = TypeVar("Part")
Cell = str | list[str]
"""A list is written with commas, and wraps between its entries."""


class Heading(NamedTuple):
    text: str
    level: int = 2


class Paragraph(NamedTuple):
    text: str
    strong: bool = False


class Facts(NamedTuple):
    """Values after their names in bold: a line each, or all on one line."""

    named: Mapping[str, str]
    inline: bool = False


class Numbered(NamedTuple):
    items: Sequence[str]


class Blank(NamedTuple):
    """A label, and a line to write on."""

    label: str


class Picture(NamedTuple):
    width: float
    height: float
    draw: Callable[[QPainter, QRectF], None]
    description: str
    caption: str = ""
    foot: float = 0
    """How much of the height, such as a legend's, stays as it is when the picture shrinks."""

    def fitted(self, width: float, height: float) -> tuple[int, int]:
        scale = min(1, width / self.width, (height - self.foot) / (self.height - self.foot))
        return max(1, round(self.width * scale)), max(1, round((self.height - self.foot) * scale + self.foot))


class Table(NamedTuple):
    headings: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    texts: int | None = None
    """This many columns are aligned left, and the rest right. By default all are left."""
    shares: Sequence[float] = ()
    """Each column's part of the whole width. By default the table is as wide as its text."""
    to_fill_in: bool = False
    """Its rows have room to write in by hand."""

    def is_text(self, column: int) -> bool:
        return self.texts is None or column < self.texts


class Beside(NamedTuple):
    """Columns of equal width, on one page."""

    columns: Sequence[Sequence[Block]]


class Together(NamedTuple):
    """On one page, if a page can hold them."""

    blocks: Sequence[Block]
    elastic: bool = False
    """Pictures and rows to fill in may shrink a little, if that saves turning the page."""


Block = Heading | Paragraph | Facts | Numbered | Blank | Picture | Table | Beside | Together


class Section(NamedTuple):
    """It begins a page."""

    blocks: Sequence[Block]
    landscape: bool = False
    columns: int = 1

    @property
    def room(self) -> tuple[float, float]:
        """The width and height of one column."""
        width, height = (HEIGHT, WIDTH) if self.landscape else (WIDTH, HEIGHT)
        return column_width(width, self.columns), height


class Document(NamedTuple):
    title: str
    sections: Sequence[Section]
    numbered: bool = True
    """Sheets that go to different people have no page numbers."""
    limits: Sequence[str] = ()
    """Sentences on what it leaves out, for whoever asked for it."""


def column_width(width: float, columns: int) -> float:
    return (width - GUTTER * (columns - 1)) / columns


def paragraphs(*texts: str) -> list[Block]:
    """One for each text that is not empty."""
    return [Paragraph(text) for text in texts if text]


def in_rows(cells: Sequence[Sequence[Block]], across: int) -> list[Block]:
    """So many side by side, row after row."""
    padded = [*cells, *[()] * (-len(cells) % across)]
    return [Beside(padded[first : first + across]) for first in range(0, len(padded), across)]


def with_progress(parts: Sequence[Part], progress: Progress) -> Iterator[tuple[Part, Progress]]:
    """Each section or block, with the callback for its share of the work."""
    for place, part in enumerate(parts):
        progress(place / len(parts))
        yield part, share(progress, place / len(parts), (place + 1) / len(parts))
