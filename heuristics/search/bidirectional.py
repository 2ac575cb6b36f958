"""Bidirectional search: one frontier from the start, one from the goal."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from math import inf
from typing import Any, Unpack

from heuristics.problem import Heuristic, State, zero
from heuristics.result import Result
from heuristics.search.best_first import best_first, grow
from heuristics.search.checks import clean_cost, clean_heuristic
from heuristics.search.mistakes import check_steps
from heuristics.search.run import Options, Run, Solution
from heuristics.search.tree import PARENT, STATE, G, Node, Pause, SearchTree, path_to
from heuristics.support.costs import cheaper, plus
from heuristics.support.messages import brief


def bidirectional(
    problem: Any, h: Heuristic = zero, h_back: Heuristic = zero, **options: Unpack[Options]
) -> Result:
    """Search from both ends of a problem that has a `goal` and `predecessors`.

    `h` estimates the cost to the goal and `h_back` the cost from the start. If neither
    overestimates, the path is a cheapest one. If a subclass of a built-in problem has its own
    goal test, or its own moves and no `predecessors` for them, only the forward search runs.

    >>> from heuristics.domains import graph
    >>> bidirectional(graph.route(graph.from_arcs("SA4 AT4 SB2 BC3 CT2"), "S", "T")).path
    ['S', 'B', 'C', 'T']
    """
    run = Run(problem, h, **options)
    if why := hasattr(problem, "why_forwards_only") and problem.why_forwards_only():
        result = grow(SearchTree(run))
        return replace(result, reason=f"{result.reason} It searched forwards only: {why}.".strip())
    goal, predecessors = getattr(problem, "goal", None), getattr(problem, "predecessors", None)
    if goal is None or not callable(predecessors) or not problem.is_goal(goal):
        raise ValueError(
            "To search from both ends, the problem needs `goal`, its one goal state, and "
            "`predecessors(state)`, which yields (previous state, cost) pairs."
        )
    forward, backward = Side(run), Side(run)
    forward.is_other_goal = lambda state: problem.is_goal(state) and state != goal
    backward.h, backward.successors = clean_heuristic(h_back), run.checked(predecessors)
    try:
        return run.result(
            lambda: meet(problem, forward, backward, run), lambda: forward.size() + backward.size()
        )
    except TypeError:
        check_steps("predecessors", predecessors, goal)
        raise


def meet(problem: Any, forward: "Side", backward: "Side", run: Run) -> Solution | None:
    """Expand the side with the smaller frontier, until no path can beat the best meeting."""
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
    check_way_back(problem, backward.reached[meeting])
    there, back = path_to(forward.reached[meeting]), path_to(backward.reached[meeting])
    return best, there[:-1] + back[::-1]


def check_way_back(problem: Any, node: Node) -> None:
    """Raise a ValueError unless `successors` has each step that the backward search took."""
    while after := node[PARENT]:
        state, child = node[STATE], after[STATE]
        costs = [clean_cost(state, s, c) for s, c in problem.successors(state) if s == child]
        if all(cheaper(*sorted([after[G] + cost, node[G]])) for cost in costs):
            raise ValueError(
                f"predecessors({brief(child)}) gives {brief(state)}, but the successors of that "
                "state have no such step at that cost. The two must describe the same moves."
            )
        node = after


class Side(SearchTree):
    """One of the two searches. It makes one expansion at a time."""

    is_other_goal: Callable[[State], bool] = staticmethod(lambda state: False)

    def step(self) -> list[State]:
        """Expand the node of lowest f, and return its children."""
        self._children: list[State] = []
        try:
            found = best_first(self, self.is_other_goal)
        except Pause:
            return self._children
        assert found  # `meet` calls `step` only when the frontier is not empty
        raise ValueError(
            f"{brief(found[1][-1])} is a goal too, but the backward search starts from `goal` "
            "alone. For several goals, use astar or uniform_cost."
        )

    def expand(self, node: Node) -> Iterator[tuple[State, float]]:
        for step in super().expand(node):
            yield step
            if step[0] in self.reached:
                self._children.append(step[0])
        raise Pause
