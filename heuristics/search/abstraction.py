"""Turn a smaller problem into a heuristic for a larger one."""

from collections.abc import Callable, Iterable
from math import inf
from typing import Any

from heuristics.problem import (
    Heuristic,
    Problem,
    Searchable,
    State,
    is_built_in,
    stated_goals,
    with_check,
)
from heuristics.search.checks import check_problem, check_state, clean_limit
from heuristics.search.space import Space
from heuristics.support.messages import brief, counted

END = object()  # a goal that stands for all the states whose distances are known already


def abstraction(
    small: Searchable, project: Callable[[State], State], *, max_states: int = 1_000_000
) -> Heuristic:
    """The heuristic `state -> the true distance of project(state) in the problem small`.

    It is consistent if `project` sends each goal to a goal, and each move to a move that costs no
    more, or to no move at all. A dead end gets `math.inf`. The distances are listed once, for the
    states that `small.start` reaches, and for any others when they are first asked about. A search
    refuses it if `project` does not send the `goal` of a `Problem`, puzzle or route to a goal.

    >>> last_digit = Problem(1, lambda n: n == 7, lambda n: [((n + 3) % 10, 1), (2 * n % 10, 1)])
    >>> h = abstraction(last_digit, lambda n: n % 10)
    >>> h(21), h(104), h(57)
    (2, 1, 0)
    """
    check_problem(small)
    if not callable(project):
        raise ValueError(f"project must be a function of a state, not {brief(project)}.")
    most = clean_limit("max_states", max_states)
    table: dict[State, float] = {}

    def fill(problem: Searchable) -> None:
        space = Space(problem, most - len(table))
        if not space.complete:
            raise ValueError(
                f"The small problem is too large: it was stopped at {len(space.states):,} states. "
                "Let it forget more of each state or, if you have the memory, raise max_states."
            )
        table.update(zip(space.states, space.distance, strict=True))

    def up_to_the_table(state: State) -> Iterable[tuple[State, float]]:
        if state is END:
            return ()
        if state not in table:
            return small.successors(state)
        return [(END, table[state])] if table[state] < inf else ()

    def h(state: State) -> float:
        image = project(state)
        try:
            return table[image]
        except (KeyError, TypeError):
            check_state(image)
        fill(Problem(image, lambda s: s is END or small.is_goal(s), up_to_the_table))
        return table[image]

    def check(problem: Any, backwards: bool) -> None:
        # In the reader's own class, `goal` may pass the goal test and yet be no whole state.
        goals = stated_goals(problem) if is_built_in(problem.__class__) else []
        for end in [problem.start] if backwards else goals:
            if h(end) > 0:
                raise ValueError(
                    f"The search ends at {brief(end)}, but project turns that into "
                    f"{brief(project(end))}, which is not a goal of the small problem."
                )

    fill(small)
    # That would prove that there is no solution, but only if the goal test can ever pass.
    if table[small.start] == inf and not stated_goals(small):
        raise ValueError(
            f"None of the {counted(len(table), 'state')} that the small problem reaches is a goal. "
            "Its is_goal must accept what project makes of a goal. If it does, and that state is "
            "out of reach, give it as the small problem's `goal`."
        )
    return with_check(h, check)
