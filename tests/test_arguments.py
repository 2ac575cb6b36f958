"""Odd arguments to the domains get the right answer or a ValueError, and nothing else."""

import contextlib
import math

import numpy as np
import pytest

from heuristics import shortest_walks
from heuristics.domains import blocks, egyptian, examples, graph, grid, knights, tiles

ODD = [
    *(None, 5, -1, 2.5, math.inf, math.nan, "", "3", b"1230", {1: 2}, {1}, object()),
    *([], [[]], [None], [[1, 2], 3], (2.0, 2.0), (10**6, 10**6)),
    *(np.array(5), np.array(None), np.array("12"), np.zeros((2, 2, 2)), np.zeros((0, 3))),
    np.array([2, 2]),
]
PUZZLE, ARC = tiles.SlidingPuzzle("1032"), graph.from_arcs("ST1")
EMPTY = ["[]", "array([], shape=(0, 3), dtype=float64)"]
HARMLESS = dict.fromkeys([*EMPTY, "{1: 2}", "{1}", "(1000000, 1000000)", "array([2, 2])"], [4, 28])
# Each call, a good argument and its answer, and the answers to those of ODD that make sense.
CALLS = {
    "board": (lambda x: tiles.SlidingPuzzle(x).start, "1230", (1, 2, 3, 0), {}),
    "partition": (
        lambda x: tiles.pattern_database(PUZZLE, x)(PUZZLE.start),
        "12/3",
        1,
        {"None": 1},
    ),
    "puzzle count": (lambda x: len(tiles.random_puzzles(x)), 2, 2, {"5": 5}),
    "puzzle depth": (
        lambda x: len(tiles.random_puzzles(1, depth=x, shape=(2, 2))),
        3,
        1,
        {"None": 1, "5": 1},
    ),
    "puzzle shape": (
        lambda x: tiles.random_puzzles(1, shape=x)[0].shape,
        (2, 3),
        (2, 3),
        {"None": (3, 3), "array([2, 2])": (2, 2)},
    ),
    "knights": (knights.fewest_moves, knights.GOAL, 0, {}),
    "knights count": (lambda x: len(knights.random_boards(x, depth=1)), 2, 2, {"5": 5}),
    "book": (
        lambda x: blocks.BlockSort(x).start,
        "21",
        (2, 1),
        {"array('12', dtype='<U2')": (1, 2)},
    ),
    "forbidden": (lambda x: egyptian.best(2, 7, x), [4], [6, 14, 21], HARMLESS),
    "grid": (lambda x: grid.Grid(x).shape, "../..", (2, 2), {"'3'": (1, 1)}),
    "wall": (
        lambda x: grid.Grid([[5, 1]], wall=x).free.sum(),
        1,
        1,
        {"5": 1, "array(5)": 1} | dict.fromkeys(["None", "-1", "2.5", "inf", "nan"], 2),
    ),
    "cell": (lambda x: grid.Grid("../..").route(x, (0, 0)).start, [1, 1], (1, 1), {}),
    "maze": (lambda x: grid.maze(x, 3).shape, 3, (3, 3), {"5": (5, 3)}),
    "walls": (lambda x: grid.random_map(3, 3, walls=x).free.sum(), 1, 2, {}),
    "arcs": (lambda x: len(graph.from_arcs(x)), "ST1", 2, {"''": 0}),
    "weight": (lambda x: next(shortest_walks(ARC, "S", "T", x)).cost, "weight", 1, {"None": 1}),
    "landmarks": (
        lambda x: len(graph.Landmarks(ARC, nodes=x).nodes),
        ["T"],
        1,
        {"None": 2, "array(None, dtype=object)": 2} | dict.fromkeys(["''", *EMPTY], 0),
    ),
    "martelli": (lambda x: examples.martelli(x)[0].start, 3, 3, {"5": 5}),
}


@pytest.mark.parametrize("name", CALLS)
def test_an_argument_is_understood_or_refused(name):
    call, good, answer, understood = CALLS[name]
    assert call(good) == answer
    answers = {}
    for argument in ODD:
        with contextlib.suppress(ValueError):
            answers[repr(argument)] = call(argument)
    assert answers == understood


def test_arrays_are_read_as_the_values_in_them():
    assert tiles.SlidingPuzzle(np.array("1230")).start == (1, 2, 3, 0)
    assert tiles.SlidingPuzzle([np.array(tile) for tile in (1, 2, 3, 0)]).start == (1, 2, 3, 0)
    assert tiles.SlidingPuzzle("123450", shape=np.array([2, 3])).shape == (2, 3)
    assert blocks.BlockSort(np.array("2413")).start == (2, 4, 1, 3)
    assert knights.fewest_moves(np.array(knights.GOAL)) == 0


def test_arcs_as_people_type_them():
    G = graph.from_arcs("\ufeffＳＡ２，A＞T：3\r\n")
    assert list(G.edges(data="weight")) == [("S", "A", 2), ("A", "T", 3)]
