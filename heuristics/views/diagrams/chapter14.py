"""Diagrams for 14. Your own problem. A `level` is one of the notebook's Sokoban problems."""

from collections.abc import Callable, Collection, Sequence
from math import inf
from types import SimpleNamespace
from typing import Any

from heuristics.views.boards import paint
from heuristics.views.figures import Axes, Picture, axes, picture
from heuristics.views.style import BLUE, EXPANDED, FRONTIER, GREY, INK, ORANGE, WALL, styled

MAX_PANELS = 18


def draw_room(
    ax: Axes, level: Any, boxes: Collection[int], keeper: int | None = None, shade: Any = ()
) -> None:
    """Boxes as squares, targets as crosses and the keeper as a disc, with some floor shaded."""
    from matplotlib.patches import Circle, Rectangle

    at = {square: divmod(square, level.width)[::-1] for square in level.floor}
    xs, ys = zip(*at.values(), strict=True)
    columns, rows = range(min(xs) - 1, max(xs) + 2), range(min(ys) - 1, max(ys) + 2)
    ax.add_patch(Rectangle((columns[0] - 0.5, rows[0] - 0.5), len(columns), len(rows), fc=WALL))
    for square, (x, y) in at.items():
        fill = EXPANDED if square in shade else "white"
        ax.add_artist(Rectangle((x - 0.5, y - 0.5), 1, 1, fc=fill, ec="#CCCCCC", lw=0.3))
        if square in boxes:
            ax.add_artist(Rectangle((x - 0.3, y - 0.3), 0.6, 0.6, fc=ORANGE, zorder=2))
        if square == keeper:
            ax.add_artist(Circle((x, y), 0.3, fc=BLUE, zorder=2))
        if square in level.targets:
            for up in (-0.17, 0.17):
                ax.plot([x - 0.17, x + 0.17], [y - up, y + up], color=INK, lw=1, zorder=3)
    ax.set(xlim=(columns[0], columns[-1]), ylim=(rows[-1], rows[0]))
    ax.set_aspect("equal", adjustable="box")
    ax.set_axis_off()


@styled
def draw_marks(room: str) -> Picture:
    """A room just as it is typed, before any code has checked it."""
    lines = [line.rstrip() for line in room.expandtabs().splitlines()]
    rows = [line for line in lines if "#" in line and not any(map(str.isalnum, line))]
    width = 1000  # so that no row runs on into the next
    marks = {width * r + c: mark for r, row in enumerate(rows) for c, mark in enumerate(row)}

    def squares(kinds: str) -> list[int]:
        return [square for square in marks if marks[square] in kinds]

    # Floor has a wall in all four directions. Most of the space outside a room does not.
    walls, steps = set(squares("#")), (-width, -1, 1, width)
    floor = [
        square
        for square in marks.keys() - walls
        if all(any(square + n * step in walls for n in range(100)) for step in steps)
    ]
    ax = axes(size=(4, 2.6))
    if floor:
        level = SimpleNamespace(width=width, floor=floor, targets=squares(".*+"))
        draw_room(ax, level, squares("$*"), next(iter(squares("@+")), None))
    return picture(ax, "\n".join(["The room:", *rows]))


@styled
def draw_numbered(level: Any, state: Any, title: str = "") -> Picture:
    """One state, large enough for each square to show its number."""
    columns = max(p % level.width for p in level.floor) - min(p % level.width for p in level.floor)
    rows = max(level.floor) // level.width - min(level.floor) // level.width
    side = min(0.62, 11 / (max(columns, rows) + 2))  # of a square, in inches
    ax = axes(size=(max(3, side * (columns + 2)), side * (rows + 2) + 0.3))
    paint(level, state, ax, ())
    for square in level.floor:
        y, x = divmod(square, level.width)
        ax.text(x - 0.47, y - 0.47, str(square), va="top", fontsize=13 * side, zorder=4)
    ax.set_title(title)
    where = f"Keeper {state[0]}, boxes {list(state[1])}, targets {list(level.targets)}."
    return picture(ax, f"{title} {where}".strip())


@styled
def draw_pushes(level: Any, steps: Sequence[Any]) -> Picture:
    """The start and the first pushes of a solution, each with the walk that leads to it."""
    ends = [0, *(i for i in range(1, len(steps)) if steps[i][1] != steps[i - 1][1])]
    shown = ends[:MAX_PANELS]
    rows = -(-len(shown) // 6)
    panels = axes(6, rows, size=(10, 1.65 * rows))
    for ax in panels:
        ax.set_axis_off()
    for push, (ax, end) in enumerate(zip(panels, shown, strict=False)):
        paint(level, steps[end], ax, ())
        trail = [keeper for keeper, _ in steps[ends[max(push - 1, 0)] : end + 1]]
        ax.plot([p % level.width for p in trail], [p // level.width for p in trail], BLUE, lw=1.3)
        ax.set_title(f"push {push} of {len(ends) - 1}" if push else "start", fontsize=10)
    return picture(panels, f"The keeper's square, push by push: {[steps[i][0] for i in shown]}.")


@styled
def draw_matching(
    level: Any, state: Any, pushes: Callable[[int, int], float], **ways: Any
) -> Picture:
    """A table of each box's pushes to each target. Each way, a target for every box, is marked."""
    from matplotlib.patches import Rectangle

    boxes, targets = state[1], level.targets
    room, *panels = axes(1 + len(ways), size=(9, 3))
    paint(level, state, room, ())
    size = min(8, 50 / (room.get_xlim()[1] - room.get_xlim()[0]))
    for square in {*boxes, *targets}:
        y, x = divmod(square, level.width)
        room.text(x - 0.47, y - 0.47, str(square), va="top", fontsize=size, zorder=4)
    titles, font_size = [], min(10, 70 / len(boxes))

    def written(cost: float) -> str:
        return "∞" if cost == inf else str(cost)

    for ax, (name, order) in zip(panels, ways.items(), strict=True):
        for y, box in enumerate(boxes):
            for x, target in enumerate(targets):
                fill, cost = FRONTIER if target == order[y] else "white", pushes(box, target)
                ax.add_patch(Rectangle((x - 0.5, y - 0.5), 1, 1, fc=fill, ec=GREY))
                ax.text(x, y, written(cost), ha="center", va="center", fontsize=font_size)
        total = sum(map(pushes, boxes, order))
        titles.append(f"{name.replace('_', ' ')}: {written(total)} pushes")
        ax.set(title=titles[-1], xlabel="target", ylabel="box", aspect="equal")
        ax.set(xlim=(-0.5, len(targets) - 0.5), ylim=(len(boxes) - 0.5, -0.5))
        ax.set_xticks(range(len(targets)), list(map(str, targets)))
        ax.set_yticks(range(len(boxes)), list(map(str, boxes)))
        ax.tick_params(labelsize=font_size)
        ax.tick_params("x", rotation=90 if len(boxes) > 5 else 0)
    return picture(room, f"Boxes on {list(boxes)}; {'; '.join(titles)}.")
