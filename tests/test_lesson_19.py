"""The searches that lesson 19 writes, against brute force, and the checks of its exercises."""

import random
import re
from itertools import pairwise
from math import inf
from types import FunctionType

import nbformat
import networkx as nx
import pytest
from lessons import NOTEBOOKS, run_lesson

from heuristics import Problem, record, uniform_cost, zero
from heuristics.domains import examples, graph
from heuristics.exercises import check
from heuristics.views.diagrams.chapter19 import calls_of, draw_turns

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def lesson():
    """The lesson's variables, after a run from another city, with less of its slow work."""
    changes = {
        'romania("Arad")': 'romania("Timisoara")',
        "width = 2": "width = 3",
        "range(1000)": "range(5)",
        "(5, depth=20)": "(1, depth=4)",
        "(2, 4, 8, 12)": "(2, 4)",
    }
    return run_lesson(19, changes)


def random_case(seed):
    """A graph with loops, free and parallel arcs, up to two goals, and any admissible h."""
    rng = random.Random(seed)
    n = rng.randint(2, 9)
    G = nx.empty_graph(n, nx.MultiDiGraph)
    most = rng.choice([0, 1, 2, 5])
    for _ in range(rng.randint(n, 4 * n)):
        u, v = rng.choices(range(n), k=2)
        G.add_edge(u, v, weight=rng.randint(0, most) * (u - v) ** 2)
    goals = {n - 1, rng.choice([n - 1, n - 1, rng.randrange(n)])}
    true = nx.multi_source_dijkstra_path_length(G.reverse(), goals)
    h = {v: rng.randint(0, true[v]) if v in true else rng.choice([0, 5, inf]) for v in G}
    arcs = {u: [(v, cost) for _, v, cost in G.edges(u, data="weight")] for u in G}
    return Problem(0, goals.__contains__, arcs.get), h.get


def cost(problem, path):
    if path is None:
        return inf
    assert path[0] == problem.start and problem.is_goal(path[-1])
    return sum(min(c for n, c in problem.successors(u) if n == v) for u, v in pairwise(path))


def cheapest_within(problem, state, size):
    if problem.is_goal(state):
        return 0
    steps = problem.successors(state) if size > 1 else []
    return min((c + cheapest_within(problem, n, size - 1) for n, c in steps), default=inf)


def test_sma_star_finds_the_cheapest_path_that_fits(lesson):
    helped = 0
    for seed in range(3000):
        problem, h = random_case(seed)
        costs = []
        for size in range(1, 7):
            path = lesson["sma_star"](problem, h, size)
            costs.append(cost(problem, path))
            assert costs[-1] == cheapest_within(problem, 0, size) and len(path or []) <= size, seed
        helped += len(set(costs) - {inf}) > 1
    assert helped > 200  # memory often decides the answer


def test_sma_star_holds_no_more_than_its_size(lesson):
    route, h = examples.romania("Lugoj")
    for size in range(3, 9):
        calls = calls_of(lesson["expand"], lambda size=size: lesson["sma_star"](route, h, size))
        assert max(len(tree) for _, _, tree, *_ in calls) == size


def test_sma_star_needs_its_rule_for_ties(lesson):
    route = graph.route(graph.from_arcs("SA1 SB1 AT1 BT1"), "S", "T")
    newest = lesson["sma_star"]
    oldest = FunctionType(newest.__code__, {**newest.__globals__, "reversed": iter})
    assert record(newest, route, zero, 3).result.cost == 2
    assert record(oldest, route, zero, 3, max_expansions=100).result.status == "limit reached"


def test_rbfs_is_optimal(lesson):
    for seed in range(3000):
        problem, h = random_case(seed)
        best = uniform_cost(problem)
        assert cost(problem, lesson["rbfs"](problem, h)) == (best.cost if best else inf), seed


def test_rbfs_gives_the_figure_in_russell_and_norvig(lesson):
    route, h = examples.romania()
    calls = calls_of(lesson["descend"], lambda: lesson["rbfs"](route, h))
    assert [(path[-1], f, limit) for *_, path, _, f, limit, _ in calls][:6] == [
        ("Arad", 366, inf),
        ("Sibiu", 393, 447),
        ("Rimnicu", 413, 415),
        ("Fagaras", 415, 417),
        ("Rimnicu", 417, 447),
        ("Pitesti", 417, 447),
    ]
    assert [value for *_, (found, value) in calls if not found] == [417, 450]
    last = repr(draw_turns(route, h, calls)).splitlines()[-1]
    assert all(label in last for label in ("Fagaras 450", "Craiova 615", "Bucharest 418"))


def test_the_players_claim_nothing_of_the_searches_that_forget(lesson):
    arad, oradea = examples.romania(), examples.romania("Oradea")
    for name, *arguments in ("beam", *arad, 2), ("rbfs", *arad), ("sma_star", *oradea, 4):
        recording = record(lesson[name], *arguments)
        assert recording.result.order in ("", "depth")
        assert not any(event.kind in ("bound", "cut") for event in recording.events)
        assert name == "beam" or all(event.f is None for event in recording.events)


def test_the_table_says_no_just_where_a_counterexample_runs(lesson):
    cells = nbformat.read(NOTEBOOKS / "19_the_rest_of_the_family.ipynb", 4).cells
    prose = "\n".join(cell.source for cell in cells).replace("\\*", "*")
    table = re.findall(r"^\| (.+?)(?:, \w+ \$.+?)? \| (yes|no) \| (yes|no) \|", prose, re.M)
    assert len(table) == 12
    for name, complete, optimal in table:
        runs = [run for label, run in lesson["family"].items() if label.startswith(name)]
        assert runs and (complete == "yes") == all(run(lesson["endless"]) for run in runs)
        assert (optimal == "yes") == all(run(lesson["shortcut"]).result.cost == 2 for run in runs)


def test_the_first_exercise_agrees_with_the_lesson(lesson):
    calls = calls_of(lesson["descend"], lambda: lesson["rbfs"](lesson["route"], lesson["estimate"]))
    assert check("19.1", [value for *_, (found, value) in calls if not found])


def test_the_third_exercise_agrees_with_the_lesson(lesson):
    arcs = "SA1 AB1 BC1 ST10 AT7 BT4 CT1"
    route = graph.route(graph.from_arcs(arcs), "S", "T")
    costs = [cost(route, lesson["sma_star"](route, lambda _: 0, size)) for size in range(2, 6)]
    assert re.findall(r"\d+", check("19.3", arcs).reason) == list(map(str, costs))


RIGHT = {
    "19.1": ["6, 8, 9, 9", (6.0, 8, 9, 9), "6 -> 8 -> 9 -> 9"],
    "19.2": ["sa1, ab1, sb1, bc1, ct1", ["SX5", "XY0", "SY9", "YZ1", "ZT2"], "SA1 AB1 BC1 CT1 SB1"],
    "19.3": [
        "st9 sa0 at8 ab0 bt7 bc0 ct6",
        ["SA1", "AB1", "BC1", "ST10", "AT7", "BT4", "CT1"],
        "ST9 SA4 AT4 SB2 BC2 CT2.5 SD1 DE1 EF1 FT1",
    ],
}
WRONG = {
    "19.1": [[6, 8, 9], [4, 5, 6, 8], [6, 8, 9, 9, 8], "many"],
    "19.2": ["SB1 SA1 AB1 BC1 CT1", "SA1 AB1 BC1 CT1", "SA1 AB1 SB1 BT1", "SA1", 3],
    "19.3": ["SA1 AB1 BC1 ST4 AT3 BT2 CT1", "SA1 AB1 BC1 AT7 BT4 CT1", "ST9 SA1 AT1", ""],
}


@pytest.mark.parametrize("exercise", RIGHT)
def test_checks(exercise):
    for answer in RIGHT[exercise]:
        assert check(exercise, answer), answer
    for answer in WRONG[exercise]:
        assert check(exercise, answer).outcome == "not yet", answer
