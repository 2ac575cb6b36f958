"""Every walk to the goal, cheapest first: Eppstein's sidetracks."""

from collections.abc import Callable, Iterator
from heapq import heappop, heappush
from itertools import count
from math import inf
from operator import itemgetter
from typing import Any

from heuristics.problem import Problem, State
from heuristics.search.best_first import best_first
from heuristics.search.run import Run
from heuristics.search.ties import newest
from heuristics.search.tree import SearchTree, state_of
from heuristics.support.browser import link
from heuristics.support.costs import format_cost
from heuristics.support.messages import brief

MAX_STATES = 5_000_000  # this many entries, and the walks made from them, fit in 1.4 GB

Heap = Any  # None, or (delay, (tail, head), left, right, length of the rightmost branch)
Taken = Any  # None, or (the sidetracks before, tail, head): walks share their beginnings


class Walk:
    """A `cost` and a `path`. The path is built only when asked for, as it may be long.

    >>> Walk(3, list, "SAT")
    cost 3: ['S', 'A', 'T']
    """

    __slots__ = ("_code", "_decode", "cost")

    def __init__(self, cost: float, decode: Callable[[Any], list[State]], code: object) -> None:
        self.cost, self._decode, self._code = cost, decode, code

    @property
    def path(self) -> list[State]:
        """The states from the start to the goal, as a new list."""
        return self._decode(self._code)

    def __repr__(self) -> str:
        return f"cost {format_cost(self.cost)}: {brief(self.path)}"


class Tree:
    """A cheapest path to the goal from each state that has one: Dijkstra on the reversed arcs.

    >>> from heuristics.domains import graph
    >>> tree = Tree(graph.route(graph.from_arcs("ST9 SA2 AT2"), "S", "T"))
    >>> tree.distance["S"], tree.next["S"], tree.delays("S")
    (4, 'A', [('A', 0), ('T', 5)])
    """

    def __init__(self, problem: Any) -> None:
        if not hasattr(problem, "predecessors") or problem.predecessors is None:
            raise ValueError("To list its paths, a problem needs a `goal` and `predecessors`.")
        self.problem, self._successors = problem, Run(problem).successors
        run = Run(Problem(problem.goal, lambda state: False, problem.predecessors))
        tree = SearchTree(run, ties=newest)  # so it follows arcs that cost nothing first
        self.distance = tree.g
        self.next: dict[State, State] = {}

        def search() -> None:
            tree.start_at(problem.goal)
            for node in best_first(tree, run.successors):
                tree.count_expansion(node)
                state, _, parent = node
                if parent:
                    self.next[state] = state_of(parent)

        if run.result(search, tree.size).status == "limit reached":
            raise ValueError("There are too many states to hold a route to each of them.")

    def delays(self, state: State) -> list[tuple[State, float]]:
        """Each arc that can lead to the goal, with what it adds to the best cost; least first."""
        distance, here = self.distance, self.distance[state]
        arcs = [
            (child, there - here if there > here else 0)  # rounding must not make one negative
            for child, cost in self._successors(state)
            if child in distance and (there := cost + distance[child]) < inf
        ]
        return sorted(arcs, key=itemgetter(1))


def walks(problem: Any, max_states: float = MAX_STATES) -> Iterator[Walk]:
    """The walks from start to goal, cheapest first. Eppstein, 1998.

    A sidetrack is an arc off the tree, and its delay is the extra cost of taking it. A walk costs
    the least possible plus the delays of its sidetracks. So we search among lists of sidetracks,
    where each list has only three successors.

    >>> from heuristics.domains import graph
    >>> loop = graph.route(graph.from_arcs("ST5 TS4"), "S", "T")
    >>> [walk.cost for _, walk in zip(range(3), walks(loop))]
    [5, 14, 23]
    """
    tree = Tree(problem)
    if problem.start not in tree.distance:
        return
    sidetracks = Sidetracks(tree)
    path_of, order = sidetracks.path_of, count()
    queue: list[tuple[float, int, Heap, float, Taken]] = []

    def offer(heap: Heap, cost: float, taken: Taken) -> None:
        """Queue the walk that adds the top of `heap` to the sidetracks `taken`."""
        if heap:
            if (number := next(order)) >= max_states:
                raise too_many(max_states)
            heappush(queue, (cost + heap[0], number, heap, cost, taken))

    cost = tree.distance[problem.start]
    yield Walk(cost, path_of, None)
    offer(sidetracks.after(problem.start), cost, None)
    while queue:
        cost, _, (_, (tail, head), left, right, _), cost_before, before = heappop(queue)
        taken = link((before, tail, head))
        yield Walk(cost, path_of, taken)
        offer(left, cost_before, before)  # swap the last sidetrack for a costlier one,
        offer(right, cost_before, before)
        offer(sidetracks.after(head), cost, taken)  # or keep it and add the cheapest that follows


class Sidetracks:
    """For each state, a heap of its *sidetracks*: the arcs that leave its tree path to the goal."""

    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self.heaps: dict[State, Heap] = {tree.problem.goal: self._own(tree.problem.goal)}

    def after(self, state: State) -> Heap:
        """The heap of the sidetracks from this state to the goal. It is built on first use."""
        heaps, unbuilt = self.heaps, []
        while state not in heaps:
            unbuilt.append(state)
            state = self.tree.next[state]
        heap = heaps[state]
        while unbuilt:
            state = unbuilt.pop()
            heaps[state] = heap = merge(self._own(state), heap)
        return heap

    def _own(self, state: State) -> Heap:
        arcs = self.tree.delays(state)
        if state in self.tree.next:
            arcs.remove((self.tree.next[state], 0))  # only one: a parallel arc is a sidetrack
        heap: Heap = None
        for child, delay in reversed(arcs):  # a sorted chain is a heap already
            heap = link((delay, (state, child), heap, None, 1))
        return heap

    def path_of(self, taken: Taken) -> list[State]:
        """The states of the walk that takes these sidetracks and otherwise follows the tree."""
        arcs = []
        while taken:
            taken, tail, head = taken
            arcs.append((tail, head))
        path, following = [self.tree.problem.start], self.tree.next
        for tail, head in reversed(arcs):
            while path[-1] != tail:
                path.append(following[path[-1]])
            path.append(head)
        while path[-1] in following:
            path.append(following[path[-1]])
        return path


def merge(a: Heap, b: Heap) -> Heap:
    """Two leftist heaps merged into a new one. Neither changes: their right branches are copied."""
    if not a or not b:
        return a or b
    if b[0] < a[0]:
        a, b = b, a
    delay, arc, left, right, _ = a
    right = merge(right, b)
    if not left or left[4] < right[4]:
        left, right = right, left
    return link((delay, arc, left, right, 1 + (right[4] if right else 0)))


def too_many(max_states: float) -> ValueError:
    """The error that stops `list(...)` of endless paths before it fills the memory."""
    return ValueError(
        f"Listing these paths has stored {max_states:,} entries, and there may be no end to them. "
        "Take the first few with itertools.islice, or pass a larger max_states."
    )
