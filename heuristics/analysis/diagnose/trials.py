"""The small graphs on which `diagnose` tries a search, and how to make one smaller still."""

import random
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from itertools import combinations, pairwise
from math import inf

from heuristics.analysis.audit import inconsistent_arcs
from heuristics.costs import format_cost
from heuristics.domains import graph
from heuristics.domains.graph.reading import graph_of, read_arcs
from heuristics.search.best_first import distances

Arc = tuple[str, str, float]

NAMES = [*"ABCDEFGHIJKLMNOPQR", *(f"N{number}" for number in range(19, 61))]
INCONSISTENT, NO_PATH, AT_GOAL = "an inconsistent h", "no path", "a start that is a goal"


class State:
    """A state with only what a search may rely on: it can be hashed and tested with ==."""

    def __init__(self, name: str) -> None:
        self.name = name

    def __eq__(self, other: object) -> bool:
        return isinstance(other, State) and self.name == other.name

    def __hash__(self) -> int:
        return int(self.name, 36)  # a string's own hash, and so a set's order, varies between runs

    def __bool__(self) -> bool:
        return self.name != "0"  # like the number, which is a state of many problems

    def __repr__(self) -> str:
        return self.name


@dataclass(frozen=True, repr=False)
class Trial:
    """A problem on a small graph, with its heuristic: run it as `search(trial, trial.h)`.

    >>> trial = Trial.read("ST3 SA1 AT1", A=1)
    >>> trial, trial.successors(trial.start)
    (ST3 SA1 AT1, from S to T, with h(A) = 1 and 0 elsewhere, [(T, 3), (A, 1)])
    """

    arcs: tuple[Arc, ...]
    estimates: Mapping[str, float] = field(default_factory=dict)
    goals: tuple[str, ...] = ("T",)
    source: str = "S"

    @classmethod
    def read(cls, arcs: str, goals: str = "T", **estimates: float) -> "Trial":
        """A trial from arcs such as "SA2", kept in the order given. Other estimates are 0."""
        return cls(tuple(read_arcs(arcs)), estimates, tuple(goals))

    @property
    def start(self) -> State:
        return State(self.source)

    @property
    def goal(self) -> State | None:
        return State(self.goals[0]) if len(self.goals) == 1 else None

    def is_goal(self, state: State) -> bool:
        return _name(state) in self.goals

    def successors(self, state: State) -> list[tuple[State, float]]:
        return [(State(child), cost) for child, cost in self.out[_name(state)]]

    def h(self, state: State | str) -> float:
        return self.estimates.get(_name(state), 0)

    @cached_property
    def out(self) -> dict[str, list[tuple[str, float]]]:
        """For the name of every state, the arcs that leave it."""
        names = [self.source, *(name for arc in self.arcs for name in arc[:2]), *self.goals]
        out: dict[str, list[tuple[str, float]]] = {name: [] for name in names}
        for u, v, cost in self.arcs:
            out[u].append((v, cost))
        return out

    @cached_property
    def remaining(self) -> dict[str, float]:
        """The perfect heuristic."""
        into: dict[str, list[tuple[str, float]]] = {name: [] for name in self.out}
        for u, v, cost in self.arcs:
            into[v].append((u, cost))
        into["any goal"] = [(goal, 0) for goal in self.goals]
        found = distances("any goal", into.__getitem__)
        return {name: found.get(name, inf) for name in self.out}

    def steps(self, path: list[str]) -> list[float]:
        """The cost of each step of a path, and inf where there is no arc."""
        return [min((c for w, c in self.out[u] if w == v), default=inf) for u, v in pairwise(path)]

    @cached_property
    def oddities(self) -> list[str]:
        """The unusual features of this trial, such as a cycle or an arc of cost 0."""
        h, costs = {name: self.h(name) for name in self.out}, [cost for *_, cost in self.arcs]
        present = {
            INCONSISTENT: bool(inconsistent_arcs(self.arcs, h)),
            NO_PATH: self.remaining[self.source] == inf,
            AT_GOAL: self.source in self.goals,
            "a cycle": self._has_cycle(),
            "an arc of cost 0": 0 in costs,
            "a cost that is not whole": any(cost % 1 for cost in costs),
            "a very large cost": any(cost > 900 for cost in costs),
            "two arcs between the same states": len({a[:2] for a in self.arcs}) < len(costs),
            "more than one goal": len(self.goals) > 1,
            "a dead end with h = inf": inf in self.estimates.values(),
            "a state that counts as false, as 0 does in `while state:`": "0" in self.out,
            "many states": len(self.out) > 10,
        }
        return [oddity for oddity, found in present.items() if found]

    def _has_cycle(self) -> bool:
        left = set(self.out)
        while ends := {u for u in left if not any(v in left for v, _ in self.out[u])}:
            left -= ends
        return bool(left)

    def route(self) -> graph.GraphRoute:
        """The same graph as a networkx route to the first goal, with strings for states."""
        G = graph_of(self.arcs)
        G.add_nodes_from(self.out)
        return graph.route(G, self.source, self.goals[0])

    def __repr__(self) -> str:
        form = "{}{}{}" if all(len(n) == 1 and n.isalpha() for n in self.out) else "{}>{}:{}"
        arcs = abridged([form.format(u, v, format_cost(c)) for u, v, c in self.arcs]) or "no arcs"
        known = [f"h({n}) = {format_cost(self.h(n))}" for n in self.out if self.h(n)]
        h = f"{abridged(known, ', ')} and 0 elsewhere" if known else "h = 0"
        return f"{arcs}, from {self.source} to {' or '.join(self.goals)}, with {h}"


def _name(state: State | str) -> str:
    if not isinstance(state, State | str):
        raise TypeError(f"expected a state of the problem, not a {type(state).__name__}")
    return str(state)


def abridged(words: list[str], gap: str = " ") -> str:
    """Words on one line, without the middle if there are very many."""
    return gap.join(words if len(words) <= 24 else [*words[:8], "...", *words[-3:]])


# Each is the smallest graph that we know for some mistake; random graphs catch the variations.
HANDMADE = [
    Trial.read("ST1", S=1),
    Trial.read("SA1 AT1", S=2, A=1),
    Trial.read("ST3 SA1 AT1", S=2, A=1),
    Trial.read("SA1 AT1 ST3", S=2, A=1),
    Trial.read("SA1 AT2 ST2"),
    Trial.read("SA2 AT2 ST3", S=2, A=2),
    Trial.read("SA1 AT3 ST5", S=4, A=3),
    Trial.read("SA1 ST1"),
    Trial.read("SA1 SB1 AT1 BT1", S=2, A=1, B=1),
    Trial.read("SA1 SB5 ST4 AB1 BT1"),
    Trial.read("SA1 SB3 ST4 AB1 BT1"),
    Trial.read("SA1 SB2 ST4 AB3 BT1"),
    Trial.read("SA1 SB3 AB1 BT3", A=4),
    Trial.read("SA1 SB4 ST6 AB1 BT3", A=4),
    Trial.read("SA1 SB1 SC6 AC3 BC1 CT9 ST12", A=7, B=10),  # C must be reopened twice
    Trial.read("", goals="S"),
    Trial.read("SA1 AS1", goals="S"),
    Trial.read(""),
    Trial.read("SA1"),
    Trial.read("SA1 AS1"),
    Trial.read("SA1 AB1 BA1"),
    Trial.read("SA1 AS1 AT3"),
    Trial.read("SA1 AA1 AT3"),
    Trial.read("ST0"),
    Trial.read("SA0 AS0 AT1"),
    Trial.read("SA1 AB0 BA0 BT1"),
    Trial.read("SA0.25 AT0.25 ST0.75"),
    Trial.read("SA0.75 AT0.75 ST1.25"),
    Trial.read("SA0.0001 AT0.0001 ST0.0003"),
    Trial.read("SA1 AT1000 ST1002", A=1000),  # even a slight weight on h shows here
    Trial.read("ST10000000000"),
    Trial.read("SA3 SA1 AT1 ST3"),
    Trial.read("SA1 SA3 AT1 ST3"),
    Trial.read("ST2 SU1", goals="TU"),
    Trial.read("SA1 ST2", A=inf),
    Trial((("S", "0", 1), ("0", "T", 1))),
    Trial((("0", "T", 1),), source="0"),
    Trial(tuple((u, v, 1) for u, v in pairwise(["S", *NAMES, "T"]))),
    Trial((*(("S", name, i + 1) for i, name in enumerate(NAMES[:18])), ("R", "T", 1))),
]


@cache
def battery() -> list[Trial]:
    """Every trial, with plain ones before unusual ones, and small before large."""
    rng = random.Random(0)
    trials = HANDMADE + [_random_trial(rng) for _ in range(300)]
    # Inconsistency comes last, because a search with some other fault seldom reopens either.
    return sorted(
        trials,
        key=lambda t: (INCONSISTENT in t.oddities, bool(t.oddities), len(t.out), len(t.arcs)),
    )


def _random_trial(rng: random.Random) -> Trial:
    names = ["S", *NAMES[: rng.randint(2, 7)], "T"]
    backwards, spread = rng.choice([0, 0, 0.12]), rng.choice([1, 3, 6])
    # Long jumps are expensive, so that the first route to a state is seldom the cheapest.
    arcs = [
        (u, v, rng.randint(1, spread * abs(j - i) + (j - i) ** 2))
        for i, u in enumerate(names)
        for j, v in enumerate(names)
        if i != j and rng.random() < ((0.9 if j == i + 1 else 0.45) if i < j else backwards)
    ]
    rng.shuffle(arcs)
    trial = Trial(tuple(arcs))
    if rng.random() < 0.3:  # admissible, and likely to force reopening
        h = {name: rng.choice([0, d]) for name, d in trial.remaining.items()}
    else:  # distances under lower costs are consistent
        share = rng.random()
        h = Trial(tuple((u, v, round(share * cost)) for u, v, cost in arcs)).remaining
    return replace(trial, estimates={name: min(value, 99) for name, value in h.items()})


@cache
def long_path() -> Trial:
    """One long path, with more steps than the usual limits that people put on a loop."""
    names = ["S", *(f"N{number}" for number in range(1, 1200)), "T"]
    return Trial(tuple((u, v, 1) for u, v in pairwise(names)))


@cache
def trees(depth: int) -> list[Trial]:
    """Trees without a goal and with a consistent h. They show the order in which a search works."""
    rng, made = random.Random(depth), []
    for _ in range(12):
        arcs, h, level = [], {"S": 20}, {"S": 0}
        for name in NAMES[:8]:
            parent, cost = rng.choice([n for n in level if level[n] < depth]), rng.randint(1, 9)
            arcs.append((parent, name, cost))
            h[name], level[name] = max(0, h[parent] + rng.randint(-cost, 6)), level[parent] + 1
        made.append(Trial(tuple(arcs), h))
    return made


@cache
def dense_graphs() -> list[Trial]:
    """Dense graphs with no goal, even costs and h = 0, in which waiting states improve often."""
    rng, pairs = random.Random(0), list(combinations(enumerate(["S", *NAMES[:9]]), 2))
    return [
        Trial(tuple((u, v, 2 * rng.randint(1, 9 * (j - i))) for (i, u), (j, v) in order))
        for order in (rng.sample(pairs, 36) for _ in range(40))
    ]


def exploit_order(dense: Trial, expanded: list[str]) -> Trial | None:
    """If a state was expanded before a nearer one, a trial in which that decides the answer.

    The early state becomes the goal, and the late one gets a short arc to it.
    """
    g = distances(dense.source, dense.out.__getitem__)
    for early, late in pairwise(expanded):
        if g.get(late, inf) < g.get(early, 0):
            return Trial((*dense.arcs, (late, early, 1)), goals=(early,))
    return None


def is_fair_edit(edit: Trial, original: Trial) -> bool:
    """Is h still admissible after an edit, and has the trial no new unusual feature?"""
    admissible = all(edit.h(name) <= d for name, d in edit.remaining.items())
    return admissible and set(edit.oddities) <= set(original.oddities)


def smaller(trial: Trial) -> Iterator[Trial]:
    """The trial with one state or arc fewer, or with one number lower."""
    arcs, h = trial.arcs, trial.estimates
    for name in trial.out:
        if name != trial.source and name not in trial.goals:
            rest = tuple(arc for arc in arcs if name not in arc[:2])
            yield replace(trial, arcs=rest)
            bypasses = [(u, w, a + b) for u, v, a in arcs if v == name for w, b in trial.out[name]]
            yield replace(trial, arcs=rest + tuple(a for a in bypasses if name not in a[:2]))
    for i in range(len(arcs)):
        yield replace(trial, arcs=arcs[:i] + arcs[i + 1 :])
    for name in trial.out:
        for value in _lower(trial.h(name)):
            yield replace(trial, estimates={**h, name: value})
    for i, (u, v, cost) in enumerate(arcs):
        for value in _lower(cost):
            yield replace(trial, arcs=(*arcs[:i], (u, v, value), *arcs[i + 1 :]))


def _lower(number: float) -> list[float]:
    # Lowering a number that is already small would only create ties, which hide the fault.
    return [1, number // 2, number - 1] if 5 < number < 900 else []
