import os
import sys
import tempfile
from functools import partial
from pathlib import Path

import nbval.kernel
import pytest
from jupyter_client import KernelManager


@pytest.fixture(scope="session")
def data():
    """The folder of reference data that is not ours to ship (see docs/contributing.md)."""
    folder = os.environ.get("HEURISTICS_DATA")
    if not folder:
        pytest.skip("HEURISTICS_DATA does not name the folder of reference data")
    return Path(folder)


def pytest_configure(config):
    """Let nbval's kernels talk through files. Two that start together may pick the same port."""
    if sys.platform != "win32":
        folder = tempfile.TemporaryDirectory()
        config.add_cleanup(folder.cleanup)
        nbval.kernel.KernelManager = partial(
            KernelManager, transport="ipc", ip=f"{folder.name}/kernel"
        )


def pytest_collection_modifyitems(items):
    for item in items:
        if hasattr(item, "output_timeout"):
            item.output_timeout = 60  # nbval's own five seconds are too few on a busy machine
