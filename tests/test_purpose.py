"""A heuristic, `predecessors` or a small problem that does not fit is refused, never believed."""

import random
from functools import cache, partial
from itertools import product
from math import inf

import networkx as nx
import numpy as np
import pytest

from heuristics import (
    Paths,
    Problem,
    abstraction,
    anytime_astar,
    astar,
    audit,
    bidirectional,
    compare,
    greedy,
    ida_star,
    record,
    uniform_cost,
    weighted_astar,
)
from heuristics.domains import blocks, examples, graph, grid, knights, tiles

SEARCHES = [
    astar,
    greedy,
    ida_star,
    anytime_astar,
    bidirectional,
    partial(weighted_astar, weight=2),
    partial(record, astar),
    lambda problem, h: astar(problem, cache(h)),
    lambda problem, h: astar(tree := Paths(problem), tree.heuristic(h)),
]
PUZZLE, FIELD = tiles.SlidingPuzzle("154/032"), grid.Grid(np.ones((4, 7)))
ACROSS, BOOK = FIELD.route((0, 0), (3, 6)), blocks.BlockSort("4 3 2 1")
BOARD = knights.Knights("10111/01111/*0111/00001/00000")
FORK = graph.Network(graph.from_arcs("SA1 AT1 SB1 BU1"))
TILES = [tiles.misplaced, tiles.manhattan, tiles.linear_conflict, tiles.pattern_database]
ON_GRIDS = [grid.manhattan, grid.octile, graph.Landmarks(FIELD)]
KNIGHTS = [knights.misplaced, knights.matching, partial(knights.perimeter, radius=2)]
BOOKS = [blocks.breakpoints, blocks.cycles]
ROMANIA, STRAIGHT = examples.romania()


class Elsewhere(knights.Knights):
    def __init__(self, board):
        super().__init__(board)
        self.start, self.goal = self.goal, self.start


def cost_by_networkx(problem):
    G, queue = nx.DiGraph(), [problem.start]
    for state in queue:
        for child, cost in problem.successors(state):
            queue += [] if child in G else [child]
            G.add_edge(state, child, weight=cost)
    costs = nx.single_source_dijkstra_path_length(G, problem.start)
    return min(cost for state, cost in costs.items() if problem.is_goal(state))


MISFITS = [
    *((PUZZLE, make(tiles.SlidingPuzzle("12/34/50"))) for make in TILES),
    *((PUZZLE, make(tiles.SlidingPuzzle("154/032", "154/032"))) for make in TILES),
    *((PUZZLE, make(tiles.SlidingPuzzle("123456780"))) for make in TILES[:3]),
    *((ACROSS, make(FIELD.route((0, 0), (3, 0)))) for make in ON_GRIDS),
    *((FIELD.route((0, 0), [(3, 6), (1, 0)]), make(ACROSS)) for make in ON_GRIDS),
    *((grid.Grid(np.full((4, 7), 0.5)).route((0, 0), (3, 6)), make(ACROSS)) for make in ON_GRIDS),
    *((grid.Grid(FIELD.free, True).route((0, 0), (3, 6)), make(ACROSS)) for make in ON_GRIDS[::2]),
    (grid.Grid(np.ones((4, 9))).route((0, 0), (3, 6)), ON_GRIDS[2](ACROSS)),
    *((Elsewhere(BOARD.text(BOARD.start)), make(BOARD)) for make in KNIGHTS),
    *((PUZZLE, make(BOOK)) for make in BOOKS),
    (FORK.route("S", "U"), graph.Landmarks(FORK)(FORK.route("S", "T"))),
    (
        graph.route(graph.from_arcs("SA1 AT9 SB1 BU1 UT1"), "S", "T"),
        graph.Landmarks(FORK)(FORK.route("S", "T")),
    ),
    (ROMANIA.network.route("Arad", "Craiova"), STRAIGHT),
    (examples.martelli(5)[0].network.route(5, 2), examples.martelli(5)[1]),
    (FORK.route("S", "U"), abstraction(FORK.route("S", "T"), str)),
]


@pytest.mark.parametrize("problem, h", MISFITS)
def test_every_search_refuses_a_heuristic_of_another_problem(problem, h):
    for search in SEARCHES:
        with pytest.raises(ValueError, match="was made for|Prepare Landmarks again|not a goal"):
            search(problem, h)


def test_a_factory_that_ignores_its_problem_is_refused():
    h = tiles.manhattan(tiles.SlidingPuzzle("12/34/50"))
    with pytest.raises(ValueError, match="a board of 3 x 2"):
        compare([PUZZLE], {"mine": lambda problem, h: None}, h=lambda problem: h)


def test_paths_need_their_own_heuristic():
    with pytest.raises(ValueError, match=r"paths.heuristic\(h\)"):
        astar(Paths(ACROSS), grid.manhattan(ACROSS))


def test_audit_takes_any_heuristic():
    assert audit(PUZZLE, tiles.manhattan(tiles.SlidingPuzzle("12/34/50"))).admissible is False
    other = tiles.manhattan(tiles.SlidingPuzzle("154/032", "154/032"))
    assert audit(PUZZLE, other, max_states=20).admissible is False


@pytest.mark.parametrize(
    "problem, h",
    [
        *((PUZZLE, make(tiles.SlidingPuzzle("123/405"))) for make in TILES),
        *((FIELD.route((2, 1), (3, 6)), make(ACROSS)) for make in ON_GRIDS),
        *((ACROSS, make(FIELD.route((1, 1), [(3, 6), (3, 0)]))) for make in ON_GRIDS),
        *((grid.Grid("S#...../.#.9#../.#..#../....#.G").route(), m(ACROSS)) for m in ON_GRIDS),
        *((blocks.BlockSort("5 4 3 2 1"), make(BOOK)) for make in BOOKS),
        (examples.romania("Iasi")[0], STRAIGHT),
        (Problem((0, 0), ACROSS.is_goal, FIELD.successors), grid.manhattan(ACROSS)),
    ],
)
def test_a_heuristic_serves_every_problem_on_which_it_is_right(problem, h):
    assert astar(problem, h).cost == ida_star(problem, h).cost == cost_by_networkx(problem)


@pytest.mark.parametrize("make", KNIGHTS)
def test_knights_may_have_another_goal(make):
    problem = Elsewhere("10110/01*11/10111/01001/00000")  # the sample of P2324, backwards
    assert astar(problem, make(problem)).cost == 7


def test_h_back_must_estimate_the_cost_from_the_start():
    with pytest.raises(ValueError, match="whose goal is 154/032"):
        bidirectional(PUZZLE, tiles.manhattan(PUZZLE), tiles.manhattan(PUZZLE))
    back = tiles.manhattan(tiles.SlidingPuzzle(PUZZLE.goal, PUZZLE.start, PUZZLE.shape))
    assert bidirectional(PUZZLE, tiles.manhattan(PUZZLE), back).cost == 12

    G = graph.from_arcs("SA1 AB1 BT1 ST5 TS1")
    route, landmarks = graph.route(G, "S", "T"), graph.Landmarks(G)
    with pytest.raises(ValueError, match="arcs reversed"):
        bidirectional(route, landmarks(route), landmarks(route.network.route("T", "S")))
    back = graph.Landmarks(G.reverse())(graph.route(G.reverse(), "T", "S"))
    assert bidirectional(route, landmarks(route), back).cost == 3


@pytest.mark.parametrize("member", ["successors", "is_goal"])
@pytest.mark.parametrize(
    "plain, make",
    [*product([PUZZLE], TILES), *product([BOARD], KNIGHTS), *product([BOOK], BOOKS)],
)
def test_no_formula_is_built_for_other_rules(plain, make, member):
    own = type("Own", (type(plain),), {member: lambda self, state: []})(plain.text(plain.start))
    with pytest.raises(ValueError, match="Build it for the plain problem"):
        make(own)


@pytest.mark.parametrize("make", [grid.manhattan, grid.octile])
def test_a_formula_for_the_plain_grid_can_be_audited_and_used_on_a_subclass(make):
    class Jumps(grid.Grid):
        def successors(self, cell):
            cells = product(*map(range, self.shape))
            return [((r, c), 1) for r, c in cells if abs((r - cell[0]) * (c - cell[1])) == 2]

    route = Jumps(FIELD.free).route((0, 0), (3, 6))
    with pytest.raises(ValueError, match="Build it for the plain problem"):
        make(route)
    assert audit(route, make(ACROSS)).admissible is False
    assert route.is_goal(greedy(route, make(ACROSS)).path[-1])


def test_wrong_predecessors_give_the_right_answer_or_a_refusal():
    refusals = 0
    for seed in range(300):
        rng, G = random.Random(seed), nx.gnm_random_graph(9, 16, seed=seed, directed=True)
        nx.set_edge_attributes(G, {arc: rng.randint(1, 9) for arc in G.edges}, "weight")
        truth = nx.single_source_dijkstra_path_length(G, 0).get(8)
        route = graph.route(G, 0, 8)
        between = partial(Problem, 0, route.is_goal, route.successors, 8)
        assert bidirectional(between(route.predecessors)).cost == truth
        for wrong in (
            route.successors,
            lambda node, route=route: route.predecessors(node)[1:],
            lambda node, route=route: [(u, 2 * cost) for u, cost in route.predecessors(node)],
            lambda node, route=route: [(u, 1) for u, _ in route.predecessors(node)],
        ):
            try:
                assert bidirectional(between(wrong)).cost == truth
            except ValueError as error:
                refusals += "the same moves" in str(error)
    assert refusals > 600


def test_a_subclass_with_wrong_predecessors_is_refused():
    class TwoWay(graph.Network):
        predecessors = graph.Network.successors

    with pytest.raises(ValueError, match="the same moves"):
        bidirectional(TwoWay(graph.from_arcs("SA1 SB1 AT1")).route("S", "T"))


def test_a_goal_that_the_forward_side_never_reaches_is_noticed():
    route = graph.route(graph.from_arcs("SA1 SB1 SC1 AU1 ST3", directed=False), "S", ["T", "U"])
    with pytest.raises(ValueError, match="'U' is a goal too"):
        bidirectional(Problem("S", route.is_goal, route.successors, "T", route.successors))


def test_no_solution_in_an_endless_space_says_what_it_rests_on():
    upwards = Problem(1, (0).__eq__, lambda n: [(n + 1, 1), (n + 2, 1)], 0, lambda n: [])
    with pytest.raises(ValueError, match="the same moves"):
        bidirectional(upwards)
    down = lambda n: [(m, 1) for m in (n - 1, n - 2) if m > 0]  # noqa: E731
    result = bidirectional(Problem(1, (0).__eq__, upwards.successors, 0, down), max_states=999)
    assert result.status == "no solution" and "only the first 999 states" in result.reason


def test_an_abstraction_whose_goal_test_is_not_projected_is_refused():
    def blur(board):
        return tuple(min(tile, 3) for tile in board)

    small = partial(Problem, blur(PUZZLE.start), successors=PUZZLE.successors)
    with pytest.raises(ValueError, match="None of the 120 states"):
        abstraction(small(PUZZLE.is_goal), blur)
    with pytest.raises(ValueError, match="not a goal of the small problem"):
        astar(PUZZLE, abstraction(small(PUZZLE.is_goal, goal=PUZZLE.goal), blur))
    assert astar(PUZZLE, abstraction(small(blur(PUZZLE.goal).__eq__), blur)).cost == 12


def test_an_abstraction_is_not_asked_about_a_goal_that_is_only_part_of_a_state():
    class Counting:
        start, goal = (0, 0, 0), (3, 6)

        def is_goal(self, state):
            return state[:2] == self.goal

        def successors(self, state):
            return [((*cell, state[2] + 1), cost) for cell, cost in FIELD.successors(state[:2])]

    assert astar(Counting(), abstraction(ACROSS, lambda state: state[:-1])).cost == 3 + 6


@pytest.mark.parametrize("picture", ["S.#G", "S.#G/..#G"])
def test_an_abstraction_may_prove_that_a_stated_goal_is_out_of_reach(picture):
    route = grid.Grid(picture).route()
    h = abstraction(route, tuple)
    assert h(route.start) == inf
    assert astar(route, h).status == uniform_cost(route).status == "no solution"
