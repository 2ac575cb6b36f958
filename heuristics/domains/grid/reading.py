"""Reading a map, from a text picture, an array or a Moving AI file, into entry costs."""

import re
from collections.abc import Mapping, Sequence, Sized
from math import inf
from pathlib import Path
from typing import Any

import numpy as np

from heuristics.domains.arguments import whole_number
from heuristics.support.costs import plain_number
from heuristics.support.messages import brief
from heuristics.support.text import lines, words

MAX_CELLS = 25_000_000
FREE = ".SsGgEe"  # the letters mark a start or a goal
PICTURE = dict.fromkeys(FREE, 1) | {"#": inf} | {str(cost): cost for cost in range(1, 10)}
# Swamp (S) can be entered from open ground; water (W) cannot.
MOVING_AI = dict.fromkeys(".GS", 1.0) | dict.fromkeys("@OTW", inf)


def read_cells(cells: Any, wall: Any = None) -> tuple[np.ndarray, list[str]]:
    """The cost of entering each cell, with inf for a wall, and the picture's rows if it is one.

    `wall` is a number that marks a wall.
    """
    if wall is not None and (wall := plain_number(given := wall)) is None:
        raise ValueError(f"wall must be the number that marks a wall, not {brief(given)}.")
    if isinstance(cells, list | tuple) and all(isinstance(row, str) for row in cells):
        cells = "\n".join(cells)
    if not isinstance(cells, str):
        array = _as_array(cells)
        if array.dtype.kind != "U":
            return _from_numbers(array, wall), []
        marks = array.filled("#").tolist()
        if not all(mark.strip() for row in marks for mark in row):
            raise ValueError('Some cells are blank. Write "." for free and "#" for a wall.')
        long = [mark for row in marks for mark in row if len(mark.strip()) > 1]
        if long and array.shape[1] > 1:  # a single column may hold whole rows
            raise ValueError(f"Among letters, each cell is one character, not {brief(long[0])}.")
        cells = "\n".join(map(" ".join, marks))
    rows = _rows(cells)
    return _from_picture(rows, wall), rows


def marked(rows: list[str], letters: str) -> tuple[tuple[int, int], ...]:
    """The cells of a picture that hold one of these letters."""
    found = (re.finditer(f"[{letters}]", row) for row in rows)
    return tuple((row, mark.start()) for row, marks in enumerate(found) for mark in marks)


def read_moving_ai(path: str | Path) -> np.ndarray:
    """The entry costs of a map in the format of Sturtevant's benchmarks."""
    with Path(path).open(encoding="utf-8-sig", errors="replace") as file:
        text = file.read(2 * MAX_CELLS + 1)
    if len(text) > 2 * MAX_CELLS:
        raise ValueError(f"{path} is too large: a grid has at most {MAX_CELLS:,} cells.")
    header = re.match(
        r"\s*type\s+octile((?:\s+(?:height|width)\s+\d{1,12}){2})\s+map\s", text, re.I
    )
    words = header[1].lower().split() if header else []
    size = dict(zip(words[::2], map(int, words[1::2]), strict=True))
    if not header or size.keys() != {"height", "width"}:
        raise ValueError(
            f"{path} is not a Moving AI map, which begins with the lines "
            '"type octile", "height H", "width W" and "map".'
        )
    height, width = size["height"], size["width"]
    check_size(height, width)
    costs = _from_rows(_rows(text[header.end() :].upper()), MOVING_AI)
    if costs.shape != (height, width):
        raise ValueError(
            f"{path} promises {height} rows of {width}, but has {len(costs)} of {costs.shape[1]}."
        )
    return costs


def _from_rows(rows: Sequence[str], legend: Mapping[str, float]) -> np.ndarray:
    """Turn equally long rows of characters into costs."""
    _check_rectangle(rows)
    text = "".join(rows)
    table = np.full(128, np.nan)
    table[list(map(ord, legend))] = list(legend.values())
    costs = table[np.frombuffer(text.encode("ascii", "replace"), np.uint8)]
    if (unknown := np.isnan(costs)).any():
        place = int(unknown.argmax())
        raise ValueError(
            f"Cell {divmod(place, len(rows[0]))} holds {text[place]!r}. "
            f"The known marks are {' '.join(legend)}"
        )
    return costs.reshape(len(rows), -1)


def check_size(rows: int, columns: int) -> None:
    """Refuse a grid that is empty, or too large to hold."""
    rows, columns = whole_number("rows", rows), whole_number("columns", columns)
    if rows < 1 or columns < 1 or rows * columns > MAX_CELLS:
        raise ValueError(f"A grid has 1 to {MAX_CELLS:,} cells, not {rows:,} x {columns:,}.")


def _rows(text: str) -> list[str]:
    rows = lines(text)
    for number, row in enumerate(rows):
        marks = words(row, separators=",;")
        # Drop the spaces only if all the marks are spaced out. Otherwise a space might be a cell.
        if len(marks) > 1 and max(map(len, marks)) == 1:
            rows[number] = "".join(marks)
    return rows


def _check_rectangle(rows: Sequence[Sized]) -> None:
    check_size(len(rows), len(rows[0]) if len(rows) else 0)
    for number, row in enumerate(rows):
        if len(row) != len(rows[0]):
            raise ValueError(
                f"The grid is ragged: row {number} has {len(row)} cells, "
                f"but row 0 has {len(rows[0])}."
            )


def _as_array(cells: Any) -> np.ma.MaskedArray:
    if isinstance(cells, list | tuple) and all(isinstance(row, Sized) for row in cells):
        _check_rectangle(cells)
    array = np.ma.asarray(cells)
    if array.ndim != 2 or array.dtype.kind not in "biufU":
        raise ValueError(
            "A grid is a text picture, or a 2-D array of numbers or of True and False."
        )
    check_size(*array.shape)
    return array


def _from_picture(rows: list[str], wall: float | None) -> np.ndarray:
    if wall is None and any("0" in row for row in rows):
        raise ValueError(
            "The picture holds a 0, which could be a wall or a free cell. Say which number is the "
            'wall, as in Grid(cells, wall=1), or write "." for free and "#" for a wall.'
        )
    if wall is None:
        return _from_rows(rows, PICTURE)
    # A dot is free whatever number the wall has, so it is filled in afterwards.
    marks = _from_rows(rows, PICTURE | {"0": 0} | dict.fromkeys(FREE, -1))
    dots = marks == -1
    return np.where(dots, 1, _from_numbers(np.where(dots, inf, marks), wall))


def _from_numbers(numbers: np.ndarray, wall: float | None) -> np.ndarray:
    array, walls = np.asarray(numbers), np.ma.getmaskarray(numbers)
    if array.dtype == bool:
        if wall not in (None, True, False):
            raise ValueError(f"The cells are True and False, so wall cannot be {brief(wall)}.")
        return np.where(walls | (array == bool(wall)), inf, 1.0)

    if wall is not None:
        walls = walls | (np.isnan(array) if wall != wall else array == wall)
    costs = np.where(walls, inf, array.astype(float, order="C"))
    if not (valid := (costs >= 0) & ((costs < 2**53) | (costs == inf))).all():
        row, col = np.argwhere(~valid)[0]
        raise ValueError(
            f"Cell ({row}, {col}) costs {array[row, col]}. A cost must not be negative, NaN or as "
            f"large as 2**53. If that number marks a wall, pass it as wall=."
        )
    if not (costs == 0).any() or wall == inf or (wall is None and (array == inf).any()):
        return costs
    if wall is not None and ((costs == 0) | (costs == inf)).all():
        return np.where(costs == 0, 1.0, inf)  # a maze in which 0 means free
    raise ValueError(
        "The zeros in this array are ambiguous. Write Grid(cells, wall=0) if they are walls; "
        "wall=1, say, if 0 is free and 1 is a wall; or wall=math.inf if they cost nothing to enter "
        "and any wall is inf."
    )
