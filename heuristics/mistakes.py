"""Checking what a reader's problem and heuristic give us, with a message for each usual mistake."""

import inspect
import os
import reprlib
import site
import sysconfig
from collections.abc import Callable, Iterable
from itertools import islice
from math import inf
from pathlib import Path
from traceback import extract_tb, format_exception_only, walk_tb
from typing import Any

from heuristics.costs import plain_number
from heuristics.problem import Heuristic, Searchable, State, Successors, is_trusted

FOLDERS = [Path(__file__).parent, *map(sysconfig.get_path, ["stdlib", "purelib", "platlib"])]
# In a browser those begin with two slashes, and the standard library is in a zip file.
FOLDERS += [Path(reprlib.__file__).parent, *site.getsitepackages()[-1:]]
LIBRARIES = ("<frozen ", *(f"{folder}{os.sep}" for folder in FOLDERS))
TWO_NODES = " For a function h(u, v), as in networkx, pass `lambda state: h(state, problem.goal)`."
FACTORY = (
    "A heuristic is a function of one state. If this one is a factory, call it on the problem "
    "first: pass tiles.manhattan(puzzle), not tiles.manhattan."
)


def brief(value: object) -> str:
    """A `repr` short enough for a message."""
    shortener = reprlib.Repr()
    shortener.maxtuple = shortener.maxlist = 25
    shortener.maxstring = shortener.maxother = 80
    try:
        return shortener.repr(value)
    except ValueError:  # Python will not print an integer of thousands of digits
        return "a huge number"


def is_readers(filename: str) -> bool:
    """Is code from this file the reader's own, and not ours, Python's or a library's?"""
    return not filename.startswith(LIBRARIES)


def describe_error(error: BaseException) -> str:
    """An exception in one sentence, with the line of the reader's code that it came from."""
    what = format_exception_only(error)[-1].strip()[:300].rstrip(".")
    theirs = [frame for frame in extract_tb(error.__traceback__) if is_readers(frame.filename)]
    if not theirs:
        return f"{what}."
    code = f": `{theirs[-1].line}`" if theirs[-1].line else ""
    return f"{what}, in line {theirs[-1].lineno}{code}."


def require(problem: object, kind: type, factory: str) -> None:
    """Refuse to build a heuristic from anything but the kind of problem that it is for."""
    if not isinstance(problem, kind):
        advice = f" Pass {factory}(problem) to the search, not {factory} itself."
        raise ValueError(
            f"{factory} takes a {kind.__name__} and returns a heuristic, but it was given "
            f"{brief(problem)}.{'' if hasattr(problem, 'successors') else advice}"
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
            _check_arguments(h, "A heuristic", TWO_NODES)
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
    return h


def _check_arguments(function: Callable[..., Any], name: str, advice: str = "") -> None:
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


def explain(problem: Searchable, state: State, error: Exception) -> None:
    """Raise a ValueError if a known mistake made the search fail while expanding `state`."""
    _check_arguments(problem.is_goal, "is_goal")
    for suspect in (problem.start, state):
        check_steps("successors", problem.successors, suspect)
    *_, (frame, _) = walk_tb(error.__traceback__)
    in_our_sums = frame.f_globals.get("__name__", "").startswith("heuristics.")
    if in_our_sums and (isinstance(error, OverflowError) or "'decimal.Decimal'" in str(error)):
        raise ValueError(
            f"The costs are of kinds that Python cannot add together ({error}). Give them all "
            "the same type, for example with Decimal(str(cost)) or Fraction(cost)."
        )


def check_steps(name: str, function: Successors, state: State) -> None:
    """Raise a ValueError unless `function(state)` gives (state, cost) pairs."""
    _check_arguments(function, name)
    steps = function(state)
    if not isinstance(steps, Iterable):
        raise ValueError(
            f"{name}({brief(state)}) returned {brief(steps)}. It must return or yield "
            "(state, cost) pairs; for a state with none, return []."
        )
    for step in islice(steps, 10_000):  # there may be infinitely many
        if not _is_step(state, step):
            raise ValueError(
                f"{name}({brief(state)}) gave {brief(step)}, which is not a (state, "
                "cost) pair. If every move costs the same, yield (next_state, 1)."
            )
        check_state(step[0])


def _is_step(state: State, step: object) -> bool:
    if not isinstance(step, tuple | list) or len(step) != 2:
        return False
    # A (row, col) with no cost is a pair too. Spot it by its types, which are those of the state.
    return not (isinstance(state, tuple) and list(map(type, step)) == list(map(type, state)))
