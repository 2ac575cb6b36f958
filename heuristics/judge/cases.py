"""An input to each problem: its text, whether the judge could send it, and how to shrink it."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, cached_property
from itertools import islice, product
from typing import Any

from heuristics.domains import knights, tiles
from heuristics.judge.problems import EIGHT_GOAL, route, solve
from heuristics.search.simple_paths import simple_paths
from heuristics.search.walks import Walk, walks

Cell = tuple[int, int]


@dataclass(frozen=True)
class Case:
    """One input file for the problem `name`. Its `str` is the file's text."""

    name: str

    @cached_property
    def answer(self) -> str:
        return solve(self.name, str(self))

    def legal(self) -> bool:
        """Is it within the statement's promises, with an answer that the statement settles?"""
        return True

    def smaller(self) -> Iterator["Case"]:
        """Simpler inputs, the largest changes first. Some may not be legal."""
        raise NotImplementedError

    def accepts(self, output: str) -> bool:
        """Compare line by line, ignoring only blanks at the end of a line or of the output."""
        return [line.rstrip() for line in output.rstrip().splitlines()] == self.answer.splitlines()


@dataclass(frozen=True)
class Board(Case):
    """An 8-puzzle."""

    digits: str

    def __str__(self) -> str:
        return self.digits + "\n"

    def smaller(self) -> Iterator[Case]:
        """A fault seldom survives a move, so try other boards that are nearer to the goal."""
        for layer in boards_by_depth()[: int(self.answer)]:
            yield from (replace(self, digits=digits) for digits in layer[:40])


@dataclass(frozen=True)
class Batch(Case):
    """Several cases in a file: boards of knights, or books."""

    items: tuple[Any, ...]

    def __str__(self) -> str:
        if self.name == "P2324":
            return _lines(len(self.items), *(board.replace("/", "\n") for board in self.items))
        return _lines(*(line for book in self.items for line in (len(book), book)), 0)

    def legal(self) -> bool:
        return bool(self.items) and all(len(item) > 1 for item in self.items)

    def smaller(self) -> Iterator[Case]:
        yield from (replace(self, items=items) for items in _without_a_part(self.items))
        for i, item in enumerate(self.items):
            for simpler in _nearer_knights(item) if self.name == "P2324" else _shorter_books(item):
                yield replace(self, items=(*self.items[:i], simpler, *self.items[i + 1 :]))


@dataclass(frozen=True)
class Maze(Case):
    """A square grid. Its cells count from 0 here, and from 1 in the text."""

    rows: tuple[str, ...]
    start: Cell
    goal: Cell

    def __str__(self) -> str:
        return _lines(len(self.rows), *self.rows, tuple(x + 1 for x in self.start + self.goal))

    def legal(self) -> bool:
        return int(self.answer) > 0

    def smaller(self) -> Iterator[Case]:
        n = len(self.rows)
        for width in _halves(n // 2):
            places = sorted({*range(0, n - width, max(width, n // 8)), n - width})
            yield from (self._cut(row, col, width) for row, col in product(places, places))
        marks = "".join(self.rows)
        for walls in _without_a_part([i for i, mark in enumerate(marks) if mark == "1"]):
            kept = set(walls)
            rows = ("".join("01"[r * n + c in kept] for c in range(n)) for r in range(n))
            yield replace(self, rows=tuple(rows))

    def _cut(self, row: int, col: int, width: int) -> "Maze":
        """Without `width` rows and columns. An end that lay in them moves to the cut."""
        rows = tuple(r[:col] + r[col + width :] for r in self.rows[:row] + self.rows[row + width :])

        def moved(x: int, cut: int) -> int:
            return min(x if x < cut else max(cut, x - width), len(rows) - 1)

        start, goal = ((moved(r, row), moved(c, col)) for r, c in (self.start, self.goal))
        return Maze(self.name, rows, start, goal)


@dataclass(frozen=True)
class Graph(Case):
    """A question about the k best routes.

    In P2483 the costs are in hundredths, and E is the cost of k walks plus `spare`. So a budget
    that is exactly enough, or just too little, stays so while the graph shrinks.
    """

    nodes: int
    arcs: tuple[tuple[int, int, int], ...]
    source: int
    target: int
    k: int
    spare: int = 0

    def __str__(self) -> str:
        size = self.nodes, len(self.arcs)
        if self.name == "POJ2449":
            return _lines(size, *self.arcs, (self.source, self.target, self.k))
        if self.name == "P4467":
            return _lines((*size, self.k, self.source, self.target), *self.arcs)
        arcs = (f"{u} {v} {w / 100:.12g}" for u, v, w in self.arcs)
        return _lines((*size, f"{self.budget / 100:.12g}"), *arcs)

    def routes(self) -> Iterator[Walk]:
        """The routes that count, best first."""
        arcs = (arc for arc in self.arcs if self.name != "P2483" or arc[0] != self.target)
        problem = route(arcs, self.source, self.target)
        found = simple_paths(problem) if self.name == "P4467" else walks(problem)
        return islice(found, int(self.source == self.target), None)

    @cached_property
    def budget(self) -> int:
        return sum(int(walk.cost) for walk in islice(self.routes(), self.k)) + self.spare

    def legal(self) -> bool:
        if self.name == "POJ2449":
            return True
        if not self.arcs or self.source == self.target:
            return False
        if self.name == "P4467":  # no loops and no parallel arcs
            return len({(u, v) for u, v, _ in self.arcs if u != v}) == len(self.arcs)
        ends = (self.source, self.target) == (1, self.nodes)
        return ends and max(w for *_, w in self.arcs) <= self.budget <= 10**9 and self.answer != "0"

    def smaller(self) -> Iterator[Case]:
        yield from (replace(self, k=self.k - less) for less in _halves(self.k - 1))
        yield from (replace(self, spare=spare) for spare in (1, 100) if spare < self.spare)
        yield from (replace(self, arcs=arcs) for arcs in _without_a_part(self.arcs))
        used = {self.source, self.target, *(node for arc in self.arcs for node in arc[:2])}
        if len(used) < self.nodes:
            yield self._renamed({node: i for i, node in enumerate(sorted(used), 1)}, self.arcs)
        for gone in sorted(set(range(1, self.nodes + 1)) - used)[:50]:
            names = {x: x - (x > gone) for x in range(1, self.nodes + 1) if x != gone}
            yield self._renamed(names, self.arcs)
        for i, (u, v, _) in enumerate(self.arcs):
            if u != v:  # merge the arc's two ends
                names = {x: x for x in range(1, self.nodes + 1)} | {v: u}
                yield self._renamed(names, self.arcs[:i] + self.arcs[i + 1 :])
        unit = 100 if self.name == "P2483" else 1
        if any(w > unit for *_, w in self.arcs):
            yield replace(self, arcs=tuple((u, v, unit) for u, v, _ in self.arcs))
        for i, (u, v, w) in enumerate(self.arcs):
            for cost in sorted({unit, w // 2, w - w % 10, w - unit}):
                if unit <= cost < w:
                    yield replace(self, arcs=(*self.arcs[:i], (u, v, cost), *self.arcs[i + 1 :]))

    def _renamed(self, names: dict[int, int], arcs: Sequence[tuple[int, int, int]]) -> "Graph":
        arcs = tuple((names[u], names[v], w) for u, v, w in arcs)
        source, target = names[self.source], names[self.target]
        return replace(self, nodes=max(names.values()), arcs=arcs, source=source, target=target)


@dataclass(frozen=True)
class Ratio(Case):
    """A fraction to be written as a sum of unit fractions."""

    a: int
    b: int

    def __str__(self) -> str:
        return _lines((self.a, self.b))

    def legal(self) -> bool:
        return int(self.answer.split()[-1]) <= 10**7

    def smaller(self) -> Iterator[Case]:
        return (Ratio(self.name, a, b) for b in range(3, min(self.b, 30)) for a in range(2, b))

    def accepts(self, output: str) -> bool:
        """Any ascending sum is right if it is as short as ours and ends with the same term."""
        words, ours = output.split(), self.answer.split()
        if len(words) != len(ours) or not all(w.isdecimal() and len(w) < 20 for w in words):
            return False
        terms = list(map(int, words))
        if terms != sorted(set(terms) - {0}) or words[-1] != ours[-1]:
            return False
        return sum(Fraction(1, term) for term in terms) == Fraction(self.a, self.b)


@cache
def boards_by_depth() -> list[list[str]]:
    """Every 8-puzzle that can be solved, by its fewest moves, shuffled in a fixed way."""
    layers: list[list[str]] = [[] for _ in range(31)]
    for board, depth in tiles.true_distances(tiles.SlidingPuzzle(EIGHT_GOAL, EIGHT_GOAL)).items():
        layers[int(depth)].append("%d%d%d%d%d%d%d%d%d" % board)  # noqa: UP031 (much the fastest)
    return [random.Random(0).sample(sorted(layer), len(layer)) for layer in layers]


def knights_at(depth: int, seed: int) -> str:
    """A board of knights that needs exactly `depth` moves."""
    [problem] = knights.random_boards(1, depth=depth, seed=seed)
    return problem.text(problem.start)


def _nearer_knights(board: str) -> Iterator[str]:
    moves = knights.fewest_moves(board)
    return (knights_at(d, seed) for d in range(16 if moves is None else moves) for seed in range(8))


def _shorter_books(book: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
    return (tuple(x - (x > gone) for x in book if x != gone) for gone in book)


def _without_a_part(items: Sequence[Any]) -> Iterator[tuple[Any, ...]]:
    """The items without all of them, without each half, each quarter, ... and each single one."""
    for size in _halves(len(items)):
        yield from ((*items[:i], *items[i + size :]) for i in range(0, len(items), size))


def _halves(number: int) -> list[int]:
    return [number >> shift for shift in range(number.bit_length())]


def _lines(*rows: object) -> str:
    return "".join(f"{' '.join(map(str, r)) if isinstance(r, tuple) else r}\n" for r in rows)
