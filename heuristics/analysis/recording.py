"""Keep the events of a search, so that it can be studied or replayed."""

from collections import Counter, deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from heuristics.mistakes import brief
from heuristics.problem import Searchable
from heuristics.result import Event, Result, Stats, counted
from heuristics.search.memory import LimitReached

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
    search: Callable[..., Result | Iterator[Result]],
    problem: Searchable,
    *args: Any,
    **options: Any,
) -> Recording:
    """Run `search(problem, *args, **options)` and keep its events, for `views.play` to show.

    The search is stopped after 10,000 expansions, unless `max_expansions` says otherwise, and
    always after 200,000 events. Its result is then "limit reached". An anytime search runs to its
    end, and its last answer is the result.

    >>> from heuristics import astar
    >>> from heuristics.domains import graph
    >>> route = graph.route(graph.from_arcs("SA1 SB3 AB1 BT4"), "S", "T")
    >>> recording = record(astar, route, lambda node: 5 if node == "A" else 0)
    >>> [event.state for event in recording.events if event.kind == "expand"]
    ['S', 'B', 'A', 'B']
    """
    if not callable(search):
        raise ValueError(
            f"record needs the search itself, not {brief(search)}. "
            "Write record(astar, problem, h), not record(astar(problem, h), ...)."
        )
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
    if not isinstance(result, Result):
        raise ValueError(
            f"The search returned {brief(result)}. To be recorded it must return a Result, "
            'such as Result("solved", cost, path) or Result("no solution").'
        )
    return Recording(problem, events, replace(result, problem=problem))
