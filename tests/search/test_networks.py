"""From networkx, against networkx's own answers."""

import random
from decimal import Decimal
from fractions import Fraction

import networkx as nx
import numpy as np
import pytest

from search import Conventions, Custom, Graph, InputError, Method, Tour, from_networkx, solve

KINDS = [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph]


def random_network(kind, rng):
    network = kind()
    network.add_nodes_from(rng.sample([0, 1, 2, "a", "b", (0, 1), 2.5], 7))
    for _ in range(rng.randrange(1, 20)):
        attributes = {"km": rng.choice([0, 1, 2, 0.5, 7.25])} if rng.random() < 0.9 or not network.edges else {}
        network.add_edge(*rng.choices(list(network), k=2), **attributes)
    return network


def uphill(a, b, _data):
    return None if (a, b) == (1, 2) else 1 + (str(a) < str(b))


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("weight", ["km", None, uphill, lambda a, b, data: len(data) + 0.5])
def test_a_weight_means_what_it_does_to_networkx(kind, weight):
    rng = random.Random(0)
    for network in (random_network(kind, rng) for _ in range(25)):
        start, goal = rng.sample(list(network), 2)
        found = solve(from_networkx(network, start, goal, weight)).solution
        assert (found and found.cost) == nx.single_source_dijkstra_path_length(network, start, weight=weight).get(goal)


@pytest.mark.parametrize("kind", KINDS)
def test_a_network_gives_the_graph_of_its_listed_edges(kind):
    rng = random.Random(1)
    for whole in (random_network(kind, rng) for _ in range(25)):
        for network in (whole, nx.subgraph_view(whole, filter_node=lambda node: True)):
            edges = [(str(a), str(b), cost) for a, b, cost in network.edges(data="km", default=1)]
            listed = Graph(list(map(str, network)), edges, "a", "leaves", directed=network.is_directed())
            converted = from_networkx(network, "a", "leaves", "km")
            assert (repr(converted), converted, hash(converted)) == (repr(listed), listed, hash(listed))
            assert [*map(converted.successors, listed.nodes)] == [*map(listed.successors, listed.nodes)]


@pytest.mark.parametrize(
    ("attributes", "weight"), [({"km": 5}, "length"), ({"km": 5}, "weight"), ({"colour": "red"}, "km"), ({}, "km")]
)
def test_a_weight_that_no_edge_has_is_refused(attributes, weight):
    with pytest.raises(InputError, match="no-such-weight"):
        from_networkx(nx.Graph([(0, 1, attributes)]), 0, 1, weight)


def test_a_network_without_numbers_is_unweighted():
    assert from_networkx(nx.Graph([(0, 1, {"colour": "red", "paved": True})]), 0, 1).edges == (("0", "1", 1),)


def path_with(costs):
    return nx.DiGraph((i, i + 1, {"weight": cost}) for i, cost in enumerate(costs))


def test_costs_converted_together_are_rounded_as_each_is_alone():
    rng = random.Random(2)
    awkward = [0.1 + 0.2, 1.0000000005, 2.5e-9, 6e-10, 0.9999999999, 1e6 + 0.1, 8e6 + 1 / 3, -0.0, np.float32(0.1)]
    awkward += [rng.randrange(10**12) / 1e9 + 5e-10 for _ in range(300)] + [rng.random() * 1e4 for _ in range(300)]
    for costs in (awkward, [2**53 + 1, 3], [Decimal("0.1"), Fraction(1, 3), np.int8(3)], [0.5, 1.25, 2.0]):
        alone = Graph(edges=[(i, i + 1, cost) for i, cost in enumerate(costs)])
        assert repr(from_networkx(path_with(costs), 0, 1).edges) == repr(alone.edges)


BAD_COSTS = [(-1, "negative"), (np.nan, "not-finite"), (np.inf, "not-finite"), (10**400, "cost-too-large")]
BAD_COSTS += [("3", "not-a-number"), (True, "not-a-number"), (None, "not-a-number"), (4e-10, "cost-too-small")]


@pytest.mark.parametrize(("cost", "code"), BAD_COSTS, ids=[code for _, code in BAD_COSTS])
def test_a_bad_cost_is_refused_with_its_edge(cost, code):
    with pytest.raises(InputError) as raised:
        from_networkx(path_with([1, cost, 2.5]), 0, 1)
    assert (raised.value.code, raised.value.facts["place"]) == (code, "1 → 2")


@pytest.mark.parametrize(("nodes", "code"), [([1, "1"], "node-id-repeated"), ([1, " "], "bad-name")])
def test_a_node_without_a_name_of_its_own_is_refused(nodes, code):
    with pytest.raises(InputError, match=code):
        from_networkx(nx.path_graph(nodes), 1, 1)


def test_a_cost_that_rounds_to_0_is_refused_in_every_kind_but_an_estimate_is_rounded():
    for make in (
        lambda: Graph(edges=[("S", "G", 1e-12)]),
        lambda: Tour(["A", "B"], [[0, 1e-12], [1, 0]], "A"),
        lambda: solve(Custom(0, lambda n: [(1, 1e-12)], bool)),
    ):
        with pytest.raises(InputError, match="cost-too-small"):
            make()
    assert Graph(["S"], h={"S": 1e-12}).h == {"S": 0}
    assert solve(Custom(0, lambda n: [(1, 1)], bool, lambda n: 1e-12), "astar").solution.cost == 1


def test_the_alphabet_is_consulted_only_by_a_method_that_asks_for_it():
    graph = from_networkx(nx.star_graph(["S", "v10", "b", "v2", "A"]), "S", "v10")

    def taken(**conventions):
        trace = solve(graph, Method("astar", "0 * 1", conventions=Conventions(**conventions)))
        return list(map(trace.state, trace.taken))

    assert taken(ties="newest") == ["S", "A", "v2", "b", "v10"] and "ranks" not in vars(graph)
    in_order = ["S", "A", "b", "v2", "v10"]
    assert taken(ties="alphabetical") == taken(ties="oldest", successor_order="alphabetical") == in_order
