"""Cutting a recording into steps, and noting when each route joins and leaves the frontier."""

from collections import defaultdict
from dataclasses import dataclass
from math import inf
from typing import Any

from heuristics.problem import State
from heuristics.result import Event
from heuristics.support.costs import cheaper, plus
from heuristics.support.messages import brief, counted
from heuristics.watching.recording import Recording
from heuristics.watching.sentences import Arrival, Narrator

NEVER = 10**9  # later than any step
NOBODY = -1  # the number of no node


@dataclass(slots=True, eq=False)
class Node:
    """One route to a state: a node of the search tree."""

    number: int
    event: Event  # the one that made it
    parent: int
    steps: int
    root: int  # a search from both ends grows two trees, and may hold a state in each
    leaves: int = NEVER  # the step at which it leaves the frontier
    fate: str = "stale"  # what it is from then on: "expanded", "cut", or "stale" if replaced

    def value(self, column: str) -> Any:
        """The node's "g", "h", "f" or "steps", or None if that is not known."""
        return self.steps if column == "steps" else getattr(self.event, column)

    def status(self, step: int) -> str:
        return "frontier" if step < self.leaves else self.fate


@dataclass(slots=True)
class Step:
    """How things stand after one expansion; in a deepening search, also after a cut or a bound."""

    sentence: str = ""
    current: int = NOBODY
    first: int = 0  # nodes[first:end] are in the picture: each pass starts an empty one
    end: int = 0
    expanded: int = 0
    waiting: int = 0
    reopened: int = 0
    cut: int = 0


class Cutter:
    """Reads a recording's events in order, and makes its `nodes`, `steps` and `passes`."""

    def __init__(self, recording: Recording, say: Narrator) -> None:
        self.problem, self._say = recording.problem, say
        self.nodes: list[Node] = []
        self.steps: list[Step] = []
        self.passes: list[tuple[int, float]] = []  # the step at which each opens, and its bound
        self._waiting: dict[State, list[Node]] = defaultdict(list)
        self._g: dict[tuple[int, State], float] = {}  # each state's latest g, in each tree
        self._expanded: dict[State, int] = {}  # each state's latest expansion
        self._branch: list[int] = []  # the path that a deepening search is on
        self._arrivals: list[Arrival] = []  # in this step
        self._anytime = recording.anytime
        self._best_cost = inf  # the cost of an anytime search's best path so far
        if recording.events and recording.events[0].kind == "expand":
            self._begin(f"The search begins at {say.name(recording.events[0].state)}.")
        for event in recording.events:
            self._read(event)
        if not recording.events or recording.events[-1].kind != "goal":
            self._begin(say.ending())
        self._close()

    def _read(self, event: Event) -> None:
        if event.kind == "bound":
            self._open_pass(event)
        elif event.kind == "backtrack":
            del self._branch[-1:]
        elif event.kind in ("expand", "goal"):
            self._take(event)
        elif event.kind == "cut":
            self._cut(event)
        elif event.kind in ("push", "improve", "reopen", "prune"):
            self._arrive(event)
        else:
            raise ValueError(f"{brief(event.kind)} is not a kind of event; see heuristics.Event.")

    def _frontier(self) -> list[Node]:
        return [node for nodes in self._waiting.values() for node in nodes]

    def _open_pass(self, event: Event) -> None:
        step = self._begin(self._say.new_pass(len(self.passes) + 1, event.f))
        for node in self._frontier():
            self._leave(node, "stale")
        step.first = len(self.nodes)
        self.passes.append((len(self.steps) - 1, event.f))
        self._expanded, self._branch = {}, []

    def _take(self, event: Event) -> None:
        step = self._begin("")
        if waiting := self._waiting[event.state]:
            # Several routes to a state may wait at once. Take the one with the same numbers.
            same = (node for node in waiting if node.event[1:] == event[1:])
            node = next(same, waiting[-1])
            self._leave(node, "expanded")
        else:  # a depth-first search has no frontier
            node = self._add(event, "expanded")
            self._branch.append(node.number)
        step.current = self._expanded[event.state] = node.number
        if event.kind == "expand":
            step.sentence = self._say.expansion(event, node.steps, self._is_backward(node))
            step.expanded += 1
            return
        step.sentence = self._say.goal(event)
        if self._anytime:
            self._best_cost = event.g
            self._drop_hopeless()

    def _is_backward(self, node: Node) -> bool:
        """Is this node in the tree that grows from the goal, in a search from both ends?"""
        root = self.nodes[node.root].event.state
        return root != self.problem.start and root == getattr(self.problem, "goal", None)

    def _drop_hopeless(self) -> None:
        """An anytime search drops whatever cannot beat its best path, and sends no event for it."""
        if dropped := [node for node in self._frontier() if self._hopeless(node.event)]:
            for node in dropped:
                self._leave(node, "cut")
            step = self.steps[-1]
            step.cut += len(dropped)
            step.sentence += f" That rules out {counted(len(dropped), 'waiting state')}."

    def _hopeless(self, event: Event) -> bool:
        return self._best_cost < inf and not cheaper(plus(event.g, event.h), self._best_cost)

    def _cut(self, event: Event) -> None:
        step, node = self._begin(""), self._add(event, "cut")
        _, bound = self.passes[-1] if self.passes else (0, None)
        step.sentence = self._say.cut(event, node.steps, bound)
        step.cut += 1
        step.current = node.number

    def _arrive(self, event: Event) -> None:
        step = self.steps[-1] if self.steps else self._begin("")
        step.reopened += event.kind == "reopen"
        if event.kind == "prune" or self._hopeless(event):
            self._arrivals.append((event._replace(kind="prune"), event.g))
            self._add(event, "cut")
            step.cut += 1
            return
        node, waiting = self._add(event), self._waiting[event.state]
        self._arrivals.append((event, self._g.get((node.root, event.state), event.g)))
        self._g[node.root, event.state] = event.g
        if event.kind == "improve" and waiting:
            rivals = (old for old in waiting if old.root == node.root)
            self._leave(next(rivals, waiting[-1]), "stale")
        waiting.append(node)
        step.waiting += 1

    def _add(self, event: Event, fate: str | None = None) -> Node:
        """Make a node that waits on the frontier or, if it has a fate already, does not."""
        branch, nodes = self._branch, self.nodes
        while branch and nodes[branch[-1]].event.state != event.parent:
            branch.pop()
        # A branch may hold a state twice, and then only its order tells which is the parent.
        parent = branch[-1] if branch else self._expanded.get(event.parent, NOBODY)
        if parent == NOBODY:
            node = Node(len(nodes), event, parent, 0, len(nodes))
        else:
            node = Node(len(nodes), event, parent, nodes[parent].steps + 1, nodes[parent].root)
        if fate:
            node.leaves, node.fate = 0, fate
        nodes.append(node)
        self.steps[-1].end = len(nodes)
        return node

    def _leave(self, node: Node, fate: str) -> None:
        self._waiting[node.event.state].remove(node)
        node.leaves, node.fate = len(self.steps) - 1, fate
        self.steps[-1].waiting -= 1

    def _begin(self, sentence: str) -> Step:
        self._close()
        was = self.steps[-1] if self.steps else Step()
        counts = was.expanded, was.waiting, was.reopened, was.cut
        self.steps.append(Step(sentence, NOBODY, was.first, was.end, *counts))
        return self.steps[-1]

    def _close(self) -> None:
        """Finish the step's sentence: say which states were added, improved or pruned."""
        if self._arrivals:
            step = self.steps[-1]
            step.sentence = f"{step.sentence} {self._say.arrivals(self._arrivals)}".strip()
            self._arrivals = []
