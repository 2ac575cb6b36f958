"""Diagrams for 4. Manhattan distance against misplaced tiles."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import Any

from heuristics.domains.tiles import SlidingPuzzle, steps_between
from heuristics.problem import Heuristic, State
from heuristics.views.boards import paint
from heuristics.views.figures import Axes, axes
from heuristics.views.plots import plot_estimates, plot_lines
from heuristics.views.style import BLUE, FRONTIER, GREY, INK, TILE, literal, styled


@styled
def ways_home(puzzle: SlidingPuzzle) -> Axes:
    """The start with its misplaced tiles marked, and each of those alone with a way to its home."""
    away = [t for t in sorted(puzzle.start)[1:] if puzzle.start.index(t) != puzzle.goal.index(t)]
    columns = max(2, min(len(away) + 1, 6))
    rows = len(away) // columns + 1
    panels = axes(columns, rows, size=(1.5 * columns, 1.75 * rows))
    for ax in panels:
        ax.set_axis_off()
    paint(puzzle, puzzle.start, panels[0], away)
    panels[0].set_title(f"{len(away)} misplaced", fontsize=10)
    for ax, tile in zip(panels[1:], away, strict=False):
        cell, home = puzzle.start.index(tile), puzzle.goal.index(tile)
        _draw_cells(ax, puzzle, {cell: [tile]}, cell)
        (row, col), (home_row, home_col) = (divmod(c, puzzle.shape[1]) for c in (cell, home))
        bend = "angle,angleA=90,angleB=0" if row != home_row and col != home_col else "arc3"
        arrow = {"arrowstyle": "-|>", "color": BLUE, "lw": 2, "connectionstyle": bend, "shrinkA": 9}
        ax.annotate("", (home_col, home_row), (col, row), arrowprops=arrow)
        ax.set_title(f"{steps_between(cell, home, puzzle.shape)} from home", fontsize=10)
    return panels[0]


@styled
def countdown(lines: Mapping[str, Mapping[int, float]]) -> Axes:
    """Estimates along a solution. They all end at 0, so a legend names them."""
    ax = plot_lines(lines, "moves made", "estimate of the moves left", ax=axes(size=(6.5, 3.6)))
    for label in list(ax.texts):
        label.remove()
    ax.legend(ax.lines, map(literal, lines))
    return ax


@styled
def solutions(puzzle: SlidingPuzzle, paths: Mapping[str, Sequence[tuple[int, ...]]]) -> Axes:
    """A row of boards for each game. A state lists the cells of tiles 1, 2, 3 and so on."""
    columns = max(2, *map(len, paths.values()))
    panels = axes(columns, len(paths), size=(1.3 * columns, 1.6 * len(paths)))
    for ax in panels:
        ax.set_axis_off()
    for row, (name, path) in enumerate(paths.items()):
        title = literal(f"{name}: {len(path) - 1} moves")
        panels[row * columns].set_title(" ")  # this keeps room for a heading wider than one board
        panels[row * columns].text(-0.5, -0.7, title, fontsize=11, in_layout=False)
        for step, state in enumerate(path):
            piles = {cell: [t for t, c in enumerate(state, 1) if c == cell] for cell in state}
            moved = [c for c, was in zip(state, path[max(step - 1, 0)], strict=True) if c != was]
            _draw_cells(panels[row * columns + step], puzzle, piles, moved[0] if moved else None)
    return panels[0]


def _draw_cells(ax: Axes, puzzle: SlidingPuzzle, piles: dict[int, list[int]], mark: Any) -> None:
    """A board whose cells may hold several tiles. The cell `mark` is highlighted."""
    from matplotlib.patches import Rectangle

    rows, columns = puzzle.shape
    for cell in range(rows * columns):
        row, col = divmod(cell, columns)
        pile = piles.get(cell, [])
        fill = FRONTIER if cell == mark else TILE if pile else "white"
        ax.add_patch(Rectangle((col - 0.5, row - 0.5), 1, 1, fc=fill, ec=GREY, lw=0.6))
        size = 12 if len(pile) < 2 else 20 / len(pile)
        ax.text(col, row, ",".join(map(str, pile)), ha="center", va="center", fontsize=size)
    ax.set(xlim=(-0.55, columns - 0.45), ylim=(rows - 0.45, -0.55), aspect="equal")


@styled
def counterparts() -> Axes:
    """A real move, and under it the two ways from its first counterpart to a relaxed goal."""
    from matplotlib.patches import Rectangle

    ax = axes(size=(7, 2.9))
    ax.set_axis_off()
    ax.set(xlim=(-2.1, 5.6), ylim=(-1.25, 1.9))
    ax.add_patch(Rectangle((-2.1, -1.25), 7.7, 1.95, color=TILE, alpha=0.6, lw=0))
    ax.text(-2, 1.5, "real problem", va="center", fontweight="bold")
    ax.text(-2, 0, "relaxation", va="center", fontweight="bold")
    at = {"n": (0, 1.5), "m": (2.5, 1.5), "n′": (0, 0), "m′": (2.5, 0), "goal": (5, 0)}
    for name, (x, y) in at.items():
        box = {"boxstyle": "round,pad=0.4", "fc": "white", "ec": INK}
        ax.text(x, y, name, ha="center", va="center", fontsize=11, bbox=box, zorder=4)
    for tail, head, label, place, look in [
        ("n", "m", "c(n, m)", (1.25, 1.68), {}),
        ("n", "n′", "counterpart", (0.55, 0.9), {"ls": ":"}),
        ("m", "m′", "counterpart", (3.05, 0.9), {"ls": ":"}),
        ("n′", "m′", "at most c(n, m)", (1.25, 0.18), {}),
        ("m′", "goal", "h(m)", (3.75, 0.18), {}),
        (
            "n′",
            "goal",
            "h(n), the cheapest way",
            (2.5, -0.9),
            {"connectionstyle": "arc3,rad=0.26"},
        ),
    ]:
        arrow = {"arrowstyle": "-|>", "color": INK, "shrinkA": 13, "shrinkB": 19} | look
        ax.annotate("", at[head], at[tail], arrowprops=arrow)
        ax.text(*place, label, ha="center", va="center")
    return ax


@styled
def by_depth(counts: Mapping[int, int]) -> Axes:
    """A bar for the number of boards at each depth. The last is too low to see, so it is named."""
    ax = axes(size=(6.5, 3))
    ax.bar(list(counts), list(counts.values()), color=GREY)
    last, arrow = max(counts), {"arrowstyle": "-|>", "color": INK}
    ax.annotate(f"{counts[last]:,} boards", (last, 0), (0, 35), textcoords="offset points",
                ha="center", arrowprops=arrow)  # fmt: skip
    ax.set(xlabel="depth (moves needed)", ylabel="boards")
    return ax


@styled
def against_the_truth(heuristics: Mapping[str, Heuristic], h_star: Mapping[State, float]) -> Axes:
    """A panel for each of two heuristics: every estimate by true distance, and their mean."""
    panels = axes(2, size=(9, 4.2), sharey=True)
    for ax, (name, h) in zip(panels, heuristics.items(), strict=True):
        plot_estimates(h, h_star, name, ax=ax)
        estimates = defaultdict(list)
        for state, depth in h_star.items():
            estimates[depth].append(h(state))
        depths = sorted(estimates)
        means = [fmean(estimates[depth]) for depth in depths]
        ax.plot(depths, means, color=INK, linewidth=1.2, label="mean at each depth")
        ax.legend(loc="upper left")
    return panels[0]
