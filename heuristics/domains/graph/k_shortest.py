"""All the routes between two nodes of a graph, cheapest first."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from heuristics.domains.graph.network import Network, as_network
from heuristics.domains.graph.reading import WEIGHT, Weight
from heuristics.domains.rules import require_standard_rules
from heuristics.problem import Problem, State, Successors, trusted
from heuristics.search.checks import clean_limit
from heuristics.search.simple_paths import simple_paths
from heuristics.search.walks import MAX_STATES, Walk, walks

if TYPE_CHECKING:
    import networkx as nx


def shortest_walks(
    G: "nx.Graph | Network",
    source: State,
    target: State,
    weight: Weight = WEIGHT,
    *,
    max_states: int | None = MAX_STATES,
) -> Iterator[Walk]:
    """The walks from `source` to `target`, lazily and cheapest first, each with a cost and a path.

    A walk may repeat nodes, the target too, so there may be no last one. Parallel arcs make
    different walks. From a node to itself the empty walk comes first. `weight` is as in
    `graph.Network`. Rather than store more than `max_states` entries, it raises a ValueError.

    >>> from itertools import islice
    >>> from heuristics.domains import graph
    >>> list(islice(shortest_walks(graph.from_arcs("SA1 AA2 AT1 ST5"), "S", "T"), 3))
    [cost 2: ['S', 'A', 'T'], cost 4: ['S', 'A', 'A', 'T'], cost 5: ['S', 'T']]
    """
    route = as_network(G, weight).route(source, target)
    route.require_one_goal("shortest_walks")
    return walks(route, clean_limit("max_states", max_states))


def shortest_simple_paths(
    G: "nx.Graph | Network",
    source: State,
    target: State,
    weight: Weight = WEIGHT,
    *,
    max_states: int | None = MAX_STATES,
) -> Iterator[Walk]:
    """The paths that repeat no node, lazily and cheapest first, each with a cost and a path.

    Paths of equal cost come in lexicographic order; nodes that cannot be sorted keep the graph's
    own order. Each sequence of nodes comes once, by the cheapest of any parallel arcs.
    The arguments are those of `shortest_walks`.

    >>> from heuristics.domains import graph
    >>> list(shortest_simple_paths(graph.from_arcs("ST2 SA1 AA2 AT1"), "S", "T"))
    [cost 2: ['S', 'A', 'T'], cost 2: ['S', 'T']]
    """
    network = as_network(G, weight)
    require_standard_rules(network, "shortest_simple_paths", "Pass a plain Network.")
    route = network.route(source, target)
    route.require_one_goal("shortest_simple_paths")
    try:
        nodes = sorted(network)
    except TypeError:
        nodes = list(network)
    number = {node: i for i, node in enumerate(nodes)}

    def numbered(steps: Successors) -> Successors:
        return trusted(lambda i: [(number[node], cost) for node, cost in steps(nodes[i])])

    def nodes_of(found: Walk) -> list[State]:
        return [nodes[i] for i in found.path]

    start, goal = number[source], number[route.goal]
    forwards, backwards = numbered(route.successors), numbered(route.predecessors)
    problem = Problem(start, lambda i: i == goal, forwards, goal, backwards)
    paths = simple_paths(problem, clean_limit("max_states", max_states))
    return (Walk(found.cost, nodes_of, found) for found in paths)
