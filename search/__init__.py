"""State-space search with its history kept.

>>> import search
>>> puzzle = search.Tiles([[2, 8, 3], [1, 6, 4], [7, 0, 5]], goal=[[1, 2, 3], [8, 0, 4], [7, 6, 5]])
>>> trace = search.solve(puzzle, search.Method("bfs"))
>>> trace.solution.cost, trace.expanded, trace.generated
(5, 26, 46)
"""

import lazy_loader

# The names are listed in __init__.pyi. Importing the engine takes half a second, which `--help` shouldn't pay.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
