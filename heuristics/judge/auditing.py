"""Checking a contestant's heuristic alone: their program prints an estimate for each board."""

from collections.abc import Mapping
from math import inf
from typing import Any

from heuristics.domains import knights, tiles
from heuristics.judge.cases import Batch, Board, knights_at
from heuristics.judge.problems import EIGHT_GOAL, known_name
from heuristics.judge.programs import Given, NotRun, Program, prepared
from heuristics.judge.report import Report
from heuristics.judge.solutions import solution
from heuristics.search.best_first import astar
from heuristics.support.text import number

RADIUS = 11  # every board of knights this near to the goal is checked
TOLERANCE = 1e-9  # for the rounding in an estimate that is a float


def audit(name: str, program: Given) -> Report:
    """Check the estimates that a program prints for P1379 or P2324 against the true distances.

    The program reads boards, as the judge writes them, until the input ends, and prints a number
    for each. It may instead read a count of boards first. `program` is as for `stress`.
    """
    name = known_name(name)
    if name not in ("P1379", "P2324"):
        raise ValueError(f"audit is for P1379 and P2324. Test a program for {name} with stress.")
    try:
        with prepared(program, 1024) as ready:
            problem, distance = _true_distances(name)
            gap = "" if name == "P1379" else "\n"
            boards = ["".join(problem.text(state).split()).replace("/", gap) for state in distance]
            estimates = _ask(ready, boards)
    except NotRun as error:
        return error.report()
    if isinstance(estimates, Report):
        return estimates
    h = dict(zip(distance, estimates, strict=True))
    scope = f"all {len(h):,} boards that can be solved"
    if name == "P2324":
        scope = f"{len(h):,} boards: all within {RADIUS} moves of the goal, and some within 15"
    if over := [state for state in h if h[state] > distance[state] + TOLERANCE]:
        state = min(over, key=distance.__getitem__)
        board = boards[list(h).index(state)]
        return Report(
            "not admissible",
            f"It overestimates on {len(over):,} of {scope}.",
            input=board + "\n",
            expected=f"at most {distance[state]}",
            got=str(h[state]),
            solution=solution(Board(name, board) if name == "P1379" else Batch(name, (board,))),
            suspects=[_suspect(name, distance[state], h[state])],
            tried=len(h),
        )
    arcs = ((u, v) for u in h for v, _ in problem.successors(u))
    note = "It is consistent there too: no move lowers it by more than 1."
    if drop := next(((u, v) for u, v in arcs if h[u] > h.get(v, inf) + 1 + TOLERANCE), None):
        before, after = (f"{h[state]} at {problem.text(state)}" for state in drop)
        note = f"It is not consistent: it falls from {before} to {after}. A* must then reopen "
        note += "states (lesson 3), but IDA* is safe."
    return Report("passed", f"It never overestimates on {scope}.", notes=[note], tried=len(h))


def _true_distances(name: str) -> tuple[Any, Mapping[Any, float]]:
    if name == "P1379":
        puzzle = tiles.SlidingPuzzle(EIGHT_GOAL, EIGHT_GOAL)
        return puzzle, tiles.true_distances(puzzle)
    distance = dict(knights.near_goal(RADIUS))
    for seed in range(200):
        problem = knights.Knights(knights_at(15, seed))
        path = astar(problem, knights.matching(problem)).path
        distance |= {state: 15 - moves for moves, state in enumerate(path)}
    return problem, distance


def _ask(program: Program, boards: list[str]) -> list[float] | Report:
    """The estimates, or else a report of why there are none."""

    def estimates(boards: list[str], counted: bool, seconds: float) -> list[float] | Report:
        text = "\n".join([str(len(boards))] * counted + boards) + "\n"
        outcome = program.run(text, seconds)
        words = outcome.output.split()
        found = [h for word in words[: len(boards)] if (h := number(word)) is not None and h == h]
        if not outcome.fault and len(words) == len(found) == len(boards):
            return found
        wanted = "It must read boards until the input ends, and print just one number for each."
        errors = outcome.errors[-500:]
        fault, detail = outcome.fault or "wrong output", outcome.detail or wanted
        return Report(fault, detail, text, got=outcome.output, errors=errors)

    # A few boards show whether it expects a count before them.
    trial = estimates(boards[1:4], False, 5)
    if isinstance(trial, Report) and isinstance(estimates(boards[1:4], True, 5), Report):
        return trial
    return estimates(boards, isinstance(trial, Report), 60)


def _suspect(name: str, distance: float, h: float) -> str:
    if distance == 0:
        return "The goal in the program is not this problem's goal."
    if distance == 1 and h == 2:
        lesson = 4 if name == "P1379" else 6
        return f"The blank is counted, so one move is charged twice (lesson {lesson})."
    if name == "P1379" and distance > 1:
        return "Conflicts are counted by pairs, or two terms charge for one move (lesson 10)."
    return "A distance is measured wrongly or scaled up, or one move is charged twice (lesson 2)."
