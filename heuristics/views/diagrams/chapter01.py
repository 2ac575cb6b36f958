"""Diagrams for 1. From breadth-first search to A*."""

from heuristics.domains.grid import Grid
from heuristics.search.breadth_first import breadth_first
from heuristics.support.costs import format_cost
from heuristics.views.figures import Axes, axes
from heuristics.views.grids import draw_grid
from heuristics.views.style import FREE, FRONTIER, INK, styled
from heuristics.watching.recording import Recording, record
from heuristics.watching.timeline import Timeline


@styled
def prices(recording: Recording) -> Axes:
    """A search on a grid, with its f written in each expanded cell if there is room."""
    f = {event.state: event.f for event in recording.events if event.kind == "expand"}
    rows, columns = recording.problem.grid.shape
    cell = min(0.5, 7.5 / columns, 6 / rows)  # in inches
    ax = axes(size=(columns * cell + 0.2, rows * cell + 0.2))
    draw_grid(recording.problem, expanded=f, ax=ax)
    for (row, col), value in f.items():
        if cell > 0.2 and value is not None:
            label = format_cost(round(value, 1))
            size = min(9, 70 * cell / len(label))
            ax.text(col, row, label, ha="center", va="center", fontsize=size, zorder=2)
    return ax


@styled
def queues() -> Axes:
    """Breadth-first search's queue on an open grid, turn by turn, with the g of each state."""
    route, turns = Grid(["." * 9] * 9).route((0, 4), (8, 4)), 7
    ax = axes(size=(5.6, 0.42 * turns + 0.5))
    frontiers = Timeline(record(breadth_first, route)).frontiers()
    for turn, frontier in zip(range(turns), frontiers, strict=False):
        waiting = [event.g for event in frontier.values()]
        for place, g in enumerate(waiting):
            fill = FRONTIER if g == waiting[0] else FREE
            box = {"boxstyle": "square,pad=0.35", "facecolor": fill, "edgecolor": INK}
            ax.text(place, turn, f"g={g}", ha="center", va="center", bbox=box)
    ax.set(xlim=(-0.6, len(waiting) - 0.4), ylim=(turns - 0.5, -0.5))
    ax.set_yticks(range(turns), [f"turn {turn + 1}" for turn in range(turns)])
    ax.set_xticks([0, len(waiting) - 1], ["oldest", "newest"])
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    return ax
