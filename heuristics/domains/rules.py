"""The base of the built-in problems, which knows whether a subclass has changed their rules.

A subclass is the reader's own problem: it may change almost anything, and the package then skips
each speed-up that the changes could make wrong.
"""

from math import inf
from typing import Any, NoReturn

from heuristics.domains.frozen import Frozen
from heuristics.problem import State, Successors, is_built_in
from heuristics.result import Drawable
from heuristics.support.messages import state_text


class FrozenProblem(Frozen, Drawable):
    """A built-in problem, or the map or graph that such problems are made from."""

    _predecessors: Any  # the arcs into a state, under the built-in moves

    def overrides(self, *names: str) -> bool:
        """Has a subclass replaced any of these members?"""
        return not is_built_in(type(self)) and any(self._defined_at(name) < inf for name in names)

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

    def why_forwards_only(self) -> str:
        """Why no search can start from the goal's side, or "" if one can."""
        if self.overrides("is_goal"):
            return "the problem has its own is_goal, so it may have several goals"
        if not self.knows_predecessors():
            return "the problem has its own successors, but no predecessors to match"
        return ""

    def move(self, state: State, child: State) -> str:
        """The name of a move. One that a subclass may have made up is named by where it leads."""
        if self.overrides("successors"):
            return FrozenProblem._move_name(self, state, child)
        return self._move_name(state, child)

    def _move_name(self, state: State, child: State) -> str:
        return f"to {state_text(self, child)}"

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


def require_standard_rules(problem: FrozenProblem, user: str, advice: str) -> None:
    """Refuse a subclass with its own moves or goals, where the function named `user` is wrong."""
    if not problem.has_standard_rules():
        raise ValueError(
            f"{user} knows only the standard moves and goal, but this "
            f"{type(problem).__name__} has its own. {advice}"
        )
