"""The inputs that `stress` makes: legal for the real judge, and answered as brute force does."""

import re
from fractions import Fraction
from functools import cache
from itertools import combinations, count, islice, pairwise
from random import Random

import networkx as nx
import pytest
from test_judge import blank_moves, depths, walk_costs

from heuristics.exercises import check
from heuristics.judge import PROBLEMS
from heuristics.judge.problems import Books, EgyptianFraction

pytestmark = pytest.mark.slow

KINDS = {name: problem.kinds() for name, problem in PROBLEMS.items()}
SLIDES = blank_moves("0", 3, lambda down, across: down + across == 1)
JUMPS = blank_moves("*", 5, lambda down, across: down * across == 2)
KNIGHTS = "111110111100*110000100000"


def pastes(book):
    cuts = combinations(range(len(book) + 1), 3)
    return (book[:i] + book[j:k] + book[i:j] + book[k:] for i, j, k in cuts)


table = cache(depths)


def meet(start, goal, moves, near, far):
    """The fewest moves, if at most near + far, by breadth-first search from both ends."""
    ends = table(goal, moves, far)
    return min(
        (d + ends[s] for s, d in depths(start, moves, near).items() if s in ends), default=-1
    )


def numbers(lines):
    return [tuple(map(int, line.split(" "))) for line in lines]


# Each reader asserts the statement's promises, and returns a function that finds the answer.
def eight(lines):
    [board] = lines
    tiles = board.replace("0", "")
    assert sorted(board) == list("012345678")
    assert sum(a > b for a, b in combinations(tiles, 2)) % 2 == 1  # as in the goal
    return lambda: meet(board, "123804765", SLIDES, 12, 18)


def knights(lines):
    boards = ["".join(lines[i : i + 5]) for i in range(1, len(lines), 5)]
    assert 1 <= int(lines[0]) == len(boards) <= 10 and {len(row) for row in lines[1:]} == {5}
    assert all(sorted(board) == sorted(KNIGHTS) for board in boards)
    return lambda: "\n".join(str(meet(board, KNIGHTS, JUMPS, 6, 9)) for board in boards)


def maze(lines):
    n, rows, [(a, b, c, d)] = int(lines[0]), lines[1:-1], numbers(lines[-1:])
    assert len(rows) == n <= 1000 and all(re.fullmatch(f"[01]{{{n}}}", row) for row in rows)
    assert min(a, b, c, d) >= 1 and (a, b) != (c, d)
    assert rows[a - 1][b - 1] == rows[c - 1][d - 1] == "0"

    def steps():
        G = nx.grid_2d_graph(range(1, n + 1), range(1, n + 1))
        G.remove_nodes_from([(r, c) for r, c in G if rows[r - 1][c - 1] == "1"])
        return nx.shortest_path_length(G, (a, b), (c, d))

    return steps


def kth_walk(lines):
    (n, m), *arcs, (s, t, k) = numbers(lines)
    assert n <= 1000 and len(arcs) == m <= 100_000 and 1 <= k <= 1000
    assert all(1 <= u <= n and 1 <= v <= n and 1 <= w <= 100 for u, v, w in [*arcs, (s, t, 1)])

    def cost():  # the k cheapest walks to every node, improved until nothing changes
        best, before = {u: [0] * (u == s) for u in range(1, n + 1)}, None
        while best != before:
            before, best = best, {u: [0] * (u == s) for u in best}
            for u, v, w in arcs:
                best[v] = sorted(best[v] + [g + w for g in before[u]])[: k + 1]
        return ([g for g in best[t] if g] + [-1] * k)[k - 1]

    return cost


def kth_path(lines):
    (n, m, k, a, b), *arcs = numbers(lines)
    assert 2 <= n <= 50 and 1 <= k <= 200 and a != b and {a, b} <= set(range(1, n + 1))
    assert 1 <= m == len(arcs) == len({(u, v) for u, v, _ in arcs if u != v})
    assert all(1 <= u <= n and 1 <= v <= n and 1 <= w <= 10_000 for u, v, w in arcs)

    def path():
        G = nx.DiGraph([(u, v, {"w": w}) for u, v, w in arcs])
        G.add_nodes_from([a, b])
        paths = sorted((nx.path_weight(G, p, "w"), p) for p in nx.all_simple_paths(G, a, b))
        return "-".join(map(str, paths[k - 1][1])) if k <= len(paths) else "No"

    return path


def budget(lines):
    assert all(re.fullmatch(r"\d+ \d+ \d+(\.\d\d?)?", line) for line in lines)
    rows = map(str.split, lines)
    (n, m, total), *arcs = [(int(u), int(v), round(100 * float(w))) for u, v, w in rows]
    assert 2 <= n <= 5000 and 1 <= m == len(arcs) <= 200_000 and total <= 10**9
    assert all(1 <= u <= n and 1 <= v <= n and 100 <= w <= total for u, v, w in arcs)

    def bought():
        left = total
        for number, cost in enumerate(walk_costs([a for a in arcs if a[0] != n], 1, n, total)):
            if (left := left - cost) < 0:
                return number
        return number + 1

    return bought


def books(lines):
    *rows, end = numbers(lines)
    assert end == (0,) and 1 <= len(rows) // 2 <= 20
    for (n,), book in zip(rows[::2], rows[1::2], strict=True):
        assert 2 <= n <= 9 and sorted(book) == list(range(1, n + 1))
    moves = (meet(book, tuple(sorted(book)), pastes, 2, 2) for book in rows[1::2])
    # No book of nine paragraphs needs more than five moves.
    return lambda: "\n".join(f"Case {i}: {5 if d < 0 else d}" for i, d in enumerate(moves, 1))


def fraction(lines):
    [(a, b)] = numbers(lines)
    assert 1 < a < b < 1000

    def sums(rest, terms, above):
        if terms == 1:
            return [[rest.denominator]] if rest.numerator == 1 and 1 / rest > above else []
        firsts = range(max(above, int(1 / rest)) + 1, int(terms / rest) + 1)
        return [[n, *more] for n in firsts for more in sums(rest - Fraction(1, n), terms - 1, n)]

    def best():
        shortest = next(found for terms in count(1) if (found := sums(Fraction(a, b), terms, 0)))
        return " ".join(map(str, min(shortest, key=lambda terms: terms[::-1])))

    return best


# The reader, and how many of the problem's kinds are within reach of brute force.
READERS = {
    "P1379": (eight, 7),
    "P2324": (knights, 7),
    "P1746": (maze, 5),
    "POJ2449": (kth_walk, 5),
    "P4467": (kth_path, 5),
    "P2483": (budget, 2),
    "UVa11212": (books, 6),
    "P1763": (fraction, 2),
}


@pytest.mark.parametrize("name", KINDS)
def test_inputs_are_legal_and_their_answers_right(name):
    read, within_reach = READERS[name]
    for place, kind in enumerate(KINDS[name]):
        for seed in range(min(kind.times, 5)):
            case = kind.case(Random(seed))
            answer = read(str(case).splitlines())
            if place < within_reach:
                assert case.answer == str(answer()), case
                assert case.accepts(case.answer + " \r\n\r\n") and not case.accepts("")


@pytest.mark.parametrize("name", KINDS)
def test_shrinking_keeps_an_input_legal_and_comes_to_an_end(name):
    rng, steps = Random(1), 0
    for kind in KINDS[name][:3]:
        case, seen = kind.case(rng), set()
        while options := [c for c in islice(case.smaller(), 25) if c.legal()]:
            assert case not in seen
            seen.add(case)
            case, steps = rng.choice(options), steps + 1
            READERS[name][0](str(case).splitlines())
    assert steps


def test_any_best_sum_is_accepted_and_no_other():
    case = EgyptianFraction(8, 19)
    assert case.accepts("4 6 228") and case.accepts("3 12 228\n")
    for wrong in ["12 3 228", "4 7 228", "3 12 228 0", "0 6 228", "3 19 57 57", "4 6 x", "4 6 2²"]:
        assert not case.accepts(wrong)


def test_answers_are_compared_line_by_line():
    case = Books(((2, 1), (1, 2)))
    assert case.accepts("Case 1: 1 \r\nCase 2: 0")
    for wrong in ["Case 1: 1 Case 2: 0", "Case 1: 1", "case 1: 1\ncase 2: 0", "Case 1:1\nCase 2:0"]:
        assert not case.accepts(wrong)


def test_the_solutions_can_be_followed():
    def example(name):
        case = KINDS[name][3 if name == "P2324" else 2].case(Random(2))
        return case, case.solution().splitlines()[0].rpartition(": ")[2]

    case, moves = example("P1379")
    board = case.digits
    for tile in moves.split():
        [board] = [after for after in SLIDES(board) if after.index("0") == board.index(tile)]
    assert (board, len(moves.split())) == ("123804765", int(case.answer))

    case, moves = example("P2324")
    board = case.items[0].replace("/", "")
    for row, col in map(eval, moves.split()):
        [board] = [after for after in JUMPS(board) if after.index("*") == 5 * row + col - 6]
    assert (board, str(len(moves.split()))) == (KNIGHTS, case.answer.split()[0])

    case, moves = example("P1746")
    cells = [(row - 1, col - 1) for row, col in map(eval, moves.split())]
    assert (cells[0], cells[-1], len(cells) - 1) == (case.start, case.goal, int(case.answer))
    for (a, b), (c, d) in pairwise(cells):
        assert abs(a - c) + abs(b - d) == 1 and case.rows[c][d] == "0"

    case, moves = example("UVa11212")
    path = numbers(moves.split(" -> "))
    assert (path[0], path[-1]) == (case.items[0], tuple(range(1, 8)))
    assert all(after in pastes(before) for before, after in pairwise(path))
    assert case.answer.startswith(f"Case 1: {len(path) - 1}")


def test_the_fractions_with_a_long_tail_have_one():
    tails = {KINDS["P1763"][-1].case(Random(seed)) for seed in range(30)}
    for case in tails:
        assert case.answer == fraction([f"{case.a} {case.b}"])()
        assert 5_000_000 < int(case.answer.split()[-1]) <= 10**7


@pytest.mark.parametrize(
    ("ordered", "adds_up", "right"),
    [
        (lambda t: sorted(set(t)), lambda t, x: sum(Fraction(1, n) for n in t) == x, True),
        (sorted, lambda t, x: sum(Fraction(1, n) for n in t) == x, False),
        (lambda t: sorted(set(t)), lambda t, x: abs(sum(1 / n for n in t) - x) < 1e-9, False),
    ],
)
def test_the_lessons_checker_must_refuse_repeats_and_add_exactly(ordered, adds_up, right):
    def accepts(a, b, best, terms):
        fits = len(terms) == len(best) and terms[-1] == best[-1] and terms[0] > 0
        return fits and terms == ordered(terms) and adds_up(terms, Fraction(a, b))

    assert bool(check("16.4", accepts)) == right


def test_the_lessons_generator_may_not_ask_the_program():
    def mine(maze):
        return 0

    assert "It calls mine" in str(check("16.2", lambda rng: mine(None), mine))
