"""From a program and the name of its form to a Diagnosis."""

import re
from dataclasses import replace

from heuristics.clinic import notes
from heuristics.clinic.attempts import Attempt, Program, Search
from heuristics.clinic.cases import EXCEPTIONS, INCONSISTENT, on_one_line
from heuristics.clinic.culprit import explain
from heuristics.clinic.diagnosis import Diagnosis
from heuristics.clinic.exam import Exam
from heuristics.clinic.faults import ADVICE, evident_fault, graph_fault
from heuristics.clinic.forms import FORMS, positions
from heuristics.clinic.mazes import Maze
from heuristics.clinic.shrinking import shrink
from heuristics.clinic.signatures import (
    MAY_BE_THE_DATA,
    can_call,
    fitting_form,
    list_of_forms,
    wrong_form,
)
from heuristics.clinic.trials import Trial
from heuristics.support.messages import brief

# Faults with many causes, for which it helps to hear what is unusual about the counterexample.
VAGUE = ("unknown", "exception", "never ending", "malformed path", "giving up")
ONLY_CONSISTENT = "To try only consistent heuristics, add consistent=True."
SAYS_NO_PATH = re.compile(r"\b(no|not|none|cannot|fail\w*|un\w+able)\b|n't", re.I)
UNFINISHED = (NotImplementedError, NameError)  # errors that no other form would cure


def examine(search: Search, form: str, consistent: bool) -> Diagnosis:
    name = str(form).strip().lower()
    if name not in FORMS:
        raise ValueError(f"form is one of {', '.join(map(repr, FORMS))}, not {brief(form)}.")
    if not can_call(search, FORMS[name]):
        return wrong_form(search, name, fitting_form(search, name))
    program = Program(search, FORMS[name])
    probe = program.probe
    if probe.unreadable and not program.form.read:
        advice = "Wrap it in a function that returns just the states, the cost, or len(moves)."
        return Diagnosis("wrong form", account=f"{probe.unreadable} {advice}")
    easy = None if isinstance(probe.error, UNFINISHED) else _unsolved_easy_case(program)
    if easy:
        says_nothing = probe.symptom == "missed" and probe.returned is None
        if says_nothing and probe.printed and not SAYS_NO_PATH.search(probe.printed):
            account = f"{ADVICE['no answer']} On an easy problem it printed {brief(probe.printed)}."
            return Diagnosis("no answer", account=account, advice=ADVICE["no answer"])
        fits = fitting_form(search, name)
        # A problem's states and moves have one form. Plain data may be meant in many ways.
        has_moved = len(set(probe.expanded)) > 1 and not program.form.brings_h
        has_begun = program.form.read and (probe.expanded or probe.symptom != "missed")
        if fits or not (has_begun or has_moved or easy.symptom == "compared"):
            outcome = f"{easy.case.noun.title()}: {easy.case}. {easy.account}"
            return replace(wrong_form(search, name, fits, outcome), error=easy.error)
    exam = Exam(program, consistent)
    report = _failed(exam) if exam.failure or exam.exceptions else _passed(exam)
    if exam.slow and not exam.failure and program.form.brings_h:
        report.notes.append("It was too slow for some of the larger problems, which were left out.")
    report.notes += program.remarks
    if report.attempt and program.adapter is not program.form.adapters[""]:
        report.notes.append("The problem above is in the usual form. `.arguments` has it in yours.")
    if easy and report.fault:
        report.notes += [MAY_BE_THE_DATA, list_of_forms(search, name)]
    return report


def _unsolved_easy_case(program: Program) -> Attempt | None:
    """A run on an easy case, unless the program finds a legal path in one, cheapest or not."""
    attempts = []
    for case in program.form.easy:
        attempts.append(attempt := Attempt(program, case))
        for judged in map(attempt.under, range(len(case.readings()))):
            counts_states = judged.answer.cost == judged.case.best + 1
            is_legal = judged.path and judged.symptom in ("costly", "miscounted")
            if not judged.symptom or is_legal or counts_states:
                return None
    return attempts[0]


def _passed(exam: Exam) -> Diagnosis:
    case = exam.attempts[-1].case.readings()[exam.reading]
    right_for = f"Passed: right on all {len(exam.attempts)} trial {case.noun}s."
    right_for += f" It moves {case.rules}." if isinstance(case, Maze) else ""
    brings_h = exam.program.form.brings_h
    remarks = notes.on_own_heuristic(exam) if brings_h else notes.on_wasted_work(exam)
    return Diagnosis(right_for=right_for, notes=remarks)


def _failed(exam: Exam) -> Diagnosis:
    program, report = exam.program, Diagnosis()
    kinds = [kind for kind in EXCEPTIONS if kind in exam.exceptions]
    failure = exam.failure or exam.exceptions[kinds[-1]]
    solved = [attempt for attempt in [program.probe, *exam.attempts[:3]] if not attempt.symptom]
    if forgot := next((b for a in solved if (b := Attempt(program, a.case)).symptom), None):
        failure, report.fault = forgot, "memory between calls"
    elif program.form.brings_h:
        failure, found = explain(exam, failure)
        report.fault, report.culprit = found.fault, found.culprit
        likelier = f"The {found.culprit} is the likelier culprit. " if found.culprit else ""
        report.notes += [(likelier + found.reason).strip()] if likelier or found.reason else []
    else:
        failure = shrink(failure)
        report.fault = evident_fault(failure) or graph_fault(failure)
        if failure.symptom == "costly" and (slip := failure.recording.slip) and slip.fault:
            report.notes.append(slip.words)

    case = failure.case
    if not exam.failure and not forgot:
        conditions = " and ".join(EXCEPTIONS[kind] for kind in kinds)
        report.right_for = f"Right {conditions}: it passes all {len(exam.attempts)} such trials."
        if INCONSISTENT in kinds:
            report.notes.append(ONLY_CONSISTENT)
    if isinstance(case, Maze) and report.fault != "missing move" and len(exam.attempts) > 20:
        report.notes.append(f"It seems to move {case.rules}.")
    if case.oddities and report.fault in VAGUE and case.noun == "graph":
        report.notes.append(f"Note that this problem has {' and '.join(case.oddities)}.")
    if failure.error and program.form is FORMS["pacman"] and isinstance(case, Trial):
        names = [f"{name} is {pair}" for name, pair in positions(case).items()]
        report.notes.append(f"Its states are pairs: {on_one_line(names, ', ')}.")
    report.advice = ADVICE[report.fault]
    report.counterexample, report.path, report.best_path = case, failure.path, case.best_path()
    report.account, report.error, report.attempt = failure.account, failure.error, failure
    return report
