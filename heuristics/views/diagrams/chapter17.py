"""Diagrams for 17. Heuristics that you do not write."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from heuristics.domains.grid import Grid
from heuristics.views import style
from heuristics.views.figures import Picture, axes, picture
from heuristics.views.grids import draw_grid, mark_ends
from heuristics.views.style import EXPANDED, FRONTIER, GREY, INK, PATH, TILE

STICKERS = {"W": "white", "Y": "#F0E442", "O": style.ORANGE, "R": style.RED, "G": style.GREEN}
STICKERS |= {"B": style.SKY, ".": GREY}


def links(town: Grid, panels: Mapping[str, Sequence[tuple[Any, Any, float]]]) -> Picture:
    """The map once for each title, with straight links between cells, and each link's length."""
    for ax, (title, drawn) in zip(axes(2, size=(9, 2.5)), panels.items(), strict=True):
        draw_grid(town, ax=ax).set_title(f"{title}: {sum(length for *_, length in drawn)}")
        for (r1, c1), (r2, c2), length in drawn:
            ax.plot([c1, c2], [r1, r2], "--" if (r1, c1) == town.starts[0] else "-", color=PATH)
            box = {"boxstyle": "round,pad=0.15", "fc": "white", "ec": PATH}
            ax.text((c1 + c2) / 2, (r1 + r2) / 2, length, ha="center", va="center", bbox=box)
        mark_ends(ax, [town.starts[0][::-1]], [cell[::-1] for cell in town.goals])
    return picture(ax, "; ".join(panel.get_title() for panel in ax.figure.axes) + ".")


def expanded(panels: Mapping[str, tuple[Any, Collection[Any]]]) -> Picture:
    """For each title, a route's map with the expanded cells shaded."""
    for ax, title in zip(axes(len(panels), size=(9, 2.2)), panels, strict=True):
        route, cells = panels[title]
        draw_grid(route, expanded=cells, ax=ax).set_title(f"{title}: {len(set(cells))} cells")
    return picture(ax, "; ".join(panel.get_title() for panel in ax.figure.axes) + ".")


def valtorta() -> Picture:
    """A* stops at m, short of n. The inner search that starts from m' runs over n'."""
    from matplotlib.patches import Circle

    left, right = axes(2, size=(8, 3.2))
    left.add_patch(Circle((-2, 0), 2, fc=EXPANDED, ec=FRONTIER, linewidth=5))
    right.add_patch(Circle((0, 0), 3, fc=EXPANDED, ec=GREY))
    left.text(-2, 0.8, "expanded\nby A*", ha="center")
    right.text(0, 1.4, "expanded by the\ninner search for m", ha="center")
    right.annotate("", (-2.1, -2.1), (0, 0), arrowprops={"arrowstyle": "->", "color": INK})
    right.text(-0.9, -1.6, "h(m) > 3")
    sides = [
        (left, "The real problem", {"s": -2, "m": 0, "n": 2.2}, "7", "3"),
        (right, "The relaxation", {"m′": 0, "n′": 2.2}, "", "≤ 3"),
    ]
    for ax, title, places, before, after in sides:
        ax.plot(list(places.values()), [0] * len(places), color=PATH)
        for name, x in places.items():
            disc = {"boxstyle": "circle", "fc": FRONTIER if name == "m" else "white"}
            ax.text(x, 0, name, size=12, ha="center", va="center", bbox=disc)
        ax.text(-1, -0.55, before, ha="center")
        ax.text(1.1, -0.55, after, ha="center")
        ax.set(xlim=(-4.2, 3.4), ylim=(-3.1, 3.1), aspect="equal", title=title)
        ax.set_axis_off()
    return picture(left, "A* stops at m, short of n. The inner search from m′ covers n′.")


def cubes(nets: Mapping[str, str]) -> Picture:
    """Unfolded cubes, each given as lines of text with a character for a sticker."""
    from matplotlib.patches import Rectangle

    panels = axes(len(nets), size=(2.4 * len(nets), 2.2))
    for ax, (title, net) in zip(panels, nets.items(), strict=True):
        for row, line in enumerate(net.splitlines()):
            for col, mark in enumerate(line):
                if mark != " ":
                    x, y = col + 0.15 * (col // 2), row + 0.15 * (row // 2)  # gaps between faces
                    ax.add_patch(Rectangle((x, y), 1, 1, fc=STICKERS.get(mark, TILE), ec=INK))
                    ax.text(x + 0.5, y + 0.55, mark.strip("."), ha="center", va="center")
        ax.set(xlim=(-0.3, 8.8), ylim=(6.5, -0.2), aspect="equal", title=title)
        ax.set_axis_off()
    return picture(ax, "Unfolded cubes: " + "; ".join(nets) + ".")
