"""UVa11212: editing a book. An item is a book: the order of its paragraphs."""

from collections.abc import Iterator
from random import Random
from typing import Self

from heuristics.domains import blocks
from heuristics.judge.case import Clues, Kind, Span, lines
from heuristics.judge.problems.moves import Batch
from heuristics.judge.reading import Words
from heuristics.search.deepening import ida_star


class Books(Batch):
    name = "UVa11212"
    title = "editing a book: the fewest cut-and-paste moves"
    lesson = 8
    why_endless = "The search does not prune by the number of breakpoints."

    def __str__(self) -> str:
        return "".join(lines(len(book), book) for book in self.items) + "0\n"

    @classmethod
    def solve(cls, words: Words) -> str:
        books: list[list[int]] = []
        while size := words.integer("the next n (or the closing 0)", 0, 15):
            case = f"case {len(books) + 1}"
            book = [words.integer(f"paragraph {i} of {case}", 1, size) for i in range(1, size + 1)]
            if len(set(book)) < size:
                words.fail(f"{case} repeats paragraph {max(book, key=book.count)}.")
            if len(books) == cls.max_cases:
                words.fail(f"there are more than {cls.max_cases:,} cases.")
            books.append(book)
        words.end()
        answers = map(blocks.fewest_moves, books)
        return "\n".join(f"Case {i}: {moves}" for i, moves in enumerate(answers, 1))

    @classmethod
    def kinds(cls) -> list[Kind]:
        backwards = cls(tuple(tuple(range(n, 0, -1)) for n in range(2, 10)))
        return [
            Kind("n up to 4", cls.shuffled, n=(2, 4), count=1, times=40, seconds=3),
            Kind("twenty short books", cls.shuffled, n=(2, 6), count=20, times=100, seconds=3),
            Kind("n = 7", cls.shuffled, n=(7, 7), count=5, times=200, costly=True),
            Kind("n = 8", cls.shuffled, n=(8, 8), count=3, times=200, seconds=10, costly=True),
            Kind("n = 9", cls.shuffled, n=(9, 9), count=2, times=200, seconds=10, costly=True),
            Kind("reversed books", lambda rng: backwards, seconds=10, costly=True),
        ]

    @classmethod
    def shuffled(cls, rng: Random, n: Span, count: int) -> Self:
        sizes = (rng.randint(*n) for _ in range(count))
        return cls(tuple(tuple(rng.sample(range(1, size + 1), size)) for size in sizes))

    def legal(self) -> bool:
        return super().legal() and all(len(book) > 1 for book in self.items)

    def smaller_item(self, book: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
        """The book without one paragraph, and with the later ones numbered to close the gap."""
        return (tuple(x - 1 if x > gone else x for x in book if x != gone) for gone in book)

    def item_solution(self, book: tuple[int, ...]) -> str:
        problem = blocks.BlockSort(book)
        return " -> ".join(map(problem.text, ida_star(problem, blocks.cycles(problem)).path))

    def count_clues(self, want: int, have: int) -> Clues:
        longer = have > want > 0
        yield want == 5 and not longer, "The search gives up too soon: some books need 5 moves."
        yield longer, "Some moves are skipped, such as blocks that do not ascend."
        yield longer, "One move can mend three breakpoints, so divide them by 3."
