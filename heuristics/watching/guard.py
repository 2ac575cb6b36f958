"""Running someone else's function so that it ends.

The guard counts the reader's lines of Python, not seconds, so its verdicts repeat on any machine.
It is a net for honest mistakes, not a sandbox: it cannot stop one endless call into a library.
"""

import dis
import gc
import queue
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from math import inf
from time import perf_counter
from traceback import walk_tb
from types import CodeType, FrameType
from typing import Any

from heuristics.support.browser import IN_BROWSER, free_variables, limited_stack
from heuristics.watching.scales import Scales
from heuristics.watching.tracebacks import is_readers

MEMORY = 400_000_000  # bytes; far more than a small problem needs, even with a library to import
REPEAT = 1 / 32  # what a line counts for as a comprehension goes round it
WAIT, GET = threading.Condition.wait.__code__, queue.Queue.get.__code__
FOR_ITER = dis.opmap["FOR_ITER"]
JUMP_TO_ITSELF = bytes([dis.opmap["JUMP_BACKWARD"], 1])


class Stopped(BaseException):
    """Raised inside the guarded function. It is not an Exception, so that few handlers catch it."""


class Guard:
    """Allows a function `lines` lines in all, and `patience` between two calls of `progress`.

    `work` counts every line and every call, a library's too. It says how slow the run was.
    It may add `memory` bytes to the process.

    >>> def spin():
    ...     while True:
    ...         pass
    >>> guard = Guard(lines=1000, patience=100)
    >>> guard.run(spin)
    >>> guard.stopped
    'stuck'
    """

    def __init__(self, lines: float, patience: float, memory: float = MEMORY) -> None:
        self.lines, self.patience, self._scales = lines, patience, Scales(memory)
        self.max_work = inf
        self.onlooker: Any = None  # the Variables that hear of calls, and of lists that change
        self.stopped: str | None = None  # "busy", "stuck", "memory" or "waiting"
        self.error: BaseException | None = None
        self.raised: BaseException | None = None  # the latest exception, even if it was caught
        self.running = False
        self.done = self._last_progress = 0.0
        self.work = self._line = 0
        self._first_calls: dict[CodeType, FrameType] = {}  # kept, so that their variables are too

    def progress(self) -> None:
        """Note that the function has done something useful."""
        self._last_progress = self.done
        # The loop may be in a library, where no line is watched.
        if self.running and self.work > self.max_work:
            self.stopped = "busy"
            raise Stopped

    def weigh_again(self) -> None:
        """Do not hold against the function the memory that has been taken so far."""
        self._scales = Scales(self._scales.allowed)

    def run(self, function: Callable[[], Any]) -> Any:
        """What the function returns, or None if it set `stopped` or `error`."""
        # Stopped inside a handler, Python never forgets the exception that it was handling, and
        # every later traceback would mention it. A generator keeps that record to itself.
        return next(self._run(function) for _ in range(1))

    def _run(self, function: Callable[[], Any]) -> Any:
        tracer = sys.gettrace()
        # Clearing other code's garbage would count as the function's lines.
        with _debugger_paused(), limited_stack(), collector_paused(), _no_shutdown():
            try:
                if IN_BROWSER:
                    gc.collect(0)  # from here on, every young object is the function's
                self.running = True
                sys.settrace(self.on_call)
                return function()
            except (Exception, SystemExit, Stopped) as error:
                self.error = error
                if isinstance(error, MemoryError):
                    self.stopped = "memory"
                return None
            finally:
                self.running = False
                sys.settrace(tracer)
                young = gc.get_objects(generation=0) if IN_BROWSER else []
                if self.onlooker:
                    self.onlooker.on_end()
                if IN_BROWSER:
                    last = walk_tb(self.error.__traceback__) if self.error else []
                    free_variables([*self._first_calls.values(), *dict(last)], young)
                self._first_calls.clear()
                if self.error and (self.stopped or isinstance(self.error, Stopped)):
                    self.error.__traceback__ = None  # it holds all that the function stored

    def on_call(self, frame: FrameType, event: str, _: object) -> Any:
        """Python calls this as each function starts; it returns what to call for each line."""
        code = frame.f_code
        self.work += 1
        if not is_readers(code.co_filename):
            if code is ASIDE:
                _do(frame.f_locals)
            elif code is WAIT and frame.f_back and frame.f_back.f_code is GET:
                self.stopped = "waiting"  # an empty PriorityQueue blocks without running a line
                return Tripwire(self, frame)
            return None
        if code.co_name == "<module>":  # an import is no part of the search
            return None
        if IN_BROWSER:
            self._first_calls.setdefault(code, frame)
        if sys.version_info < (3, 12) and JUMP_TO_ITSELF in code.co_code:
            frame.f_trace_opcodes = True  # there, `while True: pass` never starts a new line
        if self.onlooker:
            self.onlooker.on_call(frame)
        # A generator may yield again before it starts a line, so do not wait for one.
        return Tripwire(self, frame) if self.stopped else self._on_line

    def _on_line(self, frame: FrameType, event: str, details: Any) -> Any:
        if self.stopped:
            return Tripwire(self, frame)
        if (onlooker := self.onlooker) and [*map(len, onlooker.lists)] != onlooker.sizes:
            onlooker.on_resize()
        if event == "return":
            if onlooker:
                onlooker.on_return(frame, details)
        elif event == "exception" and not isinstance(details[1], StopIteration | GeneratorExit):
            self.raised = details[1]
        line = frame.f_lineno
        repeats = line == self._line and FOR_ITER in frame.f_code.co_code
        self.done = done = self.done + (REPEAT if repeats else 1)
        self._line = line
        self.work += 1
        if done - self._last_progress > self.patience:
            self.stopped = "stuck"
        elif done > self.lines or self.work > self.max_work:
            self.stopped = "busy"
        elif perf_counter() > self._scales.next_look and self._scales.too_heavy():
            self.stopped = "memory"
        return self._on_line


def aside(job: Callable[..., object], *arguments: Any) -> None:
    """The guard sees this call and does the job itself, so it is not slowed or counted."""


ASIDE = aside.__code__


def _do(given: dict[str, Any]) -> None:
    with suppress(Exception):  # an error here would end the tracing, and so the guard
        given["job"](*given["arguments"])


def readers_frames(frame: FrameType | None) -> list[FrameType]:
    """The innermost few of the reader's calls, from this frame out to where the guard began."""
    frames: list[FrameType] = []
    for _ in range(10):
        if frame is None or frame.f_code is Guard._run.__code__ or len(frames) == 4:
            break
        if is_readers(frame.f_code.co_filename):
            frames.append(frame)
        frame = frame.f_back
    return frames


class Tripwire:
    """Raises Stopped at a frame's next line, and at every line after that.

    Python discards a trace function that raises, so a bare `except:` would run on unwatched.
    So when a Tripwire is deleted, it sets up another.
    """

    def __init__(self, guard: Guard, frame: FrameType) -> None:
        self.guard, self.frame = guard, frame

    @staticmethod  # a `self` would live on in the traceback
    def __call__(frame: FrameType, event: str, _: object) -> None:
        if event in ("line", "opcode"):
            raise Stopped

    def __del__(self) -> None:
        if self.guard.running and sys.gettrace() is None:
            self.frame.f_trace = Tripwire(self.guard, self.frame)
            sys.settrace(self.guard.on_call)


@contextmanager
def collector_paused() -> Iterator[None]:
    """Put off garbage collection, which is slow while many lasting objects are being made."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if collecting:
            gc.enable()


@contextmanager
def _no_shutdown() -> Iterator[None]:
    """In a notebook, `exit()` asks the kernel to end. Let it raise SystemExit, as in a script."""
    shell: Any = "IPython" in sys.modules and sys.modules["IPython"].get_ipython()
    if not hasattr(shell, "ask_exit"):  # as in a script, or a browser
        yield
        return
    usual, shell.ask_exit = shell.ask_exit, sys.exit
    try:
        yield
    finally:
        shell.ask_exit = usual


@contextmanager
def _debugger_paused() -> Iterator[None]:
    """From Python 3.14, pdb listens through sys.monitoring, but shares each frame's tracer."""
    monitoring: Any = getattr(sys, "monitoring", None)
    callbacks = {}
    if monitoring and monitoring.get_tool(monitoring.DEBUGGER_ID):
        for name, event in vars(monitoring.events).items():
            if event and name != "BRANCH":  # which stands for two of the others
                callbacks[event] = monitoring.register_callback(monitoring.DEBUGGER_ID, event, None)
    try:
        yield
    finally:
        for event, callback in callbacks.items():
            monitoring.register_callback(monitoring.DEBUGGER_ID, event, callback)
