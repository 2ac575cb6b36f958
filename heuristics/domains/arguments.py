"""Checks and conversions of arguments, shared by several domains."""

from math import inf
from numbers import Integral
from typing import Any

from heuristics.domains.rules import require_standard_rules
from heuristics.support.messages import brief


def whole_number(name: str, value: Any, low: int = 0, high: float = inf) -> int:
    """`value` as an int, or a ValueError unless it is one from `low` to `high`.

    >>> whole_number("depth", 2.5, high=9)
    Traceback (most recent call last):
    ValueError: depth must be a whole number, from 0 to 9, not 2.5.
    """
    if not (isinstance(value, Integral) and low <= int(value) <= high):
        span = f"{low} or more" if high == inf else f"from {low} to {high:,}"
        raise ValueError(f"{name} must be a whole number, {span}, not {brief(value)}.")
    return int(value)


def without_arrays(given: Any) -> Any:
    """A NumPy array, or a list of them, as plain Python values. Anything else is left alone.

    >>> import numpy as np
    >>> without_arrays(np.array("2413")), without_arrays([np.array([1, 2]), "30"])
    ('2413', [[1, 2], '30'])
    """
    if isinstance(given, list | tuple):
        return [item.tolist() if hasattr(item, "tolist") else item for item in given]
    return given.tolist() if hasattr(given, "tolist") else given


def in_order(items: Any) -> list[Any]:
    """A list as it is, or a set in an order that is the same in every run."""
    return items if isinstance(items, list) else sorted(items, key=repr)


def require(problem: Any, kind: type, factory: str) -> None:
    """Refuse to build a heuristic for anything but the problem whose moves it counts."""
    require_kind(problem, kind, factory)
    advice = "Build it for the plain problem, and audit it on yours."
    require_standard_rules(problem, factory, advice)


def require_kind(problem: object, kind: type, factory: str) -> None:
    """Refuse another kind of problem, or the state that a search gives to an uncalled factory."""
    if not isinstance(problem, kind):
        advice = f" Pass {factory}(problem) to the search, not {factory} itself."
        raise ValueError(
            f"{factory} takes a {kind.__name__} and returns a heuristic, but it was given "
            f"{brief(problem)}.{'' if hasattr(problem, 'successors') else advice}"
        )
