"""The one path that a depth-first search holds, and the counts and events kept about it."""

from collections.abc import Container, Iterator
from typing import Literal, get_args

from heuristics.problem import State
from heuristics.result import Event, Kind
from heuristics.search.run import Run, Solution
from heuristics.support.costs import plus

Cycles = Literal["path", "parent", "expanded"]  # the states that a search does not go back to
# A state, its g, the children still to try, and the states that those children must not repeat.
Frame = tuple[State, float, Iterator[tuple[State, float]], Container[State]]


class Path:
    """A stack with a frame for each state from the start down to the current one.

    One extra frame lies at the bottom. The start is its only child, so it needs no special case.
    """

    def __init__(self, run: Run, cycles: Cycles) -> None:
        if cycles not in get_args(Cycles):
            raise ValueError(f'cycles must be "path", "parent" or "expanded", not {cycles!r}.')
        self.run, self.stats, self.observer = run, run.stats, run.observer
        self.stack: list[Frame] = [(None, 0, iter([(run.problem.start, 0)]), ())]
        self.stats.generated -= 1  # the start will be counted, but it is not a successor
        self.states: set[State] | None = None if cycles == "parent" else set()  # not to be repeated
        self.forgets = cycles == "path"  # may a state be entered again once it has been left?

    def extend(self, state: State, g: float, h: float) -> None:
        """Expand a child of the current state, which makes it the current state."""
        stack, stats, run = self.stack, self.stats, self.run
        if len(stack) > stats.peak_frontier:
            stats.peak_frontier = len(stack)
        if stats.expanded >= run.checkpoint:
            run.memory.count_frames(len(stack))
            run.check_limits(state, stack[-1][0])
        stats.expanded += 1
        if self.observer:
            self.announce("expand", state, g, h)
        visited: Container[State]
        if self.states is not None:
            visited = self.states
            visited.add(state)
        else:
            visited = (stack[-1][0],) if len(stack) > 1 else ()
        stack.append((state, g, iter(run.successors(state)), visited))

    def backtrack(self) -> None:
        """Go back from the current state to its parent."""
        state, g, _, _ = self.stack.pop()
        if self.states and self.forgets:
            self.states.remove(state)
        if self.observer and self.stack:
            self.announce("backtrack", state, g, 0)

    def accept(self, goal: State, g: float, h: float) -> Solution:
        """The solution that ends with this child of the current state."""
        self.stats.peak_frontier = max(self.stats.peak_frontier, len(self.stack))
        if self.observer:
            self.announce("goal", goal, g, h)
        return g, [frame[0] for frame in self.stack[1:]] + [goal]

    def announce(self, kind: Kind, state: State, g: float, h: float) -> None:
        """Tell the observer about a child of the current state."""
        assert self.observer
        self.observer(Event(kind, state, g, h, plus(g, h), self.stack[-1][0]))
