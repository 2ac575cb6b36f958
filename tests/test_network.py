"""A Network against the networkx graph that it was copied from."""

from collections import Counter

import networkx as nx
import pytest
from random_graphs import CLASSES, cases

from heuristics import astar, bidirectional, shortest_simple_paths, shortest_walks, uniform_cost
from heuristics.domains import graph


def arcs_of(G):
    return Counter(nx.MultiDiGraph(G).edges(data="weight"))


def test_it_holds_the_same_arcs_both_ways_and_as_a_graph():
    for case in cases(200):
        network = graph.Network(case.G)
        forwards = Counter((u, v, c) for u in network for v, c in network.successors(u))
        backwards = Counter((u, v, c) for v in network for u, c in network.predecessors(v))
        assert forwards == backwards == arcs_of(case.G) == arcs_of(network.graph)
        assert isinstance(network.graph, type(case.G)) and list(network.graph) == list(case.G)


def test_new_costs_keep_the_order_of_successors():
    for case in cases(200):
        network = graph.Network(case.G)
        doubled = network.with_costs(2 * cost for *_, cost in network.arcs())
        for node in network:
            assert doubled.successors(node) == [(v, 2 * c) for v, c in network.successors(node)]
            assert doubled.predecessors(node) == [(u, 2 * c) for u, c in network.predecessors(node)]


def test_later_edits_do_not_reach_it():
    G = graph.from_arcs("SA1 AT2 ST9")
    G.nodes["S"]["pos"] = (0, 0)
    route = graph.route(G, "S", "T")
    G["S"]["T"]["weight"], G.nodes["S"]["pos"] = 1, (5, 5)
    G.remove_node("A")
    assert uniform_cost(route).cost == bidirectional(route).cost == 3
    assert route.graph.nodes["S"]["pos"] == (0, 0)
    with pytest.raises(nx.NetworkXError):
        route.graph.add_edge("S", "X")


@pytest.mark.parametrize("size", [999, 1001, 20_000])
@pytest.mark.parametrize("weight", ["weight", lambda u, v, edge: edge["weight"]])
def test_a_negative_arc_that_the_search_would_never_meet(size, weight):
    G = nx.DiGraph([(0, size - 1, {"weight": 2})])
    nx.add_path(G, range(size), weight=1)
    assert uniform_cost(graph.route(G, 0, size - 1, weight)).cost == 2
    G[700][701]["weight"] = -5000
    with pytest.raises(ValueError, match="from 700 to 701 costs -5000"):
        graph.route(G, 0, size - 1, weight)


@pytest.mark.parametrize("kind", CLASSES)
def test_a_weight_function_hides_an_edge_by_returning_none(kind):
    G = kind(graph.from_arcs("SA1 AT1 ST9 SB2 BT2"))

    def weight(u, v, edge):
        return None if (u, v) == ("A", "T") else edge["weight"]

    route = graph.route(G, "S", "T", weight)
    landmarks = graph.Landmarks(G, weight)
    assert astar(route, landmarks(route)).cost == bidirectional(route).cost == 4
    for paths in shortest_walks, shortest_simple_paths:
        assert next(paths(G, "S", "T", weight)).path == ["S", "B", "T"]
    if not G.is_directed():
        assert uniform_cost(graph.route(G, "T", "S", weight)).cost == 2


def test_a_network_serves_wherever_a_graph_does():
    G = graph.from_arcs("SA1 AT2 ST9")
    network = graph.Network(G, weight=None)
    assert uniform_cost(graph.route(network, "S", "T")).cost == 1
    for paths in shortest_walks, shortest_simple_paths:
        assert [walk.cost for walk in paths(network, "S", "T")] == [1, 2]
    with pytest.raises(ValueError, match="has its costs already"):
        graph.route(network, "S", "T", "weight")
    with pytest.raises(ValueError, match=r"target \['T'\] is not a node"):
        network.route("S", [["T"]])


def test_habits_from_networkx_are_explained():
    G = graph.from_arcs("ST9 ST1")
    with pytest.raises(ValueError, match="parallel edges come one at a time.*lambda u, v, edge"):
        graph.route(G, "S", "T", lambda u, v, keyed: min(e["weight"] for e in keyed.values()))
    with pytest.raises(ValueError, match=r"lambda state: h\(state, problem.goal\)"):
        astar(graph.route(G, "S", "T"), lambda u, v: 0)
    with pytest.raises(TypeError, match="has no len"):  # the reader's own slip keeps its error
        astar(graph.route(G, "S", "T"), lambda u: len(5))


@pytest.mark.parametrize(
    "weight",
    [
        lambda u, v, keyed: keyed["bus"]["weight"] if "bus" in keyed else None,
        lambda u, v, keyed: keyed.get("bus", {}).get("weight", 1),
    ],
)
def test_a_function_that_looks_for_an_edges_key_is_refused(weight):
    G = nx.MultiDiGraph([("S", "T", "bus", {"weight": 5})])
    with pytest.raises(ValueError, match="one at a time"):
        graph.route(G, "S", "T", weight)
    assert uniform_cost(graph.route(G, "S", "T", lambda u, v, e: e.get("time", 7))).cost == 7


@pytest.mark.parametrize("kind", [dict, list])
def test_the_advice_for_a_dictionary_works(kind):
    G = {"S": kind([("A", 2), ("T", 9)]), "A": kind([("T", 3)]), "T": kind()}
    with pytest.raises(ValueError, match="Expected a networkx graph") as refusal:
        graph.route(G, "S", "T")
    made = eval(str(refusal.value).split("`")[1], {"networkx": nx, "G": G})
    assert uniform_cost(graph.route(made, "S", "T")).cost == 5


@pytest.mark.parametrize(
    "arrow", ["->", "-->", "=>", "→", "⟶", "—>", "－＞", " -> ", " > ", " → ", "➡️"]
)
def test_any_arrow_may_stand_between_two_names(arrow):
    G = graph.from_arcs("S>A:2, A>S: 2\nA>Baden-Baden :3".replace(">", arrow))
    assert list(G.edges(data="weight")) == [("S", "A", 2), ("A", "S", 2), ("A", "Baden-Baden", 3)]


@pytest.mark.parametrize("arc", ["S<->A:2", "S<-A:2", "S<>A:2", "S↔A:2", "S-A:2", "S->A->T:2"])
def test_other_arrows_are_refused(arc):
    with pytest.raises(ValueError, match="Cannot read the arc"):
        graph.from_arcs(arc)
