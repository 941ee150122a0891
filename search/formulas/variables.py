"""How a formula reads a state: its own variables, and those of the pieces that `sum(...)` goes over.

A kind names them in `Problem.state_variables` and `Problem.piece_variables`, and its space implements these operations.

What a formula can say about a piece follows from a few small whole numbers, its features: for a tile, its number and
its cell. So the body of a sum is worked out beforehand for every combination of the features that it depends on, and
the engine only adds up entries of that table.
"""

from typing import Any

from search.engine.jit import operation
from search.engine.state import Array, Packed

MAX_PIECES = 32
MAX_FEATURES = 6


@operation
def state_variable(space: Any, number: int, state: Packed) -> int:
    """The value of the variable with this place in `Problem.state_variables`."""
    return 0


@operation
def table_entries(space: Any, state: Packed, strides: Array, entries: Array) -> int:
    """Write for each piece the sum of its features times `strides`, and return the number of pieces."""
    return 0
