"""Graphs for tracing A* by hand, and the table that a right trace produces."""

import random
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise
from numbers import Integral
from typing import NamedTuple

import networkx as nx

from heuristics.analysis.recording import record
from heuristics.analysis.timeline import Timeline
from heuristics.domains import graph
from heuristics.domains.graph.reading import graph_of
from heuristics.mistakes import brief
from heuristics.problem import Heuristic, Searchable
from heuristics.result import Event, Result
from heuristics.search.best_first import astar, distances

SIZES = (6, 8, 10)


class Step(NamedTuple):
    """One row of a trace: the state that left the frontier, and the frontier after that."""

    taken: Event
    frontier: list[Event]  # each waiting state's latest push, lowest f first


def trace(problem: Searchable, h: Heuristic) -> tuple[list[Step], Result]:
    """A*'s steps on a small problem, and its result.

    >>> steps, result = trace(graph.route(graph.from_arcs("ST9 SA2 AT2"), "S", "T"), lambda n: 0)
    >>> [(step.taken.state, [(e.state, e.f) for e in step.frontier]) for step in steps]
    [('S', [('A', 2), ('T', 9)]), ('A', [('T', 4)]), ('T', [])]
    """
    timeline = Timeline(record(astar, problem, h))
    steps = [
        Step(turn.taken, sorted(turn.after.values(), key=lambda event: (event.f, event.tie)))
        for turn in timeline.turns()
    ]
    return steps, timeline.result


@dataclass(frozen=True)
class TracingExercise:
    """A route whose nodes have positions, its heuristic, and A*'s trace."""

    route: graph.GraphRoute
    h: Mapping[str, int]
    steps: list[Step]
    result: Result


def tracing_exercise(seed: int = 0, reopening: bool = False, states: int = 8) -> TracingExercise:
    """A seeded graph on which A* meets no tie and finds a cheaper route to some state.

    The heuristic is consistent, or with `reopening` admissible and such that the cheapest path
    runs through a state that must be reopened.

    >>> tracing_exercise(seed=1, reopening=True).result.stats.reopened
    1
    """
    if not isinstance(seed, Integral):
        raise ValueError(f"seed must be a whole number, not {brief(seed)}.")
    if reopening not in (True, False):
        raise ValueError(f"reopening must be True or False, not {brief(reopening)}.")
    if not isinstance(states, Integral) or states not in SIZES:
        raise ValueError(f"states must be one of {SIZES}, to fit the page, not {brief(states)}.")
    rng = random.Random(str(int(seed)))  # as numbers, 1 and -1 would be the same seed
    while True:  # one draw in twenty will do, or with reopening one in five hundred
        G = _ladder(rng, states)
        route, h = graph.route(G, "S", "T"), _heuristic(rng, G, reopening)
        if reopening and astar(route, h.__getitem__).stats.reopened != 1:
            continue  # most draws fail here, and tracing them would be slow
        exercise = TracingExercise(route, h, *trace(route, h.__getitem__))
        if _instructive(exercise, reopening) and _unambiguous(exercise):
            return exercise


def _ladder(rng: random.Random, states: int) -> nx.DiGraph:
    """A graph shaped like a ladder, with one diagonal in each square, so that no arcs cross."""
    top, bottom = "ACEG"[: states // 2 - 1], "BDFH"[: states // 2 - 1]
    arcs = [*pairwise(f"S{top}T"), *pairwise(f"S{bottom}T")]
    arcs += [rng.choice([(u, v), (v, u)]) for u, v in zip(top, bottom, strict=True)]
    for i in range(len(top) - 1):
        arcs.append(rng.choice([(top[i], bottom[i + 1]), (bottom[i], top[i + 1])]))
    G = graph_of((u, v, rng.randint(1, 9)) for u, v in arcs)
    G.nodes["S"]["pos"], G.nodes["T"]["pos"] = (0, 0), (len(top) + 1, 0)
    for x, (upper, lower) in enumerate(zip(top, bottom, strict=True), 1):
        G.nodes[upper]["pos"], G.nodes[lower]["pos"] = (x, 1), (x, -1)
    return G


def _heuristic(rng: random.Random, G: nx.DiGraph, reopening: bool) -> dict[str, int]:
    # Distances under lower costs are consistent. Lowering one keeps h only admissible.
    def cheaper_arcs_into(node: str) -> list[tuple[str, int]]:
        return [(u, max(1, c - rng.randint(0, 3))) for u, _, c in G.in_edges(node, data="weight")]

    relaxed = distances("T", cheaper_arcs_into)
    h = {node: int(relaxed[node]) for node in G}
    if reopening:
        lowered = rng.choice([node for node in h if node not in "ST"])
        h[lowered] = rng.randint(1, max(1, h[lowered] // 2))
    return h


def _instructive(exercise: TracingExercise, reopening: bool) -> bool:
    """Some state is never expanded, some route is improved, and a reopening decides the answer."""
    steps, result = exercise.steps, exercise.result
    pushes = [event for step in steps for event in step.frontier]
    reopened = {event.state for event in pushes if event.kind == "reopen"}
    states, taken = len(exercise.h), len({step.taken.state for step in steps})
    if not max(5, states - 3) <= taken < states:
        return False
    if reopening:
        return result.stats.reopened == 1 and reopened <= set(result.path)
    return any(event.kind == "improve" and event.state in result.path for event in pushes)


def _unambiguous(exercise: TracingExercise) -> bool:
    """No two waiting states share an f, and no state is reached twice at the same cost."""
    routes = [
        (child, step.taken.g + cost)
        for step in exercise.steps
        for child, cost in exercise.route.successors(step.taken.state)
    ]
    distinct = all(len({e.f for e in s.frontier}) == len(s.frontier) for s in exercise.steps)
    return distinct and len(set(routes)) == len(routes)
