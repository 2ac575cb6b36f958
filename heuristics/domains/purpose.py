"""A built-in heuristic knows what it was made for, so that a search can refuse it elsewhere."""

from collections.abc import Callable
from typing import Any, NoReturn

from heuristics.domains.rules import FrozenProblem
from heuristics.problem import Heuristic, State, stated_goals, with_check
from heuristics.search.tree_search import Paths
from heuristics.support.messages import brief, state_text


def made_for(
    kind: type,
    is_goal: Callable[[State], bool],
    h: Heuristic,
    check_more: Callable[[Any, bool], None] | None = None,
) -> Heuristic:
    """Mark `h` as right for any start, on problems of this kind whose goals pass `is_goal`.

    `check_more(problem, backwards)` refuses whatever else `h` depends on, such as a board's shape.
    A problem that is not built in is never refused, since nothing is known of its moves.
    """

    def check(problem: Any, backwards: bool) -> None:
        if isinstance(problem, Paths):
            raise ValueError("The states of Paths are paths, so pass paths.heuristic(h), not h.")
        if not isinstance(problem, FrozenProblem):
            return
        if not isinstance(problem, kind):
            refuse(problem, f"a {kind.__name__}")
        if backwards and not is_goal(start := problem.start):  # type: ignore[attr-defined]
            raise ValueError(
                "h_back estimates the cost from the start, so build it for the way back: the "
                f"problem whose goal is {state_text(problem, start)}."
            )
        if not (backwards or all(map(is_goal, stated_goals(problem)))):
            refuse(problem, "another goal")
        if check_more:
            check_more(problem, backwards)

    return with_check(h, check)


def refuse(problem: object, purpose: str) -> NoReturn:
    """Raise the ValueError for a heuristic that was made for `purpose`."""
    raise ValueError(
        f"This heuristic was made for {purpose}, so it could mislead a search of {brief(problem)}. "
        "Build one for this problem."
    )
