"""A small table that reads well as text and in a notebook."""

import html
from collections.abc import Iterable
from dataclasses import dataclass

from heuristics.support.costs import digits_needed, format_cost


@dataclass(repr=False)
class Table:
    """Rows of values under a header, which display well as text and in a notebook.

    >>> Table(["depth", "boards"], [[0, 1], [24, 24047]])
    depth  boards
        0       1
       24  24,047
    """

    header: Iterable[object]
    rows: Iterable[Iterable[object]]

    def __post_init__(self) -> None:
        self.header, self.rows = list(self.header), [list(row) for row in self.rows]
        for number, row in enumerate(self.rows, 1):
            if len(row) != len(self.header):
                raise ValueError(
                    f"Row {number} has {len(row)} values, but the header has {len(self.header)}."
                )

    def _cells(self) -> list[list[str]]:
        table = [list(row) for row in [self.header, *self.rows]]
        floats = [value for row in table for value in row if isinstance(value, float)]
        digits = digits_needed(value for value in floats if value >= 0)

        def text(value: object) -> str:
            if isinstance(value, float):
                return format_cost(value, digits)
            return f"{value:,}" if type(value) is int else str(value)

        return [[text(value) for value in row] for row in table]

    def __repr__(self) -> str:
        cells = self._cells()
        widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
        return "\n".join("  ".join(map(str.rjust, row, widths)) for row in cells)

    def _repr_html_(self) -> str:
        def line(row: list[str], tag: str) -> str:
            return "<tr>" + "".join(f"<{tag}>{html.escape(c)}</{tag}>" for c in row) + "</tr>"

        header, *rows = self._cells()
        body = "\n".join(line(row, "td") for row in rows)
        # The two classes keep MathJax away from a "$" in someone's label.
        opening = '<table class="tex2jax_ignore mathjax_ignore">'
        return f"{opening}<thead>{line(header, 'th')}</thead><tbody>\n{body}</tbody></table>"
