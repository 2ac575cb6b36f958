"""Landmark bounds against true distances from networkx."""

import math
import pickle
import random
from fractions import Fraction

import networkx as nx
import numpy as np
import pytest

from heuristics import astar, audit, uniform_cost
from heuristics.domains import graph, grid

KINDS = [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph]
COSTS = {
    "whole": lambda rng: rng.randint(0, 9),
    "float": lambda rng: rng.random(),
    "wild": lambda rng: 10 ** rng.uniform(-9, 12),
    "huge": lambda rng: 2**60 + rng.randint(0, 999),
    "fraction": lambda rng: Fraction(rng.randint(0, 9), 7),
    "closed": lambda rng: rng.choice([0.1, 0.2, 0.3, math.inf]),
}


def random_graph(rng, kind, cost):
    size = rng.randint(1, 14)
    G = nx.empty_graph(size, kind)
    for _ in range(rng.randint(0, 3 * size)):
        G.add_edge(rng.randrange(size), rng.randrange(size), weight=cost(rng))
    return G


def ring(size):
    G = nx.cycle_graph(size)
    nx.set_edge_attributes(G, 10, "weight")
    nx.set_edge_attributes(G, 1, "time")
    return G


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("costs", COSTS)
def test_the_bound_is_exactly_consistent_and_astar_is_optimal(kind, costs):
    rng = random.Random(costs)
    for _ in range(25):
        G = random_graph(rng, kind, COSTS[costs])
        landmarks = graph.Landmarks(G, count=rng.choice([0, 1, 3, None]))
        for source, target in (rng.choices(list(G), k=2) for _ in range(3)):
            route = graph.route(G, source, target)
            h = landmarks(route)
            assert h(target) == 0
            for node in G:
                for child, cost in route.successors(node):
                    if cost < math.inf and h(child) < math.inf:  # in fractions, so no tolerance
                        assert Fraction(h(node)) <= Fraction(cost) + Fraction(h(child))
            best = nx.single_source_dijkstra_path_length(G, source).get(target, math.inf)
            found = astar(route, h).cost
            if best == math.inf:
                assert found is None
            else:
                assert found == (pytest.approx(best, rel=1e-11) if type(best) is float else best)


@pytest.mark.parametrize("kind", KINDS)
def test_chosen_landmarks_give_the_textbook_bound(kind):
    rng = random.Random(1)
    for _ in range(40):
        G = random_graph(rng, kind, COSTS["whole"])
        chosen, target = rng.sample(list(G), min(len(G), 8)), rng.choice(list(G))
        d = nx.floyd_warshall(G)
        landmarks = graph.Landmarks(G, nodes=chosen)
        h = landmarks(graph.route(G, 0, target))
        assert landmarks.nodes == chosen
        for n in G:
            gaps = [gap for L in chosen for gap in (d[n][L] - d[target][L], d[L][target] - d[L][n])]
            assert h(n) == max([0] + [gap for gap in gaps if not math.isnan(gap)])


def test_a_weight_function_may_depend_on_direction():
    G = nx.path_graph(6)

    def uphill(u, v, _):
        return 5 if v > u else 1

    landmarks = graph.Landmarks(G, uphill, count=1)
    assert landmarks(graph.route(G, 0, 5, uphill))(0) == 25
    assert landmarks(graph.route(G, 5, 0, uphill))(5) == 5


def test_islets_do_not_use_up_the_landmarks():
    G = nx.Graph([(f"a{i}", f"b{i}") for i in range(50)])
    nx.add_path(G, range(100))
    assert sorted(graph.Landmarks(G, count=2).nodes) == [0, 99]


@pytest.mark.parametrize("diagonal", [False, True])
def test_grids_with_walls_and_costs(diagonal):
    for seed in range(10):
        costs = np.random.RandomState(seed).choice([1, 2, 7, np.inf], (25, 25))
        costs[0, 0] = costs[20, 9] = 1
        terrain = grid.Grid(costs if seed % 2 else costs < np.inf, diagonal)
        route = terrain.route((0, 0), (20, 9))
        h = graph.Landmarks(terrain, count=10)(route)
        assert audit(route, h).consistent
        best = uniform_cost(route)
        assert astar(route, h).cost == pytest.approx(best.cost)
        assert astar(route, h).stats.expanded <= best.stats.expanded


@pytest.mark.parametrize("size", [10, 200])
def test_costs_that_could_be_overestimated_are_refused(size):
    G = ring(size)
    landmarks = graph.Landmarks(G)
    cheaper, larger = G.copy(), ring(size + 1)
    cheaper[3][4]["weight"] = 1
    for other, weight in (G, "time"), (G, None), (cheaper, "weight"), (larger, "weight"):
        with pytest.raises(ValueError, match="Prepare Landmarks again"):
            landmarks(graph.route(other, 0, 1, weight))
    view = nx.subgraph_view(G)
    landmarks(graph.route(view, 0, 1))
    G.add_edge(0, 5, weight=1)
    for changed in view, G:
        with pytest.raises(ValueError, match="new or cheaper"):
            landmarks(graph.route(changed, 0, 1))


EDITS = {
    "item": lambda G: G[3][4],
    "subgraph": lambda G: G.subgraph([3, 4])[3][4],
    "get_edge_data": lambda G: G.get_edge_data(3, 4),
}


@pytest.mark.parametrize("size", [20, 12_000])
@pytest.mark.parametrize("edit", EDITS)
def test_an_edit_never_reaches_a_prepared_table(size, edit):
    G = ring(size).to_directed()
    edge, network = EDITS[edit](G), graph.Network(G)
    prepared = [graph.Landmarks(G, count=2), graph.Landmarks(network, count=2)]
    edge["weight"] = 1
    old, new = network.route(0, 5), graph.route(G, 0, 5)
    assert uniform_cost(new).cost == 41
    for landmarks in prepared:
        assert astar(old, landmarks(old)).cost == 50
        with pytest.raises(ValueError, match="from 3 to 4 is new or cheaper"):
            landmarks(new)


def test_a_weight_function_that_changes_its_mind():
    G, price = ring(200), {"weight": 10}

    def weight(u, v, edge):
        return price["weight"]

    landmarks = graph.Landmarks(G, weight)
    price["weight"] = 1
    with pytest.raises(ValueError, match="new or cheaper"):
        landmarks(graph.route(G, 0, 5, weight))


def test_jams_and_closures_need_no_new_table():
    G = ring(200)
    landmarks = graph.Landmarks(G)
    G.remove_node(3)
    G[100][101]["weight"] = 500
    route = graph.route(G, 0, 5)
    assert astar(route, landmarks(route)).cost == nx.dijkstra_path_length(G, 0, 5)
    assert pickle.loads(pickle.dumps(G)).edges == G.edges


def test_another_grid_is_refused():
    landmarks = graph.Landmarks(grid.Grid(".#./..."))
    for other in grid.Grid(".../..."), grid.Grid("..../...."):
        with pytest.raises(ValueError, match="Prepare Landmarks again"):
            landmarks(other.route((0, 0), (0, 2)))


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda G: graph.Landmarks(graph.route(G, 0, 1)), "networkx graph or a Grid"),
        (lambda G: graph.Landmarks(G, "wieght"), "has no 'wieght'"),
        (lambda G: graph.Landmarks(G, nodes=[99]), "landmark 99 is not a node"),
        (lambda G: graph.Landmarks(G, nodes=3), "list of landmarks"),
        (lambda G: graph.Landmarks(G, count=-1), "count of landmarks"),
        (lambda G: graph.Landmarks(G, lambda u, v, _: -1), "negative"),
        (lambda G: graph.Landmarks(nx.empty_graph(9000), count=9000), "too much memory"),
        (lambda G: graph.Landmarks(grid.Grid(".#"), nodes=[(0, 1)]), "in a wall"),
        (lambda G: astar(graph.route(G, 0, 1), graph.Landmarks(G)), r"landmarks\(problem\)"),
    ],
)
def test_mistakes_are_named(mistake, message):
    with pytest.raises(ValueError, match=message):
        mistake(ring(5))


def test_an_empty_graph_has_no_landmarks():
    assert graph.Landmarks(nx.Graph()).nodes == []


@pytest.mark.slow
def test_streets_match_networkx_once_converted_as_the_error_says(data):
    G = nx.read_graphml(data / "roads/lowermanhattan.graphml")
    with pytest.raises(ValueError, match="float") as error:
        graph.route(G, *list(G)[:2], "length")
    exec(str(error.value).splitlines()[-1], {"G": G})
    landmarks, rng, unreachable = graph.Landmarks(G, "length"), random.Random(0), 0
    for source in rng.sample(list(G), 20):
        best = nx.single_source_dijkstra_path_length(G, source, weight="length")
        for target in rng.sample(list(G), 15):
            route = graph.route(G, source, target, "length")
            assert astar(route, landmarks(route)).cost == pytest.approx(best.get(target))
            unreachable += target not in best
    assert unreachable
