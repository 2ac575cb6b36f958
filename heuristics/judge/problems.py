"""Eight contest problems: read the input, call the library, and format the answer.

The limits here are wider than the judges' own, and say what is safe to attempt.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import islice

from heuristics.domains import blocks, egyptian, knights, tiles
from heuristics.domains.tiles.reading import read_board
from heuristics.judge.reading import Words
from heuristics.problem import Problem, trusted
from heuristics.result import Result
from heuristics.search.best_first import astar
from heuristics.search.simple_paths import simple_paths
from heuristics.search.walks import walks
from heuristics.support.messages import brief

EIGHT_GOAL = (1, 2, 3, 8, 0, 4, 7, 6, 5)
MAX_NODES = MAX_ARCS = 1_000_000
MAX_CASES = 10_000
MAX_QUEUED = 10_000_000  # entries, enough for at least a third as many walks


def solve(name: str, text: str) -> str:
    """The answer that a judge expects for this input. Malformed input raises a ValueError.

    >>> solve("p1379", "283104765"), solve("P1763", "19 45")
    ('4', '5 6 18')
    """
    return PROBLEMS[known_name(name)](Words(text))


def known_name(name: str) -> str:
    """A problem's name as its judge writes it.

    >>> known_name("uva 11212")
    'UVa11212'
    """
    for known in PROBLEMS:
        if "".join(Words(str(name)).words).replace("-", "").lower() == known.lower():
            return known
    raise ValueError(f"There is no problem {brief(name)}. Choose from {', '.join(PROBLEMS)}.")


def _eight_puzzle(words: Words) -> str:
    """8-puzzle: the fewest moves to 123804765"""
    marks = words.word("the board")
    while len(marks) < 9:
        marks += words.word("the ninth digit")
    words.end()
    if len(marks) > 9:
        words.fail(f"the board must have nine digits, not {len(marks)}.")
    start, _ = read_board(marks, "start")
    return str(solve_board(start).cost) if tiles.solvable(start, EIGHT_GOAL, (3, 3)) else "-1"


def _knights(words: Words) -> str:
    """knights on a 5 x 5 board: the fewest moves, if at most 15"""
    boards = []
    for number in range(1, words.integer("T", 0, MAX_CASES) + 1):
        board = " ".join(words.row(f"row {i} of board {number}", 5, "01*") for i in range(1, 6))
        if [board.count(mark) for mark in "01*"] != [12, 12, 1]:
            words.fail(f"board {number} must have twelve of 0, twelve of 1 and one *.")
        boards.append(board)
    words.end()
    answers = (knights.fewest_moves(board, limit=15) for board in boards)
    return "\n".join("-1" if moves is None else str(moves) for moves in answers)


def _grid(words: Words) -> str:
    """a square grid: the fewest 4-way steps"""
    size = words.integer("n", 1, 2000)
    rows = [words.row(f"row {i} of the grid", size, "01") for i in range(1, size + 1)]
    start, goal = (
        (words.integer(f"{end} row", 1, size) - 1, words.integer(f"{end} column", 1, size) - 1)
        for end in ("the start's", "the goal's")
    )
    words.end()
    if start == goal:
        return "0"
    if any(rows[row][col] == "1" for row, col in (start, goal)):
        return "-1"
    steps = solve_maze(rows, start, goal).cost
    return "-1" if steps is None else str(steps)


def _kth_walk(words: Words) -> str:
    """the length of the K-th shortest walk"""
    nodes = words.integer("N", 1, MAX_NODES)
    arcs = words.arcs(words.integer("M", 0, MAX_ARCS), nodes)
    source, target = words.integer("S", 1, nodes), words.integer("T", 1, nodes)
    k = words.integer("K", 1, 1_000_000)
    words.end()
    skipped = k if source == target else k - 1  # the empty walk does not count
    walk = next(islice(walks(route(arcs, source, target)), skipped, None), None)
    return str(walk.cost) if walk else "-1"


def _kth_simple_path(words: Words) -> str:
    """the k-th simple path, by length and then by node numbers"""
    nodes, count = words.integer("n", 1, MAX_NODES), words.integer("m", 0, MAX_ARCS)
    k = words.integer("k", 1, 100_000)
    if k * nodes * count > 10**9:  # at worst, each node of each path costs a search
        words.fail(f"k * n * m must be at most 1,000,000,000, not {k * nodes * count:,}.")
    source, target = words.integer("a", 1, nodes), words.integer("b", 1, nodes)
    arcs = words.arcs(count, nodes)
    words.end()
    found = next(islice(simple_paths(route(arcs, source, target)), k - 1, None), None)
    return "-".join(map(str, found.path)) if found else "No"


def _walks_on_a_budget(words: Words) -> str:
    """the most walks from 1 to N that a budget pays for"""
    nodes, count = words.integer("N", 1, MAX_NODES), words.integer("M", 0, MAX_ARCS)
    budget: float = words.decimal("E")  # in fact a whole number, like every cost here
    arcs = words.arcs(count, nodes, decimal=True)
    words.end()
    problem = route((arc for arc in arcs if arc[0] != nodes), 1, nodes)  # N ends a walk
    bought = 0
    try:
        for walk in walks(problem, MAX_QUEUED):
            budget -= walk.cost
            if budget < 0:
                break
            bought += 1
    except ValueError:
        raise ValueError(
            f"E pays for over {bought:,} walks, too many to count in memory."
        ) from None
    return str(bought)


def _editing_a_book(words: Words) -> str:
    """editing a book: the fewest cut-and-paste moves"""
    books: list[list[int]] = []
    while size := words.integer("the next n (or the closing 0)", 0, 15):
        case = f"case {len(books) + 1}"
        book = [words.integer(f"paragraph {i} of {case}", 1, size) for i in range(1, size + 1)]
        if len(set(book)) < size:
            words.fail(f"{case} repeats paragraph {max(book, key=book.count)}.")
        if len(books) == MAX_CASES:
            words.fail(f"there are more than {MAX_CASES:,} cases.")
        books.append(book)
    words.end()
    return "\n".join(f"Case {i}: {blocks.fewest_moves(book)}" for i, book in enumerate(books, 1))


def _egyptian_fraction(words: Words) -> str:
    """Egyptian fractions: the best sum of distinct unit fractions"""
    a, b = words.integer("a", 1, 1_000_000), words.integer("b", 2, 1_000_000)
    if a >= b:
        words.fail(f"a must be less than b, but they are {a} and {b}.")
    words.end()
    return " ".join(map(str, egyptian.best(a, b)))


def solve_board(board: str | tuple[int, ...]) -> Result:
    """A shortest solution of an 8-puzzle that has one."""
    puzzle = tiles.SlidingPuzzle(board, EIGHT_GOAL)
    return astar(puzzle, tiles.linear_conflict(puzzle))


def solve_maze(rows: Sequence[str], start: tuple[int, int], goal: tuple[int, int]) -> Result:
    """A shortest route between two free cells, where 1 is a wall."""
    from heuristics.domains import grid, subgoals  # only this problem waits for NumPy

    return subgoals.shortest_route(grid.Grid(rows, wall=1), start, goal)


def route(arcs: Iterable[tuple[int, int, int]], source: int, target: int) -> Problem:
    """A problem from arcs that are already checked. A Network would need networkx loaded."""
    leaving, entering = defaultdict(list), defaultdict(list)
    for u, v, cost in arcs:
        leaving[u].append((v, cost))
        entering[v].append((u, cost))
    successors, predecessors = trusted(lambda u: leaving[u]), trusted(lambda v: entering[v])
    return Problem(source, lambda node: node == target, successors, target, predecessors)


PROBLEMS: dict[str, Callable[[Words], str]] = {
    "P1379": _eight_puzzle,
    "P2324": _knights,
    "P1746": _grid,
    "POJ2449": _kth_walk,
    "P4467": _kth_simple_path,
    "P2483": _walks_on_a_budget,
    "UVa11212": _editing_a_book,
    "P1763": _egyptian_fraction,
}
