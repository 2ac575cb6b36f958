"""Subgoal graphs: a shortest route across a grid needs to turn only at the corners of walls.

Uras, Koenig and Hernández, "Subgoal Graphs for Optimal Pathfinding in Eight-Neighbor Grids", 2013.
"""

from collections.abc import Iterator
from itertools import pairwise
from math import inf, sqrt
from typing import Any

import numpy as np

from heuristics.domains.frozen import Frozen
from heuristics.domains.grid.grid import MOVES, STRAIGHT, Cell, Grid
from heuristics.domains.rules import require_standard_rules
from heuristics.domains.subgoals.contraction import Contraction, Links
from heuristics.domains.subgoals.core import Core
from heuristics.domains.subgoals.sweep import check_grid
from heuristics.result import Result, Stats
from heuristics.support.messages import counted
from heuristics.support.progress import track

MAX_CORNERS, MAX_ARCS = 400_000, 4_000_000  # so that preparing stays under 2 GB
SMALL_CORE = 500  # contracting any further would only make the climbs longer
BIT = {(down, right): 1 << bit for bit, (down, right, _) in enumerate(MOVES)}
QUADRANTS = [(-1, -1), (-1, 1), (1, -1), (1, 1)]


class Router(Frozen):
    """Prepare a grid once, then answer many queries. Its free cells must all cost the same.

    It links the `corners` of the walls, and contracts that graph to a core. A query climbs to the
    core from both ends. It crosses a small core by a table of all its distances, and a large one by
    A* with landmarks. The Result has the path cell by cell, but counts the work among the corners.

    >>> router = Router(Grid(".#./.#./..."))
    >>> router.corners
    [(2, 0), (2, 2)]
    >>> router.solve((0, 0), (0, 2)).path
    [(0, 0), (1, 0), (2, 0), (2, 1), (2, 2), (1, 2), (0, 2)]
    """

    def __init__(self, grid: Grid) -> None:
        from scipy.ndimage import label

        check_grid(grid)
        require_standard_rules(grid, "Router", "Use shortest_route.")
        if (grid.costs[grid.free] != grid.cheapest).any():
            raise ValueError(
                "Router needs all free cells to cost the same, or routes would bend away from "
                "corners too. For cell costs use graph.Landmarks(grid), or shortest_route."
            )
        self.grid, self._width, self._legal = grid, grid.shape[1], grid.legal.tobytes()
        is_corner = _corners(grid.free)
        _check_size(int(is_corner.sum()), MAX_CORNERS, "corners")
        places = np.flatnonzero(is_corner).tolist()  # a place is row * width + col
        self._corners = [divmod(place, self._width) for place in places]
        self._number = {place: i for i, place in enumerate(places)}
        self._region = label(grid.free)[0]  # two straight moves can replace any diagonal one

        # A fan steps into a quadrant, and after each step looks along a row or a column.
        clear = {(r, c): _clearance(grid.free & ~is_corner, r, c) for r, c, _ in STRAIGHT}
        if grid.diagonal:
            fans = [((r, c), look) for r, c in QUADRANTS for look in ((r, 0), (0, c))]
        else:
            fans = [((r, 0), (0, c)) for r, c in QUADRANTS]
        self._fans = [(*self._move(step), *self._move(look), clear[look]) for step, look in fans]

        links, arcs = [], 0
        for corner in track(self._corners, "Linking corners"):
            links.append(self._links_from(corner))
            arcs += len(links[-1])
            _check_size(arcs, MAX_ARCS, "arcs between corners")

        self._contraction = Contraction(links, SMALL_CORE)
        self._core = Core(self._contraction.core, links)

    @property
    def corners(self) -> list[Cell]:
        """The free cells at which a shortest route may have to bend."""
        return self._corners.copy()

    def solve(self, start: Cell, goal: Cell) -> Result:
        """A shortest route, cell by cell.

        >>> Router(Grid(".#.")).solve((0, 0), (0, 2)).status
        'no solution'
        """
        route = self.grid.route(start, goal)
        route.require_one_goal("Router")
        start, goal = ends = [route.start, route.goal]
        if self._region[start] != self._region[goal]:
            return Result("no solution", problem=route)
        if all(self._can_move(*move) for move in pairwise(self._walk(ends))):  # it needs no corner
            short, long = sorted([abs(start[0] - goal[0]), abs(start[1] - goal[1])])
            cost = self.grid.cheapest * (long + (sqrt(2) - 1 if self.grid.diagonal else 1) * short)
            return Result("solved", cost, list(self._walk(ends)), problem=route)

        work = Stats()
        out, came_from = self._contraction.climb(self._links_from(start), work)
        back, leads_to = self._contraction.climb(self._links_from(goal), work)
        meetings = [(out[corner] + back[corner], corner) for corner in out.keys() & back.keys()]
        length, meeting = min(meetings, default=(inf, 0))
        length, corners = self._core.cross(out, back, length, work)
        corners = corners or [meeting]  # the two climbs met below the core
        while corners[0] in came_from:
            corners.insert(0, came_from[corners[0]])
        while corners[-1] in leads_to:
            corners.append(leads_to[corners[-1]])
        turns = [start, *(self._corners[i] for i in self._contraction.unpack(corners)), goal]
        cost = (length if self.grid.diagonal else int(length)) * self.grid.cheapest
        return Result("solved", cost, list(self._walk(turns)), work, problem=route)

    def links(self, cell: Cell) -> dict[Cell, float]:
        """The corners that a cell reaches as if there were no walls, and passing no other corner.

        >>> Router(Grid(".#./.#./...")).links((0, 0))
        {(2, 0): 2}
        """
        found = self._links_from(self.grid.cell(cell))
        return {self._corners[i]: length * self.grid.cheapest for i, length in found.items()}

    def _links_from(self, cell: Cell) -> Links:
        """`links`, with the corners by number."""
        origin, legal, number = cell[0] * self._width + cell[1], self._legal, self._number
        found: Links = {}
        for step, can_step, length, look, can_look, _, clear in self._fans:
            place, steps, reach = origin, 0, inf
            while True:
                if clear[place] < reach:  # look no further than the nearest wall or corner so far
                    reach = clear[place]
                    end = place + reach * look
                    if legal[end] & can_look:  # the next cell is a corner, not a wall
                        found[number[end + look]] = steps * length + reach + 1
                if not legal[place] & can_step:
                    break
                place, steps = place + step, steps + 1
                if place in number:
                    found[number[place]] = steps * length
                    break
        return found

    def _walk(self, turns: list[Cell]) -> Iterator[Cell]:
        """The cells from each turn to the next, ignoring walls."""
        (row, col), diagonal = turns[0], self.grid.diagonal
        yield row, col
        for next_row, next_col in turns:
            down, right = 1 if next_row > row else -1, 1 if next_col > col else -1
            while diagonal and row != next_row and col != next_col:
                row, col = row + down, col + right
                yield row, col
            while row != next_row:
                row += down
                yield row, col
            while col != next_col:
                col += right
                yield row, col

    def _can_move(self, here: Cell, there: Cell) -> int:
        way = there[0] - here[0], there[1] - here[1]
        return self._legal[here[0] * self._width + here[1]] & BIT[way]

    def _move(self, way: Cell) -> tuple[int, int, float]:
        """A move's change of place, its bit among a cell's legal moves, and its length."""
        return way[0] * self._width + way[1], BIT[way], sqrt(2) if all(way) else 1

    def __repr__(self) -> str:
        corners = counted(len(self._corners), "corner")
        return f"Router with {corners}, {len(self._core.nodes):,} of them in the core"


def _corners(free: np.ndarray) -> np.ndarray:
    """The free cells that have a wall as a diagonal neighbour, with both cells between free."""
    corner = np.zeros_like(free)
    for down, right in QUADRANTS:
        cells, marks = free[::down, ::right], corner[::down, ::right]  # mirrored views
        marks[:-1, :-1] |= cells[:-1, :-1] & cells[1:, :-1] & cells[:-1, 1:] & ~cells[1:, 1:]
    return corner


def _clearance(plain: np.ndarray, down: int, right: int) -> Any:
    """For each place, how many plain cells follow it in a straight line."""
    clear = np.zeros(plain.shape, np.int32)
    # Turn the views so that the line runs towards row 0.
    cells, counts = ((a if down else a.T)[:: -(down or right)] for a in (plain, clear))
    for row in range(1, len(cells)):
        counts[row] = (counts[row - 1] + 1) * cells[row - 1]
    return clear.ravel().data


def _check_size(number: int, most: int, things: str) -> None:
    if number > most:
        raise ValueError(
            f"This grid has over {most:,} {things}, too many to prepare. Use shortest_route."
        )
