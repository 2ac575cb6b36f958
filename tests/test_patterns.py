"""Linear conflict and pattern databases, against brute force and published lengths."""

import random
import subprocess
import sys
from itertools import combinations, permutations

import networkx as nx
import numpy as np
import pytest

from heuristics import astar, audit, ida_star
from heuristics.domains import tiles
from heuristics.domains.tiles import patterns
from heuristics.support.progress import Progress

EIGHT = tiles.SlidingPuzzle("867254301")
LARGE = [(2, 5), (3, 4), (4, 3), (6, 2), (2, 7), (3, 5), (5, 3), (2, 8), (8, 2), (4, 4)]


def solved(shape, blank):
    """A puzzle at its goal, which has the tiles in a seeded order and the blank on this cell."""
    cells = shape[0] * shape[1]
    goal = random.Random(blank).sample(range(1, cells), cells - 1)
    goal.insert(blank, 0)
    return tiles.SlidingPuzzle(goal, goal, shape)


def random_groups(puzzle, size):
    order = random.Random(size).sample(range(1, len(puzzle.goal)), len(puzzle.goal) - 1)
    return [order[i : i + size] for i in range(0, len(order), size)]


def wander(puzzle, steps):
    rng, walk = random.Random(0), [puzzle.goal]
    for _ in range(steps):
        onward = [child for child, _ in puzzle.successors(walk[-1]) if child not in walk[-2:]]
        walk.append(rng.choice(onward))
    return walk


def brute_force_table(puzzle, group):
    """A group's distances by networkx, with the blank's own cell and no regions or orders."""

    def pattern(board):
        return tuple(tile if tile in group or not tile else -1 for tile in board)

    graph, queue = nx.Graph(), [pattern(puzzle.goal)]
    for state in queue:
        for child, _ in puzzle.successors(state):
            if child not in graph:
                queue.append(child)
            graph.add_edge(state, child, weight=int(child[state.index(0)] > 0))
    table = nx.single_source_dijkstra_path_length(graph, queue[0])
    return lambda board: table[pattern(board)]


@pytest.mark.parametrize("shape", [(2, 2), (2, 3), (3, 2)])
def test_small_boards_with_the_blank_at_home_anywhere(shape):
    for blank in range(shape[0] * shape[1]):
        puzzle = solved(shape, blank)
        exact, truth = tiles.pattern_database(puzzle), tiles.true_distances(puzzle)
        assert {board: exact(board) for board in truth} == truth
        assert audit(puzzle, tiles.linear_conflict(puzzle)).consistent
        for size in (1, 2, 3, 4):
            h = tiles.pattern_database(puzzle, random_groups(puzzle, size))
            assert audit(puzzle, h).consistent


@pytest.mark.parametrize(("shape", "blank"), [((3, 3), 8), ((3, 3), 4), ((2, 4), 6)])
@pytest.mark.slow
def test_every_board_of_a_larger_space(shape, blank):
    puzzle = solved(shape, blank)
    report = audit(puzzle, tiles.pattern_database(puzzle, random_groups(puzzle, 4)))
    assert report.consistent
    exact = tiles.pattern_database(puzzle)
    assert all(exact(board) == distance for board, distance in report.distance.items())
    assert audit(puzzle, tiles.linear_conflict(puzzle)).consistent


@pytest.mark.parametrize(
    ("shape", "blank", "size"), [((3, 3), 5, 4), ((2, 5), 7, 3), ((4, 3), 9, 2), ((4, 4), 11, 2)]
)
def test_the_sum_is_that_of_tables_built_by_brute_force(shape, blank, size):
    puzzle = solved(shape, blank)
    groups = random_groups(puzzle, size)
    h = tiles.pattern_database(puzzle, groups, reflect=False)
    tables = [brute_force_table(puzzle, group) for group in groups]
    for board in wander(puzzle, 2000):
        assert h(board) == sum(table(board) for table in tables)


def test_reflection_is_the_larger_of_a_board_and_its_mirror_image():
    def mirror(board):
        return tuple(tile % 4 * 4 + tile // 4 for col in range(4) for tile in board[col::4])

    puzzle = tiles.SlidingPuzzle(range(16), range(16))
    groups = random_groups(puzzle, 3)
    plain = tiles.pattern_database(puzzle, groups, reflect=False)
    both = tiles.pattern_database(puzzle, groups)
    boards = wander(puzzle, 500)
    assert all(both(board) == max(plain(board), plain(mirror(board))) for board in boards)
    assert any(both(board) > plain(board) for board in boards)


@pytest.mark.parametrize("shape", LARGE)
def test_large_boards_with_the_blank_at_home_anywhere(shape):
    cells = shape[0] * shape[1]
    for blank in range(cells):
        puzzle = solved(shape, blank)
        groups = tiles.default_partition(puzzle)
        assert sorted(sum(groups, ())) == list(range(1, cells))
        assert cells == 10 or max(map(len, groups)) == 7
        walk, manhattan = wander(puzzle, 150), tiles.manhattan(puzzle)
        small = tiles.pattern_database(puzzle, random_groups(puzzle, 2))
        for h in (small, tiles.linear_conflict(puzzle)):
            values = [h(board) for board in walk]
            assert values[0] == 0
            assert set(np.diff(values)) == {-1, 1}
            assert all(h(board) >= manhattan(board) for board in walk)


@pytest.mark.parametrize(("shape", "blank"), [((3, 4), 11), ((6, 2), 5)])
def test_default_tables_give_cheapest_paths(shape, blank):
    goal = solved(shape, blank)
    for start in wander(goal, 40)[20::5]:
        puzzle = tiles.SlidingPuzzle(start, goal.goal, shape)
        cost = astar(puzzle, tiles.manhattan(puzzle)).cost
        assert ida_star(puzzle, tiles.pattern_database(puzzle)).cost == cost


@pytest.mark.slow
def test_korfs_boards_under_either_usual_goal_share_the_default_tables(data, monkeypatch):
    rows = np.loadtxt(data / "korf100.tsv", dtype=np.int64, skiprows=1).tolist()
    h = tiles.pattern_database(tiles.SlidingPuzzle(range(16), range(16)))
    monkeypatch.setattr(patterns, "_build", None)
    for number, *board, length, _, nodes in rows:
        turned = tiles.SlidingPuzzle([-tile % 16 for tile in reversed(board)])
        assert tiles.pattern_database(turned)(turned.start) == h(tuple(board)) <= length
        if nodes < 5_000_000:
            assert ida_star(turned, tiles.pattern_database(turned)).cost == length, number


def test_the_tiles_that_must_leave_a_line_by_brute_force():
    goal_line = (3, 0, 1, 4, 2)
    for line in permutations(range(7), 5):
        homes = [goal_line.index(tile) for tile in line if 1 <= tile <= 4]
        choices = [kept for size in range(5) for kept in combinations(homes, size)]
        staying = max(len(kept) for kept in choices if list(kept) == sorted(kept))
        assert tiles.must_leave(goal_line, line) == len(homes) - staying


@pytest.mark.parametrize(
    "typed",
    [
        "1247/3568",
        "\ufeff1 2 4 7\r\n3 5 6 8\r\n\r\n",
        "(1, 2, 4, 7), (3, 5, 6, 8)",
        "[[1,2,4,7],[3,5,6,8]]",
        "１２４７｜３５６８",
        ["7421", "3 5 6 8"],
        [{3, 5, 6, 8}, (), (7, 4, 2, 1)],
        np.array([[1, 2, 4, 7], [3, 5, 6, 8]]),
    ],
)
def test_partitions_as_people_type_them(typed):
    clean = tiles.pattern_database(EIGHT, [[1, 2, 4, 7], [3, 5, 6, 8]])
    h = tiles.pattern_database(EIGHT, typed)
    assert all(h(board) == clean(board) for board in wander(EIGHT, 200))


@pytest.mark.parametrize(
    ("partition", "message"),
    [
        ("1234/45678", "tile 4 more than once"),
        ("1234/567", "leaves out 8"),
        ("01234/5678", "blank"),
        ("1234/56789", "tiles are 1 to 8"),
        ([[1, 2, 3, 4], [5, 6, 7, -8]], "tiles are 1 to 8"),
        ([[1, 2, 3, 4], [5, 6, 7, 8.5]], "8.5"),
        ("1234/567a", "'a'"),
        ((4, 4), "list of groups"),
        (4, "list of groups"),
        ("", "leaves out 1, 2"),
    ],
)
def test_bad_partitions_are_explained(partition, message):
    with pytest.raises(ValueError, match=message):
        tiles.pattern_database(EIGHT, partition)


def test_tables_that_are_too_large_are_refused_before_any_is_built(monkeypatch):
    monkeypatch.setattr(patterns, "_build", None)
    with pytest.raises(ValueError, match="6 x 6 board would be too large"):
        tiles.pattern_database(solved((6, 6), 0))
    with pytest.raises(ValueError, match="a group may have 7"):
        tiles.pattern_database(solved((4, 4), 0), [range(1, 8), range(8, 16)])


@pytest.mark.parametrize("factory", [tiles.linear_conflict, tiles.pattern_database])
def test_a_factory_passed_as_the_heuristic_is_explained(factory):
    with pytest.raises(ValueError, match="takes a SlidingPuzzle"):
        astar(EIGHT, factory)


def test_an_interrupted_build_leaves_nothing_behind(monkeypatch):
    def interrupt(self, done):
        if done > 20:
            raise KeyboardInterrupt

    monkeypatch.setattr(patterns, "_cache", {})
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Progress, "update", interrupt)
        tiles.pattern_database(EIGHT)
    assert not patterns._cache
    assert tiles.pattern_database(EIGHT)(EIGHT.start) == 31


def test_the_cache_is_bounded_and_a_heuristic_outlives_it(monkeypatch):
    monkeypatch.setattr(patterns, "_cache", {})
    monkeypatch.setattr(patterns, "CACHE_BYTES", 500_000)
    first = tiles.pattern_database(EIGHT, "1234/5678")
    before = first(EIGHT.start)
    for group in list(combinations(range(1, 9), 4))[:10]:
        tiles.pattern_database(EIGHT, [group, set(range(1, 9)) - set(group)])
        assert 0 < sum(tables.size for tables in patterns._cache.values()) <= 500_000
    assert first(EIGHT.start) == before


def test_numpy_is_not_loaded_until_a_table_is_built():
    code = "import sys, heuristics.domains.tiles; sys.exit('numpy' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
