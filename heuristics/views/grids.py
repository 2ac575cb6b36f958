"""Drawing a grid, with the cells that a search has reached."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from heuristics.domains.grid import Cell, Grid, GridRoute
from heuristics.support.messages import brief
from heuristics.views.figures import Axes, axes
from heuristics.views.style import COSTLY, EXPANDED, FREE, FRONTIER, INK, PATH, WALL, styled


@styled
def draw_grid(
    place: Grid | GridRoute,
    path: Sequence[Cell] = (),
    *,
    expanded: Iterable[Cell] = (),
    frontier: Iterable[Cell] = (),
    ax: Axes | None = None,
) -> Axes:
    """A grid or a route: walls dark, costly ground brown, expanded blue, frontier dotted amber.

    >>> ax = draw_grid(Grid("..#/...").route((0, 0), (1, 2)), [(0, 0), (1, 0), (1, 1), (1, 2)])
    """
    from matplotlib.colors import to_rgb

    grid = place.grid if isinstance(place, GridRoute) else place
    if not isinstance(grid, Grid):
        raise ValueError(f"draw_grid needs a Grid or a route across one, not {brief(place)}.")
    rows, columns = grid.shape
    scale = min(0.45, 6 / columns, 4.2 / rows)
    ax = ax or axes(size=(max(4.5, columns * scale), rows * scale + 0.1))

    extra = np.where(grid.free, grid.costs - grid.cheapest, 0)
    shade = np.sqrt(extra / (extra.max() or 1))[..., None]
    image = (1 - shade) * to_rgb(FREE) + shade * to_rgb(COSTLY)
    frontier = list(frontier)
    for cells, colour in ((list(expanded), EXPANDED), (frontier, FRONTIER)):
        if cells:
            where = tuple(np.transpose(cells))
            image[where] = to_rgb(colour) * (0.45 + 0.55 * image[where])  # the ground shows through
    image[~grid.free] = to_rgb(WALL)
    ax.imshow(image, interpolation="nearest" if max(rows, columns) < 300 else "antialiased")
    ax.set(xticks=[], yticks=[])
    ax.spines[:].set(visible=True, color="#BBBBBB")

    if max(rows, columns) <= 60:
        ax.hlines(np.arange(0.5, rows - 1), -0.5, columns - 0.5, "#00000018", linewidth=0.5)
        ax.vlines(np.arange(0.5, columns - 1), -0.5, rows - 0.5, "#00000018", linewidth=0.5)
        ax.plot([c for _, c in frontier], [r for r, _ in frontier], ".", color=INK, markersize=2)
    if not grid.unit_cost and max(rows, columns) <= 12:
        for row, col in np.argwhere(grid.free):
            ax.text(col - 0.42, row - 0.42, f"{grid.costs[row, col]:.3g}", va="top", fontsize=8)
    ax.plot([c for _, c in path], [r for r, _ in path], color=PATH, linewidth=2.5)
    if isinstance(place, GridRoute):
        starts, goals = [place.start], place.goals
    else:
        starts, goals = list(grid.starts), list(grid.goals)
    mark_ends(ax, [cell[::-1] for cell in starts], [cell[::-1] for cell in goals])
    return ax


def mark_ends(ax: Axes, starts: Iterable[Any], goals: Iterable[Any]) -> None:
    """Write S and G on discs, at these (x, y) points."""
    disc = {"boxstyle": "circle,pad=0.2", "facecolor": INK, "edgecolor": "white"}
    look: dict[str, Any] = {"color": "white", "fontsize": 8, "fontweight": "bold", "bbox": disc}
    for (x, y), letter in [*((start, "S") for start in starts), *((goal, "G") for goal in goals)]:
        ax.text(x, y, letter, ha="center", va="center", **look)
