"""Blocks on a few distinct platforms."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from search.common.progress import Progress
from search.engine.space import Model
from search.engine.state import Array, unpack, words_used
from search.errors import InputError
from search.kinds.blocks.limits import MAX_PLATFORMS, MIN_PLATFORMS
from search.kinds.blocks.notation import PlatformNotation
from search.kinds.blocks.patterns import NO_PATTERNS, block_patterns
from search.kinds.blocks.platform_space import BlocksSpace
from search.kinds.blocks.stack_space import NOTHING
from search.kinds.blocks.stacks import StackProblem, Stacks, checked_stacks, numbers, stacked, stacks_from_text
from search.kinds.blocks.variables import platform_variables
from search.problems.fields import required
from search.problems.problem import Heuristic, Move, Solvability, Term, normalise

HEURISTICS = {
    "zero": Heuristic(),
    "misplaced": Heuristic(),
    "obstruction": Heuristic(admissible=False, consistent=False),
    "deadlock": Heuristic(),
    "pdb": Heuristic(slow=True),
}


def _places(state: Stacks) -> dict[str, tuple[int, int]]:
    return {block: (platform, height) for platform, stack in enumerate(state) for height, block in enumerate(stack)}


@dataclass(frozen=True)
class Blocks(StackProblem):
    kind = "blocks"
    trial_nodes = 120_000

    def __post_init__(self) -> None:
        normalise(self, start=checked_stacks(self.start, "start"), goal=checked_stacks(self.goal, "goal"))
        self._check(self.start)

    def _check(self, state: Stacks) -> None:
        if len(state) != len(self.goal):
            raise InputError("unequal-platforms", start=len(state), goal=len(self.goal))
        if not MIN_PLATFORMS <= len(state) <= MAX_PLATFORMS:
            raise InputError("platform-count", count=len(state), least=MIN_PLATFORMS, limit=MAX_PLATFORMS)
        self.check_blocks(state)

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Blocks":
        return cls(required(data, "start"), required(data, "goal"))

    def to_json(self) -> dict[str, Any]:
        return {"kind": "blocks", "start": list(map(list, self.start)), "goal": list(map(list, self.goal))}

    @property
    def floors(self) -> int:
        return len(self.goal)

    @property
    def heuristics(self) -> Mapping[str, Heuristic]:
        return HEURISTICS

    @property
    def patience(self) -> int | None:
        return 5_000_000 if len(self.blocks) > 16 else None

    def parse(self, text: str) -> Stacks:
        state = stacks_from_text(text)
        self._check(state)
        return state

    def notation(self) -> PlatformNotation:
        return PlatformNotation(self)

    def move(self, state: Stacks, child: Stacks) -> Move:
        growth = [len(after) - len(before) for before, after in zip(state, child, strict=True)]
        return Move(state[growth.index(-1)][-1], growth.index(-1), growth.index(1))

    def random_start(self, rng: random.Random) -> Stacks:
        count = len(self.blocks)
        if self.floors == 2:  # They keep the order read up one stack and down the other.
            left, right = stacked(self.goal[0] + self.goal[1][::-1], [rng.randint(0, count)])
            return left, right[::-1]
        gaps = sorted(rng.sample(range(count + self.floors - 1), self.floors - 1))  # in a row of blocks and gaps
        return stacked(rng.sample(self.blocks, count), [place - before for before, place in enumerate(gaps)])

    def solvability(self) -> Solvability:
        if self.floors > 2:
            return Solvability(True, "spare-platform")
        # On two platforms no move changes the order read up the left stack and down the right one.
        start, goal = (" ".join(left + right[::-1]) for left, right in (self.start, self.goal))
        return Solvability(start == goal, "two-platforms", {"start": start, "goal": goal})

    def decode(self, words: Sequence[int]) -> Stacks:
        above = {support: block for block, support in enumerate(unpack(self.packing, words))}
        return tuple(self.stack_from(above.get(len(self.blocks) + p, NOTHING), above) for p in range(self.floors))

    def model(
        self, heuristic: str = "zero", informed: bool = False, order: str = "given", progress: Progress | None = None
    ) -> Model:
        places = _places(self.goal)
        patterns = NO_PATTERNS
        if heuristic == "pdb":
            patterns = block_patterns(self.supports(self.start), self.supports(self.goal), self.floors, progress)
        space = BlocksSpace(
            words=words_used(self.packing),
            packing=self.packing,
            goal=self.encode(self.goal),
            platforms=self.floors,
            goal_on=numbers(self.supports(self.goal)),
            goal_platform=numbers([places[block][0] for block in self.blocks]),
            goal_height=numbers([places[block][1] for block in self.blocks]),
            informed=informed,
            by_name=order == "alphabetical",
            patterns=patterns,
        )
        return Model(space, space.words, self.floors * (self.floors - 1), list(HEURISTICS).index(heuristic))

    def piece_variables(self) -> dict[str, Array]:
        places = _places(self.goal)
        return platform_variables([places[block] for block in self.blocks], self.floors)

    def terms(self, state: Stacks, heuristic: str) -> list[Term]:
        if heuristic == "deadlock":
            return self.deadlock_terms(state)
        if heuristic not in ("misplaced", "obstruction"):
            return []
        places, goal = _places(state), _places(self.goal)
        misplaced = [block for block in places if places[block] != goal[block]]
        terms = [Term(block, "misplaced", 1) for block in misplaced]
        if heuristic == "obstruction":
            terms += [Term(b, "target-taken", int(goal[b] in places.values())) for b in misplaced]
            terms += [Term(b, "above", len(state[places[b][0]]) - 1 - places[b][1]) for b in misplaced]
        return [term for term in terms if term.value]
