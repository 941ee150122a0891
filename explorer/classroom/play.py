"""The Solve it yourself page."""

from contextlib import suppress
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt, QVariantAnimation
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QVBoxLayout, QWidget

from explorer.classroom.cards import Card, Cards
from explorer.classroom.lesson import Lesson, Picture
from explorer.editors.pieces.canvas import PieceCanvas
from explorer.i18n import tr, trn
from explorer.threads.latest import Latest
from explorer.widgets import theme
from explorer.widgets.containers import card
from explorer.widgets.labels import plain_label
from explorer.widgets.side_window import button
from explorer.wording.names import number
from explorer.wording.outcomes import move_text
from explorer.wording.practice import distance_text
from search.common.costs import DECIMALS
from search.common.progress import Progress
from search.errors import InputError
from search.files.native import ProblemFile
from search.history.moves import move_among
from search.methods.method import Method
from search.practice.distance import Way, best_way, way_to_goal
from search.problems.problem import Problem, State

TRAVEL_MS = 350
SLOW_MS = 400  # Quicker work would only make the progress bar flicker.


class Visit(NamedTuple):
    state: State
    spent: float


class PlayPage(Lesson):
    """Pieces are moved on a canvas. Where the kind has none, the next state is picked from cards."""

    def __init__(self, file: ProblemFile) -> None:
        super().__init__(file)
        starts = self.problem.starts
        # With several starts, the first choice is where to start.
        self.path = [Visit(starts[0], 0)] if len(starts) == 1 else []
        self._first = len(self.path)
        self._ways: dict[State | None, Way] = {}
        """From each state that was asked about. None stands for the best start."""
        self._offers: list[tuple[State, float]] = []
        self._hint: State | None = None
        self._wants_hint = False
        self._travel = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=TRAVEL_MS)
        self._mover = Latest(self)
        self._mover.ready.connect(self._show_offers)
        self.settle.setInterval(SLOW_MS)
        self.settle.timeout.connect(self._show_progress)
        self.job_bar.cancelled.connect(self._give_up)
        self.canvas: PieceCanvas | None = None
        self._build()
        self.setFocusProxy(self.canvas or self.cards)
        self._arrive()

    @property
    def state(self) -> State | None:
        return self.path[-1].state if self.path else None

    @property
    def solved(self) -> bool:
        return bool(self.path) and self.problem.is_goal(self.state)

    @property
    def busy(self) -> bool:
        return self.working or self._mover.busy

    def take_method(self, method: Method) -> bool:
        return True

    def go(self, state: State, cost: float = 1) -> None:
        # Keeping to one way spares a search, and stops hints that are not the best from leading in circles.
        if self.canvas and (way := self._ways.get(self.state)) and way.states[1:2] == [state]:
            self._ways[state] = way.after(cost)
        self.path.append(Visit(state, round((self.path[-1].spent if self.path else 0) + cost, DECIMALS)))
        if theme.animated() and len(self.path) > 1:
            self._travel.start()
        self._arrive()

    def undo(self) -> None:
        self._go_back_to(len(self.path) - 1)

    def restart(self) -> None:
        self._go_back_to(0)

    def hint(self) -> None:
        self._wants_hint = True
        self.notice.say(tr("Thinking…"))
        self._show_way()
        self._find_way()

    def _build(self) -> None:
        self.count = plain_label(role="heading")
        self.distance = plain_label(wrap=True)
        self.show_distance = QCheckBox(tr("Show the distance to go"))
        self.show_distance.setChecked(True)
        self.show_distance.toggled.connect(self.distance.setVisible)
        self.hint_button = button(tr("Hint"), self.hint, "Ctrl+H")
        self.undo_button = button(tr("Take the move back"), self.undo, "Ctrl+Z")
        self.restart_button = button(tr("Start again"), self.restart, "Ctrl+R")
        self.cards = Cards(self.painter, tr("Where next?"))
        self.cards.picked.connect(self._on_picked)
        canvas = self.view.play_canvas
        board, guide = self._canvas_parts(self.view.load(canvas)) if canvas else self._map_parts()
        guide.setFixedWidth(260)
        side = QVBoxLayout()
        side.addWidget(guide, 1)
        # The progress bar goes here, so that the board keeps its size under the mouse.
        self.job_bar.label.hide()
        self.job_bar.setMaximumWidth(guide.maximumWidth())
        for widget in (self.count, self.distance, self.job_bar, self.show_distance):
            side.addWidget(widget)
        for each in (self.hint_button, self.undo_button, self.restart_button):
            side.addWidget(each)
        main = QVBoxLayout()
        main.addWidget(card(board), 2)
        if statement := self.statement():
            main.addWidget(statement, 1)
        main.addWidget(self.notice)
        layout = QHBoxLayout(self)
        layout.addLayout(main, 1)
        layout.addLayout(side)

    def _canvas_parts(self, canvas_class: type[PieceCanvas]) -> tuple[QWidget, QWidget]:
        self.canvas = canvas_class(self.problem, self.state, tr("The puzzle"), playing=True)
        self.canvas.proposed.connect(self._on_proposed)
        goal = canvas_class(self.problem, self.problem.goal, tr("Goal"))
        goal.shows_goal = True
        goal.setEnabled(False)
        self.cards.setParent(self)
        self.cards.hide()
        return self.canvas, card(plain_label(tr("Goal"), "heading"), goal)

    def _map_parts(self) -> tuple[QWidget, QWidget]:
        self.map = Picture(tr("The problem"), self._draw_map)
        self._travel.valueChanged.connect(self._on_travel)
        return self.map, card(plain_label(tr("Where next?"), "heading"), self.cards)

    def _on_travel(self) -> None:
        self.map.update()

    def _draw_map(self, qp: QPainter, rect: QRectF, colours: theme.Theme) -> None:
        if not self.path:
            self.painter.paint_problem(qp, rect, colours)
        elif self._travel.state() == QVariantAnimation.State.Running:
            self.painter.paint_scene(qp, rect, self.path[-2].state, colours, self.state, self._travel.currentValue())
        else:
            self.painter.paint_scene(qp, rect, self.state, colours)

    def _on_proposed(self, state: State) -> None:
        if not self.solved:
            # Through text, which puts the stacks of a table in their usual order.
            self.go(self.problem.parse(self.problem.text(state)))

    def _on_picked(self, index: int) -> None:
        self.go(*self._offers[index])

    def _go_back_to(self, length: int) -> None:
        self._travel.stop()
        del self.path[max(length, self._first) :]
        self._arrive()

    def _arrive(self) -> None:
        moves, spent = max(0, len(self.path) - 1), self.path[-1].spent if self.path else 0
        count = trn("{n} move", "{n} moves", moves)
        cost = tr("cost {cost}", cost=number(spent))
        self.count.setText(f"{count}, {cost}" if self.view.shows_costs(self.problem) else count)
        self._wants_hint, self._hint = False, None
        self.hint_button.setEnabled(not self.solved)
        self.undo_button.setEnabled(len(self.path) > self._first)
        self.restart_button.setEnabled(len(self.path) > self._first)
        self.notice.say(tr("Solved!") if self.solved else self._instructions(), "good" if self.solved else "info")
        self.distance.setText(tr("Still to go: {cost}", cost=0 if self.solved else "…"))
        self._show_offers([])
        if self.canvas is not None:
            self.canvas.show_state(self.problem, self.state)
            self.canvas.setFocus()
        else:
            self.map.update()
        self._look_around()

    def _instructions(self) -> str:
        return self.view.play_instructions() if self.path else tr("Pick where to start.")

    def _look_around(self) -> None:
        problem, state = self.problem, self.state
        self._mover.drop()
        if state is None:
            self._show_offers([(start, 0) for start in problem.starts])
        elif self.canvas is None and not self.solved:
            self._mover.submit(lambda: _offers_in(problem, state))
        self._show_way()
        self._find_way()

    def _asked_about(self) -> State | None:
        """Where we are; or, before the first choice and after the last, the best start."""
        return None if self.solved else self.state

    def _find_way(self) -> None:
        """A search under way is left to end: it may be building tables, and a quick player would never let it."""
        problem, state = self.problem, self._asked_about()

        def find(progress: Progress) -> dict[State | None, Way]:
            return {state: best_way(problem, progress) if state is None else way_to_goal(problem, state, progress)}

        if state not in self._ways and not self.working:
            self.work("", find, self._on_ways)
            self.settle.start()

    def _show_progress(self) -> None:
        self.show_progress(tr("Working out the distance…"))

    def _give_up(self) -> None:
        """Until the next move or hint."""
        self.stop_work()
        self._wants_hint = False
        if not self.solved:
            self.notice.say(self._instructions())

    def _on_ways(self, ways: dict[State | None, Way]) -> None:
        self._ways |= ways
        if self._first and self.path[0].state in ways:  # The only start is the best.
            self._ways[None] = ways[self.path[0].state]
        self._show_way()
        self._find_way()

    def _show_way(self) -> None:
        way = self._ways.get(self._asked_about())
        if way is None:
            return
        if self.solved:
            self.notice.say(_ending(self.path[-1].spent, way), "good")
            return
        self.distance.setText(distance_text(way))
        if self._wants_hint:
            self._show_hint(way)

    def _show_hint(self, way: Way) -> None:
        if not way.states:
            hopeless = way.least == float("inf")
            self.notice.say(distance_text(way) if hopeless else tr("No way was found in the time allowed."), "bad")
            return
        self._hint = way.states[1 if self.path else 0]
        move = move_text(self.problem, self.state, self._hint) if self.path else self.problem.text(self._hint)
        self.notice.say(tr("A best move: {move}", move=move) if way.exact else tr("A good move: {move}", move=move))
        self._show_offers(self._offers)
        if self.canvas is not None:
            self.canvas.marked = self._hint
            self.canvas.update()
            self.canvas.setFocus()

    def _show_offers(self, offers: list[tuple[State, float]]) -> None:
        self._offers, moving = offers, bool(self.path)
        # Of parallel edges, only the cheapest is a best move.
        hinted = [index for index, (state, _) in enumerate(offers) if state == self._hint]
        hint = min(hinted, key=lambda index: offers[index][1], default=None)

        def make(index: int) -> Card:
            state, cost = offers[index]
            above = tr("cost {cost}", cost=number(cost)) if moving else tr("Start")
            named = moving and self.view.names_moves
            below = self.view.move_text(move_among(self.problem, self.state, offers, index)) if named else ""
            return Card(state, above, below, "current" if index == hint else "")

        self.cards.show_cards(len(offers), make)
        if offers:
            self.cards.point_at(hint or 0)
            self.cards.setFocus(Qt.FocusReason.OtherFocusReason)


def _offers_in(problem: Problem, state: State) -> list[tuple[State, float]]:
    with suppress(InputError):  # The search for the distance meets it too, and reports it.
        return problem.successors(state)
    return []


def _ending(spent: float, best: Way) -> str:
    if spent <= best.least:
        return tr("Solved, and no solution is better!")
    if best.cost < spent:
        return tr(
            "Solved! It can also be done for {best} instead of {cost}.", best=number(best.cost), cost=number(spent)
        )
    return tr("Solved!")
