"""Build the README, the notebooks and the docs into one static site, in build/site."""

import os
import shutil
import sys
from pathlib import Path

from sphinx.cmd.build import build_main
from store_outputs import store_all

ROOT = Path(__file__).parent.parent
SOURCE, SITE = ROOT / "build/source", ROOT / "build/site"
MATHJAX = ROOT / "build/node_modules/mathjax/es5/tex-svg-full.js"
SIDEBAR = {
    "Course": "notebooks/*",
    "Manual": "docs/*\nCHANGELOG",
    "Solutions": "notebooks/solutions/*",
}


def gather() -> None:
    """Lay the pages out as they are in the repository, so that their links work in both."""
    for folder in (SOURCE, SITE):
        shutil.rmtree(folder, ignore_errors=True)
    for name in ("notebooks", "docs"):
        shutil.copytree(ROOT / name, SOURCE / name, ignore=shutil.ignore_patterns(".*"))
    (SOURCE / "docs/site").rename(SOURCE / "_site")
    shutil.copy(MATHJAX, SOURCE / "_site/static")
    shutil.copy(ROOT / "CHANGELOG.md", SOURCE)
    index = (ROOT / "README.md").read_text(encoding="utf-8")
    for caption, pages in SIDEBAR.items():
        index += f"\n```{{toctree}}\n:hidden:\n:glob:\n:caption: {caption}\n{pages}\n```\n"
    (SOURCE / "index.md").write_text(index, encoding="utf-8")


if __name__ == "__main__":
    gather()
    # The stored notebooks hold only a picture of each player. Run again, they hold the real one.
    os.environ["HEURISTICS_STATIC_PAGE"] = "1"
    notebooks = sorted(SOURCE.rglob("*.ipynb"))
    store_all([path for path in notebooks if "play(" in path.read_text(encoding="utf-8")])
    options = [
        "-W",
        "--keep-going",
        "-q",
        "-d",
        ROOT / "build/doctrees",
        "-E",
        "-c",
        SOURCE / "_site",
    ]
    status = build_main([*map(str, [*options, SOURCE, SITE])])
    print(f"Open {SITE / 'index.html'}" if status == 0 else "The site has warnings.")
    sys.exit(status)
