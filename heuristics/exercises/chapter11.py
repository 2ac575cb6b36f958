"""Checks for 11. Maps and landmarks."""

import random
import re
from collections.abc import Callable
from functools import partial
from itertools import product
from math import isclose
from numbers import Real
from statistics import fmean
from typing import Any

import numpy as np

from heuristics.domains import graph, grid, subgoals
from heuristics.exercises.answers import forbid, route_of
from heuristics.exercises.checking import Wrong
from heuristics.search.best_first import astar, distances, uniform_cost
from heuristics.support.costs import format_cost
from heuristics.support.text import plain

TOWN = "SA2 AB3 BT2 TL3 LS4 BL4 LB3"
MOST_EXPANSIONS = 45


def _numbers(answer: Any) -> list[float]:
    """The numbers in a list, a dictionary or a string."""
    text = plain(str(np.array(answer, object).tolist()))
    return [float(number) for number in re.findall(r"(?<![\w.])-?\d+(?:\.\d+)?", text)]


def exercise_1(answer: Any) -> str:
    """The estimates at S, A and B from the one landmark L."""
    if isinstance(answer, dict):
        answer = [{str(k).upper(): v for k, v in answer.items()}.get(node) for node in "SAB"]
    given = _numbers(answer)
    if len(given) != 3:
        raise Wrong("Give three numbers: h(S), h(A) and h(B).")
    route = route_of(TOWN)
    h, true = graph.Landmarks(route.graph, nodes=["L"])(route), distances("T", route.predecessors)
    for node, value in zip("SAB", given, strict=True):
        if value > true[node]:
            raise Wrong(
                f"h({node}) = {value:g} overestimates. Is each distance the right way round?"
            )
        if value < h(node):
            raise Wrong(f"h({node}) = {value:g} is too low. Try both differences at {node}.")
        if value > h(node):
            raise Wrong(f"h({node}) = {value:g} is more than either difference at {node} proves.")
    return "Neither difference would have been enough alone."


def exercise_2(answer: Any) -> str:
    """Three landmarks on a cluttered map, judged on 60 routes."""
    numbers = _numbers(answer)
    if len(numbers) != 6 or not all(number.is_integer() for number in numbers):
        raise Wrong("Give three cells, each as (row, col) in whole numbers.")
    level, rng = grid.random_map(24, 40, walls=0.3, seed=6), random.Random(11)
    cells = [(int(row), int(col)) for row, col in zip(numbers[::2], numbers[1::2], strict=True)]
    landmarks = graph.Landmarks(level, nodes=cells)
    free = sorted(distances((0, 0), level.successors))
    for cell in cells:
        if cell not in free:
            raise Wrong(f"No route can reach {cell}, so a landmark there says nothing.")
    routes = [level.route(*rng.sample(free, 2)) for _ in range(60)]
    results = [astar(route, landmarks(route)) for route in routes]
    mean = round(fmean(result.stats.expanded for result in results))
    if mean > MOST_EXPANSIONS:
        worst = max(results, key=lambda result: result.stats.expanded - len(result.path))
        raise Wrong(
            f"A* expands {mean} states on average; the target is {MOST_EXPANSIONS}. It wastes most "
            f"from {worst.path[0]} to {worst.path[-1]}. Is any landmark behind either end?",
            worst,
        )
    return f"A* expands {mean} states on average."


class _WatchedRouter(subgoals.Router):
    """A Router that notes in `used` when its corners or links are asked for."""

    def __init__(self, level: grid.Grid, used: set[str]) -> None:
        self._used = used
        super().__init__(level)

    @property
    def corners(self) -> list[grid.Cell]:
        self._used.add("corners")
        return super().corners

    def links(self, cell: grid.Cell) -> dict[grid.Cell, float]:
        self._used.add("links")
        return super().links(cell)


def exercise_3(answer: Callable[..., Any]) -> str:
    """A search among the corners, tried on every pair of cells of some small maps."""
    tried, used = 0, set[str]()
    for seed, walls in enumerate([0.1, 0.15, 0.2, 0.25, 0.3, 0.35]):
        level = grid.random_map(4, 6, walls=walls, seed=seed)
        router = _WatchedRouter(level, used)
        cells = [(row, col) for row, col in np.argwhere(level.free).tolist()]
        for start, goal in product(cells, repeat=2):
            best = uniform_cost(level.route(start, goal))
            attempt = partial(answer, router, start, goal)
            given = forbid(attempt, subgoals.Router.solve, subgoals.shortest_route)
            given = getattr(given, "cost", given)
            if best.cost is None:
                right, truth = given is None, "there is no route, which should give None"
            else:
                right = isinstance(given, Real) and isclose(given, best.cost)
                truth = f"the shortest route costs {format_cost(best.cost)}"
            if not right:
                raise Wrong(f"From {start} to {goal} it gives {given}, but {truth}.", best)
            tried += 1
    if not used:
        raise Wrong(
            "The costs are right, but it never uses router.links. Search among the corners."
        )
    return f"It is right on all {tried:,} routes tried."
