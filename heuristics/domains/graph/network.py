"""A checked, frozen copy of a networkx graph, and the problem of crossing it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Set
from copy import copy
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING, Any

from heuristics.domains.arguments import in_order
from heuristics.domains.frozen import Attributes
from heuristics.domains.graph.reading import WEIGHT, Steps, Weight, of_one_kind, read_costs
from heuristics.domains.route import Route
from heuristics.domains.rules import FrozenProblem
from heuristics.problem import Arc, State, trusted
from heuristics.search.checks import clean_cost
from heuristics.support.messages import brief, counted

if TYPE_CHECKING:
    import networkx as nx


class Network(FrozenProblem):
    """A copy of a networkx graph that is checked once and can then be asked for many routes.

    `weight` names the attribute that holds an edge's cost, or is a function of (u, v, attributes)
    that returns the cost, or None to hide the edge. An edge with no attributes at all costs 1, and
    so does every edge when `weight` is None. Later changes to `G` do not affect the copy.

    >>> from heuristics import uniform_cost
    >>> from heuristics.domains.graph import from_arcs
    >>> roads = Network(from_arcs("ST9 SA2 AT2"))
    >>> [uniform_cost(roads.route("S", target)).cost for target in "AT"]
    [2, 4]
    """

    _fixed = ("weight", "directed")

    def __init__(self, G: "nx.Graph", weight: Weight = "weight") -> None:
        self.weight = "weight" if weight is WEIGHT else weight
        self._leaving = read_costs(G, self.weight)
        self._attributes = {node: dict(data) for node, data in G.nodes(data=True) if data}
        self._parallel = G.is_multigraph()
        # A weight function may give the two directions of an edge different costs.
        self.directed: bool = G.is_directed() or (callable(weight) and not self._is_symmetric())

    def route(self, source: State, target: State) -> "GraphRoute":
        """The problem of getting from one node to another, or to any in a list or a set."""
        several = isinstance(target, list | Set) and target not in self
        goals = [self.node(goal, "target") for goal in (in_order(target) if several else [target])]
        return GraphRoute(self, self.node(source, "source"), goals)

    def node(self, given: Any, name: str = "node") -> State:
        """`given`, or a ValueError if it is not a node. `name` is for the message."""
        if given not in self:
            hint = f" It has the string {str(given)!r}." if str(given) in self else ""
            raise ValueError(f"The {name} {brief(given)} is not a node of the graph.{hint}")
        return given

    @trusted
    def successors(self, node: State) -> list[tuple[State, float]]:
        """The (neighbour, cost) pairs of a node, one for each parallel arc."""
        try:
            return [*self._leaving[node]]
        except KeyError:
            return self.node(node)  # this raises a ValueError that names the node

    @trusted
    def _predecessors(self, node: State) -> list[tuple[State, float]]:
        try:
            return [*(self._entering if self.directed else self._leaving)[node]]
        except KeyError:
            return self.node(node)

    def arcs(self) -> list[Arc]:
        """Every arc with its cost. An edge that goes both ways comes once."""
        number = {node: i for i, node in enumerate(self)}
        arcs = [(u, v, cost) for u in self for v, cost in self.successors(u)]
        return [(u, v, cost) for u, v, cost in arcs if self.directed or number[u] <= number[v]]

    def with_costs(self, costs: Iterable[float]) -> "Network":
        """The same network with other costs, given in the order of `arcs`."""
        new = defaultdict(list)
        for (u, v, _), cost in zip(self.arcs(), costs, strict=True):
            for arc in {(u, v)} if self.directed else {(u, v), (v, u)}:
                new[arc].append(clean_cost(u, v, cost))
        changed = copy(self)
        fields = vars(changed)
        fields["_leaving"] = of_one_kind(
            {u: tuple((v, new[u, v].pop(0)) for v, _ in self.successors(u)) for u in self}
        )
        for derived in "graph", "_entering":
            fields.pop(derived, None)
        return changed

    def has_arcs_of(self, other: "Network") -> bool:
        """Do the two have the same nodes, arcs and costs?"""
        return self is other or self._leaving == other._leaving

    @cached_property
    def graph(self) -> "nx.Graph":
        """The network as a frozen networkx graph, with the costs under "weight"."""
        import networkx as nx

        if self._parallel:
            G = nx.MultiDiGraph() if self.directed else nx.MultiGraph()
        else:
            G = nx.DiGraph() if self.directed else nx.Graph()
        G.node_attr_dict_factory = G.edge_attr_dict_factory = Attributes
        G.add_nodes_from((node, self._attributes.get(node, {})) for node in self)
        names = ["weight", self.weight] if isinstance(self.weight, str) else ["weight"]
        G.add_edges_from((u, v, dict.fromkeys(names, cost)) for u, v, cost in self.arcs())
        for *_, attributes in chain(G.nodes(data=True), G.edges(data=True)):
            attributes.freeze()
        return nx.freeze(G)

    @cached_property
    def _entering(self) -> dict[State, Steps]:
        entering: dict[State, list[tuple[State, float]]] = {node: [] for node in self}
        for u, steps in self._leaving.items():
            for v, cost in steps:
                entering[v].append((u, cost))
        return {node: tuple(steps) for node, steps in entering.items()}

    def _is_symmetric(self) -> bool:
        return all(Counter(self._leaving[node]) == Counter(self._entering[node]) for node in self)

    def __iter__(self) -> Iterator[State]:
        return iter(self._leaving)

    def __len__(self) -> int:
        return len(self._leaving)

    def __contains__(self, node: object) -> bool:
        try:
            return node in self._leaving
        except TypeError:  # a list, say, which cannot be a node
            return False

    def __repr__(self) -> str:
        return f"Network of {counted(len(self), 'node')}, {'' if self.directed else 'un'}directed"


class GraphRoute(Route):
    """The problem that `route` returns. Its states are the nodes of its `network`."""

    @property
    def network(self) -> Network:
        return self._ground

    @property
    def graph(self) -> "nx.Graph":
        """The network as a frozen networkx graph."""
        return self.network.graph

    def __repr__(self) -> str:
        return f"Route {self._ends()} among {len(self.network):,} nodes"


def route(
    G: "nx.Graph | Network", source: State, target: State, weight: Weight = WEIGHT
) -> GraphRoute:
    """The problem of getting from `source` to `target`, with `weight` as in `Network`.

    This reads and checks the whole graph. For many routes, make one `Network` and ask that.

    >>> from heuristics import uniform_cost
    >>> from heuristics.domains.graph import from_arcs
    >>> uniform_cost(route(from_arcs("ST9 SA2 AT2"), "S", "T")).cost
    4
    """
    return as_network(G, weight).route(source, target)


def as_network(G: "nx.Graph | Network", weight: Weight) -> Network:
    """A Network as it is, or a new one from a networkx graph."""
    if not isinstance(G, Network):
        return Network(G, weight)
    if weight is not WEIGHT and weight != G.weight:
        raise ValueError(
            f"This Network has its costs already, from weight={brief(G.weight)}. For other "
            f"costs, make a new one: Network(G, weight={brief(weight)})."
        )
    return G
