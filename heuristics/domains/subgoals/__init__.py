"""Quick shortest routes on large grids: `Router` for many queries, `shortest_route` for one."""

from heuristics.domains.subgoals.router import Router
from heuristics.domains.subgoals.sweep import shortest_route

__all__ = ["Router", "shortest_route"]
