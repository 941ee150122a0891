"""Places for the nodes of a graph. The same problem always gets the same picture."""

from __future__ import annotations

import math
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

from explorer.painters.base import Positions
from explorer.painters.diagram.diagram import Array, nearest_distances, segment_distances
from explorer.painters.diagram.layout import SPACING, scaled_points

if TYPE_CHECKING:
    import networkx as nx

    from search.kinds.graph.problem import Graph

MOST_SPRINGS = 300  # nodes; networkx's springs take time in the square of their number
MOST_JUDGED = 40  # nodes; up to here several layouts compete
PIVOTS = 6


def graph_points(graph: Graph, positions: Positions) -> Array:
    """A point for each node, in their order. Nodes that `positions` leaves out go in rows below the others."""
    if not any(name in positions for name in graph.nodes):
        return automatic_layout(graph)
    points = np.fromiter((positions.get(name, (math.nan, math.nan)) for name in graph.nodes), (float, 2))
    missing = np.isnan(points[:, 0])
    if count := int(missing.sum()):
        placed, across = points[~missing], max(4, math.isqrt(count))
        step = np.ptp(placed, axis=0).max() / across or SPACING
        row, column = np.divmod(np.arange(count), across)
        points[missing] = np.column_stack((placed[:, 0].min() + column * step, placed[:, 1].max() + (row + 1) * step))
    return points


@lru_cache(maxsize=4)
def automatic_layout(graph: Graph) -> Array:
    """Each connected part is laid out alone, and the parts are shelved, largest first."""
    import networkx as nx

    index = {name: number for number, name in enumerate(graph.nodes)}
    network = nx.empty_graph(len(index))
    network.add_edges_from((index[a], index[b]) for a, b, _ in graph.edges if a != b)
    starts = [index[name] for name in graph.start]
    parts = sorted(map(sorted, nx.connected_components(network)), key=len, reverse=True)
    points = np.zeros((len(index), 2))
    width, x, y, bottom = 1.5 * math.sqrt(len(index)), 0.0, 0.0, 0.0
    for part in parts:
        block = _lay_out(network, part, starts, careful=len(index) <= MOST_SPRINGS)
        across, down = block.max(axis=0)
        if x and x + across > width:
            x, y = 0.0, bottom + 1
        points[part] = block + np.array((x, y))
        x, bottom, width = x + across + 1, max(bottom, y + down), max(width, across)
    network.clear_edges()  # Node by node. Freed in one go, a million edges would keep the GIL from the window.
    return (points * SPACING).round(1)


def _lay_out(network: nx.Graph, part: list[int], starts: list[int], careful: bool) -> Array:
    """One connected part, from the origin, with neighbours about 1 apart."""
    if len(part) <= 2:
        return np.array([(0.0, 0.0), (1.0, 0.0)])[: len(part)]
    root = min(set(starts).intersection(part), default=part[0])
    if sum(len(network[node]) for node in part) == 2 * (len(part) - 1):
        points = _tree(network, part, root)
    elif careful:
        points = _springs(network.subgraph(part).copy(), part, root)
    else:
        points = _by_hops(network, part, root)
        points *= 1.5 * math.sqrt(len(part)) / np.ptp(points, axis=0).max()
    return points - points.min(axis=0)


def _tree(network: nx.Graph, part: list[int], root: int) -> Array:
    """The root on top, leaves side by side, a parent over the middle of its children. A chain lies on its side."""
    import networkx as nx

    depth = nx.single_source_shortest_path_length(network, root)
    x: dict[int, float] = {}
    leaves = 0
    for node in nx.dfs_postorder_nodes(network, root):
        children = [x[child] for child in network[node] if depth[child] > depth[node]]
        x[node] = (min(children) + max(children)) / 2 if children else leaves
        leaves += not children
    height = max(depth.values())
    points = np.array([(x[node], depth[node] * max(0.8, leaves / height / 2)) for node in part])
    return points[:, ::-1] if height > 2 * leaves else points


def _by_hops(network: nx.Graph, part: list[int], root: int) -> Array:
    """Keep the hops to a few far-apart nodes (pivot MDS), which takes time in proportion to the edges."""
    import networkx as nx

    columns = []
    for _ in range(min(PIVOTS, len(part))):
        hops = nx.single_source_shortest_path_length(network, root)
        columns.append([hops[node] for node in part])
        root = part[int(np.min(columns, axis=0).argmax())]
    points = scaled_points(np.array(columns, float).T)
    # Nodes with the same hops to every pivot would lie on one spot.
    return points + np.random.default_rng(0).normal(size=points.shape) * 0.15 * points.std() / math.log(len(part)) ** 2


def _springs(network: nx.Graph, part: list[int], root: int) -> Array:
    import networkx as nx

    guess = _by_hops(network, part, root)
    beginnings: list[dict[int, Array] | None] = [dict(zip(part, guess / np.ptp(guess, axis=0).max(), strict=True))]
    beginnings += [None] * (5 if len(part) <= MOST_JUDGED else 0)
    ends = np.searchsorted(part, np.array(network.edges))
    lengths = dict(nx.all_pairs_shortest_path_length(network))
    hops = np.array([[lengths[a][b] for b in part] for a in part], float)
    candidates = []
    for seed, beginning in enumerate(beginnings):
        places = nx.spring_layout(network, pos=beginning, iterations=40, seed=seed)
        points = _levelled(_evened(np.array([places[node] for node in part]), hops), part.index(root))
        candidates.append(points / np.median(nearest_distances(points)))
    return min(candidates, key=lambda points: _clutter(points, ends)) if len(candidates) > 1 else candidates[0]


def _evened(points: Array, hops: Array) -> Array:
    """Springs leave hubs in clumps. Stress majorization brings each distance nearer to its number of hops."""
    weights = np.divide(1, hops**2, out=np.zeros_like(hops), where=hops > 0)
    z = (points[:, 0] + 1j * points[:, 1]) * hops.max() / 2
    for _ in range(80):
        apart = z[:, None] - z
        z = (z + (weights * (z + hops * apart / (abs(apart) + 1e-9))).sum(axis=1) / weights.sum(axis=1)) / 2
    return np.column_stack((z.real, z.imag))


def _levelled(points: Array, root: int) -> Array:
    """Turn the long axis across the screen, with the root on the left, and stretch a shape too round or too thin."""
    points = points - points.mean(axis=0)
    points = points @ np.linalg.svd(points, full_matrices=False)[2].T
    across, down = np.ptp(points, axis=0)
    stretch = np.clip(across / 1.45 / max(down, 1e-9), 0.7, 2)
    return points * (-1 if points[root, 0] > 0 else 1, stretch)


def _clutter(points: Array, ends: Array) -> float:
    """Crossings, nodes that lie on an edge, and how tight the closest pair is."""
    a, b = points[ends[:, 0]], points[ends[:, 1]]
    normal = (b - a)[:, ::-1] * (1, -1)
    side = normal @ points.T - (normal * a).sum(axis=1, keepdims=True)
    straddles = side[:, ends[:, 0]] * side[:, ends[:, 1]] < -1e-9
    grazed = (segment_distances(points, a, b) < 0.25).sum() - 2 * len(ends)
    return float((straddles & straddles.T).sum() / 2 + 2 * grazed - nearest_distances(points).min())
