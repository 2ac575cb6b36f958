"""Printable sheets for tracing A* by hand."""

from heuristics.views.worksheets.sheet import Worksheet, worksheet

__all__ = ["Worksheet", "worksheet"]
