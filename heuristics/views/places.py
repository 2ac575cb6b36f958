"""Where a problem's states lie on its map, and drawing a search there."""

from collections.abc import Collection, Iterable, Sequence
from math import isfinite
from numbers import Integral, Real
from typing import Any

import numpy as np

from heuristics.domains.grid import Grid, GridRoute
from heuristics.problem import State, stated_goals
from heuristics.support.messages import brief
from heuristics.views.figures import Axes, axes
from heuristics.views.grids import draw_grid, mark_ends
from heuristics.views.style import EXPANDED, FRONTIER, GREY, PATH, styled

MAX_CELLS = 1_100_000  # a larger grid would be too much for a page


def has_places(problem: object) -> bool:
    """Can this problem's states be drawn on a map?"""
    return isinstance(problem, GridRoute) or callable(getattr(problem, "position", None))


class Places:
    """`at` holds each state's cell of `grid` or, if that is None, its point (x, y).

    `goals` holds the places of the goals that are known.

    >>> from heuristics import Problem
    >>> walk = Problem(-1, lambda n: n == 1, lambda n: [], position=lambda n: (n, 2))
    >>> places = Places(walk, [0, 1])
    >>> places.grid.shape, places.origin, places.at[1], places.goals
    ((3, 3), (-1, 0), (2, 2), [(2, 2)])
    """

    def __init__(self, problem: Any, states: Iterable[State]) -> None:
        states = [problem.start, *states]
        if isinstance(problem, GridRoute):
            goals, position = problem.goals, tuple
        else:
            goals = [*filter(problem.is_goal, states), *stated_goals(problem)]
            position = problem.position
        self.at = {state: _pair(state, position(state)) for state in [*states, *goals]}
        self.origin = (0, 0)
        self.grid: Grid | None = None
        if all(isinstance(x, Integral) for place in self.at.values() for x in place):
            self._lay_cells(getattr(problem, "grid", None))
        self.start = self.at[problem.start]
        marked = self.grid.goals if self.grid and not isinstance(problem, GridRoute) else ()
        self.goals = list(dict.fromkeys([*marked, *(self.at[goal] for goal in goals)]))

    def _lay_cells(self, ground: object) -> None:
        """Use the problem's grid, with a border if any cell lies outside it. Or use a blank one."""
        costs = ground.costs if isinstance(ground, Grid) else np.ones((1, 1))
        cells = [*self.at.values(), (0, 0), (len(costs) - 1, len(costs[0]) - 1)]
        (top, bottom), (left, right) = (
            (int(min(xs)), int(max(xs))) for xs in zip(*cells, strict=True)
        )
        if (bottom - top + 1) * (right - left + 1) > max(MAX_CELLS, costs.size):
            self.at = {state: (col, -row) for state, (row, col) in self.at.items()}
            return
        border = (-top, bottom + 1 - len(costs)), (-left, right + 1 - len(costs[0]))
        if np.any(border) or not isinstance(ground, Grid):
            ground = Grid(np.pad(costs, border, constant_values=1), wall=np.inf)
        self.origin, self.grid = (top, left), ground
        self.at = {
            state: (int(row - top), int(col - left)) for state, (row, col) in self.at.items()
        }

    def point(self, place: Any) -> Any:
        """A place as (x, y) in a figure."""
        return place[::-1] if self.grid else place

    @styled
    def draw(
        self,
        path: Sequence[State] = (),
        expanded: Collection[State] = (),
        frontier: Collection[State] = (),
        ax: Axes | None = None,
    ) -> Axes:
        """The map, with a path and the states that a search has reached."""
        way, done, waiting = ([self.at[s] for s in states] for states in (path, expanded, frontier))
        if self.grid:
            ax = draw_grid(self.grid, way, expanded=done, frontier=waiting, ax=ax)
            for mark in [text for text in ax.texts if text.get_text() in "SG"]:
                mark.remove()  # the problem's ends need not be the ones that the grid marks
        else:
            ax = ax or axes(size=(5, 4))
            ax.set(aspect="equal", xmargin=0.08, ymargin=0.08)
            ax.set_axis_off()
            ax.update_datalim(list(self.at.values()))
            dot: dict[str, Any] = {"mec": GREY, "mew": 0.3, "ms": 7 if len(self.at) < 400 else 3}
            for points, colour in ((done or way, EXPANDED), (waiting, FRONTIER)):
                ax.plot(*np.reshape(points, (-1, 2)).T, "o", color=colour, **dot)
            ax.plot(*np.reshape(way, (-1, 2)).T, color=PATH, linewidth=2.5)
        mark_ends(ax, [self.point(self.start)], map(self.point, self.goals))
        return ax


def _pair(state: State, position: Any) -> tuple[Any, Any]:
    pair = (position.real, position.imag) if isinstance(position, complex) else position
    pair = tuple(pair) if isinstance(pair, Iterable) else ()
    if len(pair) != 2 or not all(isinstance(x, Real) and isfinite(x) for x in pair):
        raise ValueError(
            f"position({brief(state)}) returned {brief(position)}. It must return two numbers: "
            "a cell (row, col), or a point (x, y) of floats."
        )
    return pair
