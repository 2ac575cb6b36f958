import os
import random
import re
import subprocess
import sys
from collections import Counter
from fractions import Fraction
from itertools import combinations, count, permutations
from pathlib import Path

import networkx as nx
import pytest

from heuristics.judge import PROBLEMS, solve
from heuristics.judge.problems import routes

EXAMPLES = {
    "P1379": ("123\n845\n760\n", "2"),
    "P2324": ("1\n1*111\n01111\n00111\n00001\n00000\n", "1"),
    "P1746": ("4\n0000\n1110\n0000\n0111\n1 1 4 1\n", "9"),
    "POJ2449": ("3 4\n1 2 2\n2 3 2\n3 1 10\n1 3 5\n1 3 3\n", "18"),
    "P4467": ("4 5 2 1 4\n1 3 1\n1 2 1\n2 4 2\n3 4 2\n2 3 5\n", "1-3-4"),
    "P2483": ("3 3 9.9\n1 2 1.1\n2 2 1.1\n2 3 1.1\n", "3"),
    "UVa11212": ("5\n5 4 3 2 1\n2\n1 2\n0\n", "Case 1: 3\nCase 2: 0"),
    "P1763": ("16 38\n", "4 6 228"),
}


def command(*arguments, given=b"", **options):
    line = [sys.executable, "-m", "heuristics", *arguments]
    return subprocess.run(line, input=given, capture_output=True, timeout=120, **options)


def depths(start, neighbours, most):
    found, layer = {start: 0}, {start}
    for depth in range(1, most + 1):
        layer = {child for state in layer for child in neighbours(state)} - found.keys()
        found |= dict.fromkeys(layer, depth)
    return found


def blank_moves(blank, side, is_move):
    steps = [
        [j for j in range(side**2) if is_move(abs(i // side - j // side), abs(i % side - j % side))]
        for i in range(side**2)
    ]

    def neighbours(board):
        for j in steps[board.index(blank)]:
            yield (board[:j] + "?" + board[j + 1 :]).replace(blank, board[j]).replace("?", blank)

    return neighbours


def random_arcs(rng, nodes, costs):
    ends = range(1, nodes + 1)
    size = rng.randint(0, 3 * nodes)
    return [(rng.choice(ends), rng.choice(ends), rng.choice(costs)) for _ in range(size)]


def lines(*rows):
    return "\n".join(" ".join(map(str, row)) for row in rows)


def walk_costs(arcs, source, target, most):
    """The cost of every walk of one arc or more, up to `most`, by counting walks of each cost."""
    ways = [Counter({source: 1})]
    for cost in range(1, most + 1):
        ways.append(Counter())
        for u, v, w in arcs:
            ways[cost][v] += ways[cost - w][u] if w <= cost else 0
        yield from (cost for _ in range(ways[cost][target]))


@pytest.mark.parametrize("name", PROBLEMS)
def test_the_judges_own_data(name, data):
    files = sorted((data / "judges" / name).glob("*.in"))
    assert files
    for file in files:
        text = file.read_bytes().decode()
        ours, theirs = solve(name, text).split(), file.with_suffix(".out").read_text().split()
        if name == "P1763":  # any sum as short, and with the same last term, is accepted
            assert sum(Fraction(1, int(n)) for n in set(ours)) == Fraction(*map(int, text.split()))
            assert (len(ours), ours[-1]) == (len(theirs), theirs[-1]), file.name
        else:
            assert ours == theirs, file.name


def test_eight_puzzle_against_brute_force():
    rng = random.Random(1)
    truth = depths("123804765", blank_moves("0", 3, lambda down, across: down + across == 1), 31)
    boards = rng.sample(sorted(truth), 100) + [
        "".join(rng.sample("012345678", 9)) for _ in range(6)
    ]
    for board in ["123804765", "213804765", max(truth, key=truth.get), *boards]:
        assert solve("P1379", board) == str(truth.get(board, -1))


def test_knights_against_brute_force():
    rng, jumps = random.Random(2), blank_moves("*", 5, lambda down, across: down * across == 2)
    near_goal, answers = depths("111110111100*110000100000", jumps, 9), []
    for steps in [0, *range(4, 44, 2)] * 2:
        board = next(iter(near_goal))
        for _ in range(steps + rng.randrange(2)):
            board = rng.choice(list(jumps(board)))
        meetings = depths(board, jumps, 6).items()  # 9 + 6 covers every solution of 15 moves
        moves = min(
            (n + near_goal[state] for state, n in meetings if state in near_goal), default=-1
        )
        rows = [board[i : i + 5] for i in range(0, 25, 5)]
        assert solve("P2324", "\n".join(["1", *rows])) == str(moves)
        answers.append(moves)
    assert min(answers) == -1 and max(answers) >= 14


def test_grid_against_brute_force():
    rng = random.Random(3)
    for _ in range(150):
        size = rng.choice([1, 2, 3, 5, 8, 30])
        rows = ["".join(rng.choices("001", k=size)) for _ in range(size)]
        G = nx.grid_2d_graph(range(1, size + 1), range(1, size + 1))
        start, goal = rng.choices(list(G), k=2)
        G.remove_edges_from([e for e in G.edges if any(rows[r - 1][c - 1] == "1" for r, c in e)])
        steps = nx.single_source_shortest_path_length(G, start).get(goal, -1)
        assert solve("P1746", lines([size], *zip(rows), start + goal)) == str(steps)


def test_kth_walk_against_brute_force():
    rng = random.Random(4)
    for _ in range(300):
        nodes, k = rng.randint(1, 5), rng.randint(1, 8)
        arcs = random_arcs(rng, nodes, [1, 2, 3])
        source, target = rng.randint(1, nodes), rng.randint(1, nodes)
        costs = walk_costs(arcs, source, target, 3 * nodes * (k + 2))
        expected = next((cost for i, cost in enumerate(costs, 1) if i == k), -1)
        text = lines((nodes, len(arcs)), *arcs, (source, target, k))
        assert solve("POJ2449", text) == str(expected)


def test_kth_simple_path_against_brute_force():
    rng = random.Random(5)
    for _ in range(300):
        names = rng.sample([1, 2, 3, 10, 11, 20], 6)  # 10 comes after 2, though "10" does not
        cost = {pair: rng.randint(1, 3) for pair in permutations(names, 2) if rng.random() < 0.6}
        a, b, *others = names
        orders = [(a, *middle, b) for size in range(5) for middle in permutations(others, size)]
        steps = [(path, list(zip(path, path[1:], strict=False))) for path in orders]
        paths = sorted((sum(map(cost.get, s)), path) for path, s in steps if cost.keys() >= set(s))
        k = rng.randint(1, len(paths) + 1)
        text = lines((20, len(cost), k, a, b), *[(*pair, w) for pair, w in cost.items()])
        expected = "-".join(map(str, paths[k - 1][1])) if k <= len(paths) else "No"
        assert solve("P4467", text) == expected


def test_budget_against_brute_force_to_the_last_digit():
    rng = random.Random(6)
    for _ in range(200):
        nodes = rng.randint(2, 5)
        arcs = random_arcs(rng, nodes, [11, 12, 13, 17, 23])  # in tenths
        costs = walk_costs([arc for arc in arcs if arc[0] != nodes], 1, nodes, 500)
        bought = [cost for _, cost in zip(range(rng.randint(1, 6)), costs, strict=False)]
        for budget, expected in [(sum(bought), len(bought)), (sum(bought) - 1, len(bought) - 1)]:
            if budget >= 0:
                text = lines((nodes, len(arcs), budget / 10), *[(u, v, w / 10) for u, v, w in arcs])
                assert solve("P2483", text) == str(expected)


def test_book_against_brute_force():
    def pastes(book):
        for i, j, k in combinations(range(len(book) + 1), 3):
            yield book[:i] + book[j:k] + book[i:j] + book[k:]

    rng, cases = random.Random(7), []
    for size in range(1, 8):
        cases += rng.choices(sorted(depths(tuple(range(1, size + 1)), pastes, 4).items()), k=25)
    text = lines(*[(len(book), *book) for book, _ in cases], [0])
    expected = [f"Case {i}: {moves}" for i, (_, moves) in enumerate(cases, 1)]
    assert solve("UVa11212", text).splitlines() == expected


def test_egyptian_fractions_against_brute_force():
    def sums(rest, terms, above):
        if terms == 1:
            return [[rest.denominator]] if rest.numerator == 1 and 1 / rest > above else []
        firsts = range(max(above, int(1 / rest)) + 1, int(terms / rest) + 1)
        return [[n, *more] for n in firsts for more in sums(rest - Fraction(1, n), terms - 1, n)]

    rng = random.Random(8)
    for _ in range(60):
        a, b = sorted(rng.sample(range(1, 23), 2))
        shortest = next(found for terms in count(1) if (found := sums(Fraction(a, b), terms, 0)))
        best = min(shortest, key=lambda denominators: denominators[::-1])
        assert solve("P1763", f"{a} {b}") == " ".join(map(str, best))


@pytest.mark.parametrize(
    ("name", "text", "answer"),
    [
        ("P1379", "1 2 3 / 8 _ 4 / 7 6 5", "0"),
        ("P1746", "2\n0 0\n1 0\n1 1 2 2", "2"),
        ("POJ2449", "1 0\n1 1 1", "-1"),
        ("POJ2449", "2 2\n1 2 0\n2 1 0\n1 2 5000", "0"),
        ("P4467", "2 1 1 2 2\n2 1 4", "2"),
        ("P4467", "2 2 2 1 2\n1 2 4\n1 2 5", "No"),
        ("P2483", "1 1 5\n1 1 1", "1"),
        ("P2483", "2 2 1e1\n1 2 +.5E1\n1 2 5.", "2"),
        ("P2483", "2 1 9999999.99999999999999\n1 2 10000000", "0"),
        ("UVa11212", "0", ""),
    ],
)
def test_corners(name, text, answer):
    assert solve(name, text) == answer


@pytest.mark.parametrize("name", PROBLEMS)
def test_input_as_people_save_it(name):
    text, answer = EXAMPLES[name]
    full_width = text.translate({code: code + 0xFEE0 for code in range(33, 127)})
    for variant in [
        text,
        text.strip(),
        "\ufeff" + text.replace("\n", "\r\n") + "\x1a",
        "\n" + text.replace("\n", " \n\n").replace(" ", "\t"),
        text.replace(" ", ", "),
        full_width.replace(" ", "\u3000"),
    ]:
        assert solve(name.swapcase(), variant) == answer


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("P9999", "", "no problem 'P9999'. Choose from P1379"),
        ("P1379", " \n", "empty"),
        ("P1379", b"123804765", "must be text"),
        ("P1379", "12380476", "ends before the ninth digit"),
        ("P1379", "123804766", "repeats tile 6"),
        ("P2324", "1\n11111\n01111\n00111\n00001\n00000", "Line 6: board 1 must have twelve"),
        ("P1746", "2\n00\n020\n1 1 2 2", "Line 3: row 2 of the grid must have 2 marks, not 3"),
        ("P1746", "3\n000\n020\n000\n1 1 2 2", "Line 3: row 2 of the grid holds '2'"),
        ("P1746", "2\n00\n00\n0 0 1 1", "Line 4: the start's row .* from 1 to 2"),
        ("POJ2449", "2 2\n1 2 5\n\n2 3 4\n1 2 2", "Line 4: v in arc 2 of 2 .* not '3'"),
        ("POJ2449", "2 1\n1 2 -5\n1 2 2", "Line 2: w in arc 1"),
        ("P4467", "3 2 1 1 3\n1 2 1\n2 3", "ends before w in arc 2 of 2"),
        ("P2483", "2 1 9\n1 2 1,5", "Line 2: the input should have ended"),
        ("P2483", "2 1 nan\n1 2 1", "Line 1: E must be a decimal"),
        ("P2483", "2 2 9\n1 1 0.0\n1 2 1", "more than zero"),
        ("UVa11212", "2\n2 1\n", "closing 0"),
        ("UVa11212", "3\n2 1 2\n0", "Line 2: case 1 repeats paragraph 2"),
        ("P1763", "5 3", "less than b"),
    ],
)
def test_messages_name_the_cause(name, text, message):
    with pytest.raises(ValueError, match=message):
        solve(name, text)


def test_a_budget_that_buys_too_many_walks_is_refused(monkeypatch):
    monkeypatch.setattr(routes, "MAX_QUEUED", 1000)
    with pytest.raises(ValueError, match="too many to count"):
        solve("P2483", "2 3 1e9\n1 1 1\n1 1 1\n1 2 1")


@pytest.mark.parametrize("name", PROBLEMS)
def test_damaged_input_gets_an_answer_or_a_value_error(name, monkeypatch):
    monkeypatch.setattr(routes, "MAX_QUEUED", 20_000)  # a damaged budget may buy millions of walks
    rng, outcomes = random.Random(name), Counter()
    scraps = [*"0123456789 \n-+.e*_x\0²٣\ud800", "", "nan", "1e999", "9" * 12, "9" * 5000]
    for _ in range(500):
        text = EXAMPLES[name][0]
        for _ in range(rng.randint(1, 3)):
            at = rng.randint(0, len(text))
            text = text[:at] + rng.choice(scraps) + text[at + rng.choice([0, 0, 1, 1, 1, 3, 99]) :]
        try:
            outcomes[type(solve(name, text))] += 1
        except ValueError as error:
            assert "\n" not in str(error) and len(str(error)) < 300
            outcomes[ValueError] += 1
    assert outcomes.keys() == {str, ValueError}


def test_the_command_prints_the_answer():
    done = command("uva11212", given=b"\xef\xbb\xbf2\r\n2 1\r\n0\r\n")
    assert (done.returncode, done.stdout.splitlines(), done.stderr) == (0, [b"Case 1: 1"], b"")


@pytest.mark.skipif(sys.platform not in ("linux", "darwin"), reason="it needs a POSIX pipe")
def test_a_closed_pipe_changes_nothing_else(tmp_path):
    wrong, saved = tmp_path / "wrong.py", tmp_path / "input.txt"
    wrong.write_text("print(2, 6)")
    for words, status in (["P1763"], 0), (["stress", "P1763", wrong, "--save", saved], 1):
        reader, writer = os.pipe()
        os.close(reader)
        line = [sys.executable, "-m", "heuristics", *words]
        with open(writer, "wb") as pipe:
            done = subprocess.run(line, input=b"19 45", stdout=pipe, stderr=subprocess.PIPE)
        assert (done.returncode, done.stderr) == (status, b"")
    assert solve("P1763", saved.read_text()) != "2 6"


def test_help_lists_every_problem():
    assert set(PROBLEMS) <= set(command("--help").stdout.decode().split())


@pytest.mark.parametrize(
    ("name", "given"), [("P1763", b"19"), ("P1763", "19 45".encode("utf-16")), ("nothing", b"")]
)
def test_the_command_complains_in_one_line(name, given):
    done = command(name, given=given)
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (1, b"", 1)


@pytest.mark.skipif(sys.platform != "linux", reason="the memory cap needs Linux")
@pytest.mark.parametrize("name", sorted(PROBLEMS.keys() - {"P1379"}))
def test_a_header_claiming_a_billion_is_refused_under_a_memory_cap(name):
    import resource

    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (200 << 20, 200 << 20))

    done = command(name, given=b"1000000000 1 1 1 2\n1 2 1\n", preexec_fn=cap)
    assert done.returncode == 1
    assert done.stderr.startswith(b"Line 1: ") and b"'1000000000'" in done.stderr


def test_only_the_grid_problem_loads_numpy():
    script = (
        "import sys; from heuristics.judge import solve\n"
        f"for name, (text, _) in {EXAMPLES!r}.items():\n"
        "    name == 'P1746' or solve(name, text)\n"
        "assert not {'numpy', 'scipy', 'networkx', 'matplotlib'} & sys.modules.keys()"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_the_chinese_pages_answers_are_right():
    page = (Path(__file__).parent.parent / "docs/zh.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `(\w+)` \| [^|]+ \| `(.+?)` \| `(.+?)` \|", page, re.M)
    assert {name for name, _, _ in rows} == set(PROBLEMS)
    for name, text, answer in rows:
        assert solve(name, text) == answer
