"""An account of a watched run: its events, with only the names that its own values bear out."""

from contextlib import suppress

from heuristics.problem import State
from heuristics.result import Event, Result
from heuristics.watching.account.facts import Account
from heuristics.watching.account.frontier import with_a_frontier
from heuristics.watching.account.recursion import by_recursion
from heuristics.watching.account.routes import Routes
from heuristics.watching.watcher import Watcher

UNSEEN = "It got its moves without asking this problem for them, so its work is not known."
NO_CLAIM = "None of its variables could be told to be g or f, so only its own names are shown."


def account(watcher: Watcher, result: Result) -> Account:
    """What can be said of the run for certain."""
    if not watcher.saw_all(result):
        return _bare(watcher, UNSEEN)
    if not watcher.expansions:
        return _bare(watcher, "It expanded no state.")
    variables = watcher.variables
    if not variables or len(variables.looks) != len(watcher.expansions):
        return _bare(watcher, NO_CLAIM)
    with suppress(ArithmeticError, TypeError, ValueError):  # its numbers may be NaN, or worse
        found = by_recursion(watcher, variables, result)
        if found := found or with_a_frontier(Routes(watcher, variables), result):
            return found
    return _bare(watcher, NO_CLAIM)


def _bare(watcher: Watcher, note: str) -> Account:
    """What any run shows: the states that it was shown, and those that it expanded."""
    events: list[Event] = []
    met: dict[State, Event] = {}

    def meet(state: State, parent: State = None) -> None:
        if state not in met:
            met[state] = Event("push", state, None, watcher.estimates.get(state), None, parent)
            events.append(met[state])

    meet(watcher.real.start)
    for expansion in watcher.expansions:
        meet(expansion.state)
        events.append(met[expansion.state]._replace(kind="expand"))
        for child, _ in expansion.steps:
            meet(child, expansion.state)
    return Account(events, note)
