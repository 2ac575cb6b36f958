"""POJ2449, P4467 and P2483: three questions about the k best routes through a graph."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice, pairwise, permutations
from random import Random
from typing import Any, Self

from heuristics.judge.case import Case, Clues, Kind, halves, lines, without_a_part
from heuristics.judge.reading import Words
from heuristics.problem import Problem, trusted
from heuristics.search.simple_paths import simple_paths
from heuristics.search.walks import Walk, walks

Arc = tuple[int, int, int]  # from, to, cost

MAX_NODES = MAX_ARCS = 1_000_000
MAX_QUEUED = 10_000_000  # entries, enough for at least a third as many walks
SHOWN = 8  # routes in a solution


@dataclass(frozen=True)
class Graph(Case):
    """What the three share. Inputs are made from n nodes, m arcs, k routes and costs up to w."""

    fewest_nodes = 2
    unit = 1  # how a cost of 1 is stored

    nodes: int
    arcs: tuple[Arc, ...]
    source: int
    target: int
    k: int

    def routes(self) -> Iterator[Walk]:
        """The routes that count, best first."""
        raise NotImplementedError

    @classmethod
    def up_to(cls, rng: Random, n: int, m: int, k: int, w: int) -> Self:
        n, k, m = rng.randint(cls.fewest_nodes, n), rng.randint(1, k), rng.randint(0, m)
        return cls.exactly(rng, n, m, k, w)

    @classmethod
    def exactly(cls, rng: Random, n: int, m: int, k: int, w: int) -> Self:
        nodes = range(1, n + 1)
        arcs = tuple((u, v, rng.randint(1, w)) for u, v in cls.pairs(rng, nodes, m))
        return cls(n, arcs, rng.choice(nodes), rng.choice(nodes), k)

    @staticmethod
    def pairs(rng: Random, nodes: range, m: int) -> list[tuple[int, ...]]:
        """The ends of m arcs, which may be loops or parallel."""
        return list(zip(rng.choices(nodes, k=m), rng.choices(nodes, k=m), strict=True))

    @classmethod
    def ladder(cls, rng: Random, n: int, k: int, w: int) -> Self:
        """Routes with many arcs: a line through every node, with short hops forwards and back."""
        n = rng.randint(max(2, n // 2), n)
        line = [1, *rng.sample(range(2, n), n - 2), n]
        hops = [*zip(line, line[2:], strict=False), *pairwise(line[::-1])]
        pairs = [*pairwise(line), *(hop for hop in hops if rng.random() < 0.4)]
        arcs = [(u, v, cls.unit * rng.randint(w // 2, w)) for u, v in rng.sample(pairs, len(pairs))]
        return cls(n, tuple(arcs), 1, n, rng.randint(1, k))

    def smaller(self) -> Iterator[Self]:
        yield from self._smaller_questions()
        yield from (replace(self, arcs=arcs) for arcs in without_a_part(self.arcs))
        every = range(1, self.nodes + 1)
        used = {self.source, self.target, *(node for u, v, _ in self.arcs for node in (u, v))}
        if len(used) < self.nodes:  # drop all the unused nodes, or else one of them
            yield self._renamed({node: i for i, node in enumerate(sorted(used), 1)}, self.arcs)
        for gone in sorted(set(every) - used)[:50]:
            names = {x: x - 1 if x > gone else x for x in every if x != gone}
            yield self._renamed(names, self.arcs)
        for i, (u, v, _) in enumerate(self.arcs):
            if u != v:  # merge the arc's two ends
                names = {x: u if x == v else x for x in every}
                yield self._renamed(names, self.arcs[:i] + self.arcs[i + 1 :])
        if any(w > self.unit for *_, w in self.arcs):  # lower all the costs, or else one of them
            yield replace(self, arcs=tuple((u, v, self.unit) for u, v, _ in self.arcs))
        for i, (u, v, w) in enumerate(self.arcs):
            for cost in sorted({self.unit, w // 2, w - w % 10, w - self.unit}):
                if self.unit <= cost < w:
                    yield replace(self, arcs=(*self.arcs[:i], (u, v, cost), *self.arcs[i + 1 :]))

    def _smaller_questions(self) -> Iterator[Self]:
        return (replace(self, k=self.k - less) for less in halves(self.k - 1))

    def _renamed(self, names: dict[int, int], arcs: tuple[Arc, ...]) -> Self:
        arcs = tuple((names[u], names[v], w) for u, v, w in arcs)
        source, target = names[self.source], names[self.target]
        return replace(self, nodes=max(names.values()), arcs=arcs, source=source, target=target)

    def solution(self) -> str:
        return self._last_routes(self.k)

    def _last_routes(self, wanted: int) -> str:
        """The last few of the `wanted` best routes."""
        routes, total, shown = list(islice(self.routes(), wanted)), 0.0, []
        for number, route in enumerate(routes, 1):
            total += route.cost
            if number > len(routes) - SHOWN:
                path = "-".join(map(str, route.path))
                shown.append(f"Route {number} costs {self._price(route.cost, total)}: {path}")
        if len(routes) < wanted:
            shown.append("There is no other route." if routes else "There is no route.")
        return "\n".join(shown)

    def _price(self, cost: float, total: float) -> str:
        return f"{cost:.12g}"

    def clues(self, got: str) -> Clues:
        """Make each mistake ourselves, and see whether it gives their answer."""
        # Sorted from the dearest down, the cheapest of parallel arcs is the last, and is kept.
        one_each = tuple({(u, v): (u, v, w) for u, v, w in sorted(self.arcs)[::-1]}.values())
        yield self._gives(got, arcs=one_each), "Only one of several parallel arcs is kept."
        both_ways = (*self.arcs, *((v, u, w) for u, v, w in self.arcs if u != v))
        yield self._gives(got, arcs=both_ways), "The arcs are one-way, but are followed both ways."
        backwards = self._gives(got, arcs=tuple((v, u, w) for u, v, w in self.arcs))
        yield backwards, "The search for h does not reverse the arcs, or A* does."

    def _gives(self, got: str, **changes: Any) -> bool:
        """Is `got` the right answer to a changed question? A large graph would be slow to try."""
        return len(self.arcs) < 100 and self._changed(**changes).answer == got

    def _changed(self, **changes: Any) -> Self:
        return replace(self, **changes)

    def _has_ties(self) -> bool:
        costs = [route.cost for route in islice(self.routes(), self.k + 1)]
        return len(set(costs)) < len(costs)


class KthRoute(Graph):
    """The two problems that ask for the k-th route alone."""

    lesson = 9
    no_route: str  # the answer when there are fewer than k

    def kth(self) -> Walk | None:
        return next(islice(self.routes(), self.k - 1, None), None)

    def clues(self, got: str) -> Clues:
        yield from super().clues(got)
        closed, too_few = self.source == self.target, self.answer == self.no_route
        # If S = T, then the route before the first is the one with no arcs, which costs 0.
        early = self._gives(got, k=self.k - 1) if self.k > 1 else (closed and got == "0")
        late = got != self.no_route and self._gives(got, k=self.k + 1)
        counts_empty = closed and early
        yield counts_empty, "When S = T, the walk with no arcs is counted."
        yield late or (early and not closed), "The routes are counted one off."
        yield too_few, "There are fewer than k routes, and that case is missed."
        yield from self.route_clues(got)
        lost = not too_few and not counts_empty
        yield lost, "A node is closed or expanded too few times, or the order is wrong."

    def route_clues(self, got: str) -> Clues:
        raise NotImplementedError


class KthWalk(KthRoute):
    name = "POJ2449"
    title = "the length of the K-th shortest walk"
    why_endless = "Walks are extended in a dead end, or more than K times at one node."
    microsoft_names = True
    fewest_nodes = 1
    no_route = "-1"

    def __str__(self) -> str:
        return lines((self.nodes, len(self.arcs)), *self.arcs, (self.source, self.target, self.k))

    @classmethod
    def solve(cls, words: Words) -> str:
        nodes = words.integer("N", 1, MAX_NODES)
        arcs = words.arcs(words.integer("M", 0, MAX_ARCS), nodes)
        source, target = words.integer("S", 1, nodes), words.integer("T", 1, nodes)
        k = words.integer("K", 1, 1_000_000)
        words.end()
        walk = cls(nodes, tuple(arcs), source, target, k).kth()
        return str(walk.cost) if walk else cls.no_route

    def routes(self) -> Iterator[Walk]:
        skipped = 1 if self.source == self.target else 0  # the empty walk does not count
        return islice(walks(_problem(self.arcs, self.source, self.target)), skipped, None)

    @classmethod
    def kinds(cls) -> list[Kind]:
        up_to = cls.up_to
        return [
            Kind("loops, parallel arcs and S = T", up_to, n=3, m=5, k=4, w=3, times=400, seconds=1),
            Kind("dead ends and too few walks", up_to, n=6, m=8, k=5, w=9, times=600, seconds=1),
            Kind("ties", up_to, n=6, m=16, k=12, w=2, times=400, seconds=1),
            Kind("long walks", cls.ladder, n=12, k=30, w=100, times=200, seconds=1),
            Kind("K up to 1,000", up_to, n=30, m=120, k=1000, w=100, times=100, seconds=2),
            Kind("M = 100,000", cls.exactly, n=1000, m=100_000, k=1000, w=100),
            Kind("the longest answer", cls.ring, n=1000, k=1000, w=100),
        ]

    @classmethod
    def ring(cls, rng: Random, n: int, k: int, w: int) -> Self:
        arcs = tuple((u, u % n + 1, w) for u in range(1, n + 1))
        return cls(n, arcs, source=1, target=rng.choice([1, n]), k=k)

    def route_clues(self, got: str) -> Clues:
        onward = tuple(arc for arc in self.arcs if arc[0] != self.target)
        yield self._gives(got, arcs=onward), "A walk may pass through T and come back."
        yield self._has_ties(), "Walks of equal length must count separately."
        unequal = len(set(self.arcs)) > len({(u, v) for u, v, _ in self.arcs})
        yield unequal, "Of two parallel arcs, h does not use the cheaper one."


class KthPath(KthRoute):
    name = "P4467"
    title = "the k-th simple path, by length and then by node numbers"
    why_endless = "Plain A* can list exponentially many paths that lead nowhere."
    fixed_length = False
    no_route = "No"

    def __str__(self) -> str:
        return lines((self.nodes, len(self.arcs), self.k, self.source, self.target), *self.arcs)

    @classmethod
    def solve(cls, words: Words) -> str:
        nodes, count = words.integer("n", 1, MAX_NODES), words.integer("m", 0, MAX_ARCS)
        k = words.integer("k", 1, 100_000)
        if k * nodes * count > 10**9:  # at worst, each node of each path costs a search
            words.fail(f"k * n * m must be at most 1,000,000,000, not {k * nodes * count:,}.")
        source, target = words.integer("a", 1, nodes), words.integer("b", 1, nodes)
        arcs = words.arcs(count, nodes)
        words.end()
        found = cls(nodes, tuple(arcs), source, target, k).kth()
        return "-".join(map(str, found.path)) if found else cls.no_route

    def routes(self) -> Iterator[Walk]:
        return simple_paths(_problem(self.arcs, self.source, self.target))

    @classmethod
    def kinds(cls) -> list[Kind]:
        return [
            Kind("ties", cls.up_to, n=5, m=14, k=4, w=2, times=500, seconds=1),
            Kind("the last path, or too few", cls.few_paths, times=400, seconds=1),
            Kind("one way to the target", cls.gate, times=600, seconds=1),
            Kind("n up to 8", cls.up_to, n=8, m=40, k=30, w=9, times=400, seconds=1),
            Kind("nodes with two digits", cls.up_to, n=12, m=40, k=6, w=2, times=400, seconds=1),
            Kind("long paths", cls.ladder, n=50, k=20, w=10_000, times=60, seconds=2),
            Kind("n = 50 and k = 200", cls.exactly, n=50, m=2450, k=200, w=10_000),
            Kind("n = 50 with ties", cls.exactly, n=50, m=2450, k=200, w=3),
            Kind("a cluster with no way out", cls.cluster),
        ]

    @staticmethod
    def pairs(rng: Random, nodes: range, m: int) -> list[tuple[int, ...]]:
        different = list(permutations(nodes, 2))
        return rng.sample(different, min(m, len(different)))

    @classmethod
    def few_paths(cls, rng: Random) -> Self:
        """The last path that exists, or the first that does not."""
        graph = cls.up_to(rng, n=6, m=20, k=1, w=3)
        return replace(graph, k=max(1, len(list(graph.routes())) + rng.randint(0, 1)))

    @classmethod
    def gate(cls, rng: Random) -> Self:
        """One node leads to the target, so a path that has passed it and gone on is of no use."""
        graph = cls.exactly(rng, n=rng.randint(4, 6), m=rng.randint(7, 14), k=1, w=9)
        gate, target = rng.randint(1, graph.nodes), graph.nodes + 1
        arcs = [(u, v, 1 if gate in (u, v) else w) for u, v, w in graph.arcs] + [(gate, target, 9)]
        return cls(target, tuple(arcs), graph.source, target, k=rng.randint(2, 4))

    @classmethod
    def cluster(cls, rng: Random) -> Self:
        """Cheap paths fill a cluster whose only way out is the start, which they have used."""
        arcs = [(u, v, 1) for u, v in permutations(range(1, 15), 2)]
        arcs += [(1, 16, 1), (1, 15, 5000), (15, 16, 5000)]
        return cls(nodes=16, arcs=tuple(arcs), source=1, target=16, k=2)

    def legal(self) -> bool:
        simple = {(u, v) for u, v, _ in self.arcs if u != v}  # no loops and no parallel arcs
        return self.source != self.target and 0 < len(simple) == len(self.arcs)

    def route_clues(self, got: str) -> Clues:
        nodes = got.split("-")
        yield len(set(nodes)) < len(nodes), "A path visits a node twice."
        yield self._has_ties(), "Equal lengths go by node numbers, compared as numbers in turn."
        yield self.nodes > 30, "A set of 50 nodes needs 64 bits: write 1LL << node."


@dataclass(frozen=True)
class Budget(Graph):
    """The costs are in hundredths, and E is the cost of k walks plus `spare`.

    So a budget that is exactly enough, or just too little, stays so while the graph shrinks.
    """

    name = "P2483"
    title = "the most walks from 1 to N that a budget pays for"
    lesson = 15
    why_endless = "Plain A* stores every arc that it passes, and loops in a dead end."
    unit = 100

    spare: int = 0

    def __str__(self) -> str:
        arcs = (f"{u} {v} {_decimal(w)}" for u, v, w in self.arcs)
        return lines((self.nodes, len(self.arcs), _decimal(self.budget)), *arcs)

    @classmethod
    def solve(cls, words: Words) -> str:
        nodes, count = words.integer("N", 1, MAX_NODES), words.integer("M", 0, MAX_ARCS)
        budget: float = words.decimal("E")  # in fact a whole number, like every cost here
        arcs = words.arcs(count, nodes, decimal=True)
        words.end()
        bought = 0
        try:
            for walk in _walks_that_stop(arcs, 1, nodes):
                budget -= walk.cost
                if budget < 0:
                    break
                bought += 1
        except ValueError:
            message = f"E pays for over {bought:,} walks, too many to count in memory."
            raise ValueError(message) from None
        return str(bought)

    def routes(self) -> Iterator[Walk]:
        return _walks_that_stop(self.arcs, self.source, self.target)

    @cached_property
    def budget(self) -> int:
        return sum(int(walk.cost) for walk in islice(self.routes(), self.k)) + self.spare

    @classmethod
    def kinds(cls) -> list[Kind]:
        up_to = cls.up_to
        return [
            Kind("exact and nearly exact budgets", up_to, n=3, m=5, k=4, w=3, times=500, seconds=1),
            Kind("dead ends and arcs out of N", up_to, n=6, m=12, k=8, w=5, times=600, seconds=1),
            Kind("long walks", cls.ladder, n=12, k=20, w=9, times=200, seconds=1),
            Kind("large costs", up_to, n=6, m=12, k=8, w=500_000, times=200, seconds=1),
            Kind("many walks", up_to, n=30, m=120, k=500, w=20, times=60, seconds=2),
            Kind("M = 200,000", cls.exactly, n=5000, m=200_000, k=2000, w=100),
            Kind("30,000 walks past 5,000 arcs", cls.fan, n=5000, k=30_000),
        ]

    @classmethod
    def exactly(cls, rng: Random, n: int, m: int, k: int, w: int) -> Self:
        pairs = cls.pairs(rng, range(1, n + 1), m)
        step = rng.choice([1, 10, 100])  # two decimal places, one, or none
        arcs = tuple((u, v, rng.randrange(100, 100 * w + 1, step)) for u, v in pairs)
        # Only small sums are spent exactly: on a large one, rounding could defeat a fair tolerance.
        exact = [0, 0] if k * w < 1000 else []
        return cls(n, arcs, 1, n, k, spare=rng.choice([*exact, -step, step, 100 * w]))

    @classmethod
    def fan(cls, rng: Random, n: int, k: int) -> Self:
        """Many cheap walks, each of which passes thousands of arcs that it does not take."""
        arcs = [(1, 1, 100), (1, 1, 137), (1, n, 100)]
        for v in range(2, n):
            arcs += [(1, v, rng.randint(5000, 9000)), (v, n, 100)]
        return cls(n, tuple(arcs), 1, n, k, spare=50)

    def legal(self) -> bool:
        if not self.arcs or self.nodes == 1 or (self.source, self.target) != (1, self.nodes):
            return False
        return max(w for *_, w in self.arcs) <= self.budget <= 10**9 and self.answer != "0"

    def _smaller_questions(self) -> Iterator[Self]:
        yield from super()._smaller_questions()
        yield from (replace(self, spare=spare) for spare in (1, 100) if spare < self.spare)

    def solution(self) -> str:
        return self._last_routes(int(self.answer) + 1)  # end with the first walk too many

    def _price(self, cost: float, total: float) -> str:
        return f"{_decimal(cost)}, {_decimal(total)} in all"

    def _changed(self, **changes: Any) -> Self:
        """E must stay as it is, so `spare` makes up for the change in the cost of k walks."""
        changed = replace(self, **changes)
        return replace(changed, spare=self.spare + self.budget - changed.budget)

    def clues(self, got: str) -> Clues:
        yield from super().clues(got)
        short = got.isdecimal() and len(got) < 9 and int(got) < int(self.answer)
        exact = short and self.spare == 0
        yield exact, "Spending exactly E is allowed. Compare decimals with a tolerance."
        past = not short and any(u == self.target for u, _, _ in self.arcs)
        yield past, "A walk goes on after it has reached N."
        yield not short, "The walk that overspends is counted, or decimals are rounded."
        merged = short and self._has_ties()
        yield merged, "Walks of equal cost are merged, or tied arcs all join the tree."
        yield short, "Some walks are lost: a node is closed, or expanded too few times."


def _problem(arcs: Iterable[Arc], source: int, target: int) -> Problem:
    """A problem from arcs that are already checked. A Network would need networkx loaded."""
    leaving, entering = defaultdict(list), defaultdict(list)
    for u, v, cost in arcs:
        leaving[u].append((v, cost))
        entering[v].append((u, cost))
    successors, predecessors = trusted(lambda u: leaving[u]), trusted(lambda v: entering[v])
    return Problem(source, lambda node: node == target, successors, target, predecessors)


def _walks_that_stop(arcs: Iterable[Arc], source: int, target: int) -> Iterator[Walk]:
    """The walks that end when they first reach the target."""
    return walks(_problem((arc for arc in arcs if arc[0] != target), source, target), MAX_QUEUED)


def _decimal(hundredths: float) -> str:
    return f"{hundredths / 100:.12g}"
