"""The picture that a problem, a result or a report shows of itself in a notebook."""

import textwrap
from functools import singledispatch
from itertools import pairwise
from typing import Any

from matplotlib.axes import Axes

from heuristics.analysis.audit import Audit, Inconsistency
from heuristics.analysis.compare import Comparison
from heuristics.analysis.diagnose import Diagnosis
from heuristics.costs import format_costs
from heuristics.domains.graph import GraphRoute, Network
from heuristics.domains.grid import Grid, GridRoute
from heuristics.exercises.checking import Verdict
from heuristics.result import Result
from heuristics.views.boards import draw_states, has_boards
from heuristics.views.figures import axes, picture
from heuristics.views.graphs import draw_graph
from heuristics.views.grids import draw_grid
from heuristics.views.layout import LABELLED, layout
from heuristics.views.style import FAULT, PATH, literal


def bundle(thing: object) -> object:
    """What `_repr_mimebundle_` returns: the thing's text, and its picture if it has one."""
    ax = draw(thing)
    if ax is None:
        return {"text/plain": repr(thing)}
    return picture(ax, repr(thing))._repr_mimebundle_()


@singledispatch
def draw(thing: Any) -> Axes | None:
    """Draw a problem, a result or a report, or return None if it has no picture."""
    if not has_boards(thing):
        return None
    return draw_states(thing, [thing.start, thing.goal], ["start", "goal"])


draw.register(Grid, draw_grid)
draw.register(GridRoute, draw_grid)
draw.register(GraphRoute, draw_graph)
draw.register(Network, draw_graph)
draw.register(Comparison, Comparison.plot)


@draw.register
def _(result: Result) -> Axes | None:
    problem, path = result.problem, result.path
    if isinstance(problem, GridRoute):
        ax = draw_grid(problem, path)
    elif isinstance(problem, GraphRoute):
        ax = draw_graph(problem, path)
    elif has_boards(problem) and path:
        shown = min(len(path), 12)  # of a long path, evenly spaced states
        steps = [i * (len(path) - 1) // max(shown - 1, 1) for i in range(shown)]
        titles = [f"move {step}" if step else "start" for step in steps]
        ax = draw_states(problem, [path[step] for step in steps], titles)
    else:
        return None
    return caption(ax, repr(result))


@draw.register
def _(report: Audit) -> Axes | None:
    problem, example = report.problem, report.counterexample
    if example is None:
        return None
    if isinstance(example, Inconsistency):
        estimates = {example.state: example.h, example.child: example.child_h}
        faulty_arcs = [(example.state, example.child)]
        h, cost, child_h = example.numbers()
        titles = [f"h = {h}", f"step of {cost}: h = {child_h}"]
    else:
        estimates, faulty_arcs = {example.state: example.h}, []
        titles = [f"h = {format_costs(example.h, example.distance)[0]}"]
        titles += [f"move {step}" for step in range(1, len(example.path))]
    path = [] if isinstance(example, Inconsistency) else example.path

    if isinstance(problem, GraphRoute):
        faults = [] if faulty_arcs else [example.state]
        ax = draw_graph(problem, path, h=estimates.get, faults=faults, faulty_arcs=faulty_arcs)
    elif isinstance(problem, GridRoute):
        ax = draw_grid(problem, path)
        rows, columns = zip(*estimates, strict=True)
        ax.plot(columns, rows, "X--", color=FAULT, markersize=11, markeredgecolor="white", zorder=5)
    else:
        ax = draw_states(problem, (path or list(estimates))[:12], titles[:12])
    return caption(ax, repr(report))


@draw.register
def _(report: Diagnosis) -> Axes | None:
    trial = report.counterexample
    if trial is None:
        return None
    route = trial.route()
    G, path = route.graph, report.path or []
    # A state with no arcs would be placed on top of the others, so tiny graphs go in a row.
    row = {name: (x, 0) for x, name in enumerate(trial.out)}
    pos = row if len(G) <= 2 or len(G) > LABELLED else layout(G, route.start)
    left, right = axes(2, size=(8.4, 1.5 if pos is row else 2.7 if len(G) <= 5 else 3.6))
    draw_graph(route, h=trial.h, pos=pos, faulty_arcs=list(pairwise(path)), ax=left)
    draw_graph(route, report.best_path or [], h=trial.h, pos=pos, ax=right)
    left.set_title(literal(f"yours: {' '.join(path) or 'no path'}", 40), color=FAULT)
    best = " ".join(report.best_path or ["None"])
    right.set_title(literal(f"right: {best}", 40), color=PATH)
    return caption(left, repr(report))


@draw.register
def _(verdict: Verdict) -> Axes | None:
    ax = draw(verdict.evidence)
    return ax and caption(ax, repr(verdict))


def caption(ax: Axes, text: str) -> Axes:
    """Write text over a figure, making it taller and, if need be, wider to fit."""
    figure: Any = ax.figure
    width, height = figure.get_size_inches()
    width = max(width, min(6.5, 0.08 * max(map(len, text.splitlines())) + 0.3))
    lines = [part for line in text.splitlines() for part in textwrap.wrap(line, int(width * 12.5))]
    figure.set_size_inches(width, height + 0.2 * len(lines) + 0.1)
    figure.suptitle(literal("\n".join(lines), 1000), fontsize=10)
    return ax
