"""Making a graph on which a search fails as small as it can be."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from heuristics.clinic.attempts import Attempt
from heuristics.clinic.trials import Trial

MAX_WORK = 500_000  # lines and calls


def shrink(failure: Attempt) -> Attempt:
    """Try each small edit in turn, keeping those that go wrong in the same way, until none does."""
    trial: Any = failure.case
    edits, place, refused, effort = list(_smaller(trial)) if trial.size < 100 else [], 0, 0, 0
    while refused < len(edits) and effort < MAX_WORK:
        edit = edits[place % len(edits)]
        new = Attempt(failure.program, edit) if _is_fair_edit(edit, trial) else None
        # The lines of an endless run are slow ones, because its lists are long.
        effort += (new.guard.work * (4 if new.stopped else 1) if new else 0) + 10 * edit.size
        if new and new.symptom == failure.symptom:
            failure, trial, place, refused = new, edit, place % len(edits), 0
            edits = list(_smaller(trial))
        else:
            place, refused = place + 1, refused + 1
    return failure


def _is_fair_edit(edit: Trial, original: Trial) -> bool:
    """Is h still admissible after an edit, and has the trial no new unusual feature?"""
    admissible = all(edit.h(name) <= d for name, d in edit.remaining.items())
    return admissible and set(edit.oddities) <= set(original.oddities)


def _smaller(trial: Trial) -> Iterator[Trial]:
    """The trial with one state or arc fewer, or with one number lower."""
    arcs, h = trial.arcs, trial.estimates
    for name in trial.out:
        if name != trial.source and name not in trial.goals:
            rest = tuple(arc for arc in arcs if name not in arc[:2])
            yield replace(trial, arcs=rest)
            bypasses = [(u, w, a + b) for u, v, a in arcs if v == name for w, b in trial.out[name]]
            yield replace(trial, arcs=rest + tuple(a for a in bypasses if name not in a[:2]))
    for i in range(len(arcs)):
        yield replace(trial, arcs=arcs[:i] + arcs[i + 1 :])
    for name in trial.out:
        for value in _lower(trial.h(name)):
            yield replace(trial, estimates={**h, name: value})
    for i, (u, v, cost) in enumerate(arcs):
        for value in _lower(cost):
            yield replace(trial, arcs=(*arcs[:i], (u, v, value), *arcs[i + 1 :]))


def _lower(number: float) -> list[float]:
    # Lowering a number that is already small would only create ties, which hide the fault.
    return [1, number // 2, number - 1] if 5 < number < 900 else []
