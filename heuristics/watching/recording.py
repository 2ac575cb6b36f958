"""Keep the events of a search, so that it can be studied or replayed."""

import inspect
from collections import Counter, deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from heuristics.problem import Searchable
from heuristics.result import Event, Result, Stats
from heuristics.search.anytime import Answer
from heuristics.search.checks import check_problem, clean_limit
from heuristics.search.memory import LimitReached
from heuristics.support.messages import brief, counted
from heuristics.watching.account import account
from heuristics.watching.account.facts import Slip
from heuristics.watching.guard import collector_paused
from heuristics.watching.plain import PlainRun
from heuristics.watching.sketches import Held
from heuristics.watching.variables import Variables
from heuristics.watching.watcher import Watcher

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
    parameters = inspect.signature(search).parameters
    if "observer" in parameters or any(p.kind is p.VAR_KEYWORD for p in parameters.values()):
        recording = _observe(search, problem, args, dict(options), "observer" in parameters)
        if recording is not None:
            return recording
    return _watch(search, problem, args, options)


def _observe(
    search: Callable[..., Any], problem: Searchable, args: Any, options: dict[str, Any], sure: bool
) -> Recording | None:
    """The recording of a search that reports its own events.

    Unless we are `sure` of that, its `**options` may be a decorator's. If so, the answer is None.
    """
    events: list[Event] = []
    also = options.pop("observer", None)

    def keep(event: Event) -> None:
        if len(events) >= MAX_EVENTS:
            raise LimitReached(f"A recording holds at most {MAX_EVENTS:,} events.")
        events.append(event)
        if also:
            also(event)

    options.setdefault("max_expansions", MAX_EXPANSIONS)
    try:
        result = final(search(problem, *args, observer=keep, **options))
    except LimitReached as stop:  # the package's searches catch this; a reader's own will not
        seen = Counter(event.kind for event in events)
        stats = Stats(expanded=seen["expand"], reopened=seen["reopen"])
        result = Result("limit reached", stats=stats, reason=str(stop))
    except TypeError as error:
        if sure or "unexpected keyword argument 'observer'" not in str(error):
            raise
        return None
    if not isinstance(result, Result):
        if not (sure or events):
            return None
        raise ValueError(
            f"The search returned {brief(result)}. One that takes an observer must return a "
            'Result, such as Result("solved", cost, path) or Result("no solution").'
        )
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
        args = tuple(watcher.h if arg is h else arg for arg in args)
        options = {name: watcher.h if arg is h else arg for name, arg in options.items()}
    with collector_paused():
        result = run.call(lambda: search(watcher.problem, *args, **options))
        recording = replace(recording_of(watcher, result), error=run.error)
        run.forget()
    return recording


def recording_of(watcher: Watcher, result: Result) -> Recording:
    """The recording of a run whose variables were read."""
    events, note, order, ties, slip = account(watcher, result)
    stats = replace(watcher.stats(result), reopened=sum(e.kind == "reopen" for e in events))
    result = replace(result, stats=stats, order=order, ties=ties)
    held, anytime = watcher.variables.to_show() if watcher.variables else [], bool(watcher.yielded)
    return Recording(watcher.real, events, result, True, note, None, anytime, held, slip)
