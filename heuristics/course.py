"""Copying the notebooks for a reader who has installed the package and has no clone."""

import shutil
from pathlib import Path

PACKAGE = Path(__file__).parent
# A wheel carries the notebooks inside the package; a clone keeps them beside it.
NOTEBOOKS = (PACKAGE if (PACKAGE / "notebooks").is_dir() else PACKAGE.parent) / "notebooks"


def copy_notebooks(folder: str | Path) -> str:
    """Copy the notebooks and solutions into `folder`, never replacing a file. Returns a report.

    >>> import tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     copy_notebooks(folder).startswith("Copied")
    True
    """
    copied = kept = 0
    for original in [*NOTEBOOKS.glob("*.ipynb"), *NOTEBOOKS.glob("solutions/*.ipynb")]:
        target = Path(folder).expanduser() / original.relative_to(NOTEBOOKS)
        target.parent.mkdir(parents=True, exist_ok=True)
        if target.exists():
            kept += 1
        else:
            shutil.copyfile(original, target)
            copied += 1
    return (
        f"Copied {copied} notebooks to {folder}, and left {kept} that were already there.\n"
        "Open 00_contents.ipynb there in JupyterLab."
    )
