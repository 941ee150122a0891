"""The manual: the guide in the interface's language, then the English pages in docs/."""

import re
from html import escape
from pathlib import Path
from typing import Any

from PySide6.QtCore import QRectF, QSize, Qt, QUrl
from PySide6.QtGui import (
    QImage,
    QKeySequence,
    QPainter,
    QShortcut,
    QTextCursor,
    QTextDocument,
    QTextTable,
    QTextTableFormat,
)
from PySide6.QtWidgets import QDialog, QGridLayout, QLineEdit, QListWidget, QTextBrowser, QWidget

from explorer.documents.html import markup
from explorer.documents.model import HEIGHT, Picture
from explorer.i18n import tr
from explorer.locations import resource
from explorer.widgets import theme
from explorer.window.guide import guide

PAGES = (
    "using", "tree", "graphs", "grids", "rules", "methods", "heuristics", "lab", "lectures", "classroom", "exercises",
    "files", "exports", "command-line", "library", "limits", "install", "performance", "architecture",
)  # fmt: skip
GUIDE = "guide.html"  # No such file exists: the browser makes it.
GUIDE_WIDTH = 660


def _title(page: Path) -> str:
    return page.read_text(encoding="utf-8").partition("\n")[0].lstrip("# ").replace("`", "")


def anchor(heading: str) -> str:
    """What a link calls a heading, as on GitHub."""
    return re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-")


class _Browser(QTextBrowser):
    def __init__(self) -> None:
        super().__init__(openExternalLinks=True)
        self.document().setDocumentMargin(18)
        self._images: dict[str, QImage] = {}

    def loadResource(self, kind: int, url: QUrl | str) -> Any:
        name = QUrl(url).fileName()
        return self._guide() if name == GUIDE else self._images.get(name) or super().loadResource(kind, url)

    def text_of(self, page: Path) -> str:
        document = QTextDocument()
        if page.name == GUIDE:
            document.setHtml(self._guide())
        else:
            document.setMarkdown(page.read_text(encoding="utf-8"))
        return document.toPlainText()

    def scroll_to_heading(self, name: str) -> None:
        """Qt makes no anchors of Markdown's headings."""
        document = self.document()
        for block in map(document.findBlockByNumber, range(document.blockCount())):
            if block.blockFormat().headingLevel() and anchor(block.text()) == name:
                self.moveCursor(QTextCursor.MoveOperation.End)  # From below, the heading arrives at the top.
                self.setTextCursor(QTextCursor(block))
                return

    def _guide(self) -> str:
        self._images.clear()
        onward = f'<p><a href="{PAGES[0]}.md">{escape(tr("Read on in the reference, which is in English."))}</a></p>'
        return markup(guide(theme.current()), GUIDE_WIDTH, self._image) + onward

    def _image(self, picture: Picture, room: float) -> str:
        (width, height), ratio = picture.fitted(room, HEIGHT), self.devicePixelRatioF()
        image = QImage(QSize(width, height) * ratio, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(ratio)
        image.fill(theme.current().surface)
        with QPainter(image) as qp:
            qp.setRenderHint(QPainter.RenderHint.Antialiasing)
            picture.draw(qp, QRectF(0, 0, width, height))
        name = f"picture-{len(self._images)}"
        self._images[name] = image
        return f'<img src="{name}" width="{width}" height="{height}" alt="{escape(picture.description)}">'


class Manual(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Manual"))
        self.resize(parent.size().boundedTo(QSize(1040, 760)) - QSize(40, 100))
        reference = [resource("docs", f"{name}.md") for name in PAGES]
        self._pages = [resource("docs", GUIDE), *reference]
        self.contents = QListWidget()
        self.contents.setWordWrap(True)
        self.contents.setSpacing(3)
        self.contents.setAccessibleName(tr("Contents"))
        self.contents.setFixedWidth(220)
        self.contents.addItems([tr("Quick guide"), *map(_title, reference)])
        self.text = _Browser()
        self.query = QLineEdit(placeholderText=tr("Find in the manual"), clearButtonEnabled=True)
        grid = QGridLayout(self)
        grid.addWidget(self.query, 0, 0)
        grid.addWidget(self.contents, 1, 0)
        grid.addWidget(self.text, 0, 1, 2, 1)
        grid.setColumnStretch(1, 1)
        QShortcut(QKeySequence.StandardKey.Find, self, self.query.setFocus)
        self.query.returnPressed.connect(self._find_next)
        self.contents.currentRowChanged.connect(self._open_page)
        self.text.sourceChanged.connect(self._on_page_opened)
        self.contents.setCurrentRow(0)
        self.text.setFocus(Qt.FocusReason.OtherFocusReason)

    def _open_page(self, index: int) -> None:
        url = QUrl.fromLocalFile(self._pages[index])
        if url.fileName() != self.text.source().fileName():
            self.text.setSource(url)

    def _on_page_opened(self, url: QUrl) -> None:
        names = [page.name for page in self._pages]
        if url.fileName() in names:
            self.contents.setCurrentRow(names.index(url.fileName()))
        for frame in self.text.document().rootFrame().childFrames():
            if isinstance(frame, QTextTable) and frame.rows() > 1:  # One row is pictures side by side.
                _rule(frame)
        self.text.scroll_to_heading(url.fragment())

    def _find_next(self) -> None:
        """On this page, then on the following ones, and round to this one again."""
        query, current = self.query.text(), self.contents.currentRow()
        if self.text.find(query):
            return
        for index in [*range(current + 1, len(self._pages)), *range(current + 1)]:
            if query and query.casefold() in self.text.text_of(self._pages[index]).casefold():
                self.contents.setCurrentRow(index)
                self.text.moveCursor(QTextCursor.MoveOperation.Start)
                self.text.find(query)
                return


def _rule(table: QTextTable) -> None:
    look = table.format()
    look.setBorderCollapse(True)
    look.setBorderStyle(QTextTableFormat.BorderStyle.BorderStyle_Solid)
    look.setBorderBrush(theme.current().line)
    look.setCellPadding(5)
    look.setTopMargin(8)
    look.setBottomMargin(10)
    table.setFormat(look)
