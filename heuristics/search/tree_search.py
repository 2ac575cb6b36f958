"""Tree search is no new algorithm. It is any search, on a problem whose states are paths."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from heuristics.problem import Heuristic, Searchable, State, check_fit, with_check
from heuristics.search.checks import check_problem

Path = tuple[State, ...]


@dataclass(frozen=True)
class Paths:
    """The paths of a problem, as a problem. No path is met twice, so no search skips a repeat.

    With `cycles=False`, a path never returns to a state that is on it.

    >>> from heuristics import astar
    >>> from heuristics.domains import graph
    >>> tree = Paths(graph.route(graph.from_arcs("SA1 SB3 AB1 BT4"), "S", "T"))
    >>> result = astar(tree, tree.heuristic(lambda node: 0))
    >>> result.path[-1], result.stats.expanded
    (('S', 'A', 'B', 'T'), 4)
    """

    problem: Searchable
    cycles: bool = True

    def __post_init__(self) -> None:
        check_problem(self.problem)

    @property
    def start(self) -> Path:
        return (self.problem.start,)

    def is_goal(self, path: Path) -> bool:
        return self.problem.is_goal(path[-1])

    def successors(self, path: Path) -> Iterator[tuple[Path, float]]:
        for child, cost in self.problem.successors(path[-1]):
            if self.cycles or child not in path:
                yield (*path, child), cost

    def text(self, path: Path) -> State:
        """A path goes by the name of its last state."""
        text = getattr(self.problem, "text", None)
        return text(path[-1]) if callable(text) else path[-1]

    @property
    def move(self) -> Callable[[Path, Path], Any] | None:
        """A step between two paths has the name of its move, if the problem names its moves."""
        move = getattr(self.problem, "move", None)
        return (lambda path, longer: move(path[-1], longer[-1])) if callable(move) else None

    def heuristic(self, h: Heuristic) -> Heuristic:
        """The problem's heuristic, as one for its paths."""

        def check(tree: Any, backwards: bool) -> None:
            if isinstance(tree, Paths):
                check_fit(tree.problem, h)

        return with_check(lambda path: h(path[-1]), check)
