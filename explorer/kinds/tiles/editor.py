"""The editor of sliding-tile puzzles."""

from explorer.editors.pieces.editor import PairEditor
from explorer.i18n import tr
from explorer.kinds.tiles import edits
from explorer.kinds.tiles.canvas import TilesCanvas
from explorer.widgets.notice import Offer
from search.kinds.tiles.limits import MAX_SIDE, MIN_SIDE
from search.kinds.tiles.problem import Board, Tiles, ordered_board


class TilesEditor(PairEditor):
    canvas_class = TilesCanvas

    def add_tools(self) -> None:
        self.add_tool(tr("Shuffle a few moves from the goal"), "Ctrl+Shift+B", self._scrambled)
        self.add_tool(tr("Put the goal in order"), "Ctrl+Shift+G", self._with_ordered_goal)
        self.add_tool(tr("Make it solvable"), "Ctrl+Shift+U", self._solvable)
        sides = (MIN_SIDE, MAX_SIDE)
        self.rows = self.add_counter(tr("Rows"), sides, lambda problem: problem.rows, self._resized)
        self.columns = self.add_counter(tr("Columns"), sides, lambda problem: problem.columns, self._resized)

    def help_text(self) -> str:
        return tr(
            "Drag a tile to swap it, or click it to slide it. "
            "Keys: arrows choose a tile, Space lifts and drops it, Enter slides it."
        )

    def remedy(self, problem: Tiles) -> Offer | None:
        if problem.kind != self.kind:
            return None
        a, b = edits.last_two(problem.start)
        tip = tr("Swapping any two tiles of the start makes it solvable.")
        return Offer(tr("Swap {a} and {b}", a=a, b=b), lambda: self.apply(tr("Make it solvable"), self._solvable), tip)

    def with_states(self, start: Board, goal: Board) -> Tiles:
        return Tiles(start, goal)

    def read_states(self, text: str) -> list[Board]:
        from search.files.boards import parse_boards

        return parse_boards(text, (self.problem.rows, self.problem.columns))

    def shuffled(self) -> Tiles:
        return Tiles(self.problem.shuffled(self.rng), self.problem.goal)

    def _solvable(self) -> Tiles:
        return edits.made_solvable(self.problem)

    def _scrambled(self) -> Tiles:
        return Tiles(edits.scrambled(self.problem.goal, self.rng), self.problem.goal)

    def _with_ordered_goal(self) -> Tiles:
        return Tiles(self.problem.start, ordered_board(self.problem.rows, self.problem.columns))

    def _resized(self, _: int) -> Tiles:
        return edits.resized(self.rows.value(), self.columns.value(), self.rng)
