"""A printable sheet for tracing A* by hand, with its answer key."""

import textwrap
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path
from typing import Any

from matplotlib.axes import Axes
from matplotlib.backends.backend_pdf import PdfPages

from heuristics.analysis.audit import inconsistent_arcs
from heuristics.result import Event
from heuristics.views.figures import Picture, axes, picture
from heuristics.views.graphs import draw_graph
from heuristics.views.style import GREY, INK, styled
from heuristics.views.worksheets.exercise import TracingExercise, tracing_exercise

PAGE = (8.27, 11)  # inches: as wide as A4 and as tall as US Letter, so that it prints on either
COLUMNS = {"step": 0.07, "state taken": 0.15, "g": 0.06, "h": 0.06, "f": 0.06}
COLUMNS["frontier afterwards: state, f, (parent)"] = 0.6
MARKS = {"improve": "*", "reopen": "†"}

RULES = (
    "Run A* from S to T. Arcs go one way and carry their costs; h is written beside each state. "
    "At each step take the waiting state of lowest f = g + h; there are no ties. Stop when you "
    "take T. If you find a cheaper route to a state, it replaces the old one, and the state waits "
    "again even if it has been expanded. You may not need every row."
)
QUESTIONS = [
    "1. Which path does A* return, and at what cost?",
    "2. Which states does it never take from the frontier?",
    "3. Is h consistent? If not, give an arc on which it fails.",
]


@dataclass(repr=False)
class Worksheet:
    """What `worksheet` returns. It shows the students' page; `.key` shows the answers."""

    exercise: TracingExercise
    name: str

    @property
    def key(self) -> Picture:
        """The answer key, as a picture."""
        order = " ".join(step.taken.state for step in self.exercise.steps)
        words = " ".join(self._answers())
        return picture(self._page(key=True), f"Key to sheet {self.name}. Taken: {order}. {words}")

    @styled
    def save(self, path: str | Path) -> None:
        """Write a PDF with the sheet on its first page and the key on its second."""
        path = Path(path).expanduser()
        if path.suffix.lower() != ".pdf":
            raise ValueError(f'A worksheet is a PDF, so name it like "sheet.pdf", not "{path}".')
        if not path.parent.is_dir():
            raise ValueError(f'There is no folder "{path.parent}" to save the worksheet in.')
        with PdfPages(path, metadata={"CreationDate": None}) as pdf:
            for key in (False, True):
                pdf.savefig(self._page(key).figure)

    def _answers(self) -> list[str]:
        route, h, result = self.exercise.route, self.exercise.h, self.exercise.result
        never = sorted(set(h) - {step.taken.state for step in self.exercise.steps})
        drops = inconsistent_arcs(route.network.arcs(), h)
        failures = ", ".join(f"{u}→{v} ({h[u]} > {cost} + {h[v]})" for u, v, cost in drops)
        return [
            f"{' '.join(result.path)}, at cost {result.cost}.",
            f"{', '.join(never)}.",
            f"No: it fails on {failures}." if drops else "Yes: h(n) ≤ c(n, m) + h(m) on every arc.",
        ]

    @styled
    def _page(self, key: bool) -> Axes:
        exercise = self.exercise
        drawing, table = axes(2, size=PAGE)
        page = drawing.figure
        page.set_layout_engine("none")
        drawing.set_position((0.08, 0.575, 0.84, 0.255))
        table.set_position((0.08, 0.215, 0.84, 0.35))

        title = "Trace A* by hand" + (": answer key" if key else "")
        page.text(0.08, 0.93, title, fontsize=17, fontweight="bold")
        page.text(0.92, 0.03, f"Sheet {self.name}", ha="right", color=GREY, fontsize=9)
        page.text(0.08, 0.91, textwrap.fill(RULES, 96), va="top", linespacing=1.4)
        path = exercise.result.path if key else []
        draw_graph(exercise.route, path, h=exercise.h.get, ax=drawing)

        rows = [
            [i, step.taken.state, step.taken.g, step.taken.h, step.taken.f, _listed(step.frontier)]
            for i, step in enumerate(exercise.steps, 1)
        ]
        # The students see the first row as an example, and no clue to how many follow.
        blank = [[i] for i in range(2, len(exercise.h) + 2)]
        _draw_table(table, rows if key else rows[:1] + blank)
        for i, (question, answer) in enumerate(zip(QUESTIONS, self._answers(), strict=True)):
            page.text(0.08, 0.17 - 0.046 * i, question)
            if key:
                page.text(0.102, 0.152 - 0.046 * i, answer, fontweight="bold")
        if key:
            legend = "* a cheaper route found while it waited     † reopened"
            page.text(0.92, 0.199, legend, ha="right", fontsize=9)
        else:
            page.text(0.92, 0.93, "Name: " + "_" * 30, ha="right")
        return drawing

    def __repr__(self) -> str:
        arcs = self.exercise.route.graph.edges(data="weight")
        estimates = ", ".join(f"h({node}) = {h}" for node, h in sorted(self.exercise.h.items()))
        listed = " ".join(sorted(f"{u}{v}{cost}" for u, v, cost in arcs))
        return f"Sheet {self.name}: trace A* from S to T on {listed}, with {estimates}."

    def _repr_mimebundle_(self, **_: object) -> object:
        return picture(self._page(key=False), repr(self))._repr_mimebundle_()


def _listed(frontier: list[Event]) -> str:
    return "   ".join(f"{e.state} {e.f}{MARKS.get(e.kind, '')} ({e.parent})" for e in frontier)


def _draw_table(ax: Axes, rows: list[list[Any]]) -> None:
    edges = [0.0, *accumulate(COLUMNS.values())]
    ax.set(xlim=(-0.002, 1.002), ylim=(len(rows) + 1.02, -0.02))
    ax.set_axis_off()
    ax.hlines(range(len(rows) + 2), 0, 1, GREY, linewidth=0.6)
    ax.vlines(edges, 0, len(rows) + 1, GREY, linewidth=0.6)
    for y, row in enumerate([list(COLUMNS), *rows]):
        weight = "normal" if y else "bold"
        for x, value in zip(edges, row, strict=False):
            ax.text(x + 0.012, y + 0.54, value, va="center", color=INK, size=9.5, weight=weight)


def worksheet(seed: int = 0, reopening: bool = False, states: int = 8) -> Worksheet:
    """A sheet for tracing A* on a graph of 6, 8 or 10 states, with no ties. Print it by `.save`.

    The same arguments give the same sheet. With `reopening`, the heuristic is admissible but
    inconsistent, and A* finds the cheapest path only by reopening a state.

    >>> sheet = worksheet(seed=3, reopening=True)
    >>> sheet.exercise.result.stats.reopened
    1
    """
    exercise = tracing_exercise(seed, reopening, states)
    # The letter lets a teacher tell the two kinds apart without telling the class.
    return Worksheet(exercise, f"{states}{'B' if reopening else 'A'}-{seed}")
