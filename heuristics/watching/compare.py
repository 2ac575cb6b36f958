"""Run the same problems through several solvers, and tabulate the work."""

import inspect
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cache, partial
from statistics import fmean
from typing import Any, NamedTuple

from heuristics.problem import Heuristic, zero
from heuristics.result import Drawable, Result
from heuristics.search.checks import build_heuristic, clean_limit
from heuristics.support.costs import HUGE, LARGE, cheaper, digits_needed
from heuristics.support.messages import brief
from heuristics.support.progress import track
from heuristics.support.table import Table
from heuristics.watching.solvers import MAX_EXPANSIONS, run_solver, timed

Solver = Callable[..., Any]
MEASURES = ("expanded", "generated", "reopened", "peak_frontier", "cost", "seconds", "branching")
DIGITS = {"branching": 2, "cost": 2, "seconds": 4}  # after the point, at least; counts get none
MOST_ROWS, MOST_DEPTHS = 12, 40  # whole costs are often depths, which deserve a row each
EXAMPLE = "Write a solver like `lambda p: astar(p, tiles.manhattan(p))`, or pass h=tiles.manhattan."


def effective_branching_factor(generated: float, depth: int) -> float:
    """The b for which a uniform tree of this depth has as many nodes: b + b^2 + ... + b^depth.

    >>> round(effective_branching_factor(2 + 4 + 8, depth=3), 6)
    2.0
    """
    if not (depth >= 1 and generated >= 1):
        raise ValueError(
            "A branching factor needs at least one state generated and a depth of at least 1, "
            f"not {generated} and {depth}."
        )
    low, high = 0.0, max(1.0, generated ** (1 / depth))
    for _ in range(50):
        b = (low + high) / 2
        nodes = depth if b == 1 else b * (b**depth - 1) / (b - 1)
        low, high = (b, high) if nodes < generated else (low, b)
    return high


class Trial(NamedTuple):
    """One solver on one problem."""

    group: Hashable
    solver: str
    result: Result
    timer: Callable[[], float | None]  # runs it again, if anyone asks for its seconds
    shortfall: str  # "limit reached", or against the other solvers "not cheapest" or "missed"

    def measure(self, name: str) -> float | None:
        """One of MEASURES, or None where this trial has no such value."""
        if name not in MEASURES:
            raise ValueError(f"There is no measure {name!r}. Choose from {', '.join(MEASURES)}.")
        stats, depth = self.result.stats, len(self.result.path) - 1
        if name == "branching":
            known = depth > 0 and stats.generated  # a reader's own search may not count
            return effective_branching_factor(stats.generated, depth) if known else None
        if name in ("reopened", "peak_frontier") and not self.result.order:
            return None  # these cannot be seen from outside a plain function
        if name == "seconds":
            return self.timer()
        return self.result.cost if name == "cost" else getattr(stats, name)


@dataclass(repr=False)
class Comparison(Drawable):
    """What `compare` measured. It displays as its plot; `table()` gives the numbers."""

    trials: list[Trial]
    solvers: list[str]
    groups: list[Hashable]
    group_name: str

    def values(self, solver: str, measure: str = "expanded") -> dict[Hashable, list[float]]:
        """For each group, one solver's measurements, unless it has only some of them."""
        if solver not in self.solvers:
            raise ValueError(f"There is no solver {solver!r}. Choose from {self.solvers}.")
        values, uneven = defaultdict(list), set()
        for trial in (trial for trial in self.trials if trial.solver == solver):
            if (value := trial.measure(measure)) is not None:
                values[trial.group].append(value)
            elif trial.shortfall or trial.result.stats.expanded is None:
                uneven.add(trial.group)  # the rest would be the easy problems only
        whole = values.keys() - uneven
        return {group: values[group] for group in self.groups if group in whole}

    def means(self, solver: str, measure: str = "expanded") -> dict[Hashable, float]:
        """For each group, the mean of one solver's measurements."""
        return {group: _mean(values) for group, values in self.values(solver, measure).items()}

    def table(self, *measures: str) -> Table:
        """Means by group and solver: by default, expansions and the effective branching factor."""
        measures = measures or ("expanded", "branching")
        faults = defaultdict(list)
        for trial in self.trials:
            if trial.shortfall:
                faults[trial.group, trial.solver].append(trial.shortfall)
            if trial.result.stats.expanded is None:
                faults[trial.group, trial.solver].append("with work not known")
        header, columns = [self.group_name], []
        for measure in measures:
            digits = DIGITS.get(measure, 0)
            if measure == "cost":
                costs = [c for solver in self.solvers for c in self.means(solver, "cost").values()]
                digits = digits_needed([0, *costs], digits, _fixed)
            for solver in self.solvers:
                means, column = self.means(solver, measure), []
                for group in self.groups:
                    text = _fixed(means[group], digits) if group in means else "-"
                    notes = faults[group, solver] if measure == measures[0] else []
                    marks = [f" ({notes.count(note)} {note})" for note in sorted(set(notes))]
                    column.append(text + "".join(marks))
                label = "b*" if measure == "branching" else measure
                header.append(f"{solver}: {label}" if len(measures) > 1 else solver)
                columns.append(column)
        return Table(header, zip(self.groups, *columns, strict=True))

    def plot(self, measure: str = "expanded", ax: Any = None) -> Any:
        """Draw each solver's mean and range by group, on a log axis. Returns the axes."""
        from heuristics.views.plots import plot_comparison

        return plot_comparison(self, measure, ax)

    def __repr__(self) -> str:
        return repr(self.table())


def compare(
    problems: Iterable[Any] | Mapping[Hashable, Iterable[Any]],
    solvers: Mapping[str, Solver] | Iterable[Solver] | Solver,
    *,
    group_name: str | None = None,
    h: Callable[[Any], Heuristic] | None = None,
    max_expansions: int | None = MAX_EXPANSIONS,
) -> Comparison:
    """Run every solver on every problem. A solver returns a Result, or a list of states or None.

    A solver that needs a second argument, or has one called `h`, gets `h(problem)`, as in
    `h=tiles.manhattan`. Of an anytime search's results, the last one counts. Your own search is
    stopped after `max_expansions`; ours keep their own limits.

    Problems are grouped by the lowest cost that any solver found, in ranges if there are many
    costs. To group them otherwise, pass a dictionary from a label to its problems. `group_name`
    heads that column or axis.

    >>> from heuristics import astar, breadth_first
    >>> from heuristics.domains import tiles
    >>> puzzles = [tiles.SlidingPuzzle("123405786"), tiles.SlidingPuzzle("023145786")]
    >>> solvers = {"blind": breadth_first, "A*": lambda p: astar(p, tiles.manhattan(p))}
    >>> compare(puzzles, solvers).table("expanded")
    lowest cost  blind  A*
              2     10   2
              4     26   4
    """
    solvers = _named(solvers)
    most = clean_limit("max_expansions", max_expansions)
    calls = {name: _call_of(name, solver, h is not None) for name, solver in solvers.items()}
    labelled = isinstance(problems, Mapping)
    groups = problems if isinstance(problems, Mapping) else {None: problems}
    jobs = [(label, problem) for label, group in groups.items() for problem in _listed(group)]
    if not jobs or not solvers:
        raise ValueError("compare needs at least one problem and one solver.")

    trials = []
    for label, problem in track(jobs, "Problems solved"):
        estimate = build_heuristic("h", h, problem) if h else None
        ready = {name: partial(call, estimate) for name, call in calls.items()}
        results = {name: run_solver(solve, problem, most) for name, solve in ready.items()}
        best = min((r.cost for r in results.values() if r.cost is not None), default=None)
        if not labelled:
            label = "unsolved" if best is None else _group_label(best)
        for name, result in results.items():
            if result.status == "failed":
                raise ValueError(f"The solver {name!r} gave no path. {result.reason}")
            timer = cache(partial(timed, ready[name], problem, result))
            trials.append(Trial(label, name, result, timer, _shortfall(result, best)))
    labels: list[Any] = list(dict.fromkeys(trial.group for trial in trials))
    if not labelled:
        labels.sort(key=lambda cost: (cost == "unsolved", cost))
        spans = _spans([cost for cost in labels if cost != "unsolved"])
        trials = [trial._replace(group=spans.get(trial.group, trial.group)) for trial in trials]
        labels = list(dict.fromkeys(spans.get(label, label) for label in labels))
    name = group_name or ("group" if labelled else "lowest cost")
    return Comparison(trials, list(solvers), labels, name)


def _fixed(value: float, digits: int) -> str:
    return f"{Decimal(value):,.{digits}f}"  # a huge int would be rounded on its way to a float


def _mean(values: list[Any]) -> float:
    """The mean as a float, unless the values are so large that a float would lose whole units."""
    if max(values) < HUGE:
        return fmean(values)
    return round(sum(map(Fraction, values)) / len(values))


def _group_label(cost: float) -> float:
    """One label for all the costs that differ only by rounding noise."""
    if not isinstance(cost, float):
        return cost
    return float(f"{cost:.12g}") if cost < LARGE else round(cost, 3)


def _spans(costs: list[Any]) -> dict[Any, str]:
    """If there are too many different costs for a row each, the range that each falls into.

    >>> _spans([n * 7.5 for n in range(13)])[15.0]
    '10 to 20'
    """
    if len(costs) <= (MOST_DEPTHS if all(cost % 1 == 0 for cost in costs) else MOST_ROWS):
        return {}
    exact = [Decimal(str(float(cost))) for cost in costs]
    least = (exact[-1] - exact[0]) / (MOST_ROWS - 1)
    unit = Decimal(10) ** least.adjusted()
    width = next(step * unit for step in (1, 2, 5, 10) if step * unit >= least).normalize()
    lows = [cost // width * width for cost in exact]
    return {cost: f"{low:,f} to {low + width:,f}" for cost, low in zip(costs, lows, strict=True)}


def _listed(given: Any) -> Iterable[Any]:
    """`given` if it is a collection, or else a list that holds it."""
    alone = hasattr(given, "successors") or isinstance(given, str)
    return given if isinstance(given, Iterable) and not alone else [given]


def _named(given: Any) -> dict[str, Solver]:
    """The solvers by name."""
    if isinstance(given, Mapping):
        pairs = list(given.items())
    else:
        pairs = [(getattr(solver, "__name__", "solver"), solver) for solver in _listed(given)]
    for _, solver in pairs:
        if not callable(solver):
            raise ValueError(
                f"compare takes the problems and then the solvers, but {brief(solver)} is no "
                f"solver. {EXAMPLE}"
            )
    if len(dict(pairs)) < len(pairs):
        raise ValueError('Name the solvers: pass a dictionary such as {"A*": solver, ...}.')
    return dict(pairs)


def _call_of(name: str, solver: Solver, has_h: bool) -> Solver:
    """The solver as a function of h and a problem. It is given h if it has a place for one."""
    signature = inspect.signature(solver)
    chosen = solver.keywords if isinstance(solver, partial) else {}
    others = [p for p in list(signature.parameters.values())[1:] if p.name not in chosen]
    for_h = [p for p in others if p.name in ("h", "heuristic") or p.default is zero]
    try:
        if has_h and for_h and for_h[0].kind is not for_h[0].POSITIONAL_ONLY:
            signature.bind("a problem", **{for_h[0].name: "h"})
            return lambda h, problem: solver(problem, **{for_h[0].name: h})
        needs_h = has_h and any(
            p.default is p.empty and p.kind <= p.POSITIONAL_OR_KEYWORD for p in others
        )
        signature.bind(*["a problem", "h"][: 1 + needs_h])
    except TypeError:
        raise ValueError(
            f"The solver {name!r} must take a problem and nothing else. {EXAMPLE}"
        ) from None
    if needs_h:
        return lambda h, problem: solver(problem, h)
    unclear = any(p.kind is p.VAR_POSITIONAL for p in signature.parameters.values()) or any(
        p.default is None or (callable(p.default) and p.default is not p.empty)
        for p in others[:1]
        if p.kind is p.POSITIONAL_OR_KEYWORD
    )
    if has_h and unclear:
        raise ValueError(
            f"Does the solver {name!r} take h? Pass `lambda p, h: f(p, h)` or `lambda p: f(p)`."
        )
    return lambda h, problem: solver(problem)


def _shortfall(result: Result, best: float | None) -> str:
    if result.status == "limit reached":
        return "limit reached"
    if best is None:
        return ""
    if result.cost is None:
        return "missed"
    return "not cheapest" if cheaper(best, result.cost) else ""
