"""Checks for 6. Designing a lower bound."""

from collections.abc import Callable
from typing import Any

from heuristics.domains import knights
from heuristics.exercises.answers import forbid, require_admissible, two_numbers
from heuristics.exercises.checking import Wrong
from heuristics.problem import Heuristic
from heuristics.search.best_first import astar
from heuristics.search.checks import clean_heuristic
from heuristics.support.messages import brief


def exercise_1(answer: Any) -> str:
    problem = knights.Knights("11011/0*111/00111/01001/00000")
    squares, misplaced = two_numbers(answer, "the squares that differ, then the misplaced knights")
    marks, wanted = problem.squares(problem.start), problem.squares(problem.goal)
    if squares != sum(a != b for a, b in zip(marks, wanted, strict=True)):
        raise Wrong(
            "Count the squares again. The empty square and the centre are squares too.", problem
        )
    if misplaced != knights.misplaced(problem)(problem.start):
        raise Wrong(
            "Count the knights again. A knight on the centre counts; the empty square does not.",
            problem,
        )
    return "The two counts differ by one whenever the centre is occupied."


def exercise_3(round_up: Callable[[int, Any], int]) -> str:
    solved = knights.Knights(knights.GOAL)
    for board, distance in knights.near_goal(5).items():
        for estimate in range(int(distance) + 1):
            given = round_up(estimate, board)
            if given != estimate + (distance - estimate) % 2:
                parity = "an odd" if distance % 2 else "an even"
                raise Wrong(
                    f"With the empty square at {board[2]}, every solution has {parity} number of "
                    f"moves, but an estimate of {estimate} became {brief(given)}.",
                    knights.Knights(solved.text(board)),
                )
    return "Every estimate went up to the next number of the right parity, and no further."


def exercise_4(h: Heuristic) -> str:
    problems = knights.random_boards(5, depth=15)
    matching, perimeter = knights.matching(problems[0]), knights.perimeter(problems[0], 0)
    matching.__name__, perimeter.__name__ = "knights.matching", "knights.perimeter"
    ours = matching, perimeter, knights.near_goal, knights.fewest_moves
    forbid(lambda: [clean_heuristic(h)(problem.start) for problem in problems], *ours)
    if all(h(board) == distance for board, distance in knights.near_goal(7).items()):
        raise Wrong("It is exact on every board near the goal, as a table is. Manage without one.")
    require_admissible(problems[0], h, max_states=30_000)
    # Far from the goal the true distances are known only along optimal paths.
    for problem in problems + knights.random_boards(30, depth=15, seed=1):
        for moves, board in enumerate(astar(problem, matching).path):
            if h(board) > 15 - moves:
                reason = f"h = {h(board)} on this board, which needs only {15 - moves} moves."
                raise Wrong(reason, knights.Knights(problem.text(board)))
    results = [astar(problem, h, max_cost=15, max_expansions=10_000) for problem in problems]
    expanded = sum(result.stats.expanded for result in results)
    if expanded >= 3600:
        stopped = "at least " if any(result.cost is None for result in results) else ""
        raise Wrong(f"No overestimate was found, but A* expands {stopped}{expanded:,} states.")
    verdict = f"{expanded:,} expansions, and no overestimate was found."
    if all(h(board) == matching(board) for board in knights.near_goal(7)):
        return f"{verdict} But these are the matching's own values. Can you do without it?"
    return f"{verdict} Can you prove that it has none?"
