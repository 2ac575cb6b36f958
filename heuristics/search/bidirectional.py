"""Bidirectional search: one frontier from the start, one from the goal."""

from collections.abc import Iterator
from dataclasses import replace
from math import inf
from typing import Any, Unpack

from heuristics.problem import Heuristic, State, Step, Successors, check_fit, zero
from heuristics.result import Result
from heuristics.search.best_first import best_first, grow
from heuristics.search.checks import clean_heuristic
from heuristics.search.mistakes import check_steps
from heuristics.search.reversal import check_reversal, second_goal
from heuristics.search.run import Options, Run, Solution
from heuristics.search.tree import Node, SearchTree, path_to
from heuristics.support.costs import cheaper, plus


def bidirectional(
    problem: Any, h: Heuristic = zero, h_back: Heuristic = zero, **options: Unpack[Options]
) -> Result:
    """Search from both ends of a problem that has a `goal` and `predecessors`.

    `h` estimates the cost to the goal and `h_back` the cost from the start. If neither
    overestimates, the path is a cheapest one. If a subclass of a built-in problem has its own
    goal test, or its own moves and no `predecessors` for them, only the forward search runs.
    Your own `predecessors` are compared with `successors` near the start and the path found.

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
    check_fit(problem, h_back, backwards=True)
    forward = Side(run, run.h, run.successors)
    backward = Side(run, clean_heuristic(h_back), run.checked(predecessors))
    try:
        result = run.result(
            lambda: meet(problem, forward, backward, run), lambda: forward.size() + backward.size()
        )
        # If the forward side has run out of states with no meeting, it needs no second opinion.
        if result or (result.status == "no solution" and forward.lowest_f < inf):
            check_reversal(run, result)
    except TypeError:
        check_steps(problem, "predecessors", goal)
        raise
    return result


def meet(problem: Any, forward: "Side", backward: "Side", run: Run) -> Solution | None:
    """Expand the side with the smaller frontier, until no path can beat the best meeting."""
    if problem.start == problem.goal:
        return 0, [problem.start]
    forward.begin(problem.start)
    backward.begin(problem.goal)
    best, meeting = inf, None
    # With no heuristics, each f covers only its own half of a path, so the two may be added.
    combine = plus if forward.tree.h is backward.tree.h is zero else max
    while cheaper(bound := combine(forward.lowest_f, backward.lowest_f), best):
        if cheaper(run.max_cost, bound):
            break
        ahead, behind = len(forward.tree.waiting), len(backward.tree.waiting)
        run.stats.peak_frontier = max(run.stats.peak_frontier, ahead + behind)
        side = backward if behind < ahead else forward
        if side is forward and problem.is_goal(side.state) and side.state != problem.goal:
            raise second_goal(side.state)
        for state in side.expand():
            if state in forward.g and state in backward.g:
                total = forward.g[state] + backward.g[state]
                if cheaper(total, best):
                    best, meeting = total, state
    if best == inf or cheaper(run.max_cost, best):
        return None
    there, back = forward.node_of(meeting), backward.node_of(meeting)
    return best, path_to(there)[:-1] + path_to(back)[::-1]


class Side:
    """One of the two searches. It holds the `state` that it will expand next, and its f."""

    def __init__(self, run: Run, h: Heuristic, successors: Successors) -> None:
        children = self._children = list[State]()

        def noting_children(state: State) -> Iterator[Step]:
            for step in successors(state):
                children.append(step[0])
                yield step

        self.tree = SearchTree(run)
        self.tree.h, self.g, self.size = h, self.tree.g, self.tree.size
        self._nodes = best_first(self.tree, noting_children)
        self._taken: dict[State, Node] = {}  # the nodes that have left the frontier

    def begin(self, root: State) -> None:
        self.tree.start_at(root)
        self._take_next()

    def expand(self) -> list[State]:
        """Expand `state`, and return its children."""
        self._children.clear()
        self.tree.count_expansion(self._taken[self.state])
        self._take_next()
        return self._children

    def node_of(self, wanted: State) -> Node:
        """The cheapest known route to a state, whether it waits or has been taken."""
        for *_, cost, state, parent in filter(self.tree.is_current, self.tree.frontier):
            if state == wanted:
                return state, cost, parent
        return self._taken[wanted]

    def _take_next(self) -> None:
        self.lowest_f = inf
        if node := next(self._nodes, None):
            self.state, cost, _ = node
            self._taken[self.state] = node
            self.lowest_f = self.tree.priority(cost, self.tree.waiting[self.state])
