"""Writing the formulas of the open problem's method."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QDialog, QGridLayout, QHBoxLayout, QVBoxLayout, QWidget

from explorer.i18n import tr
from explorer.state.document import Document
from explorer.threads.latest import Latest
from explorer.views.formula.field import FormulaField, FormulaHelp
from explorer.widgets.labels import plain_label
from explorer.widgets.side_window import button
from explorer.wording.names import number
from search.common.costs import from_units
from search.errors import InputError
from search.formulas.model import method_model
from search.methods.method import Method
from search.methods.rules import rules_for
from search.problems.problem import Problem


def values_at_start(problem: Problem, method: Method) -> tuple[float, float] | InputError:
    """h and f of the first start, or what went wrong."""
    try:
        problem.check_complete()
        model = method_model(problem, method)
        h, f, _ = model.appraise(model.table([problem.encode(problem.starts[0])]), rules_for(method, model.heuristic))
    except InputError as error:
        return error
    return from_units(int(h[0]), model.unit), from_units(int(f[0]), model.unit)


class FormulaForm(QWidget):
    """Shows the values at the start as the user types."""

    applied = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.h, self.f = (FormulaField(role, help_button=False) for role in "hf")
        self.preview = plain_label(role="muted", wrap=True)
        self.help = FormulaHelp()
        self.apply_button = button(tr("Apply"), self._apply, primary=True)
        self._shown: tuple[str | None, str | None] = (None, None)
        self._trial = Latest(self)
        self._trial.ready.connect(self._show_trial)
        self._lay_out()

        self._follow_problem()
        self._follow_method()
        self.h.edit.selectAll()
        self.setFocusProxy(self.h)
        for field in (self.h, self.f):
            field.edited.connect(self._try)
            field.edit.returnPressed.connect(self.apply_button.click)
            field.edit.focused.connect(partial(self.help.explain, field))
        document.problem_changed.connect(self._follow_problem)
        document.method_changed.connect(self._follow_method)
        self._try()

    def _lay_out(self) -> None:
        fields = QGridLayout()
        for row, field in enumerate((self.h, self.f)):
            label = plain_label(f"{field.role} =", "heading")
            label.setMinimumHeight(field.edit.sizeHint().height())
            fields.addWidget(label, row, 0, Qt.AlignmentFlag.AlignTop)
            fields.addWidget(field, row, 1)
        buttons = QHBoxLayout()
        buttons.addWidget(self.preview, 1)
        buttons.addWidget(self.apply_button)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addLayout(fields)
        layout.addLayout(buttons)
        layout.addWidget(self.help, 1)

    def _follow_problem(self) -> None:
        for field in (self.h, self.f):
            field.set_problem(self._document.problem)
        self.h.edit.setPlaceholderText(self._document.problem.default_heuristic)
        self.f.edit.setPlaceholderText("g + h")
        self.help.explain(self.h)

    def _follow_method(self) -> None:
        """What is being typed stays, unless the method's own formulas change."""
        method = self._document.method
        if (method.heuristic, method.f) != self._shown:
            self._shown = method.heuristic, method.f
            self.h.set_formula(method.heuristic or "")
            self.f.set_formula(method.f or "")

    def _try(self) -> None:
        self._trial.drop()
        self.preview.clear()
        self.apply_button.setEnabled(self.h.error is None and self.f.error is None)
        problem = self._document.problem
        heuristic, f = self.h.formula() or problem.default_heuristic, self.f.formula() or None
        # Their tables can take seconds to build, which is too much for a preview.
        if self.apply_button.isEnabled() and not any(name in f"{heuristic} {f}" for name in ("pdb", "karp", "best")):
            self._trial.submit(partial(values_at_start, problem, Method("astar", heuristic, f)))

    def _show_trial(self, result: tuple[float, float] | InputError) -> None:
        if not isinstance(result, InputError):
            self.preview.setText(tr("At the start, h = {h} and f = {f}.", h=number(result[0]), f=number(result[1])))
        elif "formula" in result.facts:
            (self.h if result.facts["formula"] == self.h.formula() else self.f).show_error(result)
            self.apply_button.setEnabled(False)

    def _apply(self) -> None:
        if not (self.h.is_valid() and self.f.is_valid()):
            return
        method, h, f = self._document.method, self.h.formula() or None, self.f.formula() or None
        algorithm = "astar" if f or (h and not method.uses_h) else method.algorithm
        weight = 1 if f else method.weight
        self._document.edit_method(tr("Change the formulas"), algorithm=algorithm, heuristic=h, f=f, weight=weight)
        self._trial.drop()
        self.preview.setText(tr("The search now uses these formulas."))
        self.applied.emit()


class FormulaDialog(QDialog):
    """For the toolbar: it closes on Apply, to show the search. Not modal, so the problem can be edited beside it."""

    def __init__(self, document: Document, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Formulas"))
        self.form = FormulaForm(document)
        self.form.applied.connect(self.accept)
        QVBoxLayout(self).addWidget(self.form)
        self.resize(640, 600)
