"""Every search against networkx and brute force."""

import csv
import random
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise
from math import inf

import networkx as nx
import pytest
from random_graphs import cases

from heuristics import (
    Problem,
    anytime_astar,
    astar,
    bidirectional,
    breadth_first,
    distances,
    greedy,
    ida_star,
    iterative_deepening,
    uniform_cost,
    weighted_astar,
    zero,
)
from heuristics.domains import graph, grid, tiles
from heuristics.search import ties

CASES = list(cases(1200))
FLOAT_CASES = list(cases(400, costs=(0, 0.1, 0.2, 0.3, 0.7)))


def backwards_heuristic(case):
    reached = nx.single_source_dijkstra_path_length(case.G, case.route.start)
    return {n: reached.get(n, inf) if i % 2 else 0 for i, n in enumerate(case.G)}.get


OPTIMAL = {
    "uniform_cost": lambda c, **o: uniform_cost(c.route, **o),
    "astar": lambda c, **o: astar(c.route, c.h, **o),
    "astar, newest first": lambda c, **o: astar(c.route, c.h, ties=ties.newest, **o),
    "astar, higher h first": lambda c, **o: astar(c.route, c.h, ties=ties.higher_h, **o),
    "weight 1": lambda c, **o: weighted_astar(c.route, c.h, 1, **o),
    "ida_star": lambda c, **o: ida_star(c.route, c.h, **o),
    "anytime": lambda c, **o: list(anytime_astar(c.route, c.h, 5, **o))[-1],
    "bidirectional": lambda c, **o: bidirectional(c.route, **o),
    "bidirectional A*": lambda c, **o: bidirectional(c.route, c.h, backwards_heuristic(c), **o),
}
FEWEST_STEPS = {
    "breadth_first": lambda c, **o: breadth_first(c.route, **o),
    "iterative_deepening": lambda c, **o: iterative_deepening(c.route, **o),
}
ALL = OPTIMAL | FEWEST_STEPS
ALL["greedy"] = lambda c, **o: greedy(c.route, c.h, **o)
ALL["weight 3"] = lambda c, **o: weighted_astar(c.route, c.h, 3, **o)


def test_the_cases_are_awkward_enough():
    assert sum(astar(case.route, case.h).stats.reopened > 0 for case in CASES) >= 5
    assert sum(case.optimum is None for case in CASES) > 100


@pytest.mark.parametrize("name", OPTIMAL)
def test_cost_matches_networkx(name):
    for case in CASES + FLOAT_CASES:
        result = OPTIMAL[name](case)
        if case.optimum is None:
            assert (result.status, result.cost, result.path) == ("no solution", None, [])
        else:
            assert result.cost == pytest.approx(case.optimum)
            assert case.cost_of(result.path) == pytest.approx(result.cost)
            assert len(set(result.path)) == len(result.path)


@pytest.mark.parametrize("name", ALL)
@pytest.mark.parametrize("budget", [0, 2, 5])
def test_a_path_is_found_exactly_when_one_fits_the_budget(name, budget):
    for case in CASES:
        result = ALL[name](case, max_cost=budget)
        fits = case.optimum is not None and case.optimum <= budget
        assert result.status == ("solved" if fits else "no solution")
        assert not fits or case.cost_of(result.path) <= result.cost <= budget


@pytest.mark.parametrize("name", FEWEST_STEPS)
@pytest.mark.parametrize("budget", [None, 4])
def test_fewest_steps_match_brute_force(name, budget):
    for case in CASES[:500]:
        paths = nx.all_simple_paths(nx.DiGraph(case.G), case.route.start, case.route.goal)
        lengths = [len(p) for p in paths if budget is None or case.cost_of(p) <= budget]
        result = FEWEST_STEPS[name](case, max_cost=budget)
        if case.route.start != case.route.goal:
            assert len(result.path) == min(lengths, default=0)
        if result.path and not case.G.is_multigraph():
            assert result.cost == case.cost_of(result.path)


@pytest.mark.parametrize("weight", [0, 0.5, 1.5, 4])
def test_weighted_astar_keeps_its_bound(weight):
    for case in CASES:
        if case.optimum is not None:
            limit = max(1, weight) * case.optimum
            assert weighted_astar(case.route, case.h, weight).cost <= limit
            consistent = {node: case.distance.get(node, inf) for node in case.G}.get
            result = weighted_astar(case.route, consistent, weight, reopen=False)
            assert result.cost <= limit and result.stats.reopened == 0


@pytest.mark.parametrize("limits", [{}, {"max_expansions": 2}, {"max_states": 3}])
def test_anytime_answers_and_bounds_close_in_on_the_optimum(limits):
    for case in CASES:
        answers = list(anytime_astar(case.route, case.h, 9, **limits))
        optimum = inf if case.optimum is None else case.optimum
        assert all(answer.lower_bound <= optimum for answer in answers)
        for before, after in pairwise(answers):
            assert after.cost <= before.cost and after.lower_bound >= before.lower_bound
        assert limits or answers[-1].lower_bound == optimum


def test_anytime_improves_on_a_hard_board_and_keeps_its_answer_at_a_limit():
    puzzle = tiles.SlidingPuzzle("867254301")
    first, *_, last = anytime_astar(puzzle, tiles.manhattan(puzzle), 5, max_expansions=3000)
    assert first.cost > last.cost >= 31 > last.lower_bound
    assert first.stats.expanded < last.stats.expanded == 3000
    assert last.status == "solved" and "max_expansions" in last.reason


def test_distances_match_networkx():
    for case in CASES:
        assert distances(case.route.goal, case.route.predecessors) == case.distance


@pytest.mark.parametrize("name", ALL)
def test_max_expansions_is_exact(name):
    for case in CASES[:200]:
        needed = ALL[name](case).stats.expanded
        assert not ALL[name](case, max_expansions=needed).reason
        if needed:
            cut = ALL[name](case, max_expansions=needed - 1)
            assert cut.stats.expanded == needed - 1 and "max_expansions" in cut.reason


@pytest.mark.parametrize("search", [breadth_first, uniform_cost, iterative_deepening])
@pytest.mark.parametrize(
    "room, status", [(0, "limit reached"), (5, "limit reached"), (6, "solved")]
)
def test_max_states_is_exact(search, room, status):
    line = Problem(0, lambda n: n == 5, lambda n: [(n + 1, 1)])
    assert search(line, max_states=room).status == status


def test_statistics_agree_with_the_calls_and_the_events():
    for case in CASES:
        asked, events = [], []

        def successors(state, case=case, asked=asked):
            asked.append(case.route.successors(state))
            return asked[-1]

        problem = Problem(case.route.start, case.route.is_goal, successors)
        stats = astar(problem, case.h, observer=events.append).stats
        assert (stats.expanded, stats.generated) == (len(asked), sum(map(len, asked)))
        assert stats.reopened == sum(event.kind == "reopen" for event in events)
        waiting, peak = {}, 0
        for event in events:
            if event.kind in ("push", "improve", "reopen"):
                assert (event.state in waiting) == (event.kind == "improve")
                waiting[event.state] = (event.f, event.tie)
            elif event.kind != "prune":
                assert min(waiting.values()) == waiting.pop(event.state)
            peak = max(peak, len(waiting))
        assert stats.peak_frontier == peak


def test_passes_add_up_and_their_bounds_rise():
    for case in CASES:
        stats = ida_star(case.route, case.h).stats
        assert sum(row.expanded for row in stats.passes) == stats.expanded
        assert sum(row.generated for row in stats.passes) == stats.generated
        assert all(a.bound < b.bound for a, b in pairwise(stats.passes))


def test_ida_star_has_no_recursion_limit():
    line = Problem(0, lambda n: n == 50_000, lambda n: [(n + 1, 1)])
    assert ida_star(line, lambda n: 50_000 - n).cost == 50_000


def test_ida_star_tests_the_bound_before_the_goal():
    route = graph.route(graph.from_arcs("SA1 AT1 ST1"), "S", "T")
    assert ida_star(route, lambda n: int(n == "S")).cost == 1


@pytest.mark.parametrize("search", [astar, ida_star])
def test_none_may_be_a_state(search):
    problem = Problem(None, lambda s: s == 2, {None: [(1, 1)], 1: [(None, 1), (2, 1)]}.get)
    assert search(problem, zero).path == [None, 1, 2]


def korf(board):
    puzzle = tiles.SlidingPuzzle(board, goal=range(16))
    result = ida_star(puzzle, tiles.manhattan(puzzle), cycles="parent")
    return result.cost, result.stats.generated + 1


def test_korfs_board_12():
    # R. Korf, Artificial Intelligence 27, 1985.
    assert korf("14 1 9 6 4 8 12 5 7 2 3 0 10 11 13 15") == (45, 546_344)


@pytest.mark.parametrize("number", [55, 79])
def test_korfs_node_counts(data, number):
    rows = list(csv.reader((data / "korf100.tsv").read_text().splitlines(), delimiter="\t"))
    *board, length, _, nodes = rows[number][1:]
    assert korf(" ".join(board)) == (int(length), int(nodes))


@pytest.mark.parametrize("price", [0.1, 1e-15, 1e9 / 7])
def test_rounding_noise_changes_no_count(price):
    for seed in range(10):
        whole = grid.random_map(30, 30, walls=0.15, seed=seed)
        exact, noisy = (g.route((0, 0), (29, 29)) for g in (whole, grid.Grid(whole.costs * price)))
        assert (
            astar(noisy, grid.manhattan(noisy)).stats == astar(exact, grid.manhattan(exact)).stats
        )


def test_diagonal_ties_survive_rounding():
    route = grid.random_map(200, 300, walls=0, diagonal=True).route((0, 0), (199, 299))
    stats = astar(route, grid.octile(route)).stats
    assert (stats.expanded, stats.reopened) == (299, 0)


@pytest.mark.parametrize("search", [astar, ida_star])
@pytest.mark.parametrize(
    "unit", [10**30, 10**400, Fraction(10**30, 7), Decimal("1e20")], ids=lambda unit: str(unit)[-9:]
)
def test_integers_and_fractions_are_exact(search, unit):
    arcs = {"S": [("T", 2 * unit + 1), ("A", unit)], "A": [("T", unit)]}
    assert search(Problem("S", lambda s: s == "T", arcs.get), zero).cost == 2 * unit


@pytest.mark.parametrize("search", [breadth_first, uniform_cost, iterative_deepening])
def test_noise_does_not_break_a_budget(search):
    line = Problem(0, lambda n: n == 30, lambda n: [(n + 1, 0.1)])
    assert search(line, max_cost=3).status == "solved"


def test_greedy_expands_no_state_twice():
    walled = grid.random_map(60, 60, walls=0.2, seed=1).free.copy()
    walled[-2] = False
    route = grid.Grid(walled).route((0, 0), (59, 59))
    assert (
        greedy(route, grid.manhattan(route)).stats.expanded == breadth_first(route).stats.expanded
    )


def test_greedy_reopens_to_get_under_a_budget():
    route = graph.route(graph.from_arcs("SB3 SA1 AB1 BT2"), "S", "T")
    h = {"S": 0, "A": 1, "B": 0, "T": 0}.get
    assert (greedy(route, h).cost, greedy(route, h, max_cost=4).cost) == (5, 4)


@pytest.mark.parametrize("name", ALL)
def test_an_arc_of_infinite_cost_is_closed(name):
    route = graph.route(nx.DiGraph([("S", "T", {"weight": inf})]), "S", "T")
    case = CASES[0]._replace(G=nx.empty_graph("ST"), route=route, h=zero)
    assert ALL[name](case).status == "no solution"


def test_rounding_noise_reopens_nothing_and_adds_no_pass():
    route = graph.route(graph.from_arcs("SA0.1 AC0.2 SB0.15 BC0.15 CT1"), "S", "T")
    assert 0.15 + 0.15 < 0.1 + 0.2
    assert astar(route, lambda node: 1 if node == "B" else 0).stats.reopened == 0
    line = graph.route(graph.from_arcs("SA0.1 AT0.2"), "S", "T")
    assert len(ida_star(line, {"S": 0.3, "A": 0.2, "T": 0}.get).stats.passes) == 1


def test_the_order_survives_the_dropping_of_stale_nodes():
    rng, events = random.Random(0), []
    G = nx.complete_graph(260, nx.DiGraph)
    for u, v, edge in G.edges(data=True):
        edge["weight"] = (v - u) ** 2 * 100 + rng.randrange(100)
    G.add_weighted_edges_from((0, -n, rng.randrange(40_000)) for n in range(1, 2000))
    G.add_node("nowhere")
    uniform_cost(graph.route(G, 0, "nowhere"), observer=events.append, max_states=10**4)
    assert sum(event.kind == "improve" for event in events) > 20_000
    expanded = [event.g for event in events if event.kind == "expand"]
    assert expanded == sorted(nx.single_source_dijkstra_path_length(G, 0).values())


def test_the_start_has_no_parent_to_avoid():
    problem = Problem(0, lambda state: state is None, lambda state: [(None, 1)])
    assert ida_star(problem, zero, cycles="parent").path == [0, None]


def test_the_peak_counts_every_node_that_waits():
    route = graph.route(graph.from_arcs("SA1 SB5 SC5 AB1 AC1 BT9"), "S", "T")
    assert bidirectional(route).stats.peak_frontier == 3 + 1
    assert breadth_first(route).stats.peak_frontier == 3
    assert breadth_first(route, max_cost=99).stats.peak_frontier == 4  # B and C wait twice
