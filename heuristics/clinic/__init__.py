"""Try a learner's A* on many small graphs, and explain its first wrong answer."""

from heuristics.clinic.diagnosis import Diagnosis, diagnose

__all__ = ["Diagnosis", "diagnose"]
