"""What a route on a grid and a route on a network have in common."""

from math import inf
from typing import Any

from heuristics.domains.rules import FrozenProblem
from heuristics.problem import State, Successors


class Route(FrozenProblem):
    """The problem of getting from one place to another, on a grid or a network.

    A `list` of goals means any one of them. If there are several, `goal` is None.
    """

    start: State
    goal: State
    _ground: Any
    _several: dict[State, None]

    def __init__(self, ground: Any, start: State, goal: State | list[State]) -> None:
        goals = dict.fromkeys(goal if isinstance(goal, list) else [goal])
        if not goals:
            raise ValueError("A route needs at least one goal.")
        several, only = (goals, None) if len(goals) > 1 else ({}, next(iter(goals)))
        # All at once, because a Router makes a route for each query, and Frozen's check is slow.
        vars(self).update(_ground=ground, start=start, goal=only, _several=several)

    @property
    def goals(self) -> list[State]:
        """Every goal."""
        return list(self._several) or [self.goal]

    def is_goal(self, state: State) -> bool:
        return state in self._several if self._several else state == self.goal

    def require_one_goal(self, user: str) -> None:
        """Refuse a route with several goals, for the function named `user`."""
        if self._several:
            raise ValueError(f"{user} takes one goal, not {len(self._several)}.")

    def _ends(self) -> str:
        goals = " or ".join(map(repr, self.goals[:4])) + (" or ..." if self.goals[4:] else "")
        return f"from {self.start!r} to {goals}"

    @property
    def successors(self) -> Successors:
        """The function from a state to (next state, cost) pairs."""
        return self._ground.successors

    @property
    def _predecessors(self) -> Successors:
        return self._ground.predecessors

    def overrides(self, *names: str) -> bool:
        return super().overrides(*names) or self._ground.overrides(*names)

    def knows_predecessors(self) -> bool:
        if self._defined_at("predecessors") == inf and not self._ground.knows_predecessors():
            return False
        return super().knows_predecessors()

    def why_forwards_only(self) -> str:
        if self._several and not self.overrides("is_goal"):
            return "the route has several goals"
        return super().why_forwards_only()
