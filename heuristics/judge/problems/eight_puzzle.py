"""P1379: the 8-puzzle."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise
from random import Random
from typing import Self

from heuristics.domains import tiles
from heuristics.domains.tiles.reading import read_board
from heuristics.judge.case import Clues, Kind, Span
from heuristics.judge.problems.moves import BLANK, FewestMoves, Survey, grid_clues, listed
from heuristics.judge.reading import Words
from heuristics.result import Result
from heuristics.search.best_first import astar

GOAL = (1, 2, 3, 8, 0, 4, 7, 6, 5)
DIGITS = "%d" * 9  # much the fastest way to write all 181,440 boards


@dataclass(frozen=True)
class EightPuzzle(FewestMoves):
    name = "P1379"
    title = "8-puzzle: the fewest moves to 123804765"
    lesson = 4
    why_endless = (
        "States are searched again and again, or the heuristic is too weak (lessons 4 and 8)."
    )

    digits: str

    def __str__(self) -> str:
        return self.digits + "\n"

    @classmethod
    def solve(cls, words: Words) -> str:
        marks = words.word("the board")
        while len(marks) < 9:
            marks += words.word("the ninth digit")
        words.end()
        if len(marks) > 9:
            words.fail(f"the board must have nine digits, not {len(marks)}.")
        start, _ = read_board(marks, "start")
        return str(_search(start).cost) if tiles.solvable(start, GOAL, (3, 3)) else "-1"

    @classmethod
    def kinds(cls) -> list[Kind]:
        # The first input measures the time to start up, so it is not the solved board, which a
        # program may answer before building its table.
        return [
            Kind("1 move", cls.at_depth, moves=(1, 1), times=200, seconds=2),
            Kind("already solved", cls.at_depth, moves=(0, 0), times=2, seconds=2),
            Kind("2 to 11 moves", cls.at_depth, moves=(2, 11), times=600, seconds=2),
            Kind("12 to 17 moves", cls.at_depth, moves=(12, 17), times=1200, seconds=2),
            Kind("18 to 23 moves", cls.at_depth, moves=(18, 23), times=1200),
            Kind("24 to 29 moves", cls.at_depth, moves=(24, 29), times=300, costly=True),
            Kind("30 moves", cls.at_depth, moves=(30, 30), costly=True),
        ]

    @classmethod
    def at_depth(cls, rng: Random, moves: Span) -> Self:
        return cls(rng.choice(_boards_by_depth()[rng.randint(*moves)]))

    def smaller(self) -> Iterator[Self]:
        """A fault seldom survives a move, so try other boards that are nearer to the goal."""
        for layer in _boards_by_depth()[: int(self.answer)]:
            yield from (replace(self, digits=digits) for digits in layer[:40])

    def solution(self) -> str:
        path = _search(self.digits).path
        moved = (after[before.index(0)] for before, after in pairwise(path))
        return listed("Slide these tiles in turn", moved)

    def count_clues(self, want: int, have: int) -> Clues:
        yield from grid_clues(want, have)
        yield have > want > 0, BLANK
        yield have > want > 0 or have == -1, "Two different boards get the same hash or key."

    @classmethod
    def survey(cls) -> Survey:
        puzzle = tiles.SlidingPuzzle(GOAL, GOAL)
        distance = tiles.true_distances(puzzle)
        scope = f"all {len(distance):,} boards that can be solved"
        suspect = "Conflicts are counted by pairs, or two terms charge for one move (lesson 10)."
        return Survey(puzzle, distance, [DIGITS % board for board in distance], scope, cls, suspect)


def _search(board: str | tuple[int, ...]) -> Result:
    puzzle = tiles.SlidingPuzzle(board, GOAL)
    return astar(puzzle, tiles.linear_conflict(puzzle))


@cache
def _boards_by_depth() -> list[list[str]]:
    """Every board that can be solved, by its fewest moves (0 to 30), shuffled in a fixed way."""
    layers: list[list[str]] = [[] for _ in range(31)]
    for board, depth in tiles.true_distances(tiles.SlidingPuzzle(GOAL, GOAL)).items():
        layers[int(depth)].append(DIGITS % board)
    return [Random(0).sample(sorted(layer), len(layer)) for layer in layers]
