"""Random DOT texts must give the nodes and edges that Graphviz's own `gvpr` finds in them."""

import random
import shutil
import subprocess

import pytest

from search.files import Source
from search.files.formats import read_text

LISTING = 'BEG_G { print("graph") } N { print($.name) } E { print($.tail.name, " ", $.head.name, " ", $.weight) }'


def random_dot(rng):
    directed = rng.random() < 0.5

    def gap():
        return rng.choice(["", "", " ", " /* 7 ] */ ", " // 8\n"])

    def node():
        name = rng.choice("abcde")
        return rng.choice([name, name, f'"{name}"', f"{name}:1", f"{name}:p:n", f'""{gap()}+{gap()}"{name}"'])

    def subgraph(depth):
        return rng.choice(["", "subgraph ", "subgraph s ", "subgraph s ", "subgraph t "]) + f"{{ {block(depth + 1)} }}"

    def statement(depth):
        weight = f"{gap()}weight{gap()}={gap()}{rng.randint(2, 9)}{gap()}"
        if rng.random() < 0.15:
            return f"edge [{weight}]"
        ends = [subgraph(depth) if depth < 2 and rng.random() < 0.3 else node() for _ in range(rng.randint(1, 3))]
        attributes = ["", f"[{weight}]", f"[key={rng.choice('xy')}, {weight}]", f"[color=red][{weight};]"]
        return (" -> " if directed else " -- ").join(ends) + rng.choice(attributes) * (len(ends) > 1)

    def block(depth):
        return "; ".join(statement(depth) for _ in range(rng.randint(1, 2 if depth else 5)))

    strict = rng.random() < 0.3
    text = f"{'strict ' * strict}{'di' * directed}graph {{ edge [weight=1]; z; {block(0)} }}\n"
    return text.replace("key=", "comment=") if strict else text


@pytest.mark.skipif(not shutil.which("gvpr"), reason="Graphviz is not installed")
def test_random_graphs():
    rng = random.Random(5)
    texts = [random_dot(rng) for _ in range(400)]
    listed = subprocess.run(["gvpr", LISTING], input="".join(texts), capture_output=True, text=True, check=True).stdout
    for text, expected in zip(texts, listed.split("graph\n")[1:], strict=True):
        graph = read_text(Source(text)).problem
        lines = [line.split() for line in expected.splitlines()]
        assert sorted(graph.nodes) == sorted(line[0] for line in lines if len(line) == 1), text
        ends = list if graph.directed else sorted
        edges = sorted((ends(line[:2]), int(line[2])) for line in lines if len(line) > 1)
        assert sorted((ends(edge[:2]), edge[2]) for edge in graph.edges) == edges, text
