"""What a best-first search orders its frontier by: f, worked out from g and h.

An f of math.inf marks a state that is not worth keeping.
"""

from collections.abc import Callable
from decimal import Decimal
from math import inf
from typing import Any

from heuristics.support.costs import HUGE, LARGE, NOISE, cheaper, plain_number, plus
from heuristics.support.messages import brief

Priority = Callable[[float, float], float]

SHIFT = 2**53 * NOISE  # adding SHIFT * f to f rounds away the last digits of f, which are noise


def g_plus_h(g: float, h: float) -> float:
    """The order of A*. A float is rounded a little, so that sums which should tie do tie.

    >>> g_plus_h(0.1, 0.2) == g_plus_h(0.3, 0)
    True
    """
    if type(g) is int is type(h):
        return g + h
    f = g + h if type(g) is type(h) else plus(g, h)
    if type(f) is float and f < HUGE:
        big = SHIFT * (f if f < LARGE else LARGE)
        return f + big - big  # the addition drops the last digits of f
    return f


def h_alone(g: float, h: float) -> float:
    """The order of greedy search."""
    return h if g < inf else inf


def weighted(weight: Any) -> Priority:
    """The order of weighted A*: g + weight * h."""
    w = plain_number(weight)
    if w is None or not 0 <= w < inf:
        raise ValueError(f"weight must be a finite number, zero or more, not {brief(weight)}.")
    w = int(w) if w == int(w) else float(w)

    def priority(g: float, h: Any) -> float:
        return g_plus_h(g, h * (Decimal(w) if type(h) is Decimal else w)) if h < inf else inf

    return priority


def within(max_cost: float, priority: Priority) -> Priority:
    """The same order, without the routes that are sure to cost more than `max_cost`."""
    if max_cost == inf:
        return priority
    return lambda g, h: inf if cheaper(max_cost, plus(g, h)) else priority(g, h)
