"""Shrinking a two-way graph to a small core, without changing any distance.

A node can be removed if each pair of its neighbours has another path as short, or gets a shortcut.
This is the contraction of Geisberger, Sanders, Schultes and Delling, 2008, stopped early.
"""

from heapq import heapify, heappop, heappush
from itertools import combinations, pairwise
from math import inf

from heuristics.result import Stats
from heuristics.support.costs import NOISE
from heuristics.support.progress import Progress

Links = dict[int, float]  # neighbouring nodes by number, each with its distance

MAX_LINKS = 16  # a node with more stays: climbing through so many is slower than A*
GROWTH = 2  # a removal may add this many more links than it takes away
WORTHWHILE = 0.02  # stop after a round that removes a smaller share of the nodes


class Contraction:
    """Changes `links` in place: each round removes the nodes that need few shortcuts.

    It stops early when no more than `small_enough` nodes are left.

    Afterwards a node of the `core` links only to the core, and a removed node keeps the links
    that it had when it was removed. To *climb* is to follow links to nodes that were removed later.
    Between any two nodes, some shortest path climbs from each end,
    until the two climbs meet or both enter the core.

    >>> chain = Contraction([{1: 2}, {0: 2, 2: 3}, {1: 3, 3: 4}, {2: 4}])
    >>> chain.core, chain.climb({0: 0}, Stats())[0]
    ([], {0: 0, 1: 2, 2: 5})
    """

    def __init__(self, links: list[Links], small_enough: int = 0) -> None:
        self.links, self.core = links, list(range(len(links)))
        self._rank = [inf] * len(links)  # when each node was removed
        self._skipped: dict[tuple[int, int], tuple[int, ...]] = {}  # each shortcut's inner nodes
        removed = 0
        with Progress("Removing nodes", len(links)) as bar:
            while len(self.core) > small_enough:
                before = removed
                kept: set[int] = set()
                for node in sorted(self.core, key=lambda node: len(links[node])):
                    if node not in kept and self._remove(node):
                        self._rank[node] = removed = removed + 1
                        kept.update(links[node])  # keep them this round, so climbs stay short
                    bar.update(removed)
                self.core = [node for node in self.core if self._rank[node] == inf]
                if removed - before < WORTHWHILE * len(self.core):
                    break

    def _remove(self, node: int) -> bool:
        links, around = self.links, self.links[node]
        if len(around) > MAX_LINKS:
            return False
        shortcuts = []
        for (a, to_a), (b, to_b) in combinations(around.items(), 2):
            from_a, from_b, most = links[a], links[b], (to_a + to_b) * (1 + NOISE)
            if b in from_a and from_a[b] <= most:
                continue
            for other in from_a:  # tries two links only; a miss just adds an extra shortcut
                if other in from_b and other != node and from_a[other] + from_b[other] <= most:
                    break
            else:
                shortcuts.append((a, b, to_a + to_b))
                if len(shortcuts) > len(around) + GROWTH:
                    return False
        for other in around:
            del links[other][node]
        for a, b, length in shortcuts:
            links[a][b] = links[b][a] = length
            skipped = tuple(self.unpack([a, node, b])[1:-1])
            self._skipped[a, b], self._skipped[b, a] = skipped, skipped[::-1]
        return True

    def climb(self, first: Links, stats: Stats) -> tuple[Links, dict[int, int]]:
        """Follow links from the `first` nodes as far as the core: distances, and parents."""
        distance, rank = dict(first), self._rank
        parent: dict[int, int] = {}
        waiting = [(rank[node], node) for node in first if rank[node] < inf]
        heapify(waiting)
        while waiting:  # links lead only to later nodes, so in this order each distance is final
            _, node = heappop(waiting)
            so_far = distance[node]
            stats.expanded += 1
            stats.generated += len(self.links[node])
            for other, length in self.links[node].items():
                if other not in distance:
                    if rank[other] < inf:
                        heappush(waiting, (rank[other], other))
                elif distance[other] <= so_far + length:
                    continue
                distance[other], parent[other] = so_far + length, node
        return distance, parent

    def unpack(self, nodes: list[int]) -> list[int]:
        """A path with the nodes that its shortcuts skip put back."""
        path = nodes[:1]
        for arc in pairwise(nodes):
            path += *self._skipped.get(arc, ()), arc[1]
        return path
