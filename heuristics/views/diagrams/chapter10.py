"""Diagrams for 10. Pattern databases."""

from collections.abc import Collection, Mapping, Sequence
from itertools import pairwise
from typing import Any

from heuristics.domains.tiles import SlidingPuzzle, neighbours
from heuristics.views.boards import draw_states
from heuristics.views.figures import Axes
from heuristics.views.style import BLUE, EXPANDED, RED, styled


@styled
def detour(puzzle: SlidingPuzzle) -> Axes:
    """The first two tiles, swapped, must pass each other. One of them leaves the row to do it."""
    first, second, *rest = puzzle.goal
    board = (second, first, *rest[: puzzle.shape[1] - 2])
    titles = ["Manhattan: 1 + 1", "no overlap: 1 + 3"]
    panels = draw_states(puzzle, [board] * 2, titles, [(first, second)] * 2).figure.axes
    over = [(1.5, 0.2), (0.5, 0.2)], [(0.5, 0.8), (1.5, 0.8)]
    around = over[0], [(0.5, 0.8), (0.5, 1.5), (1.5, 1.5), (1.5, 0.8)]
    for ax, routes in zip(panels, (over, around), strict=True):
        for route, colour in zip(routes, (BLUE, RED), strict=True):
            for tail, head in pairwise(route):
                arrow = {"arrowstyle": "-|>", "color": colour, "lw": 2, "shrinkA": 0, "shrinkB": 0}
                ax.annotate("", head, tail, arrowprops=arrow)
        ax.set_ylim(1.7, 0)
    panels[0].figure.set_size_inches(4.4, 1.6)  # type: ignore[union-attr]
    return panels[0]


@styled
def who_pays(puzzle: SlidingPuzzle, views: Mapping[tuple[int, ...], Sequence[Any]]) -> Axes:
    """A solution of five moves as each group sees it, a row to a group."""
    states: list[Any] = []
    titles, marks = [], []
    for group, path in views.items():
        moved = [after[before.index(0)] for before, after in pairwise(path)]
        titles += [f"tiles {group[0]} to {group[-1]}"]
        titles += ["pays 1" if tile in group else "free" for tile in moved]
        states += path
        marks += [group] * len(path)
    return draw_states(puzzle, states, titles, marks)


@styled
def regions(
    puzzle: SlidingPuzzle, patterns: Sequence[Any], titles: Sequence[str], group: Collection[int]
) -> Axes:
    """Patterns, each shaded where the blank can go without moving a tile of the group."""
    from matplotlib.patches import Rectangle

    panels = draw_states(puzzle, patterns, titles, [group] * len(patterns)).figure.axes
    for ax, pattern in zip(panels, patterns, strict=False):
        region = [pattern.index(0)]
        for cell in region:  # the list grows as we go, like a queue
            around = neighbours(cell, puzzle.shape)
            region += [to for to in around if to not in region and pattern[to] not in group]
            row, col = divmod(cell, puzzle.shape[1])
            ax.add_patch(Rectangle((col, row), 1, 1, color=EXPANDED, alpha=0.75, lw=0))
    return panels[0]


@styled
def mirrored(
    puzzle: SlidingPuzzle, boards: Sequence[Any], titles: Sequence[str], marks: Sequence[Any]
) -> Axes:
    """Square boards, each with the diagonal about which it is flipped."""
    panels = draw_states(puzzle, boards, titles, marks).figure.axes
    for ax in panels[: len(boards)]:
        for corner in range(puzzle.shape[0] + 1):  # in dashes that leave the numbers clear
            ends = [corner - 0.28, corner + 0.28]
            ax.plot(ends, ends, color=RED)
    return panels[0]
