"""Chromium and JupyterLab, for the tests that need them."""

import json
import os
import re
import secrets
import shutil
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect, sync_playwright

OFFLINE = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
PATIENCE = 120  # seconds; it costs nothing unless something is wrong
LAB_SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "notebook-extension/tracker": {"windowingMode": "none"},  # draw the cells out of sight too
}


def give_up(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def built(name, command):
    """The folder build/`name`, which `command` makes."""
    folder = Path(__file__).parent.parent / "build" / name
    return folder if folder.is_dir() else give_up(f"no build/{name}: run `{command}`")


class OpenHandler(SimpleHTTPRequestHandler):
    def end_headers(self):
        self.send_header("Access-Control-Allow-Origin", "*")  # as Pyodide's usual host does
        super().end_headers()

    def log_message(self, *_):
        pass


@contextmanager
def serve(folder):
    """Serve a folder on loopback. Yields its address."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(OpenHandler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        program = shutil.which("chromium") or playwright.chromium.executable_path
        if not Path(program).exists():
            give_up("no Chromium: put one on PATH, or run `playwright install chromium`")
        expect.set_options(timeout=PATIENCE * 1000)
        with playwright.chromium.launch(executable_path=program, args=OFFLINE) as chromium:
            yield chromium


@contextmanager
def watched_page(browser, harmless=(), **options):
    """A page that must log no error, except those that hold one of the `harmless` texts."""
    errors = []
    with browser.new_page(**{"viewport": {"width": 1300, "height": 900}} | options) as page:
        page.set_default_timeout(PATIENCE * 1000)
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("console", lambda line: line.type == "error" and errors.append(line.text))
        yield page
    assert not [error for error in errors if not any(text in error for text in harmless)]


@contextmanager
def jupyterlab(folder, cells=None):
    """Serve one notebook on loopback, with all of Lab's files in `folder`. Yields its address.

    With no `cells`, it is the notebook that was saved there before.
    """
    if cells:
        notebook = nbformat.v4.new_notebook()
        notebook.cells = [nbformat.v4.new_code_cell(cell.strip()) for cell in cells]
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(notebook, folder / "widgets.ipynb")
    homes = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"]
    homes += ["JUPYTERLAB_SETTINGS_DIR", "JUPYTERLAB_WORKSPACES_DIR"]
    places = {name: folder / name.lower() for name in homes}
    for plugin, settings in LAB_SETTINGS.items():
        path = places["JUPYTERLAB_SETTINGS_DIR"] / f"@jupyterlab/{plugin}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(settings))
    token, log = secrets.token_hex(), folder / "lab.log"
    command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--ip=127.0.0.1", "--port=0"]
    command += ["--expose-app-in-browser", "--LabApp.extension_manager=readonly"]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        command.append("--allow-root")
    env = os.environ | {name: str(path) for name, path in places.items()} | {"JUPYTER_TOKEN": token}
    with log.open("w") as output:
        server = subprocess.Popen(command, cwd=folder, env=env, stdout=output, stderr=output)
    try:
        deadline = time.monotonic() + PATIENCE
        while not (address := re.search(r"http://127\.0\.0\.1:[1-9]\d*/", log.read_text())):
            assert server.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.2)
        yield f"{address[0]}lab/tree/widgets.ipynb?token={token}"
    finally:
        server.terminate()
        server.wait(PATIENCE)


def open_notebook(page, address):
    page.goto(address)
    page.wait_for_function("""() =>
        window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status === "idle"
    """)


def run_cell(page, number):
    page.evaluate(
        """(number) => {
            jupyterapp.shell.currentWidget.content.activeCellIndex = number;
            jupyterapp.commands.execute("notebook:run-cell");
        }""",
        number,
    )


def drag(page, canvas, *cells, shape=(5, 7)):
    """Draw the pointer through these cells of a grid."""
    canvas.hover()
    box = canvas.bounding_box()
    for i, (row, col) in enumerate(cells):
        x = box["x"] + (col + 0.5) * box["width"] / shape[1]
        y = box["y"] + (row + 0.5) * box["height"] / shape[0]
        page.mouse.move(x, y)
        if i == 0:
            page.mouse.down()
    page.mouse.up()
