"""Landmarks: bounds from the triangle inequality, for many routes on one graph or grid.

Goldberg and Harrelson, "Computing the Shortest Path: A* Search Meets Graph Theory", 2005.
"""

import operator
from collections.abc import Iterable
from functools import reduce
from math import inf, nextafter
from typing import Any

import numpy as np

from heuristics.domains.arguments import require_kind, without_arrays
from heuristics.domains.frozen import Frozen
from heuristics.domains.graph.landmark_table import LandmarkTable, Matrix, as_matrix, how_many
from heuristics.domains.graph.network import GraphRoute, Network, as_network
from heuristics.domains.graph.reading import WEIGHT, Weight
from heuristics.domains.grid import Grid, GridRoute
from heuristics.domains.purpose import made_for
from heuristics.domains.rules import require_standard_rules
from heuristics.problem import Heuristic, State, trusted
from heuristics.support.messages import brief

MAX_CELLS = 2_000_000  # SciPy's copies of a larger grid would fill the memory
MAX_COST = 1e290  # sums of larger floats could overflow, and inf would mean a dead end
BLOCK = 256  # bounds are worked out for this many nodes at a time
AS_A_GRAPH = "Put its moves in a networkx graph, and prepare that."


class Landmarks(Frozen):
    """Prepare a Network, a networkx graph or a Grid once, then make a heuristic for any route.

    `nodes` names the landmarks. Without it, `count` of them are spread far apart (128, if they
    fit). Each landmark gives two bounds. A route uses the 16 that are highest at its start.

    >>> from heuristics.domains import graph
    >>> roads = graph.Network(graph.from_arcs("SA2 AT3 TL4 SB1 BL9"))
    >>> h = Landmarks(roads, nodes=["L"])(roads.route("S", "T"))
    >>> [h(node) for node in "SATBL"]
    [5, 3, 0, 5, inf]

    The heuristic is consistent. A route on another network or grid is checked arc by arc: it may
    have higher costs or fewer arcs, but it is refused if the table could overestimate.
    """

    def __init__(
        self,
        G: Any,
        weight: Weight = WEIGHT,
        *,
        count: int | None = None,
        nodes: Iterable[State] | None = None,
    ) -> None:
        if not (isinstance(G, Grid | Network) or hasattr(G, "is_multigraph")):
            raise ValueError(
                f"Landmarks takes a Network, a networkx graph or a Grid, not {brief(G)}. Prepare "
                "landmarks = Landmarks(G) once, then pass landmarks(route) to each search."
            )
        nodes = without_arrays(nodes)
        if not isinstance(nodes, Iterable | None):
            raise ValueError(f"nodes must be a list of landmarks, not {brief(nodes)}.")
        ground: Any = G if isinstance(G, Grid) else as_network(G, weight)
        require_standard_rules(ground, "Landmarks", AS_A_GRAPH)
        self._numbering = numbering = _Cells(G) if isinstance(G, Grid) else _Nodes(ground)
        chosen = None if nodes is None else list(dict.fromkeys(map(numbering.landmark, nodes)))
        count = how_many(count if chosen is None else len(chosen), numbering.size)
        matrix, self._whole = numbering.costs(ground)
        self._table = LandmarkTable(matrix, count, chosen, numbering.two_way)
        # The one prepared, and then the latest others that passed, each with its direction.
        self._checked = [(ground, False)]

    @property
    def nodes(self) -> list[State]:
        """The landmarks."""
        return [self._numbering.state(i) for i in self._table.landmarks]

    def __call__(self, route: GraphRoute | GridRoute) -> Heuristic:
        """The heuristic for this route."""
        require_kind(route, self._numbering.route, "landmarks")
        self._check(route)
        number, rows, whole = self._numbering.number, self._table.rows, self._whole
        at_start = rows[:, number(route.start)]
        to_goals = [self._table.bounds(at_start, rows[:, number(goal)]) for goal in route.goals]
        # NumPy is fast only on many nodes at once, but a short search needs few. So use blocks.
        blocks: list[Any] = [None] * (self._numbering.size // BLOCK + 1)

        @trusted
        def h(state: State) -> float:
            i = number(state)
            if (block := blocks[i // BLOCK]) is None:
                first = i - i % BLOCK
                each = (bounds(slice(first, first + BLOCK)) for bounds in to_goals)
                block = blocks[i // BLOCK] = reduce(np.minimum, each).data  # the nearest goal's
            bound = block[i % BLOCK]
            return int(bound) if whole and bound < inf else bound  # so that f stays exact

        def check(other: Any, backwards: bool) -> None:
            # Lesson 11 searches with yesterday's heuristic, to show what a fall in costs does.
            if backwards or not _differ_only_in_costs(route, other):
                self._check(other, backwards)

        return made_for(self._numbering.route, route.is_goal, h, check)

    def _check(self, route: Any, backwards: bool = False) -> None:
        """Refuse a route along whose arcs, or `backwards` along them, the table is inconsistent."""
        require_standard_rules(route, "Landmarks", AS_A_GRAPH)
        ground: Any = route.network if isinstance(route, GraphRoute) else route.grid
        passed = [old for old, way in self._checked if way == backwards]
        if any(self._numbering.same(ground, old) for old in passed):
            return
        matrix, _ = self._numbering.costs(ground)
        if arc := self._table.too_cheap(matrix.T if backwards else matrix):
            if backwards:
                raise ValueError(
                    "h_back estimates the cost from the start, but these landmarks measure the way "
                    "to it, which costs more. Prepare others, on the graph with its arcs reversed."
                )
            u, v = (brief(self._numbering.state(end)) for end in arc)
            raise ValueError(
                f"The arc from {u} to {v} is new or cheaper than when these landmarks were "
                "prepared, so they could overestimate. Prepare Landmarks again, with this route's "
                "own graph and weight."
            )
        self._checked[1:] = [*self._checked[1:][-1:], (ground, backwards)]

    def __repr__(self) -> str:
        return f"Landmarks at {brief(self.nodes)}"


class _Nodes:
    """A Network, with its nodes numbered for SciPy."""

    route: type = GraphRoute
    same = staticmethod(Network.has_arcs_of)

    def __init__(self, network: Network) -> None:
        self.network, self.two_way = network, not network.directed
        # Depth-first order gives neighbours near numbers, so that they share a block.
        self.numbers: dict[State, int] = {}
        stack = list(network)[::-1]
        while stack:
            if (node := stack.pop()) not in self.numbers:
                self.numbers[node] = len(self.numbers)
                stack += [child for child, _ in reversed(network.successors(node))]
        self.size = len(network)
        self.number, self.state = self.numbers.__getitem__, list(self.numbers).__getitem__

    def landmark(self, node: State) -> int:
        return self.number(self.network.node(node, "landmark"))

    def costs(self, network: Network) -> tuple[Matrix, bool]:
        """The arcs of a network, and whether their costs are all integers."""
        if unknown := [node for node in network if node not in self.numbers]:
            raise ValueError(
                f"These landmarks were prepared on a graph with no node {brief(unknown[0])}. "
                "Prepare Landmarks again, on this route's own graph."
            )
        leaving = [network.successors(node) if node in network else [] for node in self.numbers]
        whole = all(type(cost) is int for steps in leaving for _, cost in steps)
        numbered = [[(self.number(v), _float_below(c)) for v, c in steps] for steps in leaving]
        return as_matrix(numbered), whole


class _Cells:
    """A Grid, with its cells numbered for SciPy."""

    route: type = GridRoute
    same = staticmethod(operator.is_)

    def __init__(self, grid: Grid) -> None:
        self.grid, self.size, self.two_way = grid, grid.free.size, grid.unit_cost
        if self.size > MAX_CELLS:
            raise ValueError(f"Landmarks takes up to {MAX_CELLS:,} cells, not {self.size:,}.")

    def number(self, cell: State) -> int:
        return cell[0] * self.grid.shape[1] + cell[1]

    def state(self, number: int) -> State:
        return divmod(number, self.grid.shape[1])

    def landmark(self, cell: State) -> int:
        return self.number(self.grid.cell(cell, "landmark"))

    def costs(self, grid: Grid) -> tuple[Matrix, bool]:
        """The moves of a grid, and whether their costs are all integers."""
        if grid.shape != self.grid.shape:
            raise ValueError(
                f"These landmarks were prepared on a grid of shape {self.grid.shape}, not "
                f"{grid.shape}. Prepare Landmarks again, on this route's own grid."
            )
        return grid.matrix(), isinstance(grid.cheapest, int) and not grid.diagonal


def _differ_only_in_costs(route: Any, other: Any) -> bool:
    """Are these routes on plain networks that have the same arcs?"""
    if not (isinstance(route, GraphRoute) and other.has_standard_rules()):
        return False
    ours, theirs = route.network, other.network
    return ours is theirs or all(
        node in ours and dict(ours.successors(node)).keys() == dict(theirs.successors(node)).keys()
        for node in theirs
    )


def _float_below(cost: float) -> float:
    """The nearest float that is not above the cost, so that the table cannot overestimate."""
    near = float(cost if cost == inf or cost < MAX_COST else MAX_COST)
    return near if near <= cost else nextafter(near, 0)
