"""How much a file may hold. Each limit is far above real use, and is checked before the slow work."""

from search.errors import InputError

MAX_BYTES = 100_000_000
MAX_EDGES = 1_000_000
MAX_NESTING = 100
# Boards and PDDL problems describe at most 26 pieces.
MAX_PUZZLE_CHARACTERS = 100_000


def check_size(size: int, limit: int = MAX_BYTES) -> None:
    if size > limit:
        raise InputError("file-too-large", limit=limit / 1_000_000)


def check_edges(count: int) -> None:
    if count > MAX_EDGES:
        raise InputError("file-too-many-edges", limit=MAX_EDGES)


def check_nesting(depth: int) -> None:
    if depth > MAX_NESTING:
        raise InputError("file-too-deep", limit=MAX_NESTING)
