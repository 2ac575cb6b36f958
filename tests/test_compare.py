import itertools
from functools import partial

import pytest

import heuristics
from heuristics import (
    Problem,
    Result,
    Table,
    anytime_astar,
    astar,
    breadth_first,
    compare,
    effective_branching_factor,
    uniform_cost,
    zero,
)
from heuristics.domains import graph, tiles


@pytest.mark.parametrize("b, depth", [(1, 7), (1.5, 20), (3, 1), (1.001, 5000)])
def test_the_branching_factor_of_a_uniform_tree(b, depth):
    nodes = sum(b**level for level in range(1, depth + 1))
    assert effective_branching_factor(nodes, depth) == pytest.approx(b)


def test_problems_are_grouped_by_optimal_cost_and_averaged():
    groups = {d: tiles.random_puzzles(3, depth=d, shape=(2, 3)) for d in (9, 4)}
    solvers = {"A*": lambda p: astar(p, tiles.manhattan(p)), "blind": breadth_first}
    comparison = compare(groups[9] + groups[4], solvers)
    assert comparison.groups == [4, 9]
    direct = {d: sum(breadth_first(p).stats.expanded for p in ps) / 3 for d, ps in groups.items()}
    assert comparison.means("blind") == pytest.approx(direct)
    plotted = comparison.plot().lines[1]
    assert dict(plotted.get_xydata()) == pytest.approx(direct)


def test_the_table_flags_a_dearer_path_and_a_limit():
    route = graph.route(graph.from_arcs("ST9 SA2 AT2"), "S", "T")
    solvers = {
        "best": uniform_cost,
        "steps": breadth_first,
        "cut": lambda p: uniform_cost(p, max_expansions=1),
    }
    [row] = compare([route], solvers).table("expanded").rows
    assert row == [4, "2", "1 (1 not cheapest)", "1 (1 limit reached)"]


def test_labels_stay_text():
    assert "&lt;b&gt;" in Table(["<b>"], [["x"]])._repr_html_()


ROUTE = graph.route(graph.from_arcs("ST9 SA2 AT2"), "S", "T")


def test_problems_and_solvers_may_come_alone_or_from_generators():
    expected = repr(compare([ROUTE], {"uniform_cost": uniform_cost}))
    assert repr(compare(ROUTE, uniform_cost)) == expected
    assert repr(compare(iter([ROUTE]), iter([uniform_cost]))) == expected


def test_an_anytime_search_is_judged_by_its_last_answer():
    h = {"S": 4, "A": 2, "T": 0}.get
    assert next(anytime_astar(ROUTE, h, 9)).cost == 9
    assert compare(ROUTE, {"any": lambda p: anytime_astar(p, h, 9)}).means("any", "cost") == {4: 4}


def test_a_missed_path_is_flagged_and_an_uncounted_search_has_no_branching_factor():
    solvers = {
        "mine": lambda p: Result("solved", 4, ["S", "A", "T"]),
        "mean": lambda p: uniform_cost(p, max_cost=1),
    }
    assert compare(ROUTE, solvers).table().rows == [
        [4, "- (1 with work not known)", "1 (1 missed)", "-", "-"]
    ]


@pytest.mark.parametrize(
    "problems, solvers, message",
    [
        ([uniform_cost], [ROUTE, ROUTE], "problems and then the solvers"),
        (ROUTE, {"A*": astar(ROUTE, zero)}, "is no solver"),
        (ROUTE, [astar], "'astar' must take a problem and nothing else"),
        (ROUTE, [lambda p: p, lambda p: p], "Name the solvers"),
        (ROUTE, lambda p: 6, "not a list of states"),
        ([], uniform_cost, "at least one"),
    ],
)
def test_mistakes_are_named(problems, solvers, message):
    with pytest.raises(ValueError, match=message):
        compare(problems, solvers)


def test_the_branching_factor_of_a_full_binary_tree_is_two():
    tree = Problem(1, lambda n: n == 8, lambda n: [(2 * n, 1), (2 * n + 1, 1)])
    comparison = compare([tree], {"blind": breadth_first})
    assert comparison.means("blind", "generated") == {3: 2 + 4 + 8}
    assert comparison.means("blind", "branching") == {3: pytest.approx(2)}


def circles(problem):
    while not problem.is_goal(problem.start):
        list(problem.successors(problem.start))


def cycle_of_parents(problem):
    list(problem.successors(problem.start))
    parent, path = {"T": "A", "A": "T"}, ["T"]
    while path[-1] != problem.start:
        path.append(parent[path[-1]])


def test_an_endless_function_is_stopped_and_the_others_are_still_compared():
    solvers = [uniform_cost, circles, cycle_of_parents]
    comparison = compare(ROUTE, solvers, max_expansions=50)
    [row] = comparison.table("expanded").rows
    assert row == [4, "2", "50 (1 limit reached)", "1 (1 limit reached)"]
    assert comparison.means("circles", "seconds") == {}


def test_endless_successors_are_stopped(monkeypatch):
    monkeypatch.setattr("heuristics.watching.solvers.MAX_EXPANSIONS", 10)
    fan = Problem(0, lambda n: False, lambda n: ((m, 1) for m in itertools.count(1)))
    assert "1 limit reached" in str(compare(fan, circles, max_expansions=10))


def test_our_searches_keep_their_own_limits_and_counts():
    solvers = {"ours": lambda p: uniform_cost(p), "partial": partial(astar, h=zero)}
    solvers["dotted"] = lambda p: heuristics.ida_star(p, zero)
    solvers["path"] = lambda p: uniform_cost(p).path
    comparison = compare(ROUTE, solvers, max_expansions=0)
    assert all(comparison.means(name, "cost") == {4: 4} for name in solvers)
    assert comparison.means("path") == comparison.means("ours") == {4: 2}


def slowly_made(problem):
    for _ in range(100_000):  # more lines than a function may run between two expansions
        pass
    return zero


def solved_by_a_helper(problem, h):
    return astar(problem, h)


def test_a_solver_may_prepare_at_length_before_it_calls_our_search():
    solvers = {
        "dotted": lambda p: heuristics.astar(p, slowly_made(p)),
        "helper": lambda p: solved_by_a_helper(p, slowly_made(p)),
    }
    comparison = compare(ROUTE, solvers)
    assert all(comparison.means(name, "cost") == {4: 4} for name in solvers)


def test_a_solver_may_make_its_own_problem():
    def count_to(n):
        return breadth_first(Problem(0, lambda m: m == n, lambda m: [(m + 1, 1)]))

    assert compare([3, 5], count_to).means("count_to") == {3: 3, 5: 5}


def test_a_plain_functions_exception_reaches_the_reader():
    with pytest.raises(KeyError):
        compare(ROUTE, lambda problem: {}[problem.start])


@pytest.mark.parametrize("h", [zero, {"S": 1}.__getitem__])
def test_a_heuristic_is_not_taken_for_a_factory(h):
    with pytest.raises(ValueError, match="must take the problem"):
        compare(ROUTE, astar, h=h)
