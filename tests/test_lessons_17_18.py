"""Lessons 17 and 18: their code against independent answers, on other inputs, and their checks."""

import random
from itertools import pairwise, permutations
from math import inf

import networkx as nx
import numpy as np
import pytest
from lessons import run_lesson

from heuristics import astar, distances
from heuristics.domains import graph, tiles
from heuristics.exercises import check

pytestmark = pytest.mark.slow

OTHER_TOWN = r'Grid("S..G.....G/.#3#..#.../.....G.9../G.#.......")'


@pytest.fixture(scope="module")
def lesson_17():
    changes = {"Grid(TOWN)": OTHER_TOWN, "U F' U F R F U F' R F2 R F2 R2 U": "r, u2 f’ r"}
    return run_lesson(17, changes)


def test_the_walk_in_another_town_is_the_best_of_all_orders(lesson_17):
    town = lesson_17["town"]
    d = {cell: distances(cell, town.successors) for cell in [*town.starts, *town.goals]}
    orders = ([town.starts[0], *order] for order in permutations(town.goals))
    assert lesson_17["best"].cost == min(sum(d[a][b] for a, b in pairwise(o)) for o in orders)
    complete = nx.Graph((a, b, {"weight": d[a][b]}) for a, b in permutations(town.goals, 2))
    links = lesson_17["tree"](tuple(town.goals))
    assert sum(length for *_, length in links) == nx.minimum_spanning_tree(complete).size("weight")
    assert lesson_17["solution"].moves == ["R'", "F", "U2", "R'"]


def test_a_shop_behind_a_wall_stops_the_lesson_with_a_sentence():
    with pytest.raises(AssertionError, match="cannot be reached"):
        run_lesson(17, {"Grid(TOWN)": 'Grid("S.G#G")'})


def test_the_cube_has_the_published_depths_and_is_solved_optimally_at_each(lesson_17):
    turns, solved = lesson_17["turns"], lesson_17["SOLVED"]

    def move_table(paint):
        number = {cube: i for i, cube in enumerate(distances(paint, turns))}
        return np.array([[number[child] for child, _ in turns(cube)] for cube in number]).T

    # A cube is its pieces' places and their twists. Search all the pairs, breadth first.
    places = move_table(lesson_17["PAINTS"]["pieces"])
    twists = move_table("WWWW" + "." * 16 + "WWWW")
    depth = np.full((places.shape[1], twists.shape[1]), -1, dtype=np.int8)
    depth[0, 0] = 0
    for moves in range(11):
        layer = depth == moves
        for place, twist in zip(places, twists, strict=True):
            depth[layer[place][:, twist] & (depth < 0)] = moves + 1
    assert np.bincount(depth.ravel()).tolist() == lesson_17["PUBLISHED"]

    for moves in range(12):
        (p, t), way_home = np.argwhere(depth == moves)[-1], []
        while depth[p, t]:
            way_home.append(move := int(depth[places[:, p], twists[:, t]].argmin()))
            p, t = places[move, p], twists[move, t]
        cube = solved
        for move in way_home:  # this makes the inverse cube, which is just as far away
            cube = turns(cube)[move][0]
        assert astar(lesson_17["unscramble"](cube), lesson_17["both"]).cost == moves


def test_the_table_of_exercise_3_has_the_size_that_the_check_wants(lesson_17):
    assert check("17.3", len(distances("abc.efg..jkl" + "." * 12, lesson_17["turns"])))


@pytest.fixture(scope="module")
def lesson_18():
    # Fewer examples; and twelve test puzzles and a small audit, to be quick.
    changes = {"SOLVED_PUZZLES = 300": "SOLVED_PUZZLES = 60", "[:100]": "[:12]"}
    changes["audit(eight, learned)"] = "audit(eight, learned, max_states=2000)"
    return run_lesson(18, changes)


def test_focal_search_keeps_its_promise_whatever_the_guess(lesson_18):
    rng, too_long = random.Random(0), 0
    for seed in range(300):
        G = nx.gnp_random_graph(8, 0.4, seed, directed=True)
        nx.set_edge_attributes(G, {arc: rng.randrange(9) for arc in G.edges}, "weight")
        true = nx.shortest_path_length(G, target=7, weight="weight")
        h = {n: rng.randint(0, true.get(n, 50)) for n in G}  # admissible, seldom consistent
        guess, w = {n: rng.randint(-30, 30) for n in G}, rng.choice([1, 1.5, 3])
        path = lesson_18["focal_search"](graph.route(G, 0, 7), h.get, guess.get, w)
        cost = nx.path_weight(G, path, "weight") if path else inf
        assert true.get(0, inf) <= cost <= w * true.get(0, inf)
        too_long += cost > true.get(0, inf)
    assert too_long


@pytest.fixture(scope="module")
def fitted():
    """The lesson's own fits, with each one's least distance from a weight to a rounding tie."""
    keep = "margins.append(abs(100 * v % 1 - 0.5).min()); hundredths = "
    changes = {"hundredths = ": keep, "first_try = ": "margins = []; first_try = "}
    changes |= {'judge({"Manhattan": manhattan, "single': '({"single'}  # skip the tables
    changes |= {'judge({"Manhattan": manhattan, "2': '({"2', 'judge({"Manhattan +': '({"'}
    return run_lesson(18, changes, until="learned = learn(")


def test_no_weight_is_so_near_a_tie_that_machines_could_round_it_differently(fitted):
    assert len(fitted["margins"]) == 2 and min(fitted["margins"]) > 1e-6


def test_the_test_set_has_a_hundred_unseen_boards(fitted):
    assert len({puzzle.start for puzzle in fitted["tests"]} - set(fitted["examples"])) == 100


def test_the_figures_that_the_solutions_quote(fitted):
    learned, manhattan = fitted["learned"], fitted["manhattan"]
    runs = [
        fitted["run"](p, lambda b: min(learned(b), 1.5 * manhattan(b))) for p in fitted["tests"]
    ]
    assert fitted["score"](runs)[0] == 216
    assert round(min(ratios(learned, tiles.true_distances(fitted["eight"]))), 2) == 0.27


def ratios(h, distance):
    return [distance[state] / h(state) for state in distance if h(state)]


RIGHT = {
    "17.1": [(11, 13), "11, 13", [11.0, 13]],
    "17.3": [5670, "5670", 5670.0],
    "17.4": [lambda n: max(n, 4), lambda n: n if n > 4 else None, lambda n: " ....abc"[n]],
    "18.1": ["CAB", "c, a, b", ["C", "A", "B"]],
    "18.3": [
        lambda h, d: min(ratios(h, d)),
        lambda h, d: 1 / max(h(s) / d[s] for s in d if d[s]),
        lambda h, d: np.min(ratios(h, d)),
    ],
}
WRONG = {
    "17.1": [(8, 13), (11, 22), (13, 11), 11],
    "17.3": [210, 9072, 1890],
    "17.4": [lambda n: n, lambda n: min(n, 4), lambda n: n % 2, lambda n: [n], 3],
    "18.1": ["CCB", "CAD", "ABC", "CA"],
    "18.3": [
        lambda h, d: max(ratios(h, d)),
        lambda h, d: min(1, *ratios(h, d)),
        lambda h, d: min(d[s] / h(s) for s in d if d[s]),
        lambda h, d: None,
    ],
}


@pytest.mark.parametrize("exercise", RIGHT)
def test_checks_accept_right_answers_and_refuse_tempting_ones(exercise):
    assert all(check(exercise, answer) for answer in RIGHT[exercise])
    assert {check(exercise, answer).outcome for answer in WRONG[exercise]} == {"not yet"}
