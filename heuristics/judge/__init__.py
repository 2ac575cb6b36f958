"""Eight contest problems, answered as their judges expect."""

from heuristics.judge.problems import PROBLEMS, known_name, solve

__all__ = ["PROBLEMS", "known_name", "solve"]
