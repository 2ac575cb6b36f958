"""Cut a recording into steps, and work out when each route joins and leaves the frontier.

After this, the picture at any step is a look-up, in Python and in the browser alike.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from math import inf
from typing import Any, NamedTuple

from heuristics.problem import State
from heuristics.result import Event
from heuristics.support.costs import cheaper, digits_needed, format_cost, format_costs, plus
from heuristics.support.messages import brief, counted, namer
from heuristics.watching.recording import Recording

NEVER = 10**9  # later than any step
NOBODY = -1  # the number of no node
SEEN, PRUNED = ("is seen", "are seen"), ("is pruned", "are pruned")
# For each order of search, the numbers worth showing.
COLUMNS = {
    "f": ["g", "h", "f"],
    "g": ["g"],
    "h": ["g", "h"],
    "steps": ["steps", "g"],
    "depth": ["steps", "g", "h"],
    "": ["h"],
}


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


class Turn(NamedTuple):
    """A node leaves the frontier, which maps each waiting state to its latest event."""

    taken: Event
    before: dict[State, Event]
    after: dict[State, Event]


class Timeline:
    """A recording as `nodes` and `steps`. In a best-first search, step k follows k expansions."""

    def __init__(self, recording: Recording) -> None:
        self.problem, self.result = recording.problem, recording.result
        self.name, self.note = namer(self.problem), recording.note
        self.order = self.result.order
        self.columns = COLUMNS[self.order]
        blind = self.order == "depth" and not recording.note  # our own depth_first
        if blind or all(event.h is None for event in recording.events):
            self.columns = [column for column in self.columns if column != "h"]
        self.nodes: list[Node] = []
        self.steps: list[Step] = []
        self.passes: list[tuple[int, float]] = []  # the step at which each opens, and its bound
        self._waiting: dict[State, list[Node]] = defaultdict(list)
        self._g: dict[tuple[int, State], float] = {}  # each state's latest g, in each tree
        self._expanded: dict[State, int] = {}  # each state's latest expansion
        self._branch: list[int] = []  # the path that a deepening search is on
        self._arrivals: list[tuple[Event, float]] = []  # in this step, each with its former g
        self._anytime = recording.anytime
        self._best_cost = inf  # the cost of an anytime search's best path so far
        if recording.events and recording.events[0].kind == "expand":
            self._begin(f"The search begins at {self.name(recording.events[0].state)}.")
        for event in recording.events:
            self._read(event)
        if not recording.events or recording.events[-1].kind != "goal":
            self._begin(self._ending())
        self._close()

    def route(self, node: int) -> list[int]:
        """The nodes from the root down to this one, if we know that the search came that way."""
        route = []
        while node != NOBODY and self.order:
            route.append(node)
            node = self.nodes[node].parent
        return route[::-1]

    def values(self, node: Node, digits: int = 6) -> str:
        """The numbers that are known of a node, as in "g = 1, h = 5, f = 6"."""
        known = [(name, node.value(name)) for name in self.columns]
        return ", ".join(f"{n} = {format_cost(v, digits)}" for n, v in known if v is not None)

    def state_at(self, step: int) -> State:
        """The state to show at a step: the current one, or else where the search begins or ends."""
        current = self.steps[step].current
        if current != NOBODY:
            return self.nodes[current].event.state
        over = step == len(self.steps) - 1
        return self.result.path[-1] if over and self.result.path else self.problem.start

    def showing(self, step: int) -> dict[State, str]:
        """Whether each state met so far is "frontier", "expanded" or "cut"."""
        now, showing = self.steps[step], {}
        for node in self.nodes[now.first : now.end]:
            if node.fate != "cut" or node.event.state not in showing:
                showing[node.event.state] = node.status(step)
        return showing

    def frontiers(self) -> Iterator[dict[State, Event]]:
        """The frontier at each step, as a dictionary from a state to its latest event."""
        leaving = defaultdict(list)
        for node in self.nodes:
            leaving[node.leaves].append(node.event)
        frontier: dict[State, Event] = {}
        seen = 0
        for number, step in enumerate(self.steps):
            for event in leaving[number]:
                if frontier.get(event.state) is event:
                    del frontier[event.state]
            new, seen = self.nodes[seen : step.end], step.end
            frontier |= {node.event.state: node.event for node in new if number < node.leaves}
            yield frontier.copy()

    def turns(self) -> Iterator[Turn]:
        """Each removal from the frontier of a best-first search, in order."""
        for step, (before, after) in zip(self.steps[1:], pairwise(self.frontiers()), strict=True):
            if step.current != NOBODY:
                yield Turn(self.nodes[step.current].event, before, after)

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
        bound = "" if event.f is None else f", with the bound at {format_cost(event.f)}"
        step = self._begin(f"Pass {len(self.passes) + 1} starts afresh{bound}.")
        for node in self._frontier():
            self._leave(node, "stale")
        step.first = len(self.nodes)
        self.passes.append((len(self.steps) - 1, event.f))
        self._expanded, self._branch = {}, []

    def _take(self, event: Event) -> None:
        name, step = self.name(event.state), self._begin("")
        if waiting := self._waiting[event.state]:
            same = (node for node in waiting if node.event[1:] == event[1:])
            node = next(same, waiting[-1])
            self._leave(node, "expanded")
        else:  # a depth-first search has no frontier
            node = self._add(event, "expanded")
            self._branch.append(node.number)
        step.current = self._expanded[event.state] = node.number
        if event.kind == "goal":
            step.sentence = f"{name} is a goal, reached at cost {format_cost(event.g)}."
        else:
            if self._is_backward(node):
                name += " backwards"
            step.sentence = f"Expand {name}: {self.values(node)}".rstrip(": ") + "."
            step.expanded += 1
        if event.kind == "goal" and self._anytime:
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
        bounds = [bound for _, bound in self.passes[-1:] if bound is not None]
        digits = digits_needed([event.f, *bounds])
        bound = "".join(f" of {format_cost(bound, digits)}" for bound in bounds)
        why = f"{'and one more step is ' if self.order == 'steps' else ''}over the bound{bound}"
        step, node = self._begin(""), self._add(event, "cut")
        step.sentence = f"Cut {self.name(event.state)}: {self.values(node, digits)}, {why}."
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
        if not self._arrivals:
            return
        step, said = self.steps[-1], []
        for kind in ("reopen", "improve"):
            falls = [(event, g) for event, g in self._arrivals if event.kind == kind]
            verb = "reopened" if kind == "reopen" else "improved"
            for event, g in falls[:2]:
                fall = "g fell from {} to {}".format(*format_costs(g, event.g))
                fall = fall if cheaper(event.g, g) else "g fell by a rounding error"
                said.append(f"{self.name(event.state)} {verb}: {fall}.")
            if len(falls) > 2:
                said.append(f"{len(falls) - 2:,} more {verb}.")
        pushed = ("joins the frontier", "join the frontier") if self.order else SEEN
        for kind, (one, many) in ("push", pushed), ("prune", PRUNED):
            if states := [event.state for event, _ in self._arrivals if event.kind == kind]:
                said.append(f"{self._list(states)} {one if len(states) == 1 else many}.")
        step.sentence = " ".join([step.sentence, *said]).strip()
        self._arrivals = []

    def _list(self, states: list[State]) -> str:
        *others, last = map(self.name, states[:5])
        names = f"{', '.join(others)} and {last}" if others else last
        return names if len(states) < 5 and len(names) < 45 else counted(len(states), "state")

    def _ending(self) -> str:
        result = self.result
        if result.cost is not None:
            cost = format_cost(result.cost)
            return f"The search ends with a path of cost {cost}. {result.reason}".strip()
        if result.status == "failed":
            return f"The run ends here. {result.reason}"
        if result.status == "limit reached":
            expansions = counted(result.stats.expanded, "expansion")
            return f"The run is cut here, after {expansions}. {result.reason}".strip()
        if self.note:
            return "The function returns no path."
        if any(node.event.h == inf for node in self.nodes):
            return "Nothing is left to try, if h is right about the dead ends."
        return f"Nothing is left to try: there is no solution. {result.reason}".strip()
