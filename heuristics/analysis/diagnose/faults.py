"""Naming the mistake behind a wrong answer, from the order in which the search expands states."""

from collections.abc import Callable
from math import inf

from heuristics.analysis.diagnose.attempts import Attempt, Search
from heuristics.analysis.diagnose.trials import AT_GOAL, INCONSISTENT, NO_PATH, Trial, trees

ADVICE = {
    "marking on push": "It keeps the first route to a state, though a cheaper one turns up while "
    "the state waits. Remember the best g of each state, and push again whenever it falls.",
    "never reopening": "It does not expand a closed state again when a cheaper route to it turns "
    "up. That is safe only with a consistent h, and this one is merely admissible.",
    "stopping on generation": "It stops as soon as it sees a goal, while a cheaper route may "
    "still be waiting. Test for the goal when a state leaves the frontier.",
    "ordering by h alone": "It expands the state of lowest h, whatever it cost to get there. "
    "That is greedy search. Order by g + h.",
    "wrong g": "Its g is not the cost of the best known route. A child's g is its parent's g plus "
    "the arc's cost, with no h in it, and it replaces the old g exactly when it is lower.",
    "wrong order": "It does not always expand the waiting state of lowest g + h. Look at the "
    "priority, and at how states enter and leave the frontier: any other change to a "
    "heap than a push or a pop spoils it.",
    "stale parent": "It searches in the right order, but the path that it returns is not the one "
    "that it found. Set a state's parent whenever its g falls, and only then.",
    "key changed inside the heap": "It records a cheaper route to a waiting state, but the state "
    "keeps its old place in the queue. Push it again, or restore the heap after the change.",
    "comparing states on ties": "When priorities tie it compares states or nodes, which may have "
    "no order. Put a counter before the state: (f, next(counter), state).",
    "malformed path": "A path lists the states from the start to a goal, with both ends.",
    "start equal to goal": "When the start is a goal, the path is that one state.",
    "no path": "When no goal can be reached, the search should return None.",
    "giving up": "It returns None although there is a path. Look for a missing `return`, a state "
    "that is never pushed, a limit on the work, or a large number standing in for math.inf.",
    "never ending": "Push a state again only for a strictly cheaper route, stop when the frontier "
    "is empty, and see that the parents lead back to the start without a cycle.",
    "exception": "Run search(example, example.h) on the .counterexample to see the traceback.",
    "unknown": "This is none of the usual mistakes, so trace the search on the graph by hand.",
}

# What a search might order by, from the costs and the estimates along a route.
Key = Callable[[list[float], list[float]], float]
KEYS: dict[str, Key] = {
    "g + h": lambda costs, hs: sum(costs) + hs[-1],
    "g": lambda costs, hs: sum(costs),
    "h": lambda costs, hs: hs[-1],
    "steps + h": lambda costs, hs: len(costs) + hs[-1],
    "parent's g + h": lambda costs, hs: sum(costs[:-1]) + hs[-1],
    "f in place of the parent's g": lambda costs, hs: sum(costs) + sum(hs),
    "f in place of g": lambda costs, hs: sum(costs) + sum(hs) + hs[-1],
}

# In both, A* expands X and then C before B. In the first, the route to X through A is the
# cheaper one; in the second it is the costlier. An equal h everywhere does not change the order.
EQUAL_H = dict.fromkeys("SABCX", 10)
SHORTCUT = Trial.read("SA1 SX8 SB5 AX1 XC1 CT20", "T", **EQUAL_H)
DETOUR = Trial.read("SA1 SX2 SB5 AX7 XC1 CT20", "T", **EQUAL_H)
# A* expands A before B, but even a small extra weight on h reverses that order.
HEAVY_H = Trial.read("SA1 SB1002", A=1000)


def name_fault(search: Search, failure: Attempt) -> str:
    """The key of ADVICE that best explains a failed attempt."""
    oddities = failure.trial.oddities
    if failure.symptom == "compared":
        return "comparing states on ties"
    if AT_GOAL in oddities:
        return "start equal to goal"
    if failure.symptom == "endless":
        return "never ending"
    if NO_PATH in oddities:
        return "no path"
    if failure.symptom == "crashed":
        return "exception"
    if failure.symptom == "malformed":
        return "malformed path"
    if failure.symptom == "missed":
        return "giving up"
    return _ordering_fault(search) or _second_route_fault(search, failure) or "unknown"


def orderings(search: Search, forest: list[Trial]) -> list[str] | None:
    """Which KEYS explain the search's order on trees, or None if it leaves states out."""
    attempts = [Attempt(search, tree) for tree in forest]
    if any(len(set(a.expanded)) <= len(a.trial.arcs) for a in attempts):
        return None
    return [name for name, key in KEYS.items() if not any(passed_over(a, key) for a in attempts)]


def _ordering_fault(search: Search) -> str | None:
    """On a tree no state is reached twice, so only the priority can be at fault."""
    keys = orderings(search, trees(3))
    if keys is None:
        return "unknown"
    if "g + h" in keys or "g" in keys:
        return None if _before_b(Attempt(search, HEAVY_H), "A") else "wrong order"
    if "h" in keys:
        return "ordering by h alone"
    # With h = 0, a g that is right for one step but not for three is being summed wrongly.
    shallow, deep = (orderings(search, [Trial(t.arcs) for t in trees(d)]) or [] for d in (1, 3))
    return "wrong g" if keys or ("g" in shallow and "g" not in deep) else "wrong order"


def _second_route_fault(search: Search, failure: Attempt) -> str | None:
    """The priority is right, so see what the search does with a second route to a state."""
    if "A" not in Attempt(search, Trial.read("SA1 ST9 AT1")).expanded:
        return "stopping on generation"
    shortcut, detour = Attempt(search, SHORTCUT), Attempt(search, DETOUR)
    if shortcut.symptom:
        return "stale parent" if _before_b(shortcut, "X") else "marking on push"
    if not _before_b(detour, "C") or (_before_b(shortcut, "X") and not _before_b(shortcut, "C")):
        return "wrong g"
    if detour.symptom:
        return "stale parent"

    skipped = passed_over(failure, KEYS["g + h"])
    if "reopened" in skipped:
        return "never reopening"
    if set(failure.trial.oddities) - {INCONSISTENT, "a cycle"}:
        return None  # it handles plain graphs, so the unusual feature is the likely cause
    if "improved" in skipped:
        return "key changed inside the heap"
    return "wrong order" if skipped else "stale parent"


def _before_b(attempt: Attempt, name: str) -> bool:
    return next((n for n in attempt.expanded if n in (name, "B")), None) == name


def passed_over(attempt: Attempt, key: Key) -> set[str]:
    """Replay an attempt up to its first choice of a state whose key was not the lowest.

    Returns how the states with lower keys came to be waiting: "new", "improved" or "reopened".
    """
    trial = attempt.trial
    routes, waiting = {trial.source: [trial.source]}, {trial.source: "new"}

    def priority(name: str) -> float:
        return key(trial.steps(routes[name]), [trial.h(n) for n in routes[name]])

    for chosen in attempt.expanded + (attempt.path or [])[-1:]:
        if chosen not in waiting:
            continue
        if skipped := {how for name, how in waiting.items() if priority(name) < priority(chosen)}:
            return skipped
        del waiting[chosen]
        for child, _ in trial.out[chosen]:
            route = [*routes[chosen], child]
            old = sum(trial.steps(routes[child])) if child in routes else inf
            if sum(trial.steps(route)) < old:
                again = "improved" if child in waiting else "reopened"
                routes[child], waiting[child] = route, "new" if old == inf else again
    return set()
