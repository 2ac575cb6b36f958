"""Routes across a grid of cells, with walls and costly ground."""

from heuristics.domains.grid.estimates import manhattan, octile
from heuristics.domains.grid.generators import maze, random_map
from heuristics.domains.grid.grid import Cell, Grid, GridRoute

__all__ = ["Cell", "Grid", "GridRoute", "manhattan", "maze", "octile", "random_map"]
