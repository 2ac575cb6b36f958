"""Egyptian fractions: write a/b as a sum of different fractions with numerator 1."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import count
from math import gcd, isqrt

from heuristics.domains.arguments import whole_number, without_arrays
from heuristics.problem import Problem
from heuristics.search.best_first import distances
from heuristics.search.deepening import ida_star
from heuristics.support.messages import brief

# What is left to write, as a numerator and a denominator in lowest terms, and the terms so far.
Partial = tuple[int, int, tuple[int, ...]]

MAX_WORK = 20_000_000  # steps of arithmetic: a few seconds
MAX_DIGITS = 30
MAX_DIVISORS = 2_000_000  # a longer list would use too much memory
SHORT_SCAN = 400  # trying this many sums is quicker than listing divisors


def best(a: int, b: int, forbidden: Iterable[int] = (), *, max_work: int = MAX_WORK) -> list[int]:
    """The denominators, ascending, of the best way to write a/b with none that is `forbidden`.

    Best is the fewest terms, then the smallest largest denominator, then the smallest second
    largest, and so on. 1/1 may be a term. It gives up, with a ValueError, after `max_work` steps.

    >>> best(19, 45), best(19, 45, forbidden=[5]), best(3, 2)
    ([5, 6, 18], [3, 18, 30], [1, 2])
    """
    sums = Sums(a, b, forbidden, max_work)
    # Try 1, 2, 3, ... terms, until there is some sum of that length.
    for terms in count(1):
        result = ida_star(sums.problem(terms), partial(terms_left, terms))
        if result.status == "solved":
            break
    # Then raise a cap on the largest denominator, until some sum fits under it.
    cap, enough = 1, result.path[-1][2][-1]  # the largest denominator of the sum just found
    while True:
        cap = min(4 * cap, enough)
        problem = sums.problem(terms, cap)
        states = distances(problem.start, problem.successors)
        if found := [state[2] for state in states if problem.is_goal(state)]:
            return list(min(found, key=lambda denominators: denominators[::-1]))


class Sums:
    """The ways to write a/b, as one finite search problem for each number of terms.

    >>> list(Sums(2, 3).problem(2).successors((2, 3, ())))
    [((0, 1, (2, 6)), 2)]
    """

    def __init__(
        self, a: int, b: int, forbidden: Iterable[int] = (), max_work: int = MAX_WORK
    ) -> None:
        a, b = whole_number("The numerator", a, 1), whole_number("The denominator", b, 1)
        forbidden = without_arrays(forbidden)
        if not isinstance(forbidden, Iterable) or isinstance(forbidden, str | bytes):
            raise ValueError(f"forbidden must be a list of denominators, not {brief(forbidden)}.")
        self.forbidden = {whole_number("A forbidden denominator", d, 1) for d in forbidden}
        self.start: Partial = (a // gcd(a, b), b // gcd(a, b), ())
        if max(self.start[:2]) >= 10**MAX_DIGITS:
            raise ValueError(f"In lowest terms, a and b may have at most {MAX_DIGITS} digits.")
        if a >= 4 * b:
            raise ValueError("a/b must be below 4: to reach 4 takes more than thirty terms.")
        self.max_work, self.work = whole_number("max_work", max_work, 1), 0
        self._primes: dict[int, list[int]] = {}

    def problem(self, terms: int, cap: int | None = None) -> Problem:
        """Find a sum of exactly `terms` terms, with no denominator above `cap`."""
        return Problem(self.start, lambda s: s[0] == 0, lambda s: self.extend(s, terms, cap))

    def extend(self, state: Partial, terms: int, cap: int | None) -> Iterator[tuple[Partial, int]]:
        """The successors: one for each possible next term. The last two terms are calculated."""
        a, b, chosen = state
        left = terms_left(terms, state)
        if left == 1 and a == 1 and b not in self.forbidden and b <= (cap or b):
            yield (0, 1, (b,)), 1
        elif left == 2 and (pair := self.last_two(state, cap)):
            yield (0, 1, chosen + pair), 2
        elif left >= 3:
            for d in next_terms(state, left, cap):
                self._spend(8)
                if d in self.forbidden:
                    continue
                common = gcd(a * d - b, b * d)
                child = (a * d - b) // common, b * d // common, (*chosen, d)
                if left > 3:
                    self._spend(100)  # the search may store it
                    yield child, 1
                elif pair := self.last_two(child, cap):  # nearly all are dead ends
                    yield (0, 1, (*chosen, d, *pair)), 3

    def last_two(self, state: Partial, cap: int | None) -> tuple[int, int] | None:
        """The allowed x < y with 1/x + 1/y = a/b and the smallest y, if there are any."""
        a, b, chosen = state
        # As a/b is in lowest terms, x + y = ak and xy = bk for a whole k, which grows with y.
        first = 4 * b // (a * a) + 1
        if cap and a * cap <= 2 * b:
            return None
        if cap and (last := cap * cap // (a * cap - b)) < first + SHORT_SCAN:
            pairs = self._pairs_by_sum(a, b, range(first, last + 1))
        else:
            pairs = self._pairs_by_divisor(state)
        for x, y in pairs:
            if (chosen and x <= chosen[-1]) or (cap and y > cap):
                continue
            if x not in self.forbidden and y not in self.forbidden:
                return x, y
        return None

    def _pairs_by_sum(self, a: int, b: int, multiples: range) -> Iterable[tuple[int, int]]:
        """The pairs with x + y = ak and xy = bk for one of these k, smallest y first."""
        self._spend(len(multiples))
        for k in multiples:
            square = a * k * a * k - 4 * b * k  # this is (y - x) squared
            if (gap := isqrt(square)) * gap == square:
                yield (a * k - gap) // 2, (a * k + gap) // 2

    def _pairs_by_divisor(self, state: Partial) -> Iterable[tuple[int, int]]:
        """Every pair, smallest y first: 1/x + 1/y = a/b says that (ax - b)(ay - b) = b * b."""
        a, b, chosen = state
        # b may be huge, but its primes all come from the first denominator and the terms so far.
        divisors = [1]
        for p in {p for n in (self.start[1], *chosen) for p in self._prime_factors(n)}:
            powers = [1]
            while b * b % (powers[-1] * p) == 0:
                powers.append(powers[-1] * p)
            if len(powers) > 1:
                size = len(divisors) * len(powers)
                self._spend(size // 2 if size <= MAX_DIVISORS else self.max_work)
                divisors = [e for power in powers for d in divisors if (e := d * power) < b]
        small = sorted([d for d in divisors if (d + b) % a == 0 and d < b], reverse=True)
        return [((d + b) // a, (b * b // d + b) // a) for d in small]

    def _prime_factors(self, number: int) -> list[int]:
        """The primes that divide a number."""
        if number not in self._primes:
            primes, rest, p = [], number, 2
            while p * p <= rest:
                if rest % p == 0:
                    primes.append(p)
                    while rest % p == 0:
                        rest //= p
                p += 1
                if p % 64 == 0:
                    self._spend(32)
            self._primes[number] = primes + [rest] * (rest > 1)
        return self._primes[number]

    def _spend(self, steps: int) -> None:
        """Count some work, and give up if there has been too much."""
        self.work += steps
        if self.work > self.max_work:
            a, b, _ = self.start
            raise ValueError(
                f"{brief(a)}/{brief(b)} is too hard: its best sum was not settled in "
                f"max_work={self.max_work:_} steps."
            )


def terms_left(terms: int, state: Partial) -> int:
    """How many of `terms` are still to come. As a heuristic, it lets IDA* finish in one pass.

    >>> terms_left(3, (2, 9, (5,)))
    2
    """
    return terms - len(state[2])


def next_terms(state: Partial, left: int, cap: int | None = None) -> range:
    """The denominators that could come next when `left` terms, two or more, are still to come.

    >>> next_terms((19, 45, ()), 3), next_terms((19, 45, ()), 3, cap=18)
    (range(3, 8), range(4, 8))
    """
    a, b, chosen = state
    # 1/d must be less than a/b, but `left` terms of size 1/d must add up to at least a/b.
    low, high = max(b // a, chosen[-1] if chosen else 0) + 1, left * b // a
    if cap is None:
        return range(low, high + 1)
    spare = a * cap - (left - 1) * b  # each later term takes at least 1/cap
    # -(-x // y) is x / y, rounded up.
    return range(max(low, -(-b * cap // spare)), min(high, cap) + 1) if spare > 0 else range(0)
