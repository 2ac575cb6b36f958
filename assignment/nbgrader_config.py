"""nbgrader reads this when it is run from this folder. The recipe is in docs/teaching.md."""

import sys
import threading
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
from nbclient.exceptions import DeadKernelError
from nbformat.v4 import new_output
from nbgrader.converters import Autograde
from nbgrader.preprocessors import Execute

MOST_BYTES = 1_000_000_000  # for one student's kernel
LEFT_OUT = "This cell was left out, because it ended Python, filled the memory or would not stop."


class ExecuteAroundCrashes(Execute):
    """If a cell kills the kernel, starts again without it, so that the other answers count."""

    def preprocess(self, nb, resources):
        self.fatal = set()
        while True:
            self.latest = None
            try:
                return super().preprocess(nb, resources)
            except DeadKernelError:
                if self.latest is None:  # no cell ran, so the student is not to blame
                    raise
                self.fatal.add(self.latest)

    def preprocess_cell(self, cell, resources, index):
        if index in self.fatal:
            cell.outputs = [new_output("error", ename="Crash", evalue="", traceback=[LEFT_OUT])]
        elif cell.cell_type == "code":
            self.latest = index
            with memory_limit(psutil.Process(self.km.provisioner.pid)):
                super().preprocess_cell(cell, resources, index)
                # A loop with a bare `except:` survives the interrupt at the timeout.
                if not self.wait_for_reply(self.kc.execute("", silent=True)):
                    raise DeadKernelError("The kernel does not answer")
        return cell, resources


@contextmanager
def memory_limit(kernel):
    """Kill the kernel if it outgrows MOST_BYTES, before it takes the machine with it."""
    done = threading.Event()

    def watch():
        with suppress(psutil.NoSuchProcess):
            while not done.wait(0.02):
                if kernel.memory_info().rss > MOST_BYTES:
                    kernel.kill()

    threading.Thread(target=watch).start()
    try:
        yield
    finally:
        done.set()


def require_file_names():
    """nbgrader would give "search (1).ipynb" a mark of 0."""
    for notebook in Path("submitted").glob("*/*/*.ipynb"):
        names = [path.name for path in Path("source", notebook.parent.name).glob("*.ipynb")]
        if names and not any(notebook.with_name(name).exists() for name in names):
            sys.exit(f"Rename {notebook} to {' or '.join(names)}, and run this again.")


if {"autograde", "export"} & set(sys.argv):
    require_file_names()

c = get_config()  # noqa: F821
c.CourseDirectory.course_id = "heuristic-search"
c.Execute.timeout = 30  # seconds for each cell; an endless cell scores nothing, and the next runs
c.Execute.shutdown_kernel = "immediate"
c.Autograde.autograde_preprocessors = [
    ExecuteAroundCrashes if step is Execute else step
    for step in Autograde.autograde_preprocessors.default()
]
# Otherwise an edited assignment, or a replaced notebook, keeps its old copy and its old marks.
c.GenerateAssignment.force = c.Autograde.force = c.GenerateFeedback.force = True
