"""What each built-in heuristic counts, exactly enough to work it out by hand where that can be done."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from explorer.catalog import view_of
from explorer.wording.names import heuristic_name

if TYPE_CHECKING:
    from search.methods.method import Method
    from search.problems.problem import Problem


def definitions(problem: Problem, methods: Iterable[Method]) -> dict[str, str]:
    """By name, for those that the methods use. A formula speaks for itself."""
    known = definitions_for(problem.kind)
    used = [method.heuristic for method in methods if method.heuristic in known]
    used = ["zero" if view_of(problem.kind).is_empty_heuristic(problem, name) else name for name in used]
    return {heuristic_name(name): known[name] for name in used if name}


def definitions_for(kind: str) -> dict[str, str]:
    return {"zero": "h = 0.", **view_of(kind).heuristic_definitions()}
