"""Editing a book: sort its paragraphs by cutting a block and pasting it elsewhere."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain, combinations, pairwise, permutations
from math import comb
from numbers import Integral
from typing import Any

from heuristics.domains.arguments import require, without_arrays
from heuristics.domains.purpose import made_for
from heuristics.domains.rules import FrozenProblem
from heuristics.problem import Heuristic, Problem
from heuristics.search.checks import clean_limit
from heuristics.search.deepening import ida_star
from heuristics.support.messages import brief
from heuristics.support.text import words

Book = tuple[int, ...]  # the paragraphs 1 to n, in some order
Move = tuple[int, int, int]  # three gaps i < j < k; gap i has i paragraphs before it

MAX_PARAGRAPHS = 50  # such a book already has 20,825 moves
MAX_WORK = 20_000_000  # steps: a few seconds, however long the book


class BlockSort(FrozenProblem):
    """Sort a permutation of 1 to n. A move, at cost 1, swaps two neighbouring blocks.

    Two rules prune the moves. `keep_runs` never cuts where paragraph x is followed by x + 1,
    and changes no distance to the goal. `ascending_only` moves only blocks that ascend; it is
    a popular rule, but it can lose every optimal solution.

    >>> problem = BlockSort("3 4 1 2")
    >>> list(problem.successors(problem.start))
    [((1, 2, 3, 4), 1)]
    >>> len(list(BlockSort("3 4 1 2", keep_runs=False).successors(problem.start)))
    10
    """

    def __init__(
        self, permutation: Any, *, keep_runs: bool = True, ascending_only: bool = False
    ) -> None:
        self.start = _read(permutation)
        self.goal = tuple(sorted(self.start))
        self.keep_runs, self.ascending_only = keep_runs, ascending_only

    def is_goal(self, book: Book) -> bool:
        return book == self.goal

    def moves(self, book: Book) -> Iterator[Move]:
        """The moves that the pruning rules allow."""
        gaps = broken_gaps(book) if self._keeps_runs() else range(len(book) + 1)
        for i, j, k in combinations(gaps, 3):
            # Either block can be seen as the one that was cut.
            if not self.ascending_only or _ascends(book[i:j]) or _ascends(book[j:k]):
                yield i, j, k

    def successors(self, book: Book) -> Iterator[tuple[Book, int]]:
        return ((paste(book, move), 1) for move in self.moves(book))

    def _predecessors(self, book: Book) -> Iterator[tuple[Book, int]]:
        """Every move can be undone, but the pruning rules may forbid the way back."""
        keeps_runs = self._keeps_runs()
        for i, j, k in combinations(range(len(book) + 1), 3):
            before = paste(book, (i, j, k))
            if keeps_runs and not {i, i + k - j, k}.issubset(broken_gaps(before)):
                continue
            if not self.ascending_only or _ascends(book[i:j]) or _ascends(book[j:k]):
                yield before, 1

    def _move_name(self, book: Book, child: Book) -> str:
        """The two blocks that change places."""
        changed = [i for i in range(len(book)) if book[i] != child[i]]
        i, j, k = changed[0], book.index(child[changed[0]]), changed[-1] + 1
        return f"swap {self.text(book[i:j])} with {self.text(book[j:k])}"

    def _defined_at(self, name: str) -> float:
        place = super()._defined_at(name)
        return min(place, super()._defined_at("moves")) if name == "successors" else place

    def has_standard_rules(self) -> bool:
        return super().has_standard_rules() and _ascends(self.goal)

    def _keeps_runs(self) -> bool:
        """Keeping runs is safe only for sorting at cost 1, so a subclass's rules switch it off."""
        return self.keep_runs and (type(self) is BlockSort or self.has_standard_rules())

    @property
    def prunes_moves(self) -> bool:
        """Does this problem lack some moves that its `space` has?"""
        return self.keep_runs

    @property
    def space(self) -> "BlockSort | None":
        """The sorted book with every move allowed, so that an audit sees all n! books.

        `ascending_only` changes the distances, so with that rule this is None.
        """
        return None if self.ascending_only else _unpruned(self.goal)

    def text(self, book: Book) -> str:
        """A book in a form that the constructor reads."""
        return " ".join(map(str, book))

    def __repr__(self) -> str:
        rules = "" if self.keep_runs else ", keep_runs=False"
        rules += ", ascending_only=True" if self.ascending_only else ""
        return f"BlockSort({self.text(self.start)!r}{rules})"


def paste(book: Book, move: Move) -> Book:
    """Swap the block between gaps i and j with the block between gaps j and k.

    >>> paste((1, 4, 5, 2, 3), (1, 3, 5))
    (1, 2, 3, 4, 5)
    """
    i, j, k = move
    return book[:i] + book[j:k] + book[i:j] + book[k:]


def broken_gaps(book: Book) -> list[int]:
    """The breakpoints: gaps where x is not followed by x + 1. 0 comes first and n + 1 last.

    >>> broken_gaps((1, 4, 5, 2, 3))
    [1, 3, 5]
    """
    neighbours = pairwise((0, *book, len(book) + 1))
    return [gap for gap, (left, right) in enumerate(neighbours) if right != left + 1]


def breakpoints(problem: BlockSort) -> Heuristic:
    """The heuristic: a third of the breakpoints, rounded up, since a move touches only three gaps.

    >>> problem = BlockSort("7 6 5 4 3 2 1")
    >>> breakpoints(problem)(problem.start)
    3
    """
    require(problem, BlockSort, "blocks.breakpoints")
    return made_for(BlockSort, _ascends, lambda book: (len(broken_gaps(book)) + 2) // 3)


def cycle_graph(book: Book) -> list[list[int]]:
    """The cycles made by an arrow from each x in 0 to n to (whatever follows x) - 1.

    >>> cycle_graph((1, 4, 5, 2, 3))
    [[0], [1, 3, 5], [2], [4]]
    """
    follower = dict(pairwise((0, *book, len(book) + 1)))
    found = []
    for x in range(len(book) + 1):
        cycle = []
        while x in follower:
            cycle.append(x)
            x = follower.pop(x) - 1
        if cycle:
            found.append(cycle)
    return found


def cycles(problem: BlockSort) -> Heuristic:
    """The heuristic (n + 1 - the number of cycles of odd length) / 2, by Bafna and Pevzner.

    A sorted book has n + 1 such cycles, and a move adds at most two.
    The bound is never below `breakpoints`.

    >>> problem = BlockSort("7 6 5 4 3 2 1")
    >>> cycles(problem)(problem.start)
    4
    """
    require(problem, BlockSort, "blocks.cycles")

    def h(book: Book) -> int:
        return (len(book) + 1 - sum([len(cycle) % 2 for cycle in cycle_graph(book)])) // 2

    return made_for(BlockSort, _ascends, h)


def gaining_moves(book: Book) -> Iterator[Move]:
    """The moves that lower `cycles`, read off the cycle graph without trying the others.

    >>> list(gaining_moves((1, 4, 5, 2, 3))), list(gaining_moves((4, 3, 2, 1)))
    ([(1, 3, 5)], [])
    """
    gap_after = {x: gap for gap, x in enumerate((0, *book))}
    rings = [[gap_after[x] for x in cycle] for cycle in cycle_graph(book) if len(cycle) > 1]
    # Three gaps that one cycle visits from right to left split it in three.
    for ring in rings:
        for (p, a), (q, b), (r, c) in combinations(enumerate(ring), 3):
            if (a > b) + (b > c) + (c > a) == 2:
                odd_parts = (q - p) % 2 + (r - q) % 2 + (len(ring) - r + p) % 2
                if odd_parts >= 2:
                    yield _in_order(a, b, c)
    # Two even cycles become odd if a move cuts one of them at two gaps that are an odd number
    # of arrows apart, and the other at any gap.
    for ring, other in permutations([ring for ring in rings if len(ring) % 2 == 0], 2):
        yield from (_in_order(a, b, c) for a in ring[::2] for b in ring[1::2] for c in other)


def fewest_moves(permutation: Any, *, max_work: int | None = MAX_WORK) -> int:
    """The fewest moves that sort a book: IDA* with `cycles`, trying the gaining moves first.

    The problem is NP-hard, so after `max_work` steps it gives up with a ValueError.

    >>> fewest_moves([5, 4, 3, 2, 1])
    3
    """
    problem = BlockSort(permutation)
    h, size = cycles(problem), len(problem.start)
    budget, work_left = int(h(problem.start)), clean_limit("max_work", max_work)
    seen: set[tuple[Book, int]] = set()  # the same moves in another order often give one book

    def spend(steps: int) -> None:
        nonlocal work_left
        work_left -= steps
        if work_left < 0:
            raise ValueError(
                f"This book needs at least {budget} moves, and is too hard to settle. "
                f"Raise max_work={max_work:_} to go further."
            )

    # A state here is a book and the moves left. If h equals the moves left, each must lower h.
    def successors(state: tuple[Book, int]) -> Iterator[tuple[tuple[Book, int], int]]:
        book, left = state
        spend(sum(comb(len(cycle), 3) for cycle in cycle_graph(book)))  # triples to look through
        for move in chain(gaining_moves(book), problem.moves(book) if h(book) < left else ()):
            spend(size)
            if (child := (paste(book, move), left - 1)) not in seen:
                spend(4 * size)  # for computing its h and storing it
                seen.add(child)
                yield child, 1

    while True:
        within = Problem((problem.start, budget), lambda s: s[0] == problem.goal, successors)
        # Smaller budgets have failed, so a solution uses up all the moves left.
        if ida_star(within, lambda s: max(h(s[0]), s[1]), max_cost=budget).status == "solved":
            return budget
        budget += 1


def _in_order(*gaps: int) -> Move:
    i, j, k = sorted(gaps)
    return i, j, k


def _ascends(block: Book) -> bool:
    return all(left < right for left, right in pairwise(block))


def _read(given: Any) -> Book:
    """The book that a list or a text describes, or a ValueError."""
    given = without_arrays(given)
    if isinstance(given, str):
        typed = words(given)
        given = typed[0] if len(typed) == 1 else typed  # "2413" is four paragraphs
    elif not isinstance(given, Iterable) or isinstance(given, set | dict):
        raise ValueError(f'Give the book as a list or as text like "2 3 1", not {brief(given)}.')
    book = []
    for item in given:
        if isinstance(item, str) and item.isdecimal() and len(item) < 6:
            item = int(item)
        if not isinstance(item, Integral):
            raise ValueError(f"The book holds {brief(item)}, which is not a paragraph's number.")
        book.append(int(item))
        if len(book) > MAX_PARAGRAPHS:
            raise ValueError(
                f"The book has more than {MAX_PARAGRAPHS} paragraphs, the most allowed."
            )
    if not book:
        raise ValueError("The book has no paragraphs.")
    if missing := set(range(1, len(book) + 1)).difference(book):
        raise ValueError(
            f"The book {brief(book)} lacks paragraph {min(missing)}. It needs each of 1 to "
            f"{len(book)} once, with spaces or commas between them past 9."
        )
    return tuple(book)


@cache
def _unpruned(goal: Book) -> BlockSort:
    return BlockSort(goal, keep_runs=False)
