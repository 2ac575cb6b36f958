"""Reading text, boards, maps, arcs and answers as people type them, and shortening long lists."""

import re
import unicodedata
from math import inf
from typing import Any

INVISIBLE = "\ufeff\u200b\x1a"  # a byte-order mark, a space of no width, the end of a DOS file
PUNCTUATION = ",;/|()[]{}"


def decode(data: bytes, code_pages: tuple[str, ...] = ("gb18030",)) -> tuple[str, str]:
    """The text in these bytes, and its encoding: Unicode if it can be, or else a code page."""
    from charset_normalizer import from_bytes  # only now: a browser's kernel may start without it

    fits = from_bytes(data, cp_isolation=["utf_8", "utf_16", *code_pages], threshold=inf)
    encoding = max((fit.encoding for fit in fits), key=lambda name: "utf" in name, default="utf_8")
    return data.decode(encoding, errors="replace").removeprefix("\ufeff"), encoding


def plain(text: str) -> str:
    """The text with full-width characters made ordinary, and invisible ones made spaces.

    >>> plain("１２、３")
    '12,3'
    """
    return _spaced(unicodedata.normalize("NFKC", text), INVISIBLE).replace("、", ",")


def words(text: str, separators: str = PUNCTUATION) -> list[str]:
    """The words of a text, split at spaces and at the separators.

    >>> words("[2, 4;1]")
    ['2', '4', '1']
    """
    return _spaced(plain(text), separators).split()


def lines(text: str, ends: str = "/") -> list[str]:
    r"""The lines that are not empty. Each mark in `ends` ends a line too.

    >>> lines(" ..#\r\n\r\n #.. / ...")
    ['..#', '#..', '...']
    """
    parts = re.split(rf"[\r\n{re.escape(ends)}]", plain(text))
    return [part.strip() for part in parts if part.strip()]


def rows(text: str) -> list[list[str]]:
    """The words of a table, row by row.

    >>> rows("[[1, 2], [3, _]]"), rows("1 2 / 3 _")
    ([['1', '2'], ['3', '_']], [['1', '2'], ['3', '_']])
    """
    return [row for line in lines(text, ends="/;)]}") if (row := words(line))]


def number(text: str) -> float | None:
    """The number in the text, as an int if it is whole. None if the text is not a number.

    >>> number(" １２ "), number("2.5"), number("4.0"), number("∞"), number("two")
    (12, 2.5, 4, inf, None)
    """
    text = plain(text).strip()
    try:
        value = int(text) if text.isdecimal() else inf if text == "∞" else float(text)
    except ValueError:
        return None
    return int(value) if abs(value) < 2**53 and value % 1 == 0 else value


def abridged(items: list[Any], most: int, first: int, last: int, gap: Any = "...") -> list[Any]:
    """The items or, if there are more than `most`, the first and last few with a gap between.

    >>> abridged([1, 2, 3, 4, 5, 6], most=5, first=2, last=1)
    [1, 2, '...', 6]
    """
    return items if len(items) <= most else [*items[:first], gap, *items[-last:]]


def _spaced(text: str, marks: str) -> str:
    for mark in marks:
        text = text.replace(mark, " ")
    return text
