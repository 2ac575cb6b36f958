"""Reading a sliding board as people type it."""

from collections import Counter
from collections.abc import Iterable
from itertools import islice
from math import isqrt
from numbers import Integral
from typing import Any

from heuristics.domains.arguments import without_arrays
from heuristics.support import text
from heuristics.support.messages import brief

Board = tuple[int, ...]  # row by row, with 0 for the blank
Shape = tuple[int, int]  # rows, columns

BLANKS = {"_", "x", "X", "*", ".", None}
MAX_CELLS = 1024


def read_board(given: Any, name: str) -> tuple[Board, Shape | None]:
    """A board, and its shape if it was given in rows. `name` is for messages.

    >>> read_board("1 2 3 / 4 _ 5", "start")
    ((1, 2, 3, 4, 0, 5), (2, 3))
    """
    rows = _rows(given, name)
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise ValueError(
                f"Row {number} of the {name} has {len(row)} tiles, but row 1 has {len(rows[0])}."
            )
    board = tuple(_tile(token, name) for row in rows for token in row)
    if not 4 <= len(board) <= MAX_CELLS:
        size = len(board) if len(board) < 4 else "too many"
        raise ValueError(f"The {name} has {size} cells; a board has 4 to {MAX_CELLS}.")
    if missing := sorted(set(range(len(board))) - set(board)):
        tile, copies = Counter(board).most_common(1)[0]
        stray = next((tile for tile in board if tile not in range(len(board))), None)
        fault = f"repeats tile {tile}" if copies > 1 else f"has a tile {stray}"
        raise ValueError(
            f"The {name} {fault} and lacks {missing[0] or 'the blank'}. It needs each of 0 (the "
            f"blank) to {len(board) - 1} once, with spaces or commas between them past 9."
        )
    return board, (len(rows), len(rows[0])) if len(rows) > 1 and len(rows[0]) > 1 else None


def read_shape(given: Any) -> Shape:
    """A board's rows and columns.

    >>> read_shape([2, 3])
    (2, 3)
    """
    shape = without_arrays(given)
    pair = isinstance(shape, list) and len(shape) == 2
    if not (pair and all(isinstance(side, int) and side >= 2 for side in shape)):
        raise ValueError(f"A shape is (rows, columns), each at least 2, not {brief(given)}.")
    rows, columns = shape
    if rows * columns > MAX_CELLS:
        raise ValueError(f"A board has at most {MAX_CELLS} cells, not {rows} x {columns}.")
    return rows, columns


def agreed_shape(cells: int, *shapes: Shape | None) -> Shape:
    """The shape that all the given `shapes` agree on, or a square if none is given."""
    given = [read_shape(shape) for shape in shapes if shape is not None]
    for shape in given:
        if shape != given[0]:
            raise ValueError(f"The shapes {given[0]} and {shape} disagree.")
    rows, columns = given[0] if given else (isqrt(cells), isqrt(cells))
    if rows * columns != cells:
        fault = f"do not fill {rows} x {columns}" if given else "make no square"
        raise ValueError(f"{cells} cells {fault}. Give the rows, or shape=(rows, columns).")
    return rows, columns


def _rows(given: Any, name: str) -> list[list[Any]]:
    given = without_arrays(given)
    if isinstance(given, str):
        return _text_rows(given)
    if not isinstance(given, Iterable) or isinstance(given, set | dict):
        raise ValueError(f'Give the {name} as text like "283104765" or a list, not {brief(given)}.')
    items = list(islice(given, MAX_CELLS + 1))  # enough to see that there are too many
    if all(isinstance(item, str) for item in items):
        return _text_rows("\n".join(items))
    if all(isinstance(item, Iterable) for item in items):
        return [list(row) for row in items]
    return [items]


def _text_rows(typed: str) -> list[list[Any]]:
    rows = text.rows(typed)
    words = [word for row in rows for word in row]
    # Where nothing separates the tiles, or there is no room for a tile 10, each mark is a tile.
    if len("".join(words)) <= 10 or (len(words) == len(rows) < 10):
        if len(rows) == 1 and len(set(map(len, words))) == 1:  # "283 104 765"
            return [list(word) for word in words]
        return [list("".join(row)) for row in rows]
    return rows


def _tile(token: Any, name: str) -> int:
    if isinstance(token, str | None):
        if token in BLANKS:
            return 0
        if token and token.isdecimal() and len(token) < 6:
            return int(token)
    elif isinstance(token, Integral) or (isinstance(token, float) and token.is_integer()):
        return int(token)
    raise ValueError(f"The {name} holds {brief(token)}, which is neither a number nor a blank.")
