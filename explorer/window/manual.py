"""The manual, read offline from the pages in docs/."""

from pathlib import Path

from PySide6.QtCore import QSize, Qt, QUrl
from PySide6.QtGui import QKeySequence, QShortcut, QTextCursor, QTextDocument, QTextTable, QTextTableFormat
from PySide6.QtWidgets import QDialog, QGridLayout, QLineEdit, QListWidget, QTextBrowser, QWidget

from explorer.i18n import tr
from explorer.locations import resource
from explorer.widgets import theme

PAGES = (
    "using", "tree", "graphs", "grids", "rules", "methods", "heuristics", "lab", "lectures", "classroom", "exercises",
    "files", "exports", "command-line", "library", "performance", "architecture",
)  # fmt: skip


def _title(page: Path) -> str:
    return page.read_text(encoding="utf-8").partition("\n")[0].lstrip("# ").replace("`", "")


def _plain_text(page: Path) -> str:
    document = QTextDocument()
    document.setMarkdown(page.read_text(encoding="utf-8"))
    return document.toPlainText()


class Manual(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Manual"))
        self.resize(parent.size().boundedTo(QSize(1040, 760)) - QSize(40, 100))
        self._pages = [resource("docs", f"{name}.md") for name in PAGES]
        self.contents = QListWidget()
        self.contents.setWordWrap(True)
        self.contents.setSpacing(3)
        self.contents.setAccessibleName(tr("Contents"))
        self.contents.setFixedWidth(220)
        self.contents.addItems([_title(page) for page in self._pages])
        self.text = QTextBrowser(openExternalLinks=True)
        self.text.document().setDocumentMargin(18)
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
            self.text.setSource(url, QTextDocument.ResourceType.MarkdownResource)

    def _on_page_opened(self, url: QUrl) -> None:
        names = [page.name for page in self._pages]
        if url.fileName() in names:
            self.contents.setCurrentRow(names.index(url.fileName()))
        for frame in self.text.document().rootFrame().childFrames():
            if isinstance(frame, QTextTable):
                _rule(frame)

    def _find_next(self) -> None:
        """On this page, then on the following ones, and round to this one again."""
        query, current = self.query.text(), self.contents.currentRow()
        if self.text.find(query):
            return
        for index in [*range(current + 1, len(self._pages)), *range(current + 1)]:
            if query and query.casefold() in _plain_text(self._pages[index]).casefold():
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
