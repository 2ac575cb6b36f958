"""Prove a heuristic admissible and consistent by checking every state, or show where it fails."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import lru_cache
from math import inf
from numbers import Real
from typing import Any

from heuristics.problem import Arc, Heuristic, Searchable, State, is_built_in
from heuristics.result import Report
from heuristics.search.checks import check_problem, clean_heuristic
from heuristics.search.probes import probes
from heuristics.search.space import Space
from heuristics.support.browser import limited_stack
from heuristics.support.costs import HUGE, cheaper, digits_needed, format_cost, format_costs, plus
from heuristics.support.messages import brief, counted, namer
from heuristics.support.progress import track


@dataclass(frozen=True)
class Overestimate:
    """A state whose estimate `h` exceeds the cost, `distance`, of a path from it to a goal."""

    state: State
    h: float
    distance: float
    path: list[State] = field(repr=False)


@dataclass(frozen=True)
class Inconsistency:
    """An arc along which the estimate falls by more than the arc costs."""

    state: State
    child: State
    cost: float
    h: float
    child_h: float

    def numbers(self) -> list[str]:
        """h, the cost and the child's h as text, with enough digits to show the fault."""
        digits = digits_needed([self.h, plus(self.cost, self.child_h)])
        return [format_cost(value, digits) for value in (self.h, self.cost, self.child_h)]


@dataclass(repr=False)
class Audit(Report):
    """What `audit` found. It is true only if it proved h admissible.

    A verdict of None means that the space was too large to decide.
    """

    admissible: bool | None
    consistent: bool | None
    states: int  # how many were checked
    overestimates: int
    inconsistent_arcs: int
    counterexample: Overestimate | Inconsistency | None  # the one nearest to a goal
    complete: bool
    goals: int  # how many of the checked states are goals
    distance: dict[State, float]  # to a goal; if not complete, by way of the checked states only
    problem: Any = field(compare=False)
    worst_excess: float = 0  # the most by which an estimate exceeds its distance
    covered: list[str] = field(default_factory=list)  # if not complete, the parts that were checked

    def __bool__(self) -> bool:
        return self.admissible is True

    def __repr__(self) -> str:
        example = self.counterexample
        scope = f"all {counted(self.states, 'state')}" if self.complete else self.covered[-1]
        if example is None and self.complete:
            note = "" if self.goals else " But no goal can be reached, so any h is admissible."
            return f"Admissible and consistent: proved on {scope}.{note}"
        parts = "; ".join(self.covered)
        if example is None and not self.goals:
            return (
                f"Not settled: no inconsistent arc in a sample ({parts}). None of them is a goal, "
                "so no estimate was checked against a distance. If you know a goal state, give "
                "it as the problem's `goal`. Or audit a smaller problem."
            )
        if example is None:
            return f"Not settled: no fault in a sample ({parts}). Raise max_states to cover more."
        name = namer(self.problem) if callable(getattr(self.problem, "text", None)) else brief
        if isinstance(example, Overestimate):
            h, distance = format_costs(example.h, example.distance)
            by = "by up to" if self.overestimates > 1 else "by"
            excess = f", {by} {format_cost(self.worst_excess)}" if self.worst_excess < inf else ""
            return (
                f"Not admissible: it overestimates on {self.overestimates:,} of {scope}{excess}.\n"
                f"h({name(example.state)}) = {h}, but a goal can be reached from there for "
                f"{distance}."
            )
        h, cost, child_h = example.numbers()
        verdict = "Admissible, but not consistent" if self.admissible else "Not consistent"
        return (
            f"{verdict}: it fails on {counted(self.inconsistent_arcs, 'arc')} among {scope}.\n"
            f"h({name(example.state)}) = {h}, but a step of cost {cost} leads to "
            f"h({name(example.child)}) = {child_h}."
        )


@limited_stack()
def audit(problem: Searchable, h: Heuristic, *, max_states: int = 500_000) -> Audit:
    """Check h against the true distance of every reachable state, and along every arc.

    It covers the `max_states` states that are fewest steps from the start, or for the built-in
    puzzles from the goal. If there are more, it also samples around the goal, along a solution and
    on random walks. A built-in puzzle's states and distances are kept for the next audit.
    To get that for your own problem, if it is hashable and never changes, set `space` to itself.

    >>> from heuristics.domains import graph
    >>> route = graph.route(graph.from_arcs("SA1 SB3 AB1 BT4"), "S", "T")
    >>> audit(route, lambda node: 5 if node == "A" else 0)
    Admissible, but not consistent: it fails on 1 arc among all 4 states.
    h('A') = 5, but a step of cost 1 leads to h('B') = 0.
    """
    check_problem(problem)  # refuse bad arguments before the long walk
    h = clean_heuristic(h)
    h(problem.start)
    if not isinstance(max_states, Real) or not max_states >= 1:
        raise ValueError(f"max_states must be a number, at least 1, not {brief(max_states)}.")
    shared = _shared_space(problem)
    space = Space(problem, max_states) if shared is None else _remembered(shared, max_states)
    report = _examine(problem, h, space, pruned=shared is not None)
    if space.complete:
        return report
    report.covered = [f"the first {counted(report.states, 'state')} of a larger space"]
    pieces = probes(problem, h, max_states)
    while report.admissible is None and (probe := next(pieces, None)):
        where, piece = probe
        piece.complete = False  # even if it is closed in itself, it is not the whole space
        found = _examine(problem, h, piece, pruned=False)
        if found.admissible is False or (found.counterexample and not report.counterexample):
            report = replace(found, covered=[*report.covered, where])
        elif not report.counterexample:
            report.covered.append(where)
            report.goals = report.goals or found.goals
    return report


def _examine(problem: Searchable, h: Heuristic, space: Space, pruned: bool) -> Audit:
    """Check every state and arc of a space. If `pruned`, the problem may lack some arcs."""
    states, distance = space.states, space.distance
    estimate = [h(state) for state in track(states, "Estimating")]

    # In an incomplete space a distance can only be too high, so an h above it does overestimate.
    over = [i for i, d in enumerate(distance) if estimate[i] > d and cheaper(d, estimate[i])]
    drops = inconsistent_arcs(space.arcs(), estimate)
    if pruned and getattr(problem, "prunes_moves", False):
        moves = lru_cache(maxsize=1)(lambda u: dict(problem.successors(states[u])))
        allowed = {(u, v) for u, v, _ in sorted(drops) if states[v] in moves(u)}
        drops = [arc for arc in drops if arc[:2] in allowed]
    example: Overestimate | Inconsistency | None = None
    if over:
        u = min(over, key=distance.__getitem__)
        example = Overestimate(states[u], estimate[u], distance[u], space.path_to_goal(u))
    elif drops:
        u, v, cost = min(drops, key=lambda arc: distance[arc[0]])
        example = Inconsistency(states[u], states[v], cost, estimate[u], estimate[v])
    if_no_fault = True if space.complete else None
    return Audit(
        admissible=False if over else if_no_fault,
        consistent=False if over or drops else if_no_fault,  # consistent implies admissible
        states=len(states),
        overestimates=len(over),
        inconsistent_arcs=len(drops),
        counterexample=example,
        complete=space.complete,
        goals=len(space.goals),
        distance=dict(zip(states, distance, strict=True)),
        problem=problem,
        worst_excess=max((_excess(estimate[i], distance[i]) for i in over), default=0),
    )


def inconsistent_arcs(arcs: Iterable[Arc], h: Any) -> list[Arc]:
    """The arcs along which the estimate falls by more than they cost. `h[state]` is an estimate.

    >>> inconsistent_arcs([("S", "A", 1), ("A", "T", 3)], {"S": 5, "A": 3, "T": 0})
    [('S', 'A', 1)]
    """

    def falls_too_far(high: float, cost: float, low: float) -> bool:
        most = plus(cost, low)
        if high > most and type(low) is float and most < HUGE:
            most = float(most)  # the sum is as noisy as `low`, even if the cost is exact
        return high > most and cheaper(most, high)

    return [(u, v, cost) for u, v, cost in arcs if h[u] > h[v] and falls_too_far(h[u], cost, h[v])]


def _excess(h: Any, distance: Any) -> float:
    if h == inf:
        return inf
    if type(h) in (int, float) and type(distance) in (int, float) and h < HUGE:
        return h - distance
    excess = Fraction(h) - Fraction(distance)  # any two kinds of number can be made fractions
    return int(excess) if excess.denominator == 1 else float(excess)


def _shared_space(problem: Any) -> Any:
    """The problem that never changes and stands for this one, if there is one.

    An attribute named `space` may mean anything, so it counts only on a built-in problem, or
    where it is the problem itself.
    """
    space = getattr(problem, "space", None)
    trustworthy = space is problem or (
        is_built_in(type(problem)) and hasattr(type(problem), "space")
    )
    return space if trustworthy and isinstance(space, Hashable) else None


# Listing a space is most of an audit's work, and readers try one heuristic after another.
_remembered = lru_cache(maxsize=2)(Space)
