"""Pictures and widgets: the only code that imports matplotlib or ipywidgets."""

from heuristics.views import style
from heuristics.views.boards import draw_cycles, draw_states, paint
from heuristics.views.controls import explore
from heuristics.views.editors import edit_graph, edit_grid, edit_puzzle
from heuristics.views.figures import axes, picture, source
from heuristics.views.graphs import draw_graph
from heuristics.views.grids import draw_grid
from heuristics.views.player import play
from heuristics.views.plots import plot_estimates, plot_lines
from heuristics.views.worksheets import worksheet

__all__ = [
    "axes",
    "draw_cycles",
    "draw_graph",
    "draw_grid",
    "draw_states",
    "edit_graph",
    "edit_grid",
    "edit_puzzle",
    "explore",
    "paint",
    "picture",
    "play",
    "plot_estimates",
    "plot_lines",
    "source",
    "style",
    "worksheet",
]
