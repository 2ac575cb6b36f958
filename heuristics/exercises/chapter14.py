"""Checks for 14. Your own problem. The warehouse lives in the notebook, which passes it in."""

import random
from collections.abc import Callable
from itertools import pairwise, permutations
from typing import Any

from heuristics.exercises.answers import check_expansions, require_admissible, whole_numbers
from heuristics.exercises.checking import Wrong
from heuristics.problem import Heuristic, Problem, Searchable
from heuristics.search.best_first import astar, distances
from heuristics.support.costs import cheaper

Stack = tuple[int, ...]

ROOM_BUDGET, PANCAKE_BUDGET = 17, 1_500  # expansions
ROOM = (13, (32, 33, 44)), (16, 24, 41)  # the start and the targets that its budget was set for


def exercise_1(squares: Any, level: Any) -> str:
    given = set(whole_numbers(squares.replace("and", ",") if isinstance(squares, str) else squares))
    steps = getattr(level, "steps", (-10, -1, 1, 10))

    def pushes(box: int) -> list[tuple[int, float]]:
        return [(box + d, 1) for d in steps if {box - d, box + d} <= level.floor]

    homes = {box: set(distances(box, pushes)) & set(level.targets) for box in level.floor}
    for square in sorted(given):
        if square not in homes:
            raise Wrong(f"Square {square} is not on the floor.")
        if square in level.targets:
            raise Wrong(f"Square {square} is a target, so a box there is home already.")
        if homes[square]:
            raise Wrong(f"A box on {square} can be pushed to the target on {min(homes[square])}.")
    dead = {square for square in homes if not homes[square]}
    if missing := dead - given:
        stuck = sum(not pushes(square) for square in missing)
        where = "cannot move at all" if stuck else "can move, but never to a target"
        raise Wrong(f"You have missed {stuck or len(missing)} on which a box {where}.")
    return f"{len(dead)} of the {len(homes)} squares are dead."


def exercise_2(h: Heuristic, level: Any) -> str:
    h(level.start)  # one that is not written yet says so in any room
    if (level.start, level.targets) != ROOM:
        raise Wrong(f"The target of {ROOM_BUDGET} is for the lesson's own room. Put it back.")
    return check_expansions([level], h, ROOM_BUDGET)


def exercise_4(pancakes: Callable[[Stack], tuple[Searchable, Heuristic]]) -> str:

    def made(stack: Stack) -> tuple[Searchable, Heuristic]:
        pair = pancakes(stack)
        if not (isinstance(pair, tuple | list) and len(pair) == 2):
            raise Wrong("pancakes(stack) must return a pair: the problem and its heuristic.")
        return pair

    # A flip undoes itself, so distances from the sorted stack are distances to it.
    fewest = distances((1, 2, 3, 4, 5), pancake_flips)
    require_admissible(*made((3, 6, 1, 5, 2, 4)))
    for stack in permutations(range(1, 6)):
        _require_cost(stack, astar(*made(stack), max_expansions=10_000).cost, fewest[stack])
    # Tall stacks are too many to audit. An overestimate shows best where _gaps is exact.
    rng = random.Random(1)
    for n in range(7, 13):
        for stack in [_tight_stack(n, rng) for _ in range(3)]:
            problem, h = made(stack)
            if cheaper(flips := _gaps(stack), estimate := h(problem.start)):
                raise Wrong(f"Not admissible: h({stack}) = {estimate}, but {flips} flips sort it.")
    rng, left = random.Random(0), PANCAKE_BUDGET
    for _ in range(10):
        stack = tuple(rng.sample(range(1, 13), 12))
        result = astar(*made(stack), max_expansions=left)
        if result.status == "limit reached":
            raise Wrong(
                f"Right on small stacks, but the tall ones need over {PANCAKE_BUDGET:,} expansions."
            )
        ours = astar(Problem(stack, lambda s: _gaps(s) == 0, pancake_flips), _gaps)
        _require_cost(stack, result.cost, ours.cost)
        left -= result.stats.expanded
    return f"The ten stacks of twelve take {PANCAKE_BUDGET - left:,} expansions in all."


def _require_cost(stack: Stack, cost: float | None, fewest: float | None) -> None:
    if cost != fewest:
        raise Wrong(f"{stack} takes {fewest} flips, but your problem gives {cost}.")


def pancake_flips(stack: Stack) -> list[tuple[Stack, int]]:
    """The pancake puzzle's moves: turn over the top two pancakes, or three, or more."""
    return [(stack[:k][::-1] + stack[k:], 1) for k in range(2, len(stack) + 1)]


def _gaps(stack: Stack) -> int:
    return sum(abs(a - b) > 1 for a, b in pairwise((*stack, len(stack) + 1)))


def _tight_stack(n: int, rng: random.Random) -> Stack:
    """A stack with n gaps that n flips sort, made by flips that each open a gap."""
    while True:
        stack = tuple(range(1, n + 1))
        while wider := [child for child, _ in pancake_flips(stack) if _gaps(child) > _gaps(stack)]:
            stack = rng.choice(wider)
        if _gaps(stack) == n:
            return stack
