"""Diagrams for 9. k shortest paths. Each is a tree of walks."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from heuristics.views.figures import Axes, axes
from heuristics.views.style import EXPANDED, FREE, FRONTIER, GREY, TILE, literal, styled


@dataclass
class Box:
    """A node of a drawn tree. `arc` labels the line from its parent, and `note` stands above it."""

    text: str
    fill: str = FREE
    children: list["Box"] = field(default_factory=list)
    arc: str = ""
    note: str = ""


@styled
def draw_tree(roots: Sequence[Box], ax: Axes, down: bool = False) -> Axes:
    """Trees that grow to the right, or down, with one leaf in each row or column."""
    leaves = count()
    centred: dict[str, Any] = {"ha": "center", "va": "center"}
    halo = {"boxstyle": "round,pad=0.1", "facecolor": FREE, "edgecolor": "none"}

    def draw(box: Box, depth: int) -> tuple[float, complex]:
        below = [draw(child, depth + 1) for child in box.children]
        row = (below[0][0] + below[-1][0]) / 2 if below else next(leaves)
        at = complex(row, -depth) if down else complex(depth, -row)
        for child, (_, to) in zip(box.children, below, strict=True):
            ax.plot([at.real, to.real], [at.imag, to.imag], color=GREY, linewidth=1)
            middle = (at + to) / 2
            ax.text(middle.real, middle.imag, child.arc, size=9, bbox=halo, **centred)
        frame = {"boxstyle": "round,pad=0.3", "facecolor": box.fill, "edgecolor": GREY}
        text = ax.text(at.real, at.imag, literal(box.text), bbox=frame, zorder=4, **centred)
        above: dict[str, Any] = {"xycoords": text, "textcoords": "offset points", "ha": "center"}
        ax.annotate(box.note, (0.5, 1), (0, 7), weight="bold", **above)
        ax.update_datalim([(at.real - 0.3, at.imag - 0.3), (at.real + 0.3, at.imag + 0.5)])
        return row, at

    for root in roots:
        draw(root, 0)
    ax.set_axis_off()
    ax.autoscale_view()
    return ax


def draw_fence(problem: Any, h: Callable[[Any], float], p: str, q: str) -> Axes:
    """The tree of walks just before the walk `p` leaves the frontier, with a later walk `q`."""

    def grow(walk: tuple[str, ...], g: float, pushed: bool) -> Box:
        name, f = "".join(walk), g + h(walk)
        removed = pushed and f < f_of_p
        box = Box(f"{name}\nf = {f}", EXPANDED if removed else FRONTIER if pushed else FREE)
        first_of_q = pushed and not removed and q.startswith(name)
        box.note = {p: "P", q: "Q"}.get(name, "Q′" if first_of_q else "")
        for child, step in problem.successors(walk):
            if removed or q.startswith("".join(child)):
                box.children.append(grow(child, g + step, removed))
        return box

    steps = (dict(problem.successors(tuple(p[:i])))[tuple(p[: i + 1])] for i in range(1, len(p)))
    f_of_p = sum(steps) + h(tuple(p))
    return draw_tree([grow(problem.start, 0, True)], axes(size=(7.5, 3.8)))


def draw_extensions(walks: Sequence[tuple[float, Any]], k: int, node: str, step: float) -> Axes:
    """The cheapest walks to one node, of which `k` are kept, each followed by an arc to `node`."""
    rows = []
    for place, (cost, walk) in enumerate(walks):
        name, kept = "".join(walk), place < k
        longer = Box(f"{name}{node} = {cost + step}", FRONTIER if kept else FREE, arc=f"+ {step}")
        longer.note = "pushed" if kept else "Q: never pushed"
        note = "kept" if kept else "Q′: discarded"
        rows.append(Box(f"{name} = {cost}", EXPANDED if kept else FREE, [longer], note=note))
    return draw_tree(rows, axes(size=(5.5, 2.4)))


def draw_families(paths: Sequence[Sequence[str]]) -> Axes:
    """All the simple paths as one tree. The first is blue, and the others branch off it."""
    best = "".join(paths[0])

    def grow(prefix: str) -> Box:
        names = ["".join(path) for path in paths]
        longer = [name[: len(prefix) + 1] for name in names if name.startswith(prefix)]
        children = [grow(name) for name in dict.fromkeys(longer) if name != prefix]
        box = Box(prefix, EXPANDED if best.startswith(prefix) else TILE, children)
        if best.startswith(prefix[:-1]) and not best.startswith(prefix):
            box.note = f"$F_{len(prefix) - 2}$"
        box.note = "$P$" if prefix == best else box.note
        return box

    return draw_tree([grow(best[0])], axes(size=(7, 3.2)))
