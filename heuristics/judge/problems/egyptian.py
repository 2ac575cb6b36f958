"""P1763: the fraction a/b as a sum of unit fractions."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from random import Random
from typing import Self

from heuristics.domains import egyptian
from heuristics.judge.case import Case, Clues, Kind, Span, lines, numerals
from heuristics.judge.reading import Words


@dataclass(frozen=True)
class EgyptianFraction(Case):
    name = "P1763"
    title = "Egyptian fractions: the best sum of distinct unit fractions"
    lesson = 7
    why_endless = "The next denominator has no upper limit, or the depth has none."
    hardness_known = one_right_answer = fixed_length = False

    a: int
    b: int

    def __str__(self) -> str:
        return lines((self.a, self.b))

    @classmethod
    def solve(cls, words: Words) -> str:
        a, b = words.integer("a", 1, 1_000_000), words.integer("b", 2, 1_000_000)
        if a >= b:
            words.fail(f"a must be less than b, but they are {a} and {b}.")
        words.end()
        return " ".join(map(str, egyptian.best(a, b)))

    @classmethod
    def kinds(cls) -> list[Kind]:
        return [
            Kind("b up to 12", cls.proper, b=(3, 12), times=100, seconds=1),
            Kind("b up to 40", cls.proper, b=(13, 40), times=400, seconds=2),
            Kind("b up to 200", cls.proper, b=(41, 200), times=400, seconds=2, costly=True),
            Kind("b up to 999", cls.proper, b=(201, 999), times=300, seconds=2, costly=True),
            Kind("a last term in the millions", cls.long_tail, times=5, seconds=2, costly=True),
        ]

    @classmethod
    def proper(cls, rng: Random, b: Span) -> Self:
        denominator = rng.randint(*b)
        return cls(rng.randint(2, denominator - 1), denominator)

    @classmethod
    def long_tail(cls, rng: Random) -> Self:
        """Three terms, the last of them over five million. Chance seldom finds such a fraction."""
        return cls(*rng.choice([(12, 937), (18, 937), (19, 919), (24, 937), (29, 991)]))

    def accepts(self, output: str) -> bool:
        """Any ascending sum is right if it is as short as ours and ends with the same term."""
        words, ours = output.split(), self.answer.split()
        if len(words) != len(ours) or not all(w.isdecimal() and len(w) < 20 for w in words):
            return False
        terms = list(map(int, words))
        return terms == sorted(set(terms)) and words[-1] == ours[-1] and self._is_sum_of(terms)

    def _is_sum_of(self, terms: list[int]) -> bool:
        return 0 not in terms and sum(Fraction(1, n) for n in terms) == Fraction(self.a, self.b)

    def legal(self) -> bool:
        return int(self.answer.split()[-1]) <= 10**7

    def smaller(self) -> Iterator[Self]:
        return (replace(self, a=a, b=b) for b in range(3, min(self.b, 30)) for a in range(2, b))

    def solution(self) -> str:
        terms = " + ".join(f"1/{term}" for term in self.answer.split())
        others = "Any sum as short, with the same last term, is right too."
        return f"{self.a}/{self.b} = {terms}\n{others}"

    def clues(self, got: str) -> Clues:
        terms, ours = list(map(int, numerals(got))), self.answer.split()
        if 0 in terms or not self._is_sum_of(terms[:20]):  # a longer sum could be slow to add
            yield True, "The sum is not a/b: overflow, floating point, or stale terms."
        elif terms != sorted(set(terms)):
            yield True, "The denominators must be different, and in ascending order."
        elif len(terms) > len(ours):
            yield len(ours) == 1, "One term may be enough, once a/b is reduced."
            yield True, "The search is greedy, or its range of denominators is too narrow."
        else:
            yield True, "It keeps the first sum found, or does not compare last terms."
