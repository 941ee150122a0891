"""The speed of formulas against the built-in heuristics that they spell out: python -m tests.benchmarks.formulas"""

from search.engine.jit import Form, clock
from search.kinds import Blocks, Tiles
from search.kinds.tiles.problem import ordered_board
from search.methods.method import Method
from search.run import solve

NODES = 2_000_000
FIFTEEN = Tiles([[14, 13, 15, 7], [11, 12, 9, 5], [6, 0, 2, 1], [4, 8, 10, 3]], ordered_board(4, 4)[::-1])
BLOCKS = Blocks([list("HBGAKN"), list("FEDLM"), list("CIJ")], [list("ABCDEFGHIJKLMN"), [], []])
MANHATTAN = "sum(abs(row - goal_row) + abs(col - goal_col))"
CASES = [
    (FIFTEEN, "astar", "manhattan", {"heuristic": MANHATTAN}),
    (FIFTEEN, "astar", "manhattan", {"heuristic": "max(manhattan, misplaced)"}),
    (FIFTEEN, "astar", "manhattan", {"heuristic": "manhattan", "f": "g + 1*h"}),
    (FIFTEEN, "idastar", "manhattan", {"heuristic": MANHATTAN}),
    (FIFTEEN, "idastar", "manhattan", {"heuristic": "max(manhattan, misplaced)"}),
    (BLOCKS, "astar", "obstruction", {"heuristic": "sum(misplaced * (1 + above + target_taken))"}),
]


def rate(problem, algorithm, **options):
    """Millions of generated nodes a second, at best of three."""
    nodes = NODES * (10 if algorithm == "idastar" else 1)
    traces = (solve(problem, Method(algorithm, max_nodes=nodes, exhaust=True, **options)) for _ in range(3))
    return max(trace.generated / trace.seconds for trace in traces) / 1e6


if __name__ == "__main__":
    clock.form = Form.COMPILED
    for problem, algorithm, built_in, options in CASES:
        base, own = rate(problem, algorithm, heuristic=built_in), rate(problem, algorithm, **options)
        print(f"{algorithm:8} {built_in:12} {base:6.1f} M/s   formula {own:6.1f} M/s  {own / base:4.0%}  {options}")
