"""`diagnose` itself, and the report that it gives."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from heuristics.result import Report
from heuristics.support.costs import format_costs
from heuristics.support.messages import brief
from heuristics.watching.watcher import Watcher

if TYPE_CHECKING:
    from heuristics.clinic.attempts import Attempt


@dataclass(repr=False)
class Diagnosis(Report):
    """What `diagnose` found. It is true if the program passed; a wasteful one has `notes`."""

    fault: str | None = None  # a short name, such as "marking on push"
    counterexample: Any = None  # a graph with its heuristic as `.h`, a maze, or a board
    path: list[Any] | None = None  # what the program returned there, if it was a list of states
    best_path: list[Any] | None = None
    account: str = ""  # what the program did there, in words
    notes: list[str] = field(default_factory=list)
    error: BaseException | None = field(default=None, compare=False)
    right_for: str = ""  # what the program is right on, in words
    culprit: str | None = None  # "heuristic" or "search", for a program that brings its own h
    advice: str = ""  # what the fault means, and how to mend it
    attempt: "Attempt | None" = field(default=None, compare=False)

    @property
    def passed(self) -> bool:
        """Was every answer right?"""
        return self.fault is None

    def __bool__(self) -> bool:
        return self.passed

    @property
    def arguments(self) -> tuple[Any, ...]:
        """The counterexample as the program takes it: `search(*report.arguments)` runs it again."""
        if self.attempt is None:
            raise ValueError("This report has no counterexample.")
        case = self.counterexample
        return self.attempt.program.adapter(case, Watcher(case.problem(), case.h))

    def view(self) -> Any:
        """The player with the wrong run beside a right one, or None if there is no such run."""
        from heuristics.views.diagnoses import side_by_side

        return side_by_side(self.attempt) if self.attempt else None

    play = view

    def __repr__(self) -> str:
        lines, case = [self.right_for], self.counterexample
        if self.attempt and self.fault:
            right = "There is no path."
            if self.best_path:
                cost, _ = format_costs(case.best, self.attempt.paid)
                right = f"The cheapest path is {case.listed(self.best_path)}, at cost {cost}."
            lines += [f"Fault: {self.fault}. {self.advice}", f"{case.noun.title()}: {case}."]
            lines += [f"{self.account} {right}"]
        elif self.fault:
            lines += [f"Fault: {self.fault}. {self.account}"]
        return "\n".join(filter(None, lines + self.notes))


def diagnose(
    search: Callable[..., Any], form: str = "problem", consistent: bool = False
) -> Diagnosis:
    """Test your own A* on some hundreds of small problems, and explain a wrong answer.

    By default it is called as `search(problem, h)`, and returns a list of states or None. The
    other forms are "pacman", "graph", "lists", "maze" and "puzzle". Every h that it is given is
    admissible, and with `consistent=True` consistent too. A search that raises or never ends is
    reported, and what it prints is hidden. With several faults, one is named: fix it and try
    again. A pass is strong evidence, but not a proof.

    >>> from heuristics import astar, greedy
    >>> diagnose(astar).passed
    True
    >>> report = diagnose(greedy)
    >>> report.fault, report.path, report.best_path
    ('ordering by h alone', ['S', 'T'], ['S', 'A', 'T'])
    """
    if not callable(search):
        raise ValueError(
            f"diagnose takes a function, such as search(problem, h), not {brief(search)}. "
            "Pass the function itself, without calling it."
        )
    # The trials need NumPy, which `import heuristics` should not wait for.
    from heuristics.clinic.reporting import examine

    return examine(search, form, consistent)
