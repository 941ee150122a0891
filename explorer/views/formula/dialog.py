"""Writing the formulas of the open problem's method."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QGridLayout, QHBoxLayout, QPushButton, QVBoxLayout, QWidget

from explorer.i18n import tr
from explorer.state.document import Document
from explorer.threads.latest import Latest
from explorer.views.formula.field import FormulaField, FormulaHelp
from explorer.widgets.labels import plain_label
from explorer.wording.names import number
from search.common.costs import from_units
from search.engine.rules import rules_for
from search.errors import InputError
from search.formulas.model import method_model
from search.methods.method import Method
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


class FormulaDialog(QDialog):
    """Not modal, so the problem can be edited beside it. Shows the values at the start as the user types."""

    def __init__(self, document: Document, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Formulas"))
        self._document = document
        self.h, self.f = (FormulaField(role, help_button=False) for role in "hf")
        self.preview = plain_label(role="muted", wrap=True)
        self.help = FormulaHelp()
        self.apply_button = QPushButton(tr("Apply"), default=True)
        self.apply_button.clicked.connect(self._apply)
        self._trial = Latest(self)
        self._trial.ready.connect(self._show_trial)
        self._lay_out()

        self._follow_problem()
        self.h.set_formula(document.method.heuristic or "")
        self.f.set_formula(document.method.f or "")
        self.h.edit.selectAll()
        for field in (self.h, self.f):
            field.edited.connect(self._try)
            field.edit.focused.connect(partial(self.help.explain, field))
        document.problem_changed.connect(self._follow_problem)
        self._try()

    def _lay_out(self) -> None:
        fields = QGridLayout()
        for row, field in enumerate((self.h, self.f)):
            label = plain_label(f"{field.role} =", "heading")
            label.setMinimumHeight(field.edit.sizeHint().height())
            fields.addWidget(label, row, 0, Qt.AlignmentFlag.AlignTop)
            fields.addWidget(field, row, 1)
        cancel = QPushButton(tr("Cancel"), autoDefault=False)
        cancel.clicked.connect(self.reject)
        buttons = QHBoxLayout()
        buttons.addWidget(self.preview, 1)
        buttons.addWidget(cancel)
        buttons.addWidget(self.apply_button)
        layout = QVBoxLayout(self)
        layout.addLayout(fields)
        layout.addWidget(self.help, 1)
        layout.addLayout(buttons)
        self.resize(640, 600)

    def _follow_problem(self) -> None:
        for field in (self.h, self.f):
            field.set_problem(self._document.problem)
        self.h.edit.setPlaceholderText(self._document.problem.default_heuristic)
        self.f.edit.setPlaceholderText("g + h")
        self.help.explain(self.h)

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
        self.accept()
