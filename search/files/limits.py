"""How much a file may hold. Each limit is far above real use, and is checked before the slow work."""

from search.errors import InputError

MAX_BYTES = 100_000_000
MAX_EDGES = 1_000_000
MAX_MATRIX_CELLS = 4_000_000
MAX_NESTING = 100
# Of a node or an edge. A short text could otherwise give many defaults to each of many edges.
MAX_ATTRIBUTES = 100
# Boards, PDDL problems and tours describe at most 26 pieces.
MAX_PUZZLE_CHARACTERS = 100_000
# Python's parser takes a hundred times the text's size.
MAX_LITERAL_CHARACTERS = 2_000_000


def check_size(size: int, limit: int = MAX_BYTES) -> None:
    if size > limit:
        raise InputError("file-too-large", limit=f"{limit / 1_000_000:g}")


def check_edges(count: int) -> None:
    if count > MAX_EDGES:
        raise InputError("file-too-many-edges", limit=MAX_EDGES)


def check_cells(count: int) -> None:
    if count > MAX_MATRIX_CELLS:
        raise InputError("file-too-many-cells", limit=MAX_MATRIX_CELLS)


def check_attributes(count: int) -> None:
    if count > MAX_ATTRIBUTES:
        raise InputError("file-too-many-attributes", limit=MAX_ATTRIBUTES)


def check_nesting(depth: int) -> None:
    if depth > MAX_NESTING:
        raise InputError("file-too-deep", limit=MAX_NESTING)
