"""Checks for 9. k shortest paths."""

import random
from collections import Counter
from collections.abc import Callable, Iterator
from heapq import heappop, heappush
from itertools import count, islice
from math import inf
from typing import Any

import networkx as nx

from heuristics.domains import graph
from heuristics.domains.graph.k_shortest import shortest_simple_paths, shortest_walks
from heuristics.exercises.answers import one_number, route_of, whole_numbers
from heuristics.exercises.checking import Wrong
from heuristics.problem import Problem, State
from heuristics.search.best_first import astar, distances
from heuristics.search.checks import clean_estimate
from heuristics.support.costs import cheaper, format_costs

Path = tuple[State, ...]


def exercise_1(answer: Any) -> str:
    """The costs of the five cheapest walks."""
    route = route_of("SA1 SB5 AB2 AT7 BT2 TB1")
    given = answer if isinstance(answer, list | tuple) else whole_numbers(answer)
    if len(given) != 5:
        raise Wrong(f"Give five costs, cheapest first, not {len(given)}.")
    truth = shortest_walks(route.graph, "S", "T")
    for place, (cost, walk) in enumerate(zip(map(one_number, given), truth, strict=False), 1):
        if cost < walk.cost:
            raise Wrong(f"Cost number {place} is too low: no walk that cheap is left.", route)
        if cost > walk.cost:
            raise Wrong(
                f"Cost number {place} is too high, so you have missed a walk. Walks of equal cost "
                "count separately, and a walk may go on after it reaches T.",
                route,
            )
    return "Two walks tie, and two of the five pass through T on the way."


def exercise_2(answer: Any) -> str:
    """A graph on which five expansions of each node lose the second simple path."""
    G = graph.from_arcs(answer.upper()) if isinstance(answer, str) else answer
    route = graph.route(G, "S", "T")
    if len(G) > 20:
        raise Wrong(f"Use at most 20 nodes, not {len(G)}.")
    if G.is_multigraph():
        raise Wrong("Use at most one arc from any node to another.")
    truth = list(islice(shortest_simple_paths(G, "S", "T"), 2))
    if len(truth) < 2:
        raise Wrong("There is no second simple path from S to T to lose.", route)
    found = list(islice(_capped_costs(route, 5), 2))
    if len(found) == 2 and not cheaper(truth[1].cost, found[1]):
        raise Wrong(
            "The capped search still finds the second simple path. Some node on it must first be "
            "reached five times, by cheaper paths that lead nowhere.",
            route,
        )
    return f"The capped search loses {truth[1].path}. No fixed cap is safe for simple paths."


def _capped_costs(route: graph.GraphRoute, cap: int) -> Iterator[float]:
    """The faulty search that the exercise is about."""
    h, order, removed = distances(route.goal, route.predecessors), count(), Counter[State]()
    queue: list[tuple[float, float, int, float, Path]] = [(0, 0, next(order), 0, (route.start,))]
    while queue:
        *_, g, path = heappop(queue)
        removed[path[-1]] += 1
        if removed[path[-1]] > cap:
            continue
        if path[-1] == route.goal:
            yield g
        for child, cost in route.successors(path[-1]):
            if child not in path:
                rest = h.get(child, inf)
                heappush(queue, (g + cost + rest, rest, next(order), g + cost, (*path, child)))


def exercise_4(estimate: Callable[[nx.DiGraph, Path, State], float]) -> str:
    """An admissible estimate for finishing a simple path that keeps A* out of the trap."""
    for G, source, target in _test_graphs():
        cheapest: dict[Path, float] = {}  # for each prefix, the cost of its best ending
        for found in islice(shortest_simple_paths(G, source, target), 20):
            for length in range(1, len(path := found.path) + 1):
                rest = nx.path_weight(G, path[length - 1 :], "weight")
                cheapest.setdefault(tuple(path[:length]), rest)
        for prefix, rest in cheapest.items():
            given = clean_estimate(prefix, estimate(G.copy(), prefix, target))
            if cheaper(rest, given):
                high, low = format_costs(given, rest)
                raise Wrong(
                    f"After {prefix} your estimate is {high}, but that path can be finished at "
                    f"{target} for {low}.",
                    graph.route(G, source, target),
                )

    trap = _trap()
    arcs = graph.Network(trap).successors
    second = Problem(
        ("S",),
        lambda path: path[-1] == "T" and path != ("S", "gate", "T"),
        lambda path: [((*path, node), cost) for node, cost in arcs(path[-1]) if node not in path],
    )
    result = astar(second, lambda path: estimate(trap.copy(), path, "T"), max_expansions=10)
    if result.status != "solved":
        raise Wrong(
            "Your estimate passed the tests of admissibility, but after 10 expansions A* is still "
            "in the cluster. What does the path so far rule out?"
        )
    return f"A* gets past the trap in {result.stats.expanded} expansions."


def _trap() -> nx.DiGraph:
    trap = nx.complete_graph(["gate", *range(12)], nx.DiGraph)
    trap.add_edges_from([("S", "gate"), ("gate", "T")])
    nx.set_edge_attributes(trap, 1, "weight")
    trap.add_edge("S", "T", weight=100)
    return trap


def _test_graphs() -> Iterator[tuple[nx.DiGraph, State, State]]:
    """Graphs with a source and a target, smallest first, so that a failure is easy to read."""
    rng = random.Random(9)
    for size in sorted([2, 3, 4, 5, 6] * 40):
        G = nx.empty_graph(size, nx.DiGraph)
        for _ in range(rng.randint(size, 3 * size)):
            cost = rng.choice([0, 0.1, 0.5, 0.7, 1, 1, 2, 3, 9])
            G.add_edge(*rng.choices(range(size), k=2), weight=cost)
        source, target = rng.sample(range(size), 2)
        yield G, source, target
    yield graph.from_arcs(" ".join(f"{n}>{n + 1}:0.01" for n in range(30))), 0, 30
    yield _trap(), "S", "T"
    leaking = _trap()  # it looks like the trap, but this cluster has a way out
    leaking.add_edge(11, "T", weight=1)
    yield leaking, "S", "T"
