"""Kernels for the density picture: count the nodes in each pixel, then paint those pixels.

The cost follows the number of pixels and levels, hardly the number of nodes. A frame is the tuple
(x scale, x shift, y scale, y shift) that takes a node's x and level to pixels.
"""

import math

import numpy as np

from search.engine.jit import inline, kernel

Frame = tuple[float, float, float, float]

# The columns of the table of cells. ABOVE is the parent's pixel column; SAMPLE begins a few of the cell's nodes.
COLUMN, LINE, COUNT, ABOVE, FERTILE, SAMPLE = range(6)
SAMPLES = 4
NO_PARENT = -(2**30)


@inline
def _first_from(values: np.ndarray, lo: int, hi: int, least: float) -> int:
    """The first index in `lo` to `hi` whose value is at least `least`. Gallops, since it is usually near."""
    reach = 1
    while lo + reach < hi and values[lo + reach] < least:
        lo += reach
        reach *= 2
    hi = min(hi, lo + reach)
    while lo < hi:
        middle = (lo + hi) // 2
        if values[middle] < least:
            lo = middle + 1
        else:
            hi = middle
    return lo


@inline
def _add_nodes(cells: np.ndarray, cell: int, order: np.ndarray, lo: int, hi: int, born: int) -> int:
    """Count into a cell those of the slots `lo` to `hi` that are born, and sample them evenly. Returns the count."""
    count = hi - lo
    if born < len(order):
        count = 0
        for slot in range(lo, hi):
            count += order[slot] < born
    if count:
        for sample in range(SAMPLES):
            slot = lo + (hi - lo) * (2 * sample + 1) // (2 * SAMPLES)
            while order[slot] >= born:
                slot = slot + 1 if slot + 1 < hi else lo
            if cells[cell, COUNT] == 0 or sample == lo % SAMPLES:
                cells[cell, SAMPLE + sample] = order[slot]
        cells[cell, COUNT] += count
    return count


@kernel(lambda *arguments: 10 * len(arguments[-1]))
def gather(
    order: np.ndarray,
    first: np.ndarray,
    x: np.ndarray,
    starts: np.ndarray,
    born: int,
    frame: Frame,
    cell_at: np.ndarray,
    cells: np.ndarray,
) -> int:
    """Fill the zeroed `cells` from the levels that `starts` bounds. Returns how many are used.

    The first level only serves as parents, and is empty above the roots. `cell_at` has an entry per pixel column.
    The nearest nodes on either side are put in the columns just outside, because their edges reach in.
    """
    x_scale, x_shift, y_scale, y_shift = frame
    width = len(cell_at)
    used = 0
    for level in range(1, len(starts) - 1):
        above, begin, end = starts[level - 1], starts[level], starts[level + 1]
        line = math.floor(level * y_scale + y_shift)
        slot = max(begin, _first_from(x, begin, end, (1 - x_shift) / x_scale) - 1)
        column = 0
        while slot < end and column < width - 1:
            column = int(min(max(x[slot] * x_scale + x_shift, 0.0), width - 1.0))
            stop = slot + 1
            if 0 < column < width - 1:
                stop = _first_from(x, stop, end, (column + 1 - x_shift) / x_scale)
            cell = cell_at[column]
            if cell < 0 or cells[cell, LINE] != line:
                cell = used
            if _add_nodes(cells, cell, order, slot, stop, born) and cell == used:
                cell_at[column] = cell
                used += 1
                cells[cell, COLUMN], cells[cell, LINE], cells[cell, ABOVE] = column, line, NO_PARENT
                cells[cell, FERTILE] = first[slot] < first[stop] and order[first[slot]] < born
                if above < begin:
                    above = _first_from(first, above, begin, slot + 1.0) - 1
                    cells[cell, ABOVE] = int(min(max(x[above] * x_scale + x_shift, 0.0), width - 1.0))
            slot = stop
    return used


@inline
def _fill(image: np.ndarray, left: int, right: int, top: int, bottom: int, colour: int) -> None:
    for line in range(max(top, 0), min(bottom, image.shape[0])):
        for column in range(max(left, 0), min(right, image.shape[1])):
            image[line, column] = colour


@kernel(lambda image, cells, single, crowded, gap, pen: len(cells) * gap * pen)
def paint_edges(image: np.ndarray, cells: np.ndarray, single: int, crowded: int, gap: int, pen: int) -> None:
    """Draw the elbow from each cell's parent down to it. Levels are `gap` pixels apart."""
    for cell in range(len(cells)):
        column, line, above = cells[cell, COLUMN], cells[cell, LINE], cells[cell, ABOVE]
        bend, colour = line - gap // 2, single if cells[cell, COUNT] == 1 else crowded
        if above != NO_PARENT:
            _fill(image, min(column, above), max(column, above) + pen, bend, bend + pen, colour)
            _fill(image, column, column + pen, bend, line, colour)
        if cells[cell, FERTILE]:
            _fill(image, column, column + pen, line, bend + gap + 1, colour)


@kernel(lambda image, cells, colours, height, width: len(cells) * height * width / 2)
def paint_bars(image: np.ndarray, cells: np.ndarray, colours: np.ndarray, height: int, width: int) -> None:
    for cell in range(len(cells)):
        column, top = cells[cell, COLUMN], cells[cell, LINE] - height // 2
        _fill(image, column, column + width, top, top + height, colours[cell])


@kernel(lambda image, cells, colours, shapes, masks: 2 * len(cells) * masks[0, 0].size)
def paint_dots(
    image: np.ndarray, cells: np.ndarray, colours: np.ndarray, shapes: np.ndarray, masks: np.ndarray
) -> None:
    """Stamp on each cell the mask of its shape. A mask has two layers: what the dot covers, and what it inks."""
    height, width = masks.shape[2], masks.shape[3]
    for cell in range(len(cells)):
        top, left = cells[cell, LINE] - height // 2, cells[cell, COLUMN] - width // 2
        for down in range(max(0, -top), min(height, image.shape[0] - top)):
            for across in range(max(0, -left), min(width, image.shape[1] - left)):
                keep, ink = 256 - masks[shapes[cell], 0, down, across], masks[shapes[cell], 1, down, across]
                old, mixed = image[top + down, left + across], 0
                for shift in range(0, 32, 8):
                    mixed |= ((old >> shift & 255) * keep + (colours[cell] >> shift & 255) * ink) >> 8 << shift
                image[top + down, left + across] = mixed
