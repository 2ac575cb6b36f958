"""Two graphs from the literature, each as a route and its heuristic."""

import networkx as nx

from heuristics.domains import graph
from heuristics.domains.arguments import whole_number
from heuristics.domains.purpose import made_for
from heuristics.problem import Heuristic

ROADS = """
    Arad>Zerind:75 Arad>Timisoara:118 Arad>Sibiu:140 Zerind>Oradea:71 Oradea>Sibiu:151
    Timisoara>Lugoj:111 Lugoj>Mehadia:70 Mehadia>Drobeta:75 Drobeta>Craiova:120 Sibiu>Fagaras:99
    Sibiu>Rimnicu:80 Rimnicu>Craiova:146 Rimnicu>Pitesti:97 Craiova>Pitesti:138
    Fagaras>Bucharest:211 Pitesti>Bucharest:101 Bucharest>Giurgiu:90 Bucharest>Urziceni:85
    Urziceni>Hirsova:98 Hirsova>Eforie:86 Urziceni>Vaslui:142 Vaslui>Iasi:92 Iasi>Neamt:87
"""
# Each city's straight-line distance to Bucharest, and where to draw it.
CITIES = {
    "Arad": (366, 0, 7), "Zerind": (374, 0.6, 8.6), "Oradea": (380, 1.7, 10),
    "Timisoara": (329, 0, 4.6), "Lugoj": (244, 1.7, 3.6), "Mehadia": (241, 1.7, 1.9),
    "Drobeta": (242, 1.7, 0.2), "Sibiu": (253, 2.8, 6.6), "Rimnicu": (193, 3.5, 4.4),
    "Craiova": (160, 4.1, 0), "Fagaras": (176, 5.1, 6.3), "Pitesti": (100, 5.4, 3.2),
    "Bucharest": (0, 7.2, 1.8), "Giurgiu": (77, 6.5, -0.2), "Urziceni": (80, 8.8, 3.2),
    "Hirsova": (151, 10.8, 3.2), "Eforie": (161, 11.3, 0.6), "Vaslui": (199, 10, 6.2),
    "Iasi": (226, 9.1, 8.2), "Neamt": (234, 7.3, 9.2),
}  # fmt: skip


def romania(start: str = "Arad") -> tuple[graph.GraphRoute, Heuristic]:
    """The route to Bucharest, and straight-line distance as h. From Russell and Norvig's book.

    >>> route, h = romania()
    >>> h(route.start)
    366
    """
    G = graph.from_arcs(ROADS, directed=False)
    nx.set_node_attributes(G, {city: (x, y) for city, (_, x, y) in CITIES.items()}, "pos")
    route = graph.route(G, start, "Bucharest")
    return route, made_for(graph.GraphRoute, route.is_goal, lambda city: CITIES[city][0])


def martelli(n: int) -> tuple[graph.GraphRoute, Heuristic]:
    """Martelli's graph on nodes n down to 0, where an admissible h makes A* reopen exponentially.

    >>> from heuristics import astar
    >>> astar(*martelli(6)).stats.expanded
    32
    """
    n = whole_number("n", n, 2, 100)
    G = nx.DiGraph()
    for y in range(n, 1, -1):
        for x in range(y - 1, 0, -1):
            G.add_edge(y, x, weight=2 ** (y - 2) + y - 2 ** (x - 1) - x)
    G.add_edge(1, 0, weight=2 ** (n - 1) + n - 2)
    route = graph.route(G, n, 0)

    def h(x: int) -> int:
        return 2 ** (x - 1) + 2 * x - 3 if x > 1 else 0

    return route, made_for(graph.GraphRoute, route.is_goal, h)
