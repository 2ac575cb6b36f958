"""Rules for choosing among states of equal f. Pass one as `ties=`, or write your own.

A rule maps g, h and the order of insertion to a key. The lowest key leaves the frontier first,
and equal keys leave in order of insertion. Only `alphabetical` is told the state's name too.

>>> from heuristics import astar
>>> from heuristics.domains import grid
>>> route = grid.Grid([[1] * 50] * 50).route((0, 0), (49, 49))
>>> [astar(route, grid.manhattan(route), ties=rule).stats.expanded for rule in (lower_h, oldest)]
[98, 2499]
"""

from collections.abc import Callable
from itertools import islice
from numbers import Real
from typing import Any

from heuristics.problem import State, Successors

TieRule = Callable[..., Any]
MOST_CHILDREN = 1_000_000


def lower_h(g: float, h: float, order: int) -> float:
    """The state that looks nearest to the goal. This is the default."""
    return h


def higher_h(g: float, h: float, order: int) -> float:
    """The state that looks furthest from the goal."""
    return -h


def oldest(g: float, h: float, order: int) -> int:
    """First in, first out."""
    return order


def newest(g: float, h: float, order: int) -> int:
    """Last in, first out."""
    return -order


def alphabetical(g: float, h: float, order: int, name: Any) -> tuple[Any, ...]:
    """The state whose name comes first, in either case. Numbers go by size.

    >>> sorted(["b", "A", 10, 9], key=lambda name: alphabetical(0, 0, 0, name))
    [9, 10, 'A', 'b']
    """
    if isinstance(name, Real):
        return 0, name
    if isinstance(name, tuple):
        return 2, [alphabetical(g, h, order, part) for part in name]
    return 1, str(name).casefold(), str(name)


def name_of(rule: TieRule) -> str:
    """What a Result calls the rule.

    >>> name_of(lower_h), name_of(lambda g, h, order: g)
    ('lower h', 'its own')
    """
    ours = rule in (lower_h, higher_h, oldest, newest, alphabetical)
    return rule.__name__.replace("_", " ") if ours else "its own"


def for_states(rule: TieRule, problem: object) -> Callable[[float, float, int, State], Any]:
    """The rule as a function of g, h, the order and the state."""
    if not callable(rule):
        raise ValueError(f"ties must be a rule from heuristics.search.ties, not {rule!r}.")
    if rule is not alphabetical:
        return lambda g, h, order, state: rule(g, h, order)
    text = getattr(problem, "text", None)
    return lambda g, h, order, state: rule(g, h, order, text(state) if callable(text) else state)


def sibling_order(successors: Successors, rule: TieRule | None, problem: object) -> Successors:
    """The successors in the order for a search that has no priority: as given, or alphabetical."""
    if rule is None or rule is oldest:
        return successors
    if rule is not alphabetical:
        raise ValueError(
            "This search takes children in the order of `successors`, or with ties=alphabetical."
        )
    key = for_states(rule, problem)

    def steps(state: State) -> list[tuple[State, float]]:
        children = list(islice(successors(state), MOST_CHILDREN + 1))
        if len(children) > MOST_CHILDREN:
            raise ValueError(f"A state has over {MOST_CHILDREN:,} children, too many to sort.")
        return sorted(children, key=lambda step: key(0, 0, 0, step[0]))

    return steps
