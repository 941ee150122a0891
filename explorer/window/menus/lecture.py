"""The Lecture menu."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject, QPoint

from explorer.i18n import tr
from explorer.lectures.course import course
from explorer.lectures.stops import StopsWindow
from explorer.state.draft import Draft
from explorer.state.host import Host
from explorer.widgets.side_window import TITLE_BAR, bring_up
from explorer.window.menu_bar import Menus
from explorer.window.presentation.mode import Presentation
from explorer.window.work.open_drafts import OpenDrafts
from explorer.wording.algorithms import passes_goals
from search.files.lecture import Lecture, Stop
from search.files.native import LECTURE
from search.kinds import KINDS


class LectureMenu(QObject):
    def __init__(self, host: Host, menus: Menus, drafts: OpenDrafts, presentation: Presentation) -> None:
        super().__init__(host.widget)
        self._host, self._drafts, self._presentation = host, drafts, presentation
        self._clicker = clicker = presentation.clicker
        self.stops: StopsWindow | None = None
        menus.add("lecture", tr("Open the course"), None, lambda: self.open(course()))
        menus.add("lecture", tr("New lecture"), None, lambda: self.open(Lecture()))
        menus["lecture"].addSeparator()
        self._add = menus.add("lecture", tr("Add this moment"), "Ctrl+J", self._add_moment)
        menus.add("lecture", tr("Stops…"), "Alt+J", self.show_stops)
        self._save = menus.add("lecture", tr("Save the lecture"), "Ctrl+Alt+S", lambda: drafts.save(LECTURE))
        save_as = menus.add("lecture", tr("Save the lecture as…"), None, lambda: drafts.save_as(LECTURE))
        export = menus.add("lecture", tr("Lecture as a web page…"), None, self._export)
        menus["lecture"].addSeparator()
        # What clickers send from their "start the show" button.
        self._give = menus.add("lecture", tr("Give the lecture"), "Shift+F5", self.give)
        onward = menus.add("lecture", tr("Next stop"), "Ctrl+PgDown", lambda: clicker.show_stop(clicker.index + 1))
        back = menus.add("lecture", tr("Previous stop"), "Ctrl+PgUp", lambda: clicker.show_stop(clicker.index - 1))
        self._needing_stops = (save_as, export, self._give, onward, back)
        drafts.changed.connect(self._follow)
        clicker.stop_shown.connect(self._point_at_stop)
        self._follow()

    def open(self, lecture: Lecture, path: Path | None = None, time: int | None = None) -> bool:
        if not self._drafts.open(Draft(lecture, path, saved=lecture, saved_time=time)):
            return False
        self._clicker.show_stop(0)
        if not self._presentation.action.isChecked():
            self.show_stops()
        return True

    def give(self) -> None:
        """From the stop on show, or else from the first."""
        if self.stops is not None:
            self.stops.hide()
        self._clicker.show_stop(self._clicker.index if self._clicker.stop else 0)
        if not self._presentation.action.isChecked():
            self._presentation.action.trigger()
        self._host.widget.activateWindow()

    def show_stops(self) -> None:
        if self.stops is None:
            self.stops = StopsWindow(self._host.widget, self._drafts.lecture, (self._add, self._save, self._give))
            self.stops.revised.connect(self._drafts.revise_lecture)
            self.stops.chosen.connect(self._clicker.show_stop)
            corner = self._host.room_beside_problem().topRight() + QPoint(0, TITLE_BAR)
            self.stops.move(corner - self.stops.rect().topRight())
            self._point_at_stop()
        bring_up(self.stops)

    def _add_moment(self) -> None:
        if self._host.document.problem.kind not in KINDS:
            self._host.notify(tr("A lecture can't hold a script's problem. Save its explored graph, and open that."))
            return
        if not self._drafts.finish_editing():
            return
        run, draft, moment = self._host.run, self._drafts.lecture, self._presentation.cursor.now
        trace = run.trace
        stop = Stop(
            replace(self._host.document.file, about="", extra={}),
            moment,
            view=self._presentation.view,
            pace="lines" if moment.line or self._clicker.by_lines else "steps",
            selection=run.selection,
            choices=tuple(trace.taken.tolist()) if trace is not None and trace.method.manual else (),
            past_goal=trace is not None and passes_goals(trace),
        )
        stops = (*draft.file.stops, stop)
        self._drafts.revise_lecture(draft.after_edit("", replace(draft.file, stops=stops)))
        if self.stops is not None:
            self.stops.point_at(len(stops) - 1)
        self._host.notify(tr("This is now stop {number} of the lecture. Alt+J lists the stops.", number=len(stops)))

    def _export(self) -> None:
        from explorer.exports.commands import ask_and_save_lecture

        ask_and_save_lecture(self._host, self._drafts.lecture)

    def _follow(self) -> None:
        draft = self._drafts.lecture
        for action in self._needing_stops:
            action.setEnabled(bool(draft.file.stops))
        self._save.setEnabled(bool(draft.file.stops) or draft.modified)
        if self.stops is not None:
            self.stops.follow(draft)

    def _point_at_stop(self) -> None:
        if self.stops is not None:
            self.stops.point_at(self._clicker.index)
