"""The words that go with each step of a recording."""

from math import inf

from heuristics.problem import State
from heuristics.result import Event
from heuristics.support.costs import cheaper, digits_needed, format_cost, format_costs
from heuristics.support.messages import counted, namer
from heuristics.watching.recording import Recording

# For each order of search, the numbers worth showing.
COLUMNS = {
    "f": ["g", "h", "f"],
    "g": ["g"],
    "h": ["g", "h"],
    "steps": ["steps", "g"],
    "depth": ["steps", "g", "h", "f"],
    "": ["g", "h", "f"],
}
Arrival = tuple[Event, float]  # a new route to a state, and the g that the state had before


class Narrator:
    """Says what happens in one recording, with only the numbers that its search goes by."""

    def __init__(self, recording: Recording) -> None:
        self.recording, self.order = recording, recording.result.order
        self.name = namer(recording.problem)
        blind = self.order == "depth" and not recording.watched  # our own depth_first
        self.columns = [
            column
            for column in COLUMNS[self.order][: 2 if blind else None]
            if any(getattr(e, column, 0) is not None for e in recording.events if e.kind != "bound")
        ]

    def new_pass(self, number: int, bound: float | None) -> str:
        at = "" if bound is None else f", with the bound at {format_cost(bound)}"
        return f"Pass {number} starts afresh{at}."

    def expansion(self, event: Event, steps: int, backwards: bool) -> str:
        name = self.name(event.state) + (" backwards" if backwards else "")
        values = self._values(event, steps)
        return f"Expand {name}: {values}." if values else f"Expand {name}."

    def goal(self, event: Event) -> str:
        words = f"{self.name(event.state)} is a goal, reached at cost {format_cost(event.g)}."
        slip, cost = self.recording.slip, self.recording.result.cost
        if slip and cost is not None and event is self.recording.events[-1] and event.g != cost:
            words += f" That is its own g: the path that it returns costs {format_cost(cost)}."
        return words

    def cut(self, event: Event, steps: int, bound: float | None) -> str:
        digits, why = 6, "over the bound"
        if bound is not None:
            digits = digits_needed([event.f, bound])
            why += f" of {format_cost(bound, digits)}"
        if self.order == "steps":
            why = f"and one more step is {why}"
        return f"Cut {self.name(event.state)}: {self._values(event, steps, digits)}, {why}."

    def arrivals(self, arrivals: list[Arrival]) -> str:
        """Which states were reopened, improved, added or pruned in one step."""
        said = []
        for kind, verb in ("reopen", "reopened"), ("improve", "improved"):
            falls = [(event, g) for event, g in arrivals if event.kind == kind]
            for event, g in falls[:2]:
                name, change = (
                    self.name(event.state),
                    "from {} to {}".format(*format_costs(g, event.g)),
                )
                if event.g > g:  # only a faulty search does this
                    said.append(f"{name} gets a worse route: g rose {change}.")
                else:
                    change = change if cheaper(event.g, g) else "by a rounding error"
                    said.append(f"{name} {verb}: g fell {change}.")
            if len(falls) > 2:
                said.append(f"{len(falls) - 2:,} more {verb}.")
        joins = ("joins the frontier", "join the frontier")
        verbs = {"push": joins if self.order else ("is seen", "are seen")}
        verbs["prune"] = "is pruned", "are pruned"
        for kind, (one, many) in verbs.items():
            if states := [event.state for event, _ in arrivals if event.kind == kind]:
                said.append(f"{self._list(states)} {one if len(states) == 1 else many}.")
        return " ".join(said)

    def ending(self) -> str:
        """How the search ended, if that was not by taking a goal."""
        result = self.recording.result
        if result.cost is not None:
            cost = format_cost(result.cost)
            return f"The search ends with a path of cost {cost}. {result.reason}".strip()
        if result.status == "failed":
            return f"The run ends here. {result.reason}"
        if result.status == "limit reached":
            work = result.stats.expanded
            after = "" if work is None else f", after {counted(work, 'expansion')}"
            return f"The run is cut here{after}. {result.reason}".strip()
        if self.recording.watched:
            return "The function returns no path."
        if any(event.h == inf for event in self.recording.events):
            return "Nothing is left to try, if h is right about the dead ends."
        return f"Nothing is left to try: there is no solution. {result.reason}".strip()

    def _values(self, event: Event, steps: int, digits: int = 6) -> str:
        """The numbers that are known, as in "g = 1, h = 5, f = 6"."""
        numbers = {"steps": steps, "g": event.g, "h": event.h, "f": event.f}
        known = [name for name in self.columns if numbers[name] is not None]
        return ", ".join(f"{name} = {format_cost(numbers[name], digits)}" for name in known)

    def _list(self, states: list[State]) -> str:
        *others, last = map(self.name, states[:5])
        names = f"{', '.join(others)} and {last}" if others else last
        return names if len(states) < 5 and len(names) < 45 else counted(len(states), "state")
