"""The checks behind the notebooks' exercises. They contain some of the answers."""

from heuristics.exercises.checking import check

__all__ = ["check"]
