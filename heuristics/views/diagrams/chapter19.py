"""Diagrams for 19. The rest of the family."""

from collections.abc import Callable
from copy import deepcopy
from itertools import count
from typing import Any
from unittest.mock import patch

from heuristics.problem import Heuristic, Searchable
from heuristics.support.costs import format_cost
from heuristics.views.figures import Picture, axes, picture
from heuristics.views.style import FRONTIER, GREY, styled

Labels = dict[tuple[Any, ...], str]  # a tree: each node's key is its parent's, and one item more


def calls_of(function: Any, run: Callable[[], object]) -> list[list[Any]]:
    """The arguments, and then the result, of each call that `run()` makes of a global function."""
    calls: list[list[Any]] = []

    def recorded(*arguments: Any) -> Any:
        calls.append(call := [deepcopy(a) if isinstance(a, dict) else a for a in arguments])
        call.append(function(*arguments))
        return call[-1]

    with patch.dict(function.__globals__, {function.__name__: recorded}):
        run()
    return calls


def draw_turns(problem: Searchable, h: Heuristic, calls: list[list[Any]]) -> Picture:
    """What RBFS holds the first three times that it turns back or ends, from calls of `descend`."""
    panels: list[tuple[str, Labels, Any]] = []
    waiting: Labels = {}
    entered: Labels = {}
    for number, (*_, states, g, f, limit, (found, value)) in enumerate(calls, 1):
        path = tuple(states)
        entered[path] = f"{path[-1]} {format_cost(f)}\nlimit {format_cost(limit)}"
        waiting[path] = f"{path[-1]}\n{format_cost(value)}"  # as it will be once it is left
        for child, step in [] if found == states else problem.successors(path[-1]):
            if child not in path:
                waiting[*path, child] = f"{child}\n{format_cost(max(f, g + step + h(child)))}"
        if number == len(calls) or calls[number][2][:-1] != states:
            held = [key for key in waiting if key[:-1] == path[: len(key) - 1]]
            labels = {k: (entered if k == path[: len(k)] else waiting)[k] for k in held}
            title = "reaches the goal" if found else f"backs up {format_cost(value)} to {path[-1]}"
            panels.append((f"Call {number} {title}", labels, path))
    return _draw_trees(panels[:3], height=4)


def draw_memory(calls: list[list[Any]]) -> Picture:
    """What SMA* holds before each of its first six expansions, from calls of `expand`."""
    panels = []
    for number, (*_, tree, best, _, _) in enumerate(calls[:6], 1):
        labels = {key: f"{node.path[-1]}\n{format_cost(node.f)}" for key, node in tree.items()}
        panels.append((f"{number}. Expand {tree[best].path[-1]}", labels, best))
    return _draw_trees(panels, height=2.8)


@styled
def _draw_trees(panels: list[tuple[str, Labels, Any]], height: float) -> Picture:
    """Each panel is a title, a tree, and the key of the node to mark."""
    rows = 1 + (len(panels) > 3)
    all_axes = axes(3, rows, size=(10.5, height * rows), sharey=True)
    for ax in all_axes:
        ax.set_axis_off()
    for ax, (title, labels, current) in zip(all_axes, panels, strict=False):
        x: dict[Any, float] = {}
        for depth in sorted({len(key) for key in labels}):
            level = [key for key in labels if len(key) == depth]
            level.sort(key=lambda key: x.get(key[:-1], 0))
            x.update(zip(level, count((1 - len(level)) / 2)))
        for key, label in labels.items():
            box = {"boxstyle": "round", "fc": FRONTIER if key == current else "white", "ec": GREY}
            ax.text(x[key], -len(key), label, ha="center", va="center", bbox=box, fontsize=10)
            if key and key[:-1] in x:
                ax.plot([x[key], x[key[:-1]]], [0.25 - len(key), 0.75 - len(key)], color=GREY)
        ax.update_datalim([(0, -len(key)) for key in x])
        reach = max(1.5, max(x.values()) + 0.5)
        ax.set(title=title, xlim=(-reach, reach), ymargin=0.13)
    words = [f"{title}: {', '.join(labels.values())}." for title, labels, _ in panels]
    return picture(all_axes, "\n".join(w.replace("\n", " ") for w in words) or "Nothing to expand.")
