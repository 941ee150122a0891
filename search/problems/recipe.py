"""What a kind says about making its exercises. `search.exercises` does the searching and the choosing."""

import random
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import ClassVar, NamedTuple

from search.methods.method import Method
from search.problems.problem import Problem, State
from search.problems.puzzle import Puzzle

Size = tuple[int, ...]


@dataclass(frozen=True)
class Request:
    kind: str
    moves: int | None = None
    """In a least-cost solution. The twist `no-solution` has none, and ignores this."""
    count: int = 1
    seed: int = 0
    size: Size = ()
    """Such as rows and columns: the kind's recipe says which numbers. Empty for one that suits `moves`."""
    expansions: tuple[int, int] | None = None
    """The least and the most that `method` may need."""
    twist: str | None = None
    method: Method = field(default_factory=Method)
    """What the student applies. By default A*, with a heuristic that can be worked out by hand."""
    roster: tuple[str, ...] = ()
    """Students' names. With them there is one exercise for each, whatever `count` says."""


class Candidate(NamedTuple):
    """A problem that is an exercise if its searches turn out as the request asks."""

    problem: Problem
    positions: Mapping[str, tuple[float, float]] = {}
    work: int = 0
    """What making it cost, in nodes of the fastest search."""


class Recipe(ABC):
    sizes: ClassVar[tuple[tuple[int, int], ...]]
    """The least and the most of each number of a size."""
    max_moves: ClassVar[int]
    heuristics: ClassVar[tuple[str, ...]]
    """Those that can be worked out by hand."""
    made_to_suit: ClassVar[tuple[str, ...]] = ()
    """Heuristics whose values are made with each problem. They overestimate only where the twist needs it."""
    node_work: ClassVar[int] = 4
    """What a node costs, in nodes of the fastest search."""

    @abstractmethod
    def usual_size(self, moves: int | None) -> Size:
        """A size that is pleasant on paper and has many problems of so many moves. None means no solution."""

    def full_size(self, size: Size, moves: int | None) -> Size:
        """A size as people may write it, in the form of `sizes`."""
        return size

    def most_moves(self, size: Size) -> int:
        """No least-cost solution at this size is longer, as far as is known without a search."""
        return self.max_moves

    @abstractmethod
    def usual_heuristic(self, request: Request) -> str: ...

    @abstractmethod
    def check(self, request: Request) -> None:
        """Refuse a twist or a method that no problem of this size can suit."""


class RandomRecipe(Recipe):
    """Makes whole problems at random."""

    @abstractmethod
    def candidates(self, request: Request, rng: random.Random) -> Iterator[Candidate]:
        """Problems whose least-cost solution is likely to have `request.moves` moves."""


class PuzzleRecipe(Recipe):
    """Gives only goals. Since moves can be undone, the starts are found by searching outward from them."""

    @abstractmethod
    def solved_problems(self, request: Request) -> Sequence[Puzzle]:
        """A problem with its start at the goal, for each goal that exercises may have."""

    def surveyed(self, size: Size) -> int:
        """States to list, over all goals. If they cover the wanted distance, every problem there is can be counted."""
        return 2_600_000

    @abstractmethod
    def unsolvable_count(self, size: Size) -> int:
        """How many problems of this size have no solution."""

    @abstractmethod
    def random_state(self, solved: Puzzle, rng: random.Random) -> State:
        """Any arrangement of the pieces, for the twist `no-solution`."""
