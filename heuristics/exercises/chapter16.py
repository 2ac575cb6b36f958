"""Checks for 16. Stress testing. The faulty program lives in the notebook, which passes it in."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from heuristics.exercises.answers import forbid, one_number
from heuristics.exercises.checking import Wrong
from heuristics.judge.problems import EgyptianFraction, Maze
from heuristics.support.messages import brief, counted


def exercise_1(answer: Any) -> str:
    tests = one_number(answer)
    if not 0 < tests < 10**9 or tests % 1:
        raise Wrong("Give a whole number of tests, at least 1.")
    if (missed := 0.98**tests) > 0.01:
        raise Wrong(f"After {tests} tests, the fault is still missed with chance {missed:.2%}.")
    if 0.98 ** (tests - 1) <= 0.01:
        raise Wrong(f"{tests:,} tests are enough, but so are fewer.")
    return f"{tests} tests miss the fault with chance {missed:.3%}, and one fewer is not enough."


def exercise_2(make: Callable[[Random], Any], mine: Callable[[Any], Any]) -> str:
    rng, caught = Random(0), set()
    try:
        forbid(lambda: make(rng), mine)
    except Wrong:
        raise Wrong("It calls mine. A generator must not ask the program that it tests.") from None
    for _ in range(1000):
        maze = make(rng)
        if getattr(maze, "_fields", None) != ("n", "walls", "start", "goal"):
            raise Wrong(f"Return a Maze, not {brief(maze)}.")
        if maze.n not in range(2, 9):
            raise Wrong(f"n must be from 2 to 8, not {brief(maze.n)}.")
        side = range(maze.n)
        rows = tuple("".join("01"[(r, c) in maze.walls] for c in side) for r in side)
        case = Maze(rows, maze.start, maze.goal)
        if not all(x in side for x in (*maze.start, *maze.goal)) or not case.legal():
            raise Wrong(f"The ends must be two free cells with a path between them: {maze}")
        if mine(maze) != int(case.answer):
            caught.add(case)
    found = f"In 1,000 calls, it catches the fault with {counted(len(caught), 'different maze')}"
    if len(caught) < 100:
        raise Wrong(f"{found}; the target is 100.")
    return f"{found}."


def exercise_3(shrink_list: Callable[[list[int], Callable[[Any], bool]], Any]) -> str:
    def attempt(size: int, rule: Callable[[set[int]], bool], story: str) -> int:
        runs = 0

        def fails(items: Any) -> bool:
            nonlocal runs
            if (runs := runs + 1) > 200:
                raise Wrong(f"It needs more than 200 runs for {size:,} items, where {story}.")
            return rule(set(items))

        left = shrink_list(list(range(size)), fails)
        if not isinstance(left, Sequence) or list(left) != [i for i in range(size) if i in left]:
            raise Wrong(f"Return some of the items, in their order, not {brief(left)}.")
        if not rule(set(left)):
            raise Wrong(f"Where {story}, it returns {brief(left)}, which does not fail.")
        if spare := [item for item in left if rule(set(left) - {item})]:
            raise Wrong(f"Where {story}, it returns {brief(left)}, but {spare[0]} can go too.")
        return runs

    only = "only [0, 1, 2], [0, 1] and [1] fail"
    runs = [
        attempt(1000, {137, 802}.issubset, "137 and 802 together cause the failure"),
        attempt(1000, {0, 499, 999}.issubset, "0, 499 and 999 together cause the failure"),
        attempt(9, lambda items: len(items) >= 3, "any three items cause the failure"),
        # Here a removal that did not work at first works later.
        attempt(3, lambda items: items in ({0, 1, 2}, {0, 1}, {1}), only),
    ]
    return f"Every result is locally smallest, after at most {max(runs)} runs."


def exercise_4(accepts: Callable[[int, int, list[int], list[int]], Any]) -> str:
    outputs = {
        (8, 19): [[4, 6, 228], [3, 12, 228], [12, 3, 228], [4, 7, 228], [4, 9, 18, 228], []],
        (19, 45): [[5, 6, 18], [3, 12, 180], [6, 5, 18]],
        (2, 3): [[2, 6], [3, 3], [3, 6, 6]],
        (5, 9): [[2, 18], [3, 6, 18]],
        (7, 8): [[2, 4, 8], [0, 4, 8]],
        (7, 9): [[2, 6, 9], [3, 3, 9]],
        (3, 967): [[324, 104436, 156654], [324, 104437, 156654]],  # 1e-10 apart
        (7, 15): [[5, 6, 10], [4, 6, 10]],
        (17, 42): [[6, 7, 14], [6, 6, 14]],
    }
    for (a, b), sums in outputs.items():
        case = EgyptianFraction(a, b)
        for terms in sums:
            right = case.accepts(" ".join(map(str, terms)))
            try:
                said = accepts(a, b, list(map(int, case.answer.split())), list(terms))
            except (IndexError, ZeroDivisionError):
                raise Wrong(f"A checker must survive any output, such as {terms}.") from None
            if bool(said) != right:
                raise Wrong(f"For {a}/{b} it {'refuses' if right else 'accepts'} {terms}.")
    return "It accepts every best sum that was tried, and nothing else."
