"""`stress` and `audit`, on right and faulty programs. The C++ tests skip without g++."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time

import psutil
import pytest
from programs.mutants import FAULTS, write

from heuristics import judge
from heuristics.judge import stressing
from heuristics.judge.limits import run
from heuristics.judge.problems import EgyptianFraction, moves

needs_compiler = pytest.mark.skipif(not shutil.which("g++"), reason="g++ is not installed")
pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(os.name != "posix", reason="some programs here are shell scripts"),
]

BFS = """
n = int(input())
rows = [input().strip() for _ in range(n)]
a, b, c, d = (int(word) - 1 for word in input().split())
steps = {(a, b): 0}
queue = list(steps)
for x, y in queue:
    for u, v in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
        if 0 <= u < n and 0 <= v < n and rows[u][v] == "0" and (u, v) not in steps:
            steps[u, v] = steps[x, y] + 1
            queue.append((u, v))
print(steps[c, d])
"""


@pytest.fixture
def few(monkeypatch):
    """Only a few inputs of each small kind."""
    for problem in judge.PROBLEMS.values():
        small = [kind for kind in problem.kinds() if kind.times > 1]
        for kind in small:
            kind.times = 3
        monkeypatch.setattr(problem, "kinds", small.copy)


def saved(folder, name, text, encoding="utf-8"):
    (folder / name).write_bytes(text.encode(encoding))
    return folder / name


def python(code):
    return [sys.executable, "-S", "-c", code]


def command(*arguments, **options):
    line = [sys.executable, "-m", "heuristics", *arguments]
    return subprocess.run(line, capture_output=True, text=True, **options)


def gone(pid):
    for _ in range(200):
        try:
            if psutil.Process(pid).status() == psutil.STATUS_ZOMBIE:
                return True
        except psutil.NoSuchProcess:
            return True
        time.sleep(0.05)
    return False


@needs_compiler
@pytest.mark.parametrize("name", FAULTS)
def test_a_right_program_passes(name, tmp_path, few):
    report = judge.stress(name, write(name, None, tmp_path))
    assert report and report.input is None and report.tried >= len(judge.PROBLEMS[name].kinds())
    assert f"on {report.tried} inputs" in repr(report) and "Warning" not in repr(report)


@needs_compiler
@pytest.mark.parametrize(
    ("name", "fault", "suspect", "words"),
    [
        ("P1379", "marks on push", "when pushed", 1),
        ("P2324", "limit 14", "15 moves are allowed", 6),
        ("P2324", "keeps the last answer", "not reset", 11),
        ("P1746", "marks on push", "when pushed", 12),
        ("POJ2449", "counts the empty walk", "S = T", 8),
        ("P4467", "ties as text", "compared as numbers", 20),
        ("P2483", "no tolerance", "exactly E", 12),
        ("UVa11212", "ascending blocks only", "do not ascend", 7),
        ("P1763", "keeps the first sum", "first sum", 2),
    ],
)
def test_a_fault_is_caught_shrunk_and_suspected(name, fault, suspect, words, tmp_path):
    report = judge.stress(name, write(name, fault, tmp_path), seconds=600)
    assert not report and report.verdict == "wrong answer"
    assert report.expected == judge.solve(name, report.input) != report.got
    assert len(report.input.split()) <= words and report.solution
    assert suspect in " ".join(report.suspects)


@needs_compiler
def test_an_endless_search_is_shrunk_too(tmp_path):
    source = write("POJ2449", "loops in a dead end", tmp_path)
    report = judge.stress("POJ2449", source, time_limit=0.2)
    assert (report.verdict, report.expected) == ("time limit", "-1")
    assert len(report.input.split()) <= 14 and "dead end" in repr(report)


def test_every_fault_applies_to_its_program(tmp_path):
    for name, faults in FAULTS.items():
        texts = {write(name, fault, tmp_path).read_text() for fault in [None, *faults]}
        assert len(texts) == len(faults) + 1


@needs_compiler
def test_a_contestants_habits_are_not_faults(tmp_path, few):
    folder = tmp_path / "我的 程序"
    folder.mkdir()
    right = write("UVa11212", None, folder).read_text()
    habits = """
        #include "mine.h"
        using namespace std;
        int data[100000000];  // 400 MB, and a name that C++17 takes
        int deep(int n) { volatile char a[1000]; a[0] = 0; return n ? deep(n - 1) + a[0] : 0; }
        int main() {
        #ifndef ONLINE_JUDGE
            freopen("in.txt", "r", stdin);
        #endif
            // In GBK the next letter ends in a backslash: 誠
            int zero = deep(20000);
            if (char(-1) != -1) return 1;  // char is signed on the judges' machines
            fprintf(stderr, "debugging %d", data[zero]);
    """
    saved(folder, "mine.h", "#include <string>\n")
    text = right.replace("int main() {", habits).replace('%d\\n"', '%d \\r\\n"')
    source = saved(folder, "八 数码.CPP", text.replace("\n", "\r\n"), "gbk")
    before = sorted(folder.iterdir())
    assert judge.stress("uva11212", source, memory=200).verdict == "passed"
    assert sorted(folder.iterdir()) == before


@needs_compiler
def test_freopen_is_named_and_overwrites_nothing(tmp_path):
    precious = saved(tmp_path, "out.txt", "mine")
    text = f'#include <cstdio>\nint main() {{ std::freopen("{precious}", "w", stdout); }}'
    report = judge.stress("P1763", saved(tmp_path, "a.cpp", text))
    assert report.verdict == "freopen left in" and precious.read_text() == "mine"


@needs_compiler
def test_microsofts_names_for_64_bits_are_right_only_on_poj(tmp_path, few):
    prefix = '#include <cstdio>\n#define printf(_, x) printf("%I64d\\n", (__int64)(x))\n'
    source = saved(tmp_path, "a.cpp", prefix + write("POJ2449", None, tmp_path).read_text())
    assert judge.stress("POJ2449", source)
    assert judge.stress("P4467", source).verdict == "compile error"
    source.write_text("typedef long long __int64;\n" + source.read_text())
    assert judge.stress("POJ2449", source)


@needs_compiler
def test_a_failure_shows_the_compilers_serious_warnings(tmp_path):
    text = "int x;\nint set() { x = 1; }\nint main() { set(); }"
    report = judge.stress("P1763", saved(tmp_path, "a.cpp", text), time_limit=0.2)
    assert "a.cpp:2:" in report.errors and "-Wreturn-type" in report.errors
    report = judge.stress("P1763", saved(tmp_path, "a.cpp", text + "oops"))
    assert "oops" in report.errors and "-Wreturn-type" not in report.errors


def test_a_path_with_spaces_needs_no_quotes(tmp_path):
    source = saved(tmp_path, "my 第 1 题.py", "print(7)")
    assert judge.stress("P1763", str(source).split(" ")).got == "7"


@pytest.mark.parametrize("name", ["a b.py", pytest.param("a b.cpp", marks=needs_compiler)])
def test_a_compile_error_names_the_file(name, tmp_path):
    report = judge.stress("P1379", saved(tmp_path, name, "int main() { oops }"))
    assert report.verdict == "compile error" and name in report.errors and not report


def test_a_missing_compiler_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(ValueError, match=r"g\+\+ is needed"):
        judge.stress("P1379", saved(tmp_path, "a.cpp", ""))


def test_python_in_gbk_passes_and_is_warned_about_line_ends(tmp_path, few):
    text = "# 广搜" + BFS.replace(".strip()", "") + "assert len(rows[0]) == n"
    report = judge.stress("P1746", saved(tmp_path, "广搜.py", text, "gbk"))
    assert report.passed and "CRLF" in repr(report) and "last line" not in repr(report)


def test_a_seed_repeats_a_run():
    program = python(BFS.replace("print(steps[c, d])", "print(min(steps[c, d], 4))"))
    first, again = (judge.stress("P1746", program, seed=5) for _ in range(2))
    assert repr(first) == repr(again) and (first.expected, first.got) == ("5", "4")
    inputs = [
        [
            str(kind.case(rng))
            for kind, rng in stressing._schedule(kinds, seed, 1e-12, stressing._Bar(""))
        ]
        for seed, kinds in enumerate([EgyptianFraction.kinds()] * 2)
    ]
    assert inputs[0] != inputs[1] and len(inputs[0]) == 5  # with no time, one of each kind


@pytest.mark.parametrize(
    ("code", "verdict", "message"),
    [
        ("1 / 0", "crash", "ZeroDivisionError"),
        ("import os; os.abort()", "crash", "signal 6"),
        ("while True: pass", "time limit", "0.3 s of CPU"),
        ("import time; x = b'x' * 150_000_000; time.sleep(60)", "memory limit", "100 MB"),
        ("while True: print('x' * 9999)", "output limit", "8 MB"),
        ("print('\\x1b[2J' + '9' * 5000)", "wrong answer", "\\x1b[2J999"),
        ("print(2, 6); raise SystemExit(1)", "crash", "exit status 1"),
        ("pass", "wrong answer", "Nothing is printed"),
    ],
)
def test_verdicts(code, verdict, message):
    limit = 0.3 if verdict == "time limit" else 20
    report = judge.stress("P1763", python(code), time_limit=limit, memory=100)
    assert report.verdict == verdict and message in repr(report) and len(repr(report)) < 4000


def test_sleeping_and_debugging_output_are_not_charged(tmp_path):
    script = "head -c 20000000 /dev/zero >&2; sleep 1; cat"
    outcome = run(["sh", "-c", script], "7", tmp_path, seconds=0.5, megabytes=100)
    assert (outcome.fault, outcome.output) == ("", "7")
    assert run(["sleep", "60"], "", tmp_path, seconds=0.1, megabytes=100).fault == "time limit"


def test_a_slow_program_is_not_accused_where_the_judges_inputs_are_unknown(monkeypatch):
    easy, *_, hard, _ = EgyptianFraction.kinds()
    easy.times, easy.make = 2, lambda rng, b: EgyptianFraction(2, 3)
    hard.seconds = 0.1
    monkeypatch.setattr(EgyptianFraction, "kinds", lambda: [easy, hard])
    program = python("a, b = input().split()\nwhile b != '3': pass\nprint(2, 6)")
    report = judge.stress("P1763", program)
    assert report.passed and report.tried == 1 and "Not settled" in repr(report)
    monkeypatch.setattr(stressing, "_shrink", lambda case, *_, **__: case)
    assert judge.stress("P1763", program, time_limit=0.2).verdict == "time limit"


@pytest.mark.parametrize("ending", ["while True: pass", "raise SystemExit(1)"])
def test_nothing_is_left_behind(ending, tmp_path, monkeypatch):
    (tmp_path / "tmp").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "tmp"))
    monkeypatch.chdir(tmp_path)
    code = f"""
import subprocess
open("litter", "w")
children = [subprocess.Popen(["sleep", "60"], start_new_session=new) for new in (False, True)]
print(*(child.pid for child in children), flush=True)
{ending}"""
    pids = judge.stress("P1763", python(code), time_limit=0.5).got.split()
    assert len(pids) == 2 and all(gone(int(pid)) for pid in pids)
    assert list(tmp_path.rglob("*")) == [tmp_path / "tmp"]


def test_stopping_the_command_stops_the_program(tmp_path):
    note = tmp_path / "pid"
    script = saved(tmp_path, "a.sh", f"echo $$ > '{note}'; exec sleep 60")
    line = [sys.executable, "-m", "heuristics", "stress", "P1763", "sh", script]
    with subprocess.Popen(line) as tester:
        while tester.poll() is None and not (note.exists() and note.read_text()):
            time.sleep(0.05)
        tester.terminate()
    assert tester.returncode == 128 + signal.SIGTERM and gone(int(note.read_text()))


@pytest.mark.parametrize(
    ("program", "options", "message"),
    [
        ("sort 2.cpp", {}, "no file or command"),
        (os.path.dirname(__file__), {}, "cannot be run"),
        ([], {}, "which program"),
        (len, {}, "must be a path"),
        ("true", {"seconds": 0}, "above 0"),
        ("true", {"time_limit": float("nan")}, "above 0"),
    ],
)
def test_bad_arguments(program, options, message):
    with pytest.raises(ValueError, match=message):
        judge.stress("P1379", program, **options)


def test_the_commands_status_and_saved_input(tmp_path):
    saved(tmp_path, "a.sh", "echo 2 6")
    line = ["stress", "p1763", "sh a.sh", "--save", "case.txt"]
    done = command(*line, cwd=tmp_path)
    assert (done.returncode, done.stderr) == (1, "") and done.stdout.startswith("Wrong answer.")
    assert (tmp_path / "case.txt").read_text() == "2 4\n"
    again = command(*line, cwd=tmp_path)
    assert again.returncode == 2 and "exists already" in again.stderr


def test_audit_finds_the_counted_blank():
    script = "{ h = 0; for (i = 1; i <= 9; i++) h += substr($0, i, 1) != substr(g, i, 1); print h }"
    report = judge.audit("P1379", ["awk", "-v", "g=123804765", script])
    assert (report.verdict, report.expected, report.got) == ("not admissible", "at most 1", "2")
    assert "on 60 of all 181,440" in repr(report) and "blank" in report.suspects[0]
    assert judge.solve("P1379", report.input) == "1"


@pytest.mark.parametrize(
    ("skip", "estimate", "words"),
    [
        (0, "wrong", "is consistent"),
        (1, "wrong * (board[0] == '1')", "not consistent"),
        (1, "wrong + (board[12] != '*')", "Not admissible"),
        (0, "'h =', wrong", "one number for each"),
    ],
)
def test_audit_of_knights_with_or_without_a_count(skip, estimate, words, monkeypatch):
    monkeypatch.setattr(moves, "RADIUS", 4)
    code = f"""
rows = open(0).read().split()[{skip}:]
for board in map("".join, zip(*[iter(rows)] * 5)):
    wrong = sum("*" != a != b for a, b in zip(board, "111110111100*110000100000"))
    print({estimate})"""
    assert words in repr(judge.audit("P2324", python(code)))


def test_audit_is_for_two_problems():
    done = command("audit", "P1746", "true")
    assert done.returncode == 2 and "P1379 and P2324" in done.stderr
