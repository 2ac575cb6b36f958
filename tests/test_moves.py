"""The names of a built-in problem's moves are enough to play its solution by hand."""

from ast import literal_eval

import pytest

from heuristics import Paths, Problem, astar, breadth_first, uniform_cost
from heuristics.domains import blocks, graph, grid, knights, tiles

WAYS = {"up": -1j, "down": 1j, "left": -1, "right": 1}


@pytest.mark.parametrize("shape", [(2, 3), (3, 2), (3, 3)])
def test_a_tile_move_is_the_way_that_the_blank_goes(shape):
    [puzzle] = tiles.random_puzzles(1, shape=shape)
    board = {complex(i % shape[1], i // shape[1]): tile for i, tile in enumerate(puzzle.start)}
    blank = min(board, key=board.get)
    for move in astar(puzzle, tiles.manhattan(puzzle)).moves:
        board[blank], board[blank + WAYS[move]] = board[blank + WAYS[move]], 0
        blank += WAYS[move]
    assert tuple(board.values()) == puzzle.goal != puzzle.start


def test_a_knights_move_names_two_squares():
    problem = knights.Knights(text := "10110/01*11/10111/01001/00000")
    rows = [list(row) for row in text.split("/")]
    for move in astar(problem, knights.matching(problem)).moves:
        (r, c), (to_r, to_c) = map(literal_eval, move.split(" to "))
        rows[to_r][to_c], rows[r][c] = rows[r][c], "*"
    assert "/".join(map("".join, rows)) == knights.GOAL


def test_a_books_move_names_two_blocks():
    book = "6 3 5 2 4 1"
    for move in breadth_first(blocks.BlockSort(book)).moves:
        first, second = move.removeprefix("swap ").split(" with ")
        book = book.replace(f"{first} {second}", f"{second} {first}")
    assert book == "1 2 3 4 5 6"


def test_routes_and_their_paths():
    cells = grid.Grid("..S/..#/.##/G##", diagonal=True).route()
    nodes = graph.route(graph.from_arcs("SA1 AT1 ST5"), "S", "T")
    for route, moves in (cells, ["left", "down-left", "down", "down"]), (nodes, ["to A", "to T"]):
        assert uniform_cost(route).moves == uniform_cost(Paths(route)).moves == moves
    assert uniform_cost(Paths(Problem("S", nodes.is_goal, nodes.successors))).moves == []


def test_a_subclasss_own_move_is_named_by_where_it_leads():
    class Rotating(tiles.SlidingPuzzle):
        def successors(self, board):
            return [(board[1:] + board[:1], 1)]

    assert uniform_cost(Rotating("0123")).moves == ["to 12/30"]
