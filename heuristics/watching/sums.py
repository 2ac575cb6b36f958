"""Seeing what a function works out from h, since it may compare g + h and never store it."""

from collections.abc import Callable
from typing import Any

from heuristics.problem import State

SUM = "the sum[]"  # among its variables, what a function last worked out from a state's h
ARITHMETIC = [f"__{r}{name}__" for name in ("add", "sub", "mul", "truediv") for r in ("", "r")]
ARITHMETIC += ["__neg__", "__floordiv__", "__pow__", "__round__"]


def follow(number: Any, state: State, sums: dict[State, Any]) -> Any:
    """The same number, which puts whatever is worked out from it into `sums[state]`.

    >>> sums = {}
    >>> 1 + 2 * follow(5, "A", sums), sums
    (11, {'A': 11})
    """
    if type(number) in FOLLOWED:
        number = FOLLOWED[type(number)](number)
        number.state, number.sums = state, sums
    return number


def _noting(name: str) -> Callable[..., Any]:
    def operation(self: Any, *others: Any) -> Any:
        meets_a_float = others and isinstance(others[0], float)  # an int would not know what to do
        value = getattr(float(self) if meets_a_float else self.real, name)(*others)
        if value is not NotImplemented:
            self.sums[self.state] = value
        return follow(value, self.state, self.sums)

    return operation


METHODS = {name: _noting(name) for name in ARITHMETIC}
METHODS["__reduce__"] = lambda self: (type(self.real), (self.real,))  # a copy is a plain number
FOLLOWED = {kind: type(kind.__name__, (kind,), METHODS) for kind in (int, float)}
