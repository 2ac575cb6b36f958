"""Checks for 2. Why A* is optimal."""

from collections.abc import Callable, Iterable
from math import inf
from typing import Any

from heuristics.domains import examples, graph
from heuristics.exercises.answers import (
    check_expansions,
    check_trace,
    one_number,
    read_nodes,
    route_of,
)
from heuristics.exercises.checking import Wrong
from heuristics.problem import Heuristic, State
from heuristics.search.best_first import distances

TRIALS = [
    ("SA2 AT3", {"S": 5, "A": 3, "T": 0}),
    ("SA2 AT3", {"S": 6, "A": 1, "T": 1}),
    ("SA1 AT1 TS9 TA9", {"S": 3, "A": 2, "T": 0}),
    ("SA1 ST4 AB1", {"S": 5, "A": 9, "B": 9, "T": 0}),
    ("ST4 AT1", {"S": 4, "A": 2, "T": 0}),  # the start does not reach A
]


def exercise_1(order: Any) -> str:
    return check_trace(order, *examples.romania("Lugoj"))


def exercise_3(overestimated: Callable[[graph.GraphRoute, Heuristic], Iterable[State]]) -> str:
    for arcs, estimates in TRIALS:
        route, h = route_of(arcs), estimates.__getitem__
        h_star = dict.fromkeys(route.graph, inf) | distances(route.goal, route.predecessors)
        where = f"With arcs {arcs} and h = {estimates}"
        try:
            given = set(overestimated(route, h) or ())
        except KeyError as missing:
            reason = f"{where} it finds no entry for {missing}. Can every node reach T?"
            raise Wrong(reason, route) from None
        if unknown := given - set(h_star):
            raise Wrong(f"Return only nodes, not {', '.join(sorted(map(str, unknown)))}.")
        for node, true in h_star.items():
            if (node in given) != (h(node) > true):
                verb = "include" if node in given else "leave out"
                raise Wrong(f"{where} you {verb} {node}, whose true distance is {true}.", route)
    return "It is right on one-way arcs and at dead ends."


def exercise_4(city: str, estimate: float) -> str:
    route, h = examples.romania()
    changed, estimate = read_nodes(city, route), one_number(estimate)
    if len(changed) != 1:
        raise Wrong("Name exactly one city.")
    return check_expansions([route], lambda state: estimate if state in changed else h(state), 4)
