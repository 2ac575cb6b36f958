"""The small graphs on which `diagnose` tries a search."""

import random
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, total_ordering
from itertools import combinations, pairwise
from math import inf, isqrt
from typing import Any

from heuristics.clinic import cases
from heuristics.clinic.cases import Case, on_one_line
from heuristics.domains import graph
from heuristics.domains.graph.reading import read_arcs
from heuristics.search.audit import inconsistent_arcs
from heuristics.search.best_first import distances
from heuristics.search.space import Space
from heuristics.support.costs import format_cost

Arc = tuple[str, str, float]

NAMES = [*"ABCDEFGHIJKLMNOPQR", *(f"N{number}" for number in range(19, 1200))]
CYCLE, PARALLEL = "a cycle", "two arcs between the same states"
FALSE_STATE = "a state that counts as false, as 0 does in `while state:`"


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


@total_ordering
class OrderedState(State):
    """A state that can also be compared, as strings and tuples can."""

    def __lt__(self, other: State) -> bool:
        return self.name < other.name


@dataclass(frozen=True, repr=False)
class Trial(Case):
    """A problem on a small graph, with its heuristic: run it as `search(trial, trial.h)`.

    >>> trial = Trial.read("ST3 SA1 AT1", A=1)
    >>> trial, trial.successors(trial.start)
    (ST3 SA1 AT1, from S to T, with h(A) = 1 and 0 elsewhere, [(T, 3), (A, 1)])
    """

    arcs: tuple[Arc, ...]
    estimates: Mapping[str, float] = field(default_factory=dict)
    goals: tuple[str, ...] = ("T",)
    source: str = "S"
    state: type[State] = OrderedState
    optional: bool = field(default=False, compare=False)
    noun = "graph"

    @classmethod
    def read(cls, arcs: str, goals: str = "T", **estimates: float) -> "Trial":
        """A trial from arcs such as "SA2", kept in the order given. Other estimates are 0."""
        return cls(tuple(read_arcs(arcs)), estimates, tuple(goals))

    @property
    def start(self) -> State:
        return self.state(self.source)

    @property
    def goal(self) -> State | None:
        return self.state(self.goals[0]) if len(self.goals) == 1 else None

    def is_goal(self, state: State) -> bool:
        return name_of(state) in self.goals

    def successors(self, state: State) -> list[tuple[State, float]]:
        return [(self.state(child), cost) for child, cost in self.out[name_of(state)]]

    def h(self, state: State | str) -> float:
        return self.estimates.get(name_of(state), 0)

    def moves(self, state: str) -> list[tuple[str, float]]:
        return self.out[state]

    def state_of(self, item: Any) -> str | None:
        return str(item) if isinstance(item, State | str) and str(item) in self.out else None

    @cached_property
    def size(self) -> int:
        return len(self.arcs)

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
        space = Space(self.problem(), inf, starts=self.out)
        return dict(zip(space.states, space.distance, strict=True))

    @cached_property
    def oddities(self) -> list[str]:
        h, costs = {name: self.h(name) for name in self.out}, [cost for *_, cost in self.arcs]
        present = {
            cases.INCONSISTENT: bool(inconsistent_arcs(self.arcs, h)),
            cases.NO_PATH: self.remaining[self.source] == inf,
            cases.AT_GOAL: self.source in self.goals,
            CYCLE: len(self.out) <= 10 and self._has_cycle(),
            cases.FREE_ARC: 0 in costs,
            cases.FRACTION: any(cost % 1 for cost in costs),
            cases.LARGE_COST: any(cost > 900 for cost in costs),
            PARALLEL: len({a[:2] for a in self.arcs}) < len(costs),
            cases.SEVERAL_GOALS: len(self.goals) > 1,
            cases.DEAD_END: inf in self.estimates.values(),
            FALSE_STATE: "0" in self.out,
            cases.MANY: len(self.out) > 10,
            cases.UNORDERED: self.state is State,
        }
        return [oddity for oddity, found in present.items() if found]

    def _has_cycle(self) -> bool:
        left = set(self.out)
        while ends := {u for u in left if not any(v in left for v, _ in self.out[u])}:
            left -= ends
        return bool(left)

    def route(self) -> graph.GraphRoute:
        """The same graph as a networkx route to the first goal, with strings for states."""
        import networkx as nx

        G: Any = nx.MultiDiGraph() if PARALLEL in self.oddities else nx.DiGraph()
        G.add_nodes_from(self.out)
        G.add_weighted_edges_from(self.arcs)
        if cases.MANY in self.oddities and all(len(arcs) < 2 for arcs in self.out.values()):
            width, chain = isqrt(2 * len(G)), nx.dfs_preorder_nodes(G, self.source)
            for i, name in enumerate(chain):  # one long path winds to and fro, to fit on the page
                row, col = divmod(i, width)
                G.nodes[name]["pos"] = (width - 1 - col if row % 2 else col, -row)
        return graph.route(G, self.source, list(self.goals) if self.goal is None else self.goals[0])

    def __repr__(self) -> str:
        form = "{}{}{}" if all(len(n) == 1 and n.isalpha() for n in self.out) else "{}>{}:{}"
        arcs = (
            on_one_line([form.format(u, v, format_cost(c)) for u, v, c in self.arcs]) or "no arcs"
        )
        known = [f"h({n}) = {format_cost(self.h(n))}" for n in self.out if self.h(n)]
        h = f"{on_one_line(known, ', ')} and 0 elsewhere" if known else "h = 0"
        return f"{arcs}, from {self.source} to {' or '.join(self.goals)}, with {h}"


def name_of(state: State | str) -> str:
    if not isinstance(state, State | str):
        raise TypeError(f"expected a state of the problem, not a {type(state).__name__}")
    return str(state)


def chain(length: int) -> Trial:
    """One long path, which shows a limit on the work."""
    return Trial(tuple((u, v, 1) for u, v in pairwise(["S", *NAMES[:length], "T"])))


def fan(width: int) -> Trial:
    """A wide frontier whose worst state is the only way on, which shows a limit on its size."""
    arcs = [("S", name, 1 + (i == width - 1)) for i, name in enumerate(NAMES[:width])]
    return Trial((*arcs, (NAMES[width - 1], "T", 1)))


def reopening(times: int) -> Trial:
    """A graph on which Z is expanded again and again, each time by a cheaper route."""
    arcs: list[Arc] = [("Z", "T", 2 * times + 2), ("S", "T", 2 * times + 5)]
    for i, name in enumerate(NAMES[:times]):
        arcs += [("S", name, 1), (name, "Z", times - i)]
    return Trial(tuple(arcs), {name: times + 2 + i for i, name in enumerate(NAMES[:times])})


# Each is the smallest graph that we know for some mistake; random graphs catch the variations.
CHOSEN = [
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
    Trial.read("ST1.8 SA1 AT0.6", A=0.6),  # rounding h or f upwards shows here
    Trial.read("ST1.25 SA1 AT0.125", A=0.125),
    Trial.read("ST1.4 SA1 AT0.2", A=0.2),
    Trial.read("SA1.1 AT0.1 ST1.4"),  # and rounding f downwards in one of these, as ties fall
    Trial.read("ST1.4 SA1.1 AT0.1"),
    Trial.read("ST1.4 SZ1.1 ZT0.1"),
    Trial.read("SA1 AT800 ST802", A=800),  # even a slight weight on h shows here
    Trial.read("SA1 AT2000 ST2002", A=2000),
    Trial.read("SA1 AT100000000 ST100000002", A=10**8),
    Trial.read("ST10000000000"),
    Trial.read("SA3 SA1 AT1 ST3"),
    Trial.read("SA1 SA3 AT1 ST3"),
    Trial.read("ST2 SU1", goals="TU"),
    Trial.read("SA1 ST2", A=inf),
    Trial((("S", "0", 1), ("0", "T", 1))),
    Trial((("0", "T", 1),), source="0"),
    *map(reopening, [4, 12]),
    *map(chain, [60, 1199]),
    *map(fan, [8, 30, 120, 1199]),
    *(
        replace(Trial.read(arcs), state=State)
        for arcs in ["SA1 ST1", "SA1 SB1 AT1 BT1", "SA1 SB2 AC1 BT1 CT1", "SA1 SB1 AC1 BC1 CT1"]
    ),
]


@cache
def all_trials() -> list[Trial]:
    """Every trial, with plain ones before unusual ones, and small before large."""
    rng = random.Random(0)
    trials = CHOSEN + [_random_trial(rng) for _ in range(300)]
    return sorted(trials, key=lambda t: (bool(t.oddities), len(t.out), len(t.arcs)))


@cache
def usual_trials(several_goals: bool) -> list[Trial]:
    """The trials without what only `search(problem, h)` is asked to cope with."""
    unusual = {PARALLEL, cases.DEAD_END, FALSE_STATE, cases.UNORDERED}
    unusual |= set() if several_goals else {cases.SEVERAL_GOALS}
    # Contest programs write 10**9 for infinity.
    return [t for t in all_trials() if not unusual & set(t.oddities) and not 10**9 < t.best < inf]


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
    unit = rng.choice([1, 1, 1, 1, 1 / 16])
    trial = Trial(tuple(arcs))
    if rng.random() < 0.3:  # admissible, and likely to force reopening
        h = {name: rng.choice([0, d]) for name, d in trial.remaining.items()}
    else:  # distances under lower costs are consistent
        share = rng.random()
        h = Trial(tuple((u, v, round(share * cost)) for u, v, cost in arcs)).remaining
    estimates = {name: unit * min(value, 99) for name, value in h.items()}
    return Trial(tuple((u, v, unit * cost) for u, v, cost in arcs), estimates, optional=True)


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
    g = distances(dense.source, dense.moves)
    for early, late in pairwise(expanded):
        if g.get(late, inf) < g.get(early, 0):
            return Trial((*dense.arcs, (late, early, 1)), goals=(early,))
    return None
