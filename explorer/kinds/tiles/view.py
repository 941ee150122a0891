"""Sliding tiles in the application."""

from explorer.i18n import tr
from explorer.kind_view import PuzzleView, TitledWords, Words, directions_text
from search.kinds.tiles.problem import Tiles
from search.methods.method import DIRECTION_ORDERS
from search.problems.problem import Move


class TilesView(PuzzleView):
    painter = "painter:TilesPainter"
    paper = "paper:TilesPaper"
    editor = "editor:TilesEditor"
    play_canvas = "canvas:TilesCanvas"
    is_course_puzzle = True
    itemised_terms = ("distance",)
    formula_examples = ("max(manhattan, 2*misplaced)", "sum(abs(row - goal_row) + abs(col - goal_col))")

    def name(self) -> str:
        return tr("Tiles")

    def examples(self) -> TitledWords:
        return {
            "nilsson-eight": (
                tr("The 8-puzzle (Nilsson, fig. 3.2)"),
                tr("A* heads almost straight for the goal. Breadth-first needs 26 expansions for the same five moves."),
            ),
            "improve-a-node-on-open": (
                tr("A better path to an open node"),
                tr("A node on OPEN gets a smaller g and a new parent. Without that, A* would answer 13 instead of 11."),
            ),
            "depth-is-recomputed": (
                tr("Depth is recomputed"),
                tr(
                    "A closed state is met again nearer the start and reopened. Only "
                    "so is the goal found within depth 7."
                ),
            ),
            "start-is-goal": (tr("The start is the goal"), tr("The solution has no moves, and nothing is expanded.")),
            "hardest-eight": (
                tr("The hardest 8-puzzle"),
                tr("It takes 31 moves, and breadth-first visits nearly all 181,440 states. Zoom in anywhere."),
            ),
            "unsolvable": (
                tr("Two tiles swapped"),
                tr(
                    "Parity proves that there is no solution. Search anyway to see the "
                    "half of the space that is reachable."
                ),
            ),
            "fifteen": (
                tr("A 15-puzzle"),
                tr("Compare how many nodes A* needs with Manhattan distance, linear conflict and a pattern database."),
            ),
        }

    def heuristic_titles(self) -> Words:
        return {
            "misplaced": tr("Misplaced"),
            "manhattan": tr("Manhattan"),
            "linear-conflict": tr("Linear conflict"),
            "nilsson": tr("Nilsson's P + 3S"),
            "pdb": tr("Pattern database"),
        }

    def heuristic_definitions(self) -> Words:
        return {
            "misplaced": tr("h is the number of tiles out of place, not counting the blank."),
            "manhattan": tr(
                "h is the sum of the rows and columns between each tile and its place, not counting the blank."
            ),
            "linear-conflict": tr(
                "h is the sum of the rows and columns between each tile and its place, plus 2 for each of the fewest "
                "tiles that must leave a row or column so that the tiles that belong in it are in order."
            ),
            "nilsson": tr(
                "h is P + 3S. P sums the rows and columns between each tile and its place. S counts 1 for a tile in "
                "the centre, and 2 for each tile on the rim whose next tile clockwise differs from that in the goal."
            ),
            "pdb": tr("h comes from tables of the exact moves that separate groups of pieces need."),
        }

    def move_label(self, move: Move) -> str:
        return f"{move.piece}{_arrow(move)}"

    def move_text(self, move: Move) -> str:
        return {
            "←": tr("Tile {tile} left"),
            "↑": tr("Tile {tile} up"),
            "→": tr("Tile {tile} right"),
            "↓": tr("Tile {tile} down"),
        }[_arrow(move)].format(tile=move.piece)

    def move_rules(self, successor_order: str) -> str:
        if successor_order == "alphabetical":
            return tr("A move costs 1. The alphabetical order of children: the blank goes down, left, right, up.")
        if successor_order in DIRECTION_ORDERS:
            order = directions_text(successor_order)
            return tr("A move costs 1. The order of children: the blank goes {directions}.", directions=order)
        return tr("A move costs 1. The usual order of children: the blank goes left, up, right, down.")

    def play_instructions(self) -> str:
        return tr("Click a tile to slide it, or use the arrow keys.")

    def variable_meanings(self, problem: Tiles) -> Words:
        return {
            "blank_row": tr("the blank's row, from 1 at the top"),
            "blank_col": tr("the blank's column, from 1 at the left"),
            "blank_goal_row": tr("the blank's row in the goal"),
            "blank_goal_col": tr("the blank's column in the goal"),
            "blank_distance": tr("rows plus columns from the blank to its goal place"),
            "tile": tr("the number on the tile"),
            "row": tr("its row, from 1 at the top"),
            "col": tr("its column, from 1 at the left"),
            "goal_row": tr("its row in the goal"),
            "goal_col": tr("its column in the goal"),
            "distance": tr("rows plus columns to its goal place"),
            "misplaced": tr("1 if it is out of place, else 0"),
        }

    def term_texts(self) -> Words:
        return {
            "misplaced": tr("Out of place ({pieces})"),
            "distance": tr("Distances ({pieces})"),
            "conflict": tr("Must leave their line to let others pass ({pieces})"),
            "centre": tr("In the centre ({pieces})"),
            "sequence": tr("Followed by the wrong tile ({pieces})"),
        }

    def obstacle_texts(self) -> Words:
        return {
            "far": tr("Tile {piece} is not next to the blank."),
            "edge": tr("The blank is at the edge of the board."),
        }

    def reading_texts(self, count: int) -> Words:
        return {"ordered-goal": tr("No goal is given, so the ordered board is the goal.")}

    def errors(self) -> Words:
        return {
            "ragged-board": tr("The length of row {row} is {length}, and that of the first row is {expected}."),
            "board-size": tr("The board is {rows}×{columns}. It needs 2 to 5 rows and 2 to 5 columns."),
            "bad-tile": tr("“{value}” is not a tile. This board has 1 to {largest}, and 0 for the blank."),
            "repeated-tile": tr("Tile {value} appears twice."),
            "unequal-sizes": tr("The sizes differ: the start is {start} and the goal is {goal}."),
            "exercise-nilsson": tr("On tiles this takes Nilsson's heuristic, which needs a 3×3 board."),
        }

    def unsolvable_reasons(self) -> Words:
        return {
            "parity": tr(
                "Unsolvable: inversions number {start} in the start and {goal} in the goal, "
                "and no move changes their parity."
            ),
            "parity-row": tr(
                "Unsolvable: inversions plus the blank's row make {start} in the start and {goal} in the goal, "
                "and no move changes their parity."
            ),
        }


def _arrow(move: Move) -> str:
    """Which way the tile goes."""
    (row, column), (to_row, to_column) = move.source, move.target
    return {(0, -1): "←", (-1, 0): "↑", (0, 1): "→", (1, 0): "↓"}[to_row - row, to_column - column]
