"""Checks for 12. Trading optimality for speed."""

from collections.abc import Callable
from statistics import fmean
from typing import Any

from heuristics.domains import tiles
from heuristics.exercises.answers import check_trace, one_number, route_of
from heuristics.exercises.checking import Wrong
from heuristics.search.anytime import Answer, anytime_astar
from heuristics.search.best_first import weighted_astar
from heuristics.support.messages import brief

ROUTE = route_of("SA1 SB4 AC2 BT6 CT4 AB4")
ESTIMATES = {"S": 5, "A": 5, "B": 2, "C": 3, "T": 0}


def exercise_1(order: Any) -> str:
    return check_trace(order, ROUTE, lambda node: 2 * ESTIMATES[node])  # A* with 2h


def exercise_3(answer: Any) -> str:
    weight = one_number(answer)
    puzzles = tiles.random_puzzles(40, depth=24, seed=1)
    results = [weighted_astar(p, tiles.manhattan(p), weight) for p in puzzles]
    moves = fmean(len(result.path) - 1 for result in results)
    expanded = fmean(result.stats.expanded for result in results)
    summary = f"Paths average {moves:.2f} moves, for {expanded:,.0f} expansions."
    if moves > 25:
        raise Wrong(f"{summary} The paths are too long.")
    if expanded > 700:
        raise Wrong(f"{summary} That is too much work.")
    return summary


def exercise_4(good_enough: Callable[..., Any]) -> str:
    for puzzle in tiles.random_puzzles(8, depth=26):
        answers = list(anytime_astar(puzzle, tiles.manhattan(puzzle), 3))
        for slack in (1, 1.25, 2):  # exact in binary, so dividing and multiplying agree
            first = next(a for a in answers if len(a.path) - 1 <= slack * a.lower_bound)
            unread = (answer for answer in answers)
            given = good_enough(unread, slack)
            said = f"On {puzzle.text(puzzle.start)} with slack {slack} you return"
            if given is first:
                if extra := len(answers[answers.index(first) + 1 :]) - len(list(unread)):
                    raise Wrong(
                        f"{said} the right answer, but only after asking for {extra} more. "
                        "That keeps the search working. Stop at the first that is good enough."
                    )
                continue
            if not isinstance(given, Answer):
                raise Wrong(f"{said} {brief(given)}. Return one of the answers itself.")
            said += f" the answer with cost {given.cost} and lower bound {given.lower_bound}"
            if len(given.path) - 1 > slack * given.lower_bound:
                raise Wrong(f"{said}. The optimum might be as low as that lower bound.")
            raise Wrong(f"{said}, but an earlier answer already had the guarantee.")
    return "It stops as soon as the guarantee holds, and no sooner."
