"""What every search keeps outside its loop: checks, limits, progress and the final Result."""

import gc
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from contextvars import ContextVar
from itertools import chain, islice
from math import inf
from typing import Any, TypedDict

from heuristics.problem import (
    Heuristic,
    Searchable,
    State,
    Step,
    Successors,
    check_fit,
    is_trusted,
    zero,
)
from heuristics.result import Observer, Order, Result, Stats
from heuristics.search.checks import check_problem, clean_cost, clean_heuristic, clean_limit
from heuristics.search.memory import LimitReached, MemoryLimit, too_many_states
from heuristics.search.mistakes import explain
from heuristics.support.progress import Progress

Solution = tuple[float, list[State]]  # a cost and a path

GC_THRESHOLD = 200_000  # new objects between two garbage collections; Python's default is far lower
MOST_STEPS = 10_000  # to read from one state in one go, since there may be infinitely many

KEYWORDS = (
    "Every search takes max_cost, max_expansions, max_states and observer. All but anytime_astar "
    "and bidirectional take ties. astar and weighted_astar take reopen; breadth_first takes "
    "goal_test; depth_first takes limit; and it, iterative_deepening and ida_star take cycles."
)
# `record` and `compare` set this, to hear of each search that a reader's function starts.
# It is given the Run, and returns the kind of context in which that is to go on.
on_search: ContextVar[Any] = ContextVar("on_search", default=lambda run: nullcontext)


class Options(TypedDict, total=False):
    """The keywords that every search takes. Limits count work, not seconds, so results repeat."""

    max_cost: float | None  # ignore solutions that cost more
    max_expansions: int | None  # stop after this many expansions
    max_states: int | None  # stop rather than store more; by default, as many as fit in memory
    observer: Observer | None  # called with each Event


class Run:
    """One run of one search. Its `h` and `successors` give only valid, plain Python numbers."""

    def __init__(
        self,
        problem: Searchable,
        h: Heuristic = zero,
        *,
        max_cost: float | None = None,
        max_expansions: int | None = None,
        max_states: int | None = None,
        observer: Observer | None = None,
        **unknown: object,
    ) -> None:
        if unknown:
            raise ValueError(f"This search has no keyword {next(iter(unknown))!r}. {KEYWORDS}")
        if not (observer is None or callable(observer)):
            raise ValueError("observer must be a function. For a list, pass its `.append`.")
        check_problem(problem)
        check_fit(problem, h)
        self.problem, self.observer, self.stats = problem, observer, Stats()
        self._context = on_search.get()(self)
        self.order: Order = "f"  # each search says what it chooses by, and how it breaks ties
        self.ties = "oldest"
        self.max_cost = clean_limit("max_cost", max_cost)
        self.max_expansions = clean_limit("max_expansions", max_expansions)
        self.memory = MemoryLimit(max_states)
        self._stored: Callable[[], int] = lambda: 0  # how many states the search holds
        self.siblings = 0  # the steps that a depth-first search holds beside its path
        self._last_expanded = problem.start  # where to look if the problem's own code goes wrong
        self._progress = Progress("States expanded")
        self._all_trusted = True
        self._interval = 8 if max_states is None else 1  # expansions between checks of the memory
        self.checkpoint = min(self.max_expansions, 256)  # the expansion at which to check next
        self.h, self.successors = clean_heuristic(h), self.checked(problem.successors)

    def checked(self, successors: Successors) -> Successors:
        """The same successors with checked costs: a list if they are few, or else an iterator."""
        if is_trusted(successors) and self.memory.max_states == inf:
            return successors
        self._all_trusted, self.checkpoint = False, min(self.checkpoint, self._interval)

        def steps(state: State) -> Iterable[tuple[State, float]]:
            self._last_expanded = state
            first: Any = successors(state)
            rest: Iterator[Any] | tuple[()] = ()
            if type(first) is not list:
                first = [*islice(rest := iter(first), self._interval)]
            if len(first) < self._interval:
                for _, cost in first:
                    if not ((type(cost) is int or type(cost) is float) and cost >= 0):
                        break
                else:
                    return first
            return self._one_by_one(state, chain(first, rest))

        return steps

    def _one_by_one(self, state: State, steps: Iterable[Any]) -> Iterator[tuple[State, float]]:
        """Yield the steps with checked costs. They may never end, so check the memory too."""
        countdown = self._interval
        for child, cost in steps:
            if not ((type(cost) is int or type(cost) is float) and cost >= 0):
                cost = clean_cost(state, child, cost)
            if not (countdown := countdown - 1):
                countdown = self._interval = self.memory.check(self._stored(), child, state)
            yield child, cost

    def lazy(self, successors: Successors) -> Successors:
        """Like `checked`, for a depth-first search: it may never ask for the later successors."""

        def steps(state: State) -> Iterator[tuple[State, float]]:
            self._last_expanded = state
            found = successors(state)
            self.siblings += (others := len(found) - 1 if type(found) is list else 0)
            for child, cost in found:
                plain = (type(cost) is int or type(cost) is float) and cost >= 0
                yield child, cost if plain else clean_cost(state, child, cost)
            self.siblings -= others

        return successors if is_trusted(successors) else steps

    def take(self, state: State, steps: Iterator[Step]) -> list[Step]:
        """A state's next steps, up to about MOST_STEPS. Each may be large, so check the memory."""
        batch = [*islice(steps, wanted := self._interval)]
        while wanted == len(batch) < MOST_STEPS:
            (child, _), siblings = batch[-1], self.siblings + wanted
            self._interval = self.memory.check(self._stored(), child, state, siblings)
            wanted += self._interval
            batch += islice(steps, self._interval)
        return batch

    def check_limits(self, state: State, parent: State) -> None:
        """Raise LimitReached if it is time to stop, or else set the next `checkpoint`."""
        expanded = self.stats.expanded
        if expanded >= self.max_expansions:
            raise LimitReached(f"Raise max_expansions={self.max_expansions:_} to go further.")
        self._interval = self.memory.check(self._stored(), state, parent, self.siblings)
        self._progress.update(expanded)
        interval = 256 if self._all_trusted else self._interval  # built-in states never grow
        self.checkpoint = min(self.max_expansions, expanded + interval)

    def result(self, loop: Callable[[], Solution | None], stored: Callable[[], int]) -> Result:
        """Run a search loop to its end, and describe the outcome. `stored` counts its states."""
        # Nodes stay in use, so frequent garbage collection wastes a tenth of the time.
        # If a search in another thread has raised the threshold, that search will lower it again.
        before = gc.get_threshold()
        raising = 0 < before[0] < GC_THRESHOLD
        try:
            if raising:
                gc.set_threshold(GC_THRESHOLD)
            self._stored = stored
            result = self._outcome(loop)
            result.problem, result.order, result.ties = self.problem, self.order, self.ties
            return result
        finally:
            self._stored = lambda: 0  # let go of the states, so that their memory is freed at once
            if raising:
                gc.set_threshold(*before)

    def _outcome(self, loop: Callable[[], Solution | None]) -> Result:
        try:
            with self._context(), self._progress:
                solution = loop()
            self.memory.check_count(self._stored())
        except (LimitReached, MemoryError) as stop:
            reason = str(
                stop if isinstance(stop, LimitReached) else too_many_states(self._stored())
            )
            return Result("limit reached", None, [], self.stats, reason)
        except (TypeError, ValueError, AttributeError, LookupError, OverflowError) as error:
            explain(self.problem, self._last_expanded, error)
            raise
        if solution is None:
            reason = f"No path costs {self.max_cost} or less." if self.max_cost < inf else ""
            return Result("no solution", None, [], self.stats, reason)
        return Result("solved", *solution, self.stats)
