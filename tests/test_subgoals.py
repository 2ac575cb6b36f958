"""The router and the one-query sweep, against networkx and the published Moving AI lengths."""

import itertools
import math
import random

import networkx as nx
import numpy as np
import pytest

from heuristics.domains import grid, subgoals
from heuristics.domains.subgoals import contraction, core, router, sweep

MAPS = "arena den312d Berlin_0_256 brc202d ost003d maze512-8-0 random512-25-0".split()  # noqa: SIM905


def as_networkx(terrain):
    """The moves of a grid, worked out afresh from its rules."""
    G = nx.DiGraph()
    G.add_nodes_from(map(tuple, np.argwhere(terrain.free).tolist()))
    for (r, c), down, right in itertools.product(list(G), (-1, 0, 1), (-1, 0, 1)):
        clear = all(cell in G for cell in [(r + down, c + right), (r + down, c), (r, c + right)])
        if clear and 0 < abs(down) + abs(right) <= 1 + terrain.diagonal:
            cost = math.hypot(down, right) * terrain.costs[r + down, c + right]
            G.add_edge((r, c), (r + down, c + right), weight=cost)
    return G


def assert_shortest(solve, terrain, rng, starts, goals):
    G = as_networkx(terrain)
    cells = list(G)
    for start in rng.sample(cells, min(starts, len(cells))):
        best = nx.single_source_dijkstra_path_length(G, start)
        for goal in [start, *rng.sample(cells, min(goals, len(cells)))]:
            result = solve(start, goal)
            if goal not in best:
                assert (result.status, result.cost, result.path) == ("no solution", None, [])
                continue
            assert (result.status, result.path[0], result.path[-1]) == ("solved", start, goal)
            assert math.isclose(result.cost, best[goal])
            assert math.isclose(nx.path_weight(G, result.path, "weight"), best[goal])


def scattered(rng, size, diagonal):
    """Noise, blocks and slanting walls, which give the longest and densest links."""
    rows, columns = rng.randint(1, size), rng.randint(1, size)
    noise = np.random.RandomState(rng.randrange(2**32)).random_sample((rows, columns))
    free = noise >= rng.choice([0, 0.03, 0.1, 0.25, 0.4])
    for _ in range(rng.randint(0, 4)):
        r, c = rng.randrange(rows), rng.randrange(columns)
        free[r : r + rng.randint(1, 5), c : c + rng.randint(1, 5)] = False
    if rng.random() < 0.4:
        free &= ~np.eye(rows, columns, rng.randint(-5, 5), bool)[:: rng.choice([1, -1])]
    return grid.Grid(free, diagonal)


@pytest.mark.parametrize("diagonal", [False, True])
@pytest.mark.parametrize("max_links", [0, 4, 16])  # from all core to hardly any
@pytest.mark.parametrize("max_table", [0, 1500])  # the core is crossed by A*, or by its table
def test_router_on_random_maps(diagonal, max_links, max_table, monkeypatch):
    monkeypatch.setattr(router, "SMALL_CORE", 0)
    monkeypatch.setattr(core, "MAX_TABLE", max_table)
    monkeypatch.setattr(contraction, "MAX_LINKS", max_links)
    rng = random.Random(max_links)
    for _ in range(50):
        terrain = scattered(rng, 24, diagonal)
        assert_shortest(subgoals.Router(terrain).solve, terrain, rng, 4, 20)


@pytest.mark.parametrize("diagonal", [False, True])
def test_router_on_every_three_by_three_map(diagonal):
    for bits in itertools.product([False, True], repeat=9):
        terrain = grid.Grid(np.reshape(bits, (3, 3)), diagonal)
        assert_shortest(subgoals.Router(terrain).solve, terrain, random.Random(0), 9, 9)


def test_an_unreachable_goal_is_not_searched_for():
    free = grid.random_map(150, 150).free.copy()
    free[75] = False
    free[70:75, :5] = free[76:81, :5] = True
    result = subgoals.Router(grid.Grid(free, diagonal=True)).solve((74, 0), (76, 0))
    assert result.status == "no solution"
    assert result.stats.expanded == 0


def test_router_takes_one_price_for_all_cells_but_not_several():
    result = subgoals.Router(grid.Grid("3#3/333")).solve((0, 0), (0, 2))
    assert (result.cost, type(result.cost)) == (12, int)
    with pytest.raises(ValueError, match="cost the same"):
        subgoals.Router(grid.Grid(".#./.5."))


def test_mistakes_and_oversized_maps_are_named(monkeypatch):
    with pytest.raises(ValueError, match="Expected a Grid"):
        subgoals.Router("...")
    with pytest.raises(ValueError, match="goal .* is in a wall"):
        subgoals.Router(grid.Grid(".#")).solve((0, 0), (0, 1))
    with pytest.raises(ValueError, match="corners, too many"):
        subgoals.Router(grid.random_map(1500, 1500))
    monkeypatch.setattr(router, "MAX_ARCS", 100)
    with pytest.raises(ValueError, match="arcs between corners"):
        subgoals.Router(grid.random_map(30, 30))


@pytest.mark.parametrize("diagonal", [False, True])
@pytest.mark.parametrize("prices", [[1], [1, 2, 9], [0, 0.3, 2.5]])
def test_shortest_route(diagonal, prices):
    rng, swept = random.Random(0), []
    for seed in range(4):
        costs = np.random.RandomState(seed).choice(prices, (23, 37))
        free = grid.random_map(23, 37, walls=0.3, seed=seed).free
        terrain = grid.Grid(np.where(free, costs, np.inf), diagonal)

        def solve(start, goal, terrain=terrain):
            result = subgoals.shortest_route(terrain, start, goal)
            swept.append(result.stats.expanded > 100)
            return result

        assert_shortest(solve, terrain, rng, 3, 10)
    assert set(swept) == {False, True}


def test_a_map_too_large_to_sweep_is_left_to_astar(monkeypatch):
    monkeypatch.setattr(sweep, "MAX_MOVES", 10)
    result = subgoals.shortest_route(grid.Grid(np.ones((99, 99))), (0, 0), (98, 98))
    assert result.cost == result.stats.expanded == 196


@pytest.mark.parametrize("name", MAPS)
@pytest.mark.slow
def test_a_sample_of_the_published_scenarios(data, name):
    router = subgoals.Router(grid.Grid.read(data / f"movingai/{name}.map"))
    lines = (data / f"movingai/{name}.map.scen").read_text().strip().splitlines()[1:]
    for line in lines[:: len(lines) // 100]:
        *_, x, y, u, v, length = line.split()
        result = router.solve((int(y), int(x)), (int(v), int(u)))
        assert result.cost == pytest.approx(float(length), abs=0.006)
        steps = itertools.pairwise(result.path)
        assert math.isclose(sum(dict(router.grid.successors(a))[b] for a, b in steps), result.cost)
