"""Checks for 5. Counting expansions."""

from collections.abc import Callable
from functools import partial
from typing import Any

from heuristics.domains import tiles
from heuristics.exercises.answers import check_expansions, forbid, read_nodes, route_of
from heuristics.exercises.checking import Wrong
from heuristics.problem import Heuristic
from heuristics.search.best_first import distances
from heuristics.search.checks import clean_heuristic
from heuristics.support.costs import plain_number
from heuristics.watching.compare import effective_branching_factor

ROUTE = route_of(
    "SA2 SB1 SC4 AD3 BC2 BE2 CT5 DT4 ET7",
    S=(0, 1), A=(1, 0), B=(1, 2), C=(2, 1), D=(3, 0), E=(3, 2), T=(4, 1),
)  # fmt: skip
ESTIMATES = {"S": 6, "A": 5, "B": 6, "C": 4, "D": 3, "E": 7, "T": 0}


def exercise_1(branching: Callable[[int, int], float]) -> str:
    for nodes, depth in [(14, 3), (5, 5), (7, 1), (52, 5), (1318, 20)]:
        b = forbid(partial(branching, nodes, depth), effective_branching_factor)
        if plain_number(b) is None or not 0 < float(b) < 1e6:
            raise Wrong(
                f"For {nodes} states at depth {depth} it returns {b!r}, not a branching factor."
            )
        size = sum(float(b) ** level for level in range(1, depth + 1))
        if abs(size - nodes) > nodes / 100:
            raise Wrong(
                f"For {nodes} states at depth {depth} you say {float(b):.3f}, "
                f"but that tree has {size:.1f} below its root."
            )
    return "Each tree has the right size, to within 1%."


def exercise_2(sure: Any) -> str:
    given, g = read_nodes(sure, ROUTE), distances("S", ROUTE.successors)
    if "T" in given:
        raise Wrong("The search stops when T leaves the frontier, so T is never expanded.")
    for node, h in ESTIMATES.items():
        if (node in given) != (g[node] + h < g["T"]):
            verb = "need not" if node in given else "must also"
            raise Wrong(f"{node} {verb} be expanded: g* + h is {g[node] + h} and C* is {g['T']}.")
    return "Of the others, one depends on the tie-breaking rule."


def exercise_4(h: Heuristic) -> str:
    puzzles, estimate = tiles.random_puzzles(20, depth=16), clean_heuristic(h)
    misplaced, text = tiles.misplaced(puzzles[0]), puzzles[0].text
    first_like: dict[tuple[float, int], Any] = {}
    for board in (puzzle.start for puzzle in tiles.random_puzzles(300)):
        twin = first_like.setdefault((misplaced(board), board.index(0)), board)
        if estimate(board) != estimate(twin):
            raise Wrong(
                f"{text(twin)} and {text(board)} have as many misplaced tiles, and the blank in "
                f"the same cell. You say {h(twin)} and {h(board)}, so you use something more."
            )
    return check_expansions(puzzles, h, 400)
