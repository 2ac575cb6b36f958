"""Noticing that a function is filling the memory, without slowing it as tracemalloc would."""

from functools import cache
from math import inf
from time import perf_counter
from typing import Any

from heuristics.support.browser import IN_BROWSER

INTERVAL = 0.01  # seconds, in which no program can fill much
LIBRARIES = 400_000_000  # bytes that a kernel may need before it searches


class Scales:
    """Weighs the whole process now and then, and allows it to gain `allowed` bytes."""

    def __init__(self, allowed: float) -> None:
        self.allowed, self.next_look = allowed, perf_counter() + INTERVAL
        # A browser's memory never shrinks, so there a gain cannot be measured from the start.
        self._least = LIBRARIES if IN_BROWSER else inf
        self._last, self._gain = inf, 0.0

    def too_heavy(self) -> bool:
        used = _bytes_in_use()
        gain, self._least = used - self._last, min(self._least, used)
        # A list that doubles itself will take thrice as much again on its very next line.
        to_come = 3 * gain if gain > 1.5 * self._gain > self.allowed / 50 else 0
        self._last, self._gain, self.next_look = used, gain, perf_counter() + INTERVAL
        return gain > 0 and used + to_come - self._least > self.allowed


def _bytes_in_use() -> int:
    if IN_BROWSER:
        from pyodide_js import _module  # type: ignore[import-not-found]

        return _module.HEAPU8.length
    return _process().memory_info().rss


@cache
def _process() -> Any:
    import psutil  # type: ignore[import-untyped]

    return psutil.Process()
