"""Heuristics for a route across a grid."""

from collections.abc import Callable
from math import sqrt

import numpy as np

from heuristics.domains.arguments import require
from heuristics.domains.grid.grid import Cell, GridRoute
from heuristics.domains.purpose import made_for, refuse
from heuristics.problem import Heuristic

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
    return _to_nearest(route, manhattan_to, extra=1)


def octile(route: GridRoute) -> Heuristic:
    """The length of the best 8-way route if there were no walls, times the lowest cell cost.

    >>> from heuristics.domains.grid import Grid
    >>> round(octile(Grid("..../....", diagonal=True).route((0, 0), (1, 3)))((0, 0)), 3)
    3.414
    """
    require(route, GridRoute, "grid.octile")
    return _to_nearest(route, octile_to, extra=sqrt(2) - 1)


def manhattan_to(goal: Cell, price: float) -> Heuristic:
    """The cost of reaching a cell in straight steps, with no walls and one price for every cell."""
    row, col = goal
    return lambda cell: price * (abs(cell[0] - row) + abs(cell[1] - col))


def octile_to(goal: Cell, price: float) -> Heuristic:
    """Like `manhattan_to`, with diagonal steps too."""
    (row, col), extra = goal, sqrt(2) - 1

    def h(cell: Cell) -> float:
        down, across = abs(cell[0] - row), abs(cell[1] - col)
        return price * (down + extra * across if down > across else across + extra * down)

    return h


def _to_nearest(
    route: GridRoute, to: Callable[[Cell, float], Heuristic], extra: float
) -> Heuristic:
    """The lowest of the estimates for each goal. That is consistent, as each of them is.

    A diagonal step is 1 + `extra` long.
    """
    goals, price = route.goals, route.grid.cheapest
    if len(goals) < MANY_GOALS:
        parts = [to(goal, price) for goal in goals]
        h = (lambda cell: min(part(cell) for part in parts)) if parts[1:] else parts[0]
    else:
        rows, columns = np.array(goals).T.copy()

        def h(cell: Cell) -> float:
            down, across = abs(rows - cell[0]), abs(columns - cell[1])
            lengths = np.maximum(down, across) + extra * np.minimum(down, across)
            return price * lengths.min().item()

    def check_moves(other: GridRoute, backwards: bool) -> None:
        if other.grid.cheapest < price:
            refuse(other, f"a grid whose cells cost {price} or more")
        if other.grid.diagonal and to is manhattan_to:
            refuse(other, "a grid with no diagonal moves")

    return made_for(GridRoute, set(goals).__contains__, h, check_moves)
