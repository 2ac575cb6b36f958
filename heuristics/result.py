"""What a search returns, and what it tells an observer on the way."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import pairwise, starmap
from typing import Any, Literal, NamedTuple

from heuristics.problem import State
from heuristics.support.costs import format_cost
from heuristics.support.messages import counted

# Only a watched function can have "failed": it raised an exception, or its answer was no path.
Status = Literal["solved", "no solution", "limit reached", "failed"]
# What a search chooses by. "depth" is depth-first with no bound, and "" is not known.
Order = Literal["f", "g", "h", "steps", "depth", ""]
Kind = Literal["push", "improve", "reopen", "prune", "expand", "goal", "bound", "cut", "backtrack"]


class Event(NamedTuple):
    """One step of a search. Pass `observer=` a function, and it is called with each.

    A state joins the frontier by "push" (new), "improve" (a cheaper route while it waits) or
    "reopen" (a cheaper route after its expansion), and leaves by "expand" or "goal". "prune" is
    a dead end, or a route over `max_cost`. Deepening searches keep no frontier: "bound" opens a
    pass (`f` is the bound), "cut" is a state above it, and "backtrack" leaves an expanded state.
    In the recording of a plain function, a number that cannot be known is None.

    >>> from heuristics import Problem, uniform_cost
    >>> events = []
    >>> _ = uniform_cost(Problem(0, lambda n: n == 1, lambda n: [(1, 5)]), observer=events.append)
    >>> [(event.kind, event.state, event.g) for event in events]
    [('push', 0, 0), ('expand', 0, 0), ('push', 1, 5), ('goal', 1, 5)]
    """

    kind: Kind
    state: State
    g: Any
    h: Any
    f: Any  # what the search orders by: g + h for A*, h for greedy, steps for breadth-first
    parent: State = None
    tie: Any = 0  # among equal f the lowest leaves first, and among equal ties the oldest


Observer = Callable[[Event], object]


class Pass(NamedTuple):
    """The work that a deepening search did under one bound."""

    bound: float
    expanded: int
    generated: int


@dataclass(slots=True)
class Stats:
    """The work that a search did. In a plain function's, a count that is not known is None."""

    expanded: int = 0  # states asked for their successors, so not the goal
    generated: int = 0  # successors looked at
    reopened: int = 0  # expanded states put back on the frontier
    peak_frontier: int = 0  # most states waiting at once; for a deepening search, the longest path
    passes: list[Pass] = field(default_factory=list, repr=False)


class Drawable:
    """Shows as a picture in a notebook, and as its `repr` everywhere else."""

    def _repr_mimebundle_(self, **_: object) -> object:
        from heuristics.views.display import bundle

        return bundle(self)


class Report(Drawable):
    """A finding. A notebook shows its words as text, above its picture."""

    def _ipython_display_(self) -> None:
        from heuristics.views.display import publish

        publish(self)


@dataclass(repr=False)
class Result(Report):
    """The outcome of a search. Unless it is solved, it is false, with no `cost` and no `path`.

    >>> from heuristics import Problem, uniform_cost
    >>> uniform_cost(Problem(0, lambda n: n == 3, lambda n: [(n + 1, 2)]))
    solved: cost 6 in 3 steps; 3 expanded, 3 generated
    """

    status: Status
    cost: float | None = None
    path: list[State] = field(default_factory=list)
    stats: Stats = field(default_factory=Stats)
    reason: str = ""  # which limit ended the search, and how to raise it
    problem: Any = field(default=None, compare=False)
    order: Order = field(default="f", compare=False)
    ties: str = field(default="", compare=False)  # the name of its rule for ties, if that is known

    def __bool__(self) -> bool:
        return self.status == "solved"

    @property
    def moves(self) -> list[Any]:
        """The path's moves as `problem.move(state, child)` names them, or [] with no `move`."""
        move = getattr(self.problem, "move", None)
        return list(starmap(move, pairwise(self.path))) if callable(move) else []

    def __repr__(self) -> str:
        text: str = self.status
        if self.cost is not None:
            cost = format_cost(self.cost, self._digits())
            text += f": cost {cost} in {counted(len(self.path) - 1, 'step')}"
        if self.stats.expanded is None:
            text += "; work not known"
        else:
            text += f"; {self.stats.expanded:,} expanded, {self.stats.generated:,} generated"
        if self.stats.reopened:
            text += f", {self.stats.reopened:,} reopened"
        return f"{text}. {self.reason}" if self.reason else text

    def _digits(self) -> int:
        return 6
