"""Reading graphs: the costs of a networkx graph, and small graphs typed as text."""

import re
from collections.abc import Callable, Hashable, Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from heuristics.problem import Arc, State
from heuristics.search.checks import clean_cost
from heuristics.support.messages import brief
from heuristics.support.progress import track
from heuristics.support.text import plain, words

if TYPE_CHECKING:  # networkx is slow to import, and whoever has a graph has imported it already
    import networkx as nx

Edge = Mapping[str, Any]  # an edge's attributes
Weight = str | Callable[[State, State, Edge], float | None] | None
Steps = tuple[tuple[State, float], ...]  # (neighbour, cost) pairs


class _Default(str):
    """Equal to "weight", but it can be told apart from a "weight" that the caller wrote."""


WEIGHT = _Default("weight")
ARROW = r"[ \t]*(?:[-–—−=~]*>|[-–—−]*[→⟶⇒⟹➔➜➝➞➡]\ufe0f?)[ \t]*"
FROM_A_DICTIONARY = (
    " If G[u] is {v: cost} or [(v, cost)], make one with "
    '`networkx.DiGraph((u, v, {"weight": c}) for u in G for v, c in dict(G[u]).items())`.'
)


def read_costs(G: "nx.Graph", weight: Weight) -> dict[State, Steps]:
    """The arcs that leave each node, one for each parallel edge, with every cost checked.

    >>> read_costs(from_arcs("SA2 SA3"), "weight")
    {'S': (('A', 2), ('A', 3)), 'A': ()}
    """
    if not hasattr(G, "is_multigraph"):
        advice = FROM_A_DICTIONARY if isinstance(G, Mapping) else ""
        raise ValueError(f"Expected a networkx graph, not {brief(G)}.{advice}")
    if not (isinstance(weight, Hashable) or callable(weight)):
        raise ValueError(f"weight is an attribute's name, a function or None, not {brief(weight)}.")
    # A graph may hold equal copies of a node. Using one copy makes look-ups faster.
    original = {node: node for node in G}
    parallel, named, leaving = G.is_multigraph(), isinstance(weight, str), {}
    decimals = False
    for u, (_, neighbours) in zip(track(original, "Reading the graph"), G.adjacency(), strict=True):
        edges: Iterable[tuple[State, Edge]] = neighbours.items()
        if parallel:
            edges = [
                (v, _OneOfSeveral(edge, keyed) if callable(weight) else edge)
                for v, keyed in edges
                for edge in keyed.values()
            ]
        steps = []
        for v, edge in edges:
            cost: Any = edge.get(weight) if named else None  # type: ignore[arg-type]
            plain = (type(cost) is int or type(cost) is float) and cost >= 0
            if plain or (cost := _cost(u, v, edge, weight, parallel)) is not None:
                steps.append((original[v], cost))
                decimals = decimals or (not plain and type(cost) is Decimal)
        leaving[u] = tuple(steps)
    return of_one_kind(leaving) if decimals else leaving


def of_one_kind(leaving: dict[State, Steps]) -> dict[State, Steps]:
    """The same arcs, with costs that can be added. A Decimal adds only to its kind, or an int."""
    kinds = {type(cost) for steps in leaving.values() for _, cost in steps}
    if Decimal not in kinds:
        return leaving

    def convert(cost: Any) -> Any:
        if Fraction in kinds:
            return Fraction(cost) if type(cost) is Decimal and cost.is_finite() else cost
        return Decimal(str(cost)) if type(cost) is float else cost

    return {u: tuple((v, convert(cost)) for v, cost in steps) for u, steps in leaving.items()}


class _OneOfSeveral(dict[Any, Any]):
    """A multigraph's edge. It notices a weight function that takes it for all the keyed edges."""

    def __init__(self, edge: Edge, keyed: Mapping[Any, Edge]) -> None:
        super().__init__(edge)
        self._keyed = keyed

    def __contains__(self, name: object) -> bool:
        if not (found := super().__contains__(name)) and name in self._keyed:
            raise KeyError(name)
        return found

    def get(self, name: Any, default: Any = None) -> Any:
        return self[name] if name in self else default  # noqa: SIM401


def _cost(u: State, v: State, edge: Edge, weight: Weight, parallel: bool) -> float | None:
    """An edge's cost, or None if a weight function hides the edge."""
    if callable(weight):
        try:
            cost = weight(u, v, edge)
        except (TypeError, ValueError, AttributeError, LookupError) as error:
            keyed = " Unlike in networkx, parallel edges come one at a time." if parallel else ""
            raise ValueError(
                f"The weight function failed on the edge from {brief(u)} to {brief(v)} with "
                f"{error!r}. It is given u, v and the attributes {brief(edge)}.{keyed} "
                "Write it like `lambda u, v, edge: edge['length']`."
            ) from error
        return None if cost is None else clean_cost(u, v, cost)
    if weight is None or not edge:
        return 1
    if weight not in edge:
        raise ValueError(
            f"The edge from {brief(u)} to {brief(v)} has no {weight!r}, only "
            f"{brief(list(edge))}. Name its cost with weight=, or count edges with weight=None."
        )
    if isinstance(edge[weight], str):  # as read_graphml often leaves them
        raise ValueError(
            f"The step from {brief(u)} to {brief(v)} costs {brief(edge[weight])}, which is a str. "
            "Convert it with float(), for every edge:\n"
            f"for u, v, edge in G.edges(data=True): edge[{weight!r}] = float(edge[{weight!r}])"
        )
    return clean_cost(u, v, edge[weight])


def from_arcs(text: str, *, directed: bool = True) -> "nx.Graph":
    """A small graph from text: "SA2" or "Arad>Sibiu:140" is an arc with its cost.

    The > may be an arrow, such as -> or →. Names made of digits become integers. Repeating an arc
    makes a multigraph.

    >>> list(from_arcs("SA2 A>7:0.5").edges(data="weight"))
    [('S', 'A', 2), ('A', 7, 0.5)]
    """
    return graph_of(read_arcs(text), directed=directed)


def read_arcs(text: str) -> list[Arc]:
    """The arcs that `from_arcs` reads, in the order given."""
    if not isinstance(text, str):
        raise ValueError(f'Give the arcs as text like "SA2 AT3", not {brief(text)}.')
    arcs, number = [], r"(-?\d+(?:\.\d+)?)"
    text = re.sub(r"[ \t]*:[ \t]*", ":", re.sub(ARROW, ">", plain(text)))
    for word in words(text, separators=",;"):
        match = re.fullmatch(rf"([^>]*[^<>])>([^>]+):{number}", word)  # A<->B is refused
        match = match or re.fullmatch(rf"([^\W\d])([^\W\d]){number}", word)
        if not match:
            raise ValueError(f'Cannot read the arc {brief(word)}. Write "SA2" or "from>to:2".')
        u, v = (int(name) if name.isdecimal() else name for name in match.group(1, 2))
        arcs.append((u, v, float(match[3]) if "." in match[3] else int(match[3])))
    return arcs


def graph_of(arcs: Iterable[Arc], *, directed: bool = True) -> "nx.Graph":
    """The networkx graph with these arcs. It is a multigraph only if it has to be."""
    import networkx as nx

    G = nx.MultiDiGraph() if directed else nx.MultiGraph()
    G.add_weighted_edges_from(arcs)
    simple = nx.DiGraph(G) if directed else nx.Graph(G)
    return simple if simple.number_of_edges() == G.number_of_edges() else G
