"""Timing one solver on one problem, and counting its work if it does not do that itself."""

import time
from collections.abc import Callable
from math import inf
from types import CodeType, FrameType, FunctionType, ModuleType
from typing import Any

from heuristics.result import Result
from heuristics.search.anytime import anytime_astar
from heuristics.search.best_first import astar, greedy, uniform_cost, weighted_astar
from heuristics.search.bidirectional import bidirectional
from heuristics.search.breadth_first import breadth_first
from heuristics.search.checks import check_problem
from heuristics.search.deepening import depth_first, ida_star, iterative_deepening
from heuristics.watching.guard import Guard, Tripwire
from heuristics.watching.plain import PlainRun
from heuristics.watching.recording import final
from heuristics.watching.tracebacks import is_readers

MAX_EXPANSIONS = 200_000  # enough for every state of the 8-puzzle
CHILDREN = 10  # for each expansion allowed, since one state may have endless successors
SEARCHES: list[Any] = [anytime_astar, astar, bidirectional, breadth_first, depth_first, greedy]
SEARCHES += [ida_star, iterative_deepening, uniform_cost, weighted_astar]


def run_solver(
    solver: Callable[..., Any], problem: Any, arguments: list[Any], max_expansions: float
) -> tuple[Result, float | None]:
    """The result of `solver(problem, *arguments)`, and its seconds unless it had to be stopped.

    A plain function is watched first, to count its work and to see that it ends. Watching is slow,
    so it is timed in a second run.
    """

    def watch(run: PlainRun) -> Result:
        result = run.call(lambda: solver(run.watcher.problem, *arguments))
        run.forget()
        return result

    watched = None
    if hasattr(problem, "successors"):  # a solver may also build its problem from this
        max_events = CHILDREN * max(max_expansions, MAX_EXPANSIONS)
        run = PlainRun(problem, None, max_expansions, max_events, UntilResult)
        watched = watch(run)
        if run.guard.stopped == "result":
            watched = None
        elif watched.status == "limit reached":
            return watched, None

    began = time.perf_counter()
    answer = final(solver(problem, *arguments))
    seconds = time.perf_counter() - began
    if isinstance(answer, Result):
        return answer, seconds
    if watched is None:  # it only looked as if it would give a Result, as `astar(p, h).path` does
        check_problem(problem)
        watched = watch(PlainRun(problem, None, inf, inf))
    return watched, seconds


class UntilResult(Guard):
    """Also stops, before its first line, any function that uses `Result` or one of our searches.

    Such a solver keeps its own counts and limits, so it is run once, at full speed.
    """

    def __init__(self, lines: float, patience: float) -> None:
        super().__init__(lines, patience)
        self._cleared: set[CodeType] = set()

    def on_call(self, frame: FrameType, event: str, details: object) -> Any:
        if frame.f_code not in self._cleared:
            if _leads_to_a_result(frame):
                self.stopped = "result"
                return Tripwire(self, frame)
            self._cleared.add(frame.f_code)
        return super().on_call(frame, event, details)


def _leads_to_a_result(frame: FrameType) -> bool:
    """Does this call name `Result` or a search, itself or through the reader's other functions?"""
    code = frame.f_code
    if not is_readers(code.co_filename):
        return any(code is search.__code__ for search in SEARCHES)
    used, seen = [*frame.f_locals.values(), *_named(code, frame.f_globals)], {code}
    for thing in used:  # the list grows as it is read
        new = isinstance(thing, FunctionType) and thing.__code__ not in seen
        if new and is_readers(thing.__code__.co_filename):
            seen.add(thing.__code__)
            used += _named(thing.__code__, thing.__globals__)
    return any(thing is ours for thing in used for ours in (Result, *SEARCHES))


def _named(code: CodeType, scope: dict[str, Any]) -> list[Any]:
    """What the code's names may stand for, as `astar` or as `heuristics.astar`."""
    found = [scope.get(name) for name in code.co_names]
    modules = [vars(module) for module in found if isinstance(module, ModuleType)]
    return found + [module.get(name) for module in modules for name in code.co_names]
