"""Trying a program on case after case, until one shows what is most plainly wrong with it."""

from heuristics.clinic.attempts import Attempt, Program
from heuristics.clinic.cases import EXCEPTIONS, INCONSISTENT, MANY, SEVERAL_GOALS, Case
from heuristics.clinic.trials import Trial, dense_graphs, exploit_order
from heuristics.support.progress import track

# Work is counted in lines and calls. After so much, some cases are left out.
WORK_FOR_OPTIONAL, WORK_FOR_LARGE = 900_000, 1_400_000


class Exam:
    """The `attempts`, and the first `failure` on an ordinary case, or None.

    A failure on an unusual case goes into `exceptions`, and the exam goes on without such cases.
    """

    def __init__(self, program: Program, consistent: bool) -> None:
        self.program = program
        self.attempts: list[Attempt] = []
        self.exceptions: dict[str, Attempt] = {}
        self.failure: Attempt | None = None
        self.slow = 0  # the work spent on large cases where it was stopped, which prove nothing
        self.reading = 0  # the rules of movement that explain every answer so far
        self._left_out = {INCONSISTENT} if consistent else set()
        cases = sorted(
            program.form.cases(), key=lambda case: len(EXCEPTIONS.keys() & case.oddities)
        )
        for case in track(cases, "Problems tried"):
            self._try(case.readings()[self.reading])
            if self.failure:
                return
        if not program.form.brings_h:
            self._try_heap_order()

    def _try(self, case: Case) -> None:
        oddities, program = case.oddities, self.program
        too_slow = case.optional and program.work > WORK_FOR_OPTIONAL
        if too_slow or self._left_out.intersection(oddities):
            return
        if MANY in oddities and program.form.brings_h and program.work + self.slow > WORK_FOR_LARGE:
            self.slow += 1
            return
        attempt = Attempt(program, case)
        if attempt.symptom == "slow":
            self.slow += attempt.guard.work
        elif attempt.symptom and SEVERAL_GOALS in oddities and self._needs_one_goal():
            self._left_out.add(SEVERAL_GOALS)
        elif not attempt.symptom or self._other_rules_explain(attempt):
            self.attempts.append(attempt)
        elif unusual := [oddity for oddity in oddities if oddity in EXCEPTIONS]:
            self.exceptions |= dict.fromkeys(unusual, attempt)
            self._left_out.update(unusual)
        else:
            self.failure = attempt

    def _needs_one_goal(self) -> bool:
        """Does it use `problem.goal`? That is allowed, but is None when there are several."""
        return bool(Attempt(self.program, Trial.read("ST1", goals="TU")).symptom)

    def _other_rules_explain(self, latest: Attempt) -> bool:
        attempts = [latest, *self.attempts[::-1]]
        for reading in range(self.reading + 1, len(latest.case.readings())):
            if not any(attempt.under(reading).symptom for attempt in attempts):
                self.reading = reading
                return True
        return False

    def _try_heap_order(self) -> None:
        """A damaged heap seldom spoils an answer, so build a graph where its wrong order does."""
        for number, dense in enumerate(dense_graphs()):
            attempt = Attempt(self.program, dense)
            if attempt.symptom == "slow" or len(attempt.expanded) > 4 * len(dense.out):
                return  # a tree search, which would take too long here
            trial = exploit_order(dense, attempt.expanded)
            if trial and (attempt := Attempt(self.program, trial)).symptom == "costly":
                self.failure = attempt
            if self.failure or (number >= 5 and self.program.work > WORK_FOR_LARGE):
                return
