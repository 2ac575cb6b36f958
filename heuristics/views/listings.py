"""A solution as text: its moves, and its states as the problem writes them."""

from itertools import zip_longest

from heuristics.domains.rules import FrozenProblem
from heuristics.result import Result
from heuristics.support.messages import state_text
from heuristics.support.table import Table
from heuristics.support.text import abridged
from heuristics.watching.tracebacks import describe_error

WIDTH = 80  # letters


def listing(result: Result, with_states: bool) -> str:
    """The moves and states of a path, if its problem has a `move` or a `text` to show them by.

    >>> from heuristics import Problem, uniform_cost
    >>> text = lambda n: "|" * n + "\\n="
    >>> tally = Problem(1, lambda n: n == 2, lambda n: [(n + 1, 1)], text=text)
    >>> print(listing(uniform_cost(tally), with_states=True))
    start   step 1
    |       ||
    =       =
    """
    drawn = isinstance(result.problem, FrozenProblem) and not result.problem.overrides("move")
    try:
        moves = [] if drawn else list(map(str, result.moves))  # a picture shows a built-in move
    except Exception as error:  # the problem may have a `move` that means something else
        return f"No moves are shown, because move(state, child) raised {describe_error(error)}"
    line = f"Moves: {', '.join(moves[:200])}{', ...' if moves[200:] else '.'}" if moves else ""
    if not (with_states and result.path and callable(getattr(result.problem, "text", None))):
        return line
    names = ["start", *(moves or [f"step {step}" for step in range(1, len(result.path))])]
    steps = abridged(list(zip(names, result.path, strict=True)), 31, first=15, last=15, gap=None)
    blocks = [
        [step[0], *state_text(result.problem, step[1]).split("\n")] if step else ["..."]
        for step in steps
    ]
    if all(len(block) <= 2 for block in blocks):
        return repr(Table(["move", "state"], [(block * 2)[:2] for block in blocks]))
    width = max(len(line) for block in blocks for line in block) + 2
    across = max(1, WIDTH // width)
    rows = [
        zip_longest(*blocks[i : i + across], fillvalue="") for i in range(0, len(blocks), across)
    ]
    boards = "\n\n".join(
        "\n".join("".join(part.ljust(width) for part in line).rstrip() for line in row)
        for row in rows
    )
    return f"{line}\n\n{boards}".lstrip("\n")
