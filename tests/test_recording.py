import itertools

import pytest

from heuristics import Event, Problem, Result, astar, breadth_first, ida_star, uniform_cost, zero
from heuristics.domains import graph, tiles
from heuristics.watching import recording as limits
from heuristics.watching.recording import record

ROUTE = graph.route(graph.from_arcs("SA1 SB3 AB1 BT4"), "S", "T")
ENDLESS = Problem(0, lambda n: False, lambda n: [(n + 1, 1)])


@pytest.mark.parametrize("search", [astar, ida_star])
def test_a_recording_holds_what_the_search_does_unrecorded(search):
    puzzle = tiles.SlidingPuzzle("413726580")
    h, seen = tiles.manhattan(puzzle), []
    recording = record(search, puzzle, h, observer=seen.append)
    assert recording.result == search(puzzle, h)
    assert recording.events == seen
    assert sum(event.kind == "expand" for event in seen) == recording.result.stats.expanded


def test_options_reach_the_search():
    assert record(uniform_cost, ROUTE, max_cost=5).result.status == "no solution"
    assert record(uniform_cost, ROUTE, max_expansions=0).result.status == "limit reached"


def test_a_hopeless_search_is_cut_at_the_stated_size():
    result = record(breadth_first, ENDLESS).result
    assert (result.status, result.stats.expanded) == ("limit reached", 10_000)
    assert "max_expansions=10_000" in result.reason
    assert record(breadth_first, ENDLESS, max_expansions=10_001).result.stats.expanded == 10_001


def test_endless_successors_are_cut_too(monkeypatch):
    monkeypatch.setattr(limits, "MAX_EVENTS", 500)
    fan = Problem(0, lambda n: False, lambda n: ((m, 1) for m in itertools.count(1)))
    recording = record(uniform_cost, fan)
    assert (len(recording.events), recording.result.status) == (500, "limit reached")


def test_a_search_that_ignores_its_limit_is_stopped(monkeypatch):
    def runaway(problem, observer, max_expansions):
        for n in itertools.count():
            observer(Event("expand", n, n, 0, n))

    monkeypatch.setattr(limits, "MAX_EVENTS", 500)
    result = record(runaway, ENDLESS).result
    assert (result.status, result.stats.expanded) == ("limit reached", 500)


def test_a_readers_result_learns_its_problem():
    assert record(lambda problem, **_: Result("no solution"), ROUTE).result.problem is ROUTE


def test_mistakes_are_named():
    with pytest.raises(ValueError, match="the search itself"):
        record(astar(ROUTE, zero), ROUTE)
    with pytest.raises(ValueError, match="must return a Result"):
        record(lambda problem, observer, **_: ["S", "T"], ROUTE)
