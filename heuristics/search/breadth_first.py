"""Breadth-first search: a first-in, first-out queue finds the fewest steps."""

from collections import deque
from collections.abc import Iterator
from itertools import islice
from math import inf
from typing import Literal, Unpack

from heuristics.problem import Searchable, State
from heuristics.result import Result
from heuristics.search.run import Options, Run, Solution
from heuristics.search.ties import TieRule, sibling_order
from heuristics.search.tree import OPEN, PARENT, STATE, F, G, Node, Pause, SearchTree, event
from heuristics.support.costs import cheaper, over_budget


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
        run.successors = run.checked(sibling_order(run.lazy(problem.successors), ties, problem))
    tree = (SearchTree if goal_test == "expansion" else EarlyTest)(run)

    def search() -> Solution | None:
        try:
            return _level_by_level(problem, tree)
        except Pause as found:
            return tree.accept(*found.args)

    result = run.result(search, lambda: max(len(tree.reached), tree.waiting()))
    result.order = "steps"
    return result


class EarlyTest(SearchTree):
    """A tree that leaves the search as soon as a goal is in the queue."""

    def expand(self, node: Node) -> Iterator[tuple[State, float]]:
        steps = iter(super().expand(node))
        for child, cost in steps:
            yield child, cost
            if child in self.reached and self.run.problem.is_goal(child):
                # A parallel arc may be cheaper. There may be infinitely many others.
                yield from (step for step in islice(steps, 10_000) if step[0] == child)
                raise Pause(self.reached[child])


def _level_by_level(problem: Searchable, tree: SearchTree) -> Solution | None:
    reached, observer, max_cost = tree.reached, tree.observer, tree.run.max_cost
    tree.start_at(problem.start)
    queue = deque(tree.frontier)
    while queue:
        node = queue.popleft()
        if problem.is_goal(node[STATE]):
            return tree.accept(node)
        for child, cost in tree.expand(node):
            g, old = node[G] + cost, reached.get(child)
            if old and old[PARENT] is node and g < old[G]:  # a cheaper arc to the same child
                old[G] = g
                if observer:
                    observer(event("improve", old))
                continue
            # Under max_cost, keep a longer but cheaper route: the first may end up too costly.
            if old and not (max_cost < inf and cheaper(g, old[G])):
                continue
            if over_budget(g, max_cost):
                continue
            if old:
                tree.closed -= 1  # one more node waits, though no new state was reached
            reached[child] = new = [node[F] + 1, 0, 0, g, 0, child, node, OPEN]  # f counts steps
            queue.append(new)
            if observer:
                observer(event("push", new))
    return None
