"""A failed diagnosis in the player: the reader's run beside a right one."""

from dataclasses import replace

from heuristics.clinic.attempts import Attempt
from heuristics.result import Result
from heuristics.search.best_first import astar
from heuristics.search.ties import alphabetical
from heuristics.support.costs import cheaper
from heuristics.views.player import Player, play
from heuristics.watching.recording import Recording, record
from heuristics.watching.replay import replay
from heuristics.watching.timeline import Timeline
from heuristics.watching.watcher import Watcher

ENDLESS_STEPS = 30  # enough to see a search go round in circles


def side_by_side(attempt: Attempt) -> Player:
    """The player, at the first step where the two runs differ."""
    route = attempt.case.route()
    # Both ran on the case's own moves. The route is the same problem in a form that can be drawn.
    runs = {
        label: replace(run, problem=route, result=replace(run.result, problem=route))
        for label, run in [("yours", _yours(attempt)), ("right", _right(attempt))]
    }
    player = play(runs)
    if attempt.expanded:
        player.step = _parting(*player.timelines.values())
    return player


def _yours(attempt: Attempt) -> Recording:
    if attempt.symptom == "costly" and attempt.path:
        result = Result("solved", attempt.paid, attempt.path)
    elif attempt.symptom == "missed":
        result = Result("no solution")
    else:
        result = Result("failed", reason=attempt.account)
    watcher, own_moves = attempt.watcher, attempt.program.form.brings_h
    if own_moves or attempt.symptom == "endless":
        watcher = _watched_again(attempt)
    events, order, note, ties = replay(watcher, result)
    if not attempt.expanded:
        note = "Only its answer could be seen, and none of its steps."
    elif own_moves:
        note = f"A state counts as expanded when the program compares it with the goal. {note}"
    result = replace(result, stats=watcher.stats(), order=order, ties=ties)
    return Recording(None, events, result, watched=True, note=note)


def _watched_again(attempt: Attempt) -> Watcher:
    """The same expansions, cut short if endless, with the moves and the h that were worked out."""
    case, expanded = attempt.case, attempt.watcher.expanded
    h = attempt.own_h or (case.h if attempt.watcher.estimates else None)
    watcher = Watcher(case.problem(), h)
    for state in expanded[: ENDLESS_STEPS if attempt.symptom == "endless" else None]:
        watcher.is_goal(state)
        children = [child for child, _ in watcher.successors(state)]
        for met in [state, *children] if h else []:
            watcher.h(met)
    return watcher


def _right(attempt: Attempt) -> Recording:
    """A* that breaks ties as the reader's search did, so that the two part only where they must."""
    turns = {state: turn for turn, state in enumerate(dict.fromkeys(attempt.expanded))}
    # `alphabetical` goes by a state's text, so name each state by its turn in the reader's run.
    problem = replace(attempt.case.problem(), text=lambda state: f"{turns.get(state, 10**8):09}")
    return record(astar, problem, attempt.case.h, ties=alphabetical)


def _parting(yours: Timeline, right: Timeline) -> int:
    """The first step at which they take different states, or one state at different costs."""
    last = min(len(yours.steps), len(right.steps)) - 1
    for step in range(1, last):
        if yours.state_at(step) != right.state_at(step):
            return step
        theirs, ours = (run.nodes[run.steps[step].current].event.g for run in (yours, right))
        if theirs is not None and cheaper(ours, theirs):
            return step
    return last
