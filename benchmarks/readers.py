"""Searches as a reader might write them. Run as a program, it answers P1746."""

import sys
from collections import deque
from heapq import heappop, heappush
from itertools import count, pairwise
from math import inf


def search(start, is_goal, successors, h, weight):
    """A*, which is faulty with a weight above 1."""
    order, best = count(), {start: 0}
    frontier = [(h(start), next(order), 0, [start])]
    while frontier:
        _, _, g, path = heappop(frontier)
        if g > best[path[-1]]:
            continue
        if is_goal(path[-1]):
            return path
        for child, cost in successors(path[-1]):
            if g + cost < best.get(child, inf):
                best[child] = g + cost
                f = g + cost + weight * h(child)
                heappush(frontier, (f, next(order), g + cost, [*path, child]))


def on_problem(problem, h, weight=1):
    return search(problem.start, problem.is_goal, problem.successors, h, weight)


def on_pacman(problem, heuristic, weight=1):
    def successors(state):
        for child, action, cost in problem.getSuccessors(state):
            actions[state, child] = action
            yield child, cost

    actions, start = {}, problem.getStartState()
    path = search(start, problem.isGoalState, successors, lambda s: heuristic(s, problem), weight)
    return path and [actions[step] for step in pairwise(path)]


def on_graph(graph, start, goal, h, weight=1):
    return search(start, lambda u: u == goal, lambda u: graph[u].items(), lambda u: h[u], weight)


def on_lists(graph, start, goal, h, weight=1):
    return search(start, lambda u: u == goal, lambda u: graph[u], lambda u: h[u], weight)


def beside(row, col, rows, columns):
    around = (row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)
    return [(r, c) for r, c in around if 0 <= r < rows and 0 <= c < columns]


def on_maze(maze, start, goal, weight=1):
    def successors(cell):
        return [((r, c), 1) for r, c in beside(*cell, len(maze), len(maze[0])) if not maze[r][c]]

    def manhattan(cell):
        return abs(cell[0] - goal[0]) + abs(cell[1] - goal[1])

    return search(start, lambda cell: cell == goal, successors, manhattan, weight)


def on_puzzle(board, goal, weight=1):
    def successors(board):
        for r, c in beside(*divmod(board.index(0), 3), 3, 3):
            swap = {0: board[3 * r + c], board[3 * r + c]: 0}
            yield tuple(swap.get(tile, tile) for tile in board), 1

    def misplaced(board):
        return sum(0 != tile != home for tile, home in zip(board, goal, strict=True))

    return search(board, lambda board: board == goal, successors, misplaced, weight)


FORMS = {"problem": on_problem, "pacman": on_pacman, "graph": on_graph, "lists": on_lists}
FORMS |= {"maze": on_maze, "puzzle": on_puzzle}


def hill_climbing(problem, h):
    """It goes back and forth for ever at the first local minimum."""
    path = [problem.start]
    while not problem.is_goal(path[-1]):
        path.append(min((child for child, _ in problem.successors(path[-1])), key=h))
    return path


def answer_p1746(too_far):
    """Breadth-first search, which is wrong once the answer reaches `too_far`."""
    _, *rows, r1, c1, r2, c2 = sys.stdin.read().split()
    start, goal = (int(r1) - 1, int(c1) - 1), (int(r2) - 1, int(c2) - 1)
    queue, steps = deque([start]), {start: 0}
    while queue and goal not in steps:
        for r, c in beside(*(cell := queue.popleft()), len(rows), len(rows)):
            if rows[r][c] == "0" and (r, c) not in steps:
                steps[r, c] = steps[cell] + 1
                queue.append((r, c))
    return min(steps.get(goal, -1), too_far - 1)


if __name__ == "__main__":
    print(answer_p1746(int(sys.argv[1])))
