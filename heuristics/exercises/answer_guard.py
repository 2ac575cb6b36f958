"""Guarding an answer that a check may call a hundred thousand times."""

import signal
import sys
import threading
from collections.abc import Callable
from functools import wraps
from itertools import takewhile
from math import inf
from traceback import walk_stack
from types import FrameType
from typing import Any

from heuristics.support.browser import IN_BROWSER
from heuristics.watching.guard import MEMORY, Guard, Stopped
from heuristics.watching.tracebacks import is_readers

MOST_WORK = 8_000_000  # lines and calls, in one call of an answer
TICK = 0.01  # seconds


class AnswerGuard(Guard):
    """Limits the work of each call of an answer.

    Counting lines is slow, and most calls are over in a moment. So where there is an alarm
    clock, a call is counted only from its next tick. Windows and browsers count every line.
    """

    def __init__(self) -> None:
        super().__init__(lines=inf, patience=inf, memory=MEMORY)
        self.max_work = MOST_WORK
        has_alarm = hasattr(signal, "setitimer") and not IN_BROWSER
        self._ticks = has_alarm and threading.current_thread() is threading.main_thread()

    def call(self, test: Callable[..., Any], answers: tuple[Any, ...]) -> Any:
        """Like `run`, for `test(*answers)`."""
        answers = tuple(self._allowed(each) if callable(each) else each for each in answers)
        if self._ticks:
            handler = signal.signal(signal.SIGALRM, self._on_tick)
            timer = signal.setitimer(signal.ITIMER_REAL, TICK, TICK)
        try:
            return self.run(lambda: self._allowed(test)(*answers))
        finally:
            if self._ticks:
                signal.setitimer(signal.ITIMER_REAL, *timer)
                signal.signal(signal.SIGALRM, handler)

    def _allowed(self, answer: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(answer)
        def with_new_allowance(*arguments: Any) -> Any:
            self.max_work = self.work + MOST_WORK
            self._stop_counting()
            return answer(*arguments)

        return with_new_allowance

    def _stop_counting(self) -> None:
        # Under `diagnose`, the tracer is another guard's.
        if self._ticks and not self.stopped and sys.gettrace() == self.on_call:
            sys.settrace(None)

    def _on_tick(self, _: int, frame: FrameType | None) -> None:
        """Count lines if the reader's code is running, and not if only ours is."""
        stack = [each for each, _ in walk_stack(frame)]
        stack = list(takewhile(lambda each: each.f_code is not Guard.run.__code__, stack))
        if not any(is_readers(each.f_code.co_filename) for each in stack):
            self._stop_counting()
        elif self.running and sys.gettrace() is None:
            for each in stack:
                each.f_trace = self.on_call(each, "call", None)
            if self.stopped == "waiting":  # it will run no further line
                raise Stopped
            sys.settrace(self.on_call)
