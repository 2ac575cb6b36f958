"""What learners get wrong, and whether the message says what to change."""

from math import nan

import networkx as nx
import pytest

from heuristics import (
    Problem,
    astar,
    audit,
    bidirectional,
    breadth_first,
    compare,
    distances,
    greedy,
    ida_star,
    iterative_deepening,
    uniform_cost,
    weighted_astar,
    zero,
)
from heuristics.domains import graph, grid, tiles

INFORMED = [astar, greedy, ida_star, audit, lambda p, h: weighted_astar(p, h, 2)]
BLIND = [lambda p, h, s=s: s(p) for s in (breadth_first, uniform_cost, iterative_deepening)]
PUZZLE = tiles.SlidingPuzzle("123/405")


def never(state):
    return False


@pytest.mark.parametrize("search", INFORMED + BLIND)
@pytest.mark.parametrize(
    "problem, message",
    [
        (Problem([1], never, lambda s: []), r"\[1\] is not hashable.*tuple"),
        (Problem((1,), never, lambda s: [([2], 1)]), r"\[2\] is not hashable"),
        (Problem(0, never, lambda n: [n + 1]), r"gave 1, which is not a \(state, cost\) pair"),
        (Problem((0, 0), never, lambda s: [(s[0] + 1, s[1])]), r"not a \(state, cost\) pair"),
        (Problem((0, 0), never, lambda s: [(s[0], s[1] - 1)]), r"not a \(state, cost\) pair"),
        (Problem("ab", never, lambda s: [s[::-1]]), r"not a \(state, cost\) pair"),
        (Problem(0, never, lambda n: None), "returned None"),
        (Problem(0, never, lambda n: [(n + 1, 2 - n)]), "from 3 to 4 costs -1"),
        (Problem(0, never, lambda n: [(1, nan)]), "from 0 to 1 costs nan"),
        (Problem(0, never, lambda n: [(1, "2")]), r"costs '2'.*float\(\)"),
        (Problem(0, 5, lambda n: []), "is_goal must be a function"),
        (nx.path_graph(3), "is not a problem.*graph.route"),
    ],
)
def test_faulty_problems(search, problem, message):
    with pytest.raises(ValueError, match=message):
        search(problem, zero)


@pytest.mark.parametrize("search", INFORMED)
@pytest.mark.parametrize(
    "h, message",
    [
        (lambda board: None, "returned None.*`return` missing"),
        (lambda board: 0 if board == PUZZLE.start else None, "returned None"),
        (lambda board: -1, "returned -1"),
        (lambda board: 0 if board == PUZZLE.start else nan, "returned nan"),
        (tiles.manhattan, r"Pass tiles.manhattan\(problem\)"),
        (lambda puzzle: zero, "returned a function"),
        ({}, r"\.get"),
    ],
)
def test_faulty_heuristics(search, h, message):
    with pytest.raises(ValueError, match=message):
        search(PUZZLE, h)


def test_a_bug_in_the_learners_own_code_keeps_its_exception():
    with pytest.raises(KeyError, match="1"):
        uniform_cost(Problem(0, never, {0: [(1, 1)]}.__getitem__))


@pytest.mark.parametrize("search", INFORMED)
@pytest.mark.parametrize("child", [((0, 1), 4), ((0, 1), 4.5), (0, 1)])
def test_a_state_that_looks_like_a_step_is_not_blamed_for_another_error(search, child):
    start = ((0, 0), 5)
    moves = {start: [(child, 1)]}
    with pytest.raises(KeyError):  # from h
        search(Problem(start, child.__eq__, moves.__getitem__), {start: 0}.__getitem__)
    with pytest.raises(KeyError):
        search(Problem(start, never, lambda s: moves.get(s, [])), {start: 0}.__getitem__)


def test_nor_is_it_blamed_for_an_error_in_successors():
    with pytest.raises(KeyError):
        uniform_cost(Problem(((0, 0), 5), never, {((0, 0), 5): [(((0, 1), 4), 1)]}.__getitem__))
    with pytest.raises(ValueError, match="not a .state, cost. pair"):  # here the cost is missing
        uniform_cost(Problem(((0, 0), 5), never, lambda s: [((s[0][0], s[0][1] + 1), s[1] - 1)]))


@pytest.mark.parametrize("nodes", [3, 5000])
@pytest.mark.parametrize(
    "attributes, weight, message",
    [
        ({"weight": 2}, "wieght", r"has no 'wieght', only \['weight'\]"),
        ({"length": 2}, "weight", r"has no 'weight', only \['length'\]"),
        ({"weight": "2.5"}, "weight", "float"),
        ({"weight": -1}, "weight", "from 0 to 1 costs -1"),
    ],
)
def test_faulty_weights(nodes, attributes, weight, message):
    G = nx.Graph()
    nx.add_path(G, range(nodes), **attributes)
    with pytest.raises(ValueError, match=message):
        uniform_cost(graph.route(G, 0, 2, weight))
    assert uniform_cost(graph.route(G, 0, 2, None)).cost == 2


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: graph.route(graph.from_arcs("ST1 SA2 AT-5"), "S", "T"), "'A' to 'T' costs -5"),
        (lambda: graph.route(nx.path_graph("12"), 1, "2"), "source 1 is not a node.*string '1'"),
        (lambda: grid.Grid("../..").route((-1, 0), (0, 0)), r"start \(-1, 0\) is outside"),
        (lambda: grid.Grid("../.#").route((0, 0), (1, 1)), r"goal \(1, 1\) is in a wall"),
        (lambda: grid.Grid("../..."), "ragged: row 1"),
        (lambda: grid.Grid([[1, 1], [1]]), "ragged: row 1"),
        (lambda: grid.Grid([[0, 1], [0, 0]]), "ambiguous"),
        (lambda: grid.Grid([[0, 255], [0, 0]]), "ambiguous"),
        (lambda: grid.Grid([[1, nan]]), r"\(0, 1\) costs nan"),
        (lambda: grid.manhattan(grid.Grid("..", True).route((0, 0), (0, 1))), "octile"),
        (lambda: uniform_cost(PUZZLE, max_expansions=-1), "max_expansions"),
        (lambda: weighted_astar(PUZZLE, zero, nan), "weight"),
        (lambda: astar(PUZZLE, zero, ties="newest"), "ties"),
        (lambda: ida_star(PUZZLE, zero, cycles="none"), "cycles"),
        (lambda: bidirectional(Problem(0, never, lambda n: [])), "predecessors"),
        (
            lambda: bidirectional(Problem(0, bool, lambda n: [(2, 1), (3, 1)], 1, lambda n: None)),
            "predecessors.* returned None",
        ),
        (lambda: uniform_cost(Problem(0, never, lambda n, m: [])), "successors takes one state"),
        (lambda: uniform_cost(Problem(0, lambda n, m: True, list)), "is_goal takes one state"),
        (lambda: distances((0, 3), grid.Grid(".../...").successors), "outside the grid"),
        (lambda: distances((-1, 0), grid.Grid(".../...").predecessors), "outside the grid"),
        (lambda: distances("X", graph.Network(nx.path_graph(2)).successors), "not a node"),
        (lambda: grid.Grid([list(". #"), list(". .")]), "blank"),
        (lambda: compare([PUZZLE], {"mine": lambda p: 3}), "'mine' gave no path. It returned 3"),
    ],
)
def test_bad_arguments(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_bidirectional_notices_a_second_goal_and_predecessors_that_do_not_match():
    def climb(n):
        return [(n - 1, 1), (n + 1, 5)]

    with pytest.raises(ValueError, match="must describe the same moves"):
        bidirectional(Problem(0, lambda n: n == 6, climb, 6, predecessors=climb))
    with pytest.raises(ValueError, match="-1 is a goal too"):
        bidirectional(
            Problem(0, lambda n: n in (-1, 6), climb, 6, lambda n: [(n + 1, 1), (n - 1, 5)])
        )
