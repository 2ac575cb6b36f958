"""A reader's function is guarded wherever it runs, and is blamed only for what is known."""

import subprocess
import sys
import time
from functools import cache, partial
from itertools import count
from types import SimpleNamespace

import nbformat
import pytest
from learners_forms import maze_heap, pacman_actions, puzzle_heap
from nbclient import NotebookClient
from test_watcher import my_astar, story

from heuristics import (
    Result,
    astar,
    bidirectional,
    compare,
    diagnose,
    record,
    uniform_cost,
    weighted_astar,
    zero,
)
from heuristics.domains import graph, tiles

pytestmark = pytest.mark.slow
PUZZLE = tiles.SlidingPuzzle("813402765")
ROUTE = graph.route(graph.from_arcs("SA1 AB1 BA1 ST9"), "S", "T")


def expanded(solver):
    return compare(PUZZLE, {"it": solver}, h=tiles.manhattan).trials[0].result.stats.expanded


def test_compare_gives_h_to_every_solver_that_has_a_place_for_it():
    h = tiles.manhattan(PUZZLE)
    for solver in [
        lambda p, h=zero: my_astar(p, h),
        lambda p, estimate=zero: my_astar(p, estimate),
        lambda p, *, heuristic=None: my_astar(p, heuristic),
        lambda p, weight=1, h=None: my_astar(p, h, weight),
    ]:
        assert expanded(solver) == astar(PUZZLE, h).stats.expanded
    assert expanded(bidirectional) == bidirectional(PUZZLE, h).stats.expanded
    blind = uniform_cost(PUZZLE).stats.expanded
    assert expanded(partial(astar, h=zero)) == expanded(lambda p, n=9: uniform_cost(p)) == blind


@pytest.mark.parametrize("solver", [lambda p, guess=None: None, lambda *arguments: None])
def test_compare_asks_when_it_cannot_tell(solver):
    with pytest.raises(ValueError, match="take h"):
        expanded(solver)


def test_the_first_solver_does_not_pay_for_a_shared_cache():
    exact = tiles.manhattan(PUZZLE)
    slow = cache(lambda state: time.sleep(0.005) or exact(state))
    race = compare(PUZZLE, {name: lambda p: astar(p, slow) for name in "ab"})
    assert race.means("a", "seconds")[14] < 0.005 * slow.cache_info().currsize / 2


def test_there_is_no_mean_of_the_easy_problems_only():
    puzzles = {"all": [tiles.SlidingPuzzle("123456708"), PUZZLE]}
    race = compare(puzzles, {"cut": partial(uniform_cost, max_expansions=9), "whole": uniform_cost})
    assert race.means("cut", "cost") == {} and race.means("whole", "cost") == {"all": 7.5}


def climbs(problem, h, **options):
    path = [problem.start]
    while not problem.is_goal(path[-1]):
        path.append(min(problem.successors(path[-1]), key=lambda step: step[1])[0])


def reads_options(problem, options=SimpleNamespace(greedy=True)):  # noqa: B008
    while options.greedy or Result or astar:
        list(problem.successors(problem.start))


def grows_a_list(problem):
    queue = [problem.successors(problem.start)]
    [queue.append(x) for x in queue]


def sums_for_ever(problem):
    problem.successors(problem.start)
    return sum(0 for _ in count())


def searches_for_ever(problem):
    while uniform_cost(problem):
        pass


def test_no_name_or_keyword_takes_the_guard_away(monkeypatch):
    monkeypatch.setattr("heuristics.watching.solvers.LINES", 20_000)
    monkeypatch.setattr("heuristics.watching.recording.LINES_TO_PREPARE", 20_000)
    assert record(climbs, ROUTE, zero, max_expansions=9).result.stats.expanded == 9
    assert record(lambda p, observer, **_: climbs(p, zero), ROUTE).result.status == "limit reached"
    for search in grows_a_list, sums_for_ever:
        assert record(search, ROUTE).result.status == "limit reached"
    race = compare(ROUTE, [reads_options, searches_for_ever], max_expansions=9)
    assert [trial.result.status for trial in race.trials] == ["limit reached"] * 2


def test_a_function_that_only_calls_one_of_ours_is_shown_as_ours_is():
    h = tiles.manhattan(PUZZLE)
    expected = story(record(weighted_astar, PUZZLE, h, 2))
    assert story(record(lambda p, h: weighted_astar(p, h, 2).path, PUZZLE, h)) == expected
    assert story(record(lambda p, **named: weighted_astar(p, h, 2, **named), PUZZLE)) == expected
    with pytest.raises(ValueError, match="made for"):
        record(my_astar, tiles.SlidingPuzzle("154/032"), h)


HOGS = """
import resource
from heuristics import *
from heuristics.domains import tiles
from heuristics.watching import plain, solvers
resource.setrlimit(resource.RLIMIT_AS, (3 << 30, 3 << 30))
plain.MEMORY = solvers.MEMORY = 200_000_000
puzzle = tiles.SlidingPuzzle("867254301")
def doubles(problem, h=None):
    path = [problem.start]
    for child, _ in list(problem.successors(path[-1])) * 99:
        path += path + [child]
def copies(problem):
    stack = [(problem.start, set())]
    while stack:
        state, seen = stack.pop()
        stack += [(c, seen | {state}) for c, _ in problem.successors(state) if c not in seen]
print(%s)
print(open("/proc/self/status").read().partition("VmHWM:")[2].split()[0])
"""


@pytest.mark.skipif(sys.platform != "linux", reason="reads Linux's peak memory")
@pytest.mark.parametrize(
    "call",
    [
        "record(doubles, puzzle)",
        "record(copies, puzzle)",
        "compare(puzzle, copies).trials[0].result",
        "compare(puzzle, lambda p: uniform_cost(p, max_cost=1) or doubles(p)).trials[0].result",
    ],
)
def test_filling_the_memory_is_stopped_near_the_limit(call):
    said, kilobytes = subprocess.check_output([sys.executable, "-c", HOGS % call]).splitlines()
    assert b"filling the memory" in said and int(kilobytes) < 450_000


def test_exit_leaves_the_kernel_alive():
    code = """
from heuristics import *
from heuristics.domains import graph
def mine(problem, h=zero):
    return astar(problem, h).path or exit()
lost = graph.route(graph.from_arcs("SA1 TA1"), "S", "T")
print(diagnose(mine).fault, "|", record(mine, lost).result.status)
try:
    compare(lost, mine)
except ValueError as error:
    print(error)
"""
    cells = [
        nbformat.v4.new_code_cell(text) for text in (code, "import time; time.sleep(0.5)", "1")
    ]
    notebook = NotebookClient(nbformat.v4.new_notebook(cells=cells)).execute()
    said = "".join(output.get("text", "") for output in notebook.cells[0].outputs)
    assert "no path | failed" in said and "exits Python" in said and notebook.cells[2].outputs


def test_berkeleys_template_may_end_by_exiting():
    assert diagnose(partial(pacman_actions, slip="exits"), form="pacman")


def walls_are(wall, maze, start, goal):
    return maze_heap([[cell == wall for cell in row] for row in maze], start, goal)


def with_its_own_goal(board, goal):
    return puzzle_heap(board, tuple(range(9)))


def with_text(board, goal):
    path = puzzle_heap(tuple(map(int, board.strip())), tuple(map(int, goal)))
    return ["".join(map(str, board)) for board in path]


@pytest.mark.parametrize(
    ("mine", "form", "edits"),
    [
        (lambda maze, start, goal: walls_are("#", maze, start, goal), "maze", {}),
        (lambda maze, start, goal: walls_are(100, maze, start, goal), "maze", {'"#"': "100"}),
        (with_its_own_goal, "puzzle", {"# board, goal = [tuple": "board, goal = [tuple"}),
        (with_text, "puzzle", {'# board, goal = [""': 'board, goal = [""'}),
    ],
)
def test_other_data_is_not_blamed_on_the_search_and_the_wrapper_works(mine, form, edits):
    report = diagnose(mine, form=form)
    assert report.fault == "wrong form" and "may be the data" in repr(report)
    wrapper = "def wrapped" + repr(report).partition("def wrapped")[2].partition("diagnose(")[0]
    for old, new in edits.items():
        wrapper = wrapper.replace(old, new)
    scope = {"f": mine, mine.__name__: lambda *boards: len(mine(*boards)) - 1}
    exec(wrapper, scope)
    assert diagnose(scope["wrapped"], form=form)
