"""What every kind of problem offers, in terms of plain Python states."""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

import numpy as np

from search.common.costs import from_units
from search.common.progress import Progress
from search.engine.space import Model
from search.engine.state import Array, Packed
from search.errors import InputError
from search.problems.notation import Notation

State = Any


class Heuristic(NamedTuple):
    admissible: bool = True
    consistent: bool = True
    slow: bool = False
    """Whether it builds large tables before its first answer."""
    checked: bool = True
    """False where there are too many states to tell whether it is admissible. It then counts as not."""


class Move(NamedTuple):
    """`piece` is what moves, or the name of the operator, or None. Only the kind knows what its places are."""

    piece: Any
    source: Any
    target: Any


class Term(NamedTuple):
    """One addend of h. `piece` is None where it belongs to no single piece."""

    piece: Any
    reason: str
    value: float


class Solvability(NamedTuple):
    solvable: bool
    reason: str
    facts: Mapping[str, Any] = {}


class Remainder(NamedTuple):
    """What is left to solve from some state."""

    problem: "Problem"
    original: Callable[[Sequence[State]], list[State]] = list
    """Turns a solution of `problem` into states of the whole problem."""


class Problem(ABC):
    """Code outside a kind's folder never asks which kind this is. It asks for one of these capabilities."""

    kind: ClassVar[str]
    default_heuristic: str
    """What a method that needs h takes when given none."""
    has_pieces: ClassVar[bool] = False
    """Whether it is a `Puzzle`. Other kinds show their costs, and have no random problems."""
    any_state_can_start: ClassVar[bool] = False
    """Whether it has `starting_at`. A kind that hasn't gives its own `remainder`."""
    has_informed_operator: ClassVar[bool] = False
    has_named_states: ClassVar[bool] = False
    """Whether a state is just a name. Then it has `ranks`, so that ties can go by name."""
    proves_unsolvable: ClassVar[bool] = True
    """Whether `solvability` is a proof that spares the search. On a graph it is a search itself."""
    partial: bool = False
    """Whether it is only the explored part of a larger space. Then no search proves an optimum or a lack of one."""

    @property
    @abstractmethod
    def starts(self) -> Sequence[State]: ...

    @property
    @abstractmethod
    def heuristics(self) -> Mapping[str, Heuristic]:
        """The built-in ones that suit this problem, `zero` first."""

    def judged_heuristics(self, progress: Progress | None) -> Mapping[str, Heuristic]:
        """`heuristics`, for a caller that may cancel: judging them may take a search."""
        return self.heuristics

    @property
    def heuristic_names(self) -> tuple[str, ...]:
        """Always quick, whereas judging whether they are admissible may take a search."""
        return tuple(self.heuristics)

    @abstractmethod
    def is_goal(self, state: State) -> bool: ...

    @abstractmethod
    def text(self, state: State) -> str: ...

    @abstractmethod
    def parse(self, text: str) -> State:
        """The inverse of `text`, for a state of this problem."""

    @abstractmethod
    def move(self, state: State, child: State) -> Move:
        """Where several lead to the child, the first of the cheapest."""

    def moves_costing(self, state: State, child: State, cost: float) -> list[Move]:
        """Each move of this cost that leads to the child, in order. Only for moves that differ by more than cost."""
        return [self.move(state, child)]

    @abstractmethod
    def solvability(self) -> Solvability: ...

    @abstractmethod
    def encode(self, state: State) -> Packed: ...

    @abstractmethod
    def decode(self, words: Sequence[int]) -> State: ...

    @abstractmethod
    def model(
        self, heuristic: str = "zero", informed: bool = False, order: str = "given", progress: Progress | None = None
    ) -> Model:
        """The problem as the engine runs it. `order` is a `successor_order`; the engine does the reversing."""

    @abstractmethod
    def to_json(self) -> dict[str, Any]: ...

    @property
    def uniform_costs(self) -> bool:
        return True

    @property
    def largest_cost(self) -> float:
        """A bound on g + h along any path without repeats, where costs are the user's."""
        return 0

    @property
    def ranks(self) -> Array:
        """With `has_named_states`, the place in the alphabet of each packed state."""
        return np.empty(0, np.int64)

    @property
    def has_one_goal(self) -> bool:
        """Whether it is a `Puzzle` whose `goal` is the only state that solves it."""
        return False

    def starting_at(self, state: State) -> "Problem":
        """The same problem with this state as its only start."""
        raise NotImplementedError

    def remainder(self, state: State) -> Remainder:
        """What is left to solve from a state that is no goal."""
        return Remainder(self.starting_at(state))

    def reversed(self) -> "Problem":
        """Starts and goals swapped and moves inverted. States are encoded as in this problem."""
        raise InputError("no-goal-state")

    def merged(self) -> "Problem":
        """The same paths over fewer states, for counting them. States that differ only in their past become one."""
        return self

    def unmerged(self, path: list[State]) -> list[State]:
        """A path of the merged problem in this problem's states."""
        return path

    def check_complete(self) -> None:  # noqa: B027 (most kinds have no drafts)
        """Refuse a draft that can be edited and saved but not searched."""

    def notation(self) -> Notation:
        """How students write answers to it."""
        return Notation(self)

    def terms(self, state: State, heuristic: str) -> list[Term]:
        """The addends of h, for explaining it. Empty where it is no sum."""
        return []

    def late_states(self, rng: random.Random) -> list[State]:
        """Distinct states from which few others can be reached. The lab samples them where the space is too large."""
        return []

    # How hard to try.

    @property
    def best_heuristic(self) -> str:
        """The strongest admissible one that suits the size. A kind lists its heuristics from weak to strong."""
        return [name for name, heuristic in self.heuristics.items() if heuristic.admissible][-1]

    @property
    def outgrows_memory(self) -> bool:
        """Whether A* might run out of memory, so that IDA* is the better choice."""
        return False

    @property
    def patience(self) -> int | None:
        """About 15 seconds of nodes, at sizes where the optimum may be out of reach. None where it is within reach."""
        return None

    trial_nodes: ClassVar[int | None] = None
    """About a third of a second of nodes. None where a weighted search would gain nothing."""

    # What formulas can see. `search.formulas.variables` says how the engine reads it.

    @property
    def state_variables(self) -> tuple[str, ...]:
        """Whole numbers that describe a state, such as a row."""
        return ()

    def piece_variables(self) -> dict[str, Array]:
        """Each variable of a piece, as an array with an axis for each feature: of length 1 where it doesn't matter."""
        return {}

    def pieces(self, state: State) -> Sequence[Any]:
        """What `sum(...)` goes over, in the order in which the space reports them."""
        return ()

    def sum_by_byte(self, table: Array) -> Array | None:
        """A sum's table again as [byte of the state, its value], if a state is one word that can be read so."""
        return None

    # The kernels, one state at a time.

    def successors(self, state: State) -> list[tuple[State, float]]:
        return self.successors_under(self._model_for("zero"), state)

    def estimate(self, state: State, heuristic: str) -> float:
        """h under a built-in heuristic."""
        return self.estimate_under(self._model_for(heuristic), state)

    def successors_under(self, model: Model, state: State) -> list[tuple[State, float]]:
        children, costs = model.expand(model.table([self.encode(state)])[0])
        pairs = zip(children.tolist(), costs.tolist(), strict=True)
        return [(self.decode(child), from_units(cost, model.unit)) for child, cost in pairs]

    def estimate_under(self, model: Model, state: State) -> float:
        return from_units(int(model.appraise(model.table([self.encode(state)]))[0][0]), model.unit)

    def _model_for(self, heuristic: str) -> Model:
        if heuristic not in self._models:
            if heuristic not in self.heuristic_names:
                raise InputError("unknown-heuristic", value=heuristic, known=", ".join(self.heuristic_names))
            self._models[heuristic] = self.model(heuristic)
        return self._models[heuristic]

    @cached_property
    def _models(self) -> dict[str, Model]:
        return {}


def normalise(problem: Problem, **fields: Any) -> None:
    """Store the checked form of a frozen problem's fields."""
    vars(problem).update(fields)
