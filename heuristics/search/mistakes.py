"""After a search has raised an error: was the cause one of the usual mistakes in a problem?"""

from collections.abc import Iterable
from itertools import islice
from traceback import walk_tb

from heuristics.problem import Searchable, State, Successors
from heuristics.search.checks import check_arguments, check_state
from heuristics.support.messages import brief


def explain(problem: Searchable, state: State, error: Exception) -> None:
    """Raise a ValueError if a known mistake made the search fail while expanding `state`."""
    check_arguments(problem.is_goal, "is_goal")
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
    check_arguments(function, name)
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
