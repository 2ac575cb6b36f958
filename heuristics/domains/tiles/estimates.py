"""Heuristics for sliding puzzles."""

from bisect import bisect
from collections.abc import Callable, Iterable
from functools import lru_cache
from operator import getitem

from heuristics.domains.arguments import require, require_kind
from heuristics.domains.purpose import made_for, refuse
from heuristics.domains.tiles.partitions import Partition, read_partition, standard_partition
from heuristics.domains.tiles.puzzle import SlidingPuzzle, steps_between
from heuristics.domains.tiles.reading import Board
from heuristics.problem import Heuristic, trusted


def misplaced(puzzle: SlidingPuzzle) -> Heuristic:
    """The number of tiles that are not at home. The blank does not count.

    >>> puzzle = SlidingPuzzle("867254301")
    >>> misplaced(puzzle)(puzzle.start)
    7
    """
    require(puzzle, SlidingPuzzle, "tiles.misplaced")
    return _sum_over_tiles(puzzle, lambda cell, home: int(cell != home))


def manhattan(puzzle: SlidingPuzzle) -> Heuristic:
    """The rows and columns between each tile and its home, summed. The blank does not count.

    >>> puzzle = SlidingPuzzle("867254301")
    >>> manhattan(puzzle)(puzzle.start)
    21
    """
    require(puzzle, SlidingPuzzle, "tiles.manhattan")
    return _sum_over_tiles(puzzle, lambda cell, home: steps_between(cell, home, puzzle.shape))


def _sum_over_tiles(puzzle: SlidingPuzzle, moves: Callable[[int, int], int]) -> Heuristic:
    homes = sorted(range(len(puzzle.goal)), key=puzzle.goal.__getitem__)
    # table[cell][tile] is worked out once, so an estimate is only look-ups; tile 0 adds nothing.
    table = [[0] + [moves(cell, home) for home in homes[1:]] for cell in range(len(homes))]
    return _made_for(puzzle, trusted(lambda board: sum(map(getitem, table, board))))


def _made_for(puzzle: SlidingPuzzle, h: Heuristic) -> Heuristic:
    """Mark `h` as right for the puzzles that have this one's goal and shape."""
    goal, shape = puzzle.goal, puzzle.shape

    def check_shape(other: SlidingPuzzle, backwards: bool) -> None:
        if other.shape != shape:
            refuse(other, f"a board of {shape[0]} x {shape[1]}")

    return made_for(SlidingPuzzle, lambda board: board == goal, h, check_shape)


def linear_conflict(puzzle: SlidingPuzzle) -> Heuristic:
    """Manhattan distance, plus 2 for each tile that must leave its home row or column and return.

    Hansson, Mayer and Yung, 1992.

    >>> puzzle = SlidingPuzzle("321/456/870")
    >>> manhattan(puzzle)(puzzle.start), linear_conflict(puzzle)(puzzle.start)
    (6, 12)
    """
    require(puzzle, SlidingPuzzle, "tiles.linear_conflict")
    goal, width = puzzle.goal, puzzle.shape[1]
    rows = [slice(first, first + width) for first in range(0, len(goal), width)]
    columns = [slice(first, None, width) for first in range(width)]

    def moves_across(line: slice, same_kind: list[slice]) -> Callable[[Board], int]:
        """For a row, its tiles' moves up and down. For a column, their moves sideways."""
        here, goal_line = same_kind.index(line), goal[line]
        away = {tile: abs(i - here) for i, home in enumerate(same_kind) for tile in goal[home]}
        away[0] = 0

        # A move changes few lines, so most are in the cache. Larger boards get a smaller cache.
        @lru_cache(maxsize=2**22 // (len(goal) * len(rows + columns)))
        def moves(tiles: Board) -> int:
            steps = [*map(away.__getitem__, tiles)]
            conflict_possible = steps.count(0) > 1
            return sum(steps) + (2 * must_leave(goal_line, tiles) if conflict_possible else 0)

        return moves

    counters = [(line, moves_across(line, kind)) for kind in (rows, columns) for line in kind]

    @trusted
    def h(board: Board) -> float:
        total = 0
        for line, moves in counters:
            total += moves(board[line])
        return total

    return _made_for(puzzle, h)


def must_leave(goal_line: Board, line: Board) -> int:
    """The fewest tiles to take out of a row or column, so that those at home in it are in order.

    >>> must_leave((1, 2, 3), (3, 1, 2)), must_leave((1, 2, 3), (3, 2, 1))
    (1, 2)
    """
    homes = [goal_line.index(tile) for tile in line if tile and tile in goal_line]
    ends: list[int] = []  # ends[i] is the lowest last value of an increasing subsequence of i + 1
    for home in homes:
        i = bisect(ends, home)
        ends[i : i + 1] = [home]  # replace ends[i], or append
    return len(homes) - len(ends)  # a longest increasing subsequence may stay


def pattern_database(
    puzzle: SlidingPuzzle,
    partition: str | Iterable[Iterable[int]] | None = None,
    *,
    reflect: bool = True,
) -> Heuristic:
    """The sum, over groups of tiles, of the fewest moves of that group's tiles, read from tables.

    Korf and Felner, 2002. It is consistent, and takes any goal on up to 16 cells. Up to ten cells
    the default is the exact distance. On 16 it builds 300 MB of tables, which takes some seconds;
    smaller groups build sooner and search longer. Tables are kept for the next puzzle. With
    `reflect`, mirror images that keep the blank's home in place are looked up too.

    >>> puzzle = SlidingPuzzle("867254301")
    >>> pattern_database(puzzle)(puzzle.start)
    31
    >>> pattern_database(puzzle, [[1, 2, 3, 4], [5, 6, 7, 8]])(puzzle.start)
    29
    """
    require(puzzle, SlidingPuzzle, "tiles.pattern_database")
    groups = default_partition(puzzle)  # this also refuses a board that is too large
    if partition is not None:
        groups = read_partition(partition, len(puzzle.goal))
    from heuristics.domains.tiles.patterns import additive_heuristic  # only now is NumPy needed

    return _made_for(puzzle, additive_heuristic(puzzle.goal, puzzle.shape, groups, reflect))


def default_partition(puzzle: SlidingPuzzle) -> Partition:
    """The groups that `pattern_database` uses unless it is given others.

    >>> default_partition(SlidingPuzzle("1 2 3 / 4 5 6 / 7 8 9 / 10 11 0"))
    ((5, 6, 7, 8, 9, 10, 11), (1, 2, 3, 4))
    """
    require_kind(puzzle, SlidingPuzzle, "tiles.default_partition")
    return standard_partition(puzzle.goal, puzzle.shape)
