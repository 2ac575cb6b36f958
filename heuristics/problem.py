"""What a search problem is, and what a heuristic is."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

State = Any  # anything hashable; states are never ordered
Heuristic = Callable[[State], float]  # math.inf marks a dead end
Step = tuple[State, float]  # where a move leads, and what it costs
Successors = Callable[[State], Iterable[Step]]
Arc = tuple[State, State, float]  # from, to, cost
Function = TypeVar("Function", bound=Callable[..., Any])


class Searchable(Protocol):
    """Any object with these three members is a problem; it needs no base class."""

    @property
    def start(self) -> State: ...

    def is_goal(self, state: State, /) -> bool: ...

    def successors(self, state: State, /) -> Iterable[tuple[State, float]]: ...


@dataclass(frozen=True)
class Problem:
    """A problem made from a start, a goal test and a function that yields (state, cost) pairs.

    The rest is optional. Searches from the goal's side need `goal` and `predecessors`. For
    pictures, `text(state)` writes a state, on several lines if need be, and `move(state, child)`
    names a move. `position(state)` puts a state on a map: in a cell (row, col) of whole numbers,
    or at a point (x, y) of floats. `grid` is a `Grid` to draw under those cells.

    >>> from heuristics import uniform_cost
    >>> doubling = Problem(1, lambda n: n == 10, lambda n: [(n + 1, 1), (2 * n, 1)])
    >>> uniform_cost(doubling).path
    [1, 2, 4, 5, 10]
    """

    start: State
    is_goal: Callable[[State], bool]
    successors: Successors
    goal: State = None
    predecessors: Successors | None = None
    text: Callable[[State], str] | None = None
    move: Callable[[State, State], Any] | None = None
    position: Callable[[State], Any] | None = None
    grid: Any = None

    def __post_init__(self) -> None:
        for name in ("text", "move", "position"):
            if not (getattr(self, name) is None or callable(getattr(self, name))):
                raise ValueError(f"{name} must be a function. For a dictionary, pass its `.get`.")

    def __repr__(self) -> str:
        return f"Problem(start={self.start!r})"


def stated_goals(problem: Any) -> list[State]:
    """The problem's `goal`, or a built-in route's `goals`, if they are goal states.

    A `goal` may be something else, such as the cell that a state must stand on.
    """
    several = is_built_in(problem.__class__) and getattr(problem, "goals", None)
    try:
        goals = dict.fromkeys(several or [getattr(problem, "goal", None)])
        return [goal for goal in goals if goal is not None and problem.is_goal(goal)]
    except (TypeError, ValueError, LookupError, AttributeError):
        return []


def lowest_costs(steps: Iterable[Step]) -> dict[State, float]:
    """Each state that the steps lead to, with the cost of the cheapest."""
    return dict(sorted(steps, key=lambda step: step[1], reverse=True))  # the cheapest comes last


def trusted(function: Function) -> Function:
    """Mark a built-in heuristic or successor function whose numbers a search need not check."""
    # The mark is the function's own code, so a wrapper that copies its attributes is not trusted.
    function.trusted = function.__code__  # type: ignore[attr-defined]
    return function


def is_trusted(function: object) -> bool:
    """Is this function itself marked as `trusted`?"""
    return getattr(function, "trusted", False) is getattr(function, "__code__", None)


def with_check(h: Heuristic, check: Callable[[Any, bool], None]) -> Heuristic:
    """Give a built-in heuristic the `check(problem, backwards)` that `check_fit` will call."""
    h.check_fit = check  # type: ignore[attr-defined]
    return h


def check_fit(problem: Any, h: Heuristic, backwards: bool = False) -> None:
    """Raise a ValueError if `h` is built in, and was made for something other than this problem.

    A search that goes `backwards` needs estimates of the cost from the start.
    """
    if check := getattr(h, "check_fit", None):
        check(problem, backwards)


@trusted
def zero(state: State) -> int:
    """The heuristic that is 0 for every state.

    >>> zero("anywhere")
    0
    """
    return 0


def is_built_in(kind: type) -> bool:
    """Is this class one of the package's own?"""
    return kind.__module__.startswith("heuristics.")
