"""A lecturer's conventions, against searches written straight from their definitions."""

import random

import networkx as nx
import pytest

from heuristics import (
    Paths,
    Problem,
    Table,
    astar,
    breadth_first,
    depth_first,
    distances,
    ida_star,
    iterative_deepening,
    record,
    ties,
    uniform_cost,
    zero,
)
from heuristics.domains import graph
from heuristics.views import play

SEEDS = range(40)


def case(seed):
    rng, G = random.Random(seed), nx.DiGraph()
    names = rng.sample("ABCDEFGHST", 10)
    G.add_nodes_from(names)
    G.add_weighted_edges_from((*rng.sample(names, 2), rng.randint(1, 3)) for _ in range(22))
    return G, graph.route(G, "S", ["G", "T"]), {name: rng.randint(0, 4) for name in names}.get


def taken(search, *args, **options):
    events = record(search, *args, **options).events
    return [event.state for event in events if event.kind in ("expand", "goal")]


def by_hand(G, h, closing):
    """The paths in the order taken, with alphabetical ties, up to a goal or the thirtieth."""
    frontier, closed, order = [(0, ("S",))], set(), []
    while frontier and len(order) < 30:
        g, path = min(frontier, key=lambda item: (item[0] + h(item[1][-1]), item[1][-1]))
        frontier.remove((g, path))
        if closing and path[-1] in closed:
            continue
        closed.add(path[-1])
        order.append(path)
        if path[-1] in "GT":
            break
        frontier += [(g + arc["weight"], (*path, v)) for v, arc in G[path[-1]].items()]
    return order


@pytest.mark.parametrize("seed", SEEDS)
def test_a_closed_set_or_a_tree_with_alphabetical_ties(seed):
    G, route, h = case(seed)
    closed = taken(astar, route, h, reopen=False, ties=ties.alphabetical)
    assert closed == [path[-1] for path in by_hand(G, h, closing=True)]
    tree = Paths(route)
    paths = taken(astar, tree, tree.heuristic(h), ties=ties.alphabetical, max_expansions=30)
    assert paths[:30] == by_hand(G, h, closing=False)


@pytest.mark.parametrize("seed", SEEDS)
def test_depth_first_and_breadth_first_follow_networkx(seed):
    G, route, _ = case(seed)
    for search, edges in [(depth_first, nx.dfs_edges), (breadth_first, nx.bfs_edges)]:
        for rule, arrange in [(None, list), (ties.alphabetical, sorted)]:
            order = ["S", *(v for _, v in edges(G, "S", sort_neighbors=arrange))]
            end = min((order.index(goal) for goal in "GT" if goal in order), default=len(order))
            assert taken(search, route, ties=rule) == order[: end + 1]
    if result := depth_first(route):
        assert result.cost == nx.path_weight(G, result.path, "weight")
        assert result.path == depth_first(route, cycles="path").path


@pytest.mark.parametrize("seed", SEEDS)
def test_a_limit_misses_no_path_within_it(seed):
    G, route, _ = case(seed)
    for limit in range(5):
        result = depth_first(route, limit)
        reached = nx.single_source_shortest_path_length(G, "S")
        steps = min((reached[goal] for goal in "GT" if goal in reached), default=None)
        assert (
            bool(result) == (steps is not None and steps <= limit) and len(result.path) <= limit + 1
        )
        assert result or steps is None or result.status == "limit reached"
    best = uniform_cost(route).cost
    assert best is None or depth_first(route, max_cost=best).cost == best


@pytest.mark.parametrize("seed", SEEDS)
def test_an_early_goal_test_saves_work_and_keeps_the_path(seed):
    _, route, _ = case(seed)
    early, late = breadth_first(route, goal_test="generation"), breadth_first(route)
    assert (early.path, early.cost) == (late.path, late.cost)
    if early:
        assert taken(breadth_first, route, goal_test="generation")[-2] == early.path[-2]


def test_odd_inputs():
    parallel = graph.route(graph.from_arcs("ST9 SA1 ST1"), "S", "T")
    assert breadth_first(parallel, goal_test="generation").cost == depth_first(parallel).cost == 1
    line = Problem(0, lambda n: n == 50_000, lambda n: [(n + 1, 1)])
    assert depth_first(line).cost == 50_000
    numbered = graph.route(graph.from_arcs("0>10:1 0>9:1 10>1:1 9>1:1"), 0, 1)
    for search in (uniform_cost, iterative_deepening, lambda p, **k: ida_star(p, zero, **k)):
        assert search(numbered, ties=ties.alphabetical).path == [0, 9, 1]
    ring = graph.route(graph.from_arcs("SA1 AS1 TS1"), "S", "T")
    assert uniform_cost(Paths(ring, cycles=False)).status == "no solution"
    assert uniform_cost(Paths(ring), max_expansions=99).status == "limit reached"


def test_each_new_search_can_be_played():
    _, route, _ = case(1)
    assert "h =" not in repr(play(record(depth_first, route), step=1))
    assert "bound at 2" in repr(play(record(depth_first, route, 2), step=0))
    assert '"ties":"alphabetical"' in play(record(uniform_cost, route, ties=ties.alphabetical)).data


def test_mistakes_are_named():
    _, route, h = case(0)
    for call, words in [
        (lambda: astar(route, h, closed=True), "no keyword 'closed'.*reopen"),
        (lambda: astar(route, h, observer=[]), "observer must be a function"),
        (lambda: distances(0, list, max_expansions=3), "max_states, not 'max_expansions'"),
        (lambda: Table(["a", "b"], [[1, 2], [3]]), "Row 2 has 1 values, but the header has 2"),
        (lambda: astar(route, h, ties="alphabetical"), "must be a rule"),
        (lambda: depth_first(route, -1), "limit must be"),
        (lambda: depth_first(route, ties=ties.lower_h), "order of `successors`"),
        (lambda: ida_star(route, h, cycles="expanded"), "could be missed"),
        (lambda: breadth_first(route, goal_test=True), '"generation"'),
    ]:
        with pytest.raises(ValueError, match=words):
            call()
