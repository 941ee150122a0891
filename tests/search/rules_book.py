"""Problems stated as rules, as the contract describes them, with Python's own arithmetic. Nothing is from `search`."""

from fractions import Fraction
from itertools import product

from tests.search import book


def value(formula, values):
    return eval(formula, {"__builtins__": {}, "min": min, "max": max, "abs": abs}, values)  # The tests' own formulas.


def rounded(number):
    return round(Fraction(number), 9)


def moves_from(data, state):
    """The name, child and cost of each."""
    names = list(data["variables"])
    old = dict(zip(names, state, strict=True))
    for move in data["moves"]:
        ranges = move.get("for", {})
        for numbers in product(*(range(low, high + 1) for low, high in ranges.values())):
            each = dict(zip(ranges, numbers, strict=True))
            if not value(move.get("when", "1"), old | each):
                continue
            new = old | {name: int(value(formula, old | each)) for name, formula in move["then"].items()}
            inside = all(low <= new[name] <= high for name, (low, high) in data["variables"].items())
            if new != old and inside and value(data.get("valid", "1"), new):
                cost = rounded(value(move.get("cost", "1"), old | each))
                yield move["name"].format(**each), tuple(new.values()), cost


def as_graph(data):
    """All that can be reached."""
    names = list(data["variables"])
    states, edges = [tuple(data["start"][name] for name in names)], []
    for state in states:
        for _, child, cost in moves_from(data, state):
            edges.append((state, child, cost))
            if child not in states:
                states.append(child)
    values = {state: dict(zip(names, state, strict=True)) for state in states}
    goals = [state for state in states if value(data["goal"], values[state])]
    h = {state: rounded(value(data.get("h", "0"), values[state])) for state in states}
    return book.Graph(edges, states[:1], goals, h, True)


def random_rules(rng):
    names = rng.sample(["a", "b", "g", "h", "f"], rng.randint(1, 3))
    variables = {name: [low := rng.randint(-2, 1), low + rng.randint(1, 3)] for name in names}

    def number(known, depth=2):
        if not depth or rng.random() < 0.3:
            return rng.choice([*known, *known, str(rng.randint(0, 3))])
        a, b = number(known, depth - 1), number(known, depth - 1)
        forms = [
            f"({a} + {b})",
            f"({a} - {b})",
            f"min({a}, {b})",
            f"({a} * {b})",
            f"({a} % 3)",
            f"({a} // 2)",
            f"(-{a})",
        ]
        return rng.choice([*forms, f"({a} if {rng.choice(known)} > 0 else {b})"])

    def condition(known, depth=2):
        if not depth or rng.random() < 0.4:
            chain = f"-1 <= {number(known, 1)} < 3"
            return rng.choice(
                [f"{number(known, 1)} {rng.choice(['<', '<=', '==', '!=', '>'])} {number(known, 0)}", chain]
            )
        parts = [f"({condition(known, depth - 1)})" for _ in range(rng.randint(2, 3))]
        return rng.choice([" and ".join(parts), " or ".join(parts), f"not {parts[0]}"])

    def move(index):
        ranges = {name: [rng.randint(-1, 0), 1] for name in rng.sample(["i", "j"], rng.choice([0, 0, 1, 2]))}
        known = [*names, *ranges]
        then = {
            name: rng.choice([number(known), f"{name} + {rng.choice(['1', '-1', *ranges])}"])
            for name in rng.sample(names, rng.randint(1, len(names)))
        }
        cost = rng.choice(["2", "0.1", "0", f"abs({number(known, 1)})", f"0.1 * abs({number(known, 1)}) + 0.2"])
        optional = {"when": condition(known, 1), "cost": cost}
        name = f"m{index}" + "".join(f" {{{each}}}" for each in ranges)
        return {"name": name, "for": ranges, "then": then} | some_of(optional)

    def some_of(fields):
        return {name: text for name, text in fields.items() if rng.random() < 0.4 and len(text) < 400}

    start = {name: rng.randint(*ends) for name, ends in variables.items()}
    whole = some_of({"valid": condition(names)}) | {"h": f"abs({number(names, 1)}) * {rng.choice(['1', '0.25', '0'])}"}
    moves = [move(index) for index in range(rng.randint(2, 6))]
    data = {"kind": "rules", "variables": variables, "start": start, "goal": "0", "moves": moves} | whole
    far = rng.choice([*list(as_graph(data).h)[-3:], [9] * len(names)])
    return data | {"goal": " and ".join(f"{name} == {end}" for name, end in zip(names, far, strict=True))}
