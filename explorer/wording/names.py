"""The names of methods, heuristics and kinds, what heuristics count, and numbers as they are shown."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import TYPE_CHECKING

from explorer.catalog import all_views, view_of
from explorer.i18n import language, tr
from search.methods.algorithms import ALGORITHMS
from search.methods.method import PRESETS, Method

if TYPE_CHECKING:
    from search.problems.problem import Problem

DEPTH_LIMITED = "depth-limited"
ENTRIES: dict[str, Method] = {}
"""What a list of methods offers: each algorithm, and depth-first search with a limit under its textbook name."""
for _algorithm in ALGORITHMS:
    ENTRIES[_algorithm] = Method(_algorithm)
    if _algorithm == "dfs":
        ENTRIES[DEPTH_LIMITED] = Method("dfs", depth_limit=5)


def entry_of(method: Method) -> str | None:
    return DEPTH_LIMITED if method.algorithm == "dfs" and method.depth_limit is not None else method.algorithm


def number_of(method: Method) -> str | None:
    """The field of a method that is shown beside its entry."""
    return "depth_limit" if entry_of(method) == DEPTH_LIMITED else "width" if method.takes("width") else None


def number(value: float) -> str:
    """Up to nine decimal places, with no trailing zeros."""
    if value == math.inf:
        return "∞"
    text = str(int(value)) if value == int(value) else f"{value:.9f}".rstrip("0").rstrip(".")
    if len(text) > 16 and "e" not in repr(float(value)) and value != int(value):
        text = repr(float(value))  # Nine places of a large value would show binary noise.
    return text if language() == "en" else text.replace(".", ",")


def algorithm_name(algorithm: str | None) -> str:
    return {
        None: tr("Automatic"),
        "bfs": tr("Breadth-first"),
        "dfs": tr("Depth-first"),
        DEPTH_LIMITED: tr("Depth-limited search"),
        "dfs-ordered": tr("Ordered depth-first"),
        "ucs": tr("Uniform cost"),
        "greedy": tr("Greedy"),
        "astar": "A*",
        "ids": tr("Iterative deepening"),
        "idastar": "IDA*",
        "hill-climbing": tr("Hill climbing"),
        "beam": tr("Beam search"),
        "nearest": tr("Nearest first"),
        "branch-and-bound": tr("Branch and bound"),
        "rbfs": tr("Recursive best-first"),
    }[algorithm]


def entry_name(entry: str | None) -> str:
    """In a list of methods A* also has the name that the course gives it."""
    return tr("A* (ordered search)") if entry == "astar" else algorithm_name(entry)


def heuristic_names() -> dict[str | None, str]:
    titles = {None: tr("Default"), "zero": tr("Zero"), "best": tr("Strongest admissible")}
    return titles | {name: title for view in all_views() for name, title in view.heuristic_titles().items()}


def heuristic_name(heuristic: str | None, problem: Problem | None = None) -> str:
    """A formula is its own name."""
    if problem and view_of(problem.kind).is_empty_heuristic(problem, heuristic):
        return "h = 0"
    return heuristic_names().get(heuristic, heuristic or "")


def definitions(problem: Problem, methods: Iterable[Method]) -> dict[str, str]:
    """What each heuristic that the methods use counts, by its name. A formula speaks for itself."""
    known = definitions_for(problem.kind)
    used = [method.heuristic for method in methods if method.heuristic in known]
    used = ["zero" if view_of(problem.kind).is_empty_heuristic(problem, name) else name for name in used]
    return {heuristic_name(name): known[name] for name in used if name}


def definitions_for(kind: str) -> dict[str, str]:
    return {"zero": "h = 0.", **view_of(kind).heuristic_definitions()}


def kind_name(kind: str) -> str:
    return view_of(kind).name()


def preset_of(method: Method) -> str | None:
    return next((name for name, conventions in PRESETS.items() if conventions == method.conventions), None)


def preset_name(preset: str | None) -> str:
    names = {"default": tr("Nilsson (default)"), "course": tr("Repeats checked on CLOSED only")}
    return (names | {"russell-norvig": tr("Russell and Norvig"), "berkeley": tr("Berkeley CS188")}).get(
        preset or "", tr("Custom conventions")
    )


def method_name(method: Method, problem: Problem | None = None) -> str:
    """The algorithm, and whatever differs from its defaults."""
    preset = preset_of(method)
    limit = tr("limit {depth}") if entry_of(method) == DEPTH_LIMITED else tr("depth limit {depth}")
    parts = [
        algorithm_name(entry_of(method)),
        method.heuristic and (method.uses_h or not method.algorithm) and heuristic_name(method.heuristic, problem),
        method.f and f"f = {method.f}",
        method.weight != 1 and tr("weight {weight}", weight=number(method.weight)),
        method.depth_limit is not None and limit.format(depth=method.depth_limit),
        method.takes("width") and tr("width {width}", width=method.width),
        {"backward": tr("backward"), "both": tr("bidirectional")}.get(method.direction),
        method.informed and tr("informed operator"),
        method.manual and tr("manual"),
        preset != "default" and preset_name(preset),
    ]
    return ", ".join(str(part) for part in parts if part)
