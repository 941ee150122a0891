"""The speed of rules against the same problem written in Python: python -m tests.benchmarks.rules

The Python is as quick as it can plainly be written. Both run on compiled kernels and must give the same counts.
"""

import time
from itertools import permutations

from search import Custom, Method, Rules, solve
from search.engine.jit import Form, in_form


def jugs(*sizes):
    """No goal can be reached, so every state is visited."""
    names = "abcd"[: len(sizes)]
    size = dict(zip(names, sizes, strict=True))
    moves = [{"name": f"fill {x}", "then": {x: size[x]}} for x in names]
    moves += [{"name": f"empty {x}", "then": {x: 0}} for x in names]
    for x, y in permutations(names, 2):
        poured = f"min({x}, {size[y]} - {y})"
        moves.append({"name": f"pour {x} into {y}", "then": {x: f"{x} - {poured}", y: f"{y} + {poured}"}})

    def successors(state):
        children = [(*state[:i], full, *state[i + 1 :]) for i, full in enumerate(sizes) if state[i] < full]
        children += [(*state[:i], 0, *state[i + 1 :]) for i in range(len(sizes)) if state[i]]
        for i, j in permutations(range(len(sizes)), 2):
            if poured := min(state[i], sizes[j] - state[j]):
                child = list(state)
                child[i] -= poured
                child[j] += poured
                children.append(tuple(child))
        return [(child, 1) for child in children]

    start = (0,) * len(sizes)
    rules = Rules({x: (0, size[x]) for x in names}, start, "a < 0", moves)
    return rules, lambda: Custom(start, successors, lambda state: state[0] < 0)


def hanoi(discs):
    moves = []
    for disc in range(discs):
        when = " and ".join(f"d{other} != d{disc} and d{other} != p" for other in range(disc))
        moves.append({"name": f"{disc} to {{p}}", "for": {"p": (1, 3)}, "when": when, "then": {f"d{disc}": "p"}})

    def successors(state):
        children, covered = [], set()
        for disc, peg in enumerate(state):
            if peg not in covered:
                covered.add(peg)
                children += [((*state[:disc], p, *state[disc + 1 :]), 1) for p in (1, 2, 3) if p not in covered]
        return children

    names, start, goal = [f"d{disc}" for disc in range(discs)], (1,) * discs, (3,) * discs
    rules = Rules(dict.fromkeys(names, (1, 3)), start, " and ".join(f"{name} == 3" for name in names), moves)
    return rules, lambda: Custom(start, successors, goal.__eq__)


def missionaries(people, seats):
    loads = [(i, j) for i in range(seats + 1) for j in range(seats + 1) if 1 <= i + j <= seats]
    move = {
        "name": "{i}M {j}C",
        "for": {"i": (0, seats), "j": (0, seats)},
        "when": f"1 <= i + j <= {seats}",
        "then": {"m": "m - i * side", "c": "c - j * side", "side": "-side"},
    }

    def successors(state):
        m, c, side = state
        children = [(m - i * side, c - j * side, -side) for i, j in loads]
        return [
            ((m, c, side), 1)
            for m, c, side in children
            if 0 <= m <= people and 0 <= c <= people and m in (0, people, c)
        ]

    variables, start = {"m": (0, people), "c": (0, people), "side": (-1, 1)}, (people, people, 1)
    rules = Rules(variables, start, "m + c == 0", [move], valid=f"m == 0 or m == {people} or m == c")
    return rules, lambda: Custom(start, successors, lambda state: state[0] + state[1] == 0)


def numbers(most):
    moves = [{"name": name, "then": {"n": name}} for name in ("n + 3", "2 * n", "n - 7")]

    def successors(n):
        return [(child, 1) for child in (n + 3, 2 * n, n - 7) if 0 <= child <= most and child != n]

    rules = Rules({"n": (0, most)}, (1,), "n < 0", moves, h="n % 7")
    return rules, lambda: Custom(1, successors, lambda n: n < 0, lambda n: n % 7)


CASES = {
    "two jugs": (jugs(100_003, 99_991), "bfs"),
    "three jugs": (jugs(211, 199, 181), "ucs"),
    "Hanoi": (hanoi(11), "bfs"),
    "missionaries": (missionaries(50_000, 4), "bfs"),
    "numbers": (numbers(500_000), "greedy"),
}


def timed(problem, algorithm):
    began = time.process_time()
    trace = solve(problem, Method(algorithm))
    return time.process_time() - began, trace.expanded, trace.generated


if __name__ == "__main__":
    with in_form(Form.COMPILED):
        for name, ((rules, custom), algorithm) in CASES.items():
            ours, *counts = min(timed(rules, algorithm) for _ in range(4))
            theirs, *expected = min(timed(custom(), algorithm) for _ in range(2))
            assert counts == expected, (counts, expected)
            print(f"{name:13} {algorithm:7} {counts[0]:8,} expanded  {ours:6.3f} s against {theirs:6.3f} s", end="")
            print(f"  {theirs / ours:5.1f}×")
