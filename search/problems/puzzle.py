"""The base of kinds in which pieces are moved from a start to a goal."""

import random
from abc import abstractmethod
from dataclasses import dataclass, replace
from typing import Self

from search.problems.problem import Problem, State


@dataclass(frozen=True)
class Puzzle(Problem):
    """Every move costs 1 and can be undone, and any state can be the start."""

    start: State
    goal: State

    has_pieces = True
    any_state_can_start = True

    @property
    def starts(self) -> list[State]:
        return [self.start]

    @property
    def has_one_goal(self) -> bool:
        return True

    def starting_at(self, state: State) -> Self:
        return replace(self, start=state)

    @abstractmethod
    def random_start(self, rng: random.Random) -> State:
        """One of all the states from which the goal can be reached, each as likely as any other."""

    def is_goal(self, state: State) -> bool:
        return bool(state == self.goal)

    def reversed(self) -> Self:
        return replace(self, start=self.goal, goal=self.start)
