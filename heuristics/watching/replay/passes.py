"""Replaying a watched function as a depth-first search, in one pass or several."""

from collections import Counter, defaultdict
from itertools import chain, pairwise, zip_longest
from typing import Any

from heuristics.problem import State
from heuristics.result import Event, Order, Result
from heuristics.support.costs import cheaper, equal, plus
from heuristics.watching.replay.routes import G_IS, Replay, Route, estimate, sums_agree
from heuristics.watching.watcher import Expansion, Watcher


def depth_first(watcher: Watcher, result: Result) -> Replay | None:
    """The replay, if each state that was expanded is a child of one on the current path."""
    return _fit(watcher, result, eager=False) or _fit(watcher, result, eager=True)


def goes_down_at_once(watcher: Watcher) -> bool:
    """Did it ever expand a state before it had read all the children of the one before?"""
    kinds = (kind for kind, _, _, _ in watcher.calls if kind in ("expand", "end"))
    return ("expand", "expand") in pairwise(kinds)


def _fit(watcher: Watcher, result: Result, eager: bool) -> Replay | None:
    passes = _visits(watcher, result, eager)
    if not passes or (result and passes[-1][-1].path() != result.path):
        return None
    order: Order = "f" if watcher.estimates else "steps"
    for route in chain(*passes):
        if route.h is not None:
            route.f = plus(route.g, route.h)
        elif order == "steps":  # one more step is needed from any state but a goal
            route.f = route.steps + (route.kind != "goal")
    if result and order == "f":  # if it sorts children, it has looked at some that it never came to
        way, last = set(result.path), passes[-1][-1].f
        beside_the_path = (r for r in passes[-1] if r.parent and r.parent.state in way)
        untried = {r for r in beside_the_path if r.kind == "cut" and not cheaper(last, r.f or 0)}
        passes[-1] = [route for route in passes[-1] if route not in untried]
    bounds = _bounds(passes, order)
    # A search that weighs all the children and then jumps about, as RBFS does, can look like this
    # by chance. So it must be a plain IDA*, or leave no doubt about any state's parent.
    if watcher.estimates and not goes_down_at_once(watcher):
        children = Counter(
            child for expansion in watcher.expansions for child, _ in expansion.steps
        )
        if len(passes) == 1:
            if any(children[route.state] > 1 for route in passes[0] if route.expanded):
                return None
            bounds = []
        elif not bounds or None in bounds:
            return None
    events = _pass_events(passes, bounds)
    if not bounds or not sums_agree(watcher, events):
        events = [event._replace(f=None) for event in events if event.kind != "cut"]
        return Replay(events, "depth", f"It went depth-first. {G_IS}")
    what = "f = g + h" if order == "f" else "number of steps"
    note = f"It went depth-first, and turned back at a high {what}. Each bound shown is the lowest "
    return Replay(events, order, f"{note}that gives these cuts. {G_IS}")


def _pass_events(passes: list[list[Route]], bounds: list[Any]) -> list[Event]:
    events = []
    for visits, bound in zip_longest(passes, bounds):
        if bounds or len(passes) > 1:
            events.append(Event("bound", visits[0].state, 0, 0, bound))
        branch: list[Route] = []
        for route in visits if bounds else (r for r in visits if r.kind != "cut"):
            while branch and branch[-1] is not route.parent:
                events.append(branch.pop().event("backtrack"))
            events.append(route.event(route.kind))
            if route.expanded:
                branch.append(route)
    return events


def _bounds(passes: list[list[Route]], order: Order) -> list[Any]:
    """Each pass's bound, or None where that is not known. If no bounds explain the cuts, []."""
    if any(route.f is None for route in chain(*passes)):
        return []
    bounds, textbook, any_cut = [], passes[0][0].f, False
    for visits in passes:
        highest = max(route.f for route in visits if route.kind != "cut")
        lowest_cut = min((route.f for route in visits if route.kind == "cut"), default=None)
        if lowest_cut is not None and not cheaper(highest, lowest_cut):
            return []
        # We see only what a pass let through. IDA*'s own rule must give the same.
        known = textbook is not None and equal(highest, textbook)
        bounds.append(highest if known or (order == "steps" and lowest_cut) else None)
        textbook, any_cut = lowest_cut, any_cut or lowest_cut is not None
    return bounds if any_cut else []


def _visits(watcher: Watcher, result: Result, eager: bool) -> list[list[Route]] | None:
    """For each pass, the routes that were asked about or expanded, in order.

    A recursive search reads the start's last child at the very end of a pass. An `eager` one
    reads all the children at once, so there any return to the start counts as a new pass.
    """
    start = watcher.real.start
    passes: list[dict[Route, None]] = []  # each a set that keeps its order
    offers: dict[State, list[Route]] = defaultdict(list)
    routes: dict[Expansion | None, Route] = {}
    branch: dict[Route, None] = {}

    def offered(state: State) -> Route | None:
        waiting = offers[state]
        while waiting and (waiting[-1].expanded or waiting[-1].parent not in branch):
            waiting.pop()
        return waiting[-1] if waiting else None

    def visit(route: Route) -> None:
        passes[-1].pop(route, None)
        passes[-1][route] = None

    for kind, state, expansion, cost in watcher.calls:
        if kind == "child":
            parent = routes[expansion]
            offers[state].append(Route(state, parent.g + cost, estimate(watcher, state), parent))
        elif kind == "end" and not routes[expansion].parent:
            offers[start].clear()
        elif kind == "ask" and (route := offered(state)) and not (eager and state == start):
            visit(route)
        elif kind == "expand":
            route = None if eager and state == start else offered(state)
            if route is None and state == start:
                route = Route(start, 0, estimate(watcher, start))
                passes.append({})
            if route is None or (expansion and expansion.backwards):
                return None
            while branch and next(reversed(branch)) is not route.parent:
                branch.popitem()
            route.kind, routes[expansion], branch[route] = "expand", route, None
            visit(route)
    if result:
        ends = (r for r in offers[result.path[-1]][::-1] if r.parent in branch and not r.expanded)
        if (goal := next(ends, None)) is None:
            return None
        goal.kind = "goal"
        visit(goal)
    elif passes and result.status != "no solution" and not next(reversed(passes[-1])).expanded:
        passes[-1].popitem()  # it was stopped there, which is no cut
    return [list(visits) for visits in passes]
