"""Checks for 10. Pattern databases."""

import re
from collections.abc import Callable
from statistics import fmean
from typing import Any

from heuristics.domains import tiles
from heuristics.domains.tiles.partitions import read_partition
from heuristics.exercises.answers import two_numbers, whole_numbers
from heuristics.exercises.checking import Wrong
from heuristics.search.best_first import astar
from heuristics.support.messages import brief


def exercise_1(answer: Any) -> str:
    puzzle = tiles.SlidingPuzzle("312/765/480")
    manhattan, conflict = two_numbers(answer, "Manhattan distance, then linear conflict")
    if manhattan != tiles.manhattan(puzzle)(puzzle.start):
        raise Wrong("Count each tile's rows and columns from home again, but no blank.", puzzle)
    if conflict < manhattan:
        raise Wrong("Manhattan is right. The second number includes it, so it cannot be lower.")
    excess = conflict - tiles.linear_conflict(puzzle)(puzzle.start)
    if excess % 2:
        raise Wrong("Manhattan is right. A tile that leaves a line must also come back.", puzzle)
    if excess > 0:
        reason = "the second number is too high. Can one tile, by leaving, settle two conflicts?"
        raise Wrong(f"Manhattan is right, but {reason}", puzzle)
    if excess < 0:
        reason = "the second number is too low. Look along all three rows and all three columns."
        raise Wrong(f"Manhattan is right, but {reason}", puzzle)
    return f"The true distance is {astar(puzzle, tiles.linear_conflict(puzzle)).cost}."


def exercise_3(answer: Any) -> str:
    if isinstance(answer, str):  # no tile here has two digits, so "145, 23, 678" is three groups
        answer = re.sub(r"(?<=\d\d)[\s,]+(?=\d)|(?<=\d)[\s,]+(?=\d\d)", "/", answer)
    groups = read_partition(answer, cells=9)
    if len(largest := max(groups, key=len)) > 3:
        raise Wrong(f"The group {largest} has more than three tiles.")
    puzzles, target = tiles.random_puzzles(10, depth=24), 130
    h = tiles.pattern_database(puzzles[0], groups)
    mean = round(fmean(astar(puzzle, h).stats.expanded for puzzle in puzzles))
    if mean > target:
        raise Wrong(f"A* expands {mean:,} states on average; the target is {target}.")
    return f"A* expands {mean} states on average."


def exercise_4(mirror: Callable[..., Any]) -> str:
    for goal in ("123/456/780", "123/804/765", "012/345/678"):
        for puzzle in tiles.random_puzzles(50, goal=goal):
            for board in (puzzle.goal, puzzle.start):
                _check_image(puzzle, board, mirror(board, puzzle.goal))
    return "Right on 50 boards for each of three goals."


def _check_image(puzzle: tiles.SlidingPuzzle, board: tuple[int, ...], answer: Any) -> None:
    def across(cell: int) -> int:
        return cell % 3 * 3 + cell // 3

    goal, image = puzzle.goal, tuple(whole_numbers(answer))
    said = f"For the goal {puzzle.text(goal)}, the image of {puzzle.text(board)} is"
    if sorted(image) != sorted(board):
        raise Wrong(f"{said} {brief(answer)}, which is not a flat list of the tiles 0 to 8.")
    if board == goal != image:
        raise Wrong(f"{said} {puzzle.text(image)}. The goal must be its own image.")
    for cell, tile in enumerate(board):
        if goal.index(image[across(cell)]) != across(goal.index(tile)):
            raise Wrong(
                f"{said} {puzzle.text(image)}. Across the diagonal from tile {tile} it has tile "
                f"{image[across(cell)]}, but their homes are not across the diagonal."
            )
