"""Replaying a watched function as a search that takes the best state from a frontier."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from heapq import heappop, heappush
from itertools import count
from math import inf
from typing import Any

from heuristics.problem import State
from heuristics.result import Event, Kind, Order, Result
from heuristics.search import ties
from heuristics.search.priorities import g_plus_h, weighted
from heuristics.support.costs import cheaper, format_cost, plus
from heuristics.watching.replay.routes import G_IS, Replay, Route, ends_as, estimate, sums_agree
from heuristics.watching.watcher import Watcher

Key = Callable[[Route], float]
Heap = list[tuple[float, int, Route]]


def best_first(watcher: Watcher, result: Result, weights: Iterable[float]) -> list[Replay]:
    """A replay for each rule of the form "take the lowest ..." that fits, the likeliest first."""
    rules: list[tuple[Order, str, Key]]
    if watcher.estimates:
        rules = [("f", f"f = g + {format_cost(w)}h", _f(weighted(w))) for w in weights if w != 1]
        rules.append(("f", "f = g + h", _f(g_plus_h)))
        # Python hides a sum from us if g is a float and h is not, so f may fit though none is seen.
        if all(made <= {estimate(watcher, state)} for state, made in watcher.sums.items()):
            rules.insert(0, ("h", "h", lambda route: route.h))
    else:
        rules = [("g", "g", lambda route: g_plus_h(route.g, 0))]
        if any(cost != 1 for expansion in watcher.expansions for _, cost in expansion.steps):
            rules.append(("steps", "number of steps", lambda route: route.steps))
    fits: list[Replay] = []
    for order, words, key in rules:
        # Breadth-first and greedy search mostly keep the first route; the others, the cheapest.
        keeping = ["cheapest", "until expanded", "first"][:: 1 if order in ("f", "g") else -1]
        keeping += ["no cycle", "all", "noise", "repeats"]
        runs = filter(None, (_events(watcher, result, key, keep) for keep in keeping))
        first = next(runs, None)
        if first and not ends_as(result, first):
            first = next((events for events in runs if ends_as(result, events)), first)
        if first and (order != "f" or sums_agree(watcher, first)):
            note = f"Each state that it expanded had the lowest {words}. {G_IS}"
            events, rule = _with_ties(first)
            # Many runs go level by level by chance. A real queue also keeps order within a level.
            if not (fits and order == "steps" and not rule):
                fits.append(Replay(events, order, note, rule))
    return fits


def newest_first(watcher: Watcher, result: Result) -> Replay | None:
    """The replay of a search with a stack, if it pushes each state only once."""
    pushes = count(1)
    events = _events(watcher, result, lambda route: -next(pushes), "first")
    if not (events and ends_as(result, events)):
        return None
    events = [event._replace(f=None, tie=event.f or 0) for event in events]
    return Replay(events, "depth", f"It always took the newest waiting state. {G_IS}")


def _f(priority: Callable[[float, float], float]) -> Key:
    return lambda route: priority(route.g, route.h)


def _events(watcher: Watcher, result: Result, key: Key, keep: str) -> list[Event] | None:
    """The events, if each state had the lowest key when it was expanded.

    `keep` says which routes to a state count: the "first", the "cheapest", or the cheapest "until
    expanded". With "repeats", old entries are not skipped, and with "noise", a route may be cheaper
    by rounding alone. A tree search keeps "all", or all those with "no cycle". A search from both
    ends has a heap for each.
    """
    events: list[Event] = []
    heaps: dict[bool, Heap] = {False: [], True: []}
    best: dict[tuple[bool, State], Route] = {}
    outdated: Counter[tuple[bool, State]] = Counter()  # entries that may still come up again
    answers: list[float] = []  # an anytime search drops whatever cannot beat the last of these
    order, is_tree = count(), keep in ("all", "no cycle")
    rivals: dict[tuple[bool, State], Heap] = defaultdict(list)  # a tree search's routes to a state

    def first_for(side: bool, state: State) -> Route | None:
        heap = rivals.get((side, state))
        while heap and heap[0][2].expanded:
            heappop(heap)
        return heap[0][2] if heap else best.get((side, state))

    def push(side: bool, route: Route, kind: Kind) -> None:
        route.f = key(route) if route.h is not None or not watcher.estimates else None
        best[side, route.state] = route
        heappush(heaps[side], entry := (route.f or 0, next(order), route))
        if is_tree:
            heappush(rivals[side, route.state], entry)
        events.append(route.event(kind))

    def waits(side: bool, route: Route) -> bool:
        hopeless = bool(answers) and not cheaper(plus(route.g, route.h or 0), answers[-1])
        return (is_tree or best[side, route.state] is route) and not (route.expanded or hopeless)

    def is_next(side: bool, route: Route) -> bool:
        heap = heaps[side]
        while heap and not waits(side, heap[0][2]):
            heappop(heap)
        return waits(side, route) and not cheaper(heap[0][0], route.f or 0)

    def take_goal(answer: Result | None) -> None:
        goal = first_for(False, answer.path[-1]) if answer else None
        if goal and len(roots) == 1 and is_next(False, goal):
            events.append(goal.event("goal"))
            answers.append(goal.g)

    roots = {False: watcher.real.start}
    if any(expansion.backwards for expansion in watcher.expansions):
        roots[True] = next(e.state for e in watcher.expansions if e.backwards)
    for side, state in roots.items():
        push(side, Route(state, 0, estimate(watcher, state)), "push")
    for number, expansion in enumerate(watcher.expansions, 1):
        take_goal(watcher.yielded.get(number - 1))
        side, route = expansion.backwards, first_for(expansion.backwards, expansion.state)
        if route and route.expanded and outdated[side, route.state]:
            outdated[side, route.state] -= 1  # we cannot tell whether it uses the old g or the new
            events.append(route.event("expand")._replace(g=None, f=None))
            continue
        if not route or not is_next(side, route):
            return None
        route.kind = "expand"
        events.append(route.event("expand"))
        behind = route.path() if keep == "no cycle" else []
        for child, cost in expansion.steps:
            if child in behind:
                continue
            g, old = route.g + cost, None if is_tree else best.get((side, child))
            if keep == "repeats" and old and not old.expanded:
                outdated[side, child] += 1
            if old and not _replaces(g, old, keep):
                continue
            new = Route(child, g, None, route)
            if watcher.estimates:
                new.h, asked = watcher.estimates.get(child, (None, inf))
                if asked > number:  # h(child) was not asked for during this expansion
                    if number < len(watcher.expansions):
                        return None  # so the next choice cannot have gone by it
                    continue  # the run ended before it came to this child
            push(side, new, "reopen" if old and old.expanded else "improve" if old else "push")
    take_goal(result)
    return events


def _replaces(g: float, old: Route, keep: str) -> bool:
    """Does a new route of cost g take the place of the old one?"""
    if g >= old.g or keep == "first" or (keep == "until expanded" and old.expanded):
        return False
    return keep == "noise" or cheaper(g, old.g)


def _with_ties(events: list[Event]) -> tuple[list[Event], str]:
    """The events with the keys of a tie rule that fits every choice, or else with None for each."""
    for rule in (ties.lower_h, ties.oldest, ties.newest):
        if keys := _tie_keys(events, rule):
            pairs = zip(events, keys, strict=True)
            return [event._replace(tie=tie) for event, tie in pairs], ties.name_of(rule)
    return [event._replace(tie=None) for event in events], ""


def _tie_keys(events: list[Event], rule: ties.TieRule) -> list[Any] | None:
    """Each event's key under a tie rule, or None if that rule would have chosen otherwise."""
    keys, heap = [], list[tuple[float, Any, int, State]]()
    latest: dict[State, tuple[int, Any]] = {}  # when each state was last pushed, and its key
    for order, event in enumerate(events):
        if event.kind not in ("expand", "goal"):
            latest[event.state] = order, (tie := rule(event.g, event.h or 0, order))
            heappush(heap, (event.f or 0, tie, order, event.state))
        else:
            while heap and latest[heap[0][3]][0] != heap[0][2]:
                heappop(heap)
            if not heap or heappop(heap)[3] != event.state:
                return None
        keys.append(latest[event.state][1])
    return keys
