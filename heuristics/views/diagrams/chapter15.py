"""Diagrams for 15. Eppstein's algorithm. They draw the lesson's own sidetracks and heaps."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from heuristics.domains.graph import GraphRoute, route
from heuristics.problem import State
from heuristics.support.costs import format_cost
from heuristics.views.diagrams.chapter09 import Box, draw_tree
from heuristics.views.figures import Axes, axes
from heuristics.views.graphs import draw_graph
from heuristics.views.style import EXPANDED, FRONTIER, GREY, TILE, styled


def _label(sidetrack: Any) -> str:
    return f"{sidetrack.tail}{sidetrack.head} +{format_cost(sidetrack.delay)}"


@styled
def draw_delays(
    problem: GraphRoute, h: Mapping[State, float], after: Mapping[State, State]
) -> Axes:
    """A graph with its costs, and again with its delays. The tree is blue in both."""
    delays = route(
        problem.graph, problem.start, problem.goal, lambda n, m, arc: arc["weight"] + h[m] - h[n]
    )
    # One list of nodes in which the only neighbours are tree arcs: None keeps them apart.
    tree = [node for arc in after.items() for node in (*arc, None)]
    left, right = axes(2, size=(10, 3.6))
    draw_graph(problem, tree, h=h.get, ax=left).set_title("costs")
    draw_graph(delays, tree, ax=right).set_title("delays")
    return left


@styled
def draw_menus(menus: Mapping[State, Sequence[Any]], after: Mapping[State, State]) -> Axes:
    """Each node's tree path and menu. The node's own sidetracks are yellow."""
    ax = axes(size=(7.5, 0.45 * len(menus) + 0.5))
    for row, (node, menu) in enumerate(menus.items()):
        path = [node]
        while after[path[-1]] is not None:
            path.append(after[path[-1]])
        ax.text(-2.6, row, str(node), va="center", weight="bold")
        ax.text(-2, row, " → ".join(map(str, path)), va="center")
        for place, sidetrack in enumerate(menu):
            fill = FRONTIER if sidetrack.tail == node else TILE
            frame = {"boxstyle": "round,pad=0.3", "facecolor": fill, "edgecolor": GREY}
            ax.text(place, row, _label(sidetrack), va="center", bbox=frame)
    for x, heading in (-2.8, "node"), (-2, "tree path"), (0, "menu, least delay first"):
        ax.text(x, -0.9, heading, va="center", style="italic")
    ax.set(xlim=(-2.9, max(map(len, menus.values()))), ylim=(len(menus) - 0.5, -1.3))
    ax.set_axis_off()
    return ax


@styled
def draw_insertion(old: Any, new: Any, titles: Sequence[str]) -> Axes:
    """Two heaps. An entry of the second is yellow unless it is the very same object as before."""
    seen: set[int] = set()

    def grow(heap: Any) -> Box:
        fill = TILE if id(heap) in seen or not boxes else FRONTIER
        seen.add(id(heap))
        children = [grow(child) for child in (heap.left, heap.right) if child]
        return Box(_label(heap.top), fill, children)

    boxes: list[Box] = []
    panels = axes(2, size=(8, 2.5))
    for ax, heap, title in zip(panels, (old, new), titles, strict=True):
        boxes.append(grow(heap))
        draw_tree(boxes[-1:], ax, down=True).set_title(title)
    return panels[0]


def draw_search(
    answers: Sequence[tuple[float, Any]],
    successors: Callable[[Any], Iterable[tuple[Any, float]]],
    name: Callable[[Any], str],
    ax: Axes | None = None,
) -> Axes:
    """The sequences that have been removed, numbered in order, and those that wait."""
    turns = list(enumerate((sequence for _, sequence in answers), 1))

    def grow(sequence: Any, cost: float) -> Box:
        parts = name(sequence).split(", ")
        text = ", ".join(parts if len(parts) <= 3 else ["[…", parts[-1]])  # or boxes would overlap
        box = Box(f"{text}\n{format_cost(cost)}", FRONTIER)
        if turn := next((turn for turn in turns if turn[1] == sequence), None):
            turns.remove(turn)  # parallel arcs can make two sequences that look the same
            box.fill, box.text = EXPANDED, f"{box.text} (#{turn[0]})"
            for child, step in successors(sequence):
                box.children.append(grow(child, cost + step))
                box.children[-1].arc = "add" if child.earlier is sequence else "swap"
        return box

    return draw_tree([grow(answers[0][1], answers[0][0])], ax or axes(size=(8, 3.4)))
