"""A generator of A* programs: styles of frontier, crossed with habits and slips.

Each program says from inside what its own g and f are: `found(state, g, f)` as it stores a route,
and `took(state, g, f)` as it expands one. So a recording can be checked against the truth.
"""

import bisect
import heapq
import itertools
import queue
import re
from collections import namedtuple
from math import inf
from textwrap import dedent, indent
from typing import NamedTuple

# Each style has: what is set up, how an entry is stored, and how u, its GU and its FU are taken.
# `u` is the current state, `v` a child, `new` the child's g, and F its priority.
STYLES = {
    "heap": (
        "frontier = [(F0, start)]",
        "heapq.heappush(frontier, (F, v))",
        "FU, u = heapq.heappop(frontier)\nGU = G[u]",
    ),
    "heap with g": (
        "frontier = [(F0, 0, ZERO, start)]",
        "heapq.heappush(frontier, (F, next(tick), new, v))",
        "FU, _, GU, u = heapq.heappop(frontier)",
    ),
    "heap of paths": (
        "frontier = [(F0, 0, ZERO, [start])]",
        "heapq.heappush(frontier, (F, -next(tick), new, path + [v]))",
        "FU, _, GU, path = heapq.heappop(frontier)\nu = path[-1]",
    ),
    "PriorityQueue": (
        "waiting = queue.PriorityQueue()\nwaiting.put((F0, 0, start))",
        "waiting.put((F, next(tick), v))",
        "FU, _, u = waiting.get()\nGU = G[u]",
    ),
    "sorted list": (
        "frontier = [Entry(F0, start, ZERO)]",
        "bisect.insort(frontier, Entry(F, v, new))",
        "FU, u, GU = frontier.pop(0)",
    ),
    "list of nodes": (
        "frontier = [Node(start, ZERO, F0, None)]",
        "frontier.append(Node(v, new, F, node))",
        "node = min(frontier, key=lambda n: n.rank)\nfrontier.remove(node)\n"
        "u, GU, FU = node.state, node.paid, node.rank",
    ),
    "set of nodes": (
        "frontier = {Node(start, ZERO, F0, None)}",
        "frontier.add(Node(v, new, F, node))",
        "node = min(frontier, key=lambda n: (n.rank, n.state, n.paid))\nfrontier.remove(node)\n"
        "u, GU, FU = node.state, node.paid, node.rank",
    ),
    "sorted afresh": (
        "frontier = [(start, F0)]",
        "frontier.append((v, F))",
        "frontier = sorted(frontier, key=lambda e: e[1])\nu, FU = frontier.pop(0)\nGU = G[u]",
    ),
    "dictionary": (
        "frontier = {start: F0}",
        "frontier[v] = F",
        "u = min(frontier, key=frontier.get)\nFU, GU = frontier.pop(u), G[u]",
    ),
    "scanned by a key": (
        "frontier = {start}",
        "frontier.add(v)",
        "u = min(sorted(frontier), key=lambda s: KEY(s))\nfrontier.remove(u)\nGU, FU = G[u], None",
    ),
    "scanned in a loop": (
        "frontier = [start]",
        "if v not in frontier:\n    frontier.append(v)",
        "u = frontier[0]\nfor s in frontier[1:]:\n    if KEY(s) < KEY(u):\n        u = s\n"
        "frontier.remove(u)\nGU, FU = G[u], None",
    ),
}
LOOP = """
def search(problem, h):
    start, tick = problem.start, itertools.count(1)
    G, parent, closed = {start: ZERO}, {start: None}, set()
SET_UP
    while frontier:
TAKE
        SKIP
        if problem.is_goal(u):
            return walk_back(parent, u)
        MARK
        took(u, GU, FU)
        for v, cost in problem.successors(u):
            new = NEW
            if TEST:
                G[v] = new
                PARENT
                if PUSHES:
PUSH
                    found(v, new)
"""
RECURSION = """
def search(problem, h):
    def visit(path, GU):
        u = path[-1]
        FU = PRIORITY
        if FU > limit:
            over.append(FU)
            return None
        if problem.is_goal(u):
            return path
        took(u, GU, FU)
        for v, cost in problem.successors(u):
            if v not in path and (answer := visit([*path, v], NEW)):
                return answer

    over = [h(problem.start)]
    while over:
        limit, over = min(over), []
        if answer := visit([problem.start], ZERO):
            return answer
"""
USUAL = {
    "SKIP": "if u in closed: continue",
    "MARK": "closed.add(u)",
    "NEW": "GU + cost",
    "TEST": "new < G.get(v, inf)",
    "PARENT": "parent[v] = u",
    "PUSHES": "True",
    "ZERO": "0",
    "F": "{g} + {h}",
}
RIGHT = {
    "plain": {},
    "g starts at 0.0": {"ZERO": "0.0"},
    "a global h": {"H": "estimate"},
    "reopens": {"PARENT": "parent[v] = u; closed.discard(v)"},
    "closed at push": {"TEST": "v not in closed and new < G.get(v, inf)"},
    "no closed set": {"SKIP": "pass", "MARK": "pass"},
    "weighted": {"F": "{g} + 3 * {h}"},
}
SLIPS = {
    "last arc": {"NEW": "cost"},
    "counts steps": {"NEW": "GU + 1"},
    "h in g": {"NEW": "GU + cost + h(v)"},
    "always replaces": {"TEST": "v not in closed"},
    "first route": {"TEST": "v not in G"},
    "old entry": {"PUSHES": "first", "NEW": "GU + cost; first = v not in G"},
    "parent once": {"PARENT": "parent.setdefault(v, u)"},
    "h only": {"F": "{h}"},
    "g only": {"F": "{g}"},
    "minus h": {"F": "{g} - {h}"},
    "h squared": {"F": "{g} + {h} ** 2"},
    "largest first": {"F": "-({g} + {h})"},
}
NAMES = [{"G": "g", "GU": "spent", "FU": "f"}, {"G": "best", "GU": "d", "FU": "key"}]


class Node:
    def __init__(self, state, paid, rank, before):
        self.state, self.paid, self.rank, self.before = state, paid, rank, before


Entry = namedtuple("Entry", "total place so_far")


def walk_back(parent, state):
    path = [state]
    while parent[path[-1]] is not None and len(path) < 999:
        path.append(parent[path[-1]])
    return path[::-1]


class Program(NamedTuple):
    style: str
    habit: str
    names: int = 0
    method: bool = False

    def source(self):
        parts = USUAL | {"H": "h"} | (RIGHT | SLIPS)[self.habit]

        def f(g, state):
            return parts["F"].format(g=g, h=f"{parts['H']}({state})")

        if self.style == "recursion":
            text = RECURSION.replace("PRIORITY", f("GU", "u")).replace("[h(", f"[{parts['H']}(")
            parts["NEW"] = parts["NEW"].partition(";")[0]
        else:
            set_up, push, take = STYLES[self.style]
            text = LOOP.replace("SET_UP", indent(set_up.replace("F0", f("0", "start")), " " * 4))
            text = text.replace("PUSH\n", indent(push.replace("F", f("new", "v")), " " * 20) + "\n")
            text = text.replace("TAKE", indent(take, " " * 8))
            text = text.replace("KEY(s)", f("G[s]", "s")).replace("KEY(u)", f("G[u]", "u"))
            if self.style == "PriorityQueue":
                text = text.replace("while frontier", "while not waiting.empty()")
        for word in ("SKIP", "MARK", "NEW", "TEST", "PARENT", "PUSHES", "ZERO"):
            text = text.replace(word, parts[word])
        text = re.sub(r"\b(GU|FU|G)\b", lambda found: NAMES[self.names][found[0]], text)
        if self.method:
            text = re.sub(r"\b(frontier|waiting|closed|parent|g|best)\b", r"self.\1", text)
            text = indent(text.replace("def search(", "def run(self, "), " " * 4)
            text = f"class Solver:{text}\ndef search(problem, h):\n return Solver().run(problem, h)"
        return dedent(text)

    def build(self, h):
        """The function, and the lists that it will fill with what it took and what it found."""
        taken, stored, parts = [], [], USUAL | (RIGHT | SLIPS)[self.habit]
        priority = eval("lambda g, h: " + parts["F"].format(g="g", h="h"))

        def took(state, g, f):
            taken.append((state, g, priority(g, h(state)) if f is None else f))

        def found(state, g):
            stored.append((state, g, priority(g, h(state))))

        scope = {"took": took, "found": found, "estimate": h, "walk_back": walk_back, "inf": inf}
        scope |= {module.__name__: module for module in (bisect, heapq, itertools, queue)}
        scope |= {"Node": Node, "Entry": Entry, "__name__": "__main__"}
        exec(compile(self.source(), "<reader>", "exec"), scope)
        return scope["search"], taken, stored


def programs(habits):
    """Every style with every one of these habits. Names and methods are shared out among them."""
    pairs = itertools.product([*STYLES, "recursion"], habits)
    for number, (style, habit) in enumerate(pairs):
        yield Program(style, habit, number // 3 % 2, number % 5 == 0 and style != "recursion")
