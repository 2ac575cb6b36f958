"""Keep the events of a search, so that it can be studied or replayed."""

import inspect
from collections import Counter, deque
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from functools import partial
from math import inf
from typing import Any

from heuristics.problem import Searchable, check_fit
from heuristics.result import Event, Result, Stats
from heuristics.search.anytime import Answer
from heuristics.search.checks import check_problem, clean_limit
from heuristics.search.memory import MEMORY, LimitReached
from heuristics.search.run import Run
from heuristics.support.messages import brief, counted
from heuristics.watching.account import account
from heuristics.watching.account.facts import Slip
from heuristics.watching.guard import Guard, collector_paused
from heuristics.watching.plain import LINES_TO_PREPARE, PlainRun, cut_short, hearing_searches
from heuristics.watching.sketches import Held
from heuristics.watching.variables import Variables
from heuristics.watching.watcher import NOT_KNOWN, Watcher

MAX_EXPANSIONS = 10_000  # unless `max_expansions` says otherwise
MAX_EVENTS = 200_000  # always applies, because one state may have endless successors


@dataclass(repr=False)
class Recording:
    """What `record` returns: every event of one search in order, and the search's result.

    >>> from heuristics import Problem, uniform_cost
    >>> record(uniform_cost, Problem(0, lambda n: n == 1, lambda n: [(1, 5)]))
    4 events; solved: cost 5 in 1 step; 1 expanded, 1 generated
    """

    problem: Any
    events: list[Event]
    result: Result
    watched: bool = False  # is it of a plain function, which reports no events of its own?
    note: str = ""  # for a plain function, what its g and f rest on
    error: BaseException | None = None  # what a plain function raised
    anytime: bool = False  # does it go on after a goal, dropping what cannot beat that?
    variables: list[Held] = field(default_factory=list)  # its own, at each expansion
    slip: Slip | None = None  # where they first contradict the problem

    def __bool__(self) -> bool:
        return bool(self.result)

    def __repr__(self) -> str:
        return f"{counted(len(self.events), 'event')}; {self.result}"


def final(outcome: Any) -> Any:
    """What a search returned or, if it yields results as `anytime_astar` does, the last of them."""
    if not isinstance(outcome, Iterator):
        return outcome
    last = deque(outcome, maxlen=1)
    return last[0] if last else None


def record(
    search: Callable[..., Any], problem: Searchable, *args: Any, **options: Any
) -> Recording:
    """Run `search(problem, *args, **options)` and keep its events, for `views.play` to show.

    The search is one of ours, or a plain function of yours that returns a list of states, or
    None. It is stopped after 10,000 expansions, unless `max_expansions` says otherwise, and
    always after 200,000 events. Its result is then "limit reached". An anytime search runs to its
    end, and its last answer is the result.

    >>> from heuristics import astar
    >>> from heuristics.domains import graph
    >>> route = graph.route(graph.from_arcs("SA1 SB3 AB1 BT4"), "S", "T")
    >>> recording = record(astar, route, lambda node: 5 if node == "A" else 0)
    >>> [event.state for event in recording.events if event.kind == "expand"]
    ['S', 'B', 'A', 'B']
    >>> def first_child(problem):
    ...     path = [problem.start]
    ...     while not problem.is_goal(path[-1]):
    ...         path.append(min(problem.successors(path[-1]))[0])
    ...     return path
    >>> record(first_child, route).result
    solved: cost 6 in 3 steps; 3 expanded, 4 generated
    """
    if not callable(search):
        raise ValueError(
            f"record needs the search itself, not {brief(search)}. "
            "Write record(astar, problem, h), not record(astar(problem, h), ...)."
        )
    if _is_ours(search):
        return _observe(search, problem, args, options, None)
    # Its `**options` may go to one of our searches, or may be a decorator's. Only a trial tells.
    parameters = inspect.signature(search).parameters
    if "observer" in parameters or any(p.kind is p.VAR_KEYWORD for p in parameters.values()):
        guard = Guard(inf, LINES_TO_PREPARE, MEMORY)
        recording = _observe(search, problem, args, options, guard)
        if recording.events or "observer" in parameters:
            if recording.error:
                raise recording.error
            return recording
    return _watch(search, problem, args, options)


def _is_ours(search: Callable[..., Any]) -> bool:
    function = search.func if isinstance(search, partial) else search
    return str(getattr(function, "__module__", "")).startswith("heuristics.search.")


def _observe(
    search: Callable[..., Any], problem: Searchable, args: Any, options: Any, guard: Guard | None
) -> Recording:
    """The recording of a search that reports its own events."""
    events: list[Event] = []
    also = options.get("observer")

    def keep(event: Event) -> None:
        if len(events) >= MAX_EVENTS:
            raise LimitReached(f"A recording holds at most {MAX_EVENTS:,} events.")
        events.append(event)
        if guard:
            guard.progress()
        if also:
            also(event)

    def run() -> Any:
        named = {"max_expansions": MAX_EXPANSIONS, **options, "observer": keep}
        return final(search(problem, *args, **named))

    result = guard.run(run) if guard else run()
    error = guard.error if guard else None
    if guard and (guard.stopped or isinstance(error, LimitReached)):  # ours would have caught it
        seen = Counter(event.kind for event in events)
        stats = Stats(expanded=seen["expand"], reopened=seen["reopen"])
        reason = cut_short(guard).reason if guard.stopped else str(error)
        result, error = Result("limit reached", stats=stats, reason=reason), None
    if not isinstance(result, Result):
        error = (
            error
            if isinstance(error, Exception)
            else ValueError(
                f"The search returned {brief(result)}. One that takes an observer must return a "
                'Result, such as Result("solved", cost, path) or Result("no solution").'
            )
        )
        return Recording(problem, events, Result("failed"), error=error)
    anytime = isinstance(result, Answer)
    return Recording(problem, events, replace(result, problem=problem), anytime=anytime)


def _watch(
    search: Callable[..., Any], problem: Searchable, args: tuple[Any, ...], options: dict[str, Any]
) -> Recording:
    """The recording of a plain function. Of its other arguments, the first function is h."""
    check_problem(problem)
    most = clean_limit("max_expansions", options.pop("max_expansions", MAX_EXPANSIONS))
    try:
        inspect.signature(search).bind(problem, *args, **options)
    except TypeError as misfit:
        raise ValueError(
            f"The search cannot be called with these arguments ({misfit}). To watch "
            "search(problem, h), write record(search, problem, h)."
        ) from None
    h: Any = next(filter(callable, [*args, *options.values()]), None)
    run = PlainRun(problem, h, most, MAX_EVENTS, variables=Variables())
    watcher = run.watcher
    if h:
        check_fit(problem, h)
        args = tuple(watcher.h if arg is h else arg for arg in args)
        options = {name: watcher.h if arg is h else arg for name, arg in options.items()}
    ours: list[Run] = []
    events: list[Event] = []

    def listen(inner: Run) -> Any:
        if inner.problem is watcher.problem and not (ours or inner.observer):
            ours.append(inner)
            inner.observer = events.append
        return nullcontext

    with collector_paused(), hearing_searches(listen):
        result = run.call(lambda: search(watcher.problem, *args, **options))
        # It may only have called one of ours, which reports its own steps.
        if ours and [event.state for event in events if event.kind == "expand"] == watcher.expanded:
            result = replace(result, stats=ours[0].stats, order=ours[0].order, ties=ours[0].ties)
            recording = Recording(problem, events, result, error=run.error)
        else:
            recording = replace(recording_of(watcher, result), error=run.error)
        run.forget()
    return recording


def recording_of(watcher: Watcher, result: Result) -> Recording:
    """The recording of a run whose variables were read."""
    events, note, order, ties, slip = account(watcher, result)
    stats = replace(watcher.stats(result), reopened=sum(e.kind == "reopen" for e in events))
    if not (order or stats.reopened) and len(set(watcher.expanded)) < len(watcher.expansions):
        stats.reopened = NOT_KNOWN
    result = replace(result, stats=stats, order=order, ties=ties)
    held, anytime = watcher.variables.to_show() if watcher.variables else [], bool(watcher.yielded)
    return Recording(watcher.real, events, result, True, note, None, anytime, held, slip)
