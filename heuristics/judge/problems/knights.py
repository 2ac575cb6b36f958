"""P2324: knights. An item is a board, with a slash between each two rows."""

from collections.abc import Iterator
from random import Random
from typing import Self

from heuristics.domains import knights
from heuristics.judge.case import Clues, Kind, Span, lines
from heuristics.judge.problems.moves import BLANK, ON_PUSH, Batch, Survey, cell_name, listed
from heuristics.judge.reading import Words
from heuristics.search.best_first import astar

LIMIT = 15  # a board that needs more moves than this has the answer -1
RADIUS = 11  # `audit` checks every board this near to the goal


class KnightBoards(Batch):
    name = "P2324"
    title = "knights on a 5 x 5 board: the fewest moves, if at most 15"
    lesson = 6
    why_endless = "The search does not prune when g + h is over 15."

    def __str__(self) -> str:
        return lines(len(self.items), *(board.replace("/", "\n") for board in self.items))

    @classmethod
    def solve(cls, words: Words) -> str:
        boards = []
        for number in range(1, words.integer("T", 0, cls.max_cases) + 1):
            board = " ".join(words.row(f"row {i} of board {number}", 5, "01*") for i in range(1, 6))
            if [board.count(mark) for mark in "01*"] != [12, 12, 1]:
                words.fail(f"board {number} must have twelve of 0, twelve of 1 and one *.")
            boards.append(board)
        words.end()
        answers = (knights.fewest_moves(board, LIMIT) for board in boards)
        return "\n".join("-1" if moves is None else str(moves) for moves in answers)

    @classmethod
    def kinds(cls) -> list[Kind]:
        return [  # as for the 8-puzzle, the solved board must not come first
            Kind("1 to 4 moves", cls.at_depth, moves=(1, 4), count=1, times=100, seconds=2),
            Kind("already solved", cls.at_depth, moves=(0, 0), count=1, times=2, seconds=2),
            Kind("ten easy boards", cls.at_depth, moves=(0, 9), count=10, times=200, seconds=2),
            Kind("10 to 14 moves", cls.at_depth, moves=(10, 14), count=3, times=300, costly=True),
            Kind("exactly 15 moves", cls.at_depth, moves=(15, 15), count=2, times=300, costly=True),
            Kind("16 or 17 moves", cls.at_depth, moves=(16, 17), count=1, times=60, costly=True),
            Kind("shuffled boards", cls.shuffled, count=3, times=20, costly=True),
            Kind("ten hard boards", cls.at_depth, moves=(13, 17), count=10, costly=True),
        ]

    @classmethod
    def at_depth(cls, rng: Random, moves: Span, count: int) -> Self:
        return cls(tuple(_board(rng.randint(*moves), rng.getrandbits(32)) for _ in range(count)))

    @classmethod
    def shuffled(cls, rng: Random, count: int) -> Self:
        boards = ("".join(rng.sample("01" * 12 + "*", 25)) for _ in range(count))
        return cls(tuple("/".join(b[i : i + 5] for i in range(0, 25, 5)) for b in boards))

    def smaller_item(self, board: str) -> Iterator[str]:
        moves = knights.fewest_moves(board, LIMIT)
        nearer = range(LIMIT + 1 if moves is None else moves)
        return (_board(depth, seed) for depth in nearer for seed in range(8))

    def item_solution(self, board: str) -> str:
        if knights.fewest_moves(board, LIMIT) is None:
            return "No solution has 15 moves or fewer."
        squares = (cell_name(*divmod(empty, 5)) for *_, empty in _shortest_path(board)[1:])
        return listed("Move the knights on these squares (row,column)", squares)

    def count_clues(self, want: int, have: int) -> Clues:
        yield want == LIMIT and have == -1, "The limit is off by one: 15 moves are allowed."
        yield want == -1 and have > LIMIT, "More than 15 moves must give -1."
        missed = want > 0 and (have > want or have == -1)
        yield missed, BLANK
        yield missed, ON_PUSH
        yield missed, "A jump is missing, or is wrongly skipped."

    @classmethod
    def survey(cls) -> Survey:
        puzzle, distance = knights.Knights(knights.GOAL), dict(knights.near_goal(RADIUS))
        for seed in range(200):  # a shortest path gives the distance of every board along it
            path = _shortest_path(_board(LIMIT, seed))
            distance |= {state: LIMIT - moves for moves, state in enumerate(path)}
        boards = [puzzle.text(state).replace("/", "\n") for state in distance]
        scope = f"{len(boards):,} boards: all within {RADIUS} moves of the goal, and some within 15"
        return Survey(puzzle, distance, boards, scope, case_of=lambda board: cls((board,)))


def _board(depth: int, seed: int) -> str:
    """A board that needs exactly `depth` moves."""
    [problem] = knights.random_boards(1, depth=depth, seed=seed)
    return problem.text(problem.start)


def _shortest_path(board: str) -> list[knights.Board]:
    problem = knights.Knights(board)
    return astar(problem, knights.matching(problem)).path
