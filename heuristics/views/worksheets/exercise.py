"""A graph to search by hand, the conventions to follow, and what following them gives."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from heuristics.domains.graph import GraphRoute
from heuristics.problem import Problem, State
from heuristics.result import Event, Result
from heuristics.search import ties
from heuristics.search.best_first import astar, greedy, uniform_cost
from heuristics.search.breadth_first import breadth_first
from heuristics.search.deepening import depth_first, iterative_deepening
from heuristics.search.tree_search import Paths
from heuristics.watching.recording import Recording, record
from heuristics.watching.timeline import Timeline

MOST_STEPS = 100
SEARCHES: dict[str, Callable[..., Result]] = {
    "breadth-first": breadth_first,
    "depth-first": depth_first,
    "iterative-deepening": iterative_deepening,
    "uniform-cost": uniform_cost,
    "greedy": greedy,
    "astar": astar,
}
TIES = {
    "alphabetical": "the first in alphabetical order, then the one that has waited longest",
    "lower_h": "the one of lower h, then the one that has waited longest",
    "higher_h": "the one of higher h, then the one that has waited longest",
    "oldest": "the one that has waited longest",
    "newest": "the one that has waited least",
}


class Step(NamedTuple):
    """One row of a trace: the state that left the frontier, and the frontier after that."""

    taken: Event
    frontier: list[Event]  # each waiting state's latest push, in the order in which they would go


@dataclass(frozen=True)
class Exercise:
    """A route and its heuristic, with the conventions that `worksheet` describes."""

    route: GraphRoute
    h: Mapping[State, float]  # empty if no question needs it
    ties: str = "alphabetical"
    reopen: bool = True
    tree: bool | str = False
    goal_test: str = "expansion"
    limit: int | None = None

    def run(self, name: str) -> Recording:
        """One of the SEARCHES, under the conventions. In tree search its states are paths."""
        search, route = SEARCHES[name], self.route
        children = ties.sibling_order(route.successors, ties.alphabetical, route)
        problem: Any = Problem(route.start, route.is_goal, children)
        h: Any = self.h.__getitem__
        if self.tree:
            problem = Paths(problem, cycles=self.tree is True)
            h = problem.heuristic(h)
        rule = getattr(ties, self.ties)
        options: dict[str, dict[str, Any]] = {
            "breadth-first": {"goal_test": self.goal_test},
            "depth-first": {"limit": self.limit},
            "uniform-cost": {"ties": rule},
            "greedy": {"ties": rule, "h": h},
            "astar": {"ties": rule, "h": h, "reopen": self.reopen},
        }
        recording = record(search, problem, max_expansions=MOST_STEPS + 1, **options.get(name, {}))
        if recording.result.stats.expanded > MOST_STEPS:
            advice = ', or pass tree="no cycles"' if self.tree is True else ""
            raise ValueError(
                f"The {name} search takes over {MOST_STEPS} steps on this graph, or never ends. "
                f"Leave it out of the questions{advice}."
            )
        return recording

    @cached_property
    def steps(self) -> list[Step]:
        """The trace of A*."""
        return [
            Step(turn.taken, sorted(turn.after.values(), key=lambda event: (event.f, event.tie)))
            for turn in Timeline(self.run("astar")).turns()
        ]

    @cached_property
    def result(self) -> Result:
        """The result of A*."""
        return self.run("astar").result

    def node(self, state: Any) -> State:
        """The node of the graph at which a search's state ends."""
        return state[-1] if self.tree else state
