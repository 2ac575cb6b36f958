"""The progress bar shows in a notebook, and nowhere else."""

import subprocess
import sys

import nbformat
from nbclient import NotebookClient

SLOW_JOB = """
from heuristics.support import progress
progress.PATIENCE = progress.REFRESH = 0
total = sum(progress.track(range(3), "<Adding>"))
"""


def test_it_is_silent_where_no_kernel_runs():
    for set_up in "", "import ipykernel", "import IPython; IPython.InteractiveShell.instance()":
        done = subprocess.run([sys.executable, "-c", set_up + SLOW_JOB], capture_output=True)
        assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")


def test_it_counts_in_a_notebook_and_then_leaves():
    shown = []

    class Watcher(NotebookClient):
        def process_message(self, msg, cell, cell_index):
            if msg["msg_type"] == "update_display_data":
                shown.append(msg["content"]["data"].get("text/html", ""))
            return super().process_message(msg, cell, cell_index)

    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(SLOW_JOB)])
    Watcher(notebook, kernel_name="python3", startup_timeout=300).execute()
    labels = [html.partition("</progress> ")[2] for html in shown]
    assert labels == [f"&lt;Adding&gt;: {done} of 3" for done in range(3)] + [""]
