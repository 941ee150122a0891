"""An editor of nodes on a plane. Subclasses supply the edits."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from explorer.editors.canvas_editor import CanvasEditor
from explorer.editors.diagram.positions import Placement, Point, kept
from explorer.editors.diagram.view import DiagramView
from explorer.painters.base import Positions
from explorer.painters.diagram.diagram import Diagram
from explorer.painters.diagram.layout import as_positions
from explorer.state.current_run import Run
from explorer.state.document import Document
from explorer.wording.errors import describe
from search.errors import InputError
from search.files.native import ProblemFile
from search.problems.problem import Problem


class DiagramEditor(CanvasEditor):
    canvas: DiagramView

    def __init__(self, document: Document, run: Run, canvas: DiagramView) -> None:
        super().__init__(document, run, canvas)
        canvas.placed.connect(self.add_node)
        canvas.moved.connect(self._move)
        canvas.picked.connect(self.show_picked)

    def show_picked(self) -> None:
        raise NotImplementedError

    def add_node(self, point: Point) -> None:
        raise NotImplementedError

    def node_of(self, state: Any) -> str:
        """Where the traveller stands in this state."""
        raise NotImplementedError

    def move_node(self, name: str, point: Point) -> None:
        raise NotImplementedError

    def attempt(self, text: str, make: Callable[[], Problem], place: Placement = kept) -> bool:
        """Make `make()` the problem, as one step of undo, or say why it can't be."""
        return self.conclude(text, edited(self.document.file, self.canvas.diagram, make, place))

    def conclude(self, text: str, outcome: ProblemFile | InputError) -> bool:
        if not self.active:
            return False
        if isinstance(outcome, InputError):
            self.badge.complain(describe(outcome))
            return False
        self.document.edit(text, problem=outcome.problem, positions=outcome.positions)
        return True

    def place_of(self, state: Any) -> int | None:
        return self.canvas.diagram.index.get(self.node_of(state))

    def _move(self, node: int, point: Point) -> None:
        self.move_node(self.canvas.diagram.names[node], point)


def drawn_positions(file: ProblemFile, diagram: Diagram) -> Positions:
    complete = file.positions.keys() == diagram.index.keys()
    return file.positions if complete else as_positions(diagram.names, diagram.points)


def edited(
    file: ProblemFile, diagram: Diagram, make: Callable[[], Problem], place: Placement
) -> ProblemFile | InputError:
    """The file after an edit of the problem that `diagram` shows, or the refusal."""
    try:
        problem = make()
    except InputError as error:
        return error
    if place is kept and problem == file.problem:
        return file
    return replace(file, problem=problem, positions=place(drawn_positions(file, diagram)))
