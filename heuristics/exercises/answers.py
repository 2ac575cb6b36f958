"""Kinds of answer that several exercises share."""

import inspect
import re
import sys
from collections.abc import Callable, Iterable, Sequence
from math import inf
from statistics import fmean
from types import FrameType
from typing import Any, TypeVar

from heuristics.domains import graph
from heuristics.domains.graph import GraphRoute
from heuristics.exercises.checking import Wrong
from heuristics.problem import Heuristic, Searchable, State
from heuristics.search.audit import audit
from heuristics.search.best_first import astar
from heuristics.support import text
from heuristics.support.costs import plain_number
from heuristics.support.messages import brief
from heuristics.watching.recording import record
from heuristics.watching.timeline import Timeline

T = TypeVar("T")


def route_of(arcs: str, **places: tuple[float, float]) -> GraphRoute:
    """The route from S to T over these arcs. `places` says where to draw each node."""
    G = graph.from_arcs(arcs)
    for node, place in places.items():
        G.nodes[node]["pos"] = place
    return graph.route(G, "S", "T")


def one_number(answer: Any) -> float:
    """A single number, typed as a number or as text.

    >>> one_number(" 12 "), one_number(2.5), one_number("5,670")
    (12, 2.5, 5670)
    """
    if isinstance(answer, str) and re.fullmatch(
        r"[1-9]\d{0,2}(,\d{3})+", text.plain(answer).strip()
    ):
        answer = text.plain(answer).replace(",", "")  # as the lessons print large numbers
    number = text.number(answer) if isinstance(answer, str) else plain_number(answer)
    if number is None or not abs(number) < inf:
        raise Wrong(f"Give one number, not {brief(answer)}.")
    return int(number) if number % 1 == 0 else float(number)


def whole_numbers(answer: Any) -> list[int]:
    """The whole numbers in an answer, typed as a list or as text. "3-5" is 3, 4 and 5.

    >>> whole_numbers("3, 4"), whole_numbers(range(3, 5)), whole_numbers(3.0), whole_numbers("3-5")
    ([3, 4], [3, 4], [3], [3, 4, 5])
    """
    if isinstance(answer, str):
        spelled = re.sub(r"\d+( *([-–~]|\.\.|to) *\d+)+", _spell_out, text.plain(answer))
        words = text.words(spelled.replace("->", " "), text.PUNCTUATION + ">→")
        numbers = list(map(text.number, words))
    else:
        items = answer if isinstance(answer, Iterable) else [answer]
        numbers = [text.number(x) if isinstance(x, str) else plain_number(x) for x in items]
    if not all(n is not None and abs(n) < inf and n % 1 == 0 for n in numbers):
        raise Wrong(f"Give whole numbers, not {brief(answer)}.")
    return [int(n) for n in numbers if n is not None]


def two_numbers(answer: Any, meaning: str) -> tuple[int, int]:
    """Exactly two whole numbers. `meaning` tells a reader who gave more or fewer what they are."""
    if len(numbers := whole_numbers(answer)) != 2:
        raise Wrong(f"Give two numbers: {meaning}.")
    return numbers[0], numbers[1]


def _spell_out(span: re.Match[str]) -> str:
    """Two joined numbers are a range, and more are a list."""
    numbers = list(map(int, re.findall(r"\d+", span[0])))
    if len(numbers) == 2 and 0 < numbers[1] - numbers[0] < 10_000:
        numbers = list(range(numbers[0], numbers[1] + 1))
    return " ".join(map(str, numbers))


def typed_route(answer: Any) -> GraphRoute:
    """The route over arcs as people type them, in either case: "sa1, AT2" or a list of such words.

    >>> list(typed_route(["sa1", "At2"]).graph.edges)
    [('S', 'A'), ('A', 'T')]
    """
    if isinstance(answer, list | tuple) and all(isinstance(arc, str) for arc in answer):
        answer = " ".join(answer)
    if not isinstance(answer, str):
        raise Wrong(f'Give the arcs as text, such as "SA2 AT3", not a {type(answer).__name__}.')
    return route_of(answer.upper())


def forbid(attempt: Callable[[], T], *routines: Any) -> T:
    """What `attempt()` returns, unless it calls one of these functions or classes of ours.

    >>> forbid(lambda: astar(route_of("ST1"), len), astar)
    Traceback (most recent call last):
    heuristics.exercises.checking.Wrong: It calls astar, but the exercise is to write that part.
    """
    names = {
        inspect.unwrap(vars(r)["__init__"] if isinstance(r, type) else r).__code__: r.__name__
        for r in routines
    }
    called: list[str] = []

    def notice(frame: FrameType, event: str, _: object) -> None:
        if frame.f_code in names:
            called.append(names[frame.f_code])

    before = sys.getprofile()
    sys.setprofile(notice)
    try:
        answer = attempt()
    finally:
        sys.setprofile(before)
    if called:
        raise Wrong(f"It calls {called[0]}, but the exercise is to write that part.")
    return answer


def read_nodes(answer: Any, route: GraphRoute) -> list[State]:
    """Node names as people type them: "SAB", "s, a, b", "S -> A -> B" or a list."""
    known = {str(node).casefold(): node for node in route.graph}
    words = re.findall(r"\w+", text.plain(str(answer)).casefold())
    if isinstance(answer, set) and not answer:
        return []
    if len(words) == 1 and words[0] not in known and max(map(len, known)) == 1:
        words = list(words[0])
    for word in words:
        if word not in known:
            raise Wrong(f"The graph has no node {word!r}.")
    return [known[word] for word in words]


def check_trace(answer: Any, route: GraphRoute, h: Heuristic) -> str:
    """Compare an order of removal from the frontier with A*'s, and explain the first mistake."""
    given, timeline = read_nodes(answer, route), Timeline(record(astar, route, h))
    turns = list(timeline.turns())
    for step, (state, (taken, waiting, _)) in enumerate(zip(given, turns, strict=False), 1):
        if state not in waiting:
            raise Wrong(f"At step {step}, {state} is not on the frontier.")
        if state != taken.state:
            g, estimate = waiting[state].g, waiting[state].h
            raise Wrong(
                f"At step {step}, {state} waits with f = {g} + {estimate} = {g + estimate}, "
                "but another state comes before it."
            )
    if len(given) < len(turns):
        raise Wrong("Right so far, but the search goes on until the goal leaves the frontier.")
    if len(given) > len(turns):
        raise Wrong(f"The search ends at step {len(turns)}, when the goal leaves the frontier.")
    return f"The path it returns costs {timeline.result.cost}."


def require_admissible(
    problem: Searchable, h: Heuristic, *, consistent: bool = False, **limits: Any
) -> None:
    """Raise Wrong, with the smallest counterexample, unless the audit finds no fault in h."""
    report = audit(problem, h, **limits)
    if report.admissible is False or (consistent and report.consistent is False):
        raise Wrong(repr(report), report)


def check_expansions(problems: Sequence[Searchable], h: Heuristic, most: int) -> str:
    """Require that h is admissible, and that A* averages at most `most` expansions with it."""
    require_admissible(problems[0], h)  # the problems share their states and their goal
    mean = round(fmean(astar(problem, h).stats.expanded for problem in problems))
    work = f"A* expands {mean:,} states" + (" on average" if len(problems) > 1 else "")
    if mean > most:
        raise Wrong(f"It never overestimates, but {work}; the target is {most:,}.")
    return f"It never overestimates, and {work}."
