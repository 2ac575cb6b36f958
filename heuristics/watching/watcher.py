"""Watching a function that knows nothing of us, through the problem and the h that we hand it."""

import operator
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from math import inf
from typing import Any, Literal

from heuristics.problem import Heuristic, State, Step
from heuristics.result import Result, Stats
from heuristics.search.checks import clean_cost, clean_estimate
from heuristics.watching.guard import Stopped

MOST_QUESTIONS = 300_000  # enough to work out h for every cell of a large map beforehand
EXPANDS_NOTHING = "It was stopped in a loop that expands nothing."


@dataclass(eq=False, slots=True)
class Expansion:
    """A call of `successors`, or of `predecessors`, and the steps that the function read."""

    state: State
    backwards: bool
    steps: list[Step] = field(default_factory=list)


# The function expands a state, reads a child at some cost, reads to the end, or asks h or is_goal.
# It is a plain tuple because the guard makes every call of a constructor slow.
Call = tuple[Literal["expand", "child", "end", "ask"], State, Expansion | None, float]


class Watcher:
    """Hand a function `.problem` and `.h` in place of the real ones, and its calls are kept.

    `progress()` is called at each expansion and each child. It may raise, to stop the function.

    >>> from heuristics import Problem, astar, zero
    >>> watcher = Watcher(Problem(1, lambda n: n == 4, lambda n: [(2 * n, 1)]), zero)
    >>> astar(watcher.problem, watcher.h).path, watcher.expanded
    ([1, 2, 4], [1, 2])
    """

    def __init__(
        self,
        problem: Any,
        h: Heuristic | None = None,
        progress: Callable[[], object] = lambda: None,
    ) -> None:
        self.real, self._h, self.progress = problem, h, progress
        self.calls: list[Call] = []
        self.expansions: list[Expansion] = []
        self.generated = 0
        self.depth = 0  # the steps to the state last expanded, by the latest route to it
        self._depths: dict[State, int] = {}
        self.yielded: dict[int, Result] = {}  # an anytime search's paths, by expansions so far
        # Each estimate that was asked for, and how many expansions had begun by then.
        self.estimates: dict[State, tuple[float, int]] = {}
        self.sums: dict[State, set[float]] = defaultdict(set)  # what it made of each estimate
        self._unasked: set[State] = set()  # children that were read, and not asked about since
        self._idle = 0  # calls of h and is_goal since the last expansion
        self._again = False  # would expanding the last state again be the same expansion?
        self.problem: Any = WatchedProblem(self)

    @property
    def expanded(self) -> list[State]:
        """The states that were expanded, in order."""
        return [expansion.state for expansion in self.expansions]

    def stats(self) -> Stats:
        """The work that was seen."""
        return Stats(len(self.expansions), self.generated)

    def h(self, state: State, *more: Any) -> float:
        estimate = self._h(state, *more)  # type: ignore[misc]
        if state not in self.estimates:
            self.estimates[state] = clean_estimate(state, estimate), len(self.expansions)
        self._ask(state)
        return follow(estimate, self.sums[state])

    def is_goal(self, state: State) -> bool:
        self._ask(state)
        return self.real.is_goal(state)

    def successors(self, state: State) -> Iterable[Step]:
        return self._expand(state, False, self.real.successors(state))

    def predecessors(self, state: State) -> Iterable[Step]:
        return self._expand(state, True, self.real.predecessors(state))

    def _ask(self, state: State) -> None:
        self._idle += 1
        if self._idle > MOST_QUESTIONS + 3 * self.generated:
            raise Stopped(EXPANDS_NOTHING)
        if self._again and state == self.expansions[-1].state:
            self._again = False
        if state in self._unasked:  # some searches ask about every waiting state at every turn
            self._unasked.remove(state)
            self.calls.append(("ask", state, None, 0))

    def _expand(self, state: State, backwards: bool, steps: Iterable[Step]) -> Iterable[Step]:
        last = self.expansions[-1] if self._again else None
        if last and last.steps and (last.state, last.backwards) == (state, backwards):
            return steps  # a second look at the same children
        self.expansions.append(expansion := Expansion(state, backwards))
        self.calls.append(("expand", state, expansion, 0))
        self.depth = self._depths.get(state, 0)
        self.progress()
        self._again, self._idle = True, 0
        if isinstance(steps, list | tuple):
            return WatchedList(steps, self._read(expansion, steps))
        return self._read(expansion, steps)  # there may be infinitely many

    def _read(self, expansion: Expansion, steps: Iterable[Step]) -> Iterator[Step]:
        depth = self._depths.get(expansion.state, 0) + 1
        for step in steps:
            self.progress()
            child, cost = step
            if type(cost) not in (int, float) or not cost >= 0:
                cost = clean_cost(expansion.state, child, cost)
            expansion.steps.append((child, cost))
            self.calls.append(("child", child, expansion, cost))
            self.generated += 1
            self._unasked.add(child)
            self._depths[child] = depth
            yield step
        self.calls.append(("end", expansion.state, expansion, 0))

    def cost(self, state: State, child: State) -> float:
        """The cost of the cheapest step from a state to a child, or inf if there is none."""
        steps = self.real.successors(state)
        if not isinstance(steps, list | tuple):  # read no more than the function can have read
            steps = islice(steps, self.generated + 1000)
        return min((clean_cost(state, s, cost) for s, cost in steps if s == child), default=inf)


class Followed:
    """An estimate that notes each sum or product that is made from it, such as g + h."""

    real: Any  # the plain number
    made: set[float]

    def _apply(self, operation: Callable[[Any, Any], Any], other: Any) -> Any:
        value = operation(self.real, other.real if isinstance(other, Followed) else other)
        if type(value) in (int, float):
            self.made.add(value)
        return follow(value, self.made)

    def __add__(self, other: Any) -> Any:
        return self._apply(operator.add, other)

    def __mul__(self, other: Any) -> Any:
        return self._apply(operator.mul, other)

    __radd__, __rmul__ = __add__, __mul__

    def __reduce__(self) -> Any:
        return type(self.real), (self.real,)  # a copy is a plain number


FOLLOWED = {kind: type(kind.__name__, (Followed, kind), {}) for kind in (int, float)}


def follow(number: Any, made: set[float]) -> Any:
    """The same number, which adds to `made` whatever is worked out from it."""
    if type(number) in FOLLOWED:
        number = FOLLOWED[type(number)](number)
        number.made = made
    return number


class WatchedList(list[Step]):
    """A list of steps that tells the watcher as they are first read."""

    def __init__(self, steps: Iterable[Step], reader: Iterator[Step]) -> None:
        super().__init__(steps)
        self._as_given, self._reader = self.copy(), reader

    def __iter__(self) -> Iterator[Step]:
        if self != self._as_given:  # sorted or changed in place
            self._read_all()
        for step in super().__iter__():
            next(self._reader, None)
            yield step
        self._read_all()

    def __getitem__(self, index: Any) -> Any:
        self._read_all()
        return super().__getitem__(index)

    def __reversed__(self) -> Iterator[Step]:
        return iter(self[::-1])

    def pop(self, index: Any = -1) -> Step:
        self._read_all()
        return super().pop(index)

    def _read_all(self) -> None:
        for _ in self._reader:
            pass


class WatchedProblem:
    """Stands in for a problem. It has all the same members, and passes for the same class."""

    def __init__(self, watcher: Watcher) -> None:
        self._real = watcher.real
        self.is_goal, self.successors = watcher.is_goal, watcher.successors
        if callable(getattr(watcher.real, "predecessors", None)):
            self.predecessors = watcher.predecessors

    def __getattr__(self, name: str) -> Any:
        return getattr(object.__getattribute__(self, "_real"), name)

    @property  # type: ignore[misc]
    def __class__(self) -> Any:
        return type(self._real)

    def __repr__(self) -> str:
        return repr(self._real)

    def __deepcopy__(self, memo: object) -> "WatchedProblem":
        return self  # a copy would not be watched
