"""The editors, which run a search again after each change to a grid, a graph or a puzzle."""

from heuristics.views.editors.graph_editor import edit_graph
from heuristics.views.editors.grid_editor import edit_grid
from heuristics.views.editors.puzzle_editor import edit_puzzle

__all__ = ["edit_graph", "edit_grid", "edit_puzzle"]
