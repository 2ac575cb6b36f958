"""Anytime A*: weighted A* that does not stop at its first answer."""

from collections.abc import Iterator
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, replace
from math import inf
from typing import Unpack

from heuristics.problem import Heuristic, Searchable, State
from heuristics.result import Result
from heuristics.search.best_first import best_first
from heuristics.search.priorities import weighted
from heuristics.search.run import Options, Run, Solution
from heuristics.search.tree import OPEN, STATE, STATUS, G, H, Node, Pause, SearchTree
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


class AnytimeTree(SearchTree):
    """A tree that expands only the nodes that might still beat the best path found."""

    best_cost = inf
    pause_at = inf  # after this many expansions, stop to see whether the lower bound has risen
    unfinished: Node | None = None  # off the frontier, but its children are not all pushed yet

    def is_promising(self, node: Node) -> bool:
        """Could a path through this node be cheaper than the best one?"""
        return cheaper(plus(node[G], node[H]), self.best_cost)

    def expand(self, node: Node) -> Iterator[tuple[State, float]]:
        if not self.is_promising(node):
            self.stats.peak_frontier = max(self.stats.peak_frontier, self.waiting())
            del self.reached[node[STATE]]  # so a cheaper route to it is not counted as a reopening
            return
        self.unfinished = node
        yield from super().expand(node)
        self.unfinished = None
        if self.stats.expanded > self.pause_at:
            raise Pause

    def accept(self, goal: Node) -> Solution:
        self.unfinished = goal
        return super().accept(goal)

    def next_solution(self) -> Solution | None:
        """The next cheaper solution, or None if the search ends or pauses first."""
        problem = self.run.problem
        if not self.reached:
            self.start_at(problem.start)
        if self.best_cost < inf:
            self.pause_at = 1.05 * self.stats.expanded
        with suppress(Pause):
            return best_first(
                self, lambda s: problem.is_goal(s) and self.is_promising(self.reached[s])
            )
        return None

    def lower_bound(self) -> float:
        """The lowest cost still possible: the best so far, or the least g + h of a waiting node."""
        waiting = [node for node in self.frontier if node[STATUS] is OPEN] + [self.unfinished]
        return min([self.best_cost] + [plus(node[G], node[H]) for node in waiting if node])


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
    return _answers(AnytimeTree(run, weighted(weight)))


def _answers(tree: AnytimeTree) -> Iterator[Answer]:
    run = tree.run
    best: Result | None = None
    bound: float = 0
    while True:
        result = run.result(tree.next_solution, tree.size)
        stopped, before = result.status == "limit reached", (tree.best_cost, bound)
        if result.cost is not None:
            best, tree.best_cost, tree.unfinished = result, result.cost, None
        if tree.reached or not stopped:  # otherwise it was stopped before it began
            bound = max(tree.lower_bound(), bound)
        ended = stopped or not cheaper(bound, tree.best_cost)
        if ended or (tree.best_cost, bound) != before:
            reason = result.reason if stopped or not best else ""
            shown = replace(best or result, stats=copy(run.stats), reason=reason)
            yield Answer(**vars(shown), lower_bound=min(bound, run.max_cost))
        if ended:
            return
