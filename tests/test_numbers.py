"""Every kind of number gives the exact answer, in every search."""

from decimal import Decimal
from fractions import Fraction
from math import inf

import networkx as nx
import numpy as np
import pytest
from random_graphs import cases

from heuristics import (
    Problem,
    Table,
    anytime_astar,
    astar,
    audit,
    bidirectional,
    breadth_first,
    compare,
    distances,
    greedy,
    ida_star,
    iterative_deepening,
    record,
    shortest_simple_paths,
    shortest_walks,
    uniform_cost,
    weighted_astar,
    zero,
)
from heuristics.domains import graph, grid, subgoals
from heuristics.views import edit_graph, play

OPTIMAL = {
    "astar": astar,
    "ida_star": ida_star,
    "weight 1.0": lambda p, h, **o: weighted_astar(p, h, np.float32(1), **o),
    "anytime": lambda p, h, **o: list(anytime_astar(p, h, 1.5, **o))[-1],
    "bidirectional": lambda p, h, **o: bidirectional(p, h, h, **o),
    "uniform_cost": lambda p, h, **o: uniform_cost(p, **o),
    "blind bidirectional": lambda p, h, **o: bidirectional(p, **o),
}
ALL = OPTIMAL | {
    "greedy": greedy,
    "breadth_first": lambda p, h, **o: breadth_first(p, **o),
    "iterative_deepening": lambda p, h, **o: iterative_deepening(p, **o),
}


def problems(*arcs):
    """The same arcs from S to T, as a route, and as a reader's problem with lists or iterators."""
    G = nx.MultiDiGraph()
    G.add_weighted_edges_from(arcs)
    yield graph.route(G, "S", "T")
    for kind in list, iter:
        yield Problem(
            "S",
            lambda state: state == "T",
            lambda state, kind=kind: kind([(v, cost) for u, v, cost in arcs if u == state]),
            "T",
            lambda state, kind=kind: kind([(u, cost) for u, v, cost in arcs if v == state]),
        )


@pytest.mark.parametrize("name", ALL)
@pytest.mark.parametrize(
    "step",
    [np.uint8(200), np.int16(30_000), np.int32(2e9), np.int64(2**62), np.uint64(2**63),
     np.float16(60_000), np.float32(0.1), np.longdouble(0.5), np.True_, np.array(200, np.uint8)],
    ids=lambda step: str(step.dtype),
)  # fmt: skip
def test_numpy_costs_and_estimates_are_added_as_pythons_own(name, step):
    plain = float(step) if step.dtype.kind == "f" else int(step)
    for problem in problems(("S", "A", step), ("A", "B", step), ("B", "T", step)):
        result = ALL[name](problem, lambda state: step if state in "AB" else step.dtype.type(0))
        assert (result.cost, type(result.cost)) == (3 * plain, type(plain))
        assert distances("S", problem.successors)["T"] == 3 * plain
        assert audit(problem, zero).distance["S"] == 3 * plain


@pytest.mark.parametrize("name", OPTIMAL)
def test_a_sum_that_would_wrap_round_does_not_win(name):
    big = np.int32(2e9)
    for problem in problems(("S", "A", big), ("A", "T", big), ("S", "T", np.int32(2.1e9))):
        assert OPTIMAL[name](problem, zero).cost == 2_100_000_000


@pytest.mark.parametrize("fan", [1, 7, 8, 9, 30, 500])
def test_an_odd_cost_is_cleaned_however_many_steps_come_before_it(fan):
    others = [("S", f"dead end {i}", 1) for i in range(fan)]
    for problem in problems(*others, ("S", "A", np.uint8(200)), ("A", "T", np.uint8(200))):
        result = uniform_cost(problem)
        assert (result.cost, result.stats.generated) == (400, fan + 2)


@pytest.mark.parametrize("name", OPTIMAL)
@pytest.mark.parametrize("estimate", [0, 0.0, 0.5, Fraction(1, 3), Decimal("0.5")], ids=repr)
@pytest.mark.parametrize(
    "first",
    [1e9, 2.0**30, 2.0**42 - 5, 1e13, 1e13 + 0.5, 1e15, 10**13, 2**42 - 5, 10**18, 10**400,
     Decimal("1e20"), Fraction(10**20, 3)],
    ids=lambda first: f"{type(first).__name__} {str(first)[:14]}",
)  # fmt: skip
def test_a_large_cost_does_not_hide_a_small_saving(name, estimate, first):
    arcs = ("S", "A", first), ("A", "T", 9), ("A", "B", 1), ("B", "T", 1)
    for problem in problems(*arcs):
        result = OPTIMAL[name](problem, lambda state: estimate if state in "AB" else 0 * estimate)
        assert result.cost == first + 2
        assert OPTIMAL[name](problem, zero, max_cost=first + 1).status == "no solution"


def test_large_whole_floats_elsewhere():
    G = graph.from_arcs("S>A:10000000000000.0 A>T:9 A>B:1 B>T:1")
    for paths in shortest_walks, shortest_simple_paths:
        assert [walk.cost - 1e13 for walk in paths(G, "S", "T")] == [2, 9]
    report = audit(graph.route(G, "S", "T"), lambda node: 1e13 + 3 if node == "S" else 0)
    assert (report.admissible, report.worst_excess) == (False, 1)


@pytest.mark.parametrize("price", [2**40, 2**52])
def test_a_sweep_keeps_large_whole_costs_exact(price):
    terrain = grid.Grid(np.full((1, 300), price + 1))
    assert subgoals.shortest_route(terrain, (0, 0), (0, 299)).cost == 299 * (price + 1)


@pytest.mark.parametrize("kind", [Decimal, Fraction])
def test_exact_costs_match_networkx_with_landmarks_budgets_and_the_audit(kind):
    for case in cases(60, costs=[kind(text) for text in ("0", "0.1", "0.2", "0.3", "1.7")]):
        route, best = case.route, case.optimum
        h = graph.Landmarks(route.network, count=2)(route)
        assert audit(route, h).consistent
        for name in "astar", "ida_star", "weight 1.0", "anytime", "blind bidirectional":
            assert OPTIMAL[name](route, h).cost == best
            assert best is None or OPTIMAL[name](route, h, max_cost=best).cost == best
        for search in ALL.values() if best else ():
            assert search(route, zero, max_cost=float(best) + 0.01).cost == best
        assert str(play(record(astar, route, h))).startswith(repr(astar(route, h)))
        assert edit_graph(route, h).result.cost == best


@pytest.mark.parametrize("name", ALL)
@pytest.mark.parametrize("half", [0.5, Fraction(1, 2)])
def test_decimals_among_other_costs_are_converted_in_a_graph_and_explained_elsewhere(name, half):
    route, *others = problems(("S", "A", Decimal("0.1")), ("A", "T", half), ("A", "X", inf))
    assert ALL[name](route, zero).cost == Decimal("0.6")
    assert next(shortest_walks(route.network, "S", "T")).cost == Decimal("0.6")
    for problem in others:
        with pytest.raises(ValueError, match="same type"):
            ALL[name](problem, zero)


@pytest.mark.parametrize("name", OPTIMAL)
@pytest.mark.parametrize("rest", [Fraction(1, 10), Fraction(5, 6), Decimal("0.1")], ids=str)
def test_the_noise_in_a_float_estimate_does_not_break_an_exact_budget(name, rest):
    for problem in problems(("S", "A", 1 - rest), ("A", "T", rest)):
        h = {"S": 0, "A": float(rest), "T": 0}.get
        back = {"h_back": zero} if name == "bidirectional" else {}
        search = bidirectional if back else OPTIMAL[name]
        assert search(problem, h, max_cost=1, **back).cost == 1
        assert audit(problem, {"S": 1, "A": float(rest), "T": 0}.get).consistent


@pytest.mark.parametrize("rest", [1.25, 0.1, Fraction(1, 3)])
def test_the_perfect_heuristic_is_consistent_beside_a_huge_cost(rest):
    route = next(problems(("S", "A", 10**13), ("A", "T", rest)))
    assert audit(route, audit(route, zero).distance.get).consistent
    assert audit(route, graph.Landmarks(route.network)(route)).consistent


@pytest.mark.parametrize(
    "cost", [Decimal("NaN"), Decimal(-1), 1j, np.float32("nan"), np.int8(-1), np.ma.masked]
)
def test_what_is_no_cost_is_refused(cost):
    with pytest.raises(ValueError, match="from 0 to 1 costs"):
        uniform_cost(Problem(0, lambda n: n == 1, lambda n: [(1, cost)]))


@pytest.mark.parametrize("name", ALL)
def test_parallel_arcs_cost_the_cheapest_and_an_endless_cost_is_no_arc(name):
    for problem in problems(
        ("S", "A", 9), ("S", "A", 1), ("A", "T", 5), ("A", "T", 2), ("S", "T", inf)
    ):
        assert ALL[name](problem, zero).cost == 3


def test_numbers_that_differ_are_shown_as_different():
    route = graph.route(graph.from_arcs("ST141.489"), "S", "T")
    text = repr(audit(route, {"S": 141.4892, "T": 0}.get))
    assert "= 141.4892, but" in text and "for 141.489." in text and "by 0.0002." in text

    route = graph.route(graph.from_arcs("SA100.00001 AT9 ST999"), "S", "T")
    text = repr(audit(route, {"S": 101.00002, "A": 1, "T": 0}.get))
    assert "= 101.00002, but a step of cost 100.00001" in text

    route = graph.route(graph.from_arcs("ST100.00002 SA50 AT50.00001"), "S", "T")
    h = {"S": 0, "A": 99, "T": 0}.get
    assert "100.00002, but the cheapest costs 100.00001" in edit_graph(route, h).message
    assert "from 100.00002 to 100.00001" in str(play(record(uniform_cost, route), step=2))
    assert repr(Table(["cost"], [[100.00002], [100.00001]])).split()[1:] == [
        "100.00002",
        "100.00001",
    ]


@pytest.mark.parametrize(
    ("arcs", "shown"),
    [
        ("ST0.004 SA0.001 AT0.001", ["0.002", "0.004", "0.002"]),
        (
            f"ST{10**18 + 3} SA{10**18} AT1",
            [f"{10**18 + 1:,}", *(f"{10**18 + n:,}.00" for n in (3, 1))],
        ),
    ],
)
def test_a_comparison_shows_costs_that_differ_as_different(arcs, shown):
    route = graph.route(graph.from_arcs(arcs), "S", "T")
    row = repr(compare([route], [breadth_first, uniform_cost]).table("cost")).splitlines()[1]
    assert row.replace("(1 not cheapest)", "").split() == shown
