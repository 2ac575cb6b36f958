"""Depth-first search is one pass. Iterative deepening and IDA* repeat it, with a rising bound."""

import sys
from collections.abc import Callable, Iterator
from math import inf
from typing import Unpack

from heuristics.problem import Heuristic, Searchable, State, lowest_costs
from heuristics.result import Event, Pass, Result
from heuristics.search.checks import clean_limit
from heuristics.search.memory import LimitReached
from heuristics.search.path import Cycles, Path
from heuristics.search.run import MOST_STEPS, Options, Run, Solution
from heuristics.search.ties import TieRule, sibling_order
from heuristics.support.costs import cheaper, over_budget, plus


def ida_star(
    problem: Searchable,
    h: Heuristic,
    *,
    cycles: Cycles = "path",
    ties: TieRule | None = None,
    **options: Unpack[Options],
) -> Result:
    """IDA*: a cheapest path if h never overestimates, storing only the current path.

    Korf, 1985. It skips states on the current path, so it ends on any finite graph.
    `cycles="parent"` skips only the state just left, as Korf did. `stats.passes` has a row
    for each bound.

    >>> from heuristics.domains import tiles
    >>> puzzle = tiles.SlidingPuzzle("867254301")
    >>> [row.bound for row in ida_star(puzzle, tiles.manhattan(puzzle)).stats.passes]
    [21, 23, 25, 27, 29, 31]
    """
    run = Run(problem, h, **options)
    run.successors = run.lazy(sibling_order(problem.successors, ties, problem))
    return run.result(
        lambda: deepen(problem, run.h, run.max_cost, cycles, run), lambda: run.stats.peak_frontier
    )


def iterative_deepening(
    problem: Searchable,
    *,
    cycles: Cycles = "path",
    ties: TieRule | None = None,
    **options: Unpack[Options],
) -> Result:
    """Find the fewest steps, as breadth-first search does, storing only the current path.

    >>> from heuristics.domains import graph
    >>> iterative_deepening(graph.route(graph.from_arcs("SA1 AB1 BT1 SB5"), "S", "T")).cost
    6
    """
    run = Run(problem, **options)
    run.order = "steps"
    return _counting_steps(run, ties, lambda h: deepen(problem, h, inf, cycles, run))


def depth_first(
    problem: Searchable,
    limit: int | None = None,
    *,
    cycles: Cycles | None = None,
    ties: TieRule | None = None,
    **options: Unpack[Options],
) -> Result:
    """Follow each child as far as it goes, in the order of `successors`. Any path may come out.

    With a `limit` on the steps it skips only the states on its path, so that it misses no path
    within the limit. With none it skips every state that it has expanded (`cycles="expanded"`).

    >>> from heuristics.domains import graph
    >>> route = graph.route(graph.from_arcs("SA1 AB1 BT1 SB5"), "S", "T")
    >>> depth_first(route).path, depth_first(route, limit=2).path
    (['S', 'A', 'B', 'T'], ['S', 'B', 'T'])
    """
    run, bound = Run(problem, **options), clean_limit("limit", limit)
    rule = cycles or ("expanded" if bound == run.max_cost == inf else "path")

    def one_pass(h: Heuristic) -> Solution | None:
        if run.observer and bound < inf:
            run.observer(Event("bound", problem.start, 0, 0, bound))
        found, next_bound = bounded_pass(problem, h, min(bound, sys.maxsize), Path(run, rule))
        if not found and next_bound < inf:
            raise LimitReached(f"Raise limit={limit} to go deeper.")
        return found

    run.order = "depth" if bound == inf else "steps"
    return _counting_steps(run, ties, one_pass, keeps_all=rule == "expanded")


def _counting_steps(
    run: Run,
    ties: TieRule | None,
    search: Callable[[Heuristic], Solution | None],
    keeps_all: bool = False,
) -> Result:
    """Run `search(h)` as if every step cost 1, and then report the path's real cost."""
    problem, observer, stats = run.problem, run.observer, run.stats
    successors = run.lazy(sibling_order(problem.successors, ties, problem))
    paid: list[float] = [0]  # the real cost of reaching each state on the current path

    def unit_steps(state: State) -> Iterator[tuple[State, float]]:
        steps: Iterator[tuple[State, float]] | None = iter(successors(state))
        while steps is not None:
            batch = run.take(state, steps)
            if len(batch) < MOST_STEPS:
                steps = None  # there are no more, and a long path would keep many spent iterators
            run.siblings += len(batch) - 1
            for child, cost in _at_lowest_cost(batch):
                paid.append(g := paid[-1] + cost)
                yield child, inf if over_budget(g, run.max_cost) else 1
                paid.pop()
            run.siblings -= len(batch) - 1

    def with_real_cost() -> Solution | None:
        found = search(lambda state: 0 if problem.is_goal(state) else 1)  # at least one more step
        return found and (paid[-1], found[1])

    run.successors = unit_steps
    if observer:
        run.observer = lambda event: observer(event._replace(g=paid[-1], h=0))
    return run.result(with_real_cost, lambda: stats.expanded if keeps_all else stats.peak_frontier)


def _at_lowest_cost(steps: list[tuple[State, float]]) -> list[tuple[State, float]]:
    """The same steps, except that parallel arcs all get the cost of the cheapest."""
    if len(dict(steps)) == len(steps):
        return steps
    lowest = lowest_costs(steps)
    return [(child, lowest[child]) for child, _ in steps]


def deepen(
    problem: Searchable, h: Heuristic, max_bound: float, cycles: Cycles, run: Run
) -> Solution | None:
    """Repeat the pass. Each new bound is the lowest f that went over the last bound."""
    if cycles == "expanded":
        raise ValueError(
            'cycles must be "path" or "parent" here, or the best path could be missed.'
        )
    stats, bound = run.stats, h(problem.start)
    while bound < inf and not cheaper(max_bound, bound):
        if run.observer:
            run.observer(Event("bound", problem.start, 0, 0, bound))
        expanded, generated = stats.expanded, stats.generated
        try:
            found, next_bound = bounded_pass(problem, h, bound, Path(run, cycles))
        finally:  # record the pass even if a limit stopped it
            stats.passes.append(Pass(bound, stats.expanded - expanded, stats.generated - generated))
        if found:
            return found
        bound = next_bound
    return None


def bounded_pass(
    problem: Searchable, h: Heuristic, bound: float, path: Path
) -> tuple[Solution | None, float]:
    """Search depth-first while f <= bound. Return any solution, and the lowest f that was cut."""
    next_bound = inf
    while path.stack:  # a stack in place of recursion, so that a path may be of any length
        _, parent_g, children, visited = path.stack[-1]
        for child, cost in children:  # an iterator, so this goes on where it stopped
            if child in visited:  # going back there would make a cycle
                continue
            path.stats.generated += 1
            g, estimate = parent_g + cost, h(child)
            f = plus(g, estimate)
            # The bound comes before the goal test: a goal beyond it may not be the cheapest.
            if f > bound and cheaper(bound, f):
                if f < next_bound:
                    next_bound = f
                if path.observer:
                    path.announce("cut", child, g, estimate)
            elif problem.is_goal(child):
                return path.accept(child, g, estimate), next_bound
            else:
                path.extend(child, g, estimate)  # go down, and try its children next
                break
        else:  # no child is left, so go back up
            path.backtrack()
    return None, next_bound
