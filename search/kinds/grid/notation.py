"""Answers on a grid: cells as a row and a column, or directions."""

import re
from random import Random
from typing import Any

from search.kinds.grid.cells import Cell
from search.problems.directions import LETTERS, STEPS, read_directions
from search.problems.notation import ARROW, Notation, Obstacle, Reading, Written, pieces

ARROWS = {
    (0, -1): "←", (-1, 0): "↑", (0, 1): "→", (1, 0): "↓", (-1, -1): "↖", (-1, 1): "↗", (1, 1): "↘", (1, -1): "↙",
}  # fmt: skip
_STEP_OF_ARROW = {arrow: step for step, arrow in ARROWS.items()}
SMALL_ROWS, SMALL_COLUMNS = 3, 4


class GridNotation(Notation):
    has_names = False
    directions = "LURD"

    def from_zero(self) -> Notation:
        return _FromZero(self.problem)

    def states(self, text: str) -> list[Written]:
        """The numbers of each line, two to a cell."""
        cells = []
        for offset, line in pieces(text, rf"\n|{ARROW}"):
            numbers = list(re.finditer(r"[0-9]+", line))
            if len(numbers) % 2 or (not numbers and re.search(r"\w", line)):
                raise self.bad_state(line, offset)
            pairs = zip(numbers[::2], numbers[1::2], strict=True)
            cells += [Written(offset + row.start(), f"{row[0]} {column[0]}") for row, column in pairs]
        return self.each_state(cells)

    def solution(self, text: str) -> list[Reading]:
        steps = [Written(offset, STEPS[letter]) for offset, letter in read_directions(text)]
        if not re.search(r"\w", text):
            steps = [
                Written(offset, _STEP_OF_ARROW[sign]) for offset, sign in enumerate(text) if sign in _STEP_OF_ARROW
            ]
        if not steps:
            return super().solution(text)
        return [self.problem.starting_at(start).notation().played(steps, self._play) for start in self.problem.starts]

    def _play(self, state: Cell, step: tuple[int, int]) -> Cell | Obstacle:
        child = state[0] + step[0], state[1] + step[1]
        if any(child == each for each, _ in self.problem.successors(state)):
            return child
        if not (1 <= child[0] <= self.problem.rows and 1 <= child[1] <= self.problem.columns):
            return Obstacle("outside")
        if step not in LETTERS and not self.problem.diagonal:
            return Obstacle("diagonal")
        return Obstacle("wall")

    def solution_examples(self) -> list[str]:
        return ["R R D", "→ → ↘" if self.problem.diagonal else "→ → ↓"]

    def direction(self, state: Cell, child: Cell) -> str:
        """A diagonal move has no letter."""
        return LETTERS.get((child[0] - state[0], child[1] - state[1]), "")

    def small_problem(self, rng: Random) -> Any:
        letters = rng.choices("...#" if self.problem.uniform_costs else "....#23", k=SMALL_ROWS * SMALL_COLUMNS)
        start, goal = rng.sample(range(len(letters)), 2)
        letters[start], letters[goal] = "SG"
        rows = ("".join(letters[at : at + SMALL_COLUMNS]) for at in range(0, len(letters), SMALL_COLUMNS))
        return type(self.problem)(tuple(rows), self.problem.diagonal)


class _FromZero(GridNotation):
    def state(self, text: str) -> Cell:
        return self.problem.parse(re.sub("[0-9]{1,9}", lambda number: str(int(number[0]) + 1), text))
