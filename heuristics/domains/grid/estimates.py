"""Heuristics for a route across a grid."""

from collections.abc import Callable
from math import sqrt

import numpy as np

from heuristics.domains.arguments import require
from heuristics.domains.grid.grid import Cell, GridRoute
from heuristics.domains.purpose import made_for, refuse
from heuristics.problem import Heuristic

Factory = Callable[[GridRoute], Heuristic]

MANY_GOALS = 40  # from here on, NumPy finds the nearest sooner than a loop does


def manhattan(route: GridRoute) -> Heuristic:
    """Rows plus columns to the goal, times the cost of the cheapest cell. For 4-way grids only.

    >>> from heuristics.domains.grid import Grid
    >>> manhattan(Grid("..../....").route((0, 0), (1, 3)))((0, 0))
    4
    """
    require(route, GridRoute, "grid.manhattan")
    if route.grid.diagonal:
        raise ValueError("Manhattan distance overestimates when moves can be diagonal. Use octile.")
    if route.goal is None:
        return _to_nearest(route, manhattan, extra=1)
    (row, col), price = route.goal, route.grid.cheapest

    def h(cell: Cell) -> float:
        return price * (abs(cell[0] - row) + abs(cell[1] - col))

    return _made_for(route, manhattan, h)


def octile(route: GridRoute) -> Heuristic:
    """The length of the best 8-way route if there were no walls, times the lowest cell cost.

    >>> from heuristics.domains.grid import Grid
    >>> round(octile(Grid("..../....", diagonal=True).route((0, 0), (1, 3)))((0, 0)), 3)
    3.414
    """
    require(route, GridRoute, "grid.octile")
    if route.goal is None:
        return _to_nearest(route, octile, extra=sqrt(2) - 1)
    (row, col), price, extra = route.goal, route.grid.cheapest, sqrt(2) - 1

    def h(cell: Cell) -> float:
        down, across = abs(cell[0] - row), abs(cell[1] - col)
        return price * (down + extra * across if down > across else across + extra * down)

    return _made_for(route, octile, h)


def _to_nearest(route: GridRoute, factory: Factory, extra: float) -> Heuristic:
    """The lowest of the estimates for each goal. That is consistent, as each of them is.

    A diagonal step is 1 + `extra` long.
    """
    if len(route.goals) < MANY_GOALS:
        parts = [factory(route.grid.route(route.start, goal)) for goal in route.goals]
        return _made_for(route, factory, lambda cell: min(part(cell) for part in parts))
    (rows, columns), price = np.array(route.goals).T.copy(), route.grid.cheapest

    def h(cell: Cell) -> float:
        down, across = abs(rows - cell[0]), abs(columns - cell[1])
        lengths = np.maximum(down, across) + extra * np.minimum(down, across)
        return price * lengths.min().item()

    return _made_for(route, factory, h)


def _made_for(route: GridRoute, factory: Factory, h: Heuristic) -> Heuristic:
    """Mark `h` as right for these goals, on any grid that offers no cheaper moves."""

    def check_moves(other: GridRoute, backwards: bool) -> None:
        if other.grid.cheapest < route.grid.cheapest:
            refuse(other, f"a grid whose cells cost {route.grid.cheapest} or more")
        if other.grid.diagonal and factory is manhattan:
            refuse(other, "a grid with no diagonal moves")

    return made_for(GridRoute, route.is_goal, h, check_moves)
