"""Checks for 19. The rest of the family."""

from typing import Any

from heuristics.domains import graph
from heuristics.exercises.answers import typed_route, whole_numbers
from heuristics.exercises.checking import Wrong
from heuristics.problem import Problem
from heuristics.search.best_first import uniform_cost
from heuristics.search.deepening import depth_first


def exercise_1(answer: Any) -> str:
    """The values that RBFS backs up. The search itself is in the lesson, not in the package."""
    given, right = whole_numbers(answer), [6, 8, 9, 9]
    for place, (value, wanted) in enumerate(zip(given, right, strict=False), 1):
        if value != wanted:
            raise Wrong(
                f"Value number {place} is not {value}. A call that gives up returns the lowest "
                "value of its children, and its caller may then give up too."
            )
    if len(given) < len(right):
        raise Wrong("Some are missing. List a value for every call that gives up, even a repeat.")
    if len(given) > len(right):
        raise Wrong("That is too many. List only the calls that give up.")
    return "The 9 is backed up twice: first to C, and then to A."


def exercise_2(answer: Any) -> str:
    """A graph on which a closed set makes depth-limited search miss a solution."""
    route = typed_route(answer)
    if not (right := depth_first(route, 3)):
        raise Wrong("No route from S to T has at most 3 steps, so there is none to miss.", route)
    if found := depth_first(route, 3, cycles="expanded"):
        raise Wrong(f"Even with a closed set, it finds {', '.join(map(str, found.path))}.", found)
    return f"With a closed set it misses {', '.join(map(str, right.path))}."


def exercise_3(answer: Any) -> str:
    """A graph on which each further node of memory gives SMA* a cheaper route."""
    route = typed_route(answer)
    costs = []
    for size in range(2, 6):
        if not (best := uniform_cost(_within(route, size))):
            raise Wrong(f"No route from S to T fits in {size} nodes.", route)
        if best.cost in costs:
            raise Wrong(f"The sizes {size - 1} and {size} both give the cost {best.cost}.", route)
        costs.append(best.cost)
    return f"The costs are {', '.join(map(str, costs))}."


def _within(route: graph.GraphRoute, size: int) -> Problem:
    """The same route, if a path may hold only `size` nodes. A state is (node, nodes so far)."""
    return Problem(
        (route.start, 1),
        lambda at: route.is_goal(at[0]),
        lambda at: [((n, at[1] + 1), cost) for n, cost in route.successors(at[0]) if at[1] < size],
    )
