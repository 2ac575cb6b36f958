"""Running a reader's plain function so that it ends, and reading its answer."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain, pairwise
from math import inf
from typing import Any

from heuristics.problem import Heuristic, Searchable, State
from heuristics.result import Result, Stats
from heuristics.search.memory import MEMORY
from heuristics.search.run import Run, on_search
from heuristics.support.messages import brief
from heuristics.watching.guard import Guard, Stopped
from heuristics.watching.tracebacks import describe_error
from heuristics.watching.variables import Variables
from heuristics.watching.watcher import EXPANDS_NOTHING, NOT_KNOWN, Watcher

# The lines that a function may run before its first expansion, and between two of them.
LINES_TO_PREPARE, PATIENCE = 5_000_000, 100_000
FILLS_MEMORY = "It was filling the memory. Does it keep a copy of a path or a set for each state?"


class PlainRun:
    """One watched run of a function. Its events are its expansions and the children that it reads.

    >>> from heuristics import Problem
    >>> def onwards(problem):
    ...     state = problem.start
    ...     while True:
    ...         [(state, _)] = problem.successors(state)
    >>> run = PlainRun(Problem(0, lambda n: False, lambda n: [(n + 1, 1)]), None, 5, 100)
    >>> run.call(lambda: onwards(run.watcher.problem))
    limit reached; 5 expanded, 5 generated. Raise max_expansions=5 to go further.
    """

    def __init__(
        self,
        problem: Searchable,
        h: Heuristic | None,
        max_expansions: float,
        max_events: float,
        variables: Variables | None = None,
    ) -> None:
        self.watcher = Watcher(problem, h, self._check_limits, variables)
        self.guard = Guard(inf, LINES_TO_PREPARE, MEMORY)
        self.guard.onlooker = variables
        self.error: BaseException | None = None  # what the function raised
        self.max_expansions, self._max_events = max_expansions, max_events

    def call(self, function: Callable[[], Any]) -> Result:
        """The outcome of `function()`, which must search `watcher.problem`."""
        watcher, guard = self.watcher, self.guard
        result = guard.run(lambda: result_of(function(), watcher))
        if guard.stopped:
            result = cut_short(guard)
        elif isinstance(guard.error, Stopped):
            result = Result("limit reached", reason=str(guard.error))
        elif guard.error:
            self.error = guard.error
            result = Result("failed", reason=f"It raised {describe_error(self.error)}")
        elif result.stats.expanded:  # it returned a Result, with counts of its own
            return replace(result, problem=watcher.real)
        return replace(result, stats=watcher.stats(result), problem=watcher.real, order="")

    def forget(self) -> None:
        """Free the long lists now. As a cycle, they would outlast many runs."""
        vars(self.watcher).clear()
        self.guard.onlooker = None

    def _check_limits(self) -> None:
        watcher = self.watcher
        expanded = len(watcher.expansions)
        if expanded > self.max_expansions:
            del watcher.expansions[-1]
            raise Stopped(f"Raise max_expansions={self.max_expansions:_} to go further.")
        if expanded + watcher.generated > self._max_events:
            raise Stopped(f"It was stopped after {self._max_events:,} events.")
        self.guard.patience = PATIENCE + 20 * watcher.generated  # it may scan a long frontier
        self.guard.progress()


@contextmanager
def hearing_searches(listener: Callable[[Run], Any]) -> Iterator[None]:
    """Tell the listener of each search of ours that starts within this block."""
    token = on_search.set(listener)
    try:
        yield
    finally:
        on_search.reset(token)


def cut_short(guard: Guard) -> Result:
    """The result of a function that the guard has stopped."""
    why = FILLS_MEMORY if guard.stopped == "memory" else EXPANDS_NOTHING
    return Result("limit reached", stats=Stats(NOT_KNOWN, NOT_KNOWN), reason=why, order="")


def result_of(answer: Any, watcher: Watcher) -> Result:
    """What a watched function's answer amounts to."""
    start = watcher.real.start
    if isinstance(answer, Iterator):  # the states of one path, or better and better answers
        first = next(answer, None)
        if first == start:
            return _checked([first, *answer], watcher)
        for item in chain([first], answer):
            if result := result_of(item, watcher):
                watcher.yielded[len(watcher.expansions)] = result
        return result
    if isinstance(answer, Result):
        return answer
    if isinstance(answer, tuple) and len(answer) == 2 and answer[0] != start:  # with its cost
        answer = next((part for part in answer if part is None or isinstance(part, list)), answer)
    if answer is None or (isinstance(answer, list) and not answer):
        return Result("no solution")
    if not isinstance(answer, list | tuple | deque):
        return Result("failed", reason=f"It returned {brief(answer)}, not a list of states.")
    return _checked(list(answer), watcher)


def _checked(path: list[State], watcher: Watcher) -> Result:
    """The path with its cost added up, or else why it is no solution."""

    def failed(why: str) -> Result:
        return Result("failed", reason=f"It returned {brief(path)}, {why}.")

    if path[:1] != [watcher.real.start]:
        return failed("which does not begin at the start")
    cost: float = 0
    for state, child in pairwise(path):
        if (step := watcher.cost(state, child)) == inf:
            return failed(f"but no step leads from {brief(state)} to {brief(child)}")
        cost += step
    if not watcher.real.is_goal(path[-1]):
        return failed("which does not end at a goal")
    return Result("solved", cost, path)
