"""The recipe in docs/teaching.md, run with real nbgrader on several kinds of submission."""

import csv
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

from heuristics.views import worksheet

pytestmark = pytest.mark.slow

nbgrader = pytest.importorskip("nbgrader.api", reason="nbgrader has an environment of its own")

ROOT = Path(__file__).parent.parent
MODEL = nbformat.read(ROOT / "assignment/source/search/search.ipynb", as_version=4)
RIGHT = {cell.id: cell.source for cell in MODEL.cells if cell.metadata.nbgrader.solution}
TESTS = [cell.id for cell in MODEL.cells if cell.metadata.nbgrader.grade]
SHADOWS = "\nastar = audit = diagnose = my_astar"  # names that a student may well choose
ENDLESS = "def my_astar(problem, h):\n    while True: pass"
CRASH = "import os\nos._exit(1)"
WARNS = """
quiet = estimate
def estimate(books):
    if len(books) == 40:
        print("a long shelf", file=sys.stderr)
    return quiet(books)"""
# The lecturer adds a question, which moves the graph's letters.
ADAPTED = ["trace", "breadth-first"]


def traced(student):
    key = worksheet(student, reopening=True, questions=ADAPTED).exercise
    order = ", ".join(step.taken.state.lower() for step in key.steps)
    return {"id": f"MY_ID = {student!r}", "trace": f"order, cost = {order!r}, {key.result.cost}"}


# Each student's answers, and the marks that the five tests should give them.
SUBMISSIONS = {
    "blank": ({}, [0, 0, 0, 0, 0]),
    "right": (RIGHT | traced("right") | {"astar": RIGHT["astar"] + SHADOWS}, [2, 2, 2, 2, 2]),
    "wrong": (
        traced("right")  # copied, id and all
        | {"astar": RIGHT["astar"].replace("g + step + h(child)", "g + step + 3 * h(child)")}
        | {"estimate": RIGHT["estimate"].replace("(hops + 1) // 2", "hops")},
        [0, 0, 0, 0, 0],
    ),
    "partial": (
        traced("partial")
        | {
            "astar": RIGHT["astar"]
            .replace("    while", "    closed = set()\n    while")
            .replace("if g > best[path[-1]]:", "if path[-1] in closed or closed.add(path[-1]):"),
            "estimate": RIGHT["estimate"].replace("(hops + 1) // 2", "hops / 2") + WARNS,
            "trace": CRASH,
        },
        [0, 2, 0, 2, 0],
    ),
    "endless": (
        RIGHT | traced("endless") | {"astar": ENDLESS + "\nexit()"},
        [2, 0, 0, 2, 2],
    ),
    "weak": (
        {
            "id": "MY_ID = 'weak'",
            "trace": "order, cost = 'S T', 0",
            "astar": RIGHT["astar"].replace("h(child)", "0 * h(child)"),  # Dijkstra's algorithm
            "estimate": "def estimate(books):\n    return 0",
        },
        [0, 0, 0, 0, 0],
    ),
    "library": (
        {
            "id": "MY_ID = 'library'",
            "trace": "key = sheet_for(MY_ID).exercise\n"
            "order, cost = ' '.join(s.taken.state for s in key.steps), key.result.cost",
            "astar": "my_astar = lambda problem, h: heuristics.astar(problem, h).path or None",
            "estimate": RIGHT["estimate"].replace(
                "    hops =", "    heuristics.astar(shelf([0]), lambda books: 0)\n    hops ="
            ),
        },
        [0, 0, 0, 0, 0],
    ),
}


def test_the_recipe_leads_from_the_assignment_to_a_csv_of_marks(tmp_path):
    course = shutil.copytree(ROOT / "assignment/source", tmp_path / "course/source").parent
    shutil.copy(ROOT / "assignment/nbgrader_config.py", course)
    manual = (ROOT / "docs/teaching.md").read_text(encoding="utf-8")
    commands = "".join(re.findall(r"```sh\n(.*?)```", manual, re.S))
    validate, release, *marking = re.findall(r"^nbgrader .*", commands, re.M)
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])

    def run(command):
        environment = os.environ | {"PATH": path}
        return subprocess.check_output(command.split(), cwd=course, env=environment, text=True)

    source = course / "source/search/search.ipynb"
    source.write_text(source.read_text().replace('=\\"trace\\"', f"={ADAPTED}"))
    complaint = run(validate)  # only the model's trace is now out of date
    assert "1 CELL" in complaint and "On the graph for the id example, step" in complaint
    run(release)
    handout = (course / "release/search/search.ipynb").read_text(encoding="utf-8")
    assert not re.search("heappop|hops|autograded", handout)  # no solution and no hidden test
    for student, (answers, _) in SUBMISSIONS.items():
        notebook = nbformat.reads(handout, as_version=4)
        for cell in notebook.cells:
            cell.source = answers.get(cell.metadata.nbgrader.grade_id, cell.source)
        (folder := course / "submitted" / student / "search").mkdir(parents=True)
        nbformat.write(notebook, folder / "search.ipynb")
    misnamed = (folder / "search.ipynb").rename(folder / "search (1).ipynb")
    with pytest.raises(subprocess.CalledProcessError):
        run(marking[-1])  # it would export a mark of 0
    misnamed.rename(folder / "search.ipynb")
    for command in marking:
        run(command)

    with nbgrader.Gradebook(f"sqlite:///{course / 'gradebook.db'}") as book:
        marks = {
            student: [book.find_grade(test, "search", "search", student).score for test in TESTS]
            for student in SUBMISSIONS
        }
    assert marks == {student: expected for student, (_, expected) in SUBMISSIONS.items()}
    with open(course / "marks.csv") as file:
        totals = {row["student_id"]: float(row["score"]) for row in csv.DictReader(file)}
    assert totals == {student: sum(scores) for student, scores in marks.items()}
    told = {student: errors(course / "autograded" / student) for student in ("weak", "partial")}
    assert "step 2 takes" in told["weak"] and "it expands -1" in told["weak"]
    assert "Find a higher estimate" in told["weak"] and "Raise" not in told["weak"]
    assert "never reopening" in told["partial"] and "consistent=True" not in told["partial"]
    assert "but you took T" in (course / "feedback/weak/search/search.html").read_text("utf-8")


def errors(folder):
    cells = nbformat.read(folder / "search/search.ipynb", as_version=4).cells
    return " ".join(
        output.get("evalue", "") for cell in cells for output in cell.get("outputs", [])
    )
