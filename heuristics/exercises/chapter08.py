"""Checks for 8. IDA*."""

from collections.abc import Callable
from itertools import permutations
from typing import Any

from heuristics.domains import blocks
from heuristics.exercises.answers import route_of, two_numbers, whole_numbers
from heuristics.exercises.checking import Wrong
from heuristics.search.deepening import ida_star


def exercise_1(answer: Any) -> str:
    route = route_of("SA2 SB3 AC3 AT9 BC4 CT3")
    estimates = {"S": 4, "A": 4, "B": 4, "C": 3, "T": 0}
    bounds = [row.bound for row in ida_star(route, estimates.__getitem__).stats.passes]
    given = whole_numbers(answer)
    for number, (theirs, bound) in enumerate(zip(given, bounds, strict=False), 1):
        if theirs != bound:
            rule = "h(S)" if number == 1 else f"the lowest f that pass {number - 1} cut"
            raise Wrong(f"The bound of pass {number} is not {theirs}: it is {rule}.", route)
    if len(given) != len(bounds):
        fault = "goes on" if len(given) < len(bounds) else "stops sooner"
        raise Wrong(
            f"The search {fault}. It ends in the first pass that reaches T within the bound."
        )
    return "The last bound is the optimal cost."


def exercise_2(glue: Callable[[blocks.Book], Any]) -> str:
    for n in range(1, 7):
        for book in permutations(range(1, n + 1)):
            given, gaps = tuple(whole_numbers(glue(book))), blocks.broken_gaps(book)
            firsts = [book[gap] for gap in gaps[:-1]]  # the last gap opens the back cover's run
            if given != tuple(sorted(firsts).index(first) + 1 for first in firsts):
                fault = "keep one paragraph of each run, in their order, numbered from 1"
                if len(given) != len(firsts):
                    fault = f"have length {len(firsts)}: one paragraph for each run with no cover"
                raise Wrong(f"glue({book}) gave {given}, but it must {fault}.")
    return "Right on every book of up to six paragraphs."


def exercise_3(answer: Any) -> str:
    problem = blocks.BlockSort("3 2 1 4 6 5")
    odd_cycles, estimate = two_numbers(answer, "the odd cycles, then the estimate")
    if odd_cycles != sum(len(cycle) % 2 for cycle in blocks.cycle_graph(problem.start)):
        raise Wrong(
            "Count only the cycles of odd length. The nodes are 0 to 6, and 5 is followed by 7.",
            problem,
        )
    if estimate != blocks.cycles(problem)(problem.start):
        raise Wrong("The count is right. It must reach n + 1, and a move adds at most two.")
    return f"The book needs {blocks.fewest_moves(problem.start)} moves."


def exercise_4(answer: Any) -> str:
    problem = blocks.BlockSort(answer, keep_runs=False)
    if len(problem.start) > 9 or problem.is_goal(problem.start):
        raise Wrong("Give an unsorted book of at most nine paragraphs.")
    children = [child for child, _ in problem.successors(problem.start)]
    fewest = min(len(blocks.broken_gaps(child)) for child in children)
    moves = blocks.fewest_moves(problem.start)
    for child in children:
        if len(blocks.broken_gaps(child)) == fewest and blocks.fewest_moves(child) < moves:
            reason = (
                f"The move to {problem.text(child)} leaves the fewest breakpoints and is optimal."
            )
            raise Wrong(reason, problem)
    return f"It takes {moves} moves, but more after any move that leaves the fewest breakpoints."
