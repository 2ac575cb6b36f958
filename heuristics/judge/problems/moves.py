"""What the problems that ask for the fewest moves share."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

from heuristics.judge.case import Case, Clues, numerals, without_a_part

ON_PUSH = "A state is marked as seen when pushed, so a shorter way to it is lost (lesson 13)."
IN_HEAP = "A key is lowered while its entry is inside the heap. Push again instead (lesson 13)."
BLANK = "The heuristic counts the blank. `heuristics audit` checks it alone."


class FewestMoves(Case):
    """A problem whose answer is a count of moves for each case, or -1 for none."""

    def clues(self, got: str) -> Clues:
        pairs = zip(numerals(self.answer), numerals(got), strict=False)
        differences = [(int(ours), int(theirs)) for ours, theirs in pairs if ours != theirs]
        if not differences:
            return
        want, have = differences[0]
        yield want == 0, "The start is never tested for being the goal (lesson 1)."
        yield abs(have - want) == 1 and want > 0, "The moves are counted from the wrong number."
        shortcut = 0 <= have < want - 1
        yield shortcut, "An illegal move is allowed, or the goal test is wrong (lesson 1)."
        yield from self.count_clues(want, have)
        missed = have > want > 0 or have == -1
        yield missed, "The heuristic or a pruning rule overestimates (lesson 2)."

    def count_clues(self, want: int, have: int) -> Clues:
        """This problem's own reasons for printing `have` moves in place of `want`."""
        raise NotImplementedError


@dataclass(frozen=True)
class Batch(FewestMoves):
    """A problem with several cases in a file. A subclass shrinks and solves one of them."""

    max_cases = 10_000

    items: tuple[Any, ...]

    def legal(self) -> bool:
        return bool(self.items)

    def has_several_cases(self) -> bool:
        return len(self.items) > 1

    def smaller(self) -> Iterator[Self]:
        yield from (replace(self, items=items) for items in without_a_part(self.items))
        for i, item in enumerate(self.items):
            for simpler in self.smaller_item(item):
                yield replace(self, items=(*self.items[:i], simpler, *self.items[i + 1 :]))

    def solution(self) -> str:
        solutions = map(self.item_solution, self.items)
        return "\n".join(f"Case {i}: {text}" for i, text in enumerate(solutions, 1))

    def smaller_item(self, item: Any) -> Iterator[Any]:
        raise NotImplementedError

    def item_solution(self, item: Any) -> str:
        raise NotImplementedError


class Survey(NamedTuple):
    """What `audit` needs of a puzzle: boards whose true distance from the goal is known."""

    puzzle: Any
    distance: Mapping[Any, float]  # by state
    boards: list[str]  # the same states, as the judge writes them
    scope: str  # which boards these are, in words
    case_of: Callable[[str], Case]  # the input that holds just this board
    far_suspect: str = ""  # its own reason for an overestimate that starts two or more moves away


def grid_clues(want: int, have: int) -> Clues:
    """For moves up, down, left and right, where any detour adds an even number of them."""
    detour = have > want > 0 and (have - want) % 2 == 0
    yield detour, ON_PUSH
    yield detour, IN_HEAP
    yield have <= 0 < want, "A legal move is missing, or the search gives up too soon."


def listed(title: str, steps: Iterable[object]) -> str:
    text = " ".join(map(str, steps))
    return f"{title}: {text}" if text else "It is already solved."


def cell_name(row: int, col: int) -> str:
    return f"({row + 1},{col + 1})"
