"""Printable sheets for searching a graph by hand."""

from heuristics.views.worksheets.command import class_sheets
from heuristics.views.worksheets.sheet import Worksheet, worksheet

__all__ = ["Worksheet", "class_sheets", "worksheet"]
