"""Every path to the goal that repeats no state, cheapest first: Yen's deviations."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from heapq import heapify, heappop, heappush
from itertools import islice
from math import inf

from heuristics.problem import Problem, Step
from heuristics.search.best_first import best_first
from heuristics.search.run import Run
from heuristics.search.ties import newest
from heuristics.search.tree import SearchTree
from heuristics.search.walks import MAX_STATES, Tree, Walk, too_many
from heuristics.support.costs import cheaper

Path = tuple[int, ...]  # states are numbers here, so that paths have a dictionary order
Delays = Callable[[int], Mapping[int, float]]  # a state's children and their delays, least first


@dataclass(slots=True, eq=False)
class Family:
    """The simple paths that follow `path` as far as `path[fork]`, then avoid a `banned` step.

    Until the family is solved, `cost` is a lower bound and `step` is the first next state
    that might give that cost. Then `step` becomes None, and `path` the family's first member.
    """

    cost: float
    path: Path
    fork: int
    banned: Path
    f: float  # the cost of reaching the fork, plus the fork's distance to the goal
    step: int | None
    searched: int = 0  # how many states the last try to solve it was allowed to look at

    def beginning(self) -> Path:
        """A lower bound, in dictionary order, on the members that cost `cost`."""
        return self.path if self.step is None else (*self.path[: self.fork + 1], self.step)

    def __lt__(self, other: "Family") -> bool:
        a, b = self.cost, other.cost
        if cheaper(a, b) if a < b else cheaper(b, a):
            return a < b
        if self.path is other.path:  # siblings first differ where the earlier one leaves the path
            place = min(self.fork, other.fork) + 1
            return self._state_at(place) < other._state_at(place)
        return self.beginning() < other.beginning()

    def _state_at(self, place: int) -> int:
        return self.path[place] if self.step is None or place <= self.fork else self.step


def simple_paths(problem: Problem, max_states: float = MAX_STATES) -> Iterator[Walk]:
    """The simple paths among numbered states, by cost and then in dictionary order. Yen, 1971.

    The paths not yet listed are split into families. Each waits in a queue, ordered by a lower
    bound that is quick to compute. Most never reach the front, so they are never searched.

    >>> from heuristics.domains import graph
    >>> list(simple_paths(graph.route(graph.from_arcs("1>3:2 1>2:1 2>1:0 2>3:1"), 1, 3)))
    [cost 2: [1, 2, 3], cost 2: [1, 3]]
    """
    tree, start = Tree(problem), problem.start
    if start not in tree.distance:
        return
    if start == problem.goal:
        yield Walk(0, list, [start])
        return

    @cache
    def delays(state: int) -> dict[int, float]:
        least: dict[int, float] = {}
        for child, delay in tree.delays(state):
            least.setdefault(child, delay)  # of parallel arcs, only the cheapest counts
        return least

    cost, stored = tree.distance[start], 0
    # A heap of heaps. Siblings wait together, as they can be compared without reading a long path.
    queue = [[Family(cost, (start,), 0, (), cost, start)]]
    while queue:
        siblings = heappop(queue)
        family = heappop(siblings)
        if siblings:
            heappush(queue, siblings)
        if family.step is None:
            if cheaper(cost, family.cost):  # costs that differ only by noise are reported as one
                cost = family.cost
            yield Walk(cost, list, family.path)
            if parts := list(deviations(family, delays)):
                heapify(parts)
                heappush(queue, parts)
        elif work_on(family, tree, delays):
            heappush(queue, [family])
            if family.step is None:
                stored += len(family.path)  # it will split into at most this many
            if stored > max_states:
                raise too_many(max_states)


def deviations(family: Family, delays: Delays) -> Iterator[Family]:
    """Yield one family for each state at which a path can first leave this family's best path."""
    path, f, banned = family.path, family.f, family.banned
    used = set(path[: family.fork])
    for fork in range(family.fork, len(path) - 1):
        used.add(path[fork])
        banned += (path[fork + 1],)
        arcs = delays(path[fork])
        bound, step = inf, None  # the least delay allowed, and the first step that has it
        for child, delay in arcs.items():
            if child in used or child in banned:
                continue
            if step is None:
                bound, step = f + delay, child
            elif cheaper(bound, f + delay):
                break
            elif child < step:
                step = child
        if step is not None:
            yield Family(bound, path, fork, banned, f, step)
        f, banned = f + arcs[path[fork + 1]], ()


def work_on(family: Family, tree: Tree, delays: Delays) -> bool:
    """Solve a family, or at least raise its bound. Return False if it has no members."""
    root, fork = family.path[: family.fork], family.path[family.fork]
    goal, used = tree.problem.goal, {*root, fork}
    first_steps = {
        child: family.f + delay
        for child, delay in delays(fork).items()
        if child not in used and child not in family.banned
    }

    def arcs(state: int) -> Mapping[int, float]:
        """Their costs add up to f, so uniform-cost search on these is A*."""
        return first_steps if state == fork else delays(state)

    def allowed(state: int) -> Iterable[Step]:
        return [(child, cost) for child, cost in arcs(state).items() if child not in used]

    def tree_path_is_free(state: int) -> bool:
        """Does the tree lead from here to the goal without meeting a state already used?"""
        while state != goal and state not in blocked:
            blocked.add(state)  # wrong only if we reach the goal, but then the search ends
            state = tree.next[state]
        return state == goal

    # Usually the bound is exact, and no search is needed: nothing adds to f after the first step.
    rest = [] if family.searched else first_cheapest(fork, goal, arcs, used, {fork: 0}, family.cost)
    if not rest:
        blocked, search = set(used), SearchTree(Run(tree.problem), ties=newest)
        search.start_at(fork)
        family.searched = 4 * family.searched or 32
        for state, cost, _ in islice(best_first(search, allowed), family.searched):  # noqa: B007
            if found := tree_path_is_free(state):
                break
        if not found or cheaper(family.cost, cost):
            # With a higher bound, it may never come to the front again. If it does, we try harder.
            family.cost, family.step = max(family.cost, cost), min(first_steps)
            return bool(search.waiting)
        # Every state below that cost was expanded, so any other on a cheapest path has g = cost.
        g = {state: paid for state, paid in search.g.items() if paid < cost}
        family.cost, rest = cost, first_cheapest(fork, goal, arcs, used, g, cost)
    family.path, family.step = (*root, *rest), None
    return True


def first_cheapest(
    start: int, goal: int, arcs: Delays, used: set[int], g: Mapping[int, float], cost: float
) -> list[int]:
    """The first path in dictionary order that reaches each state n at g[n], by default `cost`.

    Depth-first search finds it without listing the ties: a state that led nowhere once would
    lead nowhere again, so it is entered only once, even where cycles cost nothing.
    """

    def cheapest_children(state: int) -> Iterator[int]:
        children, here = [], g.get(state, cost)
        for child, delay in arcs(state).items():
            arrival, wanted = here + delay, g.get(child, cost)
            if arrival <= wanted or not cheaper(wanted, arrival):
                children.append(child)
            elif wanted == cost:
                break  # too expensive for any state, and the steps come cheapest first
        children.sort()
        return iter(children)

    path, untried, seen = [start], [cheapest_children(start)], set(used)
    while path and path[-1] != goal:
        for child in untried[-1]:
            if child not in seen:
                seen.add(child)
                path.append(child)
                untried.append(cheapest_children(child))
                break
        else:
            path.pop()
            untried.pop()
    return path
