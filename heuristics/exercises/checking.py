"""Running an exercise's check on an answer, and saying why a wrong one is wrong."""

import importlib
import re
from collections.abc import Callable
from dataclasses import dataclass
from importlib.util import find_spec
from inspect import signature
from traceback import extract_tb
from typing import Any, Literal, get_origin

from heuristics.exercises.answer_guard import AnswerGuard
from heuristics.problem import Heuristic
from heuristics.result import Report
from heuristics.search.checks import clean_heuristic
from heuristics.watching.tracebacks import describe_error, is_readers


class Wrong(Exception):
    """Raised by a check. `evidence` is a problem, a result or a report to draw under the reason."""

    def __init__(self, reason: str, evidence: object = None) -> None:
        super().__init__(reason)
        self.evidence = evidence


@dataclass(repr=False)
class Verdict(Report):
    """The outcome of checking an answer. It is true only if the answer is correct."""

    exercise: str
    outcome: Literal["correct", "not yet", "not attempted yet"]
    reason: str = ""
    evidence: object = None

    def __bool__(self) -> bool:
        return self.outcome == "correct"

    def __repr__(self) -> str:
        return f"Exercise {self.exercise}: {self.outcome}. {self.reason}".strip()


def check(exercise: str, *answers: Any) -> Verdict:
    """Judge an answer. `...`, or a function that raises NotImplementedError, is no attempt.

    The check for exercise "4.2" is the function `exercise_2` in `chapter04.py`. It returns
    a sentence about a right answer, and raises Wrong about any other.

    >>> check("1.1", ...)
    Exercise 1.1: not attempted yet.
    """
    judge = _find(str(exercise))
    if any(answer is ... for answer in answers):
        return Verdict(exercise, "not attempted yet")
    try:
        _require_functions(judge, answers)
        return Verdict(exercise, "correct", guarded(judge, *answers))
    except NotImplementedError:
        return Verdict(exercise, "not attempted yet")
    except Wrong as wrong:
        return Verdict(exercise, "not yet", str(wrong), wrong.evidence)
    except ValueError as error:  # the package's own errors name the cause; others need a traceback
        theirs = any(is_readers(frame.filename) for frame in extract_tb(error.__traceback__))
        reason = f"Your code raised {describe_error(error)}" if theirs else str(error)
        return Verdict(exercise, "not yet", reason)


def guarded(test: Callable[..., Any], *answers: Any) -> Any:
    """What `test(*answers)` returns. An answer that exits, never ends or fills memory is Wrong."""
    guard = AnswerGuard()
    outcome = guard.call(test, answers)
    if guard.stopped == "memory":
        raise Wrong("Your code was stopped because it was filling the memory.")
    if guard.stopped:
        raise Wrong("Your code was stopped because it did not end. Look for an endless loop.")
    if isinstance(guard.error, SystemExit):
        raise Wrong("Your code exits Python. Return an answer instead.")
    if guard.error:
        raise guard.error
    return outcome


def _find(exercise: str) -> Callable[..., str]:
    if match := re.fullmatch(r"(\d+)\.(\d+)", exercise):
        name = f"heuristics.exercises.chapter{int(match[1]):02}"
        module = find_spec(name) and importlib.import_module(name)
        if judge := getattr(module, f"exercise_{match[2]}", None):
            return judge
    raise ValueError(f"There is no check for exercise {exercise!r}. A proof has only a solution.")


def _require_functions(judge: Callable[..., str], answers: tuple[Any, ...]) -> None:
    """Where a check's annotation asks for a function, say so if the answer is something else."""
    for parameter, answer in zip(signature(judge).parameters.values(), answers, strict=False):
        if parameter.annotation == Heuristic:
            clean_heuristic(answer)  # it has advice for a dictionary
        elif get_origin(parameter.annotation) is Callable and not callable(answer):
            raise Wrong("Pass the function itself, without calling it.")
