"""What every benchmark shares: a clock, a row of the table, and the reference data."""

import gc
import os
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple

DATA = Path(os.environ["HEURISTICS_DATA"]) if os.environ.get("HEURISTICS_DATA") else None


class Row(NamedTuple):
    job: str
    peer: str
    peer_seconds: float
    our_seconds: float
    target: float | None = None  # the ratio that we aim for
    preparation: float | None = None  # our seconds before the first query, if not in our_seconds


def timed(job, repeats=3):
    """The median seconds of a call, and its answer."""
    seconds = []
    for _ in range(repeats):
        gc.collect()  # so that neither side pays for the other's garbage
        began = time.perf_counter()
        answer = job()
        seconds.append(time.perf_counter() - began)
    return median(seconds), answer


def once(job, size, call):
    """A timing: the job, then a size and its seconds, and the same for a larger size or None."""
    return job, size, timed(call, repeats=1)[0], None, None


def scaled(job, unit, size, prepare):
    """A timing at two sizes. `prepare(n)` does the set-up, and returns the call to be timed."""
    usual, large = (timed(prepare(n), repeats=1)[0] for n in (size, 10 * size))
    return job, f"{size:,} {unit}", usual, f"{10 * size:,} {unit}", large


def agree(job, ours, theirs, tolerance=1e-6):
    """Stop the benchmark unless two lists of costs are the same."""
    for number, (a, b) in enumerate(zip(ours, theirs, strict=True)):
        if not abs(a - b) <= tolerance:
            raise SystemExit(f"{job}: answer {number} is {a} here, but {b} from the peer")
