"""P1746: a maze. Its cells count from 0 here, and from 1 in the text."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from random import Random
from typing import Self

from heuristics.judge.case import Clues, Kind, Span, halves, lines, without_a_part
from heuristics.judge.problems.moves import FewestMoves, cell_name, grid_clues, listed
from heuristics.judge.reading import Words
from heuristics.result import Result

Cell = tuple[int, int]


@dataclass(frozen=True)
class Maze(FewestMoves):
    name = "P1746"
    title = "a square grid: the fewest 4-way steps"
    lesson = 1
    why_endless = "A cell is expanded many times, or the search is depth-first."

    rows: tuple[str, ...]  # 1 is a wall
    start: Cell
    goal: Cell

    def __str__(self) -> str:
        return lines(len(self.rows), *self.rows, tuple(x + 1 for x in self.start + self.goal))

    @classmethod
    def solve(cls, words: Words) -> str:
        size = words.integer("n", 1, 2000)
        rows = tuple(words.row(f"row {i} of the grid", size, "01") for i in range(1, size + 1))
        start, goal = (
            (words.integer(f"{end} row", 1, size) - 1, words.integer(f"{end} column", 1, size) - 1)
            for end in ("the start's", "the goal's")
        )
        words.end()
        if start == goal:
            return "0"
        if any(rows[row][col] == "1" for row, col in (start, goal)):
            return "-1"
        steps = cls(rows, start, goal)._search().cost
        return "-1" if steps is None else str(steps)

    def _search(self) -> Result:
        from heuristics.domains import grid, subgoals  # only this problem waits for NumPy

        return subgoals.shortest_route(grid.Grid(self.rows, wall=1), self.start, self.goal)

    @classmethod
    def kinds(cls) -> list[Kind]:
        return [
            Kind("n up to 5", cls.scattered, side=(2, 5), times=200, seconds=1),
            Kind("n up to 9", cls.scattered, side=(6, 9), times=600, seconds=1),
            Kind("n up to 16", cls.scattered, side=(10, 16), times=600, seconds=1),
            Kind("n up to 60", cls.scattered, side=(17, 60), times=300, seconds=2),
            Kind("winding roads", cls.snake, side=(3, 30), times=10, seconds=1),
            Kind("n up to 300", cls.scattered, side=(150, 300)),
            Kind("n = 1,000", cls.scattered, side=(1000, 1000), walls=[0.25]),
            Kind("n = 1,000 with no walls", cls.scattered, side=(1000, 1000), walls=[0]),
            Kind("n = 1,000 with one long road", cls.snake, side=(1000, 1000)),
        ]

    @classmethod
    def scattered(cls, rng: Random, side: Span, walls: Sequence[float] = (0.1, 0.2, 0.3)) -> Self:
        """Ends that are far apart leave room for a detour, so take the farthest of a few pairs."""
        n, share = rng.randint(*side), rng.choice(walls)
        cells = [rng.choices("01", (1 - share, share), k=n) for _ in range(n)]
        pairs = [rng.choices(range(n), k=4) for _ in range(rng.choice([1, 10, 10]))]
        row1, col1, row2, col2 = max(pairs, key=lambda p: abs(p[0] - p[2]) + abs(p[1] - p[3]))
        if n == 1000:  # the largest mazes are crossed from corner to corner
            row1, col1, row2, col2 = rng.choice([(0, 0, n - 1, n - 1), (n - 1, n - 1, 0, 0)])
        cells[row1][col1] = cells[row2][col2] = "0"
        return cls(tuple(map("".join, cells)), (row1, col1), (row2, col2))

    @classmethod
    def snake(cls, rng: Random, side: Span) -> Self:
        n = rng.randint(*side)
        rows = ["0" * n, "1" * (n - 1) + "0", "0" * n, "0" + "1" * (n - 1)] * n
        last_open_row = (n - 1) // 2 * 2
        return cls(tuple(rows[:n]), (0, 0), (last_open_row, rng.randrange(n)))

    def legal(self) -> bool:
        return int(self.answer) > 0

    def smaller(self) -> Iterator[Self]:
        """Cut out some rows and columns, and then take away some walls."""
        n = len(self.rows)
        for width in halves(n // 2):
            places = sorted({*range(0, n - width, max(width, n // 8)), n - width})
            yield from (self._cut(row, col, width) for row, col in product(places, places))
        marks = "".join(self.rows)
        for walls in without_a_part([i for i, mark in enumerate(marks) if mark == "1"]):
            kept = set(walls)
            rows = ("".join("1" if r * n + c in kept else "0" for c in range(n)) for r in range(n))
            yield replace(self, rows=tuple(rows))

    def _cut(self, row: int, col: int, width: int) -> Self:
        """Without `width` rows and columns. An end that lay in them moves to the cut."""
        rows = tuple(r[:col] + r[col + width :] for r in self.rows[:row] + self.rows[row + width :])

        def moved(x: int, cut: int) -> int:
            return min(x if x < cut else max(cut, x - width), len(rows) - 1)

        start, goal = ((moved(r, row), moved(c, col)) for r, c in (self.start, self.goal))
        return replace(self, rows=rows, start=start, goal=goal)

    def solution(self) -> str:
        cells = (cell_name(row, col) for row, col in self._search().path)
        return listed("Visit these cells (row,column)", cells)

    def count_clues(self, want: int, have: int) -> Clues:
        yield from grid_clues(want, have)
        swapped = replace(self, start=self.start[::-1], goal=self.goal[::-1])
        yield swapped.answer == str(have), "Rows and columns are swapped."
