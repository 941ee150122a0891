"""The report on A4 pages: the text upright, the tree whichever way it fits, the step table across."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from PySide6.QtCore import QEventLoop, QMarginsF, QRectF, Qt
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QPageLayout,
    QPainter,
    QPalette,
    QPdfWriter,
    QTextBlock,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextTable,
)

from explorer.exports.buffers import contents, open_buffer
from explorer.exports.paper import a4_writer, paper_font
from explorer.exports.report.markup import heading
from explorer.exports.table_formats import as_html
from explorer.i18n import tr
from search.common.progress import Progress, share

if TYPE_CHECKING:
    from explorer.exports.report.content import Report
    from explorer.exports.tree.picture import TreePicture

FOOT, GAP = 24, 14  # pixels
TEXT_PIXELS, TABLE_PIXELS = 13, 11
NEW_PAGE = QTextFormat.PageBreakFlag.PageBreak_AlwaysBefore
TOLERABLE_SHRINKING = 0.75  # of the tree, to let it share a page with the text
_STYLE = "h1 { font-size: 22px } h2 { font-size: 16px } small { font-size: 10px } th, td { font-size: 11px }"


def report_pdf(report: Report, progress: Progress) -> bytes:
    # Laying out a long text starts timers, which a plain Python thread can have only once it has made an event loop.
    QEventLoop()
    buffer = open_buffer()
    writer = a4_writer(buffer, report.title, QMarginsF(18, 15, 18, 10))
    with QPainter(writer) as qp:
        pages = _Pages(writer, qp)
        used = pages.flow(report.front, TEXT_PIXELS, share(progress, 0.45, 0.5))
        _print_tree(pages, report.tree, used + GAP, share(progress, 0.5, 0.7))
        _print_steps(pages, report, share(progress, 0.7, 1))
    return contents(buffer)


def _print_tree(pages: _Pages, tree: TreePicture, top: float, progress: Progress) -> None:
    """Under the text if there is room, or else on a page of its own."""
    size, body = tree.size, pages.body()
    across = size.width() > max(size.height(), body.width() / TOLERABLE_SHRINKING)
    height = size.scaled(body.size().boundedTo(size), Qt.AspectRatioMode.KeepAspectRatio).height()
    if across or body.height() - top - 3 * GAP < TOLERABLE_SHRINKING * height:
        pages.turn(across)
        top = 0
    title = pages.lay_out(heading(tr("Search tree")), TEXT_PIXELS)
    pages.draw(title, top=top)
    tree.paint_on_page(pages.qp, pages.body().adjusted(0, top + title.size().height(), 0, 0), progress)


def _print_steps(pages: _Pages, report: Report, progress: Progress) -> None:
    """A table to each page, as Qt would break a page in the middle of a row."""
    pages.turn(across=True)
    whole = pages.lay_out(report.above_steps + as_html(report.steps, wide=True), TABLE_PIXELS)
    parts = list(_pagefuls(whole, pages.body().height()))
    for number, part in enumerate(parts):
        progress(number / len(parts))
        if number:
            pages.turn()
        pages.flow(("" if number else report.above_steps) + as_html(report.steps, True, part), TABLE_PIXELS)


def _pagefuls(document: QTextDocument, height: float) -> Iterator[slice]:
    """The rows of the document's table that go on each page, under its row of headings."""
    (table,), layout = document.rootFrame().childFrames(), document.documentLayout()
    assert isinstance(table, QTextTable)
    cells = (table.cellAt(row, 0).firstCursorPosition().block() for row in range(table.rows()))
    head, *tops = (layout.blockBoundingRect(cell).top() for cell in cells)
    bottoms = [*tops[1:], document.size().height()]
    first, page_top = 0, 0.0
    for row, (top, bottom) in enumerate(zip(tops, bottoms, strict=True)):
        if row > first and bottom - page_top > height - GAP:
            yield slice(first, row)
            first, page_top = row, top - (tops[0] - head)
    yield slice(first, None)


def mend_page_breaks(document: QTextDocument) -> None:
    """Keep a short table whole, and a heading with what follows. Qt ignores CSS's `break-inside` and `break-after`."""
    page, layout = document.pageSize().height(), document.documentLayout()
    block, above = document.firstBlock(), QTextBlock()
    while block.isValid():
        table = QTextCursor(block).currentTable()
        rect = layout.frameBoundingRect(table) if table else layout.blockBoundingRect(block)
        headed = above.blockFormat().headingLevel() > 0
        top = layout.blockBoundingRect(above).top() if headed else rect.top()
        if rect.height() < page / 2 and top // page != (rect.bottom() - 1) // page:
            if headed:
                style = above.blockFormat()
                style.setPageBreakPolicy(NEW_PAGE)
                QTextCursor(above).setBlockFormat(style)
            elif table:
                frame = table.frameFormat()
                frame.setPageBreakPolicy(NEW_PAGE)
                table.setFrameFormat(frame)
        above, block = block, (table.lastCursorPosition().block() if table else block).next()


class _Pages:
    def __init__(self, writer: QPdfWriter, qp: QPainter) -> None:
        self._writer, self.qp, self._number = writer, qp, 1
        self._print_number()

    def body(self) -> QRectF:
        return QRectF(0, 0, self._writer.width(), self._writer.height() - FOOT)

    def turn(self, across: bool = False) -> None:
        """Once a page lies across, so do those after it."""
        if across:
            self._writer.setPageOrientation(QPageLayout.Orientation.Landscape)
        self._writer.newPage()
        self._number += 1
        self._print_number()

    def lay_out(self, html: str, pixels: int) -> QTextDocument:
        document = QTextDocument()
        document.setUseDesignMetrics(True)
        document.setDefaultFont(paper_font(pixels))
        document.setDefaultStyleSheet(_STYLE)
        document.setHtml(html)
        document.setTextWidth(self.body().width())
        return document

    def flow(self, html: str, pixels: int, progress: Progress = lambda _: None) -> float:
        """Lay out from the top of this page, over as many as it takes. Returns how much of the last is used."""
        document, height = self.lay_out(html, pixels), self.body().height()
        document.setPageSize(self.body().size())
        mend_page_breaks(document)
        for page in range(count := document.pageCount()):
            progress(page / count)
            if page:
                self.turn()
            self.draw(document, top=-page * height)
        return document.documentLayout().blockBoundingRect(document.lastBlock()).bottom() - (count - 1) * height

    def draw(self, document: QTextDocument, top: float) -> None:
        """As much of it as falls on this page, if it begins at `top`."""
        context = QAbstractTextDocumentLayout.PaintContext()
        # The application's own text colour may be that of the dark theme.
        context.palette.setColor(QPalette.ColorRole.Text, Qt.GlobalColor.black)
        context.clip = self.body().translated(0, -top)
        self.qp.save()
        self.qp.translate(0, top)
        self.qp.setClipRect(context.clip)
        document.documentLayout().draw(self.qp, context)
        self.qp.restore()

    def _print_number(self) -> None:
        body = self.body()
        self.qp.setFont(paper_font(TABLE_PIXELS))
        self.qp.setPen(Qt.GlobalColor.black)
        self.qp.drawText(QRectF(0, body.bottom(), body.width(), FOOT), Qt.AlignmentFlag.AlignCenter, str(self._number))
