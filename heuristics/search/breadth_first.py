"""Breadth-first search: a first-in, first-out queue finds the fewest steps."""

from collections import deque
from math import inf
from typing import Unpack

from heuristics.costs import cheaper
from heuristics.problem import Searchable
from heuristics.result import Result
from heuristics.search.run import Options, Run, Solution
from heuristics.search.tree import OPEN, PARENT, STATE, F, G, Node, event, path_to


def breadth_first(problem: Searchable, **options: Unpack[Options]) -> Result:
    """Find the path of fewest steps (among those within `max_cost`) and report its real cost.

    >>> from heuristics.domains import graph
    >>> breadth_first(graph.route(graph.from_arcs("ST9 SA2 AT2"), "S", "T"))
    solved: cost 9 in 1 step; 1 expanded, 2 generated
    """
    run = Run(problem, **options)
    return run.result(lambda: _level_by_level(problem, run))


def _level_by_level(problem: Searchable, run: Run) -> Solution | None:
    stats, observer = run.stats, run.observer
    start: Node = [0, 0, 0, 0, 0, problem.start, None, OPEN]  # here f counts the steps
    queue, reached = deque([start]), {problem.start: start}
    run.stored = lambda: max(len(reached), len(queue))
    if observer:
        observer(event("push", start))
    while queue:
        stats.peak_frontier = max(stats.peak_frontier, len(queue))
        node = queue.popleft()
        if problem.is_goal(node[STATE]):
            if observer:
                observer(event("goal", node))
            return node[G], path_to(node)
        run.expanding(node[STATE], node[PARENT] and node[PARENT][STATE])
        if observer:
            observer(event("expand", node))
        for child, cost in run.successors(node[STATE]):
            stats.generated += 1
            g, old = node[G] + cost, reached.get(child)
            if old and not g < old[G]:
                continue
            if old and old[PARENT] is node:  # of two arcs to the same child, take the cheaper
                old[G] = g
                if observer:
                    observer(event("improve", old))
            elif cost < inf and (old is None if run.max_cost == inf else _fits(g, old, run)):
                reached[child] = new = [node[F] + 1, 0, 0, g, 0, child, node, OPEN]
                queue.append(new)
                if observer:
                    observer(event("push", new))
    return None


def _fits(g: float, old: Node | None, run: Run) -> bool:
    """Under `max_cost`, a longer but cheaper route may get through where the first did not."""
    return not cheaper(run.max_cost, g) and (old is None or cheaper(g, old[G]))
