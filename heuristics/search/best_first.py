"""Uniform-cost, greedy, A* and weighted A*: one loop, ordered four ways."""

from collections.abc import Callable
from heapq import heappop, heappush
from math import inf
from typing import Unpack

from heuristics.problem import Heuristic, Problem, Searchable, State, Successors, zero
from heuristics.result import Result
from heuristics.search.priorities import g_plus_h, h_alone, weighted
from heuristics.search.run import Options, Run, Solution
from heuristics.search.ties import TieRule, lower_h
from heuristics.search.tree import CLOSED, OPEN, STALE, STATUS, G, H, SearchTree


def best_first(tree: SearchTree, is_goal: Callable[[State], bool]) -> Solution | None:
    """Expand the waiting node of lowest f, until that node is a goal.

    A node is the list [f, tie, order, g, h, state, parent, status].
    """
    frontier, reached, observer = tree.frontier, tree.reached, tree.observer
    h, priority, ties, order = tree.h, tree.priority, tree.ties, tree.next_order()
    while frontier:
        _, _, _, parent_g, _, state, _, status = node = heappop(frontier)
        if status is STALE:  # a cheaper route to this state was found while it waited
            continue
        if is_goal(state):  # test only now: while it waited, a cheaper route could still be found
            return tree.accept(node)
        node[STATUS] = CLOSED
        for child, cost in tree.expand(node):
            g = parent_g + cost
            old = reached.get(child)
            if old is None:
                estimate = h(child)
            elif g < old[G] and tree.replaces(g, old):  # makes `old` stale, or reopens its state
                estimate = old[H]
            else:  # we already know a route that is as good
                continue
            f = priority(g, estimate)  # for A*, this is g + h
            tie = ties(g, estimate, order, child) if ties else estimate
            new = [f, tie, order, g, estimate, child, node, OPEN]
            order += 1
            if observer:
                tree.announce(new, old)
            if f < inf:  # f = inf marks a dead end, or a route over max_cost
                reached[child] = new
                heappush(frontier, new)
    return None


def grow(tree: SearchTree) -> Result:
    """Run `best_first` from the problem's start, and describe the outcome."""
    problem = tree.run.problem

    def search() -> Solution | None:
        tree.start_at(problem.start)
        return best_first(tree, problem.is_goal)

    return tree.run.result(search, tree.size)


def astar(
    problem: Searchable,
    h: Heuristic,
    *,
    reopen: bool = True,
    ties: TieRule = lower_h,
    **options: Unpack[Options],
) -> Result:
    """A*: order by f = g + h. The path is a cheapest one if h never overestimates.

    Hart, Nilsson and Raphael, 1968. Like every search, it takes `max_cost`, `max_expansions`,
    `max_states` and `observer`. With `reopen=False` it keeps a closed set, as most courses teach,
    and then the path is sure to be a cheapest one only if h is consistent.

    >>> from heuristics.domains import tiles
    >>> puzzle = tiles.SlidingPuzzle("283104765", goal="123804765")
    >>> astar(puzzle, tiles.manhattan(puzzle))
    solved: cost 4 in 4 steps; 4 expanded, 12 generated
    """
    return grow(SearchTree(Run(problem, h, **options), g_plus_h, ties, reopen))


def uniform_cost(
    problem: Searchable, *, ties: TieRule = lower_h, **options: Unpack[Options]
) -> Result:
    """Dijkstra's algorithm: A* with h = 0, so it orders by g. The path is a cheapest one.

    >>> from heuristics.domains import graph
    >>> uniform_cost(graph.route(graph.from_arcs("ST9 SA2 AT2"), "S", "T")).path
    ['S', 'A', 'T']
    """
    return astar(problem, zero, ties=ties, **options)


def greedy(
    problem: Searchable, h: Heuristic, *, ties: TieRule = lower_h, **options: Unpack[Options]
) -> Result:
    """Greedy best-first search: order by h alone. Often quick, with no promise about cost.

    >>> from heuristics.domains import graph
    >>> greedy(graph.route(graph.from_arcs("ST9 SA2 AT2"), "S", "T"), dict(S=4, A=2, T=0).get).cost
    9
    """
    run = Run(problem, h, **options)
    # Reopening is slow, and greedy search promises no cost. Only a limit on the cost needs it.
    return grow(SearchTree(run, h_alone, ties, reopen=run.max_cost < inf))


def weighted_astar(
    problem: Searchable,
    h: Heuristic,
    weight: float,
    *,
    reopen: bool = True,
    ties: TieRule = lower_h,
    **options: Unpack[Options],
) -> Result:
    """Weighted A*: order by g + weight * h.

    If h is admissible, the path costs at most max(1, weight) times as much as the cheapest.
    If h is consistent, that holds with `reopen=False` too, which can save most of the work.

    >>> from heuristics.domains import tiles
    >>> puzzle = tiles.SlidingPuzzle("867254301")
    >>> 31 <= weighted_astar(puzzle, tiles.manhattan(puzzle), 2).cost <= 2 * 31
    True
    """
    return grow(SearchTree(Run(problem, h, **options), weighted(weight), ties, reopen))


def distances(
    source: State,
    successors: Successors,
    *,
    max_cost: float | None = None,
    max_states: int | None = None,
    **unknown: object,
) -> dict[State, float]:
    """The cheapest cost from `source` to every state that it reaches: Dijkstra with no goal.

    Pass a problem's goal and `predecessors` to get the perfect heuristic.

    >>> distances(0, lambda n: [(n + 1, 2), (n + 2, 3)], max_cost=5)
    {0: 0, 1: 2, 2: 3, 3: 5}
    """
    if unknown:
        raise ValueError(f"distances takes max_cost and max_states, not {next(iter(unknown))!r}.")
    problem = Problem(source, lambda state: False, successors)
    tree = SearchTree(Run(problem, max_cost=max_cost, max_states=max_states))
    result = grow(tree)
    if result.status == "limit reached":
        raise ValueError(f"There are too many states to list their distances. {result.reason}")
    return {state: node[G] for state, node in tree.reached.items()}
