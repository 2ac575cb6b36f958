"""Everything that a cell can end with shows a stable text, and a picture where one helps."""

import base64
import json
from math import inf

import ipywidgets as widgets
import matplotlib as mpl
import networkx as nx
import pytest

from heuristics import Problem, astar, audit, breadth_first, compare, uniform_cost, zero
from heuristics.domains import graph, grid, tiles
from heuristics.views import (
    axes,
    draw_graph,
    draw_grid,
    draw_states,
    explore,
    picture,
    plot_estimates,
    plot_lines,
)

pytestmark = pytest.mark.slow

ODD = nx.MultiDiGraph([("$\\oops{$", "<b>"), ("$\\oops{$", "<b>"), ("<b>", "<b>"), ("<b>", (1, 2))])
LINE = Problem(0, lambda n: n == 3, lambda n: [(min(n + 1, 3), 1)])
PROBLEMS = [
    tiles.SlidingPuzzle("123/405"),
    tiles.SlidingPuzzle("1230"),
    grid.Grid(".3./.#.").route((0, 0), (1, 2)),
    grid.Grid(".#.").route((0, 0), (0, 2)),
    graph.route(ODD, "$\\oops{$", (1, 2)),
    graph.route(nx.empty_graph(1), 0, 0),
    graph.route(nx.empty_graph(2), 0, 1),
    graph.route(nx.path_graph(400), 0, 399),
]


def assert_drawn(thing):
    data, metadata = thing._repr_mimebundle_()
    assert base64.b64decode(data["image/png"]).startswith(b"\x89PNG")
    assert data["text/plain"] == repr(thing) and metadata["image/png"]["alt"]
    assert "0x" not in repr(thing)


@pytest.mark.parametrize("problem", PROBLEMS, ids=repr)
def test_problems_and_results_draw_themselves(problem):
    assert_drawn(problem)
    assert_drawn(astar(problem, zero))
    assert mpl.rcParams["axes.spines.top"], "the course's style leaked into the reader's settings"


@pytest.mark.parametrize("problem", [LINE, *PROBLEMS[::2][:3]], ids=repr)
def test_both_kinds_of_counterexample_are_drawn(problem):
    assert_drawn(audit(problem, lambda state: 99))
    true = audit(problem, zero).distance
    furthest = max(true, key=true.get)
    report = audit(problem, lambda state: true[state] * (state == furthest))
    assert (report.admissible, report.consistent) == (True, False)
    assert_drawn(report)


def test_a_comparison_is_drawn_even_when_some_problems_are_unsolved():
    assert_drawn(compare(PROBLEMS[:4], {"$\\oops{$": uniform_cost, "_b": breadth_first}))


def test_a_result_with_nothing_to_draw_is_text():
    assert list(uniform_cost(LINE)._repr_mimebundle_()) == ["text/plain"]


def test_a_control_redraws_and_reports_a_bad_value_in_the_view():
    def draw(n):
        if n == 0:
            raise ValueError("<b>zero")
        ax = axes(size=(2, 2))
        ax.set_title(str(n))
        return picture(ax, f"n is {n}")

    view = explore(draw, n=widgets.IntSlider(1))
    before = json.loads(view.screen.data)["image"]
    view.controls["n"].value = 0
    assert json.loads(view.screen.data)["words"] == "⚠ <b>zero"
    view.controls["n"].value = 2
    shown = json.loads(view.screen.data)
    assert shown["words"] == "n is 2" and shown["image"] not in ("", before)
    assert_drawn(view)


def test_parallel_arcs_have_an_arrow_each_and_the_path_takes_the_cheapest():
    G = nx.MultiDiGraph([("S", "T", {"weight": 5}), ("S", "T", {"weight": 2})])
    ax = draw_graph(G, "ST")
    costs = [text.get_text() for text in ax.texts if text.get_text().isdigit()]
    widths = dict(zip(costs, (arrow.get_linewidth() for arrow in ax.patches), strict=True))
    assert widths["2"] > widths["5"]


def test_both_log_axes_have_plain_numbers():
    ax = plot_lines({"line": {1: 1, 10_000: 10_000}}, "x", "y", log=True)
    ax.set_xscale("log")
    picture(ax, "")
    for labels in (ax.get_xticklabels(), ax.get_yticklabels()):
        assert "1,000" in [label.get_text() for label in labels]


def test_plots_leave_out_what_has_no_finite_value():
    ax = plot_lines({"line": {1: (1, 3), 2: None, 3: [], 4: inf, 5: [7, None]}}, "x", "y")
    assert ax.lines[0].get_xydata().tolist() == [[1, 2], [5, 7]]
    assert plot_estimates(zero, {"A": 3, "dead end": inf}, "h").lines[0].get_xdata()[-1] == 3


@pytest.mark.parametrize("title", ["one\ntwo", "one\ntwo\nthree\nfour", "many words " * 5, 7])
@pytest.mark.parametrize("board", ["1230", "12/34/50", "123/450"])
def test_titles_stay_inside_the_picture(title, board):
    puzzle = tiles.SlidingPuzzle(board)
    ax = draw_states(puzzle, [puzzle.start] * 2, [title] * 2)
    picture(ax, "")
    assert all(
        ax.figure.bbox.contains(*corner) for corner in ax.title.get_window_extent().corners()
    )


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: draw_states(LINE, []), "1 to 240"),
        (lambda: draw_states(LINE, range(10**9)), "1 to 240"),
        (lambda: draw_states(LINE, [0, 1], ["start"]), "titles for only 1"),
        (lambda: draw_grid("..#"), "needs a Grid"),
        (lambda: draw_graph("ST1"), "needs a networkx graph"),
        (lambda: draw_graph(ODD, h={}), "pass its `.get`"),
        (lambda: plot_lines({"line": [1, 2]}, "x", "y"), "dictionary from x to y"),
        (lambda: explore(lambda n: axes(), n=widgets.IntSlider()), "return picture"),
        (lambda: explore(print, n=(1, 5)), "must be a control"),
    ],
)
def test_mistakes_are_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()
