"""Lessons 11 and 12: their code on other inputs, and their checks on right and wrong answers."""

import ast
import random
from itertools import dropwhile, pairwise, product
from math import inf

import nbformat
import networkx as nx
import numpy as np
import pytest
from lessons import NOTEBOOKS, run_lesson

from heuristics import Problem, astar, record, uniform_cost
from heuristics.domains import graph, grid, subgoals
from heuristics.exercises import check

pytestmark = pytest.mark.slow


def definitions(number):
    """A lesson's imports, functions and classes, without running its experiments."""
    [path] = NOTEBOOKS.glob(f"{number}_*.ipynb")
    code = "\n".join(c.source for c in nbformat.read(path, 4).cells if c.cell_type == "code")
    kinds = ast.Import, ast.ImportFrom, ast.FunctionDef, ast.ClassDef
    kept = [node for node in ast.parse(code).body if isinstance(node, kinds)]
    exec(compile(ast.Module(kept, []), path.name, "exec"), names := {})
    return names


def test_lesson_11_runs_on_another_hike_and_a_map_with_no_route():
    changes = {
        "(12, 8), (72, 62)": "(40, 70), (30, 60)",
        "range(25)": "range(1)",
        "range(15)": "range(1)",
        'level = grid.Grid("""': 'level = grid.Grid("...#./.#.#./...#.")\n("""',
    }
    names = run_lesson(11, changes, until="router.corners")
    assert names["corners"] == {(0, 0), (0, 2), (2, 0), (2, 2)} and not names["by_corners"]


def test_lesson_12_runs_on_a_map_with_no_route():
    changes = {
        "seed=16": "seed=1",
        "14 13 15 7 / 11 12 9 5 / 6 0 2 1 / 4 8 10 3": "1 0 2 3 4 5 6 7 8 9 10 11 12 13 14 15",
        "14 1 9 6 / 4 8 12 5 / 7 2 3 0 / 10 11 13 15": "1 0 2 3 4 5 6 7 8 9 10 11 12 13 14 15",
        "<= 45 <=": "<= 1 <=",
        "puzzles = tiles.random_puzzles(40,": "puzzles = tiles.random_puzzles(2,",
    }
    names = run_lesson(12, changes, until="for problem in diamond")
    assert not uniform_cost(names["trip"])
    played = record(names["anytime_a_star"], names["fork"], names["h_fork"], 2)
    assert [event.g for event in played.events if event.kind == "goal"] == [11, 9]


def test_the_lessons_corners_and_links_are_the_routers_on_any_map():
    lesson = definitions(11)
    for seed in range(20):
        level = grid.random_map(6, 8, walls=0.05 + seed / 50, seed=seed)
        free, router = set(map(tuple, np.argwhere(level.free).tolist())), subgoals.Router(level)
        corners = {cell for cell in free if lesson["is_corner"](cell, free)}
        assert corners == set(router.corners)
        assert all(lesson["find_links"](c, corners, free) == router.links(c) for c in free)


def test_the_lessons_searches_keep_their_promises_on_random_graphs():
    lesson, rng = definitions(12), random.Random(12)
    for seed in range(300):
        G = nx.gnp_random_graph(9, 0.3, seed=seed, directed=True)
        nx.set_edge_attributes(G, {edge: rng.randrange(9) for edge in G.edges}, "weight")
        route = graph.route(G, 0, rng.randrange(9))
        true = nx.shortest_path_length(G, target=route.goal, weight="weight")
        h = {node: rng.randint(0, true.get(node, 30)) for node in G}.get  # seldom consistent
        both, weighted = lesson["both_ends"](route), lesson["weighted_a_star"](route, h, 2)
        answers = list(lesson["anytime_a_star"](route, h, 3))
        if 0 not in true:
            assert (both, weighted, answers) == (None, None, [])
            continue
        paths = [both, answers[-1][0], weighted]
        assert {(path[0], path[-1]) for path in paths} == {(0, route.goal)}
        costs = [sum(G.edges[arc]["weight"] for arc in pairwise(path)) for path in paths]
        assert costs[0] == costs[1] == true[0] and costs[2] <= 2 * true[0]
        assert all(lower <= true[0] for _, lower in answers)


def by_corners(router, start, goal, direct=lambda box: False):
    """The lesson's search, with an arc from start to goal if `direct` likes their rectangle."""
    last = router.links(goal)
    (top, bottom), (left, right) = map(sorted, zip(start, goal, strict=True))
    if direct(router.grid.free[top : bottom + 1, left : right + 1]):
        last[start] = bottom - top + right - left

    def successors(cell):
        return [*router.links(cell).items(), *([(goal, last[cell])] if cell in last else [])]

    return uniform_cost(Problem(start, lambda cell: cell == goal, successors))


def with_networkx(router, start, goal):
    """It makes its own links, between any two of the corners and the ends."""
    G, free = nx.Graph(), router.grid.free
    for a, b in product([start, goal, *router.corners], repeat=2):
        (top, bottom), (left, right) = sorted([a[0], b[0]]), sorted([a[1], b[1]])
        if free[top : bottom + 1, left : right + 1].all():
            G.add_edge(a, b, weight=float(bottom - top + right - left))
    return nx.single_source_dijkstra_path_length(G, start).get(goal)


def first_good(answers, good):
    return next(filter(good, answers), None)


def peeking(answers, slack):
    for answer, _ in pairwise(answers):
        if answer.cost <= slack * answer.lower_bound:
            return answer


RIGHT = {
    "11.1": [[6, 4, 2], "6, 4, 2.0", {"s": 6, "b": 2, "a": 4}],
    "11.2": [
        [(0, 37), (19, 1), (23, 39)],
        "(23,39) (0,37) (19,1)",
        np.array([[0.0, 37], [19, 1], [23, 39]]),
    ],
    "11.3": [
        lambda r, s, t: by_corners(r, s, t, np.all).cost,
        lambda r, s, t: by_corners(r, s, t, np.all),  # the whole Result
        with_networkx,
    ],
    "12.1": ["S B T", "s -> b -> t", ["S", "B", "T"]],
    "12.3": [1.5, "1.5", np.float32(1.5)],
    "12.4": [
        lambda answers, slack: first_good(answers, lambda a: a.cost <= slack * a.lower_bound),
        lambda answers, slack: next(a for a in answers if a.cost / a.lower_bound <= slack),
        lambda answers, slack: next(dropwhile(lambda a: a.cost / slack > a.lower_bound, answers)),
    ],
}
WRONG = [
    ("11.1", [6, 4, 1], "too low"),
    ("11.1", [7, 5, 2], "more than either"),
    ("11.1", [9, 7, 4], "overestimates"),
    ("11.2", [(12, 11), (12, 20), (12, 30)], "target"),
    ("11.2", [(0, 37)] * 3, "target"),
    ("11.2", [(37, 0), (1, 19), (39, 23)], "outside"),
    ("11.3", by_corners, "shortest route costs"),
    ("11.3", lambda r, s, t: by_corners(r, s, t, lambda b: 1 in b.shape and b.all()), "costs"),
    ("11.3", lambda r, s, t: by_corners(r, s, t, lambda box: True), "it gives"),
    ("11.3", lambda r, s, t: r.solve(s, t).cost, "calls solve"),
    ("11.3", lambda r, s, t: subgoals.shortest_route(r.grid, s, t), "calls shortest_route"),
    ("11.3", lambda r, s, t: astar(r.grid.route(s, t), lambda cell: 0), "never uses"),
    ("12.1", "S B A C T", "At step 3"),
    ("12.1", "S A C T", "At step 2"),
    ("12.1", "S B", "Right so far"),
    ("12.3", 25 / 24, "too much work"),
    ("12.3", 2, "too long"),
    ("12.3", inf, "one number"),
    ("12.4", lambda answers, slack: next(answers), "might be as low"),
    ("12.4", lambda answers, slack: list(answers)[-1], "earlier answer"),
    (
        "12.4",
        lambda answers, slack: first_good(list(answers), lambda a: a.cost <= slack * a.lower_bound),
        "only after",
    ),
    ("12.4", lambda answers, s: first_good(answers, lambda a: a.cost < s * a.lower_bound), "None"),
    ("12.4", peeking, "you return"),
]


@pytest.mark.parametrize("exercise", RIGHT)
def test_right_answers_pass_in_any_style(exercise):
    for answer in RIGHT[exercise]:
        assert check(exercise, answer)


@pytest.mark.parametrize(("exercise", "answer", "reason"), WRONG)
def test_a_tempting_wrong_answer_is_refused_for_its_own_reason(exercise, answer, reason):
    verdict = check(exercise, answer)
    assert verdict.outcome == "not yet" and reason in verdict.reason
