"""Grids and mazes in the application."""

from explorer.i18n import tr
from explorer.kind_view import Arrangement, KindView, TitledWords, Words, directions_text
from search.kinds.grid.notation import ARROWS
from search.kinds.grid.problem import Grid
from search.problems.directions import letters_in
from search.problems.problem import Move

MOST_NAMED = 8
NEW_ROWS, NEW_COLUMNS = 8, 11


class GridView(KindView):
    painter = "painter:GridPainter"
    paper = "paper:GridPaper"
    editor = "editor:GridEditor"
    statement_height = 240
    editing = Arrangement("wide-canvas", (560, 500, 280), (480, 150), (390, 240))
    presents_map = True
    formula_examples = ("1.5*manhattan", "abs(row - goal_row) + abs(col - goal_col)")

    def name(self) -> str:
        return tr("Grid")

    def examples(self) -> TitledWords:
        return {
            "round-the-wall": (
                tr("Round the wall"),
                tr("h leads A* into the pocket, which it fills before it goes round. Hill climbing stays there."),
            ),
            "swamp": (
                tr("The swamp"),
                tr("A* goes round at a cost of 13. Breadth-first and greedy search wade straight across for 35."),
            ),
            "diagonals": (
                tr("Diagonal moves"),
                tr("With octile distance A* finds the optimum. Manhattan overestimates, and finds a dearer path."),
            ),
            "maze": (
                tr("A maze"),
                tr("Breadth-first floods it evenly, depth-first runs down one passage, and A* leans towards the goal."),
            ),
        }

    def heuristic_titles(self) -> Words:
        return {
            "chebyshev": tr("Chebyshev"),
            "euclidean": tr("Euclidean"),
            "octile": tr("Octile"),
            "manhattan": tr("Manhattan"),
        }

    def heuristic_definitions(self) -> Words:
        return {
            "chebyshev": tr("h is the larger of the rows and the columns between the cell and the nearest goal."),
            "euclidean": tr("h is the straight-line distance from the cell to the nearest goal."),
            "octile": tr(
                "h is the larger of the rows and the columns between the cell and the nearest goal, "
                "plus 0.414213562 times the smaller."
            ),
            "manhattan": tr("h is the sum of the rows and the columns between the cell and the nearest goal."),
        }

    def goal_text(self, problem: Grid) -> str:
        return ", ".join(map(problem.text, problem.goals[:MOST_NAMED])) + "…" * (len(problem.goals) > MOST_NAMED)

    def summary(self, problem: Grid) -> str:
        return f"{self.name()} {problem.rows}×{problem.columns}"

    def move_label(self, move: Move) -> str:
        return ARROWS[move.target[0] - move.source[0], move.target[1] - move.source[1]]

    def move_text(self, move: Move) -> str:
        return {
            "←": tr("Left to {cell}"),
            "↑": tr("Up to {cell}"),
            "→": tr("Right to {cell}"),
            "↓": tr("Down to {cell}"),
            "↖": tr("Up and left to {cell}"),
            "↗": tr("Up and right to {cell}"),
            "↘": tr("Down and right to {cell}"),
            "↙": tr("Down and left to {cell}"),
        }[self.move_label(move)].format(cell="{} {}".format(*move.target))

    def move_rules(self, successor_order: str) -> str:
        return tr(
            "A cell is written as its row and column. Entering it costs its digit, or else 1. "
            "The order of children: {directions}.",
            directions=directions_text(letters_in(successor_order)),
        )

    def variable_meanings(self, problem: Grid) -> Words:
        return {
            "row": tr("the cell's row, from 1 at the top"),
            "col": tr("its column, from 1 at the left"),
            "goal_row": tr("the row of the nearest goal"),
            "goal_col": tr("the column of the nearest goal"),
            "cost": tr("the cost of entering the cell"),
        }

    def obstacle_texts(self) -> Words:
        return {
            "wall": tr("A wall is in the way."),
            "outside": tr("That move leaves the grid."),
            "diagonal": tr("This grid has no diagonal moves."),
        }

    def errors(self) -> Words:
        return {
            "grid-size": tr("The grid is {rows}×{columns}. It needs 1 to {limit} rows and 1 to {limit} columns."),
            "bad-grid-row": tr("Row {row} of the grid must be text in quotes, not “{value}”."),
            "ragged-grid": tr("The length of row {row} is {length}, and that of the first row is {expected}."),
            "bad-cell": tr(
                "Row {row}, column {column} holds “{value}”. A cell is #, a dot, S, G or a cost from 1 to 9."
            ),
            "not-a-cell": tr("“{value}” is not a cell. Give its row and column, counted from 1, such as “3 4”."),
            "cell-outside": tr("There is no cell {row} {column}. Rows run from 1 to {rows}, and columns to {columns}."),
            "cell-is-wall": tr("The cell {row} {column} is a wall. Rows and columns are counted from 1."),
            "no-start-cell": tr("The grid has no start. Mark a cell with S, or give its row and column with --start."),
            "no-goal-cell": tr("The grid has no goal. Mark a cell with G, or give its row and column with --goal."),
        }

    def unsolvable_reasons(self) -> Words:
        return {
            "reachable": tr("Unsolvable: walls cut every start off from every goal."),
            "no-start": tr("Choose Start above the grid, and click a cell."),
            "no-goal": tr("Choose Goal above the grid, and click a cell."),
        }

    def verdict(self, problem: Grid) -> tuple[str, str]:
        text, tone = super().verdict(problem)
        return text, tone if problem.starts and problem.goals else "info"

    def bulk(self, problem: Grid) -> int:
        return problem.rows * problem.columns

    def shows_costs(self, problem: Grid) -> bool:
        return problem.diagonal or bool(problem.layers.costs.max() > 1)

    def has_map(self, problem: Grid) -> bool:
        return True

    def new_problem(self, example: Grid) -> Grid:
        return Grid(("." * NEW_COLUMNS,) * NEW_ROWS, start=((2, 2),), goal=((NEW_ROWS - 1, NEW_COLUMNS - 1),))

    def reading_texts(self, count: int) -> Words:
        return {
            "maze-walls": tr("Each {value} is read as a wall."),
            "maze-pacman": tr("P is the start, and any one dot is a goal. Capsules and ghosts are plain cells."),
            "map-cells": tr("Diagonals are on. The point x, y of a scenario is row y + 1 and column x + 1."),
        }
