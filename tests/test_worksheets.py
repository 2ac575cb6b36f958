import re
from itertools import combinations, product

import networkx as nx
import pytest

from heuristics import audit
from heuristics.views.worksheets import worksheet
from heuristics.views.worksheets.exercise import SIZES, tracing_exercise

KINDS = list(product([False, True], SIZES))


def by_hand(G, h, reopen=True):
    """The sheet's rules, followed literally. Fails if they ever leave a choice."""
    g, waiting, rows = {"S": 0}, {"S"}, []
    while not rows or rows[-1][0] != "T":
        state, *tied = [n for n in waiting if g[n] + h[n] == min(g[m] + h[m] for m in waiting)]
        assert not tied or not reopen
        waiting.remove(state)
        for child, data in G[state].items():
            cost = g[state] + data["weight"]
            assert cost != g.get(child) or not reopen
            if child not in g or cost < g[child] and (reopen or child in waiting):
                g[child] = cost
                waiting.add(child)
        rows.append((state, g[state], {n: g[n] + h[n] for n in waiting}))
    return rows


@pytest.mark.parametrize(("reopening", "states"), KINDS)
def test_the_key_is_the_only_right_trace(reopening, states):
    for seed in range(-1, 3 if reopening else 20):
        exercise = tracing_exercise(seed, reopening, states)
        G, h = exercise.route.graph, exercise.h
        key = [
            (s.taken.state, s.taken.g, {e.state: e.f for e in s.frontier}) for s in exercise.steps
        ]
        assert key == by_hand(G, h) and len(G) == states and len(key) <= states + 1
        assert [exercise.result.path] == list(nx.all_shortest_paths(G, "S", "T", "weight"))
        report = audit(exercise.route, h.get)
        assert report.admissible and report.consistent != reopening
        assert (by_hand(G, h, reopen=False)[-1][1] > exercise.result.cost) == reopening


@pytest.mark.parametrize(("reopening", "states"), KINDS)
def test_no_text_overlaps_other_text_or_leaves_the_page(reopening, states):
    page = worksheet(states, reopening, states)._page(key=True).figure
    page.canvas.draw()
    texts = page.texts + [text for ax in page.axes for text in ax.texts]
    boxes = [text.get_window_extent() for text in texts if text.get_text()]
    assert not any(a.overlaps(b) for a, b in combinations(boxes, 2))
    assert all(0.05 < box.x0 / page.bbox.x1 < box.x1 / page.bbox.x1 < 0.95 for box in boxes)


def test_a_seed_fixes_the_sheet(tmp_path):
    for name in "ab":
        worksheet(5).save(tmp_path / f"{name}.pdf")
    pdf = (tmp_path / "a.pdf").read_bytes()
    assert pdf == (tmp_path / "b.pdf").read_bytes()
    assert len(re.findall(rb"/Type /Page\b", pdf)) == 2
    assert len({repr(worksheet(seed)).partition(":")[2] for seed in range(-5, 5)}) == 10


def test_a_notebook_shows_the_sheet_without_the_answers():
    sheet = worksheet()
    data, _ = sheet._repr_mimebundle_()
    assert "image/png" in data and "cost" not in data["text/plain"]
    assert f"at cost {sheet.exercise.result.cost}" in repr(sheet.key)


@pytest.mark.parametrize(
    "arguments",
    [{"seed": None}, {"seed": 1.5}, {"reopening": "no"}, {"states": 7}, {"states": 8.0}],
)
def test_bad_arguments_are_named(arguments):
    with pytest.raises(ValueError, match=next(iter(arguments))):
        worksheet(**arguments)


@pytest.mark.parametrize(("name", "words"), [("sheet.png", "PDF"), ("no/sheet.pdf", "no folder")])
def test_bad_file_names_are_refused(tmp_path, name, words):
    with pytest.raises(ValueError, match=words):
        worksheet().save(tmp_path / name)
    assert not list(tmp_path.iterdir())
