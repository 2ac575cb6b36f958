"""Does a problem, searched backwards from its `goal`, have the same moves as it has forwards?"""

from functools import lru_cache
from itertools import islice, pairwise
from math import inf
from typing import Any

from heuristics.problem import Problem, State, lowest_costs
from heuristics.result import Result
from heuristics.search.run import MOST_STEPS, Run
from heuristics.search.space import Space
from heuristics.support.costs import cheaper
from heuristics.support.messages import brief

# Only a whole forward search could prove it, so check this many states. "No solution" gets more,
# since a backward search with the wrong moves often ends at once.
SOLVED, UNSOLVED = 500, 50_000


def check_reversal(run: Run, result: Result) -> None:
    """Raise a ValueError if `predecessors` or `goal` could have misled a search to this result."""
    problem: Any = run.problem
    if hasattr(problem, "overrides") and not problem.overrides("successors", "predecessors"):
        return  # both are built in
    successors, predecessors = run.lazy(problem.successors), run.lazy(problem.predecessors)

    @lru_cache(maxsize=1)  # a Space lists the arcs into one state together
    def into(state: State) -> dict[State, float]:
        return lowest_costs(islice(predecessors(state), MOST_STEPS))

    for state, child in pairwise(result.path):
        out = lowest_costs(islice(successors(state), MOST_STEPS))
        if len(out) < MOST_STEPS and cheaper(into(child).get(state, inf), out.get(child, inf)):
            raise _mismatch("predecessors", child, "successors", state)

    onward = Problem(
        problem.start, problem.is_goal, lambda s: () if s == problem.goal else successors(s)
    )
    most = len(result.path) + (SOLVED if result else UNSOLVED)
    space = Space(onward, min(most, run.memory.max_states), starts=result.path)
    for goal in (space.states[i] for i in space.goals):
        if goal != problem.goal:
            raise second_goal(goal)
    for u, v, cost in space.arcs():
        state, child = space.states[u], space.states[v]
        if u != v and len(into(child)) < MOST_STEPS and cheaper(cost, into(child).get(state, inf)):
            raise _mismatch("successors", state, "predecessors", child)
    if not (result or space.complete):
        doubt = f"`predecessors` was checked on only the first {len(space.states):,} states."
        result.reason = f"{result.reason} {doubt}".strip()


def second_goal(state: State) -> ValueError:
    """The error for a goal that is not the problem's `goal`."""
    return ValueError(
        f"{brief(state)} is a goal too, but the backward search starts from `goal` alone. "
        "For several goals, use astar or uniform_cost."
    )


def _mismatch(one: str, state: State, other: str, neighbour: State) -> ValueError:
    return ValueError(
        f"{one}({brief(state)}) gives {brief(neighbour)}, but {other}({brief(neighbour)}) does not "
        f"give {brief(state)} at that cost. The two must describe the same moves."
    )
