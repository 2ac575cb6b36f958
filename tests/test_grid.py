import pickle
import random
from itertools import product
from math import hypot, inf

import networkx as nx
import numpy as np
import pytest

from heuristics import astar, audit, distances
from heuristics.domains import grid


def as_graph(costs, diagonal):
    """The rules of movement, written out again the slow way."""
    G = nx.DiGraph()
    G.add_nodes_from((r, c) for r, c in product(*map(range, np.shape(costs))) if costs[r][c] < inf)
    for (r, c), dr, dc in product(list(G), (-1, 0, 1), (-1, 0, 1)):
        clear = all(cell in G for cell in [(r + dr, c + dc), (r + dr, c), (r, c + dc)])
        if clear and (dr or dc) and (diagonal or not (dr and dc)):
            G.add_edge((r, c), (r + dr, c + dc), weight=hypot(dr, dc) * costs[r + dr][c + dc])
    return G


@pytest.mark.parametrize("diagonal", [False, True])
@pytest.mark.parametrize("prices", [(1, 1), (2, 7), (0.1, 0.25), (0, 3)])
def test_routes_match_networkx_and_heuristics_pass_the_audit(diagonal, prices):
    rng = random.Random(0)
    for _ in range(25):
        costs = [rng.choices([*prices, *prices, inf], k=8) for _ in range(6)]
        G = as_graph(costs, diagonal)
        start, goal = rng.sample(list(G), 2)
        route = grid.Grid(costs, diagonal, wall=inf).route(start, goal)
        truth = nx.single_source_dijkstra_path_length(G.reverse(), goal)
        assert distances(goal, route.predecessors) == pytest.approx(truth)
        for factory in [grid.octile] if diagonal else [grid.octile, grid.manhattan]:
            result = astar(route, factory(route))
            assert result.cost == pytest.approx(truth.get(start)) and result.stats.reopened == 0
            assert audit(route, factory(route)).consistent is True


@pytest.mark.parametrize(
    "typed",
    [
        "..#\n#..",
        "\n      ..#\r\n\r\n      #..  \r\n   ",
        "\ufeff. . #\n# . .",
        ["..#", "#.."],
        [list("..#"), list("#..")],
        [[1, 1, inf], [inf, 1, 1]],
        np.array([[True, False], [True, True], [False, True]]).T,
    ],
)
def test_a_grid_as_people_type_it(typed):
    assert grid.Grid(typed).costs.tolist() == [[1, 1, inf], [inf, 1, 1]]


def test_a_maze_is_a_tree_and_follows_its_seed():
    maze = grid.maze(15, 21, seed=4)
    assert nx.is_tree(as_graph(maze.costs, False).to_undirected())
    assert (maze.free == grid.maze(15, 21, seed=4).free).all()
    assert (maze.free != grid.maze(15, 21, seed=5).free).any()


def test_a_grid_keeps_its_own_copy_and_can_be_pickled():
    costs = np.ones((2, 2))
    route = grid.Grid(costs).route((0, 0), (0, 1))
    costs[0, 1] = 9
    route = pickle.loads(pickle.dumps(route))
    assert astar(route, grid.manhattan(route)).cost == 1


COSTS = [[1, inf, 1], [1, inf, 2], [1, 2, 1]]


@pytest.mark.parametrize(
    ("cells", "wall"),
    [
        ([[1, 0, 1], [1, 0, 2], [1, 2, 1]], 0),
        ([[1, -1, 1], [1, -1, 2], [1, 2, 1]], -1),
        (np.array([[1, 255, 1], [1, 255, 2], [1, 2, 1]], np.uint8), 255),
        ([[1, np.nan, 1], [1, np.nan, 2], [1, 2, 1]], np.nan),
        (np.ma.masked_equal([[1, 0, 1], [1, 0, 2], [1, 2, 1]], 0), None),
        (np.ma.masked_equal([[1, 7, 1], [1, 7, 2], [1, 2, 1]], 7), None),
        (list(np.ma.masked_invalid([[1, np.nan, 1], [1, np.nan, 2], [1, 2, 1]])), None),
        ("101/1#2/.21", 0),
        ("1;#;1\r\n1;#;2\r\n1;2;1", None),
    ],
)
def test_walls_as_others_write_them(cells, wall):
    terrain = grid.Grid(cells, wall=wall)
    route = terrain.route((0, 0), (0, 2))
    assert terrain.costs.tolist() == COSTS and astar(route, grid.manhattan(route)).cost == 8


@pytest.mark.parametrize(
    ("cells", "wall"),
    [([[0, 1, 0]], 1), ("010", 1), ([[0, -1, 0]], -1), ([[1, 0, 1]], 0),
     ([[False, True, False]], True), (np.ma.masked_array([[True] * 3], [[0, 1, 0]]), None)],
)  # fmt: skip
def test_a_maze_of_two_numbers_has_steps_of_cost_one(cells, wall):
    assert grid.Grid(cells, wall=wall).costs.tolist() == [[1, inf, 1]]


@pytest.mark.parametrize(
    ("cells", "wall"),
    [
        ([[1, 0, 2]], None),
        ([[0, 0]], None),
        ([[0, 9]], None),
        ([[0.0, 0.5]], None),
        ([[0, 1, 2]], 1),
        ("102", None),
    ],
)
def test_zeros_that_could_be_walls_are_refused(cells, wall):
    with pytest.raises(ValueError, match="wall="):
        grid.Grid(cells, wall=wall)


def test_zeros_cost_nothing_when_the_walls_are_inf():
    assert grid.Grid([[0, 2]], wall=inf).costs.tolist() == [[0, 2]]
    assert grid.Grid([[0, inf]]).costs.tolist() == [[0, inf]]
    assert pickle.loads(pickle.dumps(grid.Grid([[0, 2]], wall=inf))).cheapest == 0


def test_marks_are_found_wherever_they_stand_among_numbers():
    for start, goal in product(product(range(2), range(3)), repeat=2):
        if start != goal:
            cells = [[0] * 3 for _ in range(2)]
            cells[start[0]][start[1]], cells[goal[0]][goal[1]] = "S", "G"
            route = grid.Grid(cells, wall=1).route()
            assert (route.start, route.goal) == (start, goal)


def test_a_masked_mark_is_a_wall_and_moves_no_other():
    yard = grid.Grid(np.ma.array([["S", "G", "G"]], mask=[[0, 1, 0]]))
    assert (yard.starts, yard.goals) == (((0, 0),), ((0, 2),))
    assert yard.free.tolist() == [[True, False, True]]


def test_a_long_number_among_letters_is_not_split_into_cells():
    with pytest.raises(ValueError, match="one character, not '12'"):
        grid.Grid([[12, 1], ["S", 34]])
    assert grid.Grid([["S.."], ["..G"]]).goals == ((1, 2),)
