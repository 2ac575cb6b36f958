"""What every replay is made of, and two tests of whether one is right."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from heuristics.problem import State
from heuristics.result import Event, Kind, Order, Result
from heuristics.support.browser import IN_BROWSER, Cut
from heuristics.support.costs import equal
from heuristics.watching.watcher import Watcher

G_IS = "Here g is the cost of the route that is drawn."


class Replay(NamedTuple):
    """The events of a watched run, what they are ordered by, and how we know."""

    events: list[Event]
    order: Order
    note: str
    ties: str = ""  # the name of the rule that fits its ties


@dataclass(eq=False, slots=True)
class Route:
    """One way to reach a state."""

    state: State
    g: float = 0
    h: Any = None
    parent: "Route | None" = None
    f: Any = None
    kind: Kind = "cut"  # what became of it: "expand", "goal", or neither
    steps: int = field(init=False)

    def __post_init__(self) -> None:
        self.steps = self.parent.steps + 1 if self.parent else 0

    if IN_BROWSER:

        def __del__(self) -> None:
            _, self.parent = Cut([self.parent]), None

    @property
    def expanded(self) -> bool:
        return self.kind == "expand"

    def event(self, kind: Kind) -> Event:
        return Event(kind, self.state, self.g, self.h, self.f, self.parent and self.parent.state)

    def path(self) -> list[State]:
        route, states = self, [self.state]
        while route.parent:
            states.append((route := route.parent).state)
        return states[::-1]


def estimate(watcher: Watcher, state: State) -> Any:
    """The state's h, or None if the function never asked for it."""
    return watcher.estimates.get(state, [None])[0]


def sums_agree(watcher: Watcher, events: list[Event]) -> bool:
    """Wherever the function was seen to add to a state's h, did it get the f of these events?"""
    return all(
        any(equal(event.f, value) for value in made)
        for event in events
        if event.kind in ("push", "improve", "expand", "cut") and event.f is not None
        if (made := watcher.sums.get(event.state)) and event.f not in made and event.g
    )


def ends_as(result: Result, events: list[Event]) -> bool:
    """Do the events end at the goal that the function returned, and at the same cost?"""
    costs = [event.g for event in events if event.kind == "goal"]
    return not result or (bool(costs) and equal(costs[-1], result.cost or 0))
