"""The tables of a best-first search, and the counts and events that are kept about them."""

from heapq import heapify
from math import inf
from typing import Any

from heuristics.problem import State
from heuristics.result import Event, Kind
from heuristics.search.priorities import Priority, g_plus_h, within
from heuristics.search.run import Run, Solution
from heuristics.search.ties import TieRule, for_states, lower_h, name_of
from heuristics.support.costs import plus

# A node is one route: (its last state, its cost, the parent's node or None).
Node = Any
# f, the key for ties, the order of arrival, the cost, the state and its parent. The heap compares
# entries from the left, and no two have the same order, so it never has to compare states.
Entry = tuple[float, Any, int, float, State, Node]

STRIDE = 7919  # a large prime, so that its multiples fall all over a list


class SearchTree:
    """The routes that a search has found so far, and the rules by which it finds more."""

    def __init__(
        self, run: Run, priority: Priority = g_plus_h, ties: TieRule = lower_h, reopen: bool = True
    ) -> None:
        self.run, self.stats, self.observer = run, run.stats, run.observer
        self.h, self.priority, self.reopen = run.h, within(run.max_cost, priority), reopen
        # The usual rule's key is h itself, and None saves a call to find that out.
        self.ties = None if ties is lower_h else for_states(ties, run.problem)
        self.g: dict[State, float] = {}  # the cost of the cheapest known route to each state
        self.frontier: list[Entry] = []  # a heap, with the lowest f on top
        self.waiting: dict[State, float] = {}  # the states on the frontier, each with its h
        self._arrivals: dict[State, Any] = {}  # what the observer was told of each of those
        self._checks = 0
        run.ties = name_of(ties)

    def start_at(self, state: State) -> None:
        """Put the first state on the frontier."""
        h = self.h(state)
        f, tie = self.priority(0, h), self.ties(0, h, 1, state) if self.ties else h
        if self.observer:
            self.announce(state, 0, h, f, None, tie)
        if f < inf:
            self.g[state], self.waiting[state] = 0, h
            self.frontier.append((f, tie, 1, 0, state, None))

    def announce(self, state: State, g: float, h: float, f: float, parent: State, tie: Any) -> None:
        """Tell the observer about a new route, before it goes into the tables."""
        assert self.observer
        if f == inf:
            self.observer(Event("prune", state, g, h, plus(g, h), parent))
            return
        kind: Kind = "improve" if state in self.waiting else "reopen" if state in self.g else "push"
        self._arrivals[state] = details = state, g, h, f, parent, tie
        self.observer(Event(kind, *details))

    def count_expansion(self, node: Node) -> None:
        """Note that this node is about to be expanded, or raise LimitReached."""
        stats = self.stats
        if len(self.waiting) > stats.peak_frontier:
            stats.peak_frontier = len(self.waiting)
        if stats.expanded >= self.run.checkpoint:
            self._check_limits(node)
        stats.expanded += 1
        if self.observer:
            state, _, _ = node
            self.observer(Event("expand", *self._arrivals.pop(state)))

    def accept(self, node: Node) -> Solution:
        """The solution that a goal node stands for, now that it has left the frontier."""
        goal, cost, _ = node
        self.drop(goal)
        if self.observer:
            self.observer(Event("goal", *self._arrivals.pop(goal)))
        return cost, path_to(node)

    def drop(self, state: State) -> None:
        """Do not expand this state, which has just left the frontier."""
        self.stats.peak_frontier = max(self.stats.peak_frontier, len(self.waiting))
        del self.waiting[state]

    def size(self) -> int:
        """How many states are stored."""
        return len(self.g)

    def is_current(self, entry: Entry) -> bool:
        """Is this entry still the cheapest route to its state?"""
        *_, cost, state, _ = entry
        return cost == self.g.get(state)

    def _check_limits(self, node: Node) -> None:
        state, _, parent = node
        self.run.check_limits(state, state_of(parent))
        self._checks += 1
        if self._checks % 4 == 0 and self.frontier:
            # The states that wait may be far larger than those that are expanded, so weigh one.
            *_, state, parent = self.frontier[self._checks * STRIDE % len(self.frontier)]
            self.run.memory.check_waiting(len(self.waiting), state, state_of(parent))
        # In a dense graph, the stale entries alone could fill the memory.
        if len(self.frontier) - len(self.waiting) > len(self.g) // 4 + 10_000:
            self.frontier[:] = filter(self.is_current, self.frontier)
            heapify(self.frontier)


def state_of(node: Node) -> State:
    """A node's state, or None for the parent of the start."""
    return node[0] if node else None


def path_to(node: Node) -> list[State]:
    """The states of a node's route, from the start."""
    path = []
    while node:
        state, _, node = node
        path.append(state)
    return path[::-1]
