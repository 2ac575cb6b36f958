"""Diagrams for 5. Counting expansions."""

from collections import Counter
from collections.abc import Mapping, Sequence

from heuristics.domains.grid import Cell, GridRoute
from heuristics.problem import Heuristic, State
from heuristics.views.figures import Axes, axes
from heuristics.views.grids import draw_grid
from heuristics.views.plots import MARKERS, plot_lines
from heuristics.views.style import GREY, INK, ORANGE, SKY, literal, styled
from heuristics.watching.compare import Comparison


@styled
def board_by_board(comparison: Comparison, across: str, up: str) -> Axes:
    """A dot for each problem: one solver's expansions against another's."""
    from matplotlib import colormaps

    ax = axes(size=(6.5, 4))
    work = comparison.values(across), comparison.values(up)
    for i, depth in enumerate(work[0]):
        look = {"color": colormaps["viridis"](0.85 * (1 - i / len(work[0]))), "label": str(depth)}
        ax.loglog(work[0][depth], work[1][depth], MARKERS[i % len(MARKERS)], alpha=0.75, **look)
    ax.legend(title=literal(comparison.group_name), loc="upper left", reverse=True)
    xs, ys = (sum(counts.values(), []) for counts in work)
    for ratio, words in (1, "the same work"), (10, "a tenth"), (100, "a hundredth"):
        end = min(max(xs), max(ys) * ratio)
        ax.plot([3 * ratio, end], [3, end / ratio], "--", color=GREY, linewidth=1)
        gap, side = (-6, "right") if ratio == 1 else (7, "left")
        ax.annotate(words, (end, end / ratio), (gap, -3), textcoords="offset points", ha=side)
    ax.set(xlabel=literal(f"expanded with {across}"), ylabel=literal(f"expanded with {up}"))
    return ax


@styled
def sums_on_a_map(route: GridRoute, total: Mapping[Cell, float], path: Sequence[Cell]) -> Axes:
    """Each cell's g* + h, coloured by how it compares with C*; and the same along one path."""
    left, right = axes(2, size=(9, 4.2), width_ratios=[2, 1])
    best = total[route.goal]
    draw_grid(route, expanded=[cell for cell in total if total[cell] < best], ax=left)
    for (row, col), value in total.items():
        if value == best:
            left.fill_between([col - 0.5, col + 0.5], row - 0.5, row + 0.5, fc=ORANGE, alpha=0.35)
        left.text(col + 0.44, row - 0.42, f"{value:g}", ha="right", va="top", fontsize=9)
    left.plot([col for _, col in path], [row for row, _ in path], ".-", color=INK, linewidth=1)
    left.set_title("g* + h in every cell")
    right.plot([total[cell] for cell in path], "o-", color=INK)
    right.axhline(best, color=GREY, linestyle="--", linewidth=1)
    right.annotate(f"C* = {best:g}", (0, best), (0, 4), textcoords="offset points")
    right.set(xlabel="steps from S", ylabel="g* + h", title="along the black path")
    right.set_ylim(total[route.start] - 1, best + 1)
    right.locator_params(integer=True)
    return left


@styled
def three_kinds(
    g_star: Mapping[State, float], heuristics: Mapping[str, Heuristic], best: float
) -> Axes:
    """Every state at its g* and h, a panel to a heuristic. The line is g* + h = C*."""
    from matplotlib.patches import Patch

    panels = axes(len(heuristics), size=(4.5 * len(heuristics), 4), sharex=True, sharey=True)
    panels = panels if isinstance(panels, list) else [panels]
    kinds = {-1: ("must", SKY), 0: ("may", ORANGE), 1: ("never", "#BBBBBB")}
    for ax, (name, h) in zip(panels, heuristics.items(), strict=True):
        counts = Counter((g, h(state)) for state, g in g_star.items())
        keys = []
        for side, (word, colour) in kinds.items():
            spots = [s for s in counts if (sum(s) > best) - (sum(s) < best) == side]
            sizes = [12 + 0.8 * counts[spot] ** 0.5 for spot in spots]
            ax.scatter([g for g, _ in spots], [y for _, y in spots], sizes, colour, linewidths=0)
            keys.append(Patch(color=colour, label=f"{word}: {sum(counts[s] for s in spots):,}"))
        ax.plot([0, best], [best, 0], "--", color=INK, linewidth=1, zorder=0)
        ax.annotate(f"g* + h = {best:g}", (0, best), (8, 0), textcoords="offset points")
        ax.legend(handles=keys, ncols=3, loc="upper center", bbox_to_anchor=(0.5, -0.17),
                  columnspacing=1, handlelength=1)  # fmt: skip
        ax.set(xlabel="g*, moves from the start", ylabel="estimate h", title=literal(name))
    return panels[0]


@styled
def work_below(curves: Mapping[str, Mapping[int, int]], best: int) -> Axes:
    """The states up to each g* + h. A ring marks each curve's last point before C*."""
    ax = plot_lines(curves, "g* + h", "boards at or below", log=True)
    ax.axvline(best, color=INK, linestyle="--", linewidth=1)
    ax.annotate(f"C* = {best}", (best, 2), (-6, 0), textcoords="offset points", ha="right")
    for curve in curves.values():
        if below := [f for f in curve if f < best]:
            ax.plot(max(below), curve[max(below)], "o", ms=12, mfc="none", mec=INK)
    return ax
