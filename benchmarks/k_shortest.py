"""The k shortest simple paths and walks across a weighted grid graph, nothing prepared."""

import random
from itertools import islice

import networkx as nx
import numpy as np
import rustworkx
from harness import Row, agree, timed
from scipy.sparse.csgraph import yen

from heuristics import shortest_simple_paths, shortest_walks

PATHS, WALKS = 200, 1000


def grid_graph(rows, columns, directed, seed):
    rng, G = random.Random(seed), nx.grid_2d_graph(rows, columns)
    G = nx.convert_node_labels_to_integers(G.to_directed() if directed else G)
    nx.set_edge_attributes(G, {edge: rng.randint(1, 100) for edge in G.edges}, "weight")
    return G


def first(k, routes, G):
    return list(islice(routes(G, 0, len(G) - 1), k))


def race_simple_paths(job, G):
    matrix = nx.to_scipy_sparse_array(G, dtype=float)
    matrix.indices, matrix.indptr = matrix.indices.astype(np.int32), matrix.indptr.astype(np.int32)
    peer_seconds, (costs, _) = timed(
        lambda: yen(matrix, 0, len(G) - 1, PATHS, return_predecessors=True)
    )
    seconds, ours = timed(
        lambda: [(p.cost, p.path) for p in first(PATHS, shortest_simple_paths, G)]
    )
    agree(job, [cost for cost, _ in ours], costs)
    return peer_seconds, seconds


def race_walks(job, G):
    rust, last = rustworkx.PyDiGraph(), len(G) - 1
    rust.add_nodes_from(range(len(G)))
    rust.add_edges_from(list(G.to_directed().edges(data="weight")))
    peer_seconds, lengths = timed(
        lambda: rustworkx.digraph_k_shortest_path_lengths(rust, 0, WALKS, float, goal=last), 1
    )
    seconds, cost = timed(lambda: first(WALKS, shortest_walks, G)[-1].cost)
    agree(job, [cost], [lengths[last]])
    return peer_seconds, seconds


def rows():
    """The mean over six graphs. A peer gets each in its own form free; we pay to read it."""
    simple = f"{PATHS} shortest simple paths", "scipy yen", race_simple_paths, 20
    walks = f"{WALKS:,}th shortest walk", "rustworkx", race_walks, 50
    for (job, peer, race, target), shape, directed in [
        (simple, (50, 50), False),
        (simple, (45, 55), True),
        (walks, (50, 50), False),
    ]:
        job += f", {shape[0]}x{shape[1]} grid graph" + (", directed" if directed else "")
        graphs = [grid_graph(*shape, directed, seed) for seed in range(100, 106)]
        peer_seconds, seconds = np.mean([race(job, G) for G in graphs], axis=0).tolist()
        yield Row(job, peer, peer_seconds, seconds, target)
