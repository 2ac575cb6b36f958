"""The order in which `diagnose` tries things, and the report that it gives."""

from dataclasses import dataclass, field

from heuristics.analysis.diagnose.attempts import Attempt, Search
from heuristics.analysis.diagnose.faults import ADVICE, name_fault, orderings
from heuristics.analysis.diagnose.trials import (
    INCONSISTENT,
    Trial,
    abridged,
    battery,
    dense_graphs,
    exploit_order,
    is_fair_edit,
    long_path,
    smaller,
    trees,
)
from heuristics.costs import format_costs
from heuristics.mistakes import brief
from heuristics.progress import track
from heuristics.result import Drawable
from heuristics.search.best_first import distances, uniform_cost

MAX_SHRINKING = 600_000  # lines of the search that may be run to make a counterexample smaller
# Faults with many causes, for which it helps to hear what is unusual about the counterexample.
VAGUE = ("unknown", "exception", "never ending", "malformed path", "giving up")


@dataclass(repr=False)
class Diagnosis(Drawable):
    """What `diagnose` found. It is true if the search passed; a wasteful one has `notes`."""

    fault: str | None = None  # a short name, such as "marking on push"
    counterexample: Trial | None = None  # a problem, with its heuristic as `.h`
    path: list[str] | None = None  # what the search returned there, if it was a list of states
    best_path: list[str] | None = None
    account: str = ""  # what the search did there, in words
    notes: list[str] = field(default_factory=list)
    error: BaseException | None = field(default=None, compare=False)

    @property
    def passed(self) -> bool:
        """Was every answer right?"""
        return self.fault is None

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        trial = self.counterexample
        if self.fault is None or trial is None:
            return "\n".join([f"Passed: right on all {len(battery())} trial graphs.", *self.notes])
        right = "The right answer is None."
        if self.best_path:
            costs = [sum(trial.steps(path)) for path in (self.best_path, self.path or [])]
            cost, _ = format_costs(*costs)
            right = f"The cheapest path is {abridged(self.best_path)}, at cost {cost}."
        lines = [f"Fault: {self.fault}. {ADVICE[self.fault]}", f"Graph: {trial}."]
        return "\n".join([*lines, f"{self.account} {right}", *self.notes])


def diagnose(search: Search) -> Diagnosis:
    """Test `search(problem, h)`, which returns a list of states from start to goal, or None.

    Every h is admissible, and states can be hashed but not ordered. Only behaviour counts. A
    search that raises or never ends is reported, and what it prints is hidden. With several
    faults, one is named: fix it and try again. A pass is strong evidence, but not a proof.

    >>> from heuristics import astar, greedy
    >>> diagnose(astar).passed
    True
    >>> report = diagnose(greedy)
    >>> report.fault, report.path, report.best_path
    ('ordering by h alone', ['S', 'T'], ['S', 'A', 'T'])
    """
    if not callable(search):
        raise ValueError(
            f"diagnose takes a function search(problem, h), not {brief(search)}. "
            "Pass the function itself, without calling it."
        )
    attempts = []
    for trial in track(battery(), "Graphs tried"):
        attempts.append(Attempt(search, trial))
        if attempts[-1].symptom:
            break
    failure = attempts[-1] if attempts[-1].symptom else _test_heap_order(search)
    failure = _shrink(search, failure) if failure else _test_work_limit(search)
    if failure is None:
        return Diagnosis(notes=_notes_on_wasted_work(search, attempts))

    fault, trial, notes = name_fault(search, failure), failure.trial, []
    if len(attempts) > 1 and Attempt(search, attempts[0].trial).symptom:
        notes.append(
            "It now fails on a graph that it solved before. Does it keep something between calls, "
            "in a global variable or a default argument?"
        )
    if trial.oddities and fault in VAGUE:
        notes.append(f"Note that this problem has {' and '.join(trial.oddities)}.")
    best = [str(state) for state in uniform_cost(trial).path] or None
    return Diagnosis(fault, trial, failure.path, best, failure.account, notes, failure.error)


def _test_heap_order(search: Search) -> Attempt | None:
    """A failure caused by a damaged heap, or None. Builds a graph where a wrong order matters."""
    for dense in dense_graphs():
        expanded = Attempt(search, dense).expanded
        if len(expanded) > 4 * len(dense.out):
            return None  # a tree search, which would take too long here
        trial = exploit_order(dense, expanded)
        if trial and (attempt := Attempt(search, trial)).symptom == "costly":
            return attempt
    return None


def _test_work_limit(search: Search) -> Attempt | None:
    """The attempt on a long path if the search gives up there, or None. Being slow is allowed."""
    attempt = Attempt(search, long_path())
    return attempt if attempt.symptom == "missed" else None


def _shrink(search: Search, failure: Attempt) -> Attempt:
    """Try each small edit in turn, keeping those that go wrong in the same way, until none does."""
    edits, place, refused, effort = list(smaller(failure.trial)), 0, 0, 0
    while refused < len(edits) and effort < MAX_SHRINKING:
        trial = edits[place % len(edits)]
        new = Attempt(search, trial) if is_fair_edit(trial, failure.trial) else None
        # The lines of an endless run are slow ones, because its lists are long.
        effort += new.lines * (4 if new.symptom == "endless" else 1) if new else len(trial.arcs)
        if new and new.symptom == failure.symptom:
            failure, edits, place, refused = new, list(smaller(trial)), place % len(edits), 0
        else:
            place, refused = place + 1, refused + 1
    return failure


def _notes_on_wasted_work(search: Search, attempts: list[Attempt]) -> list[str]:
    """Notes on the work that a correct search could have avoided."""
    notes = []
    keys = orderings(search, trees(3)) or []
    consistent = [a for a in attempts if INCONSISTENT not in a.trial.oddities]
    if "g" in keys:
        notes.append("But it ignores h: it orders by g alone, which is uniform-cost search.")
    elif "g + h" not in keys:
        notes.append("But it does not expand states in A*'s order, lowest g + h first.")
    elif overrun := next(filter(_expands_too_far, consistent), None):
        notes.append(f"But it searches on after it has the answer. {_expansions_in_words(overrun)}")
    if twice := next((a for a in consistent if len(set(a.expanded)) < len(a.expanded)), None):
        notes.append(
            f"But it re-expands states needlessly. {_expansions_in_words(twice)} "
            "Skip a state unless its g is lower than when it was last expanded."
        )
    return notes


def _expands_too_far(attempt: Attempt) -> bool:
    """Did it expand a state whose f exceeds the optimal cost? With a consistent h, A* does not."""
    trial = attempt.trial
    g = distances(trial.source, trial.out.__getitem__)
    return any(g.get(n, 0) + trial.h(n) > trial.remaining[trial.source] for n in attempt.expanded)


def _expansions_in_words(attempt: Attempt) -> str:
    return f"On {attempt.trial}, it expands {abridged(attempt.expanded)}."
