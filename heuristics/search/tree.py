"""The nodes of a best-first search, and the counts and events that are kept about them."""

from collections.abc import Iterable
from heapq import heapify, heappop
from itertools import count
from math import inf
from typing import Any

from heuristics.problem import State
from heuristics.result import Event, Kind
from heuristics.search.priorities import Priority, g_plus_h, within
from heuristics.search.run import Run, Solution
from heuristics.search.ties import TieRule, for_states, lower_h
from heuristics.support.browser import IN_BROWSER, link
from heuristics.support.costs import cheaper, plus

# A node is one route to a state. It is a plain list, because the heap compares those fastest.
# ORDER is unique, so a comparison never gets as far as the state.
Node = list[Any]
F, TIE, ORDER, G, H, STATE, PARENT, STATUS = range(8)
OPEN, CLOSED, STALE = "open", "closed", "stale"  # waiting; expanded; replaced by a cheaper route


class SearchTree:
    """The routes that a search has found so far, and the rules by which it finds more."""

    def __init__(
        self, run: Run, priority: Priority = g_plus_h, ties: TieRule = lower_h, reopen: bool = True
    ) -> None:
        self.run, self.stats, self.observer = run, run.stats, run.observer
        self.h, self.successors = run.h, run.successors
        self.priority, self.reopen = within(run.max_cost, priority), reopen
        self.ties = None if ties is lower_h else for_states(ties, run.problem)  # h needs no call
        self.frontier: list[Node] = []  # a heap, with the lowest f on top
        self.reached: dict[State, Node] = {}  # the cheapest known route to each state
        self.closed = 0  # how many of those have left the frontier
        self._checks = count(1)

    def start_at(self, state: State) -> None:
        """Put the first node on the frontier."""
        h = self.h(state)
        tie = self.ties(0, h, 1, state) if self.ties else h
        node: Node = [self.priority(0, h), tie, 1, 0, h, state, None, OPEN]
        if self.observer:
            self.announce(node, None)
        if node[F] < inf:
            self.reached[state] = node
            self.frontier.append(node)

    def expand(self, node: Node) -> Iterable[tuple[State, float]]:
        """The successors of a node's state, once the expansion is allowed and counted."""
        stats, waiting = self.stats, len(self.reached) - self.closed
        if waiting > stats.peak_frontier:
            stats.peak_frontier = waiting
        if stats.expanded >= self.run.checkpoint:
            self._check_limits(node)
        stats.expanded += 1
        self.closed += 1
        if IN_BROWSER:
            node[PARENT] = link(node[PARENT])
        if self.observer:
            self.observer(event("expand", node))
        steps = self.successors(node[STATE])
        if type(steps) is list:  # otherwise `Run` counts them one by one
            stats.generated += len(steps)
        return steps

    def _check_limits(self, node: Node) -> None:
        self.run.check_limits(node[STATE], node[PARENT] and node[PARENT][STATE])
        # Now and then, also weigh one of the waiting states, picked by jumping about the heap.
        if (checks := next(self._checks)) % 4 == 0 and len(self.frontier) > 1:
            sample = self.frontier[checks // 4 * 7919 % (len(self.frontier) - 1) + 1]
            self.run.memory.check_waiting(self.waiting(), sample[STATE], sample[PARENT][STATE])

    def replaces(self, g: float, old: Node) -> bool:
        """Let a route of cost g take the place of `old`, and say whether it did."""
        if not cheaper(g, old[G]):  # the difference is only rounding noise
            return False
        if old[STATUS] is OPEN:
            old[STATUS] = STALE  # it stays in the heap, since taking it out would be slow
        elif self.reopen:
            self.stats.reopened += 1
            self.closed -= 1
        else:
            return False
        return True

    def next_order(self) -> int:
        """A number above the ORDER of every node so far."""
        return self.stats.generated + 2

    def announce(self, node: Node, old: Node | None) -> None:
        """Tell the observer about a new node, which replaces `old` if there is one."""
        assert self.observer
        if node[F] == inf:
            self.observer(event("prune", node)._replace(f=plus(node[G], node[H]), tie=0))
        elif old is None:
            self.observer(event("push", node))
        else:
            self.observer(event("reopen" if old[STATUS] is CLOSED else "improve", node))

    def accept(self, goal: Node) -> Solution:
        """The solution that a goal node stands for, now that it has left the frontier."""
        self.stats.peak_frontier = max(self.stats.peak_frontier, self.waiting())
        goal[STATUS] = CLOSED
        self.closed += 1
        if self.observer:
            self.observer(event("goal", goal))
        return goal[G], path_to(goal)

    def waiting(self) -> int:
        """How many states are on the frontier."""
        return len(self.reached) - self.closed

    def lowest_f(self) -> float:
        """The f of the node that would leave next, or inf if none waits."""
        while self.frontier and self.frontier[0][STATUS] is STALE:
            heappop(self.frontier)
        return self.frontier[0][F] if self.frontier else inf

    def size(self) -> int:
        """How many states are stored. If stale nodes have piled up, they are dropped first."""
        if len(self.frontier) - self.waiting() > len(self.reached) // 4 + 10_000:
            self.frontier[:] = [node for node in self.frontier if node[STATUS] is OPEN]
            heapify(self.frontier)
        return len(self.reached)


class Pause(Exception):
    """Raised by a tree's `expand` to leave the search loop. `best_first` can then be resumed."""


def event(kind: Kind, node: Node) -> Event:
    """What an observer is told about a node."""
    f, tie, _, g, h, state, parent, _ = node
    return Event(kind, state, g, h, f, parent and parent[STATE], tie)


def path_to(node: Node) -> list[State]:
    """The states of a node's route, from the start."""
    path = []
    while node:
        path.append(node[STATE])
        node = node[PARENT]
    return path[::-1]
