"""Execute notebooks and store their outputs: those named on the command line, or else all."""

import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from traitlets.config import Config

NOTEBOOKS = Path(__file__).parent.parent / "notebooks"
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
# The playground turns pictures off to start quickly, but its widgets need one each for readers
# who have no kernel.
KEEP_PICTURES = "import heuristics.views.player.widget as _w; _w.pictures_wanted = lambda: True"


def store(path: Path) -> None:
    began = time.perf_counter()
    notebook = nbformat.read(path, as_version=4)
    with tempfile.TemporaryDirectory() as folder:
        # Two kernels that start together may pick the same port, so they talk through files.
        files = {} if sys.platform == "win32" else {"transport": "ipc", "ip": f"{folder}/kernel"}
        NotebookClient(
            notebook,
            timeout=180,
            config=Config(KernelManager=files),
            kernel_name="python3",
            record_timing=False,
            coalesce_streams=True,
            extra_arguments=["--log-level=ERROR", f"--IPKernelApp.exec_lines={KEEP_PICTURES}"],
            resources={"metadata": {"path": path.parent}},
        ).execute()
    notebook.metadata = nbformat.from_dict(METADATA)  # drops widget state and version numbers
    for number, cell in enumerate(notebook.cells):
        cell.id = f"cell-{number}"
        if cell.cell_type == "code":
            # A finished progress bar leaves an empty output behind.
            cell.outputs = [output for output in cell.outputs if output.get("data") != {}]
            for output in cell.outputs:
                # A widget dies with its kernel. Stored without it, its picture shows everywhere.
                output.get("data", {}).pop(WIDGET_VIEW, None)
    nbformat.write(notebook, path)
    print(f"{path.name}: {time.perf_counter() - began:.0f} s", flush=True)


def store_all(paths: list[Path]) -> None:
    with ProcessPoolExecutor(2) as pool:
        list(pool.map(store, paths))


if __name__ == "__main__":
    named = [Path(name) for name in sys.argv[1:]]
    store_all(named or sorted([*NOTEBOOKS.glob("*.ipynb"), *NOTEBOOKS.glob("solutions/*.ipynb")]))
