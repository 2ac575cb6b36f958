"""A* on a graph against networkx, with the same heuristic on both sides."""

import math
import random
from functools import partial

import networkx as nx
from harness import Row, agree, timed

from heuristics import astar
from heuristics.domains import graph


def rows():
    rng = random.Random(0)
    G = nx.random_geometric_graph(30_000, 0.011, seed=0)
    at = dict(G.nodes(data="pos"))
    nx.set_edge_attributes(G, {(u, v): math.dist(at[u], at[v]) for u, v in G.edges}, "weight")
    yield from race("30,000-node geometric graph", G, lambda a, b: math.dist(at[a], at[b]))

    def manhattan(a, b):
        return abs(a[0] - b[0]) + abs(a[1] - b[1])

    G = nx.grid_2d_graph(200, 200)
    nx.set_edge_attributes(G, {edge: rng.randint(1, 9) for edge in G.edges}, "weight")
    yield from race("grid graph with costs 1-9", G, manhattan)

    nx.set_edge_attributes(G, 1, "weight")
    G.remove_nodes_from(rng.sample(list(G), len(G) // 5))
    yield from race("grid graph with unit costs and walls", G, manhattan)


def race(name, G, estimate):
    rng, nodes = random.Random(1), sorted(max(nx.connected_components(G), key=len))
    queries = [rng.sample(nodes, 2) for _ in range(20)]

    def solve(route):
        target = route.goal
        return astar(route, lambda node: estimate(node, target)).cost

    preparation, network = timed(lambda: graph.Network(G))
    peer, paths = timed(lambda: [nx.astar_path(G, *query, estimate) for query in queries])
    for how, make_route, target, prepared in (
        ("Network", network.route, 1.25, preparation),
        ("graph.route each time", partial(graph.route, G), None, None),
    ):
        own, costs = timed(lambda make=make_route: [solve(make(*query)) for query in queries])
        job = f"{len(queries)} A* queries on a {name}, {how}"
        agree(job, costs, [nx.path_weight(G, path, "weight") for path in paths])
        yield Row(job, "networkx", peer, own, target, prepared)
