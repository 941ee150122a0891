"""A document on A4 pages. Qt sets its HTML. Where a page ends is decided here, as Qt would end it inside a row."""

import re
from collections.abc import Iterator, Sequence

from PySide6.QtCore import QEventLoop, QMarginsF, QRect, QRectF, QSizeF, Qt, QUuid
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QFont,
    QPageLayout,
    QPageSize,
    QPainter,
    QPalette,
    QPdfWriter,
    QPyTextObject,
    QTextDocument,
    QTextFormat,
    QTextTable,
)

from explorer.documents.buffers import contents, open_buffer
from explorer.documents.html import markup
from explorer.documents.model import (
    GUTTER,
    HEADROOM,
    MARGIN,
    Beside,
    Block,
    Document,
    Heading,
    Picture,
    Section,
    Table,
    Together,
    with_progress,
)
from search.common.progress import Progress

TEXT, GAP = 12, 6  # pixels
ROOMY_ROW, ROW_TEXT = 30, 14
MOST_KEPT = 20
SQUEEZES = (0.92, 0.84, 0.76, 0.68)
_STYLE = f"""
h1 {{ font-size: 21px }} h2 {{ font-size: 15px }} h3 {{ font-size: 13px }} small {{ font-size: 10px }}
h1, h2, h3, p, ol {{ margin-top: 0; margin-bottom: {GAP}px }} li, .ruled {{ font-size: 11px }}
.ruled {{ border-color: #aaa; margin-bottom: {GAP}px }} .blank {{ margin-top: 10px }}
.ruled th, .ruled td {{ padding: 1px 5px; font-size: 11px; border: 1px solid #aaa }}
"""
_STAMP = re.compile(rb"/(?:Creation|Mod)Date \(D:[^)]*\)")


def as_pdf(document: Document, progress: Progress) -> bytes:
    # Laying out a long text starts timers, which a plain Python thread can have only once it has made an event loop.
    QEventLoop()
    buffer = open_buffer()
    writer = QPdfWriter(buffer)
    writer.setTitle(document.title)
    writer.setCreator("Puzzle Explorer")
    writer.setResolution(96)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF())
    # With no date and no random id, the same document gives the same bytes.
    writer.setDocumentId(QUuid.createUuidV5(QUuid(), document.title.encode(errors="replace")))
    writer.setDocumentXmpMetadata(b'<x:xmpmeta xmlns:x="adobe:ns:meta/"/>')
    _orient(writer, document.sections[0])
    with QPainter(writer) as qp:
        pages = _Pages(writer, qp, document.numbered)
        for section, of_section in with_progress(document.sections, progress):
            pages.print(section, of_section)
    return _STAMP.sub(lambda stamp: b" " * len(stamp[0]), contents(buffer))


def _orient(writer: QPdfWriter, section: Section) -> None:
    sides = QPageLayout.Orientation
    writer.setPageOrientation(sides.Landscape if section.landscape else sides.Portrait)


def _font(pixels: int) -> QFont:
    font = QFont()
    font.setPixelSize(pixels)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return font


class _Pictures(QPyTextObject):
    """Takes the place of Qt's own images, which print as pixels. A picture's source is its place in the list."""

    def __init__(self, tallest: float, squeeze: float) -> None:
        super().__init__()
        self._tallest, self._squeeze = tallest, squeeze
        self._placed: list[tuple[Picture, QSizeF]] = []
        self.to_draw: list[tuple[Picture, QRectF]] = []

    def tag(self, picture: Picture, room: float) -> str:
        width, height = picture.fitted(room, self._tallest)
        self._placed.append((picture, QSizeF(*picture.fitted(width, height * self._squeeze))))
        return f'<img src="{len(self._placed) - 1}">'

    def intrinsicSize(self, document: QTextDocument, position: int, style: QTextFormat) -> QSizeF:
        return self._placed[int(style.toImageFormat().name())][1]

    def drawObject(
        self, qp: QPainter, rect: QRectF | QRect, document: QTextDocument, position: int, style: QTextFormat
    ) -> None:
        """Only noted, since Qt would swallow an error raised from here."""
        self.to_draw.append((self._placed[int(style.toImageFormat().name())][0], QRectF(rect)))


class _Text(QTextDocument):
    """Blocks, set in a column of this size."""

    def __init__(self, blocks: Sequence[Block], room: tuple[float, float], squeeze: float = 1) -> None:
        super().__init__()
        self._pictures = _Pictures(room[1] - HEADROOM, squeeze)
        self.documentLayout().registerHandler(QTextFormat.ObjectTypes.ImageObject, self._pictures)
        self.setUseDesignMetrics(True)
        self.setDocumentMargin(0)
        self.setIndentWidth(24)
        self.setDefaultFont(_font(TEXT))
        padding = round((ROOMY_ROW * squeeze - ROW_TEXT) / 2)
        self.setDefaultStyleSheet(f"{_STYLE} .ruled td.roomy {{ padding: {padding}px 5px }}")
        self.setHtml(markup(blocks, room[0], self._pictures.tag))
        self.setTextWidth(room[0])
        self.height = self.size().height()

    def row_tops(self) -> list[float]:
        """Of the table that it ends with, the headings first; and then its bottom."""
        table = self.rootFrame().childFrames()[-1]
        assert isinstance(table, QTextTable)
        cells = (table.cellAt(row, 0).firstCursorPosition().block() for row in range(table.rows()))
        return [*(self.documentLayout().blockBoundingRect(cell).top() for cell in cells), self.height]

    def draw(self, qp: QPainter, part: QRectF) -> None:
        context = QAbstractTextDocumentLayout.PaintContext()
        # The application's own text colour may be that of the dark theme.
        context.palette.setColor(QPalette.ColorRole.Text, Qt.GlobalColor.black)
        context.clip = part
        if self.pageCount() > 1:  # Qt draws a line of each neighbouring page too.
            qp.setClipRect(part)
        self.documentLayout().draw(qp, context)
        while self._pictures.to_draw:
            picture, rect = self._pictures.to_draw.pop(0)
            qp.save()
            picture.draw(qp, rect)
            qp.restore()


class _Pages:
    def __init__(self, writer: QPdfWriter, qp: QPainter, numbered: bool) -> None:
        self._writer, self._qp, self._numbered = writer, qp, numbered
        self._section, self._page, self._column, self._top = Section([]), 0, 0, 0.0
        self._recent: dict[tuple, _Text] = {}

    def print(self, section: Section, progress: Progress) -> None:
        self._section = section
        self._turn()
        self._flow(section.blocks, progress)

    def _flow(self, blocks: Sequence[Block], progress: Progress) -> None:
        """A heading stays with what follows it."""
        group: list[Block] = []
        for block, of_block in with_progress(blocks, progress):
            group.append(block)
            if not isinstance(block, Heading):
                self._place(group, of_block)
                group = []
        if group:
            self._place(group, progress)

    def _place(self, group: list[Block], progress: Progress) -> None:
        (*headings, block), height = group, self._section.room[1]
        text = self._set(group)
        top = self._top + (1.5 * GAP if self._top and isinstance(group[0], Heading | Beside | Together) else 0)
        if top + text.height > height and isinstance(block, Together) and block.elastic:
            smaller = (self._set(group, squeeze) for squeeze in SQUEEZES)
            text = next((each for each in smaller if top + each.height <= height), text)
        if top + text.height <= height:
            self._top = top
            self._draw(text)
        elif isinstance(block, Together) and text.height > height:
            self._flow([*headings, *block.blocks], progress)
        elif isinstance(block, Table) and text.height > height / 2:
            tops = text.row_tops()
            self._top = top
            if top + tops[2] > height:
                self._next_column()
            for rows, _ in with_progress(list(_pagefuls(tops, height - self._top, height)), progress):
                if rows.start:
                    self._next_column()
                part = block._replace(rows=block.rows[rows])
                self._draw(_Text([part] if rows.start else [*headings, part], self._section.room))
        else:
            self._next_column()
            self._draw(text)

    def _set(self, group: list[Block], squeeze: float = 1) -> _Text:
        """The variants of an exam share all but their pictures, and those blocks are set once."""
        key = (*map(id, group), self._section.room, squeeze)
        text = self._recent.pop(key, None) or _Text(group, self._section.room, squeeze)
        self._recent = dict([*self._recent.items(), (key, text)][-MOST_KEPT:])
        return text

    def _draw(self, text: _Text) -> None:
        """A paragraph or row that is taller than a column is left to Qt to break."""
        width, height = self._section.room
        if text.height > height:
            text.setPageSize(QSizeF(width, height))
        for page in range(text.pageCount()):
            if page:
                self._next_column()
            self._qp.save()
            self._qp.translate(MARGIN + self._column * (width + GUTTER), MARGIN + self._top - page * height)
            text.draw(self._qp, QRectF(0, page * height, width, height))
            self._qp.restore()
            self._top += min(height, text.size().height() - page * height) + GAP

    def _next_column(self) -> None:
        if self._top and self._column + 1 < self._section.columns:
            self._column, self._top = self._column + 1, 0
        elif self._top:
            self._turn()

    def _turn(self) -> None:
        """A page without a number bears its section's heading, so that loose sheets can be matched."""
        if self._page:
            _orient(self._writer, self._section)
            self._writer.newPage()
        self._page, self._column, self._top = self._page + 1, 0, 0
        title = next((block.text for block in self._section.blocks if isinstance(block, Heading)), "")
        foot = QRectF(0, self._writer.height() - MARGIN, self._writer.width(), MARGIN / 2)
        self._qp.setFont(_font(TEXT - 1))
        self._qp.setPen(Qt.GlobalColor.black)
        self._qp.drawText(foot, Qt.AlignmentFlag.AlignCenter, str(self._page) if self._numbered else title)


def _pagefuls(tops: Sequence[float], room: float, height: float) -> Iterator[slice]:
    """The rows that go in what is left of this column, and in each further one under the row of headings."""
    head, first, end = tops[1] - tops[0], 0, room
    for row, bottom in enumerate(tops[2:]):
        if row > first and bottom > end:
            yield slice(first, row)
            first, end = row, tops[row + 1] - head + height - 2 * GAP
    yield slice(first, None)
