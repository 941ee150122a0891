"""The Practice window: a page for each of a student's tools, all on one problem."""

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from explorer.classroom.check import CheckPage
from explorer.classroom.lesson import Lesson
from explorer.classroom.play import PlayPage
from explorer.classroom.practice.page import PracticePage
from explorer.i18n import tr
from explorer.widgets.paged_window import PagedWindow
from explorer.widgets.side_window import bring_up, visible_window
from search.files.native import ProblemFile

PAGES = (PracticePage, CheckPage, PlayPage)
PRACTISE, CHECK, PLAY, SMALL_PROBLEM = range(4)


class PracticeWindow(PagedWindow[Lesson]):
    def __init__(self, file: ProblemFile, parent: QWidget) -> None:
        titles = (tr("Practise the search"), tr("Check my answer"), tr("Solve it yourself"))
        super().__init__(parent, titles, parent.findChildren(QAction, "lesson"))
        self._file = self._small = file
        self.finished.connect(self._stop_work)

    def open_page(self, index: int, file: ProblemFile) -> None:
        """Other pages follow to the new problem, unless they hold typed work: those wait until they are asked for."""
        self._file = file
        self.setWindowTitle(" – ".join(filter(None, (tr("Practice"), file.title))))
        for place, page in list(self.pages.items()):
            if place != index and page.has_typed_work:
                continue
            if place != SMALL_PROBLEM and not (page.problem == file.problem and page.take_method(file.method)):
                self.drop_page(place)
        self.show_page(index)

    def make_page(self, index: int) -> Lesson:
        page = CheckPage(self._small, spelled_out=True) if index == SMALL_PROBLEM else PAGES[index](self._file)
        page.proposed.connect(self._practise if index == PRACTISE else self._check_small_problem)
        return page

    def _practise(self, file: ProblemFile) -> None:
        self.open_page(PRACTISE, file)

    def _check_small_problem(self, file: ProblemFile) -> None:
        self._small = file
        self.drop_page(SMALL_PROBLEM)
        if self.tabs.count() == SMALL_PROBLEM:
            self.add_tab(file.title)
        self.show_page(SMALL_PROBLEM)

    def _stop_work(self) -> None:
        for page in self.pages.values():
            page.stop_work()


def show_lesson(index: int, file: ProblemFile, parent: QWidget) -> None:
    window = visible_window(parent, PracticeWindow) or PracticeWindow(file, parent)
    window.open_page(index, file)
    bring_up(window)
