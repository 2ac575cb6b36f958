"""The words of a sheet: its rules, its questions and their answers."""

import random
import unicodedata
from collections.abc import Collection, Iterable, Mapping
from math import inf

from heuristics.problem import State
from heuristics.search.audit import inconsistent_arcs
from heuristics.search.space import Space
from heuristics.search.ties import alphabetical
from heuristics.support.costs import cheaper, format_cost
from heuristics.views.worksheets.exercise import SEARCHES, TIES, Exercise

PROPERTIES = ("admissible", "consistent")
QUESTIONS = ("trace", *SEARCHES, *PROPERTIES, "admissible-range", "consistent-range")
PRIORITIES = {"uniform-cost": "g", "greedy": "h", "astar": "f = g + h", "trace": "f = g + h"}


def named(nodes: Iterable[State], between: str = ", ") -> str:
    """Names in a row. The marks keep right-to-left names from turning the row round."""
    names = list(map(str, nodes))
    turns = any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in "".join(names))
    return between.join(f"\u200e{name}\u200e" if turns else name for name in names)


def rules(exercise: Exercise, kinds: Collection[str]) -> str:
    """Every convention on which the answers to these kinds of question depend."""
    route, tree = exercise.route, exercise.tree
    best_first = any(kind in PRIORITIES for kind in kinds)
    searches = best_first or any(kind in SEARCHES for kind in kinds)
    # Where do "n10", "n2" and "Örebro" go? Unless every name is plain letters, the sheet says.
    nodes = sorted(route.network, key=lambda node: alphabetical(0, 0, 0, node))
    obvious = all(str(node).isascii() and str(node).isalpha() for node in nodes)
    sentences = {
        f"The start is {named([route.start])}, and the goal is {named(route.goals, ' or ')}.": True,
        f"Edges go {'one way' if route.network.directed else 'both ways'} at the cost shown.": True,
        "Generate children in alphabetical order.": searches,
        f"That order is {named(nodes)}.": searches and not obvious,
        "Stop when you take a goal, and list it last.": searches,
        "Use tree search: a state may be taken many times.": searches and tree,
        "Skip a child that is already on its own path.": searches and tree == "no cycles",
        "Use graph search.": searches and not tree,
        f"When you choose by g, h or f, break a tie by taking {TIES[exercise.ties]}.": best_first,
        "In those searches a cheaper route to a waiting state replaces the old one, and counts as "
        "new; an equal one does not.": best_first and not tree,
        "A consistent h must be 0 at a goal.": any(map(exercise.h.get, route.goals)),
        "A search that uses h drops a state with h = inf.": inf in exercise.h.values(),
    }
    return " ".join(sentence for sentence, applies in sentences.items() if applies)


def search_question(exercise: Exercise, kind: str) -> tuple[str, str]:
    """The question about one search, and its answer. "trace" is A*, with a table to fill in."""
    tree, limit = exercise.tree, exercise.limit
    if kind == "breadth-first":
        skips = "a child that is waiting or has been taken"
        early = exercise.goal_test == "generation"
        how = ", but stop as soon as you generate a goal" if early else ""
    elif kind == "depth-first" and limit is None:
        skips, how = "a state that has been expanded", " by recursion, first child first"
    elif kind in ("depth-first", "iterative-deepening"):
        bound = f"a limit of {limit}" if kind == "depth-first" else "limits of 1, 2, 3, …"
        skips = "a child that is on its own path"
        how = f" with {bound} steps. At the limit, test a state, but list it only if it is a goal"
        if kind == "iterative-deepening":
            how += ". Give up after a pass in which no state is at the limit"
    else:
        skips, how = "a state that has been expanded", f", by lowest {PRIORITIES[kind]}"
        if kind == "uniform-cost" and exercise.ties.endswith("_h"):
            how += ". Ignore h, even in a tie"
    repeats = f" Skip {skips}."
    if kind in ("astar", "trace") and exercise.reopen:
        repeats = " Reopen an expanded state if you find a cheaper route to it."
    title = "A*" if kind in ("astar", "trace") else f"{kind} search"
    task = "Fill in the rows that you need" if kind == "trace" else "List the states taken in order"
    question = f"Run {title}{how}.{'' if tree else repeats} {task}. Give the path and its cost."

    recording = exercise.run("astar" if kind == "trace" else kind)
    passes: list[list[State]] = [[]]
    for event in recording.events:
        if event.kind == "bound":
            passes.append([])
        elif event.kind in ("expand", "goal"):
            passes[-1].append(exercise.node(event.state))
    order, result = " | ".join(named(states) for states in passes if states), recording.result
    found = "No path is found."
    if result.cost is not None:
        path = named(map(exercise.node, result.path), " → ")
        found = f"Path: {path}, at cost {format_cost(result.cost)}."
    return question, found if kind == "trace" else f"Order: {order or 'none'}.\n{found}"


class Estimates:
    """Answers the questions about h: is it admissible or consistent, and what would keep it so?"""

    def __init__(self, exercise: Exercise) -> None:
        self.h, self.goals = exercise.h, exercise.route.goals
        network = exercise.route.network
        self.arcs = [(u, v, cost) for u in network for v, cost in network.successors(u)]
        self.nodes = [node for node in network if node not in self.goals] or list(network)
        space = Space(exercise.route, inf, starts=network)
        self.distance = dict(zip(space.states, space.distance, strict=True))

    def faults(self, quality: str, h: Mapping[State, float]) -> list[str]:
        """Each place at which h is not "admissible", or not "consistent"."""
        show, places = format_cost, self.distance if quality == "admissible" else self.goals
        faults = [
            f"h({named([n])}) = {show(h[n])}, but its true distance is {show(self.distance[n])}"
            for n in places
            if cheaper(self.distance[n], h[n])
        ]
        for u, v, cost in inconsistent_arcs(self.arcs, h) if quality == "consistent" else []:
            faults.append(f"{named([u, v], ' → ')} has {show(h[u])} > {show(cost)} + {show(h[v])}")
        return faults

    def range(self, quality: str, node: State) -> tuple[float, float] | None:
        """The least and greatest h(node) that give h this quality, if any value does."""
        low, high = 0.0, self.distance[node]
        if quality == "consistent" and node not in self.goals:
            low = max([0, *(self.h[u] - c for u, v, c in self.arcs if v == node != u)])
            high = min([inf, *(c + self.h[v] for u, v, c in self.arcs if u == node != v)])
        return None if self.faults(quality, {**self.h, node: low}) else (low, high)

    def pick_node(self, rng: random.Random) -> State:
        """A state to ask ranges about: if possible, one whose ranges are not empty."""
        nodes = rng.sample(self.nodes, len(self.nodes))
        return max(nodes, key=lambda n: sum(bool(self.range(q, n)) for q in PROPERTIES))

    def pick_change(self, rng: random.Random, avoid: State) -> dict[State, float]:
        """A new value for one estimate. Both qualities, one and neither are equally likely."""
        changes: dict[int, list[tuple[State, float]]] = {}
        for node in self.nodes:
            ranges = list(filter(None, (self.range(quality, node) for quality in PROPERTIES)))
            for value in {*range(int(self.distance[node]) + 4)} - {self.h[node]}:
                kept = sum(low <= value <= high for low, high in ranges)
                changes.setdefault(kept, []).append((node, value))
        alike = changes[rng.choice(sorted(changes))]
        return dict([rng.choice([change for change in alike if change[0] != avoid] or alike)])

    def question(self, kind: str, node: State, change: Mapping[State, float]) -> tuple[str, str]:
        """A question and its answer. A range is that of h(node); the others suppose `change`."""
        quality, name = kind.removesuffix("-range"), f"h({named([node])})"
        if kind in PROPERTIES:
            faults = self.faults(quality, {**self.h, **change})
            ask = "".join(f"If h({n}) alone became {h}, would h be" for n, h in change.items())
            answer = f"No: {'; '.join(faults)}." if faults else "Yes."
            return f"{ask or 'Is h'} {quality}? If not, show where it fails.", answer
        answer = "None."
        if ends := self.range(quality, node):
            low, high = map(format_cost, ends)
            answer = f"{name} ≥ {low}." if ends[1] == inf else f"{low} ≤ {name} ≤ {high}."
        return f"With the rest of h as drawn, which values of {name} ≥ 0 make h {quality}?", answer
