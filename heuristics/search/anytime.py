"""Anytime A*: weighted A* that does not stop at its first answer."""

from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass, replace
from math import inf
from typing import Unpack

from heuristics.problem import Heuristic, Searchable
from heuristics.result import Result
from heuristics.search.best_first import best_first
from heuristics.search.priorities import weighted
from heuristics.search.run import Options, Run, Solution
from heuristics.search.tree import SearchTree
from heuristics.support.costs import cheaper, digits_needed, format_cost, plus


@dataclass(repr=False)
class Answer(Result):
    """The best path so far. If h is admissible, no path costs less than `lower_bound`."""

    lower_bound: float = 0

    def __repr__(self) -> str:
        bound = format_cost(self.lower_bound, self._digits())
        return f"{super().__repr__().rstrip('.')}. No path is below {bound}."

    def _digits(self) -> int:
        return digits_needed([self.lower_bound, inf if self.cost is None else self.cost])


def anytime_astar(
    problem: Searchable, h: Heuristic, weight: float = 2, **options: Unpack[Options]
) -> Iterator[Answer]:
    """Yield an answer whenever the best path or the lower bound improves. Stop when you like.

    Hansen and Zhou, 2007. Unless a limit ends it first, the last answer's `lower_bound` equals its
    cost, which proves it optimal. Counts and limits cover the whole run.

    >>> from heuristics.domains import tiles
    >>> puzzle = tiles.SlidingPuzzle("867254301")
    >>> *_, last = anytime_astar(puzzle, tiles.manhattan(puzzle), weight=3)
    >>> last.cost, last.lower_bound
    (31, 31)
    """
    run = Run(problem, h, **options)  # outside the generator, so that bad arguments raise at once
    return _answers(SearchTree(run, weighted(weight)))


def _answers(tree: SearchTree) -> Iterator[Answer]:
    run, stats = tree.run, tree.stats
    best: Result | None = None
    best_cost = inf
    bound: float = 0
    current: float = 0  # g + h of the state in hand, since a limit may cut its expansion short

    def search() -> Iterator[Solution | None]:
        """Yield each cheaper solution. In between yield None, so that the bound is looked at."""
        nonlocal current
        next_look = inf
        tree.start_at(run.problem.start)
        for node in best_first(tree, run.successors):
            state, cost, _ = node
            current = plus(cost, tree.waiting[state])
            if stats.expanded > next_look:
                yield None
                next_look = 1.05 * stats.expanded
            if not cheaper(current, best_cost):  # no path through it can beat the best one
                tree.drop(state)
                del tree.g[state]  # it was never expanded, so meeting it again is no reopening
            elif run.problem.is_goal(state):
                yield tree.accept(node)
                next_look = 1.05 * stats.expanded
            else:
                tree.count_expansion(node)
        current = inf

    solutions = search()
    while True:
        result = run.result(lambda: next(solutions, None), tree.size)
        stopped, before = result.status == "limit reached", (best_cost, bound)
        if result.cost is not None:
            best, best_cost = result, result.cost
        # A cheaper path would have to pass through the state in hand, or through one that waits.
        waiting = (plus(tree.g[state], h) for state, h in tree.waiting.items())
        bound = max(min(best_cost, current, *waiting), bound)
        ended = stopped or not cheaper(bound, best_cost)
        if ended or (best_cost, bound) != before:
            reason = result.reason if stopped or not best else ""
            shown = replace(best or result, stats=copy(stats), reason=reason)
            yield Answer(**vars(shown), lower_bound=min(bound, run.max_cost))
        if ended:
            return
