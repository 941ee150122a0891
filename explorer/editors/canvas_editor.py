"""An editor that shows the search on its canvas: its commands, hint and verdict, and the traveller of playback."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QPoint, Qt, QVariantAnimation
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QSizePolicy, QToolButton, QVBoxLayout, QWidget

from explorer.editors.badge import SolvabilityBadge
from explorer.editors.enlarge import EnlargeButton
from explorer.i18n import tr
from explorer.painters.base import ease
from explorer.state.current_run import Run
from explorer.state.document import Document
from explorer.widgets import theme
from explorer.widgets.actions import add_action, button_for
from explorer.widgets.containers import row
from explorer.widgets.icons import set_icon
from explorer.widgets.keys import keys_for
from explorer.widgets.labels import plain_label
from explorer.widgets.wrapping_row import WrappingRow
from search.history.trace import Trace

ZOOM = 1.25
HINT_LINES = 2


class CanvasEditor(QWidget):
    """The canvas has `zoom`, `fit`, `reveal` and a `traveller`: two places, and how far it is between them."""

    travel_ms = 450

    def __init__(self, document: Document, run: Run, canvas: Any) -> None:
        super().__init__()
        self.document, self.run, self.canvas = document, run, canvas
        self.kind = document.problem.kind
        self.commands: dict[str, QAction] = {}
        self.badge = SolvabilityBadge(document)
        self.hint = plain_label(role="muted", wrap=True)
        self._menu = QMenu(self)
        self._playhead: int | None = None
        self._travel = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=self.travel_ms)
        self._travel.valueChanged.connect(self._on_travelled)
        canvas.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        canvas.customContextMenuRequested.connect(self._show_menu)
        document.changed.connect(self._on_changed)
        document.replaced.connect(self._on_replaced)
        for signal in (run.cleared, run.trace_changed, run.step_changed, run.selection_changed):
            signal.connect(self._on_run_changed)
        run.playhead_changed.connect(self._on_playhead)
        run.cleared.connect(self._on_playhead)

    @property
    def active(self) -> bool:
        """The editor rests while the document holds another kind."""
        return self.document.problem.kind == self.kind

    @property
    def trace(self) -> Trace | None:
        """The search of the problem as it is now, if there is one."""
        trace = self.run.trace
        return trace if trace is not None and trace.problem == self.document.problem else None

    def show_file(self, refit: bool = False) -> None:
        raise NotImplementedError

    def show_search(self) -> None:
        raise NotImplementedError

    def place_of(self, state: Any) -> Any:
        """Where on the canvas the traveller stands in this state, or None."""
        raise NotImplementedError

    def command(
        self, name: str, text: str, keys: str, slot: Callable[[], object], icon: str = "", checkable: bool = False
    ) -> QAction:
        """Plain keys work only in the canvas, so that they stay free for typing elsewhere."""
        action = self.commands[name] = add_action(self.canvas, text, keys.split()[0], slot, icon)
        action.setShortcuts(keys_for(*keys.split()))
        action.setCheckable(checkable)
        if not keys.startswith("Ctrl+"):
            action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        self._menu.addAction(action)
        return action

    def separate(self) -> None:
        self._menu.addSeparator()

    def assemble(self, title: str, centre: QWidget, fields: QWidget, *tools: QWidget) -> None:
        """Add the commands of the view after the subclass's own, and lay the editor out."""
        self.separate()
        self.command("zoom-in", tr("Zoom in"), "PgUp +", self._zoom_in)
        self.command("zoom-out", tr("Zoom out"), "PgDown", self._zoom_out)
        self.command("fit", tr("Show everything"), "F Home", self.canvas.fit, "fit")
        self._menu.setTitle(title)
        self.addAction(self._menu.menuAction())
        more = QToolButton()
        more.setText(tr("All commands and their keys"))
        more.setToolTip(more.text())
        set_icon(more, "commands")
        more.setMenu(self._menu)
        more.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        buttons = (button_for(self.commands["fit"]), EnlargeButton())
        font = self.hint.font()
        font.setPointSizeF(font.pointSizeF() * 0.9)
        self.hint.setFont(font)
        # A hint that changed its height would move the canvas under the pointer.
        self.hint.setFixedHeight(HINT_LINES * self.hint.fontMetrics().lineSpacing() + 2)
        self.hint.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.hint.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(4)
        for widget in (
            WrappingRow(row(*tools, None), row(None, *buttons, more)),
            centre,
            fields,
            self.hint,
            self.badge,
        ):
            layout.addWidget(widget, int(widget is centre))
        self.canvas.setAccessibleName(title)
        self.setFocusProxy(self.canvas)
        self._on_replaced()

    def _on_changed(self) -> None:
        if self.active:
            self.show_file()

    def _on_replaced(self) -> None:
        if self.active:
            self.show_file(refit=True)

    def _on_run_changed(self) -> None:
        if self.active:
            self.show_search()

    def _zoom_in(self) -> None:
        self.canvas.zoom(ZOOM)

    def _zoom_out(self) -> None:
        self.canvas.zoom(1 / ZOOM)

    def _show_menu(self, point: QPoint) -> None:
        self._menu.popup(self.canvas.mapToGlobal(point))

    def _on_playhead(self) -> None:
        index, previous, self._playhead = self.run.playhead, self._playhead, self.run.playhead
        solution = self.trace.solution if self.active and self.trace is not None else None
        self._travel.stop()
        self.canvas.traveller = None
        if solution is not None and index is not None and self.place_of(solution.states[index]) is not None:
            glide = previous is not None and abs(previous - index) == 1 and theme.animated()
            ends = (solution.states[previous if glide and previous is not None else index], solution.states[index])
            source, target = map(self.place_of, ends)
            self.canvas.traveller = (source, target, 0.0)
            self.canvas.reveal(target)
            if glide:
                self._travel.start()
        self.canvas.update()

    def _on_travelled(self, t: float) -> None:
        if self.canvas.traveller is not None:
            self.canvas.traveller = (*self.canvas.traveller[:2], ease(t))
            self.canvas.update()
