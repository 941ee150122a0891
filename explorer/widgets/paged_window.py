"""One window for the tools of a menu, with a page for each."""

from collections.abc import Sequence
from typing import Generic, TypeVar

from PySide6.QtCore import QSize
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QTabWidget, QVBoxLayout, QWidget

from explorer.widgets.side_window import SideWindow

SIZE = QSize(1180, 700)
Page = TypeVar("Page", bound=QWidget)


class PagedWindow(SideWindow, Generic[Page]):
    """A page is made when it is first shown, and kept until it is dropped or the window closes."""

    def __init__(self, parent: QWidget, titles: Sequence[str], actions: Sequence[QAction]) -> None:
        """`actions` are the menu's, in the order of the pages. Their keys work here too."""
        super().__init__(parent, "", SIZE)
        self.addActions(actions)
        self.pages: dict[int, Page] = {}
        self.tabs = QTabWidget()
        self._holders: list[QVBoxLayout] = []
        for title, action in zip(titles, actions, strict=True):
            self.add_tab(title, f"{action.text().rstrip('…')} ({action.shortcut().toString()})")
        self.tabs.currentChanged.connect(self._fill)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 2, 0, 0)
        layout.addWidget(self.tabs)

    @property
    def page(self) -> Page:
        return self.pages[self.tabs.currentIndex()]

    def make_page(self, index: int) -> Page:
        raise NotImplementedError

    def add_tab(self, title: str, tip: str = "") -> None:
        holder = QWidget()
        self._holders.append(QVBoxLayout(holder))
        self._holders[-1].setContentsMargins(0, 0, 0, 0)
        self.tabs.setTabToolTip(self.tabs.addTab(holder, title), tip)

    def show_page(self, index: int) -> None:
        self._fill(index)
        self.tabs.setCurrentIndex(index)
        self.page.setFocus()

    def drop_page(self, index: int) -> None:
        if (page := self.pages.pop(index, None)) is not None:
            page.close()
            page.deleteLater()

    def _fill(self, index: int) -> None:
        if index not in self.pages:
            self.pages[index] = self.make_page(index)
            self._holders[index].addWidget(self.pages[index])
