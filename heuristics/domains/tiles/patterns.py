"""Pattern databases: tables of the fewest moves that bring a group of tiles home.

The other tiles all look alike and move at no cost, so the blank can be anywhere in its
*region*, the cells that it can reach without moving a tile of the group. What is left of a board
is a *layout* (the group's cells and the blank's region) and the *order* in which the group's tiles
are read. A table has a row for each layout and a column for each order. A move does the same thing
to every order of a layout, which lets NumPy work on a whole row at a time.
"""

from collections import deque
from itertools import combinations, permutations
from struct import Struct
from typing import NamedTuple

import numpy as np

from heuristics.domains.tiles.partitions import Partition, standard_views
from heuristics.domains.tiles.puzzle import neighbours, steps_between
from heuristics.domains.tiles.reading import Board, Shape
from heuristics.problem import Heuristic, trusted
from heuristics.support.progress import Progress

BLANK, MEMBER, OTHER = 0, 1, 2  # a picture of a board has one of these bytes for each cell
UNREACHED = 254  # above every real distance, and a byte can still add 1 to it
CACHE_BYTES = 400_000_000  # to stay under this, the tables that were used longest ago are dropped

Cells = tuple[int, ...]
Move = tuple[int, int, int]  # the next layout; the moved tile's place in the order, then and now
Reader = tuple[dict[bytes, memoryview], dict[bytes, int], bytes, bytes, bytes]


class Tables(NamedTuple):
    """The tables of groups of one size. Group i has `rows[picture][columns[i][order]]` moves to go.

    An order numbers the group's tiles from 0, in the order of their homes.
    """

    rows: dict[bytes, memoryview]
    columns: list[dict[bytes, int]]
    size: int  # in bytes, roughly


_cache: dict[tuple[Shape, tuple[Cells, ...], int], Tables] = {}


def additive_heuristic(goal: Board, shape: Shape, groups: Partition, reflect: bool) -> Heuristic:
    """Add up the groups' distances in each view of a board, and take the largest sum.

    >>> additive_heuristic((1, 2, 3, 0), (2, 2), ((1, 2), (3,)), reflect=True)((0, 3, 2, 1))
    6
    """
    upright, views = standard_views(shape, goal.index(0))
    if not reflect or len(groups) == 1:  # one group gives the exact distance in any view
        views = views[:1]
    goals = [bytes(goal[cell] for cell in view) for view in views]
    homes = sorted(tuple(sorted(map(goals[0].index, group))) for group in groups)
    # A tile on its own needs no table: nothing is in its way, so it walks straight home.
    walks = {
        cells[0]: [steps_between(cell, cells[0], upright) for cell in range(len(goal))]
        for cells in homes
        if len(cells) == 1
    }
    plan: list[tuple[bytes, list[Reader], list[tuple[int, list[int]]]]] = [
        (bytes(view), [], [(turned_goal[home], steps) for home, steps in walks.items()])
        for view, turned_goal in zip(views, goals, strict=True)
    ]
    for size in sorted(set(map(len, homes)) - {1}):
        alike = tuple(cells for cells in homes if len(cells) == size)
        tables = pattern_tables(upright, alike, goals[0].index(0))
        for (_, readers, _), turned_goal in zip(plan, goals, strict=True):
            for cells, columns in zip(alike, tables.columns, strict=True):
                readers.append((tables.rows, columns, *_translations(turned_goal, cells)))
    # bytes.translate replaces each byte through a table of 256, and can delete bytes as it goes.
    # So one call turns a board, one draws a group's picture and one reads the group's order.
    as_translation = Struct(f"{len(goal)}B{256 - len(goal)}x").pack

    @trusted
    def h(board: Board) -> int:
        tile_at, best = as_translation(*board), 0
        for view, readers, lone_tiles in plan:
            turned, total = view.translate(tile_at), 0
            for rows, columns, kinds, numbers, others in readers:
                total += rows[turned.translate(kinds)][columns[turned.translate(numbers, others)]]
            for tile, steps in lone_tiles:
                total += steps[turned.index(tile)]
            if total > best:
                best = total
        return best

    return h


def _translations(goal: bytes, homes: Cells) -> tuple[bytes, bytes, bytes]:
    """For the group that `goal` has on `homes`: each tile's kind, members' numbers, the others."""
    members = bytes(goal[cell] for cell in homes)
    kinds = bytes.maketrans(goal, _picture(len(goal), homes, goal.index(0)))
    numbers = bytes.maketrans(members, bytes(range(len(members))))
    return kinds, numbers, goal.translate(None, members)


def pattern_tables(shape: Shape, groups: tuple[Cells, ...], blank_home: int) -> Tables:
    """The tables for groups of one size, each given by its homes; built now or remembered.

    >>> tables = pattern_tables((2, 2), ((1, 2),), blank_home=0)
    >>> tables.rows[bytes([MEMBER, BLANK, MEMBER, OTHER])][tables.columns[0][bytes([0, 1])]]
    1
    """
    key = shape, groups, blank_home
    tables = _cache.pop(key, None) or _build(*key)
    _cache[key] = tables  # the latest goes last
    return tables


def _make_room(size: int) -> None:
    while _cache and size + sum(tables.size for tables in _cache.values()) > CACHE_BYTES:
        del _cache[next(iter(_cache))]


def _build(shape: Shape, groups: tuple[Cells, ...], blank_home: int) -> Tables:
    """The tables, by Bellman-Ford from the goal: when a row improves, update its neighbours."""
    layout_of, moves = _layouts(shape, len(groups[0]))
    orders = list(map(bytes, permutations(range(len(groups[0])))))
    shuffles = _shuffles(orders, {move[1:] for layout in moves for move in layout})
    size = len(groups) * len(orders) * len(moves) + 200 * (len(layout_of) + len(orders))
    _make_room(size)
    # Groups of one size have the same layouts and moves, so they are built side by side.
    table = np.full((len(moves), len(orders), len(groups)), UNREACHED, np.uint8)
    goals = [layout_of[_picture(shape[0] * shape[1], homes, blank_home)] for homes in groups]
    for group, layout in enumerate(goals):
        table[layout, 0, group] = 0
    rows, queue, waiting = list(table), deque(goals), set(goals)
    with Progress(f"Building tables for groups of {len(groups[0])}; rows improved") as bar:
        improved = 0
        while queue:
            layout = queue.popleft()
            waiting.remove(layout)
            further = rows[layout] + 1
            for child, then, now in moves[layout]:
                # The order changes only if the tile passes others. "wrap" is the quickest mode.
                offer = (
                    further if then == now else further.take(shuffles[then, now], 0, mode="wrap")
                )
                row = rows[child]
                before = None if child in waiting else row.tobytes()
                np.minimum(row, offer, out=row)
                if before and row.tobytes() != before:
                    waiting.add(child)
                    queue.append(child)
            bar.update(improved := improved + 1)
    flat = [row.ravel().data.toreadonly() for row in rows]  # these give plain ints, and quickly
    return Tables(
        {picture: flat[layout] for picture, layout in layout_of.items()},
        [
            {order: i * len(groups) + group for i, order in enumerate(orders)}
            for group in range(len(groups))
        ],
        size,
    )


def _picture(cells: int, members: Cells, blank: int) -> bytes:
    picture = bytearray([OTHER]) * cells
    picture[blank] = BLANK
    for cell in members:
        picture[cell] = MEMBER
    return bytes(picture)


def _layouts(shape: Shape, tiles: int) -> tuple[dict[bytes, int], list[list[Move]]]:
    """The number of each picture's layout, and the moves from each layout."""
    cells = range(shape[0] * shape[1])
    around = [neighbours(cell, shape) for cell in cells]
    layouts: list[tuple[Cells, list[int]]] = []
    number: dict[tuple[Cells, int], int] = {}
    for members in combinations(cells, tiles):
        free = set(cells) - set(members)
        while free:
            region = [free.pop()]
            for blank in region:  # the list grows as we go, like a queue
                number[members, blank] = len(layouts)
                region += free.intersection(around[blank])
                free.difference_update(around[blank])
            layouts.append((members, region))

    def slide(members: Cells, cell: int, blank: int) -> Move:
        then = members.index(cell)
        after = tuple(sorted((*members[:then], blank, *members[then + 1 :])))
        return number[after, cell], then, after.index(blank)

    moves = [
        [slide(members, cell, b) for b in region for cell in around[b] if cell in members]
        for members, region in layouts
    ]
    return {_picture(len(cells), *key): layout for key, layout in number.items()}, moves


def _shuffles(orders: list[bytes], changes: set[tuple[int, int]]) -> dict[Cells, np.ndarray]:
    """For a tile that changes its place from `then` to `now`, the column each order came from."""
    tiles = len(orders[0])
    array = np.frombuffer(b"".join(orders), np.uint8).reshape(-1, tiles)
    weights = tiles ** np.arange(tiles, dtype=np.int64)[::-1]
    numbers = array @ weights  # each order read as a number; they ascend
    shuffles: dict[Cells, np.ndarray] = {}
    for then, now in changes:
        places = list(range(tiles))
        places.insert(then, places.pop(now))
        shuffles[then, now] = np.searchsorted(numbers, array[:, places] @ weights)
    return shuffles
