"""The project's own rules: layers, dependencies, docs and the way the notebooks are handed out."""

import ast
import inspect
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import nbformat
import networkx as nx
import pytest

import heuristics
import heuristics.views

ROOT = Path(__file__).parent.parent
MODULES = sorted((ROOT / "heuristics").rglob("*.py"))
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
# A module may import from its own layer and from those before it.
LIBRARY = [{"problem", "result", "support"}, {"search"}, {"domains"}]
TOOLS = [{"watching"}, {"clinic"}, {"judge"}, {"exercises"}, {"views"}, {"__init__", "__main__"}]
LAYERS = LIBRARY + TOOLS
DISPLAY_METHODS = ("_repr_mimebundle_", "_ipython_display_", "plot", "view", "main")
LEVEL = {name: level for level, names in enumerate(LAYERS) for name in names}


def imports(node, function=None):
    """Each imported name, in full, with the function that the import stands in."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.Import):
            yield from ((alias.name, function) for alias in child.names)
        elif isinstance(child, ast.ImportFrom):
            yield from ((f"{child.module}.{alias.name}", function) for alias in child.names)
        yield from imports(child, child.name if isinstance(child, ast.FunctionDef) else function)


def test_imports_follow_the_layers():
    for path in MODULES:
        layer = path.relative_to(ROOT / "heuristics").parts[0].removesuffix(".py")
        for name, function in imports(ast.parse(path.read_text(encoding="utf-8"))):
            package, _, rest = name.partition(".")
            where = f"{path.name} imports {name}"
            if package in ("matplotlib", "ipywidgets", "anywidget"):
                assert layer == "views", where
            elif name.startswith("heuristics.views.") and layer != "views":
                assert function in DISPLAY_METHODS, where
            elif package == "heuristics":
                assert LEVEL[rest.split(".")[0]] <= LEVEL[layer], where


def test_the_library_works_with_the_courses_tools_taken_away(tmp_path):
    tools = shutil.ignore_patterns(*(name for layer in TOOLS[:-1] for name in layer))
    shutil.copytree(ROOT / "heuristics", tmp_path / "heuristics", ignore=tools)
    (tmp_path / "heuristics/__init__.py").write_text("")  # the door to both halves
    code = """
import importlib, pkgutil, heuristics
for module in pkgutil.walk_packages(heuristics.__path__, "heuristics."):
    if module.name != "heuristics.__main__":
        importlib.import_module(module.name)
puzzle = heuristics.domains.tiles.SlidingPuzzle("283104765", goal="123804765")
print(heuristics.search.best_first.astar(puzzle, heuristics.domains.tiles.manhattan(puzzle)).cost)
print(heuristics.__file__)"""
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True)
    assert printed.splitlines() == ["4", str(tmp_path / "heuristics/__init__.py")]


def test_importing_the_package_loads_no_heavy_library():
    code = "import sys, heuristics, heuristics.domains.tiles; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"matplotlib", "ipywidgets", "anywidget", "scipy", "networkx"} & set(loaded)


def test_no_lessons_imports_load_matplotlib_or_scipy():
    diagrams = ", ".join(path.stem for path in ROOT.glob("heuristics/views/diagrams/chapter*.py"))
    code = f"""
import sys
from heuristics.domains import blocks, egyptian, examples, graph, grid, knights, subgoals, tiles
from heuristics.exercises import check
from heuristics.views import display, draw_graph, edit_grid, explore, plot_lines, style
from heuristics.views.diagrams import {diagrams}
print(*sys.modules)"""
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"matplotlib", "scipy", "PIL"} & set(loaded)


@pytest.mark.slow
def test_the_playground_loads_neither_matplotlib_nor_scipy():
    notebook = nbformat.read(ROOT / "notebooks/playground.ipynb", 4)
    cells = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
    code = f"""
import sys, IPython
shell = IPython.InteractiveShell.instance()
shell.display_formatter.active_types = shell.display_formatter.format_types
for cell in {cells!r}:
    shell.run_cell(cell).raise_error()
print(*sys.modules)"""
    printed = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "heuristics.views.display" in printed and not {"matplotlib", "scipy"} & set(printed)


def test_the_conda_environment_is_in_step_with_pyproject():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    wanted = {*project["project"]["dependencies"], *project["dependency-groups"]["dev"]}
    wanted = {requirement.partition(";")[0] for requirement in wanted}  # conda has no markers
    wanted |= {"python" + project["project"]["requires-python"], "pip", "pip:", "-e ."}
    text = (ROOT / "environment.yml").read_text().partition("dependencies:")[2]
    assert set(re.findall(r"- (.+)", text.replace("matplotlib-base", "matplotlib"))) == wanted


@pytest.mark.parametrize("module", [heuristics, heuristics.views], ids=lambda m: m.__name__)
def test_every_exported_name_has_an_example_and_is_in_the_manual(module):
    manual = (ROOT / "docs/api.md").read_text(encoding="utf-8")
    for name in module.__all__:
        assert re.search(rf"`{name}\b", manual), name
        thing = getattr(module, name)
        assert inspect.ismodule(thing) or ">>>" in thing.__doc__, name


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
@pytest.mark.slow
def test_a_pages_examples_run_and_its_links_lead_somewhere(page, tmp_path, monkeypatch):
    text, names = page.read_text(encoding="utf-8"), {}
    monkeypatch.chdir(tmp_path)
    for example in re.findall(r"```python\n(.*?)```", text, re.S):
        exec(example, names)
    for target in re.findall(r"\]\(((?!http)[^)#\s]+)[^)\s]*\)", text):
        assert (page.parent / target).exists(), target


def test_copying_the_notebooks_keeps_the_readers_work(tmp_path):
    command = [sys.executable, "-m", "heuristics", "notebooks", tmp_path / "my course"]
    subprocess.run(command, check=True)
    copies = sorted((tmp_path / "my course").rglob("*.ipynb"))
    assert len(copies) == len(
        [*ROOT.glob("notebooks/*.ipynb"), *ROOT.glob("notebooks/solutions/*.ipynb")]
    )
    copies[1].write_text("my answers")
    copies[2].unlink()
    assert "Copied 1 " in subprocess.check_output(command, text=True)
    assert copies[1].read_text() == "my answers" and copies[2].exists()


def test_no_private_attribute_of_a_networkx_graph_is_used():
    private = {name for name in vars(nx.DiGraph()) if name.startswith("_")} | {"_graph"}
    for path in MODULES:
        tree = ast.parse(path.read_text(encoding="utf-8"))
        used = {node.attr for node in ast.walk(tree) if isinstance(node, ast.Attribute)}
        assert not used & private, path.name
