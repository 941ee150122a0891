"""The lab's window: a page for each tool, beside the problem in the main window."""

from collections.abc import Sequence

from PySide6.QtCore import QMargins, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QDialog, QTabWidget, QVBoxLayout, QWidget

from explorer.catalog import view_of
from explorer.i18n import tr
from explorer.lab.audit import AuditPage
from explorer.lab.compare import ComparePage
from explorer.lab.page import LabPage
from explorer.lab.race import RacePage
from explorer.lab.run_charts import RunChartsPage
from explorer.lab.strength import StrengthPage
from explorer.state.host import Host
from explorer.views.formula.dialog import FormulaForm
from explorer.widgets.side_window import TITLE_BAR

FRAME = QMargins(4, TITLE_BAR, 4, 4)


class FormulasPage(LabPage):
    def __init__(self, host: Host) -> None:
        super().__init__(host, tr("Formulas"))
        self.form = FormulaForm(host.document)
        self.setFocusProxy(self.form)
        QVBoxLayout(self).addWidget(self.form)


PAGES = (FormulasPage, AuditPage, StrengthPage, RacePage, ComparePage, RunChartsPage)


class LabWindow(QDialog):
    """A page is made when it is first shown, and kept until the window closes."""

    def __init__(self, host: Host, actions: Sequence[QAction]) -> None:
        """`actions` are the menu's, in the order of the pages. Their keys work here too."""
        super().__init__(host.widget, Qt.WindowType.Window)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.addActions(actions)
        self._host = host
        self._pages: dict[int, LabPage] = {}
        self.tabs = QTabWidget()
        titles = (tr("Formulas"), tr("Audit"), tr("Strength"), tr("Race"), tr("Compare"), tr("Charts"))
        self._holders = [QWidget() for _ in titles]
        for holder, title, action in zip(self._holders, titles, actions, strict=True):
            index = self.tabs.addTab(holder, title)
            self.tabs.setTabToolTip(index, f"{action.text().rstrip('…')} ({action.shortcut().toString()})")
        self.tabs.currentChanged.connect(self._make_page)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 2, 0, 0)
        layout.addWidget(self.tabs)
        self._given_size = self.size()
        self._place()
        self._name_problem()
        host.document.problem_changed.connect(self._name_problem)
        host.document.replaced.connect(self._place, Qt.ConnectionType.QueuedConnection)

    @property
    def page(self) -> LabPage:
        return self._pages[self.tabs.currentIndex()]

    def show_page(self, index: int) -> None:
        self._make_page(index)
        self.tabs.setCurrentIndex(index)
        self.page.setFocus()

    def _place(self) -> None:
        """Each kind's editor has its own width. A window that the user has resized stays where it is."""
        if self.size() == self._given_size:
            room = self._host.room_beside_problem().intersected(self._host.widget.screen().availableGeometry())
            self.setGeometry(room.marginsRemoved(FRAME))
            self._given_size = self.size()

    def _name_problem(self) -> None:
        problem = self._host.document.problem
        self.setWindowTitle(f"{tr('Lab')} – {view_of(problem.kind).summary(problem)}")

    def _make_page(self, index: int) -> None:
        if index not in self._pages:
            self._pages[index] = page = PAGES[index](self._host)
            layout = QVBoxLayout(self._holders[index])
            layout.setContentsMargins(0, 0, 0, 0)
            layout.addWidget(page)
