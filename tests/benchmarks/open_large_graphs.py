"""Seconds to open, and to solve, a graph of 100,000 edges in each format."""

import json
import random
import tempfile
import time
from pathlib import Path

import networkx as nx

from search.files import read
from search.methods.method import Method
from search.run import solve

EDGES = 100_000


def texts(edges):
    network = nx.MultiGraph()
    network.add_weighted_edges_from(edges)
    yield "json", json.dumps({"format": 1, "kind": "graph", "directed": False, "edges": edges})
    yield "csv", "directed\nfrom,to,cost\n" + "".join(f"{a},{b},{cost}\n" for a, b, cost in edges)
    yield "dot", "graph {\n" + "".join(f'  {a} -- {b} [label="{cost}"];\n' for a, b, cost in edges) + "}"
    yield "gml", "\n".join(nx.generate_gml(network))
    yield "graphml", "\n".join(nx.generate_graphml(network))
    node = "<NODE><NAME>{0}</NAME><INDEX>{0}</INDEX></NODE>\n"
    edge = "<EDGE><STARTINDEX>{}</STARTINDEX><ENDINDEX>{}</ENDINDEX><COST>{}</COST></EDGE>\n"
    arcs = "".join(edge.format(*arc) for arc in edges)
    yield "xml", f"<SEARCH><GRAPH>{''.join(map(node.format, network))}{arcs}</GRAPH></SEARCH>"


def random_edges(count=EDGES):
    rng, nodes = random.Random(1), count // 5
    return [(f"n{rng.randrange(nodes)}", f"n{rng.randrange(nodes)}", rng.randint(1, 9999) / 10) for _ in range(count)]


def main():
    with tempfile.TemporaryDirectory() as folder:
        for suffix, text in texts(random_edges()):
            path = Path(folder) / f"graph.{suffix}"
            path.write_text(text)
            began = time.process_time()
            problem = read(path, "n0", "n1").problem
            opened = time.process_time()
            cost = solve(problem, Method("ucs")).solution.cost
            print(
                f"{suffix:8} open {opened - began:5.1f} s   solve {time.process_time() - opened:5.1f} s   cost {cost}"
            )


if __name__ == "__main__":
    main()
