"""Running one solver on one problem under guard, to count its work and to time it."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from math import inf
from typing import Any, NoReturn

from heuristics.result import Result, Stats
from heuristics.search.checks import check_problem
from heuristics.search.memory import MEMORY
from heuristics.search.run import Run
from heuristics.watching.guard import Guard, Stopped
from heuristics.watching.plain import PlainRun, cut_short, hearing_searches
from heuristics.watching.recording import final

MAX_EXPANSIONS = 200_000  # enough for every state of the 8-puzzle
CHILDREN = 10  # for each expansion allowed, since one state may have endless successors
LINES = 20_000_000  # for a solver's own code around our searches, which may be building a table


def run_solver(solve: Callable[[Any], Any], problem: Any, max_expansions: float) -> Result:
    """The result of `solve(problem)`, with its work.

    It is watched, so that its work can be counted. But if it starts one of our searches, which
    keep their own counts and limits, it begins again and those run at full speed.
    """
    if hasattr(problem, "successors"):  # or else it builds its problem from this
        events = CHILDREN * max(max_expansions, MAX_EXPANSIONS)
        watched = _watch(solve, PlainRun(problem, None, max_expansions, events), _interrupt)
        if watched is not None:
            return watched

    guard = Guard(inf if max_expansions == inf else LINES, inf, MEMORY)

    @contextmanager
    def unwatched(stats: Stats) -> Iterator[None]:
        tracer = sys.gettrace()
        sys.settrace(None)
        try:
            yield
        finally:
            guard.done += 100 + stats.expanded  # or a loop of searches would take for ever to stop
            guard.weigh_again()
            sys.settrace(tracer)

    with hearing_searches(lambda run: partial(unwatched, run.stats)):
        answer = guard.run(lambda: final(solve(problem)))
    if guard.stopped:
        return cut_short(guard)
    _raise_again(guard.error)
    if not isinstance(answer, Result):  # as `astar(p, h).path` is not, so the counts are lost
        check_problem(problem)
        answer = _watch(solve, PlainRun(problem, None, inf, inf), lambda run: nullcontext)
    return answer


def timed(solve: Callable[[Any], Any], problem: Any, result: Result) -> float | None:
    """The seconds that a solver takes to give this result again, or None if it may never end.

    A first run would be slowed by the guard, and may fill a cache that other solvers then use.
    """
    if result.status == "limit reached" and not result.order:
        return None
    began = time.perf_counter()
    final(solve(problem))
    return time.perf_counter() - began


def _watch(solve: Callable[[Any], Any], run: PlainRun, listener: Any) -> Any:
    """The result of a watched run, or None if it was interrupted."""
    run.guard.patience = inf if run.max_expansions == inf else LINES
    with hearing_searches(listener):
        result = run.call(lambda: solve(run.watcher.problem))
    run.forget()
    _raise_again(run.error)
    return None if isinstance(run.guard.error, StartsASearch) else result


class StartsASearch(Stopped):
    """Ends the watching of a solver that turns out to use one of our searches."""


def _interrupt(run: Run) -> NoReturn:
    raise StartsASearch


def _raise_again(error: BaseException | None) -> None:
    if isinstance(error, SystemExit):
        raise ValueError("A solver exits Python. Where there is no path, return None.") from None
    if error:
        raise error
