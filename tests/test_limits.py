"""A search stays within its memory, and leaves the process as it found it."""

import gc
import subprocess
import sys
import threading
import weakref

import pytest

from heuristics import Problem, astar, breadth_first, ida_star, uniform_cost, zero
from heuristics.search import memory

MEASURED = """
import resource
from itertools import count
from heuristics import *
from heuristics.domains import blocks, tiles
from heuristics.search import memory
resource.setrlimit(resource.RLIMIT_AS, (4 << 30, 4 << 30))
memory.MEMORY //= {scale}
hard = tiles.SlidingPuzzle("14 13 15 7 11 12 9 5 6 0 2 1 4 8 10 3", goal=range(16))
def endless(start, successors):
    return Problem(start, lambda state: False, successors)
def late(state):
    n, text = state
    return [((n + 1, text * 2 if n > 5000 else text), 1)]
print({search})
print(open("/proc/self/status").read().partition("VmHWM:")[2].split()[0])
"""
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="reads Linux's peak memory")


def measured(search, scale=1):
    """What a search prints, and its peak in bytes, with a `scale` times smaller allowance."""
    command = [sys.executable, "-c", MEASURED.format(search=search, scale=scale)]
    *result, kilobytes = subprocess.check_output(command, text=True).splitlines()
    return result[0], int(kilobytes) * 1024


@linux_only
@pytest.mark.slow
def test_a_hopeless_search_stops_under_2_gb():
    result, peak = measured("astar(hard, tiles.misplaced(hard))")
    assert result.startswith("limit reached") and "max_states" in result
    assert 0.8e9 < peak < 2e9


@linux_only
@pytest.mark.parametrize(
    "search",
    [
        "breadth_first(endless(0, lambda n: ((m, 1) for m in count(n))))",
        "uniform_cost(endless(0, lambda n: ((m, 1) for m in count(n))))",
        "uniform_cost(endless('', lambda s: [(s + 'a' * 50, 1)]))",
        "uniform_cost(endless('a', lambda s: [(s * 2, 1)]))",
        "uniform_cost(endless('a', lambda s: [(s * 3, 1)]))",
        "uniform_cost(endless('a', lambda s: ((s * 2**n, 1) for n in count())))",
        "breadth_first(endless('a', lambda s: [('b', 1), (s * 2, 1)]))",
        "uniform_cost(endless((0, 'a'), late))",
        "ida_star(endless((0, 'a'), lambda s: [(child, 0) for child, _ in late(s)]), zero)",
        "list(anytime_astar(endless((1,), lambda s: [(s * 2, 1)]), zero))[-1]",
        "uniform_cost(endless(0, lambda n: [(n + 1, 1), (str(n).zfill(10**5), 1e9)]))",
        "uniform_cost(endless((0, ''), lambda s: [((s[0] + 1, 'a' * 10**6 * (s[0] % 2)), 1)]))",
        "depth_first(endless(0, lambda n: [(n + 1, 1)]))",
        "depth_first(Paths(endless(0, lambda n: [(m, 1) for m in range(5)])))",
        "depth_first(endless(0, lambda n: ((str(m).zfill(10**5), 1) for m in count())))",
        "ida_star(endless((), lambda s: [((*s, m), 0) for m in range(5)]), zero)",
        "uniform_cost(blocks.BlockSort(range(50, 0, -1)))",
    ],
)
def test_every_way_of_filling_the_memory_is_stopped(search):
    result, peak = measured(search, scale=7)
    assert result.startswith("limit reached") and peak < 2e9 / 7


@linux_only
def test_stale_nodes_do_not_pile_up():
    arcs = "lambda u: [(v, (v - u) ** 2) for v in range(u + 1, 1501)]"  # over a million pushes
    result, peak = measured(f"uniform_cost(Problem(0, lambda u: u == 1500, {arcs}))")
    assert result.startswith("solved: cost 1500 in") and peak < 80e6


def test_shared_parts_of_a_state_are_not_counted():
    level = tuple(map(str, range(10_000)))
    assert memory.own_bytes((level, 1), (level, 2)) < 200
    assert memory.own_bytes((level, 1), (None, 2)) > 10_000 * sys.getsizeof("")


@pytest.mark.parametrize("search", [breadth_first, uniform_cost])
@pytest.mark.parametrize("fan", [1, 3, 1000])
def test_max_states_stops_a_search_at_once(search, fan):
    events, tree = (
        [],
        Problem(0, lambda n: False, lambda n: [(fan * n + i + 1, 1) for i in range(fan)]),
    )
    assert search(tree, max_states=500, observer=events.append).status == "limit reached"
    assert sum(event.kind == "push" for event in events) in (500, 501)


@pytest.mark.parametrize("search", [astar, ida_star])
@pytest.mark.parametrize("error", [None, KeyError, KeyboardInterrupt, MemoryError])
def test_the_garbage_collector_is_put_back(search, error):
    before, during = gc.get_threshold(), []

    def successors(n):
        during.append(gc.get_threshold()[0])
        if error and len(during) == 1:
            raise error
        return [(n + 1, 1)]

    problem = Problem(0, lambda n: n == 2, successors)
    if error in (None, MemoryError):
        assert search(problem, zero).status == ("limit reached" if error else "solved")
    else:
        with pytest.raises(error):
            search(problem, zero)
    assert gc.get_threshold() == before and during[0] > before[0]


def test_searches_that_overlap_in_threads_put_it_back_too():
    before, inside, finished = gc.get_threshold(), threading.Event(), threading.Event()

    def wait(state):
        inside.set()
        return finished.wait()

    other = threading.Thread(target=uniform_cost, args=[Problem(0, wait, lambda n: [])])
    uniform_cost(Problem(0, lambda n: other.start() or inside.wait(), lambda n: []))
    finished.set()
    other.join()
    assert gc.get_threshold() == before


def test_the_states_are_freed_without_the_collector():
    class State: ...

    alive = weakref.WeakSet()

    def successors(state):
        alive.add(child := State())
        return [(child, 1)]

    gc.disable()
    try:
        uniform_cost(Problem(0, lambda state: False, successors), max_expansions=100)
        assert len(alive) <= 1
    finally:
        gc.enable()
