"""Stopping a search before it fills the memory."""

import gc
import sys
from bisect import bisect
from math import inf, isqrt
from typing import Any

from heuristics.problem import State
from heuristics.search.checks import clean_limit
from heuristics.support.browser import IN_BROWSER

# The bytes that a search may fill when `max_states` is not given, and those that the frontier and
# its tables add to each state, measured. In a browser, room is short and pointers are half as wide.
MEMORY, BYTES_PER_STATE = (800_000_000, 170) if IN_BROWSER else (1_400_000_000, 340)
# A depth-first search also has a frame for each state on its path, and a step to each sibling.
BYTES_PER_FRAME, BYTES_PER_STEP = (225, 32) if IN_BROWSER else (450, 64)
# Expansions between samples: primes, so as not to fall into step with a pattern in the states.
INTERVALS = (1, 2, 3, 5, 7, 11, 13, 17, 19)
NO_LIMIT: Any = inf  # as `max_states`, for a search whose states are already in memory


class LimitReached(Exception):
    """Ends a search loop from within; its text becomes the Result's reason."""


class MemoryLimit:
    """Allows `max_states` states or, by default, as many as fit in MEMORY."""

    def __init__(self, max_states: int | None) -> None:
        self.max_states = clean_limit("max_states", max_states)
        self._measuring = max_states is None
        self._stored = self._bytes = 0  # the states at the last check, and their estimated size
        self._depth = self._siblings = 0  # the most that a depth-first search has held
        self._waiting_bytes = self._waiting_samples = 0  # totals over the samples of the frontier
        self._size = 2 * BYTES_PER_STATE  # of the last sample
        self._interval = 8  # expansions until the next check

    def check(self, stored: int, state: State, parent: State, siblings: int = 0) -> int:
        """Raise LimitReached if `stored` states are too many. `state` is a sample of the new ones.

        A depth-first search also holds the `siblings` of the states on its path.
        Returns the number of expansions after which to check again.
        """
        if not self._measuring:
            self.check_count(stored)
            # With n the square root of the room left, n expansions of n successors each still fit.
            return max(1, isqrt(int(min(self.max_states - stored, 256**2))))
        if stored > self._stored or siblings > self._siblings:
            stored, siblings = max(stored, self._stored), max(siblings, self._siblings)
            size = BYTES_PER_STATE + (own := own_bytes(state, parent))
            self._bytes += (stored - self._stored) * size
            self._bytes += (siblings - self._siblings) * (BYTES_PER_STEP + own)
            self._stored, self._siblings = stored, siblings
            if self._bytes + 8 * size > MEMORY:
                raise too_many_states(stored)
            # Check again soon enough, even if each state is twice as large as its parent.
            doublings = ((MEMORY - self._bytes) // (8 * size)).bit_length()
            self._interval = (
                1 if size > 2 * self._size else INTERVALS[bisect(INTERVALS, doublings) - 1]
            )
            self._size = size
        return self._interval

    def count_frames(self, depth: int) -> None:
        """Allow for a depth-first search's path of this many states."""
        if depth > self._depth:
            self._bytes += (depth - self._depth) * BYTES_PER_FRAME
            self._depth = depth

    def check_waiting(self, waiting: int, state: State, parent: State) -> None:
        """Like `check`, for one of the states that wait: they may be larger than those expanded."""
        if self._measuring:
            self._waiting_bytes += BYTES_PER_STATE + own_bytes(state, parent)
            self._waiting_samples += 1
            # `check` has counted each waiting state at the size of an expanded one.
            extra = self._waiting_bytes / self._waiting_samples - self._size
            if extra > BYTES_PER_STATE and self._bytes + waiting * extra > MEMORY:
                raise too_many_states(self._stored)

    def check_count(self, stored: int) -> None:
        """Raise LimitReached if there are more states than `max_states`."""
        if stored > self.max_states:
            raise too_many_states(self.max_states)


def too_many_states(stored: float) -> LimitReached:
    """The reason that a search gives when it runs out of room."""
    return LimitReached(
        f"It stored {stored:,} states. If you have the memory, pass a larger "
        "max_states; a better heuristic or ida_star needs less."
    )


def own_bytes(state: State, parent: State) -> int:
    """The memory that a state does not share with its parent, down to six levels of nesting."""
    size, ours, theirs = 0, [state], [parent]
    seen: set[int] = set()
    for _ in range(6):
        seen.update(map(id, theirs))
        new = {id(part): part for part in ours if id(part) not in seen and not callable(part)}
        seen.update(new)
        size += sum(map(sys.getsizeof, new.values()))
        if not (inside := gc.get_referents(*new.values())):
            break
        shared = set(map(id, ours))  # there is no need to look inside these
        theirs = gc.get_referents(*[p for p in theirs if id(p) not in shared and not callable(p)])
        ours = inside
    return size
