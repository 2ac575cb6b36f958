"""One look for the whole course. The colours are Okabe and Ito's, safe for colour-blind readers."""

import functools
from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

BLUE, ORANGE, GREEN, PURPLE = "#0072B2", "#E69F00", "#009E73", "#CC79A7"
SKY, RED, GREY, INK = "#56B4E9", "#D55E00", "#767676", "#222222"
PALETTE = [BLUE, ORANGE, GREEN, PURPLE, RED, SKY, GREY, INK]

# What a state is doing in a search, and what a map is made of.
FRONTIER, EXPANDED, PATH, FAULT = "#F5C55C", "#B5DBF3", BLUE, RED
FREE, COSTLY, WALL, TILE = "#FFFFFF", "#A98C5F", "#3A3F47", "#E4E9EF"

# A heuristic keeps its colour through the course. The first word found in a label decides.
HEURISTIC_COLOURS = {
    "breadth": GREY, "no heuristic": GREY, "h = 0": GREY, "uniform": GREY, "dijkstra": GREY,
    "conflict": GREEN, "pattern": PURPLE, "misplaced": ORANGE, "manhattan": BLUE,
    "octile": BLUE, "straight": BLUE, "breakpoint": ORANGE, "cycle": GREEN, "perimeter": PURPLE,
    "landmark": GREEN, "subgoal": PURPLE, "perfect": INK,
}  # fmt: skip

STYLE: dict[Any, Any] = {
    "figure.figsize": (7, 4),
    "figure.dpi": 100,
    "figure.facecolor": "white",
    "figure.constrained_layout.use": True,
    "figure.constrained_layout.h_pad": 0.07,
    "figure.constrained_layout.w_pad": 0.07,
    "axes.facecolor": "white",
    "axes.prop_cycle": f"cycler(color={PALETTE})",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlesize": 11,
    "font.size": 10,
    "legend.frameon": False,
    "lines.linewidth": 2,
    "lines.markersize": 5,
}


def styled(draw: Callable[P, T]) -> Callable[P, T]:
    """Run a drawing function in the course's style, leaving the reader's own settings alone."""

    @functools.wraps(draw)
    def in_style(*args: P.args, **kwargs: P.kwargs) -> T:
        from matplotlib import rc_context

        with rc_context(STYLE):
            return draw(*args, **kwargs)

    return in_style


def colours(labels: list[str]) -> list[str]:
    """A different colour for each label: its heuristic's own, if it names one.

    >>> colours(["mine", "A* with Manhattan"]) == [ORANGE, BLUE]
    True
    """
    chosen: dict[int, str] = {}
    for i, label in enumerate(labels):
        own = next((c for word, c in HEURISTIC_COLOURS.items() if word in label.lower()), None)
        if own and own not in chosen.values():
            chosen[i] = own
    spare = [colour for colour in PALETTE if colour not in chosen.values()] or PALETTE
    rest = [i for i in range(len(labels)) if i not in chosen]
    chosen |= {i: spare[n % len(spare)] for n, i in enumerate(rest)}
    return [chosen[i] for i in range(len(labels))]


def literal(label: object, width: int = 80) -> str:
    """Someone's label as matplotlib text: cut to `width`, and with "$" kept from meaning maths."""
    text = str(label)
    return (text if len(text) <= width else text[: width - 1] + "…").replace("$", r"\$")
