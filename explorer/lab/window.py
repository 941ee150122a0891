"""The lab's window: a page for each tool, beside the problem in the main window."""

from collections.abc import Sequence

from PySide6.QtCore import QMargins, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QVBoxLayout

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
from explorer.widgets.paged_window import PagedWindow
from explorer.widgets.side_window import TITLE_BAR

FRAME = QMargins(4, TITLE_BAR, 4, 4)


class FormulasPage(LabPage):
    def __init__(self, host: Host) -> None:
        super().__init__(host, tr("Formulas"))
        self.form = FormulaForm(host.document)
        self.setFocusProxy(self.form)
        QVBoxLayout(self).addWidget(self.form)


PAGES = (FormulasPage, AuditPage, StrengthPage, RacePage, ComparePage, RunChartsPage)


class LabWindow(PagedWindow[LabPage]):
    def __init__(self, host: Host, actions: Sequence[QAction]) -> None:
        titles = (tr("Formulas"), tr("Audit"), tr("Strength"), tr("Race"), tr("Compare"), tr("Charts"))
        super().__init__(host.widget, titles, actions)
        self._host = host
        self._given_size = self.size()
        self._place()
        self._name_problem()
        host.document.problem_changed.connect(self._name_problem)
        host.document.replaced.connect(self._place, Qt.ConnectionType.QueuedConnection)

    def make_page(self, index: int) -> LabPage:
        return PAGES[index](self._host)

    def _place(self) -> None:
        """Each kind's editor has its own width. A window that the user has resized stays where it is."""
        if self.size() == self._given_size:
            room = self._host.room_beside_problem().intersected(self._host.widget.screen().availableGeometry())
            self.setGeometry(room.marginsRemoved(FRAME))
            self._given_size = self.size()

    def _name_problem(self) -> None:
        problem = self._host.document.problem
        self.setWindowTitle(f"{tr('Lab')} – {view_of(problem.kind).summary(problem)}")
