"""The eight contest problems, by name. Each is a subclass of `Case`."""

from heuristics.judge.case import Case
from heuristics.judge.problems.egyptian import EgyptianFraction
from heuristics.judge.problems.moves import Books, EightPuzzle, KnightBoards, Maze
from heuristics.judge.problems.routes import Budget, KthPath, KthWalk
from heuristics.judge.reading import Words
from heuristics.support.messages import brief

_IN_ORDER = EightPuzzle, KnightBoards, Maze, KthWalk, KthPath, Budget, Books, EgyptianFraction
PROBLEMS: dict[str, type[Case]] = {problem.name: problem for problem in _IN_ORDER}
AUDITED = {problem.name: problem.survey for problem in (EightPuzzle, KnightBoards)}


def solve(name: str, text: str) -> str:
    """The answer that a judge expects for this input. Malformed input raises a ValueError.

    >>> solve("p1379", "283104765"), solve("P1763", "19 45")
    ('4', '5 6 18')
    """
    return PROBLEMS[known_name(name)].solve(Words(text))


def known_name(name: str) -> str:
    """A problem's name as its judge writes it.

    >>> known_name("uva 11212")
    'UVa11212'
    """
    for known in PROBLEMS:
        if "".join(Words(str(name)).words).replace("-", "").lower() == known.lower():
            return known
    raise ValueError(f"There is no problem {brief(name)}. Choose from {', '.join(PROBLEMS)}.")
