"""Checks for 4. Manhattan distance against misplaced tiles."""

import random

from heuristics.domains import tiles
from heuristics.domains.tiles.reading import Board
from heuristics.exercises.answers import check_expansions, one_number
from heuristics.exercises.checking import Wrong
from heuristics.problem import Heuristic
from heuristics.search.checks import clean_heuristic

PUZZLE = tiles.SlidingPuzzle("413/726/580")


def exercise_1(misplaced: int, manhattan: int) -> str:
    board = (7, 2, 4, 5, 0, 6, 8, 3, 1)
    for name, given, factory, with_blank in [
        ("misplaced tiles", one_number(misplaced), tiles.misplaced, 1),
        ("Manhattan distance", one_number(manhattan), tiles.manhattan, 2),
    ]:
        truth = factory(PUZZLE)(board)
        if given == truth + with_blank:
            raise Wrong(f"For {name} you seem to have counted the blank, which is not a tile.")
        if given != truth:
            raise Wrong(f"{given} is wrong for {name}. Take tiles 1 to 8 in turn; 2 is at home.")
    return f"The board really needs {tiles.true_distances(PUZZLE)[board]} moves."


def exercise_3(h: Heuristic) -> str:
    rng, boards = random.Random(0), {PUZZLE.goal}
    for _ in range(300):
        board = PUZZLE.goal
        for _ in range(20):
            tile = rng.randint(1, 8)
            board = tuple({0: tile, tile: 0}.get(piece, piece) for piece in board)
            boards.add(board)
    # Boards near the goal come first, so the first mismatch is an easy one to study.
    for truth, board in sorted((fewest_jumps(board), board) for board in boards):
        if h(board) != truth:
            raise Wrong(f"For {PUZZLE.text(board)} you say {h(board)}, but it is {truth}.")
    return f"It is exact on all {len(boards):,} boards tried."


def fewest_jumps(board: Board) -> int:
    """One jump for each misplaced tile, and one more for each cycle that lacks the blank."""
    home_of = dict(zip(board, PUZZLE.goal, strict=True))  # whose home each piece stands on
    jumps = 0
    while home_of:
        cycle = [next(iter(home_of))]
        while (piece := home_of.pop(cycle[-1])) != cycle[0]:
            cycle.append(piece)
        if len(cycle) > 1:
            jumps += len(cycle) - 1 if 0 in cycle else len(cycle) + 1
    return jumps


def exercise_4(h: Heuristic) -> str:
    puzzles = tiles.random_puzzles(20, depth=20)
    if all(clean_heuristic(h)(puzzle.start) == 20 for puzzle in puzzles):
        raise Wrong("That is the true distance itself. Find an estimate that needs no h_star.")
    return check_expansions(puzzles, h, 220)
