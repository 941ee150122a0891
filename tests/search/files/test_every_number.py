"""Deleting or changing any number in a file changes the problem or stops the reading, unless it is decoration."""

import random
import re

import pytest

from search.errors import InputError
from search.files import Choices, Source
from search.files.formats import read_text

# Decoration is written ‹thus›: a title's number, or a count that says what the rows say too.
NUMBER = re.compile(r"(?<![\w.‹])\d+(?:\.\d+)?(?![\w›])")


class Sample:
    def __init__(self, rng, numbered):
        self.nodes = [str(number + 1) if numbered else "SABCDEG"[number] for number in range(rng.randint(4, 7))]
        pairs = [(rng.choice(self.nodes[:at]), self.nodes[at]) for at in range(1, len(self.nodes))]
        pairs += [tuple(rng.sample(self.nodes, 2)) for _ in range(rng.randint(1, 4))]
        self.edges = [(tail, head, rng.choice([2, 3, 4, 5, 12, 2.5])) for tail, head in dict.fromkeys(pairs)]
        self.h = {node: rng.randint(1, 9) for node in self.nodes}
        self.lists = {node: {head: cost for tail, head, cost in self.edges if tail == node} for node in self.nodes}
        self.start, self.goal = self.nodes[0], self.nodes[-1]

    def rows(self, form, between="\n"):
        return between.join(form.format(*edge, self.h[edge[1]]) for edge in self.edges) + "\n"

    def estimates(self, form, between="\n"):
        return between.join(form.format(*item) for item in self.h.items()) + "\n"

    def successors(self, form, between):
        lines = (
            f"{node}: " + between.join(form.format(*item) for item in to.items()) for node, to in self.lists.items()
        )
        return "\n".join(lines) + "\n"

    def matrix(self, between, gap):
        return [
            between.join(str(to.get(head, "‹0›" if head == tail else gap)) for head in self.nodes)
            for tail, to in self.lists.items()
        ]

    def labelled(self, gap):
        return "".join(f"\n{name},{row}" for name, row in zip(self.nodes, self.matrix(",", gap), strict=True))


FORMS = {
    "spaces": lambda g: g.rows("{} {} {}"),
    "csv": lambda g: "Variant ‹12›\nfrom,to,cost\n" + g.rows("{},{},{}"),
    "counts": lambda g: f"‹{len(g.nodes)}› ‹{len(g.edges)}›\n" + g.rows("{} {} {}") + f"{g.start} {g.goal}",
    "ends": lambda g: f"start: {g.start}\ngoal: {g.goal}\n" + g.rows("{}\t{}\t{}") + "END",
    "h section": lambda g: g.rows("{} {} {}") + g.estimates("{} {}"),
    "h caption": lambda g: g.rows("{};{};{}") + "\nnode;h\n" + g.estimates("{};{}"),
    "arrows": lambda g: g.rows("{} -> {} ({})") + "h: " + g.estimates("{}={}", ", "),
    "lines": lambda g: g.rows("{} -- {} {}"),
    "successors": lambda g: g.successors("{},{}", " "),
    "brackets": lambda g: g.successors("{}({})", ", ") + g.estimates("h({}) = {}"),
    "dictionary": lambda g: f"graph = {g.lists}\nh = {g.h}",
    "tuples": lambda g: f"edges = {g.edges}",
    "matrix": lambda g: "," + ",".join(g.nodes) + g.labelled("-"),
    "array": lambda g: "[[" + "]\n [".join(g.matrix(" ", "inf")) + "]]",
    "json": lambda g: f'{{"kind": "graph", "edges": {[list(edge) for edge in g.edges]}, "h": {g.h}}}'.replace("'", '"'),
    "dot": lambda g: (
        "digraph {\n" + g.estimates('"{}" [h="{}"]') + g.rows('"{}" -> "{}" [label="{}" penwidth=‹2›]') + "}"
    ),
    "graphml": lambda g: (
        '<graphml><graph edgedefault="directed">'
        + g.estimates('<node id="{}" h="{}"/>')
        + g.rows('<edge source="{}" target="{}" weight="{}" lineWidth="‹2›"/>')
        + "</graph></graphml>"
    ),
}


def problem_in(text):
    return read_text(Source(re.sub("[‹›]", "", text), choices=Choices(edges="directed"))).problem


def check_every_number(text):
    problem = problem_in(text)
    for number in NUMBER.finditer(text):
        for other in ("", str(int(float(number[0])) + 1), "77"):
            changed = text[: number.start()] + other + text[number.end() :]
            try:
                assert problem_in(changed) != problem, changed
            except InputError:
                continue
    return problem


@pytest.mark.parametrize("numbered", [False, True])
@pytest.mark.parametrize("form", FORMS)
def test_a_graph(form, numbered):
    for seed in range(4):
        sample = Sample(random.Random(f"{form} {seed}"), numbered or form == "array")
        graph = check_every_number(FORMS[form](sample))
        assert sorted(graph.edges) == sorted(sample.edges)
        assert graph.h in ({}, sample.h)


@pytest.mark.parametrize("form", ["{start}", "‹{rows}› ‹{columns}›\n{start}", "Goal:\n{goal}\nStart:\n{start}"])
@pytest.mark.parametrize("between", [" ", ",", "-"])
def test_a_board(form, between):
    rng = random.Random(form + between)
    for rows, columns in [(2, 3), (3, 3), (4, 4)]:
        boards = [
            list(zip(*[iter(rng.sample(range(rows * columns), rows * columns))] * columns, strict=True)) for _ in "ab"
        ]
        # An empty cell is a blank too.
        start, goal = ("\n".join(between.join(str(tile or "‹0›") for tile in row) for row in board) for board in boards)
        tiles = check_every_number(form.format(start=start, goal=goal, rows=rows, columns=columns))
        assert list(tiles.start) == boards[0]
