"""Crossing the core of a contracted graph: by a table if it is small, or else by A*."""

from math import inf

import numpy as np

from heuristics.domains.graph.landmark_table import LandmarkTable, as_matrix, how_many
from heuristics.domains.subgoals.contraction import Links
from heuristics.problem import Problem, trusted
from heuristics.result import Stats
from heuristics.search.best_first import astar
from heuristics.search.memory import NO_LIMIT

Arcs = list[list[tuple[int, float]]]  # for each node, its (neighbour, length) pairs

MAX_TABLE = 1500  # nodes; the distances between this many take 27 MB and about a second
LANDMARKS = 64  # each query reads all their rows, so more would slow it
START, GOAL = -1, -2  # the two states that a search adds to the numbered nodes


class Core:
    """The two-way graph among the nodes that contraction left."""

    def __init__(self, nodes: list[int], links: list[Links]) -> None:
        self.nodes = nodes
        self._number = number = {node: i for i, node in enumerate(nodes)}
        arcs = [[(number[v], length) for v, length in links[u].items()] for u in nodes]
        self._method = _Table(arcs) if len(nodes) <= MAX_TABLE else _Search(arcs)

    def cross(self, out: Links, back: Links, limit: float, work: Stats) -> tuple[float, list[int]]:
        """The length and nodes of a shortest way from a node of `out` to a node of `back`.

        `out` and `back` give each node's distance from the start and to the goal. If no way is
        shorter than `limit`, the result is that limit and no nodes.
        """
        number = self._number
        first = {number[node]: length for node, length in out.items() if node in number}
        last = {number[node]: length for node, length in back.items() if node in number}
        if not (first and last):
            return limit, []
        length, path = self._method.cross(first, last, limit, work)
        return length, [self.nodes[i] for i in path]


class _Table:
    """The distance between every two nodes. With a perfect heuristic, no search is left to do."""

    def __init__(self, arcs: Arcs) -> None:
        from scipy.sparse.csgraph import dijkstra

        if arcs:
            self._distance, self._parent = dijkstra(as_matrix(arcs), return_predecessors=True)

    def cross(self, first: Links, last: Links, limit: float, _: Stats) -> tuple[float, list[int]]:
        entries, exits = list(first), list(last)
        totals = self._distance.take(entries, axis=0).take(exits, axis=1) + list(last.values())
        totals += np.array(list(first.values()))[:, None]
        i, j = divmod(int(totals.argmin()), len(exits))
        if not totals[i, j] < limit:
            return limit, []
        path, parent = [exits[j]], self._parent[entries[i]].data
        while path[-1] != entries[i]:
            path.append(parent[path[-1]])
        return float(totals[i, j]), path[::-1]


class _Search:
    """A* with landmarks, for a core that is too large for a table."""

    def __init__(self, arcs: Arcs) -> None:
        count = min(LANDMARKS, how_many(None, len(arcs)))
        self._arcs, self._table = arcs, LandmarkTable(as_matrix(arcs), count, two_way=True)

    def cross(
        self, first: Links, last: Links, limit: float, work: Stats
    ) -> tuple[float, list[int]]:
        arcs, bounds = self._arcs, self._table.bounds(self._column(first), self._column(last))
        estimates = np.append(bounds(slice(None)), [0, 0]).data  # at index -2 (GOAL) and -1 (START)

        @trusted
        def successors(i: int) -> list[tuple[int, float]]:
            if i == START:
                return [*first.items(), (GOAL, limit)]
            return [*arcs[i], (GOAL, last[i])] if i in last else arcs[i]

        problem = Problem(START, lambda i: i == GOAL, successors)
        found = astar(problem, trusted(lambda i: estimates[i]), max_states=NO_LIMIT)
        work.expanded += found.stats.expanded
        work.generated += found.stats.generated
        return inf if found.cost is None else found.cost, found.path[1:-1]

    def _column(self, entries: Links) -> np.ndarray:
        """A cell's column in the landmark table, from its distances into the core."""
        beside = self._table.rows[:, list(entries)]
        return np.copysign((abs(beside) + list(entries.values())).min(axis=1), beside[:, 0])
