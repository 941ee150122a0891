"""Small solvers as students write them, each with one planted bug. They use nothing of the product.

`python -m tests.benchmarks.causes` measures how often the checker names each bug.
"""

import heapq
import random
from collections import deque
from itertools import count

SPIRAL, ORDERED = (1, 2, 3, 8, 0, 4, 7, 6, 5), (1, 2, 3, 4, 5, 6, 7, 8, 0)
SHIFTS = {"L": (0, -1), "U": (-1, 0), "R": (0, 1), "D": (1, 0)}
MOST_LINES = 200


def slides(board, order="LURD"):
    row, column = divmod(board.index(0), 3)
    for letter in order:
        r, c = row + SHIFTS[letter][0], column + SHIFTS[letter][1]
        if 0 <= r < 3 and 0 <= c < 3:
            cells = list(board)
            cells[3 * row + column], cells[3 * r + c] = cells[3 * r + c], 0
            yield tuple(cells), 1


def manhattan(board, goal, least=1):
    places = [(board.index(tile), goal.index(tile)) for tile in range(least, 9)]
    return sum(abs(a // 3 - b // 3) + abs(a % 3 - b % 3) for a, b in places)


def a_star(start, goal, moves, h, key=None, reopen=True, improve=True):
    """Yields (state, g, h, f) for each node taken."""
    key = key or (lambda state, g, age: (g + h(state), state != goal, h(state), age))
    ages, best, closed = count(), {start: 0}, set()
    heap = [(key(start, 0, next(ages)), start, 0)]
    while heap:
        priority, state, g = heapq.heappop(heap)
        if g > best[state]:
            continue
        yield state, g, h(state), priority[0]
        if state == goal:
            return
        closed.add(state)
        for child, cost in moves(state):
            if child not in best or (improve and g + cost < best[child] and (reopen or child not in closed)):
                best[child] = g + cost
                heapq.heappush(heap, (key(child, g + cost, next(ages)), child, g + cost))


def breadth_first(start, goal, moves, late_test=False, remember=True):
    queue, seen = deque([(start, 0)]), {start}
    while queue:
        state, g = queue.popleft()
        yield state, g
        if state == goal:
            return
        children = [child for child, _ in moves(state) if not (remember and child in seen)]
        if goal in children and not late_test:
            return
        seen.update(children)
        queue.extend((child, g + 1) for child in children)


def tiles_a_star(start, h=lambda board: manhattan(board, SPIRAL), order="LURD", **options):
    return a_star(start, SPIRAL, lambda board: slides(board, order), h, **options)


def greedy_by_mistake(start):
    return tiles_a_star(start, key=lambda board, g, age: (manhattan(board, SPIRAL), board != SPIRAL, age))


def heap_of_tuples(start):
    return tiles_a_star(start, key=lambda board, g, age: (g + manhattan(board, SPIRAL), board))


def graph_a_star(graph, **options):
    def moves(node):
        return [(b, cost) for a, b, cost in graph["edges"] if a == node]

    return a_star("S", "G", moves, lambda node: graph["h"].get(node, 0), **options)


def scrambled(rng, least, most):
    before = board = SPIRAL
    for _ in range(rng.randint(least, most)):
        before, board = board, rng.choice([child for child, _ in slides(board) if child != before])
    return board


def random_graph(rng):
    """Its h is admissible, and seldom consistent."""
    nodes = "SABCDEFHG"
    pairs = [(a, b) for i, a in enumerate(nodes) for j, b in enumerate(nodes) if 1 < j - i < 4 and rng.random() < 0.7]
    edges = [(a, b, rng.randint(1, 3)) for a, b in zip(nodes, nodes[1:], strict=False)]  # noqa: RUF007
    edges += [(a, b, rng.randint(4, 9)) for a, b in pairs]
    rng.shuffle(edges)
    rest = {"G": 0}
    for node in nodes[-2::-1]:
        rest[node] = min(cost + rest[b] for a, b, cost in edges if a == node)
    h = {node: rng.randint(0, rest[node]) for node in nodes}
    return {"kind": "graph", "edges": edges, "start": ["S"], "goal": ["G"], "h": h}


def misplaced(board):
    return sum(tile not in (0, wanted) for tile, wanted in zip(board, SPIRAL, strict=True))


# Name: what it is run on, the method that it should follow, its bug's cause, and the program.
PROGRAMS = {
    "right A*": ("far", "astar", None, tiles_a_star),
    "right breadth-first": ("near", "bfs", None, lambda start: breadth_first(start, SPIRAL, slides)),
    "right A* on a graph": ("graph", "astar", None, graph_a_star),
    "counts the blank": ("far", "astar", "blank-counted", lambda s: tiles_a_star(s, lambda b: manhattan(b, SPIRAL, 0))),
    "misplaced for Manhattan": ("far", "astar", "other-heuristic", lambda start: tiles_a_star(start, misplaced)),
    "h to 1 2 3/4 5 6": ("far", "astar", "other-goal", lambda s: tiles_a_star(s, lambda b: manhattan(b, ORDERED))),
    "g left out": ("far", "astar", "other-algorithm", greedy_by_mistake),
    "up, down, left, right": ("far", "astar", "move-order", lambda start: tiles_a_star(start, order="UDLR")),
    "heap of (f, state)": ("far", "astar", "ties", heap_of_tuples),
    "late goal test": ("near", "bfs", "goal-test", lambda start: breadth_first(start, SPIRAL, slides, late_test=True)),
    "no CLOSED": ("near", "bfs", "repeats", lambda start: breadth_first(start, SPIRAL, slides, remember=False)),
    "keeps the first path": ("graph", "astar", "repeats", lambda graph: graph_a_star(graph, improve=False)),
    "never reopens": ("graph", "astar", "no-reopening", lambda graph: graph_a_star(graph, reopen=False)),
}


def seeded_case(where, seed):
    """A problem file's content, and what the programs take."""
    rng = random.Random(seed)
    if where == "graph":
        graph = random_graph(rng)
        return graph, graph
    board = scrambled(rng, 2, 4) if where == "near" else scrambled(rng, 6, 14)
    rows = [[list(each[at : at + 3]) for at in (0, 3, 6)] for each in (board, SPIRAL)]
    return {"kind": "tiles", "start": rows[0], "goal": rows[1]}, board


def printed(steps, with_values=True):
    lines = []
    for (state, *values), _ in zip(steps, range(MOST_LINES), strict=False):
        named = [f"{name}={value}" for name, value in zip("ghf", values, strict=False)]
        lines.append(" ".join([str(state), *named * with_values]))
    return "\n".join(lines)
