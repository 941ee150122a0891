"""Runs every kernel once as machine code, so that the cache in the folder given comes to hold them all."""

import importlib
import os
import pkgutil
import sys
from contextlib import suppress
from itertools import product
from xml.etree import ElementTree

import numpy as np
from PySide6.QtCore import QSize

import explorer
import search
from explorer.state.examples import examples
from explorer.views.tree.layout.figure import make_figure
from explorer.views.tree.layout.places import lay_out
from explorer.views.tree.layout.scope import Scope
from explorer.views.tree.picture.camera import Projection
from explorer.views.tree.picture.density import render
from explorer.views.tree.picture.scene import Scene
from explorer.widgets import theme
from search import InputError, Method, Problem
from search.common import cache
from search.engine.jit import Kernel, kernels
from search.formulas.model import terms_of
from search.kinds import EIGHT_PUZZLE, SAMPLES
from search.lab.measures import measure
from search.methods.algorithms import ALGORITHMS
from search.optimal_paths import optimal_paths

FEW_NODES, MANY_NODES = 5_000, 3_000_000
FORMULA = "zero + 1"


def methods() -> list[Method]:
    """Each algorithm in each direction that has a loop of its own, with a built-in h and with a formula."""
    return [
        Method(name, heuristic, direction=direction, max_nodes=FEW_NODES, exhaust=True)
        for name, algorithm in ALGORITHMS.items()
        for heuristic, direction in product(
            [None, FORMULA] if algorithm.uses_h else [None],
            ["forward", "both"] if "both" in algorithm.options else ["forward"],
        )
    ]


def search_and_study(problem: Problem) -> None:
    for method in methods():
        with suppress(InputError):  # Not every kind can be searched backward.
            measure(search.solve(problem, method))
    for heuristic in (problem.default_heuristic, FORMULA):
        with suppress(InputError):  # There may be no goal to reach.
            search.audit(problem, heuristic, limit=FEW_NODES)
    with suppress(InputError):  # The budget may run out.
        optimal_paths(problem, Method(max_nodes=FEW_NODES))
    with suppress(InputError):  # It is meant to fail.
        search.solve(problem, Method("astar", "1 / zero", exhaust=True))
    for variable in list(problem.piece_variables())[:1]:
        terms_of(problem, problem.starts[0], f"sum(abs({variable}))")


def try_heuristics(problem: Problem) -> None:
    for heuristic in problem.heuristic_names:
        problem.estimate(problem.starts[0], heuristic)
        problem.terms(problem.starts[0], heuristic)


def grow_large(problem: Problem) -> None:
    """Some kernels only come into use once the lists have to grow."""
    search.solve(problem, Method("astar", "zero", max_nodes=MANY_NODES))
    search.solve(problem, Method("bfs", max_nodes=MANY_NODES))


def draw_tree() -> None:
    puzzle = EIGHT_PUZZLE.starting_at(((0, 1, 2), (4, 5, 3), (7, 8, 6)))
    trace = search.solve(puzzle, "bfs")
    for scope in (Scope(), Scope("subtree", 1, 1), Scope("path")):
        scene = Scene.of(trace, trace.steps, make_figure(trace, trace.steps, scope))
        render(scene, theme.current(), Projection(2.0, 20.0, 50.0, 10.0, 0.1), QSize(100, 100), 1.0)


def import_everything() -> None:
    """This finds every kernel, and any library that a download lacks."""
    for package in (search, explorer):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            if not module.name.endswith("__main__"):
                importlib.import_module(module.name)
    ElementTree.fromstring("<its-parser-loads-late/>")


def never_run() -> set[str]:
    defined = {
        value.__wrapped__
        for name, module in list(sys.modules.items())
        if name.partition(".")[0] in ("search", "explorer")
        for value in vars(module).values()
        if isinstance(value, Kernel)
    }
    run = {function for function, _ in kernels._variants}
    return {f"{function.__module__}.{function.__name__}" for function in defined - run}


def compile_afresh() -> None:
    """As the program must when it meets a kernel that isn't ready-made."""
    cache.READY_MADE = cache.folder()
    lay_out(np.array([-1, 0]))


def run_all() -> None:
    import_everything()
    shipped = [example.load().problem for example in examples()]
    draw_tree()
    for problem in shipped:
        try_heuristics(problem)
        grow_large(problem)
    for problem in (*SAMPLES, *shipped):
        search_and_study(problem)


def main(folder: str, *options: str) -> None:
    os.environ["PUZZLE_EXPLORER_CACHE"] = folder
    kernels._Clock.form = kernels.Form.COMPILED  # For every thread.
    compile_afresh() if "--afresh" in options else run_all()
    # With tables at hand, the kernels that fill them have nothing to do.
    if not cache.READY_MADE.exists() and (missing := never_run()):
        sys.exit(f"These kernels were never run: {', '.join(sorted(missing))}")
    if not all(variant.code.entry for variant in kernels._variants.values()):
        sys.exit("A kernel could not be compiled.")
    print(len(kernels._variants), "kernels")


if __name__ == "__main__":
    main(*sys.argv[1:])
