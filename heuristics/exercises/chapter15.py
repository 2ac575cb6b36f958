"""Checks for 15. Eppstein's algorithm."""

import random
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import networkx as nx

from heuristics.domains import graph
from heuristics.domains.graph.k_shortest import shortest_walks
from heuristics.exercises.answers import one_number, route_of, whole_numbers
from heuristics.exercises.checking import Wrong
from heuristics.search.walks import Tree
from heuristics.support.messages import brief, counted


def exercise_1(answer: Any) -> str:
    """The delays on the start's menu."""
    arcs = "SA1 SC3 AB2 AT6 BA2 BT2 CB3 CT10 TC1"
    route = route_of(arcs, S=(0, 1), A=(1, 2), B=(2, 1), C=(1.5, 0), T=(4, 1))
    tree, given = Tree(route), whole_numbers(answer)
    delays = {node: [delay for _, delay in tree.delays(node) if delay] for node in route.graph}
    menu = sorted(
        delay for node in next(shortest_walks(route.graph, "S", "T")).path for delay in delays[node]
    )
    if given == menu:
        return "One sidetrack, CT, is missing from this menu, because C is not on the tree path."
    if sorted(given) == menu:
        raise Wrong("Those are the right delays. Put the least first.")
    if 0 in given:
        raise Wrong("Here only tree arcs have a delay of 0, and they are on no menu.", route)
    if set(given) < set(menu):
        raise Wrong("Some are missing. Look at each node of the tree path, from S to T.", route)
    if set(given) <= {*menu, *delays["C"]} and len(set(given)) == len(given):
        raise Wrong("One of those sidetracks has its tail off the tree path of S.", route)
    raise Wrong("A delay is the arc's cost, plus h* at its head, minus h* at its tail.", route)


def exercise_2(most_walks: Callable[[nx.DiGraph, Any, Any, float], int]) -> str:
    """How many walks a budget buys. The check itself counts in hundredths."""
    for G in _priced_graphs():
        source, *_, target = G
        exact = nx.DiGraph(G)
        exact.remove_edges_from(G.out_edges(target))
        walks = shortest_walks(exact, source, target, lambda u, v, arc: round(100 * arc["weight"]))
        costs = [walk.cost for _, walk in zip(range(12), walks, strict=False)]
        # Each sum of the cheapest walks is tried as a budget, and so is one hundredth less.
        cases = [
            (sum(costs[:n]) - less, n - less) for n in range(1, len(costs) + 1) for less in (0, 1)
        ]
        cases += [(sum(costs) + 9999, len(costs))] if len(costs) < 12 else []
        for budget, right in cases:
            given = one_number(most_walks(G.copy(), source, target, budget / 100))
            if given != right:
                cheapest = ", ".join(f"{cost / 100:g}" for cost in costs[: right + 1]) or "nothing"
                raise Wrong(
                    f"A budget of {budget / 100} buys {counted(right, 'walk')} from {source} to "
                    f"{target}, not {given}. The walks that stop at the target begin: {cheapest}.",
                    graph.route(G, source, target),
                )
    return "It stops at the target, and spends a budget to the last hundredth."


def _priced_graphs() -> Iterator[nx.DiGraph]:
    """Seeded graphs, smallest first. The first node is the source, and the last the target."""
    rng = random.Random(15)
    for size in sorted([2, 3, 4, 5] * 8):
        G = nx.empty_graph(range(1, size + 1), nx.DiGraph)
        for _ in range(3 * size):
            G.add_edge(
                *rng.choices(list(G), k=2), weight=rng.choice([1.0, rng.randint(100, 500) / 100])
            )
        yield G


class Leftist(NamedTuple):
    """An entry of a leftist heap, with the same fields as in the lesson."""

    top: int
    left: Any
    right: Any
    rank: int


def exercise_3(merge: Callable[[Any, Any], Any]) -> str:
    """Merging leftist heaps, with all but their right branches shared."""
    rng = random.Random(15)
    for most in sorted([0, 1, 2, 3, 5, 10, 60] * 20):
        items = [sorted(rng.choices(range(1, 3 * most + 2), k=rng.randint(0, most))) for _ in "ab"]
        a, b = (_random_heap(part, rng) for part in items)
        case = f"Merging heaps of {brief(items[0])} and {brief(items[1])}"
        entries = list(_entries(merge(a, b), case))
        if (tops := sorted(entry[0] for entry in entries)) != sorted(items[0] + items[1]):
            raise Wrong(f"{case} gives the items {brief(tops)}.")
        for top, left, right, rank in entries:
            if any(child and child[0] < top for child in (left, right)):
                raise Wrong(f"{case} puts {top} above a smaller item.")
            if rank != _rank(right) + 1:
                raise Wrong(f"{case} gives {top} the rank {rank}, not {_rank(right) + 1}.")
            if _rank(left) < _rank(right):
                raise Wrong(f"{case} gives {top} a left child of lower rank than its right child.")
        old = {id(entry) for heap in (a, b) for entry in _entries(heap, case)}
        made, allowed = sum(id(entry) not in old for entry in entries), _rank(a) + _rank(b)
        if made > allowed:
            raise Wrong(f"{case} makes {made} new entries, but the ranks add up to {allowed}.")
    return "The results are leftist heaps, and they share all but a few entries."


def _random_heap(items: list[int], rng: random.Random) -> Leftist | None:
    """A leftist heap of these sorted items, in a random shape."""
    if not items:
        return None
    parts: tuple[list[int], list[int]] = [], []
    for item in items[1:]:
        rng.choice(parts).append(item)
    right, left = sorted((_random_heap(part, rng) for part in parts), key=_rank)
    return Leftist(items[0], left, right, _rank(right) + 1)


def _rank(heap: Any) -> int:
    """The true rank, whatever the entries claim."""
    return 1 + _rank(heap[2]) if heap else 0


def _entries(heap: Any, case: str) -> Iterator[Any]:
    if heap is not None:
        if not isinstance(heap, tuple) or len(heap) != 4:
            raise Wrong(f"{case} gives {brief(heap)}, where a Leftist or None belongs.")
        yield heap
        yield from _entries(heap[1], case)
        yield from _entries(heap[2], case)
