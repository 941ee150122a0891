"""Other solvers, each called as its manual suggests. All return the optimal cost."""

import importlib.util
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from operator import getitem
from pathlib import Path

from search.kinds.blocks.platforms import Blocks
from search.kinds.tiles.problem import Tiles

Cells = tuple[int, ...]


class Board:
    """What the general-purpose libraries need from their user."""

    def __init__(self, problem: Tiles) -> None:
        self.start, self.goal = sum(problem.start, ()), sum(problem.goal, ())
        cells, width = range(len(self.start)), problem.columns
        apart = [[abs(a // width - b // width) + abs(a % width - b % width) for b in cells] for a in cells]
        self.beside = [[b for b in cells if apart[a][b] == 1] for a in cells]
        self.by_cell = [[apart[cell][self.goal.index(tile)] if tile else 0 for tile in cells] for cell in cells]

    def successors(self, state: Cells) -> Iterator[Cells]:
        blank = state.index(0)
        for cell in self.beside[blank]:
            child = list(state)
            child[blank], child[cell] = child[cell], 0
            yield tuple(child)

    def manhattan(self, state: Cells, _goal: Cells | None = None) -> int:
        return sum(map(getitem, self.by_cell, state))


def with_slidingpuzzle(problem: Tiles) -> int:
    import slidingpuzzle

    board = slidingpuzzle.from_rows(*map(list, problem.start))
    return len(slidingpuzzle.search(board, "a*", heuristic=slidingpuzzle.manhattan_distance).solution)


def with_astar(problem: Tiles) -> int:
    import astar

    board = Board(problem)
    path = astar.find_path(board.start, board.goal, board.successors, heuristic_cost_estimate_fnct=board.manhattan)
    return len(list(path)) - 1


def with_simpleai(problem: Tiles) -> int:
    from simpleai import search

    board = Board(problem)
    task = search.SearchProblem(board.start)
    task.actions, task.heuristic = lambda state: list(board.successors(state)), board.manhattan
    task.result, task.is_goal = lambda _state, child: child, board.goal.__eq__
    return search.astar(task, graph_search=True).cost


def with_networkx(problem: Tiles) -> int:
    """networkx wants the whole graph, so it gets one whose adjacency is computed when asked for."""
    import networkx

    board = Board(problem)

    class Adjacency(dict):
        def __missing__(self, state: Cells) -> dict:
            return {child: {} for child in board.successors(state)}

    graph = networkx.Graph()
    graph.add_nodes_from([board.start, board.goal])
    graph._adj = Adjacency()
    return len(networkx.astar_path(graph, board.start, board.goal, board.manhattan)) - 1


TILE_PEERS = {
    "networkx": with_networkx,
    "astar": with_astar,
    "slidingpuzzle": with_slidingpuzzle,
    "simpleai": with_simpleai,
}

DOMAIN = """(define (domain platforms) (:requirements :typing :equality :negative-preconditions)
  (:types block - support support) (:predicates (on ?b - block ?s - support) (clear ?s - support))
  (:action move :parameters (?b - block ?from ?to - support)
    :precondition (and (on ?b ?from) (clear ?b) (clear ?to) (not (= ?b ?to)))
    :effect (and (on ?b ?to) (clear ?from) (not (on ?b ?from)) (not (clear ?to)))))"""


def _task(problem: Blocks) -> str:
    platforms = [f"platform{number}" for number in range(len(problem.goal))]

    def facts(state: tuple[tuple[str, ...], ...]) -> Iterator[str]:
        for platform, stack in zip(platforms, state, strict=True):
            yield from (f"(on {block} {below})" for block, below in zip(stack, (platform, *stack), strict=False))
            yield f"(clear {(platform, *stack)[-1]})"

    return f"""(define (problem blocks) (:domain platforms)
      (:objects {" ".join(problem.blocks)} - block {" ".join(platforms)} - support)
      (:init {" ".join(facts(problem.start))}) (:goal (and {" ".join(facts(problem.goal))})))"""


def with_fast_downward(problem: Blocks, search: str, seconds: int) -> int | None:
    """None if it runs out of time."""
    package = Path(importlib.util.find_spec("up_fast_downward").origin).parent
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "domain.pddl").write_text(DOMAIN)
        Path(folder, "task.pddl").write_text(_task(problem))
        driver = [sys.executable, package / "downward" / "fast-downward.py", "--overall-time-limit", str(seconds)]
        done = subprocess.run(
            [*driver, "domain.pddl", "task.pddl", "--search", search], cwd=folder, capture_output=True
        )
        if done.returncode in (23, -24, 232):  # Its own code for a timeout, or SIGXCPU.
            return None
        done.check_returncode()
        return Path(folder, "sas_plan").read_text().count("(move")
