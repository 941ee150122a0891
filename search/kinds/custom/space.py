"""A problem written in Python as the engine runs it: the kernel calls back for successors and h."""

from typing import NamedTuple

from search.engine import space as engine
from search.engine.jit import call_address, implements
from search.engine.space import Children, emit
from search.engine.state import Array, Packed

RECENT = 256
UNKNOWN = -1


class CustomSpace(NamedTuple):
    expand: int
    estimate: int
    answers: Array
    """For each child: its number, its cost, and its h if it is new."""
    recent: Array
    """The number and h of some recent children, which spares a second callback for each."""


implements(engine.words, CustomSpace)(engine.one_word)


@implements(engine.successors, CustomSpace)
def _successors(space: CustomSpace, state: Packed, avoid: Packed, children: Children) -> int:
    given = call_address(space.expand, state[0]) - 1
    count = min(given, 0)
    for i in range(given):
        number, cost, h = space.answers[3 * i], space.answers[3 * i + 1], space.answers[3 * i + 2]
        if h != UNKNOWN:
            space.recent[(number >> 1) % RECENT, 0], space.recent[(number >> 1) % RECENT, 1] = number, h
        count = emit(children, count, 1, (number, 0, 0), cost, avoid)
    return count


@implements(engine.is_goal, CustomSpace)
def _is_goal(space: CustomSpace, state: Packed) -> bool:
    return state[0] & 1 != 0


@implements(engine.estimate, CustomSpace)
def _estimate(space: CustomSpace, heuristic: int, state: Packed) -> int:
    number = state[0]
    if heuristic == 0:
        return 0
    if space.recent[(number >> 1) % RECENT, 0] == number:
        return space.recent[(number >> 1) % RECENT, 1]
    return call_address(space.estimate, number) - 1
