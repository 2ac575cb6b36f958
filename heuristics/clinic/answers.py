"""Reading what a program returns, which may be a path, a cost, or both, in many styles."""

import re
from collections.abc import Iterable, Iterator, Mapping, Set
from dataclasses import dataclass, replace
from enum import Enum
from itertools import chain, islice, product
from math import inf, isclose
from typing import Any, NamedTuple

from heuristics.clinic.cases import ROUGH, Case
from heuristics.clinic.trials import State, Trial
from heuristics.result import Result
from heuristics.support.costs import plain_number
from heuristics.support.messages import brief

WHOLE = "the whole answer"
COORDINATES = "x y", "row col", "row column", "r c", "i j"  # how a node may hold its cell
COMPASS = {"up north": (-1, 0), "down south": (1, 0), "left west": (0, -1), "right east": (0, 1)}
DIRECTIONS = {
    w: step for two, step in COMPASS.items() for word in two.split() for w in (word, word[0])
}


class Answer(NamedTuple):
    """A path and a cost, if the program gave them. With neither, it says that there is no path."""

    path: list[Any] | None = None
    cost: float | None = None


class Unreadable(Exception):
    """The answer is of no known kind. The message says what it is."""


def evaluated(answer: Any) -> Any:
    """An answer with its lazy parts run, which must happen while the program is still guarded."""
    if isinstance(answer, Result):
        return answer.path or None
    if isinstance(answer, Iterator):
        return list(islice(answer, 200_000))
    if type(answer) is tuple and any(isinstance(part, Iterator) for part in answer):
        return tuple(map(evaluated, answer))
    return answer


def read_states(answer: Any, trial: Case) -> Answer:
    """The answer of a `search(problem, h)`: a sequence of states, or None."""
    if answer is None:
        return Answer()
    if (items := _sequence(answer)) is None:
        raise Unreadable(f"It returned a value of type {type(answer).__name__}.")
    if len(items) == 2 and any(_number(item) is not None for item in items):
        raise Unreadable("It returned a pair with a number in it, not the path alone.")
    for item in items:
        if not (isinstance(item, State) and trial.state_of(item)):
            raise Unreadable(f"Its path holds a {type(item).__name__}, which is no state.")
    if not items:
        raise Unreadable("It returned an empty path.")
    return Answer([str(state) for state in items])


def read_actions(answer: Any, trial: Case) -> Answer:
    """The answer of a Pacman search: a sequence of actions such as "S->A"."""
    actions, path = _sequence(answer), [trial.source]
    if _is_nothing(answer):
        return Answer(path if actions == [] and trial.at_goal else None)
    for action in actions or [answer]:
        before, _, after = action.partition("->") if isinstance(action, str) else ("", "", "")
        if before != path[-1] or not trial.state_of(after):
            said = f"It returned {brief(answer)}, but {brief(action)}"
            raise Unreadable(f"{said} is not an action that can be taken in {path[-1]}.")
        path.append(after)
    return Answer(path)


@dataclass(frozen=True)
class Style:
    """Where a program puts its path and its cost, and how it writes them."""

    path_at: Any = None  # WHOLE, an index, a key or an attribute's name
    cost_at: Any = None
    unit: int = 1  # many maze programs pay 10 for a step and 14 for a diagonal one
    backwards: bool = False
    no_start: bool = False
    no_goal: bool = False
    sign: int = 1  # -1 if "up" moves the tile, and so the blank moves down
    offsets: bool = False  # is a pair such as (0, 1) a move, and not a cell?

    def __call__(self, answer: Any, case: Case) -> Answer:
        parts = _parts(answer)
        path, cost = parts.get(self.path_at), _number(parts.get(self.cost_at))
        if (
            case.at_goal
            and self.cost_at != WHOLE
            and self.states(answer, case) in ([], [case.source])
        ):
            return Answer([case.source])  # often a special case, in a style of its own
        if self.path_at is None:
            if cost is None and not _is_nothing(answer):
                raise Unreadable(f"It returned {brief(answer)}, which is no path and no cost.")
            if cost is None or cost in (-1, inf) or _means_no_path(cost, case):
                return Answer()
            return Answer(None, cost / self.unit)
        states = self.states(path, case)
        if case.at_goal and states == [] and cost in (None, 0):
            states = [case.source]
        elif not states:
            if states is None and not (_is_nothing(path) or _is_nothing(answer)):
                raise Unreadable(f"It returned {brief(answer)}, which is no list of states.")
            return Answer()
        elif cost and _means_no_path(cost, case):
            return Answer()
        return Answer(states, None if cost is None else cost / self.unit)

    def states(self, path: Any, case: Case) -> list[Any] | None:
        """A path of states, nodes or moves as the states from the start, or None."""
        if (items := _items(path, case)) is None:
            return None
        items = items[::-1] if self.backwards else items
        states = [state_in(item, case) for item in items]
        if None in states or (self.offsets and items):
            return _follow(items, case, self.sign)
        adjacent = self.no_start and self.no_goal and case.goals[0] in dict(case.moves(case.source))
        if (states or adjacent) and self.no_start and states[:1] != [case.source]:
            states.insert(0, case.source)
        if states and self.no_goal and states[-1] not in case.goals:
            states.append(case.goals[0])
        return states

    def remarks(self) -> list[str]:
        habits = {
            "runs from the goal to the start": self.backwards,
            "leaves out the start": self.no_start,
            "leaves out the goal": self.no_goal,
        }
        said = " and ".join(habit for habit, has in habits.items() if has)
        return [f"Its path {said}, and was read that way."] if said else []


def style_of(*samples: tuple[Any, Case]) -> Style:
    """The style that makes most sense of these answers, each given with its case."""
    answer, case = samples[0]
    parts = _parts(answer)
    habits = sorted(product((False, True), repeat=3), key=sum)  # the fewest odd habits first
    styles = [
        Style(at, backwards=back, no_start=start, no_goal=goal, sign=sign, offsets=offsets)
        for offsets, (back, start, goal), sign, at in product((False, True), habits, (1, -1), parts)
    ]
    with_path = [style for style in styles if style.states(parts[style.path_at], case)]
    style = max(with_path, key=lambda s: [_leads_to_goal(s, *x) for x in samples], default=Style())

    numbers = [at for at in parts if _number(parts[at]) is not None]
    if not numbers:
        return style
    # A count of the states expanded may equal the cost once, by chance, but hardly twice.
    choices = [replace(style, cost_at=at, unit=unit) for unit in (1, 10) for at in numbers]
    best = max(choices, key=lambda choice: [_gives_cost(choice, *x) for x in samples])
    # With no path beside it, even a wrong number is the cost. But a board is numbers too.
    items = len(parts) - 1  # since one of the parts is the whole
    only_a_cost = not with_path and not (items >= 3 and len(numbers) == items)
    return best if only_a_cost or all(_gives_cost(best, *x) for x in samples) else style


def _gives_cost(style: Style, answer: Any, case: Case) -> bool:
    number = (_number(_parts(answer).get(style.cost_at)) or 0) / style.unit
    if isinstance(case, Trial):  # the first graph's costs are in the hundreds, and nothing else is
        return style.unit == 1 and 100 <= number < 10_000
    return any(isclose(number, other.best, rel_tol=ROUGH) for other in case.readings())


def _leads_to_goal(style: Style, answer: Any, case: Case) -> bool:
    path = style.states(_parts(answer).get(style.path_at), case)
    if not path or path[0] != case.source or path[-1] not in case.goals:
        return False
    return any(inf not in other.steps(path) for other in case.readings())


def state_in(item: Any, case: Case) -> Any:
    """The state that an item is, or that it holds, as a node or a pair (move, state) does."""
    pairs = ([getattr(item, name, None) for name in names.split()] for names in COORDINATES)
    states = map(case.state_of, chain(_parts(item).values(), pairs))
    return next((state for state in states if state is not None), None)


def has_number(answer: Any) -> bool:
    return any(_number(part) is not None for part in _parts(answer).values())


def _parts(thing: Any) -> dict[Any, Any]:
    if isinstance(thing, list | tuple):
        return {WHOLE: thing, **dict(enumerate(thing[:8]))}
    return {WHOLE: thing, **(thing if isinstance(thing, dict) else getattr(thing, "__dict__", {}))}


def _sequence(thing: Any) -> list[Any] | None:
    ordered = isinstance(thing, Iterable) and not isinstance(thing, str | Set | Mapping)
    return list(islice(thing, 10_000)) if ordered and getattr(thing, "shape", None) != () else None


def _items(path: Any, case: Case) -> list[Any] | None:
    """The items of a list, of a text such as "S->A" or "UUL", or along a chain of parents."""
    if isinstance(path, str):
        return re.findall(r"[A-Z]\d*" if path.isupper() and path.isalnum() else r"\w+", path)
    if isinstance(path, dict):  # each state's parent
        states = [case.goals[0]] if case.goals[0] in path else []
        while states and states[-1] != case.source and len(states) <= len(path):
            states.append(case.state_of(path.get(states[-1])))
        return states[::-1]
    if not hasattr(path, "parent"):
        return _sequence(path)
    nodes = [path]
    while hasattr(nodes[-1].parent, "parent") and len(nodes) < 10_000:
        nodes.append(nodes[-1].parent)
    return nodes[::-1]


def _follow(words: list[Any], case: Case, sign: int) -> list[Any] | None:
    """The states that moves such as "up" or "Move Left" lead through, or None."""
    path = [case.source]
    for number, word in enumerate(words):
        text = str(word).lower() if isinstance(word, str | Enum | tuple | list) else ""
        known = [DIRECTIONS[w] for w in re.findall(r"[a-z]+", text) if w in DIRECTIONS]
        if isinstance(word, tuple | list) and len(word) == 2 and all(i in (-1, 0, 1) for i in word):
            known = [(word[0], word[1])] if any(word) else []
        if not known and not number and (len(words) > 1 or case.at_goal):
            continue  # the start's own move, such as None
        down, right = (sign * sum(step[axis] for step in known) for axis in (0, 1))
        if not known or (state := case.shifted(path[-1], down, right)) is None:
            return None
        path.append(state)
    return path


def _number(thing: Any) -> Any:
    return None if isinstance(thing, bool) else plain_number(thing)


def _means_no_path(cost: float, case: Case) -> bool:
    """Where there is no path, a cost that no path here could have says so."""
    return case.best == inf and not 0 < cost < 999


def _is_nothing(answer: Any) -> bool:
    """Is this one of the ways to say that there is no path, such as [], -1 or (None, inf)?"""
    if items := _sequence(answer):
        return len(items) <= 2 and all(
            _is_nothing(item) and not isinstance(item, str) for item in items
        )
    return (
        answer is None
        or answer is False
        or items == []
        or isinstance(answer, str)
        or _number(answer) in (-1, inf)
    )
