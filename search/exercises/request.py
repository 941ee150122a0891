"""What a teacher asks for, and the refusals that need no search."""

from dataclasses import dataclass, field, replace

from search.errors import InputError
from search.kinds.blocks.limits import MAX_PLATFORMS, MIN_PLATFORMS
from search.kinds.tiles.limits import MAX_SIDE, MIN_SIDE
from search.methods.method import Method

KINDS = ("tiles", "blocks", "table", "graph")
TWISTS = ("reopening", "tie", "greedy", "overestimate", "no-solution")
MAX_COUNT = 500
MAX_MOVES = {"tiles": 55, "blocks": 30, "table": 22, "graph": 20}
SIZES = {
    "tiles": ((MIN_SIDE, MAX_SIDE), (MIN_SIDE, MAX_SIDE)),
    "blocks": ((2, 12), (MIN_PLATFORMS, MAX_PLATFORMS)),
    "table": ((2, 12),),
    "graph": ((3, 26),),
}
"""The least and the most of each number of a size."""


@dataclass(frozen=True)
class Request:
    kind: str
    moves: int | None = None
    """In a least-cost solution. The twist `no-solution` has none, and ignores this."""
    count: int = 1
    seed: int = 0
    size: tuple[int, ...] = ()
    """Rows and columns, blocks and platforms, blocks on a table, or nodes. Empty for one that suits `moves`."""
    expansions: tuple[int, int] | None = None
    """The least and the most that `method` may need."""
    twist: str | None = None
    method: Method = field(default_factory=Method)
    """What the student applies. By default A*, with a heuristic that can be worked out by hand."""


def completed(request: Request) -> Request:
    """The request with its size and method filled in, or an InputError that says why nothing can meet it."""
    _check_choices(request)
    request = replace(request, moves=None if request.twist == "no-solution" else request.moves)
    request = replace(request, size=_size(request))
    _check_moves(request)
    request = replace(request, method=_method(request))
    _check_twist(request)
    _check_expansions(request)
    return request


def _check_choices(request: Request) -> None:
    if request.kind not in KINDS:
        raise InputError("exercise-kind", value=request.kind, known=", ".join(KINDS))
    if request.twist not in (None, *TWISTS):
        raise InputError("exercise-twist", value=request.twist, known=", ".join(TWISTS))
    if not 1 <= request.count <= MAX_COUNT:
        raise InputError("exercise-count", limit=MAX_COUNT)
    if request.twist != "no-solution" and not 1 <= (request.moves or 0) <= MAX_MOVES[request.kind]:
        raise InputError("exercise-moves", limit=MAX_MOVES[request.kind])
    if request.method.manual:
        raise InputError("exercise-manual")


def _size(request: Request) -> tuple[int, ...]:
    size, limits = tuple(request.size) or usual_size(request.kind, request.moves), SIZES[request.kind]
    if request.kind == "graph" and len(size) == 2 and min(size) > 0:
        size = (size[0] * size[1],)
    if request.kind == "blocks" and len(size) == 1:
        size = (size[0], usual_size("blocks", request.moves)[1])
    if len(size) != len(limits) or any(not least <= n <= most for n, (least, most) in zip(size, limits, strict=True)):
        least, most = ("×".join(map(str, bound)) for bound in zip(*limits, strict=True))
        raise InputError("exercise-size", value="×".join(map(str, size)), least=least, limit=most)
    return size


def usual_size(kind: str, moves: int | None) -> tuple[int, ...]:
    """A size that is pleasant on paper and has many problems of so many moves. None means no solution."""
    if kind == "tiles":
        return 3, 3
    if moves is None:
        return {"blocks": (4, 2), "table": (4,), "graph": (8,)}[kind]
    if kind == "graph":
        return (min(26, max(6, 2 * moves + 1)),)
    return (min(12, max(4, moves // 2 + 1)), 3) if kind == "blocks" else (min(12, max(4, moves // 2 + 2)),)


def _check_moves(request: Request) -> None:
    """A path visits no node twice. On a table, each block but one moves at most down once and up once."""
    most = {"graph": request.size[0] - 1, "table": 2 * (request.size[0] - 1)}.get(request.kind)
    if most is not None and (request.moves or 0) > most:
        raise InputError("exercise-too-deep", moves=request.moves, limit=most)


def _method(request: Request) -> Method:
    method = request.method
    if method.algorithm is None:
        usual = "dfs" if method.depth_limit is not None else "greedy" if request.twist == "greedy" else "astar"
        method = replace(method, algorithm=usual)
    if method.heuristic or not method.uses_h:
        return method
    if request.twist in ("reopening", "overestimate") and request.kind in ("tiles", "blocks"):
        return replace(method, heuristic="nilsson" if request.kind == "tiles" else "obstruction")
    if request.kind in ("blocks", "table"):
        return replace(method, heuristic="misplaced" if request.size[0] <= 7 else "deadlock")
    return replace(method, heuristic="manhattan" if request.kind == "tiles" else "table")


def _check_twist(request: Request) -> None:
    twist, method, kind = request.twist, request.method, request.kind
    if twist == "no-solution" and (kind == "table" or (kind == "blocks" and request.size[1] > 2)):
        raise InputError("exercise-always-solvable")
    needed = {
        "reopening": ("astar",) if method.depth_limit is None else ("astar", "dfs", "dfs-ordered"),
        "tie": ("ucs", "greedy", "astar"),
        "greedy": ("greedy",),
        "overestimate": ("astar", "idastar"),
    }.get(twist or "")
    if needed is not None and method.algorithm not in needed:
        raise InputError("exercise-twist-method", known=", ".join(needed), algorithm=method.algorithm)
    if twist == "reopening" and not (method.conventions.reopen and method.conventions.repeats in ("all", "closed")):
        raise InputError("exercise-reopening-off")
    if twist in ("greedy", "overestimate") and request.moves == 1 and kind == "graph":
        raise InputError("exercise-one-move")
    if kind == "tiles" and method.heuristic == "nilsson" and request.size != (3, 3):
        raise InputError("exercise-nilsson")


def _check_expansions(request: Request) -> None:
    if request.expansions is None:
        return
    least, most = request.expansions
    if not 0 <= least <= most:
        raise InputError("exercise-range", least=least, most=most)
    if request.moves is None and request.kind != "graph" and least and not request.method.exhaust:
        raise InputError("exercise-not-searched")
    # A method that strays on a graph may find a dearer path of fewer edges.
    strays = request.kind == "graph" and (request.twist == "overestimate" or not _finds_cheapest(request.method))
    if most < (request.moves or 0) and not strays:
        raise InputError("exercise-few-expansions", moves=request.moves, most=most)


def _finds_cheapest(method: Method) -> bool:
    """On a graph whose table of h is admissible."""
    plain = method.heuristic in (None, "zero", "table") and method.f is None and method.weight <= 1
    return plain and method.algorithm in ("ucs", "astar", "idastar") and not method.tests_on_generation
