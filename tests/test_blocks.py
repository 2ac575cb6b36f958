import random
from collections import Counter
from functools import cache
from itertools import combinations, permutations

import numpy as np
import pytest

from heuristics import astar, audit, distances, ida_star
from heuristics.domains import blocks
from heuristics.views.boards import draw_cycles, draw_states

FACTORIES = [blocks.breakpoints, blocks.cycles]


@cache
def true_distances(n):
    """Breadth-first search with the rule as it is stated: cut a block, paste it anywhere."""
    queue = [tuple(range(1, n + 1))]
    depth = {queue[0]: 0}
    for book in queue:
        for i, j in combinations(range(n + 1), 2):
            rest = book[:i] + book[j:]
            for place in range(i):  # pasting to the right is another block pasted to the left
                child = rest[:place] + book[i:j] + rest[place:]
                if child not in depth:
                    depth[child] = depth[book] + 1
                    queue.append(child)
    return depth


@pytest.mark.parametrize("n", range(1, 8))
def test_fewest_moves_on_every_book(n):
    assert {book: blocks.fewest_moves(book) for book in true_distances(n)} == true_distances(n)


@pytest.mark.slow
def test_the_published_table(data):
    lines = (data / "tables/transposition_distance.tsv").read_text().splitlines()[1:]
    rows = [tuple(map(int, line.split())) for line in lines]
    for size in range(1, 9):
        ours = Counter(map(blocks.fewest_moves, permutations(range(1, size + 1))))
        assert ours == {distance: count for n, distance, count in rows if n == size}


@pytest.mark.parametrize("search", [astar, ida_star])
@pytest.mark.parametrize("factory", FACTORIES)
def test_the_default_rules_are_optimal(search, factory):
    for book, depth in true_distances(6).items():
        problem = blocks.BlockSort(book)
        assert search(problem, factory(problem)).cost == depth


@pytest.mark.parametrize("factory", FACTORIES)
def test_consistent_on_every_book_of_seven(factory):
    problem = blocks.BlockSort("2 1 3 4 5 6 7")
    report = audit(problem, factory(problem))
    assert (report.admissible, report.consistent, report.states) == (True, True, 5040)


def test_gaining_moves_are_exactly_those_that_lower_the_bound():
    rng = random.Random(0)
    for book in [*true_distances(6), *(tuple(rng.sample(range(1, 13), 12)) for _ in range(40))]:
        problem = blocks.BlockSort(book, keep_runs=False)
        h = blocks.cycles(problem)
        lowering = [move for move in problem.moves(book) if h(blocks.paste(book, move)) < h(book)]
        assert sorted(blocks.gaining_moves(book)) == lowering


def test_keeping_runs_changes_no_distance_but_ascending_only_does():
    problem = blocks.BlockSort("6 5 4 3 2 1")
    assert distances(problem.goal, problem.predecessors) == true_distances(6)
    problem = blocks.BlockSort("5 4 3 2 1", ascending_only=True)
    assert astar(problem, blocks.cycles(problem)).cost == 4 > true_distances(5)[problem.start]


@pytest.mark.parametrize("keep_runs", [False, True])
@pytest.mark.parametrize("ascending_only", [False, True])
def test_predecessors_mirror_successors(keep_runs, ascending_only):
    problem = blocks.BlockSort("12345", keep_runs=keep_runs, ascending_only=ascending_only)
    books = true_distances(5)
    forwards = {(book, child) for book in books for child, _ in problem.successors(book)}
    assert forwards == {
        (before, book) for book in books for before, _ in problem.predecessors(book)
    }


def test_books_of_fifteen_within_four_moves_take_little_work():
    rng = random.Random(0)
    for _ in range(30):
        book = tuple(range(1, 16))
        for _ in range(4):
            book = blocks.paste(book, sorted(rng.sample(range(16), 3)))
        problem = blocks.BlockSort(book)
        result = ida_star(problem, blocks.breakpoints(problem), max_expansions=5000)
        assert result.cost == blocks.fewest_moves(book, max_work=500_000) <= 4


@pytest.mark.parametrize(
    "typed",
    [
        "2413",
        "2, 4, 1, 3",
        "\ufeff2 4\r\n1 3\n",
        "２，４，１，３",
        "[2,4,1,3]",
        np.array([2, 4, 1, 3]),
    ],
)
def test_books_as_people_type_them(typed):
    assert blocks.BlockSort(typed).start == (2, 4, 1, 3)


@pytest.mark.parametrize(
    ("book", "message"),
    [
        ([1, 1, 3], "lacks paragraph 2"),
        ([0, 1, 2], "each of 1 to 3"),
        ("1 two", "holds 'two'"),
        ([1.5, 2], "holds 1.5"),
        ("", "no paragraphs"),
        (None, "as a list"),
        (range(1, 10**12), "more than 50"),
    ],
)
def test_mistakes_are_named(book, message):
    with pytest.raises(ValueError, match=message):
        blocks.BlockSort(book)


def test_a_hard_book_is_given_up():
    with pytest.raises(ValueError, match="max_work=3 "):
        blocks.fewest_moves("9 8 7 6 5 4 3 2 1", max_work=3)


def test_the_picture_is_a_bar_for_each_paragraph():
    problem = blocks.BlockSort("2413")
    bars = draw_states(problem, [problem.start], marks=[{4}]).patches
    assert [bar.get_height() for bar in bars] == [2, 4, 1, 3]


def test_the_cycle_graph_is_drawn_with_an_arrow_from_each_node():
    ax = draw_cycles([(3, 2, 1, 4, 5)])
    assert (len(ax.patches), ax.get_title()) == (6, "odd cycles: 2")
