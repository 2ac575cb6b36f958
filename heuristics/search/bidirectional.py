"""Bidirectional search: one frontier from the start, one from the goal."""

from collections.abc import Iterator
from dataclasses import replace
from math import inf
from typing import Any, Unpack

from heuristics.costs import cheaper, plus
from heuristics.frozen import FrozenProblem
from heuristics.mistakes import clean_heuristic
from heuristics.problem import Heuristic, State, zero
from heuristics.result import Result
from heuristics.search.best_first import best_first, grow
from heuristics.search.run import Options, Run, Solution
from heuristics.search.tree import G, Node, Pause, SearchTree, path_to


def bidirectional(
    problem: Any, h: Heuristic = zero, h_back: Heuristic = zero, **options: Unpack[Options]
) -> Result:
    """Search from both ends of a problem that has a `goal` and `predecessors`.

    `h` estimates the cost to the goal and `h_back` the cost from the start. If neither
    overestimates, the path is a cheapest one. A subclass of a built-in problem is searched
    forwards only if it has its own goal test, or its own moves and no `predecessors` for them.

    >>> from heuristics.domains import graph
    >>> bidirectional(graph.route(graph.from_arcs("SA4 AT4 SB2 BC3 CT2"), "S", "T")).path
    ['S', 'B', 'C', 'T']
    """
    run = Run(problem, h, **options)
    if why := _why_forwards_only(problem):
        result = grow(SearchTree(run))
        return replace(result, reason=f"{result.reason} It searched forwards only: {why}.".strip())
    goal, predecessors = getattr(problem, "goal", None), getattr(problem, "predecessors", None)
    if goal is None or not callable(predecessors) or not problem.is_goal(goal):
        raise ValueError(
            "To search from both ends, the problem needs `goal`, its one goal state, and "
            "`predecessors(state)`, which yields (previous state, cost) pairs."
        )
    forward, backward = Side(run), Side(run)
    backward.h, backward.successors = clean_heuristic(h_back), run.checked(predecessors)
    return run.result(
        lambda: meet(problem, forward, backward, run), lambda: forward.size() + backward.size()
    )


def meet(problem: Any, forward: "Side", backward: "Side", run: Run) -> Solution | None:
    """Grow the smaller frontier, until no path still unseen could beat the best meeting."""
    if problem.start == problem.goal:
        return 0, [problem.start]
    forward.start_at(problem.start)
    backward.start_at(problem.goal)
    best, meeting = inf, None
    # With no heuristics, each f covers only its own half of a path, so the two may be added.
    combine = plus if forward.h is backward.h is zero else max
    while cheaper(bound := combine(forward.lowest_f(), backward.lowest_f()), best):
        if cheaper(run.max_cost, bound):
            break
        ahead, behind = forward.waiting(), backward.waiting()
        run.stats.peak_frontier = max(run.stats.peak_frontier, ahead + behind)
        for state in (backward if behind < ahead else forward).step():
            if state in forward.reached and state in backward.reached:
                total = forward.reached[state][G] + backward.reached[state][G]
                if cheaper(total, best):
                    best, meeting = total, state
    if best == inf or cheaper(run.max_cost, best):
        return None
    return best, path_to(forward.reached[meeting]) + path_to(backward.reached[meeting])[-2::-1]


class Side(SearchTree):
    """One of the two searches. It makes one expansion at a time."""

    def step(self) -> list[State]:
        """Expand the node of lowest f, and return its children."""
        self._children: list[State] = []
        try:  # noqa: SIM105  (contextlib.suppress is too slow for every step)
            best_first(self, _never)
        except Pause:
            pass
        return self._children

    def expand(self, node: Node) -> Iterator[tuple[State, float]]:
        for step in super().expand(node):
            yield step
            if step[0] in self.reached:
                self._children.append(step[0])
        raise Pause


def _never(state: State) -> bool:
    return False


def _why_forwards_only(problem: Any) -> str:
    if isinstance(problem, FrozenProblem) and problem.overrides("is_goal"):
        return "the problem has its own is_goal, so it may have several goals"
    if isinstance(problem, FrozenProblem) and not problem.knows_predecessors():
        return "the problem has its own successors, but no predecessors to match"
    return ""
