"""The base of the built-in problems, which cannot be changed once they are made.

Tables and caches rely on that. A subclass is the reader's own problem: it may change almost
anything, and the package then skips each speed-up that the changes could make wrong.
"""

from math import inf
from typing import Any, NoReturn

from heuristics.problem import State, Successors
from heuristics.result import Drawable


class Frozen:
    """An object whose attributes can be set only once."""

    _fixed: tuple[str, ...] = ()  # attributes that even a subclass cannot set again

    def __setattr__(self, name: str, value: object) -> None:
        if hasattr(self, name):
            self._refuse_to_change(name)
        super().__setattr__(name, value)

    def __delattr__(self, name: str) -> None:
        self._refuse_to_change(name)
        super().__delattr__(name)

    def _refuse_to_change(self, name: str) -> None:
        if is_built_in(type(self)) or name in self._fixed:
            raise ValueError(
                f"A {type(self).__name__} cannot be changed, so its `{name}` cannot be set. Make "
                "a new one. For other rules, write a subclass or Problem(start, is_goal, "
                "successors)."
            )


class FrozenProblem(Frozen, Drawable):
    """A built-in problem, or the map or graph that such problems are made from."""

    _predecessors: Any  # the arcs into a state, under the built-in moves

    def overrides(self, *names: str) -> bool:
        """Has a subclass replaced any of these members?"""
        return any(self._defined_at(name) < inf for name in names)

    def _defined_at(self, name: str) -> float:
        """How far up the reader's classes a member is defined, or inf if it is built in."""
        if is_built_in(type(self)):
            return inf
        for place, owner in enumerate([self, *type(self).__mro__]):
            if name in vars(owner):
                return inf if place and is_built_in(owner) else place  # type: ignore[arg-type]
        return inf

    def has_standard_rules(self) -> bool:
        """Are the moves and the goal the built-in ones?"""
        return not self.overrides("successors", "is_goal")

    def knows_predecessors(self) -> bool:
        """Do `predecessors` and `successors` describe the same moves?"""
        return self._defined_at("predecessors") <= self._defined_at("successors")

    @property
    def predecessors(self) -> Successors:
        """The function from a state to (previous state, cost) pairs."""
        outdated = self.overrides("successors") and not self.overrides("predecessors")
        return self._no_predecessors if outdated else self._predecessors

    def _no_predecessors(self, state: State) -> NoReturn:
        raise ValueError(
            f"This {type(self).__name__} has its own moves, so it needs its own "
            "predecessors(self, state). If every move can be undone at the same cost, write "
            "`predecessors = successors` in the class."
        )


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


def is_built_in(kind: type) -> bool:
    """Is this class one of the package's own?"""
    return kind.__module__.startswith("heuristics.")


def require_standard_rules(problem: FrozenProblem, user: str, advice: str) -> None:
    """Refuse a subclass with its own moves or goals, where the function named `user` is wrong."""
    if not problem.has_standard_rules():
        raise ValueError(
            f"{user} knows only the standard moves and goal, but this "
            f"{type(problem).__name__} has its own. {advice}"
        )
