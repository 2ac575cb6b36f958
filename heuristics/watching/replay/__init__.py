"""Turn a watched function's calls into events, with only the numbers that its run bears out.

We cannot see the function's variables. So we try each textbook rule against the states that it
expanded. If one accounts for every choice, its g and f go into the events. If none does, they
are None.
"""

from collections.abc import Iterable

from heuristics.problem import State
from heuristics.result import Event, Result
from heuristics.watching.replay.frontier import best_first, newest_first
from heuristics.watching.replay.passes import depth_first, goes_down_at_once
from heuristics.watching.replay.routes import Replay, ends_as, estimate
from heuristics.watching.watcher import Watcher


def replay(watcher: Watcher, result: Result, weights: Iterable[float] = ()) -> Replay:
    """The run's events. `weights` are numbers that the function may have multiplied h by."""
    if not watcher.expansions:
        return _bare(watcher)._replace(note="It expanded no state.")
    if goes_down_at_once(watcher) and (found := depth_first(watcher, result)):
        return found
    fits = best_first(watcher, result, weights)
    if not (fits and watcher.estimates):  # the sums made from h are evidence enough
        fits += filter(None, [depth_first(watcher, result), newest_first(watcher, result)])
    fits = [fit for fit in fits if ends_as(result, fit.events)] or fits
    # On a small problem, rules that give different costs may fit the same run.
    costs = [[event.g for event in fit.events if event.kind == "expand"] for fit in fits]
    if not fits or any(other != costs[0] for other in costs):
        return _bare(watcher)
    return fits[0]


def _bare(watcher: Watcher) -> Replay:
    """What any run shows: the states that it was shown, and those that it expanded."""
    events: list[Event] = []
    met: dict[State, Event] = {}

    def meet(state: State, parent: State = None) -> None:
        if state not in met:
            met[state] = Event("push", state, None, estimate(watcher, state), None, parent)
            events.append(met[state])

    meet(watcher.real.start)
    for expansion in watcher.expansions:
        meet(expansion.state)
        events.append(met[expansion.state]._replace(kind="expand"))
        for child, _ in expansion.steps:
            meet(child, expansion.state)
    return Replay(events, "", "No one textbook rule fits its order, so its g and f are not known.")
