"""The kinds of input that a stress test tries. Each aims at faults that plain chance misses."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise, permutations
from random import Random
from typing import NamedTuple

from heuristics.judge.cases import (
    Batch,
    Board,
    Case,
    Graph,
    Maze,
    Ratio,
    boards_by_depth,
    knights_at,
)


class Kind(NamedTuple):
    """A way to make inputs, and how many to try. A kind that is tried only once is a large one."""

    label: str
    make: Callable[[Random], Case]
    times: int = 1
    seconds: float = 5  # the CPU time allowed to a compiled program
    costly: bool = False  # a right program may need more time than that

    def case(self, rng: Random) -> Case:
        """A legal input of this kind."""
        while not (case := self.make(rng)).legal():
            pass
        return case


def _board(low: int, high: int, rng: Random) -> Case:
    return Board("P1379", rng.choice(boards_by_depth()[rng.randint(low, high)]))


def _knights(low: int, high: int, count: int, rng: Random) -> Case:
    boards = (knights_at(rng.randint(low, high), rng.getrandbits(32)) for _ in range(count))
    return Batch("P2324", tuple(boards))


def _shuffled_knights(rng: Random) -> Case:
    boards = ("".join(rng.sample("01" * 12 + "*", 25)) for _ in range(3))
    return Batch("P2324", tuple("/".join(b[i : i + 5] for i in range(0, 25, 5)) for b in boards))


def _books(low: int, high: int, count: int, rng: Random) -> Case:
    sizes = (rng.randint(low, high) for _ in range(count))
    return Batch("UVa11212", tuple(tuple(rng.sample(range(1, n + 1), n)) for n in sizes))


def _reversed_books(sizes: Sequence[int], rng: Random) -> Case:
    return Batch("UVa11212", tuple(tuple(range(n, 0, -1)) for n in sizes))


def _ratio(low: int, high: int, rng: Random) -> Case:
    b = rng.randint(low, high)
    return Ratio("P1763", rng.randint(2, b - 1), b)


def _long_tail(rng: Random) -> Case:
    """Three terms, the last of them over five million. Chance seldom finds such a fraction."""
    return Ratio("P1763", *rng.choice([(12, 937), (18, 937), (19, 919), (24, 937), (29, 991)]))


def _maze(low: int, high: int, rng: Random, walls: Sequence[float] = (0.1, 0.2, 0.3)) -> Case:
    """Ends that are far apart leave room for a detour, so take the farthest of a few pairs."""
    n, share = rng.randint(low, high), rng.choice(walls)
    cells = [rng.choices("01", (1 - share, share), k=n) for _ in range(n)]
    pairs = [rng.choices(range(n), k=4) for _ in range(rng.choice([1, 10, 10]))]
    a, b, c, d = max(pairs, key=lambda p: abs(p[0] - p[2]) + abs(p[1] - p[3]))
    if n == 1000:
        a, b, c, d = rng.choice([(0, 0, n - 1, n - 1), (n - 1, n - 1, 0, 0)])
    cells[a][b] = cells[c][d] = "0"
    return Maze("P1746", tuple(map("".join, cells)), (a, b), (c, d))


def _snake(low: int, high: int, rng: Random) -> Case:
    n = rng.randint(low, high)
    rows = ["0" * n, "1" * (n - 1) + "0", "0" * n, "0" + "1" * (n - 1)] * n
    return Maze("P1746", tuple(rows[:n]), (0, 0), ((n - 1) // 2 * 2, rng.randrange(n)))


def _graph(name: str, n: int, m: int, k: int, w: int, rng: Random, full: bool = False) -> Graph:
    """At most n nodes, m arcs, k routes and cost w, or exactly so many if `full`."""
    if not full:
        n, k = rng.randint(1 if name == "POJ2449" else 2, n), rng.randint(1, k)
        m = rng.randint(0, m)
    nodes = range(1, n + 1)
    if name == "P4467":
        pairs = rng.sample(list(permutations(nodes, 2)), min(m, n * (n - 1)))
    else:
        pairs = list(zip(rng.choices(nodes, k=m), rng.choices(nodes, k=m), strict=True))
    if name != "P2483":
        arcs = tuple((u, v, rng.randint(1, w)) for u, v in pairs)
        return Graph(name, n, arcs, rng.choice(nodes), rng.choice(nodes), k)
    step = rng.choice([1, 10, 100])
    arcs = tuple((u, v, rng.randrange(100, 100 * w + 1, step)) for u, v in pairs)
    # Only small sums are spent exactly: on a large one, rounding could defeat a fair tolerance.
    exact = [0, 0] if k * w < 1000 else []
    return Graph(name, n, arcs, 1, n, k, spare=rng.choice([*exact, -step, step, 100 * w]))


def _ladder(name: str, n: int, k: int, w: int, rng: Random) -> Case:
    """Routes with many arcs: a line through every node, with short hops forwards and back."""
    n = rng.randint(max(2, n // 2), n)
    line = [1, *rng.sample(range(2, n), n - 2), n]
    hops = [*zip(line, line[2:], strict=False), *pairwise(line[::-1])]
    pairs = [*pairwise(line), *(hop for hop in hops if rng.random() < 0.4)]
    unit = 100 if name == "P2483" else 1
    arcs = [(u, v, unit * rng.randint(w // 2, w)) for u, v in rng.sample(pairs, len(pairs))]
    return Graph(name, n, tuple(arcs), 1, n, rng.randint(1, k))


def _ring(rng: Random) -> Case:
    arcs = tuple((u, u % 1000 + 1, 100) for u in range(1, 1001))
    return Graph("POJ2449", 1000, arcs, 1, rng.choice([1, 1000]), 1000)


def _cluster(rng: Random) -> Case:
    """Cheap paths fill a cluster whose only way out is the start, which they have already used."""
    arcs = [(u, v, 1) for u, v in permutations(range(1, 15), 2)]
    return Graph("P4467", 16, (*arcs, (1, 16, 1), (1, 15, 5000), (15, 16, 5000)), 1, 16, 2)


def _fan(rng: Random) -> Case:
    """Many cheap walks, each of which passes thousands of arcs that it does not take."""
    arcs = [(1, 1, 100), (1, 1, 137), (1, 5000, 100)]
    for v in range(2, 5000):
        arcs += [(1, v, rng.randint(5000, 9000)), (v, 5000, 100)]
    return Graph("P2483", 5000, tuple(arcs), 1, 5000, 30_000, spare=50)


def _few_routes(rng: Random) -> Case:
    """The last route that exists, or the first that does not."""
    graph = _graph("P4467", 6, 20, 1, 3, rng)
    return replace(graph, k=max(1, sum(1 for _ in graph.routes()) + rng.randint(0, 1)))


def _gate(rng: Random) -> Case:
    """One node leads to the target, so a path that has passed it and gone on is of no use."""
    graph = _graph("P4467", rng.randint(4, 6), rng.randint(7, 14), 1, 9, rng, full=True)
    gate, target = rng.randint(1, graph.nodes), graph.nodes + 1
    arcs = [(u, v, 1 if gate in (u, v) else w) for u, v, w in graph.arcs] + [(gate, target, 9)]
    return Graph("P4467", target, tuple(arcs), graph.source, target, rng.randint(2, 4))


_walks, _paths, _budget = (partial(_graph, name) for name in ("POJ2449", "P4467", "P2483"))

# Among the kinds that are costly, the easier ones come first. The first input measures the time
# to start up, so it is never a solved board, which a program may answer before building its table.
KINDS: dict[str, list[Kind]] = {
    "P1379": [
        Kind("1 move", partial(_board, 1, 1), 200, 2),
        Kind("already solved", partial(_board, 0, 0), 2, 2),
        Kind("2 to 11 moves", partial(_board, 2, 11), 600, 2),
        Kind("12 to 17 moves", partial(_board, 12, 17), 1200, 2),
        Kind("18 to 23 moves", partial(_board, 18, 23), 1200),
        Kind("24 to 29 moves", partial(_board, 24, 29), 300, costly=True),
        Kind("30 moves", partial(_board, 30, 30), costly=True),
    ],
    "P2324": [
        Kind("1 to 4 moves", partial(_knights, 1, 4, 1), 100, 2),
        Kind("already solved", partial(_knights, 0, 0, 1), 2, 2),
        Kind("ten easy boards", partial(_knights, 0, 9, 10), 200, 2),
        Kind("10 to 14 moves", partial(_knights, 10, 14, 3), 300, costly=True),
        Kind("exactly 15 moves", partial(_knights, 15, 15, 2), 300, costly=True),
        Kind("16 or 17 moves", partial(_knights, 16, 17, 1), 60, costly=True),
        Kind("shuffled boards", _shuffled_knights, 20, costly=True),
        Kind("ten hard boards", partial(_knights, 13, 17, 10), costly=True),
    ],
    "P1746": [
        Kind("n up to 5", partial(_maze, 2, 5), 200, 1),
        Kind("n up to 9", partial(_maze, 6, 9), 600, 1),
        Kind("n up to 16", partial(_maze, 10, 16), 600, 1),
        Kind("n up to 60", partial(_maze, 17, 60), 300, 2),
        Kind("winding roads", partial(_snake, 3, 30), 10, 1),
        Kind("n up to 300", partial(_maze, 150, 300)),
        Kind("n = 1,000", partial(_maze, 1000, 1000, walls=[0.25])),
        Kind("n = 1,000 with no walls", partial(_maze, 1000, 1000, walls=[0])),
        Kind("n = 1,000 with one long road", partial(_snake, 1000, 1000)),
    ],
    "POJ2449": [
        Kind("loops, parallel arcs and S = T", partial(_walks, 3, 5, 4, 3), 400, 1),
        Kind("dead ends and too few walks", partial(_walks, 6, 8, 5, 9), 600, 1),
        Kind("ties", partial(_walks, 6, 16, 12, 2), 400, 1),
        Kind("long walks", partial(_ladder, "POJ2449", 12, 30, 100), 200, 1),
        Kind("K up to 1,000", partial(_walks, 30, 120, 1000, 100), 100, 2),
        Kind("M = 100,000", partial(_walks, 1000, 100_000, 1000, 100, full=True)),
        Kind("the longest answer", _ring),
    ],
    "P4467": [
        Kind("ties", partial(_paths, 5, 14, 4, 2), 500, 1),
        Kind("the last path, or too few", _few_routes, 400, 1),
        Kind("one way to the target", _gate, 600, 1),
        Kind("n up to 8", partial(_paths, 8, 40, 30, 9), 400, 1),
        Kind("nodes with two digits", partial(_paths, 12, 40, 6, 2), 400, 1),
        Kind("long paths", partial(_ladder, "P4467", 50, 20, 10_000), 60, 2),
        Kind("n = 50 and k = 200", partial(_paths, 50, 2450, 200, 10_000, full=True)),
        Kind("n = 50 with ties", partial(_paths, 50, 2450, 200, 3, full=True)),
        Kind("a cluster with no way out", _cluster),
    ],
    "P2483": [
        Kind("exact and nearly exact budgets", partial(_budget, 3, 5, 4, 3), 500, 1),
        Kind("dead ends and arcs out of N", partial(_budget, 6, 12, 8, 5), 600, 1),
        Kind("long walks", partial(_ladder, "P2483", 12, 20, 9), 200, 1),
        Kind("large costs", partial(_budget, 6, 12, 8, 500_000), 200, 1),
        Kind("many walks", partial(_budget, 30, 120, 500, 20), 60, 2),
        Kind("M = 200,000", partial(_budget, 5000, 200_000, 2000, 100, full=True)),
        Kind("30,000 walks past 5,000 arcs", _fan),
    ],
    "UVa11212": [
        Kind("n up to 4", partial(_books, 2, 4, 1), 40, 3),
        Kind("twenty short books", partial(_books, 2, 6, 20), 100, 3),
        Kind("n = 7", partial(_books, 7, 7, 5), 200, costly=True),
        Kind("n = 8", partial(_books, 8, 8, 3), 200, 10, costly=True),
        Kind("n = 9", partial(_books, 9, 9, 2), 200, 10, costly=True),
        Kind("reversed books", partial(_reversed_books, range(2, 10)), 1, 10, costly=True),
    ],
    "P1763": [
        Kind("b up to 12", partial(_ratio, 3, 12), 100, 1),
        Kind("b up to 40", partial(_ratio, 13, 40), 400, 2),
        Kind("b up to 200", partial(_ratio, 41, 200), 400, 2, costly=True),
        Kind("b up to 999", partial(_ratio, 201, 999), 300, 2, costly=True),
        Kind("a last term in the millions", _long_tail, 5, 2, costly=True),
    ],
}
