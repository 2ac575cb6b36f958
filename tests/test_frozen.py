"""A problem never changes, and a subclass gets no shortcut that its own rules would break."""

import copy
import functools
import pickle
from itertools import permutations
from math import inf

import networkx as nx
import numpy as np
import pytest

from heuristics import Problem, astar, audit, bidirectional, distances, uniform_cost, zero
from heuristics.domains import blocks, graph, grid, knights, subgoals, tiles
from heuristics.views import edit_grid, edit_puzzle

OPEN = grid.Grid("..../..../....")
NETWORK = graph.Network(graph.from_arcs("SA1 AT2"))
PROBLEMS = [
    tiles.SlidingPuzzle("123/405"),
    knights.Knights("1*111/01111/00111/00001/00000"),
    blocks.BlockSort("3 1 2"),
    OPEN.route((0, 0), (2, 3)),
    NETWORK.route("S", "T"),
]


class TileCost(tiles.SlidingPuzzle):
    def successors(self, board):
        return [(child, child[board.index(0)]) for child, _ in super().successors(board)]


class OneWayRotation(tiles.SlidingPuzzle):
    def successors(self, board):
        return [*super().successors(board), (board[1:] + board[:1], 1)]


class BlankFirst(tiles.SlidingPuzzle):
    def is_goal(self, board):
        return board == self.goal or board[0] == 0


class Teleport(grid.Grid):
    def successors(self, cell):
        return super().successors(cell) + [((0, 299), 1)] * (cell == (0, 150))


def by_networkx(problem, states):
    """Each state's distance to a goal, under the problem's own rules."""
    G = nx.MultiDiGraph()
    G.add_weighted_edges_from((v, u, cost) for u in states for v, cost in problem.successors(u))
    return nx.multi_source_dijkstra_path_length(G, set(filter(problem.is_goal, G)))


@pytest.mark.parametrize("problem", PROBLEMS, ids=lambda problem: type(problem).__name__)
@pytest.mark.parametrize("name", ["start", "goal", "is_goal", "successors", "predecessors"])
def test_a_problem_cannot_be_changed(problem, name):
    with pytest.raises(ValueError, match=f"`{name}` cannot be set"):
        setattr(problem, name, None)
    with pytest.raises(ValueError, match="cannot be changed"):
        delattr(problem, name)


@pytest.mark.parametrize("problem", PROBLEMS, ids=lambda problem: type(problem).__name__)
def test_a_problem_can_be_copied_and_its_successors_spoilt_with_no_effect(problem):
    cost = uniform_cost(problem).cost
    for steps in problem.successors(problem.start), problem.predecessors(problem.goal):
        if isinstance(steps, list):
            steps.clear()
    for twin in problem, copy.deepcopy(problem), pickle.loads(pickle.dumps(problem)):
        assert uniform_cost(twin).cost == bidirectional(twin).cost == cost


@pytest.mark.parametrize("terrain", [OPEN, Teleport("..."), copy.deepcopy(OPEN)], ids=repr)
def test_a_grid_cannot_be_changed(terrain):
    with pytest.raises(ValueError, match="diagonal"):
        terrain.diagonal = True
    for array in terrain.costs, terrain.free, terrain.legal:
        with pytest.raises(ValueError, match="read-only"):
            array[0, 0] = 0


@pytest.mark.parametrize("arcs", ["SA1 AT1 ST5", "SA1 AT1 ST5 ST6"])
@pytest.mark.parametrize("directed", [True, False])
def test_a_routes_graph_cannot_be_changed_but_its_copy_can(arcs, directed):
    route = graph.route(graph.from_arcs(arcs, directed=directed), "S", "T")
    key = ("S", "T", 0) if route.graph.is_multigraph() else ("S", "T")
    for G in route.graph, copy.deepcopy(route).graph, pickle.loads(pickle.dumps(route)).graph:
        for change in (
            lambda G: G.edges[key].update(weight=1),
            lambda G: G.edges[key].pop("weight"),
            lambda G: nx.set_edge_attributes(G, 1, "weight"),
            lambda G: nx.set_node_attributes(G, (0, 0), "pos"),
        ):
            with pytest.raises(ValueError, match=r"route.graph.copy\(\)"):
                change(G)
            change(G.copy())
            change(G.to_directed())
    G = route.graph.copy()
    G.edges[key]["weight"] = 1
    assert uniform_cost(graph.route(G, "S", "T")).cost == 1
    assert uniform_cost(route).cost == nx.dijkstra_path_length(route.graph, "S", "T") == 2


def test_a_router_keeps_its_own_corners():
    router = subgoals.Router(grid.Grid(".#./.#./..."))
    router.corners.reverse()
    assert router.solve((0, 0), (0, 2)).path[2] == (2, 0)


def test_moves_that_cost_the_tiles_number():
    result = bidirectional(TileCost("867254301"))
    assert result.cost == 136 and "forwards only" in result.reason
    assert tiles.true_distances(TileCost("123/045"))[1, 2, 3, 0, 4, 5] == 9
    with pytest.raises(ValueError, match="predecessors = successors"):
        distances((1, 2, 3, 0), TileCost("1230").predecessors)


@pytest.mark.parametrize("kind", [TileCost, OneWayRotation, BlankFirst])
def test_a_subclass_is_solved_by_its_own_rules(kind):
    truth = by_networkx(kind("123/450"), permutations(range(6)))
    table = tiles.true_distances(kind("123/450"))
    assert len(table) >= 360 and table.items() <= truth.items()
    for board in list(table)[::29]:
        puzzle = kind(board, shape=(2, 3))
        assert bidirectional(puzzle).cost == truth[board]
    assert audit(puzzle, truth.get).consistent
    assert audit(puzzle, lambda board: truth[board] + (board == puzzle.start)).admissible is False
    for refuser in tiles.pattern_database, edit_puzzle:
        with pytest.raises(ValueError, match="standard moves"):
            refuser(puzzle)


def test_a_subclass_keeps_what_its_changes_do_not_touch():
    class Named(tiles.SlidingPuzzle):
        def __init__(self, board):
            super().__init__(board)
            self.calls = 0
            self.calls += 1

    class Reversible(TileCost):
        predecessors = TileCost.successors

    class Doubled(tiles.SlidingPuzzle):
        def successors(self, board):
            return [(child, 2) for child, _ in super().successors(board)]

        def predecessors(self, board):
            return [(parent, 2) for parent, _ in super().predecessors(board)]

    for kind, cost in (Named, 2), (Reversible, 9), (Doubled, 4):
        result = bidirectional(kind("123/045"))
        assert (result.cost, result.reason) == (cost, "")
    assert tiles.pattern_database(Named("123/045"))((1, 2, 3, 0, 4, 5)) == 2


def test_rules_set_on_a_subclasss_instance_count_too():
    class Mine(tiles.SlidingPuzzle): ...

    puzzle = Mine("123/045")
    puzzle.is_goal = lambda board: board in (puzzle.goal, (0, 2, 3, 1, 4, 5))
    assert bidirectional(puzzle).cost == 1
    assert audit(puzzle, tiles.manhattan(PROBLEMS[0])).admissible is False


def test_a_wrapper_round_built_in_moves_is_checked():
    puzzle = PROBLEMS[0]

    @functools.wraps(puzzle.successors)
    def spoilt(board):
        return [(child, -1) for child, _ in puzzle.successors(board)]

    with pytest.raises(ValueError, match="costs -1"):
        uniform_cost(Problem(puzzle.start, puzzle.is_goal, spoilt))


def test_a_grid_with_its_own_moves():
    terrain = Teleport(np.ones((1, 300)))
    route = terrain.route((0, 0), (0, 299))
    assert subgoals.shortest_route(terrain, (0, 0), (0, 299)).cost == 151
    assert bidirectional(route).cost == 151
    plain = graph.Landmarks(grid.Grid(np.ones((1, 300))))
    for refuser, given in (
        (subgoals.Router, terrain),
        (graph.Landmarks, terrain),
        (plain, route),
        (edit_grid, route),
    ):
        with pytest.raises(ValueError, match="standard moves"):
            refuser(given)


def test_knights_and_books_with_their_own_moves():
    class Slow(knights.Knights):
        def successors(self, board):
            return [(child, 1 + child[2]) for child, _ in super().successors(board)]

    class SingleParagraphs(blocks.BlockSort):
        def moves(self, book):
            return [(i, i + 1, i + 2) for i in range(len(book) - 1)]

    slow = Slow("10111/01111/*0111/00001/00000")
    assert bidirectional(slow).cost == uniform_cost(slow).cost > 2
    with pytest.raises(ValueError, match="standard moves"):
        knights.perimeter(slow)
    assert bidirectional(SingleParagraphs("5 4 3 2 1")).cost == 10


@pytest.mark.parametrize("keep_runs", [False, True])
@pytest.mark.parametrize("ascending_only", [False, True])
def test_an_audit_of_books_follows_the_pruning_rules(keep_runs, ascending_only):
    problem = blocks.BlockSort("5 4 3 2 1", keep_runs=keep_runs, ascending_only=ascending_only)
    truth = by_networkx(problem, permutations(range(1, 6)))
    report = audit(problem, lambda book: truth.get(book, inf))
    assert report.admissible and report.consistent
    assert report.distance[problem.start] == truth[problem.start]


def test_an_audit_blames_only_arcs_that_the_problem_has():
    problem, book = blocks.BlockSort("5 4 3 2 1"), (4, 5, 3, 2, 1)
    near = {child for child, _ in problem.successors(book)}

    def h(state):
        return 2 if state == book else int(state in near)

    assert audit(problem, h).consistent is True
    assert audit(blocks.BlockSort("5 4 3 2 1", keep_runs=False), h).consistent is False


@pytest.mark.parametrize("space", [7, nx.DiGraph(), NETWORK, tiles.SlidingPuzzle("1230")])
def test_an_attribute_that_happens_to_be_called_space_is_ignored(space):
    class HalfPrice:
        puzzle = tiles.SlidingPuzzle("1230")
        start, is_goal = puzzle.start, puzzle.is_goal

        def successors(self, board):
            return [(child, 0.5) for child, _ in self.puzzle.successors(board)]

    route = NETWORK.route("S", "T")
    HalfPrice.space = route.space = space
    assert audit(route, zero).distance == {"S": 3, "A": 2, "T": 0}
    assert audit(HalfPrice(), tiles.manhattan(HalfPrice.puzzle)).admissible is False
    assert audit(HalfPrice(), zero).admissible and astar(HalfPrice(), zero).cost == 0


def test_predecessors_from_the_readers_own_parent_class_can_be_outdated_too():
    class Reversible(TileCost):
        predecessors = TileCost.successors

    class WithShortcut(Reversible):
        def successors(self, board):
            return super().successors(board) + [(self.goal, 1)] * (board == (1, 2, 3, 0, 4, 5))

    puzzle = WithShortcut("315/024")
    assert (
        bidirectional(puzzle).cost
        == uniform_cost(puzzle).cost
        < uniform_cost(TileCost("315/024")).cost
    )


def test_another_goal_switches_off_what_was_built_for_the_usual_one():
    class Book(blocks.BlockSort): ...

    book = Book("1234")
    book.goal = (2, 1, 4, 3)
    assert uniform_cost(book).cost == bidirectional(book).cost == 2
    with pytest.raises(ValueError, match="standard moves"):
        blocks.cycles(book)
