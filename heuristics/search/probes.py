"""Where to look for a heuristic's faults in a space that is too large to list."""

import random
from collections.abc import Iterator
from itertools import islice
from typing import Any

from heuristics.problem import Heuristic, Problem, State, stated_goals
from heuristics.search.best_first import weighted_astar
from heuristics.search.memory import own_bytes
from heuristics.search.space import Space
from heuristics.support.messages import counted

WALK = 200  # steps in one random walk
MOST_BYTES = 20_000  # for one state: some grow at every step


def probes(problem: Any, h: Heuristic, max_states: float) -> Iterator[tuple[str, Space]]:
    """Pieces of the space, each with a few words for where it lies."""
    budget = int(min(max(max_states / 25, 100), 20_000))  # roughly, the states in one piece

    def steps(state: State) -> list[tuple[State, float]]:
        first = islice(problem.successors(state), 1000)  # there may be infinitely many
        return [step for step in first if own_bytes(step[0], state) < MOST_BYTES]

    def around(states: list[State], most: int) -> Space:
        return Space(Problem(states[0], problem.is_goal, steps), len(states) + most, states)

    for goal in stated_goals(problem)[:1]:
        near = [goal]
        if _knows_predecessors(problem):
            near = Space(Problem(goal, problem.is_goal, problem.predecessors), budget).states
        space = around(near, budget)
        yield f"{counted(len(space.states), 'state')} around the goal", space

    # A heavy weight finds some solution far sooner than A* would find the best.
    tamed = Problem(problem.start, problem.is_goal, steps)
    path = weighted_astar(tamed, h, 5, reopen=False, max_expansions=budget // 2).path
    if path:
        # The search steps round an overestimate, so leave room for the path's neighbours too.
        space = around(path[::-1], min(budget + 30 * len(path), 10 * budget))
        where = f"along a solution of {counted(len(path) - 1, 'step')}"
        yield f"{counted(len(space.states), 'state')} {where}", space

    rng, far = random.Random(0), list[State]()
    for _ in range(max(1, budget // (10 * WALK))):
        state = problem.start
        for _ in range(WALK):
            far.append(state := rng.choice(steps(state) or [(problem.start, 0)])[0])
    space = around(far[::-1], budget)
    yield f"{counted(len(space.states), 'state')} along random walks", space


def _knows_predecessors(problem: Any) -> bool:
    outdated = hasattr(problem, "knows_predecessors") and not problem.knows_predecessors()
    return callable(getattr(problem, "predecessors", None)) and not outdated
