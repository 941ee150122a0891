"""The dialog that chooses a format and a part of the tree, with a preview."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QMarginsF, QRectF, QSize, Qt
from PySide6.QtGui import QImage, QPainter, QPixmap
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QHBoxLayout,
    QLabel,
    QSpinBox,
    QVBoxLayout,
)

from explorer.exports.catalog import SUFFIXES, proposed_name
from explorer.exports.tree.picture import TreePicture, fitting_scope, scene_of
from explorer.exports.tree.writing import MOST_IN_TIKZ, most_nodes, scope_for, write_tree
from explorer.i18n import grouped, tr
from explorer.threads.latest import Latest
from explorer.views.tree.layout.figure import MOST_WITH_GHOSTS
from explorer.views.tree.layout.scope import Scope, solution_ends
from explorer.views.tree.picture import density
from explorer.views.tree.picture.camera import Camera
from explorer.views.tree.picture.drawing import Drawing
from explorer.widgets.choice import Choice
from explorer.widgets.labels import plain_label
from explorer.widgets.save_dialog import ask_where_to_save
from explorer.widgets.theme import LIGHT, PRINT, Theme

if TYPE_CHECKING:
    from explorer.state.host import Host
    from search.history.trace import Trace

PREVIEW = QSize(520, 360)
MOST_PREVIEWED_CARDS = 200


class TreeExportDialog(QDialog):
    """Works on the tree as it was when the dialog opened; the search may go on meanwhile."""

    def __init__(self, host: Host, trace: Trace, step: int) -> None:
        super().__init__(host.widget)
        self._host, self._trace, self._step = host, trace, step
        self._size = trace.size_at(step)
        self._latest = Latest(self)
        self._latest.ready.connect(self._show_preview)
        self.setWindowTitle(tr("Export the tree after step {step}", step=grouped(step)))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._make_fields()
        self._lay_out()
        for box in (self.format, self.part, self.colours):
            box.currentIndexChanged.connect(self._refresh)
        for signal in (self.levels.valueChanged, self.node.valueChanged, self.ghosts.toggled):
            signal.connect(self._refresh)
        self._refresh()

    def _make_fields(self) -> None:
        trace, step = self._trace, self._step
        self.format = Choice(
            tr("Format"), {".svg": "SVG", ".pdf": "PDF", ".png": "PNG", ".tex": "LaTeX (TikZ)", ".dot": "Graphviz DOT"}
        )
        path = tr("The solution and its neighbours") if solution_ends(trace, step) else tr("The current path")
        parts = {
            "whole": tr("The whole tree"),
            "depth": tr("Down to a depth"),
            "subtree": tr("A subtree"),
            "path": path,
        }
        self.part = Choice(tr("Nodes"), parts)
        self.colours = Choice(tr("Colours"), {"colour": tr("Colour"), "print": tr("Black and white")})
        fitting = fitting_scope(trace, step)
        self.part.show_value(fitting.kind)
        self.levels = QSpinBox(minimum=0, maximum=self._size)
        self.levels.setValue(fitting.depth or 4)
        self.node = QSpinBox(minimum=1, maximum=self._size, prefix="#")
        self.node.setValue((self._host.run.selection or 0) + 1)
        self.ghosts = QCheckBox(tr("Show dropped repeats"))
        self.summary = plain_label("", "muted", wrap=True)
        self.preview = QLabel(alignment=Qt.AlignmentFlag.AlignCenter)
        self.preview.setAccessibleName(tr("Preview"))
        self.preview.setFixedSize(PREVIEW)

    def _lay_out(self) -> None:
        self._form = form = QFormLayout()
        form.addRow(tr("Format"), self.format)
        form.addRow(tr("Colours"), self.colours)
        form.addRow(tr("Nodes"), self.part)
        form.addRow(tr("Node number"), self.node)
        form.addRow(tr("Depth"), self.levels)
        form.addRow(self.ghosts)
        form.addRow(self.summary)
        buttons = QDialogButtonBox()
        self.save = buttons.addButton(tr("Save…"), QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.addButton(tr("Cancel"), QDialogButtonBox.ButtonRole.RejectRole)
        self.save.setDefault(True)
        buttons.accepted.connect(self._save)
        buttons.rejected.connect(self.reject)
        row, column = QHBoxLayout(), QVBoxLayout(self)
        row.setSpacing(14)
        row.addLayout(form)
        row.addWidget(self.preview)
        column.addLayout(row)
        column.addWidget(buttons)

    @property
    def scope(self) -> Scope:
        kind = self.part.value
        depth = self.levels.value() if kind in ("depth", "subtree") else None
        scope = Scope(kind, depth, self.node.value() - 1 if kind == "subtree" else None)
        return scope_for(self.format.value, self._trace, self._step, scope)

    @property
    def _with_ghosts(self) -> bool:
        return self.ghosts.isEnabled() and self.ghosts.isChecked()

    @property
    def _theme(self) -> Theme:
        return PRINT if self.colours.value == "print" else LIGHT

    def _refresh(self) -> None:
        kind = self.part.value
        self._form.setRowVisible(self.levels, kind in ("depth", "subtree"))
        self._form.setRowVisible(self.node, kind == "subtree")
        # Each node may have several ghosts, and they count against TeX's memory too.
        self.ghosts.setEnabled(self._size <= (MOST_IN_TIKZ // 8 if self.format.value == ".tex" else MOST_WITH_GHOSTS))
        choices = (self.scope, self._with_ghosts, self._theme, self.devicePixelRatioF())
        self._latest.submit(partial(_preview, self._trace, self._step, *choices))

    def _show_preview(self, result: tuple[QImage, int]) -> None:
        image, shown = result
        self.preview.setPixmap(QPixmap.fromImage(image))
        most = most_nodes(self.format.value)
        lines = [tr("Nodes shown: {shown} of {total}.", shown=grouped(shown), total=grouped(self._size))]
        if shown > most:
            lines.append(tr("They are too many for cards, so the picture shows their density."))
        elif shown < self._size and (shown == most or self.part.value == "whole"):
            lines.append(tr("The most that this format holds is {most}.", most=grouped(most)))
        self.summary.setText(" ".join(lines))

    def _save(self) -> None:
        formats = {self.format.currentText(): self.format.value.lstrip(".")}
        proposal = proposed_name(self._host.document.path, self._host.document.problem.kind, "-tree")
        ask_where_to_save(self, tr("Export the tree"), proposal, formats, self.save_to)

    def save_to(self, path: Path) -> None:
        """A suffix that the user has typed outranks the chosen format."""
        host, suffix = self._host, None if path.suffix.lower() in SUFFIXES["tree"] else self.format.value
        work = partial(write_tree, self._trace, self._step, path, self.scope, self._theme)
        work = partial(work, ghosts=self._with_ghosts, suffix=suffix)
        host.start_job(
            tr("Exporting the tree"), work, lambda limits: host.notify_saved(path, " ".join(limits)), writes_file=True
        )
        self.accept()


def _preview(trace: Trace, step: int, scope: Scope, ghosts: bool, theme: Theme, ratio: float) -> tuple[QImage, int]:
    """A small picture, and how many nodes the export will hold. Cards too small to see are shown as dots."""
    scene, area = scene_of(trace, step, scope, ghosts), QRectF(0, 0, PREVIEW.width(), PREVIEW.height())
    picture, image = TreePicture(scene, theme), QImage(PREVIEW * ratio, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(ratio)
    image.fill(theme.surface)
    with QPainter(image) as qp:
        if scene.born <= MOST_PREVIEWED_CARDS:
            picture.paint(qp, area)
        else:
            style = picture.drawing.style
            camera = Camera(scene.layout, style.pitch, area, QMarginsF(8, 8, 8, 8))
            projection = camera.project(camera.whole(1))._replace(zoom=0)
            qp.drawImage(0, 0, density.render(scene, theme, projection, PREVIEW, ratio))
            Drawing(scene, style, theme, projection, area).draw_routes(qp)
    return image, scene.figure.shown
