"""Checks for 13. The bug clinic. The faulty programs live in the notebook, which passes them in."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

from heuristics.clinic import Diagnosis, diagnose
from heuristics.clinic.attempts import Search
from heuristics.clinic.reporting import ONLY_CONSISTENT
from heuristics.clinic.trials import Trial
from heuristics.domains import grid
from heuristics.exercises.answers import forbid, route_of
from heuristics.exercises.checking import Wrong
from heuristics.problem import Heuristic, Searchable, zero
from heuristics.result import Result
from heuristics.search.best_first import astar
from heuristics.search.run import Run
from heuristics.support.costs import cheaper
from heuristics.watching.watcher import Watcher

REOPENS = Trial.read("SA1 SB3 AB1 BT3", A=4)  # A* expands B twice here


def exercise_1(arcs: Any, first_come: Search, eager: Search) -> str:
    if not isinstance(arcs, str):
        raise Wrong('Give the arcs as one string, such as "SA1 AT2".')
    route = route_of(arcs.upper())
    paid, best = _result_and_optimum(first_come, route, zero)
    if not cheaper(best, paid.cost or 0):
        raise Wrong(f"first_come pays {paid.cost}, which is the optimum.", paid)
    other, _ = _result_and_optimum(eager, route, zero)
    if cheaper(best, other.cost or 0):
        raise Wrong(f"eager is wrong too: it pays {other.cost} where {best} would do.", other)
    return f"first_come pays {paid.cost}, while eager finds the optimum, {best}."


def exercise_2(route: Any, tidy: Search) -> str:
    if not isinstance(route, grid.GridRoute):
        raise Wrong("Give a route, such as grid.Grid(picture).route(start, goal).")
    if not route.grid.unit_cost or max(route.grid.shape) > 10:
        raise Wrong("The maze must be at most 10 by 10, with only walls and plain cells.")
    paid, best = _result_and_optimum(tidy, route, grid.manhattan(route))
    if paid.cost == best:
        raise Wrong(f"tidy takes {best} steps here, which is the optimum.", paid)
    return f"tidy takes {paid.cost} steps where {best} would do."


def exercise_3(searches: Any) -> str:
    functions = isinstance(searches, Sequence) and all(map(callable, searches))
    if not functions or len(searches) != 5 or len(set(searches)) != 5:
        raise Wrong("Give a list of five different functions.")
    for number, search in enumerate(searches, 1):
        _require_pass(search, f"Search number {number} still has a fault. ")
    # thrifty is the only patient that is built on our astar, and it must still ask only once.
    borrowed = [search for search in searches if _calls_a_library(search)]
    if len(borrowed) > 1 or any(_asks_twice(search) for search in borrowed):
        raise Wrong(
            "Mend each patient itself. Only the mended thrifty may call one of our searches, "
            "and it must never ask for a state's successors twice."
        )
    return "All five are correct now."


def exercise_4(search: Search) -> str:
    notes = _require_pass(search).notes
    if _calls_a_library(search):
        raise Wrong("It calls a search from a library, but the exercise is to write one.")
    if notes:
        raise Wrong(" ".join(["Every answer is right.", *notes]))
    return "Every answer is right, and no expansion is wasted."


def _require_pass(search: Search, preface: str = "") -> Diagnosis:
    report = diagnose(search)
    if isinstance(report.error, NotImplementedError):  # to `check`, that is no attempt
        raise NotImplementedError
    if not report.passed:
        report.notes = [note for note in report.notes if note != ONLY_CONSISTENT]  # no option here
        raise Wrong(f"{preface}{report}", report)
    return report


def _calls_a_library(search: Search) -> bool:
    """Does it hand the work to this package, or to networkx?"""
    import networkx as nx

    theirs = nx.astar_path, nx.single_source_dijkstra, nx.bidirectional_dijkstra
    try:
        forbid(lambda: search(REOPENS, REOPENS.h), Run, *theirs)
    except Wrong:
        return True
    return False


def _asks_twice(search: Search) -> bool:
    watcher = Watcher(REOPENS, REOPENS.h)
    search(watcher.problem, watcher.h)
    return len(set(watcher.expanded)) < len(watcher.expanded)


def _result_and_optimum(search: Search, problem: Searchable, h: Heuristic) -> tuple[Result, float]:
    """A search's path as a Result, which can be drawn, and the optimal cost."""
    best = astar(problem, h)
    if best.cost is None:
        raise Wrong("There must be a path from the start to the goal.", problem)
    path = list(search(problem, h) or [])
    cost = sum(min(c for m, c in problem.successors(u) if m == v) for u, v in pairwise(path))
    return replace(best, cost=cost, path=path), best.cost
