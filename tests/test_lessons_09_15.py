"""Lessons 9 and 15: their checks on right and wrong answers, and their code on a second input."""

from collections import namedtuple
from fractions import Fraction
from heapq import heappop, heappush
from itertools import islice
from math import ceil, inf

import networkx as nx
import pytest
from lessons import run_lesson

from heuristics import shortest_simple_paths, shortest_walks
from heuristics.domains import graph
from heuristics.exercises import check

pytestmark = pytest.mark.slow


def decoys(middles):
    return "SG1 GT1 SX9 XG1 " + " ".join(f"G{node}1 {node}X1" for node in middles)


def left_over(G, path, target, weight="weight"):
    rest = G.subgraph(set(G) - set(path[:-1]))
    return nx.single_source_dijkstra_path_length(rest, path[-1], weight=weight).get(target, inf)


def backwards(G, path, target):
    """It changes the graph, and adds the costs in the other order."""
    G.remove_nodes_from(path[:-1])
    return nx.single_source_dijkstra_path_length(G.reverse(), target).get(path[-1], inf)


def rounded_up(G, path, target):
    rest = left_over(G, path, target)
    return rest if rest == inf else ceil(rest)


def shopper(number, stop=True, exactly=True, routes=shortest_walks):
    def most_walks(G, source, target, budget):
        def cost(tail, head, arc):
            return None if stop and tail == target else number(arc["weight"])

        left, bought = number(budget), 0
        for walk in routes(G, source, target, cost):
            left -= walk.cost
            if left < 0 or (left == 0 and not exactly):
                break
            bought += 1
        return bought

    return most_walks


def hundredths(cost):
    return round(100 * cost)


def with_a_tolerance(G, source, target, budget):
    frontier, bought = [(0, source)], 0
    while frontier and frontier[0][0] <= budget + 1e-9:
        cost, node = heappop(frontier)
        if node == target:
            budget, bought = budget - cost, bought + 1
            continue
        for child in G[node]:
            if nx.has_path(G, child, target):
                heappush(frontier, (cost + G[node][child]["weight"], child))
    return bought


Leftist = namedtuple("Leftist", "top left right rank")


def rank(heap):
    return heap[3] if heap else 0


def join(top, *children):
    right, left = sorted(children, key=rank)
    return Leftist(top, left, right, rank(right) + 1)


def merger(join=join, pick=min):
    def merge(a, b):
        if not a or not b:
            return a or b
        if pick(a[0], b[0]) != a[0]:
            a, b = b, a
        return join(a[0], a[1], merge(a[2], b))

    return merge


def along_the_right(a, b):
    branch, heap = [], None
    for entry in a, b:
        while entry:
            branch.append(entry)
            entry = entry.right
    for entry in sorted(branch, key=lambda entry: -entry.top):
        heap = join(entry.top, entry.left, heap)
    return heap


def copied(heap):
    return heap and Leftist(heap.top, copied(heap.left), copied(heap.right), heap.rank)


@pytest.mark.parametrize(
    ("exercise", "answer"),
    [
        ("9.1", "5 7 8 8 10"),
        ("9.1", "５，７，８，８，１０"),
        ("9.1", (5.0, 7, 8, 8, 10)),
        ("9.2", decoys("ABCDE").lower()),
        ("9.2", decoys("ABCDEF").replace(" ", ",\r\n")),
        ("9.2", graph.from_arcs(decoys("ABCDE").replace("1", "0.1"))),
        ("9.4", left_over),
        ("9.4", backwards),
        ("9.4", lambda G, path, target: inf if left_over(G, path, target) == inf else 0),
        ("15.1", "2, 3, 4, 6"),
        ("15.1", (2.0, 3, 4, 6)),
        ("15.1", "[2 3 4 6]"),
        ("15.2", shopper(hundredths)),
        ("15.2", shopper(lambda cost: Fraction(str(cost)))),
        ("15.2", with_a_tolerance),
        ("15.3", merger()),
        ("15.3", merger(lambda *parts: tuple(join(*parts)))),
        ("15.3", along_the_right),
    ],
)
def test_right_answers_pass_in_any_style(exercise, answer):
    assert check(exercise, answer)


@pytest.mark.parametrize(
    ("exercise", "answer", "reason"),
    [
        ("9.1", [5, 7, 8], "five costs"),
        ("9.1", [5, 7, 7, 8, 8], "number 3 is too low"),
        ("9.1", [5, 7, 8, 10, 11], "number 4 is too high"),
        ("9.2", "sa1 at1", "no second simple path"),
        ("9.2", "ST1 ST2", "at most one arc"),
        ("9.2", 7, "networkx graph"),
        ("9.2", decoys("ABCD"), "still finds"),
        ("9.4", lambda G, path, target: inf, "can be finished"),
        ("9.4", lambda G, path, target: None, "must return a number"),
        ("9.4", lambda G, path, target: 0, "still in the cluster"),
        ("9.4", lambda G, path, target: left_over(G, path, target, None), "can be finished"),
        ("9.4", lambda G, path, target: left_over(G, path, target, None) / 1e6, "can be finished"),
        ("9.4", rounded_up, "can be finished"),
        ("9.4", lambda G, p, t: inf if "gate" in p[:-1] and p[-1] != t else 0, "can be finished"),
        ("15.1", [3], "Some are missing"),
        ("15.1", [2, 3, 4], "Some are missing"),
        ("15.1", [2, 3, 4, 5, 6], "off the tree path"),
        ("15.1", [0, 0, 0, 2, 3, 4, 6], "tree arcs"),
        ("15.1", [1, 2, 3, 6], "A delay is"),
        ("15.1", [3, 2, 4, 6], "least first"),
        ("15.2", shopper(float), "buys"),
        ("15.2", shopper(Fraction), "buys"),
        ("15.2", shopper(lambda cost: int(100 * cost)), "buys"),
        ("15.2", shopper(hundredths, stop=False), "buys"),
        ("15.2", shopper(hundredths, exactly=False), "buys"),
        ("15.2", shopper(hundredths, routes=shortest_simple_paths), "buys"),
        ("15.3", lambda a, b: a or b, "gives the items"),
        ("15.3", lambda a, b: [], "Leftist or None"),
        ("15.3", merger(pick=max), "above a smaller"),
        ("15.3", merger(lambda top, a, b: Leftist(top, a, b, rank(b) + 1)), "lower rank"),
        ("15.3", merger(lambda *parts: join(*parts)._replace(rank=1)), "the rank 1"),
        ("15.3", lambda a, b: copied(merger()(a, b)), "new entries"),
    ],
)
def test_wrong_answers_are_told_why(exercise, answer, reason):
    verdict = check(exercise, answer)
    assert verdict.outcome == "not yet" and reason in verdict.reason


# Lower case, parallel arcs, a cycle that costs nothing, a dead end, and an arc out of the goal.
AWKWARD = "sx1 sx2 xy0 yx0 xt1.5 yt1.5 sz1 zz1 ts3 st9"


def test_lesson_9_lists_the_paths_of_a_readers_graph():
    changes = {
        'Text("SA2 SB4 AB1 BC2 CA1 AT9 CT2 BT6"': f'Text("{AWKWARD}"',
        "range(200)": "range(3)",
        "range(1, 8)": "range(1, 3)",
    }
    lesson = run_lesson(9, changes, until="explore(show")
    said = [lesson["show"](AWKWARD, k).alt.split(". ")[0] for k in (1, 2, 3)]
    assert said == ["SXT costs 2.5", "SXYT costs 2.5", "ST costs 9"]
    assert lesson["show"]("SA1 TA1", 1).alt == "The simple paths run out after 0."
    assert "lowest f = g + h" in lesson["watch"](lesson["Walks"](lesson["ring"]), 3).note


def test_lesson_15_lists_the_walks_of_a_readers_graph():
    changes = {"Text(TOWN": f'Text("{AWKWARD}"', "range(200)": "range(3)"}
    lesson = run_lesson(15, changes, until="explore(show")
    route = graph.route(graph.from_arcs(AWKWARD.upper()), "S", "T")
    _, after = lesson["tree_to_goal"](route)
    for version in lesson["versions"].values():
        answers = list(islice(lesson["eppstein"](route, *version), 5))
        assert [cost for cost, _ in answers] == [2.5] * 5
        walks = {"".join(lesson["walk_of"](route, after, sequence)) for _, sequence in answers}
        assert walks == {"SXT", "SXYT", "SXYXT", "SXYXYT", "SXYXYXT"}
        assert lesson["show"]("ST1 ST2 ST2", version, 3).alt == "[ST] is S T, of cost 2."
        assert lesson["show"]("SA1 TA1", version, 1).alt == "The walks run out after 0."
