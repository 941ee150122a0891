"""Giving a problem the start and goal that its file doesn't name."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from search.errors import InputError
from search.files.boards import parse_board
from search.files.sheet import clean_name
from search.kinds.blocks.table import TableBlocks
from search.kinds.graph.problem import LEAVES, Graph
from search.kinds.grid.problem import Grid
from search.kinds.rules.problem import Rules
from search.kinds.tiles.problem import Tiles
from search.kinds.tour.problem import Tour
from search.problems.problem import Problem


def with_ends(problem: Problem, start: str | None, goal: str | None, aliases: Mapping[str, str]) -> Problem:
    """`start` and `goal` are states as text; None keeps the problem's own."""
    given = {name: text for name, text in (("start", start), ("goal", goal)) if text is not None}
    if not given:
        return problem
    if isinstance(problem, Grid | Rules):
        return problem.with_ends(start, goal)
    fields: dict[str, Any]
    if isinstance(problem, Graph):
        fields = {name: nodes_named(problem, text, name, aliases) for name, text in given.items()}
    elif isinstance(problem, Tiles):
        fields = {name: parse_board(text, (problem.rows, problem.columns)) for name, text in given.items()}
    elif isinstance(problem, Tour):
        if goal is not None:
            raise InputError("tour-has-no-goal")
        fields = {"start": given["start"].strip()}
    else:
        fields = {name: problem.parse(text) for name, text in given.items()}
        if isinstance(problem, TableBlocks) and goal is not None:
            fields["anywhere"] = ()
    return replace(problem, **fields)  # type: ignore[type-var]


def nodes_named(graph: Graph, text: str, place: str, aliases: Mapping[str, str]) -> tuple[str, ...] | str:
    """One node by name or by its id in the file, several with commas between, or for a goal `leaves`."""
    known = {**aliases, **{node: node for node in graph.nodes}}
    if not text.isascii():  # A problem file may hold an accent apart from its letter, as macOS writes it.
        known = {clean_name(name): node for name, node in known.items()} | known
    for whole in (text, clean_name(text)):
        if whole in known:
            return (known[whole],)
    if place == "goal" and text.strip() == LEAVES:
        return LEAVES
    names = [clean_name(name) for name in text.split(",")]
    for name in names:
        if name not in known:
            raise InputError("unknown-node", place=place, value=name)
    return tuple(known[name] for name in names)
