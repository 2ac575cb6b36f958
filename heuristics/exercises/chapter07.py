"""Checks for 7. Iterative deepening."""

import re
from collections.abc import Callable, Iterable
from fractions import Fraction
from math import ceil, gcd
from typing import Any

from heuristics.domains import egyptian
from heuristics.exercises.answers import whole_numbers
from heuristics.exercises.checking import Wrong
from heuristics.support.messages import brief

# Here y is so large that rounding makes a float accept a wrong pair, or miss a right one.
LARGE = [(1, 1815), (7, 3600), (1, 10_007), (1, 27_720)]


def exercise_1(answer: Any) -> str:
    if isinstance(answer, str):  # a term, "1/4", may stand for its denominator
        answer = re.sub(r"\b1 */", "", answer)
    given, rest = set(whole_numbers(answer)), Fraction(4, 13)
    for d in sorted(given):
        if d < 1 or Fraction(1, d) >= rest:
            raise Wrong(f"1/{d} is not a term below 4/13, so it leaves nothing for the other two.")
        if Fraction(3, d) < rest:
            raise Wrong(f"Even three terms as large as 1/{d} fall short of 4/13.")
    if given != set(egyptian.next_terms((4, 13, ()), 3)):
        raise Wrong("All of yours are allowed, but so are others. List every one.")
    return "Of infinitely many first terms, only these few need to be tried."


def exercise_2(answer: Any) -> str:
    given = [answer.numerator, answer.denominator] if isinstance(answer, Fraction) else answer
    numbers = whole_numbers(given)
    if len(numbers) != 2 or not 0 < numbers[0] < numbers[1] < 1000:
        raise Wrong('Give a fraction as "a/b" or (a, b), with 0 < a < b < 1000.')
    a, b = numbers
    if not _greedy_is_longer(a, b):
        raise Wrong(
            f"For {a}/{b}, greedy uses {len(egyptian.best(a, b))} terms, which is the fewest."
        )
    if any(_greedy_is_longer(top, bottom) for bottom in range(2, b) for top in range(1, bottom)):
        raise Wrong(f"Greedy does waste a term on {a}/{b}, but also with a smaller denominator.")
    return f"The best sum has the denominators {egyptian.best(a, b)}."


def exercise_3(pairs: Callable[[int, int], Any]) -> str:
    fractions = [(a, b) for b in range(2, 41) for a in range(1, b) if gcd(a, b) == 1]
    for a, b in fractions + LARGE:
        rests = {x: Fraction(a, b) - Fraction(1, x) for x in range(b // a + 1, 2 * b // a + 1)}
        truth = {(x, 1 / rest) for x, rest in rests.items() if rest.numerator == 1 and x < 1 / rest}
        if not isinstance(found := pairs(a, b), Iterable):
            raise Wrong(f"Your function returned {brief(found)}. Return a list, even an empty one.")
        given = [tuple(whole_numbers(pair)) for pair in found]
        advice = " Did a float round? Use // and % in place of /." if (a, b) in LARGE else ""
        if extra := set(given) - truth:
            fault = f"you gave {min(extra)}, which is not x < y with that sum"
            raise Wrong(f"For {a}/{b} {fault}.{advice}")
        if missing := truth.difference(given):
            x, y = min(missing)
            raise Wrong(f"For {a}/{b} you missed 1/{x} + 1/{y}.{advice}")
        if len(given) > len(truth):
            raise Wrong(f"For {a}/{b} you gave a pair twice.")
    return "Right for every fraction with a denominator up to 40, and for some large ones."


def _greedy_is_longer(a: int, b: int) -> bool:
    rest = Fraction(a, b)
    for _ in egyptian.best(a, b):
        rest -= Fraction(1, ceil(1 / rest))
    return rest > 0
