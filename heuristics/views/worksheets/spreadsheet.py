"""Reading a spreadsheet, from CSV or .xlsx, as the text that its cells show."""

import csv
import io
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from heuristics.support.text import decode

MOST_BYTES, MOST_ROWS, MOST_CELLS = 10_000_000, 10_000, 500_000
CODE_PAGES = ("gb18030", "cp1252")  # those of Excel's own CSV, in China and in the West


def read_rows(path: Path) -> tuple[dict[int, list[str]], str]:
    """The rows that are not empty, by their numbers in a spreadsheet, and the file's encoding."""
    if path.stat().st_size > MOST_BYTES:
        raise ValueError(f"{path} is too large. Keep only the ids and the names.")
    data = path.read_bytes()
    text, encoding = ("", "xlsx") if path.suffix.lower() == ".xlsx" else decode(data, CODE_PAGES)
    rows, cells = dict[int, list[str]](), 0
    try:
        for line, row in enumerate(_workbook(data) if encoding == "xlsx" else _csv(text), 1):
            if (cells := cells + len(row)) > MOST_CELLS or len(rows) > MOST_ROWS:
                raise ValueError("It is too large. Keep only one class's ids and names")
            if "".join(row).strip():
                rows[line] = [" ".join(unicodedata.normalize("NFC", cell).split()) for cell in row]
    except Exception as error:  # a damaged workbook raises errors of many kinds
        raise ValueError(f"{path} cannot be read. {error}.") from error
    return rows, encoding


def _csv(text: str) -> Iterator[list[str]]:
    if "\0" in text:
        raise ValueError("It is not text. Save it as .xlsx or CSV")
    # The separator is the one on most lines. A comma may be part of a name, so it comes last.
    mark = max("\t;|,", key=lambda mark: sum(mark in line for line in text.splitlines()))
    for row in csv.reader(io.StringIO(text, newline=None), delimiter=mark, skipinitialspace=True):
        # A stray quotation mark would swallow the students after it.
        for line in (line for cell in row for line in cell.splitlines()[1:]):
            if text.count('"') % 2 or line.count(mark) >= len(row) - 1 > 0:
                raise ValueError(f"A quotation mark before {line[:40]!r} is never closed")
        yield row


def _workbook(data: bytes) -> Iterator[list[str]]:
    from openpyxl import load_workbook  # only now, since it is slow to import

    book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    for sheet in book:
        sheet.reset_dimensions()  # some programs state too few rows
    filled = [sheet for sheet in book if sheet.sheet_state == "visible" and any(sheet.values)]
    if len(filled) > 1:
        titles = ", ".join(sheet.title for sheet in filled)
        raise ValueError(f"It has the sheets {titles}. Save the class's sheet alone")
    return ([_shown(cell) for cell in row] for sheet in filled for row in sheet.rows)


def _shown(cell: Any) -> str:
    if not isinstance(cell.value, int | float):
        return str(cell.value or "")
    # Excel keeps 15 digits. A format such as 00000 puts leading zeros back.
    width = 0 if cell.number_format.strip("0") else len(cell.number_format)
    return f"{cell.value:0{width}.15G}"
