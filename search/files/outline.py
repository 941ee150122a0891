"""What a problem that has been read holds and still needs, so that a preview can show any kind."""

from collections.abc import Mapping, Sequence
from functools import singledispatch
from typing import NamedTuple

import numpy as np

from search.files.source import Note
from search.kinds.blocks.platforms import Blocks
from search.kinds.blocks.table import TableBlocks
from search.kinds.graph.problem import Graph
from search.kinds.grid.problem import Grid
from search.kinds.tiles.problem import Tiles
from search.kinds.tour.problem import Tour
from search.problems.problem import Problem

SHOWN_EDGES = 100
SHOWN_CELLS = 24  # each way


class End(NamedTuple):
    """A start or a goal to pick from names."""

    names: Sequence[str]
    given: str


class Outline(NamedTuple):
    summary: Sequence[Note]
    headings: Sequence[Note | str]  # A note is a word to translate, and a string is the user's.
    rows: Sequence[Sequence[str | float]]
    ends: Mapping[str, End] = {}


def _words(*codes: str) -> list[Note]:
    return [Note(code, {}) for code in codes]


@singledispatch
def outline(problem: Problem) -> Outline:
    return Outline([], _words("start"), [[problem.text(state)] for state in problem.starts])


@outline.register
def _graph(graph: Graph) -> Outline:
    summary = [Note("nodes", {"n": len(graph.nodes)}), Note("edges", {"n": len(graph.edges)})]
    summary += _words("directed" if graph.directed else "undirected")
    headings = _words("from", "to", "cost")
    rows: list[Sequence[str | float]] = list(graph.edges[:SHOWN_EDGES])
    if graph.h:
        headings += _words("h-from", "h-to")
        rows = [(*edge, graph.h.get(edge[0], 0), graph.h.get(edge[1], 0)) for edge in graph.edges[:SHOWN_EDGES]]
    rows += [["…"] * len(headings)] * (len(graph.edges) > SHOWN_EDGES)
    ends = {"start": End(graph.nodes, ", ".join(graph.start)), "goal": End(graph.nodes, ", ".join(graph.goals))}
    return Outline(summary, headings, rows, ends)


@outline.register
def _tour(tour: Tour) -> Outline:
    rows: list[Sequence[str | float]] = [(city, *row) for city, row in zip(tour.cities, tour.distances, strict=True)]
    ends = {"start": End(tour.cities, tour.start)}
    return Outline([Note("cities", {"n": len(tour.cities)})], ["", *tour.cities], rows, ends)


@outline.register
def _tiles(tiles: Tiles) -> Outline:
    rows = [["  ".join(map(str, row)) for row in pair] for pair in zip(tiles.start, tiles.goal, strict=True)]
    return Outline([Note("size", {"rows": tiles.rows, "columns": tiles.columns})], _words("start", "goal"), rows)


@outline.register
def _grid(grid: Grid) -> Outline:
    signs, more = str.maketrans("#.", "■□"), "…" * (grid.columns > SHOWN_CELLS)
    rows = [[row[:SHOWN_CELLS].translate(signs) + more] for row in grid.cells[:SHOWN_CELLS]]
    rows += [["…"]] * (grid.rows > SHOWN_CELLS)
    # Such a maze usually runs from its first free cell to its last.
    free = np.argwhere(grid.layers.costs)
    corners = [grid.text(cell + 1) for cell in (*free[:1], *free[-1:])]
    lacking = zip(("start", "goal"), corners, (grid.starts, grid.goals), strict=False)
    ends = {name: End(corners, corner) for name, corner, given in lacking if not given}
    return Outline([Note("size", {"rows": grid.rows, "columns": grid.columns})], _words("cells"), rows, ends)


@outline.register
def _blocks(blocks: Blocks | TableBlocks) -> Outline:
    rows = [[blocks.text(blocks.start), blocks.text(blocks.goal)]]
    return Outline([Note("block-count", {"n": sum(map(len, blocks.start))})], _words("start", "goal"), rows)
