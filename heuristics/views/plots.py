"""Line plots with their labels on the lines."""

from collections import Counter
from collections.abc import Iterable, Mapping
from math import inf, isfinite
from numbers import Real
from typing import Any

from heuristics.problem import Heuristic, State
from heuristics.search.checks import clean_heuristic
from heuristics.support.costs import cheaper
from heuristics.support.messages import brief
from heuristics.views.figures import Axes, axes
from heuristics.views.style import FAULT, INK, colours, literal, styled
from heuristics.watching.compare import Comparison

MARKERS = "os^Dvp<>"  # so that lines differ by more than colour
AXIS_LABELS = {
    "expanded": "states expanded",
    "generated": "states generated",
    "reopened": "states reopened",
    "peak_frontier": "largest frontier",
    "branching": "effective branching factor",
}


@styled
def plot_lines(
    lines: Mapping[str, Mapping[Any, Any]],
    xlabel: str,
    ylabel: str,
    *,
    log: bool = False,
    ax: Axes | None = None,
) -> Axes:
    """Draw labelled lines, each a dictionary from x to y. A list of y shows its mean and range.

    >>> ax = plot_lines({"squares": {1: 1, 2: 4, 3: [8, 9, 10]}}, "n", "n squared", log=True)
    """
    from matplotlib.ticker import MaxNLocator

    ax = ax or axes()
    ends = []
    for i, (label, colour) in enumerate(zip(lines, colours(list(map(str, lines))), strict=True)):
        points = _samples(label, lines[label])
        xs: list[Any] = [x if isinstance(x, Real) else literal(x) for x in points]
        samples = list(points.values())
        if not xs:
            continue
        means = [sum(ys) / len(ys) for ys in samples]
        marker = MARKERS[i % len(MARKERS)] if len(xs) <= 40 else None
        [line] = ax.plot(xs, means, color=colour, marker=marker)
        low, high = [min(ys) for ys in samples], [max(ys) for ys in samples]
        if low != high and len(xs) == 1:
            ax.vlines(xs, low, high, color=colour, alpha=0.3, linewidth=6)
        elif low != high:
            ax.fill_between(xs, low, high, color=colour, alpha=0.16, linewidth=0)
        ends.append((line.get_xydata()[-1], literal(label, 40), colour))  # type: ignore[index]
    ax.set(xlabel=literal(xlabel), ylabel=literal(ylabel))
    if all(isinstance(x, int) for line in lines.values() for x in line):
        ax.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 4, 5, 10]))
    if log and ax.dataLim.y1 > 0:
        ax.set_yscale("log")
    ax.grid(axis="y", color="#E8E8E8")
    ax.set_axisbelow(True)
    _label_ends(ax, ends)
    return ax


def _samples(label: str, line: Mapping[Any, Any]) -> dict[Any, list[float]]:
    """For each x, the values that can be drawn. None, the cost of an unsolved problem, cannot."""
    if not isinstance(line, Mapping):
        raise ValueError(f"The line {label!r} must be a dictionary from x to y, not {brief(line)}.")
    samples = {}
    for x, given in line.items():
        values = given if isinstance(given, Iterable) else [given]
        if ys := [y for y in values if y is not None and isfinite(y)]:
            samples[x] = ys
    return samples


def _label_ends(ax: Axes, ends: list[tuple[Any, str, str]]) -> None:
    """Write each label beside the end of its line, nudged up where two would overlap."""
    ax.get_xlim(), ax.get_ylim()  # noqa: B018  (asking settles the limits)
    to_points = 72 / ax.figure.dpi
    placed: list[tuple[float, float]] = []
    for end, label, colour in sorted(ends, key=lambda item: item[0][1]):
        x, y = ax.transData.transform(end) * to_points
        clear = max([y] + [other_y + 13 for other_x, other_y in placed if abs(other_x - x) < 60])
        placed.append((x, clear))
        ax.annotate(
            label,
            end,
            (7, clear - y),
            textcoords="offset points",
            color=colour,
            va="center",
            fontweight="bold",
            annotation_clip=False,
        )


def plot_comparison(comparison: Comparison, measure: str, ax: Axes | None = None) -> Axes:
    """Each solver's mean and range of one measure, by group."""
    lines = {solver: comparison.values(solver, measure) for solver in comparison.solvers}
    if not all(isinstance(group, Real) for group in comparison.groups):
        lines = {name: {str(x): y for x, y in line.items()} for name, line in lines.items()}
    ylabel = f"{AXIS_LABELS.get(measure, measure)} (mean and range)"
    log = measure not in ("cost", "branching", "reopened")
    ax = plot_lines(lines, comparison.group_name, ylabel, log=log, ax=ax)
    if sum(len(group) for group in comparison.groups if isinstance(group, str)) > 60:
        ax.tick_params(axis="x", labelrotation=45)
    return ax


@styled
def plot_estimates(
    h: Heuristic, distance: Mapping[State, float], label: str, *, ax: Axes | None = None
) -> Axes:
    """Every state's estimate against its true distance. A larger dot holds more states.

    `distance` is an audit's `.distance`, say. States that cannot reach a goal are left out.

    >>> ax = plot_estimates(lambda n: n // 2, {n: n for n in range(9)}, "half")
    """
    ax = ax or axes(size=(5.5, 4.2))
    clean = clean_heuristic(h)
    counts = Counter((true, clean(state)) for state, true in distance.items() if true < inf)
    if not counts:
        raise ValueError("There is nothing to plot: no state has a path to a goal.")
    most, furthest = max(counts.values()), max(true for true, _ in counts)
    for over, colour, marker in ((False, colours([label])[0], "o"), (True, FAULT, "x")):
        points = [point for point in counts if cheaper(*point) == over]
        sizes = [18 if over else 3 + 60 * (counts[point] / most) ** 0.5 for point in points]
        xs, ys = [x for x, _ in points], [y for _, y in points]
        ax.scatter(xs, ys, sizes, color=colour, marker=marker, linewidths=1.4 * over)
    ax.plot([0, furthest], [0, furthest], "--", color=INK, linewidth=1)
    ax.annotate("h = h*", (furthest, furthest), (-8, 0), textcoords="offset points", ha="right")
    ax.set(xlabel="true distance h*", ylabel="estimate h", title=literal(label))
    return ax
