"""Diagrams for 2. Why A* is optimal."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

import numpy as np

from heuristics.problem import State
from heuristics.views.figures import Axes, axes
from heuristics.views.graphs import draw_graph
from heuristics.views.layout import Point, layout
from heuristics.views.style import EXPANDED, FAULT, FREE, FRONTIER, INK, ORANGE, PATH, TILE, styled
from heuristics.watching.recording import Recording
from heuristics.watching.timeline import Timeline


@styled
def fence(recording: Recording, step: int, path: Sequence[State] = ()) -> Axes:
    """A search on a graph at one step, with a line drawn through the states of the frontier."""
    from scipy.interpolate import RBFInterpolator  # SciPy is slow to load

    status, at = Timeline(recording).showing(step), layout(recording.problem.graph)
    inside, on = ([n for n in status if status[n] == kind] for kind in ("expanded", "frontier"))
    ax = draw_graph(recording.problem, path, expanded=inside, frontier=on)
    # The fence is the zero contour of a smooth surface: -1 at expanded states, 1 at unseen ones.
    low, high = np.min([*at.values()], axis=0) - 1.6, np.max([*at.values()], axis=0) + 1.2
    rim = [(x, y) for x in np.linspace(low[0], high[0], 6) for y in (low[1], high[1])]
    rim += [(x, y) for y in np.linspace(low[1], high[1], 6)[1:-1] for x in (low[0], high[0])]
    level = {n: -1.0 if n in inside else 0 if n in on else 1 for n in at}
    heights = {at[n]: level[n] for n in at} | dict.fromkeys(rim, 1)
    for n, m in recording.problem.graph.edges:  # no road may cross the fence between its ends
        for t in 0.1, 0.3, 0.5, 0.7, 0.9:
            point = tuple((1 - t) * np.array(at[n]) + t * np.array(at[m]))
            heights[point] = (1 - t) * level[n] + t * level[m] or 0.08
    x, y = np.meshgrid(*np.linspace(low, high, 200).T)
    z = RBFInterpolator([*heights], [*heights.values()])(np.c_[x.flat, y.flat]).reshape(x.shape)
    ax.contourf(x, y, z, [z.min(), 0], colors=EXPANDED, alpha=0.3, zorder=0)
    ax.contour(x, y, z, [0], colors=ORANGE, linewidths=2.5, linestyles="dashed", zorder=0)
    return ax


@styled
def crossing(
    names: Sequence[str], first: int, notes: Mapping[float, str], bend: Sequence[Point] = ()
) -> Axes:
    """A path that meets the fence at `first`. Above it, the fence goes on through `bend`."""
    top = bend[-1] if bend else (first, 0.8)
    ax = axes(size=(7.5, 0.8 * top[1] + 1.1))
    line = [(first, -0.45), (first, 0), *bend, top]
    area = [*line, (-0.6, top[1]), (-0.6, -0.45)]
    ax.fill(*zip(*area, strict=True), color=EXPANDED, alpha=0.3, linewidth=0)
    ax.plot(*zip(*line, strict=True), "--", color=ORANGE, linewidth=2.5)
    ax.text(top[0], top[1] + 0.08, "the fence", ha="center")
    for x, name in enumerate(names):
        fill = EXPANDED if x < first else FRONTIER if x == first else FREE
        ax.scatter(x, 0, 1100, fill, edgecolors=INK, zorder=3)
        ax.text(x, 0, name, ha="center", va="center", fontsize=12, zorder=4)
    arrow = {"arrowstyle": "-|>", "color": PATH, "linewidth": 2.5, "shrinkA": 17, "shrinkB": 17}
    for left, right in pairwise(range(len(names))):
        ax.annotate("", (right, 0), (left, 0), arrowprops=arrow)
    for place, note in notes.items():
        ax.text(place, -0.55, note, ha="center", va="top")
    ax.set(xlim=(-0.6, len(names) - 0.4), ylim=(-1.1, top[1] + 0.3))
    ax.set_axis_off()
    return ax


@styled
def bars(rows: Mapping[str, tuple[float, float]], optimum: float, ax: Axes | None = None) -> Axes:
    """For each name, its g and h laid end to end, against a line at the optimal cost."""
    ax = ax or axes(size=(7.5, 0.42 * len(rows) + 0.9))
    longest = max(optimum, *(g + h for g, h in rows.values()))
    for y, (g, h) in enumerate(rows.values()):
        for name, left, width, fill in ("g", 0, g, EXPANDED), ("h", g, h, TILE):
            ax.barh(y, width, 0.7, left, color=fill, edgecolor="white")
            if width > longest / 8:
                ax.text(left + longest / 60, y, f"{name} = {width}", va="center")
        colour = FAULT if g + h > optimum else INK
        ax.text(1.03 * longest, y, f"f = {g + h}", va="center", color=colour)
    ax.axvline(optimum, color=INK, linewidth=1.2)
    ax.set(xlim=(0, 1.2 * longest), ylim=(len(rows) - 0.4, -0.6))
    ax.set_xticks([0, optimum], ["0", f"$C^*$ = {optimum}"])
    ax.set_yticks(range(len(rows)), list(rows))
    return ax
