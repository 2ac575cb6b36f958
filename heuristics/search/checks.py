"""The border: checking a reader's problem, costs, estimates and limits as they come in."""

import inspect
from collections.abc import Callable
from math import inf
from typing import Any

from heuristics.problem import Heuristic, Searchable, State, check_fit, is_trusted
from heuristics.support.costs import plain_number
from heuristics.support.messages import brief

TWO_NODES = " For a function h(u, v), as in networkx, pass `lambda state: h(state, problem.goal)`."
FACTORY = (
    "A heuristic is a function of one state. If this one is a factory, call it on the problem "
    "first: pass tiles.manhattan(puzzle), not tiles.manhattan."
)


def check_problem(problem: Searchable) -> None:
    """Raise a ValueError for what can be seen to be wrong before a search starts."""
    for member in ("start", "is_goal", "successors"):
        if not hasattr(problem, member):
            raise ValueError(
                f"{brief(problem)} is not a problem: it has no `{member}`. Use Problem(start, "
                "is_goal, successors), grid.route(start, goal) or graph.route(G, source, target)."
            )
    if not callable(problem.is_goal):
        raise ValueError("is_goal must be a function, such as `lambda state: state == goal`.")
    if not callable(problem.successors):
        raise ValueError("successors must be a function from a state to (state, cost) pairs.")
    check_state(problem.start)


def check_state(state: State) -> None:
    """Raise a ValueError unless the state can be a dictionary key."""
    try:
        hash(state)
    except TypeError:
        raise ValueError(
            f"The state {brief(state)} is not hashable, so a search cannot remember it. "
            "Use a tuple in place of a list or array, and a frozenset in place of a set."
        ) from None


def clean_cost(state: State, child: State, cost: Any) -> float:
    """A step's cost as one of Python's own numbers, or a ValueError unless it is zero or more."""
    number = plain_number(cost)
    if number is not None and number >= 0:
        return number
    step = f"The step from {brief(state)} to {brief(child)} costs {brief(cost)}"
    if number is None:
        advice = "Convert it with float()" if isinstance(cost, str) else "Give it a number"
        raise ValueError(f"{step}, which is a {type(cost).__name__}. {advice}.")
    raise ValueError(f"{step}. A cost must not be negative or NaN.")


def clean_estimate(state: State, estimate: Any) -> float:
    """An estimate as one of Python's own numbers, or a ValueError unless it is zero or more."""
    number = plain_number(estimate)
    if number is not None and number >= 0:
        return number
    if callable(estimate):
        raise ValueError(f"The heuristic returned a function for {brief(state)}. {FACTORY}")
    said = f"The heuristic returned {brief(estimate)} for the state {brief(state)}"
    if number is None:
        raise ValueError(f"{said}. It must return a number; is a `return` missing?")
    raise ValueError(f"{said}. An estimate must not be negative or NaN.")


def clean_heuristic(h: Heuristic) -> Heuristic:
    """A heuristic that gives the values of `h`, checked and as Python's own numbers."""
    if not callable(h):
        raise ValueError(
            f"The heuristic is {brief(h)}, but it must be a function of a state. "
            "For a dictionary of estimates, pass its `.get`."
        )

    def checked(state: State) -> float:
        try:
            estimate = h(state)
        except TypeError:
            check_arguments(h, "A heuristic", TWO_NODES)
            raise
        if (type(estimate) is int or type(estimate) is float) and estimate >= 0:
            return estimate
        return clean_estimate(state, estimate)

    return h if is_trusted(h) else checked


def build_heuristic(name: str, factory: Callable[[Any], Heuristic], problem: object) -> Heuristic:
    """The heuristic `factory(problem)`, or a ValueError if that does not give one."""
    advice = "It must take the problem and return a function of a state: `lambda problem: h`."
    try:
        h = factory(problem)
    except (TypeError, LookupError) as error:  # as a heuristic would, given a problem as its state
        raise ValueError(f"{name!r} failed on the problem ({error}). {advice}") from error
    if not callable(h):
        raise ValueError(f"{name!r} returned {brief(h)}. {advice}")
    check_fit(problem, h)
    return h


def check_arguments(function: Callable[..., Any], name: str, advice: str = "") -> None:
    """Raise a ValueError unless the function can be called with one state."""
    try:
        inspect.signature(function).bind("a state")
    except TypeError as error:
        raise ValueError(f"{name} takes one state and nothing else ({error}).{advice}") from None
    except ValueError:
        pass  # some functions written in C have no signature to look at


def clean_limit(name: str, value: Any) -> float:
    """A limit as a number. None is no limit, and 0 is a limit."""
    number = inf if value is None else plain_number(value)
    if number is None or not number >= 0:
        raise ValueError(f"{name} must be a number that is zero or more, not {brief(value)}.")
    return number
