"""The checks of notebooks 1 to 5 take right answers however typed, and explain wrong ones."""

import sys
import time
import weakref
from itertools import count
from math import nan
from queue import PriorityQueue

import pytest

from heuristics import distances
from heuristics.exercises import answer_guard, check, checking
from heuristics.exercises.chapter04 import fewest_jumps

pytestmark = pytest.mark.slow

GOAL = (1, 2, 3, 4, 5, 6, 7, 8, 0)


def one_wasted_jump_at_most(board):
    misplaced = sum(tile not in (0, right) for tile, right in zip(board, GOAL, strict=True))
    return min(fewest_jumps(board), misplaced + 1)


@pytest.mark.parametrize(
    "answer",
    [
        ("1.1", "scabdt"),
        ("1.1", list("SCABDT")),
        ("1.1", "S -> C -> A -> B -> D -> T"),
        ("2.4", "fagaras", "179"),
        ("2.4", "Fagaras", 211.0),
        ("3.3", "SA1, SB101, AB1, BT100", {"A": "101"}),
        ("4.1", "6", 14.0),
        ("5.2", {"C", "B", "A", "S"}),
    ],
)
def test_right_answers_in_other_forms(answer):
    assert check(*answer).outcome == "correct"


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        (("1.2", lambda square: [(1, 2), (2, 1)]), "Return pairs"),
        (("1.2", lambda square: None), "Return pairs"),
        (("1.2", lambda square: [((1, 2), 1)]), "leave out the move to (2, 1)"),
        (("2.3", lambda route, h: []), "leave out S"),
        (("2.3", lambda route, h: [("S", 5)]), "only nodes"),
        (("2.4", "Fagaras", 178), "expands 5"),
        (("2.4", "Fagaras", "high"), "one number"),
        (("3.3", "SA1 SB101 AB1 BT100", {"Z": 101}), "no such node"),
        (("3.3", "SA1 AT1", [5]), "in the form"),
        (("4.3", one_wasted_jump_at_most), "you say 5, but it is 6"),
        (("5.1", lambda generated, depth: nan), "nan"),
        (("5.2", "S A B C T"), "never expanded"),
    ],
)
def test_wrong_answers_are_told_why(answer, reason):
    verdict = check(*answer)
    assert verdict.outcome == "not yet"
    assert reason in verdict.reason


@pytest.mark.parametrize(
    "exercise",
    ["1.2", "2.3", "3.4", "5.1", "6.3", "7.3", "8.2", "9.4", "10.4", "15.2", "16.3", "18.3"],
)
def test_a_value_in_place_of_a_function_is_explained(exercise):
    verdict = check(exercise, [1, 2])
    assert verdict.outcome == "not yet" and "Pass the function itself" in verdict.reason


@pytest.mark.parametrize("exercise", ["1.5", "4.3", "4.4", "5.4", "6.4"])
def test_a_table_in_place_of_a_heuristic_is_explained(exercise):
    verdict = check(exercise, {GOAL: 0})
    assert verdict.outcome == "not yet" and "`.get`" in verdict.reason


def spins_in_the_corner(square):
    while square == (0, 0):
        try:
            square[2]
        except:  # noqa: E722
            continue


def yields_for_ever(square):
    while True:
        yield (1, 2), 1


def doubles(square):
    path = [square]
    while len(path) < 30_000_000:
        path += path


@pytest.mark.parametrize(
    ("exercise", "answer", "reason"),
    [
        ("1.2", spins_in_the_corner, "did not end"),
        ("1.2", yields_for_ever, "did not end"),
        ("1.2", doubles, "filling the memory"),
        ("1.2", lambda square: [0] * sys.maxsize, "filling the memory"),
        ("1.5", lambda cell: sys.exit() if cell == (5, 5) else 0, "exits Python"),
        ("3.4", lambda route, h: lambda node: spins_in_the_corner((0, 0)), "did not end"),
        ("1.5", lambda cell: sum(0 for _ in count()) if cell == (5, 5) else 0, "did not end"),
        ("5.1", lambda nodes, depth: PriorityQueue().get(), "did not end"),
    ],
)
@pytest.mark.parametrize("alarm", [True, False])
def test_an_answer_that_would_hang_or_kill_the_kernel_is_wrong(
    exercise, answer, reason, alarm, monkeypatch
):
    if not alarm:  # as on Windows
        monkeypatch.delattr("signal.setitimer", raising=False)
    if answer is doubles and sys.platform == "emscripten":
        pytest.skip("a browser sets its own limit on memory")
    monkeypatch.setattr(answer_guard, "MOST_WORK", 100_000)
    monkeypatch.setattr(answer_guard, "MEMORY", 30_000_000)
    verdict = check(exercise, answer)
    assert verdict.outcome == "not yet" and reason in verdict.reason


def test_what_a_stopped_answer_stored_is_freed():
    def hoards(square):
        watched.append(weakref.ref(store := {square}))
        return [store] * sys.maxsize

    watched = []
    assert not check("1.2", hoards) and watched[0]() is None


def test_each_call_of_an_answer_has_its_own_allowance(monkeypatch):
    def slow(_):
        time.sleep(2 * answer_guard.TICK)  # so that its lines are counted
        return sum(1 for _ in range(100))

    monkeypatch.setattr(answer_guard, "MOST_WORK", 1000)
    assert checking.guarded(lambda f: sum(map(f, range(10))), slow) == 1000


def test_the_formula_for_jumps_agrees_with_a_search():
    def jumps(board):
        return [(tuple({0: t, t: 0}.get(x, x) for x in board), 1) for t in board if t]

    for board, truth in distances(GOAL, jumps, max_cost=6).items():
        assert fewest_jumps(board) == truth
