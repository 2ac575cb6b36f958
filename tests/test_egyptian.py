import random
from fractions import Fraction
from itertools import count

import pytest

from heuristics.domains import egyptian


def all_sums(rest, terms, smallest, forbidden):
    if terms == 1:
        if rest.numerator == 1 and smallest <= rest.denominator not in forbidden:
            yield [rest.denominator]
        return
    for d in range(max(smallest, int(1 / rest) + 1), int(terms / rest) + 1):
        if d not in forbidden:
            for others in all_sums(rest - Fraction(1, d), terms - 1, d + 1, forbidden):
                yield [d, *others]


def brute_force(a, b, forbidden=()):
    for terms in count(1):
        if sums := list(all_sums(Fraction(a, b), terms, 1, forbidden)):
            return min(sums, key=lambda denominators: denominators[::-1])


def test_every_small_fraction():
    for b in range(1, 23):
        for a in range(1, b + b // 2 + 1):  # unreduced ones, and those from 1 to 3/2, too
            assert egyptian.best(a, b) == brute_force(a, b), (a, b)


def test_forbidden_denominators():
    rng = random.Random(0)
    for _ in range(80):
        b = rng.randint(4, 40)
        a = rng.randint(1, b // 3)
        forbidden = {rng.choice(egyptian.best(a, b)), rng.randint(3, 30)}
        assert egyptian.best(a, b, forbidden) == brute_force(a, b, forbidden), (a, b, forbidden)


@pytest.mark.slow
def test_both_ways_to_find_the_last_two_terms_agree(monkeypatch):
    rng = random.Random(1)
    fractions = [(rng.randrange(1, b), b) for b in rng.choices(range(100, 1000), k=100)]
    answers = [egyptian.best(a, b) for a, b in fractions]
    for (a, b), answer in zip(fractions, answers, strict=True):
        assert sum(Fraction(1, d) for d in answer) == Fraction(a, b)
        assert answer == sorted(set(answer))
    monkeypatch.setattr(egyptian, "SHORT_SCAN", -(10**30))  # divisors only
    assert [egyptian.best(a, b) for a, b in fractions] == answers


def test_the_judges_data(data):
    cases = sorted((data / "judges/P1763").glob("*.in"))
    assert cases
    for case in cases:
        a, b = map(int, case.read_text().split())
        theirs = [int(word) for word in case.with_suffix(".out").read_text().split()]
        ours = egyptian.best(a, b, max_work=3_000_000)
        assert sum(Fraction(1, d) for d in ours) == Fraction(a, b)
        assert (len(ours), ours[-1]) == (len(theirs), theirs[-1])
        assert ours[::-1] <= theirs[::-1]


def test_ties_large_denominators_and_edges():
    assert egyptian.best(8, 19) == [4, 6, 228]
    assert egyptian.best(30, 997) == [34, 1474, 12491413]
    assert egyptian.best(1, 7, iter([7])) == [8, 56]
    assert egyptian.best(1, 10**25) == [10**25]
    assert egyptian.best(19 * 10**50, 45 * 10**50) == [5, 6, 18]
    assert egyptian.best(2, 1) == [1, 2, 3, 6]
    assert egyptian.best(1, 1, [1]) == [2, 3, 6]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((0, 5), "numerator"),
        ((1, 0), "denominator"),
        ((0.5, 2), "whole number"),
        ((2, 3, 6), "list of denominators"),
        ((2, 3, [-1]), "forbidden denominator"),
        ((1000, 1), "below 4"),
        ((3, 10**5000), "digits"),
    ],
    ids=range(7),
)
def test_mistakes_are_named(arguments, message):
    with pytest.raises(ValueError, match=message):
        egyptian.best(*arguments)


@pytest.mark.parametrize(("a", "b"), [(732, 733), (3, 2**89 - 1), (39, 10)])
def test_hard_fractions_are_given_up(a, b):
    with pytest.raises(ValueError, match="max_work=100_000"):
        egyptian.best(a, b, max_work=100_000)
