"""Random grids for experiments. The same seed gives the same grid."""

import random
from numbers import Real

import numpy as np

from heuristics.domains.grid.grid import STRAIGHT, Grid
from heuristics.domains.grid.reading import check_size
from heuristics.support.messages import brief


def random_map(
    rows: int, columns: int, *, walls: float = 0.25, seed: int = 0, diagonal: bool = False
) -> Grid:
    """A grid whose cells are walls with probability `walls`. Top left and bottom right are free.

    >>> random_map(10, 20, walls=0.3, seed=1).shape
    (10, 20)
    """
    check_size(rows, columns)
    if not (isinstance(walls, Real) and 0 <= walls <= 1):
        raise ValueError(f"walls is a probability, from 0 to 1, not {brief(walls)}.")
    # RandomState promises the same numbers in every NumPy version.
    free = np.random.RandomState(seed).random_sample((rows, columns)) >= walls
    free[0, 0] = free[-1, -1] = True
    return Grid(free, diagonal)


def maze(rows: int, columns: int, *, seed: int = 0, diagonal: bool = False) -> Grid:
    """A maze with one route between any two cells. Cells with even row and column are free.

    >>> maze(5, 7)
    Grid of 5 x 7, 4-way, 23 cells free
    """
    check_size(rows, columns)
    rng, free = random.Random(seed), np.zeros((rows, columns), bool)
    free[0, 0] = True
    trail = [(0, 0)]
    while trail:
        row, col = trail[-1]
        around = [(row + 2 * down, col + 2 * right) for down, right, _ in STRAIGHT]
        rooms = [(r, c) for r, c in around if 0 <= r < rows and 0 <= c < columns and not free[r, c]]
        if rooms:
            r, c = rng.choice(rooms)
            free[r, c] = free[(row + r) // 2, (col + c) // 2] = True
            trail.append((r, c))
        else:
            trail.pop()
    return Grid(free, diagonal)
