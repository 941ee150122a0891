"""The editor of rules: the form, the start's children, and a line that says what is wrong or whether it is solvable."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame, QScrollArea, QVBoxLayout, QWidget

from explorer.catalog import view_of
from explorer.editors.enlarge import EnlargeButton
from explorer.i18n import tr
from explorer.kinds.rules.form import RulesForm
from explorer.kinds.rules.preview import Preview
from explorer.state.current_run import Run
from explorer.state.document import Document
from explorer.threads.latest import Latest
from explorer.views.formula.field import PAUSE_MS
from explorer.widgets.actions import add_action
from explorer.widgets.containers import row
from explorer.widgets.notice import Notice
from explorer.wording.errors import describe
from explorer.wording.errors.formulas import causes
from search.errors import InputError
from search.kinds.rules.problem import Rules


class RulesEditor(QWidget):
    def __init__(self, document: Document, run: Run) -> None:
        super().__init__()
        self._document = document
        self._shown: Rules | None = None
        self._typing: tuple[QWidget | None, object] = None, None
        """The field of the last edit, and the draft that it made. More keys there join that step of undo."""
        self._refusal: InputError | None = None
        """Why the document doesn't have what the form shows."""
        self.form, self.preview, self.badge = RulesForm(), Preview(), Notice()
        self._area = QScrollArea(widgetResizable=True)
        self._area.setFrameShape(QFrame.Shape.NoFrame)
        self._area.setWidget(self.form)
        self._area.setMinimumWidth(26 * self.fontMetrics().height())  # Or a variable's columns lose their titles.
        self._judge = Latest(self)
        self._judge.ready.connect(self._show_verdict)
        self._pause = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._pause.timeout.connect(self._report)
        self._attended: QWidget = self.form
        self._reveal = QTimer(self, singleShot=True, interval=30)  # A new row has no place until the layout has run.
        self._reveal.timeout.connect(self._show_attended)
        rule = QFrame()
        rule.setProperty("role", "rule")
        rule.setFixedHeight(1)
        column = QVBoxLayout(self)
        column.setContentsMargins(2, 2, 2, 2)
        column.setSpacing(3)
        for widget in (self._area, rule, self.preview, row(self.badge, EnlargeButton())):
            column.addWidget(widget, int(widget is self._area))
        add_action(self, tr("Add a variable"), "Ctrl+Shift+V", self.form.add_variable)
        add_action(self, tr("Add a move"), "Ctrl+Shift+Return", self.form.add_move)
        add_action(self, tr("Copy the move"), "Ctrl+Shift+Down", partial(self.form.with_open_move, "copy"))
        add_action(self, tr("Try this move earlier"), "Ctrl+Shift+Up", partial(self.form.with_open_move, "earlier"))
        add_action(self, tr("Delete the variable or move"), "Ctrl+Shift+Del", self.form.remove_current)
        self.setFocusProxy(self.form.goal)
        self.form.edited.connect(self._on_edited)
        self.form.attended.connect(self._attend)
        document.problem_changed.connect(self._follow_document)
        document.replaced.connect(self._show_anew)
        self._follow_document()

    def _show_anew(self) -> None:
        for move in self.form.moves:
            move.set_open(False)
        self._shown = None
        self._follow_document()

    def _follow_document(self) -> None:
        problem = self._document.problem
        if isinstance(problem, Rules) and problem != self._shown:
            self._shown = problem
            self.form.show_problem(problem)
            self._read()
            self._report()

    def _on_edited(self, field: QWidget | None) -> None:
        if not isinstance(self._document.problem, Rules):  # A field lost the focus as another kind came in.
            return
        if (problem := self._read()) is not None and problem != self._shown:
            self._shown = problem
            again = field is not None and self._typing == (field, self._document.draft)
            self._document.edit(tr("Change the rules"), again=again, problem=problem)
            self._typing = field, self._document.draft
        if field is not None and self._mistakes():  # A half-typed formula is nearly always wrong.
            self._judge.drop()
            self.form.mark(but=field)
            self._pause.start()
        else:
            self._report()

    def _read(self) -> Rules | None:
        """What the form states, unless that can't be kept even as a draft."""
        self._refusal = None
        try:
            problem = self.form.read()
        except InputError as error:
            self._refusal = error
            return None
        sound = problem.without_mistakes()
        children = []
        try:
            children = [each for each in sound.attempts(sound.start) if not each.obstacle]
            sound.check_complete()
        except InputError as fault:
            self.form.blame(fault)
        self.preview.show_children(problem, children)
        return problem

    def _mistakes(self) -> list[InputError]:
        """That of the field in hand comes first."""
        entries = sorted(self.form.entries(), key=lambda entry: not entry.hasFocus())
        return [self._refusal] if self._refusal else [entry.mistake for entry in entries if entry.mistake]

    def _report(self) -> None:
        self._pause.stop()
        self._judge.drop()
        self.form.mark()
        if not (mistakes := self._mistakes()):
            self._judge.submit(partial(view_of(Rules.kind).verdict, self._shown))
            return
        # What is only still to be written is no mistake.
        mistake = next((each for each in mistakes if each.code != "rules-no-goal"), mistakes[0])
        text = _brief(mistake)
        if self._refusal:
            text += " " + tr("Until this is mended, the problem stays as it was.")
        self.badge.say(text, "info" if mistake.code == "rules-no-goal" else "bad")

    def _show_verdict(self, verdict: tuple[str, str]) -> None:
        self.badge.say(*verdict)

    def _attend(self, widget: QWidget) -> None:
        self._attended = next((move for move in self.form.moves if move.isAncestorOf(widget)), widget)
        self._reveal.start()

    def _show_attended(self) -> None:
        if self._attended in (*self.form.moves, *self.form.entries()):
            self._area.ensureWidgetVisible(self._attended, 0, 4)


def _brief(mistake: InputError) -> str:
    """The underline shows where in a formula it is."""
    if mistake.code in causes():
        return f"{mistake.facts['place']}: {causes()[mistake.code].format(**mistake.facts)}"
    return describe(InputError(mistake.code) if mistake.code == "rules-no-goal" else mistake)
