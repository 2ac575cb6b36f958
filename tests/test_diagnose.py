import contextlib
import heapq
import os
import random
import subprocess
import sys
import tracemalloc
from functools import partial
from math import inf
from pathlib import Path

import networkx as nx
import pytest
from learners import (
    decrease_key,
    lazy_heap,
    membership,
    open_set,
    paths_in_queue,
    scanned_tree,
    sorted_list,
)

from heuristics import astar, diagnose
from heuristics.clinic.trials import all_trials

pytestmark = pytest.mark.slow

RIGHT = [
    *[(lazy_heap, slip, None) for slip in (None, "newest", "low h", "high h", "random")],
    (open_set, None, None),
    (decrease_key, None, None),
    (paths_in_queue, None, None),
    (membership, None, None),
    (sorted_list, "pathmax", None),
    (sorted_list, "uses goal", None),
    *[(lazy_heap, slip, None) for slip in ("pprints", "deep copies", "sets up", "asks twice")],
    (lazy_heap, "g only", "ignores h"),
    (lazy_heap, "half h", "A*'s order"),
    (lazy_heap, "no stale check", "re-expands"),
    (paths_in_queue, "tree", "re-expands"),
    (scanned_tree, None, "re-expands"),
    (sorted_list, "runs on", "searches on"),
]

# For each fault: the most states that its counterexample may have, and the programs that have it.
FAULTY = {
    "marking on push": (
        3,
        [(style, "seen") for style in (lazy_heap, open_set, decrease_key, paths_in_queue)],
    ),
    "never reopening": (
        4,
        [(style, "closed at push") for style in (lazy_heap, open_set, decrease_key)]
        + [(lazy_heap, "closed at pop"), (paths_in_queue, "closed at pop")]
        + [(open_set, "updates closed")],
    ),
    "stopping on generation": (3, [(lazy_heap, "early goal"), (paths_in_queue, "early goal")]),
    "ordering by h alone": (3, [(s, "h only") for s in (lazy_heap, open_set, paths_in_queue)]),
    "wrong g": (
        4,
        [(lazy_heap, slip) for slip in ("counts steps", "last arc", "f for g")]
        + [(open_set, "counts steps"), (open_set, "no comparison"), (paths_in_queue, "parent's g")]
        + [(decrease_key, "f for g"), (decrease_key, "keeps g")],
    ),
    "overestimating": (
        3,
        [(lazy_heap, slip) for slip in ("double h", "nudged h", "barely nudged h", "squared h")],
    ),
    "rounding": (
        3,
        [(lazy_heap, slip) for slip in ("rounds", "rounds h", "ceils h", "rounds f", "floors f")],
    ),
    "wrong order": (
        5,
        [(lazy_heap, "largest first")]
        + [(sorted_list, "first in, first out"), (membership, "pops the front")]
        + [(paths_in_queue, "parent's h")],
    ),
    "stale parent": (
        3,
        [(style, "parent once") for style in (lazy_heap, open_set, decrease_key)]
        + [(lazy_heap, "parent always")],
    ),
    "key changed inside the heap": (
        4,
        [(decrease_key, slip) for slip in ("no heapify", "keeps f", "sifts the wrong way")]
        + [(membership, "pushes once")],
    ),
    "comparing states on ties": (
        3,
        [(style, "no counter") for style in (lazy_heap, paths_in_queue, sorted_list)]
        + [(lazy_heap, "g for a counter")],
    ),
    "malformed path": (2, [(decrease_key, "nodes"), (membership, "while state")]),
    "start equal to goal": (1, [(lazy_heap, "start untested")]),
    "no path": (
        2,
        [(lazy_heap, slip) for slip in ("pops when empty", "last path", "empty")]
        + [(open_set, "false"), (membership, "raises")],
    ),
    "never ending": (
        3,
        [(paths_in_queue, "no memory"), (paths_in_queue, "blocks"), (scanned_tree, "no memory")]
        + [(open_set, "never removes"), (open_set, "parent cycle"), (lazy_heap, "or equal")],
    ),
    "exception": (2, [(membership, "none for g")]),
    "giving up": (
        6,
        [(lazy_heap, slip) for slip in ("skips free arcs", "small infinity", "beam")],
    ),
    "unknown": (6, [(lazy_heap, "dict of arcs")]),
}


def named(value):
    return getattr(value, "__name__", None)


def cheapest(trial):
    G = nx.MultiDiGraph()
    G.add_nodes_from(trial.out)
    G.add_weighted_edges_from(trial.arcs)
    return nx.multi_source_dijkstra_path_length(G.reverse(), set(trial.goals))


def test_trials_are_fair_and_their_answers_agree_with_networkx():
    for trial in all_trials():
        truth = cheapest(trial)
        for name in trial.out:
            assert trial.h(name) <= truth.get(name, inf) == trial.remaining[name]


@pytest.mark.parametrize(("style", "slip", "note"), RIGHT, ids=named)
def test_right_searches_pass_and_hear_of_their_waste(style, slip, note):
    report = diagnose(partial(style, slip=slip))
    assert report.passed and report.fault is None and report.counterexample is None, report
    assert len(report.notes) == bool(note), report
    assert note is None or note in repr(report)


@pytest.mark.parametrize(
    ("fault", "style", "slip"),
    [(fault, *program) for fault, (_, programs) in FAULTY.items() for program in programs],
    ids=named,
)
def test_each_fault_is_named_and_shown_on_a_small_graph(fault, style, slip):
    search = partial(style, slip=slip)
    report = diagnose(search)
    assert not report.passed and report.fault == fault, report
    trial = report.counterexample
    assert len(trial.out) <= FAULTY[fault][0], report
    truth = cheapest(trial)
    assert all(trial.h(name) <= truth.get(name, inf) for name in trial.out)
    assert (report.best_path and sum(trial.steps(report.best_path))) in (
        truth.get(trial.source),
        [],
    )
    if report.path and fault != "never ending":  # run by hand, it gives the same answer
        assert list(map(str, search(*report.arguments))) == report.path


@pytest.mark.parametrize("slip", ["pushes it again", "removes and pushes"])
def test_a_heap_that_is_only_rarely_out_of_order_is_caught(slip):
    report = diagnose(partial(decrease_key, slip=slip))
    assert report.fault in ("key changed inside the heap", "wrong order")
    assert len(report.counterexample.out) <= 8


def test_a_limit_on_the_frontier_is_caught():
    report = diagnose(partial(lazy_heap, slip="wide beam"))
    assert report.fault == "giving up" and len(report.counterexample.out) == 22


@pytest.mark.parametrize(
    ("whole", "fault", "right_for"),
    [(round, "rounding", ""), (int, "exception", "Right when h is finite")],
)
def test_an_infinite_estimate_does_not_hide_the_rest_of_the_verdict(whole, fault, right_for):
    report = diagnose(lambda problem, h: lazy_heap(problem, lambda state: whole(h(state))))
    assert (report.fault, report.right_for.partition(":")[0]) == (fault, right_for)


def test_a_limit_on_reopening_is_caught():
    assert diagnose(partial(lazy_heap, slip="three times")).fault == "never reopening"


def test_a_closed_set_hears_first_what_it_is_right_for():
    closed = partial(lazy_heap, slip="closed at pop")
    report = diagnose(closed)
    assert not report and repr(report).startswith("Right for consistent heuristics")
    assert diagnose(closed, consistent=True)
    assert not diagnose(partial(lazy_heap, slip="seen"), consistent=True).right_for


def test_with_two_faults_the_graver_one_is_named():
    def search(problem, h):
        heap, best = [(0, problem.start, [problem.start])], {problem.start: 0}
        while heap:
            _, state, path = heapq.heappop(heap)
            if problem.is_goal(state):
                return path
            for child, cost in problem.successors(state):
                if problem.is_goal(child):
                    return [*path, child]
                if best[state] + cost < best.get(child, inf):
                    best[child] = best[state] + cost
                    heapq.heappush(heap, (best[child] + h(child), child, [*path, child]))

    assert diagnose(search).fault == "stopping on generation"


def test_a_crash_gives_its_line():
    def search(problem, h):
        return [problem.strat]

    report = diagnose(search)
    line = search.__code__.co_firstlineno + 1
    assert report.fault == "exception" and "may be the data" in repr(report)
    assert f"line {line} of test_diagnose.py: `return [problem.strat]`" in repr(report)


def test_a_search_that_gives_up_early_is_caught():
    report = diagnose(partial(lazy_heap, slip="gives up"))
    assert report.fault == "giving up" and len(report.counterexample.out) == 52
    assert len(repr(report)) < 600


def test_a_generous_limit_on_the_work_is_caught_too():
    report = diagnose(lambda problem, h: astar(problem, h, max_expansions=1000))
    assert report.fault == "giving up" and len(repr(report)) < 700
    assert "image/png" in report._repr_mimebundle_()[0]


def test_printing_the_path_is_not_returning_it():
    report = diagnose(lambda problem, h: print(lazy_heap(problem, h)))
    assert report.fault == "no answer" and "Make it return" in repr(report)


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda path: path[::-1], "backwards"),
        (lambda path: path[1:], "begin at the start"),
        (lambda path: path[:-1], "end at a goal"),
        (lambda path: path[:1] + path, "no arc leads from S to S"),
        (lambda path: [path[0], path[-1]], "no arc leads from S to T"),
        (lambda path: (path, 1), "not the path alone"),
        (lambda path: [path], "holds a list"),
        (lambda path: [None, *path], "holds a NoneType"),
        (len, "type int"),
        (set, "type set"),
    ],
)
def test_a_malformed_path_is_described(spoil, words):
    report = diagnose(lambda problem, h: (path := lazy_heap(problem, h)) and spoil(path))
    assert report.fault == "malformed path" and words in report.account


def test_the_counterexample_can_be_run_by_hand():
    example = diagnose(partial(lazy_heap, slip="seen")).counterexample
    assert repr(lazy_heap(example, example.h, "seen")) == "[S, T]"
    assert astar(example.route(), example.h).path == ["S", "A", "T"]


def spins(problem, h):
    while True: pass  # fmt: skip  # noqa: E701


def prepends(problem, h):
    path = []
    while True:
        path = [problem.start] + path


def doubles(problem, h):
    path = [problem.start]
    while True:
        path += path


def recurses(problem, h):
    return recurses(problem, h)


def swallows(problem, h):
    errors = []
    while True:
        try:
            while True:
                problem.successors(problem.start)
        except BaseException as error:
            errors.append(error)


def swallows_without_calls(problem, h):
    while True:
        try:
            try:
                while True:
                    pass
            except:  # noqa: E722
                continue
        except:  # noqa: E722
            pass


def suppresses(problem, h):
    while True:
        with contextlib.suppress(BaseException):
            spins(problem, h)


def hides_the_stop(problem, h):
    try:
        spins(problem, h)
    except BaseException:
        return None


def chatters(problem, h):
    while True:
        print("still looking" * 100)


def yields_for_ever(problem, h):
    while True:
        yield problem.start


@pytest.mark.parametrize(
    "search",
    [spins, prepends, doubles, recurses, swallows, swallows_without_calls, suppresses]
    + [hides_the_stop, chatters, yields_for_ever, partial(paths_in_queue, slip="blocks")],
)
def test_endless_searches_are_stopped_and_leave_no_trace(search, capsys):
    before = sys.gettrace(), random.getstate(), tracemalloc.is_tracing()
    assert diagnose(search).fault == "never ending"
    assert (sys.gettrace(), random.getstate(), tracemalloc.is_tracing()) == before
    assert sys.exception() is None
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize(
    "search",
    [lambda p, h: 1 / 0, lambda p, h: sys.exit("bye"), lambda p, h: h(p)],
)
def test_an_exception_is_a_finding(search):
    report = diagnose(search)
    assert report.fault == "exception" and type(report.error).__name__ in repr(report)


def test_a_swallowed_exception_is_still_seen():
    def search(problem, h):
        with contextlib.suppress(Exception):
            return lazy_heap(problem, h, "no counter")

    assert diagnose(search).fault == "comparing states on ties"


def test_an_interrupt_gets_through():
    def interrupted(problem, h):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        diagnose(interrupted)
    assert not tracemalloc.is_tracing()


def test_printing_and_a_slow_first_import_are_no_fault(tmp_path, monkeypatch, capsys):
    (tmp_path / "slow_to_import.py").write_text("for i in range(100_000):\n    pass\n")
    monkeypatch.syspath_prepend(tmp_path)

    def search(problem, h):
        import slow_to_import

        print(slow_to_import.i)
        print(slow_to_import.i, file=sys.stderr)
        return lazy_heap(problem, h)

    assert diagnose(search).fault is None
    assert "99999" not in "".join(capsys.readouterr())  # earlier tests' threads may print too


def test_memory_between_calls_is_pointed_out():
    def search(problem, h, seen=set()):  # noqa: B006
        if problem.start in seen:
            return None
        seen.add(problem.start)
        return lazy_heap(problem, h)

    assert "between calls" in repr(diagnose(search))


def test_only_a_function_is_accepted():
    with pytest.raises(ValueError, match="without calling it"):
        diagnose(["S", "T"])


def test_the_report_does_not_depend_on_the_hash_seed():
    code = (
        "import heuristics, learners;"
        "print(heuristics.diagnose(lambda p, h: learners.open_set(p, h, 'updates closed')))"
    )
    outputs = {
        subprocess.check_output(
            [sys.executable, "-c", code],
            cwd=Path(__file__).parent,
            env=os.environ | {"PYTHONHASHSEED": seed},
        )
        for seed in "12"
    }
    assert len(outputs) == 1


@pytest.mark.parametrize("slip", ["seen", "start untested", "dict of arcs"])
def test_a_diagnosis_draws_itself(slip):
    report = diagnose(partial(lazy_heap, slip=slip))
    data, _ = report._repr_mimebundle_()
    assert "image/png" in data and data["text/plain"] == repr(report)


@pytest.mark.parametrize(
    ("style", "slip", "step"),
    [
        (lazy_heap, "seen", 3),  # both take S, A and T, but pay differently for T
        (lazy_heap, "h only", 2),  # after S, one takes T and the other A
        (lazy_heap, "closed at pop", 4),  # after S, B and A, one takes T and the other B again
    ],
)
def test_the_player_opens_where_the_runs_part(style, slip, step):
    report = diagnose(partial(style, slip=slip))
    player = report.play()
    yours, right = (player.timelines[label].result for label in ("yours", "right"))
    assert (yours.path, right.path, player.step) == (report.path, report.best_path, step)


def test_the_right_run_is_shown_as_astar_even_where_h_alone_would_explain_its_order():
    right = diagnose(partial(lazy_heap, slip="rounds")).play().timelines["right"]
    assert right.order == "f" and not right.note


def test_a_diagnosis_and_a_check_load_no_heavy_library():
    program = """import sys
from heuristics import astar, diagnose, greedy
from heuristics.exercises import check
assert diagnose(astar) and check("4.1", ...).outcome == "not attempted yet"
report = diagnose(greedy)
assert "ordering by h alone" in repr(report)
assert not {"matplotlib", "scipy", "networkx"} & sys.modules.keys()
assert report.play().timelines
assert not {"matplotlib", "scipy"} & sys.modules.keys()
import heuristics.views.diagrams.chapter02
assert "scipy" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", program], check=True)


def test_a_state_that_counts_as_false_is_drawn():
    report = diagnose(partial(membership, slip="while state"))
    assert "0" in report.play().timelines["right"].result.path and report.play().picture().png


def test_a_pass_has_nothing_to_play():
    assert diagnose(astar).play() is None


def test_the_debugger_still_stops_after_an_endless_loop(tmp_path):
    program = """from heuristics import diagnose
def spins(problem, h):
    while True: pass
def target(number):
    return number
breakpoint()
print(diagnose(spins).fault)
target(41)
"""
    (tmp_path / "program.py").write_text(program)
    command, keys = [sys.executable, tmp_path / "program.py"], "b 5\nc\np number + 1\nc\n"
    output = subprocess.check_output(command, input=keys, text=True)
    assert "never ending" in output and "(Pdb) 42" in output


def test_clearing_away_other_peoples_garbage_is_not_charged_to_the_search():
    class Litter:
        """Only the cycle collector frees it, and that runs code."""

        def __del__(self):
            for _ in range(100_000):
                pass

    calls = []

    def search(problem, h):
        if not calls:
            litter = Litter()
            litter.itself = litter
            del litter
            calls.extend(map(set, [()] * 20_000))  # enough new objects to start a collection
        return lazy_heap(problem, h)

    assert diagnose(search).passed


def test_a_search_that_asks_for_input_is_not_left_waiting(monkeypatch):
    monkeypatch.setattr("builtins.input", lambda prompt="": "typed")
    assert "input() has nothing to read" in repr(diagnose(lambda problem, h: [input("Start? ")]))
    assert input() == "typed"
