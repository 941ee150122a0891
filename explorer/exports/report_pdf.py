"""The report on A4 pages: the text upright, the tree whichever way it fits, the step table across."""

from __future__ import annotations

from html import escape
from typing import TYPE_CHECKING

from PySide6.QtCore import QBuffer, QEventLoop, QMarginsF, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QFont,
    QPageLayout,
    QPageSize,
    QPainter,
    QPalette,
    QPdfWriter,
    QTextCursor,
    QTextDocument,
    QTextFormat,
)

from explorer.i18n import tr

if TYPE_CHECKING:
    from explorer.exports.report import Report
    from search.progress import Progress

FOOT, HEAD = 24, 44  # pixels
NEW_PAGE = QTextFormat.PageBreakFlag.PageBreak_AlwaysBefore


def report_pdf(report: Report, progress: Progress) -> bytes:
    # Laying out a long text starts timers, which a plain Python thread can have only once it has made an event loop.
    QEventLoop()
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(report.title)
    writer.setCreator("Puzzle Explorer")
    writer.setResolution(96)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF(18, 15, 18, 10), QPageLayout.Unit.Millimeter)
    with QPainter(writer) as qp:
        pages = _Pages(writer, qp)
        pages.flow(report.front, 13, lambda _: progress(0.5))
        pages.turn(across=report.tree.size.width() > report.tree.size.height())
        pages.flow(f"<h2>{escape(tr('Search tree'))}</h2>", 13, lambda _: progress(0.5))
        room = pages.body().adjusted(0, HEAD, 0, 0)
        room.setHeight(min(room.height(), 1.2 * report.tree.size.height()))
        report.tree.paint(qp, room, lambda share: progress(0.5 + 0.2 * share))
        pages.turn(across=True)
        pages.flow(report.steps, 11, lambda share: progress(0.7 + 0.3 * share))
    return bytes(buffer.data().data())


def keep_rows_whole(document: QTextDocument) -> None:
    """Move a short table that a page break would cut to the next page. Qt ignores CSS's `break-inside`."""
    page = document.pageSize().height()
    for table in document.rootFrame().childFrames():
        rect = document.documentLayout().frameBoundingRect(table)
        if rect.height() >= page / 2 or rect.top() // page == (rect.bottom() - 1) // page:
            continue
        above = table.firstCursorPosition().block().previous()
        if above.blockFormat().headingLevel():  # Its heading goes with it.
            heading = above.blockFormat()
            heading.setPageBreakPolicy(NEW_PAGE)
            QTextCursor(above).setBlockFormat(heading)
        else:
            style = table.frameFormat()
            style.setPageBreakPolicy(NEW_PAGE)
            table.setFrameFormat(style)


class _Pages:
    def __init__(self, writer: QPdfWriter, qp: QPainter) -> None:
        self._writer, self._qp, self._number = writer, qp, 1

    def body(self) -> QRectF:
        return QRectF(0, 0, self._writer.width(), self._writer.height() - FOOT)

    def turn(self, across: bool = False) -> None:
        """Once a page lies across, so do those after it."""
        if across:
            self._writer.setPageOrientation(QPageLayout.Orientation.Landscape)
        self._writer.newPage()
        self._number += 1

    def flow(self, html: str, pixels: int, progress: Progress) -> None:
        """Lay out from the top of this page, over as many as it takes."""
        font, body, qp = QFont(), self.body(), self._qp
        font.setPixelSize(pixels)
        font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
        document = QTextDocument()
        document.setUseDesignMetrics(True)
        document.setDefaultFont(font)
        document.setDefaultStyleSheet("h1 { font-size: 22px } h2 { font-size: 16px } small { font-size: 10px }")
        document.setHtml(html)
        document.setPageSize(QSizeF(body.size()))
        keep_rows_whole(document)
        context = QAbstractTextDocumentLayout.PaintContext()
        # The application's own text colour may be that of the dark theme.
        context.palette.setColor(QPalette.ColorRole.Text, Qt.GlobalColor.black)
        for page in range(count := document.pageCount()):
            progress(page / count)
            if page:
                self.turn()
            qp.save()
            qp.translate(0, -page * body.height())
            context.clip = body.translated(0, page * body.height())
            qp.setClipRect(context.clip)
            document.documentLayout().draw(qp, context)
            qp.restore()
            qp.setFont(font)
            qp.drawText(QRectF(0, body.bottom(), body.width(), FOOT), Qt.AlignmentFlag.AlignCenter, str(self._number))
