"""Checks for 3. Consistency and reopening."""

from collections.abc import Callable, Mapping
from typing import Any

from heuristics.domains import examples, graph
from heuristics.exercises.answers import check_trace, one_number, placed_route
from heuristics.exercises.checking import Wrong, require_admissible
from heuristics.mistakes import brief
from heuristics.problem import Heuristic
from heuristics.search.best_first import astar, weighted_astar

ROUTE = placed_route(
    "SA2 SB5 AB1 BC2 SC8 CT5", S=(0, 0), A=(0.7, 2), B=(2, 1.4), C=(3, 0), T=(4.5, 0)
)
ESTIMATES = {"S": 0, "A": 8, "B": 1, "C": 2, "T": 0}


def exercise_1(order: Any) -> str:
    return check_trace(order, ROUTE, ESTIMATES.__getitem__)


def exercise_3(arcs: str, estimates: dict[str, float]) -> str:
    if not isinstance(arcs, str) or not isinstance(estimates, Mapping):
        raise Wrong('Give the arcs as one string, and the estimates in the form {"A": 5}.')
    route = graph.route(graph.from_arcs(arcs), "S", "T")
    for node in estimates:
        if node not in route.graph:
            raise Wrong(f"There is an estimate for {brief(node)}, but no such node.")

    def h(node: str) -> float:
        return one_number(estimates.get(node, 0))

    require_admissible(route, h)
    found, best = weighted_astar(route, h, 1, reopen=False), astar(route, h)
    if found.cost is None or not best.cost:
        raise Wrong("There must be a path from S to T that costs more than 0.", route)
    if found.cost < 1.9 * best.cost:
        reason = f"Without reopening A* pays {found.cost}, less than 1.9 times {best.cost}."
        raise Wrong(reason, found)
    return f"Without reopening A* pays {found.cost} where {best.cost} would do."


def exercise_4(repair: Callable[[graph.GraphRoute, Heuristic], Heuristic]) -> str:
    for route, h in [(ROUTE, ESTIMATES.__getitem__), examples.martelli(5), examples.martelli(10)]:
        repaired = repair(route, h)
        require_admissible(route, repaired, consistent=True)
        for node in route.graph:
            if repaired(node) < h(node):
                raise Wrong(f"It lowers h({node}) from {h(node)} to {repaired(node)}.", route)
    before, after = (astar(route, each).stats.expanded for each in (h, repaired))
    return f"On Martelli's graph of size 10, expansions fall from {before} to {after}."
