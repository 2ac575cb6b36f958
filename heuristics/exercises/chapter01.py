"""Checks for 1. From breadth-first search to A*."""

from collections.abc import Iterator
from itertools import product
from typing import Any

from heuristics.domains import grid
from heuristics.exercises.answers import check_expansions, check_trace, route_of
from heuristics.exercises.checking import Wrong
from heuristics.problem import Heuristic, Problem, Successors
from heuristics.search.best_first import astar, greedy, uniform_cost
from heuristics.support.messages import brief

ROUTE = route_of(
    "SA1 SB4 SC2 AB2 AD6 BD2 CE3 DT3 ET8",
    S=(0, 1), A=(1, 2), B=(1.5, 1), C=(1, 0), D=(3, 2), E=(3, 0), T=(4, 1),
)  # fmt: skip
ESTIMATES = {"S": 5, "A": 5, "B": 4, "C": 3, "D": 3, "E": 6, "T": 0}
WALL = grid.Grid(["." * 21] + ["." * 14 + "#" + "." * 6] * 12).route((10, 2), (10, 18))


def exercise_1(order: Any) -> str:
    return check_trace(order, ROUTE, ESTIMATES.__getitem__)


def exercise_2(successors: Successors) -> str:
    squares = list(product(range(8), repeat=2))
    for row, col in squares:
        legal = {((r, c), 1) for r, c in squares if abs((r - row) * (c - col)) == 2}
        given = _moves(successors((row, col)))
        if given - legal:
            square, cost = min(given - legal, key=str)
            raise Wrong(f"From {(row, col)}, a knight has no move to {square} at cost {cost}.")
        if legal - given:
            raise Wrong(f"From {(row, col)} you leave out the move to {min(legal - given)[0]}.")
    result = uniform_cost(Problem((0, 0), lambda square: square == (7, 7), successors))
    return f"The knight crosses from corner to corner in {result.cost} moves."


def _moves(answer: Any) -> set[tuple[tuple[int, int], float]]:
    if isinstance(answer, Iterator):  # run a generator here, so that its own errors show as such
        answer = list(answer)
    try:
        return {((row, col), cost) for (row, col), cost in answer}
    except (TypeError, ValueError):
        raise Wrong(f"Return pairs such as ((1, 2), 1), not {brief(answer)}.") from None


def exercise_3(picture: str) -> str:
    terrain = grid.Grid(picture)
    route = terrain.route((0, 0), (0, terrain.shape[1] - 1))
    found, best = greedy(route, grid.manhattan(route)), astar(route, grid.manhattan(route))
    if found.cost is None or not best.cost:
        raise Wrong("The top two corners must be different cells with a path between them.", route)
    if found.cost < 3 * best.cost:
        raise Wrong(f"Greedy search pays {found.cost}, less than 3 times {best.cost}.", found)
    return f"Greedy search pays {found.cost} where {best.cost} would do."


def exercise_5(h: Heuristic) -> str:
    return check_expansions([WALL], h, 40)
