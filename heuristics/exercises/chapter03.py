"""Checks for 3. Consistency and reopening."""

from collections.abc import Callable, Mapping
from typing import Any

import networkx as nx

from heuristics.domains import examples, graph
from heuristics.exercises.answers import (
    check_trace,
    one_number,
    require_admissible,
    route_of,
    typed_route,
)
from heuristics.exercises.checking import Wrong
from heuristics.problem import Heuristic
from heuristics.search.best_first import astar, weighted_astar
from heuristics.support import text
from heuristics.support.messages import brief

ROUTE = route_of("SA2 SB5 AB1 BC2 SC8 CT5", S=(0, 0), A=(0.7, 2), B=(2, 1.4), C=(3, 0), T=(4.5, 0))
ESTIMATES = {"S": 0, "A": 8, "B": 1, "C": 2, "T": 0}


def exercise_1(order: Any) -> str:
    return check_trace(order, ROUTE, ESTIMATES.__getitem__)


def exercise_3(arcs: str, estimates: dict[str, float]) -> str:
    if not isinstance(estimates, Mapping):
        raise Wrong('Give the estimates in the form {"A": 5}.')
    route = typed_route(arcs)
    nodes, values = {str(node): node for node in route.graph}, {}
    for name, value in estimates.items():
        if (key := text.plain(str(name)).strip().upper()) not in nodes:
            raise Wrong(f"There is an estimate for {brief(name)}, but no such node.")
        values[nodes[key]] = one_number(value)

    def h(node: str) -> float:
        return values.get(node, 0)

    require_admissible(route, h)
    found, best = weighted_astar(route, h, 1, reopen=False), astar(route, h)
    if found.cost is None or not best.cost:
        raise Wrong("There must be a path from S to T that costs more than 0.", route)
    if found.cost < 1.9 * best.cost:
        reason = f"Without reopening A* pays {found.cost}, less than 1.9 times {best.cost}."
        raise Wrong(reason, found)
    return f"Without reopening A* pays {found.cost} where {best.cost} would do."


def _zigzag() -> tuple[graph.GraphRoute, Heuristic]:
    """A two-way chain, with its nodes so listed that a few sweeps either way are not enough."""
    G = nx.empty_graph("SBDFHACEGT")
    nx.add_path(G, "SABCDEFGHT", weight=1)
    return graph.route(G, "S", "T"), lambda node: 9 if node == "S" else 0


def exercise_4(repair: Callable[[graph.GraphRoute, Heuristic], Heuristic]) -> str:
    trials = [(ROUTE, ESTIMATES.__getitem__), _zigzag(), *map(examples.martelli, (5, 10))]
    for route, h in trials:
        repaired = repair(route, h)
        require_admissible(route, repaired, consistent=True)
        for node in route.graph:
            if repaired(node) < h(node):
                raise Wrong(f"It lowers h({node}) from {h(node)} to {repaired(node)}.", route)
    before, after = (astar(route, each).stats.expanded for each in (h, repaired))
    return f"On Martelli's graph of size 10, expansions fall from {before} to {after}."
