"""The tree of a deepening search, pass by pass. Lessons 7 and 8 both draw it."""

from collections.abc import Sequence
from typing import Any

from heuristics.problem import State
from heuristics.result import Event
from heuristics.support.costs import format_cost
from heuristics.views.figures import Axes, Picture, axes, picture
from heuristics.views.style import EXPANDED, FAULT, GREY, INK, PATH, literal, styled
from heuristics.watching.recording import Recording

Branch = tuple[State, ...]  # the states from the start to one place in the tree
Visits = dict[Branch, Event]

MAX_PASSES, MAX_VISITS = 4, 24  # more could not be read


@styled
def draw_passes(recording: Recording, *, show_f: bool = False) -> Picture:
    """The first passes side by side. The path that is found in the end is blue in each."""
    passes = _passes(recording.events)
    shown = [(bound, visits) for bound, visits in passes[:MAX_PASSES] if len(visits) <= MAX_VISITS]
    if not shown:
        raise ValueError("This search has no pass that is small enough to draw.")
    leaves = [[b for b in visits if all(b != c[:-1] for c in visits)] for _, visits in shown]
    widths = [len(ends) + 0.8 for ends in leaves]
    depth = max(len(branch) for _, visits in shown for branch in visits)
    size = min(11, max(5, 0.62 * sum(widths))), 0.7 + 0.72 * depth
    ax = axes(len(shown), size=size, width_ratios=widths)
    panels = ax if len(shown) > 1 else [ax]
    words: list[str] = []
    for panel, (bound, visits), ends in zip(panels, shown, leaves, strict=True):
        _draw_tree(panel, visits, ends, recording.result.path, show_f)
        title = f"pass {len(words) + 1}" if bound is None else f"bound {format_cost(bound)}"
        panel.set(title=title, xlim=(-0.9, len(ends) - 0.1), ylim=(depth + 0.7, 0.6))
        panel.set_axis_off()
        cuts = [str(event.state) for event in visits.values() if event.kind == "cut"]
        words.append(f"{title.capitalize()} cuts {', '.join(cuts) or 'nothing'}.")
    return picture(ax, " ".join(words))


def _passes(events: list[Event]) -> list[tuple[Any, Visits]]:
    """Each pass's bound, and what happened at each place in its tree."""
    passes: list[tuple[Any, Visits]] = []
    branch: Branch = ()
    for event in events:
        if event.kind == "bound" or not passes:
            passes.append((event.f if event.kind == "bound" else None, {}))
            branch = ()
        visits = passes[-1][1]
        if event.kind == "backtrack":
            branch = branch[:-1]
        elif event.kind in ("expand", "cut", "goal") and len(visits) <= MAX_VISITS:
            if branch[-1:] != (event.parent,):  # an edited search may jump about
                branch = next((b for b in reversed(visits) if b[-1] == event.parent), ())
            visits[*branch, event.state] = event
            if event.kind == "expand":
                branch += (event.state,)
    return passes


def _draw_tree(
    ax: Axes, visits: Visits, leaves: list[Branch], path: Sequence[State], show_f: bool
) -> None:
    def place(branch: Branch) -> tuple[float, int]:
        below = [x for x, leaf in enumerate(leaves) if leaf[: len(branch)] == branch]
        return (below[0] + below[-1]) / 2, len(branch)

    for branch, event in visits.items():
        (x, y), cut = place(branch), event.kind == "cut"
        if len(branch) > 1:
            colour, width = (PATH, 3) if branch == tuple(path[:y]) else (GREY, 1)
            ax.plot([place(branch[:-1])[0], x], [y - 1, y], color=colour, linewidth=width)
        box = {"boxstyle": "circle", "fc": EXPANDED if event.kind == "expand" else "white"}
        edge = {"ec": FAULT if cut else INK, "lw": 2.6 if event.kind == "goal" else 1}
        ax.text(x, y, literal(event.state, 6), ha="center", va="center", bbox=box | edge)
        label = f"f={format_cost(event.f)}" if show_f and event.f is not None else ""
        if event.kind == "expand":
            ax.annotate(label, (x, y), (12, 2), textcoords="offset points", fontsize=9)
        else:
            label = f"{label}\n{event.kind}".strip()
            ax.text(x, y + 0.27, label, ha="center", va="top", fontsize=9, color=edge["ec"])
