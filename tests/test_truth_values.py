"""`assert result` fails unless the result is a success."""

from heuristics import (
    Problem,
    anytime_astar,
    astar,
    audit,
    diagnose,
    greedy,
    record,
    uniform_cost,
    zero,
)
from heuristics.domains import graph, grid
from heuristics.exercises import check
from heuristics.views import edit_grid

ROUTE = graph.route(graph.from_arcs("SA1 SB3 AB1 BT4"), "S", "T")
LINE = Problem(0, lambda n: n == 50, lambda n: [(n + 1, 1)])


def test_a_result():
    assert uniform_cost(ROUTE) and uniform_cost(ROUTE.network.route("S", "S"))
    assert not uniform_cost(ROUTE, max_cost=1) and not uniform_cost(ROUTE, max_expansions=1)
    assert all(anytime_astar(ROUTE, zero)) and not any(anytime_astar(ROUTE, zero, max_cost=1))


def test_a_recording():
    assert record(uniform_cost, ROUTE) and not record(uniform_cost, ROUTE, max_cost=1)


def test_an_audit():
    assert audit(ROUTE, zero) and audit(ROUTE, lambda node: 5 * (node == "A"))
    assert not audit(ROUTE, lambda node: 9) and not audit(LINE, zero, max_states=10)


def test_a_diagnosis():
    assert diagnose(astar) and not diagnose(greedy)


def test_a_verdict():
    assert check("8.1", [4, 6, 7, 8])
    assert not check("8.1", [4]) and not check("8.1", ...)


def test_an_editor_still_reports_a_result_that_is_false():
    assert "no solution" in repr(edit_grid(grid.Grid(".#.").route((0, 0), (0, 2))))
