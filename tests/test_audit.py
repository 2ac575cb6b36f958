import random
from dataclasses import dataclass
from itertools import repeat
from math import inf

import networkx as nx
import pytest
from random_graphs import cases

from heuristics import Problem, audit, zero
from heuristics.domains import graph, tiles


def test_verdicts_and_counterexamples_match_networkx():
    rng, verdicts = random.Random(0), set()
    for case in cases(800):
        reachable = nx.descendants(case.G, case.route.start) | {case.route.start}
        true = {node: case.distance.get(node, inf) for node in case.G if node in reachable}
        h = {node: case.h(node) + (rng.random() < 0.1) for node in true}
        over = [node for node in true if h[node] > true[node]]
        arcs = nx.MultiDiGraph(case.G).edges(true, data="weight")
        drops = [(u, v) for u, v, cost in arcs if h[u] > cost + h[v]]

        report = audit(case.route, h.get)
        assert (report.states, report.distance) == (len(true), true)
        assert (report.overestimates, report.inconsistent_arcs) == (len(over), len(drops))
        assert report.admissible is (not over)
        assert report.consistent is (not drops and not h.get(case.route.goal))
        example = report.counterexample
        if over:
            assert example.state in over and example.distance == min(map(true.get, over))
            assert nx.path_weight(case.G, example.path, "weight") == example.distance
            assert (example.path[0], example.path[-1]) == (example.state, case.route.goal)
        elif drops:
            assert (example.state, example.child) in drops
        else:
            assert example is None
        verdicts.add((report.admissible, report.consistent))
    assert len(verdicts) == 3


def test_several_goals():
    ring = Problem(0, lambda n: n in (3, 7), lambda n: [((n + 1) % 10, 1)])
    assert list(audit(ring, zero).distance.values()) == [3, 2, 1, 0, 3, 2, 1, 0, 5, 4]


def test_a_space_too_large_is_never_proved_but_can_be_refuted():
    [puzzle] = tiles.random_puzzles(1, shape=(4, 4))
    manhattan = tiles.manhattan(puzzle)
    report = audit(puzzle, manhattan, max_states=2000)
    assert (report.admissible, report.consistent, report.states) == (None, None, 2000)
    assert "proved" not in repr(report) and "2,000" in repr(report)
    assert audit(puzzle, lambda board: 2 * manhattan(board), max_states=2000).admissible is False


def test_a_space_that_just_fits_is_proved():
    puzzle = tiles.SlidingPuzzle("123/450")
    assert audit(puzzle, zero, max_states=360).admissible is True
    assert audit(puzzle, zero, max_states=359).admissible is None


def test_a_changed_problem_is_audited_afresh():
    arcs = {"S": [("T", 5)], "T": []}
    problem, h = Problem("S", lambda s: s == "T", arcs.get), {"S": 5, "T": 0}.get
    assert audit(problem, h).admissible
    arcs["S"] = [("T", 4)]
    assert audit(problem, h).admissible is False


def test_a_puzzle_with_other_rules_does_not_borrow_the_plain_ones_distances():
    class HalfPrice(tiles.SlidingPuzzle):
        def successors(self, board):
            return [(child, 0.5) for child, _ in super().successors(board)]

    plain = tiles.SlidingPuzzle("123/450")
    assert audit(plain, tiles.manhattan(plain)).admissible
    assert audit(HalfPrice("123/450"), tiles.manhattan(plain)).admissible is False


def test_an_audit_that_meets_no_goal_says_so():
    line = Problem(0, lambda n: n == 5000, lambda n: [(n + 1, 1)])
    report = audit(line, lambda n: 10**7, max_states=1000)
    assert (report.admissible, report.goals) == (None, 0)
    assert "no estimate was checked" in repr(report)
    cut_off = graph.route(graph.from_arcs("SA1 TA1"), "S", "T")
    assert "no goal can be reached" in repr(audit(cut_off, lambda node: 99))


@pytest.mark.parametrize("frozen, walks", [(True, 1), (False, 2)])
def test_a_problem_that_is_its_own_space_is_walked_once_if_it_can_be_remembered(frozen, walks):
    expanded = []

    @dataclass(frozen=frozen)
    class Ring:
        start: int = 0
        space = property(lambda self: self)

        def is_goal(self, n):
            return n == 3

        def successors(self, n):
            expanded.append(n)
            return [((n + 1) % 5, 1)]

    assert audit(Ring(), zero).admissible and not audit(Ring(), lambda n: 1).admissible
    assert len(expanded) == 5 * walks


@pytest.mark.parametrize("max_states", [None, 0, "9"])
def test_a_bad_limit_is_refused(max_states):
    with pytest.raises(ValueError, match="max_states"):
        audit(tiles.SlidingPuzzle("1230"), zero, max_states=max_states)


def test_the_fault_nearest_to_a_goal_is_shown_and_the_worst_is_measured():
    route = graph.route(graph.from_arcs("SA1 AB1 BC1 CT9"), "S", "T")
    example = audit(route, {"S": 5, "A": 0, "B": 5, "C": 0, "T": 0}.get).counterexample
    assert (example.state, example.child) == ("B", "C")
    report = audit(route, {"S": 19, "A": 0, "B": 0, "C": 10, "T": 0}.get)
    assert (report.counterexample.state, report.worst_excess) == ("C", 7)
    assert "by up to 7." in repr(report)


def test_too_many_arcs_stop_the_walk():
    crowded = Problem(0, lambda n: n == 0, lambda n: repeat((0, 1), 1_000_001))
    assert audit(crowded, zero, max_states=10).admissible is None
