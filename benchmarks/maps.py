"""Routes on maps: many queries after preparation, and one query with none."""

import math
import random

import networkx as nx
import numpy as np
import pyastar2d
import rustworkx
import scipy.sparse.csgraph  # noqa: F401  (like the peers, it is imported before any clock starts)
from harness import DATA, Row, agree, timed
from pathfinding.core.grid import Grid as PathfindingGrid
from pathfinding.finder.a_star import AStarFinder
from scipy.spatial import KDTree
from w9_pathfinding.envs import DiagonalMovement
from w9_pathfinding.envs import Grid as W9Grid
from w9_pathfinding.pf import AStar as W9AStar

from heuristics import astar
from heuristics.domains import graph, grid, subgoals

MAPS = ["arena", "den312d", "Berlin_0_256", "brc202d", "ost003d", "maze512-8-0", "random512-25-0"]
TIMED_QUERIES = 200  # spread evenly through a map's scenarios, which run from short to long


def rows():
    yield from moving_ai()
    yield geometric_graph()
    yield from one_query("1000x1000 random grid", open_corners(grid.random_map(1000, 1000).free))
    yield from one_query("511x511 maze", grid.maze(511, 511).free)


def moving_ai():
    if DATA is None:
        print("Skipped the Moving AI maps: HEURISTICS_DATA does not name the reference data.")
        return
    for name in MAPS:
        terrain = grid.Grid.read(DATA / f"movingai/{name}.map")
        preparation, router = timed(lambda terrain=terrain: subgoals.Router(terrain), 1)
        queries, published = scenarios(DATA / f"movingai/{name}.map.scen")
        walked = [length(router.solve(*query).path) for query in queries]
        agree(f"{name}, published lengths", walked, published, tolerance=0.006)
        sample = [queries[i * len(queries) // TIMED_QUERIES] for i in range(TIMED_QUERIES)]
        yield against_w9(name, router, sample, preparation)


def scenarios(path):
    """The (start, goal) pairs of a .scen file, which gives x before y, and their lengths."""
    lines = [line.split() for line in path.read_text().splitlines()[1:] if line.strip()]
    ends = [map(int, line[4:8]) for line in lines]
    return [((y, x), (v, u)) for x, y, u, v in ends], [float(line[8]) for line in lines]


def length(path):
    return sum(map(math.dist, path, path[1:]))


def against_w9(name, router, queries, preparation):
    world = W9Grid(
        np.where(router.grid.free, 1, -1).tolist(),
        diagonal_movement=DiagonalMovement.only_when_no_obstacle,
        diagonal_movement_cost_multiplier=math.sqrt(2),
    )
    finder, flipped = W9AStar(world), [(start[::-1], goal[::-1]) for start, goal in queries]
    peer, theirs = timed(lambda: [finder.find_path(*query) for query in flipped])
    own, ours = timed(lambda: [router.solve(*query).path for query in queries])
    agree(name, map(length, ours), map(length, theirs))
    job = f"{len(queries)} queries on {name}, Router"
    return Row(job, "w9-pathfinding (C++)", peer, own, 2, preparation)


def geometric_graph(size=30_000, degree=8):
    rng = random.Random(0)
    points = [(rng.random(), rng.random()) for _ in range(size)]
    pairs = sorted(KDTree(points).query_pairs(math.sqrt(degree / math.pi / size)))
    edges = [(u, v, math.dist(points[u], points[v])) for u, v in pairs]
    G, R = nx.empty_graph(size), rustworkx.PyGraph()
    G.add_weighted_edges_from(edges)
    R.add_nodes_from(range(size))
    R.add_edges_from(edges)
    connected = sorted(max(nx.connected_components(G), key=len))
    queries = [rng.sample(connected, 2) for _ in range(100)]

    def their_path(source, target):
        goal = points[target]
        return rustworkx.astar_shortest_path(
            R, source, target.__eq__, float, lambda node: math.dist(points[node], goal)
        )

    def our_cost(source, target):
        route = network.route(source, target)
        return astar(route, landmarks(route)).cost

    preparation, (network, landmarks) = timed(
        lambda: (N := graph.Network(G), graph.Landmarks(N)), 1
    )
    peer, theirs = timed(lambda: [their_path(*query) for query in queries])
    own, ours = timed(lambda: [our_cost(*query) for query in queries])
    job = f"{len(queries)} queries on a {size:,}-node geometric graph, Landmarks"
    agree(job, ours, [nx.path_weight(G, list(path), "weight") for path in theirs])
    return Row(job, "rustworkx (Rust)", peer, own, 3, preparation)


def open_corners(free):
    """Clear a patch at each end, so that neither is walled in."""
    free = free.copy()
    free[:5, :5] = free[-5:, -5:] = True
    return free


def one_query(name, free):
    """Corner to corner, 4-way. Every side starts from the same array of free cells."""
    start, goal = (0, 0), (len(free) - 1, len(free[0]) - 1)

    def with_astar():
        route = grid.Grid(free).route(start, goal)
        return astar(route, grid.manhattan(route)).path

    def with_shortest_route():
        return subgoals.shortest_route(grid.Grid(free), start, goal).path

    def with_networkx():
        G = nx.Graph()
        down, right = np.argwhere(free[:-1] & free[1:]), np.argwhere(free[:, :-1] & free[:, 1:])
        G.add_edges_from(((r, c), (r + 1, c)) for r, c in down.tolist())
        G.add_edges_from(((r, c), (r, c + 1)) for r, c in right.tolist())
        return nx.astar_path(G, start, goal, lambda a, b: abs(a[0] - b[0]) + abs(a[1] - b[1]))

    def with_pathfinding():
        world = PathfindingGrid(matrix=free.astype(int).tolist())
        ends = world.node(*start[::-1]), world.node(*goal[::-1])
        return AStarFinder().find_path(*ends, world)[0]

    def with_pyastar2d():
        return pyastar2d.astar_path(np.where(free, 1, np.inf).astype(np.float32), start, goal)

    ours = {"astar": timed(with_astar), "shortest_route": timed(with_shortest_route)}
    for peer, search, repeats, target in (
        ("networkx", with_networkx, 1, 3),
        ("pathfinding", with_pathfinding, 1, 3),
        ("pyastar2d (C++)", with_pyastar2d, 3, None),
    ):
        peer_seconds, their_path = timed(search, repeats)
        for method, (seconds, path) in ours.items():
            job = f"One query on a {name}, set-up included, {method}"
            agree(job, [len(path)], [len(their_path)])
            yield Row(job, peer, peer_seconds, seconds, target)
