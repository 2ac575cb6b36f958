"""One query on a large grid, with no time to prepare."""

import numpy as np

from heuristics.domains.grid import Cell, Grid, GridRoute, manhattan, octile
from heuristics.result import Result, Stats
from heuristics.search.best_first import astar, uniform_cost
from heuristics.support.messages import brief

MAX_MOVES = 40_000_000  # cells times directions: the most that a sweep can hold in about 1.3 GB
CELLS_PER_EXPANSION = 1000  # so that a failed attempt by A* adds about a tenth to a sweep


def shortest_route(grid: Grid, start: Cell, goal: Cell) -> Result:
    """A cheapest route on a grid that is searched only once, so preparing it would not save time.

    A* gets a few expansions, which is enough for a near goal. After that it is quicker to let
    SciPy search the whole map (a *sweep*). Every cell that it reaches counts as expanded.

    >>> shortest_route(Grid(".#./..."), (0, 0), (0, 2)).path
    [(0, 0), (1, 0), (1, 1), (1, 2), (0, 2)]
    """
    check_grid(grid)
    route = grid.route(start, goal)
    if not route.has_standard_rules():
        return uniform_cost(route)
    h = octile(route) if grid.diagonal else manhattan(route)
    # SciPy adds in floats, which hold whole numbers only up to 2**53.
    too_costly = not grid.unit_cost and grid.costs[grid.free].sum() >= 2**53
    too_large = grid.free.size * (8 if grid.diagonal else 4) > MAX_MOVES
    if too_costly or too_large or len(route.goals) > 1:
        return astar(route, h)
    attempt = astar(route, h, max_expansions=100 + grid.free.size // CELLS_PER_EXPANSION)
    return _sweep(route, attempt.stats) if attempt.status == "limit reached" else attempt


def _sweep(route: GridRoute, stats: Stats) -> Result:
    from scipy.sparse.csgraph import breadth_first_order, dijkstra

    grid = route.grid
    start, goal = (int(np.ravel_multi_index(end, grid.shape)) for end in (route.start, route.goal))
    if grid.unit_cost and not grid.diagonal:
        reached, parents = breadth_first_order(grid.matrix(), start)
    else:
        distance, parents = dijkstra(grid.matrix(), indices=start, return_predecessors=True)
        reached = np.flatnonzero(np.isfinite(distance))
    stats.expanded += len(reached)
    stats.generated += int(np.count_nonzero(np.unpackbits(grid.legal.take(reached))))
    if parents[goal] < 0:
        return Result("no solution", stats=stats, problem=route)

    places, parent, place = [], parents.data, goal
    while place >= 0:
        places.append(place)
        place = parent[place]
    rows, columns = np.unravel_index(np.array(places)[::-1], grid.shape)
    shared = np.arange(max(grid.shape)).astype(object)  # cells share these ints, to save memory
    path = list(zip(shared[rows].tolist(), shared[columns].tolist(), strict=True))
    lengths = np.hypot(np.diff(rows), np.diff(columns)) if grid.diagonal else 1
    cost = float((lengths * grid.costs[rows[1:], columns[1:]]).sum())
    whole = isinstance(grid.cheapest, int) and not grid.diagonal
    return Result("solved", int(cost) if whole else cost, path, stats, problem=route)


def check_grid(grid: Grid) -> None:
    """Raise a ValueError unless this is a Grid.

    >>> check_grid(Grid("..."))
    """
    if not isinstance(grid, Grid):
        raise ValueError(f"Expected a Grid, not {brief(grid)}. Make one with Grid(cells).")
