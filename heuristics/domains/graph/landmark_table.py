"""The distances behind a landmark heuristic, for a graph whose nodes are numbered from 0."""

from collections.abc import Callable, Iterator, Sequence
from math import inf, ulp
from typing import Any

import numpy as np

from heuristics.domains.arguments import whole_number
from heuristics.support.progress import Progress

Matrix = Any  # a SciPy CSR array of arc costs; a stored 0 is a free arc, and arcs may repeat

COUNT = 128  # landmarks by default, if there is room
MAX_ENTRIES = 25_000_000  # landmarks times nodes, at 16 bytes each
ACTIVE = 16  # a route uses only this many rows: those with the highest bounds at its start


class LandmarkTable:
    """Two rows for each landmark L: d(n, L) and -d(L, n), with a column for each node n.

    In either row, the entry for n minus the entry for t is at most d(n, t). The `chosen` nodes are
    the landmarks, or else `count` are spread far apart. Saying that the graph is `two_way`, with
    each arc as cheap as its reverse, saves most of the work.

    >>> table = LandmarkTable(as_matrix([[(1, 2)], [(2, 3)], [(0, 4)]]), 1, chosen=[2])
    >>> table.rows.tolist()
    [[5.0, 3.0, 0.0], [-4.0, -6.0, -0.0]]
    >>> table.bounds(start=table.rows[:, 0], goal=table.rows[:, 1])(slice(3)).tolist()
    [2.0, 0.0, 6.0]
    """

    def __init__(
        self, matrix: Matrix, count: int, chosen: list[int] | None = None, two_way: bool = False
    ) -> None:
        from scipy.sparse.csgraph import connected_components, dijkstra

        part = connected_components(matrix, directed=False)[1]  # no arc joins two parts
        firsts = np.unique(part, return_index=True)[1]
        depth = dijkstra(matrix, directed=False, indices=firsts, min_only=True)

        # The difference of two long distances can be mostly rounding noise, and overestimate.
        # So relax the problem: round the costs down until all sums up to `limit` are exact.
        longest, limit = _longest(depth), -inf
        while longest > limit:  # once, unless one-way arcs make distances longer than that guess
            limit = 2 * longest
            relaxed = matrix.copy()
            relaxed.data -= np.fmod(np.nan_to_num(matrix.data, posinf=0), ulp(limit))
            if chosen is None:
                placed = _spread(relaxed, part, depth, two_way)
            else:
                placed = ((node, dijkstra(relaxed, indices=node)) for node in chosen)
            self._measure(relaxed, placed, count, two_way)
            longest = max(map(_longest, self.rows), default=0)

    def _measure(self, matrix: Matrix, placed: Iterator[Any], count: int, two_way: bool) -> None:
        from scipy.sparse.csgraph import dijkstra

        rows, backwards = np.empty((2 * count, matrix.shape[0])), matrix.T.tocsr()
        self.landmarks: list[int] = []
        with Progress("Measuring from landmarks", count) as bar:
            for i, (node, distance) in zip(range(count), placed, strict=False):
                rows[2 * i] = distance if two_way else dijkstra(backwards, indices=node)
                rows[2 * i + 1] = -(distance if two_way else dijkstra(matrix, indices=node))
                self.landmarks.append(node)
                bar.update(i)
        self.rows = rows[: 2 * len(self.landmarks)]

    def bounds(self, start: np.ndarray, goal: np.ndarray) -> Callable[[slice], np.ndarray]:
        """For a route between two columns, the function from a slice of nodes to their bounds."""
        with np.errstate(invalid="ignore"):  # inf - inf is NaN, which sorts last and fmax skips
            active = (goal - start).argsort(kind="stable")[:ACTIVE]
        at_goal = goal[active, None]

        def of(nodes: slice) -> np.ndarray:
            with np.errstate(invalid="ignore"):
                return np.fmax.reduce(self.rows[active, nodes] - at_goal, initial=0)

        return of

    def too_cheap(self, matrix: Matrix) -> tuple[int, int] | None:
        """An arc of `matrix` along which some row falls by more than it costs, if there is one."""
        arcs = matrix.tocoo()
        with np.errstate(invalid="ignore"):
            for row in self.rows:
                if (faulty := row[arcs.row] - row[arcs.col] > arcs.data).any():
                    return int(arcs.row[faulty.argmax()]), int(arcs.col[faulty.argmax()])
        return None


def _longest(distances: np.ndarray) -> float:
    return float(abs(distances[np.isfinite(distances)]).max(initial=0))


def _spread(matrix: Matrix, part: np.ndarray, depth: np.ndarray, two_way: bool) -> Iterator[Any]:
    """Yield nodes, each as far as possible from those before it, with their distances to all."""
    from scipy.sparse.csgraph import dijkstra

    sizes = np.bincount(part)
    sizes[sizes == 1] = 0  # a wall, or a node with no arcs, is on no route
    placed, nearest = np.zeros_like(sizes), np.full(len(part), inf)
    for _ in range(sizes.sum()):
        # Larger parts of the graph get more landmarks. Otherwise each tiny part would take one.
        next_part = (sizes / (placed + 1)).argmax()
        node = int(
            np.where(part == next_part, nearest if placed[next_part] else depth, -inf).argmax()
        )
        distance = dijkstra(matrix, directed=two_way, indices=node)  # one-way arcs count both ways
        nearest = np.minimum(nearest, distance)
        nearest[node] = -1  # so it is not chosen twice, even if other nodes are at distance 0
        placed[next_part] += 1
        yield node, distance


def as_matrix(leaving: Sequence[Sequence[tuple[int, float]]]) -> Matrix:
    """The matrix of a graph, from each node's (neighbour, cost) pairs.

    >>> as_matrix([[(1, 5)], []]).toarray().tolist()
    [[0.0, 5.0], [0.0, 0.0]]
    """
    from scipy.sparse import csr_array

    heads = np.array([head for steps in leaving for head, _ in steps], np.int32)
    costs = np.array([cost for steps in leaving for _, cost in steps], float)
    firsts = np.cumsum([0, *map(len, leaving)], dtype=np.int32)
    return csr_array((costs, heads, firsts), shape=(len(leaving), len(leaving)))


def how_many(count: int | None, nodes: int) -> int:
    """The number of landmarks to place, or a ValueError if `count` of them would not fit.

    >>> how_many(None, 30_000), how_many(None, 1_000_000), how_many(8, 5)
    (128, 25, 5)
    """
    most = MAX_ENTRIES // max(nodes, 1)
    if count is None:
        return min(COUNT, most, nodes)
    count = whole_number("The count of landmarks", count)
    if min(count, nodes) > most:
        raise ValueError(
            f"{count:,} landmarks on {nodes:,} nodes need too much memory. At most {most:,} fit."
        )
    return min(count, nodes)
