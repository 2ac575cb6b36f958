"""Checks for 14. Your own problem. The warehouse lives in the notebook, which passes it in."""

import random
import re
from collections.abc import Callable
from itertools import permutations
from typing import Any

from heuristics.exercises.answers import check_expansions
from heuristics.exercises.checking import Wrong, require_admissible
from heuristics.problem import Heuristic, Searchable
from heuristics.search.best_first import astar, distances
from heuristics.text import plain

Stack = tuple[int, ...]

ROOM_BUDGET, PANCAKE_BUDGET = 17, 1_500  # expansions


def exercise_1(squares: Any, level: Any) -> str:
    given = set(map(int, re.findall(r"\d+", plain(str(squares)))))

    def pushes(box: int) -> list[tuple[int, float]]:
        return [(box + d, 1) for d in (-10, -1, 1, 10) if {box - d, box + d} <= level.floor]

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


def exercise_2(h: Heuristic, level: Searchable) -> str:
    return check_expansions([level], h, ROOM_BUDGET)


def exercise_4(pancakes: Callable[[Stack], tuple[Searchable, Heuristic]]) -> str:
    if not callable(pancakes):
        raise Wrong("Pass the function itself, without calling it.")

    def made(stack: Stack) -> tuple[Searchable, Heuristic]:
        pair = pancakes(stack)
        if not (isinstance(pair, tuple | list) and len(pair) == 2):
            raise Wrong("pancakes(stack) must return a pair: the problem and its heuristic.")
        return pair

    # A flip undoes itself, so distances from the sorted stack are distances to it.
    fewest = distances((1, 2, 3, 4, 5), lambda s: [(s[:k][::-1] + s[k:], 1) for k in range(2, 6)])
    require_admissible(*made((3, 6, 1, 5, 2, 4)))
    for stack in permutations(range(1, 6)):
        cost = astar(*made(stack), max_expansions=10_000).cost
        if cost != fewest[stack]:
            raise Wrong(f"{stack} takes {fewest[stack]} flips, but your problem gives {cost}.")
    rng, budget = random.Random(0), PANCAKE_BUDGET
    left = budget
    for _ in range(10):
        result = astar(*made(tuple(rng.sample(range(1, 13), 12))), max_expansions=left)
        if result.status != "solved":
            raise Wrong(
                f"Right on small stacks, but the tall ones need over {budget:,} expansions."
            )
        left -= result.stats.expanded
    return f"The ten stacks of twelve take {budget - left:,} expansions in all."
