"""Heuristic search, written to be read.

The algorithms are in `search`, and the puzzles and maps in `domains`. With `problem`, `result` and
`support`, they are the library. The other folders are the course's tools, which it never needs.

>>> from heuristics.domains import tiles
>>> puzzle = tiles.SlidingPuzzle("283104765", goal="123804765")
>>> astar(puzzle, tiles.manhattan(puzzle)).cost
4
"""

from heuristics.clinic import diagnose
from heuristics.domains.graph.k_shortest import shortest_simple_paths, shortest_walks
from heuristics.problem import Problem, zero
from heuristics.result import Event, Result
from heuristics.search import ties
from heuristics.search.abstraction import abstraction
from heuristics.search.anytime import anytime_astar
from heuristics.search.audit import audit
from heuristics.search.best_first import astar, distances, greedy, uniform_cost, weighted_astar
from heuristics.search.bidirectional import bidirectional
from heuristics.search.breadth_first import breadth_first
from heuristics.search.deepening import depth_first, ida_star, iterative_deepening
from heuristics.search.tree_search import Paths
from heuristics.support.progress import track
from heuristics.support.table import Table
from heuristics.watching.compare import compare, effective_branching_factor
from heuristics.watching.recording import record

__all__ = [
    "Event",
    "Paths",
    "Problem",
    "Result",
    "Table",
    "abstraction",
    "anytime_astar",
    "astar",
    "audit",
    "bidirectional",
    "breadth_first",
    "compare",
    "depth_first",
    "diagnose",
    "distances",
    "effective_branching_factor",
    "greedy",
    "ida_star",
    "iterative_deepening",
    "record",
    "shortest_simple_paths",
    "shortest_walks",
    "ties",
    "track",
    "uniform_cost",
    "weighted_astar",
    "zero",
]
