"""Blocks on a few distinct platforms."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from search.engine import space as engine
from search.engine.jit import implements, inline, scratch
from search.engine.space import Children, Model, emit
from search.engine.state import Array, Packed, Packing, flipped, unpack, words_used
from search.errors import InputError
from search.heuristics.block_patterns import NO_PATTERNS, BlockPatterns, block_patterns, pattern_moves
from search.heuristics.deadlocks import count_bits, moving_twice
from search.kinds.fields import required
from search.kinds.stacks import (
    NOTHING,
    StackProblem,
    Stacks,
    checked_stacks,
    must_move,
    numbers,
    read_stacks,
    stacks_from_text,
)
from search.limits import MAX_BLOCKS, MAX_PLATFORMS, MAX_SUPPORTS, MIN_PLATFORMS
from search.problem import Heuristic, Move, Solvability, Term, normalise
from search.progress import Progress

HEURISTICS = {
    "zero": Heuristic(),
    "misplaced": Heuristic(),
    "obstruction": Heuristic(admissible=False, consistent=False),
    "deadlock": Heuristic(),
    "pdb": Heuristic(),
}
ZERO, MISPLACED, OBSTRUCTION, DEADLOCK, PDB = range(len(HEURISTICS))


def _places(state: Stacks) -> dict[str, tuple[int, int]]:
    return {block: (platform, height) for platform, stack in enumerate(state) for height, block in enumerate(stack)}


@dataclass(frozen=True)
class Blocks(StackProblem):
    kind = "blocks"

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

    def parse(self, text: str) -> Stacks:
        state = stacks_from_text(text)
        self._check(state)
        return state

    def move(self, state: Stacks, child: Stacks) -> Move:
        growth = [len(after) - len(before) for before, after in zip(state, child, strict=True)]
        return Move(state[growth.index(-1)][-1], growth.index(-1), growth.index(1))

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
        self, heuristic: str = "zero", informed: bool = False, by_name: bool = False, progress: Progress | None = None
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
            by_name=by_name,
            patterns=patterns,
        )
        return Model(space, space.words, self.floors * (self.floors - 1), list(HEURISTICS).index(heuristic))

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


class BlocksSpace(NamedTuple):
    words: int
    packing: Packing
    goal: Packed
    platforms: int
    goal_on: Array
    goal_platform: Array
    goal_height: Array
    informed: bool
    by_name: bool
    patterns: BlockPatterns


@implements(engine.successors, BlocksSpace)
def _successors(space: BlocksSpace, state: Packed, avoid: Packed, children: Children) -> int:
    blocks = len(space.goal_on)
    on, above = scratch(MAX_BLOCKS), scratch(MAX_SUPPORTS)
    read_stacks(space.packing, state, on, above)
    top = scratch(MAX_PLATFORMS)  # The top block, or the platform itself.
    settled = scratch(MAX_PLATFORMS)  # Whether the whole stack is as in the goal.
    for platform in range(space.platforms):
        highest, in_place = blocks + platform, True
        while above[highest] != NOTHING:
            in_place &= space.goal_on[above[highest]] == highest
            highest = above[highest]
        top[platform], settled[platform] = highest, in_place

    count = 0
    for i in range(blocks if space.by_name else space.platforms):
        block = i if space.by_name else top[i]
        if block >= blocks or above[block] != NOTHING:
            continue
        if space.informed and top[space.goal_platform[block]] == space.goal_on[block]:  # noqa: SIM102
            # A block that can go to its final place loses nothing by going now: it then serves as floor.
            if settled[space.goal_platform[block]]:
                child = flipped(space.packing, state, block, on[block] ^ space.goal_on[block])
                return emit(children, 0, space.words, child, 1, avoid)
        if space.informed and top[space.goal_platform[block]] == block and settled[space.goal_platform[block]]:
            continue
        for target in range(space.platforms):
            if top[target] != block:
                child = flipped(space.packing, state, block, on[block] ^ top[target])
                count = emit(children, count, space.words, child, 1, avoid)
    return count


@inline
def _obstruction(space: BlocksSpace, state: Packed, count_obstacles: bool) -> int:
    blocks = len(space.goal_on)
    on, above, heights = scratch(MAX_BLOCKS), scratch(MAX_SUPPORTS), scratch(MAX_PLATFORMS)
    read_stacks(space.packing, state, on, above)
    misplaced = obstacles = 0  # `misplaced` is a set of blocks, as bits.
    h = 0
    for platform in range(space.platforms):
        block, height, buried = above[blocks + platform], 0, 0
        while block != NOTHING:
            obstacles += buried
            if space.goal_platform[block] != platform or space.goal_height[block] != height:
                misplaced |= 1 << block
                buried += 1
            block, height = above[block], height + 1
        heights[platform] = height
        h += buried
    if not count_obstacles:
        return h
    for block in range(blocks):
        obstacles += (misplaced >> block & 1) * (heights[space.goal_platform[block]] > space.goal_height[block])
    return h + obstacles


@implements(must_move, BlocksSpace)
def _must_move(space: BlocksSpace, state: Packed) -> tuple[int, int]:
    blocks = len(space.goal_on)
    on, above = scratch(MAX_BLOCKS), scratch(MAX_SUPPORTS)
    read_stacks(space.packing, state, on, above)
    unsettled = (1 << blocks) - 1
    for support in range(blocks, blocks + space.platforms):
        while above[support] != NOTHING and space.goal_on[above[support]] == support:
            support = above[support]
            unsettled ^= 1 << support
    return unsettled, moving_twice(above, space.goal_on, blocks + space.platforms, unsettled)


@implements(engine.estimate, BlocksSpace)
def _estimate(space: BlocksSpace, heuristic: int, state: Packed) -> int:
    if heuristic < DEADLOCK:
        return 0 if heuristic == ZERO else _obstruction(space, state, heuristic == OBSTRUCTION)
    once, twice = must_move(space, state)
    h = count_bits(once) + count_bits(twice)
    if heuristic == DEADLOCK:
        return h
    on, above = scratch(MAX_BLOCKS), scratch(MAX_SUPPORTS)
    read_stacks(space.packing, state, on, above)
    # Patterns see the lack of room, and deadlocks the circles that run through several patterns.
    return max(h, pattern_moves(space.patterns, above, len(space.goal_on), space.platforms))
