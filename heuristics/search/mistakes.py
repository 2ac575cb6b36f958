"""After a search has raised an error: was the cause one of the usual mistakes in a problem?"""

from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from traceback import walk_tb
from typing import Any

from heuristics.problem import Searchable, State
from heuristics.search.checks import check_arguments, check_state
from heuristics.support.messages import brief


def explain(problem: Searchable, state: State, error: Exception) -> None:
    """Raise a ValueError if a known mistake made the search fail while expanding `state`."""
    check_arguments(problem.is_goal, "is_goal")
    for suspect in (problem.start, state):
        check_steps(problem, "successors", suspect)
    *_, (frame, _) = walk_tb(error.__traceback__)
    in_our_sums = frame.f_globals.get("__name__", "").startswith("heuristics.")
    if in_our_sums and (isinstance(error, OverflowError) or "'decimal.Decimal'" in str(error)):
        raise ValueError(
            f"The costs are of kinds that Python cannot add together ({error}). Give them all "
            "the same type, for example with Decimal(str(cost)) or Fraction(cost)."
        )


def check_steps(problem: Searchable, name: str, state: State) -> None:
    """Raise a ValueError unless the problem's function of this name gives (state, cost) pairs."""
    check_arguments(function := getattr(problem, name), name)
    steps = function(state)
    if not isinstance(steps, Iterable):
        raise ValueError(
            f"{name}({brief(state)}) returned {brief(steps)}. It must return or yield "
            "(state, cost) pairs; for a state with none, return []."
        )
    for step in islice(steps, 10_000):  # there may be infinitely many
        is_pair = isinstance(step, tuple | list) and len(step) == 2
        if not is_pair or _lacks_a_cost(problem, name, state, step):
            raise ValueError(
                f"{name}({brief(state)}) gave {brief(step)}, which is not a (state, "
                "cost) pair. If every move costs the same, yield (next_state, 1)."
            )
        check_state(step[0])


def _lacks_a_cost(problem: Searchable, name: str, state: State, step: Any) -> bool:
    """A (row, col) with no cost is a pair too. It shows when the problem cannot take its `row`."""
    if not _types(step) == _types(state) != _types(step[0]):
        return False
    with suppress(Exception):
        if problem.is_goal(step[0]):
            return False
    try:
        next(iter(getattr(problem, name)(step[0])), None)
    except Exception:
        return True
    return False


def _types(value: object) -> object:
    return list(map(type, value)) if isinstance(value, tuple | list) else type(value)
