"""A solution that a contestant can follow by hand, for an input on which their program fails."""

from collections.abc import Iterable
from itertools import accumulate, islice, pairwise

from heuristics.domains import blocks, knights
from heuristics.judge.cases import Batch, Board, Case, Graph, Maze, Ratio
from heuristics.judge.problems import solve_board, solve_maze
from heuristics.search.best_first import astar
from heuristics.search.deepening import ida_star

SHOWN = 8  # routes


def solution(case: Case) -> str:
    """The moves, routes or sum behind the expected answer."""
    match case:
        case Board():
            path = solve_board(case.digits).path
            moved = (after[before.index(0)] for before, after in pairwise(path))
            return _steps("Slide these tiles in turn", moved)
        case Batch():
            solve = _jumps if case.name == "P2324" else _pastes
            return "\n".join(f"Case {i}: {solve(item)}" for i, item in enumerate(case.items, 1))
        case Maze():
            path = solve_maze(case.rows, case.start, case.goal).path
            return _steps("Visit these cells (row,column)", map(_cell, path))
        case Graph():
            return _routes(case)
    assert isinstance(case, Ratio)
    terms = " + ".join(f"1/{term}" for term in case.answer.split())
    return f"{case.a}/{case.b} = {terms}\nAny sum as short, with the same last term, is right too."


def _jumps(board: str) -> str:
    if knights.fewest_moves(board) is None:
        return "No solution has 15 moves or fewer."
    problem = knights.Knights(board)
    path = astar(problem, knights.matching(problem)).path
    squares = (_cell(divmod(empty, 5)) for *_, empty in path[1:])
    return _steps("Move the knights on these squares (row,column)", squares)


def _pastes(book: tuple[int, ...]) -> str:
    problem = blocks.BlockSort(book)
    return " -> ".join(map(problem.text, ida_star(problem, blocks.cycles(problem)).path))


def _routes(graph: Graph) -> str:
    """The last few routes that matter. Under a budget, they end with the first one too many."""
    wanted, unit = (int(graph.answer) + 1, 100) if graph.name == "P2483" else (graph.k, 1)
    routes = list(islice(graph.routes(), wanted))
    totals, lines = list(accumulate(route.cost for route in routes)), []
    for i in range(len(routes))[-SHOWN:]:
        line = f"Route {i + 1} costs {routes[i].cost / unit:.12g}"
        line += f", {totals[i] / unit:.12g} in all" if graph.name == "P2483" else ""
        lines.append(f"{line}: {'-'.join(map(str, routes[i].path))}")
    if len(routes) < wanted:
        lines.append("There is no other route." if routes else "There is no route.")
    return "\n".join(lines)


def _steps(title: str, steps: Iterable[object]) -> str:
    listed = " ".join(map(str, steps))
    return f"{title}: {listed}" if listed else "It is already solved."


def _cell(cell: tuple[int, int]) -> str:
    return f"({cell[0] + 1},{cell[1] + 1})"
