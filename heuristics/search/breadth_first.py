"""Breadth-first search: a first-in, first-out queue finds the fewest steps."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice
from math import inf
from typing import Literal, Unpack

from heuristics.problem import Searchable, State, Step
from heuristics.result import Event, Kind, Result
from heuristics.search.run import Options, Run, Solution
from heuristics.search.ties import TieRule, sibling_order
from heuristics.search.tree import Node, path_to, state_of
from heuristics.support.browser import link
from heuristics.support.costs import cheaper, over_budget

Waiting = tuple[int, Node]  # a node, after the number of its steps


def breadth_first(
    problem: Searchable,
    *,
    goal_test: Literal["expansion", "generation"] = "expansion",
    ties: TieRule | None = None,
    **options: Unpack[Options],
) -> Result:
    """Find the path of fewest steps (among those within `max_cost`) and report its real cost.

    With `goal_test="generation"` it stops as soon as a goal joins the queue. The path is the same.

    >>> from heuristics.domains import graph
    >>> route = graph.route(graph.from_arcs("SA2 ST9 AT2"), "S", "T")
    >>> breadth_first(route)
    solved: cost 9 in 1 step; 2 expanded, 3 generated
    >>> breadth_first(route, goal_test="generation")
    solved: cost 9 in 1 step; 1 expanded, 2 generated
    """
    if goal_test not in ("expansion", "generation"):
        raise ValueError(f'goal_test must be "expansion" or "generation", not {goal_test!r}.')
    run = Run(problem, **options)
    if ties:
        run.successors = run.checked(sibling_order(problem.successors, ties, problem))
    run.order = "steps"
    search = BreadthFirst(run, early=goal_test == "generation")
    return run.result(search.level_by_level, search.size)


class BreadthFirst:
    """One search. If it is `early`, it tests for the goal as each state joins the queue."""

    def __init__(self, run: Run, early: bool) -> None:
        self.run, self.early = run, early
        self.g: dict[State, float] = {}  # the cost of the latest route to each state
        self.queue: deque[Waiting] = deque()
        self.found = False  # has an early test met a goal?

    def level_by_level(self) -> Solution | None:
        """Expand the oldest node, until that node is a goal."""
        run, stats, g, queue = self.run, self.run.stats, self.g, self.queue
        start, is_goal, max_cost = run.problem.start, run.problem.is_goal, run.max_cost
        g[start] = 0
        queue.append((0, (start, 0, None)))
        self._announce("push", queue[0])
        while queue:
            if len(queue) > stats.peak_frontier:
                stats.peak_frontier = len(queue)
            # A goal that the early test has found is the newest node, and need not wait its turn.
            steps, node = taken = queue.pop() if self.found else queue.popleft()
            state, cost, parent = node
            if is_goal(state):
                self._announce("goal", taken)
                return cost, path_to(node)
            if stats.expanded >= run.checkpoint:
                run.check_limits(state, state_of(parent))
            stats.expanded += 1
            if run.observer:
                self._announce("expand", taken)
            children: dict[State, Waiting] = {}
            arcs = run.successors(state)
            for child, step in self._up_to_a_goal(arcs, children) if self.early else arcs:
                stats.generated += 1
                new, old = cost + step, g.get(child)
                if old is not None and new >= old:
                    continue
                # A cheaper route counts if it is a parallel arc. Under max_cost a longer one
                # counts too, since the first route may turn out too costly.
                parallel = old is not None and child in children
                if old is None or parallel or (max_cost < inf and cheaper(new, old)):
                    if over_budget(new, max_cost):
                        continue
                    g[child], children[child] = new, (steps + 1, link((child, new, node)))
                    if run.observer:
                        self._announce("improve" if parallel else "push", children[child])
            queue.extend(children.values())
        return None

    def size(self) -> int:
        """How many states are stored. Under max_cost, one may wait several times."""
        return max(len(self.g), len(self.queue))

    def _up_to_a_goal(self, arcs: Iterable[Step], children: dict[State, Waiting]) -> Iterator[Step]:
        """The arcs, until one has added a goal to `children`. After that, only its parallels."""
        arcs = iter(arcs)
        for child, cost in arcs:
            yield child, cost
            if child in children and self.run.problem.is_goal(child):
                self.found = True
                for other, other_cost in islice(arcs, 10_000):  # there may be infinitely many
                    if other == child:
                        yield other, other_cost
                    else:
                        self.run.stats.generated += 1
                return

    def _announce(self, kind: Kind, waiting: Waiting) -> None:
        steps, (state, cost, parent) = waiting
        if self.run.observer:
            self.run.observer(Event(kind, state, cost, 0, steps, state_of(parent)))
