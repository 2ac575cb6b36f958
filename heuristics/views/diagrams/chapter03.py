"""Diagrams for 3. Consistency and reopening."""

from collections.abc import Mapping, Sequence
from math import sqrt
from typing import Any

from heuristics.domains.graph import GraphRoute
from heuristics.problem import Heuristic
from heuristics.search.best_first import distances, uniform_cost
from heuristics.views.diagrams.chapter02 import bars, crossing
from heuristics.views.figures import Axes, axes
from heuristics.views.graphs import draw_graph
from heuristics.views.style import FAULT, FREE, FRONTIER, GREY, INK, PATH, styled
from heuristics.watching.recording import Recording
from heuristics.watching.timeline import Timeline


@styled
def moments(recording: Recording, steps: Sequence[int]) -> Axes:
    """A search on a graph at several steps, each with its frontier written out below."""
    timeline = Timeline(recording)
    frontiers = list(timeline.frontiers())
    panels = axes(len(steps), size=(2.9 * len(steps), 2.8))
    for ax, step in zip(panels, [min(step, len(frontiers) - 1) for step in steps], strict=True):
        waiting, path = frontiers[step], timeline.route(timeline.steps[step].current)
        states = [timeline.nodes[node].event.state for node in path]
        draw_graph(
            recording.problem, states, expanded=timeline.showing(step), frontier=waiting, ax=ax
        )
        ax.set_title(f"step {step}: {timeline.state_at(step)} is expanded")
        lines = [f"{n} waits: g = {e.g}, f = {e.f}" for n, e in sorted(waiting.items())]
        ax.text(0.5, 0, "\n".join(lines), ha="center", va="top", transform=ax.transAxes)
    return panels[0]


@styled
def triangle(ax: Axes, n: str, m: str, h_n: float, cost: float, h_m: float) -> Axes:
    """An arc from n to m and their estimates, to scale. If h is inconsistent there is a gap."""
    closes = h_n <= cost + h_m
    x = (h_n**2 + cost**2 - h_m**2) / (2 * h_n) if closes else 0.6 * cost  # the law of cosines
    corner = complex(x, sqrt(cost**2 - x**2))
    _side(ax, 0, corner, f"c = {cost}", color=PATH)
    _side(ax, h_n, 0, f"h({n}) = {h_n}", color=GREY, linestyle="--")
    if closes:
        _side(ax, corner, h_n, f"h({m}) = {h_m}", color=GREY, linestyle="--")
    else:
        ax.text(x + h_n / 14, corner.imag, f"h({m}) = {h_m}: too short to reach", color=FAULT)
    for name, point in (n, 0j), (m, corner), ("goal", complex(h_n)):
        box = {"boxstyle": "round,pad=0.3", "facecolor": FREE, "edgecolor": INK}
        ax.text(point.real, point.imag, name, ha="center", va="center", bbox=box)
    ax.set_title(f"{h_n} {'≤' if closes else '>'} {cost} + {h_m}")
    ax.set(xlim=(-0.15 * h_n, 1.1 * h_n), ylim=(-0.12 * h_n, 0.3 * h_n), aspect="equal")
    ax.set_axis_off()
    return ax


def _side(ax: Axes, a: complex, b: complex, label: str, **look: Any) -> None:
    ax.plot([a.real, b.real], [a.imag, b.imag], **look)
    middle, outwards = (a + b) / 2, 1j * (b - a) / abs(b - a)
    ha = "right" if outwards.real < -0.1 else "left" if outwards.real > 0.1 else "center"
    place = (middle.real, middle.imag), (10 * outwards.real, 12 * outwards.imag)
    ax.annotate(label, *place, textcoords="offset points", ha=ha, va="center")


@styled
def too_soon() -> Axes:
    """A state n that was reached by a poor route, while m waits on its cheapest path."""
    notes = {1: "this part costs $g^*(m)$", 3.5: "along this part, $f$ cannot fall"}
    bend = [(2.3, 0.42), (4.3, 0.42), (5, 0), (5.2, 0.6), (5.2, 1.8)]
    ax = crossing(["$s$", "…", "$m$", "…", "…", "$n$"], 2, notes, bend)
    ax.scatter(5, 0, 1100, FRONTIER, edgecolors=INK, zorder=3)
    arrow = {"arrowstyle": "-|>", "color": FAULT, "linewidth": 2, "shrinkA": 17, "shrinkB": 17}
    ax.annotate("", (5, 0), (0, 0), arrowprops=arrow | {"connectionstyle": "arc3,rad=-0.33"})
    ax.text(2.5, 1.5, "a more expensive route to $n$", ha="center", color=FAULT)
    return ax


@styled
def rising(examples: Mapping[str, tuple[GraphRoute, Heuristic]]) -> Axes:
    """For each title, g and h at every state along the route's cheapest path."""
    panels = axes(1, len(examples), size=(7.5, 2.3 * len(examples)))
    for ax, (title, (route, h)) in zip(panels, examples.items(), strict=True):
        g, path = distances(route.start, route.successors), uniform_cost(route).path
        bars({str(n): (g[n], h(n)) for n in path}, g[route.goal], ax).set_title(title)
    return panels[0]


@styled
def tilted(route: GraphRoute, estimates: Mapping[str, Heuristic]) -> Axes:
    """For each title, the graph with its reduced costs. The negative ones are marked."""
    panels = axes(len(estimates), size=(4 * len(estimates), 2.6))
    for ax, (title, h) in zip(panels, estimates.items(), strict=True):
        G = route.graph.copy()
        for n, m, arc in G.edges(data=True):
            arc["weight"] += h(m) - h(n)
        negative = [(n, m) for n, m, cost in G.edges(data="weight") if cost < 0]
        draw_graph(G, h=h, faulty_arcs=negative, ax=ax).set_title(title)
    return panels[0]
