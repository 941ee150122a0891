"""Which blocks must move twice, even with unlimited room to put blocks aside (Slaney and Thiébaux).

A block *waits for* another that now lies above something that is under it in the goal: it cannot make its last move
before that one has made its first. Blocks that wait in a circle cannot all move just once, so one of each circle
moves twice. On a table, the blocks out of place plus the fewest that break all circles is the exact distance.
On platforms it is the exact distance with a table added, so it is a consistent lower bound.

Sets of blocks are bits. Supports are numbered blocks first, then platforms.
"""

from search.engine.jit import inline, lowest_bit, outline, scratch
from search.engine.state import Array
from search.kinds.blocks.limits import MAX_BLOCKS, MAX_SUPPORTS

_FRAME = MAX_BLOCKS + 2  # A graph as each block's successors, then the blocks in it and those chosen so far.
_ALIVE, _CHOSEN = MAX_BLOCKS, MAX_BLOCKS + 1
_FRAMES = _FRAME * (MAX_BLOCKS + 1)


@inline
def count_bits(bits: int) -> int:
    count = 0
    while bits:
        bits &= bits - 1
        count += 1
    return count


@inline
def _bypass(frames: Array, at: int, block: int) -> None:
    """Decide that a block moves once: whoever waits for it now waits for what it waits for."""
    frames[at + _ALIVE] &= ~(1 << block)
    inherited = frames[at + block]
    for other in range(at, at + MAX_BLOCKS):
        frames[other] |= inherited & -(frames[other] >> block & 1)


@inline
def _reduce(frames: Array, at: int) -> int:
    """Make all decisions that are forced or free (Levy and Low). Returns a block to branch on, or -1 if done."""
    while True:
        before = rest = frames[at + _ALIVE]
        once = twice = most = 0
        branch = -1
        while rest:
            block = lowest_bit(rest)
            rest &= rest - 1
            waits = frames[at + block] & frames[at + _ALIVE]
            if waits >> block & 1:
                frames[at + _ALIVE] ^= 1 << block
                frames[at + _CHOSEN] |= 1 << block
            elif waits & (waits - 1) == 0:
                _bypass(frames, at, block)
            else:
                once, twice = once | waits, twice | (once & waits)
                if count_bits(waits) > most:
                    branch, most = block, count_bits(waits)
        if frames[at + _ALIVE] == before:
            if before == twice:
                return branch
            _bypass(frames, at, lowest_bit(before & ~twice))


@outline
def moving_twice(above: Array, goal_on: Array, supports: int, unsettled: int) -> int:
    """A smallest set of blocks that breaks every circle: a minimum feedback vertex set, by branch and bound.

    `above[s]` is the block on support s, or negative. A `goal_on` outside range(supports) has room for everything.
    """
    over = scratch(MAX_SUPPORTS)
    for support in range(supports):
        over[support], block = 0, above[support]
        while block >= 0:
            over[support] |= 1 << block
            block = above[block]
    frames = scratch(_FRAMES)
    for block in range(MAX_BLOCKS):
        frames[block] = 0
        support = goal_on[block] if unsettled >> block & 1 else -1
        while 0 <= support < supports:
            frames[block] |= over[support]
            support = goal_on[support] if support < len(goal_on) else -1
    frames[_ALIVE], frames[_CHOSEN] = unsettled, 0

    best, at = unsettled, 0
    while at >= 0:
        block = _reduce(frames, at)
        chosen = frames[at + _CHOSEN]
        if block < 0 and count_bits(chosen) < count_bits(best):
            best = chosen
        if block < 0 or count_bits(chosen) + 1 >= count_bits(best):
            at -= _FRAME
            continue
        for i in range(at, at + _FRAME):
            frames[i + _FRAME] = frames[i]
        _bypass(frames, at, block)
        at += _FRAME
        frames[at + _ALIVE] ^= 1 << block
        frames[at + _CHOSEN] |= 1 << block
    return best
