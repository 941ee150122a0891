"""Kernels for Reingold and Tilford's tidy drawing of a forest, as linear passes over flat arrays.

Nodes are first renumbered level by level, left to right; the new number is a node's *slot*. The children of slot
`s` are then the slots `first[s]` to `first[s + 1]`, and every pass reads memory in order. The long passes take a
range, so that the caller can cancel between two calls.
"""

import numpy as np

from search.engine.jit import inline, kernel, prefetch


@kernel(lambda parent, link, order, lo, hi, _: (hi - lo) / 4)
def link_children(parent: np.ndarray, link: np.ndarray, order: np.ndarray, lo: int, hi: int, roots: int) -> int:
    """Note each node's first child in `link` and queue the roots in `order`. Returns how many roots are queued."""
    for node in range(lo, hi):
        above = parent[node]
        if above < 0:
            order[roots] = node
            roots += 1
        elif above != parent[node - 1]:
            link[above] = node
    return roots


@kernel(lambda parent, link, order, first, lo, hi: hi - lo)
def number_slots(parent: np.ndarray, link: np.ndarray, order: np.ndarray, first: np.ndarray, lo: int, hi: int) -> None:
    """Walk breadth-first. Once a node's `link` is read, its slot takes that place."""
    end = first[lo]
    for slot in range(lo, hi):
        # Rows are met out of order, so ask for them well before they are needed.
        if slot + 32 < end:
            prefetch(link, order[slot + 32])
            soon = link[order[slot + 16]]
            prefetch(parent, soon)
        node = order[slot]
        child = link[node]
        link[node] = slot
        while 0 < child < len(parent) and parent[child] == node:
            order[end] = child
            end += 1
            child += 1
        first[slot + 1] = end


@kernel(lambda first, _: len(first) / 20)
def find_levels(first: np.ndarray, starts: np.ndarray) -> int:
    """Write the first slot of each level, and the end of the last. Returns the number of levels."""
    levels = 0
    starts[0] = 0
    while starts[levels] < len(first) - 1:
        starts[levels + 1] = first[starts[levels]]
        levels += 1
    return levels


@inline
def _below(first: np.ndarray, x: np.ndarray, threads: np.ndarray, slot: int, rightmost: bool) -> tuple[int, int]:
    """The next slot down a contour (0 at its end) and how far to the right it lies."""
    if first[slot] == first[slot + 1]:
        return threads[slot, 0], threads[slot, 1]
    child = first[slot + 1] - 1 if rightmost else first[slot]
    return child, x[child]


@inline
def _push_together(
    first: np.ndarray, x: np.ndarray, threads: np.ndarray, lo: int, hi: int, near: int, far: int
) -> None:
    """Push the subtrees `lo` to `hi` together: their roots `near` apart at least, all other nodes `far` apart."""
    for slot in range(lo + 1, hi):
        # Four contours: the outer and inner sides of the subtrees placed so far, and of the new one.
        old_outer, old_inner, new_inner, new_outer = lo, slot - 1, slot, slot
        x_old_outer, x_old_inner, x_new_inner, x_new_outer = 0, x[slot - 1], 0, 0
        place = x_old_inner + near
        while True:
            old_inner, shift = _below(first, x, threads, old_inner, True)
            x_old_inner += shift
            new_inner, shift = _below(first, x, threads, new_inner, False)
            x_new_inner += shift
            if old_inner == 0 or new_inner == 0:
                break
            old_outer, shift = _below(first, x, threads, old_outer, False)
            x_old_outer += shift
            new_outer, shift = _below(first, x, threads, new_outer, True)
            x_new_outer += shift
            place = max(place, x_old_inner - x_new_inner + far)
        x[slot] = place
        # Where one side ends first, a thread carries its contour on into the deeper side.
        if old_inner:
            threads[new_outer, 0] = old_inner
            threads[new_outer, 1] = x_old_inner - place - x_new_outer
        elif new_inner:
            threads[old_outer, 0] = new_inner
            threads[old_outer, 1] = place + x_new_inner - x_old_outer


@kernel(lambda first, x, threads, lo, hi, _: 4 * (hi - lo))
def place_families(first: np.ndarray, x: np.ndarray, threads: np.ndarray, lo: int, hi: int, unit: int) -> None:
    """From the bottom up, give the children of slots `lo` to `hi` their x relative to their parent."""
    for slot in range(hi - 1, lo - 1, -1):
        begin, end = first[slot], first[slot + 1]
        if end - begin < 2:
            continue
        _push_together(first, x, threads, begin, end, unit, unit + unit // 16)
        fixed = begin
        for child in range(begin + 1, end):
            if child == end - 1 or first[child] < first[child + 1]:
                for leaf in range(fixed + 1, child):  # leaves between two subtrees share the room evenly
                    x[leaf] = x[fixed] + (x[child] - x[fixed]) * (leaf - fixed) // (child - fixed)
                fixed = child
        middle = x[end - 1] // 2
        for child in range(begin, end):
            x[child] -= middle


@kernel(lambda first, *_: 10 * int(first[0]))
def place_roots(first: np.ndarray, x: np.ndarray, threads: np.ndarray, unit: int) -> None:
    """Set the trees side by side, with a free column between two of them."""
    _push_together(first, x, threads, 0, first[0], 2 * unit, 2 * unit)


@kernel(lambda first, x, lo, hi: (hi - lo) / 2)
def add_offsets(first: np.ndarray, x: np.ndarray, lo: int, hi: int) -> None:
    """From the top down, turn relative x into absolute x."""
    for slot in range(lo, hi):
        for child in range(first[slot], first[slot + 1]):
            x[child] += x[slot]


@kernel(lambda parent, _: len(parent) / 4)
def count_subtrees(parent: np.ndarray, sizes: np.ndarray) -> None:
    """Given ones, leave the number of nodes in each node's subtree. This and the next pass go by node, not slot."""
    for node in range(len(parent) - 1, -1, -1):
        if parent[node] >= 0:
            sizes[parent[node]] += sizes[node]


@kernel(lambda parent, _: len(parent) / 4)
def mark_descendants(parent: np.ndarray, marked: np.ndarray) -> None:
    for node in range(len(parent)):
        if parent[node] >= 0 and marked[parent[node]]:
            marked[node] = True
