"""Running a reader's plain function so that it ends, and reading its answer."""

import tracemalloc
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain, pairwise
from math import inf
from typing import Any

from heuristics.problem import Heuristic, Searchable, State
from heuristics.result import Result
from heuristics.search.memory import MEMORY
from heuristics.support.messages import brief
from heuristics.watching.guard import Guard, Stopped
from heuristics.watching.tracebacks import describe_error
from heuristics.watching.variables import Variables
from heuristics.watching.watcher import EXPANDS_NOTHING, Watcher

# The lines that a function may run before its first expansion, and between two of them.
LINES_TO_PREPARE, PATIENCE = 5_000_000, 100_000
DEEP = 1000  # steps from the start; copies of shorter paths take little memory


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
        guard: type[Guard] = Guard,
        variables: Variables | None = None,
    ) -> None:
        self.watcher = Watcher(problem, h, self._check_limits, variables)
        self.guard = guard(lines=inf, patience=LINES_TO_PREPARE)
        self.guard.onlooker = variables
        self.error: BaseException | None = None  # what the function raised
        self._max_expansions, self._max_events = max_expansions, max_events
        self._memory = PathMemory()

    def call(self, function: Callable[[], Any]) -> Result:
        """The outcome of `function()`, which must search `watcher.problem`."""
        watcher, guard = self.watcher, self.guard
        try:
            result = guard.run(lambda: result_of(function(), watcher))
        finally:
            self._memory.stop()
        if guard.stopped:
            result = Result("limit reached", reason=EXPANDS_NOTHING)
        elif isinstance(guard.error, Stopped):
            guard.error.__traceback__ = None  # it holds all that the function stored
            result = Result("limit reached", reason=str(guard.error))
        elif guard.error:
            self.error = guard.error
            result = Result("failed", reason=f"It raised {describe_error(self.error)}")
        return replace(result, stats=watcher.stats(result), problem=watcher.real, order="")

    def forget(self) -> None:
        """Free the long lists now. As a cycle, they would outlast many runs."""
        vars(self.watcher).clear()
        self.guard.onlooker = None

    def _check_limits(self) -> None:
        watcher = self.watcher
        expanded = len(watcher.expansions)
        if expanded > self._max_expansions:
            del watcher.expansions[-1]
            raise Stopped(f"Raise max_expansions={self._max_expansions:_} to go further.")
        if expanded + watcher.generated > self._max_events:
            raise Stopped(f"It was stopped after {self._max_events:,} events.")
        if watcher.depth > DEEP:
            self._memory.check(watcher.depth)
        self.guard.patience = PATIENCE + 20 * watcher.generated  # it may scan a long frontier
        self.guard.progress()


class PathMemory:
    """Stops a deep search that keeps a copy of each path, before it fills the memory.

    Measuring is slow. So it looks each time that the depth doubles, and goes on only if it must.
    """

    def __init__(self) -> None:
        self._next_look, self._measuring = DEEP, False

    def check(self, depth: int) -> None:
        if self._measuring:
            used = tracemalloc.get_traced_memory()[0]
            if used > MEMORY:
                raise Stopped("It was filling the memory. Store each state's parent, not its path.")
            steps = depth - self._next_look
            if steps > 200 and used < depth * steps:  # a copy at each step would take 8 times this
                self._next_look = 2 * depth
                self.stop()
        elif depth > self._next_look and not tracemalloc.is_tracing():
            self._measuring = True
            tracemalloc.start()

    def stop(self) -> None:
        if self._measuring:
            self._measuring = False
            tracemalloc.stop()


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
        return Result(answer.status, answer.cost, answer.path, reason=answer.reason)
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
