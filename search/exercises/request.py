"""What a teacher asks for, and the refusals that need no search."""

from dataclasses import replace

from search.errors import InputError
from search.kinds import KINDS
from search.kinds.recipes import RECIPES
from search.methods.algorithms import ALGORITHMS, Algorithm
from search.methods.method import Method
from search.problems.recipe import Recipe, Request, Size

TWISTS = ("reopening", "tie", "greedy", "overestimate", "no-solution")
MAX_COUNT = 500


def completed(request: Request) -> Request:
    """The request with its size and method filled in, or an InputError that says why nothing can meet it."""
    request = replace(request, count=len(request.roster) or request.count)
    _check_choices(request)
    recipe = RECIPES[request.kind]
    request = replace(request, moves=None if request.twist == "no-solution" else request.moves)
    request = replace(request, size=_size(request, recipe))
    if (request.moves or 0) > recipe.most_moves(request.size):
        raise InputError("exercise-too-deep", moves=request.moves, limit=recipe.most_moves(request.size))
    request = replace(request, method=_method(request, recipe))
    _check_twist(request)
    recipe.check(request)
    _check_expansions(request, recipe)
    return request


def _check_choices(request: Request) -> None:
    if request.kind not in RECIPES:
        raise InputError("exercise-kind", value=request.kind, known=", ".join(RECIPES))
    if request.twist not in (None, *TWISTS):
        raise InputError("exercise-twist", value=request.twist, known=", ".join(TWISTS))
    if not 1 <= request.count <= MAX_COUNT:
        raise InputError("exercise-count", limit=MAX_COUNT)
    if request.twist != "no-solution" and not 1 <= (request.moves or 0) <= RECIPES[request.kind].max_moves:
        raise InputError("exercise-moves", limit=RECIPES[request.kind].max_moves)
    if request.method.manual:
        raise InputError("exercise-manual")


def _size(request: Request, recipe: Recipe) -> Size:
    size = recipe.full_size(tuple(request.size) or recipe.usual_size(request.moves), request.moves)
    limits = recipe.sizes
    if len(size) != len(limits) or any(not least <= n <= most for n, (least, most) in zip(size, limits, strict=True)):
        least, most = ("×".join(map(str, bound)) for bound in zip(*limits, strict=True))
        raise InputError("exercise-size", value="×".join(map(str, size)), least=least, limit=most)
    return size


def _method(request: Request, recipe: Recipe) -> Method:
    method = request.method
    if method.algorithm is None:
        usual = "dfs" if method.depth_limit is not None else "greedy" if request.twist == "greedy" else "astar"
        method = replace(method, algorithm=usual)
    if method.heuristic or not method.uses_h:
        return method
    return replace(method, heuristic=recipe.usual_heuristic(request))


def _can_show(twist: str | None, algorithm: Algorithm, depth_limit: int | None) -> bool:
    match twist:
        case "reopening":
            finds_shallower_paths = depth_limit is not None and "depth_limit" in algorithm.options
            return "reopen" in algorithm.options and (algorithm.f == "g + h" or finds_shallower_paths)
        case "tie":
            return "ties" in algorithm.options
        case "greedy":
            return algorithm.f == "h"
        case "overestimate":
            return algorithm.uses_h and algorithm.finds == "cheapest"
    return True


def _check_twist(request: Request) -> None:
    twist, method = request.twist, request.method
    able = [name for name, algorithm in ALGORITHMS.items() if _can_show(twist, algorithm, method.depth_limit)]
    if method.algorithm not in able:
        raise InputError("exercise-twist-method", known=", ".join(able), algorithm=method.algorithm)
    if twist == "reopening" and not (method.conventions.reopen and method.conventions.repeats in ("all", "closed")):
        raise InputError("exercise-reopening-off")


def _check_expansions(request: Request, recipe: Recipe) -> None:
    if request.expansions is None:
        return
    kind, (least, most) = KINDS[request.kind], request.expansions
    if not 0 <= least <= most:
        raise InputError("exercise-range", least=least, most=most)
    if request.moves is None and kind.proves_unsolvable and least and not request.method.exhaust:
        raise InputError("exercise-not-searched")
    # Where moves differ in cost, a method that strays may find a dearer path of fewer moves.
    strays = not kind.has_pieces and (request.twist == "overestimate" or not _finds_cheapest(request.method, recipe))
    if most < (request.moves or 0) and not strays:
        raise InputError("exercise-few-expansions", moves=request.moves, most=most)


def _finds_cheapest(method: Method, recipe: Recipe) -> bool:
    plain = method.heuristic in (None, "zero", *recipe.made_to_suit) and method.f is None and method.weight <= 1
    return plain and method.traits.finds == "cheapest" and not method.tests_on_generation
