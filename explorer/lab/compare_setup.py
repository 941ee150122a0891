"""The choices of a comparison: which problems, which methods, and the budget."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import product
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import (
    QDialog,
    QFileDialog,
    QFormLayout,
    QHBoxLayout,
    QListWidget,
    QListWidgetItem,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)

from explorer.i18n import grouped, tr, trn
from explorer.lab.pickers import algorithm_options, current_heuristic, picked_method, usual_heuristic, weaker_heuristic
from explorer.state import settings
from explorer.state.document import Document
from explorer.views.formula.field import FormulaField
from explorer.views.method_number import MethodNumber
from explorer.widgets.choice import Choice
from explorer.widgets.containers import row
from explorer.widgets.labels import plain_label, plain_tip
from explorer.widgets.side_window import button, spin_box
from explorer.wording.lab import figures
from explorer.wording.names import DEPTH_LIMITED, ENTRIES, heuristic_name, number_of
from search.common.progress import Progress
from search.files import read
from search.kinds import EIGHT_PUZZLE
from search.lab import compare, problem_sets
from search.lab.problem_sets import Case
from search.methods.method import Method

NAME = Qt.ItemDataRole.UserRole
ROW_HEIGHT = 20  # A line of text may be lower than its check box.
HEURISTICS_SHOWN = 6  # The methods get the rest of the room.
DEEP_ENOUGH = 31  # No 8-puzzle needs more moves.


class CheckList(QListWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self._beside: list[tuple[QListWidgetItem, QWidget]] = []
        self.setAccessibleName(name)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMinimumHeight(60)

    def offer(self, options: Mapping[str, str], checked: Sequence[str]) -> None:
        self.clear()
        for name, text in options.items():
            item = QListWidgetItem(text, self)
            item.setData(NAME, name)
            item.setSizeHint(QSize(0, max(ROW_HEIGHT, self.fontMetrics().height())))
            item.setToolTip(plain_tip(text))
        self.tick(checked)

    def tick(self, names: Sequence[str]) -> None:
        for item in map(self.item, range(self.count())):
            item.setCheckState(Qt.CheckState.Checked if item.data(NAME) in names else Qt.CheckState.Unchecked)

    def put_beside(self, name: str, widget: QWidget) -> None:
        """At the end of that row. An item's own widget would take the clicks on its check box."""
        item = next(item for item in map(self.item, range(self.count())) if item.data(NAME) == name)
        widget.setParent(self.viewport())
        self._beside.append((item, widget))
        item.setSizeHint(item.sizeHint() + QSize(0, 2))

    def updateGeometries(self) -> None:
        super().updateGeometries()
        for item, widget in self._beside:
            row, width = self.visualItemRect(item), widget.sizeHint().width()
            widget.setGeometry(self.viewport().width() - width - 2, row.top(), width, row.height())

    def checked(self) -> list[str]:
        items = map(self.item, range(self.count()))
        return [item.data(NAME) for item in items if item.checkState() == Qt.CheckState.Checked]


def _row(*widgets: QWidget) -> QHBoxLayout:
    line = QHBoxLayout()
    line.setSpacing(4)
    for widget in widgets:
        line.addWidget(widget, int(isinstance(widget, QSpinBox)))
    return line


def _read_files(paths: Sequence[Path], progress: Progress) -> list[Case]:
    cases: list[Case] = []
    for path in paths:
        progress(len(cases) / len(paths))
        cases.append(Case(path.name, read(path).problem))
    return cases


class CompareSetup(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.paths: list[Path] = []
        self.source = Choice(tr("Problems"))
        self.source.chosen.connect(self._follow_document)
        self.least, self.most = spin_box(tr("Least depth"), 1, 999, 2), spin_box(tr("Greatest depth"), 1, 999, 12)
        self.stride = spin_box(tr("Depth step"), 1, 99, 2)
        self.moves = spin_box(tr("Random moves"), 1, 1000, 30)
        self.count = spin_box(tr("Number of problems"), 1, problem_sets.MAX_PROBLEMS, 20)
        self.seed = spin_box(tr("Seed"), 0, 999_999, 1)
        self.files_button = button(tr("Choose files…"), self._choose_files)
        self.algorithms, self.heuristics = CheckList(tr("Methods")), CheckList(tr("Heuristics"))
        self.formula = FormulaField("h")
        self.formula.edit.returnPressed.connect(self._add_formula)
        self.budget = spin_box(tr("Budget of one run"), 0, 2_000_000_000, 0)
        self.budget.setSpecialValueText(tr("Automatic"))
        self.budget.setStepType(QSpinBox.StepType.AdaptiveDecimalStepType)
        tip = tr(
            "A run stops when it has generated this many nodes. Automatic is {usual}, or {flat} without CLOSED.",
            usual=grouped(compare.BUDGET),
            flat=grouped(compare.FLAT_BUDGET),
        )
        self.budget.setToolTip(tip)
        self._lay_out()

        problem, heuristic = document.problem, current_heuristic(document)
        self.algorithms.offer(algorithm_options(), ["bfs", "astar"])
        self.numbers = {name: MethodNumber() for name, method in ENTRIES.items() if number_of(method)}
        for name, box in self.numbers.items():
            box.show_for(ENTRIES[name])
            self.algorithms.put_beside(name, box)
        self.numbers[DEPTH_LIMITED].setValue(DEEP_ENOUGH)
        self._follow([weaker_heuristic(problem, heuristic), heuristic])
        document.problem_changed.connect(self._follow_document)
        document.formulas_changed.connect(self._follow_document)

    def _lay_out(self) -> None:
        self._form = form = QFormLayout(self)
        form.setContentsMargins(0, 0, 0, 0)
        form.setVerticalSpacing(4)
        self._depths = _row(self.least, plain_label("–"), self.most, plain_label(tr("by")), self.stride)
        self._draws = _row(self.count, plain_label(tr("Seed")), self.seed)
        form.addRow(plain_label(tr("Problems"), "heading"), self.source)
        form.addRow(tr("Depths"), self._depths)
        form.addRow(tr("Moves"), self.moves)
        form.addRow(tr("How many"), self._draws)
        form.addRow(self.files_button)
        form.addRow(plain_label(tr("Methods"), "heading"))
        form.addRow(self.algorithms)
        form.addRow(plain_label(tr("Heuristics"), "heading"))
        form.addRow(self.heuristics)
        self.heuristics.setMaximumHeight(HEURISTICS_SHOWN * max(ROW_HEIGHT, self.fontMetrics().height()) + 4)
        form.addRow(self.formula)
        form.addRow(tr("Node budget"), self.budget)

    def methods(self) -> list[Method]:
        """Each checked algorithm with each checked heuristic, if it takes one."""
        self._add_formula()
        heuristics: Sequence[str | None] = self.heuristics.checked()
        pairs = product(self.algorithms.checked(), heuristics or [None])
        return list(dict.fromkeys(picked_method(self._document, name, h, self.numbers.get(name)) for name, h in pairs))

    def cases(self) -> Callable[[Progress], list[Case]]:
        """A function that makes the problems, for a worker thread."""
        problem, count, seed = self._document.problem, self.count.value(), self.seed.value()
        least, most = sorted((self.least.value(), self.most.value()))
        depths = range(least, most + 1, self.stride.value())
        own = [Case(self._document.file.title or tr("This problem"), problem)]
        sources: dict[str, Callable[[Progress], list[Case]]] = {
            "this": lambda _: own,
            "solvable": partial(problem_sets.solvable, problem, count, seed),
            "depths": partial(problem_sets.at_depths, problem, depths, count, seed),
            "eight": partial(problem_sets.at_depths, EIGHT_PUZZLE, depths, count, seed),
            "scrambled": partial(problem_sets.scrambled, problem, self.moves.value(), count, seed),
            "files": partial(_read_files, list(self.paths)),
        }
        return sources[self._source()]

    def set_textbook(self) -> None:
        self.source.show_value("eight")
        depths = compare.TEXTBOOK_DEPTHS
        for box, value in ((self.least, depths[0]), (self.most, depths[-1]), (self.stride, depths.step)):
            box.setValue(value)
        self.count.setValue(compare.TEXTBOOK_COUNT)
        self.budget.setValue(0)
        self.formula.set_formula("")
        self.algorithms.tick(["bfs", "astar"])
        self._follow(["misplaced", "manhattan"])

    def set_paths(self, names: Sequence[str]) -> None:
        self.paths = [Path(name) for name in names]
        self.files_button.setText(trn("{n} file chosen…", "{n} files chosen…", len(names)))

    def _source(self) -> str:
        return self.source.value if self.source.values else "this"

    def _follow_document(self) -> None:
        self._follow(self.heuristics.checked())

    def _follow(self, checked: Sequence[str]) -> None:
        """Offer the sources that the open problem allows, and the heuristics of the problems to be compared."""
        own, source = self._document.problem, self._source()
        sources = {"this": tr("This problem")}
        sources |= {"solvable": tr("Random solvable starts")} if own.has_pieces else {}
        sources |= {"depths": tr("Random, at exact depths")} if own.has_one_goal else {}
        sources |= {"scrambled": tr("The goal, scrambled")} if own.has_pieces else {}
        sources |= {"eight": tr("8-puzzles at exact depths"), "files": tr("Files")}
        self.source.set_options(sources)
        self.source.show_value(source if source in sources else "this")
        source = self._source()
        problem = EIGHT_PUZZLE if source == "eight" else own
        self._form.setRowVisible(self._depths, source in ("depths", "eight"))
        self._form.setRowVisible(self.moves, source == "scrambled")
        self._form.setRowVisible(self._draws, source not in ("this", "files"))
        self._form.setRowVisible(self.files_button, source == "files")

        self.formula.set_problem(problem)
        self.formula.edit.setPlaceholderText(tr("Add a formula"))
        options = {name: heuristic_name(name, problem) for name in self._document.heuristics_for(problem)}
        usual = usual_heuristic(problem)
        suits = any(name in options for name in checked)
        self.heuristics.offer(options, checked if suits else [weaker_heuristic(problem, usual), usual])

    def _add_formula(self) -> None:
        if (text := self.formula.formula()) and self.formula.is_valid():
            self.formula.set_formula("")
            self._document.remember_formula(text)
            self._follow([*self.heuristics.checked(), text])
            self.heuristics.scrollToBottom()

    def _choose_files(self) -> None:
        dialog = QFileDialog(self, tr("Choose files…"), str(settings.last_folder()))
        dialog.setFileMode(QFileDialog.FileMode.ExistingFiles)
        dialog.filesSelected.connect(self.set_paths)
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()


class ReportDialog(QDialog):
    """Which figures a comparison's report is to give."""

    def __init__(self, parent: QWidget, chosen: Sequence[str]) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Export the report"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.figures = CheckList(tr("Figures"))
        self.figures.offer({name: figure.title for name, figure in figures().items()}, chosen)
        for place, figure in enumerate(figures().values()):
            self.figures.item(place).setToolTip(plain_tip(figure.meaning))
        self.figures.setMinimumHeight(self.figures.sizeHintForRow(0) * self.figures.count() + 8)
        self.save_button = button(tr("Save…"), self.accept, primary=True)
        self.save_button.setDefault(True)
        self.figures.itemChanged.connect(self._offer_save)
        layout = QVBoxLayout(self)
        layout.addWidget(plain_label(tr("Each ticked figure gets its definition, means and chart.")))
        layout.addWidget(self.figures)
        layout.addWidget(row(None, self.save_button, button(tr("Cancel"), self.reject)))

    def _offer_save(self) -> None:
        self.save_button.setEnabled(bool(self.figures.checked()))
